"""The GM's drafts as typed replies, and her edits to them."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any, Literal

from pydantic import StringConstraints

from kolvir.api.knowledge import Section, sections
from kolvir.api.replies import Outcome, Reply
from kolvir.base.errors import NotFound, Refused, Stale
from kolvir.core.cast import CAST
from kolvir.core.fields import word_for
from kolvir.core.from_text import whole_number
from kolvir.core.rulings import Ruling
from kolvir.core.values import WORDS_LIMIT, Value
from kolvir.core.views import EVERYONE
from kolvir.store.records import Amendment, Intent
from kolvir.table.desk import Desk
from kolvir.table.proposal import Proposal
from kolvir.table.queue import STALE

_LARGEST_CALL = 1_000_000
_DEALT_WITH = "That draft has been dealt with meanwhile, so nothing of this was sent."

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
    pictures: dict[str, str]
    """The id of the picture that goes with an audience's words. It has a line in `shown`."""
    shown: list[ShownLine]
    """All that each audience is shown besides words."""
    exhibit: list[Section]
    """What she should have before her while she rules."""
    kept: bool
    later: bool


class Drafts(Reply):
    drafts: list[DraftReply]


class Edits(Value, use_attribute_docstrings=True):
    tellings: dict[str, Text] = {}  # noqa: RUF012
    """Her own words by character id, or `everyone`. Empty words tell them nothing."""
    calls: dict[str, Any] = {}  # noqa: RUF012
    """Values by the call's key."""
    shown: dict[str, bool] = {}  # noqa: RUF012
    """By the line's id. False withholds it."""


class Acceptance(Edits):
    digest: str


class Amending(Edits):
    kept: bool | None = None
    """Keeps it back, to be released with the rest of the turn."""
    later: bool | None = None
    """Puts it at the end of her list."""


class SendingBack(Value):
    note: Text = ""


class Release(Value, use_attribute_docstrings=True):
    digests: dict[str, str]
    """Those of all the kept drafts, by key."""
    leaving: tuple[str, ...] = ()
    """The keys of the orders that she knows will be left unanswered."""


def drafts(desk: Desk) -> Drafts:
    return Drafts(drafts=[_draft(desk, one) for one in desk.drafts().values()])


def accept(desk: Desk, key: str, body: Acceptance, once: str = "") -> Outcome:
    draft = desk.drafts().get(key)
    if draft and draft.digest != body.digest:
        raise Stale(STALE, "digest")
    amendment = _amendment(desk, draft, body) if draft else Amendment()
    receipt = desk.receipt(f"accept {key}", once)
    is_ours = desk.table.approve_changed(key, body.digest, amendment, receipt)
    intent = _intent(desk, key)
    if not is_ours and not (intent.state == "ruled" and _was_ruled_with(desk, intent, body)):
        raise Stale(_DEALT_WITH)
    return Outcome(state="waiting" if intent.state == "waiting" else "done", key=key)


def amend(desk: Desk, key: str, body: Amending) -> DraftReply:
    amendment = _amendment(desk, _waiting(desk, key, desk.drafts()), body)
    kept = amendment.kept if body.kept is None else body.kept
    later = amendment.later if body.later is None else body.later
    desk.table.amend(key, amendment.but(kept=kept, later=later and not kept))
    return _draft(desk, _waiting(desk, key, desk.table.drafts()))


def send_back(desk: Desk, key: str, note: str) -> None:
    desk.table.set_aside(key, note)
    if _intent(desk, key).state == "ruled":
        raise Stale(_DEALT_WITH)


def _intent(desk: Desk, key: str) -> Intent:
    intent = desk.table.intent(key)
    if intent is None:
        raise NotFound
    return intent


def _waiting(desk: Desk, key: str, waiting: Mapping[str, Proposal]) -> Proposal:
    if _intent(desk, key).key not in waiting:
        raise Stale(_DEALT_WITH)
    return waiting[key]


def _was_ruled_with(desk: Desk, intent: Intent, edits: Edits) -> bool:
    """Whether a draft was ruled with these edits, so that they come as a repeat."""
    made, recent = intent.amendment, desk.table.state.log
    ruling = next((e.ruling for e in recent if e.intent == intent.key), Ruling(headline=""))
    calls = made.calls | {call.key: call.value for call in ruling.calls}
    return (
        all(
            words in ruling.tellings.get(who, "") or words == made.words.get(who)
            for who, words in edits.tellings.items()
        )
        and all(word_for(value).strip() == calls.get(key) for key, value in edits.calls.items())
        and edits.shown.items() <= made.shown.items()
    )


def _draft(desk: Desk, draft: Proposal) -> DraftReply:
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
        pictures=draft.advised.pictures,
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
        exhibit=sections(draft.exhibit(desk.table.gm_view(desk.state))),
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


def _call(draft: Proposal, key: str, value: object) -> str:
    call = next((call for call in draft.advised.calls if call.key == key), None)
    if call is None:
        raise Refused(f"This draft has no call “{key}”.", "calls")
    word = word_for(value).strip()
    if not isinstance(value, str | int) or len(word) > WORDS_LIMIT:
        raise Refused(f"{call.label}: give a short text, a whole number, true or false.", "calls")
    if call.kind == "choice" and word not in call.options:
        raise Refused(f"{call.label}: that is not one of the choices.", "calls")
    if call.kind != "number":
        return word
    with suppress(ValueError):
        if abs(number := whole_number(word)) <= _LARGEST_CALL:
            return str(number)
    raise Refused(f"{call.label}: give a whole number, of {_LARGEST_CALL} at most.", "calls")
