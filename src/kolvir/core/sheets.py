"""What all character sheets share, and what checking one finds."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal

from pydantic import Field

from kolvir.core.blocks import Block
from kolvir.core.values import Line, Name, Value, Words
from kolvir.reading.node import Node

SHEET_SHELF = "sheet"
SETTINGS_SHELF = "settings"


class Sheet(Value):
    """A character. The browser's builder is made from the fields of each book's subclass."""

    name: Name = Field(title="Name")
    player: Line = Field(default="", title="Played by")
    notes: Words = Field(default="", title="Story and notes")


@dataclass(frozen=True)
class Cost:
    """One line of a sheet's costs."""

    item: str
    cost: Fraction | int


@dataclass(frozen=True)
class Problem:
    """A rule that a sheet breaks, or a warning about it."""

    severity: Literal["error", "warning"]
    message: str
    about: tuple[str, ...] = ()
    """The keys of a sheet file that lead to it, from which its line is found."""
    line: int | None = None
    question: bool = False
    """A warning that the reader is not sure what a line means."""


@dataclass(frozen=True)
class Audit:
    """What a sheet costs, and what is wrong with it."""

    lines: Sequence[Cost] = ()
    budget: Fraction | int | None = None
    """None where there are no points."""
    problems: Sequence[Problem] = ()
    details: Mapping[str, object] = field(default_factory=dict)
    """The book's own keys of `kolvir check --json`."""
    remark: str = ""
    """Shown beside the total: "11 points of Good Stuff"."""

    @property
    def spent(self) -> Fraction | int | None:
        return None if self.budget is None else sum(line.cost for line in self.lines)

    @property
    def legal(self) -> bool:
        return all(problem.severity != "error" for problem in self.problems)


@dataclass(frozen=True)
class TypedLine:
    """A line of a sheet in free text, or one clause of it, and how it was understood."""

    number: int
    typed: str
    understood: str
    key: str
    """Names this line among a person's answers."""
    choices: Callable[[], tuple[Mapping[str, str], Mapping[str, str]]] = field(compare=False)
    """The likely answers and then the others, each with its label."""
    question: str = ""
    answer: str = ""


@dataclass(frozen=True)
class TypedSheet:
    """A sheet read from free text, with what was made of each line."""

    sheet: Sheet
    lines: Sequence[TypedLine]
    problems: Sequence[Problem]
    places: Node
    """The lines of its parts, under the keys of a sheet file."""
    name_key: str
    """If the name is in doubt, the key of the answer in which a person types it."""
    is_named: bool
    unread: Mapping[str, int]
    """The line of each key whose value was not understood. The sheet holds only a stand-in."""
    amend: Callable[[Audit], Audit] = field(compare=False)
    """Marks the stand-ins in a check as not understood."""

    @property
    def is_whole(self) -> bool:
        return self.is_named and not self.unread


@dataclass(frozen=True)
class Verdict:
    """How a duel between two sheets ends."""

    winner: str | None
    why: Sequence[str]
    details: Mapping[str, object] = field(default_factory=dict)
    """The book's own keys of `kolvir duel --json`."""
    blocks: Sequence[Block] = ()


def figure(number: Fraction | float) -> int | float:
    """A number as people and JSON write it: `3`, not `3.0`. Halves and quarters stay exact."""
    return int(number) if number == int(number) else float(number)
