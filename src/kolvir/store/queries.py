"""The repository's statements. Building one costs more than running it, so each is built once.

`of` is the campaign, and `which` a row of it.
"""

from dataclasses import fields

from sqlalchemy import ColumnElement, Table, bindparam, func, select, text

from kolvir.store.records import Campaign, SeatRecord
from kolvir.store.schema import campaigns, facts, intents, metadata, rulings, seats


def _in(table: Table) -> ColumnElement[bool]:
    return table.c.campaign == bindparam("of")


_CAMPAIGN = campaigns.c.id == bindparam("of")
CAMPAIGN = select(*(campaigns.c[f.name] for f in fields(Campaign))).where(_CAMPAIGN)
CHANGE_CAMPAIGN = campaigns.update().where(_CAMPAIGN)
DELETE_CAMPAIGN = (
    *(
        table.delete().where(_in(table))
        for table in metadata.sorted_tables
        if "campaign" in table.c
    ),
    campaigns.delete().where(_CAMPAIGN),
)
REVISION = select(campaigns.c.revision).where(_CAMPAIGN)
ADVANCE = (
    campaigns.update().where(_CAMPAIGN).values(revision=campaigns.c.revision + bindparam("by"))
)
ADVANCE_FROM = ADVANCE.where(campaigns.c.revision == bindparam("since"))
NOTIFY = select(func.pg_notify(bindparam("channel"), bindparam("news")))

SEATS = (
    select(*(seats.c[f.name] for f in fields(SeatRecord)))
    .where(_in(seats))
    .order_by(seats.c.position)
)
CHANGE_SEAT = seats.update().where(_in(seats), seats.c.id == bindparam("which"))
REMOVE_SEAT = seats.delete().where(_in(seats), seats.c.id == bindparam("which"))
MOVE_SEATS_UP = (
    seats.update()
    .where(_in(seats), seats.c.position > bindparam("gap"))
    .values(position=seats.c.position - 1)
)

_INTENTS = intents.select().where(_in(intents))
INTENT = _INTENTS.where(intents.c.key == bindparam("which"))
UNSETTLED = _INTENTS.where((intents.c.state == "waiting") | (intents.c.state == "returned"))
EVERY_INTENT = _INTENTS.order_by(intents.c.position).execution_options(yield_per=500)
CHANGE_INTENT = intents.update().where(_in(intents), intents.c.key == bindparam("which"))

_ENTRIES = rulings.select().where(_in(rulings))
ENTRIES = (
    _ENTRIES.where(rulings.c.number < bindparam("before"))
    .order_by(rulings.c.number.desc())
    .limit(bindparam("most"))
)
ENTRIES_NUMBERED = _ENTRIES.where(
    rulings.c.number.in_(bindparam("which", expanding=True))
).order_by(rulings.c.number.desc())
ENTRIES_SINCE = _ENTRIES.where(rulings.c.revision > bindparam("since")).limit(bindparam("most"))
EVERY_ENTRY = _ENTRIES.order_by(rulings.c.number).execution_options(yield_per=500)
ENTRIES_HOLDING = EVERY_ENTRY.where(rulings.c.ruling.contains(bindparam("json")))
CHANGE_ENTRY = rulings.update().where(_in(rulings), rulings.c.number == bindparam("which"))

FACTS = facts.select().where(_in(facts))
# Both databases spell this alike, but SQLAlchemy builds it only for one at a time.
SET_FACT = text(
    'INSERT INTO facts (campaign, holder, shelf, "key", value)'
    " VALUES (:of, :holder, :shelf, :key, :value)"
    ' ON CONFLICT (campaign, holder, shelf, "key") DO UPDATE SET value = excluded.value'
)
FORGET = facts.delete().where(
    _in(facts), *(facts.c[name] == bindparam(name) for name in ("holder", "shelf", "key"))
)
