import pytest

from kolvir.books.rgb.sheet import Settings


@pytest.fixture
def game(sitting):
    return sitting("rgb", Settings(play="phones"))
