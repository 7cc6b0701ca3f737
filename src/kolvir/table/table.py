"""A running campaign. Every change to one goes through here, in one transaction."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace

from kolvir.books import rulebook
from kolvir.core.commands import Command
from kolvir.core.facts import Impossible
from kolvir.core.rulings import Ruling
from kolvir.core.views import EVERYONE, Role, View, audience_view, gm_view
from kolvir.store import archive
from kolvir.store.database import Store
from kolvir.store.records import (
    Amendment,
    Campaign,
    Entry,
    Seat,
    Telling,
    new_id,
    new_token,
)
from kolvir.table.admitting import admit
from kolvir.table.common.post import EndTurn
from kolvir.table.deciding import Referee, command_of, summary_of
from kolvir.table.errors import Refused
from kolvir.table.foresight import Foresight
from kolvir.table.proposal import Proposal
from kolvir.table.repertoire import due, reprieves
from kolvir.table.state import RECENT, REMEMBERED, State, caught_up
from kolvir.table.story import Story, Told, woven
from kolvir.table.writing import Writing

FOUNDING = 1
"""The number of the ruling that begins a campaign."""
MOST_UNDONE = 200

_STALE = (
    "Things have changed since this was drafted, so Kolvir drafted it again. Read it once more."
)


class Table:
    def __init__(
        self,
        store: Store,
        campaign: Campaign,
        clock: Callable[[], float],
        on_change: Callable[[str], None],
    ) -> None:
        self.campaign = campaign
        self.book = rulebook(campaign.rulebook)
        self.clock = clock
        self._store = store
        self._on_change = on_change
        self._referee = Referee(self.book, campaign.seed)
        self._stories: dict[str, Story] = {}
        self._foresight: Foresight | None = None
        self._lock = threading.RLock()
        with store.reading(campaign.id) as ledger:
            self.state = caught_up(None, ledger, ledger.revision())

    # Looking

    def refresh(self) -> State:
        """Takes in what other processes have written."""
        if self._store.revision(self.campaign.id) == self.state.revision:
            return self.state
        with self._lock, self._store.reading(self.campaign.id) as ledger:
            known = self.state
            state = self.state = caught_up(known, ledger, ledger.revision())
            self._referee.keep_only(state.waiting)
        if state is not known:
            self._on_change(self.campaign.id)
        return state

    def exported(self) -> bytes:
        """For the GM: the whole campaign as one file."""
        return archive.exported(self._store, self.campaign).getvalue()

    def view(self, audience: str | None = None, state: State | None = None) -> View:
        """An audience's view, or with none the GM's."""
        state = state or self.state
        waiting = tuple(command_of(self.book, i) for i in state.sent_by(audience))
        if audience is None:
            return gm_view(state.world, self.clock(), waiting)
        return audience_view(state.world, audience, self.clock(), waiting)

    def story(
        self, audience: str, limit: int | None = RECENT, state: State | None = None
    ) -> list[Told]:
        """What an audience has been told, latest first."""
        state = state or self.state
        own = () if audience == EVERYONE else self._tellings(audience, limit, state)
        public = self._tellings(EVERYONE, limit, state)
        if limit is None or limit > REMEMBERED:
            return woven(public, own, limit)
        story = self._stories[audience] = self._stories.get(audience, Story()).after(public, own)
        return story.told[:limit]

    def log(self, limit: int, before: int | None = None) -> list[Entry]:
        """For the GM: the rulings, latest first, undone ones included."""
        with self._store.reading(self.campaign.id) as ledger:
            return ledger.entries(limit, before)

    def drafts(self, state: State | None = None, as_read: bool = False) -> Mapping[str, Proposal]:
        """For the GM: each waiting intent, decided as things stand.

        With `as_read`, one that only the clock could change stays as she last read it.
        """
        state = state or self.state
        return self._referee.propose_all(state.world, state.waiting, self.clock(), as_read)

    def foreseen(self) -> State | None:
        """The state after the first draft, if one waits. No seat may be shown it."""
        state, known = self.state, self._foresight
        first = next((intent for intent in state.waiting if not intent.amendment.kept), None)
        if first is None:
            return None
        if known is None or known.now is not state:
            draft = self._referee.propose(state.world, first, self.clock(), as_read=True)
            known = self._foresight = Foresight.of(state, draft, known)
        return known.then

    def undoable(self, back_to: int) -> list[Entry]:
        """The standing rulings from that one on, latest first."""
        if back_to <= FOUNDING:
            raise Refused("The start of the campaign cannot be undone.")
        latest = self.state.latest
        if latest - back_to >= MOST_UNDONE:
            raise Refused(f"Undo reaches back {MOST_UNDONE} rulings. Mend this one instead.")
        entries = self.log(latest - back_to + 1, latest + 1) if back_to <= latest else []
        return [entry for entry in entries if not entry.undone]

    # Sending

    def submit(self, seat: Seat | None, command: Command, key: str = "", actor: str = "") -> bool:
        """Rules on a command or leaves it for the GM, and says whether it was ruled.

        Sending a key again does nothing. With no seat, Kolvir itself sends it as the GM.
        """
        key = key or new_id()
        with self._writing() as writing:
            seat = seat and writing.seat(seat)
            if earlier := writing.ledger.intent(key):
                return earlier.state != "waiting"
            intent = admit(self.book, writing, seat, command, key, actor)
            # A player's drafted command is not decided yet, so sending it can betray nothing.
            if intent.by_gm or not command.drafted:
                proposal = self._referee.propose(writing.world, intent, writing.now)
                if intent.by_gm and isinstance(proposal.fault, Impossible):
                    raise Refused(str(proposal.fault))
                if not command.drafted and not proposal.held:
                    intent = replace(intent, state="ruled", drafted=False)
                    writing.rule(intent, proposal.ruling)
            writing.ledger.add_intent(intent)
            if seat:
                writing.change_seat(seat.id, turn=seat.turn + 1)
            return intent.state == "ruled"

    def withdraw(self, seat: Seat, key: str) -> None:
        """A player takes back what the GM has yet to rule on."""
        with self._writing() as writing:
            actor, intent = writing.seat(seat).character, writing.ledger.intent(key)
            if not intent or intent.by_gm or intent.actor != actor:
                return
            if intent.state == "ruled":
                raise Refused("Too late: the GM has ruled on that.")
            writing.ledger.change_intent(key, "dropped", intent.amendment)

    def tick(self) -> None:
        """Rules on whatever the wall clock has made due."""
        while due(self.book, gm_view(self.state.world, self.clock())):
            with self._writing() as writing:
                # Asked again under the lock, since another process may have got there first.
                commands = due(self.book, gm_view(writing.world, writing.now))
                if not commands:
                    return
                self._rule_unasked(writing, commands[0])

    # The GM's word. Each does nothing the second time.

    def amend(self, key: str, amendment: Amendment) -> None:
        with self._writing() as writing:
            if writing.waiting(key):
                writing.ledger.change_intent(key, "waiting", amendment)

    def approve(self, key: str, digest: str, amendment: Amendment | None = None) -> None:
        """Accepts the draft that she read, in her words. A new call makes it another draft."""
        with self._writing() as writing:
            if intent := writing.waiting(key):
                intent = replace(intent, amendment=(amendment or intent.amendment).but(kept=False))
                self._accept(
                    writing, self._referee.propose(writing.world, intent, writing.now), digest
                )

    def release(self, digests: Mapping[str, str]) -> None:
        """Accepts all the kept drafts at one moment, which ends a turn by post."""
        with self._writing() as writing:
            kept = [intent for intent in writing.state.waiting if intent.amendment.kept]
            for key, proposal in self._referee.propose_all(
                writing.world, kept, writing.now
            ).items():
                self._accept(writing, proposal, digests.get(key, ""))
            if kept and EndTurn.offered(gm_view(writing.world, writing.now)):
                self._rule_unasked(writing, EndTurn())

    def set_aside(self, key: str) -> None:
        """Drops a draft. A player who sent it is told so."""
        with self._writing() as writing:
            if intent := writing.waiting(key):
                writing.ledger.change_intent(key, "dropped", intent.amendment)
                if not intent.by_gm:
                    asked = summary_of(command_of(self.book, intent), self.view(intent.actor))
                    told = {intent.actor: f"The GM set this aside: {asked}"}
                    writing.rule(intent, Ruling(headline=f"Set aside: {asked}", tellings=told))

    def undo(self, back_to: int, latest: int) -> None:
        """Takes back every ruling from one on, provided that none is later than she saw."""
        with self._writing() as writing:
            entries = self.undoable(back_to)
            if not entries or entries[-1].number != back_to:
                return
            if entries[0].number > latest:
                raise Refused("There has been another ruling since. Look at the list once more.")
            undone = set()
            for entry in entries:
                writing.undo(entry)
                intent = writing.ledger.intent(entry.intent)
                undone.add(intent.verb if intent else "")
                # The queue comes back as it stood, and a released turn whole.
                if (
                    intent
                    and intent.drafted
                    and (
                        entry is entries[-1] or intent.at < entries[-1].at or intent.amendment.kept
                    )
                ):
                    writing.ledger.change_intent(intent.key, "waiting", intent.amendment)
            writing.unsee_undone()
            for command in reprieves(self.book, gm_view(writing.world, writing.now), undone):
                self._rule_unasked(writing, command)

    # Seats

    def add_gm(self, label: str) -> None:
        with self._writing() as writing:
            if all(seat.label != label for seat in writing.state.seats.values()):
                writing.add_seat(Role.GM, label=label)

    def revoke(self, seat: str) -> None:
        """Gives a seat a new link, and so shuts out whoever holds the old one."""
        with self._writing() as writing:
            writing.change_seat(seat, token=new_token())

    def mark_seen(self, seat: Seat, number: int) -> None:
        with self._writing() as writing:
            writing.change_seat(writing.seat(seat).id, seen=number)

    @contextmanager
    def _writing(self) -> Iterator[Writing]:
        with self._lock:
            with self._store.writing(self.campaign.id) as ledger:
                revision = ledger.advance(since=self.state.revision)
                known, self.state = self.state, caught_up(self.state, ledger, revision - 1)
                if self.state is not known:
                    self._on_change(self.campaign.id)
                writing = Writing(ledger, self.state, self.clock())
                yield writing
                written = writing.written()
            foresight = self._foresight
            if foresight and foresight.now is self.state:
                written = foresight.shared_with(written)
            self.state = written
            self._referee.keep_only(written.waiting)
        self._on_change(self.campaign.id)

    def _accept(self, writing: Writing, proposal: Proposal, digest: str) -> None:
        if proposal.digest != digest:
            raise Refused(_STALE)
        writing.ledger.change_intent(proposal.intent.key, "ruled", proposal.intent.amendment)
        writing.rule(proposal.intent, proposal.ruling)

    def _rule_unasked(self, writing: Writing, command: Command) -> None:
        intent = writing.intent(command, new_id(), "", by_gm=True)
        proposal = self._referee.propose(writing.world, intent, writing.now)
        if not proposal.ruling.changes:
            raise RuntimeError(f"{intent.verb} is due but changes nothing")
        writing.rule(intent, proposal.ruling)
        writing.ledger.add_intent(replace(intent, state="ruled", drafted=False))

    def _tellings(self, audience: str, limit: int | None, state: State) -> list[Telling]:
        """At least so many of them, if there are."""
        if limit is None or limit > REMEMBERED:
            with self._store.reading(self.campaign.id) as ledger:
                return ledger.tellings(audience, limit)
        remembered = state.tellings
        if audience not in remembered:
            remembered[audience] = self._tellings(audience, REMEMBERED + 1, state)[:REMEMBERED]
        return remembered[audience]
