"""`kolvir auction`."""

from pathlib import Path

from kolvir.base.errors import Unusable
from kolvir.base.words import fold
from kolvir.books.diceless.files.final_bids import read_bids
from kolvir.books.diceless.ladder_grids import ladder_grid, lots_grid
from kolvir.books.diceless.rules.ladders import Ladder, Lot, lot_name_fault
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES
from kolvir.core.blocks import Grid, Report
from kolvir.reading.files import read_file


def auction(
    bids: Path, /, *, lot: list[str] | None = None, settings: Settings | None = None
) -> Report:
    """Turn final bids into the four ladders, and say what each player spent.

    - `kolvir auction bids.csv`
    - `kolvir auction bids.xlsx --json`
    - `kolvir auction bids.csv --lot Regent --lot "Warden of Arden"`

    Parameters
    ----------
    bids
        A table with a Name column, and each player's final bid under Psyche, Strength,
        Endurance and Warfare. Empty or 0 is no bid. Or rungs as you post them, a line for each
        attribute: `Psyche rungs: 4 / 7 / 10`, with or without their holders.
    lot
        The heading of a column of bids for a further lot, such as an office. Give it once for each.
    """
    names = list({fold(name): name for name in lot or ()}.values())
    if fault := next(filter(None, map(lot_name_fault, names)), None):
        raise Unusable(fault)
    final = read_bids(read_file(bids), str(bids), need_names=False, lots=names)
    lots = [Lot(name=n, ladder=final.ladder(n), winners=final.ladder(n).leaders) for n in names]
    budget = (settings or Settings()).budget
    ladders = {name: final.ladder(name) for name in ATTRIBUTES}
    data: dict[str, object] = {
        "ladders": {name: _rungs(ladder) for name, ladder in ladders.items()},
        "spent": final.spent,
    }
    if lots:
        data["lots"] = {name: _rungs(final.ladder(name)) for name in names}
    purses = [(name, str(spent), str(budget - spent)) for name, spent in final.spent.items()]
    blocks = [
        *(ladder_grid(name, ladder, str) for name, ladder in ladders.items()),
        *([lots_grid(lots, str)] if lots else []),
        *([Grid(("Name", "Spent", f"Left of {budget}"), purses, "Points")] if purses else []),
    ]
    return Report(data, blocks, final.warnings(budget))


def _rungs(ladder: Ladder) -> list[dict[str, object]]:
    return [
        {"rank": rank, "points": rung.points, "names": list(rung.holders)}
        for rank, rung in enumerate(ladder.rungs, 1)
    ]
