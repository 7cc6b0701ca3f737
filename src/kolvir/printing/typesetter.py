"""The short-lived process that sets one volume, or binds several. Typst never gives memory back.

Its standard input is the print's scratch file. It reads the spans that it is given, adds a PDF
at the end, and reports as JSON.
"""

import io
import json
import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kolvir.base.processes import limit_this_process

MOST_MEMORY = 950_000_000
MOST_SECONDS = 300

_DESIGNS = Path(__file__).parent / "typesetting"
# Unicode promises never to give this a meaning, so it comes out as the box for "no glyph".
_NO_GLYPH = "\U0010ffff"
_ONE_TO_A_PAGE = b"""
#set page(width: 2em, height: 2em, margin: 0pt)
#json(bytes(sys.inputs.letters)).map(text).join(pagebreak())
"""


def _set(manuscript: bytes, place: dict[str, str]) -> tuple[bytes, dict[str, Any]]:
    import typst

    design, inputs, letters = json.loads(manuscript)
    # Typst's own, which cover Latin, Greek and Cyrillic, and then the system's.
    fonts = typst.Fonts()
    compiler = typst.Compiler(_DESIGNS / design, font_paths=fonts, sys_inputs=inputs | place)
    pdf = compiler.compile(format="pdf")
    assert isinstance(pdf, bytes)
    pages = int(compiler.query("<last-page>", field="value", one=True))
    missing = []
    if letters:
        # Typst silently draws a box for a letter that no font has, so each is compared with one.
        asked = {"letters": json.dumps([_NO_GLYPH, *letters])}
        box, *drawn = typst.compile(
            _ONE_TO_A_PAGE, format="svg", font_paths=fonts, sys_inputs=asked
        )
        missing = [letter for letter, page in zip(letters, drawn, strict=True) if page == box]
    return pdf, {"pages": pages, "missing": missing}


def _bind(volumes: Iterable[bytes]) -> bytes:
    from pypdf import PdfReader, PdfWriter

    whole, file = PdfWriter(), io.BytesIO()
    for number, pdf in enumerate(volumes, 1):
        volume = PdfReader(io.BytesIO(pdf))
        whole.append(volume, outline_item=f"Volume {number}")
        whole.metadata = volume.metadata
    whole.write(file)
    return file.getvalue()


def _main(spans: list[tuple[int, int]], place: dict[str, str] | None) -> None:
    """With a `place` in the work, the one span is a manuscript. Otherwise they are volumes."""
    if sys.platform != "win32":
        os.nice(5)
    # The limit on time also ends one whose server was killed.
    limit_this_process(RLIMIT_CPU=2 * MOST_SECONDS, RLIMIT_DATA=MOST_MEMORY)
    with open(sys.stdin.fileno(), "r+b", closefd=False) as scratch:

        def read(start: int, size: int) -> bytes:
            scratch.seek(start)
            return scratch.read(size)

        parts = (read(*span) for span in spans)
        pdf, report = _set(next(parts), place) if place else (_bind(parts), {})
        scratch.seek(0, os.SEEK_END)
        scratch.write(pdf)
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    _main(*json.loads(sys.argv[1]))
