"""What a move's result does to a duel, the words that tell of it, and what each fighter learns."""

from collections.abc import Sequence

from kolvir.base.words import capitalised
from kolvir.books.diceless.play.condition import Fate, clock_of, mind_of
from kolvir.books.diceless.play.condition_changes import tire
from kolvir.books.diceless.play.disclosures import tell, tell_around
from kolvir.books.diceless.play.shelves import Duel, Mark
from kolvir.books.diceless.rules.contest import SIDES, Contest
from kolvir.books.diceless.rules.measure import CLEAR, VAST, Arena, within
from kolvir.books.diceless.rules.moves import warfare
from kolvir.books.diceless.rules.moves.aims import DEPTHS, REACH, READINGS, Aim
from kolvir.books.diceless.rules.moves.clash import Combatant, Result
from kolvir.books.diceless.rules.moves.rows import YIELD, If, Then
from kolvir.core.beliefs import BELIEFS, learn
from kolvir.core.cast import UNSEEN
from kolvir.core.drafts import Draft

# For the mover, for the foe, and for onlookers.
# fmt: off
WORDS = {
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
    Then.BREAKS_CONTACT: ("The contact breaks.", "The contact breaks.", "The contact breaks."),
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
SOURCE = "A fight"
IMPRESSIONS = {
    "better": "{name} seems better than you in {arena}.",
    "close": "{name} seems close to you in {arena}.",
    "worse": "{name} seems worse than you in {arena}.",
}
_IMPRESSION_LABELS = {
    "nothing": "Nothing new",
    "better": "Better",
    "close": "Close",
    "worse": "Worse",
}
_SHOW_STRENGTH = (warfare.BEAT, warfare.BIND, warfare.ROUGH_HOUSING)


def apply_effect(draft: Draft, duel: Duel, index: int, then: Then, already: Then | None) -> Duel:
    """`already` is what the other side's move has just done, which need not be said twice."""
    side, foe = duel.sides[index], duel.sides[1 - index]
    if {then, already} == {Then.HOLDS, Then.IS_HELD} or (
        then is already and then in (Then.BREAKS_CONTACT, Then.GRABS)
    ):
        return duel
    if then in WORDS:
        tell_around(draft, duel, index, *WORDS[then])
    if then in _OWN_MARK:
        duel = duel.with_side(index, side.marked(_OWN_MARK[then]))
    if then in _FOE_MARK:
        duel = duel.with_side(1 - index, foe.marked(_FOE_MARK[then]))
    match then:
        case Then.GRABS:
            return duel.moved(Arena.STRENGTH, before=Arena.WARFARE)
        case Then.DRAWS:
            return duel.with_side(index, side.without(Mark.DISARMED)).moved(Arena.WARFARE)
        case Then.LETS_GO:
            return duel.moved(duel.arena, duel.before)
        case Then.GETS_FREE:
            duel = duel.moved(duel.before or duel.arena)
            return duel.with_side(index, duel.sides[index].marked(Mark.ROOM))
        case Then.TAKES_SETTING | Then.TAKES_FORM:
            taken = "" if then is Then.TAKES_SETTING else foe.who
            visions = (v.but(by=side.who, words="") if v.of == taken else v for v in duel.visions)
            return duel.but(visions=tuple(visions))
        case Then.GETS_THROUGH_TIRED:
            tire(draft, side.who, clock_of(draft.view, side.who).endurance)
        case Then.SHAMS:
            _believe(draft, foe.who, side.who, "fate", "{} is dead.", "{} was only playing dead.")
    return duel


def apply_aim(draft: Draft, duel: Duel, index: int, aim: Aim) -> Duel:
    me, foe = duel.sides[index].who, duel.sides[1 - index].who
    draft.cue(f"To {aim} takes {REACH[aim].takes}. {REACH[aim].cue}")
    if aim in READINGS:
        _read(draft, index, me, foe, aim)
        tell(draft, foe, "{me} gets into your mind.", me=me)
    elif aim is Aim.MINDLOCK:
        tell_around(draft, duel, index, "You lock {foe}’s mind.", "Your mind is locked.", "")
        return duel.with_side(1 - index, duel.sides[1 - index].marked(Mark.LOCKED))
    elif aim in DEPTHS:
        _read(draft, index, me, foe, READINGS[-1])
        # The victim is told nothing, since the whole point is that they do not know.
        draft.tell(me, f"You {aim}.")
        draft.tell(foe, "")
        draft.cue(f"What {draft.name(foe)} now remembers or will do is yours to tell.")
    return duel


def _read(draft: Draft, index: int, me: str, foe: str, aim: Aim) -> None:
    what, known_as = _WHAT_IS_READ[aim], draft.name_for(me, foe)
    usual = f"The name is {draft.name(foe)}." if aim is Aim.NAME or known_as == UNSEEN else ""
    found = draft.call_text(f"finds-{index}", f"What {draft.name(me)} finds", usual).strip()
    tell(draft, me, f"You read the {what} of {{foe}}.", foe=foe)
    if not found:
        draft.cue(f"Type in what {draft.name(me)} finds, and it is kept among their beliefs.")
    else:
        draft.tell(me, found)
        topic = f"{capitalised(known_as)}’s {what}"
        beliefs = draft.seen_by(me).all(BELIEFS).values()
        # A belief replaces the last on its topic, and one secret must not drive out another.
        earlier = next((b.text for b in beliefs if (b.topic, b.source) == (topic, _LEECHED)), "")
        text = earlier if found in earlier else f"{earlier} {found}".strip()
        learn(draft, me, topic, text, source=_LEECHED)


def _believe(draft: Draft, who: str, about: str, topic: str, text: str, truth: str) -> None:
    who = mind_of(draft.truth, who)
    name = draft.name_for(who, about)
    if name != UNSEEN:
        belief, really = text.format(name), truth.format(name)
        learn(draft, who, f"{name}’s {topic}", belief, source=SOURCE, truth=really)


def impression(steps: int) -> str:
    """How a rival seems who is so many steps ahead."""
    return "better" if steps >= CLEAR else "worse" if steps <= -CLEAR else "close"


def size_up(
    draft: Draft,
    duel: Duel,
    contest: Contest,
    combatants: Sequence[Combatant],
    results: Sequence[Result],
) -> None:
    moves = [combatant.move for combatant in combatants]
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
        verdict = draft.call(f"{arena}-seems-{index}", label, verdict, _IMPRESSION_LABELS)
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
