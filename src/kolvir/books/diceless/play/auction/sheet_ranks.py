"""Keeps the sheets in step with the ladders.

Once an attribute has a ladder, ranks follow from points: on the true ladder for a true sheet,
and on the public one for its owner's copy, which so betrays nobody's secret move.
"""

from collections.abc import Mapping

from kolvir.books.diceless.play.auction.sheet_checks import contradiction
from kolvir.books.diceless.play.auction.shelves import LADDERS, public_ladders
from kolvir.books.diceless.rules.ladders import Ladder, true_ladder
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import MOST_POINTS, SHEETS, Attribute, Character, ordinal
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE


def _with_attribute(
    draft: Draft, who: str, sheet: Character, name: str, new: Attribute
) -> Character:
    """The sheet with an attribute changed. A player pays out of any Stuff that it states."""
    settings = draft.truth.one(SETTINGS)
    cost = settings.cost(new) - settings.cost(sheet.attribute(name))
    return with_stuff_changed(sheet.but(**{name: new}), -cost if draft.view.is_played(who) else 0)


def with_stuff_changed(sheet: Character, change: int) -> Character:
    """Stuff that is not stated follows from the balance by itself."""
    if sheet.stuff is None:
        return sheet
    return sheet.but(stuff=max(-MOST_POINTS, min(sheet.stuff + change, MOST_POINTS)))


def true_sheet(draft: Draft, who: str) -> Character:
    """A player who has yet to write a sheet starts from a blank one."""
    return draft.truth.get(SHEETS, who) or Character(name=draft.name(who))


def known_sheet(draft: Draft, who: str) -> Character:
    return draft.seen_by(who).get(SHEETS, who) or Character(name=draft.name(who))


def show_sheet(draft: Draft, who: str, sheet: Character) -> None:
    """Gives its owner a copy, ranked on the public ladders."""
    ladders = public_ladders(draft.view)
    ranked = {name: ladder.ranked(who, sheet.attribute(name)) for name, ladder in ladders.items()}
    draft.show(who, SHEETS, sheet.but(**ranked), who)


def set_attribute(draft: Draft, who: str, name: str, new: Attribute, told: bool) -> None:
    draft.put(SHEETS, _with_attribute(draft, who, true_sheet(draft, who), name, new), who)
    if told:
        show_sheet(draft, who, _with_attribute(draft, who, known_sheet(draft, who), name, new))
    rerank(draft, name)


def rerank(draft: Draft, name: str) -> None:
    """Works out the true ladder of an attribute, and every true rank on it. Tells nobody."""
    public = draft.seen_by(EVERYONE).get(LADDERS, name)
    if public is None:
        return
    sheets = draft.truth.all(SHEETS)
    points = {who: sheet.attribute(name).points for who, sheet in sheets.items()}
    ladder = true_ladder(public, draft.truth.one(LADDERS, name), points)
    draft.put(LADDERS, ladder, name)
    for who, sheet in sheets.items():
        ranked = ladder.ranked(who, sheet.attribute(name))
        if ranked != sheet.attribute(name):
            draft.put(SHEETS, sheet.but(**{name: ranked}), who)


def sell_attribute(draft: Draft, name: str, bids: Mapping[str, int], afresh: bool) -> None:
    """Makes final bids the public ladder, and puts them on their bidders' sheets.

    Unless `afresh`, a sheet that is already above its bid has bought up, and keeps its points.
    """
    earlier = draft.seen_by(EVERYONE).one(LADDERS, name).bids
    draft.show(EVERYONE, LADDERS, Ladder.of(bids), name)

    def with_bid(sheet: Character, who: str) -> Character:
        held, bid = sheet.attribute(name), bids.get(who, 0)
        bought_up = not afresh and held.points > bid and held.points != earlier.get(who)
        if bought_up or not (bid or held.ranked):
            return sheet
        return _with_attribute(draft, who, sheet, name, Attribute(points=bid))

    for who in {**earlier, **bids}:
        draft.put(SHEETS, with_bid(true_sheet(draft, who), who), who)
        show_sheet(draft, who, with_bid(known_sheet(draft, who), who))
    for who in draft.truth.all(SHEETS):
        if known := draft.seen_by(who).get(SHEETS, who):
            show_sheet(draft, who, known)
    rerank(draft, name)


def sheet_saved(draft: Draft, who: str, before: Character | None, told: bool) -> None:
    """Holds a new or edited sheet to the auction, and gives it its ranks."""
    for name, public in public_ladders(draft.view).items():
        saved = draft.truth.need(SHEETS, who).attribute(name)
        earlier = before.attribute(name) if before else Attribute()
        if saved == earlier:
            continue
        bid = public.bids.get(who, 0)
        # Judged by the sheet as its player sent it, since the true one may hold a secret edit.
        is_short = draft.actor == who and known_sheet(draft, who).attribute(name).points < bid
        if is_short and _keeps_bid(draft, name, bid):
            set_attribute(draft, who, name, Attribute(points=bid), told)
            draft.tell(who, f"Your bid of {bid} for {name.title()} stays on your sheet.")
            continue
        rerank(draft, name)
        # What a player sends has been checked already, by `against_auction`.
        if draft.actor != who:
            _advise(draft, who, name, saved, earlier, public)
    if told and (known := draft.seen_by(who).get(SHEETS, who)):
        show_sheet(draft, who, known)


def _keeps_bid(draft: Draft, name: str, bid: int) -> bool:
    """A sheet that was sent before the hammer fell may be approved after it."""
    return draft.call_flag(f"keep-{name}", f"Keep the bid of {bid} for {name.title()}", True)


def _advise(
    draft: Draft, who: str, name: str, saved: Attribute, earlier: Attribute, public: Ladder
) -> None:
    sheet = draft.truth.need(SHEETS, who)
    bound = draft.view.is_played(who) and saved.but(rank=None) != earlier.but(rank=None)
    if bound and (why := contradiction(name, saved, public, who)):
        draft.warn(f"{sheet.name}: {why}")
    rank = sheet.attribute(name).rank
    if rank is None or not saved.points:
        return
    placed = (
        f"{sheet.name}’s {saved.points} in {name.title()} is {ordinal(rank)} on the true ladder"
    )
    if saved.rank in (None, earlier.rank, rank, public.rank(who, saved.points)):
        draft.reason(f"{placed}.")
    else:
        draft.warn(f"{placed}, not {ordinal(saved.rank or rank)} as the sheet says.")
