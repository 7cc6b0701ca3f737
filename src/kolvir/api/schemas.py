"""A prompt as a JSON Schema that stands alone and holds its seat's choices."""

from collections.abc import Sequence
from copy import deepcopy
from functools import cache
from typing import Any

from pydantic_core import to_jsonable_python

from kolvir.core.commands import Command
from kolvir.core.fields import FieldSpec, field_specs
from kolvir.core.prompts import Choice, Prompt
from kolvir.core.values import Value
from kolvir.core.views import View

Json = dict[str, Any]

_STATED_HERE = ("title", "description", "default")


def schema_of(prompt: Prompt, view: View, is_alone: bool) -> Json:
    """Settled fields are required where they tell this prompt from others of its verb."""
    command = prompt.command
    every = ((spec, prompt.choices_for(spec, view)) for spec in prompt.open_fields())
    # With nothing to choose from, a field can only be left out.
    fields = [(spec, choices) for spec, choices in every if choices is None or choices]
    schema, starts = _object(command, fields, view), suggested(prompt, view)
    for spec, _ in fields:
        field = schema["properties"][spec.name]
        is_narrowed = spec.name in prompt.choices or spec.name in prompt.least
        if spec.name in starts:
            field["default"] = starts[spec.name]
        elif is_narrowed and spec.default is not None and "default" not in field:
            schema["required"].append(spec.name)
    for spec in field_specs(command, prompt.settled):
        value = to_jsonable_python(prompt.settled[spec.name])
        schema["properties"][spec.name] = {"title": spec.label, "const": value, "default": value}
        if spec.required or not is_alone:
            schema["required"].append(spec.name)
    return {"title": prompt.label, **schema}


def suggested(prompt: Prompt, view: View) -> Json:
    """The prompt's values to start from, less those that only mean a blank on a form."""
    values: Json = {}
    for spec in prompt.open_fields():
        if spec.name in prompt.suggested:
            value = to_jsonable_python(prompt.suggested[spec.name])
            is_blank = value in (None, "") and (spec.required or value != spec.default)
            if not is_blank and is_open_to(value, spec, prompt.choices_for(spec, view)):
                values[spec.name] = value
    return values


def is_open_to(value: object, spec: FieldSpec, choices: Sequence[Choice] | None) -> bool:
    """Whether a value is among a field's choices or, with none, no lower than its least."""
    if choices is None:
        return spec.least is None or not isinstance(value, int | float) or value >= spec.least
    values = [to_jsonable_python(choice.value) for choice in choices]
    items = value if spec.many and isinstance(value, list) else [value]
    return all(item in values for item in items)


def _group(model: type[Value], view: View) -> Json:
    """Its choices include the blank ones, since a whole value that was read is sent again."""
    return _object(model, [(spec, _group_choices(spec, view)) for spec in field_specs(model)], view)


def _group_choices(spec: FieldSpec, view: View) -> Sequence[Choice] | None:
    # A prompt narrows only its command's own fields.
    choices = Prompt(Command).choices_for(spec, view)
    if choices is None or spec.many or not (spec.nullable or spec.default == ""):
        return choices
    blank = None if spec.nullable else ""
    return [*(choice for choice in choices if choice.value != blank), Choice(blank, "None")]


def _object(
    model: type[Value], fields: Sequence[tuple[FieldSpec, Sequence[Choice] | None]], view: View
) -> Json:
    properties = {}
    for spec, choices in fields:
        properties[spec.name] = _field(model, spec, choices, view)
        default = to_jsonable_python(spec.default)
        if not spec.required and is_open_to(default, spec, choices):
            properties[spec.name]["default"] = default
    return {
        "type": "object",
        "properties": properties,
        "required": [spec.name for spec, _ in fields if spec.required],
        "additionalProperties": False,
    }


def _field(
    model: type[Value], spec: FieldSpec, choices: Sequence[Choice] | None, view: View
) -> Json:
    field = deepcopy(_declared(model)[spec.name])
    item = field.setdefault("items", {}) if spec.many else field
    if choices is not None:
        item.clear()
        item |= _enum(choices)
    elif spec.kind == "group":
        item.clear()
        item |= _group(spec.group, view)
    elif spec.least is not None:
        item["minimum"] = spec.least
    if spec.suggestions:
        item["examples"] = list(spec.suggestions)
    if spec.nullable and choices is None and "type" in field:
        field["type"] = [field["type"], "null"]
    return {"title": spec.label, **({"description": spec.hint} if spec.hint else {}), **field}


def _enum(choices: Sequence[Choice]) -> Json:
    values = [to_jsonable_python(choice.value) for choice in choices]
    beside = {
        "x-labels": [choice.label for choice in choices],
        "x-hints": [choice.hint for choice in choices],
        "x-groups": [choice.group for choice in choices],
    }
    typed = {"type": "string"} if all(isinstance(value, str) for value in values) else {}
    return {**typed, "enum": values, **{key: words for key, words in beside.items() if any(words)}}


@cache
def _declared(model: type[Value]) -> dict[str, Json]:
    """Each field's type and limits as pydantic states them, with null left out."""
    fields = {}
    for name, field in model.model_json_schema()["properties"].items():
        kinds = (kind for kind in field.pop("anyOf", [{}]) if kind != {"type": "null"})
        merged = {**next(kinds), **field}
        fields[name] = {k: v for k, v in merged.items() if k not in _STATED_HERE}
    return fields
