"""Blocks, drawn in a terminal."""

from collections.abc import Sequence
from typing import assert_never

from rich import box
from rich.table import Table
from rich.text import Text as Styled

from kolvir.cli import terminal
from kolvir.cli.terminal import safe_text, say
from kolvir.core.blocks import Block, Boxes, Card, Cards, Figures, Grid, Points, Report, Text
from kolvir.reading.node import number

# Wide enough that a table in a pipe or a file keeps each row on one line.
_PIPE_WIDTH = 160


def show_report(report: Report, as_json: bool) -> None:
    for warning in report.warnings:
        terminal.warn(warning)
    if as_json:
        terminal.write_json(report.data)
    else:
        draw(report.blocks)


def draw(blocks: Sequence[Block]) -> None:
    for place, block in enumerate(blocks):
        if place:
            say()
        if block.title:
            say(block.title, "bold")
        _draw(block)


def _draw(block: Block) -> None:
    match block:
        case Text():
            say(block.text)
        case Points():
            for item in block.items:
                say(f"- {item}")
        case Figures():
            for label, value in block.figures:
                say(Styled.assemble(safe_text(f"{label}: "), safe_text(value, "bold")))
        case Grid():
            _grid(block)
        case Boxes():
            for track in block.tracks:
                say(f"{track.label}: {'■' * track.filled}{'□' * (track.boxes - track.filled)}")
        case Cards():
            for card in block.cards:
                _card(card)
        case _:
            assert_never(block)


def _grid(grid: Grid) -> None:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.show_header = any(grid.headers)
    for column, header in enumerate(grid.headers):
        cells = [row[column] for row in grid.rows if column < len(row) and row[column]]
        numeric = all(number(cell) is not None for cell in cells)
        table.add_column(safe_text(header), justify="right" if numeric else "left", overflow="fold")
    for row in grid.rows:
        table.add_row(*map(safe_text, row))
    console = terminal.out()
    if console.is_terminal:
        console.print(table)
    else:
        console.width = _PIPE_WIDTH
        with console.capture() as drawn:
            console.print(table)
        terminal.write("".join(f"{line.rstrip()}\n" for line in drawn.get().splitlines()))
    if grid.note:
        say(grid.note, "italic")


def _card(card: Card) -> None:
    say(" · ".join(filter(None, (card.title, card.subtitle, card.corner))), "bold")
    for line in [*(f"{mark.label}: {mark.word}" for mark in card.marks), *card.lines]:
        say(f"  {line}")
