"""What time does for a character: breath, healing and waking."""

from kolvir.books.diceless.play.condition import CONDITIONS, Condition, Fate, runner
from kolvir.books.diceless.play.condition_changes import change
from kolvir.books.diceless.play.duel_views import duel_title, end, save, tell
from kolvir.books.diceless.play.shelves import FIGHT_OVER, duel_of
from kolvir.books.diceless.rules.clock import Exertion, marks
from kolvir.books.diceless.rules.wounds import mend, wound_words
from kolvir.core.drafts import Draft
from kolvir.core.time import HOUR, Passage

FULL_REST = 8 * HOUR
"""Ours: rest that brings anyone from Collapsing to Fresh."""
WAKES_AFTER = HOUR


def recover(draft: Draft, who: str, passage: Passage) -> None:
    was = draft.truth.one(CONDITIONS, who)
    if was.fate is Fate.DEAD or not passage.minutes or _fights_on(draft, who):
        return
    if was.possessor:
        draft.cue(
            f"{draft.name(was.possessor)} still possesses {draft.name(who)}. "
            "Sever the contact, if it would not last so long."
        )
    now = _rested(was, passage, runner(draft.view, who).endurance)
    now = now.but(unconscious_for=was.unconscious_for + passage.minutes)
    mind_was_hurt, mind_is_hurt = (any(w.mind for w in one.wounds) for one in (was, now))
    rises = {
        Fate.BEATEN: True,
        Fate.UNCONSCIOUS: now.unconscious_for >= WAKES_AFTER,
        Fate.COMA: mind_was_hurt and not mind_is_hurt,
    }
    now = now.but(fate=Fate.STANDING if rises.get(was.fate) else was.fate)
    if was.fate is Fate.UNCONSCIOUS or now.but(unconscious_for=0) != was:
        change(draft, who, **dict(now))
        level = runner(draft.view, who).level.word
        draft.reason(f"{draft.name(who)} is {level}, with {wound_words(now.wounds)}.")


def _rested(was: Condition, passage: Passage, endurance: int) -> Condition:
    """Time spent busy counts half."""
    halves = passage.minutes * (2 if passage.pastime == "rest" else 1) + was.half_minute
    rest, half_minute = divmod(halves, 2)
    collapse = marks(endurance)[Exertion.COLLAPSING]
    recovered, part = divmod(collapse * rest + was.part_recovered, FULL_REST)
    exerted = max(0, min(was.exerted, collapse) - recovered)
    wounds, rested = [], []
    for index, wound in enumerate(was.wounds):
        earlier = was.rested[index] if index < len(was.rested) else 0
        harm, left = mend(wound.harm, earlier + rest, endurance)
        if harm:
            wounds.append(wound.but(harm=harm))
            rested.append(left)
    return was.but(
        wounds=tuple(wounds),
        rested=tuple(rested),
        exerted=exerted,
        half_minute=half_minute if exerted or wounds else 0,
        part_recovered=part if exerted else 0,
    )


def _fights_on(draft: Draft, who: str) -> bool:
    """Nobody rests in a fight. Unless the GM says otherwise, it is over for them first."""
    found = duel_of(draft.truth, who)
    if found is None:
        return False
    (key, duel), name = found, draft.name(who)
    draft.warn(f"{name} is still in a fight: {duel_title(draft.view, duel)}.")
    index = duel.side_of(who)
    side = duel.sides[index]
    leads = side.who == who
    label = (
        f"{duel_title(draft.view, duel)} ends first" if leads else f"{name} leaves the fight first"
    )
    if not draft.call_flag(f"fight-over-{key if leads else who}", label, True):
        draft.reason(f"{name} fights on, and gets no rest.")
        return True
    if leads:
        end(draft, key, duel, FIGHT_OVER)
    else:
        others = tuple(ally for ally in side.allies if ally != who)
        save(draft, key, duel.with_side(index, side.but(allies=others)))
        tell(draft, who, "You are out of the fight.")
    return False
