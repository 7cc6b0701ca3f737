"""The first tables."""

from typing import Any

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, String, Text

revision = "0001"
down_revision = None


def _table(name: str, keys: dict[str, Any], /, **others: Any) -> None:
    owner = [] if name in ("host", "campaigns") else [ForeignKey("campaigns.id")]
    op.create_table(
        name,
        *(Column("campaign", String, key, primary_key=True) for key in owner),
        *(Column(key, kind, primary_key=True, autoincrement=False) for key, kind in keys.items()),
        *(Column(column, kind, nullable=False) for column, kind in others.items()),
    )


def upgrade() -> None:
    _table("host", {"id": Integer}, token=String)
    _table(
        "campaigns",
        {"id": String},
        title=Text,
        rulebook=String,
        seed=String,
        created=Double,
        demo=Boolean,
        revision=Integer,
    )
    _table(
        "seats",
        {"id": String},
        position=Integer,
        role=String,
        character=String,
        label=Text,
        token=String,
        turn=Integer,
        seen=Integer,
    )
    _table(
        "intents",
        {"key": String},
        position=Integer,
        at=Double,
        actor=String,
        by_gm=Boolean,
        verb=String,
        command=Text,
        amendment=Text,
        state=String,
        drafted=Boolean,
    )
    _table(
        "rulings",
        {"number": Integer},
        at=Double,
        intent=String,
        ruling=Text,
        undone=Boolean,
        revision=Integer,
    )
    _table("facts", {"holder": String, "shelf": String, "key": String}, value=Text)
    _table(
        "tellings", {"audience": String, "ruling": Integer}, ordinal=Integer, at=Double, words=Text
    )
    op.create_index("seats_by_id", "seats", ["id"], unique=True)
    op.create_index("seats_by_token", "seats", ["token"], unique=True)
    op.create_index("intents_by_state", "intents", ["campaign", "state"])
    op.create_index("rulings_by_revision", "rulings", ["campaign", "revision"])
