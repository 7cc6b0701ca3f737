"""The chronicle: a seat's story so far, and what really happened.

These read a whole story or the whole log, so call them for a download, not for a page.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from kolvir.base.words import listed
from kolvir.core.beliefs import HELD, SECRETS, Belief, Held, beliefs_in, held_in
from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Block, Grid, Paper, Points, Text
from kolvir.core.cast import CAST
from kolvir.core.events import Event
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Entry, Ruling, changed
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, TRUTH, View, gm_view
from kolvir.features.chronicle.commands import EDITION
from kolvir.features.mend.commands import Mended, mended
from kolvir.features.secrets.commands import secrets_in
from kolvir.sheets.changes import sheet_changes

TRUTH_TITLE = "What really happened"
TALK_TITLE = "All the talk"


def story_so_far(campaign: str, view: View, story: Sequence[Event]) -> Paper:
    """All that one seat was told, from its view and its story (the latest first)."""
    blocks = _by_day(story, lambda event: event.quoted)
    if beliefs := beliefs_in(view.facts).values():
        rows = [[one.topic, one.text, one.source, _day(one.learned)] for one in beliefs]
        blocks.append(Grid(["About", "What you heard", "From", "When"], rows, "What you know"))
    title = f"{view.name(view.me)}’s story" if view.me else "The story as everyone knows it"
    return Paper(title, blocks or [Text("Nothing has been told yet.")], campaign)


def all_the_talk(campaign: str, view: View, story: Sequence[Event]) -> Paper:
    """For the GM: every line that stands, with who truly spoke and who heard it."""

    def annotated(event: Event) -> str:
        true = view.name(event.by)
        behind = f"Truly {true}. " if event.by and true != event.speaker else ""
        heard = listed("everyone" if who == EVERYONE else view.name(who) for who in event.to)
        return event.quoted if event.manner == "note" else f"{event.quoted} ({behind}To {heard}.)"

    blocks = _by_day([event for event in story if event.kind == "said"], annotated)
    return Paper(TALK_TITLE, blocks or [Text("Nothing has been said yet.")], campaign)


def _by_day(story: Sequence[Event], worded: Callable[[Event], str]) -> list[Block]:
    """Scenes, talks and calls run side by side, so a line says where if the last was elsewhere."""
    blocks: list[Block] = []
    scene = ""
    # A corrected line has its original's time.
    in_order = sorted(story, key=lambda event: (event.at, event.number))
    for day, events in groupby(in_order, lambda event: _day(event.at)):
        for nth, event in enumerate(events):
            where = ""
            if event.kind == "said" and (event.scene or not event.private) and event.scene != scene:
                scene = event.scene
                where = f"({event.context if scene else 'To the whole table'}) "
            blocks.append(Text(where + worded(event), "" if nth else day))
    return blocks


def asked_besides(ruling: Ruling) -> bool:
    """Whether what was asked holds words that the headline does not."""
    quoted = re.findall("“(.*?)”", ruling.asked, re.DOTALL)
    return any(words not in ruling.headline for words in quoted or [ruling.asked])


def up_to_publication(entries: Sequence[Entry], edition: str) -> Sequence[Entry]:
    """The standing rulings up to the one that published that stored edition."""
    # The first to hold it, since a mended withdrawal brings it back later.
    for last, entry in enumerate(entries):
        if any((c.shelf, c.after) == (EDITION.name, edition) for c in entry.ruling.changes):
            return entries[: last + 1]
    return ()


def what_really_happened(book: AnyBook, campaign: str, entries: Sequence[Entry]) -> Paper:
    """Made from those rulings alone, so that nothing later can show in it, not even a name."""
    world = changed({}, (change for entry in entries for change in entry.ruling.changes))
    view = gm_view(world, entries[-1].at)
    blocks = [*_secrets(view), *_other_mistakes(view), *_untold(book, view)]
    for day, rulings in groupby(entries, lambda entry: _day(entry.at)):
        for nth, entry in enumerate(rulings):
            blocks += _ruling(book, view, entry, "" if nth else day)
    subtitle = f"{campaign}, from the GM’s log up to {_day(entries[-1].at)}"
    return Paper(TRUTH_TITLE, blocks, subtitle)


def _secrets(view: View) -> Iterator[Block]:
    beliefs = held_in(view.facts).values()
    for key, secret in secrets_in(view).items():
        yield Text(secret.truth, f"A secret: {secret.topic}")
        versions = [_version(view, held) for held in beliefs if held.secret == key]
        yield Points(versions or ["Nobody knew."])


def _version(view: View, held: Held) -> str:
    if held.truth is None:
        return f"{view.name(held.who)} knew it{_from(held.belief)}."
    return f"{view.name(held.who)} had a false version{_from(held.belief)}: {held.belief.text}"


def _other_mistakes(view: View) -> Iterator[Block]:
    rows = [
        [view.name(held.who), held.belief.topic, held.belief.text, held.truth]
        for held in held_in(view.facts).values()
        if held.truth is not None and held.secret not in view.facts.all(SECRETS)
    ]
    if rows:
        yield Grid(["Who", "About", "They believed", "The truth"], rows, "False impressions")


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
        hearers.setdefault(words, []).append("everyone" if who == EVERYONE else view.name(who))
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
    # Someone whose joining was mended has left the cast.
    untold = view.facts.all(CAST).keys() - {c.key for c in edits if c.holder == c.key}
    for change in edits:
        if change.holder == TRUTH and change.key in untold and change.before and change.after:
            sheets = map(book.sheet.model_validate_json, (change.before, change.after))
            before, after = (book.as_read(view, change.key, sheet) for sheet in sheets)
            lines = sheet_changes(book, view.facts.one(book.settings_shelf), before, after)
            yield from (f"Untold, on {view.name(change.key)}’s sheet. {line}" for line in lines)


def _lies(view: View, ruling: Ruling) -> Iterator[str]:
    for change in ruling.changes:
        if (change.holder, change.shelf) == (TRUTH, HELD.name) and change.after:
            held = Held.model_validate_json(change.after)
            if held.truth is not None:
                believed = f"{view.name(held.who)} believed “{held.belief.text}”"
                yield f"False: {believed} The truth: {held.truth}"


def _from(belief: Belief) -> str:
    return f", from {belief.source}" if belief.source else ""


def _day(moment: float) -> str:
    day = datetime.fromtimestamp(moment, UTC)
    return f"{day.day} {day:%B %Y}"
