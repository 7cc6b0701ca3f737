"""What a typed word means in a field: a number, a yes or no, or one of the field's choices.

Forms, settings files and the command line all read single values here.
"""

import math
import re
from contextlib import suppress
from fractions import Fraction

from kolvir.base.words import fold, match
from kolvir.core.fields import FieldSpec
from kolvir.reading.node import number, yes_or_no

_LARGEST = 10**9
_IN_THOUSANDS = re.compile(r"[-+−–]?[1-9]\d{0,2}(?:[,\s]\d{3})+(?:\.\d+)?")
_RATIO = re.compile(r"-?\d{1,9}/[1-9]\d{0,8}")


def from_text(spec: FieldSpec, text: str) -> object:
    """The value to validate. Raises `ValueError`, with the cause, if a number is not one.

    Any other word that is not understood is returned as it is, for validation to refuse.
    """
    if spec.choices:
        return _choice(spec, text)
    if spec.kind == "flag":
        return text if (answer := yes_or_no(text)) is None else answer
    if spec.kind == "integer":
        return whole_number(text)
    if spec.kind != "number":
        return text
    value = _number(text, "a number")
    if spec.item_type is Fraction:
        return value
    return int(value) if value.denominator == 1 else float(value)


def whole_number(text: str) -> int:
    """Reads `10,000`, `−2` or `3.0`. Raises `ValueError`, with the cause."""
    value = _number(text, "a whole number")
    if value.denominator != 1:
        raise ValueError(f"“{text[:40]}” is not a whole number.")
    return int(value)


def _number(typed: str, wanted: str) -> Fraction:
    """A comma before exactly three digits marks thousands (`10,000`), and any other decimals."""
    text = typed.strip()
    text = re.sub(r"[,\s]", "", text) if _IN_THOUSANDS.fullmatch(text) else text
    value = Fraction(text) if _RATIO.fullmatch(text) else number(text)
    if value is not None:
        return value
    size = math.nan
    with suppress(ValueError):
        size = float(text)  # As a program writes it: `1e-05`.
    if not math.isfinite(size):
        raise ValueError(f"“{typed[:40]}” is not {wanted}.")
    if size and not 1 / _LARGEST <= abs(size) <= _LARGEST:
        raise ValueError(f"“{typed[:40]}” has too many digits.")
    return Fraction(str(size))


def _choice(spec: FieldSpec, text: str) -> object:
    by_value = {str(getattr(choice, "value", choice)): choice for choice in spec.choices.values()}
    choices = {**by_value, **spec.choices}
    if text in choices:
        return choices[text]
    # Matching ignores signs and marks, which are all that tells `-1` from `1`, or `+` from `-`.
    if (value := number(text)) is not None:
        word = next((word for word in choices if number(word) == value), None)
    else:
        word = match(text, choices) if fold(text) else None
    return text if word is None else choices[word]
