"""Sheets as players type them, in e-mails, wikis and forums.

The text is cut into clauses, and each gets its possible meanings, with a question where it is not
sure. The sheet's own total and Stuff settle what they can, and a person is asked the rest.
"""

from collections.abc import Mapping

from kolvir.books.diceless.files.typed import characters, checksum, item_parts, layout, markup
from kolvir.books.diceless.files.typed.build_sheet import build_sheet
from kolvir.books.diceless.files.typed.reader import read_clauses
from kolvir.books.diceless.settings import Settings
from kolvir.core.sheets import TypedSheet


def read_typed(text: str, settings: Settings, answers: Mapping[str, str]) -> list[TypedSheet]:
    """Each character in the text. A text that gives no attribute and no Stuff has none."""
    found = []
    for lines in characters.split_characters(layout.flatten_layout(markup.plain_lines(text))):
        if clauses := read_clauses(lines, settings):
            characters.find_name(clauses)
            item_parts.group_parts(clauses, answers)
            checksum.settle_by_totals(clauses, settings, answers)
            found.append(build_sheet(clauses, settings, answers))
    return found
