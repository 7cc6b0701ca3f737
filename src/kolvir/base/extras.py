"""How to install an optional part of Kolvir, in the way that Kolvir itself was installed."""

import sys
from importlib.util import find_spec


def install_command(extra: str) -> str:
    """To be run in Kolvir's folder. An environment that uv made has no pip."""
    if find_spec("pip") is None:
        return f"uv sync --no-dev --inexact --extra {extra}"
    pip = r".venv\Scripts\pip" if sys.platform == "win32" else ".venv/bin/pip"
    return f'{pip} install -e ".[{extra}]"'
