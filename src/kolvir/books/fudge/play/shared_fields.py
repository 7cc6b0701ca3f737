"""The fields, refusals and rolls that several commands share."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.fudge.play.shelves import myself, order_in, points_of
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import LARGEST_MODIFIER, Combatant, Terms, total
from kolvir.books.fudge.rules.dice import Ask, Dice, Throw, four_dice, parse
from kolvir.books.fudge.rules.levels import result, signed
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.sheet import SETTINGS, FudgeSheet, Stunt
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.values import Line, Pick
from kolvir.core.views import View


def fighters(view: View) -> dict[str, str]:
    known = order_in(view.facts).fighters
    return {who: name for who, name in view.cast().items() if who in known}


def foes(view: View) -> dict[str, str]:
    """Acting for a character, the GM may also name a hidden one."""
    known, cast = order_in(view.facts).fighters, view.facts.all(CAST)
    return {
        who: name
        for who, name in view.cast().items()
        if who != view.me and (who in known or (view.by_gm and cast[who].hidden))
    }


def own_skills(view: View) -> Mapping[str, str]:
    found = reversed(skills.abilities(myself(view).sheet))
    return dict(sorted({a.name: f"{a.name} ({a.level})" for a in found}.items()))


def vital_skills(sheet: FudgeSheet) -> dict[str, str]:
    found = [ability for ability in reversed(skills.abilities(sheet)) if ability.vital]
    return dict(sorted({a.name: f"{a.name} ({a.level})" for a in found}.items()))


def fighting_skills(view: View) -> Mapping[str, str]:
    """The GM may also name a Colour skill, and is then warned."""
    return own_skills(view) if view.by_gm else vital_skills(myself(view).sheet)


InTheFight = Annotated[str, Pick(fighters)]
Foe = Annotated[str, Pick(foes), Field(title="Against")]
OwnSkill = Annotated[str, Pick(own_skills)]
OwnDice = Annotated[
    Dice,
    Field(title="Real dice", description="Faces such as ++0-. If empty, Kolvir rolls."),
]
Boost = Annotated[int, Field(ge=0, le=9, title="FUDGE points", description="Each adds 1.")]
Banter = Annotated[Line, Field(title="In your own words", description="Onlookers are told this.")]


def quoted(words: str) -> str:
    return f" “{words}”" if words else ""


def dice_refusal(view: View, dice: str) -> str | None:
    if parse(dice).faces and not view.by_gm and not view.facts.one(SETTINGS).own_dice:
        return "In this campaign Kolvir rolls the players’ dice."
    return None


def stunt_refusal(view: View, stunt: Stunt) -> str | None:
    if stunt not in view.facts.one(SETTINGS).stunts:
        return f"{stunt.capitalize()} is not in use in this campaign."
    return None


def points_refusal(spender: Combatant, points: int) -> str | None:
    if points > spender.fudge_points:
        needed = counted(points, "FUDGE point")
        return f"That takes {needed}, and {spender.sheet.name} has {spender.fudge_points}."
    return None


def roll_refusal(view: View, skill: Ability, dice: str, fudge_points: int) -> str | None:
    roller = myself(view)
    if short := points_refusal(roller, fudge_points + roller.toll(skill)):
        toll = "While Incapacitated, each roll of a Vital skill costs a FUDGE point. "
        return toll * roller.toll(skill) + short
    return dice_refusal(view, dice)


def throw(draft: Draft, who: str, dice: str, purpose: str) -> Throw:
    thrown = parse(dice).throw(draft.dice(f"{purpose}/{who}"))
    draft.rolled(thrown.noted(draft.name(who)))
    if thrown.modifier and who == draft.actor and not draft.by_gm:
        draft.warn(f"{draft.name(who)} claims {signed(thrown.modifier)} on the roll.")
    return thrown


def throw_by_call(draft: Draft, who: str, purpose: str) -> Throw:
    """A roll for someone other than the sender. The GM may type its dice into the draft."""
    typed = draft.call_text(f"{purpose}-dice", f"{draft.name(who)}’s dice", "4dF")
    try:
        four_dice(typed)
    except ValueError as fault:
        draft.warn(f"{fault} Kolvir has rolled instead.")
        typed = f"{Ask().count}dF"
    return throw(draft, who, typed, purpose)


def points_by_call(draft: Draft, spender: Combatant, skill: Ability, key: str) -> int:
    """FUDGE points that the GM adds to the roll of someone other than the sender."""
    held = points_of(draft, spender.who) - spender.toll(skill)
    if held <= 0:
        return 0
    options = {str(n): str(n) for n in range(min(held, 4) + 1)}
    return int(draft.call(key, f"{spender.sheet.name}’s FUDGE points on the roll", "0", options))


def situation(draft: Draft, key: str, label: str, advised: int = 0) -> int:
    modifier = draft.call_number(key, label, advised)
    if abs(modifier) > LARGEST_MODIFIER:
        draft.warn(large_modifier(modifier))
    return modifier


def large_modifier(modifier: int) -> str:
    return f"{signed(modifier)} is a lot for one factor: ±2 is already overwhelming."


def own_roll(thrown: Throw, known: Terms, calls: Terms, spent: int) -> str:
    """For the roller: the terms that they know of, and the GM's calls in place of their own."""
    made = result(total(known) + total(calls) + thrown.total)
    called = listed(f"{signed(number)} for {why}" for why, number in calls if number)
    counts = f" That counts {called}." if called else ""
    paid = f" You spend {counted(spent, 'FUDGE point')}." if spent else ""
    return f"You roll {thrown}, which makes {made}.{counts}{paid}"


def reminders(character: Combatant) -> list[str]:
    """What may bear on a roll, for the GM to weigh."""
    sheet = character.sheet
    resources = [
        f"{r.name} ({', '.join(f'{q.level} {q.name}' for q in r.qualities) or 'no quality'})"
        for r in sheet.resources
    ]
    kinds = {
        "Intrinsics": [f"{t.name} ({t.level}, {t.scope})" for t in sheet.intrinsics],
        "Flaws": [f"{t.name} ({t.level}, {t.scope})" for t in sheet.flaws],
        "Resources": resources,
    }
    return [f"{sheet.name}’s {kind}: {listed(its)}." for kind, its in kinds.items() if its]


def brief_reminder(character: Combatant) -> list[str]:
    """The names alone, since a fight repeats them at every blow."""
    sheet = character.sheet
    names = [trait.name for trait in sheet.intrinsics + sheet.flaws]
    names += [resource.name for resource in sheet.resources]
    return [f"{sheet.name}’s {listed(names)} may bear on it."] if names else []
