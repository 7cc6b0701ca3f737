"""Every page, in the order of the menus."""

from kolvir.web.pages import (
    actions,
    builder,
    cast,
    chronicle,
    home,
    load,
    log,
    post,
    prints,
    search,
    seats,
)

PAGES = (
    *home.PAGES,
    *cast.PAGES,
    *actions.PAGES,
    *post.PAGES,
    *search.PAGES,
    *log.PAGES,
    *chronicle.PAGES,
    *builder.PAGES,
    *load.PAGES,
    *seats.PAGES,
    *prints.PAGES,
)
