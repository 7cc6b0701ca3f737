"""The pages that a view has, as a zip that Obsidian opens."""

import json
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import chain, count
from typing import IO

from kolvir.base.errors import NotFound
from kolvir.core.beliefs import beliefs_in, held_in
from kolvir.core.known_pages import NOTES, key_titled, pages_in, without_unknown_links
from kolvir.core.links import LINK, Link
from kolvir.core.names import name_key
from kolvir.core.pages import Page
from kolvir.core.pictures import media_type
from kolvir.core.views import View
from kolvir.features.pages.family import parents_in
from kolvir.features.pages.folders.notes import LINES, seal
from kolvir.features.pages.folders.secret_parts import CODE, OWN_HEADING
from kolvir.features.pages.parents import as_line
from kolvir.features.pages.screens import KINDS, known_to
from kolvir.features.pages.writing import Written
from kolvir.reading.text import tidy

_UNSAFE = re.compile(r'[\x00-\x1f\x7f<>:"/\\|?*#^\[\]%`]')
"""What Windows, macOS or Linux refuses in a name, or Obsidian in a link."""
_RESERVED = re.compile(r"(?:con|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\..*)?", re.IGNORECASE)
_NAME_BYTES = 120
_ADDRESSED = re.compile(
    rf"{CODE}|(?P<link>{LINK.pattern})|!\[(?P<label>[^\[\]\n]*)\]\(picture:(?P<picture>\w+)\)",
    re.MULTILINE,
)


def write_folder(view: View, picture: Callable[[str], bytes], to: IO[bytes]) -> None:
    """`picture` gives one by its id, or raises `NotFound`. The same view gives the same bytes."""
    with zipfile.ZipFile(to, "w") as archive:
        writer = _Writer(view, picture, archive)
        for key, page in pages_in(view).items():
            writer.add_page(key, page)


def file_names(titles: Mapping[str, str]) -> dict[str, str]:
    """For each key, a name that every system takes and tells apart from the others."""
    names, taken = {}, set()
    for key, title in titles.items():
        safe = " ".join(_UNSAFE.sub("-", unicodedata.normalize("NFC", tidy(title))).split())
        safe = safe.encode()[:_NAME_BYTES].decode(errors="ignore").strip(". ")
        safe = re.sub(r"(?i)\.(?=excalidraw$)", "-", safe if name_key(safe) else "Page")
        safe = f"_{safe}" if _RESERVED.fullmatch(safe) else safe
        numbered = (f"{safe} ({number})" for number in count(2))
        names[key] = next(one for one in chain([safe], numbered) if name_key(one) not in taken)
        taken.add(name_key(names[key]))
    return names


class _Writer:
    def __init__(self, view: View, picture: Callable[[str], bytes], archive: zipfile.ZipFile):
        self._view, self._picture, self._archive = view, picture, archive
        self._names = file_names({key: page.title for key, page in pages_in(view).items()})
        self._parents = parents_in(view)
        self._players = view.players() if view.is_gm else {}
        self._pictures: dict[str, str] = {}
        self._passages: dict[str, list[str]] = {}
        for key, passage in self._told() if view.is_gm else self._heard():
            self._passages.setdefault(key, []).append(passage)

    def add_page(self, key: str, page: Page) -> None:
        view, written = self._view, Written.of(page, self._view.facts, key)
        passages, name = self._passages.get(key, []), self._names[key]
        parts = [written.picture and f"![](picture:{written.picture})", page.text]
        if not view.is_gm:
            note = view.facts.get(NOTES, key)
            parts += [*passages, f"## My notes\n\n{note.text}" if note else ""]
            written = written.but(parents=as_line(self._parents.get(key, ())))
        shared = self._text("\n\n".join(filter(None, parts)))
        own = written.gm_text and f"{OWN_HEADING}\n\n{self._text(written.gm_text)}"
        body = f"{shared}\n\n{own}".strip()
        portrait = written.picture and self._file_of(written.picture)
        lines = {part: getattr(written, part) for part in LINES}
        properties = {
            "type": page.kind,
            **lines,
            "image": portrait and f"[[{portrait}]]",
            "kolvir-title": page.title if page.title != name else "",
            "kolvir-known-to": view.is_gm and [*known_to(view, key, self._players).values()],
            "kolvir-told": view.is_gm and passages,
            "kolvir-seal": seal(lines, shared, body),
        }
        head = "".join(f"{k}: {_yaml(value)}\n" for k, value in properties.items() if value)
        content = f"---\n{head}---\n{body}\n".encode()
        self._add(f"{KINDS[page.kind]}/{name}.md", content, zipfile.ZIP_DEFLATED)

    def _heard(self) -> Iterator[tuple[str, str]]:
        for belief in reversed(beliefs_in(self._view.facts).values()):
            if belief.passage and not belief.passage.parents:
                marked = without_unknown_links(belief.passage.marked_up, self._view.facts)
                source = belief.source and f"\n\n*From {belief.source}*"
                yield belief.passage.page, f"{marked or belief.text}{source}"

    def _told(self) -> Iterator[tuple[str, str]]:
        for held in reversed(held_in(self._view.facts).values()):
            if held.belief.passage:
                truth = f" (False. {held.truth})" if held.truth else ""
                said = f"To {self._view.name(held.who)}: {held.belief.text}{truth}"
                yield held.belief.passage.page, said

    def _text(self, text: str) -> str:
        def rewritten(found: re.Match[str]) -> str:
            if found["picture"] and (file := self._file_of(found["picture"])):
                return f"![{found['label']}](../{file})"
            typed = LINK.fullmatch(found["link"] or "")
            link = typed and Link.of(typed)
            if not link or not (key := key_titled(self._view.facts, link.title)):
                return found[0]
            if self._names[key].casefold() == link.title.casefold():
                # Obsidian would draw the whole of the other page here.
                return found[0].removeprefix("!")
            line = found.string[found.string.rfind("\n", 0, found.start()) + 1 :][:9]
            bar = "\\|" if "\\|" in found[0] or line.lstrip().startswith("|") else "|"
            return f"[[{self._names[key]}{bar}{link.label}]]"

        return _ADDRESSED.sub(rewritten, tidy(text, keep_fence=True)).strip()

    def _file_of(self, picture: str) -> str:
        if picture not in self._pictures:
            self._pictures[picture] = ""
            with suppress(NotFound):
                content = self._picture(picture)
                suffix = media_type(content).removeprefix("image/").replace("jpeg", "jpg")
                self._pictures[picture] = f"Pictures/{picture}.{suffix}"
                self._add(self._pictures[picture], content, zipfile.ZIP_STORED)
        return self._pictures[picture]

    def _add(self, path: str, content: bytes, method: int) -> None:
        part = zipfile.ZipInfo(path)
        part.external_attr = 0o100644 << 16
        self._archive.writestr(part, content, method)


def _yaml(value: object) -> str:
    """JSON is YAML too, once the letters that YAML refuses are escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return "".join(c if c.isprintable() or c > "\uffff" else json.dumps(c)[1:-1] for c in text)
