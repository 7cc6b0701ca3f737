"""A file's bytes, or a clear reason why they cannot be had."""

from pathlib import Path

from kolvir.base.errors import Unusable, naming_file
from kolvir.base.words import nearest
from kolvir.reading import limits


def read_file(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(limits.FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise Unusable(_why_unreadable(path, error), file=str(path)) from None
    with naming_file(path):
        limits.check_size(len(content))
    return content


def _why_unreadable(path: Path, error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError | NotADirectoryError):
        near = nearest(path.name, _neighbours(path), likeness=75)
        fix = f"Did you mean “{near}”?" if near else "Check its name and its folder."
        return f"There is no such file. {fix}"
    # Windows reports a folder as a matter of permission.
    if isinstance(error, IsADirectoryError) or (
        isinstance(error, PermissionError) and _neighbours(path / "any")
    ):
        return "This is a folder. Name the files in it."
    if isinstance(error, PermissionError):
        return (
            "Kolvir may not read this file. Close it in other programs, or check who may read it."
        )
    return f"This file cannot be read ({getattr(error, 'strerror', error)}). Check its name."


def _neighbours(path: Path) -> list[str]:
    try:
        return sorted(other.name for other in path.parent.iterdir())
    except OSError:
        return []
