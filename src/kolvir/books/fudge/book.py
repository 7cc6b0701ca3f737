"""The rulebook, as the rest of Kolvir sees it."""

from collections.abc import Mapping, Sequence

from kolvir.books.fudge import describing, sheet_reading, sheet_writing
from kolvir.books.fudge.audit import audit
from kolvir.books.fudge.levels import level_at
from kolvir.books.fudge.sheet import FudgeSheet, Settings, Skill
from kolvir.core.blocks import Block
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit
from kolvir.core.values import Value
from kolvir.reading.node import Node


class Fudge(Rulebook[FudgeSheet, Settings]):
    name = "fudge"
    title = "FUDGE Amber"
    blurb = "“Born to be Kings”: four dice, five phases to a round, stunts, and exact odds."
    keys = tuple(sheet_reading.READERS)
    npc_number = OneNumber("Fighting skill", "0 is Average, 2 Good, 4 Superb.", 1, -4, 6)
    duel_options = Value
    sheet = FudgeSheet
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> FudgeSheet:
        return sheet_reading.read(name, fields)

    def write(self, sheet: FudgeSheet) -> dict[str, object]:
        return sheet_writing.write(sheet)

    def check(self, sheet: FudgeSheet, settings: Settings) -> Audit:
        return audit(sheet, settings)

    def npc(self, name: str, number: int, settings: Settings) -> FudgeSheet:
        skill = Skill(name="Fighting", level=level_at(number), vital=True)
        return FudgeSheet(name=name, skills=(skill,), fights_with=skill.name)

    def describe(self, sheet: FudgeSheet, settings: Settings) -> Sequence[Block]:
        return describing.describe(sheet)

    def blank_boxes(self, sheet: FudgeSheet, settings: Settings) -> Sequence[Block]:
        return describing.blank_boxes(sheet)

    def duel(self, a, b, options, settings):
        raise NotImplementedError

    def reference(self, settings):
        return ()

    def commands(self):
        return ()

    def demo(self):
        raise NotImplementedError
