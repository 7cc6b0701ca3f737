"""`kolvir check`, for one sheet or a cast, as text or as JSON."""

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

from rich.text import Text

from kolvir.base.words import counted
from kolvir.cli import terminal
from kolvir.cli.blocks import draw
from kolvir.cli.sheet_options import (
    NO_OPTIONS,
    Files,
    SheetOptions,
    by_book,
    with_place,
)
from kolvir.cli.terminal import safe_text, say
from kolvir.core.blocks import Block, Grid
from kolvir.core.sheets import Audit, Problem, figure
from kolvir.core.values import Value
from kolvir.sheets.load import Loaded

BROKEN_RULE = 1

_SPREADSHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")
_STYLES = {"error": "bold red", "warning": "yellow"}

Checked = Sequence[tuple[Loaded, Audit]]


def check(*files: Files, options: SheetOptions = NO_OPTIONS) -> int:
    """Add up character sheets, and find any broken rule.

    Reads YAML, JSON, spreadsheets, and sheets as players type them: in an e-mail, Word or a PDF.
    Exits with 1 if a rule is broken, and with 2 if a file cannot be used.

    - `kolvir check ansel.yaml`
    - `kolvir check from-sam.txt`
    - `kolvir check cast.xlsx --settings campaign.yaml --json`
    """
    cast = options.load(files)
    books = by_book(cast)
    chosen = {book: options.settings_for(book) for book in books}
    checked = [(loaded, loaded.check(chosen[loaded.book])) for loaded in cast]
    shared: list[Problem] = []
    if _is_cast(files, cast):
        for book, members in books.items():
            shared += book.check_cast([member.sheet for member in members], chosen[book])
        if options.json:
            sheets = [_sheet_data(*each) for each in checked]
            terminal.write_json({"sheets": sheets, "problems": _problems_data(shared)})
        else:
            _show_cast(checked, shared)
    elif options.json:
        terminal.write_json(_sheet_data(*checked[0]))
    else:
        _show_sheet(*checked[0], chosen[cast[0].book])
    legal = all(audit.legal for _, audit in checked) and Audit(problems=shared).legal
    return 0 if legal else BROKEN_RULE


def _is_cast(files: Sequence[Path], cast: Sequence[Loaded]) -> bool:
    """Whether to answer as for a cast. A spreadsheet always is, so its JSON keeps one shape."""
    return len(cast) != 1 or files[0].suffix.lower() in _SPREADSHEETS


def _sheet_data(loaded: Loaded, audit: Audit) -> dict[str, object]:
    return {
        "name": loaded.sheet.name,
        "rulebook": loaded.book.name,
        "file": loaded.file,
        "spent": audit.spent,
        "budget": audit.budget,
        "legal": audit.legal,
        "lines": [{"item": line.item, "cost": line.cost} for line in audit.lines],
        "problems": _problems_data(audit.problems),
        **audit.details,
    }


def _problems_data(problems: Sequence[Problem]) -> list[dict[str, object]]:
    return [
        {"severity": p.severity, "message": p.message, "line": p.line}
        | ({"question": True} if p.question else {})
        for p in problems
    ]


def _show_sheet(loaded: Loaded, audit: Audit, settings: Value) -> None:
    say(Text.assemble(safe_text(loaded.sheet.name, "bold"), safe_text(f" ({loaded.book.title})")))
    say()
    blocks = _typed_lines_table(loaded)
    if audit.lines:
        blocks.append(Grid(("Item", "Cost"), [(c.item, _points(c.cost)) for c in audit.lines]))
    else:
        blocks += loaded.book.describe(loaded.sheet, settings)
    draw(blocks)
    say()
    if audit.budget is not None:
        total = f"Spent {_points(audit.spent)} of {_points(audit.budget)} points."
        say(f"{total} {audit.remark.rstrip('.')}." if audit.remark else total)
    elif audit.remark:
        say(audit.remark)
    for problem in audit.problems:
        line = f"line {problem.line}: " if problem.line else ""
        _show_problem(problem, line + problem.message)
    _show_verdict(audit.problems)


def _show_cast(checked: Checked, shared: Sequence[Problem]) -> None:
    headers = ["Name", "Rulebook", "Legal"]
    rows = [[each.sheet.name, each.book.title, _legality(a)] for each, a in checked]
    if any(audit.budget is not None for _, audit in checked):
        headers += ["Spent", "Budget", ""]
        for row, (_, audit) in zip(rows, checked, strict=True):
            row += [_points(audit.spent), _points(audit.budget), audit.remark]
    typed = [block for loaded, _ in checked for block in _typed_lines_table(loaded)]
    draw([*typed, Grid(headers, rows)])
    say()
    for loaded, audit in checked:
        for problem in audit.problems:
            _show_problem(problem, with_place(problem, loaded))
    for problem in shared:
        _show_problem(problem, problem.message)
    _show_verdict([*shared, *(problem for _, audit in checked for problem in audit.problems)])


def _typed_lines_table(loaded: Loaded) -> list[Block]:
    if not loaded.lines:
        return []
    rows = [(line.typed, "? " * bool(line.question) + line.understood) for line in loaded.lines]
    return [Grid(("As typed", "Understood as"), rows, f"How {loaded.file} was read")]


def _legality(audit: Audit) -> str:
    if not audit.legal:
        return "NO"
    return "unsure" if any(problem.question for problem in audit.problems) else "yes"


def _show_problem(problem: Problem, words: str) -> None:
    label = f"{problem.severity.capitalize()}: "
    say(Text.assemble((label, _STYLES[problem.severity]), safe_text(words)))


def _show_verdict(problems: Sequence[Problem]) -> None:
    questions = sum(problem.question for problem in problems)
    unsure = f"{counted(questions, 'question')} to settle"
    if errors := sum(problem.severity == "error" for problem in problems):
        also = f", and {unsure}" * bool(questions)
        say(f"Not legal: {counted(errors, 'error')}{also}.", "bold red")
    elif questions:
        say(f"No broken rule so far, but {unsure}.", "bold yellow")
    elif problems:
        say(f"Legal, with {counted(len(problems), 'warning')}.", "bold green")
    else:
        say("Legal.", "bold green")


def _points(points: Fraction | int | None) -> str:
    return "" if points is None else str(round(figure(points), 2))
