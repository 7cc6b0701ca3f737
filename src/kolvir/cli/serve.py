"""`kolvir demo` and `kolvir serve`."""

import threading
from contextlib import closing
from dataclasses import dataclass
from socket import socket
from typing import TYPE_CHECKING

from cyclopts import Parameter

from kolvir.cli import terminal
from kolvir.cli.campaigns import PORT, every_link, host_link, public_address, seat_links, show_links
from kolvir.cli.data_folder import DEFAULT_FOLDER, DataFolder
from kolvir.core import catalogue

if TYPE_CHECKING:
    from kolvir.table.campaigns import Campaigns


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ServerOptions:
    """Where the server listens, and what it prints and opens at its start.

    Parameters
    ----------
    port
        The port to listen on. 0 takes any free one.
    lan
        Let in phones on the same network. Otherwise only this computer can connect.
    public_url
        The address that links carry, when a reverse proxy stands in front.
    no_browser
        Do not open a browser.
    quiet
        Print no link and open no browser, for a host whose output is logged.
    """

    port: int = PORT
    lan: bool = False
    public_url: str | None = None
    no_browser: bool = False
    quiet: bool = False

    def open(self) -> tuple[socket, str]:
        """The listening socket, and the address that links carry."""
        from kolvir.web.server import address_of, listen

        public = public_address(self.public_url) if self.public_url else None
        listener = listen(self.port, self.lan)
        return listener, public or address_of(listener, self.lan)

    def serve(
        self, campaigns: "Campaigns", listener: socket, address: str, lines: list[str], first: str
    ) -> None:
        """Prints `lines`, opens the link `first` in a browser, and serves until interrupted."""
        import webbrowser

        from kolvir.web.server import run

        if not self.quiet:
            show_links(lines)
        terminal.say(f"Listening at {address}. Press Ctrl+C to stop.", console=terminal.err())
        if not self.no_browser and not self.quiet:
            threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
        with closing(campaigns.store):
            run(campaigns, listener, address)


_DEFAULT_SERVER = ServerOptions()


def demo(
    *,
    rulebook: str | None = None,
    afresh: bool = False,
    storage: DataFolder = DEFAULT_FOLDER,
    server: ServerOptions = _DEFAULT_SERVER,
) -> None:
    """Open a ready campaign, with a small cast and a guided first scene.

    - `kolvir demo`
    - `kolvir demo --lan --afresh`

    Parameters
    ----------
    rulebook
        Which rulebook to try. The first of them, unless given.
    afresh
        Start the demo again from its first scene.
    """
    book = catalogue.rulebook(rulebook or catalogue.names()[0])
    listener, address = server.open()
    campaigns = storage.open(inside="demo")
    table = campaigns.demo(book, afresh)
    gm = table.state.open_seats()[0]
    server.serve(campaigns, listener, address, seat_links(table, address), gm.link(address))


def serve(*, storage: DataFolder = DEFAULT_FOLDER, server: ServerOptions = _DEFAULT_SERVER) -> None:
    """Serve your own campaigns, and print each seat's link.

    - `kolvir serve --lan`
    - `kolvir serve --quiet --public-url https://amber.example`
    """
    listener, address = server.open()
    campaigns = storage.open()
    lines = [] if server.quiet else every_link(campaigns, address)
    server.serve(campaigns, listener, address, lines, host_link(campaigns, address))
