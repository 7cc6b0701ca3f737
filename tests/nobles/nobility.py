"""Sheets and tables for these tests."""

from pathlib import Path

from kolvir.books.loading import load_one, read_sheet
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.places import SetScene
from kolvir.books.nobles.play.shelves import HEALTH
from kolvir.books.nobles.realms import Ground
from kolvir.books.nobles.sheet import Settings
from kolvir.reading.node import Node
from kolvir.table.repertoire import commands_of

SHEETS = Path(__file__).parents[1] / "sheets" / "nobles"
SUCCESS, FAILURE = "You succeed.", "It does not go as you hoped."


def printed(name):
    return load_one(SHEETS / f"{name}.yaml").sheet


def noble(name="Somebody", **keys):
    return read_sheet(BOOK, Node.of({"name": name, **keys})).sheet


def in_shadow(sitting, *sheets, ground=None, **settings):
    """A game and the ids of its characters, all in one place away from Amber."""
    game = sitting("nobles", Settings(**settings))
    cast = [game.add(sheet) for sheet in sheets]
    game.gm(SetScene(name="A Shadow", who=tuple(cast), ground=ground or Ground()))
    return game, *cast


def left(game, who, attribute):
    return character(game.truth, who).left(game.truth, attribute)


def marked(game, who):
    return game.truth.one(HEALTH, who).marked


def let_pass(game, who, amount, unit, pastime="rest", calls=None, **more):
    everyone = who if isinstance(who, tuple) else (who,)
    command = commands_of(BOOK)["let-time-pass"]
    return game.gm(command(who=everyone, amount=amount, unit=unit, pastime=pastime, **more), calls)
