"""A line cut into phrases, each of which says one thing."""

import re
from itertools import pairwise

from kolvir.books.diceless.typed.claims import term_claim, thing_claim, whole_claim
from kolvir.books.diceless.typed.figures import figures_in, has_digit, without
from kolvir.books.diceless.typed.terms import (
    WORD,
    attribute_named,
    is_filler,
    level_named,
    names_attribute,
    power_named,
)
from kolvir.core.values import LINE_LIMIT

_BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_PARTING = re.compile(r";|,(?!5\b)|(?<!\d),|\t| [/+&•·] | and |(?<!\b[Aa]dv)\. +(?=[A-Z])")
_DESCRIBED = re.compile(r"[^,;\d]*[(\[]?\d+ ?(?:points?|pts?)?[)\]]? ?(?::| [-–—] )")
_STUFF = re.compile(r"(?i)(?:good|bad)?stuff|[gb]s|total")


def phrases(text: str) -> list[str]:
    """`Psyche 25, rank 3, Pattern` is two phrases, and `Horse, very fast [7]` is one."""
    if _DESCRIBED.match(text) and not _names_term(text[: text.find(":")].split(" - ")[0]):
        return [text]
    found: list[str] = []
    for start, end in pairwise(_cuts(text)):
        part = text[start:end]
        if found and not _starts_anew(found[-1], _bare(part)):
            found[-1] += part
        else:
            found.append(part)
    return [each for phrase in found if _bare(phrase) for each in _unpunctuated(_bare(phrase))]


def _cuts(text: str) -> list[int]:
    cuts = [0]
    for parting in _PARTING.finditer(_BRACKETED.sub(lambda found: "_" * len(found[0]), text)):
        before = _bare(text[cuts[-1] : parting.start()])
        in_a_name = parting[0] in (" and ", " & ") and _is_half_a_name(before)
        in_a_sum = parting[0] == " + " and re.match(
            r"\d \+ \d+(?! ?\w)", text[parting.start() - 1 :]
        )
        if not (in_a_name or in_a_sum):
            cuts.append(parting.start())
    return [*cuts, len(text)]


def _is_half_a_name(text: str) -> bool:
    """As `Hound` is, in `Hound and hawk (2)`."""
    words = WORD.findall(text)
    says_more = has_digit(text) or _names_term(text) or any(map(level_named, words))
    return len(words) < 4 and not (says_more or term_claim(text) or thing_claim(text))


def _bare(part: str) -> str:
    parting = _PARTING.match(part)
    return part[parting.end() if parting else 0 :].strip()


def _starts_anew(before: str, part: str) -> bool:
    before = _bare(before)
    if len(before) > LINE_LIMIT:
        return True
    if not (term_claim(before) or thing_claim(before)):
        return bool(WORD.search(before) and term_claim(part))
    if term_claim(part) or (_names_term(part) and figures_in(part)):
        return True
    head = re.split(r" [-–—] |—|\((?=[^\W\d])", part, maxsplit=1)[0]
    head = head if term_claim(f"{before} {head}") and names_attribute(before) else part
    words = WORD.findall(without(head, figures_in(head)))
    if all(is_filler(word) or level_named(word) for word in words):
        return False
    return bool(thing_claim(part) or attribute_named(part) or _STUFF.search(part))


def _names_term(text: str) -> bool:
    words = WORD.findall(text)
    return any(attribute_named(w) or power_named(w) or _STUFF.fullmatch(w) for w in words)


def _unpunctuated(text: str) -> list[str]:
    """Cuts `PSY 25 STR 10 Pattern 50`, if every piece then makes sense."""
    words = text.split()
    if not 2 < len(words) <= 40 or not _names_term(text) or whole_claim(text):
        return [text]
    pieces: list[str] = []
    costs_lead = bool(re.match(r"[-+−]?\d", text))
    while words:
        lengths = [n for n in range(1, min(len(words), 8) + 1) if whole_claim(" ".join(words[:n]))]
        if not lengths:
            return [text]
        length = lengths[0] if costs_lead else lengths[-1]
        pieces.append(" ".join(words[:length]))
        words = words[length:]
    return pieces
