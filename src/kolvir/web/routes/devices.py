"""A seat's own link, for another device or a home screen. No other route gives it back."""

from fastapi import APIRouter, Request
from starlette.responses import JSONResponse, Response

from kolvir.base.errors import NotFound
from kolvir.web import responses
from kolvir.web.assets import static
from kolvir.web.auth import COOKIE, CurrentVisit
from kolvir.web.pages.device import DEVICE, link_context
from kolvir.web.ui import Query

router = APIRouter()

_NIGHT = "#11382a"


@router.get("/link")
def own_link(request: Request, visit: CurrentVisit) -> Response:
    # While the GM sees as a player, the cookie is her own link, and that screen may be shown.
    link = "" if visit.seat.seen_as else visit.address + _way_in(request)
    return responses.page(visit.viewer(), DEVICE.name, Query(), extra=link_context(link))


@router.get("/manifest.webmanifest")
def manifest(request: Request, visit: CurrentVisit) -> Response:
    if visit.seat.seen_as:
        raise NotFound
    viewer, home = visit.viewer(), f"{visit.base}/"
    # iOS gives a home-screen app its own cookies, so it starts from the link. Android shares
    # the browser's, and sends the manifest to Google to be packaged, so it is given no link.
    shares_cookies = "Android" in request.headers.get("user-agent", "")
    icons = [
        {
            "src": static(f"icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    described = {
        "id": home,
        "name": f"{viewer.seat_name} · {viewer.title}",
        "short_name": viewer.seat_name,
        "start_url": home if shares_cookies else _way_in(request),
        "scope": home if shares_cookies else "/",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": icons,
    }
    return JSONResponse(described, media_type="application/manifest+json")


def _way_in(request: Request) -> str:
    return f"/join/{request.cookies[COOKIE]}"
