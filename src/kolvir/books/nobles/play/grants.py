"""What only the GM may allow in a player's change to their sheet."""

from collections.abc import Iterator

from kolvir.base.words import counted
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.sheet import Noble


def needs_granting(before: Noble, after: Noble, in_play: bool) -> Iterator[str]:
    """A first sheet may take whatever the rules price."""
    for gift in after.gifts:
        special = gift.price is not None or gift.trivial or gift.adjustment
        if special and gift not in before.gifts:
            yield f"It sets its own price of {gift.cost} on {gift.name}."
    if not in_play:
        return
    if (before.prince, before.creature) != (after.prince, after.creature):
        yield "It changes whether they are a Prince or a creature, and so their limits."
    for pillar, level in after.pillar_levels.items():
        if level and not before.pillar_levels.get(pillar):
            yield f"It takes a first level of {pillar}, which only an initiate can have."
    if before.feat_points != after.feat_points:
        sizes = pools.bought_pools(after)
        for name, size in pools.bought_pools(before).items():
            if sizes.get(name, 0) < size:
                yield f"It takes {counted(size - sizes.get(name, 0), 'Feat Point')} out of {name}."
    for limitation in after.limitations:
        if limitation not in before.limitations:
            points = counted(limitation.points, "Feat Point")
            yield f"It claims {points} for the Limitation “{limitation.name}”."
    kept = {limitation.name for limitation in after.limitations}
    for limitation in before.limitations:
        if limitation.name not in kept:
            yield f"It drops the Limitation “{limitation.name}”."
