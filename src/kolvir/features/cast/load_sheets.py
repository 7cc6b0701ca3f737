"""Sheets from a file, into a cast that may already hold some of their characters."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from kolvir.base.words import counted, fold
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible, Shelf
from kolvir.core.names import INVISIBLE, name_key, with_standing
from kolvir.core.pages import key_for
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.core.views import View
from kolvir.features.cast.merge import merge_sheet
from kolvir.features.cast.sheet_updates import changes, enrol, save_sheet

Handling = Literal["update", "replace", "leave", "add"]
HANDLINGS: dict[Handling, str] = {
    "update": "Update, and keep what play has added",
    "replace": "Replace the whole sheet",
    "leave": "Leave as it is",
    "add": "Add a second of that name",
}


def as_loaded(book: AnyBook) -> Shelf[Any]:
    """Each sheet as its file last had it. The next file is a change to that one."""
    return Shelf("sheet-as-loaded", book.sheet)


@dataclass(frozen=True)
class Match:
    """A loaded sheet, and what updating one character of the cast with it would do."""

    who: str
    name: str
    """With any mark of being hidden or retired."""
    base: Sheet | None
    """What the file is taken to be a change to. None if the character has no sheet."""
    updated: Sheet
    changes: Sequence[str]
    kept: Sequence[str]
    """Where the updated sheet differs from the file."""


def match_with(book: AnyBook, view: View, who: str, sheet: Sheet) -> Match:
    """`view` is the GM's."""
    name, true = with_standing(view.facts.need(CAST, who)), view.facts.get(book.sheet_shelf, who)
    if true is None:
        return Match(who, name, None, sheet, ["Their first sheet."], ())
    base = view.facts.get(as_loaded(book), who)
    if base is None:
        # With no earlier file to go by, what was never told and what this file leaves out stay.
        told = view.of(who).facts.get(book.sheet_shelf, who) or true
        given = sheet.model_dump(exclude_defaults=True)
        base = told.but(**{name: value for name, value in sheet if name not in given})
    updated = sheet
    with suppress(Impossible):
        updated = merge_sheet(base, sheet, true)[0]
    changed, kept = (changes(book, view, who, old, updated) for old in (true, sheet))
    return Match(who, name, base, updated, changed, kept)


def matches(book: AnyBook, view: View, sheets: Iterable[Sheet]) -> list[list[Match]]:
    """For each sheet, those in the cast who go by its name, or else did in truth or in a file."""
    named: dict[str, list[str]] = {}
    for shelf in (as_loaded(book), book.sheet_shelf, CAST):
        found: dict[str, list[str]] = {}
        for who, one in view.facts.all(shelf).items():
            found.setdefault(name_key(one.name), []).append(who)
        named |= found
    cast = view.facts.all(CAST)
    rows = ((sheet, named.get(name_key(sheet.name), [])) for sheet in sheets)
    return [
        [match_with(book, view, who, sheet) for who in ids if who in cast] for sheet, ids in rows
    ]


def digest_of(found: Sequence[Sequence[Match]]) -> str:
    """A digest of the changes that a preview of loaded sheets showed the GM."""
    shown = [(match.who, match.changes, match.kept) for row in found for match in row]
    return hashlib.sha256(repr(shown).encode()).hexdigest()[:16]


@dataclass(frozen=True)
class LoadChanges:
    """What saving loaded sheets would change in the cast, for the GM to read first."""

    matches: Sequence[Match] = ()
    new: int = 0
    """How many of the sheets are for nobody in the cast."""
    hidden_fields: dict[str, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)


def load_changes(book: AnyBook, view: View, who: str, sheets: Sequence[Sheet]) -> LoadChanges:
    """`who` is the character that the one sheet is for, or "" to match the sheets by name."""
    if not view.is_gm:
        return LoadChanges()
    if who:
        match = match_with(book, view, who, sheets[0])
        seen = {"seen": match.base.model_dump_json()} if match.base else {}
        return LoadChanges([match], 0, {"from_file": "yes", **seen})
    found = matches(book, view, sheets)
    known = [match for row in found for match in row]
    choices = {str(word): label for word, label in HANDLINGS.items()} if known else {}
    return LoadChanges(known, found.count([]), {"previewed": digest_of(found)}, choices)


def add_character(draft: Draft, sheet: Sheet, played: bool, hidden: bool) -> str:
    who = key_for(draft, sheet.name, "character")
    enrol(draft, who, Member(name=sheet.name, played=played, hidden=hidden))
    save_sheet(draft, who, sheet, sheet)
    draft.headline = f"{sheet.name} joins the cast{', hidden' if hidden else ''}."
    return who


def names_a_player(sheet: Sheet) -> bool:
    """A cast list marks its NPCs by leaving Player empty, or by writing NPC or GM there."""
    return fold(sheet.player) not in ("", "npc", "gm", "none", "nobody")


def load_sheets(
    draft: Draft,
    sheets: Sequence[Sheet],
    is_played: Callable[[Sheet], bool],
    hidden: bool,
    handling: Handling,
    previewed: str,
) -> dict[int, str]:
    """`is_played` and `hidden` are for new characters. The others stay as they stand.

    Gives the character that each sheet went to, by its place among the sheets.
    """
    if not all(name_key(sheet.name) for sheet in sheets):
        raise Impossible(INVISIBLE)
    found = matches(draft.book, draft.view, sheets)
    unseen = previewed != digest_of(found)
    names: set[str] = set()
    updated: set[str] = set()
    landed: dict[int, str] = {}
    added = 0
    for row, (sheet, every) in enumerate(zip(sheets, found, strict=True)):
        free = [match for match in every if match.who not in updated]
        how, match = _handling_of(
            draft, row, sheet, free, name_key(sheet.name) in names, handling, unseen
        )
        names.add(name_key(sheet.name))
        if how == "add":
            hides = hidden or any(draft.truth.need(CAST, one.who).hidden for one in every)
            who = add_character(draft, sheet, is_played(sheet), hides)
            draft.put(as_loaded(draft.book), sheet, who)
            landed[row] = who
            added += 1
        elif match and how != "leave":
            _update(draft, match.who, match.updated if how == "update" else sheet)
            draft.put(as_loaded(draft.book), sheet, match.who)
            landed[row] = match.who
            updated.add(match.who)
    if len(sheets) > 1 or not draft.headline:
        joined = f"{counted(added, 'character joins', 'characters join')} the cast."
        changed = f"{counted(len(updated), 'sheet is', 'sheets are')} updated."
        said = [joined] * bool(added) + [changed] * bool(updated)
        draft.headline = " ".join(said) or "The cast stays as it is."
    return landed


def _handling_of(
    draft: Draft,
    row: int,
    sheet: Sheet,
    free: Sequence[Match],
    repeated: bool,
    handling: Handling,
    unseen: bool,
) -> tuple[Handling, Match | None]:
    """What to do with one sheet, and to whom. The GM is asked what no preview has settled."""
    key, label = f"sheet-{row}", f"The sheet for {sheet.name}"
    if not free:
        if not repeated or (handling == "add" and not unseen):
            return "add", None
        draft.warn(f"More than one of these sheets is for {sheet.name}.")
        spare: dict[Handling, str] = {"leave": "Leave the later one out", "add": HANDLINGS["add"]}
        return draft.call(key, label, "leave", spare), None
    match = min(free, key=lambda one: len(one.changes))
    if len(free) > 1 and handling in ("update", "replace"):
        draft.warn(f"{len(free)} in the cast are called {sheet.name}. Say which is meant.")
        options = {one.who: f"{one.name}: {counted(len(one.changes), 'change')}" for one in free}
        who = draft.call(f"{key}-who", f"{label} is meant for", match.who, options)
        match = next(one for one in free if one.who == who)
    elif unseen:
        draft.warn(f"{match.name} is in the cast already.")
    else:
        return handling, match
    return draft.call(key, label, handling, HANDLINGS), match


def _update(draft: Draft, who: str, sheet: Sheet) -> None:
    shelf, name = draft.book.sheet_shelf, draft.name(who)
    true, known = draft.truth.get(shelf, who), draft.seen_by(who).get(shelf, who)
    if sheet == true:
        draft.headline = f"{name}’s sheet is unchanged."
        return
    shown, clash = merge_sheet(true, sheet, known) if true and known else (sheet, False)
    save_sheet(draft, who, sheet, None if clash else shown)
    if true:
        draft.reason(
            *(f"{name}: {line}" for line in changes(draft.book, draft.view, who, true, sheet))
        )
    if clash and shown != known and draft.view.is_played(who):
        draft.warn(
            f"This changes a part of {name}’s sheet that its player has not been told the truth "
            "of, so they are shown nothing. To tell them, edit the sheet afterwards."
        )
    elif known != draft.seen_by(who).get(shelf, who):
        draft.tell(who, "The GM has changed your sheet.")
    draft.headline = f"{name}’s sheet is updated."
