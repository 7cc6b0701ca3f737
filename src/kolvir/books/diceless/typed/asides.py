"""Parts of a text that are full of the game's words, and yet buy nothing."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kolvir.books.diceless.typed.attributes import AttributeClaim
from kolvir.books.diceless.typed.claims import term_claim
from kolvir.books.diceless.typed.markup import LONGEST, Line
from kolvir.books.diceless.typed.phrases import phrases
from kolvir.books.diceless.typed.tally import Tally
from kolvir.books.diceless.typed.terms import section_named

_ORIGINAL = re.compile(r" *-{2,} ?original message ?-{2,}", re.IGNORECASE)
_ENOUGH_FOR_A_SHEET = 3
"""A reply that gives fewer attributes than this is only remarking on the sheet that it quotes."""


def without_asides(lines: Sequence[Line], tally: Tally) -> list[Line]:
    """The lines, with no text in those of an earlier mail or a wish list."""
    aside: set[int] = set()
    if quoted := _earlier_mail(lines):
        tally.warn(quoted[0].number, "The earlier mail that is quoted from here is not counted.")
        for line in quoted:
            tally.say(line.number, "An earlier mail")
            aside.add(line.number)
    for wishes in _wish_lists([line for line in lines if line.number not in aside]):
        tally.warn(wishes[0].number, "This wish list is not counted. It is kept in the notes.")
        for line in wishes:
            tally.say(line.number, "A wish, kept in the notes")
            tally.notes.append((line.number, line.text))
            aside.add(line.number)
    return [replace(line, text="") if line.number in aside else line for line in lines]


def _earlier_mail(lines: Sequence[Line]) -> list[Line]:
    """What a reply quotes, if the reply itself holds the sheet."""
    end = next((at for at, line in enumerate(lines) if _ORIGINAL.match(line.typed)), len(lines))
    quoted = [*(line for line in lines[:end] if line.typed.startswith(">")), *lines[end:]]
    if not quoted:
        return []
    own = [line.text for line in lines[:end] if not line.typed.startswith(">")]
    claims = (term_claim(part) for text in own if len(text) <= LONGEST for part in phrases(text))
    given = {claim.name for claim in claims if isinstance(claim, AttributeClaim)}
    return [line for line in quoted if line.text] if len(given) >= _ENOUGH_FOR_A_SHEET else []


def _wish_lists(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """Each is one labelled line, or a heading and what follows up to a gap or another heading."""
    wishes: list[Line] = []
    for line in lines:
        label, _, rest = line.text[:LONGEST].partition(":")
        section = section_named(label)
        if wishes and (section or (len(wishes) > 1 and not line.text)):
            yield wishes
            wishes = []
        if section == "wishes" and rest.strip():
            yield [line]
        elif section == "wishes" or (wishes and line.text):
            wishes.append(line)
    if wishes:
        yield wishes
