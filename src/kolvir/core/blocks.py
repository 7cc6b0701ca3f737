"""Things to read, as data. The terminal, the web table and the printer each draw them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Text:
    text: str
    title: str = ""


@dataclass(frozen=True)
class Points:
    """A list of sentences."""

    items: Sequence[str]
    title: str = ""


@dataclass(frozen=True)
class Figures:
    """A few headline values by label, such as the four attributes."""

    figures: Sequence[tuple[str, str]]
    title: str = ""


@dataclass(frozen=True)
class Grid:
    headers: Sequence[str]
    rows: Sequence[Sequence[str]]
    title: str = ""
    note: str = ""


@dataclass(frozen=True)
class Track:
    label: str
    boxes: int
    filled: int = 0


@dataclass(frozen=True)
class Boxes:
    """Rows of boxes to tick, or with `for_dice` a strip of boxes big enough to hold dice."""

    tracks: Sequence[Track]
    title: str = ""
    for_dice: bool = False


@dataclass(frozen=True)
class Mark:
    """A labelled word on a colour (`#rrggbb`). The word alone must be enough."""

    label: str
    word: str
    colour: str


@dataclass(frozen=True)
class Card:
    title: str
    subtitle: str = ""
    corner: str = ""
    """A suit, a rating or a code."""
    marks: Sequence[Mark] = ()
    lines: Sequence[str] = ()
    qr: str = ""
    """An address, printed as a QR code."""


@dataclass(frozen=True)
class Cards:
    """Cards to cut out."""

    cards: Sequence[Card]
    title: str = ""
    size: Literal["badge", "playing"] = "playing"


Block = Text | Points | Figures | Grid | Boxes | Cards


@dataclass(frozen=True)
class Paper:
    """A document that starts on a page of its own."""

    title: str
    blocks: Iterable[Block]
    """A chronicle's are made as they are read, and can be read only once."""
    subtitle: str = ""
    dense: bool = False
    """Small type in columns, as on a GM's screen."""
    bound: bool = False
    """Set as a book, with a title page and wide margins."""
    ruled: bool = False
    """What is left of the last page is ruled for notes."""
    for_gm: bool = False
    """Never handed out, so a table makes it from the true sheets."""


@dataclass(frozen=True)
class Report:
    """A command's answer: `data` for `--json`, and `blocks` for a person."""

    data: Mapping[str, object]
    blocks: Sequence[Block]
    warnings: Sequence[str] = ()
