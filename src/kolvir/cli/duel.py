"""`kolvir duel`, whose options are those of every rulebook."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

from cyclopts import Group, Parameter

from kolvir.base.words import listed
from kolvir.cli.blocks import show_report
from kolvir.cli.extra_options import keyword_option, set_signature
from kolvir.cli.sheet_options import NO_OPTIONS, SheetOptions, warn_of_problems
from kolvir.core.blocks import Points, Report, Text
from kolvir.core.catalogue import covers, rulebooks
from kolvir.core.covers import OptionKind
from kolvir.core.fields import FieldSpec, field_specs
from kolvir.core.options import read_options
from kolvir.core.rulebook import AnyBook
from kolvir.reading.node import Node
from kolvir.sheets.load import Hints, load_one, one_book


def duel(
    a: Annotated[Path, Parameter(help="The first character's sheet.")],
    b: Annotated[Path, Parameter(help="The second character's sheet.")],
    /,
    *,
    options: SheetOptions = NO_OPTIONS,
    **for_book: object,
) -> None:
    """Say who would win a duel between two sheets, and why.

    Both sheets must be for one rulebook, and each rulebook has options of its own.

    - `kolvir duel corwin.yaml bleys.yaml`
    - `kolvir duel corwin.yaml gerard.yaml --arena strength --json`
    """
    first, second = (load_one(f, options.rulebook, Hints(options.settings_for)) for f in (a, b))
    book = one_book([first, second])
    given = {_flag(name): value for name, value in for_book.items() if value is not None}
    terms = read_options(book.duel_options, Node.of(given), f"option for {book.title}", "--")
    chosen = options.settings_for(book)
    warn_of_problems((first, second), chosen)
    verdict = book.duel(first.sheet, second.sheet, terms, chosen)
    data = {"winner": verdict.winner, "why": list(verdict.why), **verdict.details}
    result = Text(f"{verdict.winner} wins." if verdict.winner else "A draw.")
    reasons = Points(verdict.why, f"{first.sheet.name} against {second.sheet.name}")
    show_report(Report(data, [reasons, *verdict.blocks, result]), options.json)


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def with_book_options(command: Callable[..., None], with_help: bool) -> Callable[..., None]:
    """Every book's duel options in place of `**for_book`. Only their help needs the books loaded.

    They stay text until the sheets have named their book.
    """
    kinds: dict[str, set[OptionKind]] = {}
    for _, cover in covers():
        for name, kind in cover.duel_options.items():
            kinds.setdefault(name, set()).add(kind)
    helps = _helps() if with_help else {}
    added = [_parameter(name, kinds[name], helps.get(name, Parameter())) for name in kinds]

    def with_options(*args: object, **kwargs: object) -> None:
        command(*args, **kwargs)

    *own, _ = inspect.signature(command).parameters.values()
    with_options.__doc__ = command.__doc__
    set_signature(with_options, inspect.Signature([*own, *added]))
    return with_options


def _parameter(name: str, kinds: set[OptionKind], described: Parameter) -> inspect.Parameter:
    kind: Any = list[str] if kinds == {"words"} else str
    marks: dict[str, Any] = {}
    if kinds <= {"flag", "switch"}:
        kind, marks = bool, {"negative": _flag(f"no_{name}")} if "switch" in kinds else {}
    parsed = Parameter(show_default=False, **marks)
    return keyword_option(name, Annotated[kind | None, parsed, described], None)


def _helps() -> dict[str, Parameter]:
    users: dict[str, dict[AnyBook, FieldSpec]] = {}
    for book in rulebooks():
        for field in field_specs(book.duel_options):
            users.setdefault(field.name, {})[book] = field
    titles = {name: listed(book.title for book in books) for name, books in users.items()}
    groups = {title: Group.create_ordered(f"For {title}") for title in titles.values()}
    return {name: _help(fields, groups[titles[name]]) for name, fields in users.items()}


def _help(fields: dict[AnyBook, FieldSpec], group: Group) -> Parameter:
    hints = {book.title: _hint(field) for book, field in fields.items()}
    if len(set(hints.values())) == 1:
        hint = next(iter(hints.values()))
    else:
        hint = "\n\n".join(f"{title}: {hint}" for title, hint in hints.items())
    kinds = {"list" if field.many else field.kind for field in fields.values()}
    if kinds == {"flag"}:
        return Parameter(help=hint, group=group)
    return Parameter(
        help=hint, group=group, metavar="N" if kinds <= {"integer", "number"} else "WORD"
    )


def _hint(field: FieldSpec) -> str:
    hint = (field.hint or field.label).rstrip(".") + "."
    if field.many:
        hint += " May be repeated."
    if words := [word for word in field.choices if word]:
        hint += f" One of {listed(words, 'or')}."
    if field.default and field.kind != "flag":
        hint += f" Unless given, {field.default}."
    return hint
