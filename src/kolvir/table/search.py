"""Finding words: in any text, and in the GM's whole log."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from kolvir.base.words import plain
from kolvir.core.rulings import Ruling
from kolvir.store.records import Entry
from kolvir.table.table import Table

_MOST_WORDS = 12
_BEFORE, _EXCERPT = 50, 220


def searchable(text: str) -> str:
    """Keyboards give a straight apostrophe, and Kolvir writes a curly one."""
    return plain(text).replace("’", "'")


@dataclass(frozen=True)
class SearchTerms:
    """Words that must all occur, in any order, whatever their case and accents."""

    words: tuple[str, ...]

    @classmethod
    def typed(cls, text: str) -> "SearchTerms":
        return cls(tuple(searchable(text).split()[:_MOST_WORDS]))

    def is_in(self, *texts: str) -> bool:
        return self.is_in_searchable(searchable(" ".join(texts)))

    def is_in_searchable(self, text: str) -> bool:
        return bool(self.words) and all(word in text for word in self.words)

    def rank(self, title: str) -> int:
        """Lowest for a title that begins with the words, and then for one whose words do."""
        title = searchable(title)
        if title.startswith(" ".join(self.words)):
            return 0
        return 1 if all(f" {word}" in f" {title}" for word in self.words) else 2

    def excerpt(self, text: str) -> str:
        """The part of a long text around the first of the words that it holds."""
        if len(text) <= _EXCERPT:
            return text
        folded = searchable(text)
        at = min((folded.find(word) for word in self.words if word in folded), default=0)
        start = max(0, min(at - _BEFORE, len(text) - _EXCERPT))
        end = start + _EXCERPT
        return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def words_of(ruling: Ruling) -> str:
    asked = [ruling.asked] * (ruling.asked not in ruling.headline)
    return " ".join([ruling.headline, *asked, *dict.fromkeys(ruling.tellings.values())])


# A ruling's words never change, so each is read from the store once and not at every keystroke.
_read: WeakKeyDictionary[Table, list[tuple[int, str]]] = WeakKeyDictionary()
_reading = threading.Lock()


def rulings_with(table: Table, terms: SearchTerms) -> Iterator[Entry]:
    """For the GM: the standing rulings that hold those words, the latest first."""
    with _reading:
        known, latest = _read.setdefault(table, []), table.state.latest
        unread = latest - (known[-1][0] if known else 0)
        if unread > 0:
            news = reversed(table.log(unread, before=latest + 1))
            known += [(entry.number, searchable(words_of(entry.ruling))) for entry in news]
    for number, words in reversed(known):
        if terms.is_in_searchable(words):
            yield from (entry for entry in table.log(1, before=number + 1) if not entry.undone)
