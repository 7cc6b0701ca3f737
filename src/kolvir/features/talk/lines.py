"""A line that has been said: correcting it, taking it back, and letting another overhear it."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from kolvir.base.words import capitalised
from kolvir.core.cast import Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.events import Event
from kolvir.core.facts import Impossible
from kolvir.core.rulings import Speech
from kolvir.core.values import Words
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.talk.speech import Spoken, Talk, known_as, speak

Number = Annotated[int, Field(title="Which line", ge=1, lt=2**31)]


def _line(draft: Draft, number: int) -> Sequence[Event]:
    """The same refusal for another's line as for none, since a speaker may be disguised."""
    events = draft.spoken_line(draft.actor or TRUTH, number)
    if not events or (
        draft.actor and (events[0].by != draft.actor or events[0].manner == "overheard")
    ):
        raise Impossible("That line cannot be changed. It may have been changed already.")
    return events


def _replace(draft: Draft, number: int, words: str) -> None:
    events = _line(draft, number)
    if events[0].manner == "overheard":
        # Those who spoke and were spoken to must get no sign of it.
        events = events[:1]
    draft.retract(events)
    # What was overheard in other words is only taken back.
    for event in (one for one in events if words and one.words == events[0].words):
        same = {name: getattr(event, name) for name in Speech.model_fields if hasattr(event, name)}
        draft.say(Speech(**same).but(words=words, corrects_at=event.at))


class CorrectLine(Talk, verb="correct-line"):
    """Those who heard it get the new words in its place."""

    label = "Correct it"

    line: Number
    words: Spoken = Field(title="Your words")

    def decide(self, draft: Draft) -> None:
        _replace(draft, self.line, self.words)


class TakeBackLine(Talk, verb="take-back-line"):
    label = "Take it back"

    line: Number

    def decide(self, draft: Draft) -> None:
        _replace(draft, self.line, "")


class _GmOnLine(Command):
    listed = False
    talk = True

    line: Number


class EditLine(_GmOnLine, verb="edit-line"):
    """Anyone's line. With no words, it is taken back."""

    label = "Change the line"

    words: Words = Field("", title="The words")

    def decide(self, draft: Draft) -> None:
        _replace(draft, self.line, self.words)


class Overhear(_GmOnLine, verb="overhear"):
    """Nobody else gets any sign of it."""

    label = "Let them overhear"

    who: tuple[Who, ...] = Field(title="Who overhears", min_length=1)
    words: Words = Field(
        "", title="All that they catch", description="Leave it empty for the whole line."
    )

    def decide(self, draft: Draft) -> None:
        events = _line(draft, self.line)
        first, had = events[0], {audience for event in events for audience in event.to}
        listeners = [who for who in self.who if had.isdisjoint({who, EVERYONE})]
        if not listeners:
            raise Impossible("They have heard that already.")
        # The speaker's own copy may have their true name, which a guise must not give away.
        worn = next((one.speaker for one in events if one.to != (one.by,)), "")
        heard = Speech(
            to=(), words=self.words or first.words, by=first.by, manner="overheard", line=first.line
        )

        def version(audience: str) -> Speech:
            is_true = worn in ("", capitalised(draft.name(first.by)))
            return heard.but(speaker=known_as(draft, audience, first.by) if is_true else worn)

        speak(draft, listeners, version)


COMMANDS = (CorrectLine, TakeBackLine, EditLine, Overhear)
