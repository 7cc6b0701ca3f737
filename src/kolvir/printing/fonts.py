"""The fonts at hand, and the characters that none of them can draw."""

import json
import unicodedata
from functools import cache

import typst

# Unicode promises never to give this a meaning, so it comes out as the box for "no glyph".
_NO_GLYPH = "\U0010ffff"
_ONE_TO_A_PAGE = b"""
#set page(width: 2em, height: 2em, margin: 0pt)
#json(bytes(sys.inputs.letters)).map(text).join(pagebreak())
"""


@cache
def fonts() -> typst.Fonts:
    """Typst's own fonts, which cover Latin, Greek and Cyrillic, and then the system's."""
    return typst.Fonts()


def missing_glyphs(text: str) -> tuple[str, ...]:
    """Typst draws a box for these without a word, so each letter is compared with that box."""
    letters = sorted(letter for letter in set(text) if _in_doubt(letter))
    if not letters:
        return ()
    box, *drawn = typst.compile(
        _ONE_TO_A_PAGE,
        format="svg",
        font_paths=fonts(),
        sys_inputs={"letters": json.dumps([_NO_GLYPH, *letters])},
    )
    return tuple(letter for letter, page in zip(letters, drawn, strict=True) if page == box)


def _in_doubt(letter: str) -> bool:
    return not (letter.isascii() or letter.isspace() or unicodedata.category(letter) == "Cf")
