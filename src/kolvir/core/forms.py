"""Between typed values and the flat fields of a form: `name`, `outer.inner`, `rows.0.name`."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from kolvir.base.errors import Refused
from kolvir.core.faults import FieldPath, fault_at, validated
from kolvir.core.fields import FieldSpec, field_specs, word_for
from kolvir.core.from_text import from_text
from kolvir.core.values import V, Value

Fields = Mapping[str, list[str]]
"""The words that were sent under each name."""

NO_PICTURE = "none"
"""Takes a picture away, in a field where a blank is None and so leaves it as it is."""

_TICKED = ("yes", "on", "true", "1")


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
        if spec.many and spec.nullable and value is None:
            continue  # A list that is sent blank is an empty one.
        items: Any = (value or ()) if spec.many else [value]
        if spec.kind == "picture" and spec.nullable and value == "":
            items = [NO_PICTURE]
        if spec.kind != "group":
            fields[name] = [word_for(item) for item in items]
            continue
        for index, item in enumerate(items):
            inner = f"{name}.{index}." if spec.many else f"{name}."
            fields |= to_form_fields(spec.group, dict(item or {}), inner)
    return fields


def read_form(model: type[V], fields: Fields, *, tick_boxes: bool = False) -> V:
    """The value that these words make. Raises `Refused`, naming the field at fault.

    With `tick_boxes`, as on a web page, a flag is off unless it was ticked, whatever it holds.
    """
    return validated(model, _Reader(model, fields, tick_boxes).values(model))


def read_unfinished(
    model: type[V], query: Mapping[str, str], **stand_ins: object
) -> tuple[V, list[str]]:
    """What the usable fields of a half-filled form make, and what is wrong with the others.

    `stand_ins` are for fields that are empty or unusable, and must cover those that are required.
    """
    every = getattr(query, "getlist", lambda name: [query[name]])
    fields = {name: every(name) for name in query if "".join(every(name)).strip()}
    problems: list[str] = []
    while True:
        try:
            return validated(model, stand_ins | _Reader(model, fields).values(model)), problems
        except Refused as refused:
            if not fields:
                raise
            problems.append(str(refused))
            at = f"{refused.field}."
            blamed = [name for name in fields if at.startswith(f"{name}.") or name.startswith(at)]
            fields = {
                name: words for name, words in fields.items() if blamed and name not in blamed
            }


def row_prefixes(fields: Fields, name: str) -> list[str]:
    """`rows.0.`, `rows.1.` and so on, for each row that the form has."""
    heads = {key[len(name) + 1 :].partition(".")[0] for key in fields if key.startswith(f"{name}.")}
    indexes = sorted({int(head) for head in heads if head.isdecimal() and len(head) < 5})
    return [f"{name}.{index}." for index in indexes]


def is_blank(model: type[Value], fields: Fields, prefix: str) -> bool:
    """Whether a row or a group of a form still holds only blanks and defaults."""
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
    elif spec.kind == "picture":
        words = list(dict.fromkeys(" ".join(words).split()))
    elif spec.kind not in ("choice", "pick"):
        words = [line for word in words for line in word.splitlines()]
    if spec.kind == "picture" and (spec.many or not spec.nullable):
        words = [word for word in words if word != NO_PICTURE]
    return [word.strip() for word in words if word.strip()]


@dataclass(frozen=True)
class _Reader:
    """Turns a form into nested data to validate. Blank rows are dropped, and not numbered."""

    model: type[Value]
    fields: Fields
    tick_boxes: bool = False

    def values(
        self, model: type[Value], prefix: str = "", path: FieldPath = ()
    ) -> dict[str, object]:
        given: dict[str, object] = {}
        for spec in field_specs(model):
            name, at = prefix + spec.name, (*path, spec.name)
            if name in self.fields and spec.kind == "group":
                given[spec.name] = self._json(name, at)
            elif spec.kind == "group" and any(key.startswith(f"{name}.") for key in self.fields):
                given[spec.name] = self._group(spec, name, at)
            elif name in self.fields:
                values = [self._one(spec, word, at) for word in words_in(spec, self.fields, name)]
                if spec.many:
                    given[spec.name] = tuple(values)
                elif spec.kind == "picture" and values == [NO_PICTURE]:
                    given[spec.name] = ""
                elif values or spec.nullable:
                    given[spec.name] = values[0] if values else None
        return given

    def _one(self, spec: FieldSpec, word: str, path: FieldPath) -> object:
        if self.tick_boxes and spec.kind == "flag":
            return word.casefold() in _TICKED
        try:
            return from_text(spec, word)
        except ValueError as error:
            raise fault_at(self.model, path, str(error)).refusal() from None

    def _group(self, spec: FieldSpec, name: str, path: FieldPath) -> object:
        prefixes = row_prefixes(self.fields, name) if spec.many else [f"{name}."]
        filled = [at for at in prefixes if not is_blank(spec.group, self.fields, at)]
        if spec.many:
            return tuple(self.values(spec.group, at, (*path, n)) for n, at in enumerate(filled))
        return self.values(spec.group, f"{name}.", path) if filled or not spec.nullable else None

    def _json(self, name: str, path: FieldPath) -> object:
        """A whole value that an earlier page already read, such as a loaded sheet."""
        try:
            return json.loads(self.fields[name][-1])
        except (ValueError, RecursionError):
            fault = fault_at(self.model, path, "this page is damaged. Load it again.")
            raise fault.refusal() from None
