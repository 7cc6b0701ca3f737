"""The inputs that a form draws for a value's fields."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field

from kolvir.core.cast import CAST
from kolvir.core.fields import Slot, slots, word_for
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.web.forms import Fields, is_blank, row_prefixes, spell, words_in


@dataclass(frozen=True)
class Input:
    slot: Slot
    name: str
    words: Sequence[str] = ()
    options: Mapping[str, str] = field(default_factory=dict)
    rows: Sequence[Sequence["Input"]] = ()
    """A group's inputs: one row, or for a tuple as many as are filled and a blank one."""
    has_lost_choice: bool = False
    """A choice that is off the list is still drawn, so that it cannot turn into another."""

    @property
    def is_used(self) -> bool:
        """Whether it holds anything but its default."""
        if self.rows:
            return any(one.is_used for row in self.rows for one in row)
        usual = self.slot.default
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
    """`chosen` names the fields that hold what the sender entered, and not a default."""
    asked = (slot for slot in slots(model, only) if not slot.unasked or slot.unasked.of)
    return [_input(slot, fields, view, prefix + slot.name, chosen) for slot in asked]


def grows(model: type[Value]) -> bool:
    """Whether its form has rows, and so must be drawn again as they fill."""
    return any(slot.kind == "group" and (slot.many or grows(slot.group)) for slot in slots(model))


def _input(
    slot: Slot, fields: Fields, view: View | None, name: str, chosen: Collection[str]
) -> Input:
    if slot.unasked and slot.unasked.of:
        return Input(slot, name, [word_for(slot.unasked.of(view))] if view else [])
    if slot.kind != "group":
        words, options = words_in(slot, fields, name), slot.options(view)
        picked = words if slot.pick and name in chosen else []
        lost = [word for word in picked if word not in options]
        if lost:
            options = {**options, **{word: _lost_label(word, view) for word in lost}}
        return Input(slot, name, words, options, has_lost_choice=bool(lost))
    if not slot.many:
        return Input(slot, name, rows=[inputs(slot.group, fields, view, f"{name}.", chosen=chosen)])
    prefixes = row_prefixes(fields, name)
    rows = [inputs(slot.group, fields, view, prefix, chosen=chosen) for prefix in prefixes]
    if not prefixes or not is_blank(slot.group, fields, prefixes[-1]):
        index = int(prefixes[-1].split(".")[-2]) + 1 if prefixes else 0
        prefix = f"{name}.{index}."
        rows.append(inputs(slot.group, spell(slot.group, {}, prefix), view, prefix))
    return Input(slot, name, rows=rows)


def _lost_label(word: str, view: View | None) -> str:
    member = view.facts.get(CAST, word) if view else None
    return f"{member.name} (no longer a choice)" if member else "No longer a choice"
