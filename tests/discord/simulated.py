"""The real bot in SimCord, driven from plain tests. Discord's side outlives the bot."""

import asyncio
import inspect
import logging
import threading

import discord
import simcord

from kolvir.discord.assembly import create_bot
from kolvir.discord.channel import DISCORD, DiscordSetup
from kolvir.discord.claims import Claims
from kolvir.table.channels import Shift

ADDRESS = "https://amber.example"


class Faults(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.raised = []

    def emit(self, record):
        self.raised.append(record.exc_info[1] if record.exc_info else AssertionError(record.msg))


class Simulated:
    """`do(user.click, message, label="Parry")` runs any SimCord call, then lets the bot finish."""

    def __init__(self, game, start=True):
        self.game, self.bot = game, None
        self.faults = Faults()
        logging.getLogger("kolvir.discord").addHandler(self.faults)
        self.loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self.loop.run_forever, daemon=True)
        self._thread.start()
        self.env = simcord.Env(_nobody(), settle_timeout=30)
        self._run(self.env.start)
        self.guild = self._run(self.env.create_guild)
        if start:
            self.start()

    def start(self):
        """A new bot with nothing in memory, as after a restart."""
        self.stop()
        campaigns = self.game.campaigns
        setup = DiscordSetup(token="a.b.c")
        shift = Shift("Discord", setup, DISCORD.store(campaigns), campaigns, lambda: ADDRESS)
        self.bot = create_bot(shift)
        # SimCord gives a start five seconds at most, so the passes that it asks for come after.
        woken = []
        self.bot.wake = woken.append
        self.do(self.env.restart_bot, self.bot)
        del self.bot.wake
        self.do(lambda: [self.bot.wake(channel) for channel in woken])

    def stop(self):
        if self.bot:
            bot, self.bot = self.bot, None
            self._run(bot.close)
            self._run(self.env.restart_bot, _nobody())

    def close(self):
        self.stop()
        self._run(self.env.shutdown)
        self.loop.call_soon_threadsafe(self.loop.stop)
        self._thread.join()
        self.loop.close()
        logging.getLogger("kolvir.discord").removeHandler(self.faults)

    def do(self, call, /, *args, **options):
        result = self._run(call, *args, **options)
        self.settle()
        return result

    def settle(self):
        """Call it after changing the campaign from outside Discord."""
        self._run(self._settle)
        for fault in [*self.faults.raised, *self.env.errors]:
            raise fault

    def user(self, name):
        user = self._run(self.env.create_user, name)
        self._run(self.guild.add_member, user)
        return user

    def code(self, record):
        return Claims(self.game.campaigns).offer(self.game.seat_object(record), record.token)

    def sit(self, who=None, user=None):
        """A Discord user who has claimed a character's seat, or the GM's."""
        user, record = user or self.user(who or "gm"), self.game.seat(who)
        channel = self._run(lambda: user.dm_channel.id)
        Claims(self.game.campaigns).redeem(self.code(record), user.id, channel, user.name, False)
        self.do(self.bot.wake, channel)
        return user

    def messages(self, where):
        """What the bot has sent to a user or a channel and not deleted, the earliest first."""
        self.settle()
        channel = self._run(lambda: getattr(where, "dm_channel", where))
        bot = self.env.backend.bot_user.id
        return [one for one in self._run(channel.history) if one.author.id == bot]

    def texts(self, where):
        return [text_of(message) for message in self.messages(where)]

    async def _settle(self):
        await self.env.settle()
        while self.bot and self.bot.tasks:
            await asyncio.wait(self.bot.tasks)
            await self.env.settle()

    def _run(self, call, /, *args, **options):
        async def called():
            result = call(*args, **options)
            return await result if inspect.isawaitable(result) else result

        return asyncio.run_coroutine_threadsafe(called(), self.loop).result()


def text_of(message):
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description]
        parts += [text for field in embed.fields for text in (field.name, field.value)]
        parts.append(embed.footer.text)
    return "\n".join(part for part in parts if part)


def _nobody():
    return discord.Client(intents=discord.Intents(guilds=True))
