"""The GM's edits to a draft, through the form that she is given."""

import pytest

from kolvir.core import catalogue
from kolvir.core.facts import Impossible
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.table.registry import commands_of
from tests.visiting import Parsed, Visitor


@pytest.fixture
def game(sitting):
    game = sitting(catalogue.names()[0])
    game.gm(InvitePlayer(name="Ansel"))
    game.ansel = game.view().named("Ansel")
    game.key = game.send(game.ansel, SayWhatYouTry(words="Jump."))
    game.her = Visitor(game, game.seat())
    return game


def drawn(game):
    forms = Parsed(game.her.get().text).forms
    return next(form.untouched for form in forms if form.action.endswith("/draft"))


def answer(game, word, changes=None, form=None):
    return game.her.post("/draft", {**(form or drawn(game)), **(changes or {}), "answer": word})


def test_a_call_changed_on_the_way_to_accept_is_shown_to_her_first(game):
    refused = answer(game, "accept", {"call.works": "no"})
    assert "once more" in refused.json()["error"]
    assert game.story(game.ansel) == []
    answer(game, "accept")
    assert game.story(game.ansel) == ["You try “Jump.” It does not work."]


def test_her_words_outlast_a_draft_that_went_stale(game):
    old = drawn(game)
    answer(game, "amend", {"call.works": "no"})
    assert answer(game, "accept", {f"tell.{game.ansel}": "Mine."}, old).status_code == 422
    assert drawn(game)[f"tell.{game.ansel}"] == ["Mine."]


def test_a_form_drawn_before_her_words_were_saved_does_not_wipe_them(game):
    old = drawn(game)
    answer(game, "keep", {f"tell.{game.ansel}": "You soar."})
    answer(game, "keep", form=old)
    assert drawn(game)[f"tell.{game.ansel}"] == ["You soar."]


def test_beside_her_own_words_she_sees_what_the_draft_would_say_now(game):
    answer(game, "amend", {f"tell.{game.ansel}": "You soar.", "call.works": "no"})
    assert "In place of: You try “Jump.” It does not work." in Parsed(game.her.get().text).text


def test_a_call_put_back_to_the_advice_follows_the_advice_again(game):
    for word in ("no", "yes"):
        answer(game, "amend", {"call.works": word})
    assert game.table.state.waiting[0].amendment.calls == {}


def test_a_call_that_the_rules_cannot_use_can_be_corrected(game, monkeypatch):
    def decide(self, draft):
        if (yards := draft.call_number("yards", "Yards", 2)) < 0:
            raise Impossible("Nobody jumps backwards.")
        draft.tell(draft.actor, f"You jump {yards} yards.")

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    game.table.set_aside(game.key)
    before = game.story(game.ansel)
    game.send(game.ansel, SayWhatYouTry(words="Jump."))
    assert answer(game, "amend", {"call.yards": "9" * 12}).status_code == 422
    answer(game, "amend", {"call.yards": "-3"})
    assert "Nobody jumps backwards." in game.her.get().text
    answer(game, "amend", {"call.yards": "3"})
    answer(game, "accept")
    assert game.story(game.ansel) == [*before, "You wrote: “Jump.”\nYou jump 3 yards."]


def test_a_form_that_names_no_button_accepts_nothing(game):
    game.her.post("/draft", drawn(game))
    assert game.story(game.ansel) == []


def test_a_player_is_not_told_that_a_ruling_was_taken_back(game):
    player = Visitor(game, game.seat(game.ansel))
    game.accept()
    assert "Too late" in player.post("/withdraw", {"key": game.key}).json()["error"]
    key = game.send(game.ansel, SayWhatYouTry(words="Duck."))
    taps = [player.post("/withdraw", {"key": key}).json()["said"] for _ in range(2)]
    assert taps == ["Taken back."] * 2


def test_words_for_someone_else_wait_until_she_says_for_whom(game):
    game.gm(InvitePlayer(name="Mirelle"))
    mirelle, words = game.view().named("Mirelle"), {"also-words": "A thud, overhead."}
    assert answer(game, "accept", words).status_code == 422
    assert game.story(game.ansel) == []
    answer(game, "amend", {**words, "also": mirelle})
    answer(game, "accept")
    assert game.story(mirelle) == ["A thud, overhead."]
    assert "thud" not in "".join(game.story(game.ansel))


def test_words_put_back_to_the_advice_follow_the_advice_again(game):
    field = f"tell.{game.ansel}"
    (advised,) = drawn(game)[field]
    for words in ("You soar.", advised):
        answer(game, "amend", {field: words})
    answer(game, "amend", {"call.works": "no"})
    assert drawn(game)[field] != [advised]


def test_a_player_is_not_asked_for_a_sheet_while_theirs_waits(game):
    def is_asked():
        return 'id="begin"' in Visitor(game, game.seat(game.ansel)).get().text

    assert is_asked()
    sheet = game.book.sheet(name="Ansel")
    key = game.send(game.ansel, commands_of(game.book)["submit-sheet"](sheet=sheet))
    assert not is_asked()
    game.table.withdraw(game.seat(game.ansel), key)
    assert is_asked()
