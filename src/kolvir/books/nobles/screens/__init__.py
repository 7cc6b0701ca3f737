"""The hand-made screens. They lay out prompts, and decide nothing of what is allowed."""

from kolvir.books.nobles.play.character import awaiting_a_place, has_sheet, living
from kolvir.books.nobles.play.shelves import PROJECTS
from kolvir.books.nobles.screens import home, judge, pages
from kolvir.core.screens import Screen, holds_any
from kolvir.core.views import Role

SCREENS = (
    Screen(
        "action",
        "Your action",
        "nobles/action.html",
        home.action,
        (Role.PLAYER,),
        home=True,
        takes_words=True,
        shown=has_sheet,
        asks=("defend",),
    ),
    Screen(
        "placing",
        "Where they are",
        "nobles/placing.html",
        home.placing,
        home=True,
        shown=lambda view: bool(awaiting_a_place(view) or home.scenes_elsewhere(view)),
    ),
    Screen(
        "fight",
        "The fight",
        "nobles/fight.html",
        home.fight,
        home=True,
        shown=lambda view: bool(home.in_the_fight(view)),
    ),
    Screen(
        "judge",
        "Rule on an action",
        "nobles/judge.html",
        judge.judge,
        home=True,
        shown=lambda view: bool(living(view)),
    ),
    Screen("ledger", "Feat Points", "nobles/ledger.html", pages.ledger),
    Screen("effects", "Wards and places", "nobles/effects.html", pages.effects),
    Screen(
        "projects", "Projects", "nobles/projects.html", pages.projects, in_use=holds_any(PROJECTS)
    ),
    Screen(
        "gifts",
        "Price a Gift",
        "nobles/gifts.html",
        pages.gifts,
        (Role.GM, Role.PLAYER),
        menu="more",
    ),
)
