"""The routes. Those in `SEAT` hang under a seat's own path, and under the GM's "see as"."""

from kolvir.web.routes import (
    chronicle,
    doors,
    mend,
    post,
    printing,
    refereeing,
    sending,
    sheets,
    viewing,
)

OPEN = (doors.router,)
SEAT = (
    refereeing.router,
    mend.router,
    sending.router,
    viewing.router,
    sheets.router,
    chronicle.router,
    post.router,
    printing.router,
)
