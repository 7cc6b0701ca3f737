"""What bears on an action: the place, standing effects, and the other side's Fortune."""

from collections.abc import Iterator
from dataclasses import dataclass

from kolvir.books.nobles.actions import Means
from kolvir.books.nobles.attributes import FORTUNE, SORCERY
from kolvir.books.nobles.effects import mentions
from kolvir.books.nobles.play import standing
from kolvir.books.nobles.play.character import character, ground_of, unplaced, whereabouts
from kolvir.books.nobles.play.deed import HOSTILE, Aim
from kolvir.books.nobles.play.harm import fortune_holds
from kolvir.books.nobles.play.shelves import Standing
from kolvir.books.nobles.realms import DEEDS_ASKED_AS, DEEDS_RESISTED
from kolvir.core.time import place_of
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
    words: str = ""

    @property
    def place(self) -> str:
        return whereabouts(self.view.facts, self.who)

    def obstacles(self) -> list[Obstacle]:
        found = [*self._of_the_place(), *self._standing(), *self._fortune()]
        return [obstacle for obstacle in found if obstacle.level]

    def resistance(self) -> int:
        """The sum of those that Kolvir advises counting."""
        return sum(each.level for each in self.obstacles() if each.counts)

    def deeds_unmentioned(self) -> dict[str, int]:
        """What else the place would resist, though nothing said so far points to it."""
        resisted = DEEDS_RESISTED.get(ground_of(self.view.facts, self.place).realm, {})
        counted = {each.key for each in self._of_the_place()}
        return {deed: level for deed, level in resisted.items() if deed not in counted}

    def doubts(self) -> list[str]:
        """Where the numbers rest on a place that the GM may never have meant."""
        truth, name = self.view.facts, self.view.name
        bearing = [self.who] if any(each.level for each in self._of_the_place()) else []
        bearing += [self.target] if self.target and self.aim in HOSTILE else []
        doubts = [
            f"You have not said where {name(who)} is, so it is Amber, "
            "which resists the Pillars and where Fortune fails."
            for who in bearing
            if unplaced(self.view, who)
        ]
        apart = self.target and whereabouts(truth, self.target) != self.place
        if apart and self.aim == "harm someone":
            here, there = (place_of(truth, who).name for who in (self.who, self.target))
            doubts.append(f"{name(self.who)} is in {here}, but {name(self.target)} is in {there}.")
        return doubts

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
            if mentions(f"{self.words} {self.means.name}", DEEDS_ASKED_AS[deed]):
                yield Obstacle(deed, deed, level)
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
            charms = [gift for gift in other.gifts if gift.attribute == FORTUNE]
            if charm := max(charms, key=lambda gift: gift.level, default=None):
                beyond = max(charm.level - other.level(FORTUNE), 0) + charm.resistance
                awake = holds and charm.activation == "permanent"
                yield Obstacle("charm", f"{other.name}’s {charm.name}, on top", beyond, awake)


def _shields(effect: Standing, who: str) -> bool:
    return (effect.subject or effect.owner) == who
