"""A note's properties, each read by itself so that one slip does not cost the others."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from kolvir.base.errors import Remark, Unusable
from kolvir.reading.node import Node
from kolvir.reading.yaml_json import read_document

_CLOSED = re.compile(r"\s*+---++[ \t]*+(.*?)\n(?:---++|\.\.\.)[ \t]*+(?=\n|\Z)", re.DOTALL)
_UNCLOSED = re.compile(r"\s*+---++[ \t]*+((?:\n[\w -]++:.*+)(?>\n.++)*+)")
_NEXT = re.compile(r"\n(?=[^\s-])")
_KEY = re.compile(r"""["']?([^:\n"'#]{1,60})["']?::?(.*)""", re.DOTALL)
_AS_TYPED = ("[[", "![", "#")
"""YAML would read a link as lists within lists, and a tag as a comment."""


class Property(NamedTuple):
    key: str
    """Empty if it could not be read."""
    values: list[str]
    typed: str


def split_properties(text: str) -> tuple[list[Property], str, list[Remark]]:
    """The properties at the top of a note, the rest of it, and what was wrong with them."""
    closed = _CLOSED.match(text)
    found = closed if closed and closed[1][:1] in ("", "\n") else _UNCLOSED.match(text)
    if not found:
        return [], text, []
    unclosed = Remark("Its properties have no closing ---, so they end at the first empty line.", 1)
    properties, remarks = [], [] if found is closed else [unclosed]
    line = text.count("\n", 0, found.start(1)) + 1
    for typed in _NEXT.split(found[1]):
        if typed.strip():
            properties.append(_property(typed.strip()))
            if not properties[-1].key and not typed.startswith("#"):
                cause = "This property could not be read, and is kept in your secret text as typed."
                remarks.append(Remark(cause, line))
        line += typed.count("\n") + 1
    return properties, text[found.end() :], remarks


def _property(typed: str) -> Property:
    if found := _KEY.fullmatch(typed):
        with suppress(Unusable):
            return Property(found[1].strip(), list(filter(None, _values(found[2]))), typed)
    return Property("", [], typed)


def _values(typed: str) -> Iterator[str]:
    value = typed.strip()
    if value.startswith('"'):
        with suppress(ValueError):
            yield json.loads(value).encode().decode()
            return
    if value.startswith(_AS_TYPED):
        yield value
    elif typed.lstrip(" \t").startswith("\n") and all(
        line.lstrip().startswith("-") for line in value.split("\n")
    ):
        for line in value.split("\n"):
            yield from _values(line.lstrip()[1:])
    elif value:
        yield from _texts(read_document(f"value: {typed}").entries("A property")[0][1])


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node.value, list):
        for item in node.value:
            yield from _texts(item)
    else:
        yield node.text("A property")
