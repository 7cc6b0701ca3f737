"""The open rules, as tables for the GM's screen."""

from kolvir.books.fudge.rules import costs
from kolvir.books.fudge.rules.dice import chance_of_at_least, percent
from kolvir.books.fudge.rules.levels import LEVELS, signed
from kolvir.books.fudge.rules.order import STANCES
from kolvir.books.fudge.rules.wounds import TRACK, box_counts, damage_range
from kolvir.books.fudge.settings import Settings, Stunt
from kolvir.books.fudge.sheet import WoundBoxes
from kolvir.core.blocks import Block, Grid, Points
from kolvir.core.sheets import figure

STUNTS: dict[Stunt, tuple[str, str]] = {
    # its price, and what it does
    "feint": (
        "−1",
        "No damage. The margin adds to an attack on that foe with your next action.",
    ),
    "riposte": ("−1 and your next phase", "A rolled defence. If it beats the attack, it hits."),
    "lunge": ("−1 and your next phase", "Attack now, in a phase where you have no action."),
    "study": ("Any phases but one", "+1 to attack one foe, for each of them that has come."),
    "fortify": ("Any phases but one", "+1 to defend against one foe, for each that has come."),
}

_PLUSSES = [
    "Once each in a round, a FUDGE point buys an extra plus, and so does −1 on the round’s rolls.",
    "Barter: give up a plus to move another die one rung. Only this reaches the ++ phase.",
]
_EXTRA_DICE = [
    "Once each in a round, a FUDGE point buys an extra die, and so does −1 on the round’s rolls."
]
_PRECEDENCE = [
    "A plus that is left may be exchanged for a FUDGE point that lasts for the round.",
    "Precedence is 3, plus your actions, less your spare dice. The lowest goes first in a phase.",
    "Giving up a phase lowers precedence by 2, and a FUDGE point lowers it by 1.",
]
_ACTIONS = [
    "Cover ground; or step and fight; or stay put to prepare or use a power. Banter is free.",
    "Attack: skill and 4dF against the defender’s skill, who may roll too, for good or ill.",
    "A margin of 0 deals 1. Above 0, damage is the margin, plus weapon, less armour, at least 1.",
    "Situation: ±1 for a solid advantage, ±2 for an overwhelming one.",
    "Bare hands against a weapon are at −1, unless the skill needs no weapon.",
]
_POINTS = [
    "A FUDGE point adds 1 to a roll, invokes a story element, or lowers an incoming wound a level.",
    "Four FUDGE points cost one character point.",
    "A debt brings the largest Flaw that it covers, and four anti-FUDGE points a point left over.",
]
_GEAR = [
    ("−1", "Unarmed (0 for stun damage)", ""),
    ("0", "Light or medium", "None"),
    ("+1", "Heavy", "Leather or chain"),
    ("+2", "Very heavy: may hamper defence", "Plate: may hamper attack"),
    ("+3 or +4", "A big gun, or a legend", "Seamless"),
]


def reference(settings: Settings) -> list[Block]:
    pool = "Roll 4dF. You act in the phase of each face that shows, and in the −− phase."
    stunts = [(stunt.capitalize(), *STUNTS[stunt]) for stunt in STUNTS if stunt in settings.stunts]
    wounds = [
        (level, damage_range(level), str(boxes), signed(TRACK[level][1]))
        for level, boxes in box_counts(WoundBoxes()).items()
    ]
    return [
        Grid(("Level", "Number"), [(level, signed(n)) for level, n in LEVELS.items()], "Levels"),
        Grid(
            ("4dF gives at least", "Chance"),
            [(signed(total), percent(chance_of_at_least(total))) for total in range(4, -4, -1)],
            "The dice",
        ),
        Points([pool, *(_PLUSSES if settings.barter else _EXTRA_DICE), *_PRECEDENCE], "Initiative"),
        Points(_ACTIONS, "Phase actions and attacks"),
        Grid(
            ("Stance", "Attack", "Defence"),
            [(stance.capitalize(), signed(n), signed(-n)) for stance, n in STANCES.items()],
            "Stances",
            "A stance lasts until you next act.",
        ),
        *([Grid(("Stunt", "Price", "Effect"), stunts, "Stunts")] if stunts else []),
        Grid(
            ("Wound", "Damage", "Boxes", "Penalty"),
            wounds,
            "Wounds",
            "With its boxes full, a wound is a level worse. Only the worst penalty counts. "
            "Incapacitated, each Vital roll costs a FUDGE point. Near Death, you can do nothing.",
        ),
        Grid(("Damage", "Weapon", "Armour"), _GEAR, "Weapons and armour"),
        Points(_POINTS, "FUDGE points and debt"),
        *_prices(),
    ]


def _prices() -> list[Block]:
    opportunities = [
        (effort.capitalize(), *(f"{rank} ({costs.OPPORTUNITIES[rank]})" for rank in ranks))
        for effort, ranks in costs.RANKS.items()
    ]
    return [
        Grid(
            ("Level", "Colour skill", "Vital skill", "Colour Vocation", "Vital Vocation"),
            [(level, *(str(figure(n)) for n in row)) for level, row in costs.SKILLS.items()],
            "Skills and Vocations",
            "Untrained, a Colour skill is Mediocre and a Vital one Poor.",
        ),
        Grid(
            ("Level", *map(str.capitalize, costs.SCOPES)),
            [(level, *map(str, row)) for level, row in costs.TRAITS.items()],
            "Intrinsics and Flaws",
            "A Flaw gives back what an Intrinsic would cost.",
        ),
        Grid(
            ("Level", *map(str.capitalize, costs.QUALITY_SCOPES)),
            [(level, *(str(figure(n)) for n in row)) for level, row in costs.QUALITIES.items()],
            "Qualities of a Resource",
            "Add up a Resource’s qualities, then round up.",
        ),
        Grid(
            ("Effort", *map(str.capitalize, costs.AVAILABILITIES)), opportunities, "Opportunities"
        ),
    ]
