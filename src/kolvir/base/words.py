"""English wording, and matching words however people spell them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_BRITISH = re.compile(r"(?<=[a-z]{3})our|(?<=[a-z]{3})nce$|(?<=[a-z]{3})is(?=e|ation)")
_AMERICAN = {"our": "or", "nce": "nse", "is": "iz"}
_LONGEST_KEPT = 100


def plain(text: str) -> str:
    """The text in lower case without accents, for searching."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def fold(text: str) -> str:
    """What is left of a word without case, accents, spacing or British spelling."""
    # The same few keys are folded for every sheet of a cast.
    return _fold(text) if len(text) <= _LONGEST_KEPT else _fold.__wrapped__(text)


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    words = re.findall(r"[^\W_]+", plain(text))
    return "".join(_BRITISH.sub(lambda found: _AMERICAN[found[0]], word) for word in words)


def match(text: str, known: Iterable[str]) -> str | None:
    """The known word that `text` spells, if any."""
    folded = fold(text)
    return next((word for word in known if fold(word) == folded), None)


def nearest(text: str, known: Iterable[str], likeness: int = 60) -> str | None:
    """The known word that `text` most nearly spells, if any is near."""
    from rapidfuzz import fuzz, process

    found = process.extractOne(
        text, list(known), scorer=fuzz.ratio, processor=fold, score_cutoff=likeness
    )
    return found[0] if found else None


def listed(words: Iterable[str], last: str = "and") -> str:
    """Words as a list in a sentence: `a, b and c`."""
    *most, final = list(words) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def capitalised(words: str) -> str:
    """The words with a capital first letter. Unlike `str.capitalize`, it keeps other capitals."""
    return words[:1].upper() + words[1:]


def quoted(words: str) -> str:
    """Someone's words in quotation marks, ended with a full stop if they typed none."""
    return f"“{words}{'.' * words[-1:].isalnum()}”"


def with_sign(number: int) -> str:
    """A number as `+2`, `+0` or `−2`, with a printer's minus."""
    return f"{number:+}".replace("-", "−")


def counted(number: float, one: str, many: str = "") -> str:
    """A number with its noun: `1 wound`, `2 wounds`."""
    return f"{number} {one if number == 1 else many or one + 's'}"


def suggestion(text: str, known: Iterable[str]) -> str:
    """A sentence that offers the known word nearest to `text`, or else all of them."""
    words = list(known)
    near = nearest(text, words)
    return f"Did you mean “{near}”?" if near else f"Use {listed(words, 'or')}."


def unknown(text: str, what: str, known: Iterable[str]) -> str:
    """An error message: `“Psych” is not a known attribute. Did you mean “Psyche”?`"""
    return f"“{text}” is not a known {what}. {suggestion(text, known)}"
