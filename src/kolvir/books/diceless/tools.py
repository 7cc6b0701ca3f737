"""`kolvir auction`."""

from pathlib import Path

from kolvir.books.diceless.files.final_bids import read_bids
from kolvir.books.diceless.play.auction.ladder_tables import ladder_grid
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES
from kolvir.core.blocks import Grid, Report
from kolvir.reading.files import read_file


def auction(bids: Path, /, *, settings: Settings | None = None) -> Report:
    """Turn final bids into the four ladders, and say what each player spent.

    - `kolvir auction bids.csv`
    - `kolvir auction bids.xlsx --json`

    Parameters
    ----------
    bids
        A table with a Name column, and each player's final bid under Psyche, Strength,
        Endurance and Warfare. Empty or 0 is no bid. Or rungs as you post them, a line for each
        attribute: `Psyche rungs: 4 / 7 / 10`, with or without their holders.
    """
    final = read_bids(read_file(bids), str(bids), need_names=False)
    budget = (settings or Settings()).budget
    ladders = {name: final.ladder(name) for name in ATTRIBUTES}
    rungs = {
        name: [
            {"rank": rank, "points": rung.points, "names": list(rung.holders)}
            for rank, rung in enumerate(ladder.rungs, 1)
        ]
        for name, ladder in ladders.items()
    }
    purses = [(name, str(spent), str(budget - spent)) for name, spent in final.spent.items()]
    blocks = [
        *(ladder_grid(name, ladder, str) for name, ladder in ladders.items()),
        *([Grid(("Name", "Spent", f"Left of {budget}"), purses, "Points")] if purses else []),
    ]
    return Report({"ladders": rungs, "spent": final.spent}, blocks, final.warnings(budget))
