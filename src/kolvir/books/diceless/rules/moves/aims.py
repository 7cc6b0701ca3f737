"""What one mind can do to another, and what each thing takes."""

from collections.abc import Set
from dataclasses import dataclass
from enum import StrEnum

from kolvir.books.diceless.rules.measure import CLEAR, OVERWHELMING, SLIGHT, VAST
from kolvir.books.diceless.rules.moves.rows import If
from kolvir.books.diceless.rules.wounds import Harm


class Aim(StrEnum):
    NAME = "learn their name"
    ORIGINS = "learn their origins"
    FOCUS = "learn what drives them"
    FACTS = "learn something specific"
    FORGET = "make them forget"
    ALTER = "alter their memories"
    SUGGEST = "plant a suggestion"
    SUGGEST_MANY = "plant several suggestions"
    BODY = "assault their body"
    MIND = "assault their mind"
    MINDLOCK = "lock their mind"
    POSSESS = "possess them"
    LEAVE = "strike and break contact"


@dataclass(frozen=True)
class Reach:
    """What an aim needs, how long it takes, and what the GM should bear in mind."""

    least: int
    """The least lead, in steps, at which an attack that gets through can do it."""
    subdued: bool
    """Only to a mind that is locked, or gives way."""
    takes: str
    cue: str


_ANY = -99

# fmt: off
REACH = {
    Aim.NAME: Reach(_ANY, False, "an instant",
        "A name is hard to get only from someone unsure who they are."),
    Aim.ORIGINS: Reach(_ANY, False, "a moment", "Bloodline and origins, with the name."),
    Aim.FOCUS: Reach(_ANY, False, "a moment",
        "Only what the victim believes: worries, faces and feelings, never names or figures."),
    Aim.FACTS: Reach(_ANY, False, "long enough to matter",
        "Names, dates, places or plans, read while holding the victim off."),
    Aim.FORGET: Reach(CLEAR, True, "a long time",
        "Only specific facts go, never the sense of self. The loss is fairly hard to notice, "
        "and harder to repair."),
    Aim.ALTER: Reach(CLEAR, True, "longer still",
        "Anything can be changed, even who won. It is very hard to notice, and all but "
        "impossible to repair."),
    Aim.SUGGEST: Reach(VAST, True, "a minute",
        "It must be something that the victim could accept. Otherwise it is distorted, or "
        "comes only as a dream."),
    Aim.SUGGEST_MANY: Reach(OVERWHELMING, True, "a minute",
        "Each must be something that the victim could accept."),
    Aim.BODY: Reach(_ANY, False, "an instant", "Wounds open as if an unseen hand made them."),
    Aim.MIND: Reach(_ANY, False, "an instant",
        "The attacker chooses the form of the damage, from a headache to a lasting terror."),
    Aim.MINDLOCK: Reach(-SLIGHT, False, "long enough to matter",
        "The victim can think and use powers of the mind, but is helpless against a blow."),
    Aim.POSSESS: Reach(VAST, True, "a minute",
        "The possessor has the victim’s reflexes and powers but no memories, and their own body "
        "lies helpless. It ends when the contact does."),
    Aim.LEAVE: Reach(_ANY, False, "an instant", "Whoever wins an attack may break contact."),
}
# fmt: on

DEPTHS = tuple(Aim)[: tuple(Aim).index(Aim.BODY)]
"""The leeches, shallowest first. Each includes those before it."""
READINGS = DEPTHS[: DEPTHS.index(Aim.FORGET)]
ASSAULTS = (Aim.BODY, Aim.MIND)

ASSAULT_HARM = {
    -3: Harm.SCRATCH,
    -2: Harm.SCRATCH,
    -1: Harm.WOUND,
    0: Harm.WOUND,
    1: Harm.WOUND,
    2: Harm.SERIOUS,
    3: Harm.GRAVE,
}
"""By the gap, for an assault that gets through."""


def achieved(
    aim: Aim, steps: int, through: bool, subdued: bool, circumstances: Set[If]
) -> Aim | None:
    """The aim, or else the nearest lesser thing that is in reach."""
    if through:
        return next((a for a in (aim, *_lesser(aim)) if _in_reach(a, steps, subdued)), None)
    if aim not in DEPTHS or steps <= (-CLEAR if If.FOE_DEFENDS in circumstances else -VAST):
        return None
    # The shallowest things leak out even of a mind that keeps the attack off.
    careless = steps >= -SLIGHT and If.FOE_DEFENDS not in circumstances
    return Aim.ORIGINS if careless and aim is not Aim.NAME else Aim.NAME


def _lesser(aim: Aim) -> tuple[Aim, ...]:
    if aim in DEPTHS:
        return DEPTHS[: DEPTHS.index(aim)][::-1]
    return (Aim.MINDLOCK,) if aim is Aim.POSSESS else ()


def _in_reach(aim: Aim, steps: int, subdued: bool) -> bool:
    return steps >= REACH[aim].least and (subdued or not REACH[aim].subdued)
