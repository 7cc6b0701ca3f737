"""The rulebook itself. What only a table needs is imported when a table asks for it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from kolvir.books.nobles import COVER, describe, tools
from kolvir.books.nobles.check import PRINCELY_CAPS, USUAL_POWER_CAP, audit, total_cost
from kolvir.books.nobles.duel import DuelOptions, duel
from kolvir.books.nobles.files import sheet_file
from kolvir.books.nobles.rules.attributes import ASPECT, PATTERN
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.sheet import Noble, Pillar
from kolvir.core.blocks import Block, Paper, Report
from kolvir.core.facts import Shelf
from kolvir.core.journals import JournalRules
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Verdict
from kolvir.core.trumps import TrumpRules
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.drafts import Draft
    from kolvir.core.prompts import Prompter
    from kolvir.core.screens import Demo, Screen
    from kolvir.core.time import Interval
    from kolvir.core.views import View


class Nobles(Rulebook[Noble, Settings]):
    name = "nobles"
    title = COVER.title
    blurb = "Diceless, after Nobilis: levels against hidden Difficulties, and effort that runs out."
    keys = COVER.keys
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
        return sheet_file.read(name, fields)

    def write(self, sheet: Noble) -> dict[str, object]:
        return sheet_file.write(sheet)

    def check(self, sheet: Noble, settings: Settings) -> Audit:
        return audit(sheet, settings)

    def npc(self, name: str, number: int, settings: Settings) -> Noble:
        """A mortal at 0 or 1, a Prince from 2 to 5, and beyond that a monster of that Aspect."""
        if 2 <= number <= USUAL_POWER_CAP:
            aspect = min(number - 1, PRINCELY_CAPS[ASPECT])
            pattern = Pillar(name=PATTERN, level=number)
            sheet = Noble(name=name, aspect=aspect, fortune=number, pillars=(pattern,))
        else:
            sheet = Noble(name=name, prince=False, creature=True, aspect=number)
        return sheet.but(budget=total_cost(sheet))

    def duel(self, a: Noble, b: Noble, options: DuelOptions, settings: Settings) -> Verdict:
        return duel(a, b, options)

    def tools(self) -> Sequence[Callable[..., Report]]:
        return (tools.gift,)

    def describe(self, sheet: Noble, settings: Settings) -> Sequence[Block]:
        return describe.describe(sheet)

    def blank_boxes(self, sheet: Noble, settings: Settings) -> Sequence[Block]:
        return describe.blank_boxes(sheet)

    def condition(self, view: "View", who: str) -> Sequence[Block]:
        from kolvir.books.nobles.play.condition import condition

        return condition(view, who)

    def reference(self, settings: Settings) -> Sequence[Block]:
        from kolvir.books.nobles.reference import reference

        return reference(settings)

    def kit(self, sheets: Sequence[Noble], settings: Settings) -> Sequence[Paper]:
        return [describe.ledger(sheets)] if sheets else []

    def shelves(self) -> Sequence[Shelf[Any]]:
        from kolvir.books.nobles.play.shelves import SHELVES

        return SHELVES

    def commands(self) -> Sequence[type["Command"]]:
        return list(self.prompts())

    def prompts(self) -> Mapping[type["Command"], "Prompter"]:
        from kolvir.books.nobles.play.prompts import PROMPTERS

        return PROMPTERS

    def screens(self) -> Sequence["Screen"]:
        from kolvir.books.nobles.screens import SCREENS

        return SCREENS

    def demo(self) -> "Demo":
        from kolvir.books.nobles.demo import demo

        return demo()

    def sheet_saved(self, draft: "Draft", who: str, before: Noble | None, told: bool) -> None:
        from kolvir.books.nobles.play.hooks import sheet_saved

        sheet_saved(draft, who, before, told)

    def needs_granting(self, before: Noble, after: Noble, view: "View") -> Sequence[str]:
        from kolvir.books.nobles.play.hooks import needs_granting

        in_play = before in view.facts.all(self.sheet_shelf).values()
        return list(needs_granting(before, after, in_play))

    def trumps(self) -> TrumpRules:
        from kolvir.books.nobles.play.trump_rules import NoblesTrumps

        return NoblesTrumps()

    def journals(self) -> JournalRules:
        from kolvir.books.nobles.play.journals import NoblesJournals

        return NoblesJournals()

    def why_not_act(self, view: "View", who: str) -> str | None:
        from kolvir.books.nobles.play.character import is_dead

        return "dead" if is_dead(view.facts, who) else None

    def time_passes(self, draft: "Draft", who: str, interval: "Interval") -> None:
        from kolvir.books.nobles.play.time_passing import time_passes

        time_passes(draft, who, interval)

    def due(self, view: "View") -> Sequence["Command"]:
        from kolvir.books.nobles.play.hooks import due

        return due(view)


BOOK = Nobles()
