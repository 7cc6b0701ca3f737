"""Templates can be read without scrolling sideways."""

from pathlib import Path

import kolvir

WIDEST = 140


def test_no_line_of_a_template_is_too_long():
    templates = sorted(Path(kolvir.__file__).parent.rglob("*.html"))
    too_long = [
        f"{file.parent.name}/{file.name}:{number}"
        for file in templates
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > WIDEST
    ]
    assert templates and too_long == []
