"""Commands that hold only for things as their sender saw them, and must not count twice."""

from typing import Annotated, ClassVar
from zlib import crc32

from kolvir.core.commands import Command
from kolvir.core.facts import Impossible
from kolvir.core.values import Unasked
from kolvir.core.views import View


def stamp(*seen: object) -> str:
    """A short digest of plain values. Digits, so that a page keeps a form whose stamp changes."""
    return str(crc32(repr(seen).encode()))


class Stamped(Command):
    moved_on: ClassVar[str] = "That has changed since you saw it. Look again."
    stamps_gm: ClassVar[bool] = False
    """The GM's is stamped too, for a draft that may wait while another GM acts."""

    seen: Annotated[str, Unasked()] = ""
    """The stamp of each thing that its form could have been sent for, between spaces."""

    def stamp_in(self, view: View) -> str:
        """The stamp of each thing that it acts on, between spaces."""
        raise NotImplementedError

    def as_sent(self, view: View) -> Command:
        """A player's may wait a long time. The GM may line up several, one after another."""
        exempt = (view.by_gm or view.is_gm) and not self.stamps_gm
        return self if self.seen or exempt else self.but(seen=self.stamp_in(view))

    def is_stale(self, view: View) -> bool:
        return bool(self.seen) and not {*self.stamp_in(view).split()} <= {*self.seen.split()}

    def too_late(self, view: View) -> str | None:
        return self.moved_on if self.is_stale(view) else None

    def need_unchanged(self, view: View, message: str = "") -> None:
        """For `decide`, with the view that the stamp was made from as it is now."""
        if self.is_stale(view):
            raise Impossible(message or self.moved_on)
