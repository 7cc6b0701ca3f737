"""Who has Stuff, and what adds to the count of Bad Stuff."""

import pytest

from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.auction.buy_ups import PlaceOnLadder
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.condition import CONDITIONS
from kolvir.books.diceless.play.shooting import OpenFire
from kolvir.books.diceless.sheet import SHEETS
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.recasting import Recast
from kolvir.web.pages.prints import print_named
from kolvir.web.viewer import viewer_of
from tests.diceless.fighters import called, sheet, works
from tests.visiting import Parsed, Visitor

BENEDICT = {"psyche": 40, "strength": 55, "endurance": 70, "warfare": 200, "powers": ["Pattern"]}


def is_hit(game, who, **fire):
    game.gm(OpenFire(target=who, **fire))
    hit = bool(game.truth.one(CONDITIONS, who).wounds)
    game.undo()
    game.table.set_aside(game.table.state.waiting[0].key)
    return hit


def test_only_a_players_character_takes_stuff_from_the_balance(game):
    benedict = game.add(sheet("Benedict", **BENEDICT), played=False)
    assert not is_hit(game, benedict, aim="Amber")
    assert all(works(game.act(benedict, Attempt(words="I ride."))) for _ in range(3))
    game.gm(Recast(who=benedict, played=True))
    assert is_hit(game, benedict)


@pytest.mark.parametrize("page", ["cast", "character?who={}", "builder?who={}", "find?q=315"])
def test_no_page_gives_an_npc_a_budget_or_bad_stuff(game, page):
    benedict = game.add(sheet("Benedict", **BENEDICT), played=False)
    text = Parsed(Visitor(game, game.seat()).get(f"/page/{page.format(benedict)}").text).text
    assert not any(words in text for words in ("315 Bad", "315 points", "of 100"))


def test_an_npcs_printed_sheet_has_zero_stuff(game):
    benedict = game.add(sheet("Benedict", **BENEDICT), played=False)
    viewer = viewer_of(game.seat_object(game.seat()), "")
    for key in (f"sheet-{benedict}", "kit"):
        paper = next(
            paper for paper in print_named(viewer, key).papers() if paper.title == "Benedict"
        )
        assert ("Stuff", "Zero") in paper.blocks[0].figures


@pytest.mark.parametrize("stated", [None, 0, -1])
def test_placing_an_npc_on_a_ladder_costs_no_stuff(game, stated):
    game.gm(RecordBids(table="Name,Warfare\nAnsel,40\n"))
    if stated is None:
        game.gm(QuickNpc(name="Guard", number=0))
    else:
        game.add(sheet("Guard", stuff=stated), played=False)
    guard = game.view().named("Guard")
    game.gm(PlaceOnLadder(who=guard, attribute="warfare", points=40))
    assert game.truth.need(SHEETS, guard).stuff == stated
    assert is_hit(game, guard, aim="Amber") == (stated == -1)


@pytest.mark.parametrize(
    ("words", "calls"),
    [("I say hello.", {}), ("“Well met.”", {}), ("Good evening, all.", {"ability": "speech"})],
)
def test_speech_cannot_fail_and_piles_up_no_bad_stuff(game, words, calls):
    me = game.add(sheet(stuff="10 bad"))
    for _ in range(3):
        assert called(game.act(me, Attempt(words=words), calls)) == {"ability": "speech"}
    assert game.truth.one(CONDITIONS, me).ill_luck == 0
