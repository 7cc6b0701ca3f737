"""Search over facts, which are folded once and then kept while their shelves stay the same."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import Any, NamedTuple

from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.search import Hit, Ranked, SearchTerms, searchable
from kolvir.core.views import Role, View, bare_view

_BLOCK = 64


class Findable(NamedTuple):
    """A hit that is made only once it is found. It must hold no view, or that is never freed."""

    title: str
    text: str
    """All that it may be found by, as `searchable` gives it."""
    hit: Callable[[SearchTerms], Hit]


class _Block:
    """A few entries and their different words, so that a search passes over most blocks whole."""

    def __init__(self, entries: Sequence[Findable]) -> None:
        self.entries = [(f" {searchable(one.title)}", one.text, one.hit) for one in entries]
        self.titles = "\n".join(("", *(title for title, _, _ in self.entries)))
        self.words = " ".join({*chain.from_iterable(one.text.split() for one in entries)})


def _blocks(entries: Iterable[Hit | Findable]) -> list[_Block]:
    every = [one if isinstance(one, Findable) else _findable(one) for one in entries]
    return [_Block(every[at : at + _BLOCK]) for at in range(0, len(every), _BLOCK)]


def _findable(hit: Hit) -> Findable:
    return Findable(hit.title, searchable(f"{hit.title} {hit.words}"), lambda _: hit)


def _found(blocks: Callable[[], list[_Block]], terms: SearchTerms) -> Iterator[Hit]:
    """In the order of `SearchTerms.rank`."""
    start, beginnings = f" {' '.join(terms.words)}", [f" {word}" for word in terms.words]
    for block in blocks():
        if f"\n{start}" in block.titles:
            yield from (hit(terms) for title, _, hit in block.entries if title.startswith(start))
    for block in blocks():
        if all(map(block.titles.__contains__, beginnings)):
            for title, _, hit in block.entries:
                if all(map(title.__contains__, beginnings)) and not title.startswith(start):
                    yield hit(terms)
    for block in blocks():
        if terms.is_in_searchable(block.words):
            for title, text, hit in block.entries:
                if terms.is_in_searchable(text) and not all(map(title.__contains__, beginnings)):
                    yield hit(terms)


Entries = Callable[[View], Iterable[Hit | Findable]]


def indexed(*shelves: Shelf[Any]) -> Callable[[Entries], Callable[[View, SearchTerms], Ranked]]:
    """Makes a search of a function that lists all there is to find on these shelves.

    Seats share the result, so that function's view has a role and those shelves, and no more.
    """

    def search_of(entries: Entries) -> Callable[[View, SearchTerms], Ranked]:
        def build(role: Role, facts: Facts) -> list[_Block]:
            return _blocks(entries(bare_view(role, facts)))

        by_role = {role: derived_from(*shelves)(partial(build, role)) for role in Role}
        return lambda view, terms: Ranked(_found(partial(by_role[view.role], view.facts), terms))

    return search_of
