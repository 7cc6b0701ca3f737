"""From an intent to the draft that the GM sees. Nothing here writes."""

import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kolvir.core.acting import cannot_act
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft, Lines
from kolvir.core.facts import Impossible
from kolvir.core.fields import unoffered_picks
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import changed
from kolvir.core.views import Moment, Now, View, World, audience_view, gm_view
from kolvir.features.post.commands import count_as_answer, running
from kolvir.store.records import Intent
from kolvir.table.faults import or_default
from kolvir.table.proposal import Proposal
from kolvir.table.registry import commands_of, parts_of, shelves_of
from kolvir.table.withholding import disclosures, picture_lines

ACTS_ANYWAY = "acts-anyway"

_log = logging.getLogger(__name__)


def command_of(book: AnyBook, intent: Intent) -> Command:
    return commands_of(book)[intent.verb].model_validate_json(intent.command)


def summary_of(command: Command, view: View) -> str:
    """What a command asks, in words, or its label if what it names is no longer there."""

    def summary() -> str:
        try:
            return command.summary(view)
        except Impossible:
            return command.label

    return or_default(summary, command.label)


def sender_view(
    world: World, now: Now, actor: str, by_gm: bool, waiting: tuple[Command, ...] = ()
) -> View:
    """The view that a command is checked against: its player's, or the GM's for that actor."""
    if not by_gm:
        return audience_view(world, actor, now, waiting)
    view = gm_view(world, now, waiting)
    return view.acting_for(actor) if actor else view


def stray(command: Command, view: View) -> str | None:
    """The refusal of a choice that the view does not offer, alike for a secret and a mistake."""
    spec = next(unoffered_picks(command, view), None)
    return f"{spec.label}: that is not one of the choices now." if spec else None


def objection(command: Command, view: View) -> str | None:
    """What the open rules have against a command, judged from its sender's view alone."""
    try:
        unoffered = None if command.offered(view) else f"“{command.label}” is not open just now."
        return command.refusal(view) or unoffered
    except Impossible as impossible:
        return str(impossible)


def is_deed(command: Command | type[Command]) -> bool:
    """Whether only a character who is able to act may send it."""
    return command.by is By.CHARACTER and not (command.paperwork or command.while_helpless)


def _goes_ahead(command: Command, draft: Draft) -> bool:
    """One who cannot act does nothing, unless the GM says otherwise."""
    why = draft.cannot_act(draft.actor) if is_deed(command) else None
    if why is None:
        return True
    name = draft.name(draft.actor)
    waits = draft.by_gm or command.drafted or command.reveals or running(draft.truth)
    if not waits and not cannot_act(draft.book, draft.view.of(draft.actor), draft.actor):
        # Its waiting for the GM would tell them what she has kept from them.
        draft.cue(f"{name} is {why}, and has not been told.")
        return True
    draft.warn(f"{name} is {why}, and cannot act.")
    if draft.call_flag(ACTS_ANYWAY, f"Does {name} act all the same?", False):
        return True
    draft.headline = f"{name} is {why}. Nothing comes of it."
    draft.tell(draft.actor, "" if draft.by_gm else "Nothing comes of it.")
    return False


@dataclass(frozen=True)
class _Decided:
    """A cached proposal, with the facts and the time that it was decided from."""

    world: World
    moment: Moment
    proposal: Proposal

    def holds(self, world: World, intent: Intent) -> bool:
        was = self.proposal.intent
        if world is not self.world or intent.amendment.calls != was.amendment.calls:
            return False
        return replace(intent, amendment=was.amendment) == was


class Referee:
    """Runs the rules on each intent, and caches the proposal until what it rests on changes."""

    def __init__(self, book: AnyBook, seed: str, lines: Lines) -> None:
        self._lines = lines
        self.book = book
        self.seed = seed
        self._decided: dict[str, _Decided] = {}

    def propose(self, world: World, intent: Intent, now: float, as_read: bool = False) -> Proposal:
        """Decides an intent, if it may differ from last time. `as_read` ignores the clock."""
        known = self._decided.get(intent.key)
        if known and known.holds(world, intent) and (as_read or not known.moment.was_read):
            is_same = intent == known.proposal.intent
            return known.proposal if is_same else replace(known.proposal, intent=intent)
        moment = Moment(now)
        basis = self._basis(world, intent, moment) if intent.amendment.calls else ""
        proposal = self._decide(world, intent, moment)
        proposal = replace(proposal, basis=basis or proposal.digest)
        self._decided[intent.key] = _Decided(world, moment, proposal)
        return proposal

    def keep_only(self, waiting: Sequence[Intent]) -> None:
        known = self._decided
        self._decided = {intent.key: known[intent.key] for intent in waiting if intent.key in known}

    def _basis(self, world: World, intent: Intent, now: Moment) -> str:
        """The digest of the draft without the GM's calls."""
        known = self._decided.get(intent.key)
        if known and known.world is world and not known.moment.was_read:
            return known.proposal.basis
        uncalled = replace(intent, amendment=intent.amendment.but(calls={}))
        return self._decide(world, uncalled, now).digest

    def _decide(self, world: World, intent: Intent, now: Moment) -> Proposal:
        command = command_of(self.book, intent)
        summary = command.label
        draft = self._blank(world, intent, now)
        try:
            view = sender_view(world, now, intent.actor, intent.by_gm)
            summary = command.summary(view)
            if intent.amendment.withdrawn:
                raise Impossible(f"{draft.name(intent.actor)} took this back.")
            if _goes_ahead(command, draft):
                if warning := stray(command, view) or objection(command, view):
                    # The words are those that its player would be refused with.
                    to = f"{draft.name(intent.actor)} would be refused: " if intent.actor else ""
                    draft.warn(to + warning)
                command.decide(draft)
                for part in parts_of(self.book):
                    part.follow_up(draft, gm_view(world, now))
            count_as_answer(command, intent.at, draft)
            draft.headline = draft.headline or summary
            ruling = draft.ruling()
            lines = disclosures(draft, gm_view(world, now), ruling) + picture_lines(ruling)
            return Proposal(intent, command, summary, ruling, lines, draft.held)
        except Exception as fault:
            # One bad draft must not lock the GM out of the page that can set it aside.
            why, headline = str(fault), f"Not done: {summary}"
            if not isinstance(fault, Impossible):
                _log.exception("Could not draft %s", intent.verb)
                why = "Kolvir met a fault of its own here. Rule on it in your own words."
                headline = summary
            answer = self._blank(world, intent, now)
            if command.by is By.CHARACTER:
                answer.tell(intent.actor, "")
            if not intent.amendment.withdrawn:
                count_as_answer(command, intent.at, answer)
            # Her calls stay, since one of them may be the cause.
            ruling = answer.ruling().but(headline=headline, warnings=(why,), calls=draft.calls)
            lines = disclosures(answer, gm_view(world, now), ruling)
            return Proposal(intent, command, summary, ruling, lines, held=True, fault=fault)

    def _blank(self, world: World, intent: Intent, now: Moment) -> Draft:
        return Draft(
            self.book,
            world,
            seed=f"{self.seed}/{intent.key}",
            now=now,
            actor=intent.actor,
            by_gm=intent.by_gm,
            calls=intent.amendment.calls,
            shelves=shelves_of(self.book),
            lines=self._lines,
        )

    def propose_all(
        self, world: World, waiting: Sequence[Intent], now: float, as_read: bool = False
    ) -> Mapping[str, Proposal]:
        """Kept drafts are released in order, so each is decided after those before it."""
        proposals, after_kept = {}, world
        for intent in waiting:
            kept = intent.amendment.kept
            proposals[intent.key] = self.propose(
                after_kept if kept else world, intent, now, as_read
            )
            if kept:
                after_kept = changed(after_kept, proposals[intent.key].ruling.changes)
        return proposals
