"""The rulebook, as the rest of Kolvir sees it."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kolvir.books.fudge import describe as describing
from kolvir.books.fudge import files
from kolvir.books.fudge.check import audit
from kolvir.books.fudge.duel import DuelOptions, verdict
from kolvir.books.fudge.reference import reference
from kolvir.books.fudge.rules.levels import level_at
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import FudgeSheet, Skill
from kolvir.core.blocks import Block, Report
from kolvir.core.facts import Shelf
from kolvir.core.journals import JournalRules
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Problem, Verdict
from kolvir.core.trumps import TrumpRules
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.drafts import Draft
    from kolvir.core.prompts import Prompter
    from kolvir.core.screens import Demo, Screen
    from kolvir.core.time import Interval
    from kolvir.core.views import View

SEEDS = 1_000_000


class Fudge(Rulebook[FudgeSheet, Settings]):
    name = "fudge"
    title = "FUDGE Amber"
    blurb = "“Born to be Kings”: four dice, five phases to a round, stunts, and exact odds."
    keys = tuple(files.READERS)
    npc_number = OneNumber("Fighting skill", "0 is Average, 2 Good, 4 Superb.", 1, -4, 6)
    duel_options = DuelOptions
    sheet = FudgeSheet
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> FudgeSheet:
        return files.read(name, fields)

    def write(self, sheet: FudgeSheet) -> dict[str, object]:
        return files.write(sheet)

    def check(self, sheet: FudgeSheet, settings: Settings) -> Audit:
        return audit(sheet, settings)

    def check_in_play(self, sheet: FudgeSheet, view: "View") -> Sequence[Problem]:
        from kolvir.books.fudge.play.hooks import debt_hint, refund_problems

        return [*debt_hint(sheet, view), *refund_problems(sheet, view)]

    def needs_granting(self, before: FudgeSheet, after: FudgeSheet, view: "View") -> Sequence[str]:
        from kolvir.books.fudge.play.hooks import needs_granting

        return needs_granting(before, after, view)

    def npc(self, name: str, number: int, settings: Settings) -> FudgeSheet:
        skill = Skill(name="Fighting", level=level_at(number), vital=True)
        return FudgeSheet(name=name, skills=(skill,), fights_with=skill.name)

    def duel(
        self, a: FudgeSheet, b: FudgeSheet, options: DuelOptions, settings: Settings
    ) -> Verdict:
        return verdict(a, b, secrets.randbelow(SEEDS) if options.seed is None else options.seed)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from kolvir.books.fudge import tools

        return tools.odds, tools.roll, tools.sizing

    def describe(self, sheet: FudgeSheet, settings: Settings) -> Sequence[Block]:
        return describing.describe(sheet)

    def blank_boxes(self, sheet: FudgeSheet, settings: Settings) -> Sequence[Block]:
        return describing.blank_boxes(sheet)

    def condition(self, view: "View", who: str) -> Sequence[Block]:
        from kolvir.books.fudge.play.hooks import condition

        return condition(view, who)

    def reference(self, settings: Settings) -> Sequence[Block]:
        return reference(settings)

    def shelves(self) -> Sequence[Shelf[Any]]:
        from kolvir.books.fudge.play.shelves import SHELVES

        return SHELVES

    def commands(self) -> Sequence[type["Command"]]:
        from kolvir.books.fudge.play.commands import COMMANDS

        return list(COMMANDS)

    def prompts(self) -> Mapping[type["Command"], "Prompter"]:
        from kolvir.books.fudge.play.commands import COMMANDS

        return {command: prompter for command, prompter in COMMANDS.items() if prompter}

    def screens(self) -> Sequence["Screen"]:
        from kolvir.books.fudge.screens import SCREENS

        return SCREENS

    def demo(self) -> "Demo":
        from kolvir.books.fudge.demo import DEMO

        return DEMO

    def trumps(self) -> TrumpRules:
        from kolvir.books.fudge.play.trumps import FudgeTrumps

        return FudgeTrumps()

    def journals(self) -> JournalRules:
        from kolvir.books.fudge.play.journals import FudgeJournals

        return FudgeJournals()

    def why_not_act(self, view: "View", who: str) -> str | None:
        from kolvir.books.fudge.play.shelves import WOUNDS

        return view.facts.one(WOUNDS, who).why_not_act

    def rules_on_words(self, draft: "Draft", words: str) -> bool:
        from kolvir.books.fudge.play.rolls import roll_for_words

        return roll_for_words(draft)

    def sheet_saved(self, draft: "Draft", who: str, before: FudgeSheet | None, told: bool) -> None:
        from kolvir.books.fudge.play.hooks import sheet_saved

        sheet_saved(draft, who, before, told)

    def time_passes(self, draft: "Draft", who: str, interval: "Interval") -> None:
        from kolvir.books.fudge.play.hooks import time_passes

        time_passes(draft, who)


BOOK = Fudge()
