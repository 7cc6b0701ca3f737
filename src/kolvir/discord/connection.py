"""Connecting to Discord, and what to do about each way in which that fails."""

import asyncio
from asyncio import to_thread
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import aiohttp
import discord

from kolvir.discord.assembly import create_bot
from kolvir.discord.bot import PERMISSIONS
from kolvir.discord.channel import DiscordSetup
from kolvir.table.channels import Shift, Trouble

RETRY = 30.0
"""Seconds between tries at a seat that is stuck."""
OUTAGE = 30.0
"""Seconds for which discord.py may try to reconnect, before the GM is told."""
_PATIENCE = 20
_UNREACHABLE = (
    "Discord cannot be reached. Check this computer’s internet connection, and discordstatus.com."
)

# It would warn at each start that it cannot join voice channels.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class Checked(NamedTuple):
    setup: DiscordSetup
    servers: list[str]
    """The names of those that the bot has joined."""


def invitation_for(bot: int) -> str:
    return discord.utils.oauth_url(bot, permissions=PERMISSIONS)


def check(token: str) -> Checked:
    """Signs in and out again, sending nothing. Raises `Trouble`."""
    with _explained():
        return asyncio.run(asyncio.wait_for(_check(token), _PATIENCE))


def run(shift: Shift[DiscordSetup]) -> None:
    with _explained():
        asyncio.run(_run(shift))


async def _check(token: str) -> Checked:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        await client.login(token)
        assert client.user and client.application
        if client.application.interactions_endpoint_url:
            raise Trouble(
                "Buttons would not reach Kolvir. Under General Information in Discord’s "
                "developer portal, empty “Interactions Endpoint URL”."
            )
        if client.application.bot_require_code_grant:
            raise Trouble(
                "The bot cannot be invited. Under Bot in Discord’s developer portal, "
                "switch off “Requires OAuth2 Code Grant”."
            )
        setup = DiscordSetup(token=token, bot=client.user.id, name=client.user.name)
        return Checked(setup, [server.name async for server in client.fetch_guilds()])


async def _run(shift: Shift[DiscordSetup]) -> None:
    async with create_bot(shift) as bot:
        bot.listen("ready", lambda: to_thread(shift.is_working))
        connection = asyncio.create_task(bot.start(shift.setup.token))
        waited = down = 0.0
        try:
            while not await to_thread(shift.over.wait, 0.2) and not connection.done():
                waited += 0.2
                down = 0 if bot.ws and bot.ws.open else down + 0.2
                if down > OUTAGE:
                    raise Trouble(_UNREACHABLE)
                if waited >= RETRY and bot.is_ready():
                    waited = 0
                    await bot.wake_all()
            if connection.done():
                # discord.py fails on its own missing socket if the very first one does not open.
                if bot.user and not bot.ws and isinstance(connection.exception(), AttributeError):
                    raise Trouble(_UNREACHABLE)
                connection.result()
        finally:
            connection.cancel()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except (discord.LoginFailure, discord.ConnectionClosed) as error:
        if isinstance(error, discord.ConnectionClosed) and error.code != 4004:
            raise Trouble(_UNREACHABLE) from None
        raise Trouble(
            "Discord refused the bot’s token. Under Bot in Discord’s developer portal, press "
            "Reset Token, and paste the new one on the host’s page."
        ) from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientError, OSError):
        raise Trouble(_UNREACHABLE) from None
