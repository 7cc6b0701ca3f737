"""A player's first page: the story, the box under it, and what the game asks."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from playwright.sync_api import expect

from kolvir.features.post.commands import OpenTurn
from kolvir.features.talk.commands import Narrate
from kolvir.features.talk.lines import CorrectLine, EditLine
from kolvir.features.talk.scene_commands import CloseScene, OpenScene
from kolvir.features.talk.scenes import SCENES
from kolvir.features.talk.speech import LONGEST_LINE, Say
from kolvir.web.story import WINDOW, formatted
from tests.browsing import PHONE, assert_usable
from tests.visiting import Parsed, Visitor


@pytest.fixture
def game(served):
    return served("diceless")


def said(game, who):
    game.table.refresh()
    story = game.seat_object(game.seat(who)).story(None)
    return [one.words for one in reversed(story) if one.kind == "said"]


def say(page, words):
    page.locator("#try textarea").fill(words)
    page.keyboard.press("Enter")


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.lists(st.sampled_from([*"*_`~<>[]()!&a \n", "<b>", "[a](b)", "<number>", "<#0>"])))
def test_markup_stays_text(parts):
    assert Parsed(formatted("".join(parts))).tags <= {"em", "strong", "s", "code"}


def test_light_formatting():
    assert formatted("*So* **late** <b>") == "<em>So</em> <strong>late</strong> &lt;b&gt;"


def test_without_script_the_box_reaches_only_those_chosen(sitting):
    game = sitting("diceless", demo=True)
    me, other = (seat.character for seat in game.table.state.open_seats() if seat.character)
    visitor = Visitor(game, game.seat(me))
    for hearers in (
        "say:table",
        f"whisper:{other}",
        "note-to-gm",
        "say:",
        "say:gone",
        "",
        "narrate",
    ):
        visitor.post("/speak", {"hearers": hearers, "words": f"For {hearers}"}, script=False)
    heard = ["For say:table", f"For whisper:{other}"]
    assert [words for words in said(game, other) if words.startswith("For ")] == heard
    assert said(game, me)[-3:] == [*heard, "For note-to-gm"]

    game.gm(OpenTurn())
    (box,) = (one for one in Parsed(visitor.get().text).forms if one.action.endswith("/speak"))
    assert box.untouched["hearers"] == ["send-orders"]


def test_a_corrected_line_keeps_its_place(sitting):
    game = sitting("diceless", demo=True)
    seat = game.table.state.open_seats()[1]
    for words in ("Line one", "Line two"):
        game.now += 1
        game.send(seat.character, Say(words=words))
    game.send(
        seat.character, CorrectLine(line=game.seat_object(seat).last_event - 1, words="Line 1")
    )
    assert re.findall(r"Line \w+", Visitor(game, seat).get().text) == ["Line 1", "Line two"]


def test_quick_lines_keep_their_order_and_a_refused_one_its_words(game):
    me, other = game.players
    page, held = game.open(me, width=PHONE), []
    box = page.locator("#try textarea")
    page.route("**/speak", lambda route: held.append(route), times=1)
    for words in ("One.", "Yes.", "Yes."):
        say(page, words)
    page.keyboard.type("And th")
    expect(page.locator(".outbox .words")).to_have_count(3)
    held[0].fetch()
    held[0].abort()
    page.get_by_role("button", name="Send again").click()
    expect(page.locator(".line.own .words").last).to_have_text("Yes.")
    expect(page.locator(".outbox .words")).to_have_count(0)
    expect(box).to_have_value("And th")
    assert said(game, other)[-3:] == ["One.", "Yes.", "Yes."]
    assert said(game, other).count("One.") == 1

    say(page, overlong := "a" * (LONGEST_LINE + 1))
    expect(page.get_by_role("alert")).to_contain_text("too long")
    expect(box).to_have_value(overlong)
    expect(box).to_be_focused()

    page.get_by_role("link", name="Change this line").last.click()
    page.get_by_role("button", name="Take it back").click()
    expect(box).to_have_value(overlong)
    assert said(game, other)[-2:] == ["One.", "Yes."]


def test_typed_words_never_follow_a_change_of_hearers(game):
    me, other = game.players
    game.gm(OpenScene(title="The cellar", who=(me,)))
    page = game.open(me, width=PHONE)
    box, hearers = page.locator("#try textarea"), page.get_by_label("Who will hear")
    box.fill("I have the Jewel.")
    (cellar,) = (key for key, one in game.truth.all(SCENES).items() if one.presence(me))
    game.gm(CloseScene(scene=cellar))
    for _ in ("live", "after a reload"):
        expect(page.get_by_role("alert")).to_contain_text("The cellar")
        box.press("Enter")
        expect(box).to_have_value("I have the Jewel.")
        page.reload()
    hearers.select_option("note-to-gm")
    box.press("Enter")
    expect(page.locator(".line.note")).to_contain_text("Jewel")
    expect(hearers).to_have_value("note-to-gm")
    assert "I have the Jewel." not in said(game, other)

    page.get_by_text("Private talk", exact=True).click()
    page.locator("#start-talk").get_by_label(game.view().name(other)).check()
    page.get_by_role("button", name="Start a private talk").click()
    expect(hearers).to_have_value(re.compile("say:(?!table)"))
    say(page, "Between us.")
    expect(page.locator(".line .place").last).to_have_text("A private talk")
    assert_usable(page)


def test_an_absence_opens_at_the_first_unread_line_and_news_does_not_move_it(game):
    me = game.players[0]
    game.table.mark_seen(game.seat(me), game.seat_object(game.seat(me)).last_event)
    game.send(game.players[1], Say(words="A slip."))
    slip = game.table.state.last_event
    for number in range(WINDOW + 15):
        game.gm(Narrate(words=f"Hour {number}."))
    page = game.open(me, width=PHONE)
    expect(page.locator("#story > li")).to_have_count(WINDOW)
    expect(page.locator(".first-unread")).to_contain_text("A slip.")
    expect(page.locator(".first-unread")).to_be_in_viewport()
    line = page.get_by_text("Hour 1.", exact=True)
    place = line.bounding_box()["y"]
    game.gm(Narrate(words="Dawn."))
    expect(page.locator("#story")).to_contain_text("Dawn.")
    assert line.bounding_box()["y"] == pytest.approx(place, abs=1)

    game.gm(EditLine(line=slip))
    expect(page.locator("#latest")).not_to_contain_text("A slip.")
    hours = page.locator(".line .words", has_text="Hour ")
    expect(hours).to_have_text([f"Hour {number}." for number in range(WINDOW + 15)])
    page.locator(".to-latest").click()
    expect(page.locator("#story > li").last).to_be_in_viewport()


def test_one_who_is_far_behind_opens_at_the_latest_line_and_fetches_no_others(game):
    for number in range(301):
        game.gm(Narrate(words=f"Day {number}."))
    page = game.open(game.players[0], width=PHONE)
    game.gm(Narrate(words="Dawn."))
    expect(page.locator("#story > li").last).to_contain_text("Dawn.")
    expect(page.locator("#story > li").last).to_be_in_viewport()
    expect(page.locator(".first-unread")).to_have_count(0)
    assert page.locator("#latest .line").count() <= WINDOW + 1


def test_a_call_from_the_deck_comes_back_to_its_result(game):
    for number in range(20):
        game.gm(Narrate(words=f"Hour {number}."))
    page = game.open(game.players[0], width=PHONE)
    page.get_by_role("link", name="Trumps").click()
    page.locator("button.trump").first.click()
    expect(page.locator("#asked")).to_contain_text("You are calling")
    page.wait_for_load_state()
    expect(page.locator(".first-unread")).to_have_count(0)
    expect(page.locator("#story > li").last).to_be_in_viewport()


def test_only_what_is_asked_stands_above_the_box(served):
    game = served("nobles")
    page = game.open(game.players[0], width=PHONE)
    expect(page.locator("#screen-action")).to_be_hidden()
    page.locator("#try textarea").fill("I climb.")
    page.get_by_role("button", name="Try it").click()
    expect(page.locator("#attempt textarea")).to_have_value("I climb.")
    page.locator("#show-moves").uncheck()
    game.gm(game.seat_object(game.seat()).command("ask-defence")(who=game.players[0]))
    page.set_viewport_size({"width": PHONE, "height": 560})
    guard = page.locator("#asked").get_by_role("button", name="Defend like this")
    expect(guard).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#attempt textarea")).to_have_value("I climb.")
    expect(page.locator("#story > li").last).to_be_in_viewport()
    expect(page.locator("#try textarea")).to_be_in_viewport()


def test_an_attack_through_a_trump_is_ruled_and_opposed_without_scrolling(served):
    game = served("fudge")
    caller, called = game.players[:2]
    for key in list(game.table.drafts()):
        game.table.set_aside(key)

    def send(who, verb, **fields):
        game.table.refresh()
        game.send(who, game.seat_object(game.seat(who)).command(verb)(**fields))

    send(caller, "trump-call", to=called)
    send(called, "answer-trump")
    send(caller, "attack-by-trump")
    phone, gm = game.open(called, width=PHONE), game.open()
    phone.set_viewport_size({"width": PHONE, "height": 640})
    accept = gm.get_by_role("button", name="Accept")
    expect(accept).to_be_in_viewport(ratio=1)
    accept.click()
    question = phone.locator("#asked .fudge-answer")
    expect(question.locator("h3")).to_be_in_viewport(ratio=1)
    expect(question.locator("button[name=skill]").first).to_be_in_viewport(ratio=1)
