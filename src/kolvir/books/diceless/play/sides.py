"""Who takes part on a side, what each is worth, and who fights on when its leader is gone."""

from collections.abc import Iterator, Sequence
from itertools import count

from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    Condition,
    mind_of,
    sheet_of,
    why_not_fight,
)
from kolvir.books.diceless.play.disclosures import tell_around
from kolvir.books.diceless.play.shelves import Duel, Mark, Side
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS, Attribute, Character
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.time import CLOCKS, place_of
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk.scenes import scene_with

FOLLOWERS = "followers"
_NOBODY = "nobody"


def away_from(view: View, who: str, others: Sequence[str]) -> str | None:
    """`in Arden`, if none of the others is there. An NPC who was never moved can be anywhere.

    Those whom the GM has put in one scene are together, whether or not she moved them.
    """
    here = scene_with(view.facts, who)
    if here and any(map(here[1].presence, others)):
        return None

    def places(group: Sequence[str]) -> set[str]:
        placed = (one for one in group if view.is_played(one) or view.facts.get(CLOCKS, one))
        return {view.facts.one(CLOCKS, one).place for one in placed}

    away = places([who]) - (places(others) or {""})
    return f"in {place_of(view.facts, who).name}" if away else None


def warn_if_apart(draft: Draft, one: str, other: str) -> None:
    there, here = away_from(draft.view, one, [other]), away_from(draft.view, other, [one])
    if there and here:
        draft.warn(f"{draft.name(one)} is {there}, and {draft.name(other)} is {here}.")


def _why_no_part(view: View, duel: Duel, ally: str) -> str | None:
    own = duel.sides[duel.side_of(ally)]
    leaders = [own.who] if duel.arena is Arena.PSYCHE else [side.who for side in duel.sides]
    return why_not_fight(view, ally) or away_from(view, ally, leaders)


def taking_part(view: View, duel: Duel, index: int) -> tuple[str, ...]:
    """The leader, and then each ally who is there and able."""
    side = duel.sides[index]
    return (side.who, *(ally for ally in side.allies if not _why_no_part(view, duel, ally)))


def bystanders(view: View, duel: Duel) -> Iterator[str]:
    for ally in (ally for side in duel.sides for ally in side.allies):
        if why := _why_no_part(view, duel, ally):
            yield f"{view.name(ally)} is {why}, and takes no part."


def followers(duel: Duel, index: int) -> int:
    """An army stands by while its general fights in person, and no follower joins minds."""
    return 0 if duel.armies or duel.arena is Arena.PSYCHE else duel.sides[index].troops


def _follower_sheet(view: View, side: Side, name: str = "A follower") -> Character:
    leader = sheet_of(view, side.who)
    levels = {each: side.troop_level or leader.attribute(each).level for each in ATTRIBUTES}
    return Character(name=name).but(**{each: Attribute(level=levels[each]) for each in levels})


def fighters(view: View, duel: Duel, index: int) -> list[Character]:
    """The sheets of those `taking_part`, and last one for any followers."""
    sheets = [sheet_of(view, who) for who in taking_part(view, duel, index)]
    if followers(duel, index):
        sheets.append(_follower_sheet(view, duel.sides[index]))
    return sheets


def successor(draft: Draft, duel: Duel, index: int) -> str:
    """The GM's call on who leads a side next: an ally, `FOLLOWERS`, or empty for nobody."""
    options = {ally: draft.name(ally) for ally in taking_part(draft.view, duel, index)[1:]}
    if followers(duel, index):
        options[FOLLOWERS] = "The followers"
    if duel.by_armies or not options:
        return ""
    label = f"Who fights on for {draft.name(duel.sides[index].who)}"
    advised = next(iter(options))
    chosen = draft.call(f"next-{index}", label, advised, options | {_NOBODY: "Nobody: they flee"})
    if chosen != _NOBODY:
        return chosen
    words = "The rest of {me}’s side flees."
    tell_around(draft, duel, index, words, words, words)
    return ""


def replace_leader(draft: Draft, duel: Duel, index: int, chosen: str) -> Duel:
    side, foe = duel.sides[index].without(Mark.DISARMED), duel.sides[1 - index]
    if chosen == FOLLOWERS:
        who = side.who if side.nameless else _name_a_follower(draft, duel, side)
        draft.put(CONDITIONS, Condition(exerted=duel.minutes), who)
        side = side.but(who=who, troops=side.troops - 1, nameless=True)
    else:
        others = tuple(ally for ally in side.allies if ally != chosen)
        side = side.but(who=chosen, allies=others, nameless=False)
    duel = duel.with_side(index, side.but(tried=())).with_side(1 - index, foe.but(tried=()))
    duel = duel.moved(duel.arena, duel.before)
    tell_around(draft, duel, index, "You face {foe} now.", "You face {me} now.", "{me} steps up.")
    return duel


def _name_a_follower(draft: Draft, duel: Duel, side: Side) -> str:
    """Someone must be in the cast to choose the moves. Only those who see them learn of them."""
    cast = draft.truth.all(CAST)
    plain = "A nameless follower" if cast[side.who].hidden else f"{cast[side.who].name}’s follower"
    taken = {member.name for member in cast.values()}
    names = (f"{plain} {number}" if number > 1 else plain for number in count(1))
    member, who = Member(name=next(n for n in names if n not in taken)), draft.new_id("character")
    draft.put(CAST, member.but(hidden=not duel.public), who)
    seeing = [EVERYONE] if duel.public else [who, *(mind_of(draft.truth, w) for w in duel.members)]
    for audience in seeing:
        draft.show(audience, CAST, member, who)
    draft.keep_own(SHEETS, _follower_sheet(draft.view, side, member.name), who)
    return who
