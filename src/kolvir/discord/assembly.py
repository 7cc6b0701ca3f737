"""The bot, put together from its parts."""

from collections.abc import Iterator

from kolvir.discord import hearer_menus, inbox, moves, rulings, seating, slash, story
from kolvir.discord.board import BoardSender, Notice, Standing
from kolvir.discord.bot import Bot
from kolvir.discord.channel import DiscordSetup
from kolvir.discord.claims import Claim
from kolvir.discord.drafts import draft_ending, draft_notices
from kolvir.discord.questions import question_ending, question_notices
from kolvir.discord.taps import Taps
from kolvir.table.channels import Shift
from kolvir.table.seat import Seat


def create_bot(shift: Shift[DiscordSetup]) -> Bot:
    """Senders run in the order of their installing, so a question follows the story."""
    bot = Bot(shift)
    seating.install(bot)
    inbox.install(bot)
    hearer_menus.install(bot)
    story.install(bot)
    bot.senders.append(BoardSender(shift.records, _notices, _ending))
    slash.install(bot, Taps(bot, {**moves.HANDLERS, **rulings.HANDLERS}))
    bot.listen("ready", bot.wake_all)
    return bot


def _notices(seat: Seat, claim: Claim) -> Iterator[Notice]:
    yield from question_notices(seat, claim)
    yield from draft_notices(seat, claim)


def _ending(seat: Seat, claim: Claim, standing: Standing) -> str:
    if standing.draft:
        return draft_ending(seat, standing)
    return question_ending(seat, claim, standing)
