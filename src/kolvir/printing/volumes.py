"""Cuts a long work into volumes, each of which Typst can set in well under a gigabyte.

Weights are in letters of a book's running text, each of which takes Typst about 160 bytes.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass, replace

from kolvir.core.blocks import Block, Cards, Grid, Paper, Points, Text

LETTERS = 2_000_000
"""The most that one volume weighs."""
OF_SHEETS = 1_200_000
"""The most of that which is character sheets, since some rulebooks' cost more than they weigh."""

_PARAGRAPH, _CELL, _ON_A_CARD, _ON_A_SHEET = 100, 350, 190, 250
_LONG_WORD = re.compile(r"\S{25,}")
_BROKEN_LETTER = 2
"""In a very long word, each letter is set in a box of its own."""


def volumes(papers: Iterable[Paper]) -> Iterator[list[Paper]]:
    """A paper is cut only if it is too long for a volume of its own. It is read as needed."""
    volume: list[Paper] = []
    total = of_sheets = 0
    for paper in papers:
        for part, weight in _parts(paper):
            as_sheet = weight if paper.ruled else 0
            if volume and (total + weight > LETTERS or of_sheets + as_sheet > OF_SHEETS):
                yield volume
                volume, total, of_sheets = [], 0, 0
            volume.append(part)
            of_sheets += as_sheet
            total += weight
    yield volume


def _parts(paper: Paper) -> Iterator[tuple[Paper, int]]:
    blocks: list[Block] = []
    total, heading = 0, ""
    for whole in paper.blocks:
        for block, weight in _pieces(whole, paper.bound):
            if blocks and total + weight > LETTERS:
                yield replace(paper, blocks=blocks, ruled=False), total
                carried = block.title or (heading and f"{heading}, continued")
                blocks, total = [replace(block, title=carried)], weight
            else:
                blocks.append(block)
                total += weight
            heading = block.title or heading
    yield replace(paper, blocks=blocks), total


def _pieces(block: Block, bound: bool) -> Iterator[tuple[Block, int]]:
    """The block with its weight, halved as often as it takes to fit a volume."""
    if bound:
        weight = _weight(block, 1, _CELL if isinstance(block, Grid) else _PARAGRAPH)
    else:
        # A sheet is measured before it is set, to choose the size of its type.
        weight = _weight(block, 2, _ON_A_CARD if isinstance(block, Cards) else _ON_A_SHEET)
    halves = _halves(block) if weight > LETTERS else ()
    if not halves:
        yield block, weight
    for half in halves:
        yield from _pieces(half, bound)


def _weight(value: object, letter: int, string: int) -> int:
    if isinstance(value, str):
        broken = sum(map(len, _LONG_WORD.findall(value)))
        words = len(value) + _BROKEN_LETTER * broken + _PARAGRAPH * value.count("\n") // 2
        return string + letter * words if value else 0
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    return sum(_weight(one, letter, string) for one in value) if isinstance(value, Sequence) else 0


def _halves(block: Block) -> Sequence[Block]:
    match block:
        case Text(text) if half := len(text) // 2:
            cut = text.rfind(" ", half // 2, half) + 1 or half
            return replace(block, text=text[:cut]), Text(text[cut:])
        case Points(items) if half := len(items) // 2:
            return replace(block, items=items[:half]), Points(items[half:])
        case Points([item]):
            return (Text(item, block.title),)
        case Grid(_, rows) if half := len(rows) // 2:
            rest = replace(block, rows=rows[half:], title="")
            return replace(block, rows=rows[:half], note=""), rest
        case Cards(cards) if half := len(cards) // 2:
            return replace(block, cards=cards[:half]), replace(block, cards=cards[half:], title="")
    return ()
