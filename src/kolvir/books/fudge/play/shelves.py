"""Where play is kept, and who is shown each part of it."""

from collections.abc import Callable, Sequence
from typing import Any

from kolvir.books.fudge.play import disclosures
from kolvir.books.fudge.rules.combat import Combatant, Edge, Tactics
from kolvir.books.fudge.rules.initiative import FREE_PHASE, Phase
from kolvir.books.fudge.rules.order import Fighter, Order
from kolvir.books.fudge.rules.wounds import Severity, Wounds
from kolvir.books.fudge.sheet import SHEETS, FudgeSheet
from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible, Shelf, derived_from
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, View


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


class Choice(Value):
    """What a defender knows of the blow that waits for them."""

    id: str = ""
    attacker: str = ""
    wound: Severity | None = None
    modifier: int = 0
    """The GM's calls on the defence, added up."""


class Contest(Value):
    """An opposed roll that waits for the rival's answer."""

    roller: str
    rival: str
    skill: str
    total: int
    drafted: bool = False
    """The GM asked to see the result before anyone is told."""


class Challenge(Value):
    """What the rival knows of such a roll."""

    id: str
    roller: str = ""
    skill: str = ""


# Each is keyed by character. Shown to whoever knows of the character:
FIGHTERS = Shelf("fighter", Fighter, disclosures.fighter)
# Shown to the character alone:
TACTICS = Shelf("tactics", Tactics, disclosures.tactics)
WOUNDS = Shelf("wounds", Wounds, disclosures.wounds)
SPENT = Shelf("spent", Spent, disclosures.spent)
CHOICES = Shelf("choice", Choice, disclosures.choice)
# Shown to nobody:
EDGES = Shelf("edge", Edge)
BLOWS = Shelf("blows", Blows)
DEBTS = Shelf("debt", Debt)
# The GM's alone, with no key:
FIGHT = Shelf("fudge-fight", Fight)
# These two share a key of their own. The second is shown to the rival.
CONTESTS = Shelf("opposed-roll", Contest)
CHALLENGES = Shelf("challenge-to-roll", Challenge, disclosures.challenge)


def combatant(facts: Facts, who: str) -> Combatant:
    member = facts.get(CAST, who)
    return Combatant(
        who,
        facts.get(SHEETS, who) or FudgeSheet(name=member.name if member else UNSEEN),
        facts.one(WOUNDS, who),
        facts.one(FIGHTERS, who),
        facts.one(TACTICS, who),
        facts.one(EDGES, who),
        facts.one(SPENT, who).fudge_points,
    )


def myself(view: View) -> Combatant:
    return combatant(view.facts, view.me)


@derived_from(CAST, FIGHTERS)
def order_in(facts: Facts) -> Order:
    present = {who for who, member in facts.all(CAST).items() if not member.retired}
    return Order({who: f for who, f in facts.all(FIGHTERS).items() if who in present})


def unanswered(view: View) -> list[str]:
    """For the GM: everyone for whom a blow waits, openly or not."""
    return list(view.cast_with(BLOWS))


def in_the_fight(draft: Draft, who: str) -> Combatant:
    if who not in order_in(draft.truth).fighters:
        raise Impossible(f"{draft.name(who)} is not in the fight.")
    return combatant(draft.truth, who)


def onlookers(draft: Draft, *involved: str) -> list[str]:
    """The audiences that know of all these characters."""
    cast = draft.truth.all(CAST)
    hidden = [who for who in involved if who and cast[who].hidden]
    if not hidden:
        return [EVERYONE]
    return [other for other in cast if all(draft.seen_by(other).get(CAST, h) for h in hidden)]


def announce(draft: Draft, words: str, *involved: str) -> None:
    """Tells everyone who knows of all those involved."""
    for audience in onlookers(draft, *involved):
        tell_player(draft, audience, words)


def tell_player(draft: Draft, audience: str, words: str) -> None:
    """Words for an NPC would only lengthen the GM's draft."""
    if audience == EVERYONE or draft.view.is_played(audience):
        draft.tell(audience, words)


def keep_fighter(draft: Draft, who: str, fighter: Fighter | None) -> None:
    draft.put(FIGHTERS, fighter, who)
    knowing = onlookers(draft, who)
    for audience in (EVERYONE, *draft.truth.all(CAST)):
        if audience in knowing:
            draft.show(audience, FIGHTERS, fighter, who)
        elif draft.stored(audience, FIGHTERS.name, who):
            draft.show(audience, FIGHTERS, None, who)


def change_fighter(draft: Draft, who: str, **changes: object) -> None:
    """Does nothing outside a fight, where a wound can also land."""
    if fighter := draft.truth.get(FIGHTERS, who):
        keep_fighter(draft, who, fighter.but(**changes))


def change_tactics(draft: Draft, who: str, **changes: object) -> None:
    draft.keep_own(TACTICS, draft.truth.one(TACTICS, who).but(**changes), who)


def change_wounds(draft: Draft, who: str, change: Callable[[Wounds], Wounds]) -> None:
    """The character's own copy is changed apart, so that it gives away no withheld wound."""
    known = draft.seen_by(who).one(WOUNDS, who)
    draft.put(WOUNDS, change(draft.truth.one(WOUNDS, who)), who)
    if change(known) != known:
        draft.show(who, WOUNDS, change(known), who)


def set_opening(draft: Draft, who: str, against: str = "", bonus: int = 0) -> None:
    """Gives a fighter a feint's opening, or with no more arguments takes it away."""
    tactics = draft.truth.get(TACTICS, who)
    if tactics and (against or tactics.feinted):
        change_tactics(draft, who, feinted=against)
        draft.put(EDGES, draft.truth.one(EDGES, who).but(feint=bonus), who)


def points_of(draft: Draft, who: str) -> int:
    return combatant(draft.seen_by(who), who).fudge_points


def spend(draft: Draft, who: str, points: int) -> None:
    """Temporary FUDGE points go first, since they will not outlast the round.

    A character has the points that they know of, or spending them would betray an untold edit.
    """
    spender = combatant(draft.seen_by(who), who)
    if points > spender.fudge_points and not draft.by_gm:
        raise Impossible(f"{draft.name(who)} no longer has the FUDGE points for this.")
    temporary = min(points, spender.tactics.temporary)
    if temporary:
        change_tactics(draft, who, temporary=spender.tactics.temporary - temporary)
    if kept := min(points - temporary, spender.kept_points):
        draft.keep_own(SPENT, Spent(fudge_points=spender.spent + kept), who)


SHELVES: Sequence[Shelf[Any]] = (
    FIGHTERS,
    TACTICS,
    WOUNDS,
    SPENT,
    CHOICES,
    EDGES,
    BLOWS,
    DEBTS,
    FIGHT,
    CONTESTS,
    CHALLENGES,
)
