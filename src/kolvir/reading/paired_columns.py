"""Columns that share one value between them, such as Psyche and Psyche rank."""

from collections.abc import Sequence

from kolvir.base.words import fold
from kolvir.reading.headings import Headings, join_qualified

Record = Sequence[tuple[str, int]]
"""The cells of one character, or the headings, each with its line."""

_SUBHEADINGS = {"points", "pts", "bid", "cost", "rank", "good", "bad"}


def merge_columns(records: Sequence[Record], headings: Headings) -> Sequence[Record]:
    """The headings and each character's cells, with `Psyche` and `Psyche rank` as one column."""
    header, *body = _with_one_header(records)
    titles = [title for title, _ in header]
    parts: dict[str, dict[int, str]] = {}
    # One Rank column alone may be the character's, and not its neighbour's.
    paired = sum(fold(title).endswith("rank") for title in titles) > 1
    for at, title in enumerate(titles):
        beside = f"{titles[at - 1]} rank" if paired and at and fold(title) == "rank" else title
        if qualified := headings.qualified(beside):
            parts.setdefault(qualified[0], {})[at] = qualified[1]
    if not parts:
        return [header, *body]
    for key, places in parts.items():
        plain = (at for at, title in enumerate(titles) if headings.key_for(title) == key)
        whole = next((at for at in plain if at not in places), None)
        parts[key] = places if whole is None else {whole: "", **places}
    renamed = {min(places): key for key, places in parts.items()}
    header = [(renamed.get(at, title), line) for at, (title, line) in enumerate(header)]
    return [
        _with_parts_blanked(header, parts),
        *(_with_parts_joined(record, parts) for record in body),
    ]


def _with_one_header(records: Sequence[Record]) -> Sequence[Record]:
    """Joins two rows of headings, as where `Psyche` spans `Points` and `Rank` below it."""
    below = {fold(cell) for record in records[1:2] for cell, _ in record} - {""}
    if len(below) < 2 or not below <= _SUBHEADINGS:
        return records
    header, spanning = [], ""
    for at in range(max(len(records[0]), len(records[1]))):
        title, sub = (record[at][0] if record[at:] else "" for record in records[:2])
        spanning = title or spanning
        header.append((f"{spanning} {sub}" if sub else title, records[0][0][1]))
    return [header, *records[2:]]


def _with_parts_joined(record: Record, parts: dict[str, dict[int, str]]) -> Record:
    cells = list(record)
    for places in parts.values():
        if given := [(word, record[at][0]) for at, word in places.items() if record[at:]]:
            cells[min(places)] = (join_qualified(given), record[min(places)][1])
    return _with_parts_blanked(cells, parts)


def _with_parts_blanked(record: Record, parts: dict[str, dict[int, str]]) -> Record:
    """Empties the cells of each value's parts, but for the first."""
    gone = {at for places in parts.values() for at in places if at != min(places)}
    return [("" if at in gone else cell, line) for at, (cell, line) in enumerate(record)]
