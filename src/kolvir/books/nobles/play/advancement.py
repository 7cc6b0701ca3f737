"""Codes, Experience, and what it buys."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import counted, listed, nearest, unknown
from kolvir.books.nobles.check import audit, total_cost
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import Somebody, nobles
from kolvir.books.nobles.play.shelves import EXPERIENCE, FATE, STAKES, Experience, Stakes
from kolvir.books.nobles.play.stamps import GmStamped, LedgerCommand
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.rules.attributes import (
    ALL_PILLARS,
    ALL_WAYS,
    ASPECT,
    FORTUNE,
    MISSPELT,
    Attribute,
)
from kolvir.books.nobles.settings import SETTINGS, Settings
from kolvir.books.nobles.sheet import CODES, SHEETS, Noble, Pillar, Way
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import stamp
from kolvir.core.values import Line, Suggest, Unasked
from kolvir.core.views import EVERYONE, View

EXPERIENCE_PER_POINT = 4
USUAL_AWARD = 3
Purchase = Literal["a level", "a Feat Point", "a creation point to keep", "a stroke of Fortune"]


class JudgeCode(LedgerCommand, verb="judge-code"):
    """Serving a Code restores a Fortune Feat Point. Breaking one of its rules costs one."""

    label = "A Code kept or broken"

    conduct: Literal["served", "broken"] = Field(default="served", title="The Code was")
    code: Annotated[Line, Suggest(CODES)] = Field(default="", title="Which Code")

    def refusal(self, view: View) -> str | None:
        has_one = view.facts.need(SHEETS, self.who).codes
        return None if has_one else f"{view.name(self.who)} has no Code."

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        change = feat_points.restore if self.conduct == "served" else feat_points.pay
        change(draft, self.who, FORTUNE, 1)
        feat_points.deal_fortune(draft, self.who)
        code = f"the Code “{self.code}”" if self.code else "a Code"
        account = feat_points.say_left(draft, self.who, FORTUNE)
        draft.headline = f"{draft.name(self.who)} has {self.conduct} {code}. {account}"


class SetStakes(Command, verb="set-stakes"):
    """The backstabbing variant: everyone is told how few points there are to fight over."""

    label = "Play for a pot of Experience"

    total: int = Field(default=10, ge=0, le=999, title="Points in all", description="0 ends it.")

    def decide(self, draft: Draft) -> None:
        draft.publish(STAKES, Stakes(total=self.total, left=self.total) if self.total else None)
        draft.headline = "Experience is no longer fought over."
        if self.total:
            pot = counted(self.total, "Experience Point")
            draft.headline = f"This session is played for {pot} in all, judged by your Codes."
        draft.tell(EVERYONE, draft.headline)


def _experience_stamps(view: View, whose: Iterable[str]) -> str:
    return " ".join(stamp(who, view.facts.one(EXPERIENCE, who)) for who in whose)


class ExperienceCommand(GmStamped):
    moved_on = "Their Experience has changed since you saw it. Look again."

    seen: Annotated[str, Unasked(lambda view: _experience_stamps(view, nobles(view)))] = ""


class AwardExperience(ExperienceCommand, verb="award-experience"):
    """One to three points a session, for living up to a Code."""

    label = "Award Experience"

    to: tuple[Somebody, ...] = Field(title="To", min_length=1)
    points: int = Field(default=1, ge=1, le=99, title="Points each")
    told: bool = Field(default=True, title="They are told")

    def stamp_in(self, view: View) -> str:
        return _experience_stamps(view, self.to)

    def summary(self, view: View) -> str:
        earned = counted(self.points, "Experience Point")
        return f"Award {earned} to {listed(map(view.name, self.to))}."

    def refusal(self, view: View) -> str | None:
        stakes = view.facts.get(STAKES)
        if stakes and self.points * len(set(self.to)) > stakes.left:
            return f"The pot has only {counted(stakes.left, 'point')} left."
        if not stakes and self.points > USUAL_AWARD:
            return f"A session earns 1 to {USUAL_AWARD} points."
        return None

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        earned, winners = counted(self.points, "Experience Point"), list(dict.fromkeys(self.to))
        for who in winners:
            add_experience(draft, who, self.points, self.told)
            if self.told:
                draft.tell(who, f"You earn {earned}.")
        if stakes := draft.truth.get(STAKES):
            draft.put(STAKES, stakes.but(left=max(stakes.left - self.points * len(winners), 0)))
        draft.headline = f"{earned} to {listed(map(draft.name, winners))}."


class SpendExperience(ExperienceCommand, verb="spend-experience"):
    """Four Experience Points make a creation point. One makes a Fortune Feat Point for one use."""

    label = "Spend Experience"
    reveals = True

    who: Somebody = Field(title="Whose")
    buy: Purchase = Field(
        default="a level",
        title="On",
        description="A level costs 12, or 4 in a lesser Way. A Feat Point costs 4, for good. "
        "A stroke of Fortune costs 1, and is used once. "
        "For a Gift, buy creation points at 4 each, and then edit the sheet.",
    )
    attribute: Attribute = Field(
        default=ASPECT, title="In which Attribute", description="For a level or a Feat Point."
    )
    told: bool = Field(default=False, title="The player is told")

    def stamp_in(self, view: View) -> str:
        return _experience_stamps(view, [self.who])

    @property
    def _what(self) -> str:
        of = f" of {self.attribute}" if self.buy in ("a level", "a Feat Point") else ""
        return f"{self.buy}{of}"

    def summary(self, view: View) -> str:
        return f"{view.name(self.who)} spends Experience on {self._what}."

    def refusal(self, view: View) -> str | None:
        sheet, settings = view.facts.need(SHEETS, self.who), view.facts.one(SETTINGS)
        has, price = view.facts.one(EXPERIENCE, self.who).points, self._price(sheet)
        if price > has:
            return f"That takes {counted(price, 'Experience Point')}, and {sheet.name} has {has}."
        if self.buy == "a level" and self.attribute not in sheet.known_attributes():
            self._bought(sheet)  # Raises if the name is a misspelling.
            return f"{self.attribute} would be a new Way of your own."
        before = {problem.message for problem in audit(sheet, settings).problems}
        after = audit(self._improved(sheet, settings), settings).problems
        faults = (p.message for p in after if p.severity == "error" and p.message not in before)
        return " ".join(faults) or None

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        who, settings = self.who, draft.truth.one(SETTINGS)
        sheet = draft.truth.need(SHEETS, who)
        price = self._price(sheet)
        add_experience(draft, who, -price, self.told)
        draft.put(SHEETS, self._improved(sheet, settings), who)
        if self.buy == "a stroke of Fortune":
            fate = draft.truth.one(FATE, who)
            draft.put(FATE, fate.but(luck=fate.luck + 1), who)
        feat_points.deal_fortune(draft, who)
        what, paid = self._what, counted(price, "Experience Point")
        draft.headline = (
            f"{sheet.name} gains {what} for {paid}{'' if self.told else ', in secret'}."
        )
        if self.told:
            # Their own copy is improved, so that earlier secret gains stay secret.
            known = draft.seen_by(who).need(SHEETS, who)
            draft.show(who, SHEETS, self._improved(known, settings), who)
            draft.tell(who, f"You gain {what} for {paid}.")
            feat_points.show_pools(draft, who)

    def _bought(self, sheet: Noble) -> Noble:
        if self.buy == "a level":
            return _with_level(sheet, self.attribute)
        return _with_feat_point(sheet, self.attribute) if self.buy == "a Feat Point" else sheet

    def _creation_points(self, sheet: Noble) -> int:
        if self.buy == "a creation point to keep":
            return 1
        return total_cost(self._bought(sheet)) - total_cost(sheet)

    def _price(self, sheet: Noble) -> int:
        if self.buy == "a stroke of Fortune":
            return 1
        return self._creation_points(sheet) * EXPERIENCE_PER_POINT

    def _improved(self, sheet: Noble, settings: Settings) -> Noble:
        if self.buy == "a stroke of Fortune":
            return sheet
        budget = sheet.budget_in(settings)
        grown = self._bought(sheet).but(budget=budget + self._creation_points(sheet))
        try:
            return Noble.model_validate(grown.model_dump())
        except ValueError:
            raise Impossible("That is past what a sheet can hold.") from None


def _with_level(sheet: Noble, name: str) -> Noble:
    if name in (ASPECT, FORTUNE):
        return sheet.but(**{name.lower(): sheet.levels()[name] + 1})
    known = sheet.known_attributes()
    if name in (ALL_PILLARS, ALL_WAYS) or (name not in known and nearest(name, known, MISSPELT)):
        raise Impossible(unknown(name, "Attribute", known))
    if name in sheet.levels():
        grown = sheet.but(
            pillars=tuple(p.but(level=p.level + (p.name == name)) for p in sheet.pillars),
            ways=tuple(w.but(level=w.level + (w.name == name)) for w in sheet.ways),
        )
    elif pools.is_pillar(sheet, name):
        grown = sheet.but(pillars=(*sheet.pillars, Pillar(name=name, level=1)))
    else:
        grown = sheet.but(ways=(*sheet.ways, Way(name=name, level=1)))
    return pools.with_pools_of(sheet, grown)


def _with_feat_point(sheet: Noble, name: str) -> Noble:
    """Lists the whole group, so that the new point is not taken from its free ones."""
    group = next((each for each in pools.groups(sheet) if name in each.pools), None)
    if group is None:
        raise Impossible(f"{sheet.name} needs a level of {name} before its Feat Points.")
    return pools.with_group_listed(sheet, group.name, group.pools | {name: group.pools[name] + 1})


def add_experience(draft: Draft, who: str, change: int, told: bool) -> None:
    true = draft.truth.one(EXPERIENCE, who).points
    draft.put(EXPERIENCE, Experience(points=max(true + change, 0)), who)
    if told:
        known = draft.seen_by(who).one(EXPERIENCE, who).points
        draft.show(who, EXPERIENCE, Experience(points=max(known + change, 0)), who)
