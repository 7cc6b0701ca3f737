"""A player's first page: the story, what the game asks now, and the box."""

from collections.abc import Hashable
from functools import cache, partial

from kolvir.core.rulebook import AnyBook
from kolvir.core.time import WHEREABOUTS
from kolvir.core.views import Role, View
from kolvir.features.cast.sheet_edits import SubmitSheet
from kolvir.features.post.commands import ANSWERS, SendOrders, running
from kolvir.features.talk.scenes import joined
from kolvir.table.faults import or_default
from kolvir.table.prompts import prompts_for, questions_for, why_helpless
from kolvir.table.registry import parts_of, screens_of
from kolvir.web.composer import composer
from kolvir.web.page import Context, Page
from kolvir.web.pages.cast import card_of
from kolvir.web.pages.home_screens import home_screens
from kolvir.web.pages.log import OWN_STORY
from kolvir.web.panels.panel import STORY, Panel
from kolvir.web.story import Window
from kolvir.web.ui import Query, Ui
from kolvir.web.viewer import Viewer


def _home(viewer: Viewer, query: Query) -> Context:
    return {"play": Panel("home-player.html", fill=_play)}


def _play(viewer: Viewer, query: Query) -> Context:
    """One panel places every screen, so that a screen's forms keep their ids as it moves."""
    view, screens = viewer.view, home_screens(viewer)
    asking = [pair for pair in screens if view.worked_out(_is_asking, viewer.book, pair[0].name)]
    # A feature's card, such as a Trump call, is short, and a book's form would hide it.
    of_the_book = {screen.name for screen in viewer.book.screens()}
    has_sent_one = any(isinstance(command, SubmitSheet) for command in view.waiting)
    return {
        "asking": sorted(asking, key=lambda pair: pair[0].name in of_the_book),
        "others": [pair for pair in screens if pair not in asking],
        "needs_sheet": not (has_sent_one or view.facts.get(viewer.book.sheet_shelf, view.me)),
        "is_busy": bool(asking or joined(view, "scene")),
        "scene": Panel("home-scene.html", fill=_scene),
        "story": STORY,
        "turn": Panel(_shared_turn, fill=_turn),
        "composer": Panel("composer.html", fill=composer),
        "card": Panel("home-card.html", fill=_own_card),
    }


def _is_asking(view: View, book: AnyBook, name: str) -> bool:
    screen = next(one for one in screens_of(book) if one.name == name)
    verbs = _verbs_beside(book, screen.name) if screen.asks is None else screen.asks
    return screen.pinned or or_default(lambda: any(questions_for(book, view, verbs)), False)


@cache
def _verbs_beside(book: AnyBook, screen: str) -> list[str]:
    """Those of the book or feature that has this screen."""
    parts = (part for part in parts_of(book) if any(one.name == screen for one in part.screens()))
    return [command.verb() for part in parts for command in part.commands()]


def _scene(viewer: Viewer, query: Query) -> Context:
    view = viewer.view
    return {
        "scene": next(iter(joined(view, "scene").values()), None),
        "where": view.facts.one(WHEREABOUTS, view.me).place,
    }


def _turn(viewer: Viewer, query: Query) -> Context | None:
    view, turn = viewer.view, running(viewer.view.facts)
    if turn is None:
        return None
    return {
        "turn": turn,
        "is_open": bool(prompts_for(viewer.book, view, [SendOrders.verb()])),
        "sealed": viewer.orders_in,
        "ruled": view.facts.one(ANSWERS, view.me).turn == turn.number,
        "helpless": view.worked_out(why_helpless, viewer.book),
    }


def _shared_turn(ui: Ui, view: View, **values: Hashable) -> str:
    """A new turn looks the same to nearly every player."""
    return ui.shared("post/own-turn.html", **values)


def _own_card(viewer: Viewer, query: Query) -> Context | None:
    own = card_of(viewer, viewer.view.me)
    return {"own": own} if own and own.sheet else None


PAGES = (
    Page(
        "home",
        "Table",
        "home.html",
        _home,
        (Role.PLAYER,),
        menu="main",
        story=partial(Window, OWN_STORY),
    ),
)
