"""Bytes to text, however an editor, a mail program or a spreadsheet saved them."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from itertools import islice

from kolvir.reading import limits
from kolvir.reading.encodings import WESTERN, central_reading, older_encoding, unicode_encoding
from kolvir.reading.errors import Remark, Unusable

_NOT_TEXT = {
    b"%PDF": "a PDF",
    b"{\\rtf": "rich text (RTF)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"GIF8": "a picture",
    b"\x1f\x8b": "a compressed file",
    b"SQLite format": "a database",
}
_LINE_END = re.compile("\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_UNSEEN = re.compile(r"\x1b\[[0-9;]{0,20}m|[\ufeff\u200b\u2060\u00ad]")
_WIDE_SPACE = re.compile("[\u00a0\u2000-\u200a\u202f\u3000]")
_ACCENTED = re.compile(r"\w{0,20}[^\x00-\x7f]\w{0,20}")
_LINES_DOUBTED = 1000
_FENCED = re.compile(r"(\s*)```[\w-]* *(\n.*\n) *```\s*", re.DOTALL)


def decode(content: bytes) -> tuple[str, list[Remark]]:
    """The text, and a remark if its encoding is in doubt."""
    limits.check_size(len(content))
    for start, kind in _NOT_TEXT.items():
        if content.startswith(start):
            raise Unusable(f"This is {kind}. Copy the words into a plain text file.")
    encoding = unicode_encoding(content)
    marked = encoding != "utf-8"
    text, remarks = (content.decode(encoding, "replace"), []) if marked else _decode_bytes(content)
    if len(_CONTROL.findall(_UNSEEN.sub("", text[:2000]))) > 3 + len(text[:2000]) / 20:
        raise Unusable("This is not text. Save it as plain text, YAML, JSON, CSV, XLSX or ODS.")
    text = tidy(text)
    limits.check_count(text.count("\n"), "lines")
    if (lost := text.find("\ufffd")) >= 0:
        remarks.append(
            Remark(
                "A letter here was lost when the file was saved. Type it again.",
                text.count("\n", 0, lost) + 1,
            )
        )
    return text, remarks


def tidy(text: str) -> str:
    """With plain line ends and spaces, and without invisible marks or a chat's code fence."""
    text = _CONTROL.sub("", _UNSEEN.sub("", _LINE_END.sub("\n", text)))
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1] + fenced[2]
    return unicodedata.normalize("NFC", _WIDE_SPACE.sub(" ", text))


def _decode_bytes(content: bytes) -> tuple[str, list[Remark]]:
    if _is_utf8(content):
        return content.decode(), []
    limits.check_count(content.count(b"\n") or content.count(b"\r"), "lines")
    # A file that was edited on two systems may be UTF-8 in some lines only.
    lines = content.splitlines(keepends=True)
    older = {at: line for at, line in enumerate(lines) if not _is_utf8(line)}
    encoding = older_encoding(b"".join(older.values()))
    text = "".join(
        line.decode(encoding if at in older else "utf-8", "replace")
        for at, line in enumerate(lines)
    )
    return text, list(islice(_doubts(older, encoding), 1))


def _doubts(lines: Mapping[int, bytes], encoding: str) -> Iterator[Remark]:
    """The words to check: any with an accent, but in a Western text only one that looks odd."""
    for at, line in islice(lines.items(), _LINES_DOUBTED):
        for word in _ACCENTED.findall(line[:2000].decode(encoding, "replace")):
            other = central_reading(word) if encoding == WESTERN else None
            if other or encoding != WESTERN:
                fault = f"should be “{other}”" if other else "is wrong"
                yield Remark(
                    "The file does not say how its letters are stored, so Kolvir had to guess. "
                    f"If “{word}” {fault}, save the file again as UTF-8.",
                    at + 1,
                )


def _is_utf8(content: bytes) -> bool:
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True
