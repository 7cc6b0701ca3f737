"""The slash commands of play. Wherever one is used, only its user sees the answer."""

import asyncio
from asyncio import to_thread
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from discord import Interaction, app_commands
from discord.app_commands import describe

from kolvir.api.knowledge import character
from kolvir.base.errors import NoSeat, Refused
from kolvir.base.words import fold, listed
from kolvir.core.forms import read_form
from kolvir.core.views import Role
from kolvir.discord.board import answer_key
from kolvir.discord.bot import Bot
from kolvir.discord.chats import label_of
from kolvir.discord.claims import Claim
from kolvir.discord.controls import MOST_OPTIONS, bold, digest, messages
from kolvir.discord.drafts import section_lines
from kolvir.discord.moves import actor_mark, list_moves, send
from kolvir.discord.rulings import offer_undo
from kolvir.discord.taps import PATIENCE, Answer, Reply, Tap, Taps
from kolvir.discord.text import clipped
from kolvir.features.talk.commands import Narrate, SayWhatYouTry
from kolvir.features.talk.speech import Whisper, within_reach
from kolvir.features.trumps.calls import TrumpCall
from kolvir.features.trumps.decks import deck_of
from kolvir.store.errors import StoreError
from kolvir.table.seat import Seat

Seats = list[tuple[Claim, Seat]]
Names = Mapping[str, str]
"""By id."""
Completions = list[app_commands.Choice[str]]

_ROLES = {
    **dict.fromkeys(("try", "whisper", "trump"), Role.PLAYER),
    **dict.fromkeys(("narrate", "undo"), Role.GM),
}


def install(bot: Bot, taps: Taps) -> None:
    async def run(tapped: Interaction, handle: Callable[[Tap], Answer], words: str = "") -> None:
        await taps.answer(tapped, partial(_seat_meant, tapped), handle, [words])

    @describe(words="What you try. Only the GM reads it")
    async def attempt(tapped: Interaction, words: str, seat: str = "") -> None:
        await run(tapped, lambda tap: _send(tap, SayWhatYouTry.verb(), words), words)

    @describe(to="Whom", words="Only they hear it, and the GM")
    async def whisper(tapped: Interaction, to: str, words: str, seat: str = "") -> None:
        await run(tapped, lambda tap: _send(tap, Whisper.verb(), words, to, _hearers), words)

    @describe(to="Whose card", words="Your first words, if they answer")
    async def trump(tapped: Interaction, to: str, words: str = "", seat: str = "") -> None:
        await run(tapped, lambda tap: _send(tap, TrumpCall.verb(), words, to, _cards), words)

    @describe(words="What happens", to="Only to this character")
    async def narrate(tapped: Interaction, words: str, to: str = "", seat: str = "") -> None:
        await run(tapped, lambda tap: _send(tap, Narrate.verb(), words, to, _cast), words)

    @describe(search="Only moves with these words", who="For the GM: the character to act for")
    async def moves(tapped: Interaction, search: str = "", who: str = "", seat: str = "") -> None:
        def handle(tap: Tap) -> Answer:
            return list_moves(tap, actor_mark(who and _named(who, _actors(tap.seat))), search)

        await run(tapped, handle)

    @describe(who="Whose, if not your own")
    async def sheet(tapped: Interaction, who: str = "", seat: str = "") -> None:
        await run(tapped, lambda tap: _sheet(tap, who))

    async def link(tapped: Interaction, seat: str = "") -> None:
        words = "Whoever has this link has your seat, so keep it to yourself:"
        await run(tapped, lambda tap: tap.with_link(words))

    async def undo(tapped: Interaction, seat: str = "") -> None:
        await run(tapped, offer_undo)

    def add(name: str, about: str, callback: Any, **names: Callable[[Seat], Names]) -> None:
        describe(seat="Which of your seats, if you have several")(callback)
        command: Any = app_commands.Command(name=name, description=about, callback=callback)
        for option, known in {**names, "seat": None}.items():
            command.autocomplete(option)(_completer(bot, known))
        bot.tree.add_command(command)

    add("try", "Try something, for the GM to rule on", attempt)
    add("whisper", "Whisper to someone", whisper, to=_hearers)
    add("trump", "Call someone by Trump", trump, to=_cards)
    add("moves", "All that you can do now", moves, who=_actors)
    add("sheet", "Show your sheet", sheet, who=_sheets)
    add("link", "Your own link to the web table", link)
    add("narrate", "For the GM: tell what happens", narrate, to=_cast)
    add("undo", "For the GM: take back the latest ruling", undo)


def _send(
    tap: Tap, verb: str, words: str, to: str = "", known: Callable[[Seat], Names] | None = None
) -> Reply:
    fields = {"words": [words]}
    if to and known:
        fields["to"] = [_named(to, known(tap.seat))]
    return send(tap, read_form(tap.seat.command(verb), fields), answer_key(tap.claim, tap.once))


def _sheet(tap: Tap, typed: str) -> Reply:
    seat = tap.seat.pinned()
    who = _named(typed, _sheets(seat)) if typed else seat.view.me
    if not who:
        raise Refused("Say whose sheet, with “who”.")
    known = character(seat, who)
    lines = list(section_lines([*known.description, *known.condition]))
    return Reply(messages("\n".join([bold(known.name), *(lines or ["There is no sheet yet."])])))


def _cast(seat: Seat) -> Names:
    return seat.view.cast()


def _actors(seat: Seat) -> Names:
    return seat.view.cast() if seat.view.is_gm else {}


def _hearers(seat: Seat) -> Names:
    return within_reach(seat.view)


def _cards(seat: Seat) -> Names:
    return {key: one.name for key, one in deck_of(seat.book, seat.view).items() if not one.is_place}


def _sheets(seat: Seat) -> Names:
    return seat.view.cast_with(seat.book.sheet_shelf)


def _named(typed: str, names: Names) -> str:
    """A completion's value or a whole name. A guess could send a secret to the wrong person."""
    found = [
        key for key, name in names.items() if typed == digest(key) or fold(typed) == fold(name)
    ]
    if len(found) != 1:
        raise Refused(f"“{clipped(typed, 80)}” is not one of the choices. Pick from the list.")
    return found[0]


def _fitting(interaction: Interaction, seats: Seats) -> Seats:
    role = _ROLES.get(interaction.command.name if interaction.command else "")
    fitting = [(claim, seat) for claim, seat in seats if role in (None, seat.role)]
    if seats and not fitting:
        raise Refused(
            "That is for the GM." if role is Role.GM else "That is for players. /moves has yours."
        )
    return fitting


def _seat_meant(interaction: Interaction, seats: Seats) -> tuple[Claim, Seat]:
    own = {claim.id: (claim, seat) for claim, seat in _fitting(interaction, seats)}
    labels = {key: label_of(seat) for key, (_, seat) in own.items()}
    if not own:
        raise NoSeat
    if typed := interaction.namespace.seat:
        return own[_named(typed, labels)]
    if len(own) > 1:
        raise Refused(f"Say which seat, with “seat”: {listed(labels.values(), 'or')}.")
    return next(iter(own.values()))


def _completer(bot: Bot, known: Callable[[Seat], Names] | None) -> Any:
    """With no `known`, it completes the user's own seats."""

    def names(interaction: Interaction) -> Names:
        with suppress(Refused, NoSeat, StoreError):
            seats = bot.claims.seats_of(interaction.user.id)
            if known:
                return known(_seat_meant(interaction, seats)[1])
            return {claim.id: label_of(seat) for claim, seat in _fitting(interaction, seats)}
        return {}

    async def complete(interaction: Interaction, typed: str) -> Completions:
        # It cannot be deferred, and a name can still be typed in full.
        with suppress(TimeoutError):
            found = await asyncio.wait_for(to_thread(names, interaction), PATIENCE)
            return [
                app_commands.Choice(name=clipped(name, 100), value=digest(key))
                for key, name in found.items()
                if fold(typed) in fold(name)
            ][:MOST_OPTIONS]
        return []

    return complete
