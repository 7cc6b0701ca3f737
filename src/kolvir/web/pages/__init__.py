"""Every page, in the order of the menus."""

from kolvir.web.pages import (
    actions,
    beliefs,
    cast,
    chronicle,
    find,
    home,
    load,
    log,
    post,
    prints,
    seats,
    sheets,
    timeline,
)

PAGES = (
    *home.PAGES,
    *cast.PAGES,
    *actions.PAGES,
    *beliefs.PAGES,
    *timeline.PAGES,
    *post.PAGES,
    *find.PAGES,
    *log.PAGES,
    *chronicle.PAGES,
    *sheets.PAGES,
    *load.PAGES,
    *seats.PAGES,
    *prints.PAGES,
)
