"""Before Python 3.11.5, as on Debian 12, `(?:…)++` keeps part of a turn that failed.

`(?>…)++` means the same, and is right on every version.
"""

import re
from pathlib import Path

import kolvir

_TOKEN = re.compile(r"\\.|\[\^?\]?(?:\\.|[^\]\\\n])*\]|\((?:\?>)?|\)(?:[*+?]\+|\{[\d,]+\}\+)?")
_POSSESSIVE = re.compile(r"(?<!\\)\)(?:[*+?]|\{[\d,]+\})\+")


def unsound(source):
    """Where each group opens that repeats possessively and is not atomic."""
    opened = []
    for token in _TOKEN.finditer(source):
        if token[0].startswith("("):
            opened.append(token)
        elif token[0].startswith(")") and opened:
            start = opened.pop()
            if token[0] != ")" and start[0] == "(":
                yield start.start()


def test_a_group_that_repeats_possessively_is_atomic():
    assert list(unsound(r"(?>a(?:[)]|\(b)*+)++(c)+")) == [4]
    faults = [
        f"{file.name}: {line}"
        for file in Path(kolvir.__file__).parent.rglob("*.py")
        for line in file.read_text(encoding="utf-8").splitlines()
        if _POSSESSIVE.search(line) and list(unsound(line))
    ]
    assert faults == []
