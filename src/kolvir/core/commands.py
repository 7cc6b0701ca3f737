"""Commands: each thing that a seat can do, written once."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, ClassVar

from kolvir.core.blocks import Block
from kolvir.core.values import Value
from kolvir.core.views import View

if TYPE_CHECKING:
    from kolvir.core.drafts import Draft


class By(Enum):
    GM = auto()
    """Only the GM sends it, and its views hold the truth."""
    CHARACTER = auto()
    """A player sends it, or the GM for any character. Its views are that character's."""


class Command(Value):
    """Its fields make its form, and its docstring is shown above that form.

    Declare its verb, which is stored: `class StartDuel(Command, verb="start-duel")`.
    """

    label: ClassVar[str]
    """On its button and in menus: "Start a duel"."""
    by: ClassVar[By] = By.GM
    drafted: ClassVar[bool] = False
    """Waits for the GM to accept or edit its draft. Otherwise it is ruled at once."""
    reveals: ClassVar[bool] = False
    """Its tellings may depend on what their audience was not told, as a blow's outcome does.

    The two-worlds test holds any other command to the same words in both worlds.
    """
    listed: ClassVar[bool] = True
    """In the menu of plain forms. False when only a hand-made screen sends it."""
    paperwork: ClassVar[bool] = False
    """It is not a move in the story, so a turn by post ignores it: a note, a sheet."""
    replaces_returned: ClassVar[bool] = True
    """As paperwork, it takes the place of any of its kind that came back to its player."""
    while_helpless: ClassVar[bool] = False
    """A character who cannot act may still send it, as they may any paperwork."""
    talk: ClassVar[bool] = False
    """It is never drafted, and undo leaves it alone. So no other command may change its facts."""
    private: ClassVar[bool] = False
    """The GM's log leaves out the words that were typed in it."""
    internal: ClassVar[bool] = False
    """Only the table builds it. No seat may send one of its own making."""
    declared_verb: ClassVar[str] = ""

    def __init_subclass__(cls, verb: str = "", **options: Any) -> None:
        super().__init_subclass__(**options)
        cls.declared_verb = verb

    @classmethod
    def verb(cls) -> str:
        """Its name in forms and in the store. A plug-in that declares none gets its class name."""
        return cls.declared_verb or re.sub(r"(?<!^)(?=[A-Z])", "-", cls.__name__).lower()

    @classmethod
    def offered(cls, view: View) -> bool:
        """Whether this view can do it now."""
        return True

    def as_sent(self, view: View) -> "Command":
        """The command to store. It may note here what its sender saw, if their form did not."""
        return self

    def refusal(self, view: View) -> str | None:
        """Why the open rules forbid it. A player is refused; the GM is warned and may go on."""
        return None

    def too_late(self, view: View) -> str | None:
        """Why a player can no longer send it. It is not held against one that already waits."""
        return None

    def reprieve(self) -> "Command | None":
        """If a deadline sends this one: the command that lifts it, or an undo would not last."""
        return None

    def leads_to(self) -> tuple[str, dict[str, str]] | None:
        """The page and query that show its result, if its sender should go there."""
        return None

    def summary(self, view: View) -> str:
        """What was asked, for its sender and for the GM while it waits."""
        return self.label

    def exhibit(self, view: View) -> Sequence[Block]:
        """What the GM should have before her while she rules on it, from her own view."""
        return ()

    def decide(self, draft: "Draft") -> None:
        """Writes the ruling. Failing for a hidden reason is an outcome here, never a refusal."""
        raise NotImplementedError
