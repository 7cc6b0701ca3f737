"""One exchange: two moves, each read from its own table, made into one outcome."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain

from kolvir.books.diceless.rules.measure import SLIGHT, VAST, Arena, clamped
from kolvir.books.diceless.rules.moves import aims, feigns, psyche, strength, warfare
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import YIELD, If, Move, Question, Row, Then
from kolvir.books.diceless.rules.wounds import Harm

KINDS: Mapping[Arena, Mapping[str, Sequence[Move]]] = {
    Arena.WARFARE: warfare.KINDS,
    Arena.STRENGTH: strength.KINDS,
    Arena.PSYCHE: psyche.KINDS,
}
MOVES = {arena: tuple(chain(*kinds.values())) for arena, kinds in KINDS.items()}
THROUGH = (Then.GETS_THROUGH, Then.GETS_THROUGH_TIRED)


@dataclass(frozen=True)
class Combatant:
    """All that one fighter brings to an exchange."""

    move: Move
    steps: int
    circumstances: frozenset[If] = frozenset()
    feign: Feign = Feign.NONE
    aim: Aim = Aim.MIND
    bites: bool = True
    """Their answer, if the foe's move puts a question."""
    weary: bool = False
    """Strained or worse, when wounds go deeper."""
    locked: bool = False

    @property
    def gap(self) -> int:
        return clamped(self.steps, VAST)


@dataclass(frozen=True)
class Result:
    """How it goes for one fighter."""

    suffers: Harm
    in_mind: bool
    """The harm is to the mind."""
    then: Then | None
    achieves: Aim | None
    seems: int | None
    """The gap that this fighter's move makes the foe believe in, if not the true one."""
    feigned: int
    """Steps by which a pretence that is believed misleads the foe."""
    says: tuple[str, ...]
    """The reasons, for the GM, with {me} and {foe}."""


def clash(arena: Arena, a: Combatant, b: Combatant) -> tuple[Result, Result]:
    return _result(arena, a, b), _result(arena, b, a)


def question(mine: Move, theirs: Move) -> Question | None:
    """What a fighter is asked about the foe's move.

    It is asked at any gap, even where the answer changes nothing, or asking would betray the gap.
    """
    if mine.leaves or (mine.guards and theirs.asks is Question.THRUST):
        return None
    return theirs.asks


def _circumstances(me: Combatant, foe: Combatant) -> set[If]:
    circumstances = {*me.circumstances, *foe.move.shows}
    if foe.bites and me.move.asks:
        circumstances.add(If.BITES)
    if foe.move.aimed and foe.aim in (*aims.READINGS, Aim.LEAVE):
        circumstances.add(If.FOE_LETS_GO)
    return circumstances


def _row(me: Combatant, foe: Combatant) -> Row:
    return me.move.row(me.gap, _circumstances(me, foe))


def _lured(me: Combatant, foe: Combatant) -> bool:
    """Going for a false opening means leaving one's guard."""
    return me.bites and foe.move is warfare.REVEALED_OPENING and foe.gap > -VAST


def _guards(me: Combatant, foe: Combatant) -> bool:
    return me.move.guards and not _lured(me, foe)


def _foiled(me: Combatant, foe: Combatant) -> bool:
    """Two moves that would each foil the other go to the better fighter, or foil neither."""
    mine, theirs = _row(me, foe), _row(foe, me)
    if mine.then is Then.YIELDS or _guards(me, foe):
        return False
    if theirs.then is Then.YIELDS and me.move.aimed:
        # Mercy stays an assault, but a mind that yields lies open to anything else.
        return me.aim in aims.ASSAULTS
    return theirs.foils and (not mine.foils or me.gap < 0 or theirs.then is Then.YIELDS)


def _then(me: Combatant, foe: Combatant) -> Then | None:
    if _foiled(me, foe) or (me.move.guards and _lured(me, foe)):
        return None
    return _row(me, foe).then


def _achieves(me: Combatant, foe: Combatant) -> Aim | None:
    if not me.move.aimed or _foiled(me, foe):
        return None
    through = _then(me, foe) in THROUGH
    return aims.achieved(me.aim, me.steps, through, _subdues(me, foe), _circumstances(me, foe))


def _subdues(me: Combatant, foe: Combatant) -> bool:
    return foe.locked or If.FOE_GIVES_WAY in _circumstances(me, foe)


def _lacking(me: Combatant, foe: Combatant) -> str:
    """What keeps an attack that got through from its aim."""
    reach = aims.REACH[me.aim]
    if not reach.subdued or _subdues(me, foe):
        return "a wider lead"
    return f"{'a wider lead, and ' if me.steps < reach.least else ''}a mind that is locked first"


def _blows(me: Combatant, foe: Combatant) -> Harm:
    """The harm that the two rows give `me`."""
    mine, theirs = _row(me, foe), _row(foe, me)
    if _guards(me, foe):
        return mine.takes
    if _guards(foe, me):
        return max(theirs.deals, mine.takes if me.move.walks_in else Harm.NONE)
    if _foiled(foe, me):
        return mine.takes
    # A risk needs a foe who is trying to do harm.
    risked = Harm.NONE if If.FOE_DEFENDS in foe.move.shows and not me.move.aimed else mine.takes
    return max(risked, theirs.deals)


def _assaults(me: Combatant, foe: Combatant) -> tuple[Harm, Aim, str]:
    """The harm that `me` has from either side's psychic assault, its kind, and why."""
    if (aim := _achieves(foe, me)) and aim in aims.ASSAULTS:
        return aims.ASSAULT_HARM[foe.gap], aim, ""
    assaulting = foe.move is psyche.ATTACK and foe.aim in aims.ASSAULTS
    if assaulting and foe.gap == SLIGHT and not _foiled(foe, me):
        return Harm.SCRATCH, foe.aim, "Even a slight edge wears {me} down, given time."
    if me.move.aimed and me.aim in aims.ASSAULTS and me.gap < 0 and not _achieves(me, foe):
        return Harm.WOUND, me.aim, "{me} comes off worse, and the assault recoils."
    return Harm.NONE, Aim.MIND, ""


def _result(arena: Arena, me: Combatant, foe: Combatant) -> Result:
    row, then = _row(me, foe), _then(me, foe)
    # What a defence usually does goes unsaid once the foe is through it.
    breached = me.move in (psyche.DEFEND, psyche.OUTLAST) and _then(foe, me) in THROUGH
    says = ["" if breached else _outdone(me, foe) or row.says]
    if then is Then.BREAKS_CONTACT and _achieves(foe, me) is Aim.POSSESS:
        then, says = None, ["{me} gives way, and is left with no will of their own to go by."]
    harm, in_mind = _blows(me, foe), arena is Arena.PSYCHE
    assault, kind, why = _assaults(me, foe)
    if assault and assault >= harm:
        harm, in_mind = assault, kind is Aim.MIND
        says.append(why)
    if harm and foe.feign is Feign.HOPELESS:
        harm = harm.shifted(-1)
        says.append("{foe} pulls the blow, to go on seeming worse.")
    feigned = 0
    if table := feigns.table(me.feign, arena):
        pretence = table.row(me.gap, _circumstances(me, foe))
        attacked = If.FOE_DEFENDS not in foe.move.shows
        if attacked or not pretence.takes:
            says.append(pretence.says)
        if attacked and pretence.takes:
            harm = max(harm.shifted(1), pretence.takes)
            then = Then.IS_KILLED if pretence.then is Then.IS_KILLED else then
        feigned = feigns.SEEMS[me.feign] if pretence.then is Then.CONVINCES else 0
    if harm and me.weary and arena is not Arena.PSYCHE:
        harm = harm.shifted(1)
        says.append("This late in a fight, {me}’s wound is a grade worse.")
    achieves = _achieves(me, foe)
    if achieves and then not in THROUGH:
        says.append("Even so, the shallowest things leak out of {foe}’s mind.")
    elif then in THROUGH and achieves is not me.aim:
        says.append(f"To {me.aim} takes {_lacking(me, foe)}.")
    return Result(harm, in_mind, then, achieves, row.seems, feigned, tuple(filter(None, says)))


def _outdone(me: Combatant, foe: Combatant) -> str:
    """Why a row's own words do not hold, if they do not."""
    row = _row(me, foe)
    if _foiled(me, foe) and (row.deals or row.then or foe.move is YIELD):
        return f"{{me}}’s move ({me.move.name}) comes to nothing."
    if me.move.guards and _lured(me, foe):
        return "{me} leaves the guard to go for the opening."
    if _guards(foe, me) and not (me.move.guards or me.move.walks_in):
        does = "gets through" if _row(foe, me).takes else "meets"
        return f"{{me}}’s move ({me.move.name}) {does} {{foe}}’s guard."
    return ""
