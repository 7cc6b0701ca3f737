"""The bot's connection, and its passes.

A pass over a chat reads what was typed there, and then sends its seats their news. Each runs in a
task of its own, so that no chat holds up another.
"""

import asyncio
import logging
from asyncio import to_thread
from collections import defaultdict
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands

from kolvir.base.errors import NoSeat
from kolvir.discord.channel import DiscordSetup
from kolvir.discord.chats import Chat, SeatChat, TurnLost, label_of
from kolvir.discord.claims import Claim, Claims
from kolvir.store.errors import StoreError
from kolvir.table.channels import Shift
from kolvir.table.seat import Seat

INTENTS = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
"""None is privileged. Without Message Content, the bot cannot read what is typed in a server."""
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)

_log = logging.getLogger(__name__)


def is_temporary(error: Exception) -> bool:
    """Whether the same work may succeed later."""
    if isinstance(error, discord.HTTPException):
        return error.status in (401, 429) or error.status >= 500
    return isinstance(error, aiohttp.ClientError | OSError | StoreError | TurnLost)


class Bot(discord.Client):
    def __init__(self, shift: Shift[DiscordSetup]) -> None:
        super().__init__(
            intents=INTENTS, allowed_mentions=discord.AllowedMentions.none(), max_messages=None
        )
        self.shift = shift
        self.claims = Claims(shift.campaigns)
        # Installed for a user, its commands could be given in a chat with other people.
        in_servers = app_commands.AppInstallationType(guild=True, user=False)
        self.tree = app_commands.CommandTree(self, allowed_installs=in_servers)
        self.readers: list[Callable[[Chat], Awaitable[None]]] = []
        """Each takes in what was typed in a chat, at the start of its pass."""
        self.senders: list[Callable[[SeatChat], Awaitable[None]]] = []
        """Each is called in turn for a seat whose view has changed, and after a start or a fault.

        It must send only what differs from what it has sent. If it raises, it is called again.
        """
        self.tasks: set[asyncio.Task[None]] = set()
        self._listening: dict[str, list[Callable[..., Awaitable[None]]]] = defaultdict(list)
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._queued: set[int] = set()
        self._fingerprints: dict[str, object] = {}
        """By claim: its seat's fingerprint when its senders were last called."""
        self._stuck: set[str] = set()
        """The claims whose senders did not all finish."""

    def listen(self, event: str, handler: Callable[..., Awaitable[None]]) -> None:
        """For one of discord.py's events, such as `interaction`. Each may have several."""
        self._listening[event].append(handler)

        async def on_event(*args: Any) -> None:
            for one in self._listening[event]:
                await one(*args)

        setattr(self, f"on_{event}", on_event)

    def lock(self, channel: int) -> asyncio.Lock:
        """Held during that channel's pass. Acknowledge an interaction before waiting for it."""
        return self._locks[channel]

    def chat(self, channel: int) -> Chat:
        return Chat(self, self.shift, channel)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        self.shift.campaigns.listeners.append(self._hear_of_write)

    async def close(self) -> None:
        with suppress(ValueError):
            self.shift.campaigns.listeners.remove(self._hear_of_write)
        for task in self.tasks:
            task.cancel()
        await super().close()

    def wake(self, channel: int) -> None:
        """Asks for a pass over that chat."""
        if channel not in self._queued and not self.is_closed():
            self._queued.add(channel)
            self._start(self._pass(channel))

    async def wake_all(self, campaign: str = "") -> None:
        """With no campaign named, seats that are stuck are tried again too."""
        if not campaign:
            self.try_again(*self._stuck)
        with suppress(StoreError):
            for claim in await to_thread(self.claims.all):
                if campaign in ("", claim.campaign):
                    self.wake(claim.channel)

    def try_again(self, *claim_ids: str) -> None:
        """Their next pass calls the senders, whether or not there is news."""
        for one in claim_ids:
            self._fingerprints.pop(one, None)

    def _hear_of_write(self, campaign: str) -> None:
        """Called in the writer's thread, which must never fail for the bot's sake."""
        with suppress(RuntimeError, AttributeError):
            self.loop.call_soon_threadsafe(lambda: self._start(self.wake_all(campaign)))

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def _pass(self, channel: int) -> None:
        async with self.lock(channel):
            self._queued.discard(channel)
            chat = self.chat(channel)
            for read in self.readers:
                await self._guarded(read(chat), channel)
            await self._guarded(self._send_news(chat), channel)

    async def _send_news(self, chat: Chat) -> None:
        claims = await to_thread(self.claims.in_channel, chat.channel.id)
        for claim in claims:
            await self._guarded(self._send_to(chat, claim, len(claims) > 1), chat.channel.id, claim)

    async def _send_to(self, chat: Chat, claim: Claim, is_one_of_several: bool) -> None:
        found = await to_thread(self._look_at, claim)
        if found is None:
            await to_thread(self.claims.release, claim)
            words = "A seat that was shown here has had its link withdrawn. Ask the GM for a code."
            await chat.send(f"{claim.id}/ended", words)
            return
        seat, fingerprint, label = found
        if self._fingerprints.get(claim.id) != fingerprint:
            self._fingerprints[claim.id] = fingerprint
            self._stuck.add(claim.id)
            for send in self.senders:
                await send(SeatChat(chat, claim, seat, label if is_one_of_several else ""))
            self._stuck.discard(claim.id)

    def _look_at(self, claim: Claim) -> tuple[Seat, object, str] | None:
        with suppress(NoSeat):
            if seat := self.shift.campaigns.seat(claim.token):
                seat = seat.pinned()
                return seat, seat.fingerprint, label_of(seat)
        return None

    async def _guarded(
        self, work: Awaitable[None], channel: int, claim: Claim | None = None
    ) -> None:
        """Whatever goes wrong, the words wait and the other seats go on."""
        try:
            await work
        except (discord.Forbidden, discord.NotFound):
            if claim:
                with suppress(StoreError):
                    await to_thread(self._report_closed, claim)
        except Exception as error:
            if is_temporary(error):
                _log.warning("Discord will be tried again: %s", type(error).__name__)
            else:
                _log.exception("Discord met a fault in channel %s", channel)

    def _report_closed(self, claim: Claim) -> None:
        found = self._look_at(claim)
        if found is None:
            return
        words = (
            f"The bot cannot write in {claim.holder}. In that channel’s permissions, let it view "
            "the channel, send messages, embed links, attach files and read message history."
            if claim.is_public
            else f"The bot cannot write to {claim.holder}, who has {found[0].name}’s seat. They "
            "must be in the bot’s server, allow direct messages from it, and not block the bot."
        )
        key = f"{claim.id}/{self.chat(claim.channel).latest()}"
        self.shift.report(claim.campaign, f"{words} The words wait until then.", key)
