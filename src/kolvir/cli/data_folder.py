"""Where the campaigns are kept, and the links that lead to them."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated
from urllib.parse import urlsplit

from cyclopts import Parameter

from kolvir.base.errors import Unusable
from kolvir.cli import terminal

if TYPE_CHECKING:
    from kolvir.table.campaigns import Campaigns
    from kolvir.table.table import Table

PORT = 1970


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class DataFolder:
    """Where the campaigns are kept.

    Parameters
    ----------
    data
        The folder for the campaigns and their backups. Your own data folder, unless given.
    database
        A database to keep the campaigns in instead, such as postgresql://user@host/name.
    """

    data: Path | None = None
    database: Annotated[str | None, Parameter(env_var="KOLVIR_DATABASE")] = None

    def open(self, inside: str = "") -> "Campaigns":
        from platformdirs import user_data_path

        from kolvir.store.database import Store
        from kolvir.table.campaigns import Campaigns

        folder = self.data or user_data_path("kolvir", appauthor=False) / inside
        return Campaigns(Store(self.database, folder) if self.database else Store.in_folder(folder))


USUAL_HOME = DataFolder()


def public_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.netloc or parts.path.strip("/"):
        raise Unusable(f"“{url}” should be an address with no path, such as https://amber.example.")
    return f"{parts.scheme}://{parts.netloc.lower()}"


def seat_links(table: "Table", address: str) -> list[str]:
    """`NAME: URL` for each seat, the GM's first."""
    state = table.state
    return [f"{state.seat_name(seat)}: {seat.link(address)}" for seat in state.open_seats()]


def host_link(campaigns: "Campaigns", address: str) -> str:
    return f"{address}/host/{campaigns.store.host_token()}"


def every_link(campaigns: "Campaigns", address: str) -> list[str]:
    lines = []
    for table in campaigns.tables():
        lines += [table.campaign.title, *seat_links(table, address), ""]
    return [*lines, f"New campaign: {host_link(campaigns, address)}"]


def show_links(lines: list[str]) -> None:
    """Unwrapped, since scripts wait for these lines and people copy them."""
    terminal.write("".join(terminal.text(" ".join(line.split())).plain + "\n" for line in lines))
