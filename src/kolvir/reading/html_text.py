"""HTML as the Markdown that a player would have typed: a line for each paragraph or table row."""

import re
from textwrap import indent
from typing import Any

from markdownify import MarkdownConverter

TAB = "\u2003"
"""Stands for a tab that must be kept, since in HTML a tab is just a space."""

_CELL_END = "\x1f"
_STRUCK_CLASS = re.compile(r"\.([\w-]++)\{[^{}]*?line-through")
_LIST_LEVEL = re.compile(r"lst-kix_\w+-(\d)")


class _LineConverter(MarkdownConverter):
    """Writes a line for each paragraph or row. Reads Google Docs' classes for strikes and lists."""

    struck: frozenset[str] = frozenset()

    def convert_span(self, el: Any, text: str, parent_tags: set[str]) -> str:
        struck = "line-through" in el.get("style", "") or self.struck & {*el.get("class", ())}
        return f"~~{text}~~" if struck and text.strip() else text

    def convert_ul(self, el: Any, text: str, parent_tags: set[str]) -> str:
        level = _LIST_LEVEL.search(" ".join(el.get("class", ())))
        return f"\n{indent(text.strip(), '  ' * int(level[1]) if level else '')}\n"

    convert_ol = convert_ul

    def convert_p(self, el: Any, text: str, parent_tags: set[str]) -> str:
        words = text.strip(" \n")
        return f"\n{words}\n" if words.strip() else "\n\n"

    convert_div = convert_p

    def convert_br(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return "\n"

    def convert_td(self, el: Any, text: str, parent_tags: set[str]) -> str:
        spanned = str(el.get("colspan", ""))
        return text.strip() + _CELL_END * (min(int(spanned), 100) if spanned.isdecimal() else 1)

    convert_th = convert_td

    def convert_tr(self, el: Any, text: str, parent_tags: set[str]) -> str:
        cells = [cell.strip() for cell in text.split(_CELL_END)[:-1]]
        if len(cells) < 2 or any("\n" in cell for cell in cells):
            # Such a table only lays out the page.
            return "\n" + "\n".join(cells) + "\n"
        return f"\n| {' | '.join(cells)} |\n"

    def convert_title(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return ""

    def convert_strike(self, el: Any, text: str, parent_tags: set[str]) -> str:
        return f"~~{text}~~"


def html_text(page: str) -> str:
    converter = _LineConverter(
        heading_style="atx",
        bullets="-",
        wrap=True,  # So that a line end in the source is only a space.
        wrap_width=None,
        escape_asterisks=False,
        escape_underscores=False,
        strip=["a", "img", "i", "em"],
    )
    converter.struck = frozenset(_STRUCK_CLASS.findall(page))
    text = re.sub(r"^ (?! )| $", "", converter.convert(page), flags=re.MULTILINE)
    return re.sub(r"\n{3,}", "\n\n", text).replace(TAB, "\t") + "\n"
