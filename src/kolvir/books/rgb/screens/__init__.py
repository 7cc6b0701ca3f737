"""The hand-made screens. Each module turns a view into what its template shows."""

from kolvir.books.rgb.screens import calculator, desk, grid, hall, phone
from kolvir.core.screens import Screen
from kolvir.core.views import Role

SCREENS = (
    Screen("phone", "Your hand", "rgb/phone.html", phone.context, (Role.PLAYER,), home=True),
    Screen("desk", "The desk", "rgb/desk.html", desk.context, home=True),
    Screen("hall", "The hall", "rgb/hall.html", hall.context, (Role.PROJECTOR,), home=True),
    Screen("calculator", "Calculator", "rgb/calculator.html", calculator.context),
    Screen("grid", "Who beats whom", "rgb/grid.html", grid.context),
)
