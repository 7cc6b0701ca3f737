"""How the target of a blow or a contest meets it, and what that costs them."""

from dataclasses import replace

from kolvir.base.words import counted, listed
from kolvir.books.nobles.play import cooperation, creations
from kolvir.books.nobles.play.action_numbers import (
    Defence,
    Forecast,
    Reserve,
    fighting_skill,
    task_of,
)
from kolvir.books.nobles.play.character import character, ground_under
from kolvir.books.nobles.play.dangers import face_flaw
from kolvir.books.nobles.play.deed import Deed, GmNumbers
from kolvir.books.nobles.play.fights import effort_of
from kolvir.books.nobles.play.shelves import FIGHTS, GUARDS, Clash
from kolvir.books.nobles.play.situation import Situation
from kolvir.books.nobles.play.spending import call_spend, exert, keep_up, restart_lull
from kolvir.books.nobles.rules.actions import Means, past_fortune
from kolvir.books.nobles.rules.attributes import ASPECT, LOGRUS, SAFE_SPENDS, unflawed
from kolvir.books.nobles.rules.pools import is_way
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.rulebook import AnyBook

UNDEFENDED = "nothing at all"


HELD, EVEN, LOST = range(3)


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

    def _means(self) -> Means:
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

    def _parries_with_a_way(self, means: Means) -> bool:
        """Whether they mean to meet a blow with something that is too slow for it."""
        return not self._contest and self._too_slow(self.rival.using(self.guard.using) or means)

    def _defence(self, means: Means, spend: int, bonus: int = 0) -> Defence:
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
        """Whether the attack is physical, so that the Logrus can only parry it with a Tendril."""
        return self.situation.means.attribute == ASPECT or self.situation.means.skill is not None

    def _best_bonus(self) -> int:
        """Helpers count for a defender only in a contest."""
        if not self._contest:
            return 0
        situation = self.situation
        return cooperation.best_bonus(self.book, situation.view, self.rival.who, situation.who)

    def _spend(self, means: Means) -> int:
        wanted = self.guard.spend if self.terms.rival_spend is None else self.terms.rival_spend
        reserve = Reserve.of(self.truth, self.rival, means)
        if self._parries_with_a_way(means):
            wanted = self.terms.rival_spend or 0
        if wanted is None:
            spends = [reserve.towards(spend) for spend in SAFE_SPENDS]
            best = min(spends, key=lambda spend: self._result(means, spend))
            helps = self._defence(means, spends[-1]) != self._defence(means, spends[0])
            wanted = spends[-1] if self._result(means, best) == LOST and helps else best
        return reserve.towards(wanted)

    def expected(self) -> Defence:
        """The defence that the draft will advise, with nothing paid for."""
        means = self._means()
        if Reserve.of(self.truth, self.rival, means).left < 0:
            return Defence()
        return self._defence(means, self._spend(means), self._best_bonus())

    def meet(self, draft: Draft) -> Defence:
        """Lets the GM change the defence, and pays for it."""
        rival, who = self.rival, self.rival.who
        options = rival.labels() | {UNDEFENDED: "Nothing: caught undefended"}
        name = draft.call("rival/using", f"{rival.name} defends with", self._means().name, options)
        means = rival.means().get(name)
        if self.deed.aim == "harm someone":
            draft.tell(who, "You are attacked.")
        _record_exchange(draft, self.situation, means.name if means else ASPECT)
        if means is None or (reserve := Reserve.of(self.truth, rival, means)).left < 0:
            draft.reason(f"{rival.name} is undefended.")
            return Defence()
        self._advise(draft, means)
        label = f"{rival.name} spends"
        spend = reserve.towards(
            call_spend(draft, "rival/spend", label, self._spend(means), reserve.most)
        )
        draft.reason(f"{rival.name} defends with {means.label} and {counted(spend, 'Feat Point')}.")
        exert(draft, who, means.attribute, means.points_to_activate)
        exert(draft, who, means.attribute, spend, reserve.held, self.guard.cards)
        face_flaw(draft, rival, means.attribute)
        if self.deed.lasting or reserve.held or self.guard.using:
            keep_up(draft, who, means.attribute, spend)
        if not self._contest:
            return self._defence(means, spend)
        help_ = cooperation.take_help(draft, who, means.total(spend), 0, self.situation.who)
        defence = self._defence(means, spend, help_.bonus)
        return Defence(max(defence.level - help_.sabotage, 0))

    def _result(self, means: Means, spend: int) -> int:
        """HELD, EVEN or LOST, with that spend. Against a blow, to be even is to hold."""
        situation, defence = self.situation, self._defence(means, spend, self._best_bonus())
        reserve = Reserve.of(self.truth, character(self.truth, situation.who), situation.means)
        task = task_of(self.deed, situation.means, [], defence, None)
        task = replace(task, resistance=task.resistance + situation.resistance())
        bonus = cooperation.best_bonus(
            self.book, situation.view, situation.who, situation.target, self.terms.crowd
        )
        theirs = Forecast(self.deed, situation.means.helped(bonus), task, reserve)
        blow = reserve.towards(SAFE_SPENDS[-1] if self.attack is None else self.attack)
        if theirs.succeeds(blow):
            return LOST
        return EVEN if self._contest and theirs.ties(blow) else HELD

    def _advise(self, draft: Draft, means: Means) -> None:
        rival = self.rival
        if self.guard.asked:
            draft.warn(f"You asked how {rival.name} defends, and there is no answer yet.")
        elif self._parries_with_a_way(means):
            draft.reason(f"A Way is too slow to parry with, so {rival.name} cannot rely on one.")
        elif self.guard.using:
            draft.reason(f"{rival.name} has said how hard to defend: {effort_of(self.guard)}.")
        else:
            if self.truth.need(CAST, rival.who).played:
                draft.cue(f"If {rival.name} sees it coming, ask for a defence under “The fight”.")
            alike = (gift for gift in rival.gifts if gift.attribute == means.attribute)
            if better := [gift.name for gift in alike if gift.level > means.level]:
                draft.cue(f"Would a Gift serve {rival.name} better: {listed(better, 'or')}?")


def _record_exchange(draft: Draft, situation: Situation, met_with: str) -> None:
    """Notes who fights whom and with what, so that the GM is offered the next blow."""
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
