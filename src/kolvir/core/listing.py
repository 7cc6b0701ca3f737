"""A long list on a screen, shown a part at a time. `lists.html` draws its finder and its pager."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Generic

from kolvir.core.screens import Query
from kolvir.core.search import SearchTerms
from kolvir.core.values import LINE_LIMIT, T


@dataclass(frozen=True)
class Listing(Generic[T]):
    shown: dict[str, T]
    name: str
    """Tells it from the other lists of its page, in the address."""
    typed: str
    number: int
    """Of the part that is shown, from 1."""
    parts: int

    def field(self, what: str) -> str:
        return _field(self.name, what)


def listing(
    items: Mapping[str, T],
    query: Query,
    at_once: int,
    words: Callable[[T], str] | None = None,
    name: str = "",
) -> Listing[T]:
    """The query's `q` keeps those with these `words`, and `part` or a key in `at` picks a part."""
    typed = query.get(_field(name, "q"), "")[:LINE_LIMIT].strip() if words else ""
    keys, terms = list(items), SearchTerms.typed(typed)
    if words and terms.words:
        keys = [key for key in keys if terms.is_in(words(items[key]))]
    parts = max(1, -(-len(keys) // at_once))
    at, asked = query.get(_field(name, "at")), query.get(_field(name, "part"), "")[:9]
    if at in keys:
        number = keys.index(at) // at_once + 1
    else:
        # The list may have shrunk while one of its last parts was open.
        number = min(max(1, int(asked)), parts) if asked.isdecimal() else 1
    shown = keys[(number - 1) * at_once : number * at_once]
    return Listing({key: items[key] for key in shown}, name, typed, number, parts)


def _field(name: str, what: str) -> str:
    return f"{name}-{what}" if name else what
