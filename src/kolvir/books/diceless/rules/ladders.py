"""Ladders: the bids as rungs, and the rank that any number of points has on them."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Literal

from pydantic import AfterValidator

from kolvir.base.words import fold, match
from kolvir.books.diceless.sheet import ATTRIBUTES, LOWEST_RANK, Attribute
from kolvir.core.values import Name, Value

AttributeName = Literal["psyche", "strength", "endurance", "warfare"]
OnSale = Annotated[Name, AfterValidator(lambda name: match(name, ATTRIBUTES) or name)]
"""An attribute, in any case, or the name of a further lot."""

JUST_BEHIND = 0.5


class Rung(Value):
    points: int
    holders: tuple[str, ...] = ()
    """Anyone else with as many points ranks just behind these."""


class Ladder(Value):
    rungs: tuple[Rung, ...] = ()
    """From 1st downwards."""

    @classmethod
    def of(cls, bids: Mapping[str, int]) -> "Ladder":
        """Equal bids share a rung, and leave no gap below it. A bid of 0 is no bid."""
        holders: dict[int, list[str]] = {}
        for who, points in bids.items():
            if points:
                holders.setdefault(points, []).append(who)
        heights = sorted(holders, reverse=True)
        return cls(rungs=tuple(Rung(points=at, holders=tuple(holders[at])) for at in heights))

    @property
    def bids(self) -> dict[str, int]:
        return {who: rung.points for rung in self.rungs for who in rung.holders}

    @property
    def leaders(self) -> tuple[str, ...]:
        return self.rungs[0].holders if self.rungs else ()

    @property
    def heights(self) -> list[int]:
        return [rung.points for rung in self.rungs]

    def rank(self, who: str, points: int) -> float:
        """A holder has their rung's rank. Others are just behind the last rung not below them."""
        reached = [rung for rung in self.rungs if rung.points >= points]
        if not reached:
            return 1
        holds = reached[-1].points == points and who in reached[-1].holders
        return min(len(reached) + (0 if holds else JUST_BEHIND), LOWEST_RANK)

    def ranked(self, who: str, attribute: Attribute) -> Attribute:
        """The attribute with the rank that its points have here. One with no points is left."""
        if not attribute.points:
            return attribute
        return attribute.but(rank=float(self.rank(who, attribute.points)))

    def with_holder(self, who: str, points: int) -> "Ladder":
        """With someone level with the holders of the rung at those points, or else on no rung."""
        rungs = []
        for rung in self.rungs:
            others = tuple(holder for holder in rung.holders if holder != who)
            rungs.append(rung.but(holders=(*others, who) if rung.points == points else others))
        return Ladder(rungs=tuple(rungs))


def true_ladder(public: Ladder, earlier: Ladder, points: Mapping[str, int]) -> Ladder:
    """The auction's rungs, under a new one for each height that someone has reached above them.

    A rung of the auction stays when its holder leaves it, so nobody rises by another's buy-up.
    """
    top = max(public.heights, default=0)
    above = Ladder.of({who: held for who, held in points.items() if held > top})
    claims = {(who, held) for ladder in (public, earlier) for who, held in ladder.bids.items()}
    standing = Ladder.of({who: held for who, held in points.items() if (who, held) in claims})
    holders = {rung.points: rung.holders for rung in (*above.rungs, *standing.rungs)}
    heights = (*above.heights, *public.heights)
    return Ladder(rungs=tuple(Rung(points=at, holders=holders.get(at, ())) for at in heights))


def title_of(on_sale: str) -> str:
    """A lot's name stays as the GM wrote it."""
    return on_sale.title() if on_sale in ATTRIBUTES else on_sale


def lot_name_fault(name: str) -> str | None:
    """A lot heads a column in a table of bids, beside Name and the attributes."""
    is_taken = fold(name) in ("", "name", *ATTRIBUTES)
    return f"A lot cannot be called “{name}”. Give it another name." if is_taken else None


def spent(ladders: Iterable[Ladder], who: str) -> int:
    return sum(ladder.bids.get(who, 0) for ladder in ladders)


class Lot(Value):
    """An office, or anything else that is sold besides the attributes."""

    name: str
    ladder: Ladder | None = None
    """Its final bids, once it is sold."""
    winners: tuple[str, ...] = ()

    @property
    def bids(self) -> dict[str, int]:
        return self.ladder.bids if self.ladder else {}
