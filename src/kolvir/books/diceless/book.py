"""The rulebook, as the rest of Kolvir sees it."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kolvir.books.diceless import costs, files
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import Attribute, Character
from kolvir.core.blocks import Block
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Verdict
from kolvir.core.values import Value
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.screens import Demo, Screen


class Diceless(Rulebook[Character, Settings]):
    name = "diceless"
    title = "Diceless Amber"
    blurb = "No dice: the better attribute wins, and nobody knows for sure who is better."
    keys = files.KEYS
    npc_number = OneNumber(
        "Points in each attribute", "0 is Amber level, −10 is Chaos and −25 is Human.", 0, -25, 500
    )
    duel_options = Value
    sheet = Character
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> Character:
        return files.read(name, fields)

    def write(self, sheet: Character) -> dict[str, object]:
        return files.write(sheet)

    def check(self, sheet: Character, settings: Settings) -> Audit:
        return costs.audit(sheet, settings)

    def npc(self, name: str, number: int, settings: Settings) -> Character:
        return Character(name=name, warfare=Attribute(points=max(number, 0)))

    def duel(self, a: Character, b: Character, options: Any, settings: Settings) -> Verdict:
        raise NotImplementedError

    def describe(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        return ()

    def reference(self, settings: Settings) -> Sequence[Block]:
        return ()

    def commands(self) -> Sequence[type["Command"]]:
        return []

    def screens(self) -> Sequence["Screen"]:
        return []

    def demo(self) -> "Demo":
        raise NotImplementedError
