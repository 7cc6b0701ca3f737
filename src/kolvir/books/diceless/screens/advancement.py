"""Wish lists: every one for the GM, and their own for a player."""

from kolvir.books.diceless.check import stuff
from kolvir.books.diceless.play.wish_lists import WISH_LISTS, sheet_holders
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import SHEETS, stuff_words
from kolvir.core.screens import Context, Query
from kolvir.core.views import View


def for_gm(view: View, query: Query) -> Context:
    lists, settings = view.facts.all(WISH_LISTS), view.facts.one(SETTINGS)
    players = sheet_holders(view)
    stuffs = {who: stuff(view.facts.need(SHEETS, who), settings) for who in players}
    return {
        "lists": {w: view.facts.one(WISH_LISTS, w) for w in view.cast() if w in (*lists, *players)},
        "stuff": {who: stuff_words(held) for who, held in stuffs.items() if held is not None},
    }


def for_player(view: View, query: Query) -> Context:
    sheet = view.facts.get(SHEETS, view.me)
    held = stuff(sheet, view.facts.one(SETTINGS)) if sheet else None
    return {"stuff": "" if held is None else stuff_words(held), "is_bad": (held or 0) < 0}
