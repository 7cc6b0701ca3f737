"""What goes wrong with a database, in words that say what to do about it."""

import errno
import re
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DataError, DBAPIError, IntegrityError, ProgrammingError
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
BROKEN_OFF = "The database gave up waiting for this server, so nothing was saved. Try again."
NAME_TAKEN = (
    "Another program’s table has a name that Kolvir needs, so nothing was changed. "
    "Move that table to another schema."
)
UNFIT = "The database cannot hold that number or text, so nothing was saved."
NO_DATABASE = "PostgreSQL has no database of that name. Create it, or correct the address."
NO_USER = "PostgreSQL has no user of that name who may log in. Correct the address."
WRONG_PASSWORD = "PostgreSQL refused that user and password. Correct them in the address."
NO_PASSWORD = "PostgreSQL asks for a password. Give it as postgresql://user:password@host/name."
NO_TLS = "The address asks for TLS, which PostgreSQL does not offer. Switch it on, or drop sslmode."
BAD_CERTIFICATE = (
    "The TLS connection to PostgreSQL could not be trusted. Check sslmode and sslrootcert "
    "in the address, and that the certificate is for this host."
)
NOT_ADMITTED = (
    "PostgreSQL’s pg_hba.conf does not let this user in from here. "
    "If it asks for TLS, put sslmode=require in the address."
)
BAD_OPTION = "An option after the ? in the database’s address is not one that PostgreSQL knows."
TURNED_AWAY = "PostgreSQL is running, but turned Kolvir away. Its own log says why."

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
_BY_SQLSTATE = {
    "53100": FULL,
    "55P03": LOCKED,
    "25006": READ_ONLY,
    "25P03": BROKEN_OFF,
    "42501": FORBIDDEN,
    "42P07": NAME_TAKEN,
}
# A failure to connect has no SQLSTATE, only words. The first match counts.
_BY_WORDS = {
    r'database ".*" does not exist': NO_DATABASE,
    r'role ".*" (does not exist|is not permitted to log in)': NO_USER,
    r"authentication failed for user": WRONG_PASSWORD,
    r"no password supplied": NO_PASSWORD,
    r"permission denied for database": FORBIDDEN,
    r"server does not support SSL": NO_TLS,
    r"root certificate|server certificate|certificate verify failed": BAD_CERTIFICATE,
    r"pg_hba\.conf": NOT_ADMITTED,
    r"invalid connection option|invalid \w+ value": BAD_OPTION,
    r"database system is": UNREACHABLE,
    # The server's own refusal, in whichever language it speaks.
    r"failed: \w+:  ": TURNED_AWAY,
}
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
    """The words for a database's or a disk's error, or None if Kolvir itself is at fault."""
    if isinstance(error, OSError):
        return _BY_ERRNO.get(error.errno or 0, f"{error.strerror}. {UNOPENABLE}")
    inner = getattr(error, "orig", error)
    if isinstance(inner, sqlite3.Error):
        # The low byte is the kind of error, and the rest its variety.
        return _BY_SQLITE_CODE.get(getattr(inner, "sqlite_errorcode", 0) & 0xFF)
    if sqlstate := getattr(inner, "sqlstate", None):
        known = _BY_SQLSTATE.get(sqlstate)
    else:
        known = next((c for words, c in _BY_WORDS.items() if re.search(words, str(inner))), None)
    if known:
        return known
    if isinstance(error, DataError):
        return UNFIT
    return None if isinstance(error, IntegrityError | ProgrammingError) else UNREACHABLE
