"""Questions that commands and screens ask of a view."""

from collections.abc import Iterable
from typing import Annotated

from kolvir.base.words import plain
from kolvir.books.rgb.play.shelves import (
    BADGES,
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    GAME_CLOCK,
    HANDS,
    SETTINGS,
    SHEETS,
    TIMERS,
    Belonging,
    Entry,
    Fight,
    Hand,
    Timer,
)
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.rules.powers import GUARDS, Guard, Power, Word
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.prompts import Choice
from kolvir.core.time import CLOCKS
from kolvir.core.values import Pick
from kolvir.core.views import View

AWAY = ("travel", "auto-shift")
"""The kinds of timer that keep a character out of play."""
WORK = ("conjuring", "drawing")
"""The kinds of timer that need unbroken concentration."""
BY_TRUMP = ("spying", "jamming", "gate")
"""The kinds of concentration that take Advanced Trump."""
ABSORBING = (*BY_TRUMP, "spell")
"""The kinds of concentration during which a character starts nothing else."""
MINUTE = 60
"""Timers run in seconds."""
SOMEONE_UNSEEN = "Someone unseen"
YOUR_OPPONENT = "Your opponent"
"""These two start a sentence about someone whose name its reader has not been shown."""
SHORTEST_NAME = 3
"""The fewest letters that may stand for a longer name."""


def card_holders(view: View) -> dict[str, str]:
    """Those in play whose cards this view knows."""
    return view.cast_with(HANDS)


def own_skills(view: View) -> dict[str, str]:
    sheet = view.facts.get(SHEETS, view.me)
    return {skill: skill for skill in sheet.skills} if sheet else {}


def _own_words(view: View) -> dict[str, str]:
    return {word.name: f"{word.name}: {word.does}" for word in power_words_of(view.facts, view.me)}


Holder = Annotated[str, Pick(card_holders)]
"""For the GM: a character with a sheet."""
OwnSkill = Annotated[str, Pick(own_skills)]
OwnWord = Annotated[str, Pick(_own_words)]


def game_time(view: View) -> float:
    return view.facts.one(GAME_CLOCK).reads(view.now)


def minutes_from_now(view: View, minutes: int) -> float:
    """In game time."""
    return game_time(view) + minutes * MINUTE


def is_paused(view: View) -> bool:
    return view.facts.one(GAME_CLOCK).paused_at is not None


def is_by_phone(facts: Facts) -> bool:
    return facts.one(SETTINGS).play == "phones"


def is_waiting(view: View, *kinds: type[Command], **fields: object) -> bool:
    """Whether such a command, with these fields, waits for a GM's ruling."""
    sent = (dict(command) for command in view.waiting if isinstance(command, kinds))
    return any(fields.items() <= one.items() for one in sent)


def has_power(view: View, *powers: Power) -> bool:
    sheet = view.facts.get(SHEETS, view.me)
    return sheet is not None and any(sheet.has(power) for power in powers)


def power_words_of(facts: Facts, who: str) -> tuple[Word, ...]:
    sheet = facts.get(SHEETS, who)
    return sheet.known_words(facts.one(SETTINGS)) if sheet else ()


def belongings_of(facts: Facts, who: str) -> dict[str, Belonging]:
    owned = [(key, thing) for key, thing in facts.all(BELONGINGS).items() if thing.owner == who]
    return dict(sorted(owned, key=lambda pair: plain(pair[1].item.name)))


def is_at_hand(facts: Facts, thing: Belonging) -> bool:
    here = not thing.shadow or thing.place == facts.one(CLOCKS, thing.owner).place
    return here and thing.custody == "carried"


def timers_of(facts: Facts, who: str, *kinds: str) -> dict[str, Timer]:
    timers = facts.all(TIMERS).items()
    return {key: t for key, t in timers if who in t.who and (not kinds or t.kind in kinds)}


def fights_of(facts: Facts, who: str) -> dict[str, Fight]:
    """The oldest first."""
    fights = [(key, fight) for key, fight in facts.all(FIGHTS).items() if who in fight.members]
    return dict(sorted(fights, key=lambda pair: pair[1].began))


def fighting_with(facts: Facts, who: str) -> list[str]:
    """Everyone on either side of their fights."""
    return [member for fight in fights_of(facts, who).values() for member in fight.members]


def find_by_badge(view: View, typed: str) -> list[str]:
    """Those with this badge code, or else this name, or else a name with a word that starts so."""
    wanted, badges = plain(typed.strip()), view.facts.all(BADGES)
    names = {who: plain(name) for who, name in view.cast().items()}
    start = f" {wanted}" if len(wanted) >= SHORTEST_NAME else None
    return (
        [who for who in names if who in badges and plain(badges[who].code) == wanted]
        or [who for who, name in names.items() if name == wanted]
        or [who for who, name in names.items() if start and start in f" {name}"]
    )


def why_not_act(view: View, who: str) -> str | None:
    """In words that follow "is". Travellers can act, though only on their own party."""
    hand = view.facts.get(HANDS, who)
    if hand and hand.fate:
        return hand.fate.value
    return next((t.activity for t in timers_of(view.facts, who, "auto-shift").values()), None)


def why_absent(view: View, company: str = "") -> str | None:
    """Why this view's character is out of play. A traveller can still deal with their party."""
    away = timers_of(view.facts, view.me, *AWAY).values()
    if any(company not in timer.who for timer in away):
        return "You are out of play until a GM calls you back."
    return None if view.facts.get(HANDS, view.me) else "You have no cards yet."


def why_busy(view: View, company: str = "") -> str | None:
    """Why this view's character cannot start something, alone or with `company`."""
    focus = view.facts.get(FOCUSES, view.me)
    if focus and focus.kind in ABSORBING:
        return f"You are {focus.progress(view)}. Let that go first."
    if timers_of(view.facts, view.me, *WORK):
        return "Your work takes all your attention. Finish it or give it up first."
    return why_absent(view, company)


def within_reach(view: View) -> list[Choice]:
    """The others with whom they can start something, each with the code on their badge."""
    codes = {who: badge.code for who, badge in view.facts.all(BADGES).items()}
    free = not why_busy(view)
    return [
        Choice(who, name, codes.get(who, ""))
        for who, name in view.cast().items()
        if who != view.me and (free or not why_busy(view, who))
    ]


def allows(view: View, command: Command) -> bool:
    """Whether its sender may send it. Prompts ask this, and so repeat none of its rules."""
    try:
        return not command.refusal(view)
    except Impossible:
        return False


def sender_view(draft: Draft) -> View:
    """The view from which a character's command was sent."""
    return draft.view.acting_for(draft.actor) if draft.by_gm else draft.view.of(draft.actor)


def usable_word(
    facts: Facts, entry: Entry, attribute: Attribute, foes: Iterable[str]
) -> Word | None:
    """The word in this entry, if it suits the contest and none of these foes has heard it."""
    word = next(
        (word for word in power_words_of(facts, entry.who) if word.name == entry.word), None
    )
    hand = facts.get(HANDS, entry.who)
    if not word or not hand or any(word.name in hand.spoken.get(foe, ()) for foe in foes):
        return None
    return word if word.attribute in (attribute, None) else None


def in_mind(facts: Facts, who: str) -> Guard | None:
    focus = facts.get(FOCUSES, who)
    return next((guard for guard in GUARDS if focus and focus.kind == guard), None)


def need_hand(view: View, who: str) -> Hand:
    if hand := view.facts.get(HANDS, who):
        return hand
    raise Impossible(f"{view.name(who)} has no sheet yet, and so no cards.")


def fighter(view: View, entry: Entry, word: Word | None = None) -> Fighter:
    hand = need_hand(view, entry.who)
    things = belongings_of(view.facts, entry.who).values()
    return Fighter(
        name=view.name(entry.who),
        cards=hand.cards,
        wounds=hand.wounds.worst,
        items=[thing.item for thing in things if is_at_hand(view.facts, thing)],
        skill=entry.skill,
        word=word.name if word and word.attribute else "",
        who=entry.who,
        mind=in_mind(view.facts, entry.who),
    )
