"""Bringing characters in, editing their sheets, and hiding them."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field, SerializeAsAny, ValidationError

from kolvir.core.blocks import Block, Text
from kolvir.core.cast import CAST, Member, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import Sheet, figure
from kolvir.core.values import Name, Pick
from kolvir.core.views import EVERYONE, View
from kolvir.reading.words import listed
from kolvir.table.common.binding import BookCommand
from kolvir.table.common.carrying import carry

Anyone = Annotated[str, Pick(lambda view: {k: m.name for k, m in view.facts.all(CAST).items()})]
"""Any character, retired ones too."""

_HIDDEN = Field(False, title="Hidden", description="The others do not know of them yet.")


def commands(book: AnyBook) -> list[type[Command]]:
    sheet = (book.sheet, Field(title="Sheet"))
    asked = book.npc_number
    number = Field(
        asked.usual, title=asked.label, description=asked.hint, ge=asked.least, le=asked.most
    )
    return [
        QuickNpc.bound(book, number=(int, number)),
        InvitePlayer,
        AddCharacter.bound(book, sheet=sheet),
        AddCast.bound(book, sheets=(tuple[book.sheet, ...], Field(min_length=1))),  # type: ignore[name-defined]
        EditSheet.bound(book, sheet=sheet),
        SubmitSheet.bound(book, sheet=sheet),
        Recast,
        Introduce,
    ]


def enrol(draft: Draft, who: str, member: Member) -> None:
    """Puts a character in the cast, as known to all, or if hidden to those who have met them."""
    known = member.but(hidden=False)
    draft.put(CAST, member, who)
    draft.show(EVERYONE, CAST, None if member.hidden else known, who)
    for other in draft.truth.all(CAST):
        if other == who or draft.stored(other, CAST.name, who):
            draft.show(other, CAST, known, who)


def save_sheet(draft: Draft, who: str, sheet: Sheet, shown: Sheet | None) -> None:
    """Changes the true sheet, and its owner's copy unless `shown` is None."""
    shelf = draft.book.sheet_shelf
    before = draft.truth.get(shelf, who)
    draft.put(shelf, sheet, who)
    if shown:
        draft.show(who, shelf, shown, who)
        member = draft.truth.need(CAST, who)
        if member.name != shown.name:
            enrol(draft, who, member.but(name=shown.name))
    draft.book.sheet_saved(draft, who, before, shown is not None)


def _add(draft: Draft, sheet: Sheet, played: bool, hidden: bool) -> None:
    who = draft.new_id("character")
    enrol(draft, who, Member(name=sheet.name, played=played, hidden=hidden))
    save_sheet(draft, who, sheet, sheet)
    draft.headline = f"{sheet.name} joins the cast{', unseen' if hidden else ''}."


class AddCharacter(BookCommand):
    label = "Add a character"
    listed = False

    sheet: SerializeAsAny[Sheet]
    played: bool = Field(False, title="Has a player", description="They get a seat and a link.")
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        _add(draft, self.sheet, self.played, self.hidden)


class AddCast(BookCommand):
    label = "Add a cast"
    listed = False

    sheets: tuple[SerializeAsAny[Sheet], ...]
    played: bool = Field(False, title="They have players", description="Each gets a seat.")
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        for sheet in self.sheets:
            _add(draft, sheet, self.played, self.hidden)
        if len(self.sheets) > 1:
            draft.headline = f"{len(self.sheets)} characters join the cast."


class QuickNpc(BookCommand):
    """A name and one number. The rest is filled in, and you can edit it later."""

    label = "Add a quick NPC"

    name: Name = Field(title="Name")
    number: int
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        settings = draft.truth.one(draft.book.settings_shelf)
        _add(draft, draft.book.npc(self.name, self.number, settings), False, self.hidden)


class InvitePlayer(Command):
    """Makes a seat with its own link. The player writes a sheet there, for you to approve."""

    label = "Invite a player"

    name: Name = Field(title="Name", description="The character's, or for now the player's.")

    def decide(self, draft: Draft) -> None:
        enrol(draft, draft.new_id("character"), Member(name=self.name, played=True))
        draft.headline = f"{self.name} has a seat."


class EditSheet(BookCommand):
    label = "Edit a sheet"
    listed = False

    who: Anyone = Field(title="Character")
    sheet: SerializeAsAny[Sheet]
    tell: Literal["nothing", "this change only", "the whole true sheet"] = Field(
        "this change only", title="The player is shown"
    )

    def decide(self, draft: Draft) -> None:
        shown = None if self.tell == "nothing" else self._shown(draft)
        if shown and shown != draft.seen_by(self.who).get(draft.book.sheet_shelf, self.who):
            draft.tell(self.who, "The GM has changed your sheet.")
        save_sheet(draft, self.who, self.sheet, shown)
        draft.headline = f"{draft.name(self.who)}’s sheet is changed{'' if shown else ', untold'}."

    def _shown(self, draft: Draft) -> Sheet | None:
        true = draft.truth.get(draft.book.sheet_shelf, self.who)
        known = draft.seen_by(self.who).get(draft.book.sheet_shelf, self.who)
        if self.tell == "the whole true sheet" or true is None or known is None:
            return self.sheet
        # Telling one change must not give away earlier ones that were kept secret.
        sheets = (sheet.model_dump(mode="json") for sheet in (true, self.sheet, known))
        carried, clash = carry(*sheets)
        if clash and carried != known.model_dump(mode="json"):
            draft.warn(
                "This changes a part of the sheet that its player has not been told the truth of. "
                "Showing the change shows them all of that part."
            )
            if not draft.call_flag("show", "Show the player this change?", True):
                return None
        try:
            return type(self.sheet).model_validate(carried)
        except ValidationError:
            raise Impossible(
                "This change makes no sense on the sheet as its player knows it. "
                "Show them the whole true sheet, or nothing."
            ) from None


class SubmitSheet(BookCommand):
    label = "Send the sheet to the GM"
    by = By.CHARACTER
    drafted = True
    listed = False
    paperwork = True

    sheet: SerializeAsAny[Sheet]

    def summary(self, view: View) -> str:
        return f"A sheet for {self.sheet.name}"

    def refusal(self, view: View) -> str | None:
        audit = self.book.check(self.sheet, view.facts.one(self.book.settings_shelf))
        problems = [*audit.problems, *self.book.check_in_play(self.sheet, view)]
        return " ".join(p.message for p in problems if p.severity == "error") or None

    def exhibit(self, view: View) -> Sequence[Block]:
        described = self.book.describe(self.sheet, view.facts.one(self.book.settings_shelf))
        return [*described, Text(self.sheet.notes, "Story")] if self.sheet.notes else described

    def decide(self, draft: Draft) -> None:
        who, shelf = draft.actor, draft.book.sheet_shelf
        audit = draft.book.check(self.sheet, draft.truth.one(draft.book.settings_shelf))
        if audit.spent is not None and audit.budget is not None:
            draft.reason(f"It spends {figure(audit.spent)} of {figure(audit.budget)} points.")
        draft.reason(*(p.message for p in audit.problems if p.severity == "warning"))
        draft.headline = f"{self.sheet.name}’s sheet is approved."
        true, known = draft.truth.get(shelf, who), draft.seen_by(who).get(shelf, who)
        if true and known and true != known:
            self._keep_the_untold(draft, true, known)
        else:
            save_sheet(draft, who, self.sheet, self.sheet)
        draft.tell(who, "The GM has approved your sheet.")

    def _keep_the_untold(self, draft: Draft, true: Sheet, known: Sheet) -> None:
        """Only what the player changed reaches the true sheet."""
        was, seen, sent = (sheet.model_dump(mode="json") for sheet in (true, known, self.sheet))
        carried, clash = carry(seen, sent, was)
        try:
            sheet = type(self.sheet).model_validate(carried)
        except ValidationError:
            sheet, clash = self.sheet, True
        save_sheet(draft, draft.actor, sheet, self.sheet)
        # The rulebook may have put back what it works out for itself, such as a true rank.
        saved = draft.truth.need(draft.book.sheet_shelf, draft.actor).model_dump(mode="json")
        if clash and carry(seen, was, saved)[0] != saved:
            draft.warn(
                "This changes a part of the true sheet that the player was not told about. "
                "Their version replaces it, so look at the true sheet afterwards."
            )
        else:
            draft.reason("What the player was not told stays on the true sheet.")


class Recast(Command):
    """Hide or reveal a character, give them to a player, or retire them from the menus."""

    label = "Save"
    reveals = True
    listed = False

    who: Anyone = Field(title="Character")
    played: bool = Field(False, title="Has a player", description="They get a seat and a link.")
    hidden: bool = Field(False, title="Hidden", description="The others do not know of them.")
    retired: bool = Field(False, title="Retired", description="Out of the story, and of menus.")

    def decide(self, draft: Draft) -> None:
        member = draft.truth.need(CAST, self.who)
        enrol(draft, self.who, member.but(**self.model_dump(exclude={"who"})))
        sheet = draft.truth.get(draft.book.sheet_shelf, self.who)
        if sheet and self.hidden != member.hidden:
            draft.book.sheet_saved(draft, self.who, sheet, True)
        standing = [
            "a player’s" if self.played else "the GM’s",
            "hidden" if self.hidden else "known to all",
            *(["retired"] if self.retired else []),
        ]
        draft.headline = f"{member.name} is {listed(standing)}."


class Introduce(Command):
    """Lets some characters know of a hidden one, so that they can name them in what they do."""

    label = "Introduce a hidden character"
    reveals = True

    who: Annotated[
        str, Pick(lambda view: {k: m.name for k, m in view.facts.all(CAST).items() if m.hidden})
    ] = Field(title="Who")
    to: tuple[Who, ...] = Field(title="To whom", min_length=1)

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(member.hidden for member in view.facts.all(CAST).values())

    def decide(self, draft: Draft) -> None:
        member = draft.truth.need(CAST, self.who)
        for other in self.to:
            draft.show(other, CAST, member.but(hidden=False), self.who)
            draft.tell(other, f"You know of {member.name} now.")
        if sheet := draft.truth.get(draft.book.sheet_shelf, self.who):
            draft.book.sheet_saved(draft, self.who, sheet, True)
        draft.headline = f"{member.name} is known to {listed(map(draft.name, self.to))}."
