"""What this feature brings to a table."""

from collections.abc import Sequence

from kolvir.core.commands import Command
from kolvir.core.feature import Feature
from kolvir.features.talk import commands


class TalkFeature(Feature):
    name = "talk"

    def commands(self) -> Sequence[type[Command]]:
        return commands.COMMANDS
