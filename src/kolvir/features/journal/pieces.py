"""Handing in a diary or Trump art, what it earns, and making a portrait of it."""

from collections.abc import Sequence
from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.base.words import capitalised, fold
from kolvir.core.blocks import Block, Text
from kolvir.core.book_command import BookCommand
from kolvir.core.cast import CAST, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.journals import PieceKind
from kolvir.core.pages import LOOKS, Markdown
from kolvir.core.pictures import Picture
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Line, Pick, Value, Words
from kolvir.core.views import EVERYONE, View
from kolvir.features.cast.looks import save_look
from kolvir.features.journal.debts import debts_in, duties, unpaid
from kolvir.features.journal.shelves import (
    DEBTS,
    EVENINGS,
    NOUNS,
    PIECES,
    REWARDS,
    SHARED_PIECES,
    Debt,
    Piece,
    Rewards,
    WhichEvening,
    credited,
    under_way,
)
from kolvir.features.pages.prose import passages, plain_text

_SHARED = Field(
    False, title="The whole table may see it", description="Otherwise only the GM does."
)


class Diary(Value):
    evening: WhichEvening = Field("", title="For")
    title: Line = Field("", title="Title")
    text: Markdown = Field(
        title="Your words",
        min_length=1,
        description="*Italics*, **bold**, and a # before a heading.",
    )
    shared: bool = _SHARED


class Art(Value):
    evening: WhichEvening = Field("", title="For")
    title: Line = Field("", title="Title")
    of: Who = Field("", title="Whom it shows")
    picture: Picture = Field(title="The picture", min_length=1)
    text: Words = Field("", title="A word about it")
    shared: bool = _SHARED


def keeps_journals(book: AnyBook, view: View) -> bool:
    """Whether evenings and journals are any part of this player's game."""
    facts = view.facts
    return bool(facts.all(EVENINGS) or duties(book, view) or facts.all(SHARED_PIECES))


class HandIn(BookCommand):
    """The work is one group. So all of it can be changed if it is sent back, and neither the log
    nor its maker's story repeats the text."""

    by = By.CHARACTER
    drafted = True
    reveals = True
    paperwork = True
    replaces_returned = False
    listed = False
    kind: ClassVar[PieceKind]

    work: Diary | Art

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.by_gm or keeps_journals(cls.book, view)

    def summary(self, view: View) -> str:
        return capitalised(self._piece(view.me).named)

    def exhibit(self, view: View) -> Sequence[Block]:
        paragraphs = (plain_text(paragraph) for paragraph, _ in passages(self.work.text))
        return [Text(paragraph) for paragraph in paragraphs if paragraph]

    def decide(self, draft: Draft) -> None:
        who, key = draft.actor, draft.new_id("piece")
        piece = self._piece(who).but(at=draft.now)
        if not draft.truth.get(EVENINGS, piece.evening):
            piece = piece.but(evening="")
        draft.tell(who, f"The GM accepts your {piece.named}.")
        if debt := _debt_paid(draft, piece):
            draft.confide(DEBTS, None, debt.key, to=[who])
            piece = piece.but(settles=debt.name)
        reward = _reward(draft, piece)
        draft.put(PIECES, piece.but(reward=reward), key)
        draft.show(who, PIECES, piece, key)
        if self.work.shared:
            _share(draft, key, piece)
        else:
            draft.reason("It is for your eyes only.")
        if piece.of and draft.truth.get(CAST, piece.of):
            label = f"It becomes {draft.name(piece.of)}’s portrait"
            if draft.call_flag("portrait", label, False):
                _make_portrait(draft, key, piece.of)
        draft.headline = f"{credited(draft.view, piece)} is accepted{reward and ', for '}{reward}."

    def _piece(self, who: str) -> Piece:
        return Piece(kind=self.kind, who=who, at=0, **self.work.model_dump(exclude={"shared"}))


class HandInDiary(HandIn, verb="hand-in-diary"):
    """Or a log, a letter or a poem. The GM reads it first."""

    label = "Hand in a diary"
    kind = "diary"

    work: Diary = Field(title="Diary")


class HandInArt(HandIn, verb="hand-in-art"):
    """A drawing, or a photo of one. The GM sees it first."""

    label = "Hand in Trump art"
    kind = "art"

    work: Art = Field(title="Trump art")


def _debt_paid(draft: Draft, piece: Piece) -> Debt | None:
    who, evening = piece.who, piece.evening
    owed = [debt for debt in debts_in(draft.view) if (debt.who, debt.evening) == (who, evening)]
    if evening and evening == under_way(draft.view):
        coming = unpaid(draft, who, evening, duties(draft.book, draft.view.of(who)))
        owed += [debt for debt in coming if all(debt.kind != one.kind for one in owed)]
    debts = {debt.name: debt for debt in owed if debt.kind == piece.kind}
    if len(debts) < 2:
        return next(iter(debts.values()), None)
    named = (name for name in debts if fold(name) in fold(piece.title))
    plainest = min(debts, key=lambda name: fold(NOUNS[piece.kind]) not in fold(name))
    options = {name: name for name in debts}
    return debts[draft.call("settles", "It counts as", next(named, plainest), options)]


def _reward(draft: Draft, piece: Piece) -> str:
    rules, rewards, who = draft.book.journals(), draft.truth.one(REWARDS), piece.who
    earlier = ((one.who, one.kind, one.evening) for one in draft.truth.all(PIECES).values())
    is_usual = False
    if piece.settles in rules.pledges(draft.view.of(who)):
        draft.reason(f"It meets the pledge “{piece.settles}”, which already earned points.")
    elif piece.evening and (who, piece.kind, piece.evening) in earlier:
        draft.reason(f"You have accepted one of theirs for evening {piece.evening} already.")
    else:
        is_usual = True
        draft.reason("The reward is a house rule. Set it under Evenings.")
    if rules.unit:
        return rules.reward(draft, who, getattr(rewards, piece.kind) * is_usual)
    favour = draft.call_text("favour", "A favour that it earns", rewards.favour * is_usual).strip()
    if favour:
        draft.tell(who, f"It earns you this: {favour}")
    return favour and f"“{favour}”"


def _share(draft: Draft, key: str, piece: Piece) -> None:
    table = draft.view.of(EVERYONE)
    maker = piece.who if table.facts.get(CAST, piece.who) else ""
    copy = piece.but(who=maker, of="", settles="")
    draft.show(EVERYONE, SHARED_PIECES, copy, key)
    draft.tell(EVERYONE, f"{credited(table, copy)} is under Evenings.")


def _make_portrait(draft: Draft, key: str, who: str) -> None:
    piece = draft.truth.need(PIECES, key)
    if not draft.seen_by(EVERYONE).get(SHARED_PIECES, key):
        draft.warn(f"It is for your eyes only, and all who know {draft.name(who)} would see it.")
    save_look(draft, who, draft.truth.one(LOOKS, who).but(picture=piece.picture))


def accepted_art(view: View) -> dict[str, str]:
    pieces = view.facts.all(PIECES).items()
    return {key: credited(view, piece) for key, piece in pieces if piece.picture}


class MakePortrait(Command, verb="make-portrait"):
    """It becomes the picture on their Trump, and beside their speech."""

    label = "Make it their portrait"
    listed = False
    reveals = True

    piece: Annotated[str, Pick(accepted_art)] = Field(title="Trump art")
    who: Who = Field(title="Whose")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(accepted_art(view))

    def decide(self, draft: Draft) -> None:
        _make_portrait(draft, self.piece, self.who)
        art = credited(draft.view, draft.truth.need(PIECES, self.piece))
        draft.headline = f"{art} is now {draft.name(self.who)}’s portrait."


class SetRewards(Rewards, Command, verb="set-journal-rewards"):
    """The usual rewards. Players do not see it."""

    label = "Save the rewards"
    listed = False

    def decide(self, draft: Draft) -> None:
        draft.put(REWARDS, Rewards(**self.model_dump()))
        draft.headline = "The rewards for diaries and Trump art are changed."
