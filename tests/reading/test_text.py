"""Encodings and line ends."""

import unicodedata

import pytest

from kolvir.base.errors import Unusable
from kolvir.reading.text import decode, stated_encoding

SHEET = "name: {}\npsyche: 12\n"
STORY = "notes: " + "She grew up in a Shadow where it always rains, and left it gladly. " * 20


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_usual_encodings_need_no_remark(encoding, line_end):
    text = SHEET.format("Gérard “l’Ours” – Müller")
    assert decode(text.replace("\n", line_end).encode(encoding)) == (text, [])


OLDER = [
    ("Michał Łukasz", "cp1250"),
    ("Корвин", "cp1251"),
    ("Корвин из Амбера", "koi8-r"),
    ("Κόρουιν", "cp1253"),
    ("コーウィンは王子です", "cp932"),
]


@pytest.mark.parametrize(("name", "encoding"), OLDER)
def test_a_guess_at_an_older_encoding_is_named(name, encoding):
    text, (remark,) = decode(SHEET.format(name).encode(encoding))
    assert text == SHEET.format(name)
    assert remark.line == 1
    assert encoding in remark.message


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *OLDER,
        ("Gérard", "mac-roman"),
        ("Gérard", "cp850"),
        ("Jiří", "cp1250"),
        ("王子", "iso-2022-jp"),
    ],
)
def test_a_stated_encoding_is_believed_but_spoils_no_utf8_file(name, encoding):
    text = SHEET.format(name)
    with stated_encoding(encoding):
        assert decode(text.encode(encoding)) == decode(text.encode()) == (text, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Корвин", "cp1251"), ("Gérard", "mac-roman"), ("Gérard", "cp850"), ("Wałęsa", "cp1250")],
)
def test_one_name_in_a_long_english_sheet_is_not_garbled_in_silence(name, encoding):
    _, (remark,) = decode((SHEET.format(name) + STORY).encode(encoding))
    assert (remark.line, "--encoding" in remark.message) == (1, True)


def test_a_file_edited_on_two_systems_is_pointed_out():
    _, (remark,) = decode("a: Zoë\n".encode() + "b: Gérard\n".encode("cp1252"))
    assert remark.line == 1


@pytest.mark.parametrize("name", ["klingon", "base64", "undefined", "a\0"])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(Unusable, match="not a known encoding"), stated_encoding(name):
        pass


def test_what_cannot_be_seen_makes_no_difference():
    typed = unicodedata.normalize(
        "NFD", "```yaml\nname:\u00a0\x1b[1mGé\u200brard\x1b[0m\x00\n```\n"
    )
    assert decode(typed.encode())[0] == "\nname: Gérard\n"


def test_a_letter_that_was_lost_is_pointed_out():
    assert [remark.line for remark in decode("a: 1\nname: G\ufffdrard".encode())[1]] == [2]


@pytest.mark.parametrize(
    ("content", "cause"), [(b"%PDF-1.7", "a PDF"), (b"{\\rtf1", "RTF"), (bytes(range(256)), "text")]
)
def test_what_is_not_text_is_named(content, cause):
    with pytest.raises(Unusable, match=cause):
        decode(content)


@pytest.mark.parametrize("name", ["Hélène", "Muñoz", "João", "Søren", "Anaïs", "Cœur", "Åsa Ström"])
def test_an_ordinary_western_name_needs_no_remark(name):
    for text in (SHEET.format(name), SHEET.format(name) + STORY):
        assert decode(text.encode("cp1252")) == (text, [])
