"""The other side's part in a fight or a contest."""

from dataclasses import replace

from kolvir.base.words import listed
from kolvir.books.nobles.play import cooperation, creations, fights
from kolvir.books.nobles.play.action_numbers import (
    Defence,
    Purse,
    Reckoning,
    fighting_skill,
    task_of,
)
from kolvir.books.nobles.play.character import character, ground_of, whereabouts
from kolvir.books.nobles.play.circumstances import Scene
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import Deed, Terms
from kolvir.books.nobles.play.harm import call_spend, exert
from kolvir.books.nobles.play.shelves import GUARDS
from kolvir.books.nobles.rules.actions import Means, strike
from kolvir.books.nobles.rules.attributes import ASPECT, COPIES, LOGRUS, SAFE_SPENDS
from kolvir.books.nobles.rules.pools import is_way
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.rulebook import AnyBook

UNDEFENDED = "nothing at all"
HELD, EVEN, LOST = range(3)


class Defender:
    """The target of a clash. The GM's word comes first, then their own, then what is usual."""

    def __init__(
        self, book: AnyBook, scene: Scene, deed: Deed, terms: Terms, attack: int | None
    ) -> None:
        """`attack` is the spend that the attacker wants, or None for as much as it takes."""
        self.scene, self.deed, self.terms, self.attack = scene, deed, terms, attack
        self.book, self.truth = book, scene.view.facts
        self.rival = character(self.truth, scene.target)
        self.guard = self.truth.one(GUARDS, scene.target)
        self._contest = deed.aim == "outdo someone"

    def means(self) -> Means:
        options, theirs = self.rival.means(), self.scene.means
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
        scene = self.scene
        if self._contest:
            # Reckoned just as the other side's is, so that it does not matter who began.
            mirror = Scene(scene.view, scene.target, means, scene.aim, scene.who)
            uncapped = replace(means.helped(bonus), capped=False)
            return Defence(strike(uncapped, spend, mirror.resistance()))
        if means.gift:
            return Defence(means.level, spend + means.gift.resistance)
        if COPIES.get(means.attribute, means.attribute) == LOGRUS and self._is_a_blow():
            return Defence(fighting_skill(self.truth, self.rival))
        ground = ground_of(self.truth, whereabouts(self.truth, self.rival.who))
        means = replace(means, overhead=ground.resistance_to(means.attribute))
        return Defence(means.ceiling(spend), means.total(spend) - means.ceiling(spend))

    def _is_a_blow(self) -> bool:
        """The Logrus can only parry one with a Tendril."""
        return self.scene.means.attribute == ASPECT or self.scene.means.skill is not None

    def _hoped_for(self) -> int:
        helpers = cooperation.at_hand(self.book, self.scene.view, self.rival.who, self.scene.who)
        return cooperation.hoped_for(helpers, 0) if self._contest else 0

    def spend(self, means: Means) -> int:
        wanted = self.guard.spend if self.terms.rival_spend is None else self.terms.rival_spend
        purse = Purse.of(self.truth, self.rival, means)
        if self._too_slow(self.rival.using(self.guard.using) or means) and not self._contest:
            wanted = self.terms.rival_spend or 0
        if wanted is None:
            spends = [purse.towards(spend) for spend in SAFE_SPENDS]
            best = min(spends, key=lambda spend: self._faring(means, spend))
            helps = self.defence(means, spends[-1]) != self.defence(means, spends[0])
            wanted = spends[-1] if self._faring(means, best) == LOST and helps else best
        return purse.towards(wanted)

    def expected(self) -> Defence:
        """As the draft will advise."""
        means = self.means()
        if Purse.of(self.truth, self.rival, means).left < 0:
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
        fights.join(draft, self.scene, means.name if means else ASPECT)
        if means is None or (purse := Purse.of(self.truth, rival, means)).left < 0:
            draft.reason(f"{rival.name} is undefended.")
            return Defence()
        self._advise(draft, means)
        label = f"{rival.name} spends"
        spend = purse.towards(
            call_spend(draft, "rival/spend", label, self.spend(means), purse.most)
        )
        draft.reason(f"{rival.name} meets it with {means.label} + {spend}.")
        exert(draft, who, means.attribute, means.points_to_activate)
        exert(draft, who, means.attribute, spend, purse.held, self.guard.cards)
        brave_the_flaw(draft, rival, means.attribute)
        if self.deed.lasting or purse.held or self.guard.using:
            fights.keep_up(draft, who, means.attribute, spend)
        if not self._contest:
            return self.defence(means, spend)
        help_ = cooperation.join_in(draft, who, means.total(spend), 0, self.scene.who)
        defence = self.defence(means, spend, help_.bonus)
        return Defence(max(defence.level - help_.sabotage, 0))

    def _faring(self, means: Means, spend: int) -> int:
        """How a spend would leave them. Against a blow, to be even is to hold."""
        scene, defence = self.scene, self.defence(means, spend, self._hoped_for())
        purse = Purse.of(self.truth, character(self.truth, scene.who), scene.means)
        task = task_of(self.deed, scene.means, [], defence, None)
        task = replace(task, resistance=task.resistance + scene.resistance())
        helpers = cooperation.at_hand(self.book, scene.view, scene.who, scene.target)
        helped = scene.means.helped(cooperation.hoped_for(helpers, self.terms.crowd))
        theirs = Reckoning(self.deed, helped, task, purse)
        blow = purse.towards(SAFE_SPENDS[-1] if self.attack is None else self.attack)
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
            draft.reason(f"{rival.name} {fights.described(self.guard)}.")
        else:
            if self.truth.need(CAST, rival.who).played:
                draft.cue(f"If {rival.name} sees it coming, ask for a defence under “The fight”.")
            alike = (gift for gift in rival.gifts if gift.attribute == means.attribute)
            if better := [gift.name for gift in alike if gift.level > means.level]:
                draft.cue(f"Would a Gift serve {rival.name} better: {listed(better, 'or')}?")
