"""The commands, shelf and prompt for publishing what really happened."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.views import View
from kolvir.features.chronicle.commands import EDITION, PublishTruth, WithdrawTruth


class ChronicleFeature(Feature):
    name = "chronicle"

    def commands(self) -> Sequence[type[Command]]:
        return [PublishTruth, WithdrawTruth]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [EDITION]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {PublishTruth: _publishing}


def _publishing(view: View) -> Iterator[Prompt]:
    yield Prompt(PublishTruth, "Publish it again, up to now" if view.facts.get(EDITION) else "")
