"""The numbers in a line, and what the words beside each say that it is."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from kolvir.reading.node import number

_NUMBER = re.compile(
    r"""
    (?P<open>[(\[{]\ *)?
    (?: (?P<rank>\brank(?:ed)?[\ :=\#]*|\#|\br(?=\d))
      | (?P<cost>\b(?:(?<![a-z]\ )(?:points|pts)|cost|bid)[\ :=]*) )?
    (?P<sign>(?<![^\W_])[-+−–])?
    (?(rank)|(?<![^\W_])(?<!\d[.,]))
    (?P<size>\d{1,4}(?:\.\d{1,3}|,5(?!\d)|\ ?½|\ 1/2)?)
    (?: (?P<place>\ ?(?:st|nd|rd|th)\b(?:\ (?:rank(?:ed)?|place)\b)?
                 |\ (?:rank|place)\b(?![\ :=\#(\[]*[-+]?\d))
      | (?(rank)|(?P<points>[\ -]?(?:points?|pts?|pips?|c?p)\b\.?)) )?
    (?![^\W_]|['’"%\#]|[.,:]\d|-\d\d\d)
    (?(open)(?P<close>\ *[)\]}])?)
    """,
    re.IGNORECASE | re.VERBOSE,
)


class Number(NamedTuple):
    value: Fraction
    mark: str
    """`rank`, as any half is, or `points`, `brackets` or nothing."""
    plus: bool
    start: int
    end: int


@lru_cache(maxsize=4096)
def numbers_in(text: str) -> tuple[Number, ...]:
    return tuple(map(_number, _NUMBER.finditer(text)))


def _number(found: re.Match[str]) -> Number:
    value = number((found["sign"] or "") + found["size"]) or Fraction(0)
    mark = "points" if found["cost"] or found["points"] else "brackets" if found["close"] else ""
    mark = "rank" if found["rank"] or found["place"] or value.denominator > 1 else mark
    start = found.start() if found["close"] or not found["open"] else found.end("open")
    return Number(value, mark, found["sign"] == "+", start, found.end())


def without_numbers(text: str) -> str:
    return _NUMBER.sub(" ", text)


def has_digit(text: str) -> bool:
    return bool(re.search(r"\d", text))
