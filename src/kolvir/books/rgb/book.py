"""The RGB System as a Rulebook."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from kolvir.books.rgb import COVER, check, describe, files
from kolvir.books.rgb.duel import DuelOptions, duel
from kolvir.books.rgb.reference import reference
from kolvir.books.rgb.rules.cards import LOW_TO_HIGH, Card
from kolvir.books.rgb.rules.wounds import usual_kind
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core.blocks import Block, Paper, Report
from kolvir.core.facts import Shelf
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


class Rgb(Rulebook[Character, Settings]):
    name = "rgb"
    title = COVER.title
    blurb = "Live action for a hall full of players, with coloured badges and playing cards."
    keys = COVER.keys
    live_action = True
    npc_number = OneNumber("Band", "1 White, 2 Black, 3 Blue, 4 Green, 5 Red", 3, 1, 5)
    duel_options = DuelOptions
    pastimes: ClassVar[Mapping[str, str]] = {"rest": "Between scenes"}
    sheet = Character
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> Character:
        return files.read(name, fields)

    def write(self, sheet: Character) -> dict[str, object]:
        return files.write(sheet)

    def check(self, sheet: Character, settings: Settings) -> Audit:
        cards = {attribute.value: str(card) for attribute, card in sheet.cards.items()}
        return Audit(problems=list(check.check(sheet)), details={"cards": cards})

    def needs_granting(self, before: Character, after: Character, view: "View") -> Sequence[str]:
        return list(check.needs_granting(before, after))

    def check_cast(self, sheets: Sequence[Character], settings: Settings) -> Sequence[Problem]:
        return list(check.check_cast(sheets))

    def npc(self, name: str, number: int, settings: Settings) -> Character:
        card = Card(band=LOW_TO_HIGH[0].moved(number - 1), rating="5")
        kind = usual_kind([card])
        return Character(
            name=name, kind=kind, psyche=card, strength=card, endurance=card, warfare=card
        )

    def duel(self, a: Character, b: Character, options: DuelOptions, settings: Settings) -> Verdict:
        return duel(a, b, options)

    def describe(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        return list(describe.describe(sheet, settings))

    def blank_boxes(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        return [describe.wound_boxes(sheet, sheet.wounds)]

    def reference(self, settings: Settings) -> Sequence[Block]:
        return list(reference(settings))

    def tools(self) -> Sequence[Callable[..., Report]]:
        from kolvir.books.rgb import tools

        return tools.deal, tools.grid

    def kit(self, sheets: Sequence[Character], settings: Settings) -> Sequence[Paper]:
        from kolvir.books.rgb.papers import kit

        return kit.whole_kit(sheets, settings)

    def papers(self, view: "View") -> Mapping[str, Callable[[], Sequence[Paper]]]:
        from kolvir.books.rgb.play import hooks

        return hooks.papers(view)

    def condition(self, view: "View", who: str) -> Sequence[Block]:
        from kolvir.books.rgb.play import hooks

        return list(hooks.condition(view, who))

    def shelves(self) -> Sequence[Shelf[Any]]:
        from kolvir.books.rgb.play import shelves

        return shelves.SHELVES

    def commands(self) -> Sequence[type["Command"]]:
        from kolvir.books.rgb.play.commands import COMMANDS

        return COMMANDS

    def prompts(self) -> Mapping[type["Command"], "Prompter"]:
        from kolvir.books.rgb.play import gm_prompts, prompts, trumps

        return {**prompts.PROMPTS, **gm_prompts.PROMPTS, **trumps.PROMPTS}

    def trumps(self) -> TrumpRules:
        from kolvir.books.rgb.play.trump_rules import RgbTrumps

        return RgbTrumps()

    def why_not_act(self, view: "View", who: str) -> str | None:
        from kolvir.books.rgb.play import queries

        return queries.why_not_act(view, who)

    def sheet_saved(self, draft: "Draft", who: str, before: Character | None, told: bool) -> None:
        from kolvir.books.rgb.play import sheet_setup

        sheet_setup.sheet_saved(draft, who, before, told)

    def time_passes(self, draft: "Draft", who: str, interval: "Interval") -> None:
        from kolvir.books.rgb.play import timers

        timers.pass_time(draft, who, interval.minutes)

    def due(self, view: "View") -> Sequence["Command"]:
        from kolvir.books.rgb.play import timers

        return list(timers.due(view))

    def screens(self) -> Sequence["Screen"]:
        from kolvir.books.rgb.screens import SCREENS

        return SCREENS

    def demo(self) -> "Demo":
        from kolvir.books.rgb.demo import DEMO

        return DEMO


BOOK = Rgb()
