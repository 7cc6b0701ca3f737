"""Any prompt's fields as Discord's boxes and menus, and back into a command."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from kolvir.base.errors import Refused, Stale
from kolvir.core.commands import Command
from kolvir.core.faults import validated
from kolvir.core.fields import FieldSpec, field_specs, word_for
from kolvir.core.forms import Fields, is_blank, read_form, row_prefixes, to_form_fields
from kolvir.core.prompts import Choice, Prompt
from kolvir.core.views import View
from kolvir.discord.controls import MOST_OPTIONS, Entered, Input, Option, bold, has_strays, pages
from kolvir.discord.text import escaped

MOST_PAGES = 20

_YES_OR_NO = (Choice(True, "Yes"), Choice(False, "No"))


@dataclass(frozen=True)
class Form:
    prompt: Prompt
    view: View
    filled: Fields
    """What has been entered so far, named as in a web form."""

    @cached_property
    def fields(self) -> Fields:
        prompt, names = self.prompt, [spec.name for spec in self._specs]
        return {**to_form_fields(prompt.command, prompt.suggested, only=names), **self.filled}

    @cached_property
    def inputs(self) -> list[Input]:
        """Those that few will need come last."""
        specs = sorted(self._specs, key=lambda spec: (spec.rare, not spec.required))
        return [one for spec in specs for one in self._inputs(spec, self.fields, "", "")]

    @cached_property
    def pages(self) -> list[tuple[Input, ...]]:
        return pages(self.inputs)

    @property
    def lone_menu(self) -> Input | None:
        """Its only input, if one choice from one menu fills it in."""
        one = self.inputs[0] if len(self.inputs) == 1 and self.is_one_dialog else None
        return one if one and 0 < len(one.options) <= MOST_OPTIONS and not one.many else None

    @property
    def is_one_dialog(self) -> bool:
        """A list of rows is not, since each row that is filled in brings another."""
        return len(self.pages) == 1 and not any(s.kind == "group" and s.many for s in self._specs)

    @property
    def too_much(self) -> str | None:
        """Why Discord cannot hold it."""
        label = self.prompt.label
        pictures = [spec for spec in self._specs if spec.kind == "picture"]
        if any(spec.required or not self.inputs for spec in pictures):
            return f"“{label}” takes a picture."
        if len(self.pages) > MOST_PAGES or not all(one.fits for one in self.inputs):
            return f"“{label}” is too large for Discord’s forms."
        return None

    @property
    def missing(self) -> list[Input]:
        return [one for one in self.inputs if one.required and not "".join(one.shown)]

    @property
    def wants_words(self) -> bool:
        """Whether to open its first page at once, since something is needed or is to be written."""
        first = self.inputs[0]
        return bool(self.missing) or (first.is_long and first.shown == [""])

    def after(self, entered: Entered) -> "Form":
        if has_strays(entered, self.inputs):
            raise Stale("This form has changed since you opened it. Open it again.")
        read = {one.name: words for one in self.inputs if (words := one.read(entered)) is not None}
        return replace(self, filled={**self.filled, **read})

    def command(self) -> Command:
        for one in self.inputs:
            if one.options and not one.many and len(one.held) > 1:
                raise Refused(f"{one.label}: choose only one.")
        if missing := self.missing:
            raise Refused(f"{missing[0].label}: this is needed.")
        kind, settled = self.prompt.command, self.prompt.settled
        # A row's fields that no dialog has shown yet go as the form lists them.
        held = {one.name: list(one.held) for one in self.inputs if one.held}
        read = read_form(
            kind, {**self.fields, **held, **to_form_fields(kind, settled, "", settled)}
        )
        # As text, a blank group could not be told from none.
        return validated(kind, {**dict(read), **settled})

    def lines(self) -> Iterator[str]:
        """All that it would send."""
        for one in self.inputs:
            labels = [option.label for option in one.options if option.word in one.held]
            text = ", ".join(labels) if one.options else one.shown[0]
            if text or one.required:
                yield f"{bold(one.label)}: {escaped(text) or '*needed*'}"
        if any(spec.kind == "picture" for spec in self._specs):
            yield "*A picture can be added only on the web.*"

    @cached_property
    def _specs(self) -> list[FieldSpec]:
        return self.prompt.open_fields()

    def _inputs(self, spec: FieldSpec, fields: Fields, prefix: str, path: str) -> Iterator[Input]:
        name, label = prefix + spec.name, path + spec.label
        if spec.kind == "group":
            for inner, title in _groups(spec, fields, name, label):
                defaults = {**to_form_fields(spec.group, {}, inner), **fields}
                for part in field_specs(spec.group):
                    if not part.unasked:
                        yield from self._inputs(part, defaults, inner, f"{title}: ")
            return
        # A prompt narrows only its command's own fields.
        choices = (Prompt(Command) if prefix else self.prompt).choices_for(spec, self.view)
        if choices is None and spec.kind == "flag":
            choices = _YES_OR_NO
        if spec.kind == "picture" or (choices is not None and not choices):
            return
        options, held = _options(choices or ()), tuple(fields.get(name, ()))
        required = spec.required and not prefix
        if options:
            words = [option.word for option in options]
            held = tuple(word for word in held if word in words)
            # Left empty, it would go as a default that is not on offer.
            is_narrowed = name in self.prompt.choices and spec.default is not None
            required |= is_narrowed and not spec.many and word_for(spec.default) not in words
            if required and len(words) == 1:
                held = (words[0],)
        is_long = spec.kind == "prose" or spec.many
        hint = spec.hint if options else _hint(spec)
        yield Input(name, label, hint, held, options, spec.many, required, is_long)


def _groups(spec: FieldSpec, fields: Fields, name: str, label: str) -> list[tuple[str, str]]:
    """The prefix and the title of a group or, in a list, of each row and of one more."""
    if not spec.many:
        return [(f"{name}.", label)]
    rows = row_prefixes(fields, name)
    if not rows or not is_blank(spec.group, fields, rows[-1]):
        rows.append(f"{name}.{len(rows)}.")
    return [(row, f"{label} {at}") for at, row in enumerate(rows, 1)]


def _options(choices: Sequence[Choice]) -> tuple[Option, ...]:
    options = {
        word_for(one.value): (one.label, " · ".join(filter(None, [one.group, one.hint])))
        for one in choices
    }
    return tuple(Option(word, *labels) for word, labels in options.items())


def _hint(spec: FieldSpec) -> str:
    hints = ["One on each line." * spec.many]
    if spec.kind in ("integer", "number"):
        limits = {"from": spec.least, "up to": spec.most}
        within = (f" {side} {word_for(n)}" for side, n in limits.items() if n is not None)
        hints.append(f"A number{''.join(within)}.")
    hints.append(spec.hint)
    if spec.suggestions:
        hints.append(f"Such as {', '.join(spec.suggestions)}")
    return " ".join(filter(None, hints))
