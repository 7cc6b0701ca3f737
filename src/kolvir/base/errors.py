"""The errors that users see: input that cannot be used, and requests that are refused."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import PurePath
from typing import NamedTuple

_LONG_QUOTATION = re.compile(r"“([^“”]{100})[^“”]{20,}+”")


class Remark(NamedTuple):
    """A warning about a file: something in it was left unread, or is in doubt."""

    message: str
    line: int | None = None


class Unusable(Exception):
    """Input that cannot be used. The message gives the cause and the likely fix."""

    def __init__(self, cause: str, line: int | None = None, file: str | None = None) -> None:
        cause = _LONG_QUOTATION.sub(r"“\1…”", cause)
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file = file

    def in_file(self, file: str) -> "Unusable":
        return Unusable(self.cause, self.line, self.file or file)

    def __str__(self) -> str:
        place = [self.file, f"line {self.line}" if self.line else None]
        where = ", ".join(part for part in place if part)
        return f"{where}: {self.cause}" if where else self.cause


@contextmanager
def naming_file(file: str | PurePath) -> Iterator[None]:
    """Adds the file's name to any `Unusable` that is raised within."""
    try:
        yield
    except Unusable as error:
        raise error.in_file(str(file)) from None


class Refused(Exception):
    """A request changed nothing. The message says why, in words fit for the seat that asked."""

    def __init__(self, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.field = field
        """The command's field that is at fault, if one is."""


class Stale(Refused):
    """A command was meant for something that has changed since its sender saw it."""


class NotFound(Exception):
    """No such thing for this seat. A secret and a mistyped address get the same answer."""


class Forbidden(NotFound):
    """The request is one that only another kind of seat may make."""


class NoSeat(Exception):
    """A seat's link is wrong or revoked."""


class TooFast(Refused):
    """A seat has asked for more than its share. It may try again in so many seconds."""

    def __init__(self, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.retry_after = retry_after


def damaged(kind: str) -> Unusable:
    """The error for a file of some kind, such as a workbook, that its library cannot open."""
    return Unusable(f"This {kind} is damaged or incomplete. Save it again, or paste what it says.")
