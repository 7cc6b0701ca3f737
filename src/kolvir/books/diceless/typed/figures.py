"""The numbers in a line, and what the words beside each say that it is."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from kolvir.reading.node import number

_POINTS = r"(?:points?|pts?|p)\b\.?"
_FIGURE = re.compile(
    rf"""
    (?P<open>[(\[{{]\ *)?
    (?: (?P<rank>\brank(?:ed)?[\ :=\#]*|\#|\br(?=\d))
      | (?P<cost>\b(?:points|pts|cost|bid)[\ :=]*) )?
    (?P<sign>(?<![^\W_])[-+−–])?
    (?(rank)|(?<![^\W_])(?<!\d[.,]))
    (?P<size>\d{{1,9}}(?:\.\d{{1,3}}|,5(?!\d)|\ ?½|\ 1/2)?)
    (?: (?P<place>\ ?(?:st|nd|rd|th)\b(?:\ (?:rank(?:ed)?|place)\b)?
                 |\ (?:rank|place)\b(?![\ :=\#(\[]*[-+]?\d))
      | (?(rank)|(?P<points>[\ -]?{_POINTS})) )?
    (?![^\W_]|['’"%]|[.,]\d)
    (?(open)(?P<close>\ *[)\]}}])?)
    """,
    re.IGNORECASE | re.VERBOSE,
)


@dataclass(frozen=True)
class Figure:
    value: Fraction
    mark: Literal["points", "rank", ""]
    bracketed: bool
    plus: bool
    start: int
    end: int

    @property
    def whole(self) -> bool:
        return self.value.denominator == 1


def figures_in(text: str) -> list[Figure]:
    return [
        Figure(
            number((found["sign"] or "") + found["size"]) or Fraction(0),
            _mark(found),
            bool(found["close"]),
            found["sign"] == "+",
            found.start() if found["close"] or not found["open"] else found.end("open"),
            found.end(),
        )
        for found in _FIGURE.finditer(text)
    ]


def without(text: str, figures: list[Figure]) -> str:
    for figure in reversed(figures):
        text = f"{text[: figure.start]} {text[figure.end :]}"
    return text


def has_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))


def _mark(found: re.Match[str]) -> Literal["points", "rank", ""]:
    if found["rank"] or found["place"]:
        return "rank"
    return "points" if found["cost"] or found["points"] else ""
