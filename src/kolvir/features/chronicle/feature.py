"""What this feature brings to a table."""

from collections.abc import Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.features.chronicle import commands


class ChronicleFeature(Feature):
    name = "chronicle"

    def commands(self) -> Sequence[type[Command]]:
        return commands.COMMANDS

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [commands.EDITION]
