"""What goes wrong with a database, in words that say what to do about it."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError, IntegrityError, ProgrammingError
from sqlalchemy.exc import TimeoutError as PoolTimeout

from kolvir.base.errors import Unusable

FULL = "The disk is full, so nothing was saved. Free some space, then try again."
LOCKED = "Another program has locked the database. Close it, then try again."
READ_ONLY = "The database is read-only, so nothing was saved. Allow writing to it and its folder."
DAMAGED = (
    "The database is damaged, or is not Kolvir's. It has been left as it is. "
    "Move it aside, and give `kolvir import` the latest file in the backups folder."
)
UNOPENABLE = "The database cannot be opened. Check that its folder is there and can be written to."
DISK = "The disk failed or is full, so nothing was saved. Check it, then try again."
UNREACHABLE = "The database does not answer. Check that it is running, then try again."
FORBIDDEN = "The database does not allow this user to do that. Grant it the right, then try again."

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_CANTOPEN: UNOPENABLE,
    sqlite3.SQLITE_IOERR: DISK,
}
_BY_SQLSTATE = {"53100": FULL, "55P03": LOCKED, "25006": READ_ONLY, "42501": FORBIDDEN}
_BY_ERRNO = {errno.ENOSPC: FULL, errno.EROFS: READ_ONLY, errno.EACCES: READ_ONLY}


class StoreError(Unusable):
    """The database cannot be used just now. Its `cause` names no path, so any seat may read it."""


class Deleted(StoreError):
    """The campaign is not in the database any more."""

    def __init__(self) -> None:
        super().__init__("This campaign has been deleted.")


@contextmanager
def explained(place: str) -> Iterator[None]:
    try:
        yield
    except (DBAPIError, PoolTimeout, sqlite3.Error, OSError) as error:
        cause = _cause(error)
        if cause is None:
            raise
        raise StoreError(cause, file=place) from error


def _cause(error: Exception) -> str | None:
    """None for what is a fault in Kolvir itself."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, f"{error.strerror}. {UNOPENABLE}")
    inner = getattr(error, "orig", error)
    if isinstance(inner, sqlite3.Error):
        # The low byte is the kind of error, and the rest its variety.
        return _BY_SQLITE_CODE.get(getattr(inner, "sqlite_errorcode", 0) & 0xFF)
    if known := _BY_SQLSTATE.get(getattr(inner, "sqlstate", None) or ""):
        return known
    return None if isinstance(error, IntegrityError | ProgrammingError) else UNREACHABLE
