"""The shape of a move's table."""

from collections.abc import Set
from dataclasses import dataclass
from enum import Enum, StrEnum

from kolvir.books.diceless.rules.clock import Stance
from kolvir.books.diceless.rules.wounds import Harm

# The gap as the mover stands in it. Where a move does not name a slight gap, it is as even.
FAR_WORSE, WORSE, BETTER, FAR_BETTER = (-3,), (-2,), (2,), (3,)
JUST_WORSE, EVEN, JUST_BETTER = (-1,), (0,), (1,)
CLOSE = JUST_WORSE + EVEN + JUST_BETTER
BEHIND, AHEAD = FAR_WORSE + WORSE, BETTER + FAR_BETTER
ANY = BEHIND + CLOSE + AHEAD


class If(Enum):
    """A circumstance that a row depends on."""

    FOE_DEFENDS = "the foe only defends"
    FOE_PRESSES = "the foe presses in"
    FOE_OVERCOMMITS = "the foe overcommits"
    FOE_GRAPPLES = "the foe grapples"
    FOE_STRANGLES = "the foe goes for the throat"
    FOE_OPEN = "the foe’s mind is unguarded"
    FOE_CONTESTS = "the foe fights for control"
    FOE_LETS_GO = "the foe does not oppose it"
    FOE_GIVES_WAY = "the foe gives way"
    BITES = "the foe goes for it"
    STRONGER = "stronger"
    WEAKER = "weaker"
    FAR_STRONGER = "vastly stronger"
    FAR_WEAKER = "vastly weaker"
    QUICKER = "clearly better in Warfare"
    OUTLASTS = "with more wind left"
    SPENT = "the clock has run out"
    OVERWHELMED = "overwhelmed by a foe who attacks"
    FIRST_TIME = "the first time"
    STRIKES_HOME = "the shock strikes home"
    ROOM = "with room to run"
    OPENING = "with an opening"
    HELD = "held"
    BY_BODY = "in touch or eye contact"


class Then(StrEnum):
    """What follows from a move, besides harm."""

    GAINS_ROOM = "has room to run"
    DRIVES_BACK = "drives the foe back"
    GAINS_OPENING = "has the foe off balance"
    GIVES_OPENING = "is open to a grab"
    DISARMS = "disarms the foe"
    BREAKS_BLADE = "breaks the foe’s weapon"
    GRABS = "turns it into a wrestle"
    HOLDS = "gets a controlling hold"
    IS_HELD = "ends up held"
    GETS_FREE = "gets free"
    LETS_GO = "lets go"
    DRAWS = "turns it into a fight with weapons"
    CARRIES = "carries the foe off"
    HURTS = "makes the foe suffer"
    KNOCKS_OUT = "knocks the foe out"
    KILLS = "kills the foe"
    OVERPOWERS = "has the foe at their mercy"
    IS_KILLED = "is killed"
    SHAMS = "is taken for dead"
    ESCAPES = "gets away"
    YIELDS = "yields"
    GETS_THROUGH = "gets through"
    GETS_THROUGH_TIRED = "gets through, at a cost in energy"
    TAKES_SETTING = "takes over the setting"
    TAKES_FORM = "takes over the foe’s form"
    BREAKS_CONTACT = "breaks contact"
    CONVINCES = "is believed"


class Question(Enum):
    """Put to the foe in the same words for a ruse as for the honest move that it mimics."""

    OPENING = ("{foe} seems to leave an opening.", "Go for it", "Let it pass")
    THRUST = ("{foe} strikes at you.", "Parry it", "Treat it as a feint")

    def __init__(self, words: str, bite: str, refuse: str) -> None:
        self.words = words
        self.bite = bite
        self.refuse = refuse


@dataclass(frozen=True)
class Row:
    gaps: tuple[int, ...]
    says: str
    """For the GM, with {me} and {foe}."""
    when: tuple[If, ...] = ()
    deals: Harm = Harm.NONE
    takes: Harm = Harm.NONE
    then: Then | None = None
    foils: bool = False
    """The foe's move comes to nothing."""
    seems: int | None = None
    """The gap that the foe comes away believing in, if not the true one."""


@dataclass(frozen=True)
class Move:
    name: str
    hint: str
    rows: tuple[Row, ...]
    """The first that fits is the one that counts."""
    shows: tuple[If, ...] = ()
    """The circumstances that it gives the foe."""
    stance: Stance = Stance.OPPORTUNIST
    guards: bool = False
    """Its own row settles the harm on both sides, whatever the foe's row says."""
    walks_in: bool = False
    """Its own risk stands, even against a guard."""
    asks: Question | None = None
    leaves: bool = False
    """A way out of the fight, so no bait can tempt it."""
    aimed: bool = False
    """In a battle of minds, it goes after something."""

    def row(self, gap: int, circumstances: Set[If]) -> Row:
        return next(row for row in self.rows if gap in row.gaps and circumstances >= set(row.when))

    @property
    def outcomes(self) -> tuple[Then, ...]:
        return tuple(dict.fromkeys(row.then for row in self.rows if row.then))


YIELD = Move(
    "yield",
    "Give up, and hope for mercy.",
    (Row(ANY, "{me} gives up.", then=Then.YIELDS, foils=True),),
    shows=(If.FOE_DEFENDS, If.FOE_GIVES_WAY),
    leaves=True,
)
