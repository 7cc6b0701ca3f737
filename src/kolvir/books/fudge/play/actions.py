"""What a fighter can do with a phase, short of attacking."""

from typing import ClassVar, NamedTuple

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.fudge.play import fields
from kolvir.books.fudge.play.changes import (
    change_fighter,
    change_tactics,
    in_the_fight,
    put_fighter,
    set_opening,
)
from kolvir.books.fudge.play.shelves import (
    FIGHTERS,
    KNOWN_BLOWS,
    combatant,
    myself,
    order_in,
    unanswered,
)
from kolvir.books.fudge.play.tellings import announce, onlookers, then_quoted
from kolvir.books.fudge.rules.combat import Combatant, Sacrifice, SacrificeStunt
from kolvir.books.fudge.rules.initiative import Phase, actions_in
from kolvir.books.fudge.rules.order import Stance
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.views import EVERYONE, View


class Action(Stamped):
    """A phase action. It waits for the GM, who alone knows if someone unseen goes first."""

    by = By.CHARACTER
    drafted = True
    listed = False
    moved_on = "The moment for that action has passed."

    @classmethod
    def stamp_in(cls, view: View) -> str:
        me = myself(view)
        return stamp(
            view.me, (me.fighter.round, me.tactics.faces, me.fighter.left, me.fighter.down)
        )

    @classmethod
    def offered(cls, view: View) -> bool:
        return readiness(view).in_turn

    def refusal(self, view: View) -> str | None:
        return turn_refusal(view)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view.of(draft.actor))
        self.act(draft)

    def act(self, draft: Draft) -> None:
        raise NotImplementedError


def round_refusal(view: View) -> str | None:
    """Why this fighter can do nothing just now, in or out of turn."""
    order = order_in(view.facts)
    if view.me not in order.fighters:
        return f"{myself(view).sheet.name} is not in a fight."
    if why := myself(view).wounds.why_not_act:
        return f"{myself(view).sheet.name} is {why}."
    if order.fighters[view.me].down:
        return f"{myself(view).sheet.name} is down."
    if order.unsettled:
        return f"Initiative waits for {listed(map(view.name, order.unsettled))}."
    if view.facts.get(KNOWN_BLOWS, view.me):
        return "Deal with the blow against you first."
    if order.answering:
        return (
            f"Play waits for {listed(map(view.name, order.answering))} to defend or take a wound."
        )
    if any(isinstance(command, Action) for command in view.waiting):
        return "Your last action still waits for the GM."
    if not order.fighters[view.me].left:
        return f"{myself(view).sheet.name} has no phase left in this round."
    return None


class Readiness(NamedTuple):
    """How a fighter may act now. Prompts read this, since most actions of others leave it alone."""

    in_round: bool = False
    """They have a phase left, and nothing holds up play."""
    in_turn: bool = False
    lunge_phase: Phase | None = None


def readiness(view: View) -> Readiness:
    return view.worked_out(_readiness)


def _readiness(view: View) -> Readiness:
    if round_refusal(view):
        return Readiness()
    order = order_in(view.facts)
    in_turn = order.turn == view.me
    return Readiness(True, in_turn, None if in_turn else order.lunge_phase(view.me))


def turn_refusal(view: View) -> str | None:
    if readiness(view).in_turn:
        return None
    return round_refusal(view) or f"It is {view.name(order_in(view.facts).turn or '')}’s turn."


def warn_of_the_unseen(draft: Draft) -> None:
    """Tells the GM what the actor's own view of the order could not."""
    true, known = order_in(draft.truth), order_in(draft.seen_by(draft.actor))
    for who in true.unsettled or [true.turn or draft.actor]:
        if who not in known.fighters:
            draft.warn(f"{draft.name(who)} is hidden and acts first. Play that turn first.")
    for who in unanswered(draft.view):
        if who not in known.answering and who != draft.actor:
            draft.warn(f"{draft.name(who)} has yet to defend or take a wound.")


def use_phase(draft: Draft, stance: Stance = "standard", phase: Phase | None = None) -> Combatant:
    """Spends the actor's next action. Returns them in their new stance, with any feint's bonus."""
    who = draft.actor
    fighter = in_the_fight(draft, who).fighter
    warn_of_the_unseen(draft)
    put_fighter(draft, who, fighter.having_acted(phase or fighter.next_phase, stance))
    actor = combatant(draft.truth, who)
    set_opening(draft, who)
    return actor


def report(draft: Draft, deed: str, words: str = "") -> None:
    draft.headline = f"{draft.name(draft.actor)} {deed}.{then_quoted(words)}"
    announce(draft, draft.headline, draft.actor)


class Move(Action, verb="move"):
    """Spends the phase on moving a long way."""

    label = "Cover ground"

    words: fields.Banter = ""

    def summary(self, view: View) -> str:
        return f"Cover ground.{then_quoted(self.words)}"

    def act(self, draft: Draft) -> None:
        use_phase(draft)
        report(draft, "covers ground", self.words)


class Hold(Action, verb="hold"):
    """Spends the phase without attacking: to talk, to wait, or to keep your guard up."""

    label = "Hold back"

    stance: fields.ChosenStance = "standard"
    words: fields.Banter = ""

    def summary(self, view: View) -> str:
        return f"Hold back{stance_note(self.stance)}.{then_quoted(self.words)}"

    def act(self, draft: Draft) -> None:
        use_phase(draft, self.stance)
        report(draft, f"holds back{stance_note(self.stance)}", self.words)


def stance_note(stance: Stance) -> str:
    return "" if stance == "standard" else f" ({stance})"


class SacrificeAction(Action):
    stunt: ClassVar[SacrificeStunt]
    deed: ClassVar[str]
    gain: ClassVar[str]

    target: fields.Foe
    phases: tuple[Phase, ...] = Field(title="Actions to give up", min_length=1)

    @classmethod
    def offered(cls, view: View) -> bool:
        return (
            readiness(view).in_round
            and not (fields.stunt_refusal(view, cls.stunt) or cls._early_refusal(view))
            and myself(view).phases_to_spare > 0
        )

    @classmethod
    def _early_refusal(cls, view: View) -> str | None:
        me = myself(view)
        # A first phase that was itself sacrificed has come all the same.
        if me.fighter.acted or me.tactics.sacrifices or readiness(view).in_turn:
            return None
        return f"{cls.label} cannot begin before your first action of the round."

    def _phases_refusal(self, me: Combatant) -> str | None:
        if gone := [phase for phase in self.phases if phase not in me.fighter.left]:
            return f"There is no action in the {gone[0]} phase to give up."
        if len(set(self.phases)) > me.phases_to_spare:
            had = len(me.fighter.phases)
            return f"At most {had - 1} of your {counted(had, 'phase')} can go to Study or Fortify."
        return None

    def refusal(self, view: View) -> str | None:
        return (
            fields.stunt_refusal(view, self.stunt)
            or round_refusal(view)
            or self._early_refusal(view)
            or self._phases_refusal(myself(view))
        )

    def summary(self, view: View) -> str:
        return f"{self.label} against {view.name(self.target)}, giving up {actions_in(self.phases)}"

    def act(self, draft: Draft) -> None:
        me = in_the_fight(draft, draft.actor)
        in_the_fight(draft, self.target)
        if excess := self._phases_refusal(me):
            raise Impossible(excess)
        warn_of_the_unseen(draft)
        phases = [phase for phase in me.fighter.left if phase in self.phases]
        made = [Sacrifice(stunt=self.stunt, against=self.target, phase=phase) for phase in phases]
        change_tactics(draft, me.who, sacrifices=(*me.tactics.sacrifices, *made))
        change_fighter(draft, me.who, left=tuple(p for p in me.fighter.left if p not in phases))
        draft.reason("Each action given up is +1 from its phase to the end of the round.")
        giving = f"{draft.name(me.who)} gives up {actions_in(phases)}"
        draft.headline = f"{giving} to {self.deed} {draft.name(self.target)}."
        if onlookers(draft, self.target) != [EVERYONE]:
            announce(draft, f"{giving}.", me.who)
        announce(draft, draft.headline, me.who, self.target)


class Study(SacrificeAction, verb="study"):
    """Each action that you give up adds 1 to your later attacks on one foe, for this round."""

    label = "Study"
    stunt = "study"
    deed = "study"
    gain = "to attack"


class Fortify(SacrificeAction, verb="fortify"):
    """Each action that you give up adds 1 to your later defence against one foe, for this round."""

    label = "Fortify"
    stunt = "fortify"
    deed = "fortify against"
    gain = "to defend against"


class FightOn(Command, verb="fight-on"):
    """Rejoin the order of play while Incapacitated. Each Vital roll costs a FUDGE point."""

    label = "Fight on"
    by = By.CHARACTER
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.one(FIGHTERS, view.me).down and not myself(view).wounds.helpless

    def decide(self, draft: Draft) -> None:
        if not in_the_fight(draft, draft.actor).fighter.down:
            raise Impossible(f"{draft.name(draft.actor)} is in the order of play already.")
        rejoin_order(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} fights on."


def rejoin_order(draft: Draft, who: str) -> None:
    """Puts a fallen fighter back in the order, without the phases that have gone by."""
    left = order_in(draft.seen_by(who)).still_to_come(combatant(draft.truth, who).fighter.left)
    change_fighter(draft, who, down=False, left=left)
    announce(draft, f"{draft.name(who)} is back in the fight.", who)
