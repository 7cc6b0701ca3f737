"""Arms: two colours divided, with a device on them. What nobody has typed comes from the name."""

import re
import tomllib
from functools import lru_cache
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Literal, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kolvir.base.words import plain
from kolvir.core.cast import UNSEEN
from kolvir.core.names import name_key
from kolvir.core.time import AMBER
from kolvir.core.values import Value
from kolvir.features.cast.colours import INK, IVORY, NAMED, colours_in, contrast, mixed

Shape = Literal["face", "person", "place", "back"]


class _Stroke(Value):
    shape: str = ""
    band: str = ""
    line: str = ""
    ink: str = ""
    width: float = 0
    turns: int = 1
    mirrored: bool = False


class _Device(Value):
    strokes: tuple[_Stroke, ...]
    words: tuple[str, ...] = ()


_DRAWINGS = Path(__file__).parent / "drawings"
_JINJA = Environment(loader=FileSystemLoader(_DRAWINGS), autoescape=True, undefined=StrictUndefined)

DEVICES = {
    name: _Device.model_validate(device)
    for name, device in tomllib.loads((_DRAWINGS / "devices.toml").read_text("utf-8")).items()
}
_CALLED = {word: name for name, device in DEVICES.items() for word in (name, *device.words)}
# These would say something of a character that the GM has not.
_BY_CHANCE = [name for name in DEVICES if name not in ("skull", "mask", "unicorn")]

DIVISIONS = {
    "pale": "M0-80H80V80H0Z",
    "fess": "M-80 0H80V80H-80Z",
    "bend": "M-80-80L80 80H-80Z",
    "sinister": "M80-80V80H-80Z",
    "chevron": "M0-14L80 80H-80Z",
    "pile": "M-56-80H56L0 76Z",
    "quarters": "M0-80H80V0H-80V80H0Z",
    "saltire": "M-80-80L80 80V-80L-80 80Z",
    "rays": "M0-80H80L-80 80H0ZM80 0V80L-80-80V0Z",
    "cross": "M-17-80H17V-17H80V17H17V80H-17V17H-80V-17H-17Z",
    "roundel": "M-80-80H80V80H-80ZM0-41a41 41 0 1 0 .1 0Z",
    "lozenge": "M-80-80H80V80H-80ZM0-60L-52 0L0 60L52 0Z",
    "stripes": "".join(f"M{x}-80h20V80h-20Z" for x in range(-70, 80, 40)),
    "waves": "".join(
        f"M-80 {y}q13-10 27 0{'t27 0' * 5}v18q-14 10-27 0{'t-27 0' * 5}Z"
        for y in range(-63, 80, 36)
    ),
    "checks": "".join(
        f"M{x * 28 - 70} {y * 28 - 98}h28v28h-28Z" for y in range(7) for x in range(y % 2, 5, 2)
    ),
}
"""The part of the field that has the second colour, within 80 of the point 0,0."""

_DARK = colours_in("black, red, blue, green, purple, brown, teal, orange, grey, magenta")
_LIGHT = colours_in("gold, white, sky, pink, mint")
_METALS = colours_in("gold, white")
_FIELDS = [*permutations(_DARK, 2), *permutations(_LIGHT, 2)]
_CUSTOMARY = {
    name_key(name): look
    for names, look in (
        ([AMBER], ("green and gold", "a white unicorn")),
        (["The GM"], ("black and amber", "a mountain")),
        ([UNSEEN, "a stranger", "?"], ("charcoal", "a silver mask")),
        (["Oberon"], ("green and gold", "a crown")),
        (["Benedict"], ("brown, orange and yellow", "")),
        (["Eric"], ("black, red and silver", "")),
        (["Corwin"], ("black and silver", "a silver rose")),
        (["Deirdre"], ("black and silver", "an axe")),
        (["Caine"], ("black and green", "")),
        (["Fiona"], ("green, purple and lavender", "")),
        (["Bleys"], ("red and orange", "")),
        (["Llewella"], ("green, grey and lavender", "")),
        (["Brand"], ("green", "")),
        (["Julian"], ("white and black", "a tree")),
        (["Gérard"], ("blue and grey", "")),
        (["Flora", "Florimel"], ("green and gold", "")),
        (["Random"], ("orange, red and brown", "")),
    )
    for name in names
}
"""The colours and devices of the names that Kolvir itself gives, and of the royal family."""
_STANDS_OUT = 2.2
"""The least contrast of a device with its field. Its outline does the rest."""
_NOUN = re.compile(r"[a-z]+\b(?![- ](?:red|colou?red)\b)")
"""In "a flame-red lion", the flame is a colour."""
_CODE = re.compile(r"([0-9a-f]{6})-([0-9a-f]{6})-([0-9a-f]{6})-([a-z]+)-([a-z]+)")


class Arms(NamedTuple):
    field: str
    second: str
    paint: str
    """The device's colour."""
    division: str
    device: str

    @property
    def code(self) -> str:
        return "-".join(self)

    @classmethod
    def from_code(cls, code: str) -> "Arms | None":
        found = _CODE.fullmatch(code)
        arms = cls(*found.groups()) if found else None
        return arms if arms and arms.division in DIVISIONS and arms.device in DEVICES else None


BACK = Arms(NAMED["green"], mixed(NAMED["green"], INK, 0.3), NAMED["white"], "lozenge", "unicorn")
"""On the back of every Trump."""


def device_in(words: str) -> tuple[str, list[str]]:
    """The first device that is named, if any, and the colours that are named with it."""
    text = plain(words)
    found = [
        (name, match)
        for match in _NOUN.finditer(text)
        if (name := _CALLED.get(match[0]) or _CALLED.get(match[0].removesuffix("s")))
    ]
    if not found:
        return "", colours_in(text)
    name, match = found[0]
    after = text[match.end() :] if len(found) == 1 else ""
    return name, colours_in(text[: match.start()]) or colours_in(after)


@lru_cache(maxsize=4096)
def arms_of(name: str, colours: str = "", device: str = "") -> Arms:
    usual_colours, usual_words = _CUSTOMARY.get(name_key(name), ("", ""))
    chance = Random(name_key(name).encode(errors="replace"))

    def drawn(options: list[str]) -> str:
        # Of Random's methods, only this one is promised to give the same in every Python.
        return options[int(chance.random() * len(options))]

    usual = _FIELDS[int(chance.random() * len(_FIELDS))]
    division, usual_device = drawn([*DIVISIONS]), drawn(_BY_CHANCE)
    spare = [drawn(_METALS), drawn(_DARK[:5]), IVORY, INK]
    named, paints = device_in(device if any(device_in(device)) else usual_words)
    typed = colours_in(colours) or colours_in(usual_colours)
    if paints and not typed and contrast(paints[0], usual[0]) < _STANDS_OUT:
        usual = next(pair for pair in _FIELDS[::-1] if contrast(paints[0], pair[0]) >= _STANDS_OUT)
    own = typed or [*usual]
    clear = (one for one in [*typed[:0:-1], *spare] if contrast(one, own[0]) >= _STANDS_OUT)
    paint = paints[0] if paints else next(clear)
    field, *rest = [one for one in own if one != paint] or [mixed(paint, _outline(paint), 0.6)]
    second = rest[0] if rest else mixed(field, paint, 0.22)
    return Arms(field, second, paint, division, named or device_in(name)[0] or usual_device)


def _outline(paint: str) -> str:
    return max(INK, IVORY, key=lambda colour: contrast(colour, paint))


def svg(arms: Arms, shape: Shape, portrait: str = "") -> str:
    """`portrait` is a picture's address. Whoever shows a card writes the name on it."""
    return drawing(
        "arms.svg",
        arms=arms,
        shape=shape,
        portrait=portrait,
        division=DIVISIONS[arms.division],
        strokes=DEVICES[arms.device].strokes,
        outline=_outline(arms.paint),
    )


def drawing(template: str, **context: object) -> str:
    return " ".join(_JINJA.get_template(template).render(context).split())
