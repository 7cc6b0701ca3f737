"""The victor's choices: fewer wounds, and what a last wound does."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play.queries import YOUR_OPPONENT, is_waiting
from kolvir.books.rgb.play.reversal import open_wounds_from
from kolvir.books.rgb.play.shelves import CONTESTS, VICTORIES, Victory
from kolvir.books.rgb.play.wounds import set_fate, wound
from kolvir.books.rgb.rules.wounds import FATES, Fate, wounds_in_words
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View

MOST_PULLED = 3
"""One fewer than Red deals to White."""


def _victories(view: View) -> dict[str, str]:
    return {key: f"Over {view.name(v.loser)}" for key, v in view.facts.all(VICTORIES).items()}


OwnVictory = Annotated[str, Pick(_victories)]


def _need_victory(facts: Facts, key: str) -> Victory:
    victory = facts.get(VICTORIES, key)
    if victory is None:
        raise Impossible("That choice has been made, or its moment has passed.")
    return victory


class PullBlow(Command, verb="pull-blow"):
    label = "Deal fewer wounds"
    by = By.CHARACTER
    reveals = True
    listed = False

    victory: OwnVictory = Field(title="Victory")
    wounds: int = Field(default=0, ge=0, le=MOST_PULLED, title="Wounds to deal")

    def refusal(self, view: View) -> str | None:
        victory = _need_victory(view.facts, self.victory)
        if self.wounds >= victory.dealt:
            return f"You dealt {wounds_in_words(victory.dealt, victory.track)}. Choose fewer."
        return None

    def decide(self, draft: Draft) -> None:
        victory = _need_victory(draft.truth, self.victory)
        record = draft.truth.need(CONTESTS, self.victory)
        who, loser = draft.actor, victory.loser
        dealt = min(self.wounds, victory.dealt)
        spared = min(max(0, record.taken - dealt), open_wounds_from(draft.truth, self.victory))
        words = wounds_in_words(dealt, victory.track)
        draft.tell(who, f"You hold back, and deal {words}.")
        draft.tell(loser, f"{draft.name_for(loser, who, YOUR_OPPONENT)} holds back: {words}.")
        draft.confide(
            VICTORIES, victory.but(dealt=dealt) if dealt else None, self.victory, to=[who]
        )
        wound(draft, loser, victory.track, -spared, self.victory)
        eased = draft.truth.need(CONTESTS, self.victory).but(taken=min(record.taken, dealt))
        draft.put(CONTESTS, eased, self.victory)
        draft.headline = f"{draft.name(who)} holds back, and deals {draft.name(loser)} {words}."


class ChooseFate(Command, verb="choose-fate"):
    """A death waits for a GM."""

    label = "Choose their fate"
    by = By.CHARACTER
    reveals = True
    listed = False

    victory: OwnVictory = Field(title="Victory")
    fate: Literal["unconscious", "bound to answer one question", "insane", "dead"] = Field(
        title="Leave them"
    )

    def summary(self, view: View) -> str:
        victory = view.facts.get(VICTORIES, self.victory)
        return f"Leave {view.name(victory.loser) if victory else 'the loser'} {self.fate}"

    def refusal(self, view: View) -> str | None:
        victory = _need_victory(view.facts, self.victory)
        if not victory.felled:
            return "That was not a last wound."
        if is_waiting(view, ChooseFate, victory=self.victory, fate=self.fate):
            return "That is already waiting for a GM."
        fates = FATES[victory.track]
        if self.fate not in fates:
            return f"A last {victory.track} wound leaves them {listed(fates, 'or')}."
        return None

    def decide(self, draft: Draft) -> None:
        victory = _need_victory(draft.truth, self.victory)
        if not victory.felled:
            raise Impossible("That was not a last wound.")
        fate, name = Fate(self.fate), draft.name(victory.loser)
        if fate is Fate.DEAD:
            draft.warn(f"{draft.name(draft.actor)} means to kill {name}. It needs your word.")
            fate = draft.call("fate", f"{name} is", fate, {f: f for f in FATES[victory.track]})
        draft.reason(draft.truth.need(CONTESTS, self.victory).headline)
        set_fate(draft, victory.loser, fate)
        draft.headline = f"{draft.name(draft.actor)} leaves {name} {fate}."
