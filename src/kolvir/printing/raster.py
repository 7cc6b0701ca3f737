"""A drawing as a PNG. It is made in a short-lived process, since Typst never gives memory back."""

import os
import subprocess
import sys

_SECONDS = 60
_ONE_DRAWING = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.drawing), format: "svg", width: 96pt)
"""


def png_of(svg: str) -> bytes:
    """It is 96 pixels wide."""
    return subprocess.run(
        [sys.executable, "-P", "-m", __name__],
        input=svg.encode(),
        capture_output=True,
        env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
        timeout=_SECONDS,
        check=True,
    ).stdout


def _main() -> None:
    import typst

    inputs = {"drawing": sys.stdin.buffer.read().decode()}
    png = typst.compile(
        _ONE_DRAWING, format="png", ppi=72, ignore_system_fonts=True, sys_inputs=inputs
    )
    assert isinstance(png, bytes)
    sys.stdout.buffer.write(png)


if __name__ == "__main__":
    _main()
