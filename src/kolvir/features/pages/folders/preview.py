"""What bringing in a folder would do, under headings, and the GM's answers to that."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import unified_diff
from posixpath import dirname
from typing import get_args

from kolvir.base.errors import Refused
from kolvir.core.pages import PageKind
from kolvir.features.pages.folders.move_in import (
    IncomingNote,
    MoveIn,
    NoteMatch,
    PartChange,
    digest_of,
)

LEAVE, KEEP, INSIST = "leave", "keep", "insist"
HEADINGS = {
    "overwritten": "Changed in Kolvir too",
    "shown": "Players would see these changes",
    "changed": "Pages that change",
    "new": "New pages",
    "same": "Here already, and the same",
}
_CHOICES: dict[str, dict[str, str]] = {
    "overwritten": {KEEP: "Keep what is in Kolvir", INSIST: "Take the note’s version"},
    "shown": {KEEP: "Change nothing that players see", INSIST: "Make these changes"},
    "changed": {KEEP: "Make these changes"},
    "new": {kind: kind.capitalize() for kind in get_args(PageKind)},
}


@dataclass(frozen=True)
class Group:
    """Notes that one answer settles. Each may have another of its own."""

    name: str
    outcome: str
    folder: str
    usual: str
    rows: dict[str, NoteMatch] = field(default_factory=dict)
    """By the name of each one's own answer."""

    @property
    def choices(self) -> dict[str, str]:
        return {**_CHOICES.get(self.outcome, {}), LEAVE: "Leave out"}


def groups(found: Sequence[NoteMatch]) -> list[Group]:
    """New notes go together by their folder and the kind that they seem to be."""
    made: dict[tuple[str, str, str], Group] = {}
    for at, one in enumerate(found):
        folder, usual = ("", KEEP) if one.key else (dirname(one.note.file), one.note.page.kind)
        alike = one.outcome, folder, usual
        name = f"all.{at}.{one.outcome}"
        made.setdefault(alike, Group(name, *alike)).rows[f"note.{at}"] = one
    return sorted(made.values(), key=lambda group: list(HEADINGS).index(group.outcome))


def answered(found: Sequence[NoteMatch], answers: Mapping[str, str]) -> MoveIn:
    notes = tuple(note for group in groups(found) for note in _answered(group, answers))
    if not notes:
        raise Refused("Every note is left out, so there is nothing to bring in.")
    insisted = {note.page.title for note in notes if note.insist}
    read = [one for one in found if one.note.page.title in insisted]
    return MoveIn(notes=notes, previewed=digest_of(read))


def _answered(group: Group, answers: Mapping[str, str]) -> Iterator[IncomingNote]:
    for name, one in group.rows.items():
        given = (answers.get(name), answers.get(group.name))
        answer = next((word for word in given if word in group.choices), group.usual)
        if answer != LEAVE:
            page = one.note.page if one.key else one.note.page.but(kind=answer)
            yield one.note.but(page=page, insist=answer == INSIST)


def changed_lines(change: PartChange) -> list[tuple[bool, str]]:
    """Each line that goes or comes, and whether it comes."""
    before, after = (list(filter(str.strip, t.split("\n"))) for t in (change.before, change.after))
    lines = list(unified_diff(before, after, n=0))[2:]
    return [(line[0] == "+", line[1:]) for line in lines if line[0] in "+-"]
