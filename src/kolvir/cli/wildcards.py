"""What a shell does to file names, since Windows leaves that to each program."""

import os
from collections.abc import Iterable, Iterator
from glob import glob


def expanded(words: Iterable[str]) -> Iterator[str]:
    """The words with `~`, `*` and `?` expanded. One that matches no file stays as it is."""
    for word in words:
        if word.startswith("-"):
            yield word
            continue
        # pathlib would rewrite a word that is no path, such as a URL.
        path = os.path.expanduser(word)  # noqa: PTH111
        # Brackets may be part of a file's name, as * and ? may not.
        yield from _matches(path.replace("[", "[[]")) or _matches(path) or [path]


def _matches(pattern: str) -> list[str]:
    return sorted(glob(pattern, recursive=True))  # noqa: PTH207
