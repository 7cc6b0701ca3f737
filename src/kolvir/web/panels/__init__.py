"""Panels: the parts of a page, each drawn again only when what it read has changed."""
