"""The command line."""

import atexit
import gc
import sys
from collections.abc import Sequence

__all__ = ["main"]


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command and returns its exit code. With no arguments, it runs the process's own."""
    if arguments is None:
        # Imports make many objects and no garbage. The collector would look them over again
        # and again as they load, and once more at exit.
        gc.set_threshold(100_000)
        atexit.register(gc.freeze)
        arguments = sys.argv[1:]
        if sys.platform == "win32":
            from kolvir.cli.wildcards import expanded

            arguments = list(expanded(arguments))
    from kolvir.cli.app import run

    return run(list(arguments))
