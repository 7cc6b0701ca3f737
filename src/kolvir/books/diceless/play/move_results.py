"""What a move's result does to a duel, and the words that tell of it."""

from kolvir.base.words import capitalised
from kolvir.books.diceless.play.appearances import seen_as
from kolvir.books.diceless.play.condition import Fate, clock_of
from kolvir.books.diceless.play.condition_changes import tire
from kolvir.books.diceless.play.disclosures import tell, tell_around
from kolvir.books.diceless.play.impressions import (
    believe_dead,
)
from kolvir.books.diceless.play.shelves import CONTACT_BREAKS, Duel, Mark
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.aims import DEPTHS, REACH, READINGS, Aim
from kolvir.books.diceless.rules.moves.rows import Then
from kolvir.core.beliefs import BELIEFS, learn
from kolvir.core.drafts import Draft

# For the mover, for the foe, and for onlookers.
# fmt: off
_WORDS = {
    Then.GAINS_ROOM: ("You have room to run.", "{me} backs away.", "{me} backs away."),
    Then.DRIVES_BACK: ("{foe} gives ground.", "You give ground.", "{foe} gives ground."),
    Then.GAINS_OPENING: ("{foe} is off balance.", "You are off balance.", ""),
    Then.GIVES_OPENING: ("", "{me} is close enough to grab.", ""),
    Then.DISARMS: ("You disarm {foe}.", "You are disarmed.", "{foe} is disarmed."),
    Then.BREAKS_BLADE: ("{foe}’s weapon breaks.", "Your weapon breaks.", "{foe}’s weapon breaks."),
    Then.GRABS: ("You get hold of {foe}.", "{me} gets hold of you.", "{me} gets hold of {foe}."),
    Then.HOLDS: ("You have {foe} in a hold.", "You are held.", "{me} has {foe} in a hold."),
    Then.IS_HELD: ("You are held.", "You have {me} in a hold.", "{foe} has {me} in a hold."),
    Then.GETS_FREE: ("You get free.", "{me} gets free.", "{me} gets free."),
    Then.LETS_GO: ("You let go.", "{me} lets go.", "{me} lets go."),
    Then.DRAWS: ("You have a weapon out.", "{me} has a weapon out.", "{me} has a weapon out."),
    Then.CARRIES: ("You carry {foe} off.", "You are carried off.", "{me} carries {foe} off."),
    Then.HURTS: ("{foe} is in pain.", "You are in pain.", "{foe} is in pain."),
    Then.SHAMS: ("You are taken for dead.", "{me} is dead.", "{me} is dead."),
    Then.ESCAPES: ("You get away.", "{me} gets away.", "{me} gets away."),
    Then.YIELDS: ("You yield.", "{me} yields.", "{me} yields."),
    Then.TAKES_SETTING: ("The setting is yours.", "{me} takes over the setting.", ""),
    Then.TAKES_FORM: ("{foe}’s form is yours.", "{me} takes over your form.", ""),
    Then.BREAKS_CONTACT: (CONTACT_BREAKS, CONTACT_BREAKS, CONTACT_BREAKS),
}
# fmt: on

OWN_FATE = {Then.YIELDS: Fate.BEATEN, Then.IS_KILLED: Fate.DEAD}
FOE_FATE = {Then.KNOCKS_OUT: Fate.UNCONSCIOUS, Then.KILLS: Fate.DEAD, Then.OVERPOWERS: Fate.BEATEN}
ENDINGS = {Then.ESCAPES: "{me} gets away.", Then.SHAMS: "{me} is dead."}
"""As onlookers understand them."""

_OWN_MARK = {
    Then.GAINS_ROOM: Mark.ROOM,
    Then.GAINS_OPENING: Mark.OPENING,
    Then.HOLDS: Mark.HOLDING,
    Then.IS_HELD: Mark.HELD,
}
_FOE_MARK = {
    Then.GIVES_OPENING: Mark.OPENING,
    Then.DISARMS: Mark.DISARMED,
    Then.BREAKS_BLADE: Mark.DISARMED,
    Then.HOLDS: Mark.HELD,
    Then.IS_HELD: Mark.HOLDING,
}
_LEECHED = "A battle of minds"
_WHAT_IS_READ = {
    Aim.NAME: "name",
    Aim.ORIGINS: "origins",
    Aim.FOCUS: "inmost concerns",
    Aim.FACTS: "secrets",
}


def apply_effect(draft: Draft, duel: Duel, index: int, then: Then, already: Then | None) -> Duel:
    """`already` is what the other side's move has just done, which need not be said twice."""
    side, foe = duel.sides[index], duel.sides[1 - index]
    if {then, already} == {Then.HOLDS, Then.IS_HELD} or (
        then is already and then in (Then.BREAKS_CONTACT, Then.GRABS)
    ):
        return duel
    if then in _WORDS:
        tell_around(draft, duel, index, *_WORDS[then])
    if then in _OWN_MARK:
        duel = duel.marked(index, _OWN_MARK[then])
    if then in _FOE_MARK:
        duel = duel.marked(1 - index, _FOE_MARK[then])
    match then:
        case Then.GRABS:
            return duel.moved(Arena.STRENGTH, before=Arena.WARFARE)
        case Then.DRAWS:
            return duel.with_side(index, side.without(Mark.DISARMED)).moved(Arena.WARFARE)
        case Then.LETS_GO:
            return duel.moved(duel.arena, duel.before)
        case Then.GETS_FREE:
            return duel.moved(duel.before or duel.arena).marked(index, Mark.ROOM)
        case Then.TAKES_SETTING | Then.TAKES_FORM:
            taken = "" if then is Then.TAKES_SETTING else foe.who
            visions = (v.but(by=side.who, words="") if v.of == taken else v for v in duel.visions)
            return duel.but(visions=tuple(visions))
        case Then.GETS_THROUGH_TIRED:
            tire(draft, side.who, clock_of(draft.view, side.who).endurance)
        case Then.SHAMS:
            believe_dead(draft, foe.who, side.who)
    return duel


def apply_aim(draft: Draft, duel: Duel, index: int, aim: Aim) -> Duel:
    me, foe = duel.sides[index].who, duel.sides[1 - index].who
    draft.cue(f"To {aim} takes {REACH[aim].takes}. {REACH[aim].cue}")
    if aim in READINGS:
        _read(draft, index, me, foe, aim)
        tell(draft, foe, "{me} gets into your mind.", me=me)
    elif aim is Aim.MINDLOCK:
        tell_around(draft, duel, index, "You lock {foe}’s mind.", "Your mind is locked.", "")
        return duel.marked(1 - index, Mark.LOCKED)
    elif aim in DEPTHS:
        _read(draft, index, me, foe, READINGS[-1])
        # The victim is told nothing, since the whole point is that they do not know.
        draft.tell(me, f"You {aim}.")
        draft.tell(foe, "")
        draft.cue(f"What {draft.name(foe)} now remembers or will do is yours to tell.")
    return duel


def _read(draft: Draft, index: int, me: str, foe: str, aim: Aim) -> None:
    what, known_as = _WHAT_IS_READ[aim], seen_as(draft, me, foe)
    is_news = aim is Aim.NAME or known_as != draft.name(foe)
    usual = f"The name is {draft.name(foe)}." if is_news else ""
    found = draft.call_text(f"finds-{index}", f"What {draft.name(me)} finds", usual).strip()
    tell(draft, me, f"You read the {what} of {{foe}}.", foe=foe)
    if not found:
        draft.cue(f"Type what {draft.name(me)} finds under Your call. It is kept as a belief.")
    else:
        draft.tell(me, found)
        topic = f"{capitalised(known_as)}’s {what}"
        beliefs = draft.seen_by(me).all(BELIEFS).values()
        # A belief replaces the last on its topic, and one secret must not drive out another.
        earlier = next((b.text for b in beliefs if (b.topic, b.source) == (topic, _LEECHED)), "")
        text = earlier if found in earlier else f"{earlier} {found}".strip()
        learn(draft, me, topic, text, source=_LEECHED)
