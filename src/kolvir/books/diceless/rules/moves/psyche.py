"""The moves of a battle of minds. One that gets through achieves its aim, if that is in reach."""

from dataclasses import replace

from kolvir.books.diceless.rules.clock import Stance
from kolvir.books.diceless.rules.moves.rows import (
    AHEAD,
    ANY,
    BEHIND,
    CLOSE,
    EVEN,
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
GETS_IN = Then.GETS_THROUGH

# fmt: off
_GIVEN = Row(ANY, "{foe} lets {me} in.", (If.FOE_GIVES_WAY,), then=GETS_IN)

ATTACK = Move(
    "attack", "Throw your whole mind at theirs, with nothing kept back.",
    (
        _GIVEN,
        Row(AHEAD, "No defence stops a better mind’s attack.", then=GETS_IN),
        Row(CLOSE, "An equal who only defends stops {me}.", (If.FOE_DEFENDS,)),
        Row(CLOSE, "{me}’s attack succeeds against an equal.", then=GETS_IN, seems=2),
        Row(BEHIND, "{foe} kept nothing back, so even {me} gets in.", (If.FOE_OPEN,), then=GETS_IN),
        Row(BEHIND, "{me}’s attack breaks on a better mind."),
    ),
    shows=(If.FOE_OPEN, If.FOE_PRESSES), stance=Stance.OFFENCE, aimed=True,
)

OPPORTUNIST = Move(
    "be opportunistic", "Test them, with something kept back.",
    (
        _GIVEN,
        Row(ANY, "Short of an all-out attack, {foe}’s defence holds.", (If.FOE_DEFENDS,)),
        Row(AHEAD, "{me} is good enough to guard and strike at once.", then=GETS_IN),
        Row(CLOSE, "{foe} kept nothing back, so {me} gets in too.", (If.FOE_OPEN,), then=GETS_IN),
        Row(CLOSE, "{foe} meets the probe. Between equals, it takes a trick.", (If.BITES,)),
        Row(CLOSE, "{foe} looks for a trick, and misses the plain blow.", then=GETS_IN),
        Row(BEHIND, "{me} takes blows and lands none."),
    ),
    shows=(If.FOE_PRESSES,), asks=Question.THRUST, aimed=True,
)

DEFEND = Move(
    "defend", "Undo whatever they try. You cannot leave this way.",
    (
        Row(AHEAD, "A weaker mind can do nothing to {me}."),
        Row(CLOSE, "An equal can do little to {me}."),
        Row(BEHIND, "{me} holds off all but a full attack, and hides the weakness for now.",
            (If.FIRST_TIME,), seems=0),
        Row(BEHIND, "{me} holds off all but a full attack."),
    ),
    shows=(If.FOE_DEFENDS, If.FOE_CONTESTS), stance=Stance.DEFENCE,
)

OUTLAST = replace(DEFEND, name="outlast them", hint="Defend and drag it out, until someone tires.")

FEINT = Move(
    "feint", "Reach for one thing, and take another.",
    (
        _GIVEN,
        Row(BEHIND, "{me}’s feint is obvious to a better mind.", takes=WOUND),
        Row(CLOSE, "{foe} is fooled, though the parry stings.", (If.BITES,),
            takes=SCRATCH, then=GETS_IN),
        Row(CLOSE, "{foe} suspects the feint.", takes=SCRATCH),
        Row(AHEAD, "The feint works, but {me} had no need of it.", then=Then.GETS_THROUGH_TIRED),
    ),
    shows=(If.FOE_PRESSES,), asks=Question.THRUST, aimed=True,
)

# No honest move looks like this one, so to ask would give it away. To attack is to take the lure.
REVEALED_OPENING = Move(
    "revealed opening", "Lure them in, and be waiting.",
    (
        _GIVEN,
        Row(BEHIND, "A better mind sees the lure for what it is.", takes=SCRATCH),
        Row(ANY, "{foe} takes the lure, and {me} is waiting.", (If.FOE_PRESSES,),
            then=GETS_IN, foils=True),
        Row(ANY, "{foe} lets the lure pass."),
    ),
    aimed=True,
)

SHOCK = Move(
    "spring a shock", "Shock them with a secret or a form that they dread, then attack.",
    (
        _GIVEN,
        Row(WORSE + CLOSE + AHEAD, "It strikes home, and {foe} reels.", (If.STRIKES_HOME,),
            then=GETS_IN, foils=True),
        Row(ANY, "{foe} is not shaken."),
    ),
    shows=(If.FOE_OPEN, If.FOE_PRESSES), stance=Stance.OFFENCE, aimed=True,
)


def _seize(name: str, hint: str, what: str, then: Then) -> Move:
    rows = (
        Row(JUST_BETTER + AHEAD, f"{{me}} wins the fight for {what}.", (If.FOE_CONTESTS,),
            then=then),
        Row(BEHIND + JUST_WORSE + EVEN, f"{{foe}} keeps {what}.", (If.FOE_CONTESTS,)),
        Row(ANY, f"{{foe}} lets {what} go, and is free to strike elsewhere.", then=then),
    )
    return Move(name, hint, rows, shows=(If.FOE_OPEN, If.FOE_CONTESTS))


SEIZE_SETTING = _seize("seize the setting", "Remake the imagined place, and learn who is stronger.",
                       "the setting", Then.TAKES_SETTING)
SEIZE_FORM = _seize("seize their form", "Remake their imagined shape, and show who is stronger.",
                    "the form", Then.TAKES_FORM)

BREAK_CONTACT = Move(
    "break contact", "Try to leave.",
    (
        Row(ANY, "{me} need only pull or look away.", (If.BY_BODY,),
            then=Then.BREAKS_CONTACT, foils=True),
        Row(ANY, "{foe} does not oppose the break.", (If.FOE_LETS_GO,), then=Then.BREAKS_CONTACT),
        Row(JUST_BETTER + AHEAD, "{me} is the stronger, and breaks away.",
            then=Then.BREAKS_CONTACT, foils=True),
        Row(ANY, "{me} is not strong enough to break away."),
    ),
    shows=(If.FOE_LETS_GO, If.FOE_OPEN), leaves=True,
)

GIVE_WAY = Move(
    "give way and go", "Let their next attack through on purpose, to break contact.",
    (Row(ANY, "{me} loses on purpose, to get out.", then=Then.BREAKS_CONTACT),),
    shows=(If.FOE_GIVES_WAY, If.FOE_LETS_GO, If.FOE_OPEN), leaves=True,
)
# fmt: on

KINDS = {
    "Take a stance": (ATTACK, OPPORTUNIST, DEFEND, OUTLAST),
    "Trick them": (FEINT, REVEALED_OPENING, SHOCK),
    "Test them": (SEIZE_SETTING, SEIZE_FORM),
    "Get out": (BREAK_CONTACT, GIVE_WAY, YIELD),
}
LOCKED = (DEFEND, OUTLAST, BREAK_CONTACT, GIVE_WAY, YIELD)
