"""The page that takes a file or pasted text, and shows how it was understood.

Nothing is stored until it is saved, so each tap sends the text again with the answers so far.
"""

import base64
from dataclasses import replace

from kolvir.base.errors import NotFound, Unusable
from kolvir.core.sheets import Audit, Problem
from kolvir.features.cast.load_profiles import READERS
from kolvir.features.cast.load_sheets import load_changes, names_a_player
from kolvir.reading import limits
from kolvir.reading.file_text import read_text
from kolvir.reading.text import tidy
from kolvir.reading.workbooks import is_workbook
from kolvir.sheets.load import Hints, Loaded, load_bytes, load_text
from kolvir.web.page import Context
from kolvir.web.pages.builder import BUILDER, saving_verb, sheet_owner
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

_CARRIED = ("source", "read", "workbook", "remark")
_ANSWER = "is."
_MOST_LINES = 400
"""Past this, only the lines that are asked about are listed."""


def file_as_fields(content: bytes, file: str) -> Query:
    """A file as the fields that go with each tap. A document is converted only this once."""
    limits.check_size(len(content))
    if is_workbook(content):
        return Query({"source": file, "workbook": base64.b64encode(content).decode()})
    text, remarks = read_text(content, file)
    said = [("remark", str(Unusable(*remark))) for remark in remarks]
    return Query([("source", file), ("read", text), *said])


def preview_context(viewer: Viewer, query: Query) -> Context:
    """What the page shows of the file in the query. Raises `Unusable`."""
    book, who = viewer.book, sheet_owner(viewer, query)
    settings = viewer.view.facts.one(book.settings_shelf)
    answers = {k.removeprefix(_ANSWER): v for k, v in query.items() if k.startswith(_ANSWER)}
    hints = Hints(lambda _: settings, answers, query.getlist("keep"), has_pages=True)
    found = _cast(viewer, query, hints)
    cast = _chosen(found, query, only_one=bool(who))
    cast = cast if viewer.view.is_gm else [_with_own_words(one) for one in cast]
    sheets, audits = [one.sheet for one in cast], [_checked(viewer, who, one) for one in cast]
    first = book.as_read(viewer.view, who, sheets[0]) if who else sheets[0]
    remarks = [Problem("warning", remark) for remark in query.getlist("remark")]
    lines = [
        [line for at, line in enumerate(one.lines) if at < _MOST_LINES or line.question]
        for one in cast
    ]
    drawn = {line.key for each in lines for line in each}
    drawn |= {one.typed.name_key for one in cast if one.typed}
    fields = [(name, word) for name, word in query.multi_items() if name in _CARRIED]
    # The answers about a character who is not shown just now.
    fields += [(_ANSWER + key, word) for key, word in answers.items() if key not in drawn]
    return {
        "carried": fields,
        "text": query.get("read", ""),
        "found": found,
        "read": list(zip(cast, audits, lines, strict=True)),
        "sheets": sheets,
        "described": book.describe(first, settings) if len(cast) == 1 else (),
        "problems": [*remarks, *(book.check_cast(sheets, settings) if cast[1:] else ())],
        "open": sum(problem.question for audit in audits for problem in audit.problems),
        "needed": any(one.typed and not one.typed.is_whole for one in cast),
        "verb": saving_verb(viewer, who) if len(cast) == 1 else "add-cast",
        "has_npcs": any(s.player for s in sheets) and not all(map(names_a_player, sheets)),
        "changes": load_changes(book, viewer.view, who, sheets),
        "profiles": [one.profile for one in cast],
        "profiled": [(one.sheet.name, parts) for one in cast if (parts := one.profile.labelled())],
        "page_readers": READERS,
    }


def _with_own_words(loaded: Loaded) -> Loaded:
    """The GM may keep a player's description to herself, so their sheet has it too."""
    notes = loaded.sheet.notes or loaded.profile.description
    return replace(loaded, sheet=loaded.sheet.but(notes=notes))


def _checked(viewer: Viewer, who: str, loaded: Loaded) -> Audit:
    """Whether a new character is played is not said yet, so the GM is given both readings."""
    book, settings = viewer.book, viewer.view.facts.one(viewer.book.settings_shelf)
    if who:
        return replace(loaded, sheet=book.as_read(viewer.view, who, loaded.sheet)).check(settings)
    audit, npc = loaded.check(settings), book.check(book.as_npc(loaded.sheet), settings)
    differs = npc.details != book.check(loaded.sheet, settings).details
    return replace(audit, remark=f"{audit.remark} (as an NPC: {npc.remark})") if differs else audit


def _cast(viewer: Viewer, query: Query, hints: Hints) -> list[Loaded]:
    book, file = viewer.book, query["source"]
    if "workbook" in query:
        try:
            content = base64.b64decode(query["workbook"])
        except ValueError:
            raise NotFound from None
        cast = load_bytes(content, file, book.name, hints)
    else:
        limits.check_size(len(query.get("read", "")))
        cast = load_text(tidy(query.get("read", "")), file, book.name, hints)
    if stranger := next((one for one in cast if one.book is not book), None):
        raise Unusable(f"This is for {stranger.book.title}, but the campaign is {book.title}.")
    return cast


def _chosen(cast: list[Loaded], query: Query, only_one: bool) -> list[Loaded]:
    picked = [one for at, one in enumerate(cast) if str(at) == query.get("pick")]
    return picked or (cast[:1] if only_one else cast)


def _load(viewer: Viewer, query: Query) -> Context:
    blank = {"who": sheet_owner(viewer, query), "text": query.get("text", ""), "read": []}
    try:
        return {**blank, **preview_context(viewer, query)} if "source" in query else blank
    except Unusable as unusable:
        return {**blank, "text": query.get("read", ""), "error": str(unusable)}


LOAD = replace(
    BUILDER, name="load", title="Load sheets", template="cast/load.html", context=_load, live=False
)
PAGES = (LOAD,)
