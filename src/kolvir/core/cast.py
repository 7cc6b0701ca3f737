"""Who is in the campaign. What they can do is on their sheet, which is their rulebook's."""

from collections.abc import Iterator
from typing import Annotated

from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Pick, Value

UNSEEN = "someone unseen"


class Member(Value):
    name: str
    played: bool = False
    """Has a player, and so a seat. A player may be invited before they have a sheet."""
    hidden: bool = False
    """The other characters do not know of this one."""
    retired: bool = False


def _describe(update: Update[Member]) -> Iterator[Shown]:
    before, after = update.before, update.after
    needed = update.key == update.audience
    if after is None:
        words = f"They no longer know of {before.name if before else UNSEEN}"
    elif before is None:
        words = f"They know of {after.name}"
    else:
        standing = (
            "retired" if after.retired else "a player character" if after.played else "an NPC"
        )
        words = f"They know {before.name} as {after.name}, who is {standing}"
    yield Shown(words, needed=needed, cumulative=False)


CAST = Shelf("character", Member, _describe)

Who = Annotated[str, Pick(lambda view: view.cast())]
"""A character whom the sender knows of."""

Anyone = Annotated[str, Pick(lambda view: {k: m.name for k, m in view.facts.all(CAST).items()})]
"""Any character, retired ones too."""

Other = Annotated[
    str, Pick(lambda view: {who: name for who, name in view.cast().items() if who != view.me})
]
"""Any such character but the sender's own."""
