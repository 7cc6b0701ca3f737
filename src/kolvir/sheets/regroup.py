"""Keys as people arrange them, put where a rulebook looks for them."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from kolvir.base.words import fold, match
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet
from kolvir.reading.headings import Headings, join_qualified
from kolvir.reading.node import Node, number

_GROUPS = ("attributes", "stats")
_TICKS = ("x", "✓", "✔")


def keys_in_groups(keys: Mapping[str, Node]) -> dict[str, Node]:
    """The keys that stand under a heading such as `attributes:`."""
    groups = (group.value for key, group in keys.items() if fold(key) in _GROUPS)
    return {k: value for group in groups if isinstance(group, dict) for k, value in group.items()}


def regrouped(book: AnyBook, sheet: Node) -> Node:
    """A sheet's keys, ungrouped, with `bad stuff: 4` as `stuff` and `pattern: yes` in its list."""
    if not isinstance(sheet.value, dict) or _all_known(book, tuple(sheet.value)):
        return sheet
    fields: dict[str, Node] = {}
    parts: dict[str, list[tuple[str, Node]]] = {}
    lists: dict[str, list[Node]] = {}
    for key, value in _ungrouped(book, sheet.value):
        if name := match(key, book.ticks):
            lists.setdefault(book.ticks[name], []).extend(_ticked(name, value))
        elif qualified := _headings(book).qualified(key):
            parts.setdefault(qualified[0], []).append((qualified[1], value))
        elif fields.setdefault(match(key, book.keys) or key, value) is not value:
            raise value.error(f"“{key}” is given twice. Keep one.")
    for key, given in parts.items():
        given = [("", fields[key]), *given] if key in fields else given
        text = join_qualified((word, value.text(key.capitalize())) for word, value in given)
        fields[key] = Node(text, given[0][1].line)
    for key, ticked in lists.items():
        others = fields.get(key, Node("", sheet.line))
        listed = [_entry(name, value) for name, value in others.entries(key.capitalize())]
        fields[key] = Node([*listed, *ticked], others.line)
    return Node(fields, sheet.line)


@lru_cache(maxsize=256)
def _all_known(book: AnyBook, keys: tuple[str, ...]) -> bool:
    return all(match(key, ("rulebook", *Sheet.model_fields, *book.keys)) for key in keys)


@lru_cache
def _headings(book: AnyBook) -> Headings:
    return Headings(book.keys)


def _ungrouped(book: AnyBook, keys: Mapping[str, Node]) -> Iterator[tuple[str, Node]]:
    for key, value in keys.items():
        inner = None if match(key, book.keys) else keys_in_groups({key: value})
        yield from (inner or {key: value}).items()


def _ticked(name: str, value: Node) -> list[Node]:
    """The list entry for a key such as `pattern`: with its cost if a number is given."""
    text = value.text(name)
    if number(text):
        return [_entry(name, value)]
    has_it = text.casefold() in _TICKS or (text and value.flag(name))
    return [Node(name, value.line)] if has_it else []


def _entry(name: str, value: Node) -> Node:
    return Node({name: value} if value else name, value.line)
