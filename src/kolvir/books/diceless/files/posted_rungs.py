"""Rungs as a GM posts them after an auction: `Psyche rungs: 4 / 7 (Ann) / 10`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from kolvir.base.errors import Remark, Unusable
from kolvir.books.diceless.files.typed.markup import plain_lines
from kolvir.books.diceless.files.typed.terms import term_spelt
from kolvir.books.diceless.sheet import MOST_POINTS

_LABEL = re.compile(
    r"(?i)(?:(?:rungs|ladder) (?:for|in) )?([a-z]+)"
    r"(?:(?: (?:rungs?|ladder|ranks|bids|auction))+ *[-–—:=\t]?| *(?:[-–—:=]|$)| +(?=\d))\s*(.*)"
)
_SEPARATOR = re.compile(r"[/,;\t<>](?![^()]*\))|(?<=\d) +(?:[-–] +)?(?=\d)|(?<=\d)-(?=\d)")
_NO_POINTS = re.compile(r"(?i)\b\d+(?:st|nd|rd|th)\b|(?:#|\brank )\d+|\b(?:points?|pts?|at)\b")
_NO_RUNG = re.compile(r"(?i)\W*(?:amber|none|no bids?|nobody(?: bid)?|0)?\W*")


class PostedRung(NamedTuple):
    attribute: str
    points: int
    holders: list[str]
    line: int


def read_rungs(text: str) -> tuple[list[PostedRung], list[Remark]]:
    """The rungs in a post, where each attribute has its own beside it or below it."""
    rungs: list[PostedRung] = []
    remarks, attribute, below = [], "", False
    for line in plain_lines(text):
        label = _LABEL.fullmatch(line.text)
        if label and term_spelt(label[1], "attribute"):
            attribute, below = term_spelt(label[1], "attribute"), not label[2]
            if any(rung.attribute == attribute for rung in rungs):
                raise Unusable(f"{attribute.title()} is here twice. Keep one.", line.number)
            rungs += _rungs(attribute, label[2], line.number)
        elif re.search(r"\d", line.text) and below:
            rungs += _rungs(attribute, line.text, line.number)
        elif re.search(r"\d", line.text):
            remarks.append(Remark(f"“{line.text[:100]}” was not read.", line.number))
        elif not line.typed.strip() and rungs and rungs[-1].attribute == attribute:
            below = False
    return rungs, remarks


def _rungs(attribute: str, text: str, line: int) -> Iterator[PostedRung]:
    """The rungs on a line. A name with no number shares the rung that it stands beside."""
    pieces = _SEPARATOR.split(_NO_POINTS.sub("", text[:2000]).strip(" .:-–"))
    pieces = [piece.strip(" .:-–") for piece in pieces if not _NO_RUNG.fullmatch(piece)]
    joined: list[str] = []
    for piece in pieces:
        lacks = piece if pieces[0][0].isdigit() or not joined else joined[-1]
        if joined and not re.search(r"\d", lacks):
            joined[-1] += f", {piece}"
        else:
            joined.append(piece)
    for piece in joined:
        numbers = re.findall(r"[\d.]*\d", piece)
        if len(numbers) != 1 or not numbers[0].isdigit() or int(numbers[0]) > MOST_POINTS:
            raise Unusable(
                f"“{piece}” is not a rung of {attribute.title()}. "
                "Give whole numbers, as in 4 / 7 / 10, each with its holder if you like.",
                line,
            )
        names = (name.strip(" :-–=") for name in re.split(r"[\d,/&()\[\]]| and ", piece))
        yield PostedRung(attribute, int(numbers[0]), list(filter(None, names)), line)
