"""What this feature brings to a table."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.time import CLOCKS, PLACES, WHEREABOUTS
from kolvir.core.views import View
from kolvir.features.time import commands, screens


class TimeFeature(Feature):
    name = "time"

    def commands(self) -> Sequence[type[Command]]:
        return commands.commands(self.book)

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [PLACES, CLOCKS, WHEREABOUTS]

    def screens(self) -> Sequence[Screen]:
        return screens.SCREENS

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        places = view.facts.all(PLACES).values() if view.is_gm else ()
        return {"Places": (Hit(one.name, f"It {commands.pace(one)}.", "time") for one in places)}
