"""XLSX and ODS workbooks as rows of cells."""

import io
from typing import TYPE_CHECKING

from kolvir.base.errors import Unusable, damaged
from kolvir.reading.delimited import Tab
from kolvir.reading.file_text import ZIP, is_word_file
from kolvir.reading.text import tidy

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, _OLD_OFFICE)) and not is_word_file(content)


def read_workbook(content: bytes) -> list[Tab]:
    """The rows of each tab that is not hidden."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    from kolvir.reading.zip_checks import checked_workbook

    if content.startswith(_OLD_OFFICE):
        raise Unusable(
            "This is an old Excel or Word file (.xls, .doc), one with a password, or an Outlook "
            "message (.msg). Save it as XLSX, DOCX or plain text, without a password."
        )
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(checked_workbook(content)))
        return [
            _as_tab(workbook.get_sheet_by_name(tab.name))
            for tab in workbook.sheets_metadata
            if tab.typ == SheetTypeEnum.WorkSheet and tab.visible == SheetVisibleEnum.Visible
        ]
    except (CalamineError, OSError, ValueError, OverflowError):
        raise damaged("workbook") from None


def _as_tab(tab: "CalamineSheet") -> Tab:
    first = tab.start[0] + 1 if tab.start else 1
    rows = ([_text(cell) for cell in row] for row in tab.to_python(skip_empty_area=True))
    return Tab({line: row for line, row in enumerate(rows, first) if any(row)}, tab.name)


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    text = str(cell)
    return (text if text.isascii() and text.isprintable() else tidy(text)).strip()
