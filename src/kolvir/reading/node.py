"""Plain data with line numbers, and the questions that a sheet's reader asks of it.

Every scalar is kept as typed, so `3.10`, `no` and a date mean what the reader says they mean.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from kolvir.base.errors import Unusable
from kolvir.base.words import fold, match, unknown

_YES = ("yes", "y", "true", "on", "1", "x")
_NO = ("no", "n", "false", "off", "0")
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "—": "-", "‑": "-", "\u00a0": " ", "＋": "+", "－": "-"}
)
_NUMBER = re.compile(r"([+-]?) *+(\d{1,9}(?:[.,]\d{1,9})?|[.,]\d{1,9})?( *(?:½|\b1/2))?")
_PART = re.compile(r"(?>\([^()]*\)|[^,;\n]|(?<=\d),(?=\d))++")
_THOUSANDS = re.compile(r"[+-]? *[1-9]\d{0,2},\d{3}")


def number(text: str) -> Fraction | None:
    """The number that `text` is: `+3`, `−10`, `3.0`, `3,5`, `3 1/2` or `3½`."""
    found = _NUMBER.fullmatch(text.translate(_SIGNS).strip())
    if not found or not (found[2] or found[3]) or is_ambiguous_number(found[2] or ""):
        return None
    size = Fraction((found[2] or "0").replace(",", ".")) + (Fraction(1, 2) if found[3] else 0)
    return -size if found[1] == "-" else size


def is_ambiguous_number(text: str) -> bool:
    """`1,000` is one in France and a thousand in England."""
    return bool(_THOUSANDS.fullmatch(text.translate(_SIGNS)))


def yes_or_no(text: str) -> bool | None:
    """What a word such as `Yes`, `off` or `x` says, or None if it says neither."""
    return fold(text) in _YES if fold(text) in _YES + _NO else None


def as_entries(named: Iterable[tuple[str, object]]) -> object:
    """Named values to save in a file: a mapping, or a list if a name repeats."""
    pairs = list(named)
    repeats = len({fold(name) for name, _ in pairs}) < len(pairs)
    return [dict([pair]) for pair in pairs] if repeats else dict(pairs)


@dataclass(frozen=True, slots=True)
class Node:
    """Text, a list or a mapping, and the line where it starts. Empty text is no value."""

    value: "str | list[Node] | dict[str, Node]"
    line: int | None = None

    @classmethod
    def of(cls, data: object, line: int | None = None) -> "Node":
        """Ordinary Python data, or another node, with all its parts on one line."""
        if isinstance(data, Node):
            return cls.of(data.value, line)
        if isinstance(data, Mapping):
            return cls({str(key): cls.of(value, line) for key, value in data.items()}, line)
        if isinstance(data, list | tuple):
            return cls([cls.of(value, line) for value in data], line)
        return cls("" if data is None else str(data), line)

    def __bool__(self) -> bool:
        return bool(self.value)

    def error(self, cause: str) -> Unusable:
        return Unusable(cause, self.line)

    def text(self, what: str) -> str:
        if not isinstance(self.value, str):
            raise self.error(f"{what} should be a single value, not a list or a group of keys.")
        return self.value.strip()

    def number(self, what: str) -> Fraction:
        value = number(self.text(what))
        if value is None:
            raise self.error(f"{what} should be a number, not “{self.text(what)}”.")
        return value

    def integer(self, what: str) -> int:
        value = self.number(what)
        if value.denominator != 1:
            raise self.error(f"{what} should be a whole number, not “{self.text(what)}”.")
        return int(value)

    def flag(self, what: str) -> bool:
        answer = yes_or_no(self.text(what))
        if answer is None:
            raise self.error(f"{what} should be yes or no, not “{self.text(what)}”.")
        return answer

    def word(self, what: str, known: Iterable[str]) -> str:
        """The known word that this node's text spells. Any other is an error."""
        words = list(known)
        found = match(self.text(what), words)
        if found is None:
            raise self.error(unknown(self.text(what), what, words))
        return found

    def items(self, what: str) -> "list[Node]":
        """The items of a list, or of text split at commas that are not in brackets or numbers."""
        if isinstance(self.value, dict):
            raise self.error(f"{what} should be a list, such as [one, two].")
        if isinstance(self.value, list):
            return [item for item in self.value if item]
        parts = (part.strip() for part in _PART.findall(self.value))
        return [Node(part, self.line) for part in parts if part]

    def entries(self, what: str) -> "list[tuple[str, Node]]":
        """Names with their values, from a mapping, a list, or text such as `Axe: 2; Horse`."""
        if isinstance(self.value, dict):
            return list(self.value.items())
        if isinstance(self.value, str) and ":" in self.value:
            parts = (part.partition(":") for part in re.split(r"[;\n]", self.value))
            return [(k.strip(), Node(v.strip(), self.line)) for k, _, v in parts if k.strip()]
        entries: list[tuple[str, Node]] = []
        for item in self.items(what):
            if isinstance(item.value, dict):
                entries += item.value.items()
            else:
                entries.append((item.text(what), Node("", item.line)))
        return entries

    def fields(self, what: str, known: Iterable[str]) -> "dict[str, Node]":
        """A mapping by its known keys, without the empty ones. Any other key is an error."""
        if not isinstance(self.value, dict):
            raise self.error(f"{what} should be a group of `key: value` lines.")
        keys = list(known)
        fields: dict[str, Node] = {}
        for typed, node in self.value.items():
            key = match(typed, keys)
            if key is None:
                raise node.error(unknown(typed, f"key of {what}", keys))
            if key in fields:
                raise node.error(f"“{typed}” is given twice. Keep one.")
            fields[key] = node
        return {key: node for key, node in fields.items() if node}

    def line_of(self, path: Sequence[str]) -> int | None:
        """The line of the deepest key of `path` that is there."""
        if not path:
            return self.line
        entries = self.value.items() if isinstance(self.value, dict) else ()
        for key, node in entries:
            if fold(key) == fold(path[0]):
                return node.line_of(path[1:]) or node.line
        return None
