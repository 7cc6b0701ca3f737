"""Markdown that starts with YAML properties, as Obsidian and other note-takers save it."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePath

from kolvir.base.errors import Unusable
from kolvir.base.words import fold
from kolvir.reading.yaml_json import read_document

_FRONT_MATTER = re.compile(r"(\s*+)---+ *+(\n.*?\n)(?:---+|\.\.\.) *+(?=\n|\Z)", re.DOTALL)
_NEXT_SHEET = re.compile(r"^(?:- )?(?:name|rulebook):", re.MULTILINE)
_LINK = re.compile(r"""(["']?)\[\[(?:[^\[\]|\n]*+\|)?([^\[\]\n]*+)\]\]\1""")
_ABOUT_THE_PERSON = {"name", "player", "rulebook", "notes"}
_ABOUT_THE_FILE = re.compile(
    r"tags?|alias(?:es)?|cssclass(?:es)?|(?:date)?(?:created|updated|modified)|date|title|type|"
    r"(?:dg)?publish(?:ed)?|draft|permalink|layout|banner|cover|image|id|status|campaign|session"
)


@dataclass(frozen=True)
class Note:
    """A Markdown page and its properties, read two ways. Each property keeps its line number."""

    text: str
    """The properties that may be part of a sheet, and then the page."""
    document: str | None
    """If the properties give figures: those as a sheet file, with the page as its notes."""


def read_note(text: str, file: str, keys: Sequence[str]) -> Note | None:
    """A page with front matter, or None if it has none. `keys` are those of a sheet."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return None
    head, page = found[1] + found[2], text[found.end() :]
    try:
        entries = read_document(head).entries("The front matter")
    except Unusable:
        return None
    # Elsewhere, `---` may part the sheets of a cast, or be a ruled line in a typed sheet.
    if PurePath(file).suffix.lower() not in (".md", ".markdown") and (
        _NEXT_SHEET.search(page) or not all(key.islower() for key, _ in entries)
    ):
        return None
    starts = {node.line: fold(key) for key, node in entries}
    has_figures = bool({*starts.values()} & {*map(fold, keys)} - _ABOUT_THE_PERSON)
    lines, key = [], ""
    for number, line in enumerate(head.split("\n"), 1):
        key = starts.get(number, key)
        kept = not _ABOUT_THE_FILE.fullmatch(key) if has_figures else key in _ABOUT_THE_PERSON
        lines.append(_LINK.sub(r"\2", line) if kept else "")
    properties = "\n".join(lines)
    notes = f"notes: {json.dumps(page.strip(), ensure_ascii=False)}" if page.strip() else ""
    return Note(properties + page, properties + notes if has_figures else None)
