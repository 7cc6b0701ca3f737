"""A value from named text, as a settings file or the command line's options give it."""

from pydantic import ValidationError

from kolvir.base.words import match, unknown
from kolvir.core.faults import faults
from kolvir.core.fields import FieldSpec, field_specs
from kolvir.core.from_text import from_text
from kolvir.core.values import V, Value
from kolvir.reading.node import Node, is_ambiguous_number


def read_options(model: type[V], node: Node, what: str, prefix: str = "") -> V:
    """Fields are given by name or by label, spelt loosely. Raises `Unusable`, with a line.

    In an error, `what` says what kind of thing a field is, and `prefix` goes before its name.
    """
    if not isinstance(node.value, dict):
        raise node.error(f"Each {what} should be a `key: value` line.")
    specs = {spec.name: spec for spec in field_specs(model)}
    shown = {name: prefix + name.replace("_", "-" if prefix else " ") for name in specs}
    names = {spec.label: name for name, spec in specs.items()}
    names |= {word: name for name, word in shown.items()}
    given: dict[str, Node] = {}
    for key, value in node.value.items():
        known = match(key, shown.values()) or match(key, names)
        if known is None and not specs:
            raise value.error(f"“{key}” is not a known {what}: there are none.")
        if known is None:
            raise value.error(unknown(key, what, shown.values()))
        if given.setdefault(names[known], value) is not value:
            raise value.error(f"“{key}” is given twice. Keep one.")
    values: dict[str, object] = {}
    for name, value in given.items():
        spec, label = specs[name], shown[name]
        if value.value != "" and spec.many:
            values[name] = tuple(_read_one(spec, item, label) for item in value.items(label))
        elif value.value != "":
            values[name] = _read_one(spec, value, label)
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = faults(error, model)[0]
        name = str(fault.path[0]) if fault.path else ""
        message = f"{shown[name]}: {fault.cause}" if name in shown else fault.cause
        raise given.get(name, node).error(message) from None


def _read_one(spec: FieldSpec, node: Node, label: str) -> object:
    if spec.kind == "group":
        group = read_options(spec.group, node, f"key of {label}")
        # What a group leaves out stays as the field's default has it.
        changes = {name: getattr(group, name) for name in group.model_fields_set}
        return spec.default.but(**changes) if isinstance(spec.default, Value) else group
    text = node.text(label)
    if spec.kind == "integer" and text.isdecimal() and len(text) < 100:
        return int(text)  # A seed may be far longer than any number in a form.
    if spec.kind in ("integer", "number") and is_ambiguous_number(text):
        either = f"{text.replace(',', '')} or {text.replace(',', '.')}"
        raise node.error(f"{label}: “{text}” could be {either}. Write one of those.")
    try:
        return from_text(spec, text)
    except ValueError as error:
        raise node.error(f"{label}: {error}") from None
