"""The GM's drafts as typed replies, and her edits to them."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from kolvir.api.replies import Outcome, Reply
from kolvir.base.errors import NotFound, Refused, Stale
from kolvir.core.cast import CAST
from kolvir.core.values import WORDS_LIMIT, Value
from kolvir.core.views import EVERYONE
from kolvir.store.records import Amendment
from kolvir.table.desk import Desk
from kolvir.table.proposal import Proposal
from kolvir.table.queue import STALE

_LARGEST_CALL = 1_000_000

Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=WORDS_LIMIT)]


class DraftCall(Reply):
    key: str
    label: str
    kind: Literal["choice", "number", "text"]
    value: str
    advised: str
    options: dict[str, str]
    """Labels by value, for a choice."""


class ShownLine(Reply):
    id: str
    audience: str
    text: str
    shown: bool
    needed: bool
    """Play cannot go on without it, so it cannot be withheld."""


class DraftReply(Reply):
    key: str
    digest: str
    verb: str
    actor: str | None
    asked: str
    headline: str
    warnings: list[str]
    reasons: list[str]
    otherwise: list[str]
    """What would have changed the result."""
    cues: list[str]
    dice: list[str]
    calls: list[DraftCall]
    tellings: dict[str, str]
    """Words by character id, or `everyone`."""
    shown: list[ShownLine]
    """All that each audience is shown besides words."""
    kept: bool
    later: bool


class Drafts(Reply):
    drafts: list[DraftReply]


class Edits(Value):
    tellings: dict[str, Text] = {}  # noqa: RUF012
    calls: dict[str, Text | bool | int] = {}  # noqa: RUF012
    shown: dict[str, bool] = {}  # noqa: RUF012


class Acceptance(Edits):
    digest: str


def drafts(desk: Desk) -> Drafts:
    return Drafts(drafts=[_draft(one) for one in desk.drafts().values()])


def accept(desk: Desk, key: str, body: Acceptance) -> Outcome:
    draft = desk.drafts().get(key)
    if draft is None:
        raise NotFound
    if draft.digest != body.digest:
        raise Stale(STALE, "digest")
    desk.table.amend(key, _amendment(desk, draft, body))
    desk.table.approve(key, desk.table.drafts()[key].digest)
    return Outcome(state="done", key=key)


def _draft(draft: Proposal) -> DraftReply:
    intent, advised = draft.intent, draft.advised
    return DraftReply(
        key=intent.key,
        digest=draft.digest,
        verb=intent.verb,
        actor=intent.actor or None,
        asked=draft.asked,
        headline=advised.headline,
        warnings=list(draft.warnings),
        reasons=list(advised.reasons),
        otherwise=list(advised.otherwise),
        cues=list(advised.cues),
        dice=list(advised.dice),
        calls=[DraftCall(**dict(call)) for call in advised.calls],
        tellings=draft.audiences,
        shown=[
            ShownLine(
                id=line.id,
                audience=line.audience,
                text=line.words,
                shown=draft.is_shown(line),
                needed=line.needed,
            )
            for line in draft.lines
        ],
        kept=intent.amendment.kept,
        later=intent.amendment.later,
    )


def _amendment(desk: Desk, draft: Proposal, edits: Edits) -> Amendment:
    """Her earlier edits with these over them. What matches the rules' own draft is no edit."""
    earlier, advised = draft.intent.amendment, draft.advised
    audiences = {EVERYONE, *desk.state.truth.all(CAST), *draft.audiences}
    if strays := edits.tellings.keys() - audiences:
        raise Refused(f"“{min(strays)}” is neither a character’s id nor “everyone”.", "tellings")
    if strays := edits.shown.keys() - {line.id for line in draft.lines}:
        raise Refused(f"This draft shows no line “{min(strays)}”.", "shown")
    if needed := [
        line for line in draft.lines if line.needed and edits.shown.get(line.id) is False
    ]:
        raise Refused(f"Play cannot go on without “{needed[0].words}”.", "shown")
    words = earlier.words | edits.tellings
    calls = earlier.calls | {key: _call(draft, key, value) for key, value in edits.calls.items()}
    advice = {call.key: call.advised for call in advised.calls}
    return earlier.but(
        words={who: text for who, text in words.items() if text != advised.tellings.get(who, "")},
        calls={key: value for key, value in calls.items() if value != advice.get(key)},
        shown=earlier.shown | edits.shown,
        basis=draft.basis,
    )


def _call(draft: Proposal, key: str, value: str | int) -> str:
    call = next((call for call in draft.advised.calls if call.key == key), None)
    if call is None:
        raise Refused(f"This draft has no call “{key}”.", "calls")
    word = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    if call.kind == "choice" and word not in call.options:
        raise Refused(f"{call.label}: that is not one of the choices.", "calls")
    digits = word.removeprefix("-")
    if call.kind == "number" and not (digits.isdecimal() and float(digits) <= _LARGEST_CALL):
        raise Refused(f"{call.label}: give a whole number, of {_LARGEST_CALL} at most.", "calls")
    return word
