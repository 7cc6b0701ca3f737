"""What the tests read from a table."""

from kolvir.books.diceless.play.auction.shelves import LADDERS
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.views import EVERYONE


def public(game, attribute):
    view = game.view(EVERYONE)
    rungs = view.facts.need(LADDERS, attribute).rungs
    return [(rung.points, *map(view.name, rung.holders)) for rung in rungs]


def true(game, who, attribute):
    return str(game.truth.need(SHEETS, who).attribute(attribute))


def own_sheet(game, who):
    return game.view(who).facts.need(SHEETS, who)


def known(game, who, attribute):
    return str(own_sheet(game, who).attribute(attribute))


def all_seen(game, who):
    """Every fact and every word that a seat has."""
    return sorted(game.view(who).facts.each()), game.story(who)
