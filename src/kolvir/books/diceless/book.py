"""The rulebook, as the rest of Kolvir sees it."""

from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from kolvir.books.diceless.check import audit
from kolvir.books.diceless.duel import DuelOptions, verdict
from kolvir.books.diceless.files import sheet_file
from kolvir.books.diceless.rules import npcs
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import Character, Npc
from kolvir.core.blocks import Block, Paper, Report
from kolvir.core.facts import Shelf
from kolvir.core.journals import JournalRules
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.sheets import Audit, Problem, TypedSheet, Verdict
from kolvir.core.trumps import TrumpRules
from kolvir.reading.node import Node

if TYPE_CHECKING:
    from kolvir.core.commands import Command
    from kolvir.core.drafts import Draft
    from kolvir.core.prompts import Prompter
    from kolvir.core.screens import Demo, Screen
    from kolvir.core.time import Interval
    from kolvir.core.views import View


class Diceless(Rulebook[Character, Settings]):
    name = "diceless"
    title = "Diceless Amber"
    blurb = "No dice: the better attribute wins, and nobody knows for sure who is better."
    attempt = "attempt"
    keys = sheet_file.KEYS
    ticks = sheet_file.TICKS
    npc_number = OneNumber(
        "Points in each attribute", "0 is Amber level, −10 is Chaos and −25 is Human.", 0, -25, 500
    )
    duel_options = DuelOptions
    sheet = Character
    settings = Settings

    def read(self, name: str, fields: Mapping[str, Node]) -> Character:
        return sheet_file.read(name, fields)

    def write(self, sheet: Character) -> dict[str, object]:
        return sheet_file.write(sheet)

    def read_typed(
        self, text: str, settings: Settings, answers: Mapping[str, str]
    ) -> Sequence[TypedSheet]:
        from kolvir.books.diceless.files.typed import read_typed

        return read_typed(text, settings, answers)

    def check(self, sheet: Character, settings: Settings) -> Audit:
        return audit(sheet, settings)

    def check_in_play(self, sheet: Character, view: "View") -> Sequence[Problem]:
        from kolvir.books.diceless.play.auction.sheet_checks import against_auction

        return list(against_auction(sheet, view))

    def needs_granting(self, before: Character, after: Character, view: "View") -> Sequence[str]:
        from kolvir.books.diceless.play.auction.sheet_checks import needs_granting

        return list(needs_granting(before, after, view))

    def npc(self, name: str, number: int, settings: Settings) -> Character:
        return npcs.npc(name, number, settings)

    def as_npc(self, sheet: Character) -> Character:
        return Npc.of(sheet)

    def duel(self, a: Character, b: Character, options: DuelOptions, settings: Settings) -> Verdict:
        return verdict(a, b, options, settings)

    def tools(self) -> Sequence[Callable[..., Report]]:
        from kolvir.books.diceless.tools import auction

        return [auction]

    def describe(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        from kolvir.books.diceless.describe import describe

        return describe(sheet, settings)

    def blank_boxes(self, sheet: Character, settings: Settings) -> Sequence[Block]:
        from kolvir.books.diceless.describe import blank_boxes

        return blank_boxes()

    def condition(self, view: "View", who: str) -> Sequence[Block]:
        from kolvir.books.diceless.play.condition import condition_blocks

        return condition_blocks(view, who)

    def reference(self, settings: Settings) -> Sequence[Block]:
        from kolvir.books.diceless.reference import reference

        return reference(settings)

    def papers(self, view: "View") -> Mapping[str, Callable[[], Sequence[Paper]]]:
        from kolvir.books.diceless.play.auction.ladder_tables import papers

        return papers(view)

    def shelves(self) -> Sequence[Shelf[Any]]:
        from kolvir.books.diceless.play import condition, own_shadows, shelves, wish_lists
        from kolvir.books.diceless.play.auction import shelves as auction
        from kolvir.books.diceless.play.powers.destinations import WAYS

        return [
            *shelves.SHELVES,
            *condition.SHELVES,
            *auction.SHELVES,
            wish_lists.WISH_LISTS,
            WAYS,
            own_shadows.OWN_SHADOWS,
        ]

    def commands(self) -> Sequence[type["Command"]]:
        from kolvir.books.diceless.play.commands import COMMANDS

        return COMMANDS

    def prompts(self) -> Mapping[type["Command"], "Prompter"]:
        from kolvir.books.diceless.play.auction.prompts import PROMPTS as AUCTION
        from kolvir.books.diceless.play.duel_items import PROMPTS as ITEMS
        from kolvir.books.diceless.play.powers.prompts import PROMPTS as POWERS
        from kolvir.books.diceless.play.prompts import PROMPTS

        return {**PROMPTS, **POWERS, **AUCTION, **ITEMS}

    def screens(self) -> Sequence["Screen"]:
        from kolvir.books.diceless.screens import SCREENS

        return SCREENS

    def demo(self) -> "Demo":
        from kolvir.books.diceless.demo import DEMO

        return DEMO

    def trumps(self) -> TrumpRules:
        from kolvir.books.diceless.play.trumps import DicelessTrumps

        return DicelessTrumps()

    def journals(self) -> JournalRules:
        from kolvir.books.diceless.play.journals import DicelessJournals

        return DicelessJournals()

    def why_not_act(self, view: "View", who: str) -> str | None:
        from kolvir.books.diceless.play.condition import why_not_act

        return why_not_act(view, who)

    def rules_on_words(self, draft: "Draft", words: str) -> bool:
        from kolvir.books.diceless.play.attempts import rules_on_words

        return rules_on_words(draft, words)

    def sheet_saved(self, draft: "Draft", who: str, before: Character | None, told: bool) -> None:
        from kolvir.books.diceless.play import own_shadows
        from kolvir.books.diceless.play.auction import lots, sheet_ranks

        sheet_ranks.sheet_saved(draft, who, before, told)
        lots.keep_bids(draft, who, before, told)
        own_shadows.follow_sheet(draft, who, told)

    def time_passes(self, draft: "Draft", who: str, interval: "Interval") -> None:
        from kolvir.books.diceless.play.condition_changes import recover

        recover(draft, who, interval)

    def follow_up(self, draft: "Draft", before: "View") -> None:
        from kolvir.books.diceless.play.disclosures import follow_unmasking

        follow_unmasking(draft)

    def due(self, view: "View") -> Sequence["Command"]:
        from kolvir.books.diceless.play.auction import auctioneer

        return auctioneer.due(view)


BOOK = Diceless()
