import re

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.core.facts import Impossible
from kolvir.features.cast.sheet_edits import SubmitSheet
from kolvir.features.post.commands import TURN, EndTurn, MoveDeadline, OpenTurn, SendOrders
from kolvir.features.talk.commands import Narrate, NoteToGm, SayWhatYouTry
from kolvir.store.records import Amendment
from tests.campaign.seats import has_in_order, read, read_part, visit
from tests.visiting import Parsed

HOUR = 3600


@pytest.fixture
def turn(game):
    game.gm(OpenTurn(words="The king is missing.", amount=2, unit="hours"))


def keep(game, who, words):
    key = game.send(who, SendOrders(words=words))
    game.table.amend(key, Amendment(words={who: f"Done: {words}"}, kept=True))


def yet_to_answer(game):
    return re.findall("Ada|Bram|Cleo|Dworkin", read_part(game, None, "silent"))


def reads_that_orders_are_in(game, who):
    return "orders are in" in read_part(game, who, "answered")


def unread(game, who):
    """The number on the button that marks the story as read."""
    button = re.search(
        r'(?s)action="[^"]*/seen".*?<button[^>]*>\D*(\d+)', visit(game, who).get().text
    )
    return int(button[1]) if button else 0


def release(game):
    game.table.release({key: draft.digest for key, draft in game.table.drafts().items()})


def test_a_turn_tells_everyone_its_deadline(game, turn):
    # The sitting begins at 08:00 UTC on Friday 15 January 2027.
    (told,) = game.story(game.ada)
    assert has_in_order(told, "Turn 1", "The king is missing.", "Friday 15 January 2027, 10:00 UTC")


def test_a_turn_waits_for_no_npc(game, turn):
    gm = game.seat_object(game.seat())
    asked = [gm.prompts(who, ["send-orders"])[0].asked for who in (game.ada, game.dworkin)]
    assert asked == [True, False]


def test_the_gm_sees_who_has_yet_to_answer(game):
    game.send(game.cleo, SayWhatYouTry(words="Left over from before."))
    game.wait(60)
    game.gm(OpenTurn())
    assert yet_to_answer(game) == ["Ada", "Bram", "Cleo"]
    assert not reads_that_orders_are_in(game, game.cleo)
    key = game.send(game.ada, SendOrders(words="Ride."))
    game.act(game.bram, SendOrders(words="Hide."))
    assert yet_to_answer(game) == ["Cleo"]
    assert reads_that_orders_are_in(game, game.bram)
    game.table.withdraw(game.seat(game.ada), key)
    assert yet_to_answer(game) == ["Ada", "Cleo"]


def test_sealed_and_kept_orders_change_nothing_that_another_seat_gets(game, turn):
    def everything(who):
        pages = visit(game, who).crawl(["/page/find?q=poison"], skip=["print"])
        return {url: answer.content for url, answer in pages.items()}

    before = everything(game.bram)
    key = game.send(game.ada, SendOrders(words="Poison Bram."))
    sealed = everything(game.ada)
    game.table.amend(key, Amendment(words={game.bram: "You taste poison."}, kept=True))
    assert everything(game.bram) == before
    assert everything(game.ada) == sealed


def test_the_deadline_shuts_out_late_orders_but_not_those_that_wait(game, turn):
    key = game.send(game.ada, SendOrders(words="Ride."))
    game.now += 2 * HOUR
    with pytest.raises(Refused, match="closed"):
        game.send(game.bram, SendOrders(words="Hide."))
    game.wait(0)
    assert "closed" in read_part(game, game.bram, "turn")
    assert not reads_that_orders_are_in(game, game.bram)
    assert game.table.drafts()[key].ruling.warnings == ()
    game.gm(MoveDeadline(amount=1))
    game.send(game.bram, SendOrders(words="Hide."))
    assert len(game.table.state.waiting) == 2


def test_the_deadline_shuts_out_every_move_but_not_a_note(game, turn):
    game.wait(2 * HOUR)
    with pytest.raises(Refused, match="closed"):
        game.send(game.ada, SayWhatYouTry(words="Ride."))
    game.send(game.ada, NoteToGm(words="Sorry, I was away."))
    assert game.seat_object(game.seat()).story(1)[0].words == "Sorry, I was away."


def test_the_deadline_shuts_out_a_rulebooks_move_until_the_turn_is_over(sitting):
    game = sitting("diceless", demo=True)
    ansel = game.view().named("Ansel")
    game.accept()
    move = Declare(move="advance", turn=next(iter(game.truth.all(DUELS).values())).turn)
    game.gm(OpenTurn(amount=1, unit="hours"))
    game.wait(HOUR)
    with pytest.raises(Refused, match="closed"):
        game.send(ansel, move)
    game.gm(EndTurn())
    game.send(ansel, move)


def test_a_sheet_is_no_answer_to_a_turn(game, turn):
    game.send(game.ada, SubmitSheet(sheet=game.book.demo().players[0]))
    assert yet_to_answer(game) == ["Ada", "Bram", "Cleo"]


def test_undoing_the_deadline_leaves_the_orders_open(game, turn):
    game.wait(2 * HOUR)
    game.undo()
    game.wait(100 * HOUR)
    assert (game.truth.need(TURN).stage, game.truth.need(TURN).deadline) == ("open", None)
    assert "open" in read_part(game, game.ada, "turn")
    game.send(game.ada, SendOrders(words="Ride."))


def test_undoing_an_early_release_does_not_lift_a_deadline_that_has_passed(game, turn):
    game.gm(EndTurn())
    game.wait(2 * HOUR)
    game.undo()
    game.wait(0)
    assert game.truth.need(TURN).stage == "closed"


def test_orders_need_a_turn(game):
    with pytest.raises(Refused, match="turn"):
        game.send(game.ada, SendOrders(words="Ride."))


def test_the_gm_can_paste_in_orders_even_late(game, turn):
    game.wait(3 * HOUR)
    visit(game).post("/do/send-orders", {"_actor": game.cleo, "words": "Sail."})
    assert game.view().acting_for(game.cleo).waiting == (SendOrders(words="Sail."),)
    assert "Waits" in read_part(game, None, f"player-{game.cleo}", "/page/post")


def test_a_release_tells_all_at_one_moment_and_ends_the_turn(game, turn):
    keep(game, game.ada, "Ride.")
    game.wait(60)
    keep(game, game.bram, "Hide.")
    assert len(game.story(game.ada)) == 1
    release(game)
    told = [game.table.story(who)[0] for who in (game.ada, game.bram)]
    assert [(one.words, one.at) for one in told] == [
        ("Done: Ride.", game.now),
        ("Done: Hide.", game.now),
    ]
    assert game.truth.need(TURN).stage == "over"
    game.gm(OpenTurn())
    release(game)
    assert (game.truth.need(TURN).number, game.truth.need(TURN).stage) == (2, "open")


def test_undoing_a_release_brings_back_every_order_with_the_gm_s_words(game, turn):
    keep(game, game.ada, "Ride.")
    keep(game, game.bram, "Hide.")
    first = game.table.state.latest + 1
    release(game)
    game.table.undo(first, game.table.state.latest)
    assert game.truth.need(TURN).stage == "open"
    release(game)
    assert [game.story(who)[1:] for who in (game.ada, game.bram)] == [
        ["Done: Ride."],
        ["Done: Hide."],
    ]


def test_a_letter_holds_what_that_player_has_not_had(game):
    game.gm(Narrate(words="Old news."))
    visit(game).post("/letter-sent", {"who": game.ada, "number": 1})
    game.gm(Narrate(words="A *storm* </textarea>."))
    game.gm(Narrate(words="For Ada.", to=(game.ada,)))
    game.gm(Narrate(words="For Bram.", to=(game.bram,)))
    letter = read(game, None, "/page/letter", who=game.ada)
    assert "Plain text A *storm* </textarea>. For Ada. Copy" in letter
    assert r"Markdown A \*storm\* \</textarea\>. For Ada. Copy" in letter


def test_only_the_gm_marks_a_letter_as_sent(game):
    game.gm(Narrate(words="News."))
    answer = visit(game, game.bram).post("/letter-sent", {"who": game.ada, "number": 1})
    assert (answer.status_code, game.seat(game.ada).seen) == (404, 0)


def test_a_player_is_told_how_much_is_new(game):
    game.gm(Narrate(words="Old news."))
    visit(game, game.ada).post("/seen", {"number": 1})
    assert unread(game, game.ada) == 0
    for number in range(40):
        game.gm(Narrate(words=f"Scene {number}."))
    assert unread(game, game.ada) == 40


def test_what_replaces_an_undone_telling_is_new(game):
    game.gm(Narrate(words="First."))
    game.gm(Narrate(words="A slip.", to=(game.ada,)))
    visit(game, game.ada).post("/seen", {"number": 2})
    game.undo()
    game.gm(Narrate(words="Put right."))
    assert "Put right." in read(game, game.ada) and unread(game, game.ada) == 1


def test_one_undo_takes_back_a_whole_release(game, turn):
    keep(game, game.ada, "Ride.")
    keep(game, game.bram, "Hide.")
    release(game)
    game.undo()
    assert game.truth.need(TURN).stage == "open"
    assert [len(game.story(who)) for who in (game.ada, game.bram, game.cleo)] == [1, 1, 1]
    assert [intent.amendment.kept for intent in game.table.state.waiting] == [True, True]


def test_a_release_leaves_orders_unanswered_only_if_she_has_seen_that(game, turn):
    def release_form():
        forms = Parsed(visit(game).get().text).forms
        return next(form.untouched for form in forms if form.action.endswith("/release"))

    keep(game, game.ada, "Ride.")
    before = release_form()
    game.send(game.bram, SendOrders(words="Hide."))
    assert "Bram" in visit(game).post("/release", before).json()["error"]
    assert "orders from Bram still wait" in read(game, None)
    visit(game).post("/release", release_form())
    assert game.truth.need(TURN).stage == "over"
    assert game.view().waiting == (SendOrders(words="Hide."),)


def test_a_player_whose_orders_were_pasted_in_reads_that_they_are_in(game, turn):
    visit(game).post("/do/send-orders", {"_actor": game.cleo, "words": "Sail."})
    game.wait(2 * HOUR)
    assert reads_that_orders_are_in(game, game.cleo) and "Sail." not in read(game, game.cleo)


def test_a_silent_player_hears_that_the_turn_is_over(game, turn):
    keep(game, game.ada, "Ride.")
    release(game)
    assert game.story(game.cleo)[1:] == [game.table.state.log[0].ruling.headline]
    assert has_in_order(game.story(game.cleo)[1], "Turn 1", "over")


def test_orders_cannot_be_taken_back_after_the_deadline(game, turn):
    keep(game, game.ada, "Ride.")
    game.wait(2 * HOUR)
    with pytest.raises(Refused, match="closed"):
        game.table.withdraw(game.seat(game.ada), game.table.state.waiting[0].key)
    release(game)
    assert game.story(game.ada)[1:] == ["Done: Ride."]


def test_a_move_that_is_ruled_at_once_is_held_for_the_turn_and_counted(game, turn, monkeypatch):
    monkeypatch.setattr(SayWhatYouTry, "drafted", False)
    key = game.send(game.ada, SayWhatYouTry(words="Duck."))
    assert len(game.story(game.ada)) == 1
    for _ in range(2):
        assert yet_to_answer(game) == ["Bram", "Cleo"]
        assert reads_that_orders_are_in(game, game.ada)
        if game.table.state.waiting:
            game.accept(key)


def test_orders_left_over_from_one_turn_are_no_answer_to_the_next(game, turn):
    left = game.send(game.ada, SendOrders(words="Ride."))
    game.gm(EndTurn())
    game.wait(HOUR)
    game.gm(OpenTurn())
    game.accept(left)
    assert yet_to_answer(game) == ["Ada", "Bram", "Cleo"]
    assert not reads_that_orders_are_in(game, game.ada)


def test_pasted_orders_stay_in_their_players_story_when_she_answers_in_her_own_words(game, turn):
    visit(game).post("/do/send-orders", {"_actor": game.cleo, "words": "Sail."})
    game.accept(words={game.cleo: "A storm."})
    (told,) = game.story(game.cleo)[1:]
    assert has_in_order(told, "Sail.", "A storm.")


def test_an_overtaken_order_that_she_answers_in_her_own_words_counts(game, turn, monkeypatch):
    def decide(self, draft):
        raise Impossible("The horse is gone.")

    monkeypatch.setattr(SendOrders, "decide", decide)
    key = game.send(game.ada, SendOrders(words="Ride."))
    hers = Amendment(words={game.ada: "The stable is empty."})
    game.table.approve(key, game.table.drafts()[key].digest, hers)
    assert yet_to_answer(game) == ["Bram", "Cleo"]
