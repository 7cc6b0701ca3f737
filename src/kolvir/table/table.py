"""A running campaign. Every change to one goes through here, in one transaction."""

import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from io import BytesIO
from typing import IO

from kolvir.base.errors import Refused, Stale
from kolvir.core.catalogue import rulebook
from kolvir.core.commands import Command
from kolvir.core.events import Event
from kolvir.core.rulings import Entry, Ruling, Speech
from kolvir.core.views import TRUTH, Role, View, audience_view, gm_view
from kolvir.features.post.commands import is_order, running
from kolvir.store import archive
from kolvir.store.database import Store
from kolvir.store.records import Amendment, Campaign, Intent, SeatRecord, new_id, new_token
from kolvir.table import deadlines, queue
from kolvir.table.admission import admit
from kolvir.table.pictures import Pictures
from kolvir.table.proposal import Proposal
from kolvir.table.referee import Referee, command_of
from kolvir.table.registry import check_declarations
from kolvir.table.search import TextSearch
from kolvir.table.state import RECENT, State, caught_up
from kolvir.table.story import Stories
from kolvir.table.transaction import Transaction
from kolvir.table.undo import take_back, undoable

_LOG_BATCH = 100


class Table:
    """One campaign in memory. It checks no seat's right to read: clients go through `Seat`."""

    def __init__(
        self,
        store: Store,
        campaign: Campaign,
        clock: Callable[[], float],
        on_change: Callable[[str], None],
    ) -> None:
        self.campaign = campaign
        self.book = rulebook(campaign.rulebook)
        check_declarations(self.book)
        self.clock = clock
        self._store = store
        self._on_change = on_change
        self.stories = Stories(store, campaign.id)
        self.finder = TextSearch(store, campaign.id)
        self.pictures = Pictures(store, campaign.id)
        self._referee = Referee(self.book, campaign.seed, self.stories.line)
        self._lock = threading.RLock()
        with store.reading(campaign.id) as repo:
            self.state = caught_up(None, repo, repo.revision())

    # Looking

    def refresh(self) -> State:
        """Takes in what other processes have written."""
        if self._store.revision(self.campaign.id) == self.state.revision:
            return self.state
        with self._lock, self._store.reading(self.campaign.id) as repo:
            known, self.campaign = self.state, repo.campaign()
            state = self.state = caught_up(known, repo, repo.revision())
            self._referee.keep_only(state.waiting)
        if state is not known:
            self._on_change(self.campaign.id)
        return state

    def close(self) -> None:
        """For a deleted campaign: no link holds any more, and its open pages hear of that."""
        with self._lock:
            self.state = replace(self.state, seats={})
        self._on_change(self.campaign.id)

    def export(self, to: IO[bytes]) -> None:
        """For the GM: the whole campaign as one file."""
        archive.export(self._store, self.campaign, to)

    def exported(self) -> bytes:
        """The export as bytes, for a campaign that is known to be small."""
        self.export(file := BytesIO())
        return file.getvalue()

    @property
    def backup_trouble(self) -> str:
        """For the GM: why the latest backup failed, if it did."""
        return self._store.backup_trouble

    def view(self, audience: str, state: State | None = None) -> View:
        """What a character, or everyone, has been shown."""
        state = state or self.state
        return audience_view(state.world, audience, self.clock(), self._sent_by(audience, state))

    def gm_view(self, state: State | None = None) -> View:
        state = state or self.state
        actors = tuple(intent.actor for intent in state.sent_by(TRUTH))
        return gm_view(state.world, self.clock(), self._sent_by(TRUTH, state), actors)

    def story(self, audience: str, limit: int | None = RECENT) -> list[Event]:
        """An audience's latest events that stand, the latest first."""
        return self.stories.standing(audience, self.state, limit)

    def log(self, limit: int, before: int | None = None) -> list[Entry]:
        """For the GM: the rulings, latest first, undone ones included."""
        with self._store.reading(self.campaign.id) as repo:
            return repo.entries(limit, before)

    def standing_log(self) -> Iterator[Entry]:
        """For a download: every ruling that stands, the earliest first, read a batch at a time."""
        for first in range(1, self.state.latest + 1, _LOG_BATCH):
            batch = reversed(self.log(_LOG_BATCH, first + _LOG_BATCH))
            yield from (entry for entry in batch if entry.number >= first and not entry.undone)

    def changing(self, field: str, value: str) -> list[Entry]:
        """For the GM: the rulings with a change whose `shelf` or `key` is that. Earliest first."""
        with self._store.reading(self.campaign.id) as repo:
            return repo.entries_holding(f'"{field}":"{value}"')

    def intent(self, key: str) -> Intent | None:
        with self._store.reading(self.campaign.id) as repo:
            return repo.intent(key)

    def drafts(self, state: State | None = None, as_read: bool = False) -> Mapping[str, Proposal]:
        """For the GM: each waiting intent, decided as things stand.

        With `as_read`, one that only the clock could change stays as she last read it.
        """
        state = state or self.state
        return self._referee.propose_all(state.world, state.waiting, self.clock(), as_read)

    def undoable(self, back_to: int | None = None) -> list[Entry]:
        """What an undo back to that ruling takes back, or with None the least. Latest first."""
        with self._store.reading(self.campaign.id) as repo:
            return [entry for entry, _ in undoable(self.book, repo, self.state.latest, back_to)]

    # Sending

    def submit(
        self, seat: SeatRecord | None, command: Command, key: str = "", actor: str = ""
    ) -> bool:
        """Rules on a command or leaves it for the GM, and says whether it was ruled.

        Sending a key again does nothing. With no seat, Kolvir itself sends it as the GM.
        """
        key = key or new_id()
        with self._transaction() as tx:
            seat = seat and tx.seat(seat)
            if earlier := tx.repo.intent(key):
                return earlier.state != "waiting"
            intent = admit(self.book, tx, seat, command, key, actor)
            proposal = self._immediate_ruling(tx, intent, command)
            if proposal:
                tx.rule_at_once(intent, proposal.ruling)
            else:
                tx.repo.add_intent(intent)
            if seat:
                tx.change_seat(seat.id, sends=seat.sends + 1)
            replaces = command.paperwork and command.replaces_returned and not command.talk
            if replaces and not intent.by_gm:
                queue.supersede_returned(tx, intent)
            return proposal is not None

    def withdraw(self, seat: SeatRecord, key: str) -> None:
        """A player takes back what the GM has yet to rule on."""
        with self._transaction() as tx:
            actor, intent = tx.seat(seat).character, tx.repo.intent(key)
            if not intent or intent.by_gm or intent.actor != actor:
                return
            if intent.state == "ruled":
                raise Refused("Too late: the GM has ruled on that.")
            if intent.state == "waiting":
                queue.withdraw(self.book, tx, intent)

    def discard(self, seat: SeatRecord, key: str) -> None:
        """A player is done with something that came back to them."""
        with self._transaction() as tx:
            for intent in tx.state.returned_to(tx.seat(seat).character):
                if intent.key == key:
                    tx.drop(intent)

    def tick(self) -> None:
        """Rules on whatever the wall clock has made due."""
        while deadlines.pending(self.book, self.state.world, self.state.waiting, self.clock()):
            with self._transaction() as tx:
                # Asked again under the lock, since another process may have got there first.
                state = tx.state
                if due := deadlines.pending(self.book, state.world, state.waiting, tx.now):
                    deadlines.settle(self._referee, tx, due[0])

    # The GM's word. Each does nothing the second time.

    def amend(self, key: str, amendment: Amendment) -> None:
        with self._transaction() as tx:
            if intent := tx.waiting(key):
                queue.amend(self._referee, tx, intent, amendment)

    def approve(self, key: str, digest: str, amendment: Amendment | None = None) -> None:
        """Accepts the draft that she read, in her words. A new call makes it another draft."""
        with self._transaction() as tx:
            if intent := tx.waiting(key):
                edits = amendment or intent.amendment
                edits = edits.but(kept=False, later=False, withdrawn=intent.amendment.withdrawn)
                intent = replace(intent, amendment=edits)
                proposal = self._referee.propose(tx.world, intent, tx.now)
                queue.accept(tx, proposal, digest)

    def approve_changed(self, key: str, digest: str, amendment: Amendment, receipt: str) -> bool:
        """Accepts the draft that she read as her new calls make it, with no second reading.

        False if it no longer waits, and this is no repeat.
        """
        with self._transaction() as tx:
            intent = tx.waiting(key)
            if intent is None:
                return bool(receipt and tx.repo.intent(receipt))
            if not tx.is_repeat(receipt):
                if self._referee.propose(tx.world, intent, tx.now).digest != digest:
                    raise Stale(queue.STALE, "digest")
                intent = replace(intent, amendment=amendment.but(kept=False, later=False))
                proposal = self._referee.propose(tx.world, intent, tx.now)
                queue.accept(tx, proposal, proposal.digest)
            return True

    def release(self, digests: Mapping[str, str], leaving: Collection[str] = ()) -> None:
        """Accepts all the kept drafts at one moment, which ends a turn by post.

        `leaving` are the keys of the orders that she knows will be left unanswered.
        """
        with self._transaction() as tx:
            queue.release(self._referee, tx, digests, leaving)

    def set_aside(self, key: str, note: str = "") -> None:
        """Drops a draft. A player who sent it gets it back, with the note."""
        with self._transaction() as tx:
            if intent := tx.waiting(key):
                queue.set_aside(self._referee, tx, intent, note)
                if deadlines.is_from_deadline(intent):
                    deadlines.reprieve(self._referee, tx, [intent.verb])

    def undo(self, back_to: int, latest: int, receipt: str = "") -> None:
        """Takes back every ruling from one on, provided that none is later than she saw."""
        with self._transaction() as tx:
            if tx.is_repeat(receipt):
                return
            rulings = undoable(self.book, tx.repo, tx.state.latest, back_to)
            named = tx.repo.entries(1, back_to + 1)
            if not rulings or named[0].undone:
                return
            if rulings[0][0].number > latest:
                raise Stale("There has been another ruling since. Look at the list once more.")
            take_back(self.book, tx, rulings)
            verbs = {intent.verb for _, intent in rulings if intent}
            deadlines.reprieve(self._referee, tx, verbs)

    def report(self, sender: str, words: str, key: str) -> None:
        """A note to the GM from Kolvir itself. Sending a `key` again does nothing."""
        receipt = f"report-{sender}-{key}"
        if not self.intent(receipt):
            with self._transaction() as tx:
                if not tx.is_repeat(receipt):
                    note = Speech(to=(), words=words, speaker=sender, manner="note")
                    tx.rule(tx.receipt(receipt), Ruling(headline=words, speech=(note,)))

    # Seats

    def add_gm(self, label: str) -> None:
        with self._transaction() as tx:
            if all(seat.label != label for seat in tx.state.seats.values()):
                tx.add_seat(Role.GM, label=label)

    def revoke(self, seat: str) -> None:
        """Gives a seat a new link, and so shuts out whoever holds the old one."""
        with self._transaction() as tx:
            tx.change_seat(seat, token=new_token())

    def mark_seen(self, seat: SeatRecord, number: int) -> None:
        with self._transaction() as tx:
            tx.change_seat(tx.seat(seat).id, seen=number)

    @contextmanager
    def _transaction(self) -> Iterator[Transaction]:
        """Locks the campaign and catches up with it. `state` moves on only after the commit."""
        with self._lock:
            with self._store.writing(self.campaign.id) as repo:
                revision = repo.advance(since=self.state.revision)
                known, self.state = self.state, caught_up(self.state, repo, revision - 1)
                if self.state is not known:
                    self.campaign = repo.campaign()
                    self._on_change(self.campaign.id)
                tx = Transaction(repo, self.state, self.clock())
                yield tx
                written = tx.written()
            self.state = written
            self._referee.keep_only(written.waiting)
        self._on_change(self.campaign.id)

    def _immediate_ruling(
        self, tx: Transaction, intent: Intent, command: Command
    ) -> Proposal | None:
        """The decided intent, or None if it must wait for the GM."""
        # A player's command that waits is not decided yet, so sending it can betray nothing.
        in_turn = is_order(command) and running(tx.state.truth)
        if not intent.by_gm and (command.drafted or in_turn):
            return None
        proposal = self._referee.propose(tx.world, intent, tx.now)
        if (intent.by_gm or command.talk) and proposal.is_overtaken:
            raise Refused(str(proposal.fault))
        if command.talk and proposal.held:
            raise Refused(proposal.warnings[0])
        reopens = not command.talk and any(
            line.withheld_before and not line.needed for line in proposal.lines
        )
        return None if command.drafted or proposal.held or (intent.by_gm and reopens) else proposal

    def _sent_by(self, audience: str, state: State) -> tuple[Command, ...]:
        return tuple(command_of(self.book, intent) for intent in state.sent_by(audience))
