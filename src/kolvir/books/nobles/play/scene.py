"""What bears on an action: the place, standing effects, and the other side's Fortune."""

from collections.abc import Iterator
from dataclasses import dataclass

from kolvir.books.nobles.actions import Means
from kolvir.books.nobles.attributes import FORTUNE, SORCERY
from kolvir.books.nobles.play import standing
from kolvir.books.nobles.play.character import character, ground_of, whereabouts
from kolvir.books.nobles.play.deed import HOSTILE, Aim
from kolvir.books.nobles.play.harm import fortune_holds
from kolvir.books.nobles.play.shelves import Standing
from kolvir.books.nobles.realms import DEEDS_RESISTED
from kolvir.core.views import View

FORTUNE_KEY = "fortune"


@dataclass(frozen=True)
class Obstacle:
    key: str
    label: str
    level: int
    counts: bool = True
    """As Kolvir advises. The GM has the last word."""
    effect: Standing | None = None


@dataclass(frozen=True)
class Scene:
    view: View
    """The GM's."""
    who: str
    means: Means
    aim: Aim
    target: str = ""

    @property
    def place(self) -> str:
        return whereabouts(self.view.facts, self.who)

    def obstacles(self) -> list[Obstacle]:
        found = [*self._of_the_place(), *self._standing(), *self._fortune()]
        return [obstacle for obstacle in found if obstacle.level]

    def watches(self) -> dict[str, Standing]:
        """Other people's spies who may see this."""
        return {
            key: effect
            for key, effect in self._effects().items()
            if effect.kind == "watch" and effect.owner != self.who and self._covers(effect)
        }

    def hidden_by(self) -> int:
        hidings = (e for e in self._effects().values() if e.kind == "hiding")
        return max((e.strength for e in hidings if _shields(e, self.who)), default=0)

    def reminders(self) -> list[Standing]:
        """Effects that set no number here, but that the GM would want in mind."""
        return [
            effect
            for effect in self._effects().values()
            if (effect.kind == "reminder" and self._covers(effect))
            or (effect.kind in ("sketch", "hung spell") and effect.owner in (self.who, self.target))
        ]

    def _effects(self) -> dict[str, Standing]:
        return standing.in_force(self.view.facts, self.who)

    def _covers(self, effect: Standing) -> bool:
        return effect.place in ("", self.place) and effect.subject in ("", self.who)

    def _of_the_place(self) -> Iterator[Obstacle]:
        ground, attribute = ground_of(self.view.facts, self.place), self.means.attribute
        where = ground.realm if ground.realm.startswith("near") else f"in {ground.realm}"
        yield Obstacle("realm", f"{attribute} {where}", ground.resistance_to(attribute))
        for deed, level in DEEDS_RESISTED.get(ground.realm, {}).items():
            yield Obstacle(deed, deed, level, counts=False)
        for number, local in enumerate(ground.resistances):
            if local.attribute in (None, attribute):
                yield Obstacle(f"place-{number}", local.why or "The place itself", local.level)

    def _standing(self) -> Iterator[Obstacle]:
        on_the_mind = self.aim == "work on a mind" or self.means.attribute in ("Trump", SORCERY)
        for key, effect in self._effects().items():
            if effect.owner == self.who:
                continue
            on_target = bool(self.target) and _shields(effect, self.target)
            here = bool(effect.place) and effect.place == self.place
            if effect.kind == "hiding" and on_target:
                counts = self.aim == "spy or search"
            elif effect.kind == "protection" and on_target:
                counts = on_the_mind
            elif effect.kind == "ward" and (on_target or here):
                counts = True
            elif effect.kind == "trap" and self._covers(effect):
                counts = here or effect.subject == self.who
            else:
                continue
            yield Obstacle(key, standing.titled(self.view, effect), effect.strength, counts, effect)

    def _fortune(self) -> Iterator[Obstacle]:
        if self.target and self.aim in HOSTILE:
            other = character(self.view.facts, self.target)
            holds = fortune_holds(self.view.facts, self.target)
            yield Obstacle(FORTUNE_KEY, f"{other.name}’s Fortune", other.level(FORTUNE), holds)


def _shields(effect: Standing, who: str) -> bool:
    return (effect.subject or effect.owner) == who
