"""Scenes: who is truly there, and how each of them sees it. Nothing else writes these shelves."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal

from kolvir.base.words import capitalised, listed
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.names import name_key
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk.faces import show_faces

SceneKind = Literal["scene", "talk", "call"]
"""A character is in one `scene` at most. A private `talk` or a Trump `call` runs beside it."""


class Presence(Value):
    who: str
    name: str
    """What the others know them as here. The face goes with the name."""
    unseen: bool = False


class Scene(Value):
    title: str
    place: str = ""
    kind: SceneKind = "scene"
    public: bool = False
    """Every seat hears it, the projector too."""
    present: tuple[Presence, ...] = ()

    def presence(self, who: str) -> Presence | None:
        return next((one for one in self.present if one.who == who), None)

    def without(self, *leaving: str) -> "Scene":
        return self.but(present=tuple(one for one in self.present if one.who not in leaving))

    def joined_by(self, presence: Presence) -> "Scene":
        return self.but(present=(*self.without(presence.who).present, presence))


class SeenScene(Value):
    """A scene as one audience has it. It holds names and no ids, so that a disguise holds."""

    title: str
    place: str = ""
    kind: SceneKind = "scene"
    public: bool = False
    others: tuple[str, ...] = ()
    """A to Z."""
    me: str = ""
    """The name that they go by. Empty if they only look on."""
    unseen: bool = False


class TalkSettings(Value):
    only_in_person: bool = False
    """Whispers and private talks need everyone in one scene."""


def _describe(update: Update[SeenScene]) -> Iterator[Shown]:
    if scene := update.after:
        where = f", at {scene.place}" if scene.place else ""
        yield Shown(f"The scene “{scene.title}”{where}", needed=True)
        there = f"Who is there: {listed(scene.others) or 'nobody else'}"
        # One who leaves a public scene goes on to see the table's copy, so that must be current.
        yield Shown(there, ("others",), needed=scene.public, cumulative=False)
    elif update.before:
        yield Shown(f"That they are out of “{update.before.title}”", needed=True)


SCENES = Shelf("talk-scene", Scene)
SEEN_SCENES = Shelf("talk-scene-seen", SeenScene, _describe)
TALK_SETTINGS = Shelf(
    "talk-settings", TalkSettings, lambda _: [Shown("Who may talk in private", needed=True)]
)


def scenes_of(truth: Facts, kind: SceneKind) -> dict[str, Scene]:
    return {key: scene for key, scene in truth.all(SCENES).items() if scene.kind == kind}


def scene_with(truth: Facts, who: str) -> tuple[str, Scene] | None:
    """The scene that a character is truly in, with its key."""
    scenes = scenes_of(truth, "scene").items()
    return next(((key, scene) for key, scene in scenes if scene.presence(who)), None)


def presence_of(truth: Facts, who: str) -> Presence | None:
    """How a character appears in the scene that they are truly in, if they are in one."""
    found = scene_with(truth, who)
    return found[1].presence(who) if found else None


def joined(view: View, *kinds: SceneKind) -> dict[str, SeenScene]:
    """Those that a character knows themself to be in, in the order of the kinds."""
    own = [pair for pair in view.facts.all(SEEN_SCENES).items() if pair[1].me]
    return {key: scene for kind in kinds for key, scene in own if scene.kind == kind}


def company(view: View) -> dict[str, str]:
    """Those whom a character sees in their scene, each under the id that they address them by."""
    known = {name_key(name): who for who, name in view.cast().items()}
    names = (name for scene in joined(view, "scene").values() for name in scene.others)
    return {known.get(name_key(name)) or _stranger_id(name): name for name in names}


def _stranger_id(name: str) -> str:
    return hashlib.sha256(name_key(name).encode()).hexdigest()[:12]


def in_person(draft: Draft, who: str, unseen: bool = False, alias: str = "") -> Presence:
    return Presence(who=who, name=alias or draft.name(who), unseen=unseen)


def enter(draft: Draft, key: str, scene: Scene, arrivals: Iterable[Presence]) -> None:
    """Stores a scene with these characters in it. Each leaves any other of the kind `scene`."""
    arrivals = list(arrivals)
    if scene.kind == "scene":
        leave(draft, *(one.who for one in arrivals), but=key)
    for presence in arrivals:
        scene = scene.joined_by(presence)
    save(draft, key, scene)


def leave(draft: Draft, *leaving: str, but: str = "") -> None:
    """Takes characters out of the scenes where they truly are. An empty scene ends."""
    for key, scene in scenes_of(draft.truth, "scene").items():
        if key != but and (rest := scene.without(*leaving)) != scene:
            # To the table it ends with the last one seen, or it would betray those unseen.
            rest = rest.but(public=rest.public and not all(one.unseen for one in rest.present))
            save(draft, key, rest if rest.present else None)


def save(draft: Draft, key: str, scene: Scene | None, tell: bool = True) -> None:
    """Stores a scene, or with None ends it, and tells each audience what they see change."""
    before = draft.truth.get(SCENES, key)
    draft.put(SCENES, scene, key)
    was, now = _as_seen(draft, before), _as_seen(draft, scene)
    for audience in dict.fromkeys([*was, *now]):
        if was.get(audience) != now.get(audience):
            draft.show(audience, SEEN_SCENES, now.get(audience), key)
            show_faces(draft, audience, _met(was.get(audience), now.get(audience)))
            told_publicly = audience != EVERYONE and (EVERYONE in was or EVERYONE in now)
            if tell and not told_publicly and (news := _news(was.get(audience), now.get(audience))):
                draft.tell(audience, news)
            if tell and audience in was and audience in now and now[audience].kind == "scene":
                for news in _own_news(was[audience], now[audience]):
                    draft.tell(audience, news)


def _as_seen(draft: Draft, scene: Scene | None) -> Mapping[str, SeenScene]:
    if scene is None:
        return {}
    present = [one for one in scene.present if draft.truth.get(CAST, one.who)]
    shared = SeenScene(title=scene.title, place=scene.place, kind=scene.kind, public=scene.public)

    def others(than: str) -> tuple[str, ...]:
        names = (one.name for one in present if not one.unseen and one.who != than)
        return tuple(sorted(names, key=str.casefold))

    seen = {o.who: shared.but(others=others(o.who), me=o.name, unseen=o.unseen) for o in present}
    return seen | ({EVERYONE: shared.but(others=others(""))} if scene.public else {})


def _met(was: SeenScene | None, now: SeenScene | None) -> list[str]:
    """Only in person. The name in a call may be one that the caller wrote on their own card."""
    names = now.others if now and now.kind == "scene" else ()
    return [name for name in names if not (was and name in was.others)]


def _news(was: SeenScene | None, now: SeenScene | None) -> str:
    """The same words whether a scene ends or goes on without them."""
    if now is None:
        return f"“{was.title}” is over{' for you' * bool(was.me)}." if was else ""
    if was is None and now.kind == "call" and not now.unseen:
        return f"You are in Trump contact with {listed(now.others)}."
    if was is None:
        where = f", at {now.place}" if now.place else ""
        there = f" {'With' if now.me else 'There:'} {listed(now.others)}." if now.others else ""
        return f"{capitalised(now.title)}{where}.{there}{' Nobody sees you.' * now.unseen}"
    came = [name for name in now.others if name not in was.others]
    went = [name for name in was.others if name not in now.others]
    moves = ((went, "leaves", "leave"), (came, "arrives", "arrive"))
    return " ".join(
        f"{capitalised(listed(names))} {one if len(names) == 1 else many}."
        for names, one, many in moves
        if names
    )


def _own_news(was: SeenScene, now: SeenScene) -> Iterator[str]:
    """Or a player would go on talking as if still masked or hidden."""
    if was.me != now.me:
        yield f"Those here now know you as {now.me}."
    if was.unseen != now.unseen:
        yield "Nobody sees you now." if now.unseen else "They can see you now."
