"""Discord's pages: the host sets up the bot, and a seat gets its code."""

import re

from fastapi import APIRouter, Request
from starlette.responses import RedirectResponse, Response

from kolvir.base.errors import NotFound
from kolvir.core.views import Role
from kolvir.discord.channel import DISCORD, NOT_INSTALLED, DiscordSetup, is_installed
from kolvir.discord.claims import CODE_HOURS, Claims
from kolvir.table.campaigns import Campaigns
from kolvir.table.channels import Status, Trouble
from kolvir.table.seat import Seat
from kolvir.web import responses
from kolvir.web.auth import COOKIE, CurrentVisit, Host, Visit, campaigns_of
from kolvir.web.parameters import PostedForm
from kolvir.web.viewer import base_of

host_router, router = APIRouter(), APIRouter()

_TOKEN = re.compile(r"[\w-]+\.[\w-]+\.[\w-]+", re.ASCII)
_NOT_A_TOKEN = (
    "That is not a bot’s token, which is long and has two dots in it. It is under Bot, behind "
    "Reset Token: not the Application ID, the Public Key or the Client Secret."
)


@host_router.get("/host/discord")
def setup_page(campaigns: Host) -> Response:
    return _setup_page(campaigns)


@host_router.post("/host/discord/test")
def try_token(campaigns: Host, form: PostedForm) -> Response:
    """Tests a new token and keeps it if it works, or tests the one that is kept."""
    records, typed = DISCORD.store(campaigns), form.get("token", "").strip()
    kept, found = records.setup(DiscordSetup), _TOKEN.search(typed)
    token = found[0] if found else kept.token if kept and not typed else ""
    if not is_installed():
        return _setup_page(campaigns, error=NOT_INSTALLED)
    if not token:
        return _setup_page(campaigns, error=_NOT_A_TOKEN if typed else "Paste the bot’s token.")
    from kolvir.discord.connection import check

    try:
        setup, servers = check(token)
    except Trouble as trouble:
        return _setup_page(campaigns, error=str(trouble))
    if setup != kept:
        Claims(campaigns).keep_for(setup.bot)
        records.remove(Status)
        records.set_up(setup)
    return _setup_page(campaigns, servers=servers)


@host_router.post("/host/discord/off")
def switch_off(request: Request, campaigns: Host) -> Response:
    DISCORD.store(campaigns).set_up(None)
    return responses.done(request, "/host/discord")


@router.get("/discord")
def seats_page(request: Request, visit: CurrentVisit) -> Response:
    if visit.seat.seen_as:
        return RedirectResponse(f"{base_of(visit.seat)}/discord", 303)
    return _seats_page(request, visit)


@router.post("/discord/code")
def new_code(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    seat, token = _chosen(request, visit, form.get("seat", ""))
    return _seats_page(request, visit, {seat.id: Claims(campaigns_of(request)).offer(seat, token)})


@router.post("/discord/release")
def release(request: Request, visit: CurrentVisit, form: PostedForm) -> Response:
    claims = Claims(campaigns_of(request))
    claim = claims.of_seat(_chosen(request, visit, form.get("seat", ""))[0])
    # From an old page it must not end a newer claim.
    if claim and claim.id == form.get("claim"):
        claims.release(claim)
    return responses.done(request, f"{visit.base}/discord")


def _setup_page(
    campaigns: Campaigns, error: str = "", servers: list[str] | None = None
) -> Response:
    records, invitation = DISCORD.store(campaigns), ""
    setup = records.setup(DiscordSetup)
    if setup and is_installed():
        from kolvir.discord.connection import invitation_for

        invitation = invitation_for(setup.bot)
    return responses.seatless_page(
        "host-discord.html",
        422 if error else 200,
        is_installed=is_installed(),
        is_on=setup is not None,
        bot_name=setup.name if setup else "",
        invitation=invitation,
        state=records.get(Status),
        error=error,
        servers=servers,
    )


def _seats_page(request: Request, visit: Visit, codes: dict[str, str] | None = None) -> Response:
    campaigns = campaigns_of(request)
    setup, claims = DISCORD.store(campaigns).setup(DiscordSetup), Claims(campaigns)
    rows = []
    for seat, _ in _managed(request, visit):
        claim = claims.of_seat(seat)
        rows.append(
            {
                "id": seat.id,
                "name": seat.name,
                "role": seat.role,
                "holder": claim.holder if claim else "",
                "claim": claim.id if claim else "",
                "code": (codes or {}).get(seat.id, ""),
            }
        )
    return responses.seatless_page(
        "seat-discord.html",
        base=visit.base,
        title=visit.seat.title,
        is_gm=visit.seat.role is Role.GM,
        bot={"id": setup.bot, "name": setup.name} if setup else None,
        seats=rows,
        hours=CODE_HOURS,
    )


def _managed(request: Request, visit: Visit) -> list[tuple[Seat, str]]:
    """Each seat whose code this one may have, with its token: its own or, for a GM, every one."""
    if visit.seat.role is Role.PROJECTOR or visit.seat.seen_as:
        raise NotFound
    tokens = [request.cookies[COOKIE]]
    if visit.seat.role is Role.GM:
        tokens = [one.token for one in visit.seat.desk.state.open_seats()]
    return [(seat, token) for token in tokens if (seat := campaigns_of(request).seat(token))]


def _chosen(request: Request, visit: Visit, seat: str) -> tuple[Seat, str]:
    for found in _managed(request, visit):
        if found[0].id == seat:
            return found
    raise NotFound
