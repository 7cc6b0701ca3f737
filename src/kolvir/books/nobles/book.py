"""The rulebook itself. What only a table needs is imported when a table asks for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar

from kolvir.books.nobles import calculator, describe, files
from kolvir.books.nobles.attributes import PATTERN
from kolvir.books.nobles.audit import PRINCELY_CAPS, USUAL_POWER_CAP, audit, costs
from kolvir.books.nobles.duel import DuelOptions, duel
from kolvir.books.nobles.sheet import Noble, Pillar, Settings
from kolvir.core.blocks import Block, Report
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Verdict
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.screens import Demo


class Nobles(Rulebook[Noble, Settings]):
    name = "nobles"
    title = "Nobles of Amber"
    blurb = "Diceless, after Nobilis: levels against hidden Difficulties, and effort that runs out."
    keys = files.KEYS
    npc_number = OneNumber(
        "Level", "0 is a passer-by, 1 a soldier, 2 a young Prince, 5 an elder.", 1, 0, 9
    )
    duel_options = DuelOptions
    pastimes: ClassVar[Mapping[str, str]] = {
        "rest": "Resting",
        "study": "Studying Wizardry",
        "project": "Working on a project",
        "busy": "Busy, with no proper sleep",
    }
    sheet = Noble
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> Noble:
        return files.read(name, fields)

    def write(self, sheet: Noble) -> dict[str, object]:
        return files.write(sheet)

    def check(self, sheet: Noble, settings: Settings) -> Audit:
        return audit(sheet, settings)

    def npc(self, name: str, number: int, settings: Settings) -> Noble:
        """A mortal at 0 or 1, a Prince from 2 to 5, and beyond that a monster of that Aspect."""
        if 2 <= number <= USUAL_POWER_CAP:
            aspect = min(number - 1, PRINCELY_CAPS["Aspect"])
            pattern = Pillar(name=PATTERN, level=number)
            sheet = Noble(name=name, aspect=aspect, fortune=number, pillars=(pattern,))
        else:
            sheet = Noble(name=name, prince=False, creature=True, aspect=number)
        return sheet.but(budget=int(sum(line.cost for line in costs(sheet))))

    def duel(self, a: Noble, b: Noble, options: DuelOptions, settings: Settings) -> Verdict:
        return duel(a, b, options)

    def tools(self) -> Sequence[Callable[..., Report]]:
        return (calculator.gift,)

    def describe(self, sheet: Noble, settings: Settings) -> Sequence[Block]:
        return describe.describe(sheet)

    def blank_boxes(self, sheet: Noble, settings: Settings) -> Sequence[Block]:
        return describe.blank_boxes(sheet)

    def reference(self, settings: Settings) -> Sequence[Block]:
        return ()

    def commands(self) -> Sequence[type["Command"]]:
        return ()

    def demo(self) -> "Demo":
        from kolvir.core.screens import Demo

        return Demo("Nobles", [self.npc("Caine", 3, Settings())], [], [], lambda view: iter(()), [])
