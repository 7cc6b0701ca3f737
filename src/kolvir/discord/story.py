"""A seat's events as messages.

The bot's own words are a message's text. What anyone else wrote is inside an embed, under a name
that they cannot write, so no line can pass for the bot's or for another speaker's.
"""

from asyncio import to_thread
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import discord

from kolvir.base.errors import NotFound
from kolvir.base.words import listed
from kolvir.core.events import Event
from kolvir.core.values import Value
from kolvir.core.views import Role
from kolvir.discord import faces
from kolvir.discord.bot import Bot
from kolvir.discord.chats import SeatChat, label_of
from kolvir.discord.faces import Attached
from kolvir.discord.text import clipped, emphasised, escaped, pieces
from kolvir.store.channels import ChannelStore
from kolvir.table.seat import Seat

_AT_A_TIME = 50
_AMBER, _GREY, _VIOLET = 0xD99A2B, 0x8A8F98, 0x8E6BBF
_HOW = {
    "ooc": "{who}, out of character",
    "whisper": "{who} whispers to {to}",
    "overheard": "{who}, overheard",
    "note": "{who}, to the GM alone",
}
_WELCOME = {
    Role.PLAYER: "The story comes here, and what you type here is said in character. "
    "Write `*draws a sword*` to act, or `((back soon))` to speak out of character. "
    "Reply to a whisper to answer it.\n/try asks the GM for a ruling, /whisper and /trump reach "
    "one person, and /moves lists all that you can do. /to chooses who hears you, /link opens "
    "your seat on the web, where your sheet is built, and /leave gives up the seat.",
    Role.GM: "Every line and secret comes here. What you type here is said as the GM, and I ask "
    "who hears it. Reply to a line to answer it.\nDrafts come with buttons. /narrate tells what "
    "happens, /moves lists all that you can do, /undo takes back a ruling, and /leave gives up "
    "the seat.",
    Role.PROJECTOR: "This channel shows what everyone at the table knows.",
}


class Progress(Value):
    """The number of the last event that has been sent or passed over, by claim."""

    after: int


class OwnLine(Value):
    """By claim and event: a line that was typed in Discord, and so is not sent there."""

    message: int


class _Part(NamedTuple):
    embed: discord.Embed
    attached: list[Attached]


def install(bot: Bot) -> None:
    bot.senders.append(lambda chat: _tell(bot.shift.records, chat))


def event_of(key: str) -> int:
    """The number of the event that was sent under a seat's key, or 0."""
    kind, _, rest = key.partition("/")
    return int(rest.partition("/")[0]) if kind == "event" else 0


async def _tell(records: ChannelStore, chat: SeatChat) -> None:
    claim = chat.claim
    progress = await to_thread(records.get, Progress, claim.id)
    if progress is None:
        await chat.send("welcome", await to_thread(_welcome, chat.seat))
        progress = Progress(after=claim.begins)
        await to_thread(records.put, progress, claim.id, claim.campaign)
    while events := await to_thread(chat.seat.events, progress.after, _AT_A_TIME):
        for event in events:
            if event.retracts:
                await _retract(records, chat, event.retracts)
            elif event.stands and not await _typed(records, chat, event.number):
                await _send(chat, event)
            progress = Progress(after=event.number)
            await to_thread(records.put, progress, claim.id, claim.campaign)


def _welcome(seat: Seat) -> str:
    name = seat.title if seat.role is Role.PROJECTOR else label_of(seat)
    return f"**{escaped(name)}**\n{_WELCOME[seat.role]}"


async def _typed(records: ChannelStore, chat: SeatChat, number: int) -> OwnLine | None:
    return await to_thread(records.get, OwnLine, f"{chat.claim.id}/{number}")


async def _retract(records: ChannelStore, chat: SeatChat, number: int) -> None:
    if own := await _typed(records, chat, number):
        # A bot cannot delete what another wrote in a direct message.
        words = "This line has been changed or taken back."
        await chat.send(f"gone/{own.message}", words, reference=chat.chat.reference(own.message))
    parts = count()
    while await chat.sent(f"event/{number}/{(last := next(parts))}"):
        pass
    # The last first, so that a stop midway leaves the rest where they are found again.
    for part in reversed(range(last)):
        await chat.remove(f"event/{number}/{part}")


async def _send(chat: SeatChat, event: Event) -> None:
    for part, (embed, attached) in enumerate(await to_thread(_drawn, chat, event)):
        key = f"event/{event.number}/{part}"
        try:
            await chat.send(key, embeds=[embed], files=[one.file() for one in attached])
        except discord.HTTPException as error:
            # Its filters can refuse a word or a picture for good, which must not stop the story.
            if error.status not in (400, 413):
                raise
            await chat.send(key, "Discord refused to show a line here. It is at the web table.")


def _drawn(chat: SeatChat, event: Event) -> list[_Part]:
    seat, words = chat.seat, emphasised(event.words)
    if event.kind == "said" and event.manner == "act":
        words = f"{escaped(event.speaker)} {words}"
    colour = _AMBER if event.kind == "told" else _VIOLET if event.private else _GREY
    parts = [
        _Part(discord.Embed(description=one or None, colour=colour), [])
        for one in pieces(words) or [""]
    ]
    # An undo may have taken a picture away since.
    with suppress(NotFound):
        if event.picture:
            shown = faces.picture(seat, event.picture)
            parts[-1].embed.set_image(url=shown.url)
            parts[-1].attached.append(shown)
    notes = (_where(seat, event), "corrected" if event.is_corrected else "", chat.label)
    for embed, attached in parts:
        embed.set_footer(text=clipped(" · ".join(filter(None, notes)), 1000) or None)
        if event.kind == "said":
            attached.append(face := faces.face(seat, event.speaker))
            name = _HOW.get(event.manner, "{who}").format(who=event.speaker, to=event.context)
            embed.set_author(name=clipped(name, 256), icon_url=face.url)
    return parts


def _where(seat: Seat, event: Event) -> str:
    place = event.context if event.manner != "whisper" else ""
    if event.private and event.to:
        hearers = f"To {listed([seat.view.name(who) for who in event.to])}"
        return " · ".join(filter(None, (place, hearers)))
    return place or ("To you" if event.private and event.kind == "told" else "")
