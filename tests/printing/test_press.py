"""Prints take turns in processes of their own, and a long one comes in volumes."""

import asyncio
import subprocess
import sys
import threading
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from starlette.requests import ClientDisconnect

from kolvir.api.spooling import spooled
from kolvir.base.errors import TooFast
from kolvir.core.block_text import lines_of
from kolvir.core.blocks import Card, Cards, Grid, Paper, Points, Text
from kolvir.features.chronicle.commands import PublishTruth, WithdrawTruth
from kolvir.features.talk.commands import Narrate
from kolvir.printing import press, print_run, typesetter, volumes
from kolvir.printing.pdf import of_papers
from kolvir.printing.print_run import Dropped, PrintRun
from kolvir.web.routes import prints
from tests.loops import run_apart
from tests.printing.reading import pages, squeezed, text_of
from tests.visiting import Parsed, Visitor, links_in, web

SLEEPER = [sys.executable, "-c", "import time; time.sleep(60)"]
WORDS = st.text("ab \n", max_size=300)
BLOCKS = st.one_of(
    WORDS.map(Text),
    st.lists(WORDS, max_size=6).map(Points),
    st.lists(st.tuples(WORDS), max_size=6).map(lambda rows: Grid([], rows)),
    st.lists(WORDS.map(Card), max_size=6).map(Cards),
)


class Steps:
    """Stands for a print of so many steps, each of which waits for the gate."""

    def __init__(self, name, count, gate, taken):
        self.name, self.left, self.gate, self.taken, self.whole = name, count, gate, taken, None

    def step(self, is_wanted):
        assert self.gate.wait(30)
        if not is_wanted():
            raise Dropped
        self.taken.append(self.name)
        self.left -= 1
        self.whole = not self.left


@pytest.fixture
def shop():
    shop = SimpleNamespace(now=0, gate=threading.Event(), taken=[])
    shop.press = press.Press(lambda: shop.now)

    def start(seat, name, count=1, is_held=False):
        run = Steps(name, count, shop.gate, shop.taken)
        return shop.press.start(seat, name, name, run, is_held)

    shop.start = start
    yield shop
    shop.gate.set()
    shop.press.close()


@pytest.fixture
def game(sitting, monkeypatch):
    monkeypatch.setattr(prints, "_QUICK", 0)
    game = sitting("nobles")
    game.ansel = game.add(game.book.sheet(name="Ansel"))
    game.player = Visitor(game, game.seat(game.ansel))
    yield game
    web(game).state.press.close()


def watch(visitor, what):
    """Asks as a browser does, and gives the address of its progress."""
    address = f"{visitor.base}/print/a4?what={what}&watch=yes"
    return visitor.client.get(address, headers={"Accept": "text/html"}).headers["location"]


def offers_to_print_again(page):
    return any("/print/a4" in link for link in links_in(page.text))


def once_ended(visitor, address):
    for job in list(web(visitor.game).state.press._jobs.values()):
        job.ended.result(120)
    return Parsed(visitor.client.get(address).text)


@given(st.lists(st.lists(BLOCKS, max_size=4), max_size=3), st.booleans(), st.integers(1, 2000))
def test_volumes_lose_no_letter_and_keep_the_order(works, bound, most):
    def letters(papers):
        return squeezed("".join(line for one in papers for _, line in lines_of(one.blocks)))

    papers = [Paper("A", blocks, bound=bound) for blocks in works]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(volumes, "LETTERS", most)
        cut = list(volumes.volumes(papers))
    assert "".join(map(letters, cut)) == letters(papers)


def test_a_story_is_cut_at_the_stated_limit():
    # With its 100 for a paragraph each weighs 2,000, so 1,000 make the 2,000,000 of a volume.
    # The heading weighs 105, which is 21 words.
    story = [Text("word " * 359, "A day"), *[Text("word " * 380)] * 2499]
    cut = volumes.volumes([Paper("Story", story, bound=True)])
    assert len(next(cut)[0].blocks) == 1000
    (second,), (third,) = cut
    assert (len(second.blocks), len(third.blocks)) == (1000, 500)
    assert second.blocks[0].title == "A day, continued"


def test_sheets_fill_only_a_part_of_a_volume():
    # Twice its 4,875 letters and 250 more is 10,000, so 120 make the 1,200,000 allowed for sheets.
    sheets = [Paper("Ansel", [Text("word " * 975)], ruled=True)] * 150
    assert [len(volume) for volume in volumes.volumes(sheets)] == [120, 30]


def test_progress_counts_the_volumes_and_they_are_fetched_apart_or_as_one(game, monkeypatch):
    monkeypatch.setattr(volumes, "LETTERS", 2000)
    for word in ("first ", "later "):
        game.gm(Narrate(words=word * 200))
    said, step = [], PrintRun.step
    monkeypatch.setattr(
        PrintRun, "step", lambda run, *a: said.append(run.progress) or step(run, *a)
    )
    address = watch(game.player, "chronicle-story")
    links = [link for link in once_ended(game.player, address).links if "volume=" in link]
    whole, one, two = (game.player.client.get(link).content for link in links)
    assert [words.split()[0] for words in said] == ["Waiting", "Setting", "Setting", "Binding"]
    assert "2 of 2" in said[2]
    assert text_of(whole) == text_of(one) + text_of(two)
    assert (text_of(one).count("first"), text_of(two).count("later")) == (200, 200)
    assert "volume2of2" in squeezed(pages(two)[0].extract_text()).lower()
    assert text_of(two).endswith(str(len(pages(whole))))
    assert game.player.client.get(f"{address}&volume=3").status_code == 404
    # A program gets every volume in one PDF.
    assert game.player.get("/print/a4", what="chronicle-story").content == whole


def test_a_print_is_its_seat_s_alone_and_goes_when_the_truth_is_withdrawn(game):
    game.gm(PublishTruth())
    address = watch(game.player, "chronicle-truth")
    once_ended(game.player, address)
    assert game.player.client.get(f"{address}&volume=0").content.startswith(b"%PDF")
    other = Visitor(game, game.seat(game.add(game.book.sheet(name="Mirelle"))))
    assert offers_to_print_again(other.get("/printing/a4", what="chronicle-truth", volume=0))
    game.gm(WithdrawTruth())
    assert game.player.client.get(f"{address}&volume=0").status_code == 404


def test_waiting_looks_the_same_whatever_is_ahead_and_holds_up_no_tap(game, monkeypatch):
    gate, seen = threading.Event(), []
    monkeypatch.setattr(PrintRun, "step", lambda *_: gate.wait(30))
    for ahead in ([], ["kit", "chronicle-proof"]):
        for what in ahead:
            watch(Visitor(game, game.seat()), what)
        address = watch(game.player, "chronicle-story")
        seen.append(game.player.client.get(address).content)
        assert Visitor(game, game.seat()).send(Narrate(words=f"{ahead}")).status_code == 200
        game.player.client.post(address)
        stopped = game.player.client.get(address)
        assert offers_to_print_again(stopped) and "stopped" in stopped.text
    gate.set()
    assert seen[0] == seen[1]


@pytest.mark.parametrize("hangs", [False, True])
def test_a_typesetter_that_crashes_or_hangs_is_reported(game, monkeypatch, hangs):
    monkeypatch.setattr(print_run, "_COMMAND", SLEEPER if hangs else [sys.executable, "-c", "1/0"])
    monkeypatch.setattr(typesetter, "MOST_SECONDS", 0.1 if hangs else 60)
    words = print_run.HUNG if hangs else print_run.CRASHED
    answer = game.player.get("/print/a4", what="chronicle-story")
    assert answer.status_code == 503
    assert words in answer.text
    assert words in once_ended(game.player, watch(game.player, "chronicle-story")).text


def test_dropping_a_print_ends_its_typesetter(monkeypatch):
    children, popen = [], subprocess.Popen
    monkeypatch.setattr(print_run, "_COMMAND", SLEEPER)
    monkeypatch.setattr(
        subprocess, "Popen", lambda *a, **k: children.append(popen(*a, **k)) or children[-1]
    )
    run = PrintRun(of_papers([Paper("A", [])], "a4"))
    run.step()
    with pytest.raises(Dropped):
        run.step(lambda: False)
    assert children[0].poll() not in (None, 0)


def test_a_sheet_takes_its_turn_between_two_volumes(shop):
    story, _ = shop.start("ada", "story", 3), shop.start("bram", "sheet")
    shop.gate.set()
    story.ended.result(30)
    assert shop.taken == ["story", "sheet", "story", "story"]


def test_a_seat_has_six_prints_at_most(shop):
    jobs = [shop.start("ada", number) for number in range(6)]
    with pytest.raises(TooFast):
        shop.start("ada", "seventh")
    shop.start("bram", "own")
    again = shop.start("ada", 5)
    shop.gate.set()
    again.ended.result(30)
    assert shop.taken == [0, 1, 2, 3, 4, "own", 5]
    shop.start("ada", "seventh")
    assert (shop.press.look("ada", 0), shop.press.look("ada", 1)) == (None, jobs[1])


def test_a_print_that_nobody_looks_at_is_dropped(shop):
    shop.start("ada", "left")
    shop.start("bram", "watched")
    held = shop.start("cleo", "held", is_held=True)
    shop.now = 40
    shop.press.look("bram", "watched")
    shop.now = 50
    shop.gate.set()
    held.ended.result(30)
    assert shop.taken == ["watched", "held"]
    shop.now = 40 + 601
    assert shop.press.look("bram", "watched") is None


def test_a_download_whose_asker_has_gone_is_never_written():
    gate, written = threading.Event(), []

    def asker(is_gone):
        return SimpleNamespace(is_disconnected=lambda: asyncio.sleep(0, is_gone))

    async def ask():
        first = asyncio.create_task(spooled(asker(False), lambda _: gate.wait(30), "text/plain"))
        await asyncio.sleep(0)
        with pytest.raises(ClientDisconnect):
            await spooled(asker(True), written.append, "text/plain")
        gate.set()
        for answer in (await first, await spooled(asker(False), lambda _: None, "text/plain")):
            assert [chunk async for chunk in answer.body_iterator] == []

    run_apart(ask())
    assert written == []
