"""A sheet from the keys of a file, and back."""

import re
from collections.abc import Callable, Mapping, Sequence

from kolvir.base.words import fold, nearest
from kolvir.books.diceless.files import built
from kolvir.books.diceless.files.entries import (
    HOLDINGS,
    cost_in,
    read_entries,
    read_points,
    write_entries,
)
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
    LotBid,
    Power,
    stuff_words,
)
from kolvir.reading.node import Node, number

LOTS = "lot bids"
KEYS = (*ATTRIBUTES, "powers", *HOLDINGS, "contributions", "stuff", "budget", LOTS)
TICKS: Mapping[str, str] = dict.fromkeys(POWERS, "powers")

_LEVEL_WORDS = {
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
    rf"|(?<!\d)(\d++(?:\.\d++)?) *+(?:st|nd|rd|th)\b|\b({'|'.join(ORDINALS)})\b"
)
_FILLER = re.compile(r"(?<![a-z])(?:points?|pts?|ranked|rank|place|level)\b\.?|[()\[\];]|,(?!\d)")


def read(name: str, fields: Mapping[str, Node]) -> Character:
    def entries(key: str, make: Callable[[str, Node], object]) -> tuple[object, ...]:
        return read_entries(key, fields[key], make) if key in fields else ()

    return Character.model_validate(
        {
            "name": name,
            **{key: _attribute(key, fields[key]) for key in ATTRIBUTES if key in fields},
            "items": entries("items", built.read_item),
            "shadows": entries("shadows", built.read_shadow),
            "allies": entries("allies", _ally),
            "powers": entries("powers", _power),
            "contributions": entries("contributions", _contribution),
            "lots": entries(LOTS, _lot_bid),
            "stuff": _stuff(fields["stuff"]) if "stuff" in fields else None,
            "budget": read_points("The budget", fields["budget"]) if "budget" in fields else None,
        }
    )


def write(sheet: Character) -> dict[str, object]:
    written: dict[str, object] = {name: str(sheet.attribute(name)) for name in ATTRIBUTES}
    lists: dict[str, Sequence[tuple[str, object]]] = {
        "powers": [(power.name, power.cost) for power in sheet.powers],
        "items": [(held.name, built.write(held)) for held in sheet.items],
        "shadows": [(held.name, built.write(held)) for held in sheet.shadows],
        "allies": [(ally.name, ally.cost) for ally in sheet.allies],
        "contributions": [(given.name, given.returns) for given in sheet.contributions],
        LOTS: [(bid.name, f"{bid.cost}, outbid" if bid.outbid else bid.cost) for bid in sheet.lots],
    }
    written |= {key: write_entries(entries) for key, entries in lists.items() if entries}
    if sheet.stuff is not None:
        written["stuff"] = stuff_words(sheet.stuff).lower()
    if sheet.budget is not None:
        written["budget"] = sheet.budget
    return written


def _ally(name: str, node: Node) -> Holding:
    return Holding(name=name, cost=cost_in(name, node) or 0)


def _power(name: str, node: Node) -> Power:
    return Power(name=name, cost=cost_in(name, node))


def _contribution(name: str, node: Node) -> Contribution:
    points = cost_in(name, node)
    return Contribution(name=name, returns=points and abs(points))


def _lot_bid(name: str, node: Node) -> LotBid:
    bid, outbid = re.subn(r"(?i)[ ,(]{0,3}outbid\)?$", "", node.text(f"The bid for “{name}”"))
    return LotBid(name=name, cost=cost_in(name, Node(bid, node.line)) or 0, outbid=bool(outbid))


def _attribute(name: str, node: Node) -> Attribute:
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
    levels = {_LEVEL_WORDS[word] for word in words if word in _LEVEL_WORDS}
    rest = " ".join(word for word in words if word not in _LEVEL_WORDS)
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


def _stuff(node: Node) -> int:
    """Stuff from `11 good`, `Bad 3`, `-3` or `zero`. The word is trusted over the sign."""
    text = node.text("Stuff")
    if fold(text) in ("zero", "zerostuff", "none", "neutral"):
        return 0
    kinds = set(re.findall("good|bad", text.casefold()))
    rest = re.sub(r"good|bad|stuff|points?|pts?|\bof\b|[():]|,(?!\d)", " ", text.casefold()).strip()
    if len(kinds) > 1 or number(rest) is None:
        raise node.error(f"Stuff should be written like 3 good, 2 bad or 0, not “{text}”.")
    points = read_points("Stuff", Node(rest, node.line))
    return points if not kinds else abs(points) if "good" in kinds else -abs(points)
