"""Every page, in the order of the menus."""

from kolvir.web import prints
from kolvir.web.pages import actions, cast, home, log, seats, sheets, timeline

PAGES = (
    *home.PAGES,
    *cast.PAGES,
    *actions.PAGES,
    *timeline.PAGES,
    *log.PAGES,
    *sheets.PAGES,
    *seats.PAGES,
    *prints.PAGES,
)
