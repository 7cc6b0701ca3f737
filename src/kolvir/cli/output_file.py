"""Writing the file that `--out` names."""

from contextlib import suppress
from pathlib import Path

from kolvir.base.errors import Unusable


def refuse_overwrite(file: Path, replace: bool) -> None:
    if file.exists() and not replace:
        cause = "This file is there already. Choose another name, or add --replace."
        raise Unusable(cause, file=str(file))


def write_file(file: Path, content: bytes) -> None:
    """Writes beside the file and then renames, so that a full disk cannot spoil the old one."""
    partial = file.with_name(f".{file.name}.part")
    try:
        partial.write_bytes(content)
        partial.replace(file)
    except OSError as error:
        with suppress(OSError):
            partial.unlink()
        fix = "Check that its folder exists, and that no other program has it open."
        raise Unusable(f"Cannot write this ({error.strerror}). {fix}", file=str(file)) from None
