"""Writing the file that `--out` names."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from kolvir.base.errors import Unusable


def refuse_overwrite(file: Path, replace: bool) -> None:
    if file.exists() and not replace:
        cause = "This file is there already. Choose another name, or add --replace."
        raise Unusable(cause, file=str(file))


@contextmanager
def writing(file: Path) -> Iterator[IO[bytes]]:
    """Writes beside the file and then renames, so that a full disk cannot spoil the old one."""
    partial = file.with_name(f".{file.name}.part")
    try:
        with partial.open("wb") as to:
            yield to
        partial.replace(file)
    except OSError as error:
        fix = "Check that its folder exists, and that no other program has it open."
        raise Unusable(f"Cannot write this ({error.strerror}). {fix}", file=str(file)) from None
    finally:
        with suppress(OSError):
            partial.unlink()
