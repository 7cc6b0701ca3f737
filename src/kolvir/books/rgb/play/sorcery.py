"""Spells, which take rounds to cast and are felt by those nearby."""

from typing import Annotated

from pydantic import Field

from kolvir.books.rgb.cards import Attribute, Band
from kolvir.books.rgb.play.errands import UsingPower
from kolvir.books.rgb.play.standing import GUARDS, busy, doing, fights_of
from kolvir.books.rgb.play.state import FOCUSES, HANDS, SETTINGS, SHEETS, Focus
from kolvir.books.rgb.play.trumps import concentrate
from kolvir.books.rgb.powers import Power, Spell
from kolvir.core.cast import Other
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.reading.words import counted

FEELS_SORCERY = Band.BLUE


def spells_of(facts: Facts, who: str) -> dict[str, Spell]:
    sheet = facts.get(SHEETS, who)
    return {s.name: s for s in sheet.known_spells(facts.one(SETTINGS))} if sheet else {}


def count_round(draft: Draft, who: str) -> None:
    """Brings this character's spell, if they are casting one, a round nearer."""
    focus = draft.truth.get(FOCUSES, who)
    if focus and focus.kind == "spell" and focus.rounds:
        focus = focus.but(rounds=focus.rounds - 1)
        draft.keep_own(FOCUSES, focus, who)
        draft.tell(who, f"You are {doing(draft.view.of(who), focus)}.")


def _own_spells(view: View) -> dict[str, str]:
    spells = spells_of(view.facts, view.me)
    return {name: f"{name} ({counted(spell.rounds, 'round')})" for name, spell in spells.items()}


def _casters(view: View) -> dict[str, str]:
    focuses = view.facts.all(FOCUSES).items()
    return {who: view.name(who) for who, focus in focuses if focus.kind == "spell"}


class CastSpell(UsingPower):
    """Each round of a fight counts, or else a GM counts them. A wound breaks the spell."""

    label = "Cast a spell"
    reveals = True
    powers = (Power.SORCERY,)

    spell: Annotated[str, Pick(_own_spells)] = Field(title="Spell")
    target: Other = Field(default="", title="On whom")
    afar: bool = Field(default=False, title="From some distance")

    def refusal(self, view: View) -> str | None:
        return busy(view, self.target)

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        spell = spells_of(draft.seen_by(who), who).get(self.spell)
        if spell is None:
            raise Impossible(f"{draft.name(who)} does not know that spell.")
        on = (self.target,) if self.target else ()
        concentrate(draft, Focus(kind="spell", on=on, what=spell.name, rounds=spell.rounds))
        if self.afar:
            return
        draft.tell(who, "Say so aloud: anyone near with Blue Psyche or better feels it.")
        fighting = (m for fight in fights_of(draft.truth, who).values() for m in fight.members)
        for other in dict.fromkeys((*on, *fighting)):
            hand = draft.truth.get(HANDS, other)
            keen = hand and hand.cards[Attribute.PSYCHE].band.height >= FEELS_SORCERY.height
            if keen and other != who:
                draft.tell(other, f"You feel {draft.name_for(other, who)} working a spell.")


class _OnSpell(Command):
    listed = False

    caster: Annotated[str, Pick(_casters)] = Field(title="Caster")


class CountRound(_OnSpell):
    label = "Count a round"

    def decide(self, draft: Draft) -> None:
        count_round(draft, self.caster)
        focus = draft.truth.need(FOCUSES, self.caster)
        draft.headline = f"{draft.name(self.caster)} is {doing(draft.view, focus)}."


class LooseSpell(_OnSpell):
    label = "Rule on the spell"
    reveals = True
    drafted = True

    def refusal(self, view: View) -> str | None:
        rounds = view.facts.need(FOCUSES, self.caster).rounds
        return f"It needs {counted(rounds, 'more round')}." if rounds else None

    def decide(self, draft: Draft) -> None:
        focus = draft.truth.need(FOCUSES, self.caster)
        spell = spells_of(draft.truth, self.caster).get(focus.what)
        draft.keep_own(FOCUSES, None, self.caster)
        for target in focus.on:
            guard = draft.truth.get(FOCUSES, target)
            if guard and guard.kind in GUARDS:
                held = doing(draft.view, guard)
                draft.cue(f"{draft.name(target)} is {held}, which stops an attack on the mind.")
        works = draft.call_flag("works", "The spell works", True)
        result = "takes effect" if works else "fails"
        effect = spell.effect if spell and works else ""
        draft.tell(self.caster, f"{focus.what} {result}. {effect}".strip())
        for target in focus.on if works else ():
            draft.tell(target, f"A spell takes hold of you. {effect}".strip())
        draft.headline = f"{draft.name(self.caster)}'s {focus.what} {result}."


COMMANDS = (CastSpell, CountRound, LooseSpell)
