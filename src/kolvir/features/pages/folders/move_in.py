"""What notes from a folder would do to the pages, and the ruling that does it."""

import hashlib
import re
from collections import defaultdict, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible, Shelf
from kolvir.core.known_pages import as_written, key_titled
from kolvir.core.links import LINK, Link
from kolvir.core.names import INVISIBLE, name_key
from kolvir.core.pages import PAGES, TEXT_LIMIT, Look
from kolvir.core.values import LINE_LIMIT, Line, Unasked, Value
from kolvir.core.views import EVERYONE, View
from kolvir.features.pages.writing import Written, write
from kolvir.reading import limits

PARTS = {
    "text": "its text",
    "gm_text": "your secret text",
    "titles": "titles",
    "parents": "parents",
    "true_parents": "true parents",
    "picture": "its picture",
    "colours": "colours",
    "device": "device",
}
"""What a note can change. A page that is here already keeps its title and its kind."""
_CONTESTED = ("shown", "overwritten")
"""The outcomes that need the GM's word."""


class IncomingNote(Value):
    file: str = ""
    page: Written
    insist: bool = False
    """It also changes what players have now, and what the GM has written in Kolvir."""


class NoteAsLoaded(Value):
    """A note as it last came in. The next of its title is a change to this one."""

    title: str
    digests: dict[str, str]


NOTES_AS_LOADED = Shelf("page-as-brought", NoteAsLoaded)


@dataclass(frozen=True)
class PartChange:
    """What a note would change in one of the `PARTS` of a page."""

    part: str
    before: str
    after: str
    overwrites: bool
    """What stands there was not brought in from this note."""
    seen_by: Sequence[str]

    @property
    def is_safe(self) -> bool:
        return not (self.overwrites or self.seen_by)

    @property
    def label(self) -> str:
        return PARTS[self.part]


@dataclass(frozen=True)
class NoteMatch:
    """One note, the page that it is for, and what it would change there."""

    note: IncomingNote
    key: str = ""
    """Empty for a new page."""
    held: Written | None = None
    changes: Sequence[PartChange] = ()

    @property
    def outcome(self) -> Literal["new", "same", "changed", "shown", "overwritten"]:
        if any(change.overwrites for change in self.changes):
            return "overwritten"
        if any(change.seen_by for change in self.changes):
            return "shown"
        return "changed" if self.changes else "same" if self.key else "new"


def match_notes(view: View, notes: Sequence[IncomingNote]) -> list[NoteMatch]:
    """`view` is the GM's. No two notes are matched with one page."""
    facts = view.facts
    pages, brought = as_written(facts), facts.all(NOTES_AS_LOADED)
    # A character's page comes before any other of that title.
    ranked = sorted(pages, key=lambda key: (key in facts.all(CAST), key in facts.all(PAGES)))
    named = {name_key(pages[key].title): key for key in ranked}
    wanted = {name_key(note.page.title) for note in notes}
    for key, last in brought.items():
        # A page that was given another title in Kolvir is still its note's.
        if key in pages and name_key(pages[key].title) not in wanted:
            named.setdefault(name_key(last.title), key)
    audiences = {"everyone": view.of(EVERYONE)}
    audiences |= {who: view.of(who) for who in facts.all(CAST) if view.is_played(who)}
    found = []
    for note in notes:
        if key := named.get(name_key(note.page.title), ""):
            held = Written.of(pages[key], facts, key)
            texts = {
                part: _links_as_typed(facts, getattr(note.page, part), getattr(held, part))
                for part in ("text", "gm_text")
            }
            page = note.page.but(**texts)
            readers = _names_having(view, audiences, key, PAGES.name)
            onlookers = _names_having(view, audiences, key, PAGES.name, CAST.name)
            # A character's page that was deleted is written afresh.
            base = brought.get(key) if key in facts.all(PAGES) else None
            changes = _changes(held, page, base, readers, onlookers)
            found.append(NoteMatch(note.but(page=page), key, held, list(changes)))
        else:
            found.append(NoteMatch(note))
    return found


def _links_as_typed(facts: Facts, text: str, held: str) -> str:
    """The text with each link as `held` has it, if it leads to that page in the same words.

    On its way out, a link by an old title or without its accents was pointed at its page's file.
    """

    def meaning(found: re.Match[str]) -> tuple[str, str]:
        link = Link.of(found)
        return key_titled(facts, link.title) or link.title, link.label

    def as_typed(found: re.Match[str]) -> str:
        same = typed[meaning(found)]
        return same.popleft() if same else found[0]

    typed: defaultdict[tuple[str, str], deque[str]] = defaultdict(deque)
    for found in LINK.finditer(held if text != held else ""):
        typed[meaning(found)].append(found[0])
    return LINK.sub(as_typed, text) if typed else text


def _names_having(view: View, audiences: dict[str, View], key: str, *shelves: str) -> list[str]:
    having = [
        who
        for who, seen in audiences.items()
        if any(seen.facts.stored(shelf, key) for shelf in shelves)
    ]
    return ["everyone"] if "everyone" in having else [view.name(who) for who in having]


def _changes(
    held: Written,
    note: Written,
    last: NoteAsLoaded | None,
    readers: list[str],
    onlookers: list[str],
) -> Iterator[PartChange]:
    for part in PARTS:
        before, after = getattr(held, part), getattr(note, part)
        base = last.digests.get(part) if last else None
        # A note that comes without its attachments has not lost its picture.
        is_silent = not after and (base is None or part == "picture")
        if after == before or _digest(after) == base or is_silent:
            continue
        overwrites = bool(before or base) and _digest(before) != base
        if part == "gm_text" and overwrites and base is None:
            if after in before:
                continue
            if len(both := after if before in after else f"{before}\n\n{after}") <= TEXT_LIMIT:
                after, overwrites = both, False
        is_own = part in ("gm_text", "true_parents")
        seen_by = [] if is_own else onlookers if part in Look.model_fields else readers
        yield PartChange(part, before, after, overwrites, seen_by)


def _digest(words: str) -> str:
    return hashlib.sha256(words.encode()).hexdigest()[:16]


def digest_of(found: Sequence[NoteMatch]) -> str:
    """Of all that a preview shows about the pages that are here already."""
    return _digest(repr(sorted(repr((one.key, one.changes)) for one in found if one.key)))


class MoveIn(Command, verb="move-in"):
    """New pages are hidden. Nothing comes into anyone's story."""

    label = "Bring them in"
    listed = False
    reveals = True

    notes: tuple[IncomingNote, ...] = Field(title="Notes", min_length=1, max_length=limits.NOTES)
    previewed: Annotated[Line, Unasked()] = ""
    """The digest of the changes that the GM read and insists on. Any others wait for her word."""

    def leads_to(self) -> tuple[str, dict[str, str]]:
        return "pages", {}

    def summary(self, view: View) -> str:
        return f"{counted(len(self.notes), 'note')} from a folder"

    def decide(self, draft: Draft) -> None:
        self._check()
        found = match_notes(draft.view, self.notes)
        insisted = [one for one in found if one.note.insist]
        contested = [one for one in insisted if one.outcome in _CONTESTED]
        if contested and self.previewed != digest_of(insisted):
            titles = listed(f"“{one.note.page.title}”" for one in contested)
            draft.warn(f"This changes what you have written or what players have, on {titles}.")
        changed = sum(_apply(draft, one) for one in found if one.key)
        new = [one for one in found if not one.key]
        for one in new:
            key = draft.new_id("page")
            write(draft, key, one.note.page)
            _remember(draft, key, one.note.page, ())
        said = [f"{counted(len(new), 'new page comes', 'new pages come')} in, hidden."] * bool(new)
        said += [f"{counted(changed, 'page is', 'pages are')} changed."] * bool(changed)
        draft.headline = " ".join(said) or "The pages stay as they are."

    def _check(self) -> None:
        titles = {name_key(note.page.title) for note in self.notes}
        if "" in titles:
            raise Impossible(INVISIBLE)
        if len(titles) < len(self.notes):
            raise Impossible("Two of these notes have one title. One of them needs another.")
        for note in self.notes:
            for part, words in note.page:
                if len(words) > (most := TEXT_LIMIT if part.endswith("text") else LINE_LIMIT):
                    title = note.page.title[:LINE_LIMIT]
                    where = PARTS.get(part, part)
                    raise Impossible(f"“{title}” has more than {most:,} letters in {where}.")


def _apply(draft: Draft, match: NoteMatch) -> bool:
    """Whether the page is changed."""
    key, note = match.key, match.note
    taken = {one.part: one.after for one in match.changes if one.is_safe or note.insist}
    if taken and match.held:
        write(draft, key, match.held.but(**taken))
    _remember(draft, key, note.page, [one.part for one in match.changes if one.part not in taken])
    return bool(taken)


def _remember(draft: Draft, key: str, page: Written, declined: Sequence[str]) -> None:
    """What was declined is offered again the next time."""
    last = draft.truth.get(NOTES_AS_LOADED, key)
    digests = dict(last.digests) if last else {}
    for part in PARTS:
        words = getattr(page, part)
        if part not in declined and (words or (part in digests and part != "picture")):
            digests[part] = _digest(words)
    draft.put(NOTES_AS_LOADED, NoteAsLoaded(title=page.title, digests=digests), key)
