"""Tables as spreadsheets save them."""

import re

import pytest

from kolvir.base.errors import Unusable
from kolvir.reading.tables import read_table
from tests.reading.workbooks import ods, unzipped, xlsx, zipped

KNOWN = ("name", "psyche", "strength")
BIDS = [{"name": "Zoë", "psyche": "3", "strength": "-10"}, {"name": "Bob, Jr", "psyche": "12"}]
ROWS = [["Name", "Psyche", "Strength"], ["Zoë", 3.0, -10], ["Bob, Jr", 12]]


def read(content):
    content = content.encode() if isinstance(content, str) else content
    rows = read_table(content, "bids", KNOWN).rows
    return [{key: cell.value for key, cell in row.value.items()} for row in rows]


@pytest.mark.parametrize(
    "content",
    [
        'Name,Psyche,Strength\nZoë,3,-10\n"Bob, Jr",12,\n',
        "\ufeffNAME;psyche ;Strength;\r\nZoë;3.0;-10;\r\n;;;\r\nBob, Jr;1,2E+01\r\n;;;",
        "sep=:\nName:Psyche:Strength\nZoë:3:-10\nBob, Jr:12:-",
        "Strength\tName\tPsyche\n-10\tZoë\t3\n\tBob, Jr\t12".encode("utf-16"),
        "Name;Psyche;Strength\nZoë;3;-10\nBob, Jr;12".encode("cp1252"),
        "| Name | Psyche | Strength |\n|:--|--|--|\n| Zoë | 3 | -10 |\n| Bob, Jr | 12 | |",
        "Our auction, 3 May\n\n;Bids;\nCharacter;Psy;Strength (points)\nZoë;3;-10\nBob, Jr;12",
        'Player;Psyche;Psyche notes;Strength\nZoë;3;"two\nlines";-10\nBob, Jr;12\nTotal;15;;-10',
        "Name;Psyche;Strength\nZoë;3;-10\nName;Psyche;Strength\nBob, Jr;12",
        "Bids\nName;Zoë;Bob, Jr\nPsyche;3;12\nStrength;-10;\nPaid?;yes;no",
        ";Zoë;Bob, Jr;Total\nPsyche;3;12;15\nStrength;-10;;-10",
        xlsx(ROWS),
        xlsx([["Read me"], ["Name", "Phone"]], [[], ["Bids"], *([None, *row] for row in ROWS)]),
        xlsx(ROWS[:2], [ROWS[0], ROWS[2]]),
        xlsx([["Name", "Zoë", "Bob, Jr"], ["Psyche", 3, 12], ["Strength", -10]]),
        xlsx(ROWS, then=lambda tab: tab.write_formula("B2", "=1+2", None, 3)),
        ods(ROWS),
    ],
    ids=range(17),
)
def test_one_table_however_it_was_saved(content):
    assert read(content) == BIDS


def test_rows_know_their_lines():
    text = b'Title\n\nName,Psyche,Notes\nAnn,1,"a\nb"\n\nBob,2,'
    assert [row.line for row in read_table(text, "bids", KNOWN).rows] == [4, 7]
    assert [row.line for row in read_table(xlsx([[], [], *ROWS]), "bids", KNOWN).rows] == [4, 5]


def test_a_column_that_is_left_out_is_remarked_on():
    table = read_table(b"Name,Psyche,Phone\nAnn,1,555", "bids", KNOWN)
    (remark,) = table.remarks
    assert "Phone" in remark.message and remark.line == 1


def without_results(content):
    parts = unzipped(content)
    name = "xl/worksheets/sheet1.xml"
    return zipped(parts | {name: re.sub(rb"</f><v>0</v>", b"</f><v/>", parts[name])})


ODS_FAILURE = (
    '<table:table-row><table:table-cell office:value-type="string"><text:p>Cy</text:p>'
    '</table:table-cell><table:table-cell table:formula="of:=1/0" office:value-type="string" '
    'office:string-value="" calcext:value-type="error"><text:p>#DIV/0!</text:p>'
    "</table:table-cell></table:table-row>"
)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        ("Title\nName,Psyche,Stregnth\nAnn,1,2", 2, "Did you mean “Strength”"),
        ("Name,Psyche,Strength at start\nAnn,1,2", 1, "Did you mean “Strength”"),
        ("Name,Ann\nPsyche,1\nStrenght,2\nName,Bob", 4, "Two headings"),
        ("Psyche,Strength\n1,2", 1, "“Name”"),
        ("Ann,1,2\nBob,3,4", 1, "No row of headings"),
        ("Name,Psyche\n", None, "no characters"),
        ("", None, "empty"),
        ("Name,Psyche\nAnn,1\nBob, Jr,2", 3, "more cells"),
        ('Name,Psyche\n"Ann,1\nBob,2', 2, "quote mark"),
        ('Name,Psyche\n"Ann,1\n"Bob",2', 2, "quote mark"),
        ("Name,Psyche\nAnn,(10)", 2, "10 or -10"),
        ("Name,Psyche\nAnn,3-May", 2, "date"),
        ("Name,Psyche\n#REF!,1", 2, "no result"),
        (xlsx(ROWS, then=lambda t: t.write_formula("B3", "=1/0", None, "#DIV/0!")), 3, "no result"),
        (without_results(xlsx(ROWS, then=lambda t: t.write_formula("B3", "=6*2"))), 3, "no result"),
        (ods(ROWS, ODS_FAILURE), 4, "no result"),
        (xlsx(ROWS)[:-100], None, "damaged"),
        (zipped({"mimetype": "opendocument.text"}), None, "as DOCX"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), None, "old Excel"),
    ],
    ids=range(19),
)
def test_what_is_refused(content, line, cause):
    with pytest.raises(Unusable, match=cause) as refusal:
        read(content)
    assert (refusal.value.file, refusal.value.line) == ("bids", line)
