"""The routes. Those in `SEAT` hang under a seat's own path, and under the GM's "see as"."""

from kolvir.web.routes import (
    anywhere,
    assets,
    commands,
    devices,
    discord,
    downloads,
    faces,
    folders,
    gm,
    host,
    join,
    mail,
    pages,
    pictures,
    prints,
)

# `host` comes after its other pages, since it takes any /host/WORD for the host's link.
OPEN = (
    assets.router,
    join.router,
    anywhere.router,
    mail.host_router,
    discord.host_router,
    host.router,
    faces.open_router,
)
SEAT = (
    gm.router,
    commands.router,
    # Before `pages`, which would draw its page with no addresses.
    mail.router,
    pages.router,
    downloads.router,
    prints.router,
    pictures.router,
    folders.router,
    faces.router,
    discord.router,
    devices.router,
)
