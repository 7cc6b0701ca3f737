"""Who is in the campaign. What they can do is on their sheet, which is their rulebook's."""

from typing import Annotated

from kolvir.core.facts import Shelf
from kolvir.core.values import Pick, Value

UNSEEN = "someone unseen"


class Member(Value):
    name: str
    played: bool = False
    """Has a player, and so a seat. A player may be invited before they have a sheet."""
    hidden: bool = False
    """The other characters do not know of this one."""
    retired: bool = False


CAST = Shelf("character", Member)

Who = Annotated[str, Pick(lambda view: view.cast())]
"""A character whom the sender knows of."""

Other = Annotated[
    str, Pick(lambda view: {who: name for who, name in view.cast().items() if who != view.me})
]
"""Any such character but the sender's own."""
