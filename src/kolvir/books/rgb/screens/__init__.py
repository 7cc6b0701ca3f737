"""The hand-made screens. Each module turns a view into what its template shows."""

from kolvir.books.rgb.play.shelves import HANDS
from kolvir.books.rgb.screens import calculator, desk, grid, hall, phone
from kolvir.core.facts import Facts, derived_from
from kolvir.core.screens import Screen
from kolvir.core.views import Role, View


@derived_from(HANDS)
def _is_dealt(facts: Facts) -> bool:
    return bool(facts.all(HANDS))


def _has_cast(view: View) -> bool:
    return _is_dealt(view.facts)


SCREENS = (
    Screen(
        "phone",
        "Your hand",
        "rgb/phone.html",
        phone.context,
        (Role.PLAYER,),
        home=True,
        asks=("accept", "show-card", "switch-attribute", "break-off", "choose-fate", "pull-blow"),
    ),
    Screen("desk", "The GMs’ desk", "rgb/desk.html", desk.context, home=True, shown=_has_cast),
    Screen("hall", "The hall", "rgb/hall.html", hall.context, (Role.PROJECTOR,), home=True),
    Screen(
        "contest",
        "Contest",
        "rgb/contest.html",
        lambda view, _: hall.public_context(view),
        shown=_has_cast,
        menu="more",
    ),
    Screen("calculator", "Calculator", "rgb/calculator.html", calculator.context),
    Screen("grid", "Who beats whom", "rgb/grid.html", grid.context, menu="more"),
)
