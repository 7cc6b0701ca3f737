"""`kolvir demo` and `kolvir serve`."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from cyclopts import Parameter

from kolvir.reading.errors import Unusable

if TYPE_CHECKING:
    from socket import socket

    from kolvir.table.house import House
    from kolvir.table.table import Table


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Home:
    """Where the campaigns are kept.

    Parameters
    ----------
    data
        The folder for the campaigns. Your own data folder, unless given.
    database
        A database to keep them in instead, such as postgresql://user@host/name.
    """

    data: Path | None = None
    database: Annotated[str | None, Parameter(env_var="KOLVIR_DATABASE")] = None

    def open(self, inside: str = "") -> "House":
        from platformdirs import user_data_path

        from kolvir.store.database import Store
        from kolvir.table.house import House

        folder = self.data or user_data_path("kolvir", appauthor=False) / inside
        return House(Store(self.database) if self.database else Store.in_folder(folder))


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Door:
    """How the seats get in.

    Parameters
    ----------
    port
        The port to listen on. 0 takes any free one.
    lan
        Let in phones on the same network. Otherwise only this computer can connect.
    public_url
        The address that links carry, when a reverse proxy stands in front.
    no_browser
        Do not open the GM's seat in a browser.
    quiet
        Print no link, for a host whose output is logged.
    """

    port: int = 1970
    lan: bool = False
    public_url: str | None = None
    no_browser: bool = False
    quiet: bool = False

    def open(self) -> tuple["socket", str]:
        from kolvir.web.server import address_of, listen

        public = public_address(self.public_url) if self.public_url else None
        listener = listen(self.port, self.lan)
        return listener, public or address_of(listener, self.lan)


_USUAL_HOME, _USUAL_DOOR = Home(), Door()


def demo(
    *,
    rulebook: str | None = None,
    afresh: bool = False,
    home: Home = _USUAL_HOME,
    door: Door = _USUAL_DOOR,
) -> None:
    """Open a ready campaign, with a small cast and a guided first scene.

    Example: `kolvir demo --lan`

    Parameters
    ----------
    rulebook
        Which rulebook to try. The first of them, unless given.
    afresh
        Start the demo again from its first scene.
    """
    from kolvir import books

    book = books.rulebook(rulebook or books.names()[0])
    listener, address = door.open()
    house = home.open(inside="demo")
    links = seat_links(house.demo(book, afresh), address)
    _serve(house, door, listener, address, [f"{name}: {url}" for name, url in links], links[0][1])


def serve(*, home: Home = _USUAL_HOME, door: Door = _USUAL_DOOR) -> None:
    """Serve your own campaigns, and print each seat's link.

    Example: `kolvir serve --lan`
    """
    listener, address = door.open()
    house = home.open()
    _serve(house, door, listener, address, every_link(house, address), host_link(house, address))


def public_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise Unusable(f"“{url}” should be an address with no path, such as https://amber.example.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def seat_links(table: "Table", address: str) -> list[tuple[str, str]]:
    from kolvir.web.look import link

    return [(table.state.seat_name(seat), link(address, seat)) for seat in table.state.open_seats()]


def host_link(house: "House", address: str) -> str:
    return f"{address}/host/{house.store.host_token()}"


def every_link(house: "House", address: str) -> list[str]:
    lines = []
    for table in house.tables():
        seats = (f"{name}: {url}" for name, url in seat_links(table, address))
        lines += [table.campaign.title, *seats, ""]
    return [*lines, f"New campaign: {host_link(house, address)}"]


def say(lines: list[str]) -> None:
    """Unwrapped and at once, since scripts wait for these lines and people copy them."""
    printable = ("".join(c if c.isprintable() else " " for c in line) for line in lines)
    print("\n".join(printable), flush=True)


def _serve(
    house: "House", door: Door, listener: "socket", address: str, links: list[str], first: str
) -> None:
    import sys
    import threading
    import webbrowser

    from kolvir.web.server import run

    if not door.quiet:
        say(links)
    print(f"Kolvir is listening at {address}. Press Ctrl+C to stop.", file=sys.stderr, flush=True)
    if not door.no_browser and not door.quiet:
        threading.Thread(target=webbrowser.open, args=[first], daemon=True).start()
    try:
        run(house, listener, address)
    finally:
        house.store.close()
