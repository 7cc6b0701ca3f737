"""Who hears what is typed. A chat shows no choice beside its box, so in any doubt the bot asks."""

import hashlib
import re
from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from kolvir.base.words import listed
from kolvir.core.commands import Command
from kolvir.core.events import Event
from kolvir.core.names import name_key
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.features.post.commands import SendOrders, running
from kolvir.features.talk.commands import NoteToGm
from kolvir.features.talk.scenes import SCENES, joined
from kolvir.features.talk.speech import TABLE, Say, SpeakAs, Whisper
from kolvir.table.addressees import NOTE_TO_GM, SEALED_ORDERS, aloud, in_a_whisper
from kolvir.table.prompts import questions_for
from kolvir.table.seat import Seat

LAPSES = 3600
"""Seconds after which an unusual choice of hearers may have been forgotten."""
_MOST_UNREAD = 200
_ACT = re.compile(r"([*_])([^*_]+)\1")
_ASIDE = re.compile(r"\(\((.+)\)\)", re.DOTALL)


class Hearers(NamedTuple):
    """One choice of who hears, with the command that takes typed words to them."""

    label: str
    command: Callable[[str], Command]
    scene: str = ""
    whisperer: str = ""
    """The name or, for the GM, the id of the one whose whisper this answers."""
    is_public: bool = False
    is_secret: bool = True
    """Kept from the others in the speaker's scene."""


class Aim(Value):
    """Where a chat's last line went, and how things stood then. By channel."""

    claim: str = ""
    hearers: str = ""
    """A key of `choices`."""
    was_public: bool = False
    usual: str = ""
    """The first key of `choices` at that time."""
    talks: tuple[str, ...] = ()
    questions: frozenset[str] = frozenset()
    heard: dict[str, int] = {}  # noqa: RUF012
    """The last event of each of the chat's claims."""
    own: tuple[int, ...] = ()
    """The events of that last line."""
    at: float = 0


class Opened(Value):
    """The private scenes, calls and talks that a claim has been in since its last line."""

    hearers: frozenset[str] = frozenset()


def manner_of(typed: str) -> tuple[Literal["say", "act", "ooc"], str]:
    """Reads `*an act*` and `((out of character))`. Discord's own /me sends `_an act_`."""
    if (aside := _ASIDE.fullmatch(typed)) and aside[1].strip():
        return "ooc", aside[1].strip()
    if (act := _ACT.fullmatch(typed)) and act[2].strip():
        return "act", act[2].strip()
    return "say", typed


def choices(seat: Seat) -> dict[str, Hearers]:
    """By a key that fits in a menu. A player's first is where they speak unless they choose."""
    found = _gm_choices(seat) if seat.view.is_gm else _player_choices(seat.view, seat.book)
    return {hashlib.sha256(key.encode()).hexdigest()[:12]: one for key, one in found.items()}


def private_places(seat: Seat) -> frozenset[str]:
    return frozenset(key for key, one in choices(seat).items() if one.scene and not one.is_public)


def open_questions(seat: Seat) -> frozenset[str]:
    """What a player is asked, and cannot answer by typing."""
    asked = [] if seat.view.is_gm else questions_for(seat.book, seat.view)
    return frozenset(f"{one.verb} {one.settled}" for one in asked if one.command is not SendOrders)


def aim_at(seats: Mapping[str, Seat], claim: str, hearers: str, now: float) -> Aim:
    offered = choices(seats[claim])
    return Aim(
        claim=claim,
        hearers=hearers,
        was_public=offered[hearers].is_public,
        usual=next(iter(offered)),
        talks=tuple(joined(seats[claim].view, "talk")),
        questions=open_questions(seats[claim]),
        heard={key: seat.last_event for key, seat in seats.items()},
        at=now,
    )


def first_aim(claim: str, seat: Seat, heard: int) -> Aim:
    """For one who has yet to type, as if they had last spoken to the whole table."""
    return Aim(claim=claim, was_public=True, heard={claim: heard})


def certain_hearers(seats: Mapping[str, Seat], aim: Aim, opened: Opened, now: float) -> str | None:
    """The key of the next line's hearers, or None if it could be meant for others."""
    if aim.heard.keys() != seats.keys() or aim.claim not in seats:
        return None
    if any(one.last_event != aim.heard[key] for key, one in seats.items() if key != aim.claim):
        return None
    seat = seats[aim.claim]
    offered, is_gm = choices(seat), seat.view.is_gm
    usual = next(iter(offered))
    # Words that were meant for everyone can follow their speaker anywhere.
    key = aim.hearers if usual == aim.usual else usual if aim.was_public and not is_gm else ""
    if key not in offered or not set(joined(seat.view, "talk")) <= set(aim.talks):
        return None
    # It could be a secret move, typed in answer to a new question.
    if not open_questions(seat) <= aim.questions:
        return None
    # A call may have come and gone before a word was said in it.
    if not opened.hearers <= offered.keys():
        return None
    if (key != usual or is_gm or len(seats) > 1) and now > aim.at + LAPSES:
        return None
    if seat.last_event - aim.heard[aim.claim] > _MOST_UNREAD:
        return None
    for event in seat.events(aim.heard[aim.claim], _MOST_UNREAD):
        may_answer = is_gm or (event.private and event.manner != "overheard")
        is_news = event.kind == "said" and event.number not in aim.own
        if is_news and may_answer and answer_to(seat, offered, event) != key:
            return None
    return key


def answer_to(seat: Seat, offered: Mapping[str, Hearers], event: Event) -> str | None:
    """The hearers that answer a line in the privacy that it came in."""
    if event.kind != "said" or not event.stands or event.manner == "overheard":
        return None
    if event.manner in ("whisper", "note"):
        if event.by == seat.audience:
            return None
        who = event.by if seat.view.is_gm else name_key(event.speaker)
        found = [key for key, one in offered.items() if who and one.whisperer == who]
    else:
        scene = event.scene or ("" if event.private else TABLE)
        found = [key for key, one in offered.items() if scene and one.scene == scene]
    return found[0] if len(found) == 1 else None


def _player_choices(view: View, book: AnyBook) -> dict[str, Hearers]:
    def say(scene: str) -> Callable[[str], Command]:
        return lambda typed: Say(manner=(how := manner_of(typed))[0], words=how[1], scene=scene)

    def whisper(who: str) -> Callable[[str], Command]:
        return lambda typed: Whisper(words=typed, to=(who,))

    found = {}
    # In a turn by post, words that are sent without a thought must stay sealed. Once its orders
    # are closed they are refused, and are not turned into speech.
    if running(view.facts):
        found["orders"] = Hearers(SEALED_ORDERS.label, lambda typed: SendOrders(words=typed))
    for one in aloud(view, book):
        found[f"say {one.key}"] = Hearers(
            one.label,
            say(one.key),
            scene=one.key,
            is_public=not one.scene or one.scene.public,
            is_secret=bool(one.scene and one.scene.kind != "scene"),
        )
    found["note"] = Hearers(NOTE_TO_GM.label, lambda typed: NoteToGm(words=typed))
    for one in in_a_whisper(view, book):
        answer = Hearers(one.label, whisper(one.key), whisperer=name_key(one.name))
        found[f"whisper {one.key} {one.guise}"] = answer
    return found


def _gm_choices(seat: Seat) -> dict[str, Hearers]:
    def speak(scene: str, *to: str) -> Callable[[str], Command]:
        def command(typed: str) -> Command:
            manner, words = manner_of(typed)
            return SpeakAs(words=words, who="", name="", manner=manner, scene=scene, to=to)

        return command

    found = {
        TABLE: Hearers("The whole table", speak(TABLE), TABLE, is_public=True, is_secret=False)
    }
    for key, scene in seat.view.facts.all(SCENES).items():
        label = f"{listed([one.name for one in scene.present])} · {scene.title}"
        found[key] = Hearers(
            label, speak(key), key, is_public=scene.public, is_secret=not scene.public
        )
    for who in (one.character for one in seat.desk.state.open_seats() if one.character):
        label = f"Only {seat.view.name(who)}"
        found[f"only {who}"] = Hearers(label, speak(TABLE, who), whisperer=who)
    return found
