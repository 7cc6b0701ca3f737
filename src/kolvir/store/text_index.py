"""The database's own index of a campaign's words: FTS5 on SQLite, tsvector on PostgreSQL.

Kolvir cuts the text into tokens itself, so both give the same answers. The index only ever grows,
so what it finds may have been retracted or undone since. Emptying it loses nothing.
"""

import hashlib
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from sqlalchemy import bindparam, select, text

from kolvir.core.search import tokens_of
from kolvir.store.rows import CampaignRows
from kolvir.store.schema import search_marks

WORDS = "search_words"
"""Its table, which differs between the databases, and so is only in the migration."""

Source = Literal["events", "rulings"]

_MOST_LETTERS = 250_000
"""Of one text's different tokens. A tsvector holds a megabyte."""
_NUMBER_BITS = 32

_MARK = select(search_marks.c.id, search_marks.c.upto).where(
    search_marks.c.campaign == bindparam("of"), search_marks.c.source == bindparam("source")
)
_BEGIN = text(
    "INSERT INTO search_marks (campaign, source, upto)"
    " SELECT id, :source, 0 FROM campaigns WHERE id = :of ON CONFLICT DO NOTHING"
)
_MOVE = text("UPDATE search_marks SET upto = :upto WHERE id = :mark AND upto = :was")
_FTS5_BASE = f"(:mark << {_NUMBER_BITS})"
_ADD = {
    "sqlite": text(f"INSERT INTO {WORDS} (rowid, words) VALUES ({_FTS5_BASE} + :number, :words)"),
    "postgresql": text(f"INSERT INTO {WORDS} VALUES (:mark, :number, CAST(:words AS tsvector))"),
}
_FIND = {
    "sqlite": text(
        f"SELECT rowid - {_FTS5_BASE} FROM {WORDS} WHERE {WORDS} MATCH :query"
        f" AND rowid > {_FTS5_BASE} AND rowid < {_FTS5_BASE} + :before"
        " ORDER BY rowid DESC LIMIT :most"
    ),
    "postgresql": text(
        f"SELECT number FROM {WORDS} WHERE words @@ CAST(:query AS tsquery)"
        " AND mark = :mark AND number < :before ORDER BY number DESC LIMIT :most"
    ),
}
_SYNTAX = {"sqlite": ('"{}"*', " AND ", " OR "), "postgresql": ("'{}':*", " & ", " | ")}


class Mark(NamedTuple):
    """How far the index has got in one campaign's events, or in its rulings."""

    id: int
    upto: int
    """The last number of its source that is in the index."""


class Text(NamedTuple):
    """An event or a ruling as it is indexed: its tokens, and one for each of its readers."""

    number: int
    words: str

    @classmethod
    def of(cls, number: int, words: str, readers: Iterable[str]) -> "Text":
        tokens = dict.fromkeys([*map(_reader_token, readers), *tokens_of(words)])
        return cls(number, " ".join(tokens)[:_MOST_LETTERS])


class TextIndex(CampaignRows):
    @property
    def _kind(self) -> str:
        return self._connection.dialect.name

    def mark(self, source: Source) -> Mark | None:
        row = self._run(_MARK, source=source).first()
        return Mark(row.id, row.upto) if row else None

    def begin(self, source: Source) -> None:
        self._run(_BEGIN, source=source)

    def add(self, mark: Mark, upto: int, texts: Sequence[Text]) -> None:
        """Does nothing if another process has moved the mark."""
        moved = self._connection.execute(_MOVE, {"mark": mark.id, "was": mark.upto, "upto": upto})
        if moved.rowcount and texts:
            rows = [{"mark": mark.id, **one._asdict()} for one in texts]
            self._connection.execute(_ADD[self._kind], rows)

    def find(
        self, mark: Mark, tokens: Iterable[str], readers: Sequence[str], before: int, most: int
    ) -> list[int]:
        """The latest texts of any of these readers, in which each token begins a word."""
        begins, both, either = _SYNTAX[self._kind]
        wanted = [begins.format(token) for token in tokens]
        if readers:
            wanted.append(f"({either.join(map(_reader_token, readers))})")
        values = {"mark": mark.id, "query": both.join(wanted), "before": before, "most": most}
        return list(self._connection.scalars(_FIND[self._kind], values))

    def forget(self) -> None:
        """Before its campaign is deleted. PostgreSQL's words go with their marks."""
        if self._kind == "sqlite" and (self.mark("events") or self.mark("rulings")):
            # FTS5 keeps no text here, so it can only forget all. The others are indexed again.
            self._connection.execute(text(f"INSERT INTO {WORDS} ({WORDS}) VALUES ('delete-all')"))
            self._connection.execute(search_marks.delete())


def _reader_token(reader: str) -> str:
    """No token of a text has an underscore."""
    return f"_{hashlib.blake2s(reader.encode(), digest_size=8).hexdigest()}"
