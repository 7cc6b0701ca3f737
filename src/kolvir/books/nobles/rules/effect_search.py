"""Finds an effect from a few letters, or from what a player says."""

import re
from dataclasses import dataclass

from kolvir.base.words import plain
from kolvir.books.nobles.rules.attributes import ASPECT, FLAWED_PILLARS, FORTUNE, PATTERN, unflawed
from kolvir.books.nobles.rules.pools import is_pillar
from kolvir.books.nobles.rules.scales import OTHER_WAY, SCALES, Row
from kolvir.books.nobles.sheet import Noble

_ENDINGS = ("", "s", "es", "d", "ed", "ing")
_FILLERS = frozenset(["a", "an", "the", "of", "in", "for", "to", "i", "my", "on", "and"])


@dataclass(frozen=True)
class Effect:
    scale: str
    row: Row

    @property
    def label(self) -> str:
        return f"{self.scale} {self.row.level}: {self.row.name}"


EFFECTS = {
    effect.label: effect
    for effect in (Effect(scale, row) for scale, rows in SCALES.items() for row in rows)
}


def scale_of(sheet: Noble, attribute: str) -> str:
    """The table that an Attribute reads. A table's own Pillar borrows the Pattern's."""
    if attribute == FORTUNE:
        return ASPECT
    if attribute in SCALES or attribute in FLAWED_PILLARS:
        return unflawed(attribute)
    return PATTERN if is_pillar(sheet, attribute) else OTHER_WAY


def on_scale(scale: str) -> list[Effect]:
    return [effect for effect in EFFECTS.values() if effect.scale == scale]


def at_level(scale: str, level: int) -> Effect:
    return next(effect for effect in on_scale(scale) if effect.row.level == level)


def find(typed: str, favoured: str = "") -> list[Effect]:
    """The effects with a word that starts with each word typed, the likeliest first."""
    wanted = _words(typed)
    if not wanted:
        return []
    ranked = []
    for effect in EFFECTS.values():
        texts = (effect.row.name, effect.row.asked_as, effect.label, effect.row.summary)
        fields = [_words(text) for text in texts]
        places = [
            next((n for n, words in enumerate(fields) if _starts_any(start, words)), None)
            for start in wanted
        ]
        if None not in places:
            ranked.append((effect.scale != favoured, sum(filter(None, places)), effect))
    return [effect for *_, effect in sorted(ranked, key=lambda found: found[:2])]


def guess(said: str, scale: str) -> Effect | None:
    """The effect on one scale whose phrases a sentence uses most, if it uses any."""

    def used(effect: Effect) -> int:
        # The steps of Aspect have everyday words for names, which would match by accident.
        name = effect.row.name if scale != ASPECT else ""
        return mentions(said, f"{effect.row.asked_as}, {name}")

    best = max(on_scale(scale), key=used)
    return best if used(best) else None


def mentions(said: str, phrases: str) -> int:
    """How many words of these comma-separated phrases are said. A phrase counts only if whole."""
    words = set(_words(said))
    return sum(
        len(phrase)
        for phrase in map(_words, phrases.split(","))
        if all(any(word + ending in words for ending in _ENDINGS) for word in phrase)
    )


def points_to(said: str, name: str) -> bool:
    """Whether a word that is said begins a word of the name, as “sword” does “Swordplay”."""
    return any(_starts_any(word, _words(name)) for word in _words(said) if len(word) > 3)


def _words(text: str) -> list[str]:
    return [word for word in re.findall(r"\w+", plain(text)) if word not in _FILLERS]


def _starts_any(start: str, words: list[str]) -> bool:
    return any(word.startswith(start) for word in words)
