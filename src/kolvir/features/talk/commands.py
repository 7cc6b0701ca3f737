"""Plain words between the GM and the players, with no rule behind them."""

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Words
from kolvir.core.views import EVERYONE, View


class SayWhatYouTry(Command, verb="say-what-you-try"):
    """In your own words. Only the GM reads it."""

    label = "Say what you try"
    by = By.CHARACTER
    drafted = True
    listed = False

    words: Words = Field(title="What do you try?", min_length=1)

    def summary(self, view: View) -> str:
        return f"“{self.words}”"

    def decide(self, draft: Draft) -> None:
        works = draft.call_flag("works", "Does it work?", True)
        outcome = "It works." if works else "It does not work."
        draft.headline = f"{draft.name(draft.actor)} tries “{self.words}” {outcome}"
        draft.tell(draft.actor, f"You try “{self.words}” {outcome}")


class NoteToGm(Command, verb="note-to-gm"):
    """Only the GM reads it."""

    label = "Pass the GM a note"
    by = By.CHARACTER
    paperwork = True
    talk = True

    words: Words = Field(title="Your note", min_length=1)

    def decide(self, draft: Draft) -> None:
        draft.headline = f"A note from {draft.name(draft.actor)}: “{self.words}”"
        draft.tell(draft.actor, f"Your note to the GM: “{self.words}”")


class Narrate(Command, verb="narrate"):
    """Tell the whole table, or pass a private note."""

    label = "Tell"
    listed = False

    words: Words = Field(title="Your words", min_length=1)
    to: tuple[Who, ...] = Field((), title="Only to", description="Tick nobody to tell everyone.")

    def decide(self, draft: Draft) -> None:
        for audience in dict.fromkeys(self.to) or [EVERYONE]:
            draft.tell(audience, self.words)
        draft.headline = f"You tell {listed(map(draft.name, self.to)) or 'everyone'}."


COMMANDS = (SayWhatYouTry, NoteToGm, Narrate)
