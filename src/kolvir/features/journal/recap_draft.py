"""The first draft of a recap, from what the whole table was told and heard in one evening."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal, NamedTuple

from kolvir.base.words import capitalised, listed
from kolvir.core.events import Event
from kolvir.core.pages import LOOKS, PAGES
from kolvir.core.rulings import Entry
from kolvir.core.views import EVERYONE, View
from kolvir.features.journal.shelves import SHELVES, Evening
from kolvir.features.mend.commands import MENDED, mended
from kolvir.features.talk.scenes import SEEN_SCENES, SeenScene

MOST_QUOTED = 3
"""Spoken lines in a scene."""
MOST_POINTS = 20
"""Tellings in a scene."""
_WIDTH = 280
_NO_PART_OF_THE_STORY = {MENDED.name, *(shelf.name for shelf in SHELVES)}
_REVEALED = {PAGES.name, LOOKS.name}
"""A ruling that changes only these counts as narration, so a run of them is not cut short."""


class _Point(NamedTuple):
    kind: Literal["narration", "outcome", "speech"]
    words: str


@dataclass
class _Section:
    title: str = ""
    present: dict[str, None] = field(default_factory=dict)
    points: list[_Point] = field(default_factory=list)


def draft_recap(view: View, evening: Evening, log: Iterable[Entry], story: Iterable[Event]) -> str:
    """`view` is the GM's, and `story` the table's. Both lists may reach beyond the evening."""
    rulings = [one for one in log if not one.undone and not mended(one, view)]
    said = [one for one in story if one.kind == "said" and one.manner in ("say", "act")]
    ended = float("inf") if evening.ended is None else evening.ended
    happened: list[Entry | Event] = [*rulings, *said]
    during = (one for one in happened if evening.began <= one.at <= ended)
    in_order = sorted(during, key=lambda one: (one.at, isinstance(one, Event), one.number))
    return "\n\n".join(part for section in _sections(in_order) for part in _written(section))


def _sections(happened: Iterable[Entry | Event]) -> list[_Section]:
    sections = [_Section()]
    scenes: dict[str, _Section] = {}

    def scene_at(key: str, title: str) -> _Section:
        if key not in scenes:
            scenes[key] = _Section(title)
            sections.append(scenes[key])
        return scenes[key]

    for one in happened:
        if isinstance(one, Event):
            section = scene_at(one.scene, one.context) if one.scene else sections[-1]
            section.present[one.speaker] = None
            words = f"{one.speaker}: “{one.words}”" if one.manner == "say" else one.quoted
            section.points.append(_Point("speech", words))
            continue
        public = [change for change in one.ruling.changes if change.holder == EVERYONE]
        moves = [change for change in public if change.shelf == SEEN_SCENES.name]
        for change in moves:
            if change.after:
                scene = SeenScene.model_validate_json(change.after)
                title = f"{scene.title}, at {scene.place}" if scene.place else scene.title
                scene_at(change.key, title).present |= dict.fromkeys(scene.others)
            elif scenes.pop(change.key, None) is sections[-1]:
                sections.append(_Section("Afterwards"))
        words = one.ruling.tellings.get(EVERYONE, "")
        is_story = all(change.shelf not in _NO_PART_OF_THE_STORY for change in one.ruling.changes)
        # A scene's heading says who came and went, unless something else moved them.
        if words and is_story and not (moves and moves == public):
            is_outcome = any(change.shelf not in _REVEALED for change in public)
            sections[-1].points.append(_Point("outcome" if is_outcome else "narration", words))
    return sections


def _written(section: _Section) -> Iterator[str]:
    points = [f"- {_cut(point.words)}" for point in _condensed(section.points)]
    if section.title and (points or section.present):
        yield f"## {capitalised(_cut(section.title))}"
    if section.present:
        yield f"With {listed(sorted(section.present, key=str.casefold))}."
    if points:
        yield "\n".join(points)


def _condensed(points: list[_Point]) -> list[_Point]:
    """Keeps the longest speeches, and of a run of outcomes such as a fight its start and end."""
    speeches = (point for point in dict.fromkeys(points) if point.kind == "speech")
    quoted = sorted(speeches, key=lambda point: -len(point.words))[:MOST_QUOTED]
    kept: list[_Point] = []
    rest = (point for point in points if point.kind != "speech" or point in quoted)
    for kind, group in groupby(rest, lambda point: point.kind):
        run = list(group)
        kept += [run[0], *run[1:][-2:]] if kind == "outcome" else run
    kept = list(dict.fromkeys(kept))
    told = [point for point in kept if point.kind != "speech"]
    middle = sorted(told[1:-1], key=lambda point: -len(point.words))
    slight = set(middle[MOST_POINTS - 2 :])
    return [point for point in kept if point not in slight]


def _cut(words: str) -> str:
    # A line without a stop, such as a page's title, would run into the next.
    line = " ".join(re.sub(r"(?<=\w)\n", ". ", words.strip()).split())
    return line if len(line) <= _WIDTH else f"{line[:_WIDTH].rsplit(' ', 1)[0]}…"
