"""The Rulebook: all that the rest of Kolvir knows about a game."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from kolvir.core.blocks import Block, Paper, Report
from kolvir.core.facts import Shelf
from kolvir.core.feature import GamePart
from kolvir.core.journals import JournalRules
from kolvir.core.sheets import (
    SETTINGS_SHELF,
    SHEET_SHELF,
    Audit,
    Problem,
    Sheet,
    TypedSheet,
    Verdict,
)
from kolvir.core.trumps import TrumpRules
from kolvir.core.values import Value
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.drafts import Draft
    from kolvir.core.screens import Demo
    from kolvir.core.time import Interval
    from kolvir.core.views import View

S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound=Value)


@dataclass(frozen=True)
class OneNumber:
    """What a quick NPC needs besides a name."""

    label: str
    hint: str
    usual: int
    least: int
    most: int


class Rulebook(GamePart, ABC, Generic[S, C]):
    """A book is a package whose `BOOK` is one of these, with its sheet S and its settings C.

    Methods that only a table or a printer calls should import what they need when called,
    so that checking a sheet stays quick.
    """

    title: ClassVar[str]
    blurb: ClassVar[str]
    """A sentence for a GM who is choosing a rulebook."""
    keys: ClassVar[Sequence[str]]
    """The keys of a sheet file, or columns of a cast, beyond rulebook, name, player and notes."""
    ticks: ClassVar[Mapping[str, str]] = {}
    """Names that may have a column or key of their own, each with the key whose list it is on."""
    npc_number: ClassVar[OneNumber]
    duel_options: ClassVar[type[Value]]
    """Each field is an option of `kolvir duel`, with its description as help."""
    pastimes: ClassVar[Mapping[str, str]] = {"rest": "Resting", "busy": "Busy or travelling"}
    """The ways to spend time that matter to these rules (value: label), the usual one first."""
    attempt: ClassVar[str] = ""
    """The verb of a command that judges a player's plain `words` better than the shared one."""
    live_action: ClassVar[bool] = False
    """Players roam, so however few they are, their first page offers the queue for a GM."""
    sheet: type[S]
    settings: type[C]
    """The campaign's settings, each with a default. Everyone is shown them."""

    @property
    def sheet_shelf(self) -> Shelf[S]:
        """Sheets by character: the true ones, and in a player's view their own as last told."""
        return Shelf(SHEET_SHELF, self.sheet)

    @property
    def settings_shelf(self) -> Shelf[C]:
        return Shelf(SETTINGS_SHELF, self.settings)

    # Sheets

    @abstractmethod
    def read(self, name: str, fields: Mapping[str, Node]) -> S:
        """A sheet from the `keys` that a file gives. Raises `Unusable` with the line."""

    @abstractmethod
    def write(self, sheet: S) -> dict[str, object]:
        """The `keys` as text, numbers, lists and dicts, which `read` takes back unchanged."""

    def read_typed(
        self, text: str, settings: C, answers: Mapping[str, str]
    ) -> Sequence[TypedSheet]:
        """The sheets of this book in a free text. `answers` say what some of its lines are."""
        return ()

    @abstractmethod
    def check(self, sheet: S, settings: C) -> Audit: ...

    def as_npc(self, sheet: S) -> S:
        """The sheet as the rules read it when nobody plays it. It is never stored."""
        return sheet

    def as_read(self, view: "View", who: str, sheet: S) -> S:
        """A character's sheet, for `describe` and `check`."""
        return sheet if view.is_played(who) else self.as_npc(sheet)

    def check_in_play(self, sheet: S, view: "View") -> Sequence[Problem]:
        """Where a player's sheet contradicts what their view knows of the campaign so far."""
        return ()

    def needs_granting(self, before: S, after: S, view: "View") -> Sequence[str]:
        """Warnings of what only the GM may allow in a player's change to their true sheet."""
        return ()

    def check_cast(self, sheets: Sequence[S], settings: C) -> Sequence[Problem]:
        return ()

    @abstractmethod
    def npc(self, name: str, number: int, settings: C) -> S: ...

    @abstractmethod
    def duel(self, a: S, b: S, options: Any, settings: C) -> Verdict:
        """Takes its own `duel_options`. Raises `Unusable` for ones that cannot be met."""

    def tools(self) -> Sequence[Callable[..., Report]]:
        """Further commands for the command line, made from their signatures and docstrings."""
        return ()

    # Things to read, on a screen or on paper

    @abstractmethod
    def describe(self, sheet: S, settings: C) -> Sequence[Block]:
        """The character sheet. Its first `Figures` are the face of the character's card."""

    def blank_boxes(self, sheet: S, settings: C) -> Sequence[Block]:
        """What a printed sheet adds, to be marked in pencil."""
        return ()

    def condition(self, view: "View", who: str) -> Sequence[Block]:
        """How a character stands in play, as far as this view knows: wounds, points left."""
        return ()

    @abstractmethod
    def reference(self, settings: C) -> Sequence[Block]:
        """The tables of the open rules, for the GM's screen and the search box."""

    def kit(self, sheets: Sequence[S], settings: C) -> Sequence[Paper]:
        """What a game of this cast needs on paper, beyond its sheets and the GM's screen."""
        return ()

    def papers(self, view: "View") -> Mapping[str, Callable[[], Sequence[Paper]]]:
        """Further things that this seat can print, by title."""
        return {}

    # The table

    @abstractmethod
    def commands(self) -> Sequence[type["Command"]]: ...

    @abstractmethod
    def demo(self) -> "Demo": ...

    def trumps(self) -> TrumpRules:
        return TrumpRules()

    def journals(self) -> JournalRules:
        return JournalRules()

    def why_not_act(self, view: "View", who: str) -> str | None:
        """What keeps a character from acting, as far as this view knows: "dead", "unconscious"."""
        return None

    def rules_on_words(self, draft: "Draft", words: str) -> bool:
        """Sees what the actor tries by a shared command, such as orders. True if it has ruled."""
        return False

    def sheet_saved(self, draft: "Draft", who: str, before: S | None, told: bool) -> None:
        """Follows up a new or edited sheet, or a character who is hidden or revealed.

        The truth holds the sheet already and, if `told`, so does its owner's view.
        An edit that is not told must show nothing to anyone.
        """

    def time_passes(self, draft: "Draft", who: str, interval: "Interval") -> None:
        """Recovery, healing and whatever else follows from a character's own time."""


AnyBook = Rulebook[Any, Any]
