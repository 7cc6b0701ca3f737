"""The Gift calculator."""

from kolvir.base.words import with_sign
from kolvir.books.nobles.files.gift_terms import read_gift
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.pools import POINTS_PER_FOCUS_POINT
from kolvir.core.blocks import Block, Figures, Grid, Report
from kolvir.reading.node import Node


def gift(terms: str) -> Report:
    """Price a Gift in Nobles of Amber, and show the working.

    Example: kolvir gift "Aspect 6, permanent, local, limited"

    Parameters
    ----------
    terms
        An Attribute and its level, then modifiers, with commas between: penetration N,
        resistance N, speed N; permanent, voluntary, impractical or hard; limitless,
        shadow-bounded, local, targeted or self-bounded; flexible, adaptable, limited or trick;
        rare; several powers or all powers; trivial, adjustment N or price N.
    """
    return priced(read_gift("This Gift", Node(terms)))


def priced(gift: Gift) -> Report:
    steps, held = gift.price_steps(), gift.cost // POINTS_PER_FOCUS_POINT
    data = {
        "terms": gift.terms(),
        "cost": gift.cost,
        "lines": [{"item": step.item, "cost": step.cost} for step in steps],
        "feat_points_as_focus": held,
    }
    rows = [(step.item, with_sign(int(step.cost))) for step in steps]
    blocks: list[Block] = [
        Figures([("Cost", str(gift.cost)), ("Feat Points as a Focus", str(held))]),
        Grid(("Working", "Points"), rows),
    ]
    return Report(data, blocks, gift.doubts())
