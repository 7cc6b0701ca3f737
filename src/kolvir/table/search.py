"""Finding words in a seat's story and the GM's log, and keeping their index up to date.

A search writes nothing. It reads what is newer than the index, and asks the index for the rest.
"""

from bisect import bisect_right
from collections.abc import Iterator

from kolvir.core.events import Event
from kolvir.core.rulings import Ruling
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.store.database import Store
from kolvir.store.repository import Repository
from kolvir.store.text_index import Mark, Source, Text
from kolvir.table.state import State

_FIRST_BATCH, _BATCH = 8, 100


def words_of(ruling: Ruling) -> str:
    asked = [ruling.asked] * (ruling.asked not in ruling.headline)
    return " ".join([ruling.headline, *asked, *dict.fromkeys(ruling.tellings.values())])


class TextSearch:
    """Searches one campaign. The latest hit comes first, and batches are read as needed."""

    def __init__(self, store: Store, campaign: str) -> None:
        self._store = store
        self._campaign = campaign

    def in_log(self, state: State, terms: SearchTerms) -> Iterator[Hit]:
        """For the GM: the standing rulings that hold those words."""
        for numbers in self._candidates("rulings", state.latest, terms, ()):
            with self._store.reading(self._campaign) as repo:
                entries = repo.entries_numbered(numbers)
            for entry in entries:
                if not entry.undone and terms.begin_words_of(words := words_of(entry.ruling)):
                    yield Hit("", words, "log", {"before": entry.number + 1}, at=entry.at)

    def in_story(self, audience: str, state: State, terms: SearchTerms) -> Iterator[Hit]:
        """The events that stand in an audience's list. For the GM, only the talk."""
        readers = (TRUTH,) if audience == TRUTH else (audience, EVERYONE)
        for numbers in self._candidates("events", state.last_event, terms, readers):
            with self._store.reading(self._campaign) as repo:
                heard = repo.events.among(audience, numbers)
                found = [one for one in heard if _is_hit(one, audience, terms)]
                if not found:
                    continue
                later = repo.events.count(audience, state.last_event)
                gaps = repo.events.gaps(audience, found[-1].number, state.last_event)
                places = [repo.events.count(audience, one.number) for one in found]
            for event, place in zip(found, places, strict=True):
                skip = later - place - (len(gaps) - bisect_right(gaps, event.number))
                yield Hit("", event.quoted, "story", {"skip": skip}, at=event.at)

    def index_some(self, state: State) -> bool:
        """Adds a batch to the index, and says whether there was anything to add."""
        return self._index("events", state.last_event) or self._index("rulings", state.latest)

    def _candidates(
        self, source: Source, last: int, terms: SearchTerms, readers: tuple[str, ...]
    ) -> Iterator[list[int]]:
        """Batches of numbers: all that the index lacks, and then those that it finds."""
        before, most = last + 1, _FIRST_BATCH
        while terms.tokens and before > 1:
            with self._store.reading(self._campaign) as repo:
                mark = repo.index.mark(source) or Mark(0, 0)
                unindexed = range(before - 1, mark.upto, -1)[:_BATCH]
                numbers = list(unindexed) or repo.index.find(
                    mark, terms.tokens, readers, before, most
                )
            if numbers:
                yield numbers
            if not unindexed and len(numbers) < most:
                return
            before, most = numbers[-1], most if unindexed else _BATCH

    def _index(self, source: Source, last: int) -> bool:
        with self._store.reading(self._campaign) as repo:
            mark = repo.index.mark(source)
            numbers = range((mark.upto if mark else 0) + 1, last + 1)[:_BATCH]
            texts = list(_texts(repo, source, numbers)) if mark and numbers else []
        if numbers:
            with self._store.writing(self._campaign) as repo:
                if mark:
                    repo.index.add(mark, numbers[-1], texts)
                else:
                    repo.revision()  # A deleted campaign ends the indexing here.
                    repo.index.begin(source)
        return bool(numbers)


def _is_hit(event: Event, audience: str, terms: SearchTerms) -> bool:
    # The GM finds tellings in her log.
    is_listed = event.stands and (event.kind == "said" or audience != TRUTH)
    return is_listed and terms.begin_words_of(event.quoted)


def _texts(repo: Repository, source: Source, numbers: range) -> Iterator[Text]:
    if source == "rulings":
        for entry in reversed(repo.entries_numbered(numbers)):
            if not entry.undone:
                yield Text.of(entry.number, words_of(entry.ruling), ())
        return
    for event in repo.events.between(TRUTH, numbers[0], numbers[-1]):
        if event.stands:
            readers = (*event.to, TRUTH) if event.kind == "said" else event.to
            yield Text.of(event.number, event.quoted, readers)
