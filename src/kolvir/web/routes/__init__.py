"""The routes. Those in `SEAT` hang under a seat's own path, and under the GM's "see as"."""

from kolvir.web.routes import (
    campaign,
    chronicle,
    doors,
    host,
    mend,
    post,
    printing,
    refereeing,
    sending,
    sheets,
    viewing,
)

OPEN = (doors.router, host.router)
SEAT = (
    refereeing.router,
    mend.router,
    campaign.router,
    sending.router,
    viewing.router,
    sheets.router,
    chronicle.router,
    post.router,
    printing.router,
)
