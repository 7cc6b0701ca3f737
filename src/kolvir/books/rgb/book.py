"""The RGB System as a Rulebook."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from kolvir.books.rgb import checks, files, pages
from kolvir.books.rgb.cards import LOW_TO_HIGH, Band, Card
from kolvir.books.rgb.duel import DuelOptions, duel
from kolvir.books.rgb.sheet import Character, Settings
from kolvir.books.rgb.wounds import Kind
from kolvir.core.blocks import Block
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Problem, Verdict
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.screens import Demo

USUAL_KINDS = {Band.WHITE: Kind.HUMAN, Band.BLACK: Kind.CHAOSITE}


class Rgb(Rulebook[Character, Settings]):
    name = "rgb"
    title = "The RGB System"
    blurb = "Live action for a hall full of players, with coloured badges and playing cards."
    keys = files.KEYS
    npc_number = OneNumber("Band", "1 White, 2 Black, 3 Blue, 4 Green, 5 Red", 3, 1, 5)
    duel_options = DuelOptions
    sheet = Character
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> Character:
        return files.read(name, fields)

    def write(self, sheet: Character) -> dict[str, object]:
        return files.write(sheet)

    def check(self, sheet: Character, settings: Settings) -> Audit:
        cards = {attribute.value: str(card) for attribute, card in sheet.cards.items()}
        return Audit(problems=list(checks.check(sheet)), details={"cards": cards})

    def check_cast(self, sheets: Sequence[Character], settings: Settings) -> Sequence[Problem]:
        return list(checks.check_cast(sheets))

    def npc(self, name: str, number: int, settings: Settings) -> Character:
        band = LOW_TO_HIGH[0].moved(number - 1)
        card = Card(band=band, rating="5")
        kind = USUAL_KINDS.get(band, Kind.AMBERITE)
        return Character(
            name=name, kind=kind, psyche=card, strength=card, endurance=card, warfare=card
        )

    def duel(self, a: Character, b: Character, options: DuelOptions, settings: Settings) -> Verdict:
        return duel(a, b, options)

    def describe(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        return list(pages.describe(sheet, settings))

    def blank_boxes(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        return [pages.wound_boxes(sheet, sheet.wounds)]

    def reference(self, settings: Settings) -> Sequence[Block]:
        return list(pages.reference(settings))

    def commands(self) -> Sequence[type["Command"]]:
        return ()

    def demo(self) -> "Demo":
        from kolvir.core.screens import Demo

        cast = [self.npc(name, 3, Settings()) for name in ("Isaude", "Tancred")]
        return Demo("The Regent's Masque", cast, (), (), lambda view: iter(()), ())
