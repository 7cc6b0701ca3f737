"""A round of a fight by phone. Cards are read only now, so fights that share one take turns."""

from kolvir.books.rgb.play.contest_results import line_up, settle, turn_aside
from kolvir.books.rgb.play.fights import end_fight, leave_fight, save_fight, tell_of_dropping_out
from kolvir.books.rgb.play.presence import takes_part, why_not_take_part
from kolvir.books.rgb.play.shelves import FIGHTS, Entry, Fight, Party
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import contest, free_shot
from kolvir.core.drafts import Draft


def is_ready(fight: Fight) -> bool:
    return fight.accepted and all(party.ready for party in fight.parties)


def advance(draft: Draft, key: str, asked: Fight) -> None:
    """Keeps the fight, and plays the round if both sides are ready."""
    save_fight(draft, key, asked)
    if not is_ready(asked) or not (fight := _drop_absentees(draft, key)):
        return
    lineup = line_up(draft, fight.attribute, *(party.entries for party in fight.parties))
    outcome = contest(fight.attribute, *lineup.sides, attacker=fight.attacker)
    if not outcome.turned_by:
        save_fight(draft, key, _next_round(fight))
        settle(draft, lineup, outcome)
        return
    turn_aside(draft, lineup, outcome)
    if outcome.turned_by == "Trump":
        save_fight(draft, key, _next_round(fight).but(attribute=Attribute.ENDURANCE))
    else:
        end_fight(draft, key)


def switch(draft: Draft, key: str, switcher: int, to: Attribute) -> None:
    if not (fight := _drop_absentees(draft, key)):
        return
    following = _next_round(fight)
    lineup = line_up(draft, fight.attribute, *(party.entries for party in following.parties))
    save_fight(draft, key, following.but(accepted=True, attribute=to, attacker=switcher))
    settle(draft, lineup, free_shot(fight.attribute, *lineup.sides, switcher))


def _drop_absentees(draft: Draft, key: str) -> Fight | None:
    """The fight without those who cannot take part, or None if that ends it.

    It is asked when cards are shown, so that a challenge alone learns nothing of where anyone is.
    """
    first = draft.truth.need(FIGHTS, key)
    challenger, other = first.captains
    for who in dict.fromkeys((challenger, other, *first.members)):
        fight = draft.truth.need(FIGHTS, key)
        beside = fight.captains[fight.side_of(who)] if who != other else challenger
        beside = who if fight.by_trump and who == other else beside
        if who in fight.allowed or not why_not_take_part(draft, who, beside):
            continue
        if takes_part(draft, who, beside):
            save_fight(draft, key, fight.but(allowed=(*fight.allowed, who)))
            continue
        leave_fight(draft, key, who)
        if who in fight.captains:
            for member in fight.members:
                draft.tell(member, "The fight cannot take place, and nobody is hurt.")
            draft.headline = f"{draft.name(challenger)} and {draft.name(other)} cannot fight."
            return None
        tell_of_dropping_out(draft, fight, who)
    return draft.truth.need(FIGHTS, key)


def _next_round(fight: Fight) -> Fight:
    """Skills stay claimed. A word must be chosen afresh."""
    parties = tuple(
        Party(entries=tuple(Entry(who=entry.who, skill=entry.skill) for entry in party.entries))
        for party in fight.parties
    )
    return fight.but(parties=parties, round=fight.round + 1)
