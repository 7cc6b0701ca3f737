"""What a search looks for, and what it finds."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, islice

from kolvir.base.words import plain

_MOST_WORDS = 12
_BEFORE, _EXCERPT = 50, 220
_TOKEN_LETTERS = 24
_AROUND_WORDS = "\"'‘“”„«»()[],.;:!?¿¡*"

_NOT_ASCII = re.compile(r"[^\0-\x7f]{1,8}")
# Thai, Lao, Burmese, Khmer, Japanese and Chinese put no spaces between words.
_UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
_PAIRS = re.compile(f"(?=([{_UNSPACED}]{{1,2}}))")
_WORD = f"[^\\W_{_UNSPACED}]"
_WORDS = re.compile(f"({_WORD}+)(?=(['-]{_WORD}*)?)")
_AS_TYPED = str.maketrans({"’": "'", "œ": "oe", "æ": "ae", "ø": "o", "ł": "l", "đ": "d"})


def searchable(text: str) -> str:
    """Without case or accents, and with the apostrophe and letters that any keyboard gives."""
    if text.isascii():
        return text.lower()
    return _NOT_ASCII.sub(lambda found: _folded(found[0]), text).lower()


@lru_cache(maxsize=1024)
def _folded(letters: str) -> str:
    return plain(letters).translate(_AS_TYPED)


def tokens_of(text: str) -> Iterator[str]:
    """What a text index stores and is asked for. No token holds ASCII punctuation.

    A word takes with it one that follows an apostrophe or a hyphen, so that "Brand's" is as rare
    in the index as in the story. Scripts without spaces are cut into overlapping pairs.
    """
    for chunk in dict.fromkeys(searchable(text).split()):
        if chunk.isascii() and chunk.isalnum():
            yield chunk[:_TOKEN_LETTERS]
        else:
            for word, joined in _WORDS.findall(chunk):
                yield (f"{word}·{joined[1:]}" if joined else word)[:_TOKEN_LETTERS]
            yield from _PAIRS.findall(chunk)


@dataclass(frozen=True)
class SearchTerms:
    """Words that must all occur, in any order, whatever their case and accents."""

    words: tuple[str, ...]

    @classmethod
    def typed(cls, text: str) -> "SearchTerms":
        words = searchable(text).split()[:_MOST_WORDS]
        return cls(tuple(word.strip(_AROUND_WORDS) or word for word in words))

    @cached_property
    def tokens(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(tokens_of(" ".join(self.words))))

    def begin_words_of(self, text: str) -> bool:
        """As `is_in`, but only at the start of a word, which is all that a text index finds."""
        text = searchable(text)
        if not self.is_in_searchable(text):
            return False
        return all(_begins_a_word(token, text) for token in self.tokens)

    def is_in(self, *texts: str) -> bool:
        return self.is_in_searchable(searchable(" ".join(texts)))

    def is_in_searchable(self, text: str) -> bool:
        return bool(self.words) and all(map(text.__contains__, self.words))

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


def _begins_a_word(token: str, text: str) -> bool:
    """Only the chunks that might have it are cut into tokens."""
    start = token.partition("·")[0]
    chunks = (chunk for chunk in text.split() if start in chunk)
    return any(one.startswith(token) for one in chain.from_iterable(map(tokens_of, chunks)))


@dataclass(frozen=True)
class Hit:
    title: str
    words: str
    page: str
    """The page that shows it, with the `query` and `anchor` of its address."""
    query: Mapping[str, object] = field(default_factory=dict)
    anchor: str = ""
    at: float | None = None


@dataclass(frozen=True)
class Ranked:
    """Hits that have their order already, so that only the first few need be worked out."""

    hits: Iterable[Hit]

    def __iter__(self) -> Iterator[Hit]:
        return iter(self.hits)


def matching(hits: Iterable[Hit], terms: SearchTerms) -> Iterator[Hit]:
    """Those that hold the words, the best first."""
    found = (hit for hit in (hits if terms.words else ()) if terms.is_in(hit.title, hit.words))
    if isinstance(hits, Ranked):
        yield from found
    else:
        yield from sorted(found, key=lambda hit: 0 if hit.at else terms.rank(hit.title))


def ranked(
    found: Mapping[str, Iterable[Hit]], terms: SearchTerms, most: int
) -> list[tuple[str, list[Hit], bool]]:
    """Each heading with its first hits and whether there are more. The best heading is first."""
    firsts = {heading: list(islice(hits, most + 1)) for heading, hits in found.items()}
    groups = [(heading, hits[:most], len(hits) > most) for heading, hits in firsts.items() if hits]
    return sorted(groups, key=lambda group: terms.rank(group[1][0].title))
