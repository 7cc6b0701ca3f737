"""The chronicle: a seat's story so far, and what really happened.

These read a whole story or the whole log, so call them for a download, not for a page. They read
it twice rather than hold it, and their blocks are made as they are read.
"""

import heapq
import re
from collections.abc import Callable, Iterable, Iterator
from datetime import UTC, datetime
from itertools import chain, groupby, takewhile

from kolvir.base.words import listed
from kolvir.core.beliefs import HELD, SECRETS, Belief, Held, beliefs_in, held_about, held_in
from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Block, Grid, Paper, Points, Text
from kolvir.core.cast import CAST
from kolvir.core.events import Event
from kolvir.core.facts import Facts
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Entry, Ruling
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, TRUTH, View, gm_view
from kolvir.features.chronicle.commands import EDITION
from kolvir.features.mend.commands import Mended, mended
from kolvir.features.secrets.commands import secrets_in
from kolvir.sheets.changes import sheet_changes

TRUTH_TITLE = "What really happened"
TALK_TITLE = "All the talk"

Story = Callable[[], Iterable[Event]]
"""Reads one seat's events that stand, the earliest first."""
Log = Callable[[], Iterable[Entry]]
"""Reads the rulings that stand, the earliest first."""


def story_so_far(campaign: str, view: View, story: Story) -> Paper:
    """All that one seat was told, from its view and its story."""
    blocks = chain(_by_day(_in_order(story), lambda event: event.quoted), _knowledge(view))
    title = f"{view.name(view.me)}’s story" if view.me else "The story as everyone knows it"
    return Paper(title, _or_else(blocks, "Nothing has been told yet."), campaign)


def _knowledge(view: View) -> Iterator[Block]:
    if beliefs := beliefs_in(view.facts).values():
        rows = [[one.topic, one.text, one.source, _day(one.learned)] for one in beliefs]
        yield Grid(["About", "What you heard", "From", "When"], rows, "What you know")


def all_the_talk(campaign: str, view: View, story: Story) -> Paper:
    """For the GM: every line that stands, with who truly spoke and who heard it."""

    def annotated(event: Event) -> str:
        true = view.name(event.by)
        behind = f"Truly {true}. " if event.by and true != event.speaker else ""
        heard = listed(_audience(view, who) for who in event.to)
        return event.quoted if event.manner == "note" else f"{event.quoted} ({behind}To {heard}.)"

    blocks = _by_day((event for event in _in_order(story) if event.kind == "said"), annotated)
    return Paper(TALK_TITLE, _or_else(blocks, "Nothing has been said yet."), campaign)


def _or_else(blocks: Iterator[Block], nothing: str) -> Iterator[Block]:
    yield next(blocks, Text(nothing))
    yield from blocks


def _in_order(story: Story) -> Iterator[Event]:
    """A corrected line has its original's time, and goes in its place."""

    def place(event: Event) -> tuple[float, int]:
        return event.at, event.number

    corrected = sorted((event for event in story() if event.is_corrected), key=place)
    others = (event for event in story() if not event.is_corrected)
    yield from heapq.merge(others, corrected, key=place)


def _by_day(story: Iterable[Event], worded: Callable[[Event], str]) -> Iterator[Block]:
    """Scenes, talks and calls run side by side, so a line says where if the last was elsewhere."""
    scene = ""
    for day, events in groupby(story, lambda event: _day(event.at)):
        for nth, event in enumerate(events):
            where = ""
            if event.kind == "said" and (event.scene or not event.private) and event.scene != scene:
                scene = event.scene
                where = f"({event.context if scene else 'To the whole table'}) "
            yield Text(where + worded(event), "" if nth else day)


def asked_besides(ruling: Ruling) -> bool:
    """Whether what was asked holds words that the headline does not."""
    quoted = re.findall("“(.*?)”", ruling.asked, re.DOTALL)
    return any(words not in ruling.headline for words in quoted or [ruling.asked])


def as_published(book: AnyBook, campaign: str, log: Log, edition: str | None) -> Paper | None:
    """What really happened, up to the ruling that published that stored edition."""
    if not edition:
        return None
    replay = _Replay()
    # The first to hold it, since a mended withdrawal brings it back later.
    for entry in log():
        replay.add(entry)
        if any((c.shelf, c.after) == (EDITION.name, edition) for c in entry.ruling.changes):
            return _truth(book, campaign, log, replay.view(entry), entry)
    return None


def what_really_happened(book: AnyBook, campaign: str, log: Log) -> Paper:
    """Up to the latest ruling."""
    replay = _Replay()
    for entry in log():
        replay.add(entry)
    return _truth(book, campaign, log, replay.view(entry), entry)


class _Replay:
    """The facts that some rulings add up to."""

    def __init__(self) -> None:
        self._holders: dict[str, dict[tuple[str, str], str | None]] = {}

    def add(self, entry: Entry) -> None:
        for change in entry.ruling.changes:
            self._holders.setdefault(change.holder, {})[change.shelf, change.key] = change.after

    def view(self, last: Entry) -> View:
        return gm_view({who: Facts().changed(held) for who, held in self._holders.items()}, last.at)


def _truth(book: AnyBook, campaign: str, log: Log, view: View, last: Entry) -> Paper:
    """Made from the rulings up to `last`, so that nothing later can show in it, not even a name."""

    def blocks() -> Iterator[Block]:
        yield from chain(_secrets(view), _other_mistakes(view), _untold(book, view))
        entries = takewhile(lambda entry: entry.number <= last.number, log())
        for day, rulings in groupby(entries, lambda entry: _day(entry.at)):
            for nth, entry in enumerate(rulings):
                yield from _ruling(book, view, entry, "" if nth else day)

    return Paper(TRUTH_TITLE, blocks(), f"{campaign}, from the GM’s log up to {_day(last.at)}")


def _secrets(view: View) -> Iterator[Block]:
    for key, secret in secrets_in(view).items():
        yield Text(secret.truth, f"A secret: {secret.topic}")
        versions = [_version(view, held) for held in held_about(view.facts, key)]
        yield Points(versions or ["Nobody knew."])


def _version(view: View, held: Held) -> str:
    if held.truth is None:
        return f"{view.name(held.who)} knew it{_from(held.belief)}."
    return f"{view.name(held.who)} had a false version{_from(held.belief)}: {held.belief.text}"


def _other_mistakes(view: View) -> Iterator[Block]:
    secrets = view.facts.all(SECRETS)
    rows = [
        [view.name(held.who), held.belief.topic, held.belief.text, held.truth]
        for held in held_in(view.facts).values()
        if held.truth is not None and held.secret not in secrets
    ]
    if rows:
        yield Grid(["Who", "About", "They believed", "The truth"], rows, "Other false beliefs")


def _untold(book: AnyBook, view: View) -> Iterator[Block]:
    """Where a sheet, as its owner was shown it, was not the true one."""
    settings = view.facts.one(book.settings_shelf)
    for who, true in view.facts.all(book.sheet_shelf).items():
        shown = view.of(who).facts.get(book.sheet_shelf, who)
        if shown is None or shown == true:
            continue
        sheets = (book.as_read(view, who, sheet) for sheet in (shown, true))
        told, real = (_sheet_lines(book, settings, sheet) for sheet in sheets)
        row = ["\n".join(x for x in a if x not in b) for a, b in ((told, real), (real, told))]
        if any(row):
            yield Grid(["As it was shown", "As it was"], [row], f"{view.name(who)}’s sheet")


def _sheet_lines(book: AnyBook, settings: Value, sheet: Sheet) -> list[str]:
    described = lines_of(book.describe(sheet, settings))
    notes = (("Story", line) for line in sheet.notes.splitlines() if line.strip())
    return [": ".join(filter(None, line)) for line in (("Name", sheet.name), *described, *notes)]


def _ruling(book: AnyBook, view: View, entry: Entry, title: str) -> Iterator[Block]:
    ruling = entry.ruling
    yield Text(f"{ruling.headline}{_mark(mended(entry, view))}", title)
    asked = [f"Asked: {ruling.asked}"] if asked_besides(ruling) else []
    hearers: dict[str, list[str]] = {}
    for who, words in ruling.tellings.items():
        hearers.setdefault(words, []).append(_audience(view, who))
    told = [f"Told to {listed(names)}: {words}" for words, names in hearers.items()]
    if points := [*asked, *told, *_lies(view, ruling), *_secret_edits(book, view, ruling)]:
        yield Points(points)


def _mark(mark: Mended | None) -> str:
    if mark is None:
        return ""
    how = "it never happened" if mark.put_back else "only its words were taken back"
    return f" (Since mended: {how}.)"


def _secret_edits(book: AnyBook, view: View, ruling: Ruling) -> Iterator[str]:
    """Changes to a true sheet that its owner was not shown at the time."""
    edits = [change for change in ruling.changes if change.shelf == book.sheet_shelf.name]
    if not edits:
        return
    # Someone whose joining was mended has left the cast.
    untold = view.facts.all(CAST).keys() - {c.key for c in edits if c.holder == c.key}
    for change in edits:
        if change.holder == TRUTH and change.key in untold and change.before and change.after:
            sheets = map(book.sheet.model_validate_json, (change.before, change.after))
            before, after = (book.as_read(view, change.key, sheet) for sheet in sheets)
            lines = sheet_changes(book, view.facts.one(book.settings_shelf), before, after)
            yield from (f"Secretly, on {view.name(change.key)}’s sheet. {line}" for line in lines)


def _lies(view: View, ruling: Ruling) -> Iterator[str]:
    for change in ruling.changes:
        if (change.holder, change.shelf) == (TRUTH, HELD.name) and change.after:
            held = Held.model_validate_json(change.after)
            if held.truth is not None:
                believed = f"{view.name(held.who)} believed “{held.belief.text}”"
                yield f"False: {believed} The truth: {held.truth}"


def _audience(view: View, who: str) -> str:
    return "everyone" if who == EVERYONE else view.name(who)


def _from(belief: Belief) -> str:
    return f", from {belief.source}" if belief.source else ""


def _day(moment: float) -> str:
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.day} {day:%B %Y}"
