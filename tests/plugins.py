"""Rulebooks in other packages, installed as pip would leave them."""

import sys
from contextlib import contextmanager

from kolvir.core import catalogue


def install(folder, name, code):
    (folder / f"{name}.py").write_text(code, encoding="utf-8")
    record = folder / f"{name}-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[kolvir.rulebooks]\n{name} = {name}:BOOK\n")


@contextmanager
def installed(folder, name, code):
    """In this process, and only for a while."""
    install(folder, name, code)
    sys.path.insert(0, str(folder))
    catalogue._plugins.cache_clear()
    try:
        yield catalogue.rulebook(name)
    finally:
        sys.path.remove(str(folder))
        sys.modules.pop(name, None)
        catalogue._plugins.cache_clear()
        catalogue.rulebook.cache_clear()
