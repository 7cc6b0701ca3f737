"""What a fighter can do with a phase, short of attacking."""

from typing import ClassVar

from pydantic import Field

from kolvir.books.fudge import combat, skills
from kolvir.books.fudge.combat import Combatant, Power, Sacrifice, Sacrificing
from kolvir.books.fudge.initiative import Phase, spoken
from kolvir.books.fudge.order import Stance
from kolvir.books.fudge.play import asking
from kolvir.books.fudge.play.shelves import (
    CHOICES,
    FIGHTERS,
    TACTICS,
    announce,
    change_fighter,
    change_tactics,
    combatant,
    in_the_fight,
    keep_fighter,
    myself,
    onlookers,
    order_in,
    set_opening,
    spend,
    tell_player,
    unanswered,
)
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Name
from kolvir.core.views import EVERYONE, View
from kolvir.reading.words import counted, listed


class Action(Command):
    """Each waits for the GM, who alone knows whether someone unseen goes first."""

    by = By.CHARACTER
    drafted = True
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return turn_refusal(view) is None

    def refusal(self, view: View) -> str | None:
        return turn_refusal(view)


def round_refusal(view: View) -> str | None:
    """Why this fighter can do nothing just now, in or out of turn."""
    order = order_in(view.facts)
    if view.me not in order.fighters:
        return f"{myself(view).sheet.name} is not in a fight."
    if order.fighters[view.me].down:
        return f"{myself(view).sheet.name} is down."
    if order.unsettled:
        return f"Initiative waits for {listed(map(view.name, order.unsettled))}."
    if view.facts.get(CHOICES, view.me):
        return "Answer the blow first."
    if order.answering:
        return f"Play waits for {listed(map(view.name, order.answering))} to answer a blow."
    if any(isinstance(command, Action) for command in view.waiting):
        return "Your last action still waits for the GM."
    if not order.fighters[view.me].left:
        return f"{myself(view).sheet.name} has no phase left in this round."
    return None


def turn_refusal(view: View) -> str | None:
    turn = order_in(view.facts).turn
    others = f"It is {view.name(turn)}’s turn." if turn and turn != view.me else None
    return round_refusal(view) or others


def warn_of_the_unseen(draft: Draft) -> None:
    """Tells the GM what the actor's own view of the order could not."""
    true, known = order_in(draft.truth), order_in(draft.seen_by(draft.actor))
    for who in true.unsettled or [true.turn or draft.actor]:
        if who not in known.fighters:
            draft.warn(f"{draft.name(who)}, unseen, comes first. Rule on them before this.")
    for who in unanswered(draft.view):
        if who not in known.answering and who != draft.actor:
            draft.warn(f"A blow still waits for {draft.name(who)} to answer it.")


def use_phase(draft: Draft, stance: Stance = "standard", phase: Phase | None = None) -> Combatant:
    """Spends the actor's next action. Gives them in their new stance, with any opening."""
    who = draft.actor
    fighter = in_the_fight(draft, who).fighter
    warn_of_the_unseen(draft)
    keep_fighter(draft, who, fighter.having_acted(phase or fighter.next_phase, stance))
    actor = combatant(draft.truth, who)
    set_opening(draft, who)
    return actor


def _report(draft: Draft, deed: str, words: str = "") -> None:
    draft.headline = f"{draft.name(draft.actor)} {deed}.{asking.quoted(words)}"
    announce(draft, draft.headline, draft.actor)


class Move(Action):
    """Spends the phase on moving a long way."""

    label = "Cover ground"

    words: asking.Banter = ""

    def summary(self, view: View) -> str:
        return f"Cover ground.{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        use_phase(draft)
        _report(draft, "covers ground", self.words)


class Hold(Action):
    """Spends the phase without attacking: to talk, to wait, or to keep your guard up."""

    label = "Hold"

    stance: Stance = Field(default="standard", title="Stance")
    words: asking.Banter = ""

    def summary(self, view: View) -> str:
        return f"Hold{in_stance(self.stance)}.{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        use_phase(draft, self.stance)
        _report(draft, f"holds{in_stance(self.stance)}", self.words)


def in_stance(stance: Stance) -> str:
    return "" if stance == "standard" else f" ({stance})"


class PreparePower(Action):
    """Stay put and ready a power or an artifact. The GM says how many phases it takes."""

    label = "Prepare a power"

    power: Name = Field(title="Power or artifact")
    words: asking.Banter = ""

    def summary(self, view: View) -> str:
        return f"Prepare {self.power}.{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        power = use_phase(draft).tactics.power
        if power is None or not skills.same(power.name, self.power):
            power = Power(name=self.power, needed=1, spent=0)
        needed = max(1, draft.call_number("phases", "Phases that it takes", power.needed))
        power = power.but(needed=needed, spent=power.spent + 1)
        change_tactics(draft, draft.actor, power=power)
        _report(draft, "stays put, intent on something", self.words)
        draft.headline = f"{draft.name(draft.actor)} prepares {progress(power)}."
        tell_player(draft, draft.actor, f"You prepare {progress(power)}.")


def progress(power: Power) -> str:
    done = "ready" if power.ready else f"{power.spent} of {counted(power.needed, 'phase')}"
    return f"{power.name}: {done}"


class UsePower(Action):
    """Stay put and use what you have prepared. What it does is the GM's to say."""

    label = "Use the power"
    reveals = True

    skill: asking.OwnSkill = Field(
        default="", title="Skill to roll", description="If it needs a roll."
    )
    dice: asking.OwnDice = ""
    fudge_points: asking.Boost = 0
    words: asking.Banter = ""

    def refusal(self, view: View) -> str | None:
        me = myself(view)
        if refused := turn_refusal(view):
            return refused
        if not (me.tactics.power and me.tactics.power.ready):
            return "A power must be fully prepared before it is used."
        if not self.skill:
            rolled = self.dice or self.fudge_points
            return "Choose the skill that this roll is for." if rolled else None
        skill = skills.ability(me.sheet, self.skill)
        return asking.roll_refusal(view, skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        power = myself(view).tactics.power
        return f"Use {power.name if power else 'a power'}.{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        user = use_phase(draft)
        change_tactics(draft, user.who, power=None)
        power = user.tactics.power
        _report(draft, f"uses {power.name if power else 'a power'}", self.words)
        draft.cue("Say what it does. If it wounds, use “Give a wound”.", *asking.reminders(user))
        if not self.skill:
            return
        skill = skills.ability(user.sheet, self.skill)
        thrown = asking.throw(draft, user.who, self.dice, "power")
        modifier = asking.situation(draft, "situation", "Situation", thrown.modifier)
        terms = combat.roll_terms(user, skill, self.fudge_points)
        draft.reason(combat.worked([*terms, ("the situation", modifier), ("dice", thrown.total)]))
        known = combatant(draft.seen_by(user.who), user.who)
        own = combat.roll_terms(known, skills.ability(known.sheet, self.skill), self.fudge_points)
        points = self.fudge_points + user.toll(skill)
        spend(draft, user.who, points)
        tell_player(draft, user.who, asking.own_roll(thrown, own, points))


class Sacrificial(Action):
    stunt: ClassVar[Sacrificing]
    deed: ClassVar[str]

    target: asking.Foe
    phases: tuple[Phase, ...] = Field(title="Phases to sacrifice", min_length=1)

    @classmethod
    def offered(cls, view: View) -> bool:
        return cls._timing(view) is None

    @classmethod
    def _timing(cls, view: View) -> str | None:
        if refused := asking.stunt_refusal(view, cls.stunt) or round_refusal(view):
            return refused
        fighter = view.facts.one(FIGHTERS, view.me)
        # A first phase that was itself sacrificed has come all the same.
        begun = fighter.acted or view.facts.one(TACTICS, view.me).sacrifices
        if not begun and order_in(view.facts).turn != view.me:
            return f"{cls.label} cannot begin before your first action of the round."
        return None

    def _excess(self, me: Combatant) -> str | None:
        if gone := [phase for phase in self.phases if phase not in me.fighter.left]:
            return f"There is no action in the {gone[0]} phase to sacrifice."
        most = len(me.fighter.phases) - 1
        if len(me.tactics.sacrifices) + len(set(self.phases)) > most:
            return (
                f"At most {most} of your {counted(most + 1, 'phase')} can go to Study or Fortify."
            )
        return None

    def refusal(self, view: View) -> str | None:
        return self._timing(view) or self._excess(myself(view))

    def summary(self, view: View) -> str:
        return f"{self.label} against {view.name(self.target)}, giving up {spoken(self.phases)}"

    def decide(self, draft: Draft) -> None:
        me = in_the_fight(draft, draft.actor)
        in_the_fight(draft, self.target)
        if excess := self._excess(me):
            raise Impossible(excess)
        warn_of_the_unseen(draft)
        phases = [phase for phase in me.fighter.left if phase in self.phases]
        made = [Sacrifice(stunt=self.stunt, against=self.target, phase=phase) for phase in phases]
        change_tactics(draft, me.who, sacrifices=(*me.tactics.sacrifices, *made))
        change_fighter(draft, me.who, left=tuple(p for p in me.fighter.left if p not in phases))
        draft.reason("Each sacrificed phase gives +1 from that phase to the end of the round.")
        giving = f"{draft.name(me.who)} gives up {spoken(phases)}"
        draft.headline = f"{giving} to {self.deed} {draft.name(self.target)}."
        if onlookers(draft, self.target) != [EVERYONE]:
            announce(draft, f"{giving}.", me.who)
        announce(draft, draft.headline, me.who, self.target)


class Study(Sacrificial):
    """Each phase that you give up adds 1 to your later attacks on one foe, for this round."""

    label = "Study"
    stunt = "study"
    deed = "study"


class Fortify(Sacrificial):
    """Each phase that you give up adds 1 to your later defence against one foe, for this round."""

    label = "Fortify"
    stunt = "fortify"
    deed = "fortify against"


class FightOn(Command):
    """Rejoin the order of play while Incapacitated. Each Vital roll costs a FUDGE point."""

    label = "Fight on"
    by = By.CHARACTER
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.one(FIGHTERS, view.me).down and not myself(view).wounds.helpless

    def decide(self, draft: Draft) -> None:
        in_the_fight(draft, draft.actor)
        rise(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} fights on."


def rise(draft: Draft, who: str) -> None:
    """Puts a fallen fighter back in the order, without the phases that have gone by."""
    left = order_in(draft.seen_by(who)).still_to_come(combatant(draft.truth, who).fighter.left)
    change_fighter(draft, who, down=False, left=left)
    announce(draft, f"{draft.name(who)} is back in the fight.", who)
