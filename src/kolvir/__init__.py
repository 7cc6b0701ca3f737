"""Kolvir, the referee for role-playing games in Zelazny's Amber.

The names here are the whole public library. See docs/library.md.
"""

from typing import TYPE_CHECKING

__all__ = [
    "Audit",
    "Character",
    "Problem",
    "Unusable",
    "Verdict",
    "check",
    "check_cast",
    "duel",
    "load",
    "load_cast",
]
# Left out of `__all__`, or `from kolvir import *` would hide the built-in `open`.
_FOR_PLAY = ("open", "Refused")

if TYPE_CHECKING:
    from kolvir.base.errors import Refused as Refused
    from kolvir.base.errors import Unusable
    from kolvir.core.sheets import Audit, Problem, Verdict
    from kolvir.folder import open as open
    from kolvir.library import Character, check, check_cast, duel, load, load_cast
else:

    def __getattr__(name):
        # Every part of Kolvir imports this package, so it loads nothing until it is asked.
        if name in _FOR_PLAY:
            from kolvir import folder

            return getattr(folder, name)
        if name not in __all__:
            raise AttributeError(f"module 'kolvir' has no attribute {name!r}")
        from kolvir import library

        return getattr(library, name)

    def __dir__():
        return [*globals(), *__all__, *_FOR_PLAY]
