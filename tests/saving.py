"""Saves a played campaign of each rulebook, for every later Kolvir to open.

When the stored format changes, run `python -m tests.saving NAME` to add a folder under
`tests/saved`. Never change or remove one that is there.
"""

import gzip
import json
import sys
import tempfile
import zipfile
from pathlib import Path
from random import Random

from kolvir.core import catalogue
from kolvir.core.cast import CAST
from kolvir.core.views import EVERYONE
from kolvir.store.database import FILE
from tests.monkey import Monkey
from tests.sitting import Sitting

SAVED = Path(__file__).with_name("saved")


def record(table):
    """What each audience has been told and knows of, and what waits for the GM."""
    audiences = [EVERYONE, *table.state.truth.all(CAST)]
    return {
        "rulings": table.state.latest,
        "waiting": [intent.verb for intent in table.state.waiting],
        "seats": [table.state.seat_name(seat) for seat in table.state.open_seats()],
        "stories": {who: [told.words for told in table.story(who, None)] for who in audiences},
        "casts": {who: table.view(who).cast() for who in audiences},
    }


def save(book, folder):
    with tempfile.TemporaryDirectory() as scratch:
        game = Sitting(Path(scratch), book, demo=True)
        Monkey(game.book, Random(1)).play(game, 250)
        game.campaigns.store.back_up(game.now)
        (backup,) = game.campaigns.store.backups.iterdir()
        database = zipfile.Path(backup, FILE).read_bytes()
        (folder / f"{book}.sqlite.gz").write_bytes(gzip.compress(database))
        (folder / f"{book}.kolvir").write_bytes(game.table.exported())
        (folder / f"{book}.json.gz").write_bytes(
            gzip.compress(json.dumps(record(game.table)).encode())
        )
        game.campaigns.store.close()


if __name__ == "__main__":
    (SAVED / sys.argv[1]).mkdir()
    for name in catalogue.names():
        save(name, SAVED / sys.argv[1])
