"""A folder's files as pages, with what was left out and why."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import count
from pathlib import PurePosixPath

from kolvir.base.errors import Refused, Unusable
from kolvir.core.names import INVISIBLE, name_key
from kolvir.core.pages import TEXT_LIMIT
from kolvir.core.values import LINE_LIMIT, Value
from kolvir.features.pages.folders.markup import NOTES, PICTURES, Paths, Rewriter
from kolvir.features.pages.folders.move_in import IncomingNote
from kolvir.features.pages.folders.notes import Note
from kolvir.reading import limits
from kolvir.reading.folders import File, gathered
from kolvir.reading.pictures import MOST_BYTES, TOO_HEAVY
from kolvir.reading.properties import split_properties
from kolvir.reading.text import decode

AddPicture = Callable[[str, bytes], str]
"""From a file's name and content, the picture's id. Raises `Refused` or `Unusable`."""

_TEMPLATES = re.compile(r"[\W\d_]*(?:z+[\W_]+)?templat(?:es?|er)\W*", re.IGNORECASE)
_LITTER = ("__macosx", "thumbs.db", "desktop.ini")
_NOTE_BYTES = 8 * TEXT_LIMIT
_IN_PARTS = "Bring it in a folder at a time."
_TOO_LONG = f"It is longer than a page’s {TEXT_LIMIT:,} letters. Split it into several notes."


class FileRemark(Value):
    """Something that the GM should know about one file."""

    file: str
    cause: str


class Folder(Value):
    notes: tuple[IncomingNote, ...]
    left_out: tuple[FileRemark, ...] = ()
    doubts: tuple[FileRemark, ...] = ()
    """About notes that do come in."""


def read_folder(files: Iterable[File], add_picture: AddPicture) -> Folder:
    """Only the pictures that a note uses are added. Raises `Unusable` past a limit."""
    return _Reader(gathered(files), add_picture).read()


class _Reader:
    def __init__(self, files: Sequence[File], add_picture: AddPicture) -> None:
        self._add_picture = add_picture
        self._left_out: dict[FileRemark, None] = {}
        self._doubts: dict[FileRemark, None] = {}
        self._pictures: dict[str, str] = {}
        self._files = list(self._wanted(files))
        self._by_path = {file.path: file for file in self._files}
        self._paths = Paths(self._by_path)

    def read(self) -> Folder:
        files = [file for file in self._files if file.path.lower().endswith(NOTES)]
        limits.check_count(len(files), "notes", limits.NOTES, _IN_PARTS)
        size = sum(file.size for file in files if file.size <= _NOTE_BYTES)
        limits.check_count(size, "bytes of notes", limits.NOTES_BYTES, _IN_PARTS)
        titled = self._titled([note for file in files if (note := self._note(file))])
        titles = {note.path: title for title, note in titled.items()}
        notes = []
        for title, note in titled.items():
            page = note.written(title, Rewriter(note.path, self._paths, titles, self._picture))
            if max(len(page.text), len(page.gm_text)) > TEXT_LIMIT:
                self._leave(note.path, _TOO_LONG)
            else:
                notes.append(IncomingNote(file=note.path, page=page))
        for path in self._by_path:
            if path.lower().endswith(PICTURES) and path not in self._pictures:
                self._leave(path, "No note uses this picture.")
            elif not path.lower().endswith(NOTES + PICTURES):
                self._leave(path, "It is neither a Markdown note nor a picture that Kolvir reads.")
        notes.sort(key=lambda one: one.file.casefold())
        return Folder(notes=(*notes,), left_out=(*self._left_out,), doubts=(*self._doubts,))

    def _leave(self, path: str, cause: str) -> None:
        self._left_out[FileRemark(file=path, cause=cause)] = None

    def _doubt(self, path: str, cause: str, line: int | None = None) -> None:
        self._doubts[FileRemark(file=f"{path}, line {line}" if line else path, cause=cause)] = None

    def _wanted(self, files: Sequence[File]) -> Iterator[File]:
        templates = tuple(_template_folders(files))
        for file in files:
            steps = file.path.split("/")
            unseen = [at for at, step in enumerate(steps) if _is_litter(step)]
            if unseen:
                self._leave(
                    "/".join(steps[: unseen[0] + 1]), "A program’s own files, or its trash."
                )
            elif file.path.startswith(templates) or any(map(_TEMPLATES.fullmatch, steps[:-1])):
                if file.path.lower().endswith(PICTURES):
                    yield file
                else:
                    self._leave(file.path, "It is in a folder of templates.")
            elif file.path.lower().endswith(".excalidraw.md"):
                self._leave(
                    file.path, "It is a drawing. Export it as a PNG, and use that in a note."
                )
            else:
                yield file

    def _note(self, file: File) -> Note | None:
        try:
            if file.size > _NOTE_BYTES:
                raise Unusable(_TOO_LONG)
            content = file.read()
            text, remarks = decode(content, keep_fence=True) if content else ("", [])
            if not text.strip():
                raise Unusable("It is empty.")
            properties, body, faults = split_properties(text)
            note = Note(file.path, properties, body)
            if not name_key(note.name):
                raise Unusable(INVISIBLE)
            if len(note.name) > LINE_LIMIT:
                raise Unusable(f"Its name is longer than a title’s {LINE_LIMIT} letters.")
        except Unusable as unusable:
            self._leave(file.path, unusable.cause)
            return None
        if note.is_secret:
            self._doubt(
                file.path, "Its folder, a tag or a property makes all of it your secret text."
            )
        for remark in (*remarks, *faults):
            self._doubt(file.path, *remark)
        return note

    def _titled(self, notes: Sequence[Note]) -> dict[str, Note]:
        """Of two with one name the second is numbered, since its folder's name may be a secret."""
        first: dict[str, Note] = {}
        titled, taken = {}, {name_key(note.name) for note in notes}
        for note in sorted(notes, key=lambda note: (note.is_secret, note.path.count("/"))):
            title, other = note.name, first.setdefault(name_key(note.name), note)
            if other is not note:
                numbered = (f"{note.name[: LINE_LIMIT - 7]} ({number})" for number in count(2))
                title = next(one for one in numbered if name_key(one) not in taken)
                taken.add(name_key(title))
                self._doubt(note.path, f"{other.path} has the same name, so this is “{title}”.")
            titled[title] = note
        return titled

    def _picture(self, target: str, note: str) -> str:
        path = self._paths.find(target, note)
        if path.lower().endswith(PICTURES) and path not in self._pictures:
            self._pictures[path] = self._added(self._by_path[path])
        if not self._pictures.get(path):
            why = "is left out" if path else "is not among these files"
            self._doubt(note, f"“{target[:LINE_LIMIT]}” {why}, so the page goes without it.")
        return self._pictures.get(path, "")

    def _added(self, file: File) -> str:
        try:
            if file.size > MOST_BYTES:
                raise Unusable(TOO_HEAVY)
            return self._add_picture(PurePosixPath(file.path).stem, file.read())
        except (Refused, Unusable) as error:
            self._leave(file.path, str(error))
            return ""


def _is_litter(name: str) -> bool:
    """A note may start with dots, as in "...And Back", but a program's folder has just one."""
    return bool(re.match(r"\.[^. ]", name)) or name.lower() in _LITTER


def _template_folders(files: Iterable[File]) -> Iterator[str]:
    """Those that Obsidian's own settings name."""
    for file in files:
        vault, found, rest = file.path.partition(".obsidian/")
        is_settings = rest in ("templates.json", "plugins/templater-obsidian/data.json")
        if found and is_settings and file.size < limits.MEGABYTE:
            with suppress(Unusable, ValueError, AttributeError, RecursionError):
                settings = json.loads(file.read())
                named = settings.get("folder") or settings.get("templates_folder")
                if folder := named.strip("/"):
                    yield f"{vault}{folder}/"
