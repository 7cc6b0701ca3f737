"""Nobles of Amber: the rules of Nobilis, adapted to Amber by Yoric, Quisar and Awen."""

from kolvir.books.nobles.book import Nobles

BOOK = Nobles()
