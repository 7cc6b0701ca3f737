"""The text of a file: plain, or a Word file, a PDF, RTF, a saved e-mail or a web page."""

import io
import re
from contextlib import suppress
from pathlib import PurePath

from kolvir.base.errors import Remark
from kolvir.reading import limits
from kolvir.reading.text import decode

ZIP = b"PK\x03\x04"

_MAIL_HEADERS = re.compile(
    r"\s*+(?:From \S.*+\n)?((?>[!-9;-~]++:.*+\n(?>[ \t]++\S.*+\n)*+)++)[ \t]*+\n"
)
_MAIL_PROGRAMS_HEADER = re.compile(
    r"^(?:mime-version|content-type|content-transfer-encoding|message-id|received):", re.I | re.M
)
_WHOLE_PAGE = re.compile(
    r"\s*+(?><\?xml[^<>]*+>\s*+|<!--[^<>]*+>\s*+)*+<(?:!doctype html|html|head|meta|body)\b", re.I
)


def read_text(content: bytes, file: str) -> tuple[str, list[Remark]]:
    """A file's text, and a remark on anything that was left out or guessed."""
    limits.check_size(len(content))
    if is_word_file(content):
        return _converted("Word file", content)
    if content[:1024].lstrip().startswith(b"%PDF"):
        return _converted("PDF", content)
    if content.startswith(b"{\\rtf"):
        return _converted("RTF file", content)
    text, remarks = decode(content)
    suffix = PurePath(file).suffix.lower()
    headers = _MAIL_HEADERS.match(text)
    if headers and (suffix == ".eml" or _MAIL_PROGRAMS_HEADER.search(headers[1])):
        # Each part of a mail names its own encoding, unless an editor saved it all as UTF-16.
        return _converted("e-mail", text.encode() if b"\0" in content[:8] else content)
    if text.lstrip().startswith("{\\rtf"):
        return _converted("RTF file", text.encode())
    if _WHOLE_PAGE.match(text) or (suffix in (".html", ".htm") and text.lstrip().startswith("<")):
        return _converted("web page", content)
    return text, remarks


def is_word_file(content: bytes) -> bool:
    if not content.startswith(ZIP):
        return False
    import zipfile

    with suppress(zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
        names = zipfile.ZipFile(io.BytesIO(content)).namelist()
        return any(name.startswith("word/") for name in names)
    # A file that was cut short has lost its list of parts, but each part still has its name.
    return b"word/" in content


def _converted(kind: str, content: bytes) -> tuple[str, list[Remark]]:
    from kolvir.reading.converter_process import convert

    return convert(kind, content)
