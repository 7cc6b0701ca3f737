"""What a sheet costs, and which rules it breaks."""

from collections import Counter
from collections.abc import Iterator

from kolvir.base.words import counted, fold, match, nearest, unknown
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.rules.attributes import (
    ALL_PILLARS,
    ALL_WAYS,
    ASPECT,
    ATTRIBUTES,
    FORTUNE,
    MISSPELT,
    PILLARS,
    TOP_LEVEL,
    WAYS,
)
from kolvir.books.nobles.rules.wounds import health_boxes
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.sheet import Noble
from kolvir.core.sheets import Audit, Cost, Problem

PRINCELY_CAPS = {ASPECT: 2, FORTUNE: 5}
USUAL_POWER_CAP = 5
POOL_CAP = 10
LIMITATION_POINTS = range(1, 4)
USUAL_CODES = 2


def audit(sheet: Noble, settings: Settings) -> Audit:
    lines = costs(sheet)
    budget = sheet.budget_in(settings)
    spare = budget - int(sum(line.cost for line in lines))
    problems = [
        *_names(sheet),
        *_levels(sheet),
        *_feat_points(sheet),
        *_gifts(sheet),
        *_foci(sheet),
        *_handicaps(sheet),
    ]
    if spare < 0:
        over = f"{sheet.name} is {counted(-spare, 'point')} over the budget of {budget}."
        problems.insert(0, Problem("error", over, ("budget",)))
    details = {"feat_points": pools.full_pools(sheet), "health": health_boxes(sheet.aspect)}
    remark = f"{counted(spare, 'point')} to spend" if spare > 0 else ""
    return Audit(lines, budget, problems, details, remark)


def total_cost(sheet: Noble) -> int:
    return int(sum(line.cost for line in costs(sheet)))


def costs(sheet: Noble) -> list[Cost]:
    lines = []
    for attribute, level in sheet.levels().items():
        each = pools.level_cost(sheet, attribute)
        secondary = "" if each == pools.LEVEL_COST else " (secondary Way)"
        lines.append(Cost(f"{attribute} {level}{secondary}", level * each))
    for group in pools.groups(sheet):
        if group.bought:
            deal = f"{abs(group.bought)} {'bought' if group.bought > 0 else 'sold'}"
            lines.append(Cost(f"Feat Points for {group.name}: {deal}", group.bought))
    return lines + [Cost(gift.name, gift.cost) for gift in sheet.gifts]


def _names(sheet: Noble) -> Iterator[Problem]:
    for key, word, names, standard in (
        ("pillars", "Pillar", [pillar.name for pillar in sheet.pillars], PILLARS),
        ("ways", "Way", [way.name for way in sheet.ways], WAYS),
    ):
        for name in names:
            if name in standard:
                continue
            if name in (*ATTRIBUTES, ALL_PILLARS, ALL_WAYS):
                yield Problem("error", f"{name} is not a {word}.", (key, name))
                continue
            near = nearest(name, standard, MISSPELT)
            fix = f"Did you mean “{near}”?" if near else "Agree with the GM what it can do."
            yield Problem("warning", f"{name} is taken as your own {word}. {fix}", (key, name))
    for key, names in (
        ("ways" if sheet.ways else "pillars", [p.name for p in sheet.pillars + sheet.ways]),
        ("feat points", [pool.attribute for pool in sheet.feat_points]),
        ("gifts", [gift.name for gift in sheet.gifts]),
        ("foci", [focus.name for focus in sheet.foci]),
    ):
        for name, times in Counter(names).items():
            if times > 1:
                yield Problem("error", f"{name} is listed {times} times. Keep one.", (key, name))


def _levels(sheet: Noble) -> Iterator[Problem]:
    if sheet.creature and sheet.prince:
        yield Problem("error", "A creature built as Gifts cannot be a Prince.", ("creature",))
    for name, level in sheet.levels().items():
        key = "pillars" if name in sheet.pillar_levels else "ways"
        about = (name,) if name in PRINCELY_CAPS else (key, name)
        cap = PRINCELY_CAPS.get(name, USUAL_POWER_CAP)
        if sheet.prince and name in PRINCELY_CAPS and level > cap:
            yield Problem("error", f"A Prince's {name} is {cap} at most, not {level}.", about)
        elif level > TOP_LEVEL:
            yield Problem("error", f"{name} {level} is off the scale, which ends at 9.", about)
        elif sheet.prince and level > cap:
            yield Problem("warning", f"{name} {level} is above the usual limit of {cap}.", about)


def _feat_points(sheet: Noble) -> Iterator[Problem]:
    for pool in sheet.feat_points:
        if pool.attribute not in (*sheet.known_attributes(), ALL_PILLARS, ALL_WAYS):
            fault = unknown(pool.attribute, "Attribute", sheet.known_attributes())
            yield Problem("error", fault, ("feat points", pool.attribute))
    for group in pools.groups(sheet):
        if group.bought < 0:
            sold = f"Selling {counted(-group.bought, 'Feat Point')} of {group.name}"
            yield Problem("warning", f"{sold} needs the GM's leave.", ("feat points", group.name))
        for name, points in group.pools.items():
            about = ("feat points", name)
            if points > POOL_CAP:
                many = f"{name} has {points} Feat Points, and a pool holds {POOL_CAP} at most."
                yield Problem("error", many, about)
            used = name in sheet.levels() or any(gift.attribute == name for gift in sheet.gifts)
            if points and group.name == ALL_WAYS and not used:
                yield Problem("warning", f"{name} has Feat Points but no level or Gift.", about)


def _gifts(sheet: Noble) -> Iterator[Problem]:
    for gift in sheet.gifts:
        about = ("gifts", gift.name)
        yield from (Problem("warning", doubt, about) for doubt in gift.doubts())
        if gift.attribute not in sheet.known_attributes():
            own = f"{gift.name} works like {gift.attribute}, which is taken as your own Power."
            yield Problem("warning", own, about)


def _foci(sheet: Noble) -> Iterator[Problem]:
    gifts = [gift.name for gift in sheet.gifts]
    placed: set[str] = set()
    levels, points = Counter(sheet.levels()), Counter(pools.bought_pools(sheet))
    for focus in sheet.foci:
        faults = []
        for name in focus.gifts:
            if not match(name, gifts):
                faults.append(f"{focus.name} holds “{name}”, which is not among the Gifts.")
            elif fold(name) in placed:
                faults.append(f"{name} cannot be in two Foci.")
            placed.add(fold(name))
        if focus.yields and focus.yields not in sheet.known_attributes():
            faults.append(unknown(focus.yields, "Attribute", sheet.known_attributes()))
        if focus.lodged and not focus.logrus_given:
            faults.append(f"{focus.name} is not Logrus-given, so it can hold only Gifts.")
        for each in focus.lodged:
            levels[each.attribute] -= each.levels
            points[each.attribute] -= each.feat_points
            if min(levels[each.attribute], points[each.attribute]) < 0:
                faults.append(f"{focus.name} holds more {each.attribute} than {sheet.name} has.")
        yield from (Problem("error", fault, ("foci", focus.name)) for fault in faults)


def _handicaps(sheet: Noble) -> Iterator[Problem]:
    for limitation in sheet.limitations:
        about = ("limitations", limitation.name)
        if limitation.points not in LIMITATION_POINTS:
            grant = f"A Limitation grants 1 to 3 Feat Points, not {limitation.points}."
            yield Problem("error", grant, about)
        if limitation.attribute not in sheet.known_attributes():
            fault = unknown(limitation.attribute, "Attribute", sheet.known_attributes())
            yield Problem("error", fault, about)
    if len(sheet.codes) > USUAL_CODES:
        yield Problem("warning", "Even an elder seldom has more than two Codes.", ("codes",))
