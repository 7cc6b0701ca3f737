"""The commands, shelves, prompts, screens and search results of evenings and journals."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms, searchable
from kolvir.core.search_index import Findable, indexed
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.features.journal import shelves
from kolvir.features.journal.debts import AskForWork, Excuse
from kolvir.features.journal.evenings import BeginEvening, EndEvening, next_number
from kolvir.features.journal.pieces import HandInArt, HandInDiary, MakePortrait, SetRewards
from kolvir.features.journal.recaps import (
    PublishRecap,
    SaveAside,
    SaveRecap,
    is_unpublished,
    saved_stamp,
    whole_stamp,
)
from kolvir.features.journal.screens import screens
from kolvir.features.journal.shelves import (
    ASIDES,
    EVENINGS,
    PIECES,
    RECAPS,
    REWARDS,
    SAVED_RECAPS,
    SHARED_PIECES,
)
from kolvir.features.pages.search import plain_words, searchable_text


class JournalFeature(Feature):
    name = "journal"

    def commands(self) -> Sequence[type[Command]]:
        return [
            BeginEvening,
            EndEvening,
            SaveRecap,
            SaveAside,
            PublishRecap,
            HandInDiary.bound(self.book),
            HandInArt.bound(self.book),
            MakePortrait,
            AskForWork,
            Excuse,
            SetRewards,
        ]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return shelves.SHELVES

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {
            BeginEvening: _begin,
            EndEvening: _end,
            SaveRecap: _save,
            PublishRecap: _publish,
            SetRewards: self._rewards,
        }

    def screens(self) -> Sequence[Screen]:
        return screens(self.book)

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Evenings": _recaps(view, terms), "Diaries and art": _pieces(view, terms)}

    def _rewards(self, view: View) -> Iterator[Prompt]:
        only = ("diary", "art") if self.book.journals().unit else ("favour",)
        yield Prompt(SetRewards, suggested=dict(view.facts.one(REWARDS)), only=only)


def _begin(view: View) -> Iterator[Prompt]:
    number = next_number(view)
    yield Prompt(BeginEvening, f"Begin evening {number}", settled={"number": number})
    yield Prompt(BeginEvening, suggested={"number": number})


def _end(view: View) -> Iterator[Prompt]:
    key = shelves.under_way(view)
    yield Prompt(EndEvening, f"End evening {key}", settled={"evening": key})


def _save(view: View) -> Iterator[Prompt]:
    for key in shelves.evenings_in(view):
        saved, seen = view.facts.one(SAVED_RECAPS, key), saved_stamp(view, key)
        now = {"title": saved.title, "text": saved.text}
        yield Prompt(SaveRecap, settled={"evening": key, "seen": seen}, suggested=now)


def _publish(view: View) -> Iterator[Prompt]:
    for key in shelves.evenings_in(view):
        if is_unpublished(view, key):
            label = "Publish the changes" if view.facts.get(RECAPS, key) else ""
            settled = {"evening": key, "seen": whole_stamp(view, key)}
            yield Prompt(PublishRecap, label, settled=settled)


def _findable(title: str, written: Value | None, page: str, **query: str) -> Findable:
    def hit(_: SearchTerms) -> Hit:
        return Hit(title, plain_words(written) if written else "", page, query)

    text = searchable_text(written) if written else ""
    return Findable(title, f"{searchable(title)} {text}", hit)


@indexed(EVENINGS, RECAPS, SAVED_RECAPS, ASIDES, CAST)
def _recaps(view: View) -> Iterator[Findable]:
    for key, title in shelves.headings(view).items():
        yield _findable(title, view.facts.get(RECAPS, key), "evening", evening=key)
        if is_unpublished(view, key):
            saved = view.facts.need(SAVED_RECAPS, key)
            yield _findable(f"{title}, unpublished", saved, "evening", evening=key)
    for aside in view.facts.all(ASIDES).values():
        title = f"Evening {aside.evening}, for {view.name(aside.who)} alone"
        yield _findable(title, aside, "evening", evening=aside.evening)


@indexed(PIECES, SHARED_PIECES, CAST)
def _pieces(view: View) -> Iterator[Findable]:
    for key, piece in shelves.pieces_in(view).items():
        yield _findable(shelves.credited(view, piece), piece, "handed-in", piece=key)
