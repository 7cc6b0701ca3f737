"""A paper as Markdown, in which whatever a user typed stays text."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Block, Grid, Paper, Text

_MARKUP = re.compile(r"[\\`*_\[\]<>#|~&$^]|^[-+=:]")
_NUMBERED = re.compile(r"^(\d+)([.)])")
_HARD_BREAK = "  \n"


def escaped(text: str, line_break: str = _HARD_BREAK) -> str:
    """Indents go too, since they would make a block of code."""
    return line_break.join(_escaped_line(line.strip()) for line in text.strip().splitlines())


def markdown(paper: Paper) -> Iterator[str]:
    """A piece at a time."""
    yield f"# {escaped(paper.title, ' ')}\n"
    parts = chain([escaped(paper.subtitle)], chain.from_iterable(map(_block, paper.blocks)))
    yield from (f"\n{part}\n" for part in parts if part)


def _escaped_line(line: str) -> str:
    line = _MARKUP.sub(r"\\\g<0>", line)
    return _NUMBERED.sub(r"\1\\\2", line)


def _block(block: Block) -> Iterator[str]:
    if block.title:
        yield f"## {escaped(block.title, ' ')}"
    if isinstance(block, Text):
        yield escaped(block.text)
    elif isinstance(block, Grid):
        rule = "|" + " --- |" * len(block.headers)
        yield "\n".join([_row(block.headers), rule, *map(_row, block.rows)])
        yield escaped(block.note)
    else:
        yield "\n".join(f"- {escaped(line, _HARD_BREAK + '  ')}" for _, line in lines_of([block]))


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(escaped(cell, ' / ') for cell in cells)} |"
