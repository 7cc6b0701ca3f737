"""Final bids, as a table or as posted rungs, from an auction held on paper or by e-mail."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from kolvir.base.errors import Unusable, naming_file
from kolvir.base.words import counted, fold, match
from kolvir.books.diceless.files.entries import without_unit
from kolvir.books.diceless.rules.ladders import Ladder, Rung, title_of
from kolvir.books.diceless.sheet import ATTRIBUTES, MOST_POINTS
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.file_text import read_text
from kolvir.reading.node import Node, number
from kolvir.reading.tables import read_table
from kolvir.reading.workbooks import is_workbook

_NO_BID = ("amber", "pass", "passed", "none", "nobid", "nil", "na", "a")
_LONGEST_POST = 2000
_SOLD_DOWN = ("chaos", "human")
_RANK = re.compile(r",? *\(?(?:rank [\d.]+|(?<![\d.])[\d.]+(?:st|nd|rd|th))\)?$", re.IGNORECASE)
"""Ranks follow from the bids, so one that is noted beside a bid is passed over."""


@dataclass(frozen=True)
class FinalBids:
    bids: Mapping[str, Mapping[str, int]]
    """By name and then by attribute, in the order of the table. 0 is no bid."""
    remarks: Sequence[str]
    """What was left unread."""
    unheld: Mapping[str, set[int]] = field(default_factory=dict)
    """By attribute, the rungs that were posted without a name."""
    lots: Sequence[str] = ()
    """What was sold besides the attributes."""

    def ladder(self, attribute: str) -> Ladder:
        held = Ladder.of({name: bids.get(attribute, 0) for name, bids in self.bids.items()})
        empty = self.unheld.get(attribute, set()) - {*held.heights}
        rungs = [*held.rungs, *(Rung(points=points) for points in empty)]
        return Ladder(rungs=tuple(sorted(rungs, key=lambda rung: -rung.points)))

    @property
    def spent(self) -> dict[str, int]:
        return {name: sum(bids.values()) for name, bids in self.bids.items()}

    def warnings(self, budget: int) -> list[str]:
        unbid = [name for name in (*ATTRIBUTES, *self.lots) if not self.ladder(name).rungs]
        return [
            *self.remarks,
            *(f"The table has no bid for {title_of(name)}." for name in unbid),
            *(
                f"{name} bid {spent} in all, {counted(spent - budget, 'point')} over {budget}."
                for name, spent in self.spent.items()
                if spent > budget
            ),
        ]


def read_bids(
    content: bytes, file: str, need_names: bool = True, lots: Sequence[str] = ()
) -> FinalBids:
    try:
        return _from_table(content, file, lots)
    except Unusable as fault:
        with naming_file(file):
            posted = _from_post(content, file, need_names)
        if posted is None:
            raise fault from None
        return replace(posted, lots=lots)


def _from_post(content: bytes, file: str, need_names: bool) -> FinalBids | None:
    from kolvir.books.diceless.files.posted_rungs import read_rungs

    text, doubts = ("", []) if is_workbook(content) else read_text(content, file)
    if text.count("\n") > _LONGEST_POST or re.search(r"(?im)^[^\w\n]*name\b", text):
        return None
    rungs, remarks = read_rungs(text)
    bids: dict[str, dict[str, int]] = {}
    unheld: dict[str, set[int]] = {}
    for attribute, points, holders, line in rungs:
        if need_names and not holders:
            raise Unusable(f"Say who holds {points}, as in “{points} (Ann)”.", line)
        unheld.setdefault(attribute, set()).add(points)
        for typed in (_name(Node(holder, line)) for holder in holders):
            name = match(typed, bids) or typed
            if bids.setdefault(name, dict.fromkeys(ATTRIBUTES, 0))[attribute]:
                raise Unusable(f"“{name}” is on two rungs of {attribute.title()}. Keep one.", line)
            bids[name][attribute] = points
    said = [str(Unusable(*remark, file)) for remark in (*doubts, *remarks)]
    return FinalBids(bids, said, unheld) if rungs else None


def _from_table(content: bytes, file: str, lots: Sequence[str]) -> FinalBids:
    on_sale = (*ATTRIBUTES, *lots)
    table = read_table(content, file, ("name", *on_sale))
    bids: dict[str, dict[str, int]] = {}
    seen: set[str] = set()
    with naming_file(file):
        for row in table.rows:
            cells = row.fields("A row", ("name", *on_sale))
            name = _name(cells.get("name", Node("", row.line)))
            if name.casefold() in seen:
                raise row.error(f"“{name}” is here twice. Keep one row, with the final bids.")
            seen.add(name.casefold())
            bids[name] = {key: _bid(name, key, cells.get(key, Node(""))) for key in on_sale}
        if not any(points for row in bids.values() for points in row.values()):
            cause = "There are no bids. Put them under Psyche, Strength, Endurance and Warfare."
            raise table.rows[0].error(cause)
    return FinalBids(bids, [str(Unusable(*remark, file)) for remark in table.remarks], lots=lots)


def _name(cell: Node) -> str:
    name = unicodedata.normalize("NFC", " ".join(cell.text("A name").split()))
    if not name:
        raise cell.error("This row has bids but no name. Add the name.")
    if len(name) > LINE_LIMIT:
        raise cell.error(f"“{name}” is too long for a name. The most is {LINE_LIMIT} letters.")
    return name


def _bid(name: str, attribute: str, cell: Node) -> int:
    what = f"{name}’s bid for {title_of(attribute)}"
    text = cell.text(what)
    if not text or fold(text) in _NO_BID:
        return 0
    points = number(without_unit(_RANK.sub("", text[:100])))
    if fold(text) in _SOLD_DOWN or (points is not None and points < 0):
        raise cell.error(
            f"{what} cannot be “{text}”. Leave the cell empty: selling down goes on the sheet."
        )
    if points is None or points.denominator != 1 or points > MOST_POINTS:
        raise cell.error(
            f"{what} should be a whole number up to {MOST_POINTS}, not “{text}”. "
            "Leave the cell empty for no bid."
        )
    return int(points)
