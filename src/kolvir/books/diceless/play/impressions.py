"""What a fighter makes of a rival: better, worse or close, and never by how much."""

from collections.abc import Sequence

from kolvir.books.diceless.play.condition import mind_of
from kolvir.books.diceless.play.shelves import SIDES, Duel
from kolvir.books.diceless.rules.contest import Contest
from kolvir.books.diceless.rules.measure import CLEAR, VAST, Arena, within
from kolvir.books.diceless.rules.moves import warfare
from kolvir.books.diceless.rules.moves.clash import Corner, Result
from kolvir.books.diceless.rules.moves.rows import YIELD, If
from kolvir.core.beliefs import BELIEFS, learn
from kolvir.core.cast import UNSEEN
from kolvir.core.drafts import Draft

SOURCE = "A fight"
IMPRESSIONS = {
    "better": "{name} seems better than you in {arena}.",
    "close": "{name} seems close to you in {arena}.",
    "worse": "{name} seems worse than you in {arena}.",
}
_OPTIONS = {"nothing": "Nothing new", "better": "Better", "close": "Close", "worse": "Worse"}
_SHOW_STRENGTH = (warfare.BEAT, warfare.BIND, warfare.ROUGH_HOUSING)


def impression(steps: int) -> str:
    """Of a rival who is so many steps ahead."""
    return "better" if steps >= CLEAR else "worse" if steps <= -CLEAR else "close"


def size_up(
    draft: Draft, duel: Duel, contest: Contest, corners: Sequence[Corner], results: Sequence[Result]
) -> None:
    moves = [corner.move for corner in corners]
    if YIELD in moves or all(If.FOE_DEFENDS in move.shows for move in moves):
        return
    for index in SIDES:
        shown, theirs = results[1 - index], contest if index else contest.swapped()
        true = within(theirs.own_lead(duel.arena), VAST)
        seen = true + shown.feigned if shown.feigned or shown.seems is None else shown.seems
        _learn(draft, duel, index, duel.arena, seen, true)
        if any(move in _SHOW_STRENGTH for move in moves):
            strength = theirs.own_lead(Arena.STRENGTH)
            _learn(draft, duel, index, Arena.STRENGTH, strength, strength)


def _learn(draft: Draft, duel: Duel, index: int, arena: Arena, seen: int, true: int) -> None:
    me, foe = mind_of(draft.truth, duel.sides[index].who), duel.sides[1 - index].who
    name = draft.name_for(me, foe)
    if name == UNSEEN:
        return
    verdict = impression(seen)
    if draft.view.is_played(me):
        label = f"To {draft.name(me)}, {name}’s {arena.title()} seems"
        verdict = draft.call(f"{arena}-seems-{index}", label, verdict, _OPTIONS)
    if verdict not in IMPRESSIONS:
        return
    text, truth = (
        IMPRESSIONS[each].format(name=name, arena=arena.title())
        for each in (verdict, impression(true))
    )
    known = draft.seen_by(me).all(BELIEFS).values()
    if not any(belief.text == text and belief.source == SOURCE for belief in known):
        draft.tell(me, text)
    really = truth.replace(" seems ", " is ").replace(" you ", f" {draft.name(me)} ")
    topic = f"{name}’s {arena.title()}"
    learn(draft, me, topic, text, source=SOURCE, truth=None if truth == text else really)
