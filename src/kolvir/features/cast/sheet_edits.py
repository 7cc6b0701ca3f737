"""Changes to a sheet: the GM's own, and those that a player asks for."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated, Literal

from pydantic import Field, SerializeAsAny

from kolvir.core.blocks import Block, Text
from kolvir.core.book_command import BookCommand
from kolvir.core.cast import Anyone
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.names import INVISIBLE, name_key
from kolvir.core.sheets import Sheet, figure
from kolvir.core.values import Unasked
from kolvir.core.views import View
from kolvir.features.cast.grants import grant_warnings
from kolvir.features.cast.load_profiles import Profiles, Readers, load_profile, offer_profile
from kolvir.features.cast.load_sheets import (
    as_loaded,
)
from kolvir.features.cast.merge import merge_sheet
from kolvir.features.cast.sheet_updates import (
    brought_up_to_date,
    changes,
    save_sheet,
    sheet_or_blank,
)

Seen = Annotated[SerializeAsAny[Sheet] | None, Unasked()]


class EditSheet(BookCommand, verb="edit-sheet"):
    label = "Edit a sheet"
    listed = False

    who: Anyone = Field(title="Character")
    sheet: SerializeAsAny[Sheet]
    tell: Literal["nothing", "this change only", "the whole true sheet"] = Field(
        "this change only", title="The player is shown"
    )
    seen: Seen = None
    """The true sheet that this is a change to."""
    from_file: Annotated[bool, Unasked()] = False
    profiles: Profiles = ()
    page_readers: Annotated[Readers, Unasked()] = "gm"

    def as_sent(self, view: View) -> Command:
        return self.but(seen=self.seen or sheet_or_blank(self.book, view, self.who))

    def decide(self, draft: Draft) -> None:
        shelf = draft.book.sheet_shelf
        true, known = draft.truth.get(shelf, self.who), draft.seen_by(self.who).get(shelf, self.who)
        sheet = brought_up_to_date(draft, self.who, self.seen, self.sheet, true)
        shown = None if self.tell == "nothing" else self._shown(draft, sheet, true, known)
        if shown and shown != known:
            draft.tell(self.who, "The GM has changed your sheet.")
        if true:
            draft.reason(*changes(draft.book, draft.view, self.who, true, sheet))
        save_sheet(draft, self.who, sheet, shown)
        if self.from_file:
            draft.put(as_loaded(draft.book), self.sheet, self.who)
        for profile in self.profiles[:1]:
            load_profile(draft, self.who, profile, self.page_readers)
        draft.headline = f"{draft.name(self.who)}’s sheet is changed{'' if shown else ' secretly'}."

    def _shown(
        self, draft: Draft, sheet: Sheet, true: Sheet | None, known: Sheet | None
    ) -> Sheet | None:
        if self.tell == "the whole true sheet" or true is None or known is None:
            return sheet
        # Telling one change must not give away earlier ones that were kept secret.
        shown, clash = merge_sheet(true, sheet, known)
        if clash and shown != known:
            draft.warn(
                "This changes a part of the sheet that you have secretly changed. "
                "Showing the change shows them all of that part."
            )
            # In the builder she typed that part herself. A file may only happen to touch it.
            if not draft.call_flag("show", "Show the player this change?", not self.from_file):
                return None
        return shown


class SubmitSheet(BookCommand, verb="submit-sheet"):
    label = "Send the sheet to the GM"
    by = By.CHARACTER
    drafted = True
    listed = False
    paperwork = True

    sheet: SerializeAsAny[Sheet]
    seen: Seen = None
    """The player's own copy that this is a change to."""
    follows: Seen = None
    """Their earlier sheet that was still waiting, as it would have left `seen`."""
    profiles: Profiles = ()

    def as_sent(self, view: View) -> Command:
        seen = self.seen or sheet_or_blank(self.book, view, view.me)
        earlier = [command for command in view.waiting if isinstance(command, SubmitSheet)]
        return self.but(seen=seen, follows=earlier[-1].onto(seen) if earlier else None)

    def onto(self, known: Sheet | None) -> Sheet:
        """The player's copy as this would leave it."""
        with suppress(Impossible):
            base = self._base(known)
            return merge_sheet(base, self.sheet, known)[0] if base and known else self.sheet
        return self.sheet

    def summary(self, view: View) -> str:
        return f"A sheet for {self.sheet.name}"

    def refusal(self, view: View) -> str | None:
        sheet = self.onto(view.facts.get(self.book.sheet_shelf, view.me))
        if not name_key(sheet.name) and name_key(view.name(view.me)):
            return INVISIBLE
        audit = self.book.check(sheet, view.facts.one(self.book.settings_shelf))
        problems = [*audit.problems, *self.book.check_in_play(sheet, view)]
        return " ".join(p.message for p in problems if p.severity == "error") or None

    def exhibit(self, view: View) -> Sequence[Block]:
        if not self._is_whole:
            return ()
        described = self.book.describe(self.sheet, view.facts.one(self.book.settings_shelf))
        return [*described, Text(self.sheet.notes, "Story")] if self.sheet.notes else described

    def decide(self, draft: Draft) -> None:
        who, book, before = draft.actor, draft.book, draft.view
        true, known = (
            facts.get(book.sheet_shelf, who) for facts in (draft.truth, draft.seen_by(who))
        )
        shown = brought_up_to_date(draft, who, self._base(known), self.sheet, known)
        _save_keeping_the_untold(draft, shown, true, known)
        saved = draft.truth.need(book.sheet_shelf, who)
        if (true or not self._is_whole) and (old := sheet_or_blank(book, before, who)):
            draft.reason(
                *changes(book, draft.view, who, old, saved) or ["Nothing on the sheet changes."]
            )
        audit = book.check(
            book.as_read(draft.view, who, saved), draft.truth.one(book.settings_shelf)
        )
        if audit.spent is not None and audit.budget is not None:
            draft.reason(f"It spends {figure(audit.spent)} of {figure(audit.budget)} points.")
        draft.reason(*(p.message for p in audit.problems if p.severity == "warning"))
        draft.warn(*grant_warnings(book, before, who, saved))
        for profile in self.profiles[:1]:
            offer_profile(draft, who, profile)
        draft.headline = f"{shown.name}’s sheet is approved."
        draft.tell(who, "The GM has approved your sheet.")

    @property
    def _is_whole(self) -> bool:
        """Written from nothing, so that the GM must read all of it."""
        return not self.seen or self.seen.model_dump(exclude_defaults=True).keys() == {"name"}

    def _base(self, known: Sheet | None) -> Sheet | None:
        """Once the earlier sheet is approved, this is a change to that one."""
        if self.seen and self.follows and known:
            approved = merge_sheet(self.seen, self.follows, known)[0] == known
            return self.follows if approved else self.seen
        return self.seen


def _save_keeping_the_untold(
    draft: Draft, sent: Sheet, true: Sheet | None, known: Sheet | None
) -> None:
    """Only what the player changed reaches the true sheet."""
    if true is None or known is None or true == known:
        save_sheet(draft, draft.actor, sent, sent)
        return
    sheet, clash = merge_sheet(known, sent, true)
    save_sheet(draft, draft.actor, sheet, sent)
    # The rulebook may have put back what it works out for itself, such as a true rank.
    saved = draft.truth.need(draft.book.sheet_shelf, draft.actor)
    if clash and merge_sheet(known, true, saved)[0] != saved:
        draft.warn(
            "This changes a part of the true sheet that the player was not told about. "
            "Their version replaces it, so look at the true sheet afterwards."
        )
    else:
        draft.reason("What the player was not told stays on the true sheet.")
