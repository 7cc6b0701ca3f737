"""A folder, a zip or loose files, as a list of files that are read only when they are wanted."""

import os
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple

from kolvir.base.errors import Unusable, naming_file
from kolvir.reading import limits
from kolvir.reading.zip_checks import ZIP_ERRORS, ZIP_METHODS, unpacked

_DAMAGED = "is damaged or incomplete. Make the zip again."
_UTF8_NAME, _ENCRYPTED = 0x800, 0x1
TOO_LARGE = (
    f"This is more than {limits.FOLDER_BYTES // limits.MEGABYTE:,} MB, the most that Kolvir reads "
    "at once. Bring it in a folder at a time."
)


class File(NamedTuple):
    path: str
    """With `/` between its folders."""
    size: int
    read: Callable[[], bytes]
    """Raises `Unusable`."""


def uploaded(name: str, source: IO[bytes]) -> Iterator[File]:
    """The file or, if it is a zip that was chosen by itself, those in it."""
    if name.lower().endswith(".zip") and "/" not in name:
        yield from _zipped(name, source)
        return

    def read() -> bytes:
        source.seek(0)
        return source.read()

    yield File(name, source.seek(0, os.SEEK_END), read)


def on_disk(path: Path) -> Iterator[File]:
    """A file, or those in a folder or a zip. Links to other folders are not followed."""
    if not path.exists():
        raise Unusable("There is no such file or folder. Check its name.", file=str(path))
    if path.is_dir():
        top = path.resolve()
        for folder, folders, names in os.walk(top):
            folders[:] = [name for name in folders if name != ".git"]
            for file in filter(Path.is_file, (Path(folder, name) for name in names)):
                name = file.relative_to(top.parent).as_posix()
                yield File(name, file.stat().st_size, partial(_from_disk, file))
    elif path.suffix.lower() == ".zip":
        yield from _zipped(str(path), path)
    else:
        yield File(path.name, path.stat().st_size, partial(_from_disk, path))


def gathered(files: Iterable[File]) -> list[File]:
    """Within the limits, A to Z, and with paths as every system would write them."""
    found: list[File] = []
    size = 0
    for file in files:
        path = unicodedata.normalize("NFC", file.path.encode(errors="replace").decode())
        steps = [step for step in path.replace("\\", "/").split("/") if step not in ("", ".", "..")]
        found.append(file._replace(path="/".join(steps)))
        size += file.size
        limits.check_count(len(found), "files", limits.FOLDER_FILES, "Bring a folder at a time.")
        if size > limits.FOLDER_BYTES:
            raise Unusable(TOO_LARGE)
    return sorted(found, key=lambda file: file.path)


def _from_disk(file: Path) -> bytes:
    try:
        return file.read_bytes()
    except OSError as error:
        raise Unusable(f"It cannot be read ({error.strerror}).") from None


def _zipped(name: str, source: IO[bytes] | Path) -> Iterator[File]:
    with naming_file(name):
        try:
            archive = zipfile.ZipFile(source)
        except ZIP_ERRORS:
            raise Unusable(f"This zip {_DAMAGED}") from None
        for part in archive.infolist():
            if part.flag_bits & _ENCRYPTED:
                raise Unusable("This zip has a password. Unpack it, and choose its folder.")
            if part.compress_type not in ZIP_METHODS:
                raise Unusable(
                    "This zip is packed in a rare way. Unpack it, and choose its folder."
                )
            if not part.filename.endswith(("/", "\\")):
                yield File(_name_of(part), part.file_size, partial(_from_zip, archive, part))


def _name_of(part: zipfile.ZipInfo) -> str:
    # macOS writes names in UTF-8 without saying so.
    if not part.flag_bits & _UTF8_NAME:
        with suppress(UnicodeError):
            return part.filename.encode("cp437").decode()
    return part.filename


def _from_zip(archive: zipfile.ZipFile, part: zipfile.ZipInfo) -> bytes:
    try:
        return unpacked(archive, part)
    except ZIP_ERRORS:
        raise Unusable(f"It {_DAMAGED}") from None
