"""FUDGE Amber: the rules of "Born to be Kings"."""

from kolvir.books.fudge.book import Fudge

BOOK = Fudge()
