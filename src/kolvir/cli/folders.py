"""`kolvir move-in` and `kolvir move-out`: a campaign's pages, from and to a folder of Markdown."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from kolvir.base.errors import Refused, Unusable
from kolvir.base.words import listed
from kolvir.cli import terminal
from kolvir.cli.blocks import show_report
from kolvir.cli.campaigns import campaign_named
from kolvir.cli.data_folder import DEFAULT_FOLDER, DataFolder
from kolvir.cli.output_file import refuse_overwrite, writing
from kolvir.core.blocks import Block, Points, Report, Text

if TYPE_CHECKING:
    from kolvir.features.pages.folders.move_in import NoteMatch
    from kolvir.features.pages.folders.reading import Folder
    from kolvir.table.campaigns import Campaigns
    from kolvir.table.seat import Seat


def move_in(
    *notes: Path,
    campaign: str = "",
    accept: bool = False,
    json: bool = False,
    storage: DataFolder = DEFAULT_FOLDER,
) -> None:
    """Bring a folder or zip of Markdown notes into the pages, hidden from the players.

    It never changes what players see, or what you have written in Kolvir. To do that, bring the
    notes in from the Pages screen, which shows each such change.

    - `kolvir move-in vault` says what would happen.
    - `kolvir move-in vault.zip --accept`

    Parameters
    ----------
    notes
        A folder, a zip, or notes and their pictures.
    campaign
        Its name, if you have more than one.
    accept
        Save the pages. Without it, nothing is saved.
    json
        Print JSON, with each page as it was read.
    """
    from kolvir.features.pages.folders.move_in import match_notes
    from kolvir.features.pages.folders.preview import answered
    from kolvir.reading.folders import on_disk
    from kolvir.table.folders import folder_from

    if not notes:
        raise Unusable("Name a folder, a zip or some notes, as in `kolvir move-in vault`.")
    campaigns = storage.open()
    with closing(campaigns.store), terminal.spinner("Reading"):
        seat = _gm_seat(campaigns, campaign)
        folder = folder_from(seat, (file for path in notes for file in on_disk(path)), accept)
        found = match_notes(seat.view, folder.notes)
        if not found:
            why = "".join(f" {one.file}: {one.cause}" for one in folder.left_out[:3])
            raise Unusable(f"No Markdown note was found that can be brought in.{why}")
        try:
            saved = accept and seat.send(answered(found, {})).is_done
        except Refused as refused:
            raise Unusable(str(refused)) from None
    pages = [
        {"file": one.note.file, "outcome": one.outcome, **dict(one.note.page)} for one in found
    ]
    data = {"saved": saved, "pages": pages, **folder.model_dump(exclude={"notes"})}
    last = "Saved. Undo at the table takes it back." if saved else "Nothing is saved. Add --accept."
    show_report(Report(data, [*_blocks(folder, found), Text(last)]), json)


def move_out(
    campaign: str = "", /, *, out: Path, replace: bool = False, storage: DataFolder = DEFAULT_FOLDER
) -> None:
    """Save the pages as a zip of Markdown that Obsidian opens. It holds your secret text too.

    - `kolvir move-out --out amber.zip`

    Parameters
    ----------
    campaign
        Its name, if you have more than one.
    out
        The file to write.
    replace
        Write over a file that is there already.
    """
    from kolvir.table.folders import save_folder

    refuse_overwrite(out, replace)
    campaigns = storage.open()
    with closing(campaigns.store), terminal.spinner("Writing"), writing(out) as file:
        save_folder(_gm_seat(campaigns, campaign), file)
    terminal.say(f"Wrote {out}.")


def _gm_seat(campaigns: "Campaigns", name: str) -> "Seat":
    from kolvir.table.seat import Seat

    table = campaigns.table(campaign_named(name, campaigns.store.campaigns()).id)
    return Seat(table, table.state.open_seats()[0])


def _blocks(folder: "Folder", found: Sequence["NoteMatch"]) -> Iterator[Block]:
    from kolvir.features.pages.folders.preview import HEADINGS

    for outcome, heading in HEADINGS.items():
        if lines := [_line(one) for one in found if one.outcome == outcome]:
            yield Points(lines, heading)
    for heading, mentions in (("Worth a look", folder.doubts), ("Left out", folder.left_out)):
        if mentions:
            yield Points([f"{one.file}: {one.cause}" for one in mentions], heading)


def _line(one: "NoteMatch") -> str:
    made = listed(change.label for change in one.changes if change.is_safe)
    kept = listed(change.label for change in one.changes if not change.is_safe)
    said = [made and f"changes {made}", kept and f"does not change {kept}"]
    what = "; ".join(filter(None, said)) if one.key else one.note.page.kind
    return f"{one.note.page.title} ({one.note.file}){what and ': '}{what}"
