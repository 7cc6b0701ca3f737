"""The seats and their links."""

from urllib.parse import urlsplit

import segno
from markupsafe import Markup

from kolvir.web.page import Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import Look, NotHere


def local_only(look: Look) -> bool:
    return urlsplit(look.desk.address).hostname in ("127.0.0.1", "localhost")


def _seats(look: Look, query: Query) -> Context:
    state = look.desk.state
    seats = [(state.seat_name(seat), seat) for seat in state.open_seats()]
    return {"seats": seats, "local_only": local_only(look)}


def _seat(look: Look, query: Query) -> Context:
    desk = look.desk
    seat = desk.state.seats.get(query.get("seat", ""))
    if seat is None or not desk.state.is_open(seat):
        raise NotHere
    name = desk.state.seat_name(seat)
    code = segno.make(desk.link(seat), error="m")
    return {
        "seat": seat,
        "name": name,
        "code": Markup(code.svg_inline(omitsize=True, light="#fff", svgclass="qr")),
        "local_only": local_only(look),
        "heading": f"The link for {name}",
    }


PAGES = (
    Page("seats", "Seats", "seats.html", _seats, menu="more", key="s"),
    Page("seat", "Seat", "seat.html", _seat),
)
