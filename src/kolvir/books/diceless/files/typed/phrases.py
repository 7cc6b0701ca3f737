"""A line cut into phrases, each of which says one thing."""

import re
from functools import lru_cache
from itertools import pairwise

from kolvir.books.diceless.files.typed.attributes import other_words
from kolvir.books.diceless.files.typed.numbers import has_digit
from kolvir.books.diceless.files.typed.phrase_meanings import (
    BRACKETED,
    leading_term,
    named_cost,
    whole_term,
)
from kolvir.books.diceless.files.typed.terms import LABEL, WORD, named_in, names_term, term_spelt

_SEPARATOR = re.compile(
    r";|,(?!5\b)|(?<!\d),|\t| [/&•·] | --+ | and | \+ (?=\D)|(?<!\b[Aa]dv)[.!] +(?=[A-Z])"
    r"|(?<=[^\s:])  +(?=[A-Z][a-z]+(?: [A-Za-z]+)?:)| (?=\(?(?:[Pp]layer:|[Pp]layed by))"
    r"|(?:(?<=[_\d])|(?<=points)|(?<=point)|(?<=pts)) ?[-–—*]+ ?(?=[A-Z][^\d_:]*(?:_|\d+ ?p))"
)
_DESCRIBED = re.compile(
    r"[^,;\d]*\d+ ?\w*[)\]]? ?(?::| [-–—] [a-z])|[^,;\d:]{1,40}: (?:[^\s\d]+ ){2}"
)
_FORMULA = re.compile(r"[+] ?\(?\w+\)? ?/ ?[234]\b")
_LEADING = re.compile(r"([^:]{1,40}?)(?::| [-–—]+>?) +((\w+).+)")


@lru_cache(maxsize=4096)
def phrases(text: str) -> tuple[str, ...]:
    """A line's phrases. `Psyche 25, rank 3, Pattern` has two, and `Horse, fast [7]` one."""
    if _FORMULA.search(text):
        return (text,)
    names, values = (half.split("/") for half in text.partition(":")[::2])
    if len(names) == len(values) == len(named_in(text)) > 1:  # As `Psy/Str: 5/25`.
        return tuple(map(" ".join, zip(names, values, strict=True)))
    leading = _LEADING.fullmatch(text)
    if leading and term_spelt(leading[3], "attribute") and not named_in(leading[1]):
        rest = _split(leading[2])
        return (leading[1], *rest) if rest and leading_term(rest[0])[0] else (text,)
    if _DESCRIBED.match(text) and not (
        names_term(re.split(":| [-–—] ", text)[0]) or LABEL.match(text)
    ):
        return (text,)
    return _split(text) or (text,)


def _split(text: str) -> tuple[str, ...]:
    masked = BRACKETED.sub(lambda found: "_" * len(found[0]), text)
    cuts = [(0, 0)]
    for cut in _SEPARATOR.finditer(masked):
        piece = text[cuts[-1][1] : cut.start()]
        # `Hound` is half a name in `Hound and hawk (2)`.
        if cut[0] not in (" and ", " & ") or re.search(r"\d|.{20}", piece) or names_term(piece):
            cuts.append(cut.span())
    found: list[str] = []
    for (parting, start), (end, _) in pairwise([*cuts, (len(text), 0)]):
        part, stops = text[start:end].strip(), text[parting] in ".!" and has_digit(text[start:])
        if found and not (stops and whole_term(found[-1])) and not _starts_phrase(found[-1], part):
            found[-1] += text[parting:end]
        elif part:
            found.append(part)
    return tuple(each for phrase in found for each in _split_unpunctuated(phrase.strip()))


def _starts_phrase(before: str, part: str) -> bool:
    if LABEL.match(part) or LABEL.match(before):
        return bool(LABEL.match(part)) or ":" in part or bool(whole_term(part) and names_term(part))
    if not WORD.search(before) or not other_words(re.split(" [-–—] |—", part)[0]):
        return False
    if leading_term(part)[0] or (names_term(part) and has_digit(part)):
        return True
    is_whole = leading_term(before)[0] or named_cost(before).style not in ("", "inside")
    return bool(is_whole and (named_cost(part).style not in ("", "inside") or names_term(part)))


def _split_unpunctuated(text: str) -> list[str]:
    """Cuts `PSY 25 STR 10 Pattern 50`, if every piece then makes sense."""
    words, pieces = text.split(), list[str]()
    if len(words) > 40 or sum(map(names_term, words)) < 2 or whole_term(text):
        return [text]
    while words:
        heads = (" ".join(words[:length]) for length in range(1, 9))
        if not (fitting := [head for head in heads if names_term(head) and whole_term(head)]):
            return [text]
        pieces.append(fitting[0 if re.match(r"[-+−]?\d", text) else -1])
        words = words[len(pieces[-1].split()) :]
    return pieces
