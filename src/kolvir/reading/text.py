"""Bytes to text, in whatever encoding an editor or a spreadsheet saved them."""

import codecs
import re

from kolvir.reading.errors import Unusable

# UTF-32 comes first, since its little-endian mark starts with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed file",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_UNSEEN = re.compile("[\ufeff\u200b\u2060\u00ad]")


def decode(content: bytes) -> str:
    """The text, with plain line ends and without invisible marks."""
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Unusable(f"This is {kind}. Copy the words into a plain text file.")
    text = _decoded(content).rstrip("\x00\x1a").replace("\r\r\n", "\n")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if stray := _CONTROL.search(text):
        raise Unusable(
            "This holds something that is not text. Save it again as plain text (UTF-8).",
            text.count("\n", 0, stray.start()) + 1,
        )
    return _UNSEEN.sub("", text)


def _decoded(content: bytes) -> str:
    try:
        return content.decode(_unicode_encoding(content))
    except UnicodeDecodeError:
        return content.decode(_older_encoding(content), errors="replace")


def _unicode_encoding(content: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if content.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each plain letter.
    start = content[:2000]
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return "utf-8"


def _older_encoding(content: bytes) -> str:
    return "cp1252"
