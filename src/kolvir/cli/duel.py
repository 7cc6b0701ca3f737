"""`kolvir duel`, whose options are those of every rulebook."""

import inspect
from pathlib import Path
from typing import Annotated, Any, get_args, get_origin

from cyclopts import Group, Parameter
from pydantic.fields import FieldInfo

from kolvir.base.words import listed
from kolvir.cli.blocks import answer
from kolvir.cli.extra_options import sign
from kolvir.cli.sheet_options import AsJson, BookName, SettingsFile, warn_of_faults
from kolvir.core.blocks import Points, Report, Text
from kolvir.core.catalogue import rulebooks
from kolvir.core.rulebook import AnyBook
from kolvir.reading.node import Node
from kolvir.sheets.load import Hints, load_one
from kolvir.sheets.options import bare, choices, load_settings, one_book, read_options


def duel(
    a: Annotated[Path, Parameter(help="The first character's sheet.")],
    b: Annotated[Path, Parameter(help="The second character's sheet.")],
    /,
    *,
    rulebook: BookName = None,
    settings: SettingsFile = None,
    json: AsJson = False,
    **options: object,
) -> None:
    """Say who would win a duel between two sheets, and why.

    Both sheets must be for one rulebook, and each rulebook has options of its own.

    - `kolvir duel corwin.yaml bleys.yaml`
    - `kolvir duel corwin.yaml gerard.yaml --arena strength --json`
    """
    hints = Hints(lambda book: load_settings(book, settings))
    first, second = load_one(a, rulebook, hints), load_one(b, rulebook, hints)
    book = one_book([first, second])
    given = {_flag(name): value for name, value in options.items() if value is not None}
    terms = read_options(book.duel_options, Node.of(given), f"option for {book.title}", "--")
    chosen = load_settings(book, settings)
    warn_of_faults((first, second), chosen)
    verdict = book.duel(first.sheet, second.sheet, terms, chosen)
    data = {"winner": verdict.winner, "why": list(verdict.why), **verdict.details}
    result = Text(f"{verdict.winner} wins." if verdict.winner else "A draw.")
    reasons = Points(verdict.why, f"{first.sheet.name} against {second.sheet.name}")
    answer(Report(data, [reasons, *verdict.blocks, result]), json)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def _parameters() -> list[inspect.Parameter]:
    """Every book's options. They stay text until the sheets have said whose duel it is."""
    users: dict[str, dict[AnyBook, FieldInfo]] = {}
    for book in rulebooks():
        for name, field in book.duel_options.model_fields.items():
            users.setdefault(name, {})[book] = field
    titles = {name: listed(book.title for book in books) for name, books in users.items()}
    groups = {title: Group.create_ordered(f"For {title}") for title in titles.values()}
    return [_parameter(name, fields, groups[titles[name]]) for name, fields in users.items()]


def _parameter(name: str, fields: dict[AnyBook, FieldInfo], group: Group) -> inspect.Parameter:
    hints = {book.title: _hint(field) for book, field in fields.items()}
    if len(set(hints.values())) == 1:
        hint = next(iter(hints.values()))
    else:
        hint = "\n\n".join(f"{title}: {hint}" for title, hint in hints.items())
    kinds = {bare(field.annotation) for field in fields.values()}
    kind: Any = str
    marks: dict[str, Any] = {"metavar": "N" if kinds <= {int, float} else "WORD"}
    if kinds == {bool}:
        kind, marks = bool, {}
        if any(field.default is not False for field in fields.values()):
            marks["negative"] = _flag(f"no_{name}")
    elif all(get_origin(each) is tuple for each in kinds):
        kind = list[str]
    option = Parameter(help=hint, group=group, show_default=False, **marks)
    annotation = Annotated[kind | None, option]
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation
    )


def _hint(field: FieldInfo) -> str:
    kind = bare(field.annotation)
    hint = (field.description or field.title or "").rstrip(".") + "."
    if get_origin(kind) is tuple:
        hint += " May be repeated."
        kind = bare(get_args(kind)[0])
    if words := [word for word in choices(kind) if word]:
        hint += f" One of {listed(words, 'or')}."
    if field.default and kind is not bool and not field.is_required():
        hint += f" Unless given, {field.default}."
    return hint


# The books' options take the place of `**options`.
*_OWN, _ = inspect.signature(duel).parameters.values()
sign(duel, inspect.Signature([*_OWN, *_parameters()]))
