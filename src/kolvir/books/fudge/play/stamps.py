"""Commands that are meant for things as their sender saw them, and must not count twice."""

import zlib
from typing import Annotated, ClassVar

from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Line, Unasked
from kolvir.core.views import View


class Stamped(Command):
    moved_on: ClassVar[str]
    """What to say once it is stale."""

    seen: Annotated[Line, Unasked()] = ""

    @classmethod
    def meant_for(cls, view: View) -> object:
        """The part of the sender's view that must not have changed, as plain values."""
        raise NotImplementedError

    @classmethod
    def stamp(cls, view: View) -> str:
        """Digits, so that a page takes a changed stamp for the same button, not another's."""
        return str(zlib.crc32(repr((view.me, cls.meant_for(view))).encode()))

    def is_stale(self, view: View) -> bool:
        return bool(self.seen) and self.seen != self.stamp(view)

    def as_sent(self, view: View) -> Command:
        """It may wait a long time. The GM may line up several for one character, though."""
        return self if self.seen or view.by_gm else self.but(seen=self.stamp(view))

    def too_late(self, view: View) -> str | None:
        return self.moved_on if self.is_stale(view) else None

    def require_fresh(self, draft: Draft) -> None:
        view = draft.view.of(draft.actor) if self.by is By.CHARACTER else draft.view
        if self.is_stale(view):
            raise Impossible(self.moved_on)
