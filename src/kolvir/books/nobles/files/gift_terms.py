"""Reads a Gift from its terms: `Aspect 6, permanent, local, limited`."""

import re
from collections.abc import Collection
from typing import get_args

from kolvir.base.words import match, nearest, unknown
from kolvir.books.nobles.rules.attributes import ATTRIBUTES, MISSPELT, attribute_name
from kolvir.books.nobles.rules.gifts import ACTIVATION, FLEXIBILITY, MULTIPLIER, REACH, Form, Gift
from kolvir.reading.node import Node

_WORDS: dict[str, tuple[str, object]] = {
    **{word: ("activation", word) for word in ACTIVATION},
    **{word: ("reach", word) for word in REACH},
    **{word: ("flexibility", word) for word in FLEXIBILITY},
    **{word: ("powers", word) for word in MULTIPLIER},
    **{word: ("form", word) for word in get_args(Form)},
    "rare": ("rare", True),
    "common": ("rare", False),
    "trivial": ("trivial", True),
}
_OTHER_SPELLINGS = {
    "targetted": "targeted",
    "artifact": "artefact",
    "always activated": "permanent",
    "two powers": "several powers",
}
_RANGES = {
    "penetration": (0, 99),
    "resistance": (0, 99),
    "speed": (0, 99),
    "adjustment": (-99, 99),
    "price": (0, 999),
}
_NUMBER = r"[+−–-]?\d[\d.,]*"
_NUMBER_LAST = re.compile(rf"(?P<word>.*?[^\s:=])[\s:=]*?(?P<number>{_NUMBER})")
_NUMBER_FIRST = re.compile(rf"(?P<number>{_NUMBER})\s+(?P<word>.+)")


def in_range(node: Node, what: str, least: int = 0, most: int = 99) -> int:
    """A node's whole number, which must be from `least` to `most`."""
    value = node.integer(what)
    if not least <= value <= most:
        raise node.error(f"{what} should be from {least} to {most}, not {value}.")
    return value


def word_and_number(node: Node, what: str) -> tuple[str, Node]:
    """`Pattern 3` or `3 Pattern` as a word and its number, which is empty if there is none."""
    text = node.text(what)
    short = len(text) < 300
    found = short and (_NUMBER_FIRST.fullmatch(text) or _NUMBER_LAST.fullmatch(text))
    if not found:
        return text, Node("", node.line)
    return found["word"].strip(), Node(found["number"], node.line)


def read_gift(name: str, node: Node, own_powers: Collection[str] = ()) -> Gift:
    fields: dict[str, object] = {}
    for word, number in _terms(name, node):
        for field, value in _fields_of_term(name, word, number, own_powers, fields).items():
            if fields.setdefault(field, value) != value:
                raise number.error(
                    f"{name} is given both “{fields[field]}” and “{value}” as its {field}. "
                    "Keep one."
                )
    if not fields.keys() & {"level", "price", "trivial"}:
        raise node.error(f"{name} needs an Attribute and a level, such as “Aspect 6”.")
    return Gift.model_validate({"name": name, **fields})


def _terms(name: str, node: Node) -> list[tuple[str, Node]]:
    if isinstance(node.value, dict):
        return [term for key, value in node.value.items() for term in _terms_of_key(key, value)]
    if isinstance(node.value, str):
        node = Node(re.sub(r"(?<=\d),(?=\d+\s*[^\W\d])", ", ", node.value), node.line)
    terms = []
    for item in node.items(name):
        terms += (
            _terms(name, item) if isinstance(item.value, dict) else [word_and_number(item, name)]
        )
    return terms


def _terms_of_key(key: str, value: Node) -> list[tuple[str, Node]]:
    """The terms in one line of a Gift that is written as `key: value` lines."""
    if match(key, ["base", "activation", "reach", "flexibility", "rarity", "powers", "form"]):
        return [word_and_number(value, key)]
    if match(key, _WORDS):
        return [(key, Node("", value.line))] if value.flag(key) else []
    return [(key, value)]


def _fields_of_term(
    name: str, word: str, number: Node, own_powers: Collection[str], earlier: Collection[str]
) -> dict[str, object]:
    if not number and (known := match(word, [*_WORDS, *_OTHER_SPELLINGS])):
        return dict([_WORDS[_OTHER_SPELLINGS.get(known, known)]])
    if extra := match(word, _RANGES):
        return {extra: in_range(number, f"The {extra} of {name}", *_RANGES[extra])}
    attributes = [*ATTRIBUTES, *own_powers]
    attribute = attribute_name(word)
    if attribute not in attributes:
        nearly = nearest(word, [*attributes, *_RANGES, *_WORDS], MISSPELT)
        if nearly or not number or "level" in earlier:
            terms = [*attributes, *_RANGES] if number else [*_WORDS]
            raise number.error(
                f"{name}: {unknown(word, 'modifier', [nearly] if nearly else terms)}"
            )
    return {"attribute": attribute, "level": in_range(number, f"The level of {name}")}
