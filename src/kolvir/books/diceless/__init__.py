"""Diceless Amber: conflict points say who lasts, and Design for Living what each move does."""

from kolvir.books.diceless.book import Diceless

BOOK = Diceless()
