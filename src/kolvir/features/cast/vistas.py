"""A painting of a place, from its name: a landscape by its words, under a sky of its own."""

import re
from functools import lru_cache
from random import Random
from typing import NamedTuple
from zlib import crc32

from kolvir.base.words import plain
from kolvir.core.names import name_key
from kolvir.features.cast.arms import drawing
from kolvir.features.cast.colours import NAMED, colours_in, mixed

# Each has the sky that it is known by, if any, and the words that call for it.
# The first that fits is taken, so a room or a wood comes before the realm that it is in.
LANDSCAPES = {
    "undersea": ("teal", "rebma undersea underwater sunken"),
    "moonlit": ("navy", "tir nogth ghost moon moonlight dream"),
    "chaos": ("magenta", "chaos abyss logrus thelbane"),
    "pattern": ("navy", "pattern"),
    "cave": ("", "cave cavern dungeon cell crypt tomb mine tunnel cellar grotto prison"),
    "hall": ("", "hall room library chamber gallery court chapel temple inn tavern study ballroom"),
    "forest": ("green", "arden forest wood grove garden orchard glade jungle park"),
    "sea": ("blue", "cabra sea harbour harbor port dock ship coast shore bay island lake beach"),
    "desert": ("copper", "desert dune sand waste wasteland"),
    "city": ("", "city town street market alley square bazaar rooftop"),
    "kolvir": ("blue", "amber kolvir"),
    "castle": ("", "castle keep fortress fort citadel palace tower gate battlement avalon"),
    "mountains": ("", "mountain mount peak pass cliff crag glacier"),
    "hills": ("", ""),
}
_SKIES = colours_in("blue, purple, teal, wine, indigo, rust, emerald, magenta, navy, crimson")
_NIGHT, _SUNLIGHT = "0a0d16", "ffd98a"
_CODE = re.compile(r"([a-z]+)-([0-9a-f]{6})-([0-9]{1,3})")


class Vista(NamedTuple):
    landscape: str
    sky: str
    seed: int
    """For the lie of the land."""

    @property
    def code(self) -> str:
        return "-".join(map(str, self))

    @classmethod
    def from_code(cls, code: str) -> "Vista | None":
        found = _CODE.fullmatch(code)
        return cls(found[1], found[2], int(found[3])) if found and found[1] in LANDSCAPES else None


@lru_cache(maxsize=1024)
def vista_of(name: str, colours: str = "") -> Vista:
    """The sky has the first colour that was typed for the place, or else one in its name."""
    words = set(re.findall("[a-z]+", plain(name)))
    words |= {word.removesuffix("s") for word in words}
    fitting = (key for key, (_, calls) in LANDSCAPES.items() if words & {*calls.split()})
    landscape = next(fitting, "hills")
    number = crc32(name_key(name).encode(errors="replace"))
    # In a name, "Amber" and "forest" are places and not paints.
    named = colours_in(re.sub(r"\b(amber|forest)\b", "", plain(name)))
    usual = NAMED.get(LANDSCAPES[landscape][0]) or _SKIES[number // 1000 % len(_SKIES)]
    return Vista(landscape, [*colours_in(colours), *named, usual][0], number % 1000)


def vista_svg(vista: Vista, width: int = 1200) -> str:
    """It is 240 high. A narrower one is the middle of the same painting."""
    chance = Random(vista.seed)
    glow = mixed(vista.sky, _SUNLIGHT, 0.7)
    dark = mixed(vista.sky, _NIGHT, 0.8)
    return drawing(
        "vista.svg",
        vista=vista,
        width=width,
        between=lambda low, high: round(low + chance.random() * (high - low)),
        zenith=mixed(vista.sky, _NIGHT, 0.3),
        glow=glow,
        shade=lambda nearness: mixed(mixed(vista.sky, glow, 0.4), dark, nearness),
    )
