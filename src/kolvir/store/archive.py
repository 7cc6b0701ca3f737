"""A whole campaign in one file: gzipped JSON, a record to a line, and no seat's link."""

import gzip
import json
import zlib
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO, Any

from pydantic import TypeAdapter
from sqlalchemy.exc import DataError, IntegrityError

from kolvir.base.errors import Unusable
from kolvir.core.events import Event, events_of
from kolvir.core.rulings import Entry
from kolvir.store import backups
from kolvir.store.database import Store
from kolvir.store.errors import StoreError
from kolvir.store.records import Campaign, Intent, SeatRecord, StoredPicture, Upload, new_id
from kolvir.store.restore import Restorer
from kolvir.store.upgrade import NEWER

FORMAT = 2
SUFFIX = ".kolvir"

_LONGEST_LINE = 64_000_000
_DAMAGED = "This is damaged, or is not a Kolvir export or backup. Nothing was imported."
_KINDS: dict[str, TypeAdapter[Any]] = {
    "campaign": TypeAdapter(Campaign),
    "seat": TypeAdapter(SeatRecord),
    "intent": TypeAdapter(Intent),
    "entry": TypeAdapter(Entry),
    "event": TypeAdapter(Event),
    "picture": TypeAdapter(StoredPicture),
    "upload": TypeAdapter(Upload),
}


def export(store: Store, campaign: Campaign, to: IO[bytes]) -> None:
    with store.reading(campaign.id) as repo, gzip.GzipFile("", "wb", 6, to, mtime=0) as file:

        def write(kind: str, record: object, **options: Any) -> None:
            file.write(b'{"%s":%s}\n' % (kind.encode(), _KINDS[kind].dump_json(record, **options)))

        file.write(b'{"kolvir":%d}\n' % FORMAT)
        write("campaign", campaign)
        for seat in repo.seats():
            write("seat", seat, exclude={"token"})
        for intent in repo.every_intent():
            write("intent", intent)
        for entry in repo.every_entry():
            write("entry", entry)
        for event in repo.events.every():
            write("event", event, exclude_defaults=True)
        for picture in repo.pictures.every():
            write("picture", picture)
        for upload in repo.pictures.uploads():
            write("upload", upload)


def restore(store: Store, source: IO[bytes]) -> list[Campaign]:
    """Adds what an export or a backup holds, with new links. It never replaces a campaign."""
    if not backups.is_backup(source):
        return [_restore_one(store, source)]
    # Opening a backup may migrate it, so a copy is opened.
    with TemporaryDirectory() as scratch:
        if not backups.unpack(source, Path(scratch)):
            raise Unusable(_DAMAGED)
        try:
            backup = Store.in_folder(Path(scratch))
        except StoreError as error:
            raise Unusable(NEWER if error.cause == NEWER else _DAMAGED) from None
        with closing(backup):
            return [_copy(backup, one, store) for one in backup.campaigns()]


def _copy(backup: Store, campaign: Campaign, to: Store) -> Campaign:
    with TemporaryFile() as file:
        export(backup, campaign, file)
        file.seek(0)
        return _restore_one(to, file)


def _restore_one(store: Store, source: IO[bytes]) -> Campaign:
    """Imports one export, whole or not at all."""
    records = _records(source)
    campaign = next(records, None)
    if not isinstance(campaign, Campaign):
        raise Unusable(_DAMAGED)
    known = store.campaigns()
    is_copy = any(one.id == campaign.id for one in known)
    if is_copy:
        campaign = replace(campaign, id=new_id(), title=f"{campaign.title} (imported)")
    try:
        with store.creating(campaign) as repo:
            restorer = Restorer(repo)
            for record in records:
                is_seat = isinstance(record, SeatRecord)
                restorer.add(replace(record, id=new_id()) if is_seat and is_copy else record)
            restorer.finish()
    except (IntegrityError, DataError, ValueError, OverflowError):
        raise Unusable(_DAMAGED) from None
    return campaign


def _records(source: IO[bytes]) -> Iterator[Any]:
    number, version, format_1 = 0, FORMAT, _Format1()
    try:
        with gzip.GzipFile(fileobj=source, mode="rb") as file:
            for number, line in enumerate(iter(lambda: file.readline(_LONGEST_LINE), b""), 1):
                ((kind, record),) = json.loads(line).items()
                if number == 1:
                    version = _format(kind, record)
                elif version == FORMAT:
                    yield _KINDS[kind].validate_python(record)
                else:
                    yield from format_1.records(kind, record)
    except (OSError, EOFError, zlib.error, RecursionError):
        raise Unusable(_DAMAGED) from None
    except (ValueError, KeyError, AttributeError, TypeError):
        raise Unusable(_DAMAGED, number) from None


def _format(kind: str, version: Any) -> int:
    if kind != "kolvir" or version not in (1, FORMAT):
        raise Unusable(NEWER if kind == "kolvir" and version > FORMAT else _DAMAGED)
    return int(version)


class _Format1:
    """Reads the first release's exports. They have no events, so those are made from tellings."""

    def __init__(self) -> None:
        self._events = 0

    def records(self, kind: str, fields: Any) -> Iterator[Any]:
        if kind == "seat":
            fields["sends"] = fields.pop("turn", 0)
        record = _KINDS[kind].validate_python(fields)
        yield record
        if isinstance(record, Entry) and not record.undone:
            events = events_of(record, self._events)
            self._events += len(events)
            yield from events
