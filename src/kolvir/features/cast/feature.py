"""The cast’s commands and shelves, the prompts that hold a sheet, and characters in search."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from kolvir.core.block_text import lines_of
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.search import Hit, SearchTerms, searchable
from kolvir.core.search_index import Findable, indexed
from kolvir.core.values import Value, memoised
from kolvir.core.views import View
from kolvir.features.cast import commands, looks
from kolvir.features.cast.load_profiles import PROFILES
from kolvir.features.cast.load_sheets import as_loaded
from kolvir.features.cast.recasting import Recast
from kolvir.features.cast.sheet_edits import SubmitSheet
from kolvir.features.cast.sheet_updates import sheet_or_blank
from kolvir.features.talk.faces import FACES


class CastFeature(Feature):
    name = "cast"

    def commands(self) -> Sequence[type[Command]]:
        return [*commands.commands(self.book), looks.SetLook, looks.SubmitLook]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [CAST, FACES, self.book.sheet_shelf, as_loaded(self.book), PROFILES]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {
            SubmitSheet: self._own_sheet,
            Recast: _recasts,
            looks.SetLook: looks.look_prompts,
            looks.SubmitLook: looks.own_look_prompts,
        }

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Characters": self._characters(view, terms)}

    def _own_sheet(self, view: View) -> Iterator[Prompt]:
        sheet = sheet_or_blank(self.book, view, view.me)
        yield Prompt(SubmitSheet, settled={"seen": sheet}, suggested={"sheet": sheet})

    @cached_property
    def _characters(self) -> Callable[[View, SearchTerms], Iterable[Hit]]:
        return indexed(CAST, self.book.sheet_shelf, self.book.settings_shelf)(self._findable)

    def _findable(self, view: View) -> Iterator[Findable]:
        for who, member in sorted(view.facts.all(CAST).items(), key=lambda pair: pair[1].name):
            lines = self._lines(view, who)
            text = " ".join([searchable(member.name), *lines.values()])
            yield Findable(member.name, text, partial(_hit, who, member.name, lines))

    def _lines(self, view: View, who: str) -> dict[str, str]:
        """A sheet's lines, each with its searchable form. They are kept while the sheet lives."""
        book = self.book
        sheet, settings = view.facts.get(book.sheet_shelf, who), view.facts.one(book.settings_shelf)
        if sheet is None:
            return {}
        known, key = _described(sheet), (view.is_played(who), settings.model_dump_json())
        if key not in known:
            described = lines_of(book.describe(book.as_read(view, who, sheet), settings))
            lines = [sheet.player, sheet.notes, *(line for _, line in described)]
            known[key] = {line: searchable(line) for line in lines}
        return known[key]


@memoised
def _described(sheet: Value) -> dict[tuple[bool, str], dict[str, str]]:
    """A cache of a sheet's lines, by whether it is played and by the settings."""
    return {}


def _hit(who: str, name: str, lines: Mapping[str, str], terms: SearchTerms) -> Hit:
    """With the first line that has whatever words the name lacks."""
    own, every = searchable(name), {"": "", **lines}.items()
    line = next((line for line, text in every if terms.is_in_searchable(f"{own} {text}")), "")
    return Hit(name, line, "character", {"who": who})


def _recasts(view: View) -> Iterator[Prompt]:
    for who, member in view.facts.all(CAST).items():
        now, words = member.model_dump(exclude={"name"}), f"{member.name}’s place at the table"
        yield Prompt(Recast, words=words, settled={"who": who}, suggested=now)
