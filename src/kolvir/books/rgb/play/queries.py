"""Questions that commands and screens ask of a view."""

from collections.abc import Iterable
from typing import Annotated

from kolvir.base.words import plain
from kolvir.books.rgb.play.shelves import (
    BADGES,
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    HANDS,
    SETTINGS,
    SHEETS,
    TIMERS,
    Belonging,
    Entry,
    Fight,
    Timer,
)
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.rules.powers import GUARDS, Guard, Power, Word
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.time import CLOCKS
from kolvir.core.values import Pick
from kolvir.core.views import View

AWAY = ("travel", "auto-shift")
WORK = ("conjuring", "drawing")
BY_TRUMP = ("spying", "jamming", "gate")
ABSORBING = (*BY_TRUMP, "spell")
"""One who concentrates on these starts nothing else."""
SHORTEST_NAME = 3
"""The fewest letters that may stand for a longer name."""


def card_holders(view: View) -> dict[str, str]:
    """Those in play whose cards this view knows."""
    return view.cast_with(HANDS)


def _own_skills(view: View) -> dict[str, str]:
    sheet = view.facts.get(SHEETS, view.me)
    return {skill: skill for skill in sheet.skills} if sheet else {}


def _own_words(view: View) -> dict[str, str]:
    return {word.name: f"{word.name}: {word.does}" for word in power_words_of(view.facts, view.me)}


Holder = Annotated[str, Pick(card_holders)]
"""For the GM: a character with a sheet."""
OwnSkill = Annotated[str, Pick(_own_skills)]
OwnWord = Annotated[str, Pick(_own_words)]


def has_power(view: View, *powers: Power) -> bool:
    sheet = view.facts.get(SHEETS, view.me)
    return sheet is not None and any(sheet.has(power) for power in powers)


def power_words_of(facts: Facts, who: str) -> tuple[Word, ...]:
    sheet = facts.get(SHEETS, who)
    return sheet.known_words(facts.one(SETTINGS)) if sheet else ()


def trumps_of(facts: Facts, who: str) -> tuple[str, ...]:
    sheet, hand = facts.get(SHEETS, who), facts.get(HANDS, who)
    return (*sheet.trumps, *hand.drawn) if sheet and hand else ()


def holds_trump(facts: Facts, who: str, name: str) -> bool:
    sheet, hand = facts.get(SHEETS, who), facts.get(HANDS, who)
    return sheet is not None and hand is not None and sheet.holds_trump(name, hand.drawn)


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


def wearers(view: View, typed: str) -> list[str]:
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
    """Travellers can act, though only on their own party."""
    hand = view.facts.get(HANDS, who)
    if hand and hand.fate:
        return hand.fate.value
    return next((t.activity for t in timers_of(view.facts, who, "auto-shift").values()), None)


def why_absent(view: View, company: str = "") -> str | None:
    """Why they cannot deal with anyone, apart from those who travel with them."""
    away = timers_of(view.facts, view.me, *AWAY).values()
    if any(company not in timer.who for timer in away):
        return "You are out of play until a GM calls you back."
    return None if view.facts.get(HANDS, view.me) else "You have no cards yet."


def why_busy(view: View, company: str = "") -> str | None:
    """Why they cannot start something."""
    focus = view.facts.get(FOCUSES, view.me)
    if focus and focus.kind in ABSORBING:
        return f"You are {focus.progress(view)}. Let that go first."
    if timers_of(view.facts, view.me, *WORK):
        return "Your work takes all your attention. Finish it or give it up first."
    return why_absent(view, company)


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


def fighter(view: View, entry: Entry, word: Word | None = None) -> Fighter:
    hand = view.facts.get(HANDS, entry.who)
    if hand is None:
        raise Impossible(f"{view.name(entry.who)} has no sheet yet, and so no cards.")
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
