"""The web application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial

from fastapi import FastAPI, Request
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response

from kolvir.api.app import ROOT, create_api, is_api
from kolvir.api.errors import explain
from kolvir.base.errors import NoSeat, NotFound, Refused, TooFast, Unusable
from kolvir.printing.press import Press
from kolvir.store.errors import Deleted, StoreError
from kolvir.table.background import background_tasks
from kolvir.table.campaigns import Campaigns
from kolvir.table.channels import running
from kolvir.table.notifier import Notifier
from kolvir.table.rate_limits import Limits
from kolvir.web import routes
from kolvir.web.channels import CHANNELS, is_set_up
from kolvir.web.queueing import Queueing
from kolvir.web.reach.ways import Ways
from kolvir.web.responses import notice
from kolvir.web.security import Guard


def create_app(campaigns: Campaigns, address: str | Ways, limits: Limits | None = None) -> FastAPI:
    """`address` is how the seats reach this server. As text it is fixed, like `--public-url`."""
    ways = address if isinstance(address, Ways) else Ways(campaigns, public=address)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        notifier = app.state.notifier = Notifier()
        campaigns.listeners.append(notifier.notify)

        def follow_address() -> None:
            app.state.address = ways.address
            notifier.notify_all()

        with (
            closing(app.state.press),
            background_tasks(campaigns),
            ways.serving(follow_address),
            running(CHANNELS, campaigns, lambda: app.state.address),
        ):
            yield
        campaigns.listeners.remove(notifier.notify)

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.state.campaigns, app.state.limits = campaigns, limits or Limits()
    app.state.press = Press()
    app.state.has_channel = partial(is_set_up, campaigns)
    app.state.ways, app.state.address = ways, ways.address
    app.add_middleware(Queueing, explain=_explain)
    app.add_middleware(Guard, ways=ways)
    # Routes are tried in turn, and a first page asks for some thirty files.
    app.include_router(routes.assets.router)
    app.mount(ROOT, create_api(app.state))
    for prefix in ("/seat/{seat}", "/seat/{seat}/as/{seen_as}"):
        for router in routes.SEAT:
            app.include_router(router, prefix=prefix)
    for router in routes.OPEN:
        if router is not routes.assets.router:
            app.include_router(router)
    for error in (
        Refused,
        Unusable,
        ClientDisconnect,
        NoSeat,
        NotFound,
        TooFast,
        HTTPException,
        Exception,
    ):
        app.add_exception_handler(error, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    # No mount matches a path with a line break in it.
    if is_api(request.scope["path"]):
        return explain(request, error)
    if isinstance(error, Deleted):
        return notice(request, "No seat here", error.cause, 403)
    if isinstance(error, StoreError):
        return notice(request, "Trouble with the database", error.cause, 503)
    if isinstance(error, TooFast):
        response = notice(request, "Nothing was changed", str(error), 429)
        response.headers["Retry-After"] = str(error.retry_after)
        return response
    if isinstance(error, Refused | Unusable):
        return notice(request, "Nothing was changed", str(error), 422)
    if isinstance(error, NoSeat) and request.url.path.startswith("/host"):
        words = (
            "This is for whoever runs Kolvir. If that is you, open the host’s link first: "
            "“kolvir serve” prints it as New campaign, and “kolvir demo” as Play from anywhere."
        )
        return notice(request, "For the host", words, 403)
    if isinstance(error, NoSeat):
        words = "This link does not lead to a seat. Open your own link again, or ask the GM for it."
        return notice(request, "No seat here", words, 403)
    status = error.status_code if isinstance(error, HTTPException) else 500
    if isinstance(error, NotFound) or status in (404, 405):
        return notice(request, "Nothing here", "There is no such page for this seat.", 404)
    if isinstance(error, HTTPException):
        return notice(request, "Nothing was changed", error.detail, status)
    words = "Kolvir met a fault of its own. All that was ruled before is safe."
    return notice(request, "Something went wrong", words, status)
