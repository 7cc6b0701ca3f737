"""How a character starts a fight, reaches another's mind, or makes a power ready for one."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.diceless.measure import CLEAR, Arena
from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    PREPARED,
    Fate,
    Prepared,
    Readied,
    able,
    helpless,
    sheet_of,
    yardstick,
)
from kolvir.books.diceless.play.falling import strike
from kolvir.books.diceless.play.refereeing import begin, switch
from kolvir.books.diceless.play.showing import save, tell, tell_ally
from kolvir.books.diceless.play.state import BOUTS, Contact, Duel, Mark, Side, duel_of
from kolvir.books.diceless.sheet import Character, Level
from kolvir.books.diceless.wounds import Harm
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Line, Pick, Words
from kolvir.core.views import View
from kolvir.reading.words import capitalised, listed

PATTERN, LOGRUS, SPELL = "the Pattern", "the Logrus", "a spell"
_NEEDS = {PATTERN: "Advanced Pattern", LOGRUS: "Logrus", SPELL: "Sorcery"}

_CONTACT_CUES = {
    Contact.TOUCH: "It takes a few seconds of bare skin. Cloth, armour or parting breaks it.",
    Contact.EYES: "It works within arm’s length, until someone looks away or is screened.",
    Contact.TRUMP: "Any Trump contact joins the two minds.",
    Contact.POWER: "It counts as a touch, and is anything but subtle.",
    Contact.MAGIC: "Either mind can attack along it.",
    Contact.SHADOW: "Its range, and whether it is like a touch or a Trump, depend on the Shadow.",
}


def _free(view: View) -> bool:
    return able(view) and view.facts.get(BOUTS) is None


class Attack(Command):
    """Start a fight, or join one against someone."""

    label = "Attack someone"
    by = By.CHARACTER
    drafted = True
    reveals = True

    target: Other = Field(title="Whom")
    means: Literal["weapons", "bare hands"] = Field(default="weapons", title="With")
    words: Words = Field(default="", title="How")

    @classmethod
    def offered(cls, view: View) -> bool:
        return _free(view)

    def summary(self, view: View) -> str:
        return _with_words(f"Attack {view.name(self.target)} with {self.means}.", self.words)

    def decide(self, draft: Draft) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        if duel_of(draft.truth, me):
            raise Impossible(f"{name} is in a fight already.")
        found = duel_of(draft.truth, self.target)
        if helpless(draft.view, self.target):
            draft.reason(f"{draft.name(self.target)} is helpless, so the blow cannot miss.")
            draft.cue(f"{name} can kill, if that is what they mean to do.")
            self._strike(draft, Harm.GRAVE)
        elif found and found[1].arena is Arena.PSYCHE:
            draft.reason(f"{draft.name(self.target)} is distracted by a battle of minds.")
            self._strike(draft, Harm.SERIOUS)
        elif found:
            self._join(draft, *found)
        else:
            self._open(draft)

    def _strike(self, draft: Draft, with_weapons: Harm) -> None:
        tell(draft, draft.actor, "You strike at {foe}.", foe=self.target)
        if draft.truth.one(CONDITIONS, self.target).fate is Fate.STANDING:
            tell(draft, self.target, "{me} strikes at you.", me=draft.actor)
        advised = with_weapons if self.means == "weapons" else with_weapons.shifted(-1)
        landed = strike(draft, self.target, advised)
        draft.tell(draft.actor, "The blow lands." if landed else "It does no harm.")

    def _join(self, draft: Draft, key: str, duel: Duel) -> None:
        me, index = draft.actor, 1 - duel.side_of(self.target)
        side = duel.sides[index]
        joined = duel.with_side(index, side.but(allies=(*side.allies, me)))
        save(draft, key, joined)
        tell_ally(draft, joined, me)
        for who in duel.members:
            tell(draft, who, "{me} joins in, against {foe}.", me=me, foe=self.target)
        draft.headline = f"{draft.name(me)} joins the fight against {draft.name(self.target)}."

    def _open(self, draft: Draft) -> None:
        me = draft.actor
        ambush = draft.call_flag("ambush", f"{draft.name(me)} has surprise", False)
        sides = Side(who=me, factors=("an ambush",) if ambush else ()), Side(who=self.target)
        arena = Arena.WARFARE if self.means == "weapons" else Arena.STRENGTH
        public = draft.call_flag("public", "Everyone sees it", False)
        begin(draft, Duel(sides=sides, arena=arena, public=public, turn=draft.new_id("turn")))


def breaks_through(view: View, caller: Character, target: Character, helpers: int) -> bool:
    """Whether a Trump call can be forced on someone who resists it."""
    measure = yardstick(view)
    if helpers and measure.lead(caller, target, Arena.PSYCHE).steps + helpers >= CLEAR:
        return True
    if target.psyche.level is Level.HUMAN:
        return caller.psyche.level is Level.AMBER
    rivals = (measure.lead(caller, other, Arena.PSYCHE).steps for other in measure.cast)
    greatest = (
        caller.psyche.ranked and caller.psyche.rank in (None, 1) and min(rivals, default=0) >= 0
    )
    return target.psyche.level is Level.CHAOS and greatest


class MakeContact(Command):
    """No mind can touch another without a contact."""

    label = "Reach for someone’s mind"
    by = By.CHARACTER
    drafted = True
    reveals = True

    target: Other = Field(title="Whose")
    way: Contact = Field(default=Contact.TRUMP, title="By")
    helpers: tuple[Other, ...] = Field(default=(), title="With the help of")
    words: Words = Field(default="", title="How")

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = view.facts.get(BOUTS)
        return _free(view) or bool(bout and bout.leader == view.me and bout.arena != Arena.PSYCHE)

    def refusal(self, view: View) -> str | None:
        bout = view.facts.get(BOUTS)
        if bout and bout.rival != self.target:
            return f"Your hands are full with {view.name(bout.rival)}."
        ready = view.facts.one(PREPARED, view.me).powers
        if self.way is Contact.POWER and all(power.spell for power in ready):
            return "Make the Pattern or the Logrus ready first."
        return None

    def summary(self, view: View) -> str:
        return _with_words(f"Reach {view.name(self.target)}’s mind: {self.way}.", self.words)

    def decide(self, draft: Draft) -> None:
        me, name, target = draft.actor, draft.name(draft.actor), draft.name(self.target)
        own, theirs = duel_of(draft.truth, me), duel_of(draft.truth, self.target)
        if own and {side.who for side in own[1].sides} != {me, self.target}:
            raise Impossible(f"{name} is in a fight with someone else.")
        others = dict.fromkeys(who for who in self.helpers if who not in (me, self.target))
        helpers = tuple(who for who in others if not duel_of(draft.truth, who))
        draft.cue(_CONTACT_CUES[self.way])
        if theirs and not own:
            self._distract(draft, *theirs)
        elif draft.call_flag("contact", "Contact is made", self._lands(draft, own, len(helpers))):
            self._join_minds(draft, own, helpers)
            draft.headline = f"{name} reaches {target}’s mind."
            return
        draft.headline = f"{name} does not reach {target}’s mind."
        draft.tell(me, "You make no contact.")

    def _distract(self, draft: Draft, key: str, duel: Duel) -> None:
        target, index = draft.name(self.target), duel.side_of(self.target)
        draft.reason(f"{target} is busy with a fight.")
        side = duel.sides[index]
        if side.who == self.target and draft.call_flag("distracts", f"It distracts {target}", True):
            draft.reason(f"It costs {target} a step in the next exchange, unless on full defence.")
            draft.tell(self.target, "Something tugs at your mind, and distracts you.")
            save(draft, key, duel.with_side(index, side.marked(Mark.DISTRACTED)))

    def _lands(self, draft: Draft, fight: tuple[str, Duel] | None, helpers: int) -> bool:
        target = draft.name(self.target)
        if self.way in (Contact.TOUCH, Contact.EYES) and fight and fight[1].arena is Arena.WARFARE:
            draft.reason("Weapons keep them more than an arm’s length apart.")
            return False
        if self.way is not Contact.TRUMP or not draft.call_flag(
            "resists", f"{target} resists", True
        ):
            return True
        caller, called = sheet_of(draft.view, draft.actor), sheet_of(draft.view, self.target)
        draft.reason(
            f"Psyche: {caller.name} {caller.psyche}; {called.name} {called.psyche}.",
            "A Human mind can refuse a Chaos one, a Chaos mind all but the greatest, and an Amber "
            "mind any one caller. Several callers together may break through.",
        )
        draft.tell(self.target, "You try to shut out a Trump call.")
        if any(wound.mind for wound in draft.truth.one(CONDITIONS, draft.actor).wounds):
            draft.reason(f"With a wounded mind, {caller.name} can force no call.")
            return False
        return breaks_through(draft.view, caller, called, helpers)

    def _join_minds(
        self, draft: Draft, fight: tuple[str, Duel] | None, helpers: tuple[str, ...]
    ) -> None:
        if fight:
            key, duel = fight
            duel = switch(draft, duel, Arena.PSYCHE, duel.side_of(draft.actor))
            save(draft, key, duel.but(contact=self.way))
            return
        sides = Side(who=draft.actor, allies=helpers), Side(who=self.target)
        turn = draft.new_id("turn")
        begin(
            draft, Duel(sides=sides, arena=Arena.PSYCHE, contact=self.way, public=False, turn=turn)
        )


def _preparable(view: View) -> dict[str, str]:
    known = sheet_of(view, view.me).known_powers
    return {what: capitalised(what) for what, power in _NEEDS.items() if power in known}


class Prepare(Command):
    """It takes time and all your attention, so it must be done before any fight."""

    label = "Make a power ready"
    by = By.CHARACTER

    what: Annotated[str, Pick(_preparable)] = Field(title="What")
    spell: Line = Field(default="", title="The spell’s name")
    lynchpins: bool = Field(
        default=False, title="The spell has lynchpins", description="They are slow."
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return _free(view) and bool(_preparable(view))

    def decide(self, draft: Draft) -> None:
        spell = self.what == SPELL
        name = self.spell if spell and self.spell else self.what
        readied = Readied(name=name, spell=spell, lynchpins=spell and self.lynchpins)
        others = (p for p in draft.truth.one(PREPARED, draft.actor).powers if p.name != name)
        _keep_ready(draft, (*others, readied))
        draft.headline = f"{draft.name(draft.actor)} has {name} ready."
        draft.tell(draft.actor, f"You have {name} ready.")


class ReleasePower(Command):
    """Let go of the Pattern or the Logrus. Hung spells stay."""

    label = "Let a power go"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(not power.spell for power in view.facts.one(PREPARED, view.me).powers)

    def decide(self, draft: Draft) -> None:
        ready = draft.truth.one(PREPARED, draft.actor).powers
        _keep_ready(draft, tuple(power for power in ready if power.spell))
        dropped = listed(power.name for power in ready if not power.spell) or "nothing"
        draft.headline = f"{draft.name(draft.actor)} lets go of {dropped}."
        draft.tell(draft.actor, f"You let go of {dropped}.")


def _keep_ready(draft: Draft, powers: tuple[Readied, ...]) -> None:
    draft.keep_own(PREPARED, Prepared(powers=powers), draft.actor)


def _with_words(summary: str, words: str) -> str:
    return f"{summary} “{words}”" if words else summary
