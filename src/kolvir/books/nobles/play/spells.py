"""A finished spell in its owner's hands: tending it, and releasing it."""

from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.play import creations, standing_effects
from kolvir.books.nobles.play.action_draft import rule_on
from kolvir.books.nobles.play.action_plan import Action
from kolvir.books.nobles.play.character import Character, character, ground_of, whereabouts
from kolvir.books.nobles.play.deed import Deed, Exerting, Terms
from kolvir.books.nobles.play.harm import exert, least
from kolvir.books.nobles.play.shelves import FIGHTS, STANDING, Standing
from kolvir.books.nobles.play.targets import take_aim
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import PLAIN, Aim
from kolvir.books.nobles.rules.attributes import SAFE_SPENDS
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.time import span
from kolvir.core.values import Pick, Words
from kolvir.core.views import View

MINOR_SIGN = 2
"""The Difficulty of drawing a spell from the Sign of the Logrus."""


def _spells(view: View) -> dict[str, str]:
    return {
        k: e.name for k, e in view.facts.all(STANDING).items() if e.kind in standing_effects.SPELLS
    }


ASpell = Annotated[str, Pick(_spells)]


def _known(draft: Draft, key: str) -> Standing:
    known = draft.seen_by(draft.actor).get(STANDING, key)
    if known is None:
        raise Impossible("That spell has been released or lost since.")
    return known


class TendSpell(Command, verb="tend-spell"):
    """A spell that is looked after every day does not decay."""

    label = "Tend a spell"
    by = By.CHARACTER
    listed = False

    spell: ASpell = Field(title="Spell")
    daily: bool = Field(default=True, title="Every day")

    def refusal(self, view: View) -> str | None:
        hung = view.facts.need(STANDING, self.spell).kind == "hung spell"
        return None if hung else "Only a spell that is hung can be tended."

    def decide(self, draft: Draft) -> None:
        who, known = draft.actor, _known(draft, self.spell)
        draft.show(who, STANDING, known.but(tended=self.daily), self.spell)
        if true := draft.truth.get(STANDING, self.spell):
            if true.ends is not None and (self.daily or true.tended):
                week = standing_effects.LIFETIMES["hung spell"]
                true = true.but(ends=standing_effects.now_for(draft.truth, who) + week)
            draft.put(STANDING, true.but(tended=self.daily), self.spell)
        habit = "tended every day" if self.daily else "left to itself"
        draft.tell(who, f"“{known.name}” will be {habit}.")
        draft.headline = f"{standing_effects.titled(draft.view, known)} is {habit}."


class ReleaseSpell(Exerting, verb="release-spell"):
    """It works at its own level. Effort only helps it past whatever is in its way."""

    label = "Release a spell"
    by = By.CHARACTER
    drafted = True
    reveals = True

    spell: ASpell = Field(title="Spell")
    words: Words = Field(default="", title="At what, and how")
    aim: Aim = Field(default=PLAIN, title="In order to")
    target: Other = Field(default="", title="Whom it concerns")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_spells(view))

    def summary(self, view: View) -> str:
        whom = f" at {view.name(self.target)}" if self.target else ""
        return f"Releases “{_spells(view).get(self.spell, 'a spell')}”{whom}. {self.words}".strip()

    def decide(self, draft: Draft) -> None:
        me, known = character(draft.truth, draft.actor), _known(draft, self.spell)
        spell = standing_effects.in_force(draft.truth, me.who).get(self.spell)
        title, hitch = (
            standing_effects.titled(draft.view, known),
            spell and _hitch(draft, me, spell),
        )
        if hitch:
            draft.reason(hitch)
        if not draft.call_flag("works", "The spell goes off", spell is not None and not hitch):
            if not hitch:
                creations.use_up(draft, me.who, self.spell)
            draft.headline = f"{title} {'cannot be released' if hitch else 'does nothing'}."
            draft.tell(me.who, f"“{known.name}” {'will not come' if hitch else 'does nothing'}.")
            return
        spell = spell or known
        left = standing_effects.time_left(draft.truth, spell) if spell.kind == "spell" else None
        if (
            left is not None
            and (age := standing_effects.LIFETIMES["spell"] - left) > standing_effects.SCENE
        ):
            draft.warn(f"Unless hung, a spell is cast at once. This one has lain for {span(age)}.")
        creations.use_up(draft, me.who, self.spell)
        exert(draft, me.who, spell.store, _to_draw(draft, me, spell) or 0)
        draft.tell(me.who, f"“{known.name}” goes off.")
        means = _as_means(draft, spell)
        deed = Deed(words=self.words, aim=self.aim, effort=self.effort, spend=self.spend)
        aim, target = take_aim(draft, me.who, means, deed, self.target)
        if aim == PLAIN and not target:
            draft.headline = f"{title} goes off, at level {means.level}."
            return
        action = Action(deed.but(aim=aim), me.who, means.name, target, "", self.wanted, Terms())
        rule_on(draft, action, means, made=True)


def _hitch(draft: Draft, me: Character, spell: Standing) -> str:
    if spell.kind == "spell" and draft.truth.get(FIGHTS, me.who):
        return "Only a spell that is hung or stored is quick enough for a fight."
    if spell.store and me.using(spell.store) is None:
        return f"It hangs in {spell.store}, which {me.name} does not have at hand."
    if _to_draw(draft, me, spell) is None:
        return f"{me.name} cannot call up the Sign against the Resistance of this place."
    return ""


def _to_draw(draft: Draft, me: Character, spell: Standing) -> int | None:
    """The least spend that draws it from the Sign, or None if none will."""
    if not creations.in_the_sign(me, spell.store):
        return 0
    ground = ground_of(draft.truth, whereabouts(draft.truth, me.who))
    short = MINOR_SIGN + ground.resistance_to(spell.store) - me.level(spell.store)
    return least((s for s in SAFE_SPENDS if s >= short), me.left(draft.truth, spell.store))


def _as_means(draft: Draft, spell: Standing) -> Means:
    """Whatever its terms work like, it is a spell of its Way, and was paid for in the making."""
    gift = spell.gift or Gift(name=spell.name)
    own = gift.level if spell.gift else spell.strength if spell.level is None else spell.level
    level = max(draft.call_number("level", "Its level as a Gift", own), 0)
    return Means.of(
        gift.but(attribute=standing_effects.power_of(spell), level=level, activation=None)
    )
