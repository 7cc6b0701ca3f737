import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.base.errors import Refused
from kolvir.core import catalogue
from kolvir.core.facts import Facts
from kolvir.core.time import (
    CLOCKS,
    DAY,
    PLACES,
    WHEREABOUTS,
    Clock,
    Interval,
    Place,
    Whereabouts,
    span,
)
from kolvir.features.time.commands import (
    AddPlace,
    EditPlace,
    HaveThemMeet,
    LetTimePass,
    MoveCharacters,
    SetClockBack,
    to_spend,
)
from tests.campaign.seats import has_in_order, read, read_part, visit
from tests.visiting import parsed


def place(game, name, speed):
    game.gm(AddPlace(name=name, speed=speed))
    return next(key for key, one in game.truth.all(PLACES).items() if one.name == name)


@pytest.fixture
def intervals(game, monkeypatch):
    """What the rulebook was last told of each character, with their clock at that moment."""
    seen = {}

    def time_passes(draft, who, interval):
        seen[who] = (interval, draft.truth.one(CLOCKS, who).lived)

    monkeypatch.setattr(type(game.book), "time_passes", staticmethod(time_passes))
    return seen


def test_ten_days_in_a_fast_shadow_are_four_in_amber(game, intervals):
    earth = place(game, "Earth", 2.5)
    game.gm(LetTimePass(who=(game.ada, game.bram), amount=10, where=earth, pastime="busy"))
    assert game.truth.need(CLOCKS, game.ada) == Clock(place=earth, lived=14_400, amber=5_760)
    assert intervals[game.ada] == (Interval(14_400, earth, "busy", (game.bram,)), 14_400)
    assert has_in_order(game.story(game.ada)[-1], "Earth", "1 week and 3 days")
    assert game.view(game.ada).facts.need(WHEREABOUTS) == Whereabouts(place="Earth", lived=14_400)
    assert game.truth.get(CLOCKS, game.cleo) is None


def test_those_in_different_places_are_no_company(game, intervals):
    game.gm(MoveCharacters(who=(game.ada,), where=place(game, "Earth", 2.5)))
    ruling = game.gm(LetTimePass(who=(game.ada, game.bram)))
    assert intervals[game.ada][0].company == ()
    assert "different moments" in ruling.cues[0]


def test_the_one_behind_spends_their_own_time_before_a_meeting(game, intervals):
    earth, chaos = place(game, "Earth", 2.5), place(game, "The Courts", 0.1)
    game.gm(LetTimePass(who=(game.ada,), amount=2, where=chaos))
    game.gm(LetTimePass(who=(game.bram,), amount=10, where=earth))
    # Ada has reached Amber's 20th day and Bram its 4th. 16 days of Amber are 40 on Earth.
    ruling = game.gm(
        HaveThemMeet(who=(game.ada, game.bram), where="Amber"), {f"pastime-{game.bram}": "busy"}
    )
    assert has_in_order(ruling.headline, "Ada and Bram", "Bram", "5 weeks and 5 days")
    assert intervals[game.bram] == (Interval(40 * DAY, earth, "busy"), 50 * DAY)
    assert game.truth.need(CLOCKS, game.bram) == Clock(lived=50 * DAY, amber=20 * DAY)
    assert game.truth.need(CLOCKS, game.ada) == Clock(lived=2 * DAY, amber=20 * DAY)


def test_a_latecomer_can_have_their_clock_set_and_live_none_of_it(game):
    game.gm(LetTimePass(who=(game.ada,), amount=1, unit="years"))
    game.gm(HaveThemMeet(who=(game.ada, game.bram)), {f"pastime-{game.bram}": "skipped"})
    assert game.truth.need(CLOCKS, game.bram) == Clock(lived=0, amber=365 * DAY)
    assert game.story(game.bram) == []


def test_an_age_is_never_played_out(game, intervals):
    game.gm(LetTimePass(who=(game.ada,), amount=999, unit="years", where=place(game, "Ice", 0.001)))
    game.gm(HaveThemMeet(who=(game.ada, game.bram)))
    assert game.bram not in intervals
    assert not any(to_spend(game.truth, [game.ada, game.bram]).values())


@given(st.lists(st.tuples(st.floats(0.001, 10_000), st.floats(0, 1e7)), min_size=2, max_size=5))
def test_what_each_must_spend_brings_all_to_one_moment(travellers):
    stored = {}
    for key, (speed, amber) in enumerate(travellers):
        stored[PLACES.name, str(key)] = Place(name="x", speed=speed).model_dump_json()
        stored[CLOCKS.name, str(key)] = Clock(place=str(key), amber=amber).model_dump_json()
    owed = to_spend(Facts().changed(stored), [str(key) for key in range(len(travellers))])
    latest = max(amber for _, amber in travellers)
    for (speed, amber), minutes in zip(travellers, owed.values(), strict=True):
        assert abs(amber + minutes / speed - latest) <= 0.501 / speed


def test_a_new_speed_holds_only_from_now_on(game):
    earth = place(game, "Earth", 2)
    game.gm(LetTimePass(who=(game.ada,), amount=4, where=earth))
    game.gm(EditPlace(place=earth, name="Earth", speed=4))
    game.gm(LetTimePass(who=(game.ada,), amount=4))
    assert game.truth.need(CLOCKS, game.ada).amber == (2 + 1) * DAY


def test_a_player_sees_only_their_own_place_and_clock_as_told(game):
    cell = place(game, "Oubliette", 7.25)
    game.gm(MoveCharacters(who=(game.ada,), where=cell, taken_for="Arden"))
    game.gm(LetTimePass(who=(game.ada,), amount=3))
    game.gm(LetTimePass(who=(game.ada,), amount=2, unit="years", told=False))
    assert game.view(game.ada).facts.need(WHEREABOUTS) == Whereabouts(place="Arden", lived=3 * DAY)
    assert has_in_order(read_part(game, game.ada, "screen-reckoning"), "Arden", " 3 days")
    for who in (game.ada, game.bram):
        everything = "".join(
            answer.text for answer in visit(game, who).crawl(skip=["print"]).values()
        )
        assert not any(secret in everything for secret in ("Oubliette", "7.25", "2 years"))
    assert game.view(game.bram).facts.get(WHEREABOUTS) is None
    row = read_part(game, None, f"lane-{game.ada}", "/page/time")
    assert has_in_order(row, "Oubliette", "2 years and 3 days", " 3 days", "Arden")


def test_the_timeline_draws_each_as_far_as_they_have_come(game):
    game.gm(LetTimePass(who=(game.ada,), amount=8))
    game.gm(LetTimePass(who=(game.bram,), amount=4, where=place(game, "Earth", 2)))
    page = visit(game).get("/page/time").text
    marks = [page.index(f'<circle cx="{percent}%"') for percent in (100.0, 25.0, 0.0)]
    assert marks == sorted(marks)
    row = read_part(game, None, f"lane-{game.bram}", "/page/time")
    assert has_in_order(row, " 6 days behind", "1 week and 5 days")


@pytest.mark.parametrize("name", ["earth", "AMBER"])
def test_two_places_cannot_share_a_name(game, name):
    place(game, "Earth", 2)
    with pytest.raises(Refused, match="already"):
        game.gm(AddPlace(name=name))


@pytest.mark.parametrize(("speed", "why"), [("fast", "is not a number"), ("0", "too low")])
def test_a_bad_speed_is_explained(game, speed, why):
    answer = visit(game).post("/do/add-place", {"name": "Earth", "speed": speed})
    assert answer.json()["error"].startswith("Speed: ")
    assert why in answer.json()["error"]


@pytest.mark.parametrize("name", catalogue.names())
def test_every_rulebook_takes_each_of_its_pastimes(sitting, name):
    game = sitting(name, demo=True)
    everyone = tuple(game.view().cast())
    for pastime in game.book.pastimes:
        game.gm(LetTimePass(who=everyone, amount=3, unit="weeks", pastime=pastime))
    assert game.truth.need(CLOCKS, everyone[0]).lived == 21 * DAY * len(game.book.pastimes)


def test_a_span_can_be_given_in_full():
    assert span(8 * DAY + 61) == "1 week and 1 day"
    assert span(8 * DAY + 61, 6) == "1 week, 1 day, 1 hour and 1 minute"


@pytest.mark.parametrize("command", [LetTimePass, HaveThemMeet])
def test_someone_already_there_keeps_their_mistake_about_the_place(game, command):
    trap = place(game, "The false Amber", 1)
    game.gm(MoveCharacters(who=(game.ada,), where=trap, taken_for="Amber"))
    game.gm(command(who=(game.ada, game.bram), where=trap))
    assert game.view(game.ada).facts.need(WHEREABOUTS).place == "Amber"
    assert "false" not in " ".join(game.story(game.ada))
    assert game.truth.need(CLOCKS, game.bram).place == trap


def test_a_wrong_clock_is_set_back_from_the_time_page(game):
    earth = place(game, "Earth", 2.5)
    game.gm(LetTimePass(who=(game.ada,), amount=100, where=earth))
    game.gm(LetTimePass(who=(game.ada,), amount=2, where="Amber"))
    forms = parsed(visit(game).get("/page/time").text).forms
    form = next(form for form in forms if form.action.endswith(SetClockBack.verb()))
    fields = form.untouched | {"who": game.ada, "amount": "90", "spent_in": earth}
    assert visit(game).post(f"/do/{SetClockBack.verb()}", fields).is_success
    game.accept()
    # Ten days on Earth are four in Amber, and two more were spent there.
    assert game.truth.need(CLOCKS, game.ada) == Clock(lived=12 * DAY, amber=6 * DAY)
    assert game.view(game.ada).facts.need(WHEREABOUTS).lived == 12 * DAY
    with pytest.raises(Refused):
        game.gm(SetClockBack(who=(game.ada,), amount=7))


def test_time_that_was_skipped_or_never_told_is_set_back_without_a_word(game):
    game.gm(LetTimePass(who=(game.ada,), amount=30, told=False))
    game.gm(HaveThemMeet(who=(game.ada, game.bram)), {f"pastime-{game.bram}": "skipped"})
    for who, lived in ((game.ada, True), (game.bram, False)):
        assert not game.gm(SetClockBack(who=(who,), amount=20, lived=lived)).tellings
        assert game.truth.need(CLOCKS, who) == Clock(lived=10 * DAY * lived, amber=10 * DAY)


@pytest.mark.parametrize("meeting", [False, True])
@pytest.mark.parametrize("words", ["You wake somewhere dark.", ""])
def test_other_words_keep_back_the_place_and_the_days(game, meeting, words):
    avernus = place(game, "Avernus", 1)
    game.gm(LetTimePass(who=(game.bram,), amount=3))
    both = HaveThemMeet(who=(game.ada, game.bram), where=avernus)
    key = game.send(
        None, both if meeting else LetTimePass(who=(game.ada,), amount=3, where=avernus)
    )
    game.accept(key, words={game.ada: words})
    assert game.truth.need(CLOCKS, game.ada) == Clock(place=avernus, lived=3 * DAY, amber=3 * DAY)
    page = read(game, game.ada)
    assert "Avernus" not in page and "3 days" not in page
    game.gm(LetTimePass(who=(game.ada,), amount=2, where=avernus))
    assert game.view(game.ada).facts.need(WHEREABOUTS) == Whereabouts(lived=2 * DAY)
