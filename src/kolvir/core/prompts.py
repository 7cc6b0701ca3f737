"""Prompts: what a seat can do now, as data that a page, the API or a chat can draw."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.fields import FieldSpec, field_specs
from kolvir.core.stamps import Stamped
from kolvir.core.views import View


@dataclass(frozen=True)
class Choice:
    value: Any
    """As the command's field holds it."""
    label: str
    hint: str = ""
    group: str = ""
    """The heading that it stands under, where choices are of several kinds."""


@dataclass(frozen=True)
class Prompt:
    """One way to send a command now. It is made from its seat's view alone."""

    command: type[Command]
    label: str = ""
    """On its button. Empty is the command's own."""
    words: str = ""
    """The question or the situation, as it is put to the seat."""
    asked: bool = False
    """The game waits for it, or for another prompt that is asked beside it."""
    settled: Mapping[str, object] = field(default_factory=dict)
    """Fields that are sent as they are, such as the fight that is meant and what was seen of it."""
    choices: Mapping[str, Sequence[Choice]] = field(default_factory=dict)
    """By field, where fewer values are open than its type allows."""
    suggested: Mapping[str, object] = field(default_factory=dict)
    """Values to start from, in place of the fields' defaults."""
    only: Collection[str] | None = None
    """The fields to fill in, if not all that are unsettled. With none, it is one tap."""
    actor: str = ""
    """The character for whom the GM would send it. The table fills this in."""
    least: Mapping[str, int] = field(default_factory=dict)
    """By field, where a number must be higher than its type demands."""

    @property
    def verb(self) -> str:
        return self.command.verb()

    def open_fields(self) -> list[FieldSpec]:
        specs = field_specs(self.command, self.only)
        return [
            replace(spec, least=self.least[spec.name]) if spec.name in self.least else spec
            for spec in specs
            if not spec.unasked and spec.name not in self.settled
        ]

    def has_choice(self, spec: FieldSpec, view: View) -> bool:
        """False only where the field is a matter of choosing, and there is nothing to choose."""
        if spec.name in self.choices:
            return bool(self.choices[spec.name])
        return spec.kind not in ("pick", "choice") or bool(spec.options(view))

    def choices_for(self, spec: FieldSpec, view: View) -> Sequence[Choice] | None:
        """None where the field is not a matter of choosing."""
        if spec.name in self.choices:
            return self.choices[spec.name]
        if spec.kind not in ("pick", "choice"):
            return None
        options = spec.options(view).items()
        return [Choice(spec.choices.get(word, word), label) for word, label in options]


Prompter = Callable[[View], Iterable[Prompt]]
"""Gives one command's prompts. It is called only for a view to which that command is `offered`."""


@dataclass(frozen=True)
class NeverAsked:
    """Marks a slow prompter whose prompts are never `asked`, so that it is not run to find out."""

    prompter: Prompter

    def __call__(self, view: View) -> Iterable[Prompt]:
        return self.prompter(view)


def choices(labels: Mapping[Any, str]) -> list[Choice]:
    return [Choice(value, label) for value, label in labels.items()]


def one_tap(
    view: View, command: Command, label: str = "", words: str = "", asked: bool = False
) -> Prompt:
    """The prompt that sends this very command, and only while things stay as they are."""
    settled = {name: value for name, value in command if name in command.model_fields_set}
    if isinstance(command, Stamped):
        settled["seen"] = command.stamp_in(view)
    return Prompt(type(command), label, words, asked, settled, only=())
