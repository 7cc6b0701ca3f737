"""A ruling: one entry in a campaign's log. It holds results, so reading it runs no rules."""

from typing import Literal

from kolvir.core.values import Value


class Change(Value):
    """One fact of the truth or of an audience, as JSON. Undo puts `before` back."""

    holder: str
    shelf: str
    key: str
    before: str | None
    after: str | None


class Call(Value):
    """A part of a draft that the GM can change."""

    key: str
    label: str
    kind: Literal["choice", "number", "text"]
    value: str
    advised: str
    options: dict[str, str]


class Ruling(Value):
    headline: str
    """The result, in a sentence. Only `changes` to an audience and `tellings` reach players."""
    asked: str = ""
    """What a character tried, with any words that were typed."""
    changes: tuple[Change, ...] = ()
    tellings: dict[str, str] = {}  # noqa: RUF012
    """The words for each audience."""
    reasons: tuple[str, ...] = ()
    otherwise: tuple[str, ...] = ()
    """What would have changed the result."""
    cues: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()
    dice: tuple[str, ...] = ()
    calls: tuple[Call, ...] = ()
