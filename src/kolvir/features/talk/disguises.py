"""Warns the GM when a ruling's words would name someone who is in disguise."""

import re

from kolvir.base.words import listed
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import EVERYONE
from kolvir.features.talk.scenes import Presence, Scene, scenes_of


def caution_if_named(draft: Draft, before: Facts) -> None:
    """Of disguises that were worn before the ruling, and still are."""
    told, view = draft.told, draft.view
    earlier = scenes_of(before, "scene") if told else {}
    for key, scene in scenes_of(draft.truth, "scene").items() if earlier else ():
        for one in scene.present:
            name = view.name(one.who)
            if one.name == name or key not in earlier or earlier[key].presence(one.who) != one:
                continue
            named = re.compile(rf"(?<!\w){re.escape(name)}(?!\w)")
            hearers = [
                "everyone" if who == EVERYONE else view.name(who)
                for who in _onlookers(scene, one)
                if named.search(told.get(who, ""))
            ]
            if hearers:
                draft.caution(
                    f"{name} is disguised as {one.name}, but the words for {listed(hearers)} "
                    f"say “{name}”. Reword them to keep the disguise."
                )


def _onlookers(scene: Scene, disguised: Presence) -> list[str]:
    return [EVERYONE, *(one.who for one in scene.present if one.who != disguised.who)]
