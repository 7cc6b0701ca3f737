"""Fights and contests: who is in one, how they defend, and when it ends."""

from dataclasses import replace

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.nobles.play import cooperation, creations, standing_effects
from kolvir.books.nobles.play.action_numbers import (
    Defence,
    Forecast,
    Reserve,
    fighting_skill,
    task_of,
)
from kolvir.books.nobles.play.character import (
    OwnMeans,
    Somebody,
    character,
    ground_under,
    has_sheet,
)
from kolvir.books.nobles.play.dangers import face_flaw
from kolvir.books.nobles.play.deed import (
    SPEND_FOR,
    CharacterCommand,
    Deed,
    Effort,
    GmNumbers,
    WithEffort,
)
from kolvir.books.nobles.play.feat_points import OwnCard, kept_up, why_unplayable
from kolvir.books.nobles.play.harm import call_spend, exert, keep_up, need_living, restart_lull
from kolvir.books.nobles.play.shelves import FIGHTS, GUARDS, LASTING_SPENDS, RECOVERY, Clash, Guard
from kolvir.books.nobles.play.situation import Situation
from kolvir.books.nobles.rules.actions import Means, past_fortune
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    FATAL_SPEND,
    LOGRUS,
    SAFE_SPENDS,
    spend_within,
    unflawed,
)
from kolvir.books.nobles.rules.pools import is_way
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View

UNDEFENDED = "nothing at all"
HELD, EVEN, LOST = range(3)


class Defend(WithEffort, CharacterCommand, verb="defend"):
    """Nothing is spent until you are attacked or challenged. It then lasts the whole fight."""

    label = "Defend yourself"

    effort: Effort = Field(default="as much as it takes", title="How hard")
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
    return sorted({*facts.all(LASTING_SPENDS), *facts.all(GUARDS), *facts.all(FIGHTS)})


def describe_guard(guard: Guard) -> str:
    effort = next(words for words, spend in SPEND_FOR.items() if spend == guard.spend)
    return f"defends with {guard.using}: {effort}"


def record_exchange(draft: Draft, situation: Situation, met_with: str) -> None:
    deadly = situation.aim == "harm someone"
    sides = (
        (situation.who, situation.target, situation.means.name),
        (situation.target, situation.who, met_with),
    )
    for who, target, using in sides:
        last = draft.truth.get(FIGHTS, who)
        begun = (last.exchanges if last else 0) + (who == situation.who)
        draft.put(FIGHTS, Clash(target=target, using=using, deadly=deadly, exchanges=begun), who)
    restart_lull(draft, situation.who)
    restart_lull(draft, situation.target)


def count_lull(draft: Draft, who: str, minutes: int) -> None:
    """A fight ends by itself once a scene's length has passed without a blow."""
    if who in fighters(draft.truth):
        rest = draft.truth.one(RECOVERY, who)
        draft.put(RECOVERY, rest.but(lull=rest.lull + minutes), who)
        if rest.lull + minutes >= standing_effects.SCENE:
            ease_off(draft, who)


def ease_off(draft: Draft, who: str) -> None:
    if who in fighters(draft.seen_by(who)):
        draft.tell(who, "You ease off.")
    draft.put(FIGHTS, None, who)
    restart_lull(draft, who)
    draft.keep_own(LASTING_SPENDS, None, who)
    draft.keep_own(GUARDS, None, who)


class Defender:
    """The target of a clash. The GM's word comes first, then their own, then what is usual."""

    def __init__(
        self, book: AnyBook, situation: Situation, deed: Deed, terms: GmNumbers, attack: int | None
    ) -> None:
        """`attack` is the spend that the attacker wants, or None for as much as it takes."""
        self.situation, self.deed, self.terms, self.attack = situation, deed, terms, attack
        self.book, self.truth = book, situation.view.facts
        self.rival = character(self.truth, situation.target)
        self.guard = self.truth.one(GUARDS, situation.target)
        self._contest = deed.aim == "outdo someone"

    def means(self) -> Means:
        options, theirs = self.rival.means(), self.situation.means
        if named := options.get(self.terms.rival_using):
            return named
        said = options.get(self.guard.using)
        if self._contest:
            if said and said.attribute == theirs.attribute:
                return said
            return options.get(theirs.name) or options.get(theirs.attribute) or options[ASPECT]
        return said if said and not self._too_slow(said) else self.rival.weapon()

    def _too_slow(self, means: Means) -> bool:
        made = creations.is_made(self.truth, self.rival.who, means)
        return is_way(self.rival.sheet, means.attribute) and not made

    def defence(self, means: Means, spend: int, bonus: int = 0) -> Defence:
        situation = self.situation
        if self._contest:
            # Reckoned just as the other side's is, so that it does not matter who began.
            mirror = Situation(
                situation.view, situation.target, means, situation.aim, situation.who
            )
            uncapped = replace(means.helped(bonus), capped=False)
            return Defence(past_fortune(uncapped, spend, mirror.resistance()))
        if means.gift:
            return Defence(means.level, spend + means.gift.resistance)
        if unflawed(means.attribute) == LOGRUS and self._is_a_blow():
            return Defence(fighting_skill(self.truth, self.rival))
        ground = ground_under(self.truth, self.rival.who)
        means = replace(means, overhead=ground.resistance_to(means.attribute))
        return Defence(means.ceiling(spend), means.total(spend) - means.ceiling(spend))

    def _is_a_blow(self) -> bool:
        """The Logrus can only parry one with a Tendril."""
        return self.situation.means.attribute == ASPECT or self.situation.means.skill is not None

    def _hoped_for(self) -> int:
        helpers = cooperation.helpers_present(
            self.book, self.situation.view, self.rival.who, self.situation.who
        )
        return cooperation.best_bonus(helpers, 0) if self._contest else 0

    def spend(self, means: Means) -> int:
        wanted = self.guard.spend if self.terms.rival_spend is None else self.terms.rival_spend
        reserve = Reserve.of(self.truth, self.rival, means)
        if self._too_slow(self.rival.using(self.guard.using) or means) and not self._contest:
            wanted = self.terms.rival_spend or 0
        if wanted is None:
            spends = [reserve.towards(spend) for spend in SAFE_SPENDS]
            best = min(spends, key=lambda spend: self._faring(means, spend))
            helps = self.defence(means, spends[-1]) != self.defence(means, spends[0])
            wanted = spends[-1] if self._faring(means, best) == LOST and helps else best
        return reserve.towards(wanted)

    def expected(self) -> Defence:
        """As the draft will advise."""
        means = self.means()
        if Reserve.of(self.truth, self.rival, means).left < 0:
            return Defence()
        return self.defence(means, self.spend(means), self._hoped_for())

    def meet(self, draft: Draft) -> Defence:
        """Lets the GM change the defence, and pays for it."""
        rival, who = self.rival, self.rival.who
        options = rival.labels() | {UNDEFENDED: "Nothing: caught undefended"}
        name = draft.call("rival/using", f"{rival.name} meets it with", self.means().name, options)
        means = rival.means().get(name)
        if self.deed.aim == "harm someone":
            draft.tell(who, "You are attacked.")
        record_exchange(draft, self.situation, means.name if means else ASPECT)
        if means is None or (reserve := Reserve.of(self.truth, rival, means)).left < 0:
            draft.reason(f"{rival.name} is undefended.")
            return Defence()
        self._advise(draft, means)
        label = f"{rival.name} spends"
        spend = reserve.towards(
            call_spend(draft, "rival/spend", label, self.spend(means), reserve.most)
        )
        draft.reason(f"{rival.name} meets it with {means.label} + {spend}.")
        exert(draft, who, means.attribute, means.points_to_activate)
        exert(draft, who, means.attribute, spend, reserve.held, self.guard.cards)
        face_flaw(draft, rival, means.attribute)
        if self.deed.lasting or reserve.held or self.guard.using:
            keep_up(draft, who, means.attribute, spend)
        if not self._contest:
            return self.defence(means, spend)
        help_ = cooperation.take_help(draft, who, means.total(spend), 0, self.situation.who)
        defence = self.defence(means, spend, help_.bonus)
        return Defence(max(defence.level - help_.sabotage, 0))

    def _faring(self, means: Means, spend: int) -> int:
        """How a spend would leave them. Against a blow, to be even is to hold."""
        situation, defence = self.situation, self.defence(means, spend, self._hoped_for())
        reserve = Reserve.of(self.truth, character(self.truth, situation.who), situation.means)
        task = task_of(self.deed, situation.means, [], defence, None)
        task = replace(task, resistance=task.resistance + situation.resistance())
        helpers = cooperation.helpers_present(
            self.book, situation.view, situation.who, situation.target
        )
        helped = situation.means.helped(cooperation.best_bonus(helpers, self.terms.crowd))
        theirs = Forecast(self.deed, helped, task, reserve)
        blow = reserve.towards(SAFE_SPENDS[-1] if self.attack is None else self.attack)
        if theirs.succeeds(blow):
            return LOST
        return EVEN if self._contest and theirs.ties(blow) else HELD

    def _advise(self, draft: Draft, means: Means) -> None:
        rival = self.rival
        if self.guard.asked:
            draft.warn(f"You asked how {rival.name} defends, and there is no answer yet.")
        elif self._too_slow(rival.using(self.guard.using) or means) and not self._contest:
            draft.reason(f"A Way is too slow to parry with, so {rival.name} cannot rely on one.")
        elif self.guard.using:
            draft.reason(f"{rival.name} {describe_guard(self.guard)}.")
        else:
            if self.truth.need(CAST, rival.who).played:
                draft.cue(f"If {rival.name} sees it coming, ask for a defence under “The fight”.")
            alike = (gift for gift in rival.gifts if gift.attribute == means.attribute)
            if better := [gift.name for gift in alike if gift.level > means.level]:
                draft.cue(f"Would a Gift serve {rival.name} better: {listed(better, 'or')}?")
