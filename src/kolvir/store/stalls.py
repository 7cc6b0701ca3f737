"""On PostgreSQL, keeps a server that freezes while it writes from holding up the others."""

from sqlalchemy import Connection, text

SILENCE = 10.0
"""Seconds that a write may say nothing to the database, before it is ended and rolled back."""
PATIENCE = 15.0
"""Seconds that a write waits for a lock. Being longer, it outlasts a frozen holder."""

_SHORT_WRITE = "kolvir (writing)"
_LIMIT = text(
    "SELECT set_config('lock_timeout', :patience, true),"
    " set_config('idle_in_transaction_session_timeout', :silence, true),"
    " set_config('application_name', :name, true)"
)
_END = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
    " WHERE application_name = :name AND usename = session_user AND datname = current_database()"
    " AND wait_event_type = 'Client' AND state_change < now() - make_interval(secs => :silence)"
    " AND pid IN (SELECT unnest(pg_blocking_pids(pid)) FROM pg_stat_activity"
    " WHERE wait_event_type = 'Lock')"
)


def limit(connection: Connection, is_long: bool) -> None:
    """Sets the timeouts of a write that has just begun. A long one may be silent at length."""
    silence, name = (0, "kolvir") if is_long else (SILENCE, _SHORT_WRITE)
    limits = {"patience": f"{PATIENCE}s", "silence": f"{silence}s", "name": name}
    connection.execute(_LIMIT, limits)


def end_stalled(connection: Connection) -> None:
    """Ends each brief write that is silent and in another's way.

    PostgreSQL's own timeout runs only between statements. It misses a server that froze halfway
    through sending a batch of rows, or through reading a long answer.
    """
    connection.execute(_END, {"name": _SHORT_WRITE, "silence": SILENCE})
