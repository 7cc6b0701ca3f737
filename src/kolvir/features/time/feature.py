"""The commands, shelves, prompts and screens of time in Shadow, and places in search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.search_index import indexed
from kolvir.core.time import CLOCKS, PLACES, WHEREABOUTS
from kolvir.core.views import View
from kolvir.features.time import commands, screens


class TimeFeature(Feature):
    name = "time"

    def commands(self) -> Sequence[type[Command]]:
        return commands.commands(self.book)

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [PLACES, CLOCKS, WHEREABOUTS]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {commands.EditPlace: _edits, commands.HaveThemMeet: _meeting}

    def screens(self) -> Sequence[Screen]:
        return screens.SCREENS

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Places": _places(view, terms) if view.is_gm else ()}


@indexed(PLACES)
def _places(view: View) -> Iterator[Hit]:
    for key, place in view.facts.all(PLACES).items():
        yield Hit(place.name, f"It {commands.pace(place)}.", "time", {"places-at": key})


def _edits(view: View) -> Iterator[Prompt]:
    for key, place in commands.places_in(view).items():
        words = f"{place.name} {commands.pace(place)}"
        yield Prompt(commands.EditPlace, words=words, settled={"place": key}, suggested=dict(place))


def _meeting(view: View) -> list[Prompt]:
    words = "Whoever is behind first catches up where they are. The draft says how long."
    return [Prompt(commands.HaveThemMeet, words=words)] if len(view.cast()) > 1 else []
