"""Wish lists: what each wish would cost a sheet, asking for lists, and handing one in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from kolvir.base.words import counted, fold, listed, match, nearest
from kolvir.books.diceless.check import costs
from kolvir.books.diceless.rules.powers import NEEDS, POWERS, known_power
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import (
    ATTRIBUTES,
    MOST_POINTS,
    SHEETS,
    Attribute,
    Character,
    Holding,
    Item,
    Level,
    Power,
    Shadow,
)
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Name, Suggest, Value
from kolvir.core.views import View

GOOD_STUFF = "Good Stuff"
PRICED = (*(name.title() for name in ATTRIBUTES), *POWERS)
"""The wishes whose cost the rules give."""

NEW_RUNG = 5
"""The points advised for a step above the top of a ladder."""

_FIELDS = {"item": "items", "Shadow": "shadows", "ally": "allies"}
MOST_WISHES = 30


class Wish(Value):
    name: Annotated[Name, Suggest((*PRICED, GOOD_STUFF))] = Field(title="Wish")
    points: int | None = Field(None, ge=0, le=MOST_POINTS, title="Points")
    kind: Literal["item", "Shadow", "ally", "power"] | None = Field(None, title="Kind")

    @model_validator(mode="after")
    def _has_a_price(self) -> Self:
        if self.points is None and not (self.attribute or self.power):
            near = nearest(self.name, PRICED, likeness=70)
            fix = f"Did you mean “{near}”? If not, say" if near else "Say"
            raise ValueError(f"“{self.name}” has no price. {fix} how many points it is worth.")
        return self

    @property
    def attribute(self) -> str | None:
        return match(self.name, ATTRIBUTES)

    @property
    def power(self) -> str | None:
        return known_power(self.name)

    @property
    def is_stuff(self) -> bool:
        return match(self.name, (GOOD_STUFF, "Stuff")) is not None

    def __str__(self) -> str:
        if self.attribute:
            return f"a step up in {self.attribute.title()}"
        return self.power or (GOOD_STUFF if self.is_stuff else self.name)


class WishList(Value):
    wishes: tuple[Wish, ...] = ()
    bad_stuff: int = 0
    """The most that the character would have in all."""
    skip: bool = False
    """A wish that is out of reach is passed over, instead of saved for."""
    asked: bool = False
    """The GM has asked for a list, and none has come since."""
    untold: tuple[Wish, ...] = ()
    """In the truth only: granted without the player's knowing, so they may be listed again."""


def _describe(update: Update[WishList]) -> Iterator[Shown]:
    was, now = update.before or WishList(), update.after or WishList()
    # A list that only shrinks may tell of an award. Any other is the player's own.
    echo = bool(without(now.wishes, was.wishes))
    wishes = listed(map(str, now.wishes)) or "nothing"
    yield Shown(f"Their wish list: {wishes}", ("wishes",), needed=echo, worded=not echo)
    waits = "waits for" if now.asked else "has"
    yield Shown(f"That the GM {waits} their wish list", needed=True)


WISH_LISTS = Shelf("wish-list", WishList, describe=_describe)
"""By character. A player's copy keeps any wish that was granted without their being told."""


def without(wishes: Sequence[Wish], taken: Sequence[Wish]) -> tuple[Wish, ...]:
    """Less the first wish for the same thing as each of `taken`, whatever points it gives."""
    owed = Counter(fold(str(wish)) for wish in taken)
    left = []
    for wish in wishes:
        owed[fold(str(wish))] -= 1
        if owed[fold(str(wish))] < 0:
            left.append(wish)
    return tuple(left)


def next_rung(held: Attribute, rungs: Sequence[int]) -> Attribute | None:
    """Human, Chaos, Amber, and then each rung in turn. None above the top."""
    if held.level is not Level.AMBER:
        return Attribute(level=Level.CHAOS if held.level is Level.HUMAN else Level.AMBER)
    above = [points for points in rungs if points > held.points]
    return Attribute(points=min(above)) if above else None


def why_not_buyable(wish: Wish, sheet: Character) -> str | None:
    """Why no number of points would buy it."""
    if wish.power in sheet.known_powers:
        return "it is on the sheet already"
    needed = NEEDS.get((wish.power or "").removeprefix("Advanced "))
    return f"it needs {needed}" if needed and needed not in sheet.known_powers else None


def with_gain(sheet: Character, wish: Wish, points: int) -> Character:
    """The sheet with a power or a holding added. A known power costs the campaign's price."""
    if wish.power in sheet.known_powers:
        return sheet
    if wish.power or wish.kind == "power":
        power = Power(name=wish.power) if wish.power else Power(name=wish.name, cost=points)
        return sheet.but(powers=(*sheet.powers, power))
    field = _FIELDS[wish.kind or "item"]
    gain = {"items": Item, "shadows": Shadow}.get(field, Holding)(name=wish.name, cost=points)
    return sheet.but(**{field: (*getattr(sheet, field), gain)})


def cost_of_change(before: Character, after: Character, settings: Settings) -> int:
    """What a change costs. An advanced power so costs only what it adds to the basic one."""
    spent = [sum(line.cost for line in costs(sheet, settings)) for sheet in (before, after)]
    return int(spent[1] - spent[0])


def sheet_holders(view: View) -> list[str]:
    """For the GM: the players who have been shown a sheet, and so have something to advance."""
    return [who for who in view.players() if view.of(who).facts.get(SHEETS, who)]


class AskForWishLists(Command, verb="ask-for-wish-lists"):
    """Each player lists, in secret and in order, what they would spend new points on."""

    label = "Ask for wish lists"

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(sheet_holders(view))

    def decide(self, draft: Draft) -> None:
        for who in sheet_holders(draft.view):
            true, known = draft.truth.one(WISH_LISTS, who), draft.seen_by(who).one(WISH_LISTS, who)
            draft.put(WISH_LISTS, true.but(asked=True), who)
            draft.show(who, WISH_LISTS, known.but(asked=True), who)
            draft.tell(who, "The GM asks for your wish list.")
        draft.headline = "The players are asked for their wish lists."


class HandInWishList(Command, verb="hand-in-wish-list"):
    """What you would spend new points on. Only the GM sees it. It replaces any earlier list."""

    label = "Hand in a wish list"
    by = By.CHARACTER
    paperwork = True

    wishes: tuple[Wish, ...] = Field(
        (),
        max_length=MOST_WISHES,
        title="Wishes",
        description="What you want most comes first. An attribute is one step up its ladder: "
        "list it twice for two. Give points and a kind only for something with no set price.",
    )
    bad_stuff: int = Field(
        0,
        ge=0,
        le=MOST_POINTS,
        title="The most Bad Stuff you would accept",
        description="In all. Good Stuff is spent too, unless you put some on the list.",
    )
    skip: bool = Field(
        False,
        title="Pass over a wish that is out of reach",
        description="Otherwise the points are saved for it.",
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(SHEETS, view.me) is not None

    def decide(self, draft: Draft) -> None:
        who, wishes = draft.actor, counted(len(self.wishes), "wish", "wishes")
        handed = WishList(wishes=self.wishes, bad_stuff=self.bad_stuff, skip=self.skip)
        true, known = draft.truth.one(WISH_LISTS, who), draft.seen_by(who).one(WISH_LISTS, who)
        # What is on their copy and not on the true list was granted without their knowing.
        untold = (*true.untold, *without(known.wishes, (*true.wishes, *true.untold)))
        wanted = without(self.wishes, untold)
        draft.put(WISH_LISTS, handed.but(wishes=wanted, untold=untold), who)
        draft.show(who, WISH_LISTS, handed, who)
        if granted := without(self.wishes, wanted):
            draft.reason(f"Granted already, without their knowing: {listed(map(str, granted))}.")
        draft.tell(who, f"The GM has your list of {wishes}.")
        draft.headline = f"{draft.name(who)} hands in a list of {wishes}."
