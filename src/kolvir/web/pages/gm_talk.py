"""The talk as the GM reads it, the box that she writes in, and what she can do with a line."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from kolvir.base.words import capitalised, listed
from kolvir.core.cast import CAST
from kolvir.core.events import Event
from kolvir.core.views import EVERYONE, TRUTH, View
from kolvir.features.talk.scenes import SCENES, Scene
from kolvir.features.talk.speech import CHOSEN, GM_NAME, TABLE
from kolvir.table.state import REMEMBERED
from kolvir.web.page import Context, Page
from kolvir.web.pages.actions import attempt
from kolvir.web.pages.gm_scenes import people_in, running
from kolvir.web.pages.log import PAGE, whole_number
from kolvir.web.panels.panel import Panel
from kolvir.web.pickers import THRONG
from kolvir.web.story import Story, formatted, reading_order
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

ONLY = "_only"
"""In the address: the scene that the talk is narrowed to."""


@dataclass(frozen=True)
class _Line(Event):
    """All the events of one utterance or ruling, since each audience may have its own."""

    versions: tuple[Event, ...] = ()
    """What the ruling told others."""


class _Truth(NamedTuple):
    """What the GM knows of a line and its hearers do not."""

    speaker: str
    """Empty if they spoke under their own name."""
    hearers: str
    versions: tuple[tuple[str, str], ...]


def _names(view: View, audiences: Sequence[str]) -> str:
    return "everyone" if EVERYONE in audiences else listed(sorted(map(view.name, audiences)))


def _reaches_a_player(view: View, told: Event) -> bool:
    members = (view.facts.get(CAST, who) for who in told.to)
    return EVERYONE in told.to or any(one and one.played and not one.retired for one in members)


def _merged(view: View, events: Sequence[Event]) -> Event:
    first, *others = events
    if not others:
        return first
    if first.kind == "told":
        first, *others = sorted(events, key=lambda one: not _reaches_a_player(view, one))
        return _Line(**vars(first), versions=tuple(others))
    # The speaker's own copy has their true name, and the others the one that they went by.
    worn = next((one for one in events if one.to != (one.by,)), first)
    heard = tuple(who for one in events for who in one.to)
    meant = first.context if worn.by in heard else ", ".join(one.context for one in events)
    return replace(worn, to=heard, context=meant if worn.manner == "whisper" else worn.context)


def _belongs(one: Event, key: str, scene: Scene | None) -> bool:
    """Whispers and rulings have no scene, and go with the one that their hearers are in now."""
    if one.scene or scene is None or scene.kind != "scene":
        return one.scene == key
    return any(map(scene.presence, one.to)) or (scene.public and EVERYONE in one.to)


def _select(viewer: Viewer, query: Query, story: Sequence[Event]) -> Sequence[Event]:
    if key := query.get(ONLY):
        scene = viewer.view.facts.get(SCENES, key)
        story = [one for one in story if _belongs(one, key, scene)]
    lines: dict[object, list[Event]] = {}
    for one in reversed(story):
        # Speech has no ruling, and two who overhear one line may catch different words.
        same = (one.line, one.manner, one.words) if one.kind == "said" else one.ruling
        lines.setdefault(same, []).append(one)
    return [_merged(viewer.view, events) for events in reversed(lines.values())]


def _truth(viewer: Viewer, one: Event) -> _Truth:
    view = viewer.view
    name = capitalised(view.name(one.by)) if one.by else one.speaker
    hearers = [who for who in one.to if who != one.by]
    versions = one.versions if isinstance(one, _Line) else ()
    return _Truth(
        name if name != one.speaker else "",
        _names(view, hearers) or "nobody else",
        tuple((_names(view, other.to), other.words) for other in versions),
    )


_STORY = Story(actions="gm-line.html", extra=_truth, select=_select)


def _a_window_of(story: Sequence[Event]) -> Sequence[Event]:
    """The latest events: those of a window of lines, and of the line before it."""
    lines = set()
    for count, one in enumerate(story):
        if not one.is_corrected:
            lines.add((one.line, one.ruling))
        if len(lines) > _STORY.window + 1:
            return story[:count]
    return story


def latest(viewer: Viewer, query: Query) -> Context:
    story = viewer.recent_story if query.get(ONLY) else _a_window_of(viewer.recent_story)
    context = _STORY.context(viewer, query, story, _STORY.window)
    # A quiet scene's earlier lines may all have left the memory.
    return {**context, "earlier": "story"} if viewer.last_event > REMEMBERED else context


def _label(view: View, scene: Scene) -> str:
    names = listed(one.name for one in people_in(view, scene) if one.guise != "unseen")
    return {"scene": scene.title, "call": f"Call: {names}", "talk": f"Talk: {names}"}[scene.kind]


def narrowing(viewer: Viewer, query: Query) -> Context:
    view, only = viewer.view, query.get(ONLY, "")
    labels = {key: _label(view, scene) for key, scene in running(view).items()}
    if only:
        labels.setdefault(only, "One that is over")
    return {"labels": labels, "only": only}


def box(viewer: Viewer, query: Query) -> Context:
    view, scenes = viewer.view, running(viewer.view)
    # Among several scenes she must say which, and one that is over gives way to no other.
    proper = [key for key, scene in scenes.items() if scene.kind == "scene"]
    usual = TABLE if not proper else proper[0] if len(proper) == 1 else ""
    aim = query.get(ONLY) or usual
    there = {one.who for one in scenes[aim].present} if aim in scenes else set()
    cast = view.cast()
    players = view.players()
    speakers = sorted(cast, key=lambda who: (who not in there, who in players))
    if is_throng := len(cast) > THRONG:
        # Of hundreds, only those in a scene have a button.
        likely = {one.who for scene in scenes.values() for one in scene.present}
        speakers = [who for who in speakers if who in likely]
    return {
        "is_throng": is_throng,
        "scenes": [(k, _label(view, s), s, people_in(view, s)) for k, s in scenes.items()],
        "aim": aim,
        "speakers": {who: cast[who] for who in speakers},
        "passer_by": Panel("gm-passer-by.html", fill=_passer_by),
        "table": TABLE,
        "chosen": CHOSEN,
    }


def _passer_by(viewer: Viewer, query: Query) -> Context:
    """The last who spoke may have more to say."""
    said = (one for one in viewer.recent_story if one.kind == "said" and one.manner != "note")
    names = (one.speaker for one in said if not one.by)
    return {"name": next((name for name in names if name != GM_NAME), "A passer-by")}


def _story(viewer: Viewer, query: Query) -> Context:
    skip, count = whole_number(query, "skip"), whole_number(query, "lines", PAGE)
    limit, lines = skip + 2 * count + 1, list[Event]()
    while viewer.last_event and len(lines) <= count:
        story = viewer.story(limit)
        lines = list(_select(viewer, query, story[skip:]))
        if len(story) < limit:
            break
        limit *= 4
    return {
        "lines": _STORY.lines(viewer, reading_order(lines), count),
        "earlier": sum(one.number > lines[count].number for one in story) if lines[count:] else 0,
        "narrowing": narrowing(viewer, query),
    }


def _said(viewer: Viewer, query: Query) -> Context:
    view = viewer.view
    events = viewer.desk.table.stories.line(TRUTH, whole_number(query, "number"))
    if not events:
        return {"line": None}
    line, heard = events[0], {who for one in events for who in one.to}
    deaf = {} if EVERYONE in heard else {w: n for w, n in view.cast().items() if w not in heard}
    return {
        "line": line,
        "words": formatted(line.words),
        "truth": _truth(viewer, replace(line, to=tuple(heard))),
        "deaf": {who: name for who, name in deaf.items() if who != line.by},
        "attempt": attempt(view.acting_for(line.by), viewer.book) if line.by in view.cast() else "",
    }


PAGES = (
    Page("story", "Talk", "gm-story.html", _story, menu="more"),
    Page("said", "A line", "gm-said.html", _said, passing=True),
)
