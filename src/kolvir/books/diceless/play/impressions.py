"""What each fighter comes to believe of the other in an exchange, rightly or not."""

from collections.abc import Sequence

from kolvir.books.diceless.play.appearances import seen_as
from kolvir.books.diceless.play.condition import mind_of
from kolvir.books.diceless.play.move_inputs import ExchangeInputs
from kolvir.books.diceless.play.shelves import Duel
from kolvir.books.diceless.rules.contest import SIDES
from kolvir.books.diceless.rules.measure import CLEAR, VAST, Arena, clamped
from kolvir.books.diceless.rules.moves import warfare
from kolvir.books.diceless.rules.moves.clash import Result
from kolvir.books.diceless.rules.moves.rows import YIELD, If
from kolvir.core.beliefs import BELIEFS, learn
from kolvir.core.cast import UNSEEN
from kolvir.core.drafts import Draft

_SOURCE = "A fight"
_COMPARED = {"better": "better than", "close": "close to", "worse": "worse than"}
_IMPRESSION_LABELS = {
    "nothing": "Nothing new",
    "better": "Better",
    "close": "Close",
    "worse": "Worse",
}
_SHOW_STRENGTH = (warfare.BEAT, warfare.BIND, warfare.ROUGH_HOUSING)


def size_up(draft: Draft, duel: Duel, inputs: ExchangeInputs, results: Sequence[Result]) -> None:
    """Tells each leader how good the other seems, which fury or a pretence may falsify."""
    moves, contest = inputs.moves, inputs.contest
    if YIELD in moves or all(If.FOE_DEFENDS in move.shows for move in moves):
        return
    for index in SIDES:
        shown, theirs = results[1 - index], contest if index else contest.swapped()
        true = clamped(theirs.own_lead(duel.arena), VAST)
        seen = true + shown.feigned if shown.feigned or shown.seems is None else shown.seems
        _form_impression(draft, duel, index, duel.arena, seen, true)
        if any(move in _SHOW_STRENGTH for move in moves):
            strength = theirs.own_lead(Arena.STRENGTH)
            _form_impression(draft, duel, index, Arena.STRENGTH, strength, strength)


def believe_dead(draft: Draft, who: str, about: str) -> None:
    """Someone is taken in by a foe who plays dead."""
    who = mind_of(draft.truth, who)
    name = seen_as(draft, who, about)
    if name != UNSEEN:
        truth = f"{name} was only playing dead."
        learn(draft, who, f"{name}’s fate", f"{name} is dead.", source=_SOURCE, truth=truth)


def _impression(steps: int) -> str:
    """How a rival seems who is so many steps ahead."""
    return "better" if steps >= CLEAR else "worse" if steps <= -CLEAR else "close"


def _form_impression(
    draft: Draft, duel: Duel, index: int, arena: Arena, seen: int, true: int
) -> None:
    me, foe = mind_of(draft.truth, duel.sides[index].who), duel.sides[1 - index].who
    name = seen_as(draft, me, foe)
    if name == UNSEEN:
        return
    verdict = _impression(seen)
    if draft.view.is_played(me):
        label = f"To {draft.name(me)}, {name}’s {arena.title()} seems"
        verdict = draft.call(f"{arena}-seems-{index}", label, verdict, _IMPRESSION_LABELS)
    if verdict not in _COMPARED:
        return
    attribute, really = arena.title(), _impression(true)
    text = f"{name} seems {_COMPARED[verdict]} you in {attribute}."
    known = draft.seen_by(me).all(BELIEFS).values()
    if not any(belief.text == text and belief.source == _SOURCE for belief in known):
        draft.tell(me, text)
    disguised = name != draft.name(foe)
    subject = f"It was {draft.name(foe)}, who" if disguised else name
    truth = f"{subject} is {_COMPARED[really]} {draft.name(me)} in {attribute}."
    misled = disguised or really != verdict
    learn(draft, me, f"{name}’s {attribute}", text, source=_SOURCE, truth=truth if misled else None)
