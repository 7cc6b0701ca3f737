"""The fields that several commands share, and the refusals of what is entered in them."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.fudge.play.shelves import myself, roster_in
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.dice import Dice, parse
from kolvir.books.fudge.rules.order import Stance
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.settings import SETTINGS, Stunt
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.core.values import Line, Pick
from kolvir.core.views import View

MOST_POINTS_OFFERED = 4
"""For one roll, among choices. More may be typed."""


def fighters(view: View) -> dict[str, str]:
    known = roster_in(view.facts).fighters
    return {who: name for who, name in view.cast().items() if who in known}


def foes(view: View) -> dict[str, str]:
    """The other fighters. Acting for a character, the GM may also name a hidden one."""
    return {who: name for who, name in fighters(view.seat_view()).items() if who != view.me}


def _labels(abilities: Iterable[Ability]) -> dict[str, str]:
    """A to Z. Of two with one name, the first stands."""
    return dict(sorted({a.name: a.label for a in reversed([*abilities])}.items()))


def own_skills(view: View) -> Mapping[str, str]:
    return _labels(skills.abilities(myself(view).sheet))


def vital_skills(sheet: FudgeSheet) -> dict[str, str]:
    return _labels(ability for ability in skills.abilities(sheet) if ability.vital)


def fighting_skills(view: View) -> Mapping[str, str]:
    """The Vital skills. The GM may also name a Colour skill, and is then warned."""
    return own_skills(view) if view.by_gm else vital_skills(myself(view).sheet)


InTheFight = Annotated[str, Pick(fighters)]
Foe = Annotated[str, Pick(foes), Field(title="Against")]
OwnSkill = Annotated[str, Pick(own_skills)]
OwnDice = Annotated[
    Dice,
    Field(title="Real dice", description="Faces such as ++0-. If empty, Kolvir rolls."),
]
PointsOnRoll = Annotated[int, Field(ge=0, le=9, title="FUDGE points", description="Each adds 1.")]
ChosenStance = Annotated[
    Stance, Field(title="Stance (attack/defence)", description="It lasts until you next act.")
]
Banter = Annotated[Line, Field(title="In your own words", description="Onlookers are told this.")]


def types_dice(view: View) -> bool:
    """Whether real dice may be typed in."""
    return view.by_gm or view.facts.one(SETTINGS).own_dice


def dice_refusal(view: View, dice: str) -> str | None:
    if parse(dice).faces and not types_dice(view):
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
    if short := points_refusal(roller, fudge_points + roller.cost_to_roll(skill)):
        why = "While Incapacitated, each roll of a Vital skill costs a FUDGE point. "
        return why * roller.cost_to_roll(skill) + short
    return dice_refusal(view, dice)
