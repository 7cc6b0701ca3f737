"""Opening a duel, moving it to another arena, and letting fighters into it."""

from kolvir.books.diceless.play.condition import Fate, body_of, mind_of, why_not_fight
from kolvir.books.diceless.play.condition_changes import change_condition, end_possession
from kolvir.books.diceless.play.disclosures import (
    duel_title,
    save_duel,
    tell_all,
    tell_allies,
    tell_around,
)
from kolvir.books.diceless.play.factors import lead_now
from kolvir.books.diceless.play.shelves import DUELS, Duel, duel_of, kind_of
from kolvir.books.diceless.play.sides import bystanders, warn_if_apart
from kolvir.books.diceless.rules.measure import Arena
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible


def start_duel(draft: Draft, duel: Duel) -> None:
    """Opens a duel in which the first side attacks."""
    admit_fighters(draft, duel)
    if duel.arena is not Arena.PSYCHE:
        warn_if_apart(draft, duel.sides[0].who, duel.sides[1].who)
    duel = duel.moved(duel.arena)
    for side in duel.sides:
        if duel.public and draft.truth.need(CAST, side.who).hidden:
            name = draft.name(side.who)
            draft.warn(f"{name} is hidden, yet everyone will hear that someone unseen is fighting.")
    # First, since the words take the fighters' disguises from it.
    save_duel(draft, draft.new_id("duel"), duel)
    kind = kind_of(duel)
    mine, theirs = f"You are in {kind} against {{foe}}.", f"You are in {kind} against {{me}}."
    tell_around(draft, duel, 0, mine, theirs, f"{{me}} and {{foe}} begin {kind}.")
    tell_allies(draft, duel)
    draft.headline = f"{duel_title(draft.view, duel)}, in {kind}."
    draft.reason(lead_now(draft.view, duel))


def change_arena(draft: Draft, duel: Duel, arena: Arena, attacker: int = 0) -> Duel:
    tell_all(draft, duel, f"It is now {kind_of(duel.but(arena=arena))}.")
    back = None if arena is Arena.WARFARE or duel.arena is Arena.PSYCHE else duel.arena
    duel = duel.moved(arena, back, attacker).but(turn=draft.new_id("turn"))
    _end_possessions(draft, duel)
    return duel


def admit_fighters(draft: Draft, duel: Duel, key: str = "") -> None:
    """Checks whoever is new to a duel, and readies them for it. A new duel has no key yet."""
    was = draft.truth.get(DUELS, key)
    for who in duel.members:
        if duel.members.count(who) > 1:
            raise Impossible(f"{draft.name(who)} is named twice. Give each fighter one place.")
        if (other := duel_of(draft.truth, who)) and other[0] != key:
            raise Impossible(f"{draft.name(who)} is in another fight. End that one first.")
    _end_possessions(draft, duel)
    newcomers = [who for who in duel.members if not (was and who in was.members)]
    for who in newcomers:
        why = why_not_fight(draft.view, who)
        if why == Fate.BEATEN:
            draft.warn(f"{draft.name(who)} was beaten, and gets up to fight again.")
            change_condition(draft, mind_of(draft.truth, who), fate=Fate.STANDING)
        elif why and duel.is_led_by(who):
            draft.warn(f"{draft.name(who)} is {why}.")
    if newcomers:
        draft.warn(*bystanders(draft.view, duel))


def _end_possessions(draft: Draft, duel: Duel) -> None:
    """A possessor cannot also fight in their own body, or keep their hold in a battle of minds."""
    for who in duel.members:
        body = body_of(draft.truth, who)
        possessor = mind_of(draft.truth, body)
        if possessor != body and (who == possessor or duel.arena is Arena.PSYCHE):
            draft.warn(f"{draft.name(possessor)} must leave {draft.name(body)}’s body for this.")
            end_possession(draft, body)
