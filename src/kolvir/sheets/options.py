"""A campaign's settings and a duel's options, read as leniently as a sheet."""

from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

from pydantic import ValidationError

from kolvir.base.errors import Unusable
from kolvir.base.words import match, unknown
from kolvir.core.faults import faults
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Value
from kolvir.reading.files import read_file
from kolvir.reading.node import Node
from kolvir.reading.text import decode
from kolvir.reading.yaml_json import read_document
from kolvir.sheets.load import Loaded

V = TypeVar("V", bound=Value)


def one_book(cast: Sequence[Loaded]) -> AnyBook:
    """The rulebook of sheets that must share one."""
    first = cast[0]
    for other in cast:
        if other.book is not first.book:
            raise Unusable(
                f"{first.file} is for {first.book.title}, but {other.file} is for "
                f"{other.book.title}. Use sheets of one rulebook."
            )
    return first.book


def load_settings(book: AnyBook, path: Path | None) -> Value:
    """The settings in a YAML or JSON file, or with no file the book's own."""
    if path is None:
        return read_settings(book, Node({}))
    try:
        text, _ = decode(read_file(path))
        return read_settings(book, read_document(text))
    except Unusable as error:
        raise error.in_file(str(path)) from None


def read_settings(book: AnyBook, node: Node) -> Value:
    model: type[Value] = book.settings
    return read_options(model, node or Node({}), f"setting of {book.title}")


def read_options(model: type[V], node: Node, what: str, prefix: str = "") -> V:
    """A value whose fields are given by name or by title. Errors put `prefix` before a name."""
    if not isinstance(node.value, dict):
        raise node.error(f"Each {what} should be a `key: value` line.")
    fields = model.model_fields
    labels = {name: prefix + name.replace("_", "-" if prefix else " ") for name in fields}
    names = {field.title: name for name, field in fields.items() if field.title}
    names |= {label: name for name, label in labels.items()}
    given: dict[str, Node] = {}
    for key, value in node.value.items():
        known = match(key, labels.values()) or match(key, names)
        if known is None and not fields:
            raise value.error(f"“{key}” is not a known {what}: there are none.")
        if known is None:
            raise value.error(unknown(key, what, labels.values()))
        if names[known] in given:
            raise value.error(f"“{key}” is given twice. Keep one.")
        given[names[known]] = value
    values = {
        name: _read(fields[name].annotation, value, labels[name])
        for name, value in given.items()
        if value.value != ""
    }
    for name, group in values.items():
        # What a group of settings leaves out stays as the book has it.
        if isinstance(group, Value) and isinstance(usual := fields[name].default, Value):
            values[name] = usual.but(**{key: getattr(group, key) for key in group.model_fields_set})
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = faults(error, model)[0]
        name = str(fault.path[0]) if fault.path else ""
        message = f"{labels[name]}: {fault.cause}" if name in labels else fault.cause
        raise given.get(name, node).error(message) from None


def bare(kind: Any) -> Any:
    """A field's type without its marks, and without `| None`."""
    if get_origin(kind) in (Annotated, Union, UnionType):
        return bare(next(part for part in get_args(kind) if part is not NoneType))
    return kind


def choices(kind: Any) -> dict[str, object]:
    """The words that a Literal or an Enum allows, each with its value."""
    if get_origin(kind) is Literal:
        return {str(choice): choice for choice in get_args(kind)}
    if isinstance(kind, type) and issubclass(kind, Enum):
        return {c.value if isinstance(c.value, str) else c.name.lower(): c for c in kind}
    return {}


def _read(kind: Any, node: Node, label: str) -> object:
    kind = bare(kind)
    if words := choices(kind):
        typed = node.text(label)
        return words[typed if typed in words else node.word(f"choice for {label}", words)]
    if get_origin(kind) is tuple:
        return tuple(_read(get_args(kind)[0], item, label) for item in node.items(label))
    if kind is bool:
        return node.flag(label)
    if kind is int:
        return _whole(node, label)
    if kind is float:
        return float(node.number(label))
    if isinstance(kind, type) and issubclass(kind, Value):
        return read_options(kind, node, f"key of {label}")
    return node.text(label)


def _whole(node: Node, label: str) -> int:
    # A seed may be far longer than any number on a sheet.
    digits = node.text(label)
    return int(digits) if digits.isdecimal() and len(digits) < 100 else node.integer(label)
