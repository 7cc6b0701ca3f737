"""The pages that a view has. To a seat, any other page is one that does not exist."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from kolvir.base.words import plain
from kolvir.core.beliefs import BELIEFS, Belief
from kolvir.core.cast import CAST
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.links import LINK, Link, links_in, unlinked
from kolvir.core.names import name_key
from kolvir.core.pages import PAGES, Page, PageKind, owners_page
from kolvir.core.shown import Shown
from kolvir.core.time import PLACES
from kolvir.core.values import Value, memoised
from kolvir.core.views import View


class Note(Value):
    """A player's own words on a page, which keep its title should the page be taken away."""

    title: str
    kind: PageKind
    text: str


NOTES = Shelf("page-note", Note, lambda update: [Shown("Their own note", needed=True)])
SOURCES = (PAGES, CAST, PLACES, BELIEFS, NOTES)


def pages_in(view: View) -> Mapping[str, Page]:
    """By key, A to Z. Do not change the result."""
    return as_written(view.facts) if view.is_gm else _as_read(view.facts)


def page_in(view: View, key: str) -> Page | None:
    page = as_written(view.facts).get(key)
    return page if view.is_gm or page is None else _for_a_seat(page, view.facts)


def backlinks(view: View, key: str, *others: Shelf[Any]) -> list[str]:
    """The keys of the pages that link to one, by their text, a passage, or a `text` on `others`."""
    facts = view.facts
    names = {name for name, target in keys_by_title(facts).items() if target == key}
    pages = as_written(facts)
    # Reading a page as a seat does is slow, so only those that might link here are read.
    wanted = names | {name_key(title) for title in pages[key].unseen}
    likely = (other for other, page in pages.items() if not wanted.isdisjoint(_linked_names(page)))
    read = {other: page for other in likely if (page := page_in(view, other))}
    shelves: list[Mapping[str, Value]] = [read, *map(facts.all, [NOTES, *others])]
    texts = (pair for shelf in shelves for pair in shelf.items())
    linking = {other for other, written in texts if names & _linked_names(written)}
    for belief in facts.all(BELIEFS).values():
        if belief.passage and names & _names_in(belief.passage.marked_up):
            linking.add(belief.passage.page)
    return [other for other in as_written(facts) if other in linking and other != key]


def _names_in(text: str) -> set[str]:
    return {name_key(link.title) for link in links_in(text)}


@memoised
def _linked_names(written: Value) -> set[str]:
    return _names_in(vars(written)["text"])


@derived_from(*SOURCES)
def as_written(facts: Facts) -> dict[str, Page]:
    """Every page in these facts, A to Z. Their links may name hidden pages: draw `pages_in`."""
    pages = dict(_mentioned(facts)) | facts.all(PAGES)
    for key, place in facts.all(PLACES).items():
        pages[key] = owners_page(pages.get(key), place)
    for key, member in facts.all(CAST).items():
        pages[key] = owners_page(pages.get(key), member)
    return dict(sorted(pages.items(), key=lambda pair: plain(pair[1].title)))


def _mentioned(facts: Facts) -> Iterator[tuple[str, Page]]:
    """An empty page for each note and passage, whose reader may have no copy of its page."""
    for key, note in facts.all(NOTES).items():
        yield key, Page(title=note.title, kind=note.kind)
    for belief in facts.all(BELIEFS).values():
        if belief.passage:
            yield belief.passage.page, Page(title=belief.topic, kind=belief.passage.kind)


@derived_from(*SOURCES)
def keys_by_title(facts: Facts) -> dict[str, str]:
    """Where links lead. A present title comes before a former one, and a written page first."""
    pages = sorted(as_written(facts).items(), key=lambda pair: bool(pair[1].text))
    former = {name_key(page.title): key for key, page in _mentioned(facts)}
    former |= {name_key(title): key for key, page in pages for title in page.former}
    return former | {name_key(page.title): key for key, page in pages}


def without_unknown_links(text: str, facts: Facts) -> str:
    """Each link to a page that is not in these facts is reduced to its words."""
    by_title = keys_by_title(facts)
    return unlinked(text, lambda link: link.target(by_title))


@derived_from(*SOURCES)
def _as_read(facts: Facts) -> dict[str, Page]:
    return {key: _for_a_seat(page, facts) for key, page in as_written(facts).items()}


@derived_from(*SOURCES)
def _present_titles(facts: Facts) -> dict[str, str]:
    """Each page's title, by the earlier titles of it that this reader never saw."""
    pages = as_written(facts).values()
    return {name_key(title): page.title for page in pages for title in page.unseen}


def _for_a_seat(page: Page, facts: Facts) -> Page:
    by_title, present = keys_by_title(facts), _present_titles(facts)

    def followed(found: re.Match[str]) -> str:
        """Follows a title that this reader never saw, unless the link's words show that title."""
        link = Link.of(found)
        title = link.target(present)
        if not title or link.shows_title or name_key(link.title) in by_title:
            return found[0]
        return Link(title, link.label).written(found[0])

    text = LINK.sub(followed, page.text) if present else page.text
    text = without_unknown_links(text, facts)
    is_same = text == page.text and not page.former and not page.unseen
    return page if is_same else page.but(text=text, former=(), unseen=())


def beliefs_as_read(facts: Facts) -> dict[str, Belief]:
    """Their passages lose their links to unknown pages, as a page does."""
    beliefs = facts.all(BELIEFS)
    for key, belief in beliefs.items():
        if passage := belief.passage:
            text = without_unknown_links(passage.marked_up, facts)
            beliefs[key] = belief.but(passage=passage.but(marked_up=text))
    return beliefs
