"""Sheets as players type them, in e-mails, wikis and forums.

`markup` and `tables` make plain lines, `claims` finds what a line says, and `reader` follows
the headings and builds the sheet. Whatever is in doubt becomes a warning.
"""

from kolvir.books.diceless.typed.reader import read_typed

__all__ = ["read_typed"]
