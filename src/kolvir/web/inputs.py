"""The inputs that a form draws for a value's fields."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, cast

from kolvir.core.cast import CAST
from kolvir.core.fields import FieldSpec, field_specs, word_for
from kolvir.core.forms import Fields, is_blank, row_prefixes, to_form_fields, words_in
from kolvir.core.pictures import is_id
from kolvir.core.prompts import Choice
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.reading.pictures import MOST_BYTES, TOO_HEAVY
from kolvir.web.pickers import likeliest_first


@dataclass(frozen=True)
class Input:
    """One field of a form, with the words that it holds and the choices that it lists."""

    spec: FieldSpec
    name: str
    words: Sequence[str] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    rows: Sequence[Sequence["Input"]] = ()
    """A group's inputs: one row, or for a tuple as many as are filled and a blank one."""
    has_lost_choice: bool = False
    """A choice that is off the list is still drawn, so that it cannot turn into another."""
    has_usual_rows: bool = False
    picture_limit: ClassVar = MOST_BYTES, TOO_HEAVY

    def narrowed(self, choices: Sequence[Choice] | None, view: View) -> "Input":
        """The input with only a prompt's choices, if the prompt gives any."""
        if choices is None:
            return self
        options = likeliest_first(view, {word_for(one.value): one.label for one in choices})
        lost = {word: self.options[word] for word in self.words if self.has_lost_choice}
        spec = self.spec if self.spec.kind == "pick" else replace(self.spec, kind="choice")
        return replace(self, spec=spec, options=options | lost)

    @property
    def pictures(self) -> list[str]:
        return list(filter(is_id, self.words))

    @property
    def is_used(self) -> bool:
        """Whether it holds anything but its default."""
        if self.rows:
            return not self.has_usual_rows and any(one.is_used for row in self.rows for one in row)
        usual = self.spec.default
        defaults = usual if isinstance(usual, tuple) else [usual]
        return list(self.words) != [word for word in map(word_for, defaults) if word]


def inputs(
    model: type[Value],
    fields: Fields,
    view: View | None,
    prefix: str = "",
    only: Collection[str] | None = None,
    chosen: Collection[str] = (),
) -> list[Input]:
    """A model's inputs. `chosen` names the fields that hold a sender's entry, not a default."""
    asked = (spec for spec in field_specs(model, only) if not spec.unasked or spec.unasked.of)
    return [_input(spec, fields, view, prefix + spec.name, chosen) for spec in asked]


def grows(model: type[Value]) -> bool:
    """Whether a model's form has rows, and so must be drawn again as they fill."""
    return any(
        spec.kind == "group" and (spec.many or grows(spec.group)) for spec in field_specs(model)
    )


def _input(
    spec: FieldSpec, fields: Fields, view: View | None, name: str, chosen: Collection[str]
) -> Input:
    if spec.unasked and spec.unasked.of:
        return Input(spec, name, [word_for(spec.unasked.of(view))] if view else [])
    if spec.kind == "other":
        raise TypeError(f"A form cannot hold the field {name}.")
    if spec.kind != "group":
        words, options = words_in(spec, fields, name), spec.options(view)
        if spec.pick and view:
            options = likeliest_first(view, options)
        picked = words if spec.pick and name in chosen else []
        lost = [word for word in picked if word not in options]
        if lost:
            options = {**options, **{word: _lost_label(word, view) for word in lost}}
        return Input(spec, name, words, options, has_lost_choice=bool(lost))
    if not spec.many:
        return Input(spec, name, rows=[inputs(spec.group, fields, view, f"{name}.", chosen=chosen)])
    prefixes = row_prefixes(fields, name)
    rows = [inputs(spec.group, fields, view, prefix, chosen=chosen) for prefix in prefixes]
    is_usual = bool(spec.default) and rows == _usual_rows(spec, view, name)
    if not prefixes or not is_blank(spec.group, fields, prefixes[-1]):
        index = int(prefixes[-1].split(".")[-2]) + 1 if prefixes else 0
        prefix = f"{name}.{index}."
        rows.append(inputs(spec.group, to_form_fields(spec.group, {}, prefix), view, prefix))
    return Input(spec, name, rows=rows, has_usual_rows=is_usual)


def _usual_rows(spec: FieldSpec, view: View | None, name: str) -> list[list[Input]]:
    usual = {f"{name}.{at}.": dict(row) for at, row in enumerate(cast(Any, spec.default))}
    return [
        inputs(spec.group, to_form_fields(spec.group, row, prefix), view, prefix)
        for prefix, row in usual.items()
    ]


def _lost_label(word: str, view: View | None) -> str:
    member = view.facts.get(CAST, word) if view else None
    return f"{member.name} (no longer a choice)" if member else "No longer a choice"
