"""A sheet that is sent is a change to the one that its sender saw."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.books.diceless.play.auction.buy_ups import BuyUp
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.sheet import Attribute, Character, Contribution, Holding, Item, Level
from kolvir.books.fudge.play import advancement
from kolvir.books.fudge.sheet import FudgeSheet, Trait
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.merge import merge, merge_sheet
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.visiting import Visitor, parsed

AXE, RING = Item(name="Axe", cost=2), Item(name="Ring", cost=1)


@pytest.fixture
def game(sitting):
    """Eve has bid 10 for Warfare, and there is a rung at 25."""
    game = sitting("diceless")
    game.gm(RecordBids(table="Name,Psyche,Strength,Endurance,Warfare\nEve,1,1,1,10\nMax,2,2,2,25"))
    game.eve = game.view().named("Eve")
    return game


def true(game, who=None):
    return game.truth.need(game.book.sheet_shelf, who or game.eve)


def known(game, who=None):
    who = who or game.eve
    return game.view(who).facts.need(game.book.sheet_shelf, who)


def submit(game, **changes):
    return game.send(game.eve, SubmitSheet(sheet=known(game).but(**changes)))


def builder(visitor, **query):
    forms = parsed(visitor.get("/page/builder", **query).text).forms
    return next(form for form in forms if form.action.endswith("-sheet")).untouched


@pytest.mark.parametrize("order", [1, -1])
def test_a_waiting_sheet_does_not_undo_a_buy_up(game, order):
    keys = [game.send(game.eve, BuyUp(attribute="warfare", points=25)), submit(game, notes="Poet.")]
    assert [game.accept(key).warnings for key in keys[::order]] == [(), ()]
    for sheet in (true(game), known(game)):
        assert (sheet.warfare.points, sheet.notes) == (25, "Poet.")


@pytest.mark.parametrize("told", ["all", "gains", "advanced"])
def test_nor_an_award(game, told):
    key = submit(game, items=(AXE,))
    game.gm(AwardPoints(points=10, to=(game.eve,)), calls={f"{game.eve}-told": told})
    budget_as_told = known(game).budget
    assert game.accept(key).warnings == ()
    assert (true(game).budget, true(game).items) == (110, (AXE,))
    assert (known(game).budget, known(game).items) == (budget_as_told, (AXE,))


def test_nor_a_fudge_gift_points_or_debt(sitting):
    game = sitting("fudge")
    ada = game.add(FudgeSheet(name="Ada", budget=0))
    key = game.send(ada, SubmitSheet(sheet=known(game, ada).but(notes="Poet.")))
    game.gm(advancement.AwardPoints(to=(ada,), fudge_points=3, character_points=1))
    gift = Trait(name="Shapeshifting", level="Great")
    game.gm(EditSheet(who=ada, sheet=true(game, ada).but(intrinsics=(gift,))))
    game.gm(advancement.AllowDebt(who=ada))
    before = true(game, ada)
    assert before.debt and (before.earned, before.earned_fudge_points) == (1, 3)
    assert game.accept(key).warnings == ()
    assert true(game, ada) == known(game, ada) == before.but(notes="Poet.")


@pytest.mark.parametrize("by_gm", [False, True])
def test_a_builder_that_was_drawn_before_a_ruling_does_not_undo_it(game, by_gm):
    visitor = Visitor(game, game.seat(None if by_gm else game.eve))
    form = builder(visitor, who=game.eve)
    game.act(game.eve, BuyUp(attribute="warfare", points=25))
    visitor.post("/" + form["_path"][0], form | {"sheet.notes": "Poet."}).raise_for_status()
    if not by_gm:
        game.accept()
    assert (true(game).warfare.points, true(game).notes) == (25, "Poet.")


@pytest.mark.parametrize(("replace", "notes"), [("yes", "Hers."), ("no", "The GM’s.")])
def test_where_both_changed_one_part_she_is_warned_and_chooses(game, replace, notes):
    key = submit(game, notes="Hers.", items=(AXE,))
    game.gm(EditSheet(who=game.eve, sheet=true(game).but(notes="The GM’s.")))
    (warning,) = game.accept(key, calls={"replace": replace}).warnings
    assert "The GM’s." in warning
    assert (true(game).notes, true(game).items) == (notes, (AXE,))


@pytest.mark.parametrize("first_is_approved", [True, False])
def test_a_second_waiting_sheet_is_what_she_ends_with(game, first_is_approved):
    first = submit(game, notes="A", items=(AXE, RING), player="Sam")
    second = submit(game, notes="AB", items=(RING,), player="Sam")
    if first_is_approved:
        game.accept(first)
    assert game.accept(second).warnings == ()
    assert (true(game).notes, true(game).items, true(game).player) == ("AB", (RING,), "Sam")


def test_the_draft_lists_what_changed_and_nothing_else(game):
    game.act(game.eve, SubmitSheet(sheet=known(game).but(items=(RING,), notes="Poet.")))
    reasons = " ".join(game.accept(submit(game, items=(RING, AXE))).reasons)
    assert "Axe" in reasons
    assert "Ring" not in reasons and "Poet" not in reasons


@pytest.mark.parametrize(
    ("change", "figure"),
    [
        ({"budget": 150}, "150"),
        ({"items": (Item(name="Curse", cost=-40),)}, "40"),
        ({"contributions": (Contribution(name="Diary", returns=30),)}, "30"),
    ],
)
def test_she_is_warned_once_of_what_is_hers_to_grant(game, change, figure):
    assert figure in " ".join(game.accept(submit(game, **change)).warnings)
    assert game.accept(submit(game, notes="Poet.")).warnings == ()


@pytest.mark.parametrize(
    ("fields", "warned"),
    [
        ({"strength": Attribute(level=Level.CHAOS)}, False),
        ({"budget": 90}, False),
        ({"budget": 101}, True),
        ({"allies": (Holding(name="Enemy", cost=-3),)}, True),
    ],
)
def test_a_first_sheet_may_sell_down_but_not_set_its_own_prices(sitting, fields, warned):
    game = sitting("diceless")
    game.gm(InvitePlayer(name="Sam"))
    sheet = Character(name="Eve", **fields)
    assert bool(game.act(game.view().named("Sam"), SubmitSheet(sheet=sheet)).warnings) == warned


@pytest.mark.parametrize("by", ["the GM", "its player"])
def test_a_sheet_that_comes_back_reopens_as_sent_with_what_was_ruled_since(game, by):
    key = submit(game, notes="A long story.", items=(AXE,))
    game.act(game.eve, BuyUp(attribute="warfare", points=25))
    if by == "the GM":
        fields = {"key": key, "digest": game.table.drafts()[key].digest, "answer": "set aside"}
        Visitor(game, game.seat()).post("/draft", fields).raise_for_status()
    else:
        game.table.withdraw(game.seat(game.eve), key)
    assert game.table.drafts() == {}
    form = builder(Visitor(game, game.seat(game.eve)))
    typed = [form[f"sheet.{name}"] for name in ("notes", "items.0.name", "warfare.points")]
    assert typed == [["A long story."], ["Axe"], ["25"]]


def test_parts_that_make_no_sense_together_are_a_clash():
    seen = Character(name="Eve")
    sent = seen.but(warfare=Attribute(level=Level.CHAOS))
    now = seen.but(warfare=Attribute(points=9), budget=110)
    assert merge_sheet(seen, sent, now) == (sent.but(budget=110), True)


ENTRIES = st.dictionaries(st.sampled_from("abcd"), st.integers(0, 2))


@given(ENTRIES, ENTRIES, ENTRIES)
def test_a_named_entry_is_had_once_as_whoever_changed_it_left_it(old, new, onto):
    lists = ([{"name": k, "cost": v} for k, v in costs.items()] for costs in (old, new, onto))
    wanted = {k: (onto if old.get(k) == new.get(k) else new).get(k) for k in "abcd"}
    carried = sorted((entry["name"], entry["cost"]) for entry in merge(*lists)[0])
    assert carried == [(name, cost) for name, cost in wanted.items() if cost is not None]


def test_a_changed_line_says_its_label_once(game):
    key = game.send(game.eve, BuyUp(attribute="warfare", points=25))
    (line,) = game.listed(key, game.eve)
    assert "Warfare: 10, 2nd → 25" in line.words
