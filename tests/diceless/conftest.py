import pytest

from tests.diceless.fighters import Fight


@pytest.fixture
def game(sitting):
    return sitting("diceless")


@pytest.fixture
def fight(sitting):
    return lambda a, b, **terms: Fight(sitting("diceless"), a, b, **terms)
