"""Sizing a game: the most extreme characters that a budget buys."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations_with_replacement, product

from kolvir.base.words import listed
from kolvir.books.fudge.rules import costs
from kolvir.books.fudge.rules.levels import LEVELS, Level
from kolvir.books.fudge.rules.skills import VITAL_DEFAULT
from kolvir.books.fudge.sheet import Trait
from kolvir.core.sheets import Cost

STANDARD_CORE = 29
"""Three Good Vital Vocations, the Pattern, Trumps and four FUDGE points."""
STANDARD_SKILL: Level = "Good"
GIANTS_FLAW = Trait(name="Gigantism", level="Fair", scope="broad")


@dataclass(frozen=True)
class Extreme:
    kind: str
    buys: tuple[Cost, ...]
    fights_at: Level

    @property
    def cost(self) -> Fraction | int:
        return sum(item.cost for item in self.buys)


def extremes(budget: Fraction) -> list[Extreme]:
    """Characters who put all they can into one thing, where the budget reaches it."""
    flaw = Cost("a Fair, broad Flaw", -costs.trait_cost(GIANTS_FLAW))
    intrinsics = [Cost(f"{level}, broad Intrinsic", row[-1]) for level, row in costs.TRAITS.items()]
    resources = [Cost(f"{lv}, universal Resource", row[-1]) for lv, row in costs.QUALITIES.items()]
    powers = [Cost(f"{rank} Opportunity", cost) for rank, cost in costs.OPPORTUNITIES.items()]
    found = [
        _with_one_gift("The giant", budget, intrinsics, flaw),
        _with_one_gift("The heir", budget, resources),
        _with_one_gift("The initiate", budget, powers),
        _with_vocations("The Mongol", budget, 1),
        _with_vocations("The Khan", budget, 2),
        _with_vocations("The giftless wonder", budget, 3),
    ]
    return [extreme for extreme in found if extreme]


def _with_one_gift(
    kind: str, budget: Fraction, gifts: Iterable[Cost], *flaws: Cost
) -> Extreme | None:
    """The dearest Gift, and with the change one Vital skill."""
    budget -= sum(flaw.cost for flaw in flaws)
    options = [
        (gift, level)
        for gift, level in product(gifts, (VITAL_DEFAULT, *costs.SKILLS))
        if gift.cost + costs.skill_cost(level, True) <= budget
    ]
    if not options:
        return None
    gift, level = max(options, key=lambda option: (option[0].cost, LEVELS[option[1]]))
    skill = Cost(f"{level} Vital skill", costs.skill_cost(level, True))
    return Extreme(kind, (gift, *flaws, *[skill] * bool(skill.cost)), level)


def _with_vocations(kind: str, budget: Fraction, count: int) -> Extreme | None:
    """The most levels that so many Vital Vocations can have between them."""

    def price(levels: tuple[Level, ...]) -> Fraction | int:
        return sum(costs.vocation_cost(level, True) for level in levels)

    sets = combinations_with_replacement(reversed(costs.SKILLS), count)
    affordable = [levels for levels in sets if price(levels) <= budget]
    if not affordable:
        return None
    best = max(affordable, key=lambda levels: sum(LEVELS[level] for level in levels))
    item = f"{listed(best)} Vital Vocation{'s' * (count > 1)}"
    return Extreme(kind, (Cost(item, price(best)),), best[0])
