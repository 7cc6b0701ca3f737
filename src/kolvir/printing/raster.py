"""A drawing as a PNG. It is made in a short-lived process, since Typst never gives memory back."""

import subprocess
import sys

from kolvir.base.processes import child_environment, module_command

_SECONDS = 60
_ONE_DRAWING = b"""
#set page(width: auto, height: auto, margin: 0pt, fill: none)
#image(bytes(sys.inputs.drawing), format: "svg", width: 96pt)
"""


def png_of(svg: str) -> bytes:
    """The drawing as a PNG that is 96 pixels wide."""
    return subprocess.run(
        module_command(__name__),
        input=svg.encode(),
        capture_output=True,
        env=child_environment(),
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
