"""What lasts as long as a fight: who is in it, how they defend, and the spends they keep up."""

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import OwnMeans, Somebody, character, has_sheet
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.deed import SPEND_FOR, Exerting, Exertion
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.piles import OwnCard, kept_up, misplayed
from kolvir.books.nobles.play.shelves import EFFORTS, FIGHTS, GUARDS, REST, Clash, Effort, Guard
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, spend_within
from kolvir.books.nobles.sheet import SETTINGS
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.views import View


class Defend(Exerting, verb="defend"):
    """Nothing is spent until you are attacked or challenged. It then lasts the whole fight."""

    label = "Defend yourself"
    by = By.CHARACTER

    effort: Exertion = Field(default="as much as it takes", title="How hard")
    using: OwnMeans = Field(default=ASPECT, title="With")
    cards: tuple[OwnCard, ...] = Field(default=(), title="Cards to play")

    @classmethod
    def offered(cls, view: View) -> bool:
        return has_sheet(view)

    def refusal(self, view: View) -> str | None:
        means = character(view.facts, view.me).using(self.using) if has_sheet(view) else None
        return misplayed(view, means.attribute, self.cards) if means else None

    def decide(self, draft: Draft) -> None:
        seen, spend = draft.seen_by(draft.actor), self.wanted
        if self.cards and (means := character(seen, draft.actor).using(self.using)):
            spend = spend_within(len(set(self.cards)) + kept_up(seen, draft.actor, means.attribute))
        _stir(draft, draft.actor)
        guard = Guard(using=self.using, spend=spend, cards=self.cards)
        draft.keep_own(GUARDS, guard, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} {described(guard)}."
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
        _stir(draft, self.who)
        draft.keep_own(GUARDS, guard.but(asked=True), self.who)
        draft.headline = f"{draft.name(self.who)} is asked for a defence."
        draft.tell(self.who, "You are hard pressed. How do you meet it?")


class EaseOff(Command, verb="ease-off"):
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


class EndFight(Command, verb="end-fight"):
    """Lowers every guard, and ends what the fighters were keeping up with Feat Points."""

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
        draft.headline = "The fight is over, and no spend lasts."


class EndScene(Command, verb="end-scene"):
    """Ends their guards, their lasting spends, and the effects that Feat Points bought."""

    label = "End a scene"
    reveals = True

    who: tuple[Somebody, ...] = Field(title="For whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        present = dict.fromkeys(self.who)
        for who in present:
            ease_off(draft, who)
            standing_effects.end_scene(draft, who)
        draft.headline = f"The scene is over for {listed(map(draft.name, present))}."


def fighters(facts: Facts) -> list[str]:
    return sorted({*facts.all(EFFORTS), *facts.all(GUARDS), *facts.all(FIGHTS)})


def described(guard: Guard) -> str:
    effort = next(words for words, spend in SPEND_FOR.items() if spend == guard.spend)
    return f"defends with {guard.using}: {effort}"


def join(draft: Draft, scene: Scene, met_with: str) -> None:
    deadly = scene.aim == "harm someone"
    sides = ((scene.who, scene.target, scene.means.name), (scene.target, scene.who, met_with))
    for who, target, using in sides:
        last = draft.truth.get(FIGHTS, who)
        begun = (last.exchanges if last else 0) + (who == scene.who)
        draft.put(FIGHTS, Clash(target=target, using=using, deadly=deadly, exchanges=begun), who)
    _stir(draft, scene.who)
    _stir(draft, scene.target)


def _stir(draft: Draft, who: str) -> None:
    rest = draft.truth.one(REST, who)
    if rest.lull:
        draft.put(REST, rest.but(lull=0), who)


def cool_off(draft: Draft, who: str, minutes: int) -> None:
    """A fight ends by itself once a scene's length has passed without a blow."""
    if who in fighters(draft.truth):
        rest = draft.truth.one(REST, who)
        draft.put(REST, rest.but(lull=rest.lull + minutes), who)
        if rest.lull + minutes >= standing_effects.SCENE:
            ease_off(draft, who)


def keep_up(draft: Draft, who: str, attribute: str, points: int) -> None:
    if not points:
        return
    draft.put(EFFORTS, Effort(attribute=attribute, points=points), who)
    _stir(draft, who)
    settings = draft.truth.one(SETTINGS)
    known = Effort(attribute=attribute, points=points if settings.tarot else 0)
    if draft.seen_by(who).get(EFFORTS, who) != known:
        draft.show(who, EFFORTS, known, who)
        draft.tell(who, f"You keep up your effort in {attribute}.")


def ease_off(draft: Draft, who: str) -> None:
    if who in fighters(draft.seen_by(who)):
        draft.tell(who, "You ease off.")
    draft.put(FIGHTS, None, who)
    _stir(draft, who)
    draft.keep_own(EFFORTS, None, who)
    draft.keep_own(GUARDS, None, who)
