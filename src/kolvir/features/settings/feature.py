"""The settings: their command, their two pages, and the rules as search finds them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import Field

from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Block
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import Role, View
from kolvir.features.settings.commands import ChangeSettings


class SettingsFeature(Feature):
    name = "settings"

    def commands(self) -> Sequence[type[Command]]:
        field = Field(default_factory=self.book.settings, title="Settings")
        return [ChangeSettings.bound(self.book, settings=(self.book.settings, field))]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [self.book.settings_shelf]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {ChangeSettings: self._change}

    def screens(self) -> Sequence[Screen]:
        def rules(view: View, query: Query) -> Context:
            return {"blocks": self._rules(view)}

        return [
            Screen("rules", "Rules", "settings/rules.html", rules, [*Role], menu="more", key="r"),
            Screen("settings", "Settings", "settings/settings.html", menu="more", passing=True),
        ]

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        lines = lines_of(self._rules(view))
        return {"Rules": (Hit(title or self.book.title, line, "rules") for title, line in lines)}

    def _change(self, view: View) -> list[Prompt]:
        now = {"settings": view.facts.one(self.book.settings_shelf)}
        words = f"{self.book.title}. Every player can see these rules."
        return [Prompt(ChangeSettings, words=words, suggested=now)]

    def _rules(self, view: View) -> Sequence[Block]:
        return self.book.reference(view.facts.one(self.book.settings_shelf))
