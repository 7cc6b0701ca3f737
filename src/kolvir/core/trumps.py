"""What a rulebook says about Trumps. The cards and calls themselves are in `features/trumps`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.drafts import Draft
    from kolvir.core.views import View

Trick = Literal["force", "listen", "jam"]


class TrumpRules:
    """The defaults leave every question to the GM. A book overrides what its rules settle."""

    def may_paint(self, view: "View") -> bool:
        """Whether a character is offered the shared way to draw a card."""
        return False

    def paint(self, draft: "Draft") -> bool:
        """Spends what drawing a card costs the actor, and says whether they bring it off."""
        draft.cue("A true Trump takes days. Let time pass for the artist if it matters.")
        return True

    def has_usual_deck(self, view: "View") -> bool:
        """False where the book's own records are the whole of what a character starts with."""
        return True

    def cards(self, view: "View") -> Iterable[str]:
        """The subjects of the cards that the book's own records give a character, by name.

        A name that is nobody's whom they know is taken for a place.
        """
        return ()

    def why_not_call(self, view: "View", to: str) -> str | None:
        """What the open rules have against a call, judged from the caller's view alone."""
        return None

    def why_silent(self, draft: "Draft", caller: str, called: str) -> str | None:
        """For the GM: why the call is not felt at all, such as a ward. The caller is never told."""
        return None

    def knows_caller(self, draft: "Draft", called: str, caller: str) -> bool:
        """Whether someone who holds the caller's card can tell who calls before they answer."""
        return False

    def offers(self, view: "View", trick: Trick) -> bool:
        """Whether a character may try it at all."""
        return True

    def fields(self) -> Mapping[str, Any]:
        """What else is asked of a trick or an attack, as pydantic's (type, field) by name."""
        return {}

    def sent_with(self, command: "Command") -> "TrumpRules":
        """The rules that judge a trick or an attack, given the answers to those `fields`."""
        return self

    def hold(self, draft: "Draft", trick: Trick, target: str, works: bool) -> bool:
        """True if the book itself records that the actor listens or jams, and tells them so."""
        return False

    def watches(self, view: "View") -> Mapping[str, tuple[Trick, tuple[str, ...]]]:
        """For the GM: those records, as who does which trick on whom."""
        return {}

    def advise(self, draft: "Draft", trick: Trick, target: str) -> bool:
        """Whether the actor's trick should work, with the reasons written into the draft.

        It is asked even if nobody is there to feel it, and must tell the target nothing.
        """
        draft.reason("The rules leave this to you.")
        return False

    def force(self, draft: "Draft", target: str, helpers: Sequence[str]) -> bool:
        """The advice on forcing a call, for rules in which others can lend their minds.

        It should weigh the book's own `why_silent`, which does not overrule it.
        """
        draft.cue(*(f"{draft.name(who)} is to help." for who in helpers))
        return self.advise(draft, "force", target)

    def opened(self, draft: "Draft", caller: str, called: str) -> None:
        """Follows up a call that is answered or forced."""

    def ended(self, draft: "Draft", caller: str, called: str) -> None:
        """Follows up the end of an open call, such as by ending a contest that ran through it."""

    def steps_through(self, draft: "Draft", who: str) -> None:
        """Before a character leaves by Trump. A warning here makes it wait for the GM."""

    def attack(self, draft: "Draft", target: str) -> None:
        """The actor attacks through an open call: starts or decides the contest of minds."""
        works = draft.call_flag("works", "Does the attack get through?", False)
        draft.tell(draft.actor, "Your attack gets through." if works else "Your attack fails.")
        draft.tell(target, "You are attacked through the Trump.")
