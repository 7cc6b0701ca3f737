"""The chronicle: a seat's story so far, and what really happened.

These read a whole story or the whole log, so call them for a download, not for a page.
"""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import groupby

from kolvir.core.beliefs import HELD, Belief, Held, beliefs_in, held_in
from kolvir.core.blocks import Block, Grid, Paper, Points, Text
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Ruling
from kolvir.core.views import EVERYONE, TRUTH, View, gm_view
from kolvir.reading.words import listed
from kolvir.store.records import Entry
from kolvir.table.common.publishing import EDITION
from kolvir.table.common.secrets import secrets_in
from kolvir.table.lines import lines_of
from kolvir.table.state import changed
from kolvir.table.story import Told
from kolvir.table.table import Table

TRUTH_TITLE = "What really happened"


def story_so_far(campaign: str, view: View, story: Sequence[Told]) -> Paper:
    """All that one seat was told, from its view and its story (the latest first)."""
    blocks: list[Block] = []
    for day, tellings in groupby(reversed(story), lambda told: _day(told.at)):
        blocks += [Text(told.words, "" if nth else day) for nth, told in enumerate(tellings)]
    if beliefs := beliefs_in(view.facts).values():
        rows = [[one.topic, one.text, one.source, _day(one.learned)] for one in beliefs]
        blocks.append(Grid(["About", "What you heard", "From", "When"], rows, "What you know"))
    title = f"{view.name(view.me)}’s story" if view.me else "The story as everyone knows it"
    return Paper(title, blocks or [Text("Nothing has been told yet.")], campaign)


def truth_so_far(table: Table) -> Paper:
    """For the GM alone: what publishing now would give away."""
    return _truth(table, _standing(table))


def published_truth(table: Table) -> Paper | None:
    """For any seat: the truth up to the moment that the GM published it, if she has."""
    edition = table.view(EVERYONE).facts.stored(EDITION.name, "")
    entries = _standing(table) if edition else []
    # The first ruling to hold this edition, since a mended withdrawal brings it back later.
    for last, entry in enumerate(entries):
        if any((c.shelf, c.after) == (EDITION.name, edition) for c in entry.ruling.changes):
            return _truth(table, entries[: last + 1])
    return None


def _standing(table: Table) -> list[Entry]:
    latest = table.state.latest
    return [entry for entry in reversed(table.log(latest, before=latest + 1)) if not entry.undone]


def _truth(table: Table, entries: Sequence[Entry]) -> Paper:
    """Made from those rulings alone, so that nothing later can show in it, not even a name."""
    world = changed({}, (change for entry in entries for change in entry.ruling.changes))
    view = gm_view(world, entries[-1].at)
    blocks = [*_secrets(view), *_other_mistakes(view), *_untold(table.book, view)]
    for day, rulings in groupby(entries, lambda entry: _day(entry.at)):
        for nth, entry in enumerate(rulings):
            blocks += _ruling(view, entry.ruling, "" if nth else day)
    subtitle = f"{table.campaign.title}, from the GM’s log up to {_day(entries[-1].at)}"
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
        if held.truth is not None and not held.secret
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
        told, real = (
            [": ".join(filter(None, line)) for line in lines_of(book.describe(sheet, settings))]
            for sheet in (shown, true)
        )
        row = ["\n".join(x for x in a if x not in b) for a, b in ((told, real), (real, told))]
        if any(row):
            yield Grid(["As it was shown", "As it was"], [row], f"{view.name(who)}’s sheet")


def _ruling(view: View, ruling: Ruling, title: str) -> Iterator[Block]:
    yield Text(ruling.headline, title)
    hearers: dict[str, list[str]] = {}
    for who, words in ruling.tellings.items():
        hearers.setdefault(words, []).append("everyone" if who == EVERYONE else view.name(who))
    told = [f"Told to {listed(names)}: {words}" for words, names in hearers.items()]
    if points := [*told, *_lies(view, ruling)]:
        yield Points(points)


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
