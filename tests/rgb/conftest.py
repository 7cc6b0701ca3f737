import pytest

from kolvir.books.rgb.settings import Settings


@pytest.fixture
def game(sitting):
    return sitting("rgb", Settings(play="phones"))
