"""Sheets as players type them, in e-mails, wikis and forums.

The text is cut into clauses, and each gets its possible meanings, with a question where it is not
sure. The sheet's own total and Stuff settle what they can, and a person is asked the rest.
"""

from collections.abc import Mapping

from kolvir.books.diceless.files.typed import balance, markup, names, parts, reader, tables, tally
from kolvir.books.diceless.settings import Settings
from kolvir.core.sheets import Typed


def read_typed(text: str, settings: Settings, answers: Mapping[str, str]) -> list[Typed]:
    """Each character in the text. A text that gives no attribute and no Stuff has none."""
    found = []
    for lines in names.characters(tables.untabled(markup.plain_lines(text))):
        if clauses := reader.read_clauses(lines, settings):
            names.find_name(clauses)
            parts.group_parts(clauses, answers)
            balance.balance(clauses, settings, answers)
            found.append(tally.tally(clauses, settings, answers))
    return found
