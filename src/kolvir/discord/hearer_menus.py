"""/to, and the menu that asks who is to hear a line.

The menu holds only the id of the message that waits. Its words are fetched from Discord again.
"""

from asyncio import to_thread
from typing import Any

import discord
from discord import app_commands

from kolvir.base.errors import Refused
from kolvir.discord.bot import Bot
from kolvir.discord.chats import label_of
from kolvir.discord.controls import MOST_OPTIONS, MOST_ROWS, batches
from kolvir.discord.hearers import choices
from kolvir.discord.seating import NO_SEAT
from kolvir.discord.speech import Speaker
from kolvir.discord.text import clipped, escaped, typed_in

_PREFIX = "to:"


def install(bot: Bot) -> None:
    @bot.tree.command(description="Choose who hears what you type")
    @app_commands.allowed_contexts(dms=True)
    async def to(interaction: discord.Interaction) -> None:
        await interaction.response.defer(ephemeral=True)
        speaker = await _speaker(bot, interaction)
        if speaker.seats:
            view = await hearer_menu(speaker, 0)
            await interaction.edit_original_response(content="Who is to hear you?", view=view)
        else:
            await interaction.edit_original_response(content=NO_SEAT)

    bot.listen("interaction", lambda interaction: _choose(bot, interaction))


async def hearer_menu(speaker: Speaker, message: int) -> discord.ui.View:
    """`message` is the one that waits to be said, or 0."""
    view = discord.ui.View(timeout=None)
    for number, (title, options) in enumerate(await to_thread(_menus, speaker)):
        custom_id = f"{_PREFIX}{message}:{number}"
        view.add_item(discord.ui.Select(custom_id=custom_id, placeholder=title, options=options))
    # discord.py would keep a running view in memory. The listener answers it, also after a restart.
    view.stop()
    return view


def _menus(speaker: Speaker) -> list[tuple[str, list[discord.SelectOption]]]:
    """Every seat gets a menu before any gets a second."""
    menus = []
    for claim, seat in speaker.seats.items():
        label = clipped(label_of(seat), 100) if len(speaker.seats) > 1 else None
        options = [
            discord.SelectOption(
                label=clipped(one.label, 100), value=f"{claim} {key}", description=label
            )
            for key, one in choices(seat).items()
        ]
        for at, some in enumerate(batches(options, MOST_OPTIONS)):
            title = ("More" if at else "Choose") + (f", as {label}" if label else "")
            menus.append((at, title, list(some)))
    return [(title, some) for _, title, some in sorted(menus, key=lambda m: m[0])[:MOST_ROWS]]


async def _choose(bot: Bot, interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    if not data.get("custom_id", "").startswith(_PREFIX) or not interaction.channel_id:
        return
    await interaction.response.defer()
    message, (claim, hearers) = int(data["custom_id"].split(":")[1]), data["values"][0].split()
    async with bot.lock(interaction.channel_id):
        speaker, view = await _speaker(bot, interaction), None
        try:
            words = await _say(bot, speaker, message, claim, hearers)
        except discord.NotFound:
            words = "That message has been deleted, so nobody heard it."
        except Refused as refused:
            words = f"Nobody has heard it. {escaped(str(refused))}" if speaker.seats else NO_SEAT
            view = await hearer_menu(speaker, message)
    await interaction.edit_original_response(content=clipped(words), view=view)


async def _say(bot: Bot, speaker: Speaker, message: int, claim: str, hearers: str) -> str:
    if message:
        text = typed_in(await bot.chat(speaker.channel).channel.fetch_message(message))
        if not text:
            return "That message has no words."
        if await to_thread(speaker.has_said, message, text):
            return "That has been sent already."
        chosen = (await to_thread(speaker.say, message, text, claim, hearers)).hearers
    else:
        chosen = await to_thread(speaker.aim, claim, hearers)
    label = await to_thread(label_of, speaker.seats[claim]) if len(speaker.seats) > 1 else ""
    whom = f"**{escaped(chosen.label)}**" + (f", as {escaped(label)}" if label else "")
    if message:
        return f"Sent to: {whom}. So is what you type next, until you use /to or I ask again."
    return f"What you type next goes to: {whom}."


async def _speaker(bot: Bot, interaction: discord.Interaction) -> Speaker:
    return await to_thread(Speaker.of, bot.shift, interaction.user.id, interaction.channel_id or 0)
