"""The record of what the GM has kept from an audience, so that later drafts keep it too."""

from kolvir.core.facts import Shelf
from kolvir.core.values import Value


class Withheld(Value):
    """The fields of one audience's fact that the GM has kept from them."""

    fields: tuple[str, ...]


WITHHELD = Shelf("withheld", Withheld)
