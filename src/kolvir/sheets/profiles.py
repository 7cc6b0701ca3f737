"""What a sheet file says for its character's page, in any rulebook."""

import re
from collections.abc import Iterable, Iterator

from kolvir.base.errors import Remark
from kolvir.base.words import fold, match
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import LINE_LIMIT, WORDS_LIMIT, Line, Value, Words
from kolvir.reading.node import Node

_HEADINGS = {
    "titles": ("titles", "title", "epithet"),
    "parents": ("parents", "parent", "parentage", "father", "mother", "parent 1", "parent 2"),
    "colours": ("colours", "colour"),
    "device": ("device", "symbol", "emblem", "sigil"),
    "description": ("description", "appearance", "bio", "biography"),
    "secrets": ("secrets", "secret", "GM notes", "GM only"),
    "portrait": ("portrait", "picture", "image", "photo", "portrait file"),
}
_PARTS = {fold(heading): part for part, headings in _HEADINGS.items() for heading in headings}
_LONG = ("description", "secrets")
_LABELLED = re.compile(r"^[-*# ]*+(\w[\w ]{0,20})\**: *+\**(.+)", re.MULTILINE)
_PORTRAIT = (
    "A sheet cannot bring the picture “{}” with it. Choose it on the character’s card, or "
    "bring in a folder with the picture and a note of their name, from Pages."
)


class Profile(Value):
    """The parts of a sheet file that belong on its character's page, and not on the sheet."""

    titles: Line = ""
    parents: Line = ""
    colours: Line = ""
    device: Line = ""
    description: Words = ""
    secrets: Words = ""
    """Never for anyone but the GM."""

    def labelled(self) -> list[tuple[str, str]]:
        return [(part.capitalize(), words) for part, words in self if words]


def part_for(heading: str) -> str:
    """The part of a profile that a heading or a key gives, if any."""
    return _PARTS.get(fold(heading.replace("(s)", "")), "")


def without_profile(book: AnyBook, sheet: Node) -> Node:
    if not isinstance(sheet.value, dict):
        return sheet
    return Node({k: v for k, v in sheet.value.items() if not _is_profile(book, k)}, sheet.line)


def profile_in(book: AnyBook, sheet: Node) -> tuple[Profile, list[Remark]]:
    given = [(key, node) for key, node in sheet.entries("A sheet") if _is_profile(book, key)]
    return _profile(
        (part_for(key), text, node.line) for key, node in given for text in _texts(node)
    )


def profile_in_notes(notes: str) -> Profile:
    """A sheet in free text keeps lines such as `Parents: Oberon and Rilga` among its notes."""
    lines = ((part_for(label), text.strip(), None) for label, text in _LABELLED.findall(notes))
    return _profile(line for line in lines if line[0] and line[0] != "secrets")[0]


def _is_profile(book: AnyBook, key: str) -> bool:
    """A rulebook's own key of the same name comes first."""
    return bool(part_for(key)) and not match(key, book.keys)


def _texts(node: Node) -> Iterator[str]:
    if isinstance(node.value, str):
        yield node.value.strip()
    else:
        for each in node.value.values() if isinstance(node.value, dict) else node.value:
            yield from _texts(each)


def _profile(given: Iterable[tuple[str, str, int | None]]) -> tuple[Profile, list[Remark]]:
    parts: dict[str, str] = {}
    remarks = []
    for part, text, line in given:
        between, most = ("\n\n", WORDS_LIMIT) if part in _LONG else (", ", LINE_LIMIT)
        text = text if part in _LONG else re.sub(r"(?<!\s)\s*\n\s*", ", ", text)
        joined = between.join(filter(None, [parts.get(part), text]))
        if part == "portrait":
            remarks += [Remark(_PORTRAIT.format(text[:LINE_LIMIT]), line)] * bool(text)
        elif len(joined) > most:
            cause = f"“{part.capitalize()}” has more than {most:,} letters, so it was not all read."
            remarks.append(Remark(f"{cause} Shorten it.", line))
        else:
            parts[part] = joined
    return Profile(**parts), remarks
