"""Drafts that are answered in other words, put off, sent back, taken back or overtaken."""

import pytest

from kolvir.base.errors import Refused
from kolvir.core.block_text import lines_of
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE
from kolvir.features.cast.recasting import Recast
from kolvir.features.cast.sheet_edits import SubmitSheet
from kolvir.features.post.commands import CloseOrders, OpenTurn, SendOrders, running
from kolvir.features.talk.commands import Narrate, NoteToGm, SayWhatYouTry
from kolvir.store.records import Amendment
from kolvir.table.campaigns import Campaigns
from kolvir.table.proposal import CHANGED_SINCE_EDITED
from kolvir.table.queue import MOST_RETURNED
from kolvir.table.referee import ACTS_ANYWAY
from tests.campaign.seats import read, visit
from tests.visiting import Parsed

TRIED = "I pick the lock of the library."


@pytest.fixture
def tried(game):
    return game.send(game.ada, SayWhatYouTry(words=TRIED))


def forms(game, who, path):
    page = Parsed(visit(game, who).get().text)
    return [form.untouched for form in page.forms if form.action.endswith(path)]


def answer(game, word, form=None, **changes):
    form = form or forms(game, None, "/draft")[0]
    return visit(game).post("/draft", {**form, **changes, "answer": word})


def test_what_was_tried_outlasts_her_own_answer(game, tried, monkeypatch):
    monkeypatch.setattr(SayWhatYouTry, "decide", lambda _, d: setattr(d, "headline", "A try."))
    game.accept(tried, words={game.ada: "The door swings open."})
    (told,) = game.story(game.ada)
    assert TRIED in told and told.endswith("The door swings open.")
    assert TRIED in read(game, None, "/page/log")
    for who in (None, game.ada):
        assert TRIED in read(game, who, "/page/find", q="library")
    assert any(
        TRIED in line
        for _, line in lines_of(game.seat_object(game.seat()).desk.truth_so_far().blocks)
    )


def test_what_is_sent_back_comes_with_her_note_and_can_be_sent_again(game, tried):
    answer(game, "set aside", note="Which library?")
    assert "Which library?" in game.story(game.ada)[0]
    (again,) = forms(game, game.ada, "/do/say-what-you-try")
    assert again["words"] == [TRIED]
    for _ in range(2):
        visit(game, game.ada).post("/do/say-what-you-try", {**again, "words": "The royal one."})
    assert game.view(game.ada).waiting == (SayWhatYouTry(words="The royal one."),)
    assert game.table.state.returned_to(game.ada) == []


def test_a_sheet_that_is_sent_back_is_kept_whole_until_another_is_sent(game):
    sheet = game.book.demo().players[0].but(name="Ada", notes="Raised in Begma.")
    game.table.set_aside(game.send(game.ada, SubmitSheet(sheet=sheet)), "Too many Gifts.")
    reopened = Campaigns(game.campaigns.store).table(game.table.campaign.id)
    assert "Raised in Begma." in reopened.state.returned_to(game.ada)[0].command
    game.send(game.ada, SubmitSheet(sheet=sheet))
    assert game.table.state.returned_to(game.ada) == []


def test_only_its_player_throws_away_what_came_back(game, tried):
    game.table.withdraw(game.seat(game.ada), tried)
    visit(game, game.bram).post("/discard", {"key": tried})
    assert TRIED in read(game, game.ada) and TRIED not in read(game, game.bram)
    visit(game, game.ada).post("/discard", {"key": tried})
    assert TRIED not in read(game, game.ada)


def test_only_the_latest_that_came_back_are_kept(game):
    keys = [game.send(game.ada, SayWhatYouTry(words=f"Try {n}.")) for n in range(MOST_RETURNED + 2)]
    for key in keys:
        game.table.withdraw(game.seat(game.ada), key)
    assert [intent.key for intent in game.table.state.returned_to(game.ada)] == keys[2:]


def test_later_moves_a_draft_to_the_end_and_tells_nobody(game, tried):
    second = game.send(game.bram, SayWhatYouTry(words="I wait."))
    before = visit(game, game.ada).get().content
    answer(game, "later", **{f"tell.{game.ada}": "Half written"})
    drawn = forms(game, None, "/draft")
    assert [form["key"] for form in drawn] == [[second], [tried]]
    assert drawn[1][f"tell.{game.ada}"] == ["Half written"]
    assert visit(game, game.ada).get().content == before


def test_taking_it_back_leaves_the_gm_her_words_and_shows_the_player_nothing(game, tried, tmp_path):
    twin = game.twin(tmp_path)
    game.table.amend(tried, Amendment(words={game.ada: "A long answer."}, kept=True))
    for world in (game, twin):
        for _ in range(2):
            world.table.withdraw(world.seat(game.ada), tried)
    assert visit(game, game.ada).get().content == visit(twin, game.ada).get().content
    assert game.view().waiting == ()
    (form,) = forms(game, None, "/draft")
    assert form[f"tell.{game.ada}"] == ["A long answer."]
    answer(game, "accept")
    assert game.story(game.ada) == ["A long answer."]


def test_an_overtaken_request_is_not_accepted_as_it_stands(game, tried, monkeypatch):
    def decide(self, draft):
        raise Impossible("The library has burned down.")

    monkeypatch.setattr(SayWhatYouTry, "decide", decide)
    latest = game.table.state.latest
    assert "burned down" in answer(game, "accept").json()["error"]
    assert game.table.state.latest == latest
    answer(game, "accept", **{f"tell.{game.ada}": "Only ashes."})
    assert game.table.state.log[0].ruling.headline.startswith("Not done")


@pytest.fixture
def change_it(game, monkeypatch):
    """The draft of an attempt comes to depend on whether Bram is retired."""
    decide = SayWhatYouTry.decide

    def watched(self, draft):
        draft.reason(f"Bram cannot act: {draft.cannot_act(game.bram)}")
        decide(self, draft)

    monkeypatch.setattr(SayWhatYouTry, "decide", watched)
    return lambda: game.gm(Recast(who=game.bram, played=True, retired=True))


def test_her_edits_to_a_draft_that_then_changes_are_kept_with_a_warning(game, tried, change_it):
    answer(game, "amend", **{"call.works": "no", f"tell.{game.ada}": "Bram sees you."})
    game.gm(Narrate(words="Dusk."))
    assert game.table.drafts()[tried].warnings == ()
    change_it()
    assert CHANGED_SINCE_EDITED in read(game, None)
    assert answer(game, "accept").is_success
    assert game.story(game.ada)[-1].endswith("Bram sees you.")


def test_words_typed_while_a_live_update_changed_the_draft_are_not_accepted_unwarned(
    game, tried, change_it
):
    typed = {"basis": forms(game, None, "/draft")[0]["basis"], f"tell.{game.ada}": "Bram sees you."}
    change_it()
    assert answer(game, "accept", **typed).status_code == 422
    assert CHANGED_SINCE_EDITED in read(game, None)
    assert answer(game, "accept", **typed).is_success


def test_a_retired_character_sends_notes_but_no_attempts(game):
    game.gm(Recast(who=game.ada, played=True, retired=True))
    with pytest.raises(Refused, match="retired"):
        game.send(game.ada, SayWhatYouTry(words=TRIED))
    assert "Try it" not in read(game, game.ada)
    assert not game.seat_object(game.seat(game.ada)).prompts(verbs=[SayWhatYouTry.verb()])
    game.act(game.ada, NoteToGm(words="Farewell."))


def test_an_attempt_by_one_who_can_no_longer_act_does_nothing_unless_she_says(game, tried):
    game.gm(Recast(who=game.ada, played=True, retired=True))
    draft = game.table.drafts()[tried]
    assert "retired" in draft.warnings[0] and "It works" not in draft.ruling.tellings[game.ada]
    assert "It works" in game.accept(tried, {ACTS_ANYWAY: "yes"}).tellings[game.ada]


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_undoing_a_slip_leaves_a_later_note(sitting, new_store, database):
    game = sitting("fudge", store=new_store(database))
    ada = game.add(game.book.demo().players[0])
    game.gm(Narrate(words="Dusk."))
    game.gm(Narrate(words="A slip.", to=(ada,)))
    game.act(ada, NoteToGm(words="Back soon."))
    game.table.story(ada)
    (form,) = [f for f in Parsed(visit(game).get("/page/undo").text).forms if "undo" in f.action]
    for _ in range(2):
        visit(game).post("/undo", form.untouched)
    game.gm(Narrate(words="Dawn.", to=(ada,)))
    story = [(5, "Dawn."), (3, "Back soon."), (1, "Dusk.")]
    for table in (game.table, Campaigns(game.campaigns.store).table(game.table.campaign.id)):
        assert [(told.number, told.words) for told in table.story(ada)] == story


def test_an_attempt_that_an_undo_sweeps_up_goes_back_to_its_player_without_her_note(game):
    game.gm(Narrate(words="A slip."))
    slip = game.table.state.latest
    game.wait(5)
    game.send(game.ada, SayWhatYouTry(words=TRIED))
    answer(game, "accept", note="Never sent.")
    game.table.undo(slip, game.table.state.latest)
    assert game.story(EVERYONE) == []
    assert TRIED in read(game, game.ada) and "Never sent." not in read(game, game.ada)


@pytest.fixture
def deadline_warns(game, monkeypatch):
    decide = CloseOrders.decide

    def warning(self, draft):
        draft.warn("Nobody has answered.")
        decide(self, draft)

    monkeypatch.setattr(CloseOrders, "decide", warning)
    game.gm(OpenTurn(amount=1, unit="minutes"))
    for _ in range(2):
        game.wait(60)
    (intent,) = game.table.state.waiting
    assert running(game.truth).stage == "open"
    return intent.key


def test_a_ruling_of_the_clock_that_warns_waits_for_her_word(game, deadline_warns):
    game.accept(deadline_warns)
    game.wait(60)
    assert (running(game.truth).stage, game.table.state.waiting) == ("closed", ())


def test_dropping_it_lifts_the_deadline(game, deadline_warns):
    game.table.set_aside(deadline_warns)
    game.wait(60)
    game.send(game.ada, SendOrders(words="Ride."))
    assert game.view().waiting == (SendOrders(words="Ride."),)


def test_it_leaves_her_queue_when_it_is_due_no_more(game, deadline_warns):
    game.gm(OpenTurn(amount=1, unit="days"))
    game.wait(1)
    assert game.table.state.waiting == ()


def test_words_for_a_draft_that_has_gone_are_refused_so_that_they_stay_on_her_screen(game, tried):
    (stale,) = forms(game, None, "/draft")
    game.table.withdraw(game.seat(game.ada), tried)
    assert not answer(game, "accept", stale, **{f"tell.{game.ada}": "It snaps."}).is_success
    assert not answer(game, "set aside", stale, note="Which library?").is_success
    assert answer(game, "accept", stale).is_success
    assert game.story(game.ada) == []


@pytest.mark.parametrize("word", ["accept", "set aside"])
def test_a_second_tap_with_the_same_words_is_no_error(game, tried, word):
    (form,) = forms(game, None, "/draft")
    for _ in range(2):
        typed = {f"tell.{game.ada}": "It snaps.", "note": "Which library?"}
        assert answer(game, word, form, **typed).is_success
    assert len(game.story(game.ada)) == 1


def test_her_words_in_a_draft_that_she_sends_back_are_untold_and_return_with_an_undo(game, tried):
    answer(game, "set aside", **{f"tell.{game.ada}": "It snaps."})
    assert "It snaps." not in visit(game, game.ada).get().text
    game.undo()
    assert game.table.drafts()[tried].audiences[game.ada] == "It snaps."


def test_undo_names_only_those_with_a_seat_as_told(game):
    game.gm(Narrate(words="A bell rings.", to=(game.ada, game.dworkin)))
    assert "Already told: Ada. " in read(game, None, "/page/undo")
