"""`kolvir convert`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kolvir.base.errors import naming_file
from kolvir.base.words import counted, match
from kolvir.cli import terminal
from kolvir.cli.blocks import show_report
from kolvir.cli.output_file import refuse_overwrite, writing
from kolvir.cli.sheet_options import (
    NO_OPTIONS,
    Files,
    SheetOptions,
    warn_of_problems,
)
from kolvir.core.blocks import Report, Text
from kolvir.sheets.load import one_book
from kolvir.sheets.profiles import Profile
from kolvir.sheets.save import cast_file


def convert(
    *files: Files,
    out: Annotated[
        Path, Parameter(help="The file to write. Its ending says the format.", metavar="FILE")
    ],
    replace: Annotated[
        bool, Parameter(help="Write over a file that is there already.", show_default=False)
    ] = False,
    notes_from: Annotated[
        list[str] | None,
        Parameter(
            help="A spreadsheet's column to keep in the notes. Give it once for each.",
            metavar="HEADING",
        ),
    ] = None,
    options: SheetOptions = NO_OPTIONS,
) -> None:
    """Save sheets in another format: YAML, JSON, CSV, TSV or XLSX.

    Turns a sheet typed in an e-mail into a tidy one, or gathers sheets into a cast list.

    - `kolvir convert from-sam.txt --out ansel.yaml`
    - `kolvir convert ansel.yaml mirelle.yaml --out cast.xlsx`
    """
    refuse_overwrite(out, replace)
    cast = options.load(files, notes_from or ())
    book = one_book(cast)
    warn_of_problems(cast, options.settings_for(book))
    unknown = (heading for loaded in cast for heading in loaded.unknown_columns)
    if left := next((heading for heading in unknown if not match(heading, notes_from or ())), None):
        terminal.warn(f'To keep a column in the notes, add --notes-from "{left}".')
    with naming_file(out), writing(out) as file:
        sheets = [loaded.sheet for loaded in cast]
        # A typed sheet's profile is in its notes already.
        profiles = [Profile() if loaded.typed else loaded.profile for loaded in cast]
        file.write(cast_file(book, sheets, out.suffix, profiles))
    data = {"file": str(out), "names": [loaded.sheet.name for loaded in cast]}
    show_report(
        Report(data, [Text(f"Wrote {out}: {counted(len(cast), 'character')}.")]), options.json
    )
