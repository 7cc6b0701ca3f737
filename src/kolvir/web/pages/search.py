"""The one box that finds anything. It searches a viewer, so a seat finds only what it can see."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice

from kolvir.core.beliefs import beliefs_in, held_in
from kolvir.core.block_text import lines_of
from kolvir.core.cast import CAST
from kolvir.core.commands import By
from kolvir.core.search import SearchTerms
from kolvir.core.time import PLACES
from kolvir.core.values import LINE_LIMIT
from kolvir.features.secrets.commands import secrets_in
from kolvir.features.time.commands import pace
from kolvir.table.registry import commands_of, screens_of
from kolvir.table.search import rulings_with, words_of
from kolvir.web.page import PLAYING, Context, Page
from kolvir.web.pages.actions import about, menu
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer

FEW, MANY = 6, 200


@dataclass(frozen=True)
class Hit:
    title: str
    words: str
    url: str
    at: float | None = None


@dataclass(frozen=True)
class Search:
    """Each method gives one kind of thing that might match."""

    viewer: Viewer
    terms: SearchTerms
    url: Callable[..., str]

    def characters(self) -> Iterator[Hit]:
        book, facts = self.viewer.book, self.viewer.view.facts
        settings = facts.one(book.settings_shelf)
        for who, member in sorted(facts.all(CAST).items(), key=lambda pair: pair[1].name):
            sheet, lines = facts.get(book.sheet_shelf, who), [""]
            if sheet and not self.terms.is_in(member.name):
                read = book.as_read(self.viewer.view, who, sheet)
                described = lines_of(book.describe(read, settings))
                lines += [sheet.player, sheet.notes, *(line for _, line in described)]
            line = next((line for line in lines if self.terms.is_in(member.name, line)), "")
            yield Hit(member.name, line, self.url("character", who=who))

    def pages(self) -> Iterator[Hit]:
        # Imported here because this page is one of them.
        from kolvir.web.pages import PAGES

        view = self.viewer.view
        for screen in screens_of(self.viewer.book):
            if view.role in screen.roles and not screen.home and screen.shown(view):
                yield Hit(screen.title, "", self.url(screen.name))
        for page in PAGES:
            if view.role in page.roles and page.menu:
                yield Hit(page.title, "", self.url(page.name))

    def actions(self) -> Iterator[Hit]:
        commands = menu(self.viewer, self.viewer.view)
        if self.viewer.view.is_gm:
            every = commands_of(self.viewer.book).values()
            commands += [one for one in every if one.by is By.CHARACTER and one.listed]
        for command in commands:
            yield Hit(command.label, about(command), self.url("form", _verb=command.verb()))

    def secrets(self) -> Iterator[Hit]:
        for key, secret in secrets_in(self.viewer.view).items():
            yield Hit(secret.topic, secret.truth, self.url("secret", secret=key))

    def beliefs(self) -> Iterator[Hit]:
        view = self.viewer.view
        for key, belief in beliefs_in(view.facts).items():
            url = f"{self.url('known')}#belief-{key}"
            yield Hit(belief.topic, _sourced(belief.text, belief.source), url)
        for key, held in held_in(view.facts).items():
            verb = "knows" if held.truth is None else "is wrong about"
            title = f"{view.name(held.who)} {verb} “{held.belief.topic}”"
            url = f"{self.url('beliefs', who=held.who)}#belief-{key}"
            yield Hit(title, _sourced(held.belief.text, held.belief.source), url)

    def places(self) -> Iterator[Hit]:
        if self.viewer.view.is_gm:
            for place in self.viewer.view.facts.all(PLACES).values():
                yield Hit(place.name, f"It {pace(place)}.", self.url("time"))

    def rules(self) -> Iterator[Hit]:
        book = self.viewer.book
        for title, line in lines_of(
            book.reference(self.viewer.view.facts.one(book.settings_shelf))
        ):
            yield Hit(title or book.title, line, self.url("rules"))

    def story(self) -> Iterator[Hit]:
        if self.viewer.view.is_gm:
            for entry in rulings_with(self.viewer.desk.table, self.terms):
                url = self.url("log", before=entry.number + 1)
                yield Hit("", words_of(entry.ruling), url, entry.at)
        else:
            for later, told in enumerate(self.viewer.story(None)):
                if self.terms.is_in(told.words):
                    yield Hit("", told.words, self.url("story", skip=later), told.at)


def _sourced(text: str, source: str) -> str:
    return f"{text} (from {source})" if source else text


def _find(viewer: Viewer, query: Query) -> Context:
    typed, only = query.get("q", "")[:LINE_LIMIT], query.get("only", "")
    terms = SearchTerms.typed(typed)
    search = Search(viewer, terms, Ui(viewer, query, "").url)
    kinds = {
        "Characters": search.characters,
        "Pages": search.pages,
        "Actions": search.actions,
        "Secrets": search.secrets,
        "Beliefs": search.beliefs,
        "Places": search.places,
        "Rules": search.rules,
        "Log" if viewer.view.is_gm else "Story": search.story,
    }
    most = MANY if only else FEW
    found = []
    for kind, candidates in kinds.items():
        if terms.words and only in ("", kind):
            matches = (hit for hit in candidates() if terms.is_in(hit.title, hit.words))
            # The log is read only as far as is shown. The other kinds are few, and are ranked.
            hits = list(islice(matches, most + 1 if candidates == search.story else None))
            hits.sort(key=lambda hit: terms.rank(hit.title))
            found += [(kind, hits[:most], len(hits) > most)] if hits else []
    # Enter opens the first hit, so a name that begins with the words comes before a mention.
    found.sort(key=lambda group: terms.rank(group[1][0].title))
    return {"typed": typed, "terms": terms, "only": only, "found": found}


PAGES = (Page("find", "Search", "find.html", _find, PLAYING, key="/", live=False),)
