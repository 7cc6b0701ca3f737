"""A dinner for four, from an empty campaign and by the screens alone."""

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable

GUESTS = ("Ada", "Bram", "Cleo", "Dov")


def invite(site, gm):
    gm.get_by_label("Its name").fill("The court")
    gm.locator("[name=rulebook][value=diceless]").check()
    gm.get_by_role("button", name="Start the campaign").click()
    gm.get_by_role("link", name="Invite players").click()
    gm.locator("#invite textarea").fill("\n".join(GUESTS))
    gm.locator("#invite button.primary").click()
    lines = gm.get_by_label("Every player’s link").input_value().splitlines()
    links = dict(line.split(": ") for line in lines)
    gm.locator("nav").get_by_role("link", name="Table").click()
    return [site.open(links[name], PHONE) for name in GUESTS]


def open_scene(gm, title, only=""):
    form = gm.locator("#open-scene")
    form.locator("> summary").click()
    if only:
        form.get_by_role("button", name="Untick all").click()
        form.get_by_label(only).check()
    form.get_by_label("Title").fill(title)
    form.get_by_role("button", name="Open it").click()


def speech(page):
    return page.locator("#story .line:not(.telling) .words")


def say(page, words, button="Say it"):
    page.get_by_label("What do you say or do?").fill(words)
    page.get_by_role("button", name=button, exact=True).click()
    expect(speech(page).last).to_contain_text(words)


def expect_hearers(page, words):
    expect(page.locator("[name=hearers] option:checked")).to_contain_text(words)


def test_a_dinner_for_four(live):
    site = live()
    gm = site.open("New campaign")
    phones = ada, bram, cleo, dov = invite(site, gm)
    open_scene(gm, "Dinner")
    for phone in phones:
        expect(phone.locator("#scene")).to_contain_text("Dinner")
    # A sheet that is still to be written takes no room from the talk.
    expect(ada.locator("#asked")).to_be_hidden()
    say(ada, "Good evening.")
    say(bram, "pours the wine", "Act")

    ada.get_by_label("Who will hear").select_option(label="Bram, in a whisper")
    say(ada, "The wine is poisoned.")
    gm.locator("#story .line", has_text="The wine is poisoned.").locator(".tools").click()
    gm.locator("#overhear textarea").fill("…poisoned…")
    gm.locator("#overhear").get_by_role("button", name="Cleo").click()
    expect(cleo.locator(".line.overheard")).to_contain_text("Ada")
    bram.get_by_role("button", name="Reply to Ada").click()
    say(bram, "I know.")

    cleo.locator("#talks > summary").click()
    cleo.locator("#start-talk").get_by_label("Dov").check()
    cleo.get_by_role("button", name="Start a private talk").click()
    expect_hearers(cleo, "Dov · A private talk")
    say(cleo, "We strike at dawn.")
    # Words that were begun for the room can still be kept from it.
    dov.get_by_label("What do you say or do?").fill("I ride")
    expect(dov.get_by_role("button", name="Reply to Cleo")).to_be_visible()
    assert_usable(dov)
    dov.get_by_role("button", name="Reply to Cleo").click()
    say(dov, "I ride for the army.")

    open_scene(gm, "The ride", only="Dov")
    expect(dov.locator("#scene")).to_contain_text("The ride")
    bram.get_by_label("Who will hear").select_option(label="Ada and Cleo · Dinner")
    say(bram, "Where has Dov gone?")

    # Ada last chose to whisper, and Dov to plot. The call takes over both boxes.
    ada.get_by_role("link", name="Trumps").click()
    ada.get_by_role("button", name="Call Dov").click()
    dov.get_by_role("button", name="Answer", exact=True).click()
    expect_hearers(dov, "Trump call")
    say(dov, "Who calls?")
    expect_hearers(ada, "Trump call")
    say(ada, "Come back to us.")
    ada.get_by_role("button", name="Offer your hand").click()
    dov.get_by_role("button", name="Take the hand").click()
    expect(dov.locator("#scene")).to_contain_text("Dinner")
    expect(gm.locator(".scene-kind", has_text="Dinner").locator(".name")).to_have_text([*GUESTS])
    expect_hearers(dov, "Dinner")
    say(dov, "Did I miss the soup?")

    everyone = set(GUESTS)
    evening = [
        ("Good evening.", everyone),
        ("Bram pours the wine", everyone),
        ("The wine is poisoned.", {"Ada", "Bram"}),
        ("…poisoned…", {"Cleo"}),
        ("I know.", {"Ada", "Bram"}),
        ("We strike at dawn.", {"Cleo", "Dov"}),
        ("I ride for the army.", {"Cleo", "Dov"}),
        ("Where has Dov gone?", {"Ada", "Bram", "Cleo"}),
        ("Who calls?", {"Ada", "Dov"}),
        ("Come back to us.", {"Ada", "Dov"}),
        ("Did I miss the soup?", everyone),
    ]
    expect(speech(gm)).to_have_text([words for words, _ in evening])
    for name, phone in zip(GUESTS, phones, strict=True):
        expect(speech(phone)).to_have_text([words for words, who in evening if name in who])
        expect(speech(phone).last).to_be_in_viewport()
        page = phone.content()
        assert [words for words, who in evening if name not in who and words in page] == []
        story = phone.locator("#story").text_content()
        assert ("overheard" in story) == (name == "Cleo")
        assert ("private talk" in story) == (name in ("Cleo", "Dov"))
        assert ("Trump" in story) == (name in ("Ada", "Dov"))

    bram.get_by_label("What do you say or do?").fill("Between ourselves")
    gm.locator(".scene-kind", has_text="Dinner").get_by_role("button", name="End").click()
    expect(bram.locator(".lost")).to_contain_text("Dinner")
    expect(bram.locator(".lost").get_by_role("button")).to_have_count(0)
