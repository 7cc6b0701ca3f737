"""Health Levels, and what a wound does to them."""

from collections.abc import Mapping
from typing import Literal

Wound = Literal["light", "heavy", "fatal"]
WOUNDS: tuple[Wound, ...] = ("light", "heavy", "fatal")

HEALTH = {
    # Aspect: light, heavy, fatal
    0: (2, 1, 1),
    1: (2, 2, 1),
    2: (2, 2, 2),
}

WEAPONS: tuple[tuple[int, str, str, Wound | None], ...] = (
    # From this level, as printed, the like of, the wound
    (0, "0", "Bare hands", None),
    (1, "1", "A knife, claws", "light"),
    (2, "2–3", "A heavy sword, a firearm", "heavy"),
    (4, "4–5", "Fire, an automatic weapon", "fatal"),
    (6, "6", "Heavy artillery", "fatal"),
    (7, "7 or more", "A nuclear explosion", "fatal"),
)


def health_boxes(aspect: int) -> dict[Wound, int]:
    return dict(zip(WOUNDS, HEALTH[min(aspect, max(HEALTH))], strict=True))


def wound_at(level: int) -> Wound | None:
    """What an attack of this level does to someone undefended."""
    return next((wound for least, _, _, wound in reversed(WEAPONS) if level >= least), None)


def suffer(
    aspect: int, marked: Mapping[Wound, int], wound: Wound
) -> Literal["scratch", "marked", "death"]:
    left = {kind: boxes - marked.get(kind, 0) for kind, boxes in health_boxes(aspect).items()}
    heavier = WOUNDS[WOUNDS.index(wound) + 1 :]
    if any(left[kind] > 0 for kind in heavier):
        return "scratch"
    return "marked" if left[wound] > 0 else "death"
