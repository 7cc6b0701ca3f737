"""What must hold of a data folder after any kill."""

import shutil
import tempfile
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path
from zipfile import ZipFile

from kolvir.core.facts import Facts
from kolvir.core.pages import LOOKS
from kolvir.core.rulings import changed
from kolvir.core.search import SearchTerms
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.store.database import FILE
from kolvir.store.records import StoredPicture
from kolvir.table.campaigns import Campaigns
from kolvir.table.registry import commands_of
from tests.crashing.writers import MARK
from tests.picture_files import opened
from tests.shortcuts import quick_store


@contextmanager
def opened_copy(data):
    """A copy, so that the next server meets the folder just as the kill left it."""
    for backup in data.glob("backups/*.zip"):
        with ZipFile(backup) as packed:
            assert packed.namelist() == [FILE] and not packed.testzip(), "A backup is not whole."
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(data, Path(scratch, "data"))
        with closing(quick_store(copy)) as store:
            yield Campaigns(store)


def marks_in(events):
    return [mark for event in events for mark in MARK.findall(event.words)[:1]]


def heard(acts, audience):
    return [
        act for act in acts if act.to and (audience == TRUTH or {audience, EVERYONE} & {*act.to})
    ]


def standing(acts):
    replaced = {act.replaces for act in acts}
    return [act.words for act in acts if act.words not in replaced]


def check_talk(campaigns, table, writers, audiences, incoming):
    """`incoming` are the words that came by a channel. Gives the acts that took effect."""
    whole = table.story(TRUTH, None)
    names = [table.state.seat_name(seat) for seat in table.state.open_seats()]
    # What was not answered may have been done, and then it must have been done for all.
    there = {*marks_in(whole), *names}
    acts = [act for writer in writers for act in writer.acknowledged]
    acts += [one.unanswered for one in writers if one.unanswered and one.unanswered.words in there]
    invited = [act.words for act in acts if act.verb == "invite-player"]
    assert sorted(filter(MARK.fullmatch, names)) == sorted(invited), "An invitation is amiss."
    for audience in (EVERYONE, *audiences):
        events, own = _events(campaigns, table, audience), heard(acts, audience)
        assert [one.number for one in events] == list(range(1, len(events) + 1))
        found = Counter(mark for mark in marks_in(events) if mark not in {*incoming, *invited})
        wanted = Counter(standing(own))
        assert found == wanted, f"{audience} lacks {wanted - found}, and has {found - wanted}."
        gone = sorted(one.retracts for one in events if one.retracts)
        assert gone == [one.number for one in events if one.is_retracted]
        assert len(gone) == sum(bool(act.replaces) for act in own), "A retraction is amiss."
    assert {*marks_in(whole)} - {*incoming, *invited} == {*standing(heard(acts, TRUTH))}
    assert all(marks_in(whole).count(words) <= 1 for words in incoming), "One counted twice."
    for writer in writers:
        events = _events(campaigns, table, writer.who or TRUTH)
        for read in writer.read:
            now = events[read["n"] - 1]
            is_same = now.kind == read["kind"] and (now.is_retracted or now.words == read["text"])
            assert is_same, f"A number was used again: {read} is now {now}."
    return acts


def _events(campaigns, table, audience):
    with campaigns.store.reading(table.campaign.id) as repo:
        return repo.events.between(audience, 1, repo.events.count(audience, repo.events.last()))


def check_pictures(campaigns, table, writers):
    with campaigns.store.reading(table.campaign.id) as repo:
        stored = {one.id: one for one in repo.pictures.every()}
        uploaded = {one.picture for one in repo.pictures.uploads()}
        named = {event.picture for event in repo.events.every() if event.picture}
    named |= {look.picture for look in table.state.truth.all(LOOKS).values() if look.picture}
    assert named <= uploaded == stored.keys(), "A picture is named and missing, or is nobody's."
    assert all(StoredPicture.of(one.whole, one.small) == one for one in stored.values())
    for writer in writers:
        seat = campaigns.seat(writer.token)
        for picture, size in writer.pictures.items():
            assert opened(seat.picture(picture)).size == size


def check_index(table, writers, audiences):
    """A search finds just what stands in a story, however far the indexing had got."""
    for audience in audiences:
        story = marks_in(table.story(audience, None))
        for start in (f"{writer.name}No" for writer in writers):
            hits = table.finder.in_story(audience, table.state, SearchTerms.typed(start))
            wanted = [mark for mark in story if mark.startswith(start)]
            assert sorted(marks_in(hits)) == sorted(wanted), "The index is not the events’."


def check_log(campaigns, table):
    """Nothing by half: the facts, stories and receipts are what the log adds up to."""
    log = table.log(table.state.latest)[::-1]
    world = changed({}, (change for entry in log for change in entry.ruling.changes))
    for holder in {*world, *table.state.world}:
        added, kept = (sorted(w.get(holder, Facts()).each()) for w in (world, table.state.world))
        assert added == kept, "The facts are not what the log adds up to."
    with campaigns.store.reading(table.campaign.id) as repo:
        events = list(repo.events.every())
        done = [intent for intent in repo.every_intent() if intent.state == "ruled"]
    for audience in {to for entry in log for to in entry.ruling.tellings}:
        told = [e.ruling.tellings[audience] for e in log if audience in e.ruling.tellings]
        assert [one.words for one in events if one.kind == "told" and audience in one.to] == told
    logged = {one.intent for one in log[1:]}
    unlogged = [intent for intent in done if intent.key not in logged]
    assert logged <= {one.key for one in done}
    assert all(commands_of(table.book)[intent.verb].talk for intent in unlogged)
    # A correction has a receipt and new events, under the number of the line that it corrects.
    lines = {one.line for one in events if one.kind == "said"}
    assert len(lines) == sum(intent.verb != "correct-line" for intent in unlogged)
