"""A draft's switches follow the GM's words as she types, and her edits follow the draft."""

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, open_draft


def go(page, path):
    page.goto(page.url.partition("/page/")[0].rstrip("/") + path)


def test_her_words_switch_off_the_time_until_she_ticks_it(live):
    site = live("fudge")
    name = list(site.links)[1]
    gm, player = site.open("GM", PHONE), site.open(name, PHONE)
    go(gm, "/page/form?_verb=let-time-pass")
    gm.get_by_text(name, exact=True).click()
    gm.get_by_label("How long", exact=True).fill("3")
    gm.get_by_role("button", name="Let time pass").click()
    draft = gm.locator(".draft", has_text="Time passes for")
    words, time = draft.get_by_label(f"{name} is told"), draft.get_by_label("How much time passed")
    original = words.input_value()
    expect(time).to_be_checked()
    words.fill("You wake somewhere dark.")
    expect(time).not_to_be_checked()
    words.fill(original)
    expect(time).to_be_checked()
    words.fill("You wake.")
    time.check()
    words.fill("")
    expect(time).not_to_be_checked()
    words.fill("You wake, and your beard has grown.")
    time.check()
    player.get_by_role("textbox").last.fill("A live update for her page.")
    player.get_by_role("button", name="GM note").click()
    expect(gm.locator("#notes")).to_contain_text("A live update")
    expect(time).to_be_checked()
    assert_usable(gm)
    draft.get_by_role("button", name="Accept").click()
    expect(player.locator("#latest")).to_contain_text("your beard has grown")
    expect(player.locator("main")).to_contain_text("the story has run 3 days")


def test_an_attempt_goes_back_with_a_note_and_comes_again(live):
    site = live("rgb")
    gm, player = site.open("GM"), site.open(list(site.links)[1], PHONE)
    player.get_by_label("What do you say or do?").fill("I open the door.")
    player.get_by_role("button", name="Try it").click()
    draft = open_draft(gm, "I open the")
    draft.get_by_text("Say why").click()
    draft.get_by_label("Your note to").fill("Which door?")
    draft.get_by_role("button", name="No, send it back").click()
    back = player.locator("section", has_text="Returned to you")
    expect(back).to_contain_text("Which door?")
    expect(back.get_by_role("textbox")).to_have_value("I open the door.")
    assert_usable(player)
    back.get_by_role("textbox").fill("I open the red door.")
    back.get_by_role("button", name="Send it again").click()
    expect(back).to_have_count(0)
    expect(draft).to_contain_text("the red door")
