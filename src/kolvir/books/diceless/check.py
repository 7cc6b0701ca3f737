"""What a sheet costs, the Stuff that is left, and the rules that it breaks."""

from collections.abc import Iterator

from kolvir.base.words import counted, listed
from kolvir.books.diceless.holdings import cost_of, holding_problems, no_price, qualities_in_words
from kolvir.books.diceless.rules.powers import NEEDS, POWERS, known_power
from kolvir.books.diceless.settings import Prices, Settings
from kolvir.books.diceless.sheet import (
    ADVANCEMENT,
    ATTRIBUTES,
    Character,
    Contribution,
    Item,
    Npc,
    Power,
    Shadow,
    stuff_words,
)
from kolvir.core.sheets import Audit, Cost, Problem, figure


def audit(sheet: Character, settings: Settings) -> Audit:
    left, held = balance(sheet, settings), stuff(sheet, settings)
    attributes = {}
    for name in ATTRIBUTES:
        attribute = sheet.attribute(name)
        attributes[name] = {
            "points": None if attribute.rank_only else settings.cost(attribute),
            "rank": attribute.rank and figure(attribute.rank),
        }
    remark = "Ranks alone, so no points to add up" if held is None else _stuff_remark(held)
    if advanced := any(given.name == ADVANCEMENT for given in sheet.contributions):
        remark += ", as last told. The GM keeps the true total"
    added_up = left is not None and not advanced
    return Audit(
        lines=costs(sheet, settings) if added_up else [],
        budget=budget(sheet, settings) if added_up else None,
        problems=[
            *_power_problems(sheet, settings.prices),
            *holding_problems(sheet, settings),
            *_balance_problems(sheet, settings),
        ],
        details={"stuff": held, "attributes": attributes},
        remark=remark,
    )


def costs(sheet: Character, settings: Settings) -> list[Cost]:
    """Every line but Stuff."""
    attributes = {name.title(): sheet.attribute(name) for name in ATTRIBUTES}
    return [
        *(
            Cost(name if held.ranked else f"{name}: {held.level}", settings.cost(held))
            for name, held in attributes.items()
        ),
        *(Cost(power.name, power_cost(power, sheet, settings.prices)) for power in sheet.powers),
        *(_built_line(held, settings) for held in sheet.built),
        *(Cost(ally.name, ally.cost) for ally in sheet.allies),
        *(Cost(str(bid), bid.cost) for bid in sheet.lots),
        *(Cost(given.name, -returned(given, settings)) for given in sheet.contributions),
    ]


def _built_line(held: Item | Shadow, settings: Settings) -> Cost:
    name = f"{held.name} ({qualities_in_words(held, settings)})" if held.qualities else held.name
    return Cost(name, cost_of(held, settings))


def returned(contribution: Contribution, settings: Settings) -> int:
    return settings.contribution if contribution.returns is None else contribution.returns


def budget(sheet: Character, settings: Settings) -> int:
    return settings.budget if sheet.budget is None else sheet.budget


def has_bare_rank(sheet: Character) -> bool:
    return any(sheet.attribute(name).rank_only for name in ATTRIBUTES)


def balance(sheet: Character, settings: Settings) -> int | None:
    """The points left over. None for an NPC, or where a rank has no points to go with it."""
    if isinstance(sheet, Npc) or has_bare_rank(sheet):
        return None
    return budget(sheet, settings) - int(sum(line.cost for line in costs(sheet, settings)))


def stuff(sheet: Character, settings: Settings) -> int | None:
    """Good is positive. A stated value is kept even where it does not balance."""
    if isinstance(sheet, Npc):
        return sheet.stuff or 0
    return balance(sheet, settings) if sheet.stuff is None else sheet.stuff


def power_cost(power: Power, sheet: Character, prices: Prices) -> int:
    """What the sheet says, or else the price. A basic power is free beside its advanced form."""
    known = known_power(power.name)
    advanced = _listed_as(f"Advanced {known}", sheet)
    if known and advanced and not _paid_in_two_parts(known, advanced, prices):
        return 0
    if power.cost is not None:
        return power.cost
    return prices.of(known) if known else 0


def _listed_as(known: str, sheet: Character) -> Power | None:
    return next((power for power in sheet.powers if known_power(power.name) == known), None)


def _paid_in_two_parts(basic: str, advanced: Power, prices: Prices) -> bool:
    """As in `Pattern: 50, Advanced Pattern: 25`."""
    return advanced.cost == prices.of(f"Advanced {basic}") - prices.of(basic)


def _power_problems(sheet: Character, prices: Prices) -> Iterator[Problem]:
    seen = set()
    for power in sheet.powers:
        about = ("powers", power.name)
        known = known_power(power.name)
        if known is None:
            if power.cost is None:
                yield Problem("error", no_price(power.name, POWERS), about)
            continue
        if known in seen:
            yield Problem("error", f"{known} is listed twice. Keep one.", about)
        seen.add(known)
        basic = known.removeprefix("Advanced ")
        in_parts = (
            basic != known and _listed_as(basic, sheet) and _paid_in_two_parts(basic, power, prices)
        )
        counted_at = power_cost(power, sheet, prices)
        included = not counted_at and _listed_as(f"Advanced {known}", sheet)
        if counted_at != prices.of(known) and not (in_parts or included):
            message = (
                f"{known} is counted at {counted_at}, as the sheet says, "
                f"but its price in this campaign is {prices.of(known)}."
            )
            yield Problem("warning", message, about)
    for name, needed in NEEDS.items():
        if name in sheet.known_powers and needed not in sheet.known_powers:
            message = f"{name} needs {needed}. Add {needed}, or give up {name}."
            yield Problem("error", message, ("powers", name))


def _balance_problems(sheet: Character, settings: Settings) -> Iterator[Problem]:
    if isinstance(sheet, Npc):
        return
    left = balance(sheet, settings)
    if left is None:
        unpriced = [name for name in ATTRIBUTES if sheet.attribute(name).rank_only]
        if any(sheet.attribute(name).points for name in ATTRIBUTES):
            names = listed(name.title() for name in unpriced)
            message = f"The sheet cannot be added up: there is a rank but no points for {names}."
            yield Problem("warning", message, (unpriced[0],))
    elif sheet.stuff is not None and sheet.stuff != left:
        difference = counted(abs(sheet.stuff - left), "point")
        message = (
            f"The sheet says {stuff_words(sheet.stuff)} Stuff, but its points leave "
            f"{stuff_words(left)} Stuff: a difference of {difference}."
        )
        yield Problem("error", message, ("stuff",))


def _stuff_remark(held: int) -> str:
    if not held:
        return "Zero Stuff"
    return f"{counted(abs(held), 'point')} of {'Good' if held > 0 else 'Bad'} Stuff"
