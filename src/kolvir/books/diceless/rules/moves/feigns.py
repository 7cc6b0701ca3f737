"""Pretending to be worse or better than you are, on top of any move.

In these rows `takes` is the least harm from a foe who attacks, and any harm is a grade worse.
"""

from enum import StrEnum

from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.rows import (
    AHEAD,
    ANY,
    CLOSE,
    FAR_WORSE,
    WORSE,
    If,
    Move,
    Row,
    Then,
)
from kolvir.books.diceless.rules.wounds import Harm

_, SCRATCH, WOUND, SERIOUS, GRAVE = Harm
BELIEVED = Then.CONVINCES


class Feign(StrEnum):
    NONE = "no pretence"
    MODEST = "a little worse than I am"
    HOPELESS = "far worse than I am"
    GRAND = "better than I am"

    @property
    def words(self) -> str:
        """What follows “pretend to be”, whoever reads it."""
        return "no better or worse" if self is Feign.NONE else self.removesuffix(" than I am")


SEEMS = {Feign.NONE: 0, Feign.MODEST: -2, Feign.HOPELESS: -6, Feign.GRAND: 3}
"""Steps added to the gap that a foe who is convinced believes in."""

# fmt: off
INFERIORITY = {
    Arena.WARFARE: Move("feigned inferiority", "Fence below your best.", (
        Row(AHEAD, "{me} can look as clumsy as they like, at no risk.",
            then=BELIEVED),
        Row(CLOSE + WORSE, "Holding back gets {me} hurt sooner, and worse.",
            takes=WOUND, then=BELIEVED),
        Row(FAR_WORSE, "Holding back against {foe} can get {me} killed.",
            takes=GRAVE, then=Then.IS_KILLED),
    )),
    Arena.STRENGTH: Move("feigned inferiority", "Pretend to be weaker.", (
        Row(AHEAD, "{me} can seem as weak as they like.", then=BELIEVED),
        Row(ANY, "Unless {foe} is merciful, seeming weak costs {me} broken bones.",
            takes=SERIOUS, then=BELIEVED),
    )),
    Arena.PSYCHE: Move("feigned inferiority", "Give a little away.", (
        Row(AHEAD, "{me} gives away only what they choose.", then=BELIEVED),
        Row(ANY, "{me} takes a knock, to look the part.", takes=SCRATCH, then=BELIEVED),
    )),
}

SUPERIORITY = {
    Arena.WARFARE: Move("feigned superiority", "Borrow a master’s style.", (
        Row(AHEAD, "{me} carries off the borrowed style, at no risk.", then=BELIEVED),
        Row(CLOSE, "The borrowed style looks well, and guards {me} less well.",
            takes=SCRATCH, then=BELIEVED),
        Row(WORSE, "{foe} sees through the borrowed style.", takes=WOUND),
        Row(FAR_WORSE, "Posing in front of {foe} is a good way for {me} to die.",
            takes=GRAVE, then=Then.IS_KILLED),
    )),
    Arena.STRENGTH: Move("feigned superiority", "Nobody can fake Strength.", (
        Row(ANY, "Nobody can fake Strength."),
    )),
    Arena.PSYCHE: Move("feigned superiority", "Wear a greater mind’s manner.", (
        Row(AHEAD, "{me} is believed, and {foe} may want out.", then=BELIEVED),
        Row(ANY, "{foe} comes in hard, at a defence that {me} cannot make.", (If.FOE_OPEN,),
            takes=WOUND),
        Row(CLOSE, "{me} is believed, if {foe} knows whose manner it is.", then=BELIEVED),
        Row(ANY, "A better mind is not impressed."),
    )),
}
# fmt: on


def table(feign: Feign, arena: Arena) -> Move | None:
    if feign is Feign.NONE:
        return None
    return (SUPERIORITY if feign is Feign.GRAND else INFERIORITY)[arena]
