"""What lasts as long as a fight: who is in it, how they defend, and the spends they keep up."""

from pydantic import Field

from kolvir.books.nobles.attributes import ASPECT, spend_within
from kolvir.books.nobles.play.character import OwnMeans, Somebody, can_act, character
from kolvir.books.nobles.play.deed import SPEND_FOR, Exerting, Exertion
from kolvir.books.nobles.play.piles import OwnCard, misplayed
from kolvir.books.nobles.play.scene import Scene
from kolvir.books.nobles.play.shelves import EFFORTS, FIGHTS, GUARDS, Clash, Effort, Guard
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import View
from kolvir.reading.words import listed


class Defend(Exerting):
    """Nothing is spent until you are attacked or challenged. It then lasts the whole fight."""

    label = "Defend yourself"
    by = By.CHARACTER

    effort: Exertion = Field(default="as much as it takes", title="How hard")
    using: OwnMeans = Field(default=ASPECT, title="With")
    cards: tuple[OwnCard, ...] = Field(default=(), title="Cards to play")

    @classmethod
    def offered(cls, view: View) -> bool:
        return can_act(view)

    def refusal(self, view: View) -> str | None:
        means = character(view.facts, view.me).using(self.using) if can_act(view) else None
        return misplayed(view, means.attribute, self.cards) if means else None

    def decide(self, draft: Draft) -> None:
        spend = spend_within(len(set(self.cards))) if self.cards else self.wanted
        guard = Guard(using=self.using, spend=spend, cards=self.cards)
        draft.keep_own(GUARDS, guard, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} {described(guard)}."
        draft.tell(
            draft.actor,
            f"You stand on guard with {self.using}: {listed(self.cards) or self.how_hard}.",
        )


class AskDefence(Command):
    """They are not told who threatens them. A waiting draft takes in their answer."""

    label = "Ask how someone defends"
    listed = False

    who: Somebody = Field(title="Whom")

    def decide(self, draft: Draft) -> None:
        draft.keep_own(GUARDS, draft.truth.one(GUARDS, self.who).but(asked=True), self.who)
        draft.headline = f"{draft.name(self.who)} is asked for a defence."
        draft.tell(self.who, "You are hard pressed. How do you meet it?")


class EaseOff(Command):
    """Lowers your guard, and ends an effort that you have been keeping up."""

    label = "Ease off"
    by = By.CHARACTER
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.me in fighters(view.facts)

    def decide(self, draft: Draft) -> None:
        ease_off(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} eases off."


class EndFight(Command):
    """Lowers every guard, and ends every spend that is being kept up."""

    label = "End the fight"

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(fighters(view.facts))

    def decide(self, draft: Draft) -> None:
        for who in fighters(draft.truth):
            ease_off(draft, who)
        draft.headline = "The fight is over, and no spend lasts."


def fighters(facts: Facts) -> list[str]:
    return sorted({*facts.all(EFFORTS), *facts.all(GUARDS), *facts.all(FIGHTS)})


def described(guard: Guard) -> str:
    effort = next(words for words, spend in SPEND_FOR.items() if spend == guard.spend)
    return f"defends with {guard.using}: {effort}"


def join(draft: Draft, scene: Scene, met_with: str) -> None:
    deadly = scene.aim == "harm someone"
    draft.put(FIGHTS, Clash(target=scene.target, using=scene.means.name, deadly=deadly), scene.who)
    draft.put(FIGHTS, Clash(target=scene.who, using=met_with, deadly=deadly), scene.target)


def keep_up(draft: Draft, who: str, attribute: str, points: int) -> None:
    if not points:
        return
    draft.put(EFFORTS, Effort(attribute=attribute, points=points), who)
    if draft.seen_by(who).get(EFFORTS, who) != Effort(attribute=attribute):
        draft.show(who, EFFORTS, Effort(attribute=attribute), who)
        draft.tell(who, f"You keep up your effort in {attribute}.")


def ease_off(draft: Draft, who: str) -> None:
    if who in fighters(draft.seen_by(who)):
        draft.tell(who, "You ease off.")
    draft.put(FIGHTS, None, who)
    draft.keep_own(EFFORTS, None, who)
    draft.keep_own(GUARDS, None, who)
