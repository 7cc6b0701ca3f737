"""What the GM accepts is all that an audience learns."""

import pytest

from kolvir.core.beliefs import BELIEFS, HELD, announcement
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown
from kolvir.core.time import DAY, PLACES, WHEREABOUTS, Whereabouts
from kolvir.core.values import Value
from kolvir.features.secrets.commands import PassOn
from kolvir.features.talk.commands import NoteToGm, SayWhatYouTry
from kolvir.features.time.commands import AddPlace, LetTimePass
from tests.campaign.seats import TRUTH, has_in_order, read, the_lamp, visit
from tests.visiting import Parsed


@pytest.fixture
def passed(game):
    """Ada passes the truth about the lamp to Cleo."""
    the_lamp(game)
    (belief,) = game.view(game.ada).facts.all(BELIEFS)
    return game.send(game.ada, PassOn(belief=belief, to=(game.cleo,)))


@pytest.fixture
def asleep(game):
    game.gm(AddPlace(name="The dungeon"))
    (place,) = game.truth.all(PLACES)
    return game.send(None, LetTimePass(who=(game.ada,), amount=3, where=place))


def everything(game, who):
    pages = visit(game, who).crawl(["/page/find?q=e", "/chronicle/story.md"], skip=["print"])
    return " ".join(answer.text for answer in pages.values())


def form_of(game):
    forms = Parsed(visit(game).get().text).forms
    return next(form.untouched for form in forms if form.action.endswith("/draft"))


def accept(game, form, **changes):
    return visit(game).post("/draft", {**form, **changes, "answer": "accept"})


def records_of(game, who):
    return [held for held in game.truth.all(HELD).values() if held.who == who]


def test_the_draft_lists_the_belief_beside_the_words(game, passed):
    (line,) = game.listed(passed, game.cleo)
    assert TRUTH in line.words and not line.needed
    assert line.words in read(game, None)


def test_emptied_words_give_no_belief(game, passed):
    accept(game, form_of(game), **{f"tell.{game.cleo}": ""})
    assert game.table.state.waiting == ()
    assert TRUTH not in everything(game, game.cleo)
    assert records_of(game, game.cleo) == []


def test_a_belief_takes_her_words_and_is_then_false(game, passed):
    game.accept(passed, words={game.cleo: announcement("The lamp", "Julian has it.", "Ada")})
    assert TRUTH not in everything(game, game.cleo)
    (belief,) = game.view(game.cleo).facts.all(BELIEFS).values()
    (record,) = records_of(game, game.cleo)
    assert (belief.text, record.belief, record.truth) == ("Julian has it.", belief, TRUTH)


def test_a_flourish_around_the_truth_leaves_it_true(game, passed):
    game.accept(passed, words={game.cleo: f"She whispers: {TRUTH}"})
    (record,) = records_of(game, game.cleo)
    assert (record.belief.text, record.truth) == (f"She whispers: {TRUTH}", None)


def test_her_own_words_withhold_the_place_and_the_time(game, asleep):
    accept(game, form_of(game), **{f"tell.{game.ada}": "You wake somewhere dark."})
    assert game.story(game.ada) == ["You wake somewhere dark."]
    assert game.view(game.ada).facts.get(WHEREABOUTS) is None
    assert "dungeon" not in everything(game, game.ada)


def test_she_can_tick_the_time_and_still_withhold_the_place(game, asleep):
    time = next(line.id for line in game.listed(asleep, game.ada) if line.fields == ("lived",))
    words = {f"tell.{game.ada}": "You wake somewhere dark."}
    accept(game, form_of(game), **words, show=[time], switched=[game.ada])
    assert game.view(game.ada).facts.one(WHEREABOUTS) == Whereabouts(lived=3 * DAY)


def test_a_switch_works_without_touching_the_words_and_undo_keeps_it(game, asleep):
    place = next(line.id for line in game.listed(asleep, game.ada) if line.fields == ("place",))
    accept(game, form_of(game), show=[place])
    for _ in range(2):
        assert game.view(game.ada).facts.one(WHEREABOUTS) == Whereabouts(place="The dungeon")
        game.undo()
        assert game.view(game.ada).facts.get(WHEREABOUTS) is None
        accept(game, form_of(game))


def test_emptying_the_words_turns_off_a_switch_that_she_had_turned_on(game, asleep):
    ids = [line.id for line in game.listed(asleep, game.ada)]
    fields = {f"tell.{game.ada}": "Dark.", "show": ids, "switched": game.ada, "answer": "amend"}
    visit(game).post("/draft", {**form_of(game), **fields})
    assert form_of(game)["show"] == ids
    accept(game, form_of(game), **{f"tell.{game.ada}": ""})
    assert game.view(game.ada).facts.get(WHEREABOUTS) is None


class Fever(Value):
    heat: int = 0
    turn: int = 0


def _describe(update):
    return [Shown(f"Heat {update.after.heat}", ("heat",)), Shown("Their turn", needed=True)]


FEVERS = Shelf("test-fever", Fever, _describe)


@pytest.fixture
def feverish(game, monkeypatch):
    """An attempt warms its sender, and a note only shows them how they are."""

    def decide(heat):
        def warm(self, draft):
            fever = draft.truth.one(FEVERS, draft.actor)
            warmer = Fever(heat=max(0, fever.heat + heat(self)), turn=fever.turn + 1)
            draft.keep_own(FEVERS, warmer, draft.actor)
            draft.tell(draft.actor, "You shiver.")

        return warm

    monkeypatch.setattr(SayWhatYouTry, "decide", decide(lambda command: int(command.words)))
    monkeypatch.setattr(NoteToGm, "decide", decide(lambda command: 0))
    game.accept(game.send(game.ada, SayWhatYouTry(words="3")), words={game.ada: ""})
    return lambda: game.view(game.ada).facts.one(FEVERS, game.ada)


def test_what_is_withheld_stays_so_through_later_rulings_until_she_ticks_it(game, feverish):
    assert feverish() == Fever(heat=0, turn=1)
    game.act(game.ada, NoteToGm(words="Ruled at once."))
    game.act(game.ada, SayWhatYouTry(words="1"))
    assert feverish() == Fever(heat=0, turn=3)
    key = game.send(game.ada, SayWhatYouTry(words="1"))
    assert game.listed(key, game.ada)[0].withheld_before and "You kept this" in read(game, None)
    game.accept(key, shown={game.listed(key, game.ada)[0].id: True})
    game.act(game.ada, SayWhatYouTry(words="1"))
    assert feverish() == Fever(heat=6, turn=5)


def test_her_own_tap_that_would_show_it_becomes_a_draft(game, feverish, monkeypatch):
    # The note stands in for any command that is ruled at once, which talk always is.
    monkeypatch.setattr(NoteToGm, "talk", False)
    assert not game.table.submit(game.seat(), NoteToGm(words="For her."), actor=game.ada)


def test_once_the_truth_is_what_they_saw_nothing_is_withheld_any_more(game, feverish):
    game.act(game.ada, SayWhatYouTry(words="-3"))
    game.act(game.ada, SayWhatYouTry(words="2"))
    assert feverish().heat == 2


def test_a_shelf_with_no_words_of_its_own_is_listed_by_its_values(game, monkeypatch):
    bare = Shelf("test-bare-fever", Fever)
    monkeypatch.setattr(
        SayWhatYouTry, "decide", lambda _, draft: draft.keep_own(bare, Fever(heat=7), draft.actor)
    )
    key = game.send(game.ada, SayWhatYouTry(words="Shiver."))
    (line,) = game.listed(key, game.ada)
    assert "Heat: 7" in line.words
    game.accept(key, shown={line.id: False})
    assert game.view(game.ada).facts.get(bare, game.ada) is None


def test_the_log_says_whom_gossip_did_not_reach(game, passed):
    ruling = game.accept(passed, calls={f"reaches-{game.cleo}": "no"})
    assert has_in_order(ruling.headline, "The lamp", "not reach", "Cleo")
    assert records_of(game, game.cleo) == []
