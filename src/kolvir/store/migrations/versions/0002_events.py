"""Pictures, a text index, and events in place of tellings. Each story keeps its numbers."""

from collections import Counter
from itertools import groupby
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def _table(name: str, keys: dict[str, Any], /, **others: Any) -> sa.Table:
    return op.create_table(
        name,
        sa.Column("campaign", sa.String, sa.ForeignKey("campaigns.id"), primary_key=True),
        *(sa.Column(key, keys[key], primary_key=True, autoincrement=False) for key in keys),
        *(sa.Column(column, others[column], nullable=column == "retracts") for column in others),
    )


def upgrade() -> None:
    events = _table(
        "events",
        {"number": sa.Integer},
        ruling=sa.Integer,
        at=sa.Double,
        kind=sa.String,
        words=sa.Text,
        speaker=sa.Text,
        scene=sa.String,
        picture=sa.String,
        retracts=sa.Integer,
        is_retracted=sa.Boolean,
        manner=sa.String,
        context=sa.Text,
        is_corrected=sa.Boolean,
        by=sa.String,
        line=sa.Integer,
    )
    hearers = _table(
        "hearers", {"audience": sa.String, "position": sa.Integer}, own=sa.Integer, event=sa.Integer
    )
    _table("pictures", {"id": sa.String}, small=sa.LargeBinary, whole=sa.LargeBinary)
    _table("uploads", {"uploader": sa.String, "picture": sa.String}, size=sa.Integer)
    op.create_table(
        "channel_setups",
        sa.Column("channel", sa.String, primary_key=True),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_table(
        "channel_records",
        *(sa.Column(name, sa.String, primary_key=True) for name in ("channel", "kind", "key")),
        sa.Column("campaign", sa.String, nullable=False),
        sa.Column("value", sa.Text, nullable=False),
    )
    op.create_index("events_by_line", "events", ["campaign", "line"])
    op.create_index("events_by_picture", "events", ["campaign", "picture"])
    op.create_index("events_by_ruling", "events", ["campaign", "ruling"])
    op.create_index("hearers_by_event", "hearers", ["campaign", "event"])
    op.create_index("hearers_by_audience", "hearers", ["campaign", "audience", "event"])
    _add_text_index()
    for (campaign,) in op.get_bind().execute(sa.text("SELECT id FROM campaigns")).all():
        _move_tellings(campaign, events, hearers)
    op.drop_table("tellings")
    op.alter_column("seats", "turn", new_column_name="sends")


def _add_text_index() -> None:
    """Empty, since a server fills it."""
    where = sa.text("retracts IS NOT NULL")
    columns = ["campaign", "number", "retracts"]
    op.create_index("retractions", "events", columns, sqlite_where=where, postgresql_where=where)
    campaign = sa.ForeignKey("campaigns.id", ondelete="CASCADE")
    op.create_table(
        "search_marks",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("campaign", sa.String, campaign, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("upto", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("search_marks_by_source", "search_marks", ["campaign", "source"], unique=True)
    if op.get_bind().dialect.name == "sqlite":
        op.execute(
            "CREATE VIRTUAL TABLE search_words USING fts5(words, content='', detail=none,"
            " columnsize=0, tokenize=\"ascii tokenchars '_'\", prefix='1 2 3 4 5 6 7')"
        )
    else:
        op.execute(
            "CREATE TABLE search_words (mark integer REFERENCES search_marks ON DELETE CASCADE,"
            " number integer, words tsvector NOT NULL, PRIMARY KEY (mark, number))"
        )
        # Every search would read the whole list of pending entries.
        op.execute("CREATE INDEX ON search_words USING gin (words) WITH (fastupdate = off)")


def _move_tellings(campaign: str, events: sa.Table, hearers: sa.Table) -> None:
    query = "SELECT ruling, audience, at, words FROM tellings WHERE campaign = :of ORDER BY ruling"
    tellings = op.get_bind().execute(sa.text(query), {"of": campaign})
    blank = {"kind": "told", "speaker": "", "scene": "", "picture": "", "is_retracted": False}
    blank |= {"manner": "say", "context": "", "is_corrected": False, "by": "", "line": 0}
    told: list[dict[str, object]] = []
    heard: list[dict[str, object]] = []
    counts: Counter[str] = Counter()
    for ruling, rows in groupby(tellings, lambda row: row.ruling):
        numbers: dict[tuple[bool, str], int] = {}
        for _, audience, at, words in sorted(rows, key=lambda row: (row[1] != "everyone", row[1])):
            private = audience != "everyone"
            number = numbers.setdefault((private, words), len(told) + 1)
            if number > len(told):
                told.append({"number": number, "ruling": ruling, "at": at, "words": words, **blank})
            counts[audience] += 1
            own, public = counts[audience], counts["everyone"] * private
            heard.append(
                {"audience": audience, "position": own + public, "own": own, "event": number}
            )
    for table, new in ((events, told), (hearers, heard)):
        if new:
            op.bulk_insert(table, [{"campaign": campaign, **row} for row in new])
