"""The host's page that lets in phones and faraway players."""

from collections.abc import Callable
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from kolvir.base.errors import Refused, Unusable
from kolvir.core.catalogue import names
from kolvir.core.views import Role
from kolvir.web import responses
from kolvir.web.auth import Host, campaigns_of
from kolvir.web.page import Context
from kolvir.web.parameters import PostedForm
from kolvir.web.qr import qr_code
from kolvir.web.reach import probe
from kolvir.web.reach.listener import LOOPBACK
from kolvir.web.reach.networks import networks
from kolvir.web.reach.programs import PROGRAMS
from kolvir.web.reach.ways import Ways

HERE = "/host/anywhere"

router = APIRouter()


def _ways(request: Request, _: Host) -> Ways:
    ways: Ways = request.app.state.ways
    return ways


HostsWays = Annotated[Ways, Depends(_ways)]


@router.get(probe.PATH)
async def which_server(request: Request) -> Response:
    return PlainTextResponse(request.app.state.ways.mark)


@router.get(HERE)
def show(request: Request, ways: HostsWays) -> Response:
    return _page(request, ways)


@router.get(f"{HERE}/locally")
def show_locally(campaigns: Host, ways: HostsWays) -> Response:
    return RedirectResponse(f"{ways.local}/host/{campaigns.store.host_token()}?to=anywhere", 303)


@router.post(f"{HERE}/phones/on")
def let_phones_in(request: Request, ways: HostsWays, form: PostedForm) -> Response:
    address, remember = form.get("address", ""), "remember" in form
    return _change(request, ways, lambda: ways.let_phones_in(address, remember))


@router.post(f"{HERE}/phones/off")
def shut_phones_out(request: Request, ways: HostsWays) -> Response:
    if _is_over_the_network(request):
        return _page(request, ways, error="That would shut out this very page.")
    return _change(request, ways, ways.shut_phones_out)


@router.post(f"{HERE}/phones/test")
def test_phones(request: Request, ways: HostsWays) -> Response:
    if not ways.phones:
        return _back(request)
    return _page(request, ways, tested="phones", failure=probe.probe(ways.phones, ways.mark))


@router.post(f"{HERE}/tunnel/start")
def start_tunnel(request: Request, ways: HostsWays, form: PostedForm) -> Response:
    program, remember = form.get("program", ""), "remember" in form
    return _change(request, ways, lambda: ways.start_tunnel(program, remember))


@router.post(f"{HERE}/tunnel/stop")
def stop_tunnel(request: Request, ways: HostsWays) -> Response:
    return _change(request, ways, ways.stop_tunnel)


@router.post(f"{HERE}/tunnel/test")
def test_tunnel(request: Request, ways: HostsWays) -> Response:
    tunnel = ways.tunnel
    if not (tunnel and ways.tunnel_name):
        return _back(request)
    return _page(request, ways, tested="tunnel", failure=tunnel.check())


@router.post(f"{HERE}/tunnel/use")
def use_unchecked(request: Request, ways: HostsWays) -> Response:
    """For an address that only this computer cannot reach."""
    tunnel = ways.tunnel
    if tunnel and tunnel.failure and not tunnel.failure.is_elsewhere:
        tunnel.use()
    return _back(request)


def _change(request: Request, ways: Ways, change: Callable[[], None]) -> Response:
    try:
        change()
    except (Refused, Unusable) as error:
        return _page(request, ways, error=str(error))
    return _back(request)


def _back(request: Request) -> Response:
    return responses.done(request, HERE + _query(request))


def _query(request: Request) -> str:
    campaign = request.query_params.get("campaign")
    return f"?{urlencode({'campaign': campaign})}" if campaign else ""


def _is_over_the_network(request: Request) -> bool:
    return request.url.hostname not in (LOOPBACK, "localhost")


def _page(request: Request, ways: Ways, error: str = "", **result: object) -> Response:
    tunnel = ways.tunnel
    # Read first, or a page that was drawn a moment too soon would never reload.
    is_starting = tunnel and tunnel.is_running and not tunnel.in_use
    shown = {
        "ways": ways,
        "tunnel": tunnel,
        "remembered": ways.remembered,
        "networks": networks() if ways.network else [],
        "installed": [name for name, program in PROGRAMS.items() if program.find()],
        "has_looked": "look" in request.query_params,
        "over_the_network": _is_over_the_network(request),
        "query": _query(request),
        "error": error,
        "tested": "",
        **_links(request, ways),
        **result,
    }
    response = responses.seatless_page("host-anywhere.html", 422 if error else 200, **shown)
    if tunnel and is_starting and not error:
        response.headers["Refresh"] = f"{15 if tunnel.failure else 3}; url={HERE}{_query(request)}"
    return response


def _links(request: Request, ways: Ways) -> Context:
    """The players' links in one campaign: that which was asked for, or else the newest."""
    campaigns, address = campaigns_of(request), ways.address
    playable = [one for one in campaigns.store.campaigns() if one.rulebook in names()]
    if not playable or address == ways.local:
        return {"campaign": None}
    wanted = request.query_params.get("campaign")
    campaign = next((one for one in playable if one.id == wanted), playable[-1])
    state = campaigns.table(campaign.id).refresh()
    links = [
        (state.seat_name(seat), seat.link(address), qr_code(seat.link(address)))
        for seat in state.open_seats()
        if seat.role is Role.PLAYER
    ]
    in_the_room = address == ways.phones
    return {"campaign": campaign, "campaigns": playable, "links": links, "in_the_room": in_the_room}
