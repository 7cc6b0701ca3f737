"""All the campaigns in one store."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO

from kolvir.base.errors import Refused
from kolvir.core.catalogue import names, rulebook
from kolvir.core.drafts import Draft
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Entry
from kolvir.core.values import LINE_LIMIT, Value
from kolvir.core.views import Moment, Role, gm_view
from kolvir.features.cast.additions import AddCharacter
from kolvir.store import archive
from kolvir.store.database import Store, TitleTaken
from kolvir.store.engines import UNSTORABLE
from kolvir.store.errors import Deleted, StoreError
from kolvir.store.records import Campaign, SeatRecord, new_id
from kolvir.table.desk import Desk
from kolvir.table.registry import check_declarations, due
from kolvir.table.seat import Seat
from kolvir.table.state import State
from kolvir.table.table import Table
from kolvir.table.undo import FOUNDING

_TAKEN = "There is already a campaign called “{}”. Give this one another name."
_BACKUP_FAULT = "Kolvir met a fault of its own, which it has printed where it was started."


def campaign_title(typed: str) -> str:
    """A campaign's name with its spaces tidied. Refuses one that is empty or too long."""
    title = " ".join(typed.split())
    if not title or len(title) > LINE_LIMIT:
        raise Refused(f"Give the campaign a name, of {LINE_LIMIT} characters at most.", "title")
    return _storable(title)


def _storable(title: str) -> str:
    if UNSTORABLE.search(title):
        raise Refused("That name holds a NUL or a broken character. Type it again.", "title")
    return title


class Campaigns:
    """Creates, opens and deletes campaigns, and keeps each open one in memory as a `Table`."""

    def __init__(self, store: Store, clock: Callable[[], float] = time.time) -> None:
        self.store = store
        self.clock = clock
        self.listeners: list[Callable[[str], None]] = []
        """Each is called with a campaign's id after every write to it."""
        self._tables: dict[str, Table] = {}
        self._campaign_of_link: dict[str, str] = {}
        """By token. A revoked token stays here, so the campaign's seats must be checked too."""
        self._without_deadline: dict[str, int] = {}
        """The revision at which each unopened campaign was last looked at for deadlines."""
        self._lock = threading.Lock()

    def table(self, campaign: str) -> Table:
        with self._lock:
            if campaign not in self._tables:
                with self.store.reading(campaign) as repo:
                    found = repo.campaign()
                self._tables[campaign] = Table(self.store, found, self.clock, self._changed)
            return self._tables[campaign]

    def tables(self) -> list[Table]:
        return self._playable(self.store.campaigns())

    def opened(self) -> list[Table]:
        return list(self._tables.values())

    def tables_to_tick(self) -> list[Table]:
        """The open tables, after opening each other campaign in which a deadline runs."""
        for campaign, revision in self.store.revisions().items():
            if campaign not in self._tables and self._without_deadline.get(campaign) != revision:
                # Noted first, so that a fault in one campaign does not stop the others for good.
                self._without_deadline[campaign] = revision
                try:
                    if self._has_deadline(campaign):
                        self.table(campaign)
                except StoreError:
                    del self._without_deadline[campaign]
                    raise
        return self.opened()

    def _has_deadline(self, campaign: str) -> bool:
        with self.store.reading(campaign) as repo:
            book, world = repo.campaign().rulebook, repo.world()
        now = Moment(self.clock())
        return book in names() and (bool(due(rulebook(book), gm_view(world, now))) or now.was_read)

    def seat(self, token: str) -> Seat | None:
        """The seat that a link's token opens, or None if it is unknown or revoked."""
        if not (token.isascii() and token.isprintable()):
            return None
        campaign = self._campaign_of_link.get(token) or self.store.campaign_of_link(token)
        if campaign is None:
            return None
        self._campaign_of_link[token] = campaign
        try:
            table = self.table(campaign)
            return _seat_at(table, table.refresh(), token)
        except Deleted:
            self._close(campaign)
            return None

    def cached_seat(self, token: str) -> Seat | None:
        """The seat from the cached table, or None if the database must be read first."""
        table = self._tables.get(self._campaign_of_link.get(token, ""))
        if table is None:
            return None
        state = table.state
        is_current = self.store.revision_at_once(table.campaign.id) == state.revision
        return _seat_at(table, state, token) if is_current else None

    def create(
        self,
        title: str,
        book: AnyBook,
        settings: Value | None = None,
        demo: bool = False,
        unique_title: bool = False,
    ) -> Table:
        check_declarations(book)
        title = _storable(title)
        campaign = Campaign(new_id(), title, book.name, secrets.token_hex(16), self.clock(), demo)
        draft = Draft(book, {}, seed=campaign.seed, now=campaign.created)
        draft.headline = "The campaign begins."
        # Stored in full, so that a later change of defaults leaves this campaign as it was.
        draft.publish(book.settings_shelf, settings or book.settings())
        with self.store.creating(campaign, unique_title) as repo:
            repo.add_seat(SeatRecord(Role.GM, 0, label="GM"))
            repo.add_seat(SeatRecord(Role.PROJECTOR, 1, label="Projector"))
            repo.append(Entry(FOUNDING, campaign.created, "", draft.ruling()), 0)
        return self.table(campaign.id)

    def start(self, title: str, book: AnyBook, newest_seen: str = "") -> Table:
        """Creates a campaign, and refuses a name that is in use.

        A form that is sent twice gets the campaign that it made the first time: one of that name
        and rulebook, still untouched, and newer than `newest_seen`, the last that its sender saw.
        """
        try:
            return self.create(title, book, unique_title=True)
        except TitleTaken as taken:
            other = taken.by
        ids = [one.id for one in self.store.campaigns()]
        was_listed = newest_seen in ids and other.id in ids[: ids.index(newest_seen) + 1]
        if was_listed or other.rulebook != book.name or self.store.revision(other.id):
            raise Refused(_TAKEN.format(other.title))
        return self.table(other.id)

    def rename(self, campaign: str, title: str) -> None:
        try:
            self.store.rename(campaign, _storable(title))
        except TitleTaken as taken:
            raise Refused(_TAKEN.format(taken.by.title)) from None
        self.catch_up()

    def delete(self, campaign: str) -> None:
        """Deletes a campaign with all its seats. Does nothing the second time."""
        with suppress(Deleted):
            self.store.delete(campaign)
        self._close(campaign)

    def remove_gm(self, desk: Desk, seat: str) -> None:
        """One GM removes another's seat, so one always remains. Does nothing the second time."""
        table, by = desk.table, desk.seat
        with self.store.writing(table.campaign.id) as repo:
            repo.advance()
            gms = {one.id: one for one in repo.seats() if one.role is Role.GM}
            # Asked under the lock, since two may be removing each other at this moment.
            if by.id not in gms:
                raise Refused("Your own seat has been removed.")
            if seat == by.id:
                raise Refused("A campaign needs a GM, so only another GM can remove your seat.")
            if seat in gms:
                repo.remove_seat(gms[seat])
        table.refresh()

    def demo(self, book: AnyBook, afresh: bool = False) -> Table:
        """The book's demo, as it was left or else new."""
        for campaign in reversed(self.store.campaigns()):
            if campaign.demo and campaign.rulebook == book.name and not afresh:
                return self.table(campaign.id)
        demo = book.demo()
        table = self.create(demo.title, book, demo.settings, demo=True)
        for sheet in [*demo.players, *demo.npcs, *demo.hidden]:
            played, hidden = sheet in demo.players, sheet in demo.hidden
            table.submit(None, AddCharacter(sheet=sheet, played=played, hidden=hidden))
        for step in demo.opening(table.gm_view):
            seats = table.state.open_seats()
            if step.opens:
                for reader in (Seat(table, seat) for seat in seats):
                    reader.mark_seen(reader.last_event)
            player = next((s for s in seats if step.actor and s.character == step.actor), None)
            key = new_id()
            if not table.submit(player, step.command, key, step.actor) and (
                step.accepted or not player
            ):
                table.approve(key, table.drafts()[key].digest)
        return table

    def restore(self, source: IO[bytes]) -> list[Table]:
        return self._playable(archive.restore(self.store, source))

    def back_up(self) -> None:
        """Backs up every campaign. A failure is shown to the GMs until a backup succeeds.

        The failure is kept in memory, since a full disk would refuse a note as well.
        """
        trouble = ""
        try:
            self.store.back_up(self.clock())
        except Exception as error:
            trouble = error.cause if isinstance(error, StoreError) else _BACKUP_FAULT
            raise
        finally:
            if trouble != self.store.backup_trouble:
                self.store.backup_trouble = trouble
                for campaign in list(self._tables):
                    self._changed(campaign)

    def renew_gm_links(self) -> None:
        self.store.renew_host_token()
        for table in self.tables():
            for seat in table.state.open_seats():
                if seat.role is Role.GM:
                    table.revoke(seat.id)

    def hear(self, campaign: str, revision: int) -> None:
        """Takes in another process's write, if this one has that campaign open."""
        table = self._tables.get(campaign)
        if table and table.state.revision < revision:
            try:
                table.refresh()
            except Deleted:
                self._close(campaign)

    def catch_up(self) -> None:
        """Takes in every write to the campaigns that this process has open."""
        # Listed first, so that one made meanwhile is not taken for deleted.
        opened = list(self._tables)
        revisions = self.store.revisions()
        for campaign in opened:
            if campaign in revisions:
                self.hear(campaign, revisions[campaign])
            else:
                self._close(campaign)

    def _close(self, campaign: str) -> None:
        with self._lock:
            table = self._tables.pop(campaign, None)
        if table:
            table.close()

    def _playable(self, campaigns: list[Campaign]) -> list[Table]:
        """Their tables, less any whose rulebook is not installed."""
        installed = names()
        return [self.table(one.id) for one in campaigns if one.rulebook in installed]

    def _changed(self, campaign: str) -> None:
        for listener in self.listeners:
            listener(campaign)


def _seat_at(table: Table, state: State, token: str) -> Seat | None:
    seat = next((seat for seat in state.seats.values() if seat.token == token), None)
    return Seat(table, seat) if seat and state.is_open(seat) else None
