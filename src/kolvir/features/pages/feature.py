"""The commands, shelves and screens of pages."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.known_pages import NOTES
from kolvir.core.pages import LOOKS, PAGES
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import View
from kolvir.features.pages import screens
from kolvir.features.pages.family import TellParents
from kolvir.features.pages.folders.move_in import NOTES_AS_LOADED, MoveIn
from kolvir.features.pages.revealing import HidePage, RevealPage, TellPassage
from kolvir.features.pages.search import find_pages
from kolvir.features.pages.writing import GM_TEXTS, DeletePage, KeepNote, RestorePage, WritePage


class PagesFeature(Feature):
    name = "pages"

    def commands(self) -> Sequence[type[Command]]:
        return [
            WritePage,
            RevealPage,
            TellPassage,
            TellParents,
            HidePage,
            RestorePage,
            DeletePage,
            KeepNote,
            MoveIn,
        ]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [PAGES, LOOKS, GM_TEXTS, NOTES, NOTES_AS_LOADED]

    def screens(self) -> Sequence[Screen]:
        return screens.SCREENS

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Pages": find_pages(view, terms)}
