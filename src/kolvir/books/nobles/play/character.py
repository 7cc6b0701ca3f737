"""A character as they stand in play: their sheet, less what is lost, plus what is found."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from kolvir.books.nobles.play.shelves import FATE, GROUNDS, HEALTH, SPENT, STRAYS
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.attributes import ASPECT, ATTRIBUTES, FORTUNE
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.realms import Ground, usual_ground
from kolvir.books.nobles.sheet import SHEETS, Noble
from kolvir.core.facts import Facts
from kolvir.core.time import AMBER, CLOCKS, PLACES, WHEREABOUTS
from kolvir.core.values import Pick
from kolvir.core.views import View

MOST_PLACED_AT_ONCE = 60


@dataclass(frozen=True)
class Character:
    who: str
    sheet: Noble
    levels: dict[str, int]
    gifts: tuple[Gift, ...]
    pools_by_holder: dict[str, dict[str, int]]
    """The size of each pool, by the key on `SPENT` of the character or Focus that holds it."""

    @property
    def name(self) -> str:
        return self.sheet.name

    def level(self, attribute: str) -> int:
        return self.levels.get(attribute, 0)

    def pools(self) -> dict[str, int]:
        sizes: Counter[str] = Counter()
        for held in self.pools_by_holder.values():
            sizes.update(held)
        return {attribute: size for attribute, size in sizes.items() if size}

    def left(self, truth: Facts, attribute: str) -> int:
        """The Feat Points that they have left in one pool."""
        luck = truth.one(FATE, self.who).luck if attribute == FORTUNE else 0
        return luck + sum(
            max(held.get(attribute, 0) - truth.one(SPENT, key).points.get(attribute, 0), 0)
            for key, held in self.pools_by_holder.items()
        )

    def means(self) -> dict[str, Means]:
        """All that they can act with, by name. Fortune acts by itself."""
        names = [name for name in self.levels | self.pools() if name != FORTUNE]
        attributes = {name: Means(name, self.level(name)) for name in names}
        return attributes | {g.name: Means.of(g) for g in self.gifts if g.name not in attributes}

    def weapon(self) -> Means:
        """What they fight with, unless someone says otherwise."""
        ready = [Means.of(gift) for gift in self.gifts if gift.fights_by_itself]
        return max([Means(ASPECT, self.level(ASPECT)), *ready], key=lambda means: means.level)

    def labels(self) -> dict[str, str]:
        return {name: means.label for name, means in self.means().items()}

    def using(self, name: str) -> Means | None:
        """None for a Gift that they do not have at hand."""
        return self.means().get(name) or (Means(name, 0) if name in ATTRIBUTES else None)


def character(facts: Facts, who: str) -> Character:
    """From the truth, or from what the character has been told."""
    sheet, fate = facts.need(SHEETS, who), facts.one(FATE, who)
    levels, gifts = Counter(sheet.levels()), list(sheet.gifts)
    pools_by_holder = {who: pools.own_pools(sheet)}
    strays = facts.all(STRAYS)
    for focus in sheet.foci:
        key = focus_key(who, focus.name)
        if key in strays:
            levels.subtract({each.attribute: each.levels for each in focus.lodged})
            gifts = [gift for gift in gifts if gift not in sheet.gifts_in(focus)]
        else:
            pools_by_holder[key] = dict(pools.focus_pools(sheet, focus))
    for key, stray in strays.items():
        if stray.holder == who:
            levels.update(stray.levels)
            gifts += stray.gifts
            pools_by_holder[key] = stray.points
    levels[FORTUNE] -= fate.fortune_lost
    lost = fate.fortune_points_lost
    for key, held in pools_by_holder.items():
        taken = min(lost, held.get(FORTUNE, 0))
        pools_by_holder[key], lost = held | {FORTUNE: held.get(FORTUNE, 0) - taken}, lost - taken
    return Character(
        who, sheet, {k: max(n, 0) for k, n in levels.items()}, tuple(gifts), pools_by_holder
    )


def focus_key(owner: str, name: str) -> str:
    """Hashed, so that a finder cannot read the owner in it."""
    return hashlib.sha256(f"{owner}/{name}".encode()).hexdigest()[:12]


def whereabouts(truth: Facts, who: str) -> str:
    """The key of a place, or `AMBER`."""
    return truth.one(CLOCKS, who).place or AMBER


def is_unplaced(view: View, who: str) -> bool:
    """For the GM: whether they are in Amber only because everyone starts there."""
    return whereabouts(view.facts, who) == AMBER and not view.of(who).facts.one(WHEREABOUTS).place


def locations(view: View) -> dict[str, str]:
    return {AMBER: AMBER} | {key: place.name for key, place in view.facts.all(PLACES).items()}


def ground_of(truth: Facts, place: str) -> Ground:
    known = truth.get(PLACES, place)
    return truth.get(GROUNDS, place or AMBER) or usual_ground(known.name if known else AMBER)


def ground_under(truth: Facts, who: str) -> Ground:
    return ground_of(truth, whereabouts(truth, who))


def fortune_holds(truth: Facts, who: str) -> bool:
    return ground_under(truth, who).fortune_holds


def is_dead(facts: Facts, who: str) -> bool:
    return facts.one(HEALTH, who).dead


def has_sheet(view: View) -> bool:
    return view.facts.get(SHEETS, view.me) is not None


def power_source(truth: Facts, me: Character, company: Iterable[str] = ()) -> str | None:
    """The name of what serves a wizard as a Power Source, in this place and company."""
    if ground_under(truth, me.who).power_source:
        return "The place"
    sources = [gift.name for gift in me.gifts if gift.form == "power source"]
    if not me.sheet.prince:
        others = (truth.get(SHEETS, other) for other in company if not is_dead(truth, other))
        sources += [sheet.name for sheet in others if sheet and sheet.prince]
    return next(iter(sources), None)


def nobles(view: View) -> dict[str, str]:
    """For the GM: those in the cast who have a sheet."""
    return view.cast_with(SHEETS)


def living(view: View) -> dict[str, str]:
    return {who: name for who, name in nobles(view).items() if not is_dead(view.facts, who)}


def awaiting_a_place(view: View) -> list[str]:
    """Those whom the GM is asked to place. In a large cast, the players' come first."""
    waiting = [who for who in nobles(view) if is_unplaced(view, who)]
    asked = set(sorted(waiting, key=lambda who: not view.is_played(who))[:MOST_PLACED_AT_ONCE])
    return [who for who in waiting if who in asked]


def peopled_places(view: View) -> dict[str, str]:
    """Amber, and each place where someone is."""
    peopled = {whereabouts(view.facts, who) for who in nobles(view)} | {AMBER}
    return {key: name for key, name in locations(view).items() if key in peopled}


def own_means(view: View) -> dict[str, str]:
    return character(view.facts, view.me).labels() if has_sheet(view) else {}


def _any_means(view: View) -> dict[str, str]:
    names = [name for who in nobles(view) for name in character(view.facts, who).means()]
    return {name: name for name in [ASPECT, *names]}


def any_attribute(view: View) -> dict[str, str]:
    cast = [character(view.facts, who) for who in nobles(view)]
    names = [name for each in cast for name in each.levels | each.pools()]
    return {name: name for name in [ASPECT, FORTUNE, *names]}


Location = Annotated[str, Pick(locations)]
Somebody = Annotated[str, Pick(nobles)]
OwnMeans = Annotated[str, Pick(own_means)]
AnyMeans = Annotated[str, Pick(_any_means)]
AnyAttribute = Annotated[str, Pick(any_attribute)]
