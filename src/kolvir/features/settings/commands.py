"""Changing a campaign's settings."""

from pydantic import SerializeAsAny

from kolvir.core.book_command import BookCommand
from kolvir.core.drafts import Draft
from kolvir.core.values import Value


class ChangeSettings(BookCommand, verb="change-settings"):
    """Every player can see these settings."""

    label = "Save the settings"
    listed = False

    settings: SerializeAsAny[Value]

    def decide(self, draft: Draft) -> None:
        draft.publish(draft.book.settings_shelf, self.settings)
        draft.headline = "The campaign’s settings are changed."
