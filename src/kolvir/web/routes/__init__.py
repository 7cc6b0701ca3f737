"""The routes. Those in `SEAT` hang under a seat's own path, and under the GM's "see as"."""

from kolvir.web.routes import (
    campaign,
    chronicle,
    commands,
    gm,
    host,
    join,
    pages,
    post,
    printing,
    sheets,
)

OPEN = (join.router, host.router)
SEAT = (
    gm.router,
    campaign.router,
    commands.router,
    pages.router,
    sheets.router,
    chronicle.router,
    post.router,
    printing.router,
)
