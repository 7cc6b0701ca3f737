"""A player's wish list, and all of them for the GM. Each appears once there is a list."""

from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.advancement.wish_lists import advancing
from kolvir.books.diceless.play.advancement.wishes import WISH_LISTS
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import SHEETS, stuff_words
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.views import Role, View


def _own(view: View, query: Query) -> Context:
    return {}


def _all(view: View, query: Query) -> Context:
    lists, settings = view.facts.all(WISH_LISTS), view.facts.one(SETTINGS)
    players = advancing(view)
    stuffs = {who: stuff(view.facts.need(SHEETS, who), settings) for who in players}
    return {
        "lists": {w: view.facts.one(WISH_LISTS, w) for w in view.cast() if w in (*lists, *players)},
        "stuff": {who: stuff_words(held) for who, held in stuffs.items() if held is not None},
    }


SCREENS = (
    Screen(
        "wishes-asked",
        "Your wish list",
        "diceless/wishes-asked.html",
        _own,
        (Role.PLAYER,),
        home=True,
        shown=lambda view: view.facts.one(WISH_LISTS, view.me).asked,
    ),
    Screen(
        "wishes",
        "Wishes",
        "diceless/wishes.html",
        _own,
        (Role.PLAYER,),
        shown=lambda view: view.facts.get(WISH_LISTS, view.me) is not None,
    ),
    Screen(
        "advancement",
        "Advancement",
        "diceless/wishes-gm.html",
        _all,
        shown=lambda view: bool(view.facts.all(WISH_LISTS)),
    ),
)
