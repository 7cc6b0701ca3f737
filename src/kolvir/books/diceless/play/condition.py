"""How a character stands between exchanges and between fights, and whether they can act."""

from collections.abc import Iterator
from enum import StrEnum

from kolvir.base.words import counted, listed
from kolvir.books.diceless.book import BOOK
from kolvir.books.diceless.play.shelves import BOUTS, HELPLESS_MARKS, Contact, Mark, duel_of
from kolvir.books.diceless.rules.clock import Exertion, ExertionClock
from kolvir.books.diceless.rules.measure import Yardstick
from kolvir.books.diceless.rules.wounds import WEIGHT_A_STEP, Wound, weight, wound_words
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import SHEETS, Character
from kolvir.core.acting import cannot_act
from kolvir.core.blocks import Block, Figures, Points, Text
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import View


class Fate(StrEnum):
    STANDING = "standing"
    BEATEN = "beaten"
    """Awake, but with no fight left in them until some time has passed."""
    UNCONSCIOUS = "unconscious"
    COMA = "in a coma"
    POSSESSED = "possessed"
    DEAD = "dead"


AWAKE = (Fate.STANDING, Fate.BEATEN)


class Condition(Value):
    wounds: tuple[Wound, ...] = ()
    rested: tuple[int, ...] = ()
    """Minutes of rest that the first so many wounds have had at their present grade."""
    exerted: int = 0
    fate: Fate = Fate.STANDING
    ill_luck: int = 0
    """Bad Stuff piled up since it last struck."""
    unfelt: bool = False
    """The GM has changed it untold, and they are to feel that with the next change."""
    possessor: str = ""
    contact: Contact | None = None
    """The one that the possession depends on."""
    unconscious_for: int = 0
    """Minutes. This and the next two make a span of time count the same in parts as whole."""
    half_minute: int = 0
    """1 after an odd number of busy minutes."""
    part_recovered: int = 0
    """Towards the next minute of exertion, in parts of which `FULL_REST` make one."""


class Felt(Value):
    """What a character knows of their own condition."""

    wounds: tuple[Wound, ...] = ()
    level: Exertion = Exertion.FRESH
    fate: Fate = Fate.STANDING


class Borrowed(Value):
    """What a possessor knows of the body that they are in."""

    name: str
    powers: tuple[str, ...] = ()
    wounds: tuple[Wound, ...] = ()
    level: Exertion = Exertion.FRESH


class Readied(Value):
    name: str
    spell: bool = False
    lynchpins: bool = False


class Prepared(Value):
    powers: tuple[Readied, ...] = ()


class Shape(Value):
    form: str = ""
    """Empty for their own."""


def _describe_shape(update: Update[Shape]) -> Iterator[Shown]:
    yield Shown(f"Their shape: {(update.after or Shape()).form or 'their own'}", cumulative=False)


def _describe_felt(update: Update[Felt]) -> Iterator[Shown]:
    felt = update.after or Felt()
    yield Shown(f"Their wounds: {wound_words(felt.wounds)}", ("wounds",))
    yield Shown(f"That they are {felt.level.word}", ("level",), cumulative=False)
    up = felt.fate is Fate.STANDING
    yield Shown(f"That they are {'back on their feet' if up else felt.fate}", ("fate",), needed=up)


def _describe_borrowed(update: Update[Borrowed]) -> Iterator[Shown]:
    body = update.after
    if body is None:
        yield Shown("That they are back in their own body", needed=True)
        return
    yield Shown(f"That they are in the body of {body.name}", needed=True)
    yield Shown(f"That body’s powers: {listed(body.powers) or 'none'}", ("powers",))
    yield Shown(f"That body’s wounds: {wound_words(body.wounds)}", ("wounds",))
    yield Shown(f"That the body is {body.level.word}", ("level",), cumulative=False)


def _describe_prepared(update: Update[Prepared]) -> Iterator[Shown]:
    ready = listed(power.name for power in (update.after or Prepared()).powers)
    yield Shown(f"What they have ready: {ready or 'nothing'}", needed=True)


CONDITIONS = Shelf("condition", Condition)
FELT = Shelf("felt", Felt, describe=_describe_felt)
BORROWED = Shelf("borrowed-body", Borrowed, describe=_describe_borrowed)
PREPARED = Shelf("prepared", Prepared, describe=_describe_prepared)
SHAPES = Shelf("shape", Shape, describe=_describe_shape)
SHELVES = (CONDITIONS, FELT, BORROWED, PREPARED, SHAPES)


def mind_of(truth: Facts, body: str) -> str:
    """Whoever chooses what that body does, and is told what befalls it."""
    return truth.one(CONDITIONS, body).possessor or body


def body_of(truth: Facts, mind: str) -> str:
    return next((who for who, c in truth.all(CONDITIONS).items() if c.possessor == mind), mind)


def sheet_of(view: View, who: str) -> Character:
    """Someone with no sheet yet is Amber in everything."""
    return view.facts.get(SHEETS, who) or Character(name=view.name(who), stuff=0)


def yardstick(view: View) -> Yardstick:
    settings, cast = view.facts.one(SETTINGS), view.facts.all(CAST)
    sheets = view.facts.all(SHEETS)
    playing = [sheet for who, sheet in sheets.items() if who in cast and not cast[who].retired]
    return Yardstick(settings.measure, settings.ratios, playing)


def clock_of(view: View, who: str) -> ExertionClock:
    endurance = yardstick(view).endurance(sheet_of(view, who))
    return ExertionClock(endurance, view.facts.one(CONDITIONS, who).exerted)


def fate_of(view: View, who: str) -> Fate:
    """As far as this view knows."""
    return view.facts.one(CONDITIONS, who).fate if view.is_gm else view.facts.one(FELT, who).fate


def why_not_act(view: View, who: str) -> str | None:
    fate = fate_of(view, who)
    return None if fate in AWAKE else fate.value


def why_not_fight(view: View, body: str) -> str | None:
    """The beaten can still talk, crawl or beg. A possessed body fights if its possessor can."""
    mind = mind_of(view.facts, body)
    beaten = fate_of(view, mind) is Fate.BEATEN
    return cannot_act(BOOK, view, mind) or (Fate.BEATEN.value if beaten else None)


def caught(view: View, who: str) -> Mark | None:
    """For the GM: held or mindlocked, in a fight."""
    found = duel_of(view.facts, who)
    marks = [m for side in found[1].sides if side.who == who for m in side.marks] if found else []
    return next((mark for mark in marks if mark in HELPLESS_MARKS), None)


def helpless(view: View, who: str) -> bool:
    """For the GM: down, held, mindlocked, or away in another's body."""
    return bool(caught(view, who) or body_of(view.facts, who) != who or why_not_fight(view, who))


def is_free(view: View) -> bool:
    """Whether this character is fit to fight, and in no fight yet."""
    return not why_not_fight(view, view.me) and view.facts.get(BOUTS) is None


def in_own_body(view: View) -> bool:
    return view.facts.get(BORROWED) is None


def is_at_leisure(view: View) -> bool:
    """Whether they can give a power their whole attention."""
    return is_free(view) and in_own_body(view)


def condition_blocks(view: View, who: str) -> list[Block]:
    """The truth for the GM, and for a player what their own character feels."""
    if view.is_gm:
        true = view.facts.one(CONDITIONS, who)
        felt = Felt(wounds=true.wounds, level=clock_of(view, who).level, fate=true.fate)
    elif who == view.me:
        felt = view.facts.one(FELT, who)
    else:
        return []
    state = felt.level.word if felt.fate is Fate.STANDING else felt.fate.capitalize()
    blocks: list[Block] = [Figures([("State", state), ("Wounds", str(len(felt.wounds) or "None"))])]
    if (mind := mind_of(view.facts, who)) != who:
        blocks.append(Text(f"Possessed by {view.name(mind)}."))
    if (body := body_of(view.facts, who)) != who:
        blocks.append(Text(f"In the body of {view.name(body)}. Their own lies helpless."))
    if form := view.facts.one(SHAPES, who).form:
        blocks.append(Text(f"In the shape of {form}."))
    if felt.wounds:
        steps = weight(felt.wounds) // WEIGHT_A_STEP if view.is_gm else 0
        title = f"Wounds, worth up to {counted(steps, 'factor')} to a foe" if steps else "Wounds"
        blocks.append(Points([wound.words.capitalize() for wound in felt.wounds], title))
    if powers := view.facts.one(PREPARED, who).powers:
        blocks.append(Points([power.name for power in powers], "Ready to use"))
    return blocks
