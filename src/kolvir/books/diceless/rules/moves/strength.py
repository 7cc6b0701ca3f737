"""The moves of a wrestle."""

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
    Row,
    Then,
)
from kolvir.books.diceless.rules.wounds import Harm

_, SCRATCH, WOUND, SERIOUS, GRAVE = Harm

# fmt: off
WRESTLE = Move(
    "wrestle", "Trade blows and holds, with care.",
    (
        Row(BEHIND + JUST_WORSE + EVEN, "{me} strains, and nothing gives."),
        Row(JUST_BETTER, "{me} is a shade stronger.", deals=SCRATCH),
        Row(BETTER, "{me} outmuscles {foe}.", deals=WOUND),
        Row(FAR_BETTER, "{me} throws {foe} about.", deals=SERIOUS),
    ),
)

GRAPPLE = Move(
    "grapple", "Stake everything on a controlling hold.",
    (
        Row(BEHIND, "{me} grapples someone stronger.", then=Then.IS_HELD),
        Row(CLOSE, "{me}’s grapple fails and leaves the throat bare.", (If.FOE_STRANGLES,),
            takes=WOUND),
        Row(CLOSE, "{me} cannot hold an equal."),
        Row(AHEAD, "{me} takes control, unless {foe} is too slippery or "
            "many-armed to hold.", then=Then.HOLDS, foils=True),
    ),
    shows=(If.FOE_GRAPPLES,), stance=Stance.OFFENCE,
)

THROAT = Move(
    "go for the throat", "To the death, theirs or yours.",
    (
        Row(BEHIND, "{me} goes for a stronger throat.", takes=SERIOUS),
        Row(CLOSE, "It is too close for {me} to win quickly: Endurance will settle it."),
        Row(BETTER, "{me} is the stronger, and it is to the death.", then=Then.KILLS),
        Row(FAR_BETTER, "{foe} is helpless: {me} may strangle, kill or spare.",
            then=Then.OVERPOWERS, foils=True),
    ),
    shows=(If.FOE_STRANGLES,),
)

WIGGLE = Move(
    "wiggle out", "Defend yourself, and get free.",
    (
        Row(ANY, "{me} is loose already, and is gone.", (If.ROOM,), then=Then.ESCAPES, foils=True),
        Row(FAR_BETTER, "{me} is strong enough to break the choke.", (If.FOE_STRANGLES,),
            then=Then.GETS_FREE, foils=True),
        Row(WORSE, "{me} buys a little time.", (If.FOE_STRANGLES, If.FIRST_TIME),
            takes=WOUND, foils=True),
        Row(ANY, "{me} is stuck in the choke.", (If.FOE_STRANGLES,)),
        Row(ANY, "Nobody holds on to {me}.", (If.FOE_DEFENDS,), then=Then.GETS_FREE),
        Row(BEHIND, "{me} is too weak to get free."),
        Row(CLOSE + AHEAD, "{me} twists free.", then=Then.GETS_FREE, foils=True),
    ),
    shows=(If.FOE_DEFENDS,),
)

DRAW_A_WEAPON = Move(
    "draw a weapon", "Cheat, while you have a hand free.",
    (
        Row(ANY, "{me} is held, with no hand free.", (If.HELD,)),
        Row(ANY, "{foe} sees the weapon coming, but is too slow.", (If.FOE_GRAPPLES, If.QUICKER),
            deals=WOUND, then=Then.DRAWS, foils=True),
        Row(ANY, "{foe} feels {me} go for a weapon, and stops it.", (If.FOE_GRAPPLES,)),
        Row(FAR_WORSE, "{me} is helpless in that grip.", (If.FOE_STRANGLES,)),
        Row(ANY, "{foe}’s hands are busy, and {me}’s are not.", (If.FOE_STRANGLES,),
            deals=SERIOUS, takes=WOUND, then=Then.DRAWS, foils=True),
        Row(ANY, "{me} gets a weapon out and strikes.", deals=WOUND, then=Then.DRAWS),
    ),
)

PLAY_DEAD = Move(
    "play dead", "Go limp, and hope that nobody makes sure.",
    (
        Row(AHEAD, "{me} dies convincingly. {foe} may yet make sure.",
            then=Then.SHAMS, foils=True, seems=-3),
        Row(ANY, "{me} goes limp, and had better hope for mercy.", takes=SERIOUS, seems=-3),
    ),
    shows=(If.FOE_DEFENDS,),
)


def _with_a_hold(name: str, hint: str, says: str, deals: Harm, then: Then | None = None) -> Move:
    return Move(name, hint, (Row(ANY, says, deals=deals, then=then),), shows=(If.FOE_GRAPPLES,))


HOLDING = (
    _with_a_hold("carry them", "Pick them up and take them where you like.",
                 "{me} picks {foe} up.", Harm.NONE, Then.CARRIES),
    _with_a_hold("swing them", "Use them as a shield, a ram or a missile.",
                 "{me} uses {foe} as a shield, a ram or a missile.", WOUND),
    _with_a_hold("knock them out", "A blow or a choke, until they drop.",
                 "{foe} can do nothing about it.", SCRATCH, Then.KNOCKS_OUT),
    _with_a_hold("make them hurt", "Pain, and little harm.",
                 "{me} causes pain, and little harm.", Harm.NONE, Then.HURTS),
    _with_a_hold("break them", "Sprains, bones, or worse.",
                 "{me} does as much damage as they choose.", SERIOUS),
    _with_a_hold("let go", "Release them.", "{me} lets go.", Harm.NONE, Then.LETS_GO),
)
# fmt: on

ATTACKS = (WRESTLE, GRAPPLE, THROAT, DRAW_A_WEAPON)
WAYS_OUT = (WIGGLE, PLAY_DEAD, YIELD)

KINDS = {"Attack": ATTACKS, "Use your hold": HOLDING, "Get out": WAYS_OUT}
UNHELD = (*ATTACKS, *WAYS_OUT)
HELD = (*WAYS_OUT, DRAW_A_WEAPON)
