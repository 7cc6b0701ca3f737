"""A round of a fight by phone. Cards are read only now, so fights that share one take turns."""

from kolvir.books.rgb.play.contest_results import muster, settle, turn_aside
from kolvir.books.rgb.play.fights import end_fight, keep_fight, leave_fight, tell_fight
from kolvir.books.rgb.play.presence import hindrance, takes_part
from kolvir.books.rgb.play.shelves import FIGHTS, Entry, Fight, Party
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import contest, free_shot
from kolvir.core.drafts import Draft


def is_ready(fight: Fight) -> bool:
    return fight.accepted and all(party.ready for party in fight.parties)


def advance(draft: Draft, key: str, asked: Fight) -> None:
    """Keeps the fight, and plays the round if both sides are ready."""
    keep_fight(draft, key, asked)
    if not is_ready(asked) or not (fight := _call_the_roll(draft, key)):
        return
    present = muster(draft, fight.attribute, *(party.entries for party in fight.parties))
    outcome = contest(fight.attribute, *present.sides, attacker=fight.attacker)
    if not outcome.turned_by:
        keep_fight(draft, key, _next_round(fight))
        settle(draft, present, outcome)
        return
    turn_aside(draft, present, outcome)
    if outcome.turned_by == "Trump":
        keep_fight(draft, key, _next_round(fight).but(attribute=Attribute.ENDURANCE))
    else:
        end_fight(draft, key)


def switch(draft: Draft, key: str, switcher: int, to: Attribute) -> None:
    if not (fight := _call_the_roll(draft, key)):
        return
    following = _next_round(fight)
    present = muster(draft, fight.attribute, *(party.entries for party in following.parties))
    keep_fight(draft, key, following.but(accepted=True, attribute=to, attacker=switcher))
    settle(draft, present, free_shot(fight.attribute, *present.sides, switcher))


def _call_the_roll(draft: Draft, key: str) -> Fight | None:
    """The fight without those who cannot take part, or None if that ends it.

    It is asked when cards are shown, so that a challenge alone learns nothing of where anyone is.
    """
    first = draft.truth.need(FIGHTS, key)
    challenger, other = first.captains
    for who in dict.fromkeys((challenger, other, *first.members)):
        fight = draft.truth.need(FIGHTS, key)
        beside = fight.captains[fight.side_of(who)] if who != other else challenger
        if who in fight.allowed or not hindrance(draft, who, beside):
            continue
        if takes_part(draft, who, beside):
            keep_fight(draft, key, fight.but(allowed=(*fight.allowed, who)))
            continue
        leave_fight(draft, key, who)
        if who in fight.captains:
            for member in fight.members:
                draft.tell(member, "The fight cannot take place, and nobody is hurt.")
            draft.headline = f"{draft.name(challenger)} and {draft.name(other)} cannot fight."
            return None
        tell_fight(draft, fight, who, "is out of the fight.", yours="You are out of the fight.")
    return draft.truth.need(FIGHTS, key)


def _next_round(fight: Fight) -> Fight:
    """Skills stay claimed. A word must be chosen afresh."""
    parties = tuple(
        Party(entries=tuple(Entry(who=entry.who, skill=entry.skill) for entry in party.entries))
        for party in fight.parties
    )
    return fight.but(parties=parties, round=fight.round + 1)
