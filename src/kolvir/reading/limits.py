"""How much Kolvir will read. Each limit is far above what a real game needs."""

from kolvir.base.errors import Unusable

MEGABYTE = 1024 * 1024
FILE_BYTES = 5 * MEGABYTE
UNPACKED_BYTES = 40 * MEGABYTE
NESTING = 50
CHARACTERS = 5_000
VALUES = 400_000
"""Lines of a text, values of a document, or cells of a table."""
VALUE_LETTERS = 100_000
TYPED_LINES = 100_000
DOCUMENT_SECONDS = 5
"""Of the processor's time, to turn a Word file, a PDF, RTF, an e-mail or a web page into text."""
DOCUMENT_WAIT_SECONDS = 30
"""Of the clock's time, for the same. Windows has only this."""
DOCUMENT_MEMORY = 250 * MEGABYTE


def check_size(size: int) -> None:
    if size > FILE_BYTES:
        raise Unusable(
            f"The file is larger than {FILE_BYTES // MEGABYTE} MB, the most that Kolvir reads. "
            "Take out any pictures, or split it."
        )


def check_unpacked(size: int) -> None:
    if size > UNPACKED_BYTES:
        raise Unusable(
            f"The file unpacks to more than {UNPACKED_BYTES // MEGABYTE} MB, the most that "
            "Kolvir reads. Copy just the sheet or the table into a new file."
        )


def check_document_text(letters: int) -> None:
    check_count(letters, "letters", FILE_BYTES)


def too_costly(kind: str) -> Unusable:
    return Unusable(
        f"This {kind} is too long or too deeply nested to read within Kolvir’s limits on time "
        "and memory. Copy just the sheet into a new file."
    )


def check_nesting(depth: int, line: int) -> None:
    if depth > NESTING:
        raise Unusable(
            f"Lists and keys are nested more than {NESTING} deep, the most that Kolvir reads. "
            "Check the brackets and the indentation.",
            line,
        )


def check_cast_size(characters: int, line: int | None = None) -> None:
    if characters > CHARACTERS:
        raise Unusable(
            f"There are more than {CHARACTERS:,} characters, the most that Kolvir reads from "
            "one file. Split it.",
            line,
        )


def check_count(count: int, what: str, most: int = VALUES) -> None:
    if count > most:
        raise Unusable(
            f"There are more than {most:,} {what}, the most that Kolvir reads. "
            "Copy just the part that it needs into a new file."
        )


def check_value(text: str, line: int) -> None:
    if len(text) > VALUE_LETTERS:
        raise Unusable(
            f"One value is longer than {VALUE_LETTERS:,} letters, the most that Kolvir reads. "
            "Shorten it.",
            line,
        )
