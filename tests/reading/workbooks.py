"""Small workbooks, made for a test."""

import io
import zipfile
from xml.sax.saxutils import escape

import xlsxwriter

_ODS = (
    '<?xml version="1.0" encoding="UTF-8"?><office:document-content '
    'xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0" '
    'xmlns:table="urn:oasis:names:tc:opendocument:xmlns:table:1.0" '
    'xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:spreadsheet>'
    '<table:table table:name="Cast">{}</table:table>'
    "</office:spreadsheet></office:body></office:document-content>"
)
# LibreOffice pads a formatted tab to its full size like this.
_PADDING = '<table:table-cell table:number-columns-repeated="1000"/>'
_EMPTY_ROWS = f'<table:table-row table:number-rows-repeated="1048000">{_PADDING}</table:table-row>'


def xlsx(*tabs, then=lambda tab: None):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        for rows in tabs:
            tab = workbook.add_worksheet()
            for line, row in enumerate(rows):
                tab.write_row(line, 0, row)
        then(tab)
    return content.getvalue()


def ods_cell(value, attributes=""):
    kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
    text = f"<text:p>{escape(str(value))}</text:p>"
    return f"<table:table-cell {attributes} office:value-type={kind}>{text}</table:table-cell>"


def ods(rows, more=""):
    cells = ("".join(map(ods_cell, row)) + _PADDING for row in rows)
    xml = "".join(f"<table:table-row>{row}</table:table-row>" for row in cells)
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest/>",
            "content.xml": _ODS.format(xml + more + _EMPTY_ROWS),
        }
    )


def zipped(parts, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return content.getvalue()


def unzipped(content):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}
