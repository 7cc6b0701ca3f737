"""Which rulebook a sheet is for, and the sheet that this book makes of it."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from kolvir.base.errors import Unusable
from kolvir.base.words import fold, listed, match
from kolvir.core.catalogue import covers, names, rulebook
from kolvir.core.faults import faults
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.reading.node import Node
from kolvir.sheets.profiles import without_profile
from kolvir.sheets.regroup import keys_in_groups, regrouped

COMMON_KEYS = ("rulebook", "name", "player", "notes")
_SAMPLED = 20
"""How many sheets of a cast are tried with each rulebook."""


def book_named(name: str) -> AnyBook:
    """The rulebook with this name, or with its name in a longer title such as FUDGE Amber."""
    try:
        return rulebook(name)
    except Unusable:
        known = names()
        found = {match(word, known) for word in re.findall(r"\w+", name[:100])} - {None}
        if len(found) != 1:
            raise
        return rulebook(found.pop())


def named_in(node: Node) -> AnyBook | None:
    """The rulebook that a sheet or a cast says it is for."""
    for key, value in _mapping(node).items():
        if value and fold(key) == "rulebook":
            try:
                return book_named(value.text("The rulebook"))
            except Unusable as error:
                raise value.error(error.cause) from None
    return None


def guess_book(nodes: Sequence[Node]) -> AnyBook:
    """The rulebook that knows the most of these sheets' keys, and then reads the most sheets."""
    sample = nodes[:_SAMPLED]
    keys = {key for node in nodes for key in _mapping(node)}
    keys |= {key for node in sample for key in keys_in_groups(_mapping(node))}
    known = {name: sum(bool(match(key, cover.keys)) for key in keys) for name, cover in covers()}
    likeliest = [rulebook(name) for name in known if known[name] == max(known.values())]
    failed = {book: _errors(book, sample) for book in likeliest}
    fewest = min(map(len, failed.values()))
    best = [book for book in failed if len(failed[book]) == fewest]
    if len(best) == 1:
        return best[0]
    errors = {book: failed[book][0] for book in best if fewest}
    if len({error.cause for error in errors.values()}) == 1:
        raise errors[best[0]]
    choices = listed((book.name for book in best), "or")
    doubt = (
        f"It is not clear which rulebook this is for: {choices}. "
        "Say which with --rulebook, or with a `rulebook` line or column."
    )
    if 0 < len(errors) <= 2:
        doubt += "".join(f" As {book.name}, {error}" for book, error in errors.items())
    raise Unusable(doubt, nodes[0].line)


def sheet_from(book: AnyBook, node: Node) -> Any:
    """A book's sheet from a file's keys. Raises `Unusable`, with a line."""
    _mapping(node)
    fields = regrouped(book, without_profile(book, node)).fields(
        "a sheet", [*COMMON_KEYS, *book.keys]
    )
    own = {key: value for key, value in fields.items() if key not in COMMON_KEYS}
    if "name" not in fields:
        raise node.error("This sheet has no name. Give it one, as in `name: Ann`.")
    try:
        common = Sheet.model_validate(
            {key: fields[key].text(f"The {key}") for key in Sheet.model_fields if key in fields}
        )
        return book.read(common.name, own).but(player=common.player, notes=common.notes)
    except ValidationError as error:
        raise _on_its_line(error, book, Node(fields, node.line)) from None
    except Unusable as error:
        raise Unusable(error.cause, error.line or node.line) from None


def _mapping(node: Node) -> dict[str, Node]:
    if not isinstance(node.value, dict):
        raise node.error("A sheet should be a group of `key: value` lines, such as `name: Ann`.")
    return node.value


def _errors(book: AnyBook, nodes: Sequence[Node]) -> list[Unusable]:
    errors = []
    for node in nodes:
        try:
            sheet_from(book, node)
        except Unusable as error:
            errors.append(error)
    return errors


def _on_its_line(error: ValidationError, book: AnyBook, sheet: Node) -> Unusable:
    """A model's refusal, on the line of the sheet's key or else of the value that is at fault."""
    fault = faults(error)[0]
    holding = _line_holding(sheet, fault.typed)
    if error.title not in (Sheet.__name__, book.sheet.__name__):
        return Unusable(fault.within(error.title), holding or sheet.line)
    keyed = sheet.line_of([step for step in fault.path if isinstance(step, str)])
    return Unusable(str(fault), keyed or holding or sheet.line)


def _line_holding(node: Node, typed: str) -> int | None:
    if not typed:
        return None
    if isinstance(node.value, str):
        return node.line if re.search(rf"(?<!\w){re.escape(typed)}(?!\w)", node.value) else None
    entries = node.value.items() if isinstance(node.value, dict) else (("", n) for n in node.value)
    lines = (each.line if key == typed else _line_holding(each, typed) for key, each in entries)
    return next(filter(None, lines), None)
