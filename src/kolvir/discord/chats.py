"""Sending to one Discord channel so that each message arrives once, whenever Kolvir is stopped."""

import hashlib
from asyncio import to_thread
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import discord

from kolvir.core.values import Value
from kolvir.discord.channel import DiscordSetup
from kolvir.discord.claims import Claim
from kolvir.table.channels import Shift
from kolvir.table.seat import Seat

Changes = dict[tuple[type[Value], str], Value | None]


class Posted(Value):
    """The message that was sent under a key."""

    message: int


class Origin(Value):
    """The key that a message was sent under, by its id."""

    key: str


class Outbox(Value):
    """The message that is on its way, by channel. It is written before sending, and after."""

    latest: int = 0
    """The last message that was noted."""
    key: str = ""
    """Of a message that may have been sent since."""
    campaign: str = ""
    looks: str = ""
    """A digest of its text, by which it is found in the channel's history after a crash."""


class TurnLost(Exception):
    """Another server may be running the bot."""


class Chat:
    """One Discord channel. Use it only under `Bot.lock(channel)`, which a pass holds."""

    def __init__(self, client: discord.Client, shift: Shift[DiscordSetup], channel: int) -> None:
        self.channel = client.get_partial_messageable(channel)
        self._client = client
        self._shift = shift
        self._records = shift.records

    async def send(
        self,
        key: str,
        content: str | None = None,
        *,
        embeds: Sequence[discord.Embed] = (),
        campaign: str = "",
        **more: Any,
    ) -> int:
        """Gives the message's id. A key that has been sent sends nothing."""
        if message := await self.sent(key):
            return message
        latest = await to_thread(self.latest)
        outbox = Outbox(latest=latest, key=key, campaign=campaign, looks=_looks(content, embeds))
        await to_thread(self._announce, outbox)
        # Discord drops a repeated nonce for a few minutes, which covers a request still under way.
        nonce = hashlib.sha256(f"{self._own(key)}/{latest}".encode()).hexdigest()[:24]
        sent = await self.channel.send(content, embeds=embeds, nonce=nonce, **more)
        await to_thread(self._note, outbox, sent.id)
        return sent.id

    async def sent(self, key: str) -> int | None:
        """The id of the message that was sent under a key."""
        await self._recover()
        posted = await to_thread(self._records.get, Posted, self._own(key))
        return posted.message if posted else None

    async def remove(self, key: str) -> bool:
        """Deletes a key's message, and says whether it had one. The key may then be used again."""
        message = await self.sent(key)
        if message:
            with suppress(discord.NotFound):
                await self.channel.get_partial_message(message).delete()
            gone: Changes = {(Posted, self._own(key)): None, (Origin, str(message)): None}
            await to_thread(self._records.save, gone)
        return bool(message)

    def reference(self, message: int) -> discord.MessageReference:
        """For a reply, which is sent even if that message has been deleted."""
        return discord.MessageReference(
            message_id=message, channel_id=self.channel.id, fail_if_not_exists=False
        )

    def latest(self) -> int:
        """The last message that is known to have arrived. It reads the database."""
        return (self._records.get(Outbox, str(self.channel.id)) or Outbox()).latest

    async def _recover(self) -> None:
        """Notes a message that was sent just before a stop. History does not hold its nonce."""
        outbox = await to_thread(self._records.get, Outbox, str(self.channel.id))
        if not outbox or not outbox.key:
            return
        async for message in self.channel.history(limit=None):
            if message.id <= outbox.latest:
                break
            is_own = message.author == self._client.user
            if is_own and _looks(message.content, message.embeds) == outbox.looks:
                await to_thread(self._note, outbox, message.id)
                return
        await to_thread(self._records.put, Outbox(latest=outbox.latest), str(self.channel.id))

    def _announce(self, outbox: Outbox) -> None:
        if not self._shift.has_turn():
            raise TurnLost
        self._records.put(outbox, str(self.channel.id), outbox.campaign)

    def _note(self, outbox: Outbox, message: int) -> None:
        posted: Changes = {
            (Posted, self._own(outbox.key)): Posted(message=message),
            (Origin, str(message)): Origin(key=outbox.key),
        }
        self._records.save(posted, outbox.campaign)
        self._records.put(Outbox(latest=message), str(self.channel.id))

    def _own(self, key: str) -> str:
        return f"{self.channel.id}/{key}"


@dataclass(frozen=True)
class SeatChat:
    """One claimed seat, during a pass over its news. Keys are its claim's own."""

    chat: Chat
    claim: Claim
    seat: Seat
    """As it was when the pass began. Most of it may read the database, so use `to_thread`."""
    label: str
    """Which seat this is, for one who has several, or else empty. It is users' text."""

    async def send(self, key: str, content: str | None = None, **more: Any) -> int:
        """`more` is `embeds`, `view`, `files` and the rest of what discord.py takes."""
        return await self.chat.send(self._own(key), content, campaign=self.claim.campaign, **more)

    async def sent(self, key: str) -> int | None:
        return await self.chat.sent(self._own(key))

    async def remove(self, key: str) -> bool:
        return await self.chat.remove(self._own(key))

    def _own(self, key: str) -> str:
        return f"{self.claim.id}/{key}"


def label_of(seat: Seat) -> str:
    return f"{seat.name} in {seat.title}"


def _looks(content: str | None, embeds: Sequence[discord.Embed]) -> str:
    """Only what Discord gives back as it was sent, less the spaces that it trims."""
    parts = [content]
    for one in embeds:
        parts += [one.author.name, one.title, one.description, one.footer.text]
    text = "\0".join("".join((part or "").split()) for part in parts)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:24]
