"""Those who go to another place, and would still hear the scene that they were in."""

from collections.abc import Iterator

from kolvir.base.words import listed
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import CLOCKS, place_of
from kolvir.features.talk.scenes import Scene, leave, scenes_of


def ask_who_leaves(draft: Draft, before: Facts) -> None:
    """For the GM's own moving of characters. `before` is the truth without it."""
    for key, scene, gone in _partings(before, draft.truth):
        names = listed(map(draft.name, gone))
        draft.warn(f"This parts {names} from the others in “{scene.title}”.")
        if draft.call_flag(f"leave-{key}", f"Send {names} out of “{scene.title}”?", True):
            leave(draft, *gone)


def caution_if_hearing(draft: Draft, before: Facts) -> None:
    for _, scene, gone in _partings(before, draft.truth):
        names, place = listed(map(draft.name, gone)), place_of(draft.truth, gone[0]).name
        draft.caution(f"Until you send them out, {names} will hear “{scene.title}” from {place}.")


def _partings(before: Facts, after: Facts) -> Iterator[tuple[str, Scene, list[str]]]:
    """In each scene, those who have left someone behind, and joined nobody who stayed."""
    if after.agrees(before, CLOCKS.name, None):
        return
    for key, scene in scenes_of(after, "scene").items():
        was, now = (
            {one.who: facts.one(CLOCKS, one.who).place for one in scene.present}
            for facts in (before, after)
        )
        stayed = {place for who, place in was.items() if now[who] == place}
        if gone := [who for who in was if was[who] in stayed and now[who] not in stayed]:
            yield key, scene, gone
