"""Trump calls, spying, jamming and gates."""

from collections.abc import Iterator, Mapping
from functools import partial

from pydantic import Field

from kolvir.base.words import plain
from kolvir.books.rgb.play.concentration import UsingPower, break_focus, concentrate
from kolvir.books.rgb.play.queries import BY_TRUMP, allows, why_busy, within_reach
from kolvir.books.rgb.play.shelves import FOCUSES, HANDS, SHEETS, Focus
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.sheet import FULL_DECK
from kolvir.core.cast import CAST, Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.values import Name
from kolvir.core.views import View

COLD = "The Trump stays cold and dead."


def _trumps_of(facts: Facts, who: str) -> set[str]:
    """The names on the cards that they were dealt or have drawn, without case or accents."""
    sheet, hand = facts.get(SHEETS, who), facts.get(HANDS, who)
    return set(map(plain, (*sheet.trumps, *hand.drawn))) if sheet and hand else set()


def _holds_trump(facts: Facts, who: str, name: str) -> bool:
    return not _trumps_of(facts, who).isdisjoint((plain(name), FULL_DECK))


def _why_no_trump(view: View, subjects: tuple[str, ...]) -> str | None:
    names = map(view.name, subjects)
    missing = [name for name in names if not _holds_trump(view.facts, view.me, name)]
    return f"You have no Trump of {missing[0]}." if missing else None


def _jammed(draft: Draft, *users: str) -> bool:
    """Tells the actor if so. They learn that the Trump is dead, not whose doing it is."""
    for jammer, focus in draft.truth.all(FOCUSES).items():
        jams = focus.kind == "jamming" and set(focus.on) & set(users)
        if jams and jammer != draft.actor and not draft.cannot_act(jammer):
            draft.tell(draft.actor, COLD)
            draft.headline = f"{draft.name(jammer)} jams {draft.name(draft.actor)}'s Trump."
            return True
    return False


class CallByTrump(Command, verb="call-by-trump"):
    """Their phone tells them of the call. Then find each other, out of character, to talk."""

    label = "Make a Trump call"
    by = By.CHARACTER
    reveals = True

    who: Other = Field(title="Whom")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_trumps_of(view.facts, view.me))

    def refusal(self, view: View) -> str | None:
        return why_busy(view, self.who) or _why_no_trump(view, (self.who,))

    def decide(self, draft: Draft) -> None:
        caller = draft.actor
        if _jammed(draft, caller, self.who):
            return
        if why := draft.cannot_act(self.who):
            draft.tell(caller, COLD)
            draft.headline = f"{draft.name(caller)} calls {draft.name(self.who)}, who is {why}."
            return
        sheet = draft.truth.get(SHEETS, self.who)
        artist = sheet is not None and sheet.has(Power.TRUMP)
        met = draft.seen_by(self.who).get(CAST, caller)
        knows = artist and met and _holds_trump(draft.truth, self.who, draft.name(caller))
        whose = f"It is {draft.name(caller)}." if knows else "You cannot tell whose."
        draft.tell(self.who, f"You feel a Trump call. {whose}")
        draft.tell(
            caller, f"The Trump grows cold: {draft.name_for(caller, self.who)} feels a call."
        )
        draft.headline = f"{draft.name(caller)} calls {draft.name(self.who)} by Trump."


class Spy(UsingPower, verb="spy"):
    """Follow them about, out of character. They are told nothing."""

    label = "Spy by Trump"
    reveals = True
    powers = (Power.ADVANCED_TRUMP,)

    who: Other = Field(title="On whom")

    def refusal(self, view: View) -> str | None:
        return super().refusal(view) or _why_no_trump(view, (self.who,))

    def decide(self, draft: Draft) -> None:
        if not _jammed(draft, draft.actor):
            concentrate(draft, Focus(kind="spying", on=(self.who,)))


class Jam(UsingPower, verb="jam"):
    """No Trump call reaches them or leaves them while you concentrate."""

    label = "Jam Trumps"
    reveals = True
    powers = (Power.ADVANCED_TRUMP,)

    who: tuple[Other, ...] = Field(min_length=1, title="Whose")

    def refusal(self, view: View) -> str | None:
        return super().refusal(view) or _why_no_trump(view, self.who)

    def decide(self, draft: Draft) -> None:
        if _jammed(draft, draft.actor):
            return
        concentrate(draft, Focus(kind="jamming", on=tuple(dict.fromkeys(self.who))))
        for target in self.who:
            focus = draft.truth.get(FOCUSES, target)
            if focus and focus.kind in BY_TRUMP:
                draft.tell(target, "Your Trump goes cold and dead.")
                break_focus(draft, target)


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
        if not _jammed(draft, draft.actor):
            concentrate(draft, Focus(kind="gate", what=self.to))
            draft.cue("Send those who step through to the Shadow box for 0 minutes.")


def _prompts(kind: type[Command], view: View) -> Iterator[Prompt]:
    """For a command whose `who` names the faces on their Trumps."""
    held = [one for one in within_reach(view) if _holds_trump(view.facts, view.me, one.label)]
    if held and (kind is CallByTrump or allows(view, UsingPower())):
        yield Prompt(kind, words="Whose Trump do you take out?", choices={"who": held})


PROMPTS: Mapping[type[Command], Prompter] = {
    kind: partial(_prompts, kind) for kind in (CallByTrump, Spy, Jam)
}
