"""What a seat knows beyond its story: characters, facts, and the truth once it is published."""

import json
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal

from kolvir.api.replies import Reply
from kolvir.base.errors import NotFound
from kolvir.core.acting import cannot_act
from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Block
from kolvir.core.cast import CAST
from kolvir.table.faults import or_default
from kolvir.table.registry import shelves_of
from kolvir.table.seat import Seat


class Section(Reply):
    title: str
    lines: list[str]


class SheetProblem(Reply):
    severity: Literal["error", "warning"]
    message: str


class Tally(Reply):
    spent: float | None
    budget: float | None
    legal: bool
    problems: list[SheetProblem]


class CharacterReply(Reply):
    id: str
    name: str
    sheet: dict[str, Any] | None
    """As a command's `sheet` field takes it. Null if this seat has not been shown it."""
    description: list[Section]
    """The sheet in the rulebook's words."""
    tally: Tally | None
    condition: list[Section]
    cannot_act: str | None
    """Why not: "dead", "retired"."""


class FactsReply(Reply):
    facts: dict[str, dict[str, Any]]
    """By kind and key. Their form is the rulebook's own, and may change between versions."""


class Document(Reply):
    title: str
    sections: list[Section]


def character(seat: Seat, who: str) -> CharacterReply:
    book, view = seat.book, seat.view
    member, stored = view.facts.get(CAST, who), view.facts.get(book.sheet_shelf, who)
    if member is None:
        raise NotFound
    description, tally = [], None
    if stored:
        sheet, settings = book.as_read(view, who, stored), view.facts.one(book.settings_shelf)
        description = sections(book.describe(sheet, settings))
        tally = Tally.model_validate(book.check(sheet, settings), from_attributes=True)
    return CharacterReply(
        id=who,
        name=member.name,
        sheet=stored.model_dump(mode="json") if stored else None,
        description=description,
        tally=tally,
        condition=sections(or_default(lambda: book.condition(view, who), ())),
        cannot_act=cannot_act(book, view, who),
    )


def facts(seat: Seat) -> FactsReply:
    kinds: dict[str, dict[str, Any]] = {}
    # Sorted, since the order in which they were stored could betray a ruling that was undone.
    for shelf, key, fact in sorted(seat.view.facts.each()):
        kinds.setdefault(shelf, {})[key] = json.loads(fact)
    for name, declared in shelves_of(seat.book).items():
        if declared.as_drawn and name in kinds and not seat.view.is_gm:
            drawn = declared.as_drawn(seat.view)
            kinds[name] = {key: drawn[key].model_dump(mode="json") for key in sorted(drawn)}
    return FactsReply(facts=kinds)


def published_truth(seat: Seat) -> Iterator[str]:
    """A `Document` as JSON, a line at a time, since it may be too long to hold."""
    paper = seat.published_truth()
    if paper is None:
        raise NotFound
    quoted = json.JSONEncoder(ensure_ascii=False).encode
    yield f'{{"title":{quoted(paper.title)},"sections":['
    for nth, (title, pairs) in enumerate(groupby(lines_of(paper.blocks), lambda pair: pair[0])):
        yield f'{"," if nth else ""}{{"title":{quoted(title)},"lines":['
        yield from (f"{',' if at else ''}{quoted(line)}" for at, (_, line) in enumerate(pairs))
        yield "]}"
    yield "]}"


def sections(blocks: Iterable[Block]) -> list[Section]:
    titled = groupby(lines_of(blocks), key=lambda pair: pair[0])
    return [Section(title=title, lines=[line for _, line in pairs]) for title, pairs in titled]
