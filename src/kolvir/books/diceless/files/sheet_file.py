"""A sheet from the keys of a file, and back."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from kolvir.base.words import fold, nearest
from kolvir.books.diceless.rules.powers import POWERS
from kolvir.books.diceless.sheet import (
    ATTRIBUTES,
    LOWEST_RANK,
    MOST_POINTS,
    Attribute,
    Character,
    Contribution,
    Holding,
    Level,
    Power,
    stuff_words,
)
from kolvir.core.faults import blaming
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.node import Node, as_entries, number

Entry = TypeVar("Entry")

HOLDINGS = ("items", "shadows", "allies")
KEYS = (*ATTRIBUTES, "powers", *HOLDINGS, "contributions", "stuff", "budget")
TICKS: Mapping[str, str] = dict.fromkeys(POWERS, "powers")

LEVEL_WORDS = {
    "amber": Level.AMBER,
    "real": Level.AMBER,
    "chaos": Level.CHAOS,
    "partial": Level.CHAOS,
    "human": Level.HUMAN,
    "shadow": Level.HUMAN,
    **{level[0].lower(): level for level in Level},
}
_USUAL_POINTS = {0: Level.AMBER, -10: Level.CHAOS, -25: Level.HUMAN}
ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905
_RANK_NUMBER = r"\d+(?:\.\d+|,5\b| *½| +1/2)?"
_RANK = re.compile(
    rf"(?:\branked|\brank|#)[ :]*({_RANK_NUMBER})(?:st|nd|rd|th)?"
    rf"|(\d+(?:\.\d+)?) *(?:st|nd|rd|th)\b|\b({'|'.join(ORDINALS)})\b"
)
_FILLER = re.compile(r"(?<![a-z])(?:points?|pts?|ranked|rank|place|level)\b\.?|[()\[\];]|,(?!\d)")
_TRAILING_COST = re.compile(
    r"(.*?\S)(?:\s*[(\[]\s*(?=.*[)\]]$)| [-–—=] | (?=\S{1,2}$|.*(?:points?|pts?)$))"
    r"([-+−]?\d+)\s*(?:points?|pts?)?\s*[)\]]?",
    re.IGNORECASE,
)


def read(name: str, fields: Mapping[str, Node]) -> Character:
    def entries(key: str, make: Callable[[str, int | None], Entry]) -> tuple[Entry, ...]:
        return _entries(key, fields[key], make) if key in fields else ()

    def contribution(name: str, points: int | None) -> Contribution:
        return Contribution(name=name, returns=points and abs(points))

    return Character.model_validate(
        {
            "name": name,
            **{key: read_attribute(key, fields[key]) for key in ATTRIBUTES if key in fields},
            **{key: entries(key, lambda n, c: Holding(name=n, cost=c or 0)) for key in HOLDINGS},
            "powers": entries("powers", lambda name, cost: Power(name=name, cost=cost)),
            "contributions": entries("contributions", contribution),
            "stuff": _stuff(fields["stuff"]) if "stuff" in fields else None,
            "budget": _points("The budget", fields["budget"]) if "budget" in fields else None,
        }
    )


def write(sheet: Character) -> dict[str, object]:
    written: dict[str, object] = {name: str(sheet.attribute(name)) for name in ATTRIBUTES}
    lists: dict[str, Sequence[tuple[str, int | None]]] = {
        "powers": [(power.name, power.cost) for power in sheet.powers],
        **{key: [(held.name, held.cost) for held in getattr(sheet, key)] for key in HOLDINGS},
        "contributions": [(given.name, given.returns) for given in sheet.contributions],
    }
    written |= {key: _write_entries(entries) for key, entries in lists.items() if entries}
    if sheet.stuff is not None:
        written["stuff"] = stuff_words(sheet.stuff).lower()
    if sheet.budget is not None:
        written["budget"] = sheet.budget
    return written


def read_attribute(name: str, node: Node) -> Attribute:
    """An attribute from `41, 1st`, `12, rank 3.5`, `Chaos`, `-10` or `{points: 41, rank: 1}`."""
    what = name.title()
    text = _attribute_text(what, node)
    rest, rank = text.casefold(), None
    if found := _RANK.search(rest):
        rank = ORDINALS.index(found[3]) + 1 if found[3] else number(found[1] or found[2])
        rest = f"{rest[: found.start()]} {rest[found.end() :]}"
        if rank is None or not 1 <= rank <= LOWEST_RANK:
            raise node.error(f"{what}'s rank should be from 1 to {LOWEST_RANK}, not “{text}”.")
    words = _FILLER.sub(" ", rest).split()
    levels = {LEVEL_WORDS[word] for word in words if word in LEVEL_WORDS}
    rest = " ".join(word for word in words if word not in LEVEL_WORDS)
    points = number(rest) if rest else 0
    if points is None or len(levels) > 1 or (levels and rank) or not (rest or levels or rank):
        near = nearest(text, Level) if text.isalpha() else None
        fix = f"Did you mean “{near}”?" if near else "Write it like 41, like 41, 1st or like Chaos."
        raise node.error(f"{what} “{text}” is not points, a rank or a level. {fix}")
    if levels:
        level = levels.pop()
        if level is Level.AMBER and points:
            raise node.error(f"{what} “{text}” is both Amber and ranked. Keep one.")
        return Attribute(level=level)
    if points.denominator != 1:
        raise node.error(
            f"{what}'s points should be a whole number, not “{text}”. "
            "A rank is written like rank 3.5."
        )
    if rank is None and points in _USUAL_POINTS:
        return Attribute(level=_USUAL_POINTS[int(points)])
    if not 0 <= points <= MOST_POINTS:
        raise node.error(
            f"{what} cannot be “{text}”. Give 0 to {MOST_POINTS} points, or Chaos or Human."
        )
    return Attribute(points=int(points), rank=float(rank) if rank else None)


def _attribute_text(what: str, node: Node) -> str:
    if isinstance(node.value, list):
        return ", ".join(part.text(what) for part in node.value)
    if isinstance(node.value, dict):
        parts = node.fields(what, ("points", "rank", "level"))
        texts = {key: part.text(what) for key, part in parts.items()}
        if number(texts.get("rank", "")) is not None:
            texts["rank"] = f"rank {texts['rank']}"
        return ", ".join(text for text in texts.values() if text != "null") or Level.AMBER
    return node.text(what)


def _entries(key: str, node: Node, make: Callable[[str, int | None], Entry]) -> tuple[Entry, ...]:
    entries = []
    for name, value in node.entries(key.title()):
        # Only a bare name can hold its cost, as in `Thornbite (4)` or `Thornbite 4`.
        if not value and _has_no_key(name, node) and (found := _cost_in(name)):
            if key in HOLDINGS and re.fullmatch(rf"{re.escape(found[1])} \d\d", name):
                raise value.error(
                    f"Is {found[2]} the cost of “{found[1]}”, or part of its name? "
                    f"Write “{found[1]} ({found[2]})”, or “{name} (0)”."
                )
            name, value = found[1], Node(found[2], value.line)
        cost = _points(f"The cost of “{name}”", value) if value else None
        with blaming(value, f"{key.title()}, {name}"):
            entries.append(make(name, cost))
    return tuple(entries)


def _cost_in(name: str) -> re.Match[str] | None:
    return _TRAILING_COST.fullmatch(name) if len(name) <= 2 * LINE_LIMIT else None


def _has_no_key(name: str, node: Node) -> bool:
    return isinstance(node.value, str) or (
        isinstance(node.value, list) and any(item.value == name for item in node.value)
    )


def _points(what: str, node: Node) -> int:
    bare = re.sub(r"(?i)(?<=\d)\s*(?:points?|pts?)\.?$", "", node.text(what))
    points = Node(bare, node.line).integer(what)
    if abs(points) > MOST_POINTS:
        raise node.error(f"{what} should be at most {MOST_POINTS} either way, not {points}.")
    return points


def _stuff(node: Node) -> int:
    """Stuff from `11 good`, `Bad 3`, `-3` or `zero`. The word is trusted over the sign."""
    text = node.text("Stuff")
    if fold(text) in ("zero", "zerostuff", "none", "neutral"):
        return 0
    kinds = set(re.findall("good|bad", text.casefold()))
    rest = re.sub(r"good|bad|stuff|points?|pts?|\bof\b|[():]|,(?!\d)", " ", text.casefold()).strip()
    if len(kinds) > 1 or number(rest) is None:
        raise node.error(f"Stuff should be written like 3 good, 2 bad or 0, not “{text}”.")
    points = _points("Stuff", Node(rest, node.line))
    return points if not kinds else abs(points) if "good" in kinds else -abs(points)


def _write_entries(entries: Sequence[tuple[str, int | None]]) -> object:
    """A mapping where that loses nothing, and otherwise a list."""
    if all(cost is not None for _, cost in entries):
        return as_entries(entries)
    return [
        name if cost is None and not _cost_in(name) else {name: "" if cost is None else cost}
        for name, cost in entries
    ]
