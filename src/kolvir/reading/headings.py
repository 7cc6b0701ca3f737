"""Which known column a heading stands for."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from kolvir.base.words import fold, nearest
from kolvir.reading.node import number

_LONGEST = 60
_FILLER = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|'s\b|\b(?:final|bids?|points|pts|rating|level|score|cards?)\b",
    re.IGNORECASE,
)
_QUALIFIER = re.compile(r"\b(?:rank|good|bad)\b", re.IGNORECASE)
_OTHER_WORDS = {
    "name": ("character", "character name", "char", "pc", "npc", "who", "full name", "bidder"),
    "player": ("played by", "player name"),
    "powers": ("power",),
    "notes": ("comment", "comments", "remark", "remarks", "story", "description"),
}


class Headings:
    """The known columns' keys, with the other ways in which people head them."""

    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._exact = {fold(key): key for key in known}
        self.name = self._exact.get("name")
        """The known column that names a row, if there is one."""
        self._loose = {fold(word): key for key in known for word in _OTHER_WORDS.get(fold(key), ())}
        starts = Counter(word[:n] for word in self._exact for n in range(3, len(word) + 1))
        for folded, key in self._exact.items():
            self._loose.setdefault(folded + "s", key)
            for length in range(3, len(folded)):
                if starts[folded[:length]] == 1:
                    self._loose.setdefault(folded[:length], key)

    def exact_key(self, heading: str) -> str | None:
        return self._exact.get(fold(heading)) if 0 < len(heading) <= _LONGEST else None

    def key_for(self, heading: str) -> str | None:
        """The column that a heading gives, even as `Psy`, `Psyche (points)` or `Character`."""
        if not 0 < len(heading) <= _LONGEST:
            return None
        bare = fold(_FILLER.sub(" ", heading.replace("_", " ")))
        return self.exact_key(heading) or self._exact.get(bare) or self._loose.get(bare)

    def qualified(self, heading: str) -> tuple[str, str] | None:
        """The column and its qualifying word, for a heading such as `Psyche rank`."""
        words = re.sub(r"[-_()]", " ", heading[: _LONGEST + 1])
        found = None if self.exact_key(heading) else _QUALIFIER.search(words)
        key = found and self.key_for(words.replace(found[0], "", 1).strip())
        return (key, found[0].lower()) if key and found else None

    def key_or_part_for(self, heading: str) -> str | None:
        """The known column that a heading gives, or gives a part of."""
        qualified = self.qualified(heading)
        return qualified[0] if qualified else self.key_for(heading)

    def misspelt_for(self, heading: str, missing: Sequence[str]) -> str | None:
        """The missing column that a heading seems to be meant for."""
        if not missing:
            return None
        words = [heading[:_LONGEST], *re.findall(r"[^\W_]{4,}", heading[:_LONGEST])]
        return next(filter(None, (nearest(word, missing, likeness=75) for word in words)), None)


def join_qualified(parts: Iterable[tuple[str, str]]) -> str:
    """One value from those under qualified headings, each after its word: `30, rank 2`."""
    given = [(word, text) for word, text in parts if text.strip("-–—")]
    said = [(word, text) for word, text in given if not word or number(text) != 0]
    texts = (f"{word} {text}" if word and number(text) else text for word, text in said)
    return ", ".join(texts) or ("0" if given else "")
