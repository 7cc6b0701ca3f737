"""Between typed values and the flat fields of a form: `name`, `outer.inner`, `rows.0.name`."""

import json
import re
from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kolvir.base.errors import Refused
from kolvir.core.fields import Slot, slots, word_for
from kolvir.core.values import LINE_LIMIT, Value
from kolvir.reading.node import number

V = TypeVar("V", bound=Value)
Fields = Mapping[str, list[str]]

_IN_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}(?:[,\s]\d{3})+(?:\.\d+)?")


def spell(
    model: type[Value],
    values: Mapping[str, object],
    prefix: str = "",
    only: Collection[str] | None = None,
) -> dict[str, list[str]]:
    """A form's fields holding these values, and the defaults for the rest."""
    fields: dict[str, list[str]] = {}
    for slot in slots(model, only):
        name, value = prefix + slot.name, values.get(slot.name, slot.default)
        items: Any = (value or ()) if slot.many else [value]
        if slot.kind != "group":
            fields[name] = [word_for(item) for item in items]
            continue
        for index, item in enumerate(items):
            inner = f"{name}.{index}." if slot.many else f"{name}."
            fields |= spell(slot.group, dict(item or {}), inner)
    return fields


def read(model: type[V], fields: Fields) -> V:
    """The value that a form holds. Raises `Refused`, naming the field by its label."""
    try:
        return model.model_validate(_given(model, fields, ""))
    except ValidationError as invalid:
        raise Refused(_complaint(model, invalid.errors()[0])) from None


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
    offered = spell(model, {}, prefix)
    for slot in slots(model):
        name = prefix + slot.name
        if slot.kind == "group":
            inside = row_prefixes(fields, name) if slot.many else [f"{name}."]
            untouched = not slot.many and all(
                fields.get(key, words) == words
                for key, words in offered.items()
                if key.startswith(f"{name}.")
            )
            if not untouched and not all(is_blank(slot.group, fields, at) for at in inside):
                return False
        elif words_in(slot, fields, name) not in ([], words_in(slot, offered, name)):
            return False
    return True


def words_in(slot: Slot, fields: Fields, name: str) -> list[str]:
    """What was entered for one field, without the blanks."""
    words = [word.replace("\r\n", "\n").replace("\0", "") for word in fields.get(name, [])]
    if not slot.many:
        words = words[-1:]
    elif slot.kind not in ("choice", "pick"):
        words = [line for word in words for line in word.splitlines()]
    return [word.strip() for word in words if word.strip()]


def _given(model: type[Value], fields: Fields, prefix: str) -> dict[str, object]:
    given: dict[str, object] = {}
    for slot in slots(model):
        name = prefix + slot.name
        if slot.kind == "group":
            given |= _given_group(slot, fields, name)
        elif name in fields:
            values = [_value(slot, word) for word in words_in(slot, fields, name)]
            if slot.many:
                given[slot.name] = tuple(values)
            elif values or slot.nullable:
                given[slot.name] = values[0] if values else None
    return given


def _given_group(slot: Slot, fields: Fields, name: str) -> dict[str, object]:
    if name in fields:
        # A whole value that an earlier page already read, such as a loaded sheet.
        try:
            return {slot.name: json.loads(fields[name][-1])}
        except (ValueError, RecursionError):
            raise Refused(f"{slot.label}: this page is damaged. Load it again.") from None
    if not any(key.startswith(f"{name}.") for key in fields):
        return {}
    if slot.many:
        rows = [at for at in row_prefixes(fields, name) if not is_blank(slot.group, fields, at)]
        return {slot.name: tuple(_given(slot.group, fields, at) for at in rows)}
    if slot.nullable and is_blank(slot.group, fields, f"{name}."):
        return {slot.name: None}
    return {slot.name: _given(slot.group, fields, f"{name}.")}


def _value(slot: Slot, word: str) -> object:
    if slot.kind == "flag":
        return word.casefold() in ("yes", "on", "true", "1")
    if slot.kind == "choice":
        named = (c for c in slot.choices.values() if str(getattr(c, "value", c)) == word)
        return slot.choices.get(word, next(named, word))
    if slot.kind not in ("integer", "number"):
        return word
    value = typed_number(word)
    if value is None or (slot.kind == "integer" and value.denominator != 1):
        wanted = "a whole number" if slot.kind == "integer" else "a number"
        raise Refused(f"{slot.label}: “{word[:40]}” is not {wanted}.")
    return int(value) if value.denominator == 1 else float(value)


_COMPLAINTS = {
    "missing": "this is needed.",
    "string_too_short": "this is needed.",
    "too_short": "give at least {min_length}.",
    "too_long": "give {max_length} at most.",
    "string_too_long": "this is too long. The most is {max_length} characters.",
    "greater_than_equal": "this is too low. The least is {ge}.",
    "greater_than": "this must be more than {gt}.",
    "less_than_equal": "this is too high. The most is {le}.",
    "less_than": "this must be less than {lt}.",
    "literal_error": "that is not one of the choices.",
    "enum": "that is not one of the choices.",
    "value_error": "{error}",
}


def _complaint(model: type[Value], error: ErrorDetails) -> str:
    place: list[str] = []
    for step in error["loc"]:
        slot = next((slot for slot in slots(model) if slot.name == step), None)
        if slot:
            place.append(slot.label.rstrip("?"))
            model = slot.group
        elif isinstance(step, int):
            place.append(f"number {step + 1}")
    cause = _COMPLAINTS.get(error["type"], "this cannot be used.").format_map(error.get("ctx", {}))
    return f"{', '.join(place)}: {cause}" if place else cause
