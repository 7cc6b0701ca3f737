"""The pages that a view has. To a seat, any other page is one that does not exist."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from kolvir.base.words import plain
from kolvir.core.beliefs import BELIEFS, Belief
from kolvir.core.cast import CAST, Member
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.indexes import Index
from kolvir.core.links import LINK, Link, links_in, unlinked
from kolvir.core.names import name_key
from kolvir.core.pages import BY_TITLE, PAGES, Page, PageKind, owners_page
from kolvir.core.shown import Shown
from kolvir.core.time import PLACES, Place
from kolvir.core.values import Value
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
    page = one_as_written(view.facts, key)
    return page if view.is_gm or page is None else _for_a_seat(page, view.facts)


def by_links(shelf: Shelf[Any]) -> Index[Any]:
    """Under each title that a fact's `text` links to."""
    return Index(shelf, lambda written: _names_in(vars(written)["text"]))


def _names_in(text: str) -> set[str]:
    return {name_key(link.title) for link in links_in(text)}


_PAGES_BY_LINK, _NOTES_BY_LINK = by_links(PAGES), by_links(NOTES)
_PASSAGES_BY_LINK = Index(
    BELIEFS, lambda belief: _names_in(belief.passage.marked_up) if belief.passage else ()
)
_BY_UNSEEN_TITLE = Index(PAGES, lambda page: map(name_key, page.unseen))


def backlinks(view: View, key: str, *others: Index[Any]) -> dict[str, Page]:
    """The pages that link to one, by their text, a passage, or a text in `others`."""
    facts, page = view.facts, pages_among(view.facts, [key])[key]
    titles = (page.title, *page.former, *(one.title for one in _mentions(facts).get(key, ())))
    names = {name_key(title) for title in titles if key_titled(facts, title) == key}
    linking: set[str] = set()
    for name in names:
        for index in (_PAGES_BY_LINK, _NOTES_BY_LINK, *others):
            linking |= index.keys(facts, name)
        heard = _PASSAGES_BY_LINK.under(facts, name).values()
        linking |= {belief.passage.page for belief in heard if belief.passage}
    # A link by a title that this reader never saw may stay shut.
    for title in page.unseen:
        for other in _PAGES_BY_LINK.keys(facts, name_key(title)):
            if (read := page_in(view, other)) and names & _names_in(read.text):
                linking.add(other)
    return pages_among(facts, linking - {key})


@derived_from(*SOURCES)
def as_written(facts: Facts) -> dict[str, Page]:
    """Every page in these facts, A to Z. Their links may name hidden pages: draw `pages_in`."""
    pages = {key: mentions[-1] for key, mentions in _mentions(facts).items()} | facts.all(PAGES)
    for key, owner in _owners(facts).items():
        pages[key] = owners_page(pages.get(key), owner)
    return _in_order(pages)


def one_as_written(facts: Facts, key: str) -> Page | None:
    """One of `as_written`, without reading the rest."""
    page = facts.get(PAGES, key)
    if page is None and (mentions := _mentions(facts).get(key)):
        page = mentions[-1]
    owner = _owners(facts).get(key)
    return owners_page(page, owner) if owner else page


def pages_among(facts: Facts, keys: Iterable[str]) -> dict[str, Page]:
    """Some of `as_written`, A to Z."""
    return _in_order({key: page for key in sorted(keys) if (page := one_as_written(facts, key))})


def _in_order(pages: Mapping[str, Page]) -> dict[str, Page]:
    return dict(sorted(pages.items(), key=lambda pair: plain(pair[1].title)))


@derived_from(PLACES, CAST)
def _owners(facts: Facts) -> dict[str, Member | Place]:
    return {**facts.all(PLACES), **facts.all(CAST)}


def _mentioned(facts: Facts) -> Iterator[tuple[str, Page]]:
    """An empty page for each note and passage, whose reader may have no copy of its page."""
    for key, note in facts.all(NOTES).items():
        yield key, Page(title=note.title, kind=note.kind)
    for belief in facts.all(BELIEFS).values():
        if belief.passage:
            yield belief.passage.page, Page(title=belief.topic, kind=belief.passage.kind)


@derived_from(NOTES, BELIEFS)
def _mentions(facts: Facts) -> dict[str, list[Page]]:
    mentions = defaultdict(list)
    for key, page in _mentioned(facts):
        mentions[key].append(page)
    return dict(mentions)


@derived_from(NOTES, BELIEFS, PLACES, CAST)
def _named_elsewhere(facts: Facts) -> dict[str, list[str]]:
    """The keys that each name stands for, on the shelves other than that of pages."""
    keys = defaultdict(list)
    for key, page in _mentioned(facts):
        keys[name_key(page.title)].append(key)
    for key, owner in _owners(facts).items():
        keys[name_key(owner.name)].append(key)
    return dict(keys)


def key_titled(facts: Facts, title: str) -> str:
    """Where a link leads, or "". A present title comes before a former one, and text first."""
    name = name_key(title)
    elsewhere = _named_elsewhere(facts).get(name, [])
    keys = dict.fromkeys([*sorted(BY_TITLE.keys(facts, name)), *elsewhere])
    if len(keys) < 2:
        return next(iter(keys), "")
    pages = _in_order({key: page for key in keys if (page := one_as_written(facts, key))})
    ranked = sorted(pages.items(), key=lambda pair: bool(pair[1].text))
    former = [key for key, page in ranked if name in map(name_key, page.former)]
    present = [key for key, page in ranked if name_key(page.title) == name]
    return (present or former or elsewhere)[-1]


def without_unknown_links(text: str, facts: Facts) -> str:
    """Each link to a page that is not in these facts is reduced to its words."""
    return unlinked(text, lambda link: key_titled(facts, link.title))


@derived_from(*SOURCES)
def _as_read(facts: Facts) -> dict[str, Page]:
    return {key: _for_a_seat(page, facts) for key, page in as_written(facts).items()}


def _for_a_seat(page: Page, facts: Facts) -> Page:
    def followed(found: re.Match[str]) -> str:
        """Follows a title that this reader never saw, unless the link's words show that title."""
        link = Link.of(found)
        keys = _BY_UNSEEN_TITLE.keys(facts, name_key(link.title))
        if not keys or link.shows_title or key_titled(facts, link.title):
            return found[0]
        *_, present = pages_among(facts, keys).values()
        return Link(present.title, link.label).written(found[0])

    text = LINK.sub(followed, page.text) if facts.derived(_BY_UNSEEN_TITLE) else page.text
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
