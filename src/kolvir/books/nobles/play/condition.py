"""How a character stands, as far as one view knows."""

from dataclasses import dataclass

from kolvir.base.words import counted, listed
from kolvir.books.nobles.play import fights, shelves, standing_effects
from kolvir.books.nobles.play.character import character, fortune_holds
from kolvir.books.nobles.play.disclosures import contents
from kolvir.books.nobles.play.feat_points import FRESH, tiredness
from kolvir.books.nobles.rules.attributes import FORTUNE
from kolvir.books.nobles.rules.wounds import health_boxes
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.blocks import Block, Boxes, Grid, Points, Track
from kolvir.core.time import place_of, span
from kolvir.core.views import View


@dataclass(frozen=True)
class Gauge:
    """One Attribute and its pool of Feat Points, as a screen shows them."""

    attribute: str
    level: int
    size: int
    word: str
    left: int | None
    """None where this view is not shown the number."""
    cards: tuple[str, ...]


def gauges(view: View, who: str) -> list[Gauge]:
    me, settings = character(view.facts, who), view.facts.one(SETTINGS)
    felt, sizes = view.facts.one(shelves.FELT, who), me.pools()
    piles = view.facts.one(shelves.PILES, who).cards if settings.tarot else {}
    found = []
    for name in me.levels | sizes:
        size, left = sizes.get(name, 0), None
        if view.is_gm:
            left = me.left(view.facts, name)
            word = tiredness(left, size)
        elif name == FORTUNE:
            word = "hidden"
        elif not size:
            word = "none"
        else:
            word = felt.words.get(name, FRESH)
            # A pool that was tired before the numbers were opened has none to show yet.
            if settings.pools_in_numbers:
                left = felt.left.get(name, size if word == FRESH else None)
        found.append(Gauge(name, me.level(name), size, word, left, piles.get(name, ())))
    return found


def wound_tracks(view: View, who: str) -> list[Track]:
    marked = view.facts.one(shelves.HEALTH, who).marked
    boxes = health_boxes(view.facts.need(SHEETS, who).aspect)
    return [Track(kind.title(), n, min(marked.get(kind, 0), n)) for kind, n in boxes.items()]


def remarks(view: View, who: str) -> list[str]:
    facts, fate = view.facts, view.facts.one(shelves.FATE, who)
    notes = ["Dead."] if facts.one(shelves.HEALTH, who).dead else []
    if effort := facts.get(shelves.LASTING_SPENDS, who):
        points = f" of {counted(effort.points, 'Feat Point')}" if view.is_gm else ""
        notes.append(f"Keeping up an effort{points} in {effort.attribute}.")
    if (guard := facts.get(shelves.GUARDS, who)) and guard.using:
        notes.append(f"On guard, and {fights.describe_guard(guard)}.")
    if offer := facts.get(shelves.OFFERS, who):
        helping = "Pretending to help" if offer.sabotage else "Ready to help"
        notes.append(f"{helping} {view.name(offer.leader)}.")
    for stray in facts.all(shelves.STRAYS).values():
        if stray.owner == who:
            holder = f": {view.name(stray.holder)} has it" if stray.holder else ""
            notes.append(f"Without {stray.name}{holder}.")
        elif stray.holder == who:
            notes.append(f"Has {stray.name}, which holds {contents(stray)}.")
    if experience := facts.one(shelves.EXPERIENCE, who).points:
        notes.append(f"{counted(experience, 'Experience Point')} to spend.")
    if fate.fortune_lost or fate.fortune_points_lost:
        notes.append("Fortune is secretly lowered.")
    if fate.madness:
        notes.append(f"Recovering from the Logrus for another {span(fate.madness)}.")
    if view.is_gm and not fortune_holds(facts, who):
        notes.append(f"In {place_of(facts, who).name}, where Fortune fails.")
    return notes


def condition(view: View, who: str) -> list[Block]:
    if view.facts.get(SHEETS, who) is None:
        return []
    pools = gauges(view, who)
    rows = [
        (
            gauge.attribute,
            str(gauge.level),
            gauge.word if gauge.left is None else f"{gauge.left} of {gauge.size}",
        )
        for gauge in pools
    ]
    effects = [e for e in view.facts.all(shelves.STANDING).values() if e.owner == who]
    lists = {
        "Just now": remarks(view, who),
        "Wards, spells and things made": [
            standing_effects.described(view, effect) for effect in effects
        ],
        "Tarot piles": [f"{g.attribute}: {listed(g.cards)}" for g in pools if g.cards],
    }
    return [
        Grid(("Attribute", "Level now", "Feat Points"), rows, "In play"),
        Boxes(wound_tracks(view, who), "Wounds"),
        *(Points(items, title) for title, items in lists.items() if items),
    ]
