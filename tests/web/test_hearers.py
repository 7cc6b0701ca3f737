"""In a browser: whom each box speaks to as calls come and go, and what Accept stands over."""

import pytest
from playwright.sync_api import expect

from kolvir.features.talk.scenes import joined, scene_with
from tests.browsing import PHONE, assert_usable, open_draft
from tests.trumping import call, connect, do


@pytest.fixture
def game(served):
    game = served("diceless")
    view = game.view()
    game.npc = next(who for who in game.view(game.players[0]).cast() if not view.is_played(who))
    return game


def said(game, who):
    game.table.refresh()
    return [one.words for one in game.table.story(who, None) if one.kind == "said"]


def say(page, words):
    page.locator("#try textarea").fill(words)
    page.keyboard.press("Enter")


def stop_the_clock(page):
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 1)


def test_after_a_call_each_empty_box_goes_back_once_its_writer_can_know(game):
    me = game.players[0]
    page, gm = game.open(me, width=PHONE), game.open()
    hearers, aim = page.get_by_label("Who will hear"), gm.locator("#tell [name=scene]:checked")
    room, her_room = hearers.input_value(), aim.input_value()
    for one in (page, gm):
        stop_the_clock(one)
    for ender, other in ((page, gm), (gm, page)):
        game.table.refresh()
        connect(game, me, game.npc)
        expect(hearers).not_to_have_value(room)
        expect(aim).not_to_have_value(her_room)
        ender.get_by_role("button", name="End the call").click()
        if ender is page:
            expect(hearers).to_have_value(room)
            expect(aim).to_have_count(0)
        else:
            expect(aim).to_have_value(her_room)
            expect(hearers).to_have_value("")
        other.clock.run_for(5000)
        expect(hearers).to_have_value(room)
        expect(aim).to_have_value(her_room)
        expect(gm.locator("#tell .lost")).to_have_count(0)


def test_words_begun_as_a_call_ends_are_not_spoken_aloud(game):
    me, other = game.players
    connect(game, me, other)
    page = game.open(me, width=PHONE)
    hearers, ended = page.get_by_label("Who will hear"), page.locator(".ended")
    expect(hearers.locator(":checked")).to_contain_text("Trump call")
    stop_the_clock(page)
    do(game, other, "end-trump")
    for _ in ("live", "after a reload"):
        expect(ended).to_contain_text("Trump call")
        say(page, "I have the Jewel.")
        expect(page.locator("#status")).to_contain_text("Not sent")
        toast, menus = (page.locator(part).bounding_box() for part in ("#status", "#scene-bar"))
        assert toast["y"] >= menus["y"] + menus["height"]
        page.reload()
    page.clock.run_for(5000)
    page.clock.resume()
    expect(page.locator("#try textarea")).to_have_value("I have the Jewel.")
    expect(hearers).to_have_value("")
    assert "I have the Jewel." not in said(game, me)
    ended.get_by_role("button").click()
    say(page, "Fine weather.")
    expect(page.locator("#story")).to_contain_text("Fine weather.")

    game.table.refresh()
    do(game, other, "start-talk", who=[me])
    (talk,) = joined(game.view(me), "talk")
    hearers.select_option(f"say:{talk}")
    page.goto(page.base + "page/deck")
    do(game, "", "end-talk", scene=talk)
    page.goto(page.base)
    expect(ended).to_contain_text("A private talk")
    assert_usable(page)
    connect(game, other, me)
    expect(hearers.locator(":checked")).to_contain_text("Trump call")
    expect(ended).to_have_count(0)


def test_words_whose_hearers_have_gone_can_still_go_to_the_gm(game):
    me, other = game.players
    connect(game, me, other)
    page = game.open(me, width=PHONE)
    page.locator("#try textarea").fill("I have the Jewel.")
    do(game, other, "end-trump")
    expect(page.get_by_label("Who will hear")).to_have_value("")
    page.get_by_role("button", name="GM note").click()
    expect(page.locator("#story")).to_contain_text("I have the Jewel.")
    assert "I have the Jewel." not in said(game, other)


def test_a_box_does_not_pass_to_the_whole_table_when_its_scene_ended_during_a_call(game):
    me, other = game.players
    do(game, "", "open-scene", title="The cellar", who=[me, game.npc])
    page = game.open(me, width=PHONE)
    hearers = page.get_by_label("Who will hear")
    expect(hearers.locator(":checked")).to_contain_text("The cellar")
    stop_the_clock(page)
    connect(game, me, other)
    expect(hearers.locator(":checked")).to_contain_text("Trump call")
    do(game, "", "close-scene", scene=scene_with(game.truth, me)[0])
    page.get_by_role("button", name="End the call").click()
    expect(page.locator(".ended")).to_be_visible()
    page.clock.run_for(5000)
    expect(hearers).to_have_value("")


def test_her_words_for_a_call_that_has_ended_wait_for_a_new_choice_of_hearers(game):
    me, other = game.players
    gm = game.open()
    connect(game, me, game.npc)
    expect(gm.locator("#tell label:has([name=scene]:checked)")).to_contain_text("Call")
    gm.get_by_label("Your words").fill("Brand did it.")
    do(game, me, "end-trump")
    expect(gm.locator("#tell .lost")).to_be_visible()
    expect(gm.locator("#tell .lost button")).to_have_count(0)
    gm.get_by_role("button", name="Tell", exact=True).click()
    expect(gm.locator("#status")).to_contain_text("Not sent")
    assert "Brand did it." not in game.told(other)


def test_the_box_whispers_to_several_until_another_choice_is_made(game):
    me, other = game.players
    page = game.open(me, width=PHONE)
    hearers, also = page.get_by_label("Who will hear"), page.locator("[name=also]")
    expect(also).to_be_hidden()
    hearers.select_option(f"whisper:{other}")
    also.select_option(f"whisper:{game.npc}")
    say(page, "Both of you.")
    expect(page.locator("#story")).to_contain_text("Both of you.")
    page.locator("#try textarea").fill("And again.")
    page.reload()
    page.locator("#try textarea").press("Enter")
    expect(page.locator("#story")).to_contain_text("And again.")
    hearers.select_option(f"whisper:{other}")
    say(page, "You alone.")
    expect(page.locator("#story")).to_contain_text("You alone.")
    assert said(game, other)[:3] == ["You alone.", "And again.", "Both of you."]
    assert said(game, game.npc)[:2] == ["And again.", "Both of you."]
    assert "Both of you." not in said(game, "everyone")


def test_her_box_follows_her_own_call_and_not_the_players(game):
    me, other = game.players
    gm = game.open()
    aim = gm.locator("#tell label:has([name=scene]:checked)")
    connect(game, me, other)
    expect(gm.locator(".call-kind")).to_have_count(1)
    expect(aim).not_to_contain_text("call")
    call(game, game.npc, me)
    do(game, me, "answer-trump")
    (key,) = joined(game.view(me), "call")
    expect(aim).to_have_id(f"aim-{key}")


def test_accept_says_whose_words_lie_under_it(game):
    me, other = game.players
    letter = game.seat_object(game.seat(me)).command("send-letter")
    game.send(me, letter(to=other, words="Come home.\n" * 12))
    draft = open_draft(game.open(), "A letter")
    below = draft.locator(".below")
    expect(below).to_contain_text(game.view().name(me))
    expect(draft.get_by_role("button", name="Accept")).to_be_in_viewport()
    draft.evaluate("card => card.scrollTop = card.scrollHeight")
    expect(below).to_have_count(0)
