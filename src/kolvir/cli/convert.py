"""`kolvir convert`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from kolvir.base.errors import Unusable
from kolvir.base.words import counted
from kolvir.cli.blocks import answer
from kolvir.cli.sheet_options import (
    AsJson,
    BookName,
    Files,
    NotesFrom,
    SettingsFile,
    load_all,
    offer_notes,
    save,
    warn_of_faults,
)
from kolvir.core.blocks import Report, Text
from kolvir.sheets.load import one_book
from kolvir.sheets.save import cast_file
from kolvir.sheets.settings import load_settings


def convert(
    *files: Files,
    out: Annotated[
        Path, Parameter(help="The file to write. Its ending says the format.", metavar="FILE")
    ],
    replace: Annotated[
        bool, Parameter(help="Write over a file that is there already.", show_default=False)
    ] = False,
    rulebook: BookName = None,
    settings: SettingsFile = None,
    notes_from: NotesFrom = None,
    json: AsJson = False,
) -> None:
    """Save sheets in another format: YAML, JSON, CSV, TSV or XLSX.

    Turns a sheet typed in an e-mail into a tidy one, or gathers sheets into a cast list.

    - `kolvir convert from-sam.txt --out ansel.yaml`
    - `kolvir convert ansel.yaml mirelle.yaml --out cast.xlsx`
    """
    if out.exists() and not replace:
        cause = "This file is there already. Choose another name, or add --replace."
        raise Unusable(cause, file=str(out))
    cast = load_all(files, rulebook, settings, notes_from)
    book = one_book(cast)
    warn_of_faults(cast, load_settings(book, settings))
    offer_notes(cast, notes_from)
    try:
        save(out, cast_file(book, [loaded.sheet for loaded in cast], out.suffix))
    except Unusable as error:
        raise error.in_file(str(out)) from None
    data = {"file": str(out), "names": [loaded.sheet.name for loaded in cast]}
    answer(Report(data, [Text(f"Wrote {out}: {counted(len(cast), 'character')}.")]), json)
