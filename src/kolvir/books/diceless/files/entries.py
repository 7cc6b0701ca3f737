"""A sheet file's lists of names with their costs."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from kolvir.books.diceless.sheet import MOST_POINTS
from kolvir.core.faults import blaming
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.node import Node, as_entries

Entry = TypeVar("Entry")

HOLDINGS = ("items", "shadows", "allies")
_TRAILING_COST = re.compile(
    r"(.*?\S)(?:\s*[(\[]\s*(?=.*[)\]]$)| [-–—=] | (?=\S{1,2}$|.*(?:points?|pts?)$))"
    r"([-+−]?\d+)\s*(?:points?|pts?)?\s*[)\]]?",
    re.IGNORECASE,
)


def read_entries(key: str, node: Node, make: Callable[[str, Node], Entry]) -> tuple[Entry, ...]:
    entries = []
    for name, value in node.entries(key.title()):
        # Only a bare name can hold its cost, as in `Thornbite (4)` or `Thornbite 4`.
        if not value and _has_no_key(name, node) and (found := trailing_cost(name)):
            if key in HOLDINGS and re.fullmatch(rf"{re.escape(found[1])} \d\d", name):
                raise value.error(
                    f"Is {found[2]} the cost of “{found[1]}”, or part of its name? "
                    f"Write “{found[1]} ({found[2]})”, or “{name} (0)”."
                )
            name, value = found[1], Node(found[2], value.line)
        with blaming(value, f"{key.title()}, {name}"):
            entries.append(make(name, value))
    return tuple(entries)


def cost_in(name: str, node: Node) -> int | None:
    return read_points(f"The cost of “{name}”", node) if node else None


def trailing_cost(name: str) -> re.Match[str] | None:
    return _TRAILING_COST.fullmatch(name) if len(name) <= 2 * LINE_LIMIT else None


def _has_no_key(name: str, node: Node) -> bool:
    return isinstance(node.value, str) or (
        isinstance(node.value, list) and any(item.value == name for item in node.value)
    )


def without_unit(text: str) -> str:
    """`12` for `12 points`."""
    return re.sub(r"(?i)(?<=\d)\s*(?:points?|pts?)\.?$", "", text)


def read_points(what: str, node: Node) -> int:
    points = Node(without_unit(node.text(what)), node.line).integer(what)
    if abs(points) > MOST_POINTS:
        raise node.error(f"{what} should be at most {MOST_POINTS} either way, not {points}.")
    return points


def write_entries(entries: Sequence[tuple[str, object]]) -> object:
    """A mapping where that loses nothing, and otherwise a list."""
    if all(cost is not None for _, cost in entries):
        return as_entries(entries)
    return [
        name if cost is None and not trailing_cost(name) else {name: "" if cost is None else cost}
        for name, cost in entries
    ]
