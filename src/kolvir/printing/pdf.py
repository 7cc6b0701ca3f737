"""Papers and decks as manuscripts. Text reaches the designs in `typesetting/` only as data."""

import io
import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import fields, is_dataclass
from itertools import islice
from typing import Literal

import segno

from kolvir.core.blocks import Card, Paper
from kolvir.printing.print_run import Manuscript
from kolvir.printing.trumps import Trump, drawings
from kolvir.printing.volumes import volumes

PaperSize = Literal["a4", "letter"]

TRUMPS_A_VOLUME = 90

_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")


def of_papers(papers: Iterable[Paper], size: PaperSize) -> Iterator[Manuscript]:
    """A manuscript for each volume. Each paper starts a page, and equal papers print alike."""
    for volume in volumes(papers):
        data = json.dumps(_as_data(volume), ensure_ascii=False)
        yield Manuscript("papers.typ", {"papers": data, "size": size}, _unusual_letters(data))


def of_deck(title: str, cards: Iterable[Trump], size: PaperSize) -> Iterator[Manuscript]:
    """Each page of cards is followed by a page of their backs."""
    drawn = ((" ".join(card.name.split()), card.drawn()) for card in cards)
    while volume := list(islice(drawn, TRUMPS_A_VOLUME)):
        names, fronts = zip(*volume, strict=True)
        words = json.dumps(_as_data([title, names]), ensure_ascii=False)
        inputs = {"words": words, "drawings": json.dumps(drawings(fronts)), "size": size}
        yield Manuscript("trumps.typ", inputs, _unusual_letters(words))


def _as_data(value: object) -> object:
    if isinstance(value, str):
        return _UNPRINTABLE.sub(" ", unicodedata.normalize("NFC", value.replace("\r\n", "\n")))
    if isinstance(value, Sequence):
        return [_as_data(item) for item in value]
    if not is_dataclass(value):
        return value
    data = {field.name: _as_data(getattr(value, field.name)) for field in fields(value)}
    if isinstance(value, Card) and value.qr:
        data["qr"] = _qr_picture(value.qr)
    return {"kind": type(value).__name__, **data}


def _qr_picture(address: str) -> str:
    picture = io.BytesIO()
    segno.make_qr(address, error="m").save(picture, kind="svg")
    return picture.getvalue().decode()


def _unusual_letters(text: str) -> list[str]:
    return sorted(filter(_may_lack_glyph, set(text)))


def _may_lack_glyph(letter: str) -> bool:
    return not (letter.isascii() or letter.isspace() or unicodedata.category(letter) == "Cf")
