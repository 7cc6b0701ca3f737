"""The GM's own hand on Feat Points, Tarot piles, wounds, Fortune and Foci."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from kolvir.base.words import listed, match, unknown
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import AnyAttribute, Somebody, character, focus_key, nobles
from kolvir.books.nobles.play.disclosures import contents
from kolvir.books.nobles.play.harm import need_living, wound
from kolvir.books.nobles.play.shelves import FATE, HEALTH, PILES, STRAYS, Health, StrayFocus
from kolvir.books.nobles.play.stamps import LedgerCommand
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE
from kolvir.books.nobles.rules.tarot import TAROT, deck
from kolvir.books.nobles.rules.wounds import WOUNDS, Wound
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS, Focus, Noble
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Name, Pick, Suggest
from kolvir.core.views import View

Cure = Literal["the lightest wound", "everything, even death"]
LIGHTEST, EVERYTHING = get_args(Cure)


class AdjustPoints(LedgerCommand, verb="adjust-points"):
    label = "Give or take Feat Points"
    reveals = True

    who: Somebody = Field(title="Whose")
    attribute: AnyAttribute = Field(default=ASPECT, title="Of")
    change: int = Field(
        default=1, ge=-99, le=99, title="Points", description="Negative to take them."
    )

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        move = feat_points.restore if self.change > 0 else feat_points.pay
        move(draft, self.who, self.attribute, abs(self.change))
        feat_points.follow_change(draft, self.who, self.attribute)
        draft.headline = feat_points.say_left(draft, self.who, self.attribute)


class LowerFortune(Command, verb="lower-fortune"):
    """Nobody is told. Set both numbers to 0 to restore it."""

    label = "Lower Fortune"

    of: tuple[Somebody, ...] = Field(
        default=(), title="Whose", description="Leave empty for every Prince."
    )
    levels: int = Field(default=1, ge=0, le=9, title="Levels lost")
    feat_points: int = Field(default=0, ge=0, le=99, title="Feat Points lost")

    def decide(self, draft: Draft) -> None:
        princes = [who for who in nobles(draft.view) if draft.truth.need(SHEETS, who).prince]
        for who in self.of or princes:
            fate = draft.truth.one(FATE, who)
            lowered = fate.but(fortune_lost=self.levels, fortune_points_lost=self.feat_points)
            draft.put(FATE, lowered, who)
            feat_points.deal_fortune(draft, who)
        whom = listed(map(draft.name, self.of)) or "every Prince"
        by = f"down by {self.levels} in level and {self.feat_points} in Feat Points"
        draft.headline = (
            f"Fortune is {by if self.levels or self.feat_points else 'whole'} for {whom}."
        )


class DealWound(LedgerCommand, verb="deal-wound"):
    """While a heavier box is free, a lighter wound is only a scratch."""

    label = "Deal a wound"
    reveals = True

    wound: Wound = Field(default="light", title="Wound")

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        self.need_unchanged(draft.view)
        draft.headline = wound(draft, self.who, self.wound)


class Heal(LedgerCommand, verb="heal"):
    """The rules set no pace for healing, so it is yours to say."""

    label = "Heal"

    what: Cure = Field(default=LIGHTEST, title="Of")

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        health, name = draft.truth.one(HEALTH, self.who), draft.name(self.who)
        kind = next((kind for kind in WOUNDS if health.marked.get(kind)), None)
        if self.what == EVERYTHING:
            draft.keep_own(HEALTH, Health(), self.who)
            draft.tell(self.who, "You are whole again.")
            draft.headline = f"{name} is whole again."
        elif kind is None:
            raise Impossible(f"{name} has no wound to heal.")
        else:
            marked = health.marked | {kind: health.marked[kind] - 1}
            draft.keep_own(HEALTH, health.but(marked=marked), self.who)
            draft.tell(self.who, f"A {kind} wound has healed.")
            draft.headline = f"{name} is healed of a {kind} wound."


class LayPile(Command, verb="lay-pile"):
    """For a real deck: type a card for each Feat Point left, in place of those that were dealt."""

    label = "Lay a Tarot pile by hand"
    reveals = True

    who: Somebody = Field(title="Whose")
    attribute: AnyAttribute = Field(default=FORTUNE, title="Pile")
    cards: tuple[Annotated[Name, Suggest(tuple(TAROT))], ...] = Field(default=(), title="Cards")

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.one(SETTINGS).tarot

    def decide(self, draft: Draft) -> None:
        if not self.offered(draft.view):
            raise Impossible("This campaign does not use Tarot piles. Turn them on in Settings.")
        known, piles = deck(draft.truth.one(SETTINGS)), draft.truth.one(PILES, self.who).cards
        cards = []
        for typed in self.cards:
            card = match(typed, known) or match(f"The {typed}", known)
            if card is None:
                raise Impossible(unknown(typed, "card", known))
            cards.append(card)
        whose = f"{draft.name(self.who)}’s {self.attribute} pile"
        size = len(piles.get(self.attribute, ()))
        if len(cards) != size:
            raise Impossible(f"{whose} needs {size}, one card for each Feat Point left.")
        feat_points.lay_piles(
            draft, self.who, piles | {self.attribute: tuple(cards)}, [self.attribute]
        )
        draft.headline = f"{whose} holds {listed(cards) or 'nothing'}."


def _foci(facts: Facts) -> dict[str, tuple[str, Noble, Focus]]:
    return {
        focus_key(owner, focus.name): (owner, sheet, focus)
        for owner, sheet in facts.all(SHEETS).items()
        for focus in sheet.foci
    }


def _focus_names(view: View) -> dict[str, str]:
    found = {key: f"{s.name}’s {focus.name}" for key, (_, s, focus) in _foci(view.facts).items()}
    return {key: stray.name for key, stray in view.facts.all(STRAYS).items()} | found


class MoveFocus(Command, verb="move-focus"):
    """Its Gifts, its Feat Points and any levels lodged in it go where it goes."""

    label = "A Focus is lost, stolen or returned"
    reveals = True

    focus: Annotated[str, Pick(_focus_names)] = Field(title="Focus")
    to: Somebody = Field(default="", title="Now held by", description="Nobody, if it is lost.")
    missed: bool = Field(default=True, title="Whoever had it knows that it is gone")
    understood: bool = Field(default=True, title="Whoever has it knows what it can do")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_focus_names(view))

    def decide(self, draft: Draft) -> None:
        key, was = self.focus, draft.truth.get(STRAYS, self.focus)
        stray = _as_stray(*found) if (found := _foci(draft.truth).get(key)) else was
        if stray is None:
            raise Impossible("There is no such Focus now.")
        home = self.to == stray.owner
        draft.put(STRAYS, None if home else stray.but(holder=self.to), key)
        for who in nobles(draft.view):
            if (
                self.missed
                and who != self.to
                and key in character(draft.seen_by(who), who).pools_by_holder
            ):
                lost = StrayFocus(name=stray.name, owner=who) if who == stray.owner else None
                draft.show(who, STRAYS, lost, key)
                draft.tell(who, f"You no longer have {stray.name}.")
                feat_points.show_pools(draft, who)
        if self.to and (home or self.understood):
            draft.show(self.to, STRAYS, None if home else stray.but(owner="", holder=self.to), key)
            holds = "" if home else f" It holds {contents(stray)}."
            draft.tell(self.to, f"You have {stray.name}.{holds}")
            feat_points.show_pools(draft, self.to)
        where = f"with {draft.name(self.to)}" if self.to else "lost"
        draft.headline = f"{draft.name(stray.owner)}’s {stray.name} is {where}."
        draft.reason(f"It holds {contents(stray)}.")


def _as_stray(owner: str, sheet: Noble, focus: Focus) -> StrayFocus:
    return StrayFocus(
        name=focus.name,
        owner=owner,
        gifts=sheet.gifts_in(focus),
        levels={each.attribute: each.levels for each in focus.lodged if each.levels},
        points=dict(pools.focus_pools(sheet, focus)),
    )
