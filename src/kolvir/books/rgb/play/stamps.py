"""Refusing a tap that was made on a screen which no longer says what is so."""

from typing import Annotated
from zlib import crc32

from kolvir.core.commands import Command
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Unasked
from kolvir.core.views import View


def stamp(*seen: object) -> int:
    """Stands in a form for the plain values that its button was drawn beside."""
    return crc32("/".join(map(str, seen)).encode()) % 1_000_000_000


class Stamped(Command):
    """A command that must not count twice, nor act on something that its sender has not seen."""

    seen: Annotated[int | None, Unasked()] = None

    def stamp_in(self, facts: Facts) -> int:
        """The stamp of what it acts on."""
        raise NotImplementedError

    def as_sent(self, view: View) -> Command:
        return self.but(seen=self.stamp_in(view.facts)) if self.seen is None else self

    def need_unchanged(self, facts: Facts, what: str) -> None:
        if self.seen not in (None, self.stamp_in(facts)):
            raise Impossible(f"{what} changed before this could be done. Look again.")
