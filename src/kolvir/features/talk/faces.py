"""A face for each name, so that one who goes by another's name wears their face too."""

from typing import NamedTuple
from zlib import crc32

from kolvir.core.names import name_key


class Face(NamedTuple):
    initials: str
    hue: int
    rim_hue: int


def face_of(name: str) -> Face:
    drawn = crc32(name_key(name).encode())
    words = [word for word in name.split() if word[0].isalnum()] or ["?"]
    capitals = [word for word in words if not word[0].islower() and word not in ("A", "An", "The")]
    initials = "".join(word[0] for word in capitals[:2] or words[-1:]).upper()
    return Face(initials, drawn % 360, drawn // 360 % 360)
