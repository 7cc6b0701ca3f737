"""The messages that stand in a seat's chat while they hold: its questions, and the GM's drafts."""

from asyncio import to_thread
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import discord

from kolvir.core.values import Value
from kolvir.discord.chats import SeatChat
from kolvir.discord.claims import Claim
from kolvir.discord.controls import Message, digest, message_parts
from kolvir.discord.faces import picture
from kolvir.discord.text import clipped, escaped
from kolvir.store.channels import ChannelStore
from kolvir.table.seat import Seat


class Standing(Value):
    """A `Notice` that has been sent, and has not yet ended."""

    number: int
    """Counted for each claim. Its buttons carry it, so that a tap on an ended one is refused."""
    about: str
    draft: str
    messages: int
    looks: str = ""
    """A digest of its messages. Empty until all of them have been sent."""


class Board(Value):
    """The notices that stand in a chat, by its claim's id."""

    count: int = 0
    standing: dict[str, Standing] = {}  # noqa: RUF012
    """By `Notice.identity`."""


@dataclass(frozen=True)
class Notice:
    """A question or a draft that the chat should show now."""

    identity: str
    """While this stays the same, its messages are edited. Otherwise they are replaced."""
    about: str
    """The words that stay in the chat once it has ended."""
    draw: Callable[[int], Sequence[Message]]
    """Takes its `Standing.number`."""
    draft: str = ""
    """The key of the draft that it shows."""


def board_of(records: ChannelStore, claim: Claim) -> Board:
    return records.get(Board, claim.id) or Board()


def stands(records: ChannelStore, claim: Claim, number: str) -> bool:
    return any(str(one.number) == number for one in board_of(records, claim).standing.values())


def answer_key(claim: Claim, once: object) -> str:
    """All the buttons of one question share a key, so that only the first tap counts."""
    return f"discord/{claim.id}/{once}"


@dataclass(frozen=True)
class BoardSender:
    """Sends, edits and ends messages until a chat shows just its present notices."""

    records: ChannelStore
    notices: Callable[[Seat, Claim], Iterable[Notice]]
    ending: Callable[[Seat, Claim, Standing], str]
    """What became of one that no longer holds."""

    async def __call__(self, chat: SeatChat) -> None:
        if chat.claim.is_public:
            return
        board, wanted, ended = await to_thread(self._compare, chat.seat, chat.claim)
        for identity, words in ended.items():
            await self._end(chat, board.standing[identity], words)
            rest = {key: one for key, one in board.standing.items() if key != identity}
            board = await self._save(chat, board.but(standing=rest))
        for notice in wanted:
            board = await self._show(chat, board, notice)

    def _compare(self, seat: Seat, claim: Claim) -> tuple[Board, list[Notice], dict[str, str]]:
        board, wanted = board_of(self.records, claim), list(self.notices(seat, claim))
        holding = {notice.identity for notice in wanted}
        ended = {
            identity: self.ending(seat, claim, one)
            for identity, one in board.standing.items()
            # One that was answered here may have been asked again in the same words.
            if identity not in holding or self._is_answered(seat, claim, one)
        }
        return board, wanted, ended

    def _is_answered(self, seat: Seat, claim: Claim, one: Standing) -> bool:
        return not one.draft and bool(seat.sent_under(answer_key(claim, one.number)))

    async def _show(self, chat: SeatChat, board: Board, notice: Notice) -> Board:
        was = board.standing.get(notice.identity)
        number = was.number if was else board.count + 1
        drawn = notice.draw(number)
        if was and was.looks == digest(drawn):
            return board
        most = max(len(drawn), was.messages if was else 0)
        now = Standing(number=number, about=notice.about, draft=notice.draft, messages=most)
        board = board.but(count=max(number, board.count))
        await self._save(chat, board.but(standing=board.standing | {notice.identity: now}))
        for at, message in enumerate(drawn):
            await self._put(chat, f"notice/{number}/{at}", message)
        for at in range(len(drawn), most):
            await chat.remove(f"notice/{number}/{at}")
        now = now.but(messages=len(drawn), looks=digest(drawn))
        return await self._save(chat, board.but(standing=board.standing | {notice.identity: now}))

    async def _put(self, chat: SeatChat, key: str, message: Message) -> None:
        if await self._edit(chat, key, message):
            return
        parts = message_parts(message, chat.label)
        if message.picture:
            attached = await to_thread(picture, chat.seat, message.picture)
            parts["files"] = [attached.file()]
            parts["embeds"][0].set_image(url=attached.url)
        await chat.send(key, **parts)

    async def _edit(self, chat: SeatChat, key: str, message: Message) -> bool:
        """False if nothing has been sent under that key."""
        sent = await chat.sent(key)
        if sent and not message.picture:
            with suppress(discord.NotFound):
                parts = message_parts(message, chat.label)
                await chat.chat.channel.get_partial_message(sent).edit(**parts)
        return bool(sent)

    async def _end(self, chat: SeatChat, one: Standing, words: str) -> None:
        """The last message stays, since a dialog that was opened from it may still be sent."""
        *earlier, last = (f"notice/{one.number}/{at}" for at in range(one.messages))
        left = f"{escaped(clipped(one.about, 300))}\n*{escaped(clipped(words, 300))}*".strip()
        await self._edit(chat, last, Message(left))
        for key in earlier:
            await chat.remove(key)

    async def _save(self, chat: SeatChat, board: Board) -> Board:
        await to_thread(self.records.put, board, chat.claim.id, chat.claim.campaign)
        return board
