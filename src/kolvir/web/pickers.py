"""The order in which a picker lists characters, and how many at once."""

from collections.abc import Mapping

from kolvir.core.cast import CAST
from kolvir.core.listing import Listing, listing
from kolvir.core.screens import Query
from kolvir.core.views import View
from kolvir.features.talk import scenes

THRONG = 60
"""More names than this are not all drawn as chips or buttons."""


def by_name(names: Mapping[str, str], query: Query) -> Listing[str]:
    """The whole cast or, if it is over `THRONG`, as many as leave room on a phone."""
    return listing(names, query, 18 if len(names) > THRONG else THRONG, str)


def likeliest_first(view: View, labels: Mapping[str, str]) -> dict[str, str]:
    """Those in the scene, then the rest, and players first among each. Other choices stay put."""
    cast = view.facts.all(CAST)
    if cast.keys().isdisjoint(labels):
        return dict(labels)
    present = _present(view)
    people = [who for who in labels if who in cast or who in present]
    ranked = iter(
        sorted(people, key=lambda who: (who not in present, not (who in cast and cast[who].played)))
    )
    places = set(people)
    order = [next(ranked) if word in places else word for word in labels]
    return {word: labels[word] for word in order}


def _present(view: View) -> set[str]:
    """A player goes by the names that they see, so the order gives away no disguise."""
    if view.is_gm:
        open_ones = scenes.scenes_of(view.facts, "scene").values()
        return {one.who for scene in open_ones for one in scene.present}
    return {view.me, *scenes.company(view)} if scenes.joined(view, "scene") else set()


def worth_telling(view: View) -> list[str]:
    """Whom a draft offers to tell: the cast or, if it is large, players and those in a scene."""
    cast = likeliest_first(view, view.cast())
    if len(cast) <= THRONG:
        return list(cast)
    likely = _present(view) | view.players().keys()
    return [who for who in cast if who in likely]
