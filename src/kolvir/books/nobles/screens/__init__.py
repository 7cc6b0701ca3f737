"""The hand-made screens."""

from kolvir.books.nobles.screens import fight, judge, pages
from kolvir.books.nobles.screens.action import action
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.screens import Screen
from kolvir.core.views import Role

SCREENS = (
    Screen(
        "action",
        "Your action",
        "nobles/action.html",
        action,
        (Role.PLAYER,),
        home=True,
        takes_words=True,
        shown=lambda view: view.facts.get(SHEETS, view.me) is not None,
    ),
    Screen(
        "placing",
        "Where they are",
        "nobles/placing.html",
        fight.placing,
        home=True,
        shown=lambda view: bool(fight.to_place(view)),
    ),
    Screen(
        "fight",
        "The fight",
        "nobles/fight.html",
        fight.fight,
        home=True,
        shown=lambda view: bool(fight.in_the_fight(view)),
    ),
    Screen(
        "desk",
        "Rule on an action",
        "nobles/judge.html",
        judge.judge,
        home=True,
        shown=lambda view: bool(judge.living(view)),
    ),
    Screen("ledger", "Ledger", "nobles/ledger.html", pages.ledger),
    Screen("effects", "Effects", "nobles/effects.html", pages.effects),
    Screen("projects", "Projects", "nobles/projects.html", pages.projects),
    Screen("gifts", "Gifts", "nobles/gifts.html", pages.gifts, (Role.GM, Role.PLAYER)),
)
