"""Which known column a heading stands for."""

import re
from collections.abc import Sequence

from kolvir.reading.words import fold, nearest

_LONGEST = 60
_FILLER = re.compile(
    r"\([^()]*\)|\[[^\[\]]*\]|'s\b|\b(?:final|bids?|points|pts|rating|level|score|cards?)\b",
    re.IGNORECASE,
)
_OTHER_WORDS = {
    "name": ("character", "character name", "char", "pc", "npc", "who", "full name", "bidder"),
    "player": ("played by", "player name"),
    "notes": ("comment", "comments", "remark", "remarks", "story", "description"),
}


class Headings:
    def __init__(self, known: Sequence[str]) -> None:
        self.known = list(known)
        self._exact = {fold(key): key for key in known}
        self.name = self._exact.get("name")
        """The known column that names a row, if there is one."""
        self._loose = {fold(word): key for key in known for word in _OTHER_WORDS.get(fold(key), ())}
        for folded, key in self._exact.items():
            self._loose.setdefault(folded + "s", key)
            for length in range(3, len(folded)):
                if sum(other.startswith(folded[:length]) for other in self._exact) == 1:
                    self._loose.setdefault(folded[:length], key)

    def exactly(self, heading: str) -> str | None:
        return self._exact.get(fold(heading)) if 0 < len(heading) <= _LONGEST else None

    def meaning(self, heading: str) -> str | None:
        """Also takes `Psy`, `Psyche (points)` and `Character`."""
        if not 0 < len(heading) <= _LONGEST:
            return None
        bare = fold(_FILLER.sub(" ", heading.replace("_", " ")))
        return self.exactly(heading) or self._exact.get(bare) or self._loose.get(bare)

    def resembles(self, heading: str, missing: Sequence[str]) -> str | None:
        """The missing column that a heading seems to be meant for."""
        if not missing:
            return None
        words = [heading[:_LONGEST], *re.findall(r"[^\W_]{4,}", heading[:_LONGEST])]
        return next(filter(None, (nearest(word, missing, likeness=75) for word in words)), None)
