"""Awarding points: a draft of what each list buys, and of what each player is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.diceless.check import budget, has_bare_rank, stuff
from kolvir.books.diceless.play.auction.sheet_ranks import (
    known_sheet,
    rerank,
    show_sheet,
    with_stuff_changed,
)
from kolvir.books.diceless.play.auction.shelves import LADDERS
from kolvir.books.diceless.play.condition import Fate, fate_of
from kolvir.books.diceless.play.own_shadows import follow_sheet
from kolvir.books.diceless.play.wish_lists import (
    NEW_RUNG,
    WISH_LISTS,
    Wish,
    WishList,
    cost_of_change,
    next_rung,
    sheet_holders,
    why_not_buyable,
    with_gain,
)
from kolvir.books.diceless.rules.ladders import JUST_BEHIND
from kolvir.books.diceless.settings import SETTINGS, Settings
from kolvir.books.diceless.sheet import (
    ADVANCEMENT,
    ATTRIBUTES,
    LOWEST_RANK,
    MOST_POINTS,
    SHEETS,
    Attribute,
    Character,
    Contribution,
    stuff_words,
)
from kolvir.core.cast import Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.views import View

_WHAT_IS_TOLD = {
    "gains": "What they gained, with no numbers",
    "advanced": "Only that they have advanced",
    "nothing": "Nothing",
    "all": "Everything, with the numbers",
}


class AwardPoints(Command, verb="award-points"):
    """Kolvir drafts what each wish list buys. You choose what each player is told."""

    label = "Award points"
    drafted = True
    reveals = True

    points: int = Field(ge=0, le=MOST_POINTS, title="Points each")
    to: tuple[Who, ...] = Field((), title="To whom")
    """With nobody, every living player's character."""

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(SHEETS))

    def summary(self, view: View) -> str:
        names = listed(map(view.name, self.to)) or "every player"
        return f"{counted(self.points, 'point')} for {names}"

    def decide(self, draft: Draft) -> None:
        # Everyone climbs the ladders as they stood before, so that the order gives no advantage.
        before, settings = draft.truth, draft.truth.one(SETTINGS)
        results = []
        for who in dict.fromkeys(self.to or sheet_holders(draft.view)):
            sheet = before.get(SHEETS, who)
            if sheet is None or has_bare_rank(sheet):
                draft.warn(f"{draft.name(who)} has no sheet with points, so is left out.")
                continue
            if not self.to and fate_of(draft.view, who) is Fate.DEAD:
                draft.warn(f"{draft.name(who)} is dead, so is left out unless you tick them.")
                continue
            if not draft.view.is_played(who):
                sheet = sheet.but(stuff=sheet.stuff or 0)
            award = _Award(draft, before, who, _with_points(sheet, self.points, settings))
            award.spend()
            results.append(award)
        if not results:
            raise Impossible(
                "Points can go only to someone alive whose sheet has points, not just ranks."
            )
        for name in ATTRIBUTES:
            rerank(draft, name)
        for award in results:
            award.report_ranks()
            award.tell(self.points)
            follow_sheet(draft, award.who, told=True)
        draft.headline = " ".join(award.headline for award in results)


def _with_points(sheet: Character, points: int, settings: Settings) -> Character:
    whole = budget(sheet, settings)
    points = min(points, MOST_POINTS - whole)
    return with_stuff_changed(sheet.but(budget=whole + points), points)


@dataclass
class _Award:
    """One character's part of the draft."""

    draft: Draft
    before: Facts
    who: str
    sheet: Character
    granted: list[Wish] = field(default_factory=list)

    @property
    def settings(self) -> Settings:
        return self.before.one(SETTINGS)

    @property
    def name(self) -> str:
        return self.draft.name(self.who)

    @property
    def stuff(self) -> int:
        return stuff(self.sheet, self.settings) or 0

    @property
    def headline(self) -> str:
        gains = listed(map(str, self.granted)) or "nothing but Stuff"
        return f"{self.name} gains {gains}, and has {stuff_words(self.stuff)} Stuff."

    def spend(self) -> None:
        """Goes down the list while the points, and the Bad Stuff that is accepted, last."""
        draft, wishes = self.draft, self.before.one(WISH_LISTS, self.who)
        floor, saving = -wishes.bad_stuff, False
        draft.reason(self._stuff_reason(wishes))
        if wishes.asked:
            draft.warn(f"{self.name} has yet to hand in the wish list that you asked for.")
        for place, wish in enumerate(wishes.wishes):
            key, what = f"{self.who}-{place}", f"{self.name}, {wish}"
            if why := why_not_buyable(wish, self.sheet):
                draft.reason(f"{what}: {why}.")
                continue
            bought, cost = self._priced(wish, key)
            # Good Stuff is bought by leaving points unspent: it raises the floor.
            kept = max(floor, 0) + cost if wish.is_stuff else floor
            short = kept - (self.stuff if wish.is_stuff else self.stuff - cost)
            affordable = short <= 0 and not saving
            granted = draft.call_flag(key, f"{what} ({counted(cost, 'point')})", affordable)
            if granted:
                self.granted.append(wish)
                self.sheet = bought if wish.is_stuff else with_stuff_changed(bought, -cost)
                floor = kept
                if short > 0:
                    draft.warn(f"{what}: that is {counted(short, 'point')} more than they accept.")
            elif saving:
                draft.reason(f"{what}: the points are saved for an earlier wish.")
            elif short > 0:
                draft.otherwise(f"{counted(short, 'point')} more would buy {self.name} {wish}.")
                saving = not wishes.skip
        draft.put(SHEETS, self.sheet, self.who)
        if self.granted:
            draft.put(WISH_LISTS, _less_granted(wishes, self.granted), self.who)

    def report_ranks(self) -> None:
        """Once the ladders are worked out afresh."""
        was, now = self.before.need(SHEETS, self.who), self.draft.truth.need(SHEETS, self.who)
        for name in dict.fromkeys(wish.attribute for wish in self.granted if wish.attribute):
            rise = f"{now.attribute(name)} (it was {was.attribute(name)})"
            self.draft.reason(f"{self.name}’s {name.title()} becomes {rise}.")

    def tell(self, points: int) -> None:
        draft, who = self.draft, self.who
        chosen = draft.call(f"{who}-told", f"What {self.name} is told", "gains", _WHAT_IS_TOLD)
        wishes = draft.truth.get(WISH_LISTS, who)
        if wishes and chosen != "gains":
            wishes = wishes.but(untold=() if chosen == "all" else (*wishes.untold, *self.granted))
            draft.put(WISH_LISTS, wishes, who)
        if chosen == "advanced":
            draft.tell(who, "You have advanced. You do not know how far.")
        elif chosen == "gains":
            self._tell_gains()
        elif chosen == "all":
            # The numbers are told, but not what the GM has written in the notes.
            known = known_sheet(draft, who)
            show_sheet(draft, who, self.sheet.but(name=known.name, notes=known.notes))
            draft.show(who, WISH_LISTS, wishes, who)
            draft.tell(who, f"You are awarded {counted(points, 'point')}.")
            draft.tell(who, _in_full(known_sheet(draft, who), self.settings))

    def _stuff_reason(self, wishes: WishList) -> str:
        has = f"With the award, {self.name} has {stuff_words(self.stuff)} Stuff"
        if not wishes.wishes:
            return f"{has}, and no wishes to spend it on."
        return f"{has}, and would accept {wishes.bad_stuff or 'no'} Bad Stuff."

    def _priced(self, wish: Wish, key: str) -> tuple[Character, int]:
        """The sheet with the wish granted, and what that costs."""
        if wish.attribute:
            bought = self.sheet.but(**{wish.attribute: self._step_up(wish.attribute, key)})
        elif wish.is_stuff:
            return self.sheet, wish.points or 0
        elif wish.power:
            bought = with_gain(self.sheet, wish, 0)
        else:
            points = self._points(key, f"{self.name}, the price of {wish}", wish.points or 0)
            bought = with_gain(self.sheet, wish, points)
        return bought, cost_of_change(self.sheet, bought, self.settings)

    def _step_up(self, name: str, key: str) -> Attribute:
        held, ranks = self.sheet.attribute(name), _rungs(self.before, name)
        step = next_rung(held, list(ranks))
        if step is None:
            more = self._points(key, f"{self.name}, a new top rung in {name.title()}", NEW_RUNG)
            return Attribute(points=min(held.points + more, MOST_POINTS), rank=held.rank and 1)
        holder = ranks.get(step.points)
        return step.but(rank=holder and min(int(holder) + JUST_BEHIND, LOWEST_RANK))

    def _points(self, key: str, label: str, advised: int) -> int:
        return max(0, min(self.draft.call_number(f"{key}-points", label, advised), MOST_POINTS))

    def _tell_gains(self) -> None:
        """The player's copy keeps its Stuff and attributes, which would give the award away."""
        draft, who = self.draft, self.who
        known = gained = known_sheet(draft, who)
        for wish in self.granted:
            if not (wish.attribute or wish.is_stuff):
                gained = with_gain(gained, wish, wish.points or 0)
        if cost := cost_of_change(known, gained, self.settings):
            gained = _paid_by_advancement(gained, cost)
        show_sheet(draft, who, gained)
        if wishes := draft.seen_by(who).get(WISH_LISTS, who):
            draft.show(who, WISH_LISTS, _less_granted(wishes, self.granted), who)
        gains = listed(map(str, self.granted))
        unmet = ", but no wish of yours has come true yet" if wishes and wishes.wishes else ""
        news = f", and gain {gains}" if gains else unmet
        draft.tell(who, f"You have advanced{news}.")


def _rungs(truth: Facts, name: str) -> Mapping[int, float | None]:
    """The points of each rung, with its rank. With no auction, each sheet's points are a rung."""
    if ladder := truth.get(LADDERS, name):
        return {points: rank for rank, points in enumerate(ladder.heights, 1)}
    held = [sheet.attribute(name) for sheet in truth.all(SHEETS).values()]
    worst_first = sorted(held, key=lambda one: -(one.rank or LOWEST_RANK))
    return {one.points: one.rank for one in worst_first if one.points}


def _less_granted(wishes: WishList, granted: Sequence[Wish]) -> WishList:
    """Unlike `wish_lists.without`, it tells apart two wishes that differ only in points."""
    left = list(wishes.wishes)
    for wish in granted:
        if wish in left:
            left.remove(wish)
    return wishes.but(wishes=tuple(left))


def _paid_by_advancement(sheet: Character, cost: int) -> Character:
    others = [given for given in sheet.contributions if given.name != ADVANCEMENT]
    cost += sum(given.returns or 0 for given in sheet.contributions if given not in others)
    paid = Contribution(name=ADVANCEMENT, returns=max(0, min(cost, MOST_POINTS)))
    return sheet.but(contributions=(*others, paid))


def _in_full(sheet: Character, settings: Settings) -> str:
    things = (*sheet.items, *sheet.shadows, *sheet.allies)
    parts = [
        *(f"{name.title()} {sheet.attribute(name)}" for name in ATTRIBUTES),
        *(power.name for power in sheet.powers),
        *(thing.name for thing in things),
        f"{stuff_words(stuff(sheet, settings) or 0)} Stuff",
    ]
    return f"Of {budget(sheet, settings)} points, you now have: {'; '.join(parts)}."
