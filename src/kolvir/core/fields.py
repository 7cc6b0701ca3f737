"""The fields of a command, a sheet or a book's settings: each one's kind, label and choices."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic.fields import FieldInfo

from kolvir.base.words import capitalised
from kolvir.core.values import Pick, Pictured, Prose, Rare, Suggest, Unasked, Value
from kolvir.core.views import View

FieldKind = Literal[
    "text", "prose", "integer", "number", "flag", "choice", "pick", "picture", "group", "other"
]
"""`other` is a type that only a file or the command line can give, as text, such as a date."""
_SCALARS: Mapping[object, FieldKind] = {
    str: "text",
    int: "integer",
    float: "number",
    Fraction: "number",
    Decimal: "number",
    bool: "flag",
}


@dataclass(frozen=True)
class FieldSpec:
    """One field of a model, as a form, a settings file or the command line needs to know it."""

    name: str
    label: str
    hint: str
    kind: FieldKind
    required: bool
    default: object
    many: bool = False
    nullable: bool = False
    choices: Mapping[str, object] = field(default_factory=dict)
    """A choice's values, by the word that a form sends."""
    pick: Pick | None = None
    suggestions: tuple[str, ...] = ()
    least: float | None = None
    most: float | None = None
    item_type: Any = str
    """The type of the value or, if there are many, of each."""
    rare: bool = False
    unasked: Unasked | None = None

    @property
    def group(self) -> type[Value]:
        """The model whose fields this one holds, if it is a group."""
        return self.item_type if self.kind == "group" else Value

    def options(self, view: View | None) -> Mapping[str, str]:
        """The label of each choice that this view has, by the word that a form sends."""
        if self.pick:
            return self.pick.options(view) if view else {}
        return {word: as_label(word) for word in self.choices}


def as_label(words: str) -> str:
    """A name from the code as a label: `feat_points` becomes `Feat points`."""
    return capitalised(words.replace("_", " "))


def word_for(value: object) -> str:
    """A single value as the text that a form holds. `from_text` reads it back."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return value.value if isinstance(value.value, str) else as_label(value.name.lower())
    if isinstance(value, float | Fraction):
        return str(int(value) if value == int(value) else float(value))
    return "" if value is None else str(value)


def field_specs(model: type[Value], only: Collection[str] | None = None) -> tuple[FieldSpec, ...]:
    every = _field_specs(model)
    return every if only is None else tuple(spec for spec in every if spec.name in only)


@cache
def _field_specs(model: type[Value]) -> tuple[FieldSpec, ...]:
    model.model_rebuild()
    return tuple(_spec(name, info) for name, info in model.model_fields.items())


def prose_fields(value: Value) -> dict[str, str]:
    """The free text that a person wrote in a command, by field."""
    prose = (spec for spec in field_specs(type(value)) if spec.kind == "prose" and not spec.many)
    return {spec.name: words for spec in prose if (words := getattr(value, spec.name))}


def written_fields(value: Value) -> set[str]:
    """The names of the fields that took work to fill in: words, a picture, a sheet, rows."""
    asked = (spec for spec in field_specs(type(value)) if not spec.unasked)
    others = (spec.name for spec in asked if spec.kind in ("group", "picture"))
    return {*prose_fields(value), *(name for name in others if getattr(value, name))}


def unoffered_picks(value: Value, view: View) -> Iterator[FieldSpec]:
    """The `Pick` fields that hold something which this view does not offer."""
    for spec in field_specs(type(value)):
        held = getattr(value, spec.name)
        for item in held if spec.many and held else [held]:
            if isinstance(item, Value):
                yield from unoffered_picks(item, view)
            elif spec.pick and item != () and item not in spec.options(view):
                left_out = not item and not spec.required and not spec.many
                if item is not None and not left_out:
                    yield spec


def _spec(name: str, info: FieldInfo) -> FieldSpec:
    kind, marks, many, nullable = _unwrap(info.annotation, list(info.metadata))
    pick = next((mark for mark in marks if isinstance(mark, Pick)), None)
    choices: tuple[object, ...] = ()
    if get_origin(kind) is Literal:
        choices = get_args(kind)
    elif isinstance(kind, type) and issubclass(kind, Enum):
        choices = tuple(kind)
    is_group = isinstance(kind, type) and issubclass(kind, Value)
    shape: FieldKind
    if pick or choices or is_group:
        shape = "pick" if pick else "choice" if choices else "group"
    elif any(isinstance(mark, Prose) for mark in marks):
        shape = "prose"
    elif any(isinstance(mark, Pictured) for mark in marks):
        shape = "picture"
    else:
        shape = _SCALARS.get(kind, "other")
    return FieldSpec(
        name=name,
        label=info.title or as_label(name),
        hint=info.description or "",
        kind=shape,
        required=info.is_required(),
        default=None if info.is_required() else info.get_default(call_default_factory=True),
        many=many,
        nullable=nullable,
        choices={word_for(choice): choice for choice in choices},
        pick=pick,
        suggestions=next((mark.options for mark in marks if isinstance(mark, Suggest)), ()),
        least=next((mark.ge for mark in marks if hasattr(mark, "ge")), None),
        most=next((mark.le for mark in marks if hasattr(mark, "le")), None),
        item_type=kind,
        rare=any(isinstance(mark, Rare) for mark in marks),
        unasked=next((mark for mark in marks if isinstance(mark, Unasked)), None),
    )


def bare_type(annotation: object) -> object:
    """The type inside any `Annotated`, `| None` and `tuple[..., ...]`."""
    return _unwrap(annotation, [])[0]


def _unwrap(kind: Any, marks: list[Any]) -> tuple[Any, list[Any], bool, bool]:
    """The bare type, its marks, whether it is in a tuple, and whether it may be None."""
    many = nullable = False
    while True:
        origin, inside = get_origin(kind), get_args(kind)
        if origin is Annotated:
            for mark in inside[1:]:
                marks += mark.metadata if isinstance(mark, FieldInfo) else [mark]
            kind = inside[0]
        elif origin in (Union, UnionType):
            kind, nullable = next(one for one in inside if one is not NoneType), NoneType in inside
        elif origin is tuple and inside and not many:
            kind, many = inside[0], True
        else:
            return kind, marks, many, nullable
