"""The commands, shelves and screens of pages, and pages in search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.known_pages import NOTES, SOURCES, pages_in
from kolvir.core.pages import LOOKS, PAGES
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms, searchable
from kolvir.core.search_index import Findable, indexed
from kolvir.core.values import Value, memoised
from kolvir.core.views import View
from kolvir.features.pages import screens
from kolvir.features.pages.family import TellParents
from kolvir.features.pages.folders.move_in import NOTES_AS_LOADED, MoveIn
from kolvir.features.pages.prose import PICTURE, plain_text
from kolvir.features.pages.revealing import HidePage, RevealPage, TellPassage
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
        return {"Pages": _pages(view, terms)}


@indexed(*SOURCES, GM_TEXTS)
def _pages(view: View) -> Iterator[Findable]:
    own = view.facts.all(GM_TEXTS if view.is_gm else NOTES)  # type: ignore[misc]
    written = view.facts.all(PAGES)
    for key, page in pages_in(view).items():
        parts = [page, *filter(None, [own.get(key)])]
        # A character with nothing written is found among the characters.
        if key in written or key in own:
            text = " ".join(map(_searchable, parts))
            yield Findable(page.title, text, partial(_hit, key, page.title, parts))


def _hit(key: str, title: str, parts: Sequence[Value], _: SearchTerms) -> Hit:
    return Hit(title, " ".join(map(_words, parts)).strip(), "page", {"key": key})


@memoised
def _searchable(written: Value) -> str:
    """Unparsed, since parsing two thousand pages would hold up the first search."""
    fields = (vars(written).get(name, "") for name in ("title", "titles", "text"))
    return searchable(PICTURE.sub("", " ".join(fields)))


@memoised
def _words(written: Value) -> str:
    return f"{vars(written).get('titles', '')} {plain_text(vars(written)['text'])}"
