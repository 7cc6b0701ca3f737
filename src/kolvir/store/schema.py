"""The tables. A change here needs a migration in `migrations/versions`."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
    text,
)

metadata = MetaData()


def _campaign() -> Column[str]:
    return Column("campaign", String, ForeignKey("campaigns.id"), primary_key=True)


host = Table(
    "host",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("token", String, nullable=False),
)

campaigns = Table(
    "campaigns",
    metadata,
    Column("id", String, primary_key=True),
    Column("title", Text, nullable=False),
    Column("rulebook", String, nullable=False),
    Column("seed", String, nullable=False),
    Column("created", Double, nullable=False),
    Column("demo", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
)

seats = Table(
    "seats",
    metadata,
    _campaign(),
    Column("id", String, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("role", String, nullable=False),
    Column("character", String, nullable=False),
    Column("label", Text, nullable=False),
    Column("token", String, nullable=False),
    Column("sends", Integer, nullable=False),
    Column("seen", Integer, nullable=False),
    Index("seats_by_id", "id", unique=True),
    Index("seats_by_token", "token", unique=True),
)

intents = Table(
    "intents",
    metadata,
    _campaign(),
    Column("key", String, primary_key=True),
    Column("position", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("actor", String, nullable=False),
    Column("by_gm", Boolean, nullable=False),
    Column("verb", String, nullable=False),
    Column("command", Text, nullable=False),
    Column("amendment", Text, nullable=False),
    Column("state", String, nullable=False),
    Column("drafted", Boolean, nullable=False),
    Index("intents_by_state", "campaign", "state"),
)

rulings = Table(
    "rulings",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("at", Double, nullable=False),
    Column("intent", String, nullable=False),
    Column("ruling", Text, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("revision", Integer, nullable=False),
    Index("rulings_by_revision", "campaign", "revision"),
)

# What the standing rulings add up to, so that no page reads the whole log.
facts = Table(
    "facts",
    metadata,
    _campaign(),
    Column("holder", String, primary_key=True),
    Column("shelf", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("value", Text, nullable=False),
)

# The GM's list, which holds every event once.
events = Table(
    "events",
    metadata,
    _campaign(),
    Column("number", Integer, primary_key=True, autoincrement=False),
    Column("ruling", Integer, nullable=False),
    Column("at", Double, nullable=False),
    Column("kind", String, nullable=False),
    Column("words", Text, nullable=False),
    Column("speaker", Text, nullable=False),
    Column("scene", String, nullable=False),
    Column("picture", String, nullable=False),
    Column("retracts", Integer),
    Column("is_retracted", Boolean, nullable=False),
    Column("manner", String, nullable=False),
    Column("context", Text, nullable=False),
    Column("is_corrected", Boolean, nullable=False),
    Column("by", String, nullable=False),
    Column("line", Integer, nullable=False),
    Index("events_by_line", "campaign", "line"),
    Index("events_by_picture", "campaign", "picture"),
    Index("events_by_ruling", "campaign", "ruling"),
    Index(
        "retractions",
        "campaign",
        "number",
        "retracts",
        sqlite_where=text("retracts IS NOT NULL"),
        postgresql_where=text("retracts IS NOT NULL"),
    ),
)

# Each audience's own events. `own` counts them, and `position` counts them with the public ones
# before them. So a character's list is these, with the public events in the places left free.
hearers = Table(
    "hearers",
    metadata,
    _campaign(),
    Column("audience", String, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    Column("own", Integer, nullable=False),
    Column("event", Integer, nullable=False),
    Index("hearers_by_event", "campaign", "event"),
    Index("hearers_by_audience", "campaign", "audience", "event"),
)

# How far the text index has got in a campaign's events, and in its rulings. The index itself is
# not among these tables, since each database has its own kind: see `text_index.py`.
search_marks = Table(
    "search_marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("campaign", String, ForeignKey("campaigns.id", ondelete="CASCADE"), nullable=False),
    Column("source", String, nullable=False),
    Column("upto", Integer, nullable=False),
    Index("search_marks_by_source", "campaign", "source", unique=True),
    sqlite_autoincrement=True,
)

# The small one comes first, since SQLite reads a row from its start.
pictures = Table(
    "pictures",
    metadata,
    _campaign(),
    Column("id", String, primary_key=True),
    Column("small", LargeBinary, nullable=False),
    Column("whole", LargeBinary, nullable=False),
)

uploads = Table(
    "uploads",
    metadata,
    _campaign(),
    Column("uploader", String, primary_key=True),
    Column("picture", String, primary_key=True),
    Column("size", Integer, nullable=False),
)

# Tokens and passwords. No export reads this table, and a backup leaves it empty.
channel_setups = Table(
    "channel_setups",
    metadata,
    Column("channel", String, primary_key=True),
    Column("value", Text, nullable=False),
)

# What a channel remembers, such as its place in each seat's events. `campaign` may be empty.
channel_records = Table(
    "channel_records",
    metadata,
    Column("channel", String, primary_key=True),
    Column("kind", String, primary_key=True),
    Column("key", String, primary_key=True),
    Column("campaign", String, nullable=False),
    Column("value", Text, nullable=False),
)
