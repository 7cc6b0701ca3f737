"""Frozen values, and the marks on their fields from which forms are made.

A field's `title` is its label and its `description` its hint. A form can hold text, numbers,
flags, pictures, `Literal`s and enums, optional ones, nested values, and tuples of any of these.
"""

import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Annotated, Self, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints

if TYPE_CHECKING:
    from kolvir.core.views import View

LINE_LIMIT = 200
WORDS_LIMIT = 20_000


class Value(BaseModel):
    """A frozen, validated record: the base of commands, sheets, settings and facts."""

    # Deferred, so that `kolvir check` builds only the models that it uses.
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, allow_inf_nan=False)

    def but(self, **changes: object) -> Self:
        """A copy with some fields changed."""
        if unknown := changes.keys() - vars(self).keys():
            raise TypeError(f"{type(self).__name__} has no field {sorted(unknown)}")
        return self.model_copy(update=changes)


V = TypeVar("V", bound=Value)
T = TypeVar("T")


def memoised(function: Callable[[V], T]) -> Callable[[V], T]:
    """Caches a function of one `Value` while that value lives. Do not change the result."""
    results: dict[int, T] = {}

    @wraps(function)
    def cached(value: V) -> T:
        if id(value) not in results:
            results[id(value)] = function(value)
            weakref.finalize(value, results.pop, id(value), None)
        return results[id(value)]

    return cached


@dataclass(frozen=True)
class Pick:
    """Marks text as one of the options (value: label) that a view offers.

    The table refuses any other value, in the same words for a secret and for nonsense.
    """

    options: Callable[["View"], Mapping[str, str]]


@dataclass(frozen=True)
class Suggest:
    """Marks free text that a form offers to complete."""

    options: tuple[str, ...]


@dataclass(frozen=True)
class Prose:
    """Marks text that may run to several lines."""


@dataclass(frozen=True)
class Pictured:
    """Marks text that is a picture's id. Use the type `Picture`."""


@dataclass(frozen=True)
class Rare:
    """Marks a field that few will need, which a form folds away until it is used."""


@dataclass(frozen=True)
class Unasked:
    """Marks a field that no person fills in, such as what its sender saw. Forms do not show it."""

    of: Callable[["View"], object] | None = None
    """Gives its value from the sender's view, which a plain form then carries unseen."""


Line = Annotated[str, StringConstraints(strip_whitespace=True, max_length=LINE_LIMIT)]
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LINE_LIMIT)]
Words = Annotated[str, StringConstraints(strip_whitespace=True, max_length=WORDS_LIMIT), Prose()]
