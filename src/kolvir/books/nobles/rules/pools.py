"""How many Feat Points a sheet has, and where they come from."""

from collections import Counter
from dataclasses import dataclass

from kolvir.books.nobles.rules.attributes import (
    ALL_PILLARS,
    ALL_WAYS,
    ASPECT,
    FORTUNE,
    PATTERN,
    PILLARS,
    WAYS,
)
from kolvir.books.nobles.sheet import Focus, Noble, Pool
from kolvir.core.values import memoised

FREE_POINTS = 5
LEVEL_COST = 3
SECONDARY_LEVEL_COST = 1
POINTS_PER_FOCUS_POINT = 3


@dataclass(frozen=True)
class Group:
    """Aspect, Fortune, the Pillars or the Ways: pools that share five free points."""

    name: str
    pools: dict[str, int]
    bought: int
    """Negative when sold."""


def is_pillar(sheet: Noble, attribute: str) -> bool:
    return attribute in PILLARS or attribute in sheet.pillar_levels


def is_way(sheet: Noble, attribute: str) -> bool:
    return attribute not in (ASPECT, FORTUNE) and not is_pillar(sheet, attribute)


def level_cost(sheet: Noble, attribute: str) -> int:
    secondary = attribute in sheet.way_levels and attribute != sheet.primary_way
    return SECONDARY_LEVEL_COST if secondary else LEVEL_COST


def groups(sheet: Noble) -> list[Group]:
    listed = {pool.attribute: pool.points for pool in sheet.feat_points}
    pillars = sheet.pillar_levels | {
        p: 0 for p in listed if p in PILLARS and p not in sheet.levels()
    }
    ways = sheet.way_levels | {w: 0 for w in listed if w in WAYS and w not in sheet.levels()}
    # A Prince who has yet to walk the Pattern needs a point of it to survive the walk.
    if sheet.prince and not pillars:
        pillars = {PATTERN: 0}
    members = {ASPECT: {ASPECT: 0}, FORTUNE: {FORTUNE: 0}, ALL_PILLARS: pillars, ALL_WAYS: ways}
    free = 0 if sheet.creature else FREE_POINTS
    return [_group(name, levels, listed, free) for name, levels in members.items()]


def _group(name: str, levels: dict[str, int], listed: dict[str, int], free: int) -> Group:
    pools = {member: listed.get(member, 0) for member in levels}
    total = sum(pools.values())
    unlisted = [member for member in levels if member not in listed]
    if name in listed and name not in levels:
        rest = listed[name]
    else:
        rest = max(free - total, 0) if unlisted or not levels else 0
    if levels:
        pools[max(unlisted or levels, key=lambda member: levels[member])] += rest
    return Group(name, pools, total + rest - free)


def bought_pools(sheet: Noble) -> dict[str, int]:
    """Before what Limitations and Foci add."""
    return {name: points for group in groups(sheet) for name, points in group.pools.items()}


def with_group_listed(sheet: Noble, group: str, sizes: dict[str, int]) -> Noble:
    """The sheet with every pool of one group written out."""
    kept = [pool for pool in sheet.feat_points if pool.attribute not in (*sizes, group)]
    written = [Pool(attribute=name).but(points=size) for name, size in sizes.items()]
    return sheet.but(feat_points=(*kept, *written))


def with_pools_of(before: Noble, after: Noble) -> Noble:
    """A sheet whose levels have changed, with the free points held where they were."""
    for old, new in zip(groups(before), groups(after), strict=True):
        sizes = dict.fromkeys(new.pools, 0) | old.pools
        stays = before.levels().keys() & old.pools.keys() <= new.pools.keys()
        if old.pools and stays and sizes != new.pools:
            after = with_group_listed(after, old.name, sizes)
    return after


def invested(sheet: Noble, focus: Focus) -> int:
    """The creation points that a Focus holds."""
    lodged = (
        each.levels * level_cost(sheet, each.attribute) + each.feat_points for each in focus.lodged
    )
    return sum(gift.cost for gift in sheet.gifts_in(focus)) + sum(lodged)


def yielded(sheet: Noble, focus: Focus) -> dict[str, int]:
    """Its free Feat Points: for the Attribute named, or else for that of what is in it."""
    inside = [each.attribute for each in focus.lodged]
    inside += [gift.attribute for gift in sheet.gifts_in(focus)]
    points = invested(sheet, focus) // POINTS_PER_FOCUS_POINT
    return {focus.yields or inside[0]: points} if points else {}


def focus_pools(sheet: Noble, focus: Focus) -> Counter[str]:
    """All the Feat Points that go where it goes."""
    points = Counter(yielded(sheet, focus))
    for each in focus.lodged:
        points[each.attribute] += each.feat_points
    return +points


@memoised
def own_pools(sheet: Noble) -> dict[str, int]:
    """The Feat Points that no thief can take."""
    points = Counter(bought_pools(sheet))
    for limitation in sheet.limitations:
        points[limitation.attribute] += limitation.points
    for focus in sheet.foci:
        for each in focus.lodged:
            points[each.attribute] -= each.feat_points
    return {attribute: max(number, 0) for attribute, number in points.items()}


def full_pools(sheet: Noble) -> dict[str, int]:
    """Rested, and with every Focus in hand."""
    points = Counter(own_pools(sheet))
    for focus in sheet.foci:
        points.update(focus_pools(sheet, focus))
    return dict(points)
