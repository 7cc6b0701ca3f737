"""The GM's desk: the drafts, the log and the seats. Only a GM's `Seat` gives one."""

from collections.abc import Mapping
from dataclasses import dataclass

from kolvir.base.errors import Refused, Stale
from kolvir.base.words import listed
from kolvir.core.blocks import Paper
from kolvir.features.chronicle.papers import what_really_happened
from kolvir.features.mend.commands import Mend
from kolvir.features.mend.dependants import mentions, pickable_ids
from kolvir.store.records import Amendment, SeatRecord
from kolvir.table.proposal import Proposal
from kolvir.table.queue import STALE
from kolvir.table.state import State
from kolvir.table.table import Table
from kolvir.table.undo import FOUNDING


@dataclass(frozen=True)
class Desk:
    table: Table
    state: State
    seat: SeatRecord

    def drafts(self, as_read: bool = False) -> Mapping[str, Proposal]:
        return self.table.drafts(self.state, as_read)

    def accept(self, draft: Proposal, digest: str, amendment: Amendment) -> None:
        """Accepts a draft with the GM's edits. If that is refused, they are saved in the draft."""
        key = draft.intent.key
        try:
            # A live update brings the new digest, but she was typing and may not have read it.
            outdated = amendment.is_edited and amendment.basis != draft.basis
            if outdated and not draft.changed_since_edited:
                raise Stale(STALE)
            self.table.approve(key, digest, amendment)
        except Refused:
            self.table.amend(key, amendment)
            raise

    def receipt(self, request: str, key: str) -> str:
        """What the table stores of a sender's key, so that the request is done only once."""
        return key and "receipt-" + self.seat.own_key(f"{request}/{key}")

    def undo(self, back_to: int | None, latest: int | None, key: str) -> None:
        """Undoes back to a ruling, or with None the last. Sending a `key` again does nothing."""
        receipt = self.receipt("undo", key)
        entries = self.table.undoable(back_to)
        # Asked second, so that a repeat which arrives with the first is not refused.
        if receipt and self.table.intent(receipt):
            return
        if not entries and back_to is None:
            raise Refused("There is nothing to undo.")
        if entries:
            self.table.undo(back_to or entries[-1].number, latest or entries[0].number, receipt)

    def set_aside(self, key: str, amendment: Amendment) -> None:
        """Drops a draft, or sends it back to its player. Undo brings it back with her edits."""
        self.table.amend(key, amendment)
        self.table.set_aside(key, amendment.note)

    def mend(self, number: int) -> str:
        """Drafts the mending of that ruling, unless such a draft waits already. Gives its key."""
        latest = self.state.latest
        is_logged = FOUNDING < number <= latest
        entries = self.table.log(latest - number + 1, latest + 1) if is_logged else []
        if not entries or entries[-1].undone:
            raise Refused("That ruling is not in force, so there is nothing to mend.")
        drafts = self.drafts(as_read=True).values()
        for one in drafts:
            if isinstance(one.command, Mend) and one.command.number == number:
                return one.intent.key
        mend = Mend.of_entry(entries[-1], reversed(entries[:-1]), self.table.gm_view(self.state))
        ids = pickable_ids(mend.changes, self.state.truth)
        if needing := [
            f"“{one.summary}”"
            for one in drafts
            if not isinstance(one.command, Mend)
            and mentions(ids, one.intent.actor, one.intent.command)
        ]:
            raise Refused(
                f"What waits for you depends on it: {listed(needing)}. Deal with that first."
            )
        # Two taps at one moment make one key.
        key = f"mend-{number}-{self.state.revision}"
        self.table.submit(self.seat, mend, key)
        return key

    def truth_so_far(self) -> Paper:
        """“What really happened”, as it would read if the GM published it now."""
        table = self.table
        return what_really_happened(table.book, table.campaign.title, table.standing_log)
