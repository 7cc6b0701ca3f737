"""The moves of a fight with weapons."""

from kolvir.books.diceless.rules.clock import Stance
from kolvir.books.diceless.rules.moves.rows import (
    AHEAD,
    ANY,
    BEHIND,
    BETTER,
    CLOSE,
    EVEN,
    FAR_BETTER,
    FAR_WORSE,
    JUST_BETTER,
    JUST_WORSE,
    WORSE,
    YIELD,
    If,
    Move,
    Question,
    Row,
    Then,
)
from kolvir.books.diceless.rules.wounds import Harm

_, SCRATCH, WOUND, SERIOUS, GRAVE = Harm

# fmt: off
_TOO_SPENT = Row(ANY, "{me} cannot keep it up any longer.", (If.SPENT,), takes=SCRATCH)
_NO_WAY_OUT = Row(ANY, "{foe} is far too good to get away from, unless you let {me} run.",
                  (If.OVERWHELMED,), takes=SERIOUS)

PURE_DEFENSIVE = Move(
    "pure defensive", "Stay alive, and let them come to you.",
    (
        Row(ANY, "Nobody attacks {me}.", (If.FOE_DEFENDS,)),
        Row(FAR_WORSE, "{foe} is so good that no guard holds.", takes=WOUND),
        _TOO_SPENT,
        Row(WORSE, "{foe} is good enough to force even this guard.", (If.FOE_PRESSES,),
            takes=SCRATCH),
        Row(WORSE + CLOSE, "{me}’s guard holds."),
        Row(BETTER, "{me} scores without leaving the guard.", deals=SCRATCH),
        Row(FAR_BETTER, "{me} scores at will without leaving the guard.", deals=WOUND),
    ),
    shows=(If.FOE_DEFENDS,), stance=Stance.DEFENCE, guards=True,
)

MEASURED_RETREAT = Move(
    "measured retreat", "Give ground. They overreach, or they leave you a way out.",
    (
        _NO_WAY_OUT,
        Row(FAR_WORSE, "{foe} follows, and is far too good.", (If.FOE_PRESSES,), takes=SERIOUS),
        Row(WORSE, "{foe} follows without overreaching.", (If.FOE_PRESSES,), takes=SCRATCH),
        Row(CLOSE + BETTER, "{foe} follows too far.", (If.FOE_PRESSES,), deals=WOUND),
        Row(FAR_BETTER, "{foe} follows much too far.", (If.FOE_PRESSES,), deals=SERIOUS),
        Row(ANY, "{foe} does not follow, so {me} has a way out.", then=Then.GAINS_ROOM),
    ),
    shows=(If.FOE_DEFENDS,), guards=True,
)

HASTY_ARMOUR = Move(
    "hasty armour", "Get behind whatever is to hand.",
    (
        Row(ANY, "Nobody attacks {me}.", (If.FOE_DEFENDS,)),
        Row(ANY, "{me}’s makeshift cover takes the first blows.", (If.FIRST_TIME,)),
        Row(FAR_WORSE, "{foe} gets round what is left of the cover.", takes=SERIOUS),
        _TOO_SPENT,
        Row(WORSE, "{foe} finds a gap in the cover.", takes=SCRATCH),
        Row(ANY, "{me}’s cover still holds."),
    ),
    shows=(If.FOE_DEFENDS,), guards=True,
)

# It only answers the foe, so it runs no risk of its own: the foe's row says what it takes.
FIGHT = Move(
    "fight", "Hold your ground, parry, and take what they give you.",
    (
        Row(BEHIND + JUST_WORSE + EVEN, "{me} finds no way through by skill alone."),
        Row(JUST_BETTER, "{me} is a shade quicker.", deals=SCRATCH),
        Row(BETTER, "{me} outfences {foe}.", deals=WOUND),
        Row(FAR_BETTER, "{me} outclasses {foe}.", deals=SERIOUS),
    ),
)

FEINT = Move(
    "feint", "Threaten one place and strike another.",
    (
        Row(FAR_WORSE, "{me}’s feint is plain to see.", takes=SERIOUS),
        Row(WORSE, "{foe} reads the feint.", takes=WOUND),
        Row(CLOSE, "{foe} guesses wrong about the feint.", (If.BITES,), deals=WOUND, foils=True),
        Row(CLOSE, "{foe} guesses right about the feint.", takes=WOUND),
        Row(AHEAD, "{foe} falls for the feint.", (If.BITES,), deals=SERIOUS),
        Row(AHEAD, "{foe} backs away from the feint.", then=Then.DRIVES_BACK),
    ),
    asks=Question.THRUST,
)

REVEALED_OPENING = Move(
    "revealed opening", "Seem to slip, and be ready when they lunge.",
    (
        Row(FAR_WORSE, "{foe} sees the trap, and uses it.", takes=SERIOUS),
        Row(WORSE, "{foe} takes the bait, and both are cut.", (If.BITES,),
            deals=SCRATCH, takes=WOUND, then=Then.GAINS_OPENING),
        Row(CLOSE, "{foe} takes the bait.", (If.BITES,),
            deals=WOUND, then=Then.GAINS_OPENING, foils=True),
        Row(AHEAD, "{foe} takes the bait.", (If.BITES,),
            deals=SERIOUS, then=Then.GAINS_OPENING, foils=True),
        Row(ANY, "{foe} lets the false opening pass."),
    ),
    asks=Question.OPENING,
)

ADVANCE = Move(
    "advance", "Press forward, and never let up.",
    (
        Row(BEHIND, "{me} advances on a better blade.", takes=SERIOUS),
        Row(CLOSE, "{me} advances on an equal, who is ready.", (If.BITES,), takes=WOUND),
        Row(CLOSE, "{me} advances on an equal, who looks for a trick.", deals=WOUND, takes=WOUND),
        Row(AHEAD, "{me}’s pressure tells.", deals=SERIOUS, then=Then.DRIVES_BACK),
    ),
    shows=(If.FOE_PRESSES,), asks=Question.THRUST,
)

ALL_OUT_ATTACK = Move(
    "all-out attack", "Forget your guard, and go for the kill.",
    (
        Row(BEHIND, "{me} charges onto a better blade.", takes=GRAVE),
        Row(CLOSE, "{me} is wide open, and {foe} takes the chance.", (If.BITES,),
            takes=GRAVE, seems=2),
        Row(JUST_BETTER, "{foe} hesitates, and {me}’s slight edge tells at once.",
            deals=SERIOUS, takes=SCRATCH, seems=2),
        Row(CLOSE, "{me} is wide open, but {foe} hesitates.", deals=WOUND, takes=SERIOUS, seems=2),
        Row(BETTER, "{me} takes a scratch to land a heavy blow.", deals=SERIOUS, takes=SCRATCH),
        Row(FAR_BETTER, "{me} does all the harm that a blade can.", deals=GRAVE),
    ),
    shows=(If.FOE_PRESSES, If.FOE_OVERCOMMITS), stance=Stance.OFFENCE, asks=Question.OPENING,
)

# Fingers on a long lever: only a vast gap in Strength counts, for either side.
_STRONG, _WEAK = (If.FAR_STRONGER,), (If.FAR_WEAKER,)
_BOUNCES = Row(BEHIND + CLOSE, "{foe}’s wrist is far stronger, and {me} is left open.", _WEAK,
               takes=SERIOUS)
_BOUNCES_OFF_WORSE = Row(BETTER, "Even a worse blade can cut {me} after that.", _WEAK, takes=WOUND)
_WASTED = Row(ANY, "Strength settles nothing here, and {me}’s chance is wasted.")

BEAT = Move(
    "beat", "Hammer their blade aside, or break it.",
    (
        Row(BEHIND, "{me}’s beat works, this once.", (*_STRONG, If.FIRST_TIME),
            deals=WOUND, foils=True),
        Row(BEHIND, "{foe} knows better than to meet that blade again.", _STRONG),
        Row(CLOSE, "{me} beats the blade aside and cuts.", _STRONG, deals=WOUND, foils=True),
        Row(AHEAD, "{me} clears the blade away, and may break it.", _STRONG,
            deals=WOUND, then=Then.BREAKS_BLADE, foils=True),
        _BOUNCES, _BOUNCES_OFF_WORSE, _WASTED,
    ),
)

BIND = Move(
    "bind", "Wind their blade away, or out of their hand. Harder than a beat.",
    (
        Row(WORSE, "{me}’s bind works, this once.", (*_STRONG, If.FIRST_TIME),
            deals=SCRATCH, foils=True),
        Row(BEHIND, "{foe} slips the bind.", _STRONG),
        Row(JUST_WORSE, "{me} barely manages the bind.", _STRONG, deals=SCRATCH, foils=True),
        Row(CLOSE, "{me} winds the blade aside and cuts.", _STRONG, deals=WOUND, foils=True),
        Row(AHEAD, "{me} clears the blade away, and may send it flying.", _STRONG,
            deals=WOUND, then=Then.DISARMS, foils=True),
        _BOUNCES, _BOUNCES_OFF_WORSE, _WASTED,
    ),
)

ROUGH_HOUSING = Move(
    "rough housing", "Use a fist, a boot or a shoulder.",
    (
        Row(FAR_WORSE, "{foe} avoids the blow and cuts deep.", takes=SERIOUS),
        Row(WORSE, "{foe} may dodge, or take the blow to land a cut, as here.",
            deals=SCRATCH, takes=WOUND),
        Row(CLOSE, "{me} is stronger, and the blow tells.", (If.STRONGER,),
            deals=WOUND, then=Then.GIVES_OPENING),
        Row(CLOSE, "{me} is weaker, and comes off worse.", (If.WEAKER,),
            takes=WOUND, then=Then.GIVES_OPENING),
        Row(CLOSE, "They trade bruises.", deals=SCRATCH, takes=SCRATCH, then=Then.GIVES_OPENING),
        Row(AHEAD, "{me}’s blow lands, with little behind it.", (If.WEAKER,),
            deals=SCRATCH),
        Row(AHEAD, "{me}’s blow lands, at no risk.", deals=WOUND),
    ),
    shows=(If.FOE_PRESSES,),
)

BAIT_AND_SWITCH = Move(
    "bait and switch", "Walk in and grab them, to make it a wrestle.",
    (
        Row(FAR_WORSE, "{me} is cut down without laying a hand on {foe}.", takes=SERIOUS),
        Row(WORSE, "{foe} overcommits, so {me} gets hold, badly cut.", (If.FOE_OVERCOMMITS,),
            takes=SERIOUS, then=Then.GRABS),
        Row(WORSE, "{foe} is off balance, so {me} gets hold, badly cut.", (If.OPENING,),
            takes=SERIOUS, then=Then.GRABS),
        Row(WORSE, "{me} is badly cut, and {foe} keeps clear.", takes=SERIOUS),
        Row(CLOSE, "{me} has a free grab.", (If.OPENING,), then=Then.GRABS, foils=True),
        Row(CLOSE, "{me} buys a grapple with a wound.", takes=WOUND, then=Then.GRABS),
        Row(BETTER, "{me} gets hold for a scratch.", takes=SCRATCH, then=Then.GRABS),
        Row(FAR_BETTER, "{me} walks in and takes hold, at no risk.", then=Then.GRABS),
    ),
    shows=(If.FOE_PRESSES, If.FOE_GRAPPLES), walks_in=True,
)

RUN = Move(
    "run", "Break off. It is safest after a retreat.",
    (
        _NO_WAY_OUT,
        Row(ANY, "{me} has room, and is gone.", (If.ROOM,), then=Then.ESCAPES, foils=True),
        Row(ANY, "{foe} only defends, so {me} is free to go.", (If.FOE_DEFENDS,),
            then=Then.ESCAPES),
        Row(BEHIND + CLOSE, "{foe} is too near to run from.", (If.FOE_GRAPPLES,)),
        Row(FAR_WORSE, "{foe} cuts {me} off.", takes=SERIOUS),
        Row(WORSE, "{foe} cuts {me} off.", takes=WOUND),
        Row(CLOSE, "{me} pays for turning away.", takes=WOUND, then=Then.ESCAPES),
        Row(AHEAD, "{me} leaves at will.", then=Then.ESCAPES, foils=True),
    ),
    shows=(If.FOE_DEFENDS,), guards=True, leaves=True,
)
# fmt: on

DEFENCES = (PURE_DEFENSIVE, MEASURED_RETREAT, HASTY_ARMOUR)
ATTACKS = (FIGHT, FEINT, REVEALED_OPENING, ADVANCE, ALL_OUT_ATTACK)
BY_STRENGTH = (BEAT, BIND, ROUGH_HOUSING, BAIT_AND_SWITCH)
WAYS_OUT = (RUN, YIELD)

KINDS = {"Defend": DEFENCES, "Attack": ATTACKS, "Use Strength": BY_STRENGTH, "Get out": WAYS_OUT}
FOR_ARMIES = (*DEFENCES, *ATTACKS, *WAYS_OUT)
