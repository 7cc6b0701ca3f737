"""An attribute's points, rank or level, from the words and numbers beside its name."""

import re
from dataclasses import dataclass

from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import LOWEST_RANK, MOST_POINTS, Attribute, Level, ordinal
from kolvir.books.diceless.typed.figures import Figure, figures_in, has_digit, without
from kolvir.books.diceless.typed.terms import WORD, attribute_named, is_filler, level_named

_LOWEST_LIKELY_RANK = 12
"""Few tables have more players, so a greater number is taken for points."""
_PLACES = re.split(" ", "first second third fourth fifth sixth seventh eighth ninth tenth")
_PLACE = re.compile(rf"\b({'|'.join(_PLACES)})\b", re.IGNORECASE)
_LEVEL_RANK = re.compile(r"\b(amber|chaos|human)[ -](?:rank(?:ed)?|level)\b", re.IGNORECASE)
_SUM = re.compile(r"(?<![\d.,])(\d{1,4}(?: ?\+ ?\d{1,4})+)(?:( ?\([^()\d]*\))? ?= ?(\d{1,4}))?")
_SOLD_DOWN = {Settings().chaos: Level.CHAOS, Settings().human: Level.HUMAN}


@dataclass(frozen=True)
class AttributeClaim:
    name: str
    attribute: Attribute
    doubt: str = ""

    def __str__(self) -> str:
        return f"{self.name.title()}: {in_words(self.attribute)}"


def in_words(attribute: Attribute) -> str:
    points = f"{attribute.points} point{'s' * (attribute.points != 1)}" if attribute.points else ""
    rank = ordinal(attribute.rank) if attribute.rank else ""
    return ", ".join(filter(None, (points, rank))) or attribute.level.value


def attribute_claim(text: str) -> AttributeClaim | None:
    """None unless every word and number of the text has its part in it."""
    text = _SUM.sub(_added_up, text)
    text = _PLACE.sub(lambda place: f"#{_PLACES.index(place[1].lower()) + 1}", text)
    text = _LEVEL_RANK.sub(r"\1", text)
    text = re.sub(r"(?<=[^\W\d_]{3})(?=\d)", " ", text)
    figures = figures_in(text)
    rest = without(text, figures)
    words = WORD.findall(rest)
    names = {name for word in words if (name := attribute_named(word))}
    levels = {level for word in words if (level := level_named(word))}
    known = all(attribute_named(word) or level_named(word) or is_filler(word) for word in words)
    if len(names) != 1 or len(levels) > 1 or len(figures) > 2 or not known or has_digit(rest):
        return None
    if any(abs(figure.value) > MOST_POINTS for figure in figures):
        return None
    name = names.pop()
    if levels:
        return _at_level(name, levels.pop(), figures)
    if len(figures) == 2:
        return _of_two(name, *figures)
    return _of_one(name, figures[0]) if figures else None


def _added_up(terms: re.Match[str]) -> str:
    """`20 + 5` and `20 + 5 = 25` are 25 points. A sum that is wrong is left as it is."""
    points = sum(map(int, terms[1].split("+")))
    return f"{points} points" if points == int(terms[3] or points) else terms[0]


def _at_level(name: str, level: Level, figures: list[Figure]) -> AttributeClaim | None:
    """The word is trusted over the sign: Chaos is the same with 10, +10 or −10."""
    sizes = {abs(figure.value) for figure in figures if figure.mark != "rank"}
    ranked = any(figure.mark == "rank" for figure in figures)
    usual = -Settings().cost(Attribute(level=level))
    if not ranked and sizes <= {usual}:
        return AttributeClaim(name, Attribute(level=level))
    if level is not Level.AMBER:
        doubt = f"{name.title()} is taken as {level} level, though its number does not fit that."
        return AttributeClaim(name, Attribute(level=level), doubt)
    claim = _of_two(name, *figures) if len(figures) == 2 else _of_one(name, figures[0])
    if claim is None:
        return None
    doubt = f"{name.title()} says Amber, but has a number, and is taken as "
    return AttributeClaim(name, claim.attribute, f"{doubt}{in_words(claim.attribute)}.")


def _of_one(name: str, figure: Figure) -> AttributeClaim | None:
    if figure.mark == "rank" or (not figure.whole and not figure.mark):
        unlikely = not figure.mark and figure.value > _LOWEST_LIKELY_RANK
        doubt = f"{name.title()} is taken as a rank, since points are whole numbers."
        return _ranked(name, None, figure, doubt if unlikely else "")
    if figure.value < 0:
        level = _SOLD_DOWN.get(int(-figure.value)) if figure.whole else None
        return AttributeClaim(name, Attribute(level=level)) if level else None
    doubt = ""
    if figure.plus and (level := _SOLD_DOWN.get(int(figure.value))):
        doubt = (
            f"{name.title()} is taken as {figure.value} points spent. "
            f"If it was sold down for them, write “{level}”."
        )
    return _ranked(name, figure, None, doubt)


def _of_two(name: str, first: Figure, second: Figure) -> AttributeClaim | None:
    readings = [
        (points, rank)
        for points, rank in ((first, second), (second, first))
        if points.mark != "rank" and points.whole
        if rank.mark != "points" and rank.value >= 1 and not rank.plus
    ]
    likely = [reading for reading in readings if reading[1].value <= _LOWEST_LIKELY_RANK]
    if not readings or (second.plus and first.mark != "rank"):
        return None
    points, rank = (likely or sorted(readings, key=lambda reading: reading[1].value))[0]
    sure = len(likely) == 1 or (len(readings) == 1 and rank.mark) or first.value == second.value
    doubt = (
        f"Either number of {name.title()} could be its rank. It is taken as {points.value} points "
        f"and rank {float(rank.value):g}. Write “points” and “rank” beside them to be sure."
    )
    return _ranked(name, points, rank, "" if sure and (likely or rank.mark) else doubt)


def _ranked(
    name: str, points: Figure | None, rank: Figure | None, doubt: str = ""
) -> AttributeClaim | None:
    if points and (not points.whole or points.value < 0):
        return None
    if rank and not 1 <= rank.value <= LOWEST_RANK:
        return None
    attribute = Attribute(
        points=int(points.value) if points else 0, rank=float(rank.value) if rank else None
    )
    return AttributeClaim(name, attribute, doubt)
