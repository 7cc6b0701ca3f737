"""What bears on an action: the place, standing effects, and the other side's Fortune."""

from collections.abc import Iterator
from dataclasses import dataclass

from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import (
    character,
    fortune_holds,
    ground_of,
    is_unplaced,
    whereabouts,
)
from kolvir.books.nobles.play.scene_places import elsewhere, say_elsewhere
from kolvir.books.nobles.play.shelves import StandingEffect
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import CLASHES, HOSTILE, Aim
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    CONJURATION,
    FORTUNE,
    LOGRUS,
    SORCERY,
    TRUMP,
    unflawed,
)
from kolvir.books.nobles.rules.effect_search import mentions
from kolvir.books.nobles.rules.realms import DEEDS_ASKED_AS, DEEDS_RESISTED
from kolvir.core.time import place_of, span
from kolvir.core.views import View
from kolvir.features.talk.scenes import scenes_of

FORTUNE_KEY = "fortune"
REALM_KEY = "realm"


@dataclass(frozen=True)
class Obstacle:
    key: str
    label: str
    level: int
    counts: bool = True
    """As Kolvir advises. The GM has the last word."""
    effect: StandingEffect | None = None


@dataclass(frozen=True)
class Situation:
    view: View
    """The GM's."""
    who: str
    means: Means
    aim: Aim
    target: str = ""
    words: str = ""
    unwilling: bool = False
    """A Pillar, a Way or a Gift is turned on the target, under an aim that does not say so."""
    released: bool = False
    """The means is a finished spell."""

    @property
    def hostile(self) -> bool:
        return bool(self.target) and (self.unwilling or self.aim in HOSTILE)

    @property
    def rival(self) -> str:
        """The target, if the action is against them, so that they will not help with it."""
        return self.target if self.hostile or self.aim in CLASHES else ""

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
        """The Resistances of the place, such as to technology, that the words do not point to."""
        resisted = DEEDS_RESISTED.get(ground_of(self.view.facts, self.place).realm, {})
        counted = {each.key for each in self._of_the_place()}
        return {deed: level for deed, level in resisted.items() if deed not in counted}

    def doubts(self) -> list[str]:
        """Where the numbers rest on a place that the GM may never have meant."""
        truth, name = self.view.facts, self.view.name
        bearing = [self.who] if any(each.level for each in self._of_the_place()) else []
        bearing += [self.target] if self.hostile else []
        doubts = [
            f"You have not said where {name(who)} is, so it is Amber, "
            "which resists the Pillars and where Fortune fails."
            for who in bearing
            if is_unplaced(self.view, who)
        ]
        if self.hostile or self.means.supernatural:
            for scene in scenes_of(truth, "scene").values():
                if astray := [
                    w for w in elsewhere(self.view, scene) if w in (self.who, self.target)
                ]:
                    doubts.append(say_elsewhere(self.view, scene, astray))
        apart = self.target and whereabouts(truth, self.target) != self.place
        if apart and self.aim == "harm someone":
            here, there = (place_of(truth, who).name for who in (self.who, self.target))
            doubts.append(f"{name(self.who)} is in {here}, but {name(self.target)} is in {there}.")
        for each in self.obstacles():
            if each.effect and (wait := standing_effects.time_to_go(truth, each.effect, self.who)):
                doubts.append(
                    f"{each.label} is still {span(wait)} off by {name(self.who)}’s clock. "
                    "If it stands by now, count it, or have them meet first."
                )
        return doubts

    def watches(self) -> dict[str, StandingEffect]:
        """Other people's spies who may see this."""
        return {
            key: effect
            for key, effect in self._ready().items()
            if effect.kind == "watch" and effect.owner != self.who and self._overlooks(effect)
        }

    def hidden_by(self) -> int:
        hidings = (e for e in self._ready().values() if e.kind == "hiding")
        return max((e.strength for e in hidings if self._shields(e, self.who)), default=0)

    def reminders(self) -> list[StandingEffect]:
        """Effects that set no number here, but that the GM would want in mind."""
        both = {self.who, self.target} - {""}
        return [
            effect
            for effect in self._ready().values()
            if (effect.kind in ("reminder", "road") and self._covers(effect))
            or (effect.kind == "glamour" and effect.subject in both)
            or (
                effect.kind in (*standing_effects.FRAIL, *standing_effects.SPELLS)
                and effect.owner in both
            )
        ]

    def near(self, effect: StandingEffect) -> bool:
        """Whether a thing is in this place, or with someone who is."""
        bearer = (effect.subject if effect.kind == "glamour" else "") or effect.owner
        there = effect.place or (whereabouts(self.view.facts, bearer) if bearer else self.place)
        return there == self.place

    def _ready(self) -> dict[str, StandingEffect]:
        truth = self.view.facts
        effects = standing_effects.in_force(truth, self.who)
        return {
            k: e for k, e in effects.items() if not standing_effects.time_to_go(truth, e, self.who)
        }

    def _covers(self, effect: StandingEffect) -> bool:
        """Whether an effect's place and subject, where it has them, are this action's."""
        return effect.place in ("", self.place) and effect.subject in ("", self.who)

    def _overlooks(self, watch: StandingEffect) -> bool:
        """One that is set on no place and no person goes where its owner goes."""
        return self._covers(watch) if watch.subject else self.near(watch)

    def _shields(self, effect: StandingEffect, who: str) -> bool:
        """Whether a hiding, a protection or a ward is over that character."""
        there = effect.place in ("", whereabouts(self.view.facts, who))
        if effect.kind == "ward" and effect.place and not effect.subject:
            return there
        return there and (effect.subject or effect.owner) == who

    def _of_the_place(self) -> Iterator[Obstacle]:
        ground, attribute = ground_of(self.view.facts, self.place), self.means.attribute
        where = ground.realm if ground.realm.startswith("near") else f"in {ground.realm}"
        yield Obstacle(REALM_KEY, f"{attribute} {where}", ground.resistance_to(attribute))
        for deed, level in DEEDS_RESISTED.get(ground.realm, {}).items():
            if mentions(f"{self.words} {self.means.name}", DEEDS_ASKED_AS[deed]):
                yield Obstacle(deed, deed, level)
        for number, local in enumerate(ground.resistances):
            if local.attribute in (None, attribute):
                yield Obstacle(f"place-{number}", local.why or "The place itself", local.level)

    def _standing(self) -> Iterator[Obstacle]:
        ready, spying = self._ready(), self.aim == "spy or search"
        others = {
            key: effect
            for key, effect in standing_effects.in_force(self.view.facts, self.who).items()
            if effect.owner != self.who
        }
        # A spy who names nobody meets the best hiding in the place.
        hidings = (
            k for k, e in others.items() if e.kind == "hiding" and k in ready and self.near(e)
        )
        best = max(hidings, key=lambda key: others[key].strength, default=None)
        for key, effect in others.items():
            on_target = bool(self.target) and self._shields(effect, self.target)
            here = effect.place == self.place
            if effect.kind == "hiding" and (on_target or (spying and not self.target)):
                counts = spying and (on_target or key == best)
            elif effect.kind == "protection" and on_target:
                counts = self._meets_protection()
            elif effect.kind == "ward" and (on_target or (here and not effect.subject)):
                counts = True
            elif effect.kind == "trap" and self._covers(effect):
                counts = here or effect.subject == self.who
            else:
                continue
            label = standing_effects.titled(self.view, effect)
            yield Obstacle(key, label, effect.strength, counts and key in ready, effect)

    def _meets_protection(self) -> bool:
        """It stops Trumps, Sorcery and whatever else is turned on its subject, but not a blow."""
        power = unflawed(self.means.attribute)
        blow = self.aim == "harm someone" and power in (ASPECT, LOGRUS, CONJURATION)
        return power in (TRUMP, SORCERY) or (self.hostile and not blow)

    def _fortune(self) -> Iterator[Obstacle]:
        if self.hostile:
            other = character(self.view.facts, self.target)
            holds = fortune_holds(self.view.facts, self.target)
            yield Obstacle(FORTUNE_KEY, f"{other.name}’s Fortune", other.level(FORTUNE), holds)
            charms = [gift for gift in other.gifts if gift.attribute == FORTUNE]
            if charm := max(charms, key=lambda gift: gift.level, default=None):
                beyond = max(charm.level - other.level(FORTUNE), 0) + charm.resistance
                awake = holds and charm.activation == "permanent"
                yield Obstacle("charm", f"{other.name}’s {charm.name}, on top", beyond, awake)
