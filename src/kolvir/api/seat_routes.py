"""The routes of any seat. Each docstring describes its route in OpenAPI."""

import asyncio
from contextlib import aclosing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import Field
from starlette.responses import Response

from kolvir.api import bodies, knowledge, replies
from kolvir.api.requests import Actor, Body, OnceKey, Reader, Seated, takes
from kolvir.api.spooling import as_text, spooled
from kolvir.base.errors import Refused
from kolvir.core.values import Value
from kolvir.table.lanes import in_lane
from kolvir.table.notifier import Notifier
from kolvir.table.seat import Seat

LONGEST_WAIT = 300

router = APIRouter(tags=["Any seat"])


class Seen(Value):
    n: int = Field(ge=0)


@router.get("/seat")
def seat(seat: Seated) -> replies.SeatReply:
    """Who this seat is, and whom it knows."""
    return replies.about(seat)


@router.get("/story")
async def story(
    request: Request,
    seat: Reader,
    after: Annotated[int, Query(ge=0, description="The last `n` that you have.")] = 0,
    wait: Annotated[
        float,
        Query(ge=0, allow_inf_nan=False, description=f"Seconds, cut to {LONGEST_WAIT}."),
    ] = 0,
) -> replies.Story:
    """This seat's events, oldest first. `wait` holds the request until there is one."""
    found = await in_lane(replies.story, seat, after)
    if found.events or not wait:
        return found
    with request.app.state.limits.stream(seat.id):
        notifier = request.app.state.notifier
        news = asyncio.create_task(_news(notifier, seat, after))
        ends = [news, *map(asyncio.create_task, (_hung_up(request), notifier.stopping.wait()))]
        try:
            timeout = min(wait, LONGEST_WAIT)
            await asyncio.wait(ends, timeout=timeout, return_when=asyncio.FIRST_COMPLETED)
            return news.result() if news.done() else found
        finally:
            for task in ends:
                task.cancel()


@router.post("/seen", openapi_extra=takes(Seen))
def mark_seen(seat: Seated, body: Body) -> replies.Done:
    """Marks a player's story as read up to an event."""
    seat.mark_seen(bodies.read(Seen, body).n)
    return replies.Done()


@router.get("/actions")
def actions(seat: Seated, actor: Actor = "") -> replies.Actions:
    """Every move that this seat can make now."""
    return replies.actions(seat, actor)


@router.post("/do/{verb}", openapi_extra=takes(None))
def do(
    seat: Seated, verb: str, body: Body, actor: Actor = "", key: OnceKey = ""
) -> replies.Outcome:
    """Sends a command. The body is its fields, as the action's `schema` describes them."""
    return replies.do(seat, verb, body, key, actor)


@router.get("/sent")
def sent(seat: Reader) -> replies.Outbox:
    """What waits for the GM, and what has come back."""
    return replies.outbox(seat)


@router.post("/sent/{key}/withdraw")
def withdraw(seat: Seated, key: str) -> replies.Done:
    """A player takes back what the GM has yet to rule on."""
    seat.withdraw(key)
    if key in seat.sent:
        raise Refused("Only its player takes that back. Send the draft back instead.")
    return replies.Done()


@router.post("/sent/{key}/discard")
def discard(seat: Seated, key: str) -> replies.Done:
    """A player throws away what has come back."""
    seat.discard(key)
    return replies.Done()


@router.get("/search")
def search(seat: Reader, q: str = "") -> replies.Results:
    """Whatever this seat may see that holds all the words."""
    return replies.search(seat, q)


@router.get("/characters/{who}")
def character(seat: Reader, who: str) -> knowledge.CharacterReply:
    """A character's sheet and condition, as far as this seat knows them."""
    return knowledge.character(seat, who)


@router.get("/facts")
def facts(seat: Reader) -> knowledge.FactsReply:
    """All that this seat's pages are drawn from, such as a fight, the ladders and its beliefs."""
    return knowledge.facts(seat)


@router.get("/truth", response_model=knowledge.Document)
async def truth(request: Request, seat: Seated) -> Response:
    """What really happened, once the GM has published it."""
    write = partial(as_text, knowledge.published_truth(seat))
    return await spooled(request, write, "application/json")


async def _news(notifier: Notifier, seat: Seat, after: int) -> replies.Story:
    """Waits until this seat has an event after that number, and gives its story from there."""
    async with aclosing(notifier.writes(seat.campaign_id)) as writes:
        while True:
            await anext(writes)
            found = await in_lane(replies.story, seat, after)
            if found.events:
                return found


async def _hung_up(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
