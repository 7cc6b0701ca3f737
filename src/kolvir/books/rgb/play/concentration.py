"""Concentrating on a power, which a character can do for one thing at a time."""

from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.books.rgb.play.queries import BY_TRUMP, WORK, fights_of, has_power, timers_of, why_busy
from kolvir.books.rgb.play.shelves import FOCUSES, TIMERS, Focus
from kolvir.books.rgb.rules.powers import Guard, Power
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.trumps import contacts


def break_focus(draft: Draft, who: str) -> None:
    """Ends whatever needs their concentration, and any conjuration or drawing with it."""
    for key, timer in timers_of(draft.truth, who, *WORK).items():
        draft.confide(TIMERS, None, key, to=[who])
        draft.tell(who, f"You stop {timer.activity}.")
    focus = draft.seen_by(who).get(FOCUSES, who)
    draft.keep_own(FOCUSES, None, who)
    contacts.stop_listening(draft, who)
    if focus:
        draft.tell(who, f"You are no longer {focus.activity(draft.view.of(who))}.")


def drop_work(draft: Draft, who: str) -> None:
    """One who fights cannot go on conjuring, drawing, spying, jamming or holding a gate."""
    focus = draft.truth.get(FOCUSES, who)
    if (focus and focus.kind in BY_TRUMP) or timers_of(draft.truth, who, *WORK):
        break_focus(draft, who)


def concentrate(draft: Draft, focus: Focus) -> None:
    who = draft.actor
    break_focus(draft, who)
    draft.keep_own(FOCUSES, focus, who)
    draft.tell(who, f"You are {focus.progress(draft.view.of(who))}.")
    draft.headline = f"{draft.name(who)} is {focus.progress(draft.view)}."


class UsingPower(Command):
    """A command that only a character with one of these powers is offered."""

    by = By.CHARACTER
    powers: ClassVar[tuple[Power, ...]]

    @classmethod
    def offered(cls, view: View) -> bool:
        return has_power(view, *cls.powers)

    def refusal(self, view: View) -> str | None:
        if any(fight.accepted for fight in fights_of(view.facts, view.me).values()):
            return "You cannot do that in the middle of a fight."
        return why_busy(view)


class HoldInMind(UsingPower, verb="hold-in-mind"):
    """A guard against attacks in Psyche. It must be raised before a fight, and a wound ends it."""

    label = "Bring a power to mind"
    powers = (Power.PATTERN, Power.TRUMP)

    power: Guard = Field(title="Power")

    def refusal(self, view: View) -> str | None:
        if not has_power(view, Power(self.power)):
            return f"You do not have {self.power}."
        if fights_of(view.facts, view.me):
            return "It is too late for that once a challenge has been made."
        return why_busy(view)

    def decide(self, draft: Draft) -> None:
        concentrate(draft, Focus(kind=self.power))


class LetGo(Command, verb="let-go"):
    """Stop concentrating, casting, conjuring or drawing."""

    label = "Stop concentrating"
    by = By.CHARACTER
    while_helpless = True

    @classmethod
    def offered(cls, view: View) -> bool:
        working = timers_of(view.facts, view.me, *WORK)
        return bool(working or view.facts.get(FOCUSES, view.me))

    def decide(self, draft: Draft) -> None:
        break_focus(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} stops concentrating."


def focus_stamp(focus: Focus) -> str:
    return stamp(focus.kind, focus.what, focus.on, focus.rounds)


def _concentrating(view: View) -> dict[str, str]:
    return {who: view.name(who) for who in view.facts.all(FOCUSES)}


class StopConcentration(Stamped, verb="stop-concentration"):
    label = "End someone's concentration"
    listed = False

    who: Annotated[str, Pick(_concentrating)] = Field(title="Whose")

    def stamp_in(self, view: View) -> str:
        return focus_stamp(view.facts.need(FOCUSES, self.who))

    def decide(self, draft: Draft) -> None:
        name, focus = draft.name(self.who), draft.truth.need(FOCUSES, self.who)
        self.need_unchanged(draft.view, f"What {name} is doing changed. Look again.")
        draft.tell(self.who, "A GM ends your concentration.")
        break_focus(draft, self.who)
        draft.headline = f"A GM stops {name}, who was {focus.activity(draft.view)}."
