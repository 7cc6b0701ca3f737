"""Verbs and shelves are stored, so each is declared, and no two share a name."""

import importlib
import pkgutil

import pytest

from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.values import Value
from kolvir.store.database import Store
from kolvir.table.campaigns import Campaigns
from kolvir.table.registry import commands_of, shelves_of

BOOKS = catalogue.names()


@pytest.mark.parametrize("name", BOOKS)
def test_every_verb_and_every_shelf_is_declared(name):
    book = catalogue.rulebook(name)
    assert [verb for verb, kind in commands_of(book).items() if kind.declared_verb != verb] == []
    packages = map(
        importlib.import_module, ("kolvir.core", "kolvir.features", f"kolvir.books.{name}")
    )
    found = {
        value
        for package in packages
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}.")
        for value in vars(importlib.import_module(module.name)).values()
        if isinstance(value, Shelf)
    }
    assert CAST in found
    assert found - set(shelves_of(book).values()) == set()


def test_a_verb_is_its_declaration_or_else_follows_from_the_class_name():
    class Renamed(Command, verb="first-name"): ...

    class StareThemDown(Renamed): ...

    assert (Renamed.verb(), StareThemDown.verb()) == ("first-name", "stare-them-down")


class Shout(Command, verb="narrate"): ...


@pytest.mark.parametrize(
    ("method", "extra", "name"),
    [("commands", Shout, "narrate"), ("shelves", Shelf(CAST.name, Value), CAST.name)],
)
def test_a_clash_is_an_error_before_anything_is_stored(method, extra, name, tmp_path):
    usual = catalogue.rulebook(BOOKS[0])
    book = type("Clashing", (type(usual),), {method: lambda self: [extra]})()
    store = Store.in_folder(tmp_path)
    with pytest.raises(TypeError, match=f"two {method} called “{name}”"):
        Campaigns(store).create("A test", book)
    assert store.campaigns() == []
