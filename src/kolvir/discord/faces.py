"""Pictures as attachments, since Kolvir may have no address from which Discord could fetch one."""

from functools import lru_cache
from io import BytesIO
from typing import NamedTuple

import discord

from kolvir.core.pages import Look
from kolvir.core.pictures import media_type
from kolvir.features.cast.arms import Arms, arms_of, svg
from kolvir.features.talk.faces import face_key, faces_in
from kolvir.printing.raster import png_of
from kolvir.table.seat import Seat


class Attached(NamedTuple):
    name: str
    content: bytes

    @property
    def url(self) -> str:
        return f"attachment://{self.name}"

    def file(self) -> discord.File:
        return discord.File(BytesIO(self.content), self.name)


def face(seat: Seat, name: str) -> Attached:
    """The portrait or the arms that this seat knows for a name."""
    _, look = faces_in(seat.view.facts).get(face_key(name), (name, Look()))
    if look.picture:
        return _stored("face", seat.picture(look.picture, small=True))
    return Attached("face.png", _png(arms_of(name, look.colours, look.device)))


def picture(seat: Seat, which: str) -> Attached:
    return _stored("picture", seat.picture(which))


def _stored(stem: str, content: bytes) -> Attached:
    return Attached(f"{stem}.{media_type(content).removeprefix('image/')}", content)


@lru_cache(maxsize=256)
def _png(arms: Arms) -> bytes:
    """Discord shows no SVG."""
    return png_of(svg(arms, "face"))
