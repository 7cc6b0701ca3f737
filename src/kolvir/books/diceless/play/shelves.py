"""The truth about a duel, and the little of it that fighters and onlookers are shown."""

from collections.abc import Iterator
from enum import StrEnum
from functools import partial

from kolvir.base.words import listed
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves import psyche, strength, warfare
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import MOVES
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import Move
from kolvir.books.diceless.rules.wounds import Wound
from kolvir.books.diceless.sheet import Level
from kolvir.core.facts import Facts, Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import View

_KINDS = {
    Arena.WARFARE: "a fight with weapons",
    Arena.STRENGTH: "a wrestle",
    Arena.PSYCHE: "a battle of minds",
}
USUAL_MOVES = {
    Arena.WARFARE: warfare.FIGHT,
    Arena.STRENGTH: strength.WRESTLE,
    Arena.PSYCHE: psyche.OPPORTUNIST,
}


class Contact(StrEnum):
    TRUMP = "Trump"
    TOUCH = "flesh to flesh"
    EYES = "eye to eye"
    POWER = "Pattern or Logrus"
    MAGIC = "a magical link"
    SHADOW = "a psychic Shadow"


BY_BODY = (Contact.TOUCH, Contact.EYES)
"""The contacts that moving can break."""


class Mark(StrEnum):
    """A position that a fighter has gained, or been put in."""

    ROOM = "room to run"
    OPENING = "an opening"
    DISARMED = "disarmed"
    HOLDING = "has a hold"
    HELD = "held"
    LOCKED = "mindlocked"
    DISTRACTED = "distracted"


HELPLESS_MARKS = frozenset({Mark.HELD, Mark.LOCKED})


class Declaration(Value):
    """What a fighter has declared. Until the exchange is ruled, only they and the GM see it."""

    move: str = ""
    words: str = ""
    feign: Feign = Feign.NONE
    aim: Aim | None = None
    """In a battle of minds. With none, it is an assault on the mind."""
    power: str = ""


class Side(Value):
    who: str
    allies: tuple[str, ...] = ()
    troops: int = 0
    troop_level: Level | None = None
    """With none, Amber, or the leader's level if that is lower."""
    nameless: bool = False
    """The leader is one of the followers, who stands for each of them in turn."""
    factors: tuple[str, ...] = ()
    losses: tuple[Wound, ...] = ()
    """An army's wounds."""
    marks: tuple[Mark, ...] = ()
    tried: tuple[str, ...] = ()
    """Moves and powers that the foe has seen already."""
    last: str = ""
    order: Declaration | None = None
    read_as: str = ""
    """The move that the GM took an order in words alone to be."""
    asked: str = ""
    """The name of a `Question` that waits for an answer."""
    bites: bool | None = None

    @property
    def members(self) -> tuple[str, ...]:
        return (self.who, *self.allies)

    def undeclared(self, last: str = "") -> "Side":
        """With no declaration or question open, and with `last` as the move last made."""
        return self.but(last=last, order=None, read_as="", asked="", bites=None)

    def without(self, *marks: Mark) -> "Side":
        return self.but(marks=tuple(mark for mark in self.marks if mark not in marks))


class Vision(Value):
    """A part of an imagined battlefield: the setting, or one fighter's form."""

    of: str
    """A fighter, or empty for the setting."""
    by: str
    words: str = ""

    @property
    def part(self) -> str:
        return "form" if self.of else "setting"

    def title(self, name: str) -> str:
        """`name` is that of the fighter whose form it is, as the reader knows them."""
        return f"The form of {name}" if self.of else "The setting"


class Duel(Value):
    sides: tuple[Side, Side]
    arena: Arena
    turn: str
    """Changes with each exchange, so that a late declaration never lands in the next one."""
    before: Arena | None = None
    """Where the fight goes back to when a hold or a contact is broken."""
    contact: Contact = Contact.TRUMP
    visions: tuple[Vision, ...] = ()
    public: bool = True
    witnessed: bool = False
    """Though it is not public, those in the fighters' scene see it."""
    guises: tuple[tuple[str, str], ...] = ()
    """Those who fight in disguise, each with the name that they wear."""
    armies: bool = False
    deadlier: int = 0
    exchanges: int = 0
    minutes: int = 0

    @property
    def members(self) -> tuple[str, ...]:
        return (*self.sides[0].members, *self.sides[1].members)

    @property
    def by_armies(self) -> bool:
        """Generals who wrestle, or whose minds meet, do so in person."""
        return self.armies and self.arena is Arena.WARFARE

    @property
    def by_trump(self) -> tuple[str, ...]:
        """The two whose minds meet through a Trump, if any do."""
        through = self.arena is Arena.PSYCHE and self.contact is Contact.TRUMP
        return tuple(sorted(side.who for side in self.sides)) if through else ()

    def side_of(self, who: str) -> int:
        return 0 if who in self.sides[0].members else 1

    def with_side(self, index: int, side: Side) -> "Duel":
        return self.but(sides=(self.sides[0], side) if index else (side, self.sides[1]))

    def marked(self, index: int, mark: Mark) -> "Duel":
        side = self.sides[index]
        return self.with_side(index, side.but(marks=tuple(dict.fromkeys((*side.marks, mark)))))

    def undeclared(self) -> "Duel":
        """With both declarations dropped, unmade."""
        return self.but(sides=tuple(side.undeclared(side.last) for side in self.sides))

    def is_led_by(self, who: str) -> bool:
        return any(side.who == who for side in self.sides)

    def moves(self, index: int) -> tuple[Move, ...]:
        """Those that are open to one side now."""
        marks = self.sides[index].marks
        if self.arena is Arena.WARFARE:
            return warfare.FOR_ARMIES if self.armies else MOVES[self.arena]
        if self.arena is Arena.PSYCHE:
            return psyche.LOCKED if Mark.LOCKED in marks else MOVES[self.arena]
        if Mark.HOLDING in marks:
            return strength.HOLDING
        return strength.HELD if Mark.HELD in marks else strength.UNHELD

    def move(self, index: int, name: str) -> Move:
        """The move of that name, or with none the most ordinary one that is open."""
        moves, usual = self.moves(index), USUAL_MOVES[self.arena]
        fallback = usual if usual in moves else moves[0]
        return next((move for move in MOVES[self.arena] if move.name == name), fallback)

    def moved(self, arena: Arena, before: Arena | None = None, attacker: int = 0) -> "Duel":
        """In another arena, where holds and declarations mean nothing."""
        lost = set(Mark) - {Mark.DISARMED}
        sides = tuple(side.without(*lost).undeclared() for side in self.sides)
        first, second = sides[attacker].who, sides[1 - attacker].who
        visions = Vision(of="", by=second), Vision(of=first, by=first), Vision(of=second, by=second)
        return self.but(
            arena=arena,
            before=before,
            sides=sides,
            visions=visions if arena is Arena.PSYCHE else (),
        )


STRANGER = "~"
"""With a name after it, this stands in a view for the id of someone known by that name alone."""


def name_of(view: View, who: str) -> str:
    return who.removeprefix(STRANGER) if who.startswith(STRANGER) else view.name(who)


class Bout(Value):
    """A duel as one of those in it knows it."""

    leader: str
    rival: str
    arena: Arena
    turn: str
    exchanges: int
    armies: bool = False
    moves: tuple[str, ...] = ()
    marks: tuple[Mark, ...] = ()
    visions: tuple[Vision, ...] = ()
    order: Declaration | None = None
    rival_ready: bool = False
    asked: str = ""

    @property
    def to_imagine(self) -> Vision | None:
        return next((vision for vision in self.visions if not vision.words), None)


FIGHT_OVER = "The fight is over."
"""The ending of a fight of which there is no more to say."""
CONTACT_BREAKS = "The contact breaks."


class Spectacle(Value):
    """A public duel as anyone watching knows it."""

    fighters: tuple[str, str]
    arena: Arena
    armies: bool = False
    exchanges: int = 0
    hurt: tuple[str, ...] = ()
    ending: str = ""
    over: bool = False

    @property
    def is_over(self) -> bool:
        return self.over or bool(self.ending)


def _bout_words(bout: Bout, view: View) -> str:
    fight = f"That they are in {kind_of(bout)} against {name_of(view, bout.rival)}"
    if bout.leader != view.me:
        return f"{fight}, beside {name_of(view, bout.leader)}"
    waiting = "they have declared" if bout.order else "it is their move"
    parts = [
        f"{fight}, at exchange {bout.exchanges + 1}",
        "they must judge the foe’s move" if bout.asked else waiting,
        *(["their rival has chosen"] if bout.rival_ready else []),
        *([f"they can only {listed(bout.moves, 'or')}"] if _is_narrowed(bout) else []),
        *(f"the minds imagine “{vision.words}”" for vision in bout.visions if vision.words),
    ]
    return "; ".join(parts)


def _is_narrowed(bout: Bout) -> bool:
    return bout.arena is not Arena.WARFARE and USUAL_MOVES[bout.arena].name not in bout.moves


def _describe_bout(update: Update[Bout]) -> Iterator[Shown]:
    bout = update.after
    if bout is None:
        yield Shown("That the fight is over for them", needed=True)
        return
    yield Shown(_bout_words(bout, update.view.of(update.audience)), needed=True)
    yield Shown(
        f"Their position: {listed(bout.marks) or 'nothing special'}", ("marks",), cumulative=False
    )


def _describe_spectacle(update: Update[Spectacle]) -> Iterator[Shown]:
    fight, name = update.after, partial(name_of, update.view.of(update.audience))
    if fight is None:
        yield Shown("The last fight leaves the projector", needed=True)
        return
    first, second = map(name, fight.fighters)
    stage = f"in {kind_of(fight)}, at exchange {fight.exchanges + 1}"
    yield Shown(f"On the projector: {first} against {second}, {stage}")
    yield Shown(
        f"Who is hurt: {listed(map(name, fight.hurt)) or 'nobody'}", ("hurt",), cumulative=False
    )
    over = ("over", "ending") if fight.ending == FIGHT_OVER else ("over",)
    yield Shown("That the fight is over", over, needed=update.before is not None)
    if "ending" not in over:
        ending = fight.ending.format(me=first, foe=second)
        yield Shown(f"How it ends: {ending}", ("ending",), worded=True)


DUELS = Shelf("duel", Duel)
BOUTS = Shelf("bout", Bout, describe=_describe_bout)
SPECTACLES = Shelf("spectacle", Spectacle, describe=_describe_spectacle)
SHELVES = (DUELS, BOUTS, SPECTACLES)


def kind_of(fight: Duel | Bout | Spectacle) -> str:
    """`a wrestle`, `a battle of armies`."""
    by_armies = fight.armies and fight.arena is Arena.WARFARE
    return "a battle of armies" if by_armies else _KINDS[fight.arena]


def duel_of(truth: Facts, who: str) -> tuple[str, Duel] | None:
    return next(((k, d) for k, d in truth.all(DUELS).items() if who in d.members), None)
