"""Sheets told and untold, and hidden characters."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.core import catalogue
from kolvir.core.views import EVERYONE
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.merge import merge
from kolvir.features.cast.recasting import Introduce
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet


@pytest.fixture(params=catalogue.names())
def game(request, sitting):
    game = sitting(request.param)
    game.sheet, game.other = game.book.demo().players[:2]
    return game


def known(game, who):
    return game.view(who).facts.get(game.book.sheet_shelf, who)


def test_a_submitted_sheet_counts_only_once_it_is_approved(game):
    game.gm(InvitePlayer(name="Sam"))
    who = game.view().named("Sam")
    key = game.send(who, SubmitSheet(sheet=game.sheet))
    assert known(game, who) is None
    game.accept(key)
    assert known(game, who) == game.sheet
    assert game.view(EVERYONE).cast() == {who: game.sheet.name}
    assert game.view(EVERYONE).facts.all(game.book.sheet_shelf) == {}


def test_telling_one_change_keeps_an_earlier_untold_one_secret(game):
    who = game.add(game.sheet)
    secret = game.other.but(name=game.sheet.name, notes="Secretly Oberon.")
    game.gm(EditSheet(who=who, sheet=secret, tell="nothing"))
    assert (known(game, who), game.story(who)) == (game.sheet, [])
    game.gm(EditSheet(who=who, sheet=secret.but(player="Sam"), tell="this change only"))
    assert known(game, who) == game.sheet.but(player="Sam")
    game.gm(EditSheet(who=who, sheet=secret, tell="the whole true sheet"))
    assert known(game, who) == secret


def test_she_is_warned_before_a_resubmitted_sheet_wipes_her_secret_changes(game):
    who = game.add(game.sheet)
    game.gm(EditSheet(who=who, sheet=game.sheet.but(notes="Cursed."), tell="nothing"))
    key = game.send(who, SubmitSheet(sheet=game.sheet.but(notes="Blessed.")))
    assert any("not told" in warning for warning in game.table.drafts()[key].advised.warnings)


def test_a_resubmitted_sheet_leaves_her_other_secret_changes_alone(game):
    who = game.add(game.sheet)
    game.gm(EditSheet(who=who, sheet=game.sheet.but(notes="Cursed."), tell="nothing"))
    assert game.act(who, SubmitSheet(sheet=game.sheet.but(player="Sam"))).warnings == ()
    true = game.truth.get(game.book.sheet_shelf, who)
    assert true == game.sheet.but(player="Sam", notes="Cursed.")
    assert known(game, who) == game.sheet.but(player="Sam")


def test_a_hidden_character_is_known_only_to_those_introduced(game):
    first, second = game.add(game.sheet), game.add(game.other)
    game.gm(QuickNpc(name="Brand", number=game.book.npc_number.usual, hidden=True))
    brand = game.view().named("Brand")
    game.gm(Introduce(who=brand, to=(first,)))
    assert [brand in game.view(who).cast() for who in (first, second, EVERYONE)] == [
        True,
        False,
        False,
    ]


def test_carrying_a_change_to_a_list_adds_and_removes_only_what_changed():
    old, new, onto = ["sword", "curse"], ["curse", "horse"], ["sword", "ring"]
    assert merge(old, new, onto) == (["ring", "horse"], False)


VALUES = st.recursive(
    st.integers(0, 3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from("abc"), inner),
    max_leaves=6,
)


@given(VALUES, VALUES)
def test_carrying_nothing_changes_nothing_and_carrying_onto_the_old_gives_the_new(old, new):
    assert merge(old, old, new) == (new, False)
    assert merge(old, new, old) == (new, False)


def test_she_is_warned_before_telling_a_change_to_a_part_that_is_secret(game):
    who = game.add(game.sheet)
    game.gm(EditSheet(who=who, sheet=game.sheet.but(notes="Cursed."), tell="nothing"))
    longer = game.sheet.but(notes="Cursed. Likes figs.")
    key = game.send(None, EditSheet(who=who, sheet=longer, tell="this change only"))
    assert known(game, who) == game.sheet
    assert "secret" in game.table.drafts()[key].advised.warnings[0]
    game.accept(key, calls={"show": "no"})
    assert game.truth.need(game.book.sheet_shelf, who).notes == longer.notes
    assert (known(game, who), game.story(who)) == (game.sheet, [])


def test_an_edited_item_keeps_its_place_and_a_new_order_is_not_lost_in_silence():
    assert merge([3, 5], [5, 5], [3, 6]) == ([5, 6], False)
    assert merge([1, 1], [1, 2], [1, 1, 7]) == ([1, 2, 7], False)
    assert merge(["a", "b"], ["b", "a"], ["a", "b", "c"])[1]
