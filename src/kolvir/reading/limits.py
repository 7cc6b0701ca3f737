"""How much Kolvir will read. Each limit is far above what a real game needs."""

from kolvir.reading.errors import Unusable

MEGABYTE = 1024 * 1024
FILE_BYTES = 5 * MEGABYTE
UNPACKED_BYTES = 40 * MEGABYTE
NESTING = 50
CHARACTERS = 5_000
CELLS = 1_000_000


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unusable(
            f"The file is larger than {FILE_BYTES // MEGABYTE} MB, the most that Kolvir reads. "
            "Take out any pictures, or split it."
        )


def check_cast_size(characters: int, line: int | None = None) -> None:
    if characters > CHARACTERS:
        raise Unusable(
            f"There are more than {CHARACTERS:,} characters, the most that Kolvir reads from "
            "one file. Split it.",
            line,
        )


def check_cells(cells: int) -> None:
    if cells > CELLS:
        raise Unusable(
            f"The table spreads over more than {CELLS:,} cells, the most that Kolvir reads. "
            "Copy just the table into a new file."
        )
