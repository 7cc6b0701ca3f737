"""Short-lived Python processes, for work that cannot be interrupted or that keeps its memory."""

import os
import sys
from contextlib import suppress


def module_command(module: str, *arguments: str) -> list[str]:
    """The command that runs one of Kolvir's modules. Run it in `child_environment()`."""
    # -P keeps a Python file that lies among the sheets from being imported.
    return [sys.executable, "-P", "-m", module, *arguments]


def child_environment(**more: str) -> dict[str, str]:
    """This process's environment and import path."""
    return {**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **more}


def limit_this_process(**limits: int) -> None:
    """Takes limits by their names in `resource`, such as `RLIMIT_CPU`. Windows has none."""
    if sys.platform != "win32":
        import resource

        for name, most in {"RLIMIT_CORE": 0, **limits}.items():
            with suppress(ValueError, OSError):  # macOS may refuse a limit on memory.
                resource.setrlimit(getattr(resource, name), (most, most))
