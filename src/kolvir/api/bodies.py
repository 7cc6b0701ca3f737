"""From the JSON that a program sends to a typed value, or to a refusal that names the field."""

from collections.abc import Callable, Iterable

from pydantic import ValidationError
from pydantic_core import from_json, to_json, to_jsonable_python

from kolvir.api.schemas import Json, is_open_to, suggested
from kolvir.base.errors import Refused
from kolvir.core.commands import Command
from kolvir.core.faults import faults
from kolvir.core.fields import field_specs
from kolvir.core.prompts import Prompt
from kolvir.core.values import V
from kolvir.core.views import View

LARGEST = 10**12
DEEPEST = 20


def parse(body: bytes) -> Json:
    """A request's body as a JSON object. An empty body is an empty object."""
    try:
        fields = from_json(body.strip() or b"{}", allow_inf_nan=False)
    except ValueError as error:
        raise Refused(f"The body is not JSON: {error}.") from None
    if not isinstance(fields, dict):
        raise Refused("The body must be a JSON object.")
    for name, value in fields.items():
        if why := _unstorable(name) or _unstorable(value):
            raise Refused(f"“{name[:40]}” {why}.".replace("\0", ""), name)
    return fields


def read(model: type[V], fields: Json) -> V:
    try:
        return model.model_validate_json(to_json(fields), strict=True)
    except ValidationError as invalid:
        raise faults(invalid, model)[0].refusal() from None


def command_from(
    kind: type[Command], given: Json, prompts: Iterable[Prompt], view: View
) -> Command:
    """The fields that are left out come from the prompt that fits, if one does."""
    fitting = _fitting(kind, given, prompts, view)
    offers = [{**suggested(prompt, view), **_settled(prompt)} for prompt in fitting]
    agreed = {}
    for spec in field_specs(kind):
        values = [offer[spec.name] for offer in offers if spec.name in offer]
        if spec.name in given or not values:
            continue
        if values == values[:1] * len(offers):
            agreed[spec.name] = values[0]
        elif not spec.unasked and any(spec.name in prompt.settled for prompt in fitting):
            raise Refused(f"{spec.label}: several actions fit, so say which you mean.", spec.name)
    return read(kind, agreed | given)


def _fitting(
    kind: type[Command], given: Json, prompts: Iterable[Prompt], view: View
) -> list[Prompt]:
    """The prompts that agree with the given fields. Each test narrows them, but never to none."""
    specs = field_specs(kind)

    def offers_the_values(prompt: Prompt) -> bool:
        asked = (spec for spec in prompt.open_fields() if spec.name in given)
        return all(is_open_to(given[s.name], s, prompt.choices_for(s, view)) for s in asked)

    def has_the_fields(prompt: Prompt) -> bool:
        return given.keys() <= {*prompt.settled, *(spec.name for spec in prompt.open_fields())}

    def is_complete(prompt: Prompt) -> bool:
        filled = {*given, *prompt.settled, *suggested(prompt, view)}
        return all(spec.name in filled for spec in specs if spec.required)

    def adds_nothing(prompt: Prompt) -> bool:
        added = (s for s in specs if s.name in prompt.settled.keys() - given and not s.unasked)
        return all(prompt.settled[spec.name] == spec.default for spec in added)

    fitting = [p for p in prompts if all(given.get(k, v) == v for k, v in _settled(p).items())]
    tests: list[Callable[[Prompt], bool]]
    tests = [offers_the_values, has_the_fields, is_complete, adds_nothing]
    for test in tests:
        fitting = list(filter(test, fitting)) or fitting
    return fitting


def _settled(prompt: Prompt) -> Json:
    return {name: to_jsonable_python(value) for name, value in prompt.settled.items()}


def _unstorable(value: object, depth: int = 0) -> str | None:
    """Why a JSON value cannot be stored, as the end of a sentence, or None if it can."""
    if depth > DEEPEST:
        return "is nested too deeply"
    if isinstance(value, dict | list):
        inside = [*value, *value.values()] if isinstance(value, dict) else value
        return next(filter(None, (_unstorable(item, depth + 1) for item in inside)), None)
    if isinstance(value, str) and "\0" in value:
        return "holds a NUL character"
    if isinstance(value, int | float) and abs(value) > LARGEST:
        return "holds too large a number"
    return None
