"""Where a player's sheet contradicts the auction."""

from collections.abc import Iterator

from kolvir.base.words import listed
from kolvir.books.diceless.play.auction.shelves import AUCTION, public_ladders
from kolvir.books.diceless.rules.ladders import Ladder
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS, Attribute, Character, Level
from kolvir.core.sheets import Problem
from kolvir.core.views import View


def contradiction(name: str, attribute: Attribute, ladder: Ladder, who: str) -> str | None:
    what, bid = name.title(), ladder.bids.get(who, 0)
    if bid and attribute.level is not Level.AMBER:
        return f"Only someone who did not bid may sell down, and {bid} was bid for {what}."
    if attribute.points < bid:
        return f"Every bid is spent: {what} needs at least the {bid} that was bid for it."
    if not attribute.ranked or attribute.points in ladder.heights:
        return None
    if not ladder.rungs:
        return f"Nobody bid for {what}, so it has no rung to buy."
    rungs = listed((str(points) for points in ladder.heights if points >= bid), "or")
    return f"Only an existing rung can be bought: the points in {what} must be {rungs}."


def against_auction(sheet: Character, view: View) -> Iterator[Problem]:
    """Judged from the player's own view. Whatever the GM has already allowed them stands."""
    known, auction = view.facts.get(SHEETS, view.me), view.facts.get(AUCTION)
    ladders = public_ladders(view)
    for name in ATTRIBUTES:
        attribute = sheet.attribute(name)
        if known and same_but_for_rank(attribute, known.attribute(name)):
            continue
        if name in ladders:
            if why := contradiction(name, attribute, ladders[name], view.me):
                yield Problem("error", why, (name,))
        elif auction and attribute.ranked:
            why = f"{name.title()} has yet to be sold at the auction. Leave its points out for now."
            yield Problem("error", why, (name,))


def same_but_for_rank(one: Attribute, other: Attribute) -> bool:
    """With points, the rank is Kolvir's to work out."""
    return one == other or (one.points > 0 and one.points == other.points)
