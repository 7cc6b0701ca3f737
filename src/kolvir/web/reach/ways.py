"""Which ways in are open, and so which address the seats' links carry."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit
from uuid import uuid4

from kolvir.base.errors import Refused, Unusable
from kolvir.store.channels import ChannelStore, Setup
from kolvir.store.errors import StoreError
from kolvir.table.campaigns import Campaigns
from kolvir.web.reach.listener import LOOPBACK, Listener
from kolvir.web.reach.networks import networks
from kolvir.web.reach.programs import PROGRAMS
from kolvir.web.reach.tunnel import Tunnel

TITLE = "Play from anywhere"


class Remembered(Setup):
    """What the host has asked to have opened at every start."""

    network: str = ""
    tunnel: str = ""


class InUse(Setup):
    """Stored while links carry a tunnel's address, so that the next start can say it is off."""


class Ways:
    """The ways in to this server: from this computer, from phones nearby, and by a tunnel."""

    def __init__(
        self, campaigns: Campaigns, listener: Listener | None = None, public: str = ""
    ) -> None:
        """With a `public` address something else stands in front, and nothing here can change."""
        self.public = public
        self.listener = listener
        self.port = listener.port if listener else 0
        self.mark = uuid4().hex
        """By this a probe knows that an address leads to this very server."""
        self.network = ""
        """This computer's address for phones, while they are let in."""
        self.tunnel: Tunnel | None = None
        self.trouble = ""
        """Why something that was remembered could not be opened."""
        self.rebind: Callable[[bool], None] = listener.rebind if listener else lambda lan: None
        self._campaigns = campaigns
        self._records = ChannelStore(campaigns.store, "ways")
        self._in_use = ChannelStore(campaigns.store, "tunnel")
        self._on_change: Callable[[], None] = lambda: None
        self._lock = threading.RLock()
        self._changing = threading.Lock()
        """Apart from `_lock`, under which a tunnel's own thread is waited for."""
        if listener and listener.lan and not public:
            self.network = _choose("")

    @property
    def local(self) -> str:
        """For the host's own browser, whatever else is opened or shut."""
        return self.public or f"http://{LOOPBACK}:{self.port}"

    @property
    def phones(self) -> str:
        return f"http://{self.network}:{self.port}" if self.network else ""

    @property
    def address(self) -> str:
        tunnel = self.tunnel
        if tunnel and tunnel.is_running and tunnel.in_use:
            return tunnel.address
        return self.phones or self.local

    @property
    def tunnel_name(self) -> str | None:
        tunnel = self.tunnel
        return urlsplit(tunnel.address).hostname if tunnel and tunnel.is_running else None

    @property
    def remembered(self) -> Remembered:
        return (None if self.public else self._records.setup(Remembered)) or Remembered()

    def let_phones_in(self, address: str, remember: bool) -> None:
        """With no address, the likeliest is taken."""
        with self._lock:
            self._refuse_if_public()
            self._set_network(_choose(address))
            self._remember(network=self.network if remember else "")

    def shut_phones_out(self) -> None:
        with self._lock:
            self._set_network("")
            self._remember(network="")

    def start_tunnel(self, name: str, remember: bool) -> None:
        with self._lock:
            self._refuse_if_public()
            self._start(name, is_watched=True)
            self._remember(tunnel=name if remember else "")

    def stop_tunnel(self) -> None:
        with self._lock:
            self._stop()
            self._remember(tunnel="")
            self._note_use(False)

    def resume_phones(self) -> None:
        """The router may have given this computer another address since, or none."""
        if wanted := self.remembered.network:
            found = [network.address for network in networks()]
            try:
                self._set_network(_choose(wanted if wanted in found else ""))
            except Unusable as error:
                self.trouble = f"Phones could not be let in. {error}"

    @contextmanager
    def serving(self, changed: Callable[[], None]) -> Iterator[None]:
        """Starts a remembered tunnel, and stops any at the end. `changed` hears of each address."""
        self._on_change = changed
        if was_in_use := not self.public and self._in_use.setup(InUse):
            self._note_use(False)
        if wanted := self.remembered.tunnel:
            try:
                self._start(wanted, is_watched=False)
            except Refused as error:
                self.trouble = f"The tunnel could not be started: {error}"
                self._tell_gms(self.trouble)
        elif was_in_use:
            off = "The tunnel stopped with Kolvir, so faraway players cannot reach the table."
            self.trouble = f"{off} Start it again below."
            self._tell_gms(f"{off} Start it again under “{TITLE}” on the host’s page.")
        try:
            yield
        finally:
            self._stop()

    def _changed(self) -> None:
        with self._changing:
            self._on_change()

    def _stop(self) -> None:
        with self._lock:
            tunnel, self.tunnel = self.tunnel, None
            if tunnel:
                tunnel.stop()
                self._changed()

    def _set_network(self, address: str) -> None:
        if bool(address) != bool(self.network):
            self.rebind(bool(address))
        self.network = address
        self._changed()

    def _start(self, name: str, is_watched: bool) -> None:
        if name not in PROGRAMS:
            raise Refused("Choose a way to invite them.")
        if self.tunnel and self.tunnel.is_running:
            if self.tunnel.program.name != name:
                raise Refused(f"{self.tunnel.program.title} is running. Stop it first.")
            return

        def alarm(what: str) -> None:
            # A start that fails before her eyes needs no note.
            if tunnel.in_use or not is_watched:
                self._tell_gms(f"{tunnel.program.title} {what}. See “{TITLE}” on the host’s page.")

        def changed() -> None:
            self._note_use(tunnel.in_use and tunnel.is_running)
            self._changed()

        tunnel = Tunnel(PROGRAMS[name], self.mark, changed, alarm)
        before, self.tunnel = self.tunnel, tunnel
        try:
            tunnel.start(self.local)
        except Exception:
            self.tunnel = before
            raise

    def _remember(self, **changes: str) -> None:
        self.trouble = ""
        if (wanted := self.remembered.but(**changes)) != self.remembered:
            self._records.set_up(wanted)

    def _note_use(self, is_in_use: bool) -> None:
        with suppress(StoreError):
            self._in_use.set_up(InUse() if is_in_use else None)

    def _refuse_if_public(self) -> None:
        if self.public:
            raise Refused(f"This server is reached at {self.public}, which --public-url has set.")

    def _tell_gms(self, words: str) -> None:
        key = uuid4().hex
        with suppress(StoreError):
            for table in self._campaigns.tables():
                table.report(TITLE, words, key)


def _choose(address: str) -> str:
    found = [network.address for network in networks()]
    if not found:
        raise Unusable("This computer is on no network. Join the one that the phones are on.")
    if address and address not in found:
        raise Unusable("This computer no longer has that address. Choose another.")
    return address or found[0]
