"""Taking a seat with a code, and leaving it."""

from asyncio import to_thread

import discord
from discord import app_commands

from kolvir.base.errors import Refused
from kolvir.base.words import listed
from kolvir.discord.bot import PERMISSIONS, Bot
from kolvir.discord.chats import Chat, label_of
from kolvir.discord.claims import Claim
from kolvir.discord.controls import MOST_OPTIONS
from kolvir.discord.hearers import Aim
from kolvir.discord.text import clipped, escaped

NO_SEAT = (
    "You have no seat here. Send me the code from the Discord page of your web seat, "
    "or ask the GM for one."
)
_PERMISSION_NAMES = {"read_messages": "view channel"}


def install(bot: Bot) -> None:
    @bot.tree.command(description="Take a seat, or show a campaign in this channel")
    @app_commands.describe(code="From the Discord page of your web seat, or from the GM")
    async def claim(interaction: discord.Interaction, code: str) -> None:
        await interaction.response.defer(ephemeral=True)
        try:
            words = await _claim_by_command(bot, interaction, code)
        except Refused as refused:
            words = str(refused)
        await interaction.edit_original_response(content=words)

    @bot.tree.command(description="Give up a seat in Discord. Its web link still works")
    @app_commands.describe(seat="Which, if you have several")
    @app_commands.allowed_contexts(dms=True)
    async def leave(interaction: discord.Interaction, seat: str = "") -> None:
        await interaction.response.defer(ephemeral=True)
        words = await to_thread(_leave, bot, interaction.user.id, seat)
        await interaction.edit_original_response(content=clipped(words))

    @leave.autocomplete("seat")
    async def seats(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        held = await to_thread(_held, bot, interaction.user.id)
        return [
            app_commands.Choice(name=clipped(label, 100), value=one.id)
            for one, label in held[:MOST_OPTIONS]
        ]


async def claim_by_message(bot: Bot, chat: Chat, message: discord.Message, code: str) -> None:
    user = message.author
    try:
        await to_thread(_redeem, bot, code, user.id, chat.channel.id, user.name, False, message.id)
    except Refused as refused:
        await chat.channel.send(str(refused), reference=chat.reference(message.id))


async def _claim_by_command(bot: Bot, interaction: discord.Interaction, code: str) -> str:
    channel, user = interaction.channel_id or 0, interaction.user
    is_public = interaction.guild_id is not None
    if is_public:
        _check_permissions(interaction)
    holder = f"#{interaction.channel}" if is_public else user.name
    async with bot.lock(channel):
        await to_thread(_redeem, bot, code, user.id, channel, holder, is_public, interaction.id)
    bot.wake(channel)
    return "This channel will show what everyone knows." if is_public else "The seat is yours."


def _check_permissions(interaction: discord.Interaction) -> None:
    if not isinstance(interaction.channel, discord.TextChannel):
        raise Refused("Use this in one of the server’s ordinary text channels.")
    lacking = [name for name, has in PERMISSIONS & ~interaction.app_permissions if has]
    if names := [_PERMISSION_NAMES.get(one, one).replace("_", " ").title() for one in lacking]:
        raise Refused(
            f"In this channel I need {listed(names)}. Allow that, and use the code again."
        )


def _redeem(
    bot: Bot, code: str, user: int, channel: int, holder: str, is_public: bool, since: int
) -> None:
    # Kolvir may have stopped between taking the code and noting its message.
    if bot.claims.was_redeemed(code, user, channel):
        return
    bot.claims.redeem(code, user, channel, holder, is_public, since)
    if len(bot.claims.in_channel(channel)) > 1:
        bot.shift.records.put(Aim(), str(channel))


def _held(bot: Bot, user: int) -> list[tuple[Claim, str]]:
    return [(claim, label_of(seat)) for claim, seat in bot.claims.seats_of(user)]


def _leave(bot: Bot, user: int, which: str) -> str:
    held = _held(bot, user)
    chosen = [pair for pair in held if which in ("", pair[0].id, pair[1])]
    if len(chosen) != 1:
        return "Say which seat: choose it from the list after /leave." if held else NO_SEAT
    bot.claims.release(chosen[0][0])
    return f"You have left the seat of {escaped(chosen[0][1])}. Its web link still works."
