"""Imported by the process that servers are forked from, to do once what each would do first.

It must start no thread, since a fork would not have it.
"""

import gc

from kolvir.core import catalogue
from kolvir.web import server
from kolvir.web.app import create_app
from kolvir.web.auth import Visit
from kolvir.web.live import PageStream
from kolvir.web.ui import Query
from tests.shortcuts import scratch, share_routes, share_templates
from tests.sitting import Sitting

_ADDRESS = "http://localhost"
_NOWHERE = {"type": "http", "method": "GET", "path": "/nowhere", "root_path": "", "headers": []}


def _draw_first_pages(game):
    for seat in game.table.state.open_seats():
        PageStream(Visit(game.seat_object(seat), _ADDRESS), "home", Query(), "").next_event()


def _analyse_routes(game):
    for route in server.create_app(game.campaigns, _ADDRESS).routes:
        route.matches(dict(_NOWHERE))


def _warm():
    share_templates()
    server.create_app = lambda *arguments: share_routes(create_app(*arguments))
    for book in catalogue.names():
        game = Sitting(scratch() / book, book, demo=True)
        _draw_first_pages(game)
        _analyse_routes(game)
        game.campaigns.store.close()
    gc.freeze()


_warm()
