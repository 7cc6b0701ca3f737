"""Whether an item is a factor in a fight: a sharper blade or better armour is one step."""

from collections.abc import Iterable
from dataclasses import dataclass

from kolvir.base.words import listed
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.qualities import KnownQuality, known_quality
from kolvir.books.diceless.sheet import Item

_USEFUL_ROWS = {
    Arena.WARFARE: ("Damage", "Armour", "Combat"),
    Arena.STRENGTH: ("Vitality", "Armour"),
    Arena.PSYCHE: ("Psychic defence", "Psychic sense"),
}
"""Ours: the rows of the table of qualities that matter in each kind of fight."""


@dataclass(frozen=True)
class Advice:
    is_step: bool
    words: str


def useful_qualities(item: Item, arena: Arena) -> list[KnownQuality]:
    known = (known_quality(one.name) for one in item.qualities)
    return [one for one in known if one and one.row in _USEFUL_ROWS[arena]]


def advise(item: Item, against: Iterable[Item], arena: Arena) -> Advice:
    """It is a step if, in a row that matters here, it is better than all that the foe has."""
    ours = useful_qualities(item, arena)
    if not ours:
        if house := [one.name for one in item.qualities if not known_quality(one.name)]:
            return Advice(False, f"Your call: it has {listed(house)}.")
        if item.qualities:
            return Advice(False, f"Not worth counting: nothing in it helps in {arena.title()}.")
        return Advice(False, "Your call: the sheet gives it no qualities.")
    theirs = [(one, foe.name) for foe in against for one in useful_qualities(foe, arena)]
    better, matched = [], []
    for own in ours:
        rivals = [pair for pair in theirs if pair[0].row == own.row]
        best, owner = max(rivals, key=lambda pair: pair[0].price, default=(None, ""))
        if best is None:
            better.append(f"{own.name}, which the foe cannot match")
        elif own.price > best.price:
            better.append(f"{own.name} beats {best.name} ({owner})")
        else:
            matched.append(f"{own.name} does not beat {best.name} ({owner})")
    verdict = "Worth counting" if better else "Not worth counting"
    return Advice(bool(better), f"{verdict}: {'; '.join(better or matched)}.")
