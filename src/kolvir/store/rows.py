"""What the classes that read and write one campaign's rows have in common."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, CursorResult, Executable, Insert, Table


class CampaignRows:
    """One campaign's rows, within one transaction. A query names the campaign as `:of`."""

    def __init__(self, connection: Connection, campaign: str) -> None:
        self._connection = connection
        self._campaign = campaign

    def insert(self, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            owned = [{"campaign": self._campaign, **row} for row in rows]
            self._connection.execute(_insert_into(table), owned)

    def _run(self, query: Executable, **values: object) -> CursorResult[Any]:
        return self._connection.execute(query, {"of": self._campaign, **values})

    def _run_each(self, query: Executable, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            self._connection.execute(query, [{"of": self._campaign, **row} for row in rows])


@cache
def _insert_into(table: Table) -> Insert:
    return table.insert()
