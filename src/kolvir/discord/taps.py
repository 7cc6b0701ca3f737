"""Answering taps, dialogs and slash commands within Discord's three seconds."""

import asyncio
import logging
from asyncio import to_thread
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

import discord

from kolvir.base.errors import NoSeat, NotFound, Refused
from kolvir.discord.bot import Bot
from kolvir.discord.chats import label_of
from kolvir.discord.claims import Claim
from kolvir.discord.controls import (
    Button,
    Dialog,
    Entered,
    Message,
    message_parts,
    messages,
    modal_of,
)
from kolvir.discord.text import escaped
from kolvir.store.channels import ChannelStore
from kolvir.store.errors import StoreError
from kolvir.table.seat import Seat

PATIENCE = 1.5
"""Seconds to wait for the database, leaving the rest for the way to Discord and back."""
NO_SEAT = "You do not have that seat here. Ask the GM for a code, and give it to /claim."
_LOCAL_ONLY = (
    "\nFor now it opens only on the computer that runs Kolvir. Its host can change that under "
    "**Phones and faraway players**."
)

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Reply:
    """Messages that only the one who tapped can see."""

    messages: Sequence[Message]
    is_receipt: bool = False
    """It is left out where the message that was tapped will show the result itself."""


def say(words: str, is_receipt: bool = False) -> Reply:
    return Reply(messages(escaped(words)), is_receipt)


def control_id(claim: Claim, kind: str, *arguments: object) -> str:
    """Only the holder of that claim can use it."""
    return ":".join(map(str, ["do", claim.id, kind, *arguments]))


@dataclass(frozen=True)
class Tap:
    """One interaction, at its user's own seat. Its handler runs in a thread."""

    claim: Claim
    seat: Seat
    records: ChannelStore
    link: str
    """To this seat on the web."""
    once: str
    """The interaction's own id."""
    picked: str = ""
    """The value that was chosen in a message's menu."""
    entered: Entered | None = None
    """None unless a dialog was sent."""

    def id(self, kind: str, *arguments: object) -> str:
        return control_id(self.claim, kind, *arguments)

    def needs_web(self, why: str) -> Reply:
        return self.with_link(f"{escaped(why)} It needs the web, at your own link:")

    def with_link(self, words: str) -> Reply:
        is_local = urlsplit(self.link).hostname in ("127.0.0.1", "localhost")
        return Reply(messages(f"{words} <{self.link}>" + _LOCAL_ONLY * is_local))


Answer = Reply | Dialog
Handler = Callable[..., Answer]
"""Takes a `Tap` and the arguments of its control's id. It may raise `Refused`."""


@dataclass
class _Outcome:
    answer: Answer | None = None
    refusal: str = ""
    claim: Claim | None = None
    footer: str = ""


class Taps:
    """Runs the handler that a control's id names, one at a time for each user."""

    def __init__(self, bot: Bot, handlers: Mapping[str, Handler]) -> None:
        self._bot = bot
        self._handlers = handlers
        self._locks: dict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._late: dict[int, Dialog] = {}
        """By user: one that was ready only after the deferral, which no dialog may follow."""
        bot.listen("interaction", self._on_control)

    async def answer(
        self,
        interaction: discord.Interaction,
        choose: Callable[[list[tuple[Claim, Seat]]], tuple[Claim, Seat]],
        handle: Callable[[Tap], Answer],
        typed: Sequence[str] = (),
    ) -> None:
        """`choose` picks among the user's seats. `typed` is given back after any refusal."""

        async def in_turn() -> _Outcome:
            async with self._locks[interaction.user.id]:
                return await to_thread(self._work, interaction, choose, handle)

        work = asyncio.create_task(in_turn())
        if own := asyncio.current_task():
            self._bot.tasks.add(own)
            own.add_done_callback(self._bot.tasks.discard)
        if interaction.type is discord.InteractionType.component:
            await asyncio.wait([work], timeout=PATIENCE)
            if work.done() and isinstance(dialog := work.result().answer, Dialog):
                await interaction.response.send_modal(modal_of(dialog))
                return
        # One that reached the bot too late cannot be answered, but is still done.
        with suppress(discord.NotFound):
            await interaction.response.defer(ephemeral=True, thinking=not interaction.message)
        outcome = await work
        if outcome.refusal:
            # What was tapped may be out of date by the clock alone.
            if claim := outcome.claim:
                self._bot.try_again(claim.id)
                self._bot.wake(claim.channel)
            await self._refuse(interaction, outcome.refusal, typed)
        elif outcome.answer and interaction.response.is_done():
            await self._reply(interaction, outcome.answer, outcome.footer)

    async def _on_control(self, interaction: discord.Interaction) -> None:
        data: Mapping[str, Any] = interaction.data or {}
        control = data.get("custom_id", "")
        if not control.startswith("do:"):
            return
        late = self._late.pop(interaction.user.id, None)
        if late and late.id == control and "components" not in data:
            await interaction.response.send_modal(modal_of(late))
            return
        _, claim_id, kind, *arguments = control.split(":")

        def choose(seats: list[tuple[Claim, Seat]]) -> tuple[Claim, Seat]:
            if own := [one for one in seats if one[0].id == claim_id]:
                return own[0]
            raise NoSeat

        typed = [part["value"] for part in _parts(data) if "value" in part]
        await self.answer(
            interaction, choose, lambda tap: self._handlers[kind](tap, *arguments), typed
        )

    def _work(
        self,
        interaction: discord.Interaction,
        choose: Callable[[list[tuple[Claim, Seat]]], tuple[Claim, Seat]],
        handle: Callable[[Tap], Answer],
    ) -> _Outcome:
        shift, outcome = self._bot.shift, _Outcome()
        data: Mapping[str, Any] = interaction.data or {}
        entered = {
            part["custom_id"]: [part["value"]] if "value" in part else part.get("values") or []
            for part in _parts(data)
        }
        try:
            seats = self._bot.claims.seats_of(interaction.user.id)
            claim, seat = choose(seats)
            outcome.claim = claim
            outcome.footer = label_of(seat) if len(seats) > 1 else ""
            link, picked = f"{shift.address()}/join/{claim.token}", "".join(data.get("values", ()))
            once = str(interaction.id)
            tap = Tap(claim, seat, shift.records, link, once, picked, entered or None)
            outcome.answer = handle(tap)
        except Refused as refused:
            outcome.refusal = str(refused)
        except NoSeat:
            outcome.refusal = NO_SEAT
        except NotFound:
            outcome.refusal = "This seat has no such thing."
        except StoreError:
            outcome.refusal = "Kolvir cannot reach its database just now. Try again in a moment."
        except Exception:
            _log.exception("A tap in Discord met a fault")
            outcome.refusal = "Something went wrong in Kolvir. Try it at your web seat: see /link."
        return outcome

    async def _reply(self, interaction: discord.Interaction, answer: Answer, footer: str) -> None:
        if isinstance(answer, Dialog):
            self._late[interaction.user.id] = answer
            ready = messages("The form is ready.", [Button(answer.title, answer.id, is_main=True)])
            answer = Reply(ready)
        source = interaction.message
        replaces = source is None or source.flags.ephemeral
        if answer.is_receipt and not replaces:
            return
        for at, message in enumerate(answer.messages):
            parts = message_parts(message, footer)
            if replaces and at == 0:
                await interaction.edit_original_response(**parts)
            else:
                await interaction.followup.send(ephemeral=True, **parts)

    async def _refuse(
        self, interaction: discord.Interaction, why: str, typed: Sequence[str]
    ) -> None:
        words = [escaped(one) for one in typed if one.strip()]
        back = messages("\n\n".join(["**What you typed:**", *words])) if words else []
        if interaction.response.is_done():
            for message in messages(escaped(why)):
                await interaction.followup.send(ephemeral=True, **message_parts(message))
        # In direct messages the words are to stay, which an ephemeral message does not.
        for message in back:
            if interaction.guild_id is None and interaction.channel_id:
                with suppress(discord.Forbidden):
                    channel = self._bot.get_partial_messageable(interaction.channel_id)
                    await channel.send(**message_parts(message))
                    continue
            await interaction.followup.send(ephemeral=True, **message_parts(message))


def _parts(data: Mapping[str, Any]) -> Iterator[Mapping[str, Any]]:
    return (one["component"] for one in data.get("components", ()) if "component" in one)
