"""Changes to a fighter's facts, each made in the truth and shown to those who may know it."""

from collections.abc import Callable

from kolvir.books.fudge.play.shelves import (
    FIGHTERS,
    SECRET_BONUSES,
    SPENT,
    TACTICS,
    WOUNDS,
    Spent,
    combatant,
    order_in,
)
from kolvir.books.fudge.play.tellings import onlookers
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.order import Fighter
from kolvir.books.fudge.rules.wounds import Wounds
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE


def in_the_fight(draft: Draft, who: str) -> Combatant:
    if who not in order_in(draft.truth).fighters:
        raise Impossible(f"{draft.name(who)} is not in the fight.")
    return combatant(draft.truth, who)


def put_fighter(draft: Draft, who: str, fighter: Fighter | None) -> None:
    draft.put(FIGHTERS, fighter, who)
    knowing = onlookers(draft, who)
    for audience in (EVERYONE, *draft.truth.all(CAST)):
        if audience in knowing:
            draft.show(audience, FIGHTERS, fighter, who)
        elif draft.stored(audience, FIGHTERS.name, who):
            draft.show(audience, FIGHTERS, None, who)


def change_fighter(draft: Draft, who: str, **changes: object) -> None:
    """Changes a place in the order. A wound can land outside a fight, where there is none."""
    if fighter := draft.truth.get(FIGHTERS, who):
        put_fighter(draft, who, fighter.but(**changes))


def change_tactics(draft: Draft, who: str, **changes: object) -> None:
    draft.keep_own(TACTICS, draft.truth.one(TACTICS, who).but(**changes), who)


def change_wounds(draft: Draft, who: str, change: Callable[[Wounds], Wounds]) -> None:
    """Changes the true and the known wounds apart, so that no withheld wound is given away."""
    known = draft.seen_by(who).one(WOUNDS, who)
    draft.put(WOUNDS, change(draft.truth.one(WOUNDS, who)), who)
    if change(known) != known:
        draft.show(who, WOUNDS, change(known), who)


def set_opening(draft: Draft, who: str, against: str = "", bonus: int = 0) -> None:
    """Gives a fighter a feint's opening, or with no more arguments takes it away."""
    tactics = draft.truth.get(TACTICS, who)
    if tactics and (against or tactics.feinted):
        change_tactics(draft, who, feinted=against)
        draft.put(SECRET_BONUSES, draft.truth.one(SECRET_BONUSES, who).but(feint=bonus), who)


def known_points(draft: Draft, who: str) -> int:
    return combatant(draft.seen_by(who), who).fudge_points


def spend(draft: Draft, who: str, points: int) -> None:
    """Spends FUDGE points, the temporary ones first, since they will not outlast the round.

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
