"""Finding words in the GM's whole log."""

import threading
from collections.abc import Iterator
from weakref import WeakKeyDictionary

from kolvir.core.rulings import Ruling
from kolvir.core.search import Hit, SearchTerms, searchable
from kolvir.table.table import Table


def words_of(ruling: Ruling) -> str:
    asked = [ruling.asked] * (ruling.asked not in ruling.headline)
    return " ".join([ruling.headline, *asked, *dict.fromkeys(ruling.tellings.values())])


# A ruling's words never change, so each is read from the store once and not at every keystroke.
_read: WeakKeyDictionary[Table, list[tuple[int, str]]] = WeakKeyDictionary()
_reading = threading.Lock()


def in_log(table: Table, terms: SearchTerms) -> Iterator[Hit]:
    """For the GM: the standing rulings that hold those words, the latest first."""
    with _reading:
        known, latest = _read.setdefault(table, []), table.state.latest
        unread = latest - (known[-1][0] if known else 0)
        if unread > 0:
            news = reversed(table.log(unread, before=latest + 1))
            known += [(entry.number, searchable(words_of(entry.ruling))) for entry in news]
    for number, words in reversed(known):
        if terms.is_in_searchable(words):
            (entry,) = table.log(1, before=number + 1)
            if not entry.undone:
                yield Hit("", words_of(entry.ruling), "log", {"before": number + 1}, at=entry.at)
