"""The commands, shelves and prompts of a turn by post, and its deadline."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.views import View
from kolvir.features.post import commands


class PostFeature(Feature):
    name = "post"

    def commands(self) -> Sequence[type[Command]]:
        return commands.COMMANDS

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [commands.TURN, commands.ANSWERS]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {
            commands.OpenTurn: _opening,
            commands.LiftDeadline: _lifting,
            commands.CloseOrders: _closing,
            commands.SendOrders: _orders,
        }

    def due(self, view: View) -> Sequence[Command]:
        turn = commands.running(view.facts)
        is_due = turn and turn.stage == "open" and turn.is_closed(view)
        return [commands.CloseOrders()] if is_due else []


def _opening(view: View) -> list[Prompt]:
    return [] if commands.running(view.facts) else [Prompt(commands.OpenTurn)]


def _lifting(view: View) -> list[Prompt]:
    turn = view.facts.need(commands.TURN)
    return [Prompt(commands.LiftDeadline)] if turn.stage == "open" and turn.deadline else []


def _closing(view: View) -> list[Prompt]:
    return [Prompt(commands.CloseOrders)] if view.facts.need(commands.TURN).stage == "open" else []


def _orders(view: View) -> Iterator[Prompt]:
    if turn := commands.running(view.facts):
        ruled = view.facts.one(commands.ANSWERS, view.me).turn == turn.number
        answered = ruled or any(map(commands.is_order, view.waiting))
        words = f"Turn {turn.number}. {turn.words}".strip()
        is_asked = view.is_played(view.me) and not (answered or turn.is_closed(view))
        yield Prompt(commands.SendOrders, words=words, asked=is_asked)
