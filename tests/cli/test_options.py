"""Settings are read as leniently as sheets."""

from enum import Enum
from typing import Literal

import pytest
from pydantic import Field

from kolvir.core.catalogue import rulebooks
from kolvir.core.options import read_options
from kolvir.core.values import Value
from kolvir.reading.node import Node
from kolvir.sheets.settings import read_settings


class Armour(Enum):
    NONE = "none"
    PLATE = "full plate"


class Prices(Value):
    pattern: int = 0
    logrus: int = 0


class Campaigns(Value):
    stance: Literal["offence", "defence"] = "offence"
    armour: Armour | None = None
    ratio: float = Field(1, title="How much better")
    open_pools: bool = False
    banned: tuple[str, ...] = ("Trump",)
    prices: Prices = Prices(pattern=50, logrus=45)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ({"Stance": "DEFENSE"}, {"stance": "defence"}),
        ({"armor": "Full_Plate"}, {"armour": Armour.PLATE}),
        ({"how much better": "1,5"}, {"ratio": 1.5}),
        ({"open-pools": "Yes", "stance": ""}, {"open_pools": True}),
        ({"banned": "Logrus, Sorcery"}, {"banned": ("Logrus", "Sorcery")}),
        ({"banned": []}, {"banned": ()}),
        ({"prices": {"Logrus": "40"}}, {"prices": Prices(pattern=50, logrus=40)}),
    ],
)
def test_what_is_typed_is_what_is_meant(typed, meant):
    assert read_options(Campaigns, Node.of(typed), "setting") == Campaigns(**meant)


@pytest.mark.parametrize("book", rulebooks(), ids=lambda book: book.name)
def test_every_books_own_settings_read_back(book):
    usual = book.settings()
    assert read_settings(book, Node.of(usual.model_dump(mode="json"))) == usual
