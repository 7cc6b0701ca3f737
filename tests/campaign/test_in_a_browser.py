import re

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, open_draft


def go(page, title):
    page.locator("#more summary").click()
    page.locator("#more").get_by_role("link", name=title).click()


def test_a_turn_by_post(live):
    site = live("fudge")
    gm, dacey = site.open("GM", PHONE), site.open("Dacey", PHONE)
    go(gm, "Play by post")
    gm.get_by_label("Everyone is told").fill("The king is missing.")
    gm.get_by_role("button", name="Open the turn").click()

    expect(dacey.locator("#turn")).to_contain_text("The king is missing.")
    dacey.get_by_label("What do you say or do?").fill("I search the stables.")
    dacey.get_by_role("button", name="Send sealed orders").click()
    expect(dacey.locator("#turn")).to_contain_text("Your orders are in.")
    assert_usable(dacey)

    # Ysolde plays by e-mail, so the GM pastes in what she wrote.
    players = gm.locator("#players li")
    expect(players.filter(has_text="Dacey")).to_contain_text("Waits for your word")
    ysolde = players.filter(has_text="Ysolde")
    expect(ysolde).to_contain_text("Yet to answer")
    ysolde.get_by_text("Paste in their orders").click()
    ysolde.get_by_label("Orders").fill("I bribe the groom.")
    assert_usable(gm)
    ysolde.get_by_role("button", name="Seal their orders").click()

    for name, order, telling in [
        ("Dacey", "stables", "The groom will not meet your eye."),
        ("Ysolde", "bribe", "He takes the *gold*."),
    ]:
        draft = open_draft(gm, order)
        draft.get_by_label(f"{name} is told").fill(telling)
        draft.get_by_role("button", name="Keep for the turn").click()
        expect(gm.locator("#kept .draft", has_text=order)).to_be_visible()
    expect(gm.locator("#silent")).not_to_contain_text(re.compile("Dacey|Ysolde"))
    seat = dacey.url
    expect(dacey.locator("main")).not_to_contain_text("groom")
    dacey.goto("about:blank")

    gm.get_by_role("button", name="Release the whole turn").click()
    expect(gm.locator("#turn")).to_have_count(0)
    dacey.goto(seat)
    expect(dacey.locator(".first-unread .words, .first-unread ~ li .words")).to_have_text(
        ["You wrote: “I search the stables.” The groom will not meet your eye."]
    )
    expect(dacey.locator("main")).not_to_contain_text("gold")

    go(gm, "Play by post")
    ysolde.get_by_role("link", name="Copy their news").click()
    expect(gm.get_by_label("Plain text")).to_have_value(re.compile(r"He takes the \*gold\*\.$"))
    expect(gm.get_by_label("Markdown")).to_have_value(re.compile(r"the \\\*gold\\\*\.$"))
    assert "your eye" not in gm.get_by_label("Plain text").input_value()
    gm.get_by_role("button", name="Copy the plain text").click()
    expect(gm.locator("#status")).to_have_text("Copied.")
    gm.get_by_role("button", name="Mark it as sent").click()
    expect(ysolde.get_by_role("link")).to_have_text("Copy their news")


def test_a_secret_is_found_from_any_page_by_keyboard(live):
    gm = live("fudge").open("GM", PHONE)
    gm.locator("#more summary").click()
    gm.locator("nav").get_by_role("link", name="Secrets").click()
    gm.get_by_label("About").fill("The lamp")
    gm.get_by_label("The truth", exact=True).fill("Bleys has it.")
    gm.get_by_role("group", name="Tell the truth to").get_by_label("Dacey").check()
    gm.get_by_role("button", name="Record a secret").click()
    expect(gm.locator("#believers")).to_contain_text("1 belief, none false")
    assert_usable(gm)

    expect(gm.locator("nav > a", has_text="Secrets")).to_be_visible()
    gm.locator("#more summary").click()
    gm.locator("nav").get_by_role("link", name="Time").click()
    gm.wait_for_url("**/page/time")
    assert_usable(gm)
    gm.locator("#places").get_by_label("Name").fill("Half typed")
    gm.locator("h1").click()
    gm.keyboard.type("/bleys")
    expect(gm.locator("#found")).to_contain_text("Dacey knows “The lamp”")
    assert_usable(gm)
    gm.keyboard.press("ArrowDown")
    expect(gm.locator("#found a").first).to_be_focused()
    gm.keyboard.press("Escape")
    expect(gm.locator("#places").get_by_label("Name")).to_have_value("Half typed")

    gm.keyboard.type("/the lamp\n")
    expect(gm.locator("h1")).to_have_text("The lamp")
