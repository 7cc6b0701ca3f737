"""Why a value failed validation, in English: which field, its label, and the cause.

A form, a file, the command line and the API each add only their own place, such as a line number.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from kolvir.base.errors import Refused
from kolvir.base.words import suggestion
from kolvir.core.fields import FieldSpec, as_label, field_specs
from kolvir.core.values import V, Value
from kolvir.reading.node import Node

FieldPath = tuple[str | int, ...]
"""Field names and row numbers, from the outermost value inwards."""

NO_SUCH_PICTURE = "there is no such picture. Choose it again."

_LONGEST_QUOTED = 40
_ANY_OTHER = "{quoted} cannot be used. {message}"
# By the type of pydantic's error, or else by its first word.
_CAUSES = {
    "missing": "this is needed.",
    "string_too_short": "this is needed.",
    "string_too_long": "this is too long. The most is {max_length} characters.",
    "too_short": "give at least {min_length}.",
    "too_long": "give {max_length} at most.",
    "greater_than_equal": "this is too low. The least is {ge}.",
    "greater_than": "this must be more than {gt}.",
    "less_than_equal": "this is too high. The most is {le}.",
    "less_than": "this must be less than {lt}.",
    "literal": "{quoted} is not one of the choices. {choices}",
    "enum": "{quoted} is not one of the choices. {choices}",
    "int": "{quoted} is not a whole number.",
    "float": "{quoted} is not a number.",
    "fraction": "{quoted} is not a number.",
    "finite": "{quoted} is not a number.",
    "bool": "{quoted} is not yes or no.",
    "string_type": "this should be text.",
    "tuple": "this should be a list.",
    "model": "this should be a set of parts, each with a name.",
    "extra": "there is no such field.",
    "value_error": "{error}",
}


@dataclass(frozen=True)
class Fault:
    """One thing that is wrong with a value. Its `str` is a sentence: `Cost: this is needed.`"""

    path: FieldPath
    """Empty if no one field is to blame."""
    label: str
    """The path as a person knows it: `Items, number 1, Cost`."""
    cause: str
    typed: str = ""
    """What was given, if it was a single word or number."""

    def __str__(self) -> str:
        return self.within("")

    def within(self, what: str) -> str:
        """The sentence, after the name of the thing that the value describes."""
        place = ", ".join(filter(None, [what, self.label]))
        return f"{place}: {self.cause}" if place else self.cause

    def refusal(self) -> Refused:
        """As an error whose field is named as in a form: `items.0.cost`."""
        return Refused(str(self), ".".join(map(str, self.path)) or None)


def validated(model: type[V], data: object) -> V:
    """The value that plain data makes. Raises `Refused`, naming the first field at fault."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        raise faults(error, model)[0].refusal() from None


@contextmanager
def blaming(node: Node, what: str = "") -> Iterator[None]:
    """Turns a `ValueError` or a failed validation into `Unusable`, on a node's line of a file."""
    try:
        yield
    except ValidationError as error:
        raise node.error(faults(error)[0].within(what[:60])) from None
    except ValueError as error:
        raise node.error(Fault((), "", str(error)).within(what[:60])) from None


def faults(error: ValidationError, model: type[Value] = Value) -> list[Fault]:
    """Everything that is wrong, in the fields' order. With no model, labels are field names."""
    return [_fault(details, model) for details in error.errors()]


def fault_at(model: type[Value], path: FieldPath, cause: str) -> Fault:
    """A fault that was found before validation, such as a number that cannot be read."""
    return Fault(path, _follow(model, path)[0], cause)


def _fault(details: ErrorDetails, model: type[Value]) -> Fault:
    given, kind = details["input"], details["type"]
    path = tuple(_encodable(step) if isinstance(step, str) else step for step in details["loc"])
    label, spec = _follow(model, path)
    typed = _encodable(str(given)) if isinstance(given, str | int | float) else ""
    short, choices = typed[:_LONGEST_QUOTED], list(filter(None, spec.choices if spec else ()))
    wording = _CAUSES.get(kind) or _CAUSES.get(kind.partition("_")[0], _ANY_OTHER)
    if spec and spec.kind == "picture" and kind == "string_pattern_mismatch":
        wording = NO_SUCH_PICTURE
    blanks = details.get("ctx", {}) | {
        "quoted": f"“{short}”" if typed else "this",
        "choices": suggestion(short, choices) if choices else "",
        "message": details["msg"],
    }
    cause = _encodable(wording.format_map(blanks)).strip()
    return Fault(path, label, cause if cause.endswith((".", "?", "!")) else f"{cause}.", typed)


def _follow(model: type[Value], path: FieldPath) -> tuple[str, FieldSpec | None]:
    """The labels along a path, and the field at its end if the model has it."""
    labels, spec = [], None
    for step in path:
        if isinstance(step, int):
            labels.append(f"number {step + 1}")
        else:
            spec = next(iter(field_specs(model, only=[step])), None)
            labels.append(spec.label.rstrip("?") if spec else as_label(step[:_LONGEST_QUOTED]))
            model = spec.group if spec else Value
    return ", ".join(labels), spec


def _encodable(text: str) -> str:
    """JSON can hold half of a surrogate pair, which no reply could quote."""
    return text.encode(errors="replace").decode()
