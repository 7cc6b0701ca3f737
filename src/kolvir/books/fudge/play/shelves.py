"""The facts that play stores, who is shown each, and the ways to read them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from kolvir.books.fudge.play import disclosures
from kolvir.books.fudge.rules.combat import Combatant, SecretBonuses, Tactics
from kolvir.books.fudge.rules.initiative import FREE_PHASE, Phase
from kolvir.books.fudge.rules.order import Fighter, Order
from kolvir.books.fudge.rules.wounds import Severity, Wounds
from kolvir.books.fudge.sheet import SHEETS, FudgeSheet
from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.values import Value
from kolvir.core.views import View


class Spent(Value):
    fudge_points: int = 0


class Debt(Value):
    flaw: str = ""
    anti_fudge_spent: int = 0
    anti_fudge_limit: int | None = None
    """What was left at the last payment. A smaller debt can leave more change, but gives none."""


class Fight(Value):
    id: str = ""
    """Tells this fight from the last, for a command from an old screen."""


class Blow(Value):
    """An attack that awaits its defence, or with `wound` a wound that is incoming."""

    id: str = ""
    """Given when it is left waiting, so that an answer cannot meet a later blow."""
    attacker: str = ""
    phase: Phase = FREE_PHASE
    attack: int = 0
    weapon: int = 0
    feint: bool = False
    stun: bool = False
    harmless: bool = False
    """A power that takes hold or fails, and deals no wound."""
    situation: int = 0
    """The GM's modifier to the defence against it."""
    hindrances: tuple[tuple[str, int], ...] = ()
    """Her other calls on that defence, each with its reason."""
    drafted: bool = False
    """The GM asked to see the result of the defence before anyone is told."""
    wound: Severity | None = None


class Blows(Value):
    waiting: tuple[Blow, ...] = ()


class KnownBlow(Value):
    """What a defender knows of the blow that waits for them."""

    id: str = ""
    attacker: str = ""
    wound: Severity | None = None
    modifier: int = 0
    """The GM's calls on the defence, added up."""


class OpposedRoll(Value):
    """An opposed roll that waits for the rival's answer."""

    roller: str
    rival: str
    skill: str
    total: int
    drafted: bool = False
    """The GM asked to see the result before anyone is told."""
    by_trump: bool = False
    """An attack through a Trump call, which is locked until the rival answers."""


class Challenge(Value):
    """What the rival knows of an opposed roll that waits for them."""

    id: str
    roller: str = ""
    skill: str = ""


def _fighters_as_drawn(view: View) -> dict[str, Fighter]:
    """A coin would tell who wins a tie before initiative is locked in, so each is just a place."""
    order = order_in(view.facts)
    return {who: order.fighters[who].but(coin=place) for place, who in enumerate(order.ranked)}


# Each is keyed by character. Shown to whoever knows of the character:
FIGHTERS = Shelf("fighter", Fighter, disclosures.fighter, _fighters_as_drawn)
# Shown to the character alone:
TACTICS = Shelf("tactics", Tactics, disclosures.tactics)
WOUNDS = Shelf("wounds", Wounds, disclosures.wounds)
SPENT = Shelf("spent", Spent, disclosures.spent)
KNOWN_BLOWS = Shelf("choice", KnownBlow, disclosures.known_blow)
# Shown to nobody:
SECRET_BONUSES = Shelf("edge", SecretBonuses)
BLOWS = Shelf("blows", Blows)
DEBTS = Shelf("debt", Debt)
# The GM's alone, with no key:
FIGHT = Shelf("fudge-fight", Fight)
# These two share a key of their own. The second is shown to the rival.
OPPOSED_ROLLS = Shelf("opposed-roll", OpposedRoll)
CHALLENGES = Shelf("challenge-to-roll", Challenge, disclosures.challenge)


def sheet_of(facts: Facts, who: str) -> FudgeSheet:
    """Their sheet, or a blank one where these facts hold none."""
    member = facts.get(CAST, who)
    return facts.get(SHEETS, who) or FudgeSheet(name=member.name if member else UNSEEN)


def combatant(facts: Facts, who: str) -> Combatant:
    return Combatant(
        who,
        sheet_of(facts, who),
        facts.one(WOUNDS, who),
        facts.one(FIGHTERS, who),
        facts.one(TACTICS, who),
        facts.one(SECRET_BONUSES, who),
        facts.one(SPENT, who).fudge_points,
    )


def myself(view: View) -> Combatant:
    return view.worked_out(_myself)


def _myself(view: View) -> Combatant:
    return combatant(view.facts, view.me)


@derived_from(CAST, FIGHTERS)
def order_in(facts: Facts) -> Order:
    present = {who for who, member in facts.all(CAST).items() if not member.retired}
    return Order({who: f for who, f in facts.all(FIGHTERS).items() if who in present})


class Roster(NamedTuple):
    """The part of the order that few actions change. What reads only this outlasts a blow."""

    round: int
    fighters: list[str]
    on_their_feet: list[str]
    unsettled: list[str]


@derived_from(CAST, FIGHTERS)
def roster_in(facts: Facts) -> Roster:
    order = order_in(facts)
    return Roster(order.round, list(order.fighters), order.on_their_feet, order.unsettled)


def unanswered(view: View) -> list[str]:
    """For the GM: everyone for whom a blow waits, openly or not."""
    return list(view.cast_with(BLOWS))


SHELVES: Sequence[Shelf[Any]] = (
    FIGHTERS,
    TACTICS,
    WOUNDS,
    SPENT,
    KNOWN_BLOWS,
    SECRET_BONUSES,
    BLOWS,
    DEBTS,
    FIGHT,
    OPPOSED_ROLLS,
    CHALLENGES,
)
