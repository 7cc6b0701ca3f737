"""What a search looks for, and what it finds."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice

from kolvir.base.words import plain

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


@dataclass(frozen=True)
class Hit:
    title: str
    words: str
    page: str
    """The page that shows it, with the `query` and `anchor` of its address."""
    query: Mapping[str, object] = field(default_factory=dict)
    anchor: str = ""
    at: float | None = None


def ranked(
    found: Mapping[str, Iterable[Hit]], terms: SearchTerms, most: int
) -> list[tuple[str, list[Hit], bool]]:
    """Each heading with its best hits and whether there are more. The best heading is first."""
    groups = []
    for heading, matches in found.items():
        rest = iter(matches if terms.words else ())
        hits = list(islice(rest, most + 1))
        # Dated hits are many, and keep their order. The others are few, and are all ranked.
        if hits and hits[0].at is None:
            hits = sorted([*hits, *rest], key=lambda hit: terms.rank(hit.title))
        groups += [(heading, hits[:most], len(hits) > most)] if hits else []
    return sorted(groups, key=lambda group: terms.rank(group[1][0].title))
