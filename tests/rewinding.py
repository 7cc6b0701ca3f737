"""Marks a point in a campaign, and goes back to it as if nothing had happened since."""

from dataclasses import replace
from typing import NamedTuple

from kolvir.table.story import Stories

_KEEP_WORDS = (
    "CREATE TABLE IF NOT EXISTS unretracted AS SELECT * FROM events WHERE 0",
    """CREATE TRIGGER IF NOT EXISTS keep_words BEFORE UPDATE ON events BEGIN
        DELETE FROM unretracted WHERE number = OLD.number;
        INSERT INTO unretracted SELECT * FROM events WHERE number = OLD.number;
    END""",
)
_ERASE = (
    """INSERT OR REPLACE INTO events SELECT * FROM unretracted
        WHERE number IN (SELECT retracts FROM events WHERE number > ?)""",
    "DELETE FROM hearers WHERE event > ?",
    "DELETE FROM events WHERE number > ?",
)


class Mark(NamedTuple):
    ruling: int
    event: int
    """Speech adds events, and no ruling."""


def mark_of(world):
    return Mark(world.table.state.latest, world.table.state.last_event)


def keep_retracted_words(world):
    """The store forgets them, and going back must bring them back."""
    with world.campaigns.store.engine.begin() as connection:
        for statement in _KEEP_WORDS:
            connection.exec_driver_sql(statement)


def go_back(world, mark):
    """Not the table's Undo, which brings drafts back, adds retractions and leaves talk standing."""
    table = world.table
    if entries := entries_since(world, mark):
        with table._transaction() as tx:
            for entry in reversed(entries):
                tx.undo(entry)
    if table.state.last_event > mark.event:
        with world.campaigns.store.engine.begin() as connection:
            for statement in _ERASE:
                connection.exec_driver_sql(statement, (mark.event,))
        table.state = replace(table.state, last_event=mark.event, events=())
        table.stories = Stories(world.campaigns.store, table.campaign.id)


def entries_since(world, mark):
    """Those that stand, the earliest first."""
    entries = world.table.log(world.table.state.latest - mark.ruling)
    return [entry for entry in reversed(entries) if not entry.undone]


def intents_since(world, mark):
    entries = entries_since(world, mark)
    with world.campaigns.store.reading(world.table.campaign.id) as repo:
        return [repo.intent(entry.intent) for entry in entries]
