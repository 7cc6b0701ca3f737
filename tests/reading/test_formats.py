"""Word files, PDFs, RTF, saved e-mail, web pages and Markdown with front matter, as text."""

import io
import sys
import zlib
from email.message import EmailMessage
from pathlib import Path

import pypdf
import pytest

from kolvir.base.errors import Unusable
from kolvir.reading import limits
from kolvir.reading.file_text import read_text
from kolvir.reading.front_matter import read_note
from kolvir.reading.tables import read_table
from kolvir.reading.workbooks import read_workbook
from kolvir.reading.yaml_json import read_document
from tests.reading.workbooks import unzipped, zipped

SAMPLES = Path(__file__).parent.parent / "sheets" / "documents"
WORD, PDF = ((SAMPLES / name).read_bytes() for name in ("sheet.docx", "sheet.pdf"))
SHEET = """\
Name: Séverine
Psyche: 20 points
Strength: Chaos
Endurance: 10 points
Warfare: 25 points
Pattern Imprint (50)
Sword “Thorn” (4)
Good Stuff: 1"""
KEYS = ["name", "psyche", "powers"]


def words(content, file="upload"):
    return read_text(content, file)[0].strip()


def word_file(body):
    space = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xml = f'<w:document xmlns:w="{space}"><w:body>{body}</w:body></w:document>'
    return zipped(unzipped(WORD) | {"word/document.xml": xml.encode()})


def paragraph(text, style=""):
    run = f"<w:t>{text}</w:t>".replace("\t", "</w:t><w:tab/><w:t>")
    return f"<w:p><w:r><w:rPr>{style}</w:rPr>{run}</w:r></w:p>"


def word_table(*rows):
    cells = ("".join(f"<w:tc>{cell}</w:tc>" for cell in row) for row in rows)
    return "<w:tbl>" + "".join(f"<w:tr>{row}</w:tr>" for row in cells) + "</w:tbl>"


def changed_pdf(change):
    writer, saved = pypdf.PdfWriter(clone_from=io.BytesIO(PDF)), io.BytesIO()
    change(writer)
    writer.write(saved)
    return saved.getvalue()


def pdf_of(drawing, kids=b"3 0 R"):
    packed = zlib.compress(drawing)
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"<</Type/Pages/Count 1/Kids[%b]>>" % kids,
        b"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</Font<</F 5 0 R>>>>>>",
        b"<</Filter/FlateDecode/Length %d>>stream\n%b\nendstream" % (len(packed), packed),
        b"<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
        b"<</FT/Tx/T(Psyche)/V(20)>>",
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % each for each in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer<</Root 1 0 R>>\nstartxref\n0\n%%EOF"


def mail(text=SHEET, **how):
    message = EmailMessage()
    message["Subject"] = "Psyche 99"
    message.set_content(text, **how)
    return message


@pytest.mark.parametrize(
    "file", ["sheet.docx", "sheet.pdf", "wordpad.rtf", "gdocs.html", "qp.eml", "multipart-qp.eml"]
)
def test_each_sample_is_known_by_its_content_and_gives_the_sheet_once(file):
    text, remarks = read_text((SAMPLES / file).read_bytes(), "upload")
    assert (text.removeprefix("Hi! Here she is.").strip(), remarks) == (SHEET, [])


def test_a_word_file_keeps_its_tabs_gaps_tables_and_struck_lines():
    body = [
        paragraph("Ann", "<w:b/>"),
        "<w:p/>",
        paragraph("\tPsyche\t20"),
        paragraph("Deadly 4").replace("<w:p>", '<w:p><w:pPr><w:ind w:left="720"/></w:pPr>'),
        paragraph("Sorcery 15", "<w:strike/>"),
        word_table([paragraph("Warfare"), paragraph("25")]),
        word_table([paragraph("Items") + paragraph("Axe 2"), paragraph("Horse 1")]),
    ]
    assert words(word_file("".join(body))).split("\n") == [
        *("**Ann**", "", "\tPsyche\t20", "\t\tDeadly 4", "~~Sorcery 15~~", ""),
        *("| Warfare | 25 |", "", "Items", "Axe 2", "Horse 1"),
    ]


def test_a_table_in_a_word_file_is_a_table():
    rows = [["Name", "Psyche"], ["Ann", "3"], ["Bob", "4"]]
    content = word_file(word_table(*(map(paragraph, row) for row in rows)))
    table = read_table(content, "bids.docx", KEYS)
    assert [[cell.value for _, cell in row.entries("A row")] for row in table.rows] == rows[1:]


def test_a_google_doc_keeps_what_is_struck_out_and_what_is_under_what():
    page = (
        "<html><style>.c1{color:red}.c2{text-decoration:line-through}</style>"
        '<ul class="c0 lst-kix_a1-0"><li><span class="c1">Axe 4</span></li></ul>'
        '<ul class="c0 lst-kix_a1-1"><li>Deadly 4</li></ul>'
        '<ul><li>Horse 2<ul><li>Fast 2</li></ul></li></ul><p><span class="c1 c2">Sorcery</span>'
    )
    lines = ["- Axe 4", "  - Deadly 4", "- Horse 2", "  - Fast 2", "~~Sorcery~~"]
    assert words(page.encode()).split("\n") == lines


def test_a_page_loses_what_a_browser_would_not_show():
    page = "<html><title>Psyche 1</title><script>2</script><p>Ann<br>\n<br>\nPsyche\n3<!-- 4 -->"
    assert words(page.encode("utf-16")) == "Ann\n\nPsyche 3"


@pytest.mark.parametrize(
    "how",
    [
        {"cte": "base64", "charset": "utf-8"},
        {"cte": "8bit", "charset": "mac-roman"},
        {"text": SHEET.replace("\n", "<br>"), "subtype": "html", "cte": "base64"},
    ],
)
def test_mail_in_any_encoding(how):
    assert read_text(bytes(mail(**how)), "a.eml") == (SHEET + "\n", [])


def test_mail_that_was_copied_with_a_space_after_each_line():
    copied = (SAMPLES / "multipart-qp.eml").read_bytes().replace(b"\r", b"").replace(b"\n", b" \n")
    assert words(copied) == f"Hi! Here she is.\n\n{SHEET}"


def test_an_attachment_is_named_and_not_counted():
    message = mail()
    message.add_attachment("Psyche: 50", filename="old.txt")
    text, (remark,) = read_text(bytes(message), "a.eml")
    assert text.strip() == SHEET
    assert "old.txt" in remark.message


def test_a_typed_sheet_is_not_taken_for_the_headers_of_a_mail():
    typed = "Name: Ann\nFrom: Amber\nPsyche: 3\n\nHer story."
    assert words(typed.encode()) == typed


def test_rtf_in_another_code_page_and_beyond_it():
    assert words(rb"{\rtf1\ansi\ansicpg1251 \'c0\'ed\'ff \u-10179?\u-8704?}") == "Аня 😀"


def test_a_scanned_page_among_others_is_pointed_out():
    text, (remark,) = read_text(changed_pdf(lambda pdf: pdf.add_blank_page()), "a.pdf")
    assert text.strip() == SHEET
    assert "page 2" in remark.message


def test_what_is_typed_into_a_pdf_form_is_read():
    form = b"/AcroForm<</Fields[6 0 R]>>/Pages 2"
    content = pdf_of(b"BT /F 9 Tf (Ann) Tj ET").replace(b"/Pages 2", form)
    assert words(content).split("\n") == ["Psyche: 20", "Ann"]


def nested_mail(depth):
    part = b"Content-Type: multipart/mixed; boundary=b%d\n\n--b%d\n"
    return b"".join(part % (n, n) for n in range(depth)) + b"\nName: Ann\n"


REFUSED = {
    "scan": (lambda: pdf_of(b"0 0 9 9 re f"), "scan"),
    "locked": (lambda: changed_pdf(lambda pdf: pdf.encrypt("secret")), "password"),
    "half a PDF": (lambda: PDF[:9000], "PDF is damaged"),
    "half a Word file": (lambda: WORD[:9000], "Word file is damaged"),
    "half an RTF file": (lambda: (SAMPLES / "wordpad.rtf").read_bytes()[:300], "damaged"),
    "zip bomb": (lambda: zipped(unzipped(WORD) | {"word/a": bytes(41 << 20)}), "40 MB"),
    "PDF that expands": (lambda: pdf_of(b" " * (41 << 20)), "limits"),
    "PDF that loops": (lambda: pdf_of(b"", kids=b"2 0 R"), "damaged|limits"),
    "deep page": (lambda: b"<html>" + b"<div>" * 2000, "nested"),
    "deep mail": (lambda: nested_mail(1500), "nested"),
    "large": (lambda: PDF.ljust(limits.FILE_BYTES + 1), "5 MB"),
}


@pytest.mark.parametrize(("make", "cause"), REFUSED.values(), ids=REFUSED)
@pytest.mark.slow
def test_what_cannot_be_read_says_why(make, cause):
    with pytest.raises(Unusable, match=cause):
        read_text(make(), "upload")


def test_an_old_word_file_says_how_to_save_it():
    with pytest.raises(Unusable, match="DOCX"):
        read_workbook(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(512))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux holds both limits")
@pytest.mark.parametrize(
    ("limit", "most", "drawing"),
    [
        ("DOCUMENT_SECONDS", 1, b"BT /F 9 Tf (Ann) Tj ET " * 100_000),
        ("DOCUMENT_MEMORY", 80 << 20, b"BT /F 9 Tf (Ann) Tj ET %" + b"x" * (39 << 20)),
        ("DOCUMENT_WAIT_SECONDS", 0, b"BT /F 9 Tf (Ann) Tj ET"),
    ],
    ids=["processor", "memory", "clock"],
)
@pytest.mark.slow
def test_a_conversion_is_stopped_at_each_limit(monkeypatch, limit, most, drawing):
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(Unusable, match="limits on time and memory"):
        read_text(pdf_of(drawing), "a.pdf")


def test_front_matter_about_the_file_is_no_part_of_the_sheet():
    note = read_note("---\nname: Ann\ntags:\n  - pc\nweek: 12\n---\nPsyche 3\n", "a.md", KEYS)
    assert (note.text, note.document) == ("\nname: Ann\n\n\n\n\nPsyche 3\n", None)


def test_front_matter_may_be_the_sheet():
    typed = '---\nname: Ann\ntags: [pc]\npowers: ["[[Pattern]]"]\npsyche: 3\n---\n“Hi”: there\n'
    sheet = read_document(read_note(typed, "pasted", KEYS).document).value
    assert {key: node.line for key, node in sheet.items()} == {
        "name": 2,
        "powers": 4,
        "psyche": 5,
        "notes": 6,
    }
    assert (sheet["powers"].value[0].value, sheet["notes"].value) == ("Pattern", "“Hi”: there")


@pytest.mark.parametrize(
    "typed", ["---\nname: Ann\n---\nname: Bob\n", "---\nName: Ann\nThorn: 4\n---\nPsyche: 3\n"]
)
def test_a_cast_or_a_ruled_line_is_no_front_matter(typed):
    assert read_note(typed, "pasted", KEYS) is None
