"""Blocks as plain lines, to be searched or compared."""

from collections.abc import Iterable, Iterator

from kolvir.core.blocks import Block, Boxes, Cards, Figures, Grid, Points, Text

BETWEEN_CELLS = " · "


def lines_of(blocks: Iterable[Block]) -> Iterator[tuple[str, str]]:
    """Each row, figure or sentence of the blocks, with the title of its block."""
    return ((block.title, line) for block in blocks for line in _lines(block) if line)


def _lines(block: Block) -> list[str]:
    match block:
        case Text():
            return [block.text]
        case Points():
            return list(block.items)
        case Figures():
            return [f"{label}: {value}" for label, value in block.figures]
        case Grid():
            return [*(_row(block, row) for row in block.rows), block.note]
        case Boxes():
            return [f"{track.label}: {track.filled} of {track.boxes}" for track in block.tracks]
        case Cards():
            return [join_cells([card.title, card.subtitle, *card.lines]) for card in block.cards]


def _row(grid: Grid, row: Iterable[str]) -> str:
    cells = zip(grid.headers, row, strict=False) if grid.headers else (("", cell) for cell in row)
    return join_cells(f"{header}: {cell}" if header else cell for header, cell in cells if cell)


def join_cells(parts: Iterable[str]) -> str:
    return BETWEEN_CELLS.join(filter(None, parts))
