"""Plain words that go to the GM or come from her: attempts, notes, letters and narration."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed, quoted
from kolvir.core.cast import Other, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.rulings import Speech
from kolvir.core.time import place_of
from kolvir.core.values import Rare, Words
from kolvir.core.views import View
from kolvir.features.talk.speech import Anywhere, audiences, scene_addressed


def rule_on_attempt(draft: Draft, words: str, to_gm: str, to_player: str) -> None:
    """The book rules on the words, or else the GM. Each version opens as given: “You try”."""
    if not draft.book.rules_on_words(draft, words):
        works = draft.call_flag("works", "Does it work?", True)
        outcome = f"{quoted(words)} {'It works.' if works else 'It does not work.'}"
        draft.headline = f"{to_gm} {outcome}"
        draft.tell(draft.actor, f"{to_player} {outcome}")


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
        rule_on_attempt(draft, self.words, f"{draft.name(draft.actor)} tries", "You try")


class NoteToGm(Command, verb="note-to-gm"):
    """Only the GM reads it."""

    label = "Pass the GM a note"
    by = By.CHARACTER
    paperwork = True
    talk = True

    words: Words = Field(title="Your note", min_length=1)

    def decide(self, draft: Draft) -> None:
        me = draft.actor
        name = draft.name_for(me, me)
        draft.say(Speech(to=(me,), words=self.words, speaker=name, by=me, manner="note"))


class SendLetter(Command, verb="send-letter"):
    """It can cross Shadow, and arrives when the GM lets it."""

    label = "Send a letter"
    by = By.CHARACTER
    drafted = True
    reveals = True

    to: Other = Field(title="To whom")
    words: Words = Field(title="Your letter", min_length=1)

    def summary(self, view: View) -> str:
        return f"A letter to {view.name(self.to)}: “{self.words}”"

    def decide(self, draft: Draft) -> None:
        me, writer, reader = draft.actor, draft.name(draft.actor), draft.name(self.to)
        start, end = (place_of(draft.truth, who).name for who in (me, self.to))
        draft.reason(f"{writer} is in {start}, and {reader} is in {end}.")
        draft.cue("To delay the letter, choose Later.")
        arrives = draft.call_flag("arrives", "Does it arrive?", True)
        if arrives:
            draft.tell(self.to, f"A letter from {draft.name_for(self.to, me)}:\n{self.words}")
        draft.tell(me, f"You sent {draft.name_for(me, self.to)} this letter:\n{self.words}")
        draft.headline = f"{writer}’s letter {'reaches' if arrives else 'never reaches'} {reader}."


class Narrate(Command, verb="narrate"):
    """Tell the whole table or a scene, or pass a private note."""

    label = "Tell"
    listed = False

    words: Words = Field(title="Your words", min_length=1)
    to: tuple[Who, ...] = Field((), title="Only to", description="Leave it empty to tell everyone.")
    scene: Annotated[Anywhere, Rare()] = Field("", title="Or only to those in")

    def decide(self, draft: Draft) -> None:
        scene = scene_addressed(draft, self.scene, self.to)
        for audience in dict.fromkeys(self.to or audiences(scene)):
            draft.tell(audience, self.words)
        whom = f"those in “{scene.title}”" if scene else listed(map(draft.name, self.to))
        draft.headline = f"The GM tells {whom or 'everyone'}."


COMMANDS = (SayWhatYouTry, NoteToGm, SendLetter, Narrate)
