"""Bringing characters into the cast: from sheets, or from a name and a number."""

from collections.abc import Callable, Sequence
from typing import Annotated

from pydantic import Field, SerializeAsAny

from kolvir.core.book_command import BookCommand
from kolvir.core.drafts import Draft
from kolvir.core.names import check_name
from kolvir.core.sheets import Sheet
from kolvir.core.values import Line, Name, Unasked
from kolvir.features.cast.load_profiles import Profiles, Readers, load_profile
from kolvir.features.cast.load_sheets import (
    Handling,
    add_character,
    load_sheets,
    names_a_player,
)

_HIDDEN = Field(False, title="Hidden", description="The others do not know of them yet.")


class _Loading(BookCommand):
    listed = False

    existing: Annotated[Handling, Unasked()] = "update"
    """What to do with a sheet whose character is in the cast already."""
    previewed: Annotated[Line, Unasked()] = ""
    """The digest of the changes that the GM was shown. Any others wait for her word."""
    profiles: Profiles = ()
    page_readers: Annotated[Readers, Unasked()] = "gm"

    def _load(
        self,
        draft: Draft,
        sheets: Sequence[Sheet],
        is_played: Callable[[Sheet], bool],
        hidden: bool,
    ) -> None:
        loaded = load_sheets(draft, sheets, is_played, hidden, self.existing, self.previewed)
        for row, who in loaded.items():
            for profile in self.profiles[row : row + 1]:
                load_profile(draft, who, profile, self.page_readers)


class AddCharacter(_Loading, verb="add-character"):
    label = "Add a character"

    sheet: SerializeAsAny[Sheet]
    played: bool = Field(False, title="Has a player", description="They get a seat and a link.")
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        self._load(draft, [self.sheet], lambda _: self.played, self.hidden)


class AddCast(_Loading, verb="add-cast"):
    label = "Add a cast"

    sheets: tuple[SerializeAsAny[Sheet], ...]
    played: bool = Field(False, title="They have players", description="Each gets a seat.")
    named_only: bool = Field(
        False, title="Only those whose player is named", description="The others are NPCs."
    )
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        self._load(draft, self.sheets, self._is_played, self.hidden)

    def _is_played(self, sheet: Sheet) -> bool:
        return self.played and (names_a_player(sheet) or not self.named_only)


class QuickNpc(BookCommand, verb="quick-npc"):
    """A name and one number. The rest is filled in, and you can edit it later."""

    label = "Add a quick NPC"

    name: Name = Field(title="Name")
    number: int
    hidden: bool = _HIDDEN

    def decide(self, draft: Draft) -> None:
        settings = draft.truth.one(draft.book.settings_shelf)
        check_name(draft, self.name)
        add_character(draft, draft.book.npc(self.name, self.number, settings), False, self.hidden)
