"""`kolvir print`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from kolvir.base.errors import Unusable
from kolvir.base.words import counted
from kolvir.cli import terminal
from kolvir.cli.blocks import show_report
from kolvir.cli.output_file import writing
from kolvir.cli.sheet_options import (
    NO_OPTIONS,
    Files,
    SheetOptions,
    by_book,
    warn_of_problems,
)
from kolvir.core.blocks import Paper, Report, Text


def print_sheets(
    *files: Files,
    out: Annotated[Path, Parameter(help="The PDF to write.", metavar="FILE")],
    kit: Annotated[
        bool,
        Parameter(help="Add everything else that the game needs on paper.", show_default=False),
    ] = False,
    paper: Annotated[Literal["a4", "letter"], Parameter(help="The paper's size.")] = "a4",
    options: SheetOptions = NO_OPTIONS,
) -> None:
    """Make a PDF of character sheets, or of a whole game's kit.

    The kit has the GM's screen, and whatever badges, cards and lists the rulebook calls for.

    - `kolvir print ansel.yaml mirelle.yaml --out sheets.pdf`
    - `kolvir print cast.csv --kit --paper letter --out kit.pdf`
    """
    from kolvir.printing.papers import character_sheet, whole_kit
    from kolvir.printing.pdf import of_papers
    from kolvir.printing.print_run import PrintRun, warning_of

    if out.suffix.lower() != ".pdf":
        raise Unusable("The name after --out should end in .pdf.", file=str(out))
    papers: list[Paper] = []
    for book, cast in by_book(options.load(files)).items():
        chosen = options.settings_for(book)
        warn_of_problems(cast, chosen)
        sheets = [loaded.sheet for loaded in cast]
        if kit:
            papers += whole_kit(book, sheets, chosen)
        else:
            papers += [character_sheet(book, sheet, chosen) for sheet in sheets]
    run = PrintRun(of_papers(papers, paper))
    while not run.whole:
        with terminal.spinner(run.progress):
            run.step()
    with writing(out) as file:
        file.writelines(run.chunks(run.whole))
    data = {"file": str(out), "pages": run.pages, "missing": list(run.missing)}
    done = Text(f"Wrote {out}: {counted(run.pages, 'page')}.")
    show_report(
        Report(data, [done], [warning_of(run.missing)] if run.missing else []), options.json
    )
