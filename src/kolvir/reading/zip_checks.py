"""A look inside a workbook or a Word file before it is opened.

The library that reads workbooks sets aside memory for every cell between the corners of a tab,
and for every copy of a repeated text, so a tiny file can ask for gigabytes. It also reads a
formula that failed as an empty cell.
"""

import io
import re
import zipfile
import zlib

from kolvir.base.errors import Unusable, damaged
from kolvir.reading import limits

ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError)
ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""Python unpacks the other methods whole, however little is asked for."""

_NO_RESULT_MARK = "#FORMULA!"
"""Stands for a formula that was saved without its result."""

_CELLS = "cells between the corners of the tabs"
_FILLED_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Z]{1,3})(\d{1,9})[^<>]*+(?<!/)>""")
_SHARED_TEXT = re.compile(rb"""\bt=["']s["'][^<>]*+>\s*<(?:\w+:)?v>(\d{1,9})""")
_NO_RESULT = re.compile(rb"<c( r=\"\w+\")[^<>]*+><f\b[^<>]*+>[^<>]*+</f>(?:<v ?/>|<v></v>)?</c>")
_ODS_PART = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(?=[\s/>])([^<>]*+)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["'](\d{1,18})""")
_ODS_ERROR = re.compile(rb'(?:office:string-value="" )?calcext:value-type="error"')


def checked_workbook(content: bytes) -> bytes:
    """The workbook, within the limits, with the results of failed formulas as text."""
    parts = _unzip(content, "workbook")
    if "xl/workbook.xml" in parts:
        tabs = {name: xml for name, xml in parts.items() if b"sheetData" in xml}
        _measure_xlsx(list(tabs.values()), parts.get("xl/sharedStrings.xml", b""))
        shown = {name: _with_errors_shown(xml) for name, xml in tabs.items()}
    elif b"spreadsheet" in parts.get("mimetype", b"") and "content.xml" in parts:
        _measure_ods(parts["content.xml"])
        shown = {"content.xml": _ODS_ERROR.sub(b"", parts["content.xml"])}
    else:
        raise Unusable(
            "This is not an XLSX or ODS workbook, nor a Word file. Export a spreadsheet as XLSX, "
            "and a document as DOCX."
        )
    return _zip(parts | shown)


def checked_archive(content: bytes, kind: str) -> bytes:
    """A zip file packed again, once it is known to unpack within the limit."""
    return _zip(_unzip(content, kind))


def unpacked(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    """One part of a zip, and never more than its stated size. Raises one of `ZIP_ERRORS`."""
    if part.compress_type not in ZIP_METHODS:
        raise zipfile.BadZipFile
    with archive.open(part) as opened:
        return opened.read(part.file_size)


def _unzip(content: bytes, kind: str) -> dict[str, bytes]:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = {part.filename: part for part in archive.infolist()}
            limits.check_unpacked(sum(part.file_size for part in parts.values()))
            return {name: unpacked(archive, part) for name, part in parts.items()}
    except ZIP_ERRORS:
        raise damaged(kind) from None


def _zip(parts: dict[str, bytes]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue()


def _measure_xlsx(tabs: list[bytes], shared: bytes) -> None:
    limits.check_count(shared.count(b"si>") // 2, "cells")
    lengths = [len(text) for text in re.split(rb"</(?:\w+:)?si>", shared)]
    cells = letters = 0
    for xml in tabs:
        limits.check_count(xml.count(b"</c>"), "cells")
        filled = _FILLED_CELL.findall(xml)
        if filled:
            columns = [_column_number(name) for name in {name for name, _ in filled}]
            rows = [int(row) for row in {row for _, row in filled}]
            cells += (max(columns) - min(columns) + 1) * (max(rows) - min(rows) + 1)
        limits.check_count(cells, _CELLS)
        letters += sum(lengths[int(at) % len(lengths)] for at in _SHARED_TEXT.findall(xml))
        limits.check_unpacked(letters)


def _column_number(name: bytes) -> int:
    """`A` is 1, and `AA` is 27."""
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(name)))


def _with_errors_shown(xml: bytes) -> bytes:
    def marked(cell: re.Match[bytes]) -> bytes:
        is_empty_text = b't="str"' in cell[0]
        return cell[0] if is_empty_text else b'<c%b t="str"><v>%b</v></c>' % (cell[1], mark)

    mark = _NO_RESULT_MARK.encode()
    xml = re.sub(rb' t="e"(?=[^<>]*+>)', b' t="str"', xml)
    return _NO_RESULT.sub(marked, xml) if b"</f>" in xml else xml


def _measure_ods(xml: bytes) -> None:
    """Checks the limits. Rows and cells may repeat, and empty ones count only before others."""
    limits.check_count(xml.count(b"<table:table-cell"), "cells")
    earlier = row = column = width = height = letters = 0
    rows = 1
    for part in _ODS_PART.finditer(xml):
        kind, attributes = part.groups()
        repeated = _ODS_REPEAT.search(attributes)
        times = int(repeated[1]) if repeated else 1
        if kind == b"table":
            earlier += width * height
            row = width = height = 0
        elif kind == b"table-row":
            row, rows, column = row + times, times, 0
        else:
            column += times
            if b"value-type" in attributes or not attributes.endswith(b"/"):
                width, height = max(width, column), row
                limits.check_count(earlier + width * height, _CELLS)
                if times * rows > 1:
                    end = xml.find(b"<table:", part.end())
                    text = xml[part.start() : end if end > 0 else None]
                    letters += times * rows * (len(text) + _spaces(text))
    limits.check_unpacked(letters + _spaces(xml))


def _spaces(xml: bytes) -> int:
    return sum(int(count) for count in re.findall(rb"""text:c=["'](\d{1,18})""", xml))
