"""What the phone and the desk both show: timers, and a fight from one person's side."""

import math
from dataclasses import dataclass

from kolvir.base.words import counted, listed
from kolvir.books.rgb import BOOK
from kolvir.books.rgb.play.challenges import Accept, ShowCard, SwitchAttribute
from kolvir.books.rgb.play.queries import AWAY, power_words_of, usable_word
from kolvir.books.rgb.play.shelves import (
    ANNOUNCEMENT,
    GAME_CLOCK,
    SHEETS,
    TIMERS,
    VICTORIES,
    Entry,
    Fight,
    Party,
    Timer,
    Victory,
)
from kolvir.books.rgb.play.timers import timer_stamp
from kolvir.books.rgb.play.wounds import MINUTE
from kolvir.books.rgb.rules.cards import SUITS, Attribute
from kolvir.books.rgb.rules.wounds import FATES, Fate, wounds_in_words
from kolvir.core.acting import cannot_act
from kolvir.core.views import View

ATTRIBUTES = {attribute: f"{SUITS[attribute][1]} {attribute.title()}" for attribute in Attribute}
_MOVES = (Accept, ShowCard, SwitchAttribute)


@dataclass(frozen=True)
class Running:
    key: str
    timer: Timer
    names: str
    about: str
    ends: float | None
    """By the wall clock, while it runs and this seat may know."""
    note: str
    fixed: dict[str, object]
    """The fields of a command on this timer, as it is drawn."""


@dataclass(frozen=True)
class Stand:
    """One person's place in a fight."""

    key: str
    fight: Fight
    entry: Entry
    foe: str
    ours: str
    theirs: str
    plain: bool
    """One against one, with no skill claimed by the other side."""
    stage: str
    """`answer`, `ready`, `wait`, `help`, `sent` (to a GM), or `out` for one who cannot act."""
    skills: dict[str, str]
    words: dict[str, str]
    switches: dict[Attribute, str]


@dataclass(frozen=True)
class Choice:
    """What a victor may still decide."""

    key: str
    victory: Victory
    loser: str
    dealt: str
    fates: tuple[Fate, ...]
    fewer: dict[int, str]


def news(view: View) -> dict[str, object]:
    announcement = view.facts.get(ANNOUNCEMENT)
    return {
        "announcement": announcement.text if announcement else "",
        "paused": view.facts.one(GAME_CLOCK).paused_at is not None,
        "attributes": ATTRIBUTES,
        "suits": {attribute: sign for attribute, (_, sign) in SUITS.items()},
    }


def running(view: View) -> list[Running]:
    """The soonest first."""
    clock, shown = view.facts.one(GAME_CLOCK), []
    for key, timer in sorted(view.facts.all(TIMERS).items(), key=lambda pair: pair[1].ends or 0):
        ends, note = None, ""
        if timer.rung:
            note = "time is up"
        elif timer.ends is None:
            note = "until a GM calls you" if timer.kind in AWAY else "under way"
        elif clock.paused_at is None:
            ends = timer.ends + clock.lost
        else:
            left = math.ceil((timer.ends - clock.reads(view.now)) / MINUTE)
            note = f"paused, {counted(max(0, left), 'minute')} left"
        names = listed(map(view.name, timer.who))
        fixed: dict[str, object] = {"timer": key, "seen": timer_stamp(view.facts, timer)}
        shown.append(Running(key, timer, names, timer.activity, ends, note, fixed))
    return shown


def party_names(view: View, party: Party) -> str:
    names = [
        "you" if e.who == view.me and not view.by_gm else view.name(e.who) for e in party.entries
    ]
    skills = [f" (using {entry.skill})" if entry.skill else "" for entry in party.entries]
    return listed(name + skill for name, skill in zip(names, skills, strict=True))


def stand(view: View, key: str, fight: Fight) -> Stand:
    """From that character's own view."""
    side = fight.side_of(view.me)
    ours, theirs = fight.parties[side], fight.parties[1 - side]
    if cannot_act(BOOK, view, view.me):
        stage = "out"
    elif any(isinstance(sent, _MOVES) and sent.fight == key for sent in view.waiting):
        stage = "sent"
    elif view.me != ours.captain:
        stage = "help"
    elif side == 1 and not fight.accepted:
        stage = "answer"
    else:
        stage = "wait" if ours.ready else "ready"
    may_switch = stage not in ("help", "out", "sent") and (
        fight.accepted or (side == 1 and not fight.apart)
    )
    stuck = fight.attribute is Attribute.STRENGTH
    return Stand(
        key=key,
        fight=fight,
        entry=next(entry for entry in ours.entries if entry.who == view.me),
        foe=view.name(theirs.captain),
        ours=party_names(view, ours),
        theirs=party_names(view, theirs),
        plain=len(fight.members) == len(fight.parties) and not theirs.entries[0].skill,
        stage=stage,
        skills=skills(view),
        words=_words(view, fight, theirs.members),
        switches={
            a: a.title() for a in Attribute if may_switch and not stuck and a is not fight.attribute
        },
    )


def skills(view: View) -> dict[str, str]:
    sheet = view.facts.get(SHEETS, view.me)
    return {"": "None"} | {s: s for s in sheet.skills} if sheet and sheet.skills else {}


def choices(view: View) -> list[Choice]:
    return [
        Choice(
            key=key,
            victory=victory,
            loser=view.name(victory.loser),
            dealt=wounds_in_words(victory.dealt, victory.track),
            fates=FATES[victory.track] if victory.felled else (),
            fewer={
                n: counted(n, "wound") if n else "no wound" for n in range(min(victory.dealt, 4))
            },
        )
        for key, victory in view.facts.all(VICTORIES).items()
        if not cannot_act(BOOK, view, victory.victor)
    ]


def _words(view: View, fight: Fight, foes: tuple[str, ...]) -> dict[str, str]:
    undecided = fight.apart and not fight.accepted
    arenas = (Attribute.WARFARE, Attribute.PSYCHE) if undecided else (fight.attribute,)
    words = {
        word.name: str(word)
        for word in power_words_of(view.facts, view.me)
        if any(usable_word(view.facts, Entry(who=view.me, word=word.name), a, foes) for a in arenas)
    }
    return {"": "None"} | words if words else {}
