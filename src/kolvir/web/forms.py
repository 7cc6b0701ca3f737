"""Between typed values and the flat fields of a form: `name`, `outer.inner`, `rows.0.name`."""

import json
import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from kolvir.base.errors import Refused
from kolvir.core.faults import validated
from kolvir.core.fields import FieldSpec, field_specs, word_for
from kolvir.core.values import LINE_LIMIT, Value
from kolvir.reading.node import number

V = TypeVar("V", bound=Value)
Fields = Mapping[str, list[str]]

_IN_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}(?:[,\s]\d{3})+(?:\.\d+)?")


def to_form_fields(
    model: type[Value],
    values: Mapping[str, object],
    prefix: str = "",
    only: Collection[str] | None = None,
) -> dict[str, list[str]]:
    """A form's fields holding these values, and the defaults for the rest."""
    fields: dict[str, list[str]] = {}
    for spec in field_specs(model, only):
        name, value = prefix + spec.name, values.get(spec.name, spec.default)
        items: Any = (value or ()) if spec.many else [value]
        if spec.kind != "group":
            fields[name] = [word_for(item) for item in items]
            continue
        for index, item in enumerate(items):
            inner = f"{name}.{index}." if spec.many else f"{name}."
            fields |= to_form_fields(spec.group, dict(item or {}), inner)
    return fields


def read(model: type[V], fields: Fields) -> V:
    """The value that a form holds. Raises `Refused`, naming the field by its label."""
    return validated(model, _given(model, fields, ""))


def typed_number(word: str) -> Fraction | None:
    """A comma before exactly three digits marks thousands (`10,000`), and any other decimals."""
    word = word.strip()
    return number(re.sub(r"[,\s]", "", word) if _IN_THOUSANDS.fullmatch(word) else word)


def campaign_title(typed: str) -> str:
    title = " ".join(typed.split())
    if not title or len(title) > LINE_LIMIT:
        raise Refused(f"Give the campaign a name, of {LINE_LIMIT} characters at most.")
    return title


def row_prefixes(fields: Fields, name: str) -> list[str]:
    heads = {key[len(name) + 1 :].partition(".")[0] for key in fields if key.startswith(f"{name}.")}
    indexes = sorted({int(head) for head in heads if head.isdecimal() and len(head) < 5})
    return [f"{name}.{index}." for index in indexes]


def is_blank(model: type[Value], fields: Fields, prefix: str) -> bool:
    """Whether a row or a group is still as it was offered."""
    offered = to_form_fields(model, {}, prefix)
    for spec in field_specs(model):
        name = prefix + spec.name
        if spec.kind == "group":
            inside = row_prefixes(fields, name) if spec.many else [f"{name}."]
            untouched = not spec.many and all(
                fields.get(key, words) == words
                for key, words in offered.items()
                if key.startswith(f"{name}.")
            )
            if not untouched and not all(is_blank(spec.group, fields, at) for at in inside):
                return False
        elif words_in(spec, fields, name) not in ([], words_in(spec, offered, name)):
            return False
    return True


def words_in(spec: FieldSpec, fields: Fields, name: str) -> list[str]:
    """What was entered for one field, without the blanks."""
    words = [word.replace("\r\n", "\n").replace("\0", "") for word in fields.get(name, [])]
    if not spec.many:
        words = words[-1:]
    elif spec.kind not in ("choice", "pick"):
        words = [line for word in words for line in word.splitlines()]
    return [word.strip() for word in words if word.strip()]


def _given(model: type[Value], fields: Fields, prefix: str) -> dict[str, object]:
    given: dict[str, object] = {}
    for spec in field_specs(model):
        name = prefix + spec.name
        if spec.kind == "group":
            given |= _given_group(spec, fields, name)
        elif name in fields:
            values = [_value(spec, word) for word in words_in(spec, fields, name)]
            if spec.many:
                given[spec.name] = tuple(values)
            elif values or spec.nullable:
                given[spec.name] = values[0] if values else None
    return given


def _given_group(spec: FieldSpec, fields: Fields, name: str) -> dict[str, object]:
    if name in fields:
        # A whole value that an earlier page already read, such as a loaded sheet.
        try:
            return {spec.name: json.loads(fields[name][-1])}
        except (ValueError, RecursionError):
            raise Refused(f"{spec.label}: this page is damaged. Load it again.") from None
    if not any(key.startswith(f"{name}.") for key in fields):
        return {}
    if spec.many:
        rows = [at for at in row_prefixes(fields, name) if not is_blank(spec.group, fields, at)]
        return {spec.name: tuple(_given(spec.group, fields, at) for at in rows)}
    if spec.nullable and is_blank(spec.group, fields, f"{name}."):
        return {spec.name: None}
    return {spec.name: _given(spec.group, fields, f"{name}.")}


def _value(spec: FieldSpec, word: str) -> object:
    if spec.kind == "flag":
        return word.casefold() in ("yes", "on", "true", "1")
    if spec.kind == "choice":
        named = (c for c in spec.choices.values() if str(getattr(c, "value", c)) == word)
        return spec.choices.get(word, next(named, word))
    if spec.kind not in ("integer", "number"):
        return word
    value = typed_number(word)
    if value is None or (spec.kind == "integer" and value.denominator != 1):
        wanted = "a whole number" if spec.kind == "integer" else "a number"
        raise Refused(f"{spec.label}: “{word[:40]}” is not {wanted}.")
    return int(value) if value.denominator == 1 else float(value)
