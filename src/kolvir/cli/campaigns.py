"""`kolvir links`, `kolvir export` and `kolvir import`, and the printing of seats' links."""

from contextlib import closing
from itertools import chain, count
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from kolvir.base.errors import Unusable, naming_file
from kolvir.base.words import listed, match, unknown
from kolvir.cli import terminal
from kolvir.cli.data_folder import DEFAULT_FOLDER, DataFolder
from kolvir.cli.output_file import refuse_overwrite, writing

if TYPE_CHECKING:
    from kolvir.store.records import Campaign
    from kolvir.table.campaigns import Campaigns
    from kolvir.table.table import Table

PORT = 1970
_ADDRESS = f"http://127.0.0.1:{PORT}"


def links(
    *, public_url: str = _ADDRESS, renew: bool = False, storage: DataFolder = DEFAULT_FOLDER
) -> None:
    """Print every seat's link again, the GM's too.

    - `kolvir links`
    - `kolvir links --renew --public-url https://amber.example`

    Parameters
    ----------
    public_url
        The address at which the server is reached.
    renew
        First revoke the GMs' links and the one that creates campaigns, and make new ones.
    """
    address, campaigns = public_address(public_url), storage.open()
    with closing(campaigns.store):
        if renew:
            campaigns.renew_gm_links()
        show_links(every_link(campaigns, address))


def export(
    campaign: str = "", /, *, out: Path, replace: bool = False, storage: DataFolder = DEFAULT_FOLDER
) -> None:
    """Save a whole campaign as one file. It holds every secret, but no link.

    - `kolvir export --out amber.kolvir`
    - `kolvir export "The Black Road" --out black-road.kolvir`

    Parameters
    ----------
    campaign
        Its name, if you have more than one.
    out
        The file to write.
    replace
        Write over a file that is there already.
    """
    from kolvir.store import archive

    refuse_overwrite(out, replace)
    with closing(storage.open().store) as store, terminal.spinner("Exporting"):
        chosen = campaign_named(campaign, store.campaigns())
        with writing(out) as file:
            archive.export(store, chosen, file)
    terminal.say(f"Wrote {out}: {chosen.title}.")


def import_campaign(
    file: Path, /, *, public_url: str = _ADDRESS, storage: DataFolder = DEFAULT_FOLDER
) -> None:
    """Add the campaign in an exported file, or those in a backup. Each seat gets a new link.

    Nothing is ever replaced: a campaign that is here already is added beside it.

    - `kolvir import amber.kolvir`

    Parameters
    ----------
    file
        From `kolvir export`, or from the backups folder.
    public_url
        The address at which the server is reached.
    """
    address, campaigns = public_address(public_url), storage.open()
    with closing(campaigns.store), file.open("rb") as source:
        with naming_file(file), terminal.spinner("Importing"):
            tables = campaigns.restore(source)
        if not tables:
            terminal.say("It is imported, but cannot be played until its rulebook is installed.")
        for table in tables:
            show_links([table.campaign.title, *seat_links(table, address)])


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
    """Prints lines unwrapped, since scripts wait for them and people copy them."""
    terminal.write(
        "".join(terminal.safe_text(" ".join(line.split())).plain + "\n" for line in lines)
    )


def campaign_named(name: str, campaigns: "list[Campaign]") -> "Campaign":
    titles: dict[str, Campaign] = {}
    for campaign in campaigns:
        # Campaigns may share a name. The later ones are told apart by a number.
        numbered = (f"{campaign.title} ({number})" for number in count(2))
        titles[next(t for t in chain([campaign.title], numbered) if t not in titles)] = campaign
    if not titles:
        raise Unusable("There is no campaign here. Is --data or --database needed?")
    if not name and len(titles) > 1:
        raise Unusable(f"Say which campaign: {listed((f'“{title}”' for title in titles), 'or')}.")
    title = name if name in titles else match(name, titles) if name else next(iter(titles))
    if title is None:
        raise Unusable(unknown(name, "campaign", titles))
    return titles[title]
