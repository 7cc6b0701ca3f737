"""What any seat reads and sends, as the typed replies of the API and of the library."""

from collections import Counter
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from kolvir.api.bodies import command_from
from kolvir.api.schemas import Json, schema_of
from kolvir.base.errors import Refused
from kolvir.core.commands import Command
from kolvir.core.events import Event
from kolvir.core.fields import prose_fields
from kolvir.core.rulings import Manner
from kolvir.core.search import SearchTerms, ranked
from kolvir.core.values import LINE_LIMIT
from kolvir.table.referee import summary_of
from kolvir.table.seat import Seat

PAGE = 200
MOST_RESULTS = 50


class Reply(BaseModel):
    model_config = ConfigDict(frozen=True, use_attribute_docstrings=True)


class Member(Reply):
    id: str
    name: str


class SeatReply(Reply):
    campaign: str
    """Its title."""
    rulebook: str
    role: Literal["gm", "player", "projector"]
    name: str
    character: str | None
    """The id of a player's own character."""
    cast: list[Member]


class StoryEvent(Reply):
    n: int
    kind: Literal["told", "said", "retracted"]
    text: str
    """Empty once the event is retracted."""
    picture: str | None
    """The id of a picture that goes with it."""
    speaker: str | None
    """The name that this seat knows them by, which may be a disguise."""
    manner: Manner | None
    scene: str | None
    """The key of the scene, private talk or Trump call that it was said in."""
    context: str | None
    """That scene's title, or whom a whisper is for."""
    corrected: bool
    """It has the `at` of the line that it corrects, and belongs in that line's place."""
    by: str | None
    """The id of who truly spoke. A player is given only their own."""
    line: int | None
    """For the GM alone: the same in every event of one utterance, as each audience heard it."""
    retracts: int | None
    retracted: bool
    """A later event takes this one back."""
    private: bool
    to: list[str]
    """For the GM alone: the character ids that have it, or `everyone`."""
    at: float
    """Seconds since 1970."""


class Story(Reply):
    events: list[StoryEvent]
    more: bool
    seen: int
    """The `n` of the last event that a player has marked as read."""


class Action(Reply):
    verb: str
    label: str
    words: str
    """The question or the situation, or else what the command does."""
    asked: bool
    """The game waits for it, or for another action that is asked beside it."""
    body_schema: dict[str, Any] = Field(serialization_alias="schema", title="Schema")
    """The JSON Schema of its body, with this seat's choices."""


class Actions(Reply):
    actions: list[Action]


class Outcome(Reply):
    state: Literal["done", "waiting", "returned"]
    """Only a repeated key gets `returned`: its command has come back, and was not ruled on."""
    key: str
    """While it waits, the key of its draft."""


class Done(Reply):
    state: Literal["done"] = "done"


class SentCommand(Reply):
    key: str
    verb: str
    summary: str
    fields: dict[str, Any]
    note: str = ""
    """The GM's, if she sent it back."""


class Outbox(Reply):
    waiting: list[SentCommand]
    """For the GM's word. She has everyone's here."""
    returned: list[SentCommand]
    """Sent back, taken back or undone, to change and send again."""


class Result(Reply):
    heading: str
    title: str
    text: str
    at: float | None


class Results(Reply):
    results: list[Result]
    more: bool


def about(seat: Seat) -> SeatReply:
    seat = seat.pinned()
    view = seat.view
    return SeatReply(
        campaign=seat.title,
        rulebook=seat.book.name,
        role=seat.role.value,
        name=seat.name,
        character=view.me or None,
        cast=[Member(id=who, name=name) for who, name in view.cast().items()],
    )


def story(seat: Seat, after: int) -> Story:
    events = seat.events(after, PAGE + 1)
    return Story(events=list(map(_event, events[:PAGE])), more=len(events) > PAGE, seen=seat.seen)


def actions(seat: Seat, actor: str) -> Actions:
    seat = seat.pinned()
    view, prompts = seat.view_for(actor), seat.prompts(actor)
    counts = Counter(prompt.verb for prompt in prompts)
    return Actions(
        actions=[
            Action(
                verb=prompt.verb,
                label=prompt.label,
                words=prompt.words or " ".join((prompt.command.__doc__ or "").split()),
                asked=prompt.asked,
                body_schema=schema_of(prompt, view, is_alone=counts[prompt.verb] == 1),
            )
            for prompt in prompts
        ]
    )


def do(seat: Seat, verb: str, fields: Json, key: str, actor: str) -> Outcome:
    """Sends a command from its JSON fields. A `key` that was sent before sends nothing."""
    kind, view = seat.command(verb), seat.view_for(actor)
    # Asked first, since the prompt that completed the first body may be gone.
    if earlier := key and seat.sent_under(key):
        command, sent = earlier
        if command.verb() != verb or _has_other_words(command, fields):
            raise Refused("That key was used for another command.", "Idempotency-Key")
        if sent.key in seat.returned:
            return Outcome(state="returned", key=sent.key)
    else:
        command = command_from(kind, fields, seat.prompts(actor, [verb]), view)
        sent = seat.send(command, key, actor)
    return Outcome(state="done" if sent.is_done else "waiting", key=sent.key)


def outbox(seat: Seat) -> Outbox:
    seat = seat.pinned()

    def listed(key: str, command: Command, note: str = "") -> SentCommand:
        summary, fields = summary_of(command, seat.view), command.model_dump(mode="json")
        return SentCommand(key=key, verb=command.verb(), summary=summary, fields=fields, note=note)

    return Outbox(
        waiting=[listed(key, command) for key, command in seat.sent.items()],
        returned=[listed(key, one.command, one.note) for key, one in seat.returned.items()],
    )


def search(seat: Seat, typed: str) -> Results:
    terms = SearchTerms.typed(typed[:LINE_LIMIT])
    groups = ranked(seat.search(terms), terms, MOST_RESULTS)
    results = [
        Result(heading=heading, title=hit.title, text=terms.excerpt(hit.words), at=hit.at)
        for heading, hits, _ in groups
        for hit in hits
    ]
    return Results(results=results, more=any(more for _, _, more in groups))


def _has_other_words(command: Command, fields: Json) -> bool:
    """Whether the fields hold other words than the command, which a repeat would lose."""
    typed = prose_fields(command).items()
    return any(str(fields.get(name, words)).strip() != words for name, words in typed)


def _event(event: Event) -> StoryEvent:
    return StoryEvent(
        n=event.number,
        kind=event.kind,
        text=event.words,
        picture=event.picture or None,
        speaker=event.speaker or None,
        manner=event.manner if event.kind == "said" else None,
        scene=event.scene or None,
        context=event.context or None,
        corrected=event.is_corrected,
        by=event.by or None,
        line=event.line or None,
        retracts=event.retracts,
        retracted=event.is_retracted,
        private=event.private,
        to=list(event.to),
        at=event.at,
    )
