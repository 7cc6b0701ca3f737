"""Storing and ending a fight, which is shown to those who are in it and to nobody else."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play.queries import SOMEONE_UNSEEN, fights_of
from kolvir.books.rgb.play.shelves import FIGHTS, Fight, Party
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Pick
from kolvir.core.views import View


def save_fight(draft: Draft, key: str, fight: Fight) -> None:
    """A skill is claimed aloud, but a Power Word stays secret until it is spoken."""
    draft.put(FIGHTS, fight, key)
    for member in fight.members:
        parties = tuple(_without_words(party, but=member) for party in fight.parties)
        draft.show(member, FIGHTS, fight.but(parties=parties, allowed=()), key)


def end_fight(draft: Draft, key: str) -> None:
    if fight := draft.truth.get(FIGHTS, key):
        draft.confide(FIGHTS, None, key, to=fight.members)


def tell_fight(draft: Draft, fight: Fight, who: str, does: str, *, yours: str) -> None:
    """Tells the others what one of them does, and tells that one `yours`."""
    for member in fight.members:
        name = draft.name_for(member, who, SOMEONE_UNSEEN)
        draft.tell(member, yours if member == who else f"{name} {does}")


def tell_of_dropping_out(draft: Draft, fight: Fight, who: str) -> None:
    tell_fight(draft, fight, who, "is out of the fight.", yours="You are out of the fight.")


def leave_fight(draft: Draft, key: str, who: str) -> None:
    """A helper steps out. Without either of its two captains, a fight is over."""
    fight = draft.truth.need(FIGHTS, key)
    if who in fight.captains:
        end_fight(draft, key)
        return
    side = fight.side_of(who)
    party = fight.parties[side]
    staying = tuple(entry for entry in party.entries if entry.who != who)
    draft.show(who, FIGHTS, None, key)
    save_fight(draft, key, fight.with_party(side, party.but(entries=staying)))


def leave_all_fights(draft: Draft, who: str) -> None:
    for key, fight in fights_of(draft.truth, who).items():
        tell_of_dropping_out(draft, fight, who)
        leave_fight(draft, key, who)


def _without_words(party: Party, but: str) -> Party:
    return party.but(entries=tuple(e if e.who == but else e.but(word="") for e in party.entries))


def party_names(view: View, party: Party) -> str:
    """A party's names, each with any skill that they claim."""
    you = "" if view.by_gm else view.me
    return listed(
        ("you" if e.who == you else view.name(e.who)) + (f" (using {e.skill})" if e.skill else "")
        for e in party.entries
    )


def _fights(view: View) -> dict[str, str]:
    return {k: listed(map(view.name, f.captains)) for k, f in view.facts.all(FIGHTS).items()}


class StopFight(Command, verb="stop-fight"):
    label = "End a fight"
    listed = False

    fight: Annotated[str, Pick(_fights)] = Field(title="Fight")

    def decide(self, draft: Draft) -> None:
        fight = draft.truth.need(FIGHTS, self.fight)
        end_fight(draft, self.fight)
        for member in fight.members:
            draft.tell(member, "A GM ends the fight.")
        draft.headline = f"A GM ends the fight between {listed(map(draft.name, fight.captains))}."
