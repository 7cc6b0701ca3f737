"""The RGB System: live-action Amber, played with coloured bands and playing cards."""

from kolvir.books.rgb.book import Rgb

BOOK = Rgb()
