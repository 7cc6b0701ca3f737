"""One contest between two sheets, with no campaign."""

from pydantic import Field

from kolvir.base.errors import Unusable
from kolvir.base.words import listed
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import contest
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.rules.powers import Guard, Power
from kolvir.books.rgb.rules.wounds import FATES
from kolvir.books.rgb.sheet import Character
from kolvir.core.sheets import Verdict
from kolvir.core.values import Value


class DuelOptions(Value):
    arena: Attribute = Field(default=Attribute.WARFARE, description="The attribute of the contest.")
    skill_a: bool = Field(default=False, description="A skill of the first character applies.")
    skill_b: bool = Field(default=False, description="A skill of the second character applies.")
    mind_a: Guard | None = Field(default=None, description="What the first holds in mind.")
    mind_b: Guard | None = Field(default=None, description="What the second holds in mind.")


def _fighter(sheet: Character, skill: bool, mind: Guard | None) -> Fighter:
    if mind and not sheet.has(Power(mind)):
        raise Unusable(f"{sheet.name} does not have {mind}, and so cannot hold it in mind.")
    return Fighter.of(sheet, "a skill" if skill else "", mind)


def duel(a: Character, b: Character, options: DuelOptions) -> Verdict:
    first = _fighter(a, options.skill_a, options.mind_a)
    second = _fighter(b, options.skill_b, options.mind_b)
    outcome = contest(options.arena, [first], [second])
    for comparison in outcome.comparisons:
        for played in comparison.plays:
            if played.card.rating is None:
                raise Unusable(
                    f"{played.fighter.name}'s {comparison.attribute.title()} has no rating. "
                    "Give it one, or use “kolvir deal”."
                )
    why = list(outcome.steps())
    details = {"damage": outcome.damage, "swapped": outcome.comparisons[0].swaps}
    if outcome.winner is None:
        return Verdict(None, why, details)
    victor, loser = (a, b) if outcome.winner == 0 else (b, a)
    if loser.wounds.on(outcome.track) + outcome.damage >= loser.hit_points(outcome.track):
        fates = listed(FATES[outcome.track], "or")
        why.append(f"Dealt in full, that leaves {loser.name} {fates}, as {victor.name} chooses.")
    return Verdict(victor.name, why, details)
