"""Where a player's sheet contradicts the auction, and what in it only the GM may allow."""

from collections.abc import Iterator

from kolvir.base.words import listed
from kolvir.books.diceless.check import returned, stuff
from kolvir.books.diceless.play.auction.shelves import AUCTION, BUYING, lots_in, public_ladders
from kolvir.books.diceless.rules.ladders import Ladder
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import (
    ADVANCEMENT,
    ATTRIBUTES,
    SHEETS,
    Attribute,
    Character,
    Level,
    stuff_words,
)
from kolvir.core.sheets import Problem
from kolvir.core.views import View


def contradiction(name: str, attribute: Attribute, ladder: Ladder, who: str) -> str | None:
    """Why the auction that left this ladder does not allow a player that attribute, if so."""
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
    yield from _against_lots(sheet, known, view)


def _against_lots(sheet: Character, known: Character | None, view: View) -> Iterator[Problem]:
    for name, lot in lots_in(view).items():
        stated, bid = sheet.bid_for(name), lot.bids.get(view.me, 0)
        if sum(one.name.casefold() == name.casefold() for one in sheet.lots) > 1:
            yield Problem("error", f"{name} is listed twice. Keep one.")
        if stated == (known.bid_for(name) if known else None):
            continue
        if not bid and stated:
            yield Problem("error", f"No bid of yours stands for {name}. Take it off the sheet.")
        elif bid and (
            not stated or (stated.cost, stated.outbid) != (bid, view.me not in lot.winners)
        ):
            lost = "" if view.me in lot.winners else ", outbid"
            yield Problem("error", f"Every bid is spent: the lot bids need “{name}: {bid}{lost}”.")


def same_but_for_rank(one: Attribute, other: Attribute) -> bool:
    """With points, the rank is Kolvir's to work out."""
    return one == other or (one.points > 0 and one.points == other.points)


def needs_granting(before: Character, after: Character, view: View) -> Iterator[str]:
    """Warnings of the changes in a player's new sheet that are the GM's to allow."""
    settings = view.facts.one(SETTINGS)
    for name in () if view.facts.get(BUYING) else public_ladders(view):
        was, now = (sheet.attribute(name).but(rank=None) for sheet in (before, after))
        if was != now:
            move = "buy-up" if settings.cost(now) > settings.cost(was) else "sale"
            yield f"{name.title()} goes from {was} to {now}: a {move} while buy-ups are closed."
    had, has = (stuff(sheet, settings) or 0 for sheet in (before, after))
    if has < had < 0:
        yield f"They had {stuff_words(had)} Stuff, and this leaves {stuff_words(has)} Stuff."
    is_first_sheet = before == Character(name=before.name)
    for given in after.contributions:
        if is_first_sheet and returned(given, settings) > settings.contribution:
            yield f"{given.name} returns {given.returns} points, not {settings.contribution}."
    if any(g.name == ADVANCEMENT and g not in before.contributions for g in after.contributions):
        yield f"The sheet claims points as “{ADVANCEMENT}”, which are yours to award."
