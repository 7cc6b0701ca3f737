"""Mend takes back one older ruling, and never pulls it from under what has come to rest on it."""

import json
from random import Random

import pytest

from kolvir.core import catalogue
from kolvir.core.beliefs import BELIEFS, HELD, SECRETS
from kolvir.core.cast import CAST
from kolvir.core.known_pages import page_in
from kolvir.core.pages import PAGES
from kolvir.core.time import CLOCKS, DAY, PLACES
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.cast.invitations import InvitePlayer
from kolvir.features.cast.recasting import Introduce, Recast
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.mend.commands import MENDED, Mend, mended
from kolvir.features.pages.revealing import HidePage, RevealPage
from kolvir.features.pages.writing import WritePage
from kolvir.features.secrets.commands import (
    ChangeSecret,
    ForgetBelief,
    PassOn,
    RecordSecret,
    TellSecret,
)
from kolvir.features.talk.commands import Narrate, SayWhatYouTry
from kolvir.features.time.commands import AddPlace, EditPlace, LetTimePass, MoveCharacters
from tests.campaign.seats import LIE, TRUTH, read, the_lamp, visit
from tests.monkey import Monkey
from tests.visiting import parsed


def ruled(game, command):
    """Its number in the log."""
    game.gm(command)
    return game.table.state.latest


def headline(game, number):
    return next(one.ruling.headline for one in game.table.log(99) if one.number == number).strip(
        "."
    )


def tap_mend(game, number):
    return visit(game).post("/mend", {"number": number, "_turn": game.seat().sends})


def mend(game, number, **edits):
    answer = tap_mend(game, number)
    assert answer.is_success, answer.text
    return game.accept(game.table.state.waiting[-1].key, **edits)


def refusal(game, number):
    before = game.table.state
    answer = tap_mend(game, number)
    assert not answer.is_success
    assert (game.table.state.latest, game.table.state.waiting) == (before.latest, before.waiting)
    return answer.json()["error"]


def mendable(game):
    forms = parsed(visit(game).get("/page/log").text).forms
    return {int(dict(f.fields)["number"]) for f in forms if f.action.endswith("/mend")}


def a_place(game, name="Avernus"):
    number = ruled(game, AddPlace(name=name, speed=3))
    return number, next(key for key, one in game.truth.all(PLACES).items() if one.name == name)


def test_a_place_with_someone_in_it_stays_until_their_move_is_mended(game):
    added, avernus = a_place(game)
    moved = ruled(game, MoveCharacters(who=(game.ada,), where=avernus))
    assert headline(game, moved) in refusal(game, added)
    mend(game, moved)
    mend(game, added)
    assert not game.truth.all(PLACES) and not game.truth.all(CLOCKS)


def test_nobody_is_put_back_in_a_place_that_was_mended_away(game):
    added, avernus = a_place(game)
    game.gm(MoveCharacters(who=(game.ada,), where=avernus))
    left = ruled(game, MoveCharacters(who=(game.ada,), where="Amber"))
    mend(game, added)
    assert mend(game, left).warnings
    assert game.truth.need(CLOCKS, game.ada).place == ""


def test_someone_who_arrives_while_the_mend_waits_stops_it(game):
    added, avernus = a_place(game)
    assert tap_mend(game, added).is_success
    game.gm(MoveCharacters(who=(game.ada,), where=avernus))
    (draft,) = game.table.drafts().values()
    assert draft.is_overtaken and "Ada" in draft.warnings[0]


def test_a_waiting_draft_that_needs_it_is_named(game):
    added, avernus = a_place(game)
    key = game.send(None, LetTimePass(who=(game.ada,), where=avernus))
    assert LetTimePass.label in refusal(game, added)
    game.table.set_aside(key)
    assert tap_mend(game, added).is_success
    game.send(None, LetTimePass(who=(game.ada,), where=avernus))
    mending = next(iter(game.table.drafts().values()))
    assert [list(block.items) for block in mending.exhibit(game.view())] == [[LetTimePass.label]]


def test_so_is_one_that_is_sent_for_the_character(game):
    joined = ruled(game, QuickNpc(name="Martin", number=game.book.npc_number.usual))
    game.send(game.view().named("Martin"), SayWhatYouTry(words="I draw."))
    assert "I draw." in refusal(game, joined)


def test_joining_the_cast_is_not_mended_from_under_a_player(game):
    joined = ruled(game, InvitePlayer(name="Jory"))
    jory = game.view().named("Jory")
    assert "Jory" in refusal(game, joined)
    assert visit(game, jory).get().is_success and game.seat(jory).character == jory


def test_nor_from_under_what_an_npc_has_since_learned(game):
    joined = ruled(game, QuickNpc(name="Martin", number=game.book.npc_number.usual))
    martin = game.view().named("Martin")
    told = ruled(game, RecordSecret(topic="The lamp", truth=TRUTH, told=(martin,)))
    assert headline(game, told) in refusal(game, joined)
    sheet = game.truth.need(game.book.sheet_shelf, martin).but(notes="Random’s son.")
    edited = ruled(game, EditSheet(who=martin, sheet=sheet, tell="nothing"))
    for number in (edited, told, joined):
        mend(game, number)
    assert visit(game).get("/chronicle/proof.md").text.count("Since mended") == 3
    assert martin not in game.truth.all(CAST) and martin not in game.view(game.ada).cast()


def test_a_mend_that_takes_a_character_from_their_player_warns(game):
    handed = ruled(game, Recast(who=game.dworkin, played=True, hidden=True))
    assert "Dworkin" in mend(game, handed).warnings[0]


def test_a_mended_secret_is_taken_from_all_who_heard_it_and_is_not_repeated(game):
    the_lamp(game)
    recorded = game.table.state.latest
    (belief,) = game.view(game.ada).facts.all(BELIEFS)
    game.act(game.ada, PassOn(belief=belief, to=(game.cleo,)))
    ruling = mend(game, recorded)
    assert "Cleo" in ruling.warnings[0]
    assert not game.truth.all(SECRETS) and not game.truth.all(HELD)
    for who in (game.ada, game.bram, game.cleo):
        words = game.story(who)[-1]
        assert not game.view(who).facts.all(BELIEFS)
        assert "The lamp" in words and TRUTH not in words and LIE not in words
    game.undo()
    assert len(game.truth.all(HELD)) == 3 and game.view(game.cleo).facts.all(BELIEFS)


def test_a_mended_telling_follows_the_gossip_and_spares_those_who_heard_elsewhere(game):
    game.gm(RecordSecret(topic="The lamp", truth=TRUTH, told=(game.dworkin,)))
    (secret,) = game.truth.all(SECRETS)
    slip = ruled(game, TellSecret(secret=secret, to=(game.ada,)))
    for teller, hearer in ((game.ada, game.bram), (game.bram, game.cleo)):
        (belief,) = game.view(teller).facts.all(BELIEFS)
        game.act(teller, PassOn(belief=belief, to=(hearer,)))
    mend(game, slip)
    assert [held.who for held in game.truth.all(HELD).values()] == [game.dworkin]


def test_words_sent_to_the_wrong_people_are_not_sent_again(game):
    slip = ruled(game, Narrate(words=TRUTH))
    ruling = mend(game, slip)
    # The sitting's clock stands at 1,800,000,000 seconds.
    assert "15 January at 08:00 UTC" in game.story(game.ada)[-1]
    assert TRUTH not in game.story(game.ada)[-1] and TRUTH in ruling.reasons[0]


def test_a_change_that_was_made_again_later_is_not_put_back(game):
    (_, avernus), (_, earth) = a_place(game), a_place(game, "Earth")
    first, *_ = [
        ruled(game, MoveCharacters(who=(game.ada,), where=where))
        for where in (avernus, earth, avernus)
    ]
    assert mend(game, first).warnings
    assert game.truth.need(CLOCKS, game.ada).place == avernus
    assert not game.truth.need(MENDED, str(first)).put_back


def test_nor_is_one_that_a_later_ruling_has_ended(game):
    _, avernus = a_place(game)
    game.gm(LetTimePass(who=(game.ada,)))
    visited = ruled(game, LetTimePass(who=(game.ada,), where=avernus))
    left = ruled(game, MoveCharacters(who=(game.ada,), where="Amber"))
    assert headline(game, left) in mend(game, visited).warnings[0]
    assert game.truth.need(CLOCKS, game.ada).lived == 2 * DAY


def test_a_belief_that_is_forgotten_already_stops_no_mend(game):
    the_lamp(game)
    recorded = game.table.state.latest
    game.gm(ForgetBelief(belief=next(iter(game.truth.all(HELD)))))
    assert not mend(game, recorded).warnings and not game.truth.all(SECRETS)


def test_a_ruling_is_mended_once_and_marked_until_the_mend_is_undone(game):
    same, slip = (ruled(game, Narrate(words="Dawn.")) for _ in range(2))
    assert tap_mend(game, slip).is_success
    mend(game, slip)
    assert not game.table.state.waiting
    assert "already" in refusal(game, slip)
    assert same in mendable(game) and slip not in mendable(game)
    for path in ("/", "/page/log", "/chronicle/proof.md"):
        assert visit(game).get(path).text.count("Since mended") == 1

    game.undo()
    assert slip in mendable(game) and "Since mended" not in read(game, None, "/page/log")
    mend(game, slip)
    assert len(game.story(game.ada)) == 3


def test_a_draft_stored_without_the_rulings_number_works_and_marks_it(game):
    added, _ = a_place(game)
    ruling = game.table.state.log[0].ruling.model_dump(mode="json")
    stored = json.dumps({"headline": ruling["headline"], "changes": ruling["changes"], "told": []})
    first, second = (game.send(None, Mend.model_validate_json(stored)) for _ in range(2))
    game.accept(first)
    assert not game.truth.all(PLACES) and game.table.drafts()[second].is_overtaken
    assert added not in mendable(game) and "already" in refusal(game, added)


def a_page(game, **fields):
    number = ruled(game, WritePage(title="Arden", **fields))
    return number, next(iter(game.truth.all(PAGES)))


def reads(game, who, key):
    page = page_in(game.view(who), key)
    return page and page.text


def test_a_mended_edit_reaches_those_who_got_the_page_since_and_not_those_who_lost_it(game):
    _, key = a_page(game, text="Hounds.", known_to=(game.ada,))
    slip, _ = a_page(game, text=TRUTH)
    game.gm(RevealPage(page=key, to=(game.bram,)))
    game.gm(HidePage(page=key, who=(game.ada,)))
    mend(game, slip)
    assert [reads(game, who, key) for who in (None, game.ada, game.bram)] == [
        "Hounds.",
        None,
        "Hounds.",
    ]


def test_an_edit_that_gave_a_page_its_first_secret_and_colours_is_mended(game):
    a_page(game, text="Hounds.")
    before = _facts(game)
    mend(game, a_page(game, gm_text=TRUTH, colours="green")[0])
    assert _facts(game) == before


def test_a_place_s_mended_name_reaches_those_who_got_its_page_since(game):
    _, key = a_place(game)
    slip = ruled(game, EditPlace(place=key, name="Brand’s prison"))
    game.gm(RevealPage(page=key, to=(game.ada,)))
    mend(game, slip)
    assert page_in(game.view(game.ada), key).title == "Avernus"


def test_a_mended_hiding_gives_the_page_as_it_is_now(game):
    _, key = a_page(game, text=TRUTH, known_to=(game.ada,))
    hidden = ruled(game, HidePage(page=key))
    a_page(game, text="Hounds.")
    mend(game, hidden)
    assert reads(game, game.ada, key) == "Hounds."


def test_a_revealing_is_mended_though_the_page_was_edited_since(game):
    _, key = a_page(game, text="Hounds.")
    slip = ruled(game, RevealPage(page=key, to=(game.ada,)))
    a_page(game, text="Hawks.")
    assert not mend(game, slip).warnings
    assert (reads(game, None, key), reads(game, game.ada, key)) == ("Hawks.", None)


def test_what_is_mended_away_leaves_those_who_were_shown_it_since(game):
    written, key = a_page(game, text="Hounds.")
    game.gm(RevealPage(page=key, to=(game.ada,)))
    mend(game, written)
    assert reads(game, game.ada, key) is None
    added = ruled(game, QuickNpc(name="Martin", number=game.book.npc_number.usual, hidden=True))
    martin = game.view().named("Martin")
    game.gm(Introduce(who=martin, to=(game.ada,)))
    mend(game, added)
    assert (martin in game.truth.all(CAST)) == (martin in game.view(game.ada).cast())


def test_a_mended_name_reaches_those_who_met_its_bearer_since(game):
    sheet = game.truth.need(game.book.sheet_shelf, game.dworkin).but(name="Oberon")
    slip = ruled(game, EditSheet(who=game.dworkin, sheet=sheet, tell="this change only"))
    game.gm(Introduce(who=game.dworkin, to=(game.ada,)))
    mend(game, slip)
    assert game.view(game.ada).name(game.dworkin) == "Dworkin"


def test_an_introduction_is_mended_though_their_card_has_changed_since(game):
    game.gm(WritePage(title="Dworkin", colours="red"))
    slip = ruled(game, Introduce(who=game.dworkin, to=(game.ada,)))
    game.gm(WritePage(title="Dworkin", colours="blue"))
    assert not mend(game, slip).warnings
    assert game.dworkin not in repr([*game.view(game.ada).facts.each()])


def test_who_is_right_follows_the_truth_that_a_mend_leaves(game):
    def truths():
        return {held.who: held.truth for held in game.truth.all(HELD).values()}

    the_lamp(game)
    (secret,) = game.truth.all(SECRETS)
    (ada_s,) = (key for key, held in game.truth.all(HELD).items() if held.who == game.ada)
    forgotten = ruled(game, ForgetBelief(belief=ada_s))
    changed = ruled(game, ChangeSecret(secret=secret, truth="It melted."))
    game.gm(TellSecret(secret=secret, to=(game.cleo,)))
    mend(game, forgotten)
    assert truths() == {game.ada: "It melted.", game.bram: "It melted.", game.cleo: None}
    mend(game, changed)
    assert truths() == {game.ada: None, game.bram: TRUTH, game.cleo: TRUTH}


def _facts(game):
    return {
        (holder, *fact)
        for holder, facts in game.table.state.world.items()
        for fact in facts.each()
        if fact[0] != MENDED.name
    }


def _keys(game):
    return {key for _, key, _ in game.truth.each() if len(key) == 12}


@pytest.mark.parametrize("book", catalogue.names())
def test_no_mend_in_any_order_leaves_a_fact_that_names_what_is_gone(sitting, book):
    game, random = sitting(book, demo=True), Random(3)
    Monkey(game.book, random).play(game, 30)
    for intent in game.table.state.waiting:
        game.table.set_aside(intent.key)
    entries = [entry for entry in game.table.log(200)[:-1] if not entry.undone]
    outcomes, gm, keys = set(), visit(game), _keys(game)
    for entry in random.sample(entries, min(25, len(entries))):
        before = _facts(game)
        if gm.post("/mend", {"number": entry.number}).is_success:
            game.accept(game.table.state.waiting[-1].key)
        mark = mended(entry, game.view())
        outcomes.add(mark and mark.put_back)
        assert (mark and mark.put_back) or _facts(game) == before
        gone = keys - _keys(game)
        true = [fact for fact in _facts(game) if fact[0] == "truth"]
        assert [fact for fact in true if any(key in str(fact) for key in gone)] == []
    assert {True, None} <= outcomes
    for seat in game.table.state.open_seats():
        assert visit(game, seat.character).get().is_success


def test_a_secret_that_is_mended_without_a_word_leaves_its_hearers_too(game):
    the_lamp(game)
    mend(game, game.table.state.latest, words={game.ada: "", game.bram: ""})
    assert not game.truth.all(HELD)
    assert not game.view(game.ada).facts.all(BELIEFS)
    assert len(game.story(game.ada)) == 1
