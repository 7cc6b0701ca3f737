"""The price tables. Halves and quarters are exact."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import get_args

from kolvir.base.words import counted
from kolvir.books.fudge.rules.levels import GiftLevel, Level
from kolvir.books.fudge.sheet import (
    Availability,
    Effort,
    Opportunity,
    Quality,
    QualityScope,
    Resource,
    Scope,
    Trait,
)

HALF = Fraction(1, 2)
FUDGE_POINTS_PER_POINT = 4

SCOPES: tuple[Scope, ...] = get_args(Scope)
QUALITY_SCOPES: tuple[QualityScope, ...] = get_args(QualityScope)
AVAILABILITIES: tuple[Availability, ...] = get_args(Availability)

TRAITS: dict[GiftLevel, tuple[int, int, int]] = {
    # narrow, middling, broad
    "Fair": (2, 3, 5),
    "Good": (3, 6, 9),
    "Great": (5, 9, 14),
    "Superb": (8, 15, 23),
    "Epic": (12, 24, 36),
    "Legendary": (20, 40, 60),
}

QUALITIES: dict[GiftLevel, tuple[Fraction | int, ...]] = {
    # narrow, middling, broad, universal
    "Fair": (HALF, 1, 2, 3),
    "Good": (1, 2, 3, 6),
    "Great": (2, 3, 5, 9),
    "Superb": (3, 5, 8, 15),
    "Epic": (4, 8, 12, 24),
    "Legendary": (7, 13, 20, 40),
}

RANKS: dict[Effort, tuple[Level, ...]] = {
    # plentiful, moderate, rare, unique
    "easy": ("Average", "Fair", "Good", "Great"),
    "middling": ("Fair", "Good", "Great", "Superb"),
    "difficult": ("Good", "Great", "Superb", "Epic"),
    "arduous": ("Great", "Superb", "Epic", "Legendary"),
}

OPPORTUNITIES: dict[Level, int] = {
    "Average": 1,
    "Fair": 2,
    "Good": 4,
    "Great": 6,
    "Superb": 10,
    "Epic": 16,
    "Legendary": 26,
}

SKILLS: dict[Level, tuple[Fraction | int, ...]] = {
    # Colour skill, Vital skill, Colour Vocation, Vital Vocation
    "Mediocre": (0, HALF, 0, 1),
    "Average": (HALF, 1, 1, 2),
    "Fair": (1, 2, 2, 4),
    "Good": (2, 3, 3, 5),
    "Great": (3, 4, 4, 8),
    "Superb": (4, 7, 7, 13),
    "Epic": (7, 11, 11, 21),
    "Legendary": (11, 17, 17, 34),
}


def trait_cost(trait: Trait) -> int:
    return TRAITS[trait.level][SCOPES.index(trait.scope)]


def quality_cost(quality: Quality) -> Fraction | int:
    return QUALITIES[quality.level][QUALITY_SCOPES.index(quality.scope)]


def resource_cost(resource: Resource) -> int:
    return math.ceil(sum(map(quality_cost, resource.qualities)))


def rank(opportunity: Opportunity) -> Level:
    return RANKS[opportunity.effort][AVAILABILITIES.index(opportunity.availability)]


def opportunity_cost(opportunity: Opportunity) -> int:
    return OPPORTUNITIES[rank(opportunity)]


def skill_cost(level: Level, vital: bool) -> Fraction | int:
    return SKILLS[level][1 if vital else 0] if level in SKILLS else 0


def vocation_cost(level: Level, vital: bool) -> Fraction | int:
    return SKILLS[level][3 if vital else 2] if level in SKILLS else 0


@dataclass(frozen=True)
class DebtPenalty:
    """What a debt costs its debtor for as long as it lasts."""

    flaw: Trait | None
    anti_fudge: int

    @property
    def a_flaw(self) -> str:
        flaw = f"a {self.flaw.level}, {self.flaw.scope} Flaw" if self.flaw else "no Flaw"
        return flaw.replace("a Epic", "an Epic")

    def __str__(self) -> str:
        points = counted(self.anti_fudge, "anti-FUDGE point")
        return f"{self.a_flaw} and {points}" if self.anti_fudge else self.a_flaw


def debt_penalty(debt: Fraction | float) -> DebtPenalty:
    """The dearest Flaw that the debt covers, with the change in anti-FUDGE points."""
    flaws = [Trait(name="Debt", level=level, scope=scope) for level in TRAITS for scope in SCOPES]
    flaw = max((f for f in flaws if trait_cost(f) <= debt), key=trait_cost, default=None)
    change = debt - (trait_cost(flaw) if flaw else 0)
    return DebtPenalty(flaw, int(change * FUDGE_POINTS_PER_POINT))
