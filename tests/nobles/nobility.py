"""Sheets and tables for these tests."""

import re
from pathlib import Path

from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play.attempts import Attempt
from kolvir.books.nobles.play.character import character
from kolvir.books.nobles.play.projects import WorkOnProject
from kolvir.books.nobles.play.shelves import HEALTH, PROJECTS, STANDING
from kolvir.books.nobles.play.surroundings import SetScene
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.settings import Settings
from kolvir.reading.node import Node
from kolvir.sheets.load import load_one, read_sheet
from kolvir.table.registry import commands_of

SHEETS = Path(__file__).parents[1] / "sheets" / "nobles"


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


def offered(game, verb, who=None):
    """The prompts of one command at a character's seat, or at the GM's."""
    return [one for one in game.seat_object(game.seat(who)).prompts() if one.verb == verb]


def left(game, who, attribute):
    return character(game.truth, who).left(game.truth, attribute)


def marked(game, who):
    return game.truth.one(HEALTH, who).marked


def told(ruling, who):
    """Without the line that quotes what they wrote."""
    return ruling.tellings[who].rpartition("\n")[2]


def names_all(words, *facts):
    """Whether the words hold these names and figures, in this order."""
    return re.search(".*".join(map(re.escape, facts)), words, re.DOTALL) is not None


def call(ruling, key):
    return next(each.value for each in ruling.calls if each.key == key)


def contest_went(ruling, rival):
    """For the one who answered a contest, by what they are told: "won", "lost" or "even"."""
    results = {"better": "won", "worse": "lost", "even": "even"}
    (result,) = (results[word] for word in results if word in ruling.tellings[rival])
    return result


def harm(target, using, **more):
    return Attempt(aim="harm someone", using=using, target=target, **more)


def standing(game, kind=None):
    """What stands for its owner, by key."""
    effects = game.truth.all(STANDING).items()
    return {key: e for key, e in effects if kind in (None, e.kind) and not e.lapsed}


def only(game, kind):
    """The key of the one thing of that kind, and the thing."""
    (found,) = standing(game, kind).items()
    return found


def gifts(game, who, seen_by=None):
    sheet = game.view(seen_by).facts.need(BOOK.sheet_shelf, who)
    return {gift.name: gift for gift in sheet.gifts}


def project(game, name=None):
    """The key of the project of that name, or of the one under way, and the project."""
    projects = game.truth.all(PROJECTS).items()
    (found,) = ((k, p) for k, p in projects if (p.name == name if name else not p.done))
    return found


def finish(game, name=None):
    return game.gm(WorkOnProject(project=project(game, name)[0]))


def move(game, who, name, **ground):
    game.gm(SetScene(name=name, who=(who,), ground=Ground(**ground)))


def let_pass(game, who, amount, unit, pastime="rest", calls=None, **more):
    everyone = who if isinstance(who, tuple) else (who,)
    command = commands_of(BOOK)["let-time-pass"]
    return game.gm(command(who=everyone, amount=amount, unit=unit, pastime=pastime, **more), calls)
