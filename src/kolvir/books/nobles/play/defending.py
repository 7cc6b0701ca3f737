"""The other side's part in a fight or a contest."""

from kolvir.books.nobles.actions import Means, Task
from kolvir.books.nobles.attributes import ASPECT, SAFE_SPENDS
from kolvir.books.nobles.play import fighting
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import Deed, Terms
from kolvir.books.nobles.play.harm import call_spend, exert
from kolvir.books.nobles.play.reckoning import Defence, Purse, Reckoning
from kolvir.books.nobles.play.scene import Scene
from kolvir.books.nobles.play.shelves import GUARDS
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.reading.words import listed

UNDEFENDED = "nothing at all"


class Defender:
    """The target of a clash. The GM's word comes first, then their own, then what is usual."""

    def __init__(self, scene: Scene, deed: Deed, terms: Terms, attack: int | None) -> None:
        """`attack` is the spend that the attacker wants, or None for as much as it takes."""
        self.scene, self.deed, self.terms, self.attack = scene, deed, terms, attack
        self.truth = scene.view.facts
        self.rival = character(self.truth, scene.target)
        self.guard = self.truth.one(GUARDS, scene.target)

    def means(self) -> Means:
        options, theirs = self.rival.means(), self.scene.means
        if named := options.get(self.terms.rival_using):
            return named
        said = options.get(self.guard.using)
        if self.deed.aim == "outdo someone":
            if said and said.attribute == theirs.attribute:
                return said
            return options.get(theirs.name) or options.get(theirs.attribute) or options[ASPECT]
        return said or self.rival.weapon()

    def spend(self, means: Means) -> int:
        wanted = self.guard.spend if self.terms.rival_spend is None else self.terms.rival_spend
        if wanted is None:
            wanted = next((s for s in SAFE_SPENDS if self._holds(means, s)), SAFE_SPENDS[-1])
        return Purse.of(self.truth, self.rival, means).towards(wanted)

    def expected(self) -> Defence:
        """As the draft will advise."""
        means = self.means()
        if Purse.of(self.truth, self.rival, means).left < 0:
            return Defence()
        return Defence.of(self.deed, means, self.spend(means))

    def meet(self, draft: Draft) -> Defence:
        """Lets the GM change the defence, and pays for it."""
        rival, who = self.rival, self.rival.who
        options = rival.labels() | {UNDEFENDED: "Nothing: caught undefended"}
        name = draft.call("rival/using", f"{rival.name} meets it with", self.means().name, options)
        means = rival.means().get(name)
        if self.deed.aim == "harm someone":
            draft.tell(who, "You are attacked.")
        fighting.join(draft, self.scene, means.name if means else ASPECT)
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
            fighting.keep_up(draft, who, means.attribute, spend)
        return Defence.of(self.deed, means, spend)

    def _holds(self, means: Means, spend: int) -> bool:
        scene, defence = self.scene, Defence.of(self.deed, means, spend)
        purse = Purse.of(self.truth, character(self.truth, scene.who), scene.means)
        task = Task(defence.level + 1, defence.resistance + scene.resistance())
        blow = purse.towards(SAFE_SPENDS[-1] if self.attack is None else self.attack)
        return not Reckoning(self.deed, scene.means, task, purse).succeeds(blow)

    def _advise(self, draft: Draft, means: Means) -> None:
        rival = self.rival
        if self.guard.asked:
            draft.warn(f"You asked how {rival.name} defends, and there is no answer yet.")
        elif self.guard.using:
            draft.reason(f"{rival.name} {fighting.described(self.guard)}.")
        else:
            if self.truth.need(CAST, rival.who).played:
                draft.cue(f"If {rival.name} sees it coming, ask for a defence under “The fight”.")
            alike = (gift for gift in rival.gifts if gift.attribute == means.attribute)
            if better := [gift.name for gift in alike if gift.level > means.level]:
                draft.cue(f"Would a Gift serve {rival.name} better: {listed(better, 'or')}?")
