"""Fights and contests: who is in one, the guard that they declare, and when it ends."""

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import OwnMeans, Somebody, character, has_sheet
from kolvir.books.nobles.play.deed import AS_NEEDED, SPEND_FOR, CharacterCommand, Effort, WithEffort
from kolvir.books.nobles.play.feat_points import OwnCard, kept_up, why_unplayable
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.shelves import FIGHTS, GUARDS, LASTING_SPENDS, RECOVERY, Guard
from kolvir.books.nobles.play.spending import restart_lull
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, spend_within
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.views import View


class Defend(WithEffort, CharacterCommand, verb="defend"):
    """Nothing is spent until you are attacked or challenged. It then lasts the whole fight."""

    label = "Defend yourself"

    effort: Effort = Field(default=AS_NEEDED, title="How hard")
    using: OwnMeans = Field(default=ASPECT, title="With")
    cards: tuple[OwnCard, ...] = Field(default=(), title="Cards to play")

    def refusal(self, view: View) -> str | None:
        means = character(view.facts, view.me).using(self.using) if has_sheet(view) else None
        return why_unplayable(view, means.attribute, self.cards) if means else None

    def decide(self, draft: Draft) -> None:
        seen, spend = draft.seen_by(draft.actor), self.wanted
        if self.cards and (means := character(seen, draft.actor).using(self.using)):
            spend = spend_within(len(set(self.cards)) + kept_up(seen, draft.actor, means.attribute))
        restart_lull(draft, draft.actor)
        guard = Guard(using=self.using, spend=spend, cards=self.cards)
        draft.keep_own(GUARDS, guard, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} {describe_guard(guard)}."
        draft.tell(
            draft.actor,
            f"You stand on guard with {self.using}: {listed(self.cards) or self.how_hard}.",
        )
        if spend == FATAL_SPEND:
            draft.tell(draft.actor, "When the blow comes, that will deal you a Fatal Wound.")


class AskDefence(Command, verb="ask-defence"):
    """They are not told who threatens them. A waiting draft takes in their answer."""

    label = "Ask how someone defends"
    listed = False

    who: Somebody = Field(title="Whom")

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        guard = draft.truth.one(GUARDS, self.who)
        if guard.asked:
            raise Impossible(f"{draft.name(self.who)} has been asked already.")
        restart_lull(draft, self.who)
        draft.keep_own(GUARDS, guard.but(asked=True), self.who)
        draft.headline = f"{draft.name(self.who)} is asked for a defence."
        draft.tell(self.who, "You are under attack. How do you defend?")


class EaseOff(Command, verb="ease-off"):
    """You stop defending as you said, and Feat Points that you spent no longer count."""

    label = "Lower your guard and rest"
    by = By.CHARACTER
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.me in fighters(view.facts)

    def decide(self, draft: Draft) -> None:
        ease_off(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} lowers their guard and rests."


class EndFight(Command, verb="end-fight"):
    """Everyone lowers their guard, and Feat Points spent on the fight no longer count."""

    label = "End the fight"
    reveals = True

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(fighters(view.facts))

    def decide(self, draft: Draft) -> None:
        if not fighters(draft.truth):
            raise Impossible("There is no fight now.")
        for who in fighters(draft.truth):
            ease_off(draft, who)
            standing_effects.end_scene(draft, who)
        draft.headline = "The fight is over. Feat Points spent on it no longer count."


class EndScene(Command, verb="end-scene"):
    """They lower their guard, and whatever they raised above their own level ends."""

    label = "End what lasts one scene"
    reveals = True

    who: tuple[Somebody, ...] = Field(title="For whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        present = dict.fromkeys(self.who)
        for who in present:
            ease_off(draft, who)
            standing_effects.end_scene(draft, who)
        draft.headline = f"The scene is over for {listed(map(draft.name, present))}."


def fighters(facts: Facts) -> list[str]:
    return sorted({*facts.all(LASTING_SPENDS), *facts.all(GUARDS), *facts.all(FIGHTS)})


def effort_of(guard: Guard) -> Effort:
    return next(words for words, spend in SPEND_FOR.items() if spend == guard.spend)


def describe_guard(guard: Guard) -> str:
    return f"defends with {guard.using}: {effort_of(guard)}"


def count_lull(draft: Draft, who: str, minutes: int) -> None:
    """A fight ends by itself once a scene's length has passed without a blow."""
    if who in fighters(draft.truth):
        rest = draft.truth.one(RECOVERY, who)
        draft.put(RECOVERY, rest.but(lull=rest.lull + minutes), who)
        if rest.lull + minutes >= standing_effects.SCENE:
            ease_off(draft, who)


def ease_off(draft: Draft, who: str) -> None:
    if who in fighters(draft.seen_by(who)):
        draft.tell(who, "You lower your guard and rest.")
    draft.put(FIGHTS, None, who)
    restart_lull(draft, who)
    draft.keep_own(LASTING_SPENDS, None, who)
    draft.keep_own(GUARDS, None, who)
