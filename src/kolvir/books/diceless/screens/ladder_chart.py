"""Lays out the public ladder and the true one side by side, for an SVG."""

from dataclasses import dataclass, field

from kolvir.books.diceless.play.auction.ladder_tables import ladder_rows
from kolvir.books.diceless.sheet import Attribute, ordinal
from kolvir.core.cast import CAST
from kolvir.core.sheets import figure
from kolvir.core.views import View

# In the units of the SVG: the first rung, a line of names, and the space between rungs.
TOP = 44
LINE = 18
GAP = 10
LONGEST_NAME = 12


@dataclass(frozen=True)
class Climber:
    """A name beside a ladder."""

    y: int
    name: str
    hidden: bool = False
    mark: str = ""
    """An arrow for a player who is not where the auction left them."""


@dataclass(frozen=True)
class Bar:
    y: int
    rank: str
    points: str
    whole: bool = True
    """A rung, and not a place just behind one."""


@dataclass
class Column:
    bars: list[Bar] = field(default_factory=list)
    climbers: dict[str, Climber] = field(default_factory=dict)


@dataclass(frozen=True)
class Chart:
    height: int
    public: Column
    true: Column

    @property
    def moves(self) -> list[tuple[int, int]]:
        """Where each bidder who has moved was, and is."""
        now = self.true.climbers
        was = self.public.climbers
        return [(was[who].y, now[who].y) for who in was if who in now and now[who].mark]


def chart(view: View, name: str) -> Chart:
    rows = ladder_rows(view, name)
    bids = {who: row.height.points for row in rows for who in row.public}
    public, true, y = Column(), Column(), TOP
    for row in rows:
        height = row.height
        if row.public_rank:
            public.bars.append(Bar(y, ordinal(row.public_rank), str(height.points)))
        true.bars.append(_bar(y, height))
        for line, who in enumerate(row.public):
            public.climbers[who] = Climber(y + line * LINE, _short(view.name(who)))
        for line, who in enumerate(row.true):
            member = view.facts.need(CAST, who)
            could_bid = who in bids or (bids and member.played)
            mark = _mark(height, bids.get(who, 0)) if could_bid else ""
            true.climbers[who] = Climber(y + line * LINE, _short(member.name), member.hidden, mark)
        y += LINE * max(len(row.public), len(row.true)) + GAP
    return Chart(y, public, true)


def _bar(y: int, height: Attribute) -> Bar:
    points = str(height.points or "")
    if height.rank is None:
        return Bar(y, "" if points else height.level.value, points, whole=bool(points))
    whole = height.rank == int(height.rank)
    return Bar(y, ordinal(height.rank) if whole else str(figure(height.rank)), points, whole)


def _mark(height: Attribute, bid: int) -> str:
    if height.rank_only:
        return ""
    if height.points > bid:
        return "▲"
    return "▼" if height.points < bid or (not height.ranked and height != Attribute()) else ""


def _short(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1].rstrip()}…"
