"""What an item, a creature or a Shadow costs, and what is amiss in how it is built."""

from collections.abc import Iterable, Iterator

from kolvir.base.words import listed, nearest
from kolvir.books.diceless.rules.qualities import (
    OF_ITEMS,
    OF_SHADOWS,
    PLAIN_SHADOW,
    STACKING,
    Quantity,
    known_quality,
)
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import Character, Item, Quality, Shadow
from kolvir.core.sheets import Problem


def _quality_cost(quality: Quality, settings: Settings) -> int:
    return (settings.price_of(quality.name) or 0) if quality.cost is None else quality.cost


def qualities_of(held: Item | Shadow) -> tuple[Quality, ...]:
    """A Shadow that has qualities but names no kind is a personal one."""
    rows = {known.row for one in held.qualities if (known := known_quality(one.name))}
    if isinstance(held, Shadow) and held.qualities and "Kind" not in rows:
        return (Quality(name=PLAIN_SHADOW), *held.qualities)
    return held.qualities


def built_cost(held: Item | Shadow, settings: Settings) -> int:
    times = settings.quantities.of(held.quantity) if isinstance(held, Item) else 1
    return times * sum(_quality_cost(one, settings) for one in qualities_of(held))


def cost_of(held: Item | Shadow, settings: Settings) -> int:
    """What the sheet says, or else what its qualities come to."""
    return held.cost or built_cost(held, settings)


def qualities_in_words(held: Item | Shadow, settings: Settings) -> str:
    """`Double Damage 2, Mobility 1; horde ×3`. Empty for a bare name and cost."""
    parts = [", ".join(f"{q.name} {_quality_cost(q, settings)}" for q in qualities_of(held))]
    if isinstance(held, Item) and held.quantity is not Quantity.ONE:
        times = f" ×{settings.quantities.of(held.quantity)}" if held.qualities else ""
        parts.append(held.quantity.lower() + times)
    if isinstance(held, Shadow) and held.speed != 1:
        parts.append(f"time runs at {held.speed:g} to Amber’s 1")
    return "; ".join(filter(None, parts))


def no_price(name: str, priced: Iterable[str]) -> str:
    """The error for a power or a quality that has neither a price nor a stated cost."""
    near = nearest(name, priced)
    fix = f"Did you mean “{near}”? If not, give" if near else "Give"
    return f"“{name}” has no price. {fix} its cost."


def holding_problems(sheet: Character, settings: Settings) -> Iterator[Problem]:
    for held in sheet.built:
        about = ("items" if isinstance(held, Item) else "shadows", held.name)
        yield from _quality_problems(held, settings, about)
        built = built_cost(held, settings)
        if held.qualities and held.cost not in (0, built):
            message = (
                f"{held.name} is counted at {held.cost}, as the sheet says, "
                f"but its qualities come to {built}."
            )
            yield Problem("warning", message, about)


def _quality_problems(
    held: Item | Shadow, settings: Settings, about: tuple[str, str]
) -> Iterator[Problem]:
    table = OF_ITEMS if isinstance(held, Item) else OF_SHADOWS
    rows: dict[str, list[str]] = {}
    for quality in held.qualities:
        known, price = known_quality(quality.name), settings.price_of(quality.name)
        what = f"{held.name}: “{quality.name}”"
        if price is None and quality.cost is None:
            names = [one.name for one in table] + [one.name for one in settings.qualities]
            yield Problem("error", f"{held.name}: {no_price(quality.name, names)}", about)
        elif price is not None and quality.cost not in (None, price):
            message = f"{what} is counted at {quality.cost}, but its price is {price}."
            yield Problem("warning", message, about)
        if known and known not in table:
            whose = "a Shadow" if isinstance(held, Item) else "an item or a creature"
            yield Problem("warning", f"{what} is a quality of {whose}.", about)
        elif known:
            row = known.name if known.row in STACKING else known.row
            rows.setdefault(row, []).append(known.name)
    for names in rows.values():
        if len(names) > 1:
            message = f"{held.name} pays for {listed(names)}. The highest alone would do."
            yield Problem("warning", message, about)
