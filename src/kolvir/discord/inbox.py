"""What people type to the bot: read in order, caught up after a stop, and answered."""

import logging
from asyncio import to_thread
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from kolvir.base.errors import Refused, TooFast
from kolvir.core.values import Value
from kolvir.discord import seating
from kolvir.discord.bot import Bot, is_temporary
from kolvir.discord.chats import Chat
from kolvir.discord.claims import CODE
from kolvir.discord.hearer_menus import hearer_menu
from kolvir.discord.hearers import open_questions
from kolvir.discord.speech import Speaker, check_line, note_opened
from kolvir.discord.text import clipped, escaped, typed_in

SECRET_MARK = "🔒"
_NOT_PLAY = (
    "What is typed in this channel is not part of the game, and I do not read it. "
    "To speak in character, write to me in a direct message."
)
_NOT_A_MOVE = " If it is your move, use the buttons of the question above instead."
_ONLY_WORDS = "Only words are passed on from here. A picture can be added at your web seat."
_FAULT = "Kolvir met a fault of its own, so this may not have been heard. Check at your web seat."

_log = logging.getLogger(__name__)

_Work = Callable[[Chat], Awaitable[None]]


class Read(Value):
    """By chat: the last of its person's messages that has been dealt with."""

    message: int


class Inbox:
    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._records = bot.shift.records
        self._waiting: dict[int, deque[_Work]] = defaultdict(deque)
        self._caught_up: set[int] = set()
        """The chats in which nothing has been missed since the bot connected."""
        self._told_not_play: set[int] = set()

    async def on_connect(self) -> None:
        """Not called when a connection is resumed, since Discord then repeats what was missed."""
        self._caught_up.clear()

    async def on_message(self, message: discord.Message) -> None:
        if not _is_typed(message):
            return
        if message.guild is None:
            self._queue(message.channel.id, partial(self._take, message))
        elif message.channel.id not in self._told_not_play:
            for claim in await to_thread(self._bot.claims.in_channel, message.channel.id):
                self._told_not_play.add(claim.channel)
                self._queue(claim.channel, partial(_say_not_play, claim.id, claim.campaign))

    async def on_edit(self, edit: discord.RawMessageUpdateEvent) -> None:
        message = edit.message
        # A link's preview arrives as an edit with no time.
        if edit.guild_id is None and _is_typed(message) and message.edited_at:
            when = f"{message.edited_at.timestamp()}/{typed_in(message)}"
            self._queue(edit.channel_id, partial(self._change, message.id, typed_in(message), when))

    async def on_delete(self, gone: discord.RawMessageDeleteEvent) -> None:
        if gone.guild_id is None:
            self._queue(gone.channel_id, partial(self._change, gone.message_id, "", "deleted"))

    async def read(self, chat: Chat) -> None:
        """What meets a temporary fault stays first in its queue, for the next pass."""
        waiting = self._waiting[chat.channel.id]
        if chat.channel.id not in self._caught_up:
            # Noted first, so that a new connection meanwhile has it read again.
            self._caught_up.add(chat.channel.id)
            try:
                missed = await self._missed(chat)
            except BaseException:
                self._caught_up.discard(chat.channel.id)
                raise
            waiting.extendleft(partial(self._take, message) for message in reversed(missed))
        while waiting:
            try:
                await waiting[0](chat)
            except TooFast:
                return
            except discord.Forbidden:
                _log.warning("Discord would not let the bot answer a message.")
            except Exception as error:
                if is_temporary(error):
                    raise
                _log.exception("Discord met a fault in a message")
            waiting.popleft()

    def _queue(self, channel: int, work: _Work) -> None:
        self._waiting[channel].append(work)
        self._bot.wake(channel)

    async def _missed(self, chat: Chat) -> list[discord.Message]:
        claims = await to_thread(self._bot.claims.in_channel, chat.channel.id)
        if not claims or claims[0].is_public:
            return []
        after = max(await self._last_read(chat), min(claim.since for claim in claims))
        missed = []
        async for message in chat.channel.history(limit=None):
            if message.id <= after:
                break
            if _is_typed(message):
                missed.append(message)
        return missed[::-1]

    async def _last_read(self, chat: Chat) -> int:
        read = await to_thread(self._records.get, Read, str(chat.channel.id))
        return read.message if read else 0

    async def _take(self, message: discord.Message, chat: Chat) -> None:
        if message.id <= await self._last_read(chat):
            return
        speaker = await self._speaker(message.author.id, chat)
        if code := CODE.search(message.content):
            await seating.claim_by_message(self._bot, chat, message, code[0])
        elif not speaker.seats:
            await chat.channel.send(seating.NO_SEAT, reference=chat.reference(message.id))
            return
        elif not await chat.sent(f"answer/{message.id}"):
            try:
                await self._speak(speaker, message, chat)
            except TooFast:
                raise
            except Refused as refused:
                await _answer(chat, message.id, f"Nobody heard that. {escaped(str(refused))}")
            except Exception as error:
                if not is_temporary(error):
                    await _answer(chat, message.id, _FAULT)
                raise
        await to_thread(self._records.put, Read(message=message.id), str(chat.channel.id))

    async def _speak(self, speaker: Speaker, message: discord.Message, chat: Chat) -> None:
        text = typed_in(message)
        if message.attachments or not text:
            await _answer(chat, message.id, _ONLY_WORDS, "only-words")
        if not text or await to_thread(speaker.has_said, message.id, text):
            return
        check_line(text)
        replies_to = message.reference.message_id if message.reference else None
        meant = await to_thread(speaker.meant_for, replies_to)
        if meant is None:
            is_asked = await to_thread(lambda: any(map(open_questions, speaker.seats.values())))
            await chat.send(
                f"answer/{message.id}",
                "Who is to hear this? Nobody has yet." + _NOT_A_MOVE * is_asked,
                view=await hearer_menu(speaker, message.id),
                reference=chat.reference(message.id),
            )
            return
        said = await to_thread(speaker.say, message.id, text, *meant, is_reply=bool(replies_to))
        if not said.is_done:
            await _answer(chat, message.id, "Sent to the GM as sealed orders.")
        elif said.hearers.is_secret:
            with suppress(discord.HTTPException):
                await message.add_reaction(SECRET_MARK)

    async def _change(self, message: int, text: str, when: str, chat: Chat) -> None:
        claims = await to_thread(self._bot.claims.in_channel, chat.channel.id)
        if not claims:
            return
        if not text:
            await chat.remove(f"answer/{message}")
        speaker = await self._speaker(claims[0].user, chat)
        try:
            await to_thread(speaker.change, message, text, when)
        except TooFast:
            raise
        except Refused as refused:
            words = f"That changed nothing in the game. {escaped(str(refused))}"
            await _answer(chat, message, words, f"unchanged/{when.partition('/')[0]}")

    async def _speaker(self, user: int, chat: Chat) -> Speaker:
        return await to_thread(Speaker.of, self._bot.shift, user, chat.channel.id)


def install(bot: Bot) -> None:
    inbox = Inbox(bot)
    bot.readers.append(inbox.read)
    bot.senders.append(
        lambda chat: to_thread(note_opened, bot.shift.records, chat.claim, chat.seat)
    )
    bot.listen("connect", inbox.on_connect)
    bot.listen("message", inbox.on_message)
    bot.listen("raw_message_edit", inbox.on_edit)
    bot.listen("raw_message_delete", inbox.on_delete)


def _is_typed(message: discord.Message) -> bool:
    return not message.author.bot and not message.is_system()


async def _answer(chat: Chat, message: int, words: str, kind: str = "answer") -> None:
    await chat.send(f"{kind}/{message}", clipped(words), reference=chat.reference(message))


async def _say_not_play(claim: str, campaign: str, chat: Chat) -> None:
    await chat.send(f"{claim}/not-play", _NOT_PLAY, campaign=campaign)
