"""A round of a fight by phone. Cards are read only now, so fights that share one take turns."""

from dataclasses import replace

from kolvir.books.rgb.cards import Attribute
from kolvir.books.rgb.contest import Outcome, contest, free_shot
from kolvir.books.rgb.play.fights import end_fight, keep_fight
from kolvir.books.rgb.play.settling import Muster, muster, settle, ward
from kolvir.books.rgb.play.sorcery import count_round
from kolvir.books.rgb.play.state import Entry, Fight, Party
from kolvir.core.drafts import Draft


def is_ready(fight: Fight) -> bool:
    return fight.accepted and all(party.ready for party in fight.parties)


def advance(draft: Draft, key: str, fight: Fight) -> None:
    """Keeps the fight, and plays the round if both sides are ready."""
    if not is_ready(fight):
        keep_fight(draft, key, fight)
        return
    attacker, defender = fight.captains[fight.attacker], fight.captains[1 - fight.attacker]
    if power := ward(draft, fight.attribute, attacker, defender):
        _turn_aside(draft, key, fight, power, defender)
        return
    present = muster(draft, fight.attribute, *(party.entries for party in fight.parties))
    keep_fight(draft, key, _next_round(fight))
    _play(draft, present, contest(fight.attribute, *present.sides), fight.attacker)


def switch(draft: Draft, key: str, fight: Fight, switcher: int, to: Attribute) -> None:
    following = _next_round(fight)
    present = muster(draft, fight.attribute, *(party.entries for party in following.parties))
    keep_fight(draft, key, following.but(accepted=True, attribute=to, attacker=switcher))
    _play(draft, present, free_shot(fight.attribute, *present.sides, switcher), 1 - switcher)


def _play(draft: Draft, present: Muster, outcome: Outcome, attacker: int) -> None:
    # The one who would be hurt may be a helper who leads, or a switcher.
    mains = outcome.main(attacker).who, outcome.main(1 - attacker).who
    if outcome.winner == attacker and ward(draft, outcome.showings[0].attribute, *mains):
        draft.reason("A power held in mind keeps the loser from harm in Psyche.")
        outcome = replace(outcome, damage=0)
    settle(draft, present, outcome)
    for who in present.members:
        count_round(draft, who)


def _next_round(fight: Fight) -> Fight:
    """Skills stay claimed. A word must be chosen afresh."""
    parties = tuple(
        Party(entries=tuple(Entry(who=entry.who, skill=entry.skill) for entry in party.entries))
        for party in fight.parties
    )
    return fight.but(parties=parties, round=fight.round + 1)


def _turn_aside(draft: Draft, key: str, fight: Fight, power: str, defender: str) -> None:
    if power == "Pattern":
        end_fight(draft, key)
        words = "The Pattern turns the attack aside, and nobody is hurt."
    else:
        keep_fight(draft, key, _next_round(fight).but(attribute=Attribute.ENDURANCE))
        words = "Trump held in mind blocks the attack. It goes on in Endurance, or is given up."
    for member in fight.members:
        draft.tell(member, words)
    draft.headline = f"{draft.name(defender)} is attacked in Psyche. {words}"
