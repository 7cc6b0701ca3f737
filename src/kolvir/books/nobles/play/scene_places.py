"""A scene's “Where” moves nobody. This finds those whom the rules still have somewhere else."""

from kolvir.base.words import fold, listed
from kolvir.core.time import WHEREABOUTS, place_of
from kolvir.core.views import View
from kolvir.features.cast.vistas import vista_of
from kolvir.features.talk.scenes import Scene


def elsewhere(view: View, scene: Scene) -> list[str]:
    """For the GM. A room could be anywhere, and a place may go by a false name."""
    where = fold(scene.place)
    if not where or vista_of(scene.place).landscape == "hall":
        return []

    def fits(name: str) -> bool:
        return bool(name) and (fold(name) in where or where in fold(name))

    return [
        one.who
        for one in scene.present
        if not fits(place_of(view.facts, one.who).name)
        and not fits(view.of(one.who).facts.one(WHEREABOUTS).place)
    ]


def say_elsewhere(view: View, scene: Scene, astray: list[str]) -> str:
    places = dict.fromkeys(place_of(view.facts, who).name for who in astray)
    names = listed(map(view.name, astray))
    return f"“{scene.title}” is at {scene.place}, but the rules have {names} in {listed(places)}."
