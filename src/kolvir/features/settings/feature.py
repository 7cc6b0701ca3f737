"""What this feature brings to a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kolvir.core.block_text import lines_of
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import View
from kolvir.features.settings import commands


class SettingsFeature(Feature):
    name = "settings"

    def commands(self) -> Sequence[type[Command]]:
        return commands.commands(self.book)

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [self.book.settings_shelf]

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        lines = lines_of(self.book.reference(view.facts.one(self.book.settings_shelf)))
        return {"Rules": (Hit(title or self.book.title, line, "rules") for title, line in lines)}
