"""What a GM sets by her word alone: wounds, fates, the deal and the announcement."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from kolvir.base.words import counted, listed
from kolvir.books.rgb.play.queries import Holder, card_holders, in_mind
from kolvir.books.rgb.play.sheet_setup import redeal
from kolvir.books.rgb.play.shelves import ANNOUNCEMENT, CONTESTS, HANDS, SHEETS, Announcement
from kolvir.books.rgb.play.wounds import (
    full_tracks,
    knows_wounds,
    leave_a_hit_point,
    set_fate,
    show_fate,
    show_wounds,
    wound,
)
from kolvir.books.rgb.rules.cards import NUMBERS
from kolvir.books.rgb.rules.deal import deal, dealt_cards
from kolvir.books.rgb.rules.wounds import Fate, Track
from kolvir.core.blocks import Block
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Pick, Unasked
from kolvir.core.views import EVERYONE, View

ABLE = "able to act"


class RecordWounds(Stamped, verb="record-wounds"):
    """For wounds dealt with real cards, or by the story. Healing is timed from now."""

    label = "Record wounds"
    stamps_gm = True
    reveals = True

    who: Holder = Field(title="Who")
    track: Track = Field(default=Track.PHYSICAL, title="Physical or mental")
    number: int = Field(
        default=1, ge=-4, le=4, title="Wounds", description="A negative number heals."
    )

    def stamp_in(self, view: View) -> str:
        return stamp(view.facts.need(HANDS, self.who).wounds.on(self.track))

    def decide(self, draft: Draft) -> None:
        name = draft.name(self.who)
        self.need_unchanged(draft.view, f"{name}'s wounds changed. Look again.")
        guard = in_mind(draft.truth, self.who)
        if guard and self.track is Track.MENTAL and self.number > 0:
            draft.warn(f"{name} holds {guard} in mind, which stops most attacks in Psyche.")
            if not draft.call_flag("through", "The wound gets through", False):
                draft.headline = f"{guard} held in mind keeps {name} from harm."
                return
        if not knows_wounds(draft, self.who):
            draft.warn(f"{name} has not been shown all of their wounds.")
            if draft.call_flag("show", f"Show {name} all of their wounds", False):
                show_wounds(draft, self.who)
        wound(draft, self.who, self.track, self.number)
        hand = draft.truth.need(HANDS, self.who)
        state = f", and is {hand.fate}" if hand.fate else ""
        draft.headline = f"{name} has {hand.wounds}{state}."


def _fates(view: View) -> dict[str, str]:
    return {fate: fate.capitalize() for fate in (ABLE, *Fate)}


class SetFate(Stamped, verb="set-fate"):
    """Knock someone out, kill them, or bring them back."""

    label = "Change someone's fate"
    stamps_gm = True
    reveals = True

    who: Holder = Field(title="Who")
    fate: Annotated[str, Pick(_fates)] = Field(title="They are")

    def stamp_in(self, view: View) -> str:
        return stamp(view.facts.need(HANDS, self.who).fate)

    def decide(self, draft: Draft) -> None:
        name = draft.name(self.who)
        self.need_unchanged(draft.view, f"{name}'s fate changed. Look again.")
        if self.fate == Fate.DEAD:
            draft.warn(f"This kills {name}.")
        if self.fate == ABLE and full_tracks(draft.truth, self.who):
            leave_a_hit_point(draft, self.who)
            draft.reason(f"{name} gets one hit point back, so that they can act.")
        fate = None if self.fate == ABLE else Fate(self.fate)
        set_fate(draft, self.who, fate)
        # It may be so already, and have been kept from them.
        show_fate(draft, self.who, fate)
        draft.headline = f"{name} is {self.fate}."


class DealRatings(Command, verb="deal-ratings"):
    """Gives everyone ratings within their bands. Kings and Jokers stay where they are."""

    label = "Deal the ratings"
    drafted = True
    reveals = True

    seed: int = Field(
        default=1,
        ge=0,
        le=999_999,
        title="Shuffle number",
        description="Any number. Another number gives another deal.",
    )
    keep: bool = Field(default=False, title="Keep the ratings that are already written")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(card_holders(view))

    def refusal(self, view: View) -> str | None:
        if self.keep:
            return None
        if played := len(view.facts.all(CONTESTS)):
            return f"{counted(played, 'contest')} played so far. A new deal wipes out all swaps."
        sheets = (view.facts.need(SHEETS, who) for who in card_holders(view))
        if written := sum(card.rating in NUMBERS for s in sheets for card in s.cards.values()):
            return f"This deals over {counted(written, 'rating')} already written."
        return None

    def exhibit(self, view: View) -> Sequence[Block]:
        cast = [view.facts.need(SHEETS, who) for who in card_holders(view)]
        return [replace(dealt_cards(deal(cast, self.seed, keep=self.keep), self.seed), title="")]

    def decide(self, draft: Draft) -> None:
        sheets = {who: draft.truth.need(SHEETS, who) for who in card_holders(draft.view)}
        dealt = deal(list(sheets.values()), self.seed, keep=self.keep)
        served = 0
        for (who, before), sheet in zip(sheets.items(), dealt, strict=True):
            new = {
                attribute: card
                for attribute, card in sheet.cards.items()
                if not card.is_face and (not self.keep or before.card(attribute) != card)
            }
            served += bool(new)
            if shown := redeal(draft, who, new):
                cards = listed(f"{card} in {a.title()}" for a, card in shown.items())
                draft.tell(who, f"You are dealt {cards}.")
        if not served:
            raise Impossible("Every card has its rating already.")
        if not self.keep:
            # Reversing an earlier contest must not exchange cards that took no part in it.
            for key, record in draft.truth.all(CONTESTS).items():
                draft.put(CONTESTS, record.but(swap=None), key)
        draft.headline = f"Ratings are dealt to {counted(served, 'character')}."


class Announce(Command, verb="announce"):
    """Stays on every phone and on the projector until the next one."""

    label = "Announce"

    text: Line = Field(default="", title="To everyone")
    typed: Annotated[bool, Unasked(lambda _: True)] = False
    """Set by the GM's forms, where an empty box is a slip. Otherwise no text takes it down."""

    def decide(self, draft: Draft) -> None:
        if self.text:
            draft.publish(ANNOUNCEMENT, Announcement(text=self.text))
            draft.tell(EVERYONE, self.text)
            draft.headline = f"Announced: {self.text}"
        elif self.typed:
            raise Impossible("Type the announcement first. “Take it down” removes the last one.")
        else:
            draft.publish(ANNOUNCEMENT, None)
            draft.headline = "The announcement is down."


class TakeDownAnnouncement(Stamped, verb="take-down-announcement"):
    label = "Take down the announcement"
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(ANNOUNCEMENT) is not None

    def stamp_in(self, view: View) -> str:
        announcement = view.facts.get(ANNOUNCEMENT)
        return stamp(announcement.text if announcement else "")

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view, "The announcement changed. Look again.")
        draft.headline = f"Taken down: {draft.truth.need(ANNOUNCEMENT).text}"
        draft.publish(ANNOUNCEMENT, None)
