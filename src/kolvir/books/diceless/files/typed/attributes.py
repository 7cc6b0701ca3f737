"""An attribute's points, rank or level, from the words and numbers beside its name."""

import re
from collections.abc import Sequence

from kolvir.books.diceless.files.sheet_file import ORDINALS
from kolvir.books.diceless.files.typed.numbers import Number, has_digit, numbers_in, without_numbers
from kolvir.books.diceless.files.typed.terms import FILLER, WORD, named_in, term_spelt
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import LOWEST_RANK, Attribute, Level

_LOWEST_LIKELY_RANK = 12
"""Few tables have more players, so a greater number is taken for points."""
_PLACE = re.compile(rf"(?i)\b({'|'.join(ORDINALS)})\b(?! (?:among|to|only|of)\b)")
_LEVEL_RANK = re.compile(r"(?i)\b(amber|chaos|human)[ -](?:rank(?:ed)?|level)\b")
_TERM = r"\d{1,3}(?: ?\([^()\d]*\))?"
_SUM = re.compile(rf"(?<![\d.,])({_TERM}(?: ?\+ ?{_TERM})+)(?: ?= ?(\d{{1,4}}))?")
_SOLD_DOWN = {Settings().chaos: Level.CHAOS, Settings().human: Level.HUMAN}


def _normalised(text: str) -> str:
    """The text with correct sums added up, `third` as `#3`, and a space in `war25`."""

    def added(addition: re.Match[str]) -> str:
        points = sum(map(int, re.findall(r"\d+", addition[1])))
        return f"{points} points" if points == int(addition[2] or points) else addition[0]

    text = re.sub(r"(?i)(rank \d+|\d(?:st|nd|rd|th)) (?:out )?of \d+", r"\1", text)
    text = _PLACE.sub(lambda place: f"#{ORDINALS.index(place[1].lower()) + 1}", text)
    return re.sub(r"(?<=[^\W\d_]{3})(?=\d)", " ", _LEVEL_RANK.sub(r"\1", _SUM.sub(added, text)))


def other_words(text: str) -> list[str]:
    """The words of a text that are no part of an attribute's value."""
    words = WORD.findall(without_numbers(_normalised(text)))
    return [word for word in words if not (term_spelt(word, "level") or FILLER.fullmatch(word))]


def sole_attribute(text: str) -> str:
    """The attribute that a text names, if all its other words belong to a value."""
    names = {term_spelt(word, "attribute") for word in other_words(text)}
    is_plain = len(names) == 1 and not has_digit(without_numbers(_normalised(text)))
    return names.pop() if is_plain else ""


def values_in(text: str) -> list[Attribute]:
    """The values that a text may give an attribute, likeliest first. With one, it is sure."""
    text = re.split(r"[-=]>|→", text)[-1]  # What it has become.
    numbers = numbers_in(_normalised(text))[:6]
    levels = [Attribute(level=Level(level)) for level in named_in(text, "level")]
    # The word is trusted over the sign: Chaos is the same with 10, +10 or −10.
    usual = {0, *(size for size, level in _SOLD_DOWN.items() if Attribute(level=level) in levels)}
    fits = levels and all(each.mark != "rank" and abs(each.value) in usual for each in numbers)
    bought = _points_and_ranks(numbers, not re.search(r"(?i)bought|buy|total|gain|was|from", text))
    sold_down = [level for level in levels if level != Attribute()]
    return list(dict.fromkeys(levels if fits else [*sold_down, *bought, *levels]))


def _points_and_ranks(numbers: Sequence[Number], may_be_rank: bool) -> list[Attribute]:
    ranks = [float(f.value) for f in numbers if f.mark == "rank" and 1 <= f.value <= LOWEST_RANK]
    # `24 (24 points)` gives one number twice.
    costs = list({f.value: f for f in numbers if f.mark != "rank"}.values())
    if not costs:
        doubtful = [Attribute(points=int(rank)) for rank in ranks if rank > _LOWEST_LIKELY_RANK]
        return doubtful + [Attribute(rank=rank) for rank in ranks]
    paired = [
        held
        for cost, other in ((costs, costs[::-1]) if len(costs) == 2 and not ranks else ())
        if may_be_rank and other.mark != "points" and not other.plus
        if 1 <= other.value <= _LOWEST_LIKELY_RANK
        for held in _bought(cost, float(other.value))
    ]
    costs.sort(key=lambda cost: cost.mark != "points")
    if len(costs) == 2 and 0 < (both := costs[0].value + costs[1].value) < 1000:
        costs.append(costs[0]._replace(value=both))
    return paired or [held for cost in costs for held in _bought(cost, next(iter(ranks), None))]


def _bought(cost: Number, rank: float | None) -> list[Attribute]:
    """What a cost may mean. A minus may be a dash, or the points given back for selling down."""
    size = abs(int(cost.value))
    bought = Attribute(points=size, rank=rank)
    sold = Attribute(level=_SOLD_DOWN.get(size, Level.CHAOS))
    if cost.value < 0:
        return [sold] if size in _SOLD_DOWN and not rank else [bought, sold]
    return [bought, sold] if size in _SOLD_DOWN and cost.plus and not rank else [bought]
