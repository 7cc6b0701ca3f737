"""Encodings and line ends."""

import unicodedata

import pytest

from kolvir.reading.errors import Unusable
from kolvir.reading.text import decode

SHEET = "name: {}\npsyche: 12\n"


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_usual_encodings_need_no_remark(encoding, line_end):
    text = SHEET.format("Gérard “l’Ours” – Müller")
    assert decode(text.replace("\n", line_end).encode(encoding)) == (text, [])


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Gérard", "mac-roman"),
        ("Gérard", "cp850"),
        ("Michał Łukasz", "cp1250"),
        ("Корвин из Амбера", "cp1251"),
        ("Корвин из Амбера", "koi8-r"),
        ("コーウィンは王子です", "cp932"),
    ],
)
def test_a_guess_at_an_older_encoding_is_owned_up_to(name, encoding):
    text, (remark,) = decode(SHEET.format(name).encode(encoding))
    assert text == SHEET.format(name)
    assert remark.line == 1
    assert "UTF-8" in remark.message


def test_a_file_edited_on_two_systems():
    assert decode("a: Zoë\n".encode() + "b: Gérard\n".encode("cp1252"))[0] == "a: Zoë\nb: Gérard\n"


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


@pytest.mark.parametrize("name", ["Jiří", "Dvořák", "Kočka", "Zdeněk", "Wałęsa", "Győző", "Ştefan"])
def test_a_central_european_name_never_passes_for_a_western_one(name):
    _, (remark,) = decode(SHEET.format(name).encode("cp1250"))
    assert f"“{name}”" in remark.message


@pytest.mark.parametrize("name", ["Hélène", "Muñoz", "João", "Søren", "Anaïs", "Cœur", "Åsa Ström"])
def test_an_ordinary_western_name_needs_no_remark(name):
    assert decode(SHEET.format(name).encode("cp1252")) == (SHEET.format(name), [])
