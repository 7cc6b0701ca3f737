"""Asking for wish lists, and handing one in."""

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.diceless.play.advancement.wishes import WISH_LISTS, Wish, WishList, without
from kolvir.books.diceless.sheet import MOST_POINTS, SHEETS
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.views import View

MOST_WISHES = 30


def advancing(view: View) -> list[str]:
    """For the GM: the players who have been shown a sheet, and so have something to advance."""
    return [
        who for who in view.cast() if view.is_played(who) and view.of(who).facts.get(SHEETS, who)
    ]


class AskForWishLists(Command, verb="ask-for-wish-lists"):
    """Each player lists, in secret and in order, what they would spend new points on."""

    label = "Ask for wish lists"

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(advancing(view))

    def decide(self, draft: Draft) -> None:
        for who in advancing(draft.view):
            draft.put(WISH_LISTS, draft.truth.one(WISH_LISTS, who).but(asked=True), who)
            draft.show(
                who, WISH_LISTS, draft.seen_by(who).one(WISH_LISTS, who).but(asked=True), who
            )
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
