"""A form that is still being filled in."""

from collections.abc import Mapping
from typing import TypeVar

from pydantic import ValidationError

from kolvir.core.values import Value

V = TypeVar("V", bound=Value)


def so_far(
    model: type[V], query: Mapping[str, str], prefix: str = "", **needed: object
) -> tuple[V, list[str]]:
    """The value that its usable fields make, and what is wrong with the others."""
    typed = {name: query.get(prefix + name, "").strip() for name in model.model_fields}
    given = {name: word for name, word in typed.items() if word}
    try:
        return model.model_validate(needed | given), []
    except ValidationError as invalid:
        faults = {str(error["loc"][0]): error for error in invalid.errors()}
    slips = [
        str(error.get("ctx", {}).get("error", ""))
        or f"{model.model_fields[name].title}: “{given[name][:40]}” cannot be used here."
        for name, error in faults.items()
    ]
    usable = {name: word for name, word in given.items() if name not in faults}
    return model.model_validate(needed | usable), slips
