"""One spoiled file, made again from its target and its number, and the trial of it."""

from random import Random
from unittest.mock import patch

from kolvir.base.errors import Unusable
from kolvir.reading import converter_process, limits
from tests.fuzzing.targets import targets


class Hang(BaseException):
    """The readers catch `Exception`."""


def case(target, number):
    """A file's name and its content."""
    random, (_, samples, spoil) = Random(f"{target}/{number}"), targets()[target]
    name, content = random.choice(samples)
    return name, spoil(content, random.choice(samples)[1], random)


def is_read(target, name, content, number=0):
    """False if it is refused with a cause. Whatever is raised is a find."""
    with patch.object(converter_process, "convert", _convert_here):
        try:
            targets()[target].read(name, content, Random(number))
        except Unusable as refusal:
            assert refusal.cause.strip().encode()
            return False
    return True


def _convert_here(kind, content):
    """A process for each case would take nearly all of the time."""
    try:
        return converter_process._text_of(kind, content)
    except Hang:
        raise limits.too_costly(kind) from None
