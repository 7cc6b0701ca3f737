"""What a route takes from its request: the seat, the body, and the shared parameters."""

from typing import Annotated, Any

from fastapi import Depends, Header, Query, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.concurrency import run_in_threadpool

from kolvir.api.bodies import parse
from kolvir.api.schemas import Json
from kolvir.base.errors import NoSeat, Refused
from kolvir.core.values import Value
from kolvir.table.campaigns import Campaigns
from kolvir.table.desk import Desk
from kolvir.table.seat import Seat

_BEARER = HTTPBearer(auto_error=False, description="The last part of a seat’s link.")


async def _seat(
    request: Request, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> Seat:
    if bearer is None:
        raise NoSeat
    campaigns: Campaigns = request.app.state.campaigns
    token = bearer.credentials
    seat = campaigns.cached_seat(token) or await run_in_threadpool(campaigns.seat, token)
    if seat is None:
        raise NoSeat
    request.app.state.limits.request(seat.id)
    for name, word in (*request.path_params.items(), *request.query_params.items()):
        if "\0" in word:
            raise Refused("The address holds a NUL character.", name)
    return seat


Seated = Annotated[Seat, Depends(_seat)]


async def _desk(seat: Seated) -> Desk:
    return seat.desk


async def _body(request: Request, _: Seated) -> Json:
    return parse(await request.body())


async def _seeing(
    seat: Seated,
    audience: Annotated[
        str,
        Query(alias="as", description="For the GM: a character id, or `everyone`, to read as."),
    ] = "",
) -> Seat:
    return seat.seeing_as(audience) if audience else seat


def takes(model: type[Value] | None) -> dict[str, Any]:
    """A route's body for OpenAPI. FastAPI cannot see it, since `bodies.py` reads it."""
    schema = model.model_json_schema() if model else {"type": "object"}
    content = {"application/json": {"schema": schema}}
    return {"requestBody": {"content": content, "required": "required" in schema}}


Reader = Annotated[Seat, Depends(_seeing)]
GmDesk = Annotated[Desk, Depends(_desk)]
Body = Annotated[Json, Depends(_body)]
Actor = Annotated[
    str, Query(alias="as", description="For the GM: the id of a character to act or speak as.")
]
OnceKey = Annotated[
    str, Header(alias="Idempotency-Key", description="Sending the same key again does nothing.")
]
