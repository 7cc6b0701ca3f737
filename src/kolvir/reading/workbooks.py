"""XLSX and ODS workbooks as rows of cells."""

import datetime
import io

from kolvir.reading.errors import Unusable
from kolvir.reading.grids import Grid


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(content: bytes) -> list[Grid]:
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = []
        for tab in workbook.sheet_names:
            cells = workbook.get_sheet_by_name(tab).to_python(skip_empty_area=False)
            rows = {line: [_text(cell) for cell in row] for line, row in enumerate(cells, 1)}
            grids.append(Grid({line: row for line, row in rows.items() if any(row)}, tab))
    except CalamineError:
        raise Unusable("This workbook cannot be opened. Save it again as XLSX or CSV.") from None
    return grids


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return "yes" if cell else "no"
    if isinstance(cell, float):
        return f"{cell:.15g}"
    if isinstance(cell, datetime.date):
        return cell.isoformat()
    return str(cell).strip()
