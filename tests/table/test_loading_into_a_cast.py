"""Sheets are matched to the cast by name, and no route makes a twin or a nameless character."""

import pytest

from kolvir.base.errors import Refused
from kolvir.core import catalogue
from kolvir.core.cast import CAST, Member
from kolvir.core.facts import Shelf
from kolvir.core.names import name_key
from kolvir.core.views import EVERYONE
from kolvir.features.cast import load_sheets
from kolvir.features.cast.additions import AddCast, AddCharacter, QuickNpc
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.load_sheets import digest_of, matches
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.visiting import Visitor, parsed


@pytest.fixture(params=catalogue.names())
def game(request, sitting):
    game = sitting(request.param)
    game.sheet, game.other = game.book.demo().players[:2]
    return game


@pytest.fixture
def amber(sitting):
    return sitting("diceless")


def eve(amber, **fields):
    return amber.book.sheet.model_validate({"name": "Eve", **fields})


def sheets(game, who):
    """The true one, and its owner's."""
    return tuple(
        view.facts.get(game.book.sheet_shelf, who) for view in (game.view(), game.view(who))
    )


def load(game, *loaded, **fields):
    """As from the load page, which has shown what would change."""
    previewed = digest_of(matches(game.book, game.view(), loaded))
    return game.send(None, AddCast(sheets=loaded, previewed=previewed, **fields))


def naming(game, who, name):
    sheet, number = game.other.but(name=name), game.book.npc_number.usual
    return [
        (None, AddCharacter(sheet=sheet)),
        (None, AddCast(sheets=(sheet,))),
        (None, QuickNpc(name=name, number=number)),
        (None, InvitePlayer(name=name)),
        (None, EditSheet(who=who, sheet=sheet)),
        (who, SubmitSheet(sheet=sheet)),
    ]


@pytest.mark.parametrize(
    "name", ["GERARD", "Gérard", " gé rard", "Ger\u200bard", "Ｇerard", "Gerard\u202e\ufe0f"]
)
def test_names_that_read_alike_are_one(name):
    assert name_key(name) == name_key("Gerard") != name_key("Gerard 2")


@pytest.mark.parametrize("name", ["\u200b", "\x07\u2060", "\u3164", "\u2800", "\u0301\u00a0\u200d"])
def test_no_route_takes_an_invisible_name(amber, name):
    amber.other = eve(amber)
    who = amber.add(amber.other)
    for sender, command in naming(amber, who, name):
        with pytest.raises(Refused, match="can be seen"):
            amber.send(sender, command)
    assert amber.view().cast() == {who: "Eve"}


def test_every_route_to_a_name_in_use_waits_for_the_gm_with_a_warning(game):
    who = game.add(game.other)
    game.add(game.sheet.but(name="Gérard"), played=False, hidden=True)
    before = game.truth.all(CAST)
    for sender, command in naming(game, who, "gerard"):
        key = game.send(sender, command)
        assert "Gérard (hidden)" in " ".join(game.table.drafts()[key].advised.warnings)
    assert game.truth.all(CAST) == before
    assert game.story(who) == []


def test_a_corrected_cast_updates_and_the_hidden_stay_hidden(game):
    who = game.add(game.sheet, played=False, hidden=True)
    corrected = game.sheet.but(name=game.sheet.name.upper(), notes="Corrected.")
    load(game, corrected, game.other, played=True)
    assert game.table.drafts() == {}
    assert game.truth.need(CAST, who) == Member(name=corrected.name, hidden=True)
    assert sheets(game, who)[0] == corrected
    assert list(game.view(EVERYONE).cast().values()) == [game.other.name]


def test_without_a_preview_she_is_asked_and_updating_is_advised(game):
    who = game.add(game.sheet)
    key = game.send(None, AddCharacter(sheet=game.sheet.but(player="Sam")))
    assert sheets(game, who)[0] == game.sheet
    assert "Sam" in " ".join(game.accept(key).reasons)
    assert list(game.view().cast()) == [who]
    assert sheets(game, who) == (game.sheet.but(player="Sam"),) * 2


def test_a_preview_that_has_gone_stale_settles_nothing(amber):
    who, corrected = amber.add(eve(amber)), eve(amber, notes="From the file.")
    previewed = digest_of(matches(amber.book, amber.view(), [corrected]))
    amber.gm(EditSheet(who=who, sheet=eve(amber, notes="Typed since.")))
    assert (
        amber.send(None, AddCharacter(sheet=corrected, previewed=previewed)) in amber.table.drafts()
    )


@pytest.mark.parametrize("recorded", [True, False], ids=["loaded before", "stored by a release"])
def test_an_update_keeps_what_play_added_and_tells_no_secret(amber, monkeypatch, recorded):
    axe, curse = {"name": "Axe", "cost": 2}, {"name": "Curse", "cost": 1}
    who = amber.add(eve(amber, items=[axe]))
    if not recorded:
        monkeypatch.setattr(load_sheets, "as_loaded", lambda book: Shelf("none", book.sheet))
    amber.gm(EditSheet(who=who, sheet=eve(amber, items=[axe], budget=110)))
    secret = eve(amber, items=[axe, curse], budget=110, notes="Oberon.")
    amber.gm(EditSheet(who=who, sheet=secret, tell="nothing"))
    dearer = {**axe, "cost": 4}
    load(amber, eve(amber, items=[dearer]))
    assert sheets(amber, who) == (
        eve(amber, items=[dearer, curse], budget=110, notes="Oberon."),
        eve(amber, items=[dearer], budget=110),
    )


def test_her_own_saved_cast_comes_back_with_nothing_doubled_or_told(amber):
    who = amber.add(eve(amber))
    secret = eve(amber, items=[{"name": "Curse", "cost": 1}], notes="Oberon.")
    amber.gm(EditSheet(who=who, sheet=secret, tell="nothing"))
    load(amber, secret.but(player="Sam"))
    assert sheets(amber, who) == (secret.but(player="Sam"), eve(amber, player="Sam"))
    amber.accept(load(amber, secret.but(player="Sam", notes="Oberon!")))
    assert [sheet.notes for sheet in sheets(amber, who)] == ["Oberon!", ""]


def test_a_file_still_finds_one_who_was_renamed_since(amber):
    who = amber.add(eve(amber), hidden=True)
    amber.gm(EditSheet(who=who, sheet=eve(amber, name="The Stranger")))
    load(amber, eve(amber, player="Sam"))
    assert amber.view().cast() == {who: "The Stranger"}
    assert sheets(amber, who)[0].player == "Sam"


def test_she_may_leave_replace_or_add_and_a_hidden_ones_twin_is_hidden(amber):
    who = amber.add(eve(amber), hidden=True)
    amber.gm(EditSheet(who=who, sheet=eve(amber, budget=110)))
    corrected = eve(amber, player="Sam")
    load(amber, corrected, existing="leave")
    assert sheets(amber, who)[0] == eve(amber, budget=110)
    load(amber, corrected, existing="replace")
    assert sheets(amber, who)[0] == corrected
    load(amber, corrected, existing="add")
    assert (len(amber.view().cast()), amber.view(EVERYONE).cast()) == (2, {})


def test_one_name_twice_in_a_file_is_asked_about(amber):
    amber.accept(load(amber, eve(amber, player="Sam"), eve(amber, name="EVE")))
    assert list(amber.view().cast().values()) == ["Eve"]


def test_twins_that_are_there_can_be_edited_and_she_says_which_a_file_means(amber):
    first = amber.add(eve(amber))
    load(amber, eve(amber), existing="add")
    (second,) = amber.view().cast().keys() - {first}
    assert amber.gm(EditSheet(who=first, sheet=eve(amber, notes="Elder."))).warnings == ()
    amber.accept(load(amber, eve(amber, player="Sam")), calls={"sheet-0-who": second})
    assert [sheets(amber, who)[0].player for who in (first, second)] == ["", "Sam"]


@pytest.mark.parametrize("from_her_page", [False, True])
def test_the_load_page_shows_each_correction_and_one_tap_saves_it(amber, from_her_page):
    who, gm = amber.add(eve(amber), played=False, hidden=True), Visitor(amber, amber.seat())
    amber.gm(EditSheet(who=who, sheet=eve(amber, notes="Oberon."), tell="nothing"))
    for points in (37, 0):
        table = f"Name,Psyche,Warfare\nEve,5,{points}"
        page = parsed(gm.post(f"/load?who={who * from_her_page}", {"text": table}, False).text)
        assert "Eve (hidden)" in page.text and "37" in page.text and "Oberon." in page.text
        form = next(form for form in page.forms if "/do/" in form.action).untouched
        gm.post("/" + form["_path"][0], form).raise_for_status()
        seen = [(sheet.warfare.points, sheet.notes) for sheet in sheets(amber, who)]
        assert seen == [(points, "Oberon."), (points, "")]
    assert (list(amber.view().cast()), amber.view(EVERYONE).cast()) == ([who], {})


@pytest.mark.parametrize(
    ("players", "unticked", "seated"),
    [
        (("Sam", "", "NPC"), "", ["Ann"]),
        (("Sam", "", "NPC"), "named_only", ["Ann", "Bob", "Cy"]),
        (("Sam", "", "NPC"), "played", []),
        (("", "", ""), "", ["Ann", "Bob", "Cy"]),
    ],
)
def test_a_player_column_says_who_gets_a_seat(amber, players, unticked, seated):
    gm = Visitor(amber, amber.seat())
    table = "Name,Player,Psyche\nAnn,{},5\nBob,{},6\nCy,{},7".format(*players)
    page = parsed(gm.post("/load", {"text": table}, False).text)
    form = next(form for form in page.forms if "/do/" in form.action).untouched
    sent = {name: words for name, words in form.items() if name != unticked}
    gm.post("/" + form["_path"][0], sent).raise_for_status()
    view = amber.view()
    assert [name for who, name in view.cast().items() if view.is_played(who)] == seated
    assert len(view.cast()) == 3
