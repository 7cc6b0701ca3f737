"""The backups folder. Whichever database is in use, a backup is a zip of one whole SQLite file."""

import os
import shutil
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from kolvir.store import errors
from kolvir.store.errors import StoreError, explained

FILE = "kolvir.sqlite"
"""The database's name in the data folder, and so in a backup, which can be unzipped there."""
LATEST_KEPT = 12
DAYS_KEPT = 30

NO_ROOM = "The disk is full, or has failed. Free some space on it."
UNWRITABLE = "Kolvir cannot write in its backups folder. Check that it is not read-only."
IN_THE_WAY = "A file stands where the backups folder should be. Move or rename that file."

_ROLLING = "kolvir-????-??-??-??????"
_UNFINISHED = ".partial"
_SQLITE, _ZIP = b"SQLite format 3", b"PK\3\4"
_LEVEL = 3


def rolling_name(now: float) -> str:
    return f"kolvir-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}.zip"


def write(to: Path, copy: Callable[[Path], None], fingerprint: bytes = b"") -> None:
    """Packs what `copy` writes. The file appears only when it is whole and on the disk."""
    with _explained(to.parent):
        to.parent.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        to.parent.mkdir(mode=0o700, exist_ok=True)
        with (
            _locked(to.parent, alone=False),
            TemporaryDirectory(_UNFINISHED, "", to.parent) as scratch,
        ):
            plain, packed = Path(scratch, FILE), Path(scratch, to.name)
            copy(plain)
            with packed.open("wb") as file:
                with ZipFile(
                    file, "w", ZIP_DEFLATED, compresslevel=_LEVEL, strict_timestamps=False
                ) as backup:
                    backup.comment = fingerprint
                    backup.write(plain, FILE)
                file.flush()
                os.fsync(file.fileno())
            packed.replace(to)


def is_backup(source: IO[bytes]) -> bool:
    """Whether it is a zip or, as the first release's backups are, a plain SQLite file."""
    return _starts_with(source, _SQLITE, _ZIP)


def unpack(source: IO[bytes], folder: Path) -> bool:
    """Makes a backup that folder's database. False if it is not whole."""
    with explained(str(folder)), (folder / FILE).open("wb") as copy:
        if not _starts_with(source, _ZIP):
            shutil.copyfileobj(source, copy)
            return True
        try:
            with ZipFile(source) as backup, backup.open(FILE) as packed:
                shutil.copyfileobj(packed, copy)
        except (BadZipFile, KeyError, EOFError, RuntimeError, ValueError, zlib.error):
            return False
    return True


def latest_fingerprint(folder: Path) -> bytes | None:
    """None if the latest backup is missing, plain or cut short."""
    try:
        with ZipFile(folder / max(_rolling(folder))) as backup:
            return backup.comment
    except (ValueError, OSError, BadZipFile):
        return None


def thin_out(folder: Path) -> None:
    with _explained(folder):
        names = _rolling(folder)
        for name in set(names) - kept(names):
            (folder / name).unlink(missing_ok=True)


def kept(names: Iterable[str]) -> set[str]:
    """The latest few, and the last of each recent day of play."""
    ordered = sorted(names)
    last_of_day = {name[: len("kolvir-2000-01-01")]: name for name in ordered}
    return {*ordered[-LATEST_KEPT:], *list(last_of_day.values())[-DAYS_KEPT:]}


def sweep(folder: Path) -> None:
    """Removes what killed backups left, unless another process is making one just now."""
    with suppress(sqlite3.Error, OSError):
        if debris := list(folder.glob(f"*{_UNFINISHED}*")):
            with _locked(folder, alone=True):
                for one in debris:
                    if one.is_dir():
                        shutil.rmtree(one)
                    else:
                        one.unlink(missing_ok=True)


def _rolling(folder: Path) -> list[str]:
    return [file.name for kind in ("zip", "sqlite") for file in folder.glob(f"{_ROLLING}.{kind}")]


def _starts_with(source: IO[bytes], *marks: bytes) -> bool:
    start = source.read(len(_SQLITE))
    source.seek(0)
    return start.startswith(marks)


@contextmanager
def _locked(folder: Path, alone: bool) -> Iterator[None]:
    """Locks the folder: `alone` to sweep it. Writers share it, so a frozen one stops no other."""
    # An empty database is a lock that works alike on every system, and ends with its process.
    with closing(sqlite3.connect(f"{folder}-lock", timeout=0 if alone else 30)) as lock:
        lock.execute("PRAGMA journal_mode=OFF")
        lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
        lock.execute("SELECT * FROM sqlite_master")
        yield


@contextmanager
def _explained(folder: Path) -> Iterator[None]:
    """Rewords a store's errors for a backup, since they would say that play was not saved."""
    try:
        with explained(str(folder)):
            yield
    except StoreError as error:
        if isinstance(error.__cause__, FileExistsError):
            raise StoreError(IN_THE_WAY, file=str(folder)) from error
        if error.cause in (errors.FULL, errors.DISK):
            raise StoreError(NO_ROOM, file=str(folder)) from error
        if error.cause.endswith((errors.READ_ONLY, errors.UNOPENABLE)):
            raise StoreError(UNWRITABLE, file=str(folder)) from error
        raise
