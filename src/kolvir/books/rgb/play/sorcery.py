"""Spells, which take rounds to cast and are felt by those nearby."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.rgb.play.concentration import UsingPower, concentrate, focus_stamp
from kolvir.books.rgb.play.presence import wait_if_disguised, why_apart, why_not_take_part
from kolvir.books.rgb.play.queries import card_holders, fighting_with, in_mind, why_busy
from kolvir.books.rgb.play.shelves import FOCUSES, HANDS, SETTINGS, SHEETS, Focus
from kolvir.books.rgb.play.wounds import wound
from kolvir.books.rgb.rules.cards import Attribute, Band
from kolvir.books.rgb.rules.powers import Power, Spell
from kolvir.books.rgb.rules.wounds import Fate, Track, wounds_in_words
from kolvir.core.cast import Other
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.stamps import Stamped
from kolvir.core.values import Pick
from kolvir.core.views import View

FEELS_SORCERY = Band.BLUE
"""The lowest band of Psyche that feels a spell nearby."""


def spells_of(facts: Facts, who: str) -> dict[str, Spell]:
    sheet = facts.get(SHEETS, who)
    return {s.name: s for s in sheet.known_spells(facts.one(SETTINGS))} if sheet else {}


def count_round(draft: Draft, who: str) -> None:
    """Brings this character's spell, if they are casting one, a round nearer."""
    focus = draft.truth.get(FOCUSES, who)
    if focus and focus.kind == "spell" and focus.rounds:
        focus = focus.but(rounds=focus.rounds - 1)
        draft.keep_own(FOCUSES, focus, who)
        draft.tell(who, f"You are {focus.progress(draft.view.of(who))}.")


def _own_spells(view: View) -> dict[str, str]:
    spells = spells_of(view.facts, view.me)
    return {
        name: f"{name} ({counted(spell.rounds, 'round')}){spell.does and ': '}{spell.does}"
        for name, spell in spells.items()
    }


def _casters(view: View) -> dict[str, str]:
    focuses = view.facts.all(FOCUSES).items()
    return {who: view.name(who) for who, focus in focuses if focus.kind == "spell"}


class CastSpell(UsingPower, verb="cast-spell"):
    """It takes some rounds to cast: those of a fight, or as a GM counts. A wound breaks it."""

    label = "Cast a spell"
    reveals = True
    powers = (Power.SORCERY,)

    spell: Annotated[str, Pick(_own_spells)] = Field(title="Spell")
    target: Other = Field(
        default="", title="On whom", description="Choose Nobody for a spell on yourself."
    )
    afar: bool = Field(default=False, title="From far enough that nobody feels it")

    def refusal(self, view: View) -> str | None:
        return why_busy(view, self.target)

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        spell = spells_of(draft.seen_by(who), who).get(self.spell)
        if spell is None:
            raise Impossible(f"{draft.name(who)} does not know that spell.")
        on = (self.target,) if self.target else ()
        concentrate(draft, Focus(kind="spell", on=on, what=spell.name, rounds=spell.rounds))
        if self.afar:
            return
        wait_if_disguised(draft)
        draft.tell(who, "Say so aloud: anyone near with Blue Psyche or better feels it.")
        for other in dict.fromkeys((*on, *fighting_with(draft.truth, who))):
            hand = draft.truth.get(HANDS, other)
            keen = hand and hand.cards[Attribute.PSYCHE].band.height >= FEELS_SORCERY.height
            if keen and other != who and not why_not_take_part(draft, other, who):
                draft.tell(other, f"You feel {draft.name_for(other, who)} working a spell.")


class _OnSpell(Stamped):
    listed = False
    stamps_gm = True

    caster: Annotated[str, Pick(_casters)] = Field(title="Caster")

    def stamp_in(self, view: View) -> str:
        return focus_stamp(view.facts.need(FOCUSES, self.caster))

    def casting(self, view: View) -> Focus:
        name, focus = view.name(self.caster), view.facts.get(FOCUSES, self.caster)
        if focus is None or focus.kind != "spell":
            raise Impossible(f"{name} is no longer casting a spell.")
        self.need_unchanged(view, f"{name}'s spell changed. Look again.")
        return focus


class CountRound(_OnSpell, verb="count-round"):
    label = "Count a round"

    def decide(self, draft: Draft) -> None:
        self.casting(draft.view)
        count_round(draft, self.caster)
        focus = draft.truth.need(FOCUSES, self.caster)
        draft.headline = f"{draft.name(self.caster)} is {focus.progress(draft.view)}."


class LooseSpell(_OnSpell, verb="loose-spell"):
    label = "Rule on the spell"
    reveals = True
    drafted = True

    def summary(self, view: View) -> str:
        return f"Rule on {view.name(self.caster)}’s spell"

    def refusal(self, view: View) -> str | None:
        rounds = self.casting(view).rounds
        return f"It needs {counted(rounds, 'more round')}." if rounds else None

    def decide(self, draft: Draft) -> None:
        caster, focus = self.caster, self.casting(draft.view)
        spell = spells_of(draft.truth, caster).get(focus.what) or Spell(name=focus.what)
        draft.keep_own(FOCUSES, None, caster)
        draft.reason(f"{spell.name}: {spell.does or 'its effect is yours to say.'}")
        target = focus.on[0] if focus.on else _call_target(draft, caster, spell)
        mental, wounds = spell.mental, 0
        if draft.truth.get(HANDS, target):
            mental = draft.call_flag("mental", "It works on the mind", spell.mental)
            wounds = draft.call_number("wounds", "Wounds dealt (a minus heals)", spell.wounds)
        obstacle = _why_it_fails(draft, caster, target, on_the_mind=mental and wounds >= 0)
        if obstacle:
            draft.warn(obstacle)
        draft.headline = f"{draft.name(caster)}'s {spell.name} "
        if not draft.call_flag("works", "The spell works", not obstacle):
            draft.tell(caster, f"{spell.name} fails.")
            draft.headline += "fails."
            return
        draft.headline += "takes effect."
        draft.tell(caster, f"{spell.name} takes effect. {spell.effect}".strip())
        if target and target != caster:
            draft.tell(target, f"A spell takes hold of you. {spell.effect}".strip())
        if wounds:
            track = Track.MENTAL if mental else Track.PHYSICAL
            changed = wounds_in_words(abs(wound(draft, target, track, wounds)), track)
            does = "takes" if wounds > 0 else "heals"
            draft.headline += f" {draft.name(target)} {does} {changed}."


def _call_target(draft: Draft, caster: str, spell: Spell) -> str:
    """For a spell that was cast on nobody, and may need someone."""
    if not (spell.mental or spell.result):
        return ""
    advised = caster if spell.result == "healing" else "nobody"
    options = {"nobody": "Nobody"} | card_holders(draft.view)
    chosen = draft.call("target", "On whom", advised, options)
    if chosen != "nobody":
        return chosen
    draft.warn(f"{spell.name} was cast on nobody. Say on whom, or it touches no one.")
    return ""


def _why_it_fails(draft: Draft, caster: str, target: str, *, on_the_mind: bool) -> str | None:
    """None if the rules let the spell work."""
    if why := draft.cannot_act(caster):
        return f"{draft.name(caster)} is {why}."
    if not target:
        return None
    name, hand = draft.name(target), draft.truth.get(HANDS, target)
    if hand and hand.fate is Fate.DEAD:
        return f"{name} is dead."
    if on_the_mind and (guard := in_mind(draft.truth, target)):
        way_round = f" {draft.name(caster)} may fight on in Endurance." if guard == "Trump" else ""
        return f"{name} holds {guard} in mind, which stops a mental attack.{way_round}"
    return why_apart(draft.view, caster, target)
