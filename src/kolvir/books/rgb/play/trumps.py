"""Trump gates, and the book's own verbs for the shared calls, spying and jamming."""

from collections.abc import Iterable, Mapping

from pydantic import Field

from kolvir.books.rgb.book import BOOK
from kolvir.books.rgb.play.concentration import UsingPower, concentrate
from kolvir.books.rgb.play.queries import why_busy
from kolvir.books.rgb.play.shelves import Focus
from kolvir.books.rgb.play.trump_rules import jammers, watch
from kolvir.books.rgb.rules.powers import Power
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.prompts import Prompter
from kolvir.core.values import Name
from kolvir.core.views import View
from kolvir.features.talk.start_limit import why_wait
from kolvir.features.trumps import contacts
from kolvir.features.trumps.decks import deck_of


def _why_no_trump(view: View, subjects: Iterable[str]) -> str | None:
    deck = deck_of(BOOK, view)
    missing = (who for who in subjects if who not in deck)
    return next((f"You have no Trump of {view.name(who)}." for who in missing), None)


def _is_jammed(draft: Draft) -> bool:
    """Tells the actor if so. They learn that the Trump is dead, not whose doing it is."""
    jamming = jammers(draft, draft.actor)
    if jamming:
        draft.tell(draft.actor, "The Trump stays cold and dead.")
        draft.headline = f"{draft.name(jamming[0])} jams {draft.name(draft.actor)}'s Trump."
    return bool(jamming)


class CallByTrump(Command, verb="call-by-trump"):
    """It takes the place of any call that you are making."""

    label = "Make a Trump call"
    by = By.CHARACTER
    listed = False
    reveals = True

    who: Other = Field(title="Whom")

    def refusal(self, view: View) -> str | None:
        return why_busy(view, self.who) or _why_no_trump(view, [self.who]) or why_wait(view, "call")

    def decide(self, draft: Draft) -> None:
        contacts.ring(draft, self.who, "")


class Spy(UsingPower, verb="spy"):
    """You hear their Trump calls, and may follow them about. They are told nothing."""

    label = "Spy by Trump"
    listed = False
    reveals = True
    powers = (Power.ADVANCED_TRUMP,)

    who: Other = Field(title="On whom")

    def refusal(self, view: View) -> str | None:
        return super().refusal(view) or _why_no_trump(view, [self.who])

    def decide(self, draft: Draft) -> None:
        if not _is_jammed(draft):
            watch(draft, "listen", [self.who])
            contacts.take_effect(draft, "listen")


class Jam(UsingPower, verb="jam"):
    """No Trump call reaches them or leaves them while you concentrate."""

    label = "Jam Trumps"
    listed = False
    reveals = True
    powers = (Power.ADVANCED_TRUMP,)

    who: tuple[Other, ...] = Field(min_length=1, title="Whose")

    def refusal(self, view: View) -> str | None:
        return super().refusal(view) or _why_no_trump(view, self.who)

    def decide(self, draft: Draft) -> None:
        if not _is_jammed(draft):
            watch(draft, "jam", self.who)
            contacts.take_effect(draft, "jam")


class OpenGate(UsingPower, verb="open-gate"):
    """A GM moves those who step through."""

    label = "Open a Trump gate"
    reveals = True
    drafted = True
    powers = (Power.ADVANCED_TRUMP,)

    to: Name = Field(title="To where")

    def summary(self, view: View) -> str:
        return f"Open a Trump gate to {self.to}"

    def decide(self, draft: Draft) -> None:
        if not _is_jammed(draft):
            concentrate(draft, Focus(kind="gate", what=self.to))
            draft.cue(
                "When anyone steps through, tap “Send people through” under Powers under way."
            )


# Programs may still send these. A seat is offered the shared commands in their place.
PROMPTS: Mapping[type[Command], Prompter] = dict.fromkeys((CallByTrump, Spy, Jam), lambda _: ())
