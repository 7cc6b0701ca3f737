"""The command that mends a ruling, and the shelf that marks it as mended."""

from collections.abc import Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.features.mend import commands


class MendFeature(Feature):
    name = "mend"

    def commands(self) -> Sequence[type[Command]]:
        return [commands.Mend]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [commands.MENDED]
