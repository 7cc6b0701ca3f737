"""The load page, in a real browser."""

from pathlib import Path

from playwright.sync_api import expect

from kolvir.core.cast import CAST
from tests.browsing import PHONE, assert_usable
from tests.diceless.tapping import start_duel
from tests.reading.workbooks import xlsx

SHEETS = Path(__file__).parents[1] / "sheets"
FIFTY = "Psyche 20\nStrength 5\nEndurance 10\nWarfare 15\n"
UNRANKED = "Psyche Amber\nStrength Amber\nEndurance Amber\nWarfare Amber\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def paste(page, text):
    page.get_by_label("Or paste the sheet here").fill(text)
    button(page, "Read it").click()


def upload(page, name, content):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": content}
    page.get_by_label("A file").set_input_files(file)
    button(page, "Read it").click()


def tap(page, typed, meaning):
    line = page.locator(".beside details", has=page.locator("samp", has_text=typed))
    line.locator("summary").click()
    line.get_by_label(meaning, exact=True).check()


def test_a_groups_characters_come_in_and_fight(live):
    gm = live().open("New campaign")
    gm.get_by_label("Its name").fill("The stair")
    button(gm, "Start the campaign").click()
    gm.get_by_role("link", name="Load sheets").click()
    load = gm.url

    paste(gm, (SHEETS / "found/sub-attribute.txt").read_text("utf-8"))
    expect(gm.locator("#running")).to_contain_text("90 of 100")
    tap(gm, "Tactics", "Item")
    expect(gm.locator("#running")).to_contain_text("100 of 100")
    button(gm, "Save the character").click()
    expect(gm.locator("#latest")).to_contain_text("Vesna joins")

    gm.goto(load)
    upload(gm, "sheet.docx", (SHEETS / "documents/sheet.docx").read_bytes())
    expect(gm.locator("#running")).to_contain_text("99 of 100")
    button(gm, "Save the character").click()
    expect(gm.locator("#latest")).to_contain_text("Séverine joins")

    gm.goto(load)
    elder = [
        ["Name", "Psyche", "Endurance", "Warfare", "Seat"],
        ["Benedict", 45, 70, 300, "Avalon"],
    ]
    upload(gm, "elders.xlsx", xlsx(elder))
    expect(gm.locator("main")).to_contain_text("as an NPC")
    gm.locator("#saving [type=checkbox][name=played]").uncheck()
    gm.get_by_label("Seat", exact=True).check()
    expect(gm.locator("#saving")).to_contain_text("Seat: Avalon")
    button(gm, "Save the character").click()
    expect(gm.locator("#latest")).to_contain_text("Benedict joins")

    start_duel(gm, "Benedict", "Séverine")
    expect(gm.locator(".duel")).to_contain_text("Benedict has an overwhelming lead")
    gm.get_by_role("group", name="Benedict").get_by_role("button", name="Fight", exact=True).click()
    severine = gm.get_by_role("group", name="Séverine")
    expect(gm.get_by_role("group", name="Benedict")).to_contain_text("Declared")
    severine.get_by_text("Declare for Séverine").click()
    button(severine, "Fight").click()
    expect(gm.locator(".draft h3")).to_contain_text("Séverine is beaten")
    button(gm, "Accept").click()
    expect(gm.locator("#fallen")).to_contain_text("Séverine is beaten")
    expect(gm.locator(".duel")).to_have_count(0)


def test_a_player_answers_the_questions_on_a_phone(served):
    game = served("diceless")
    page = game.open(game.players[0], "page/load", PHONE)
    text = "my guy\nPsyche 20\nStrength 5\nEndurance: tireless\nWarfare 15\nTrump 40\nWibble 7\n"
    paste(page, f"{text}\nName: Bob\n{FIFTY}")
    expect(page.locator("#which label")).to_have_text(["Unnamed", "Bob"])
    expect(page.locator("#running")).to_contain_text("3 questions")
    expect(button(page, "Send it to the GM")).to_be_disabled()
    assert_usable(page)
    page.get_by_label("Endurance: Chaos").check()
    page.get_by_label("Item: Wibble, 7 points").check()
    page.get_by_label("What is the character called?").fill("Ann")
    expect(page.locator("#running")).to_contain_text("77 of 100")
    page.locator("#which").get_by_label("Bob").check()
    expect(page.locator("#running")).to_contain_text("50 of 100")
    page.locator("#which").get_by_label("Ann").check()
    expect(page.locator("#running")).to_have_text("77 of 100 points. 23 points of Good Stuff")
    expect(page.locator(".rescued")).to_have_count(0)
    expect(page.locator("#status")).to_be_empty()
    # The builder's first live update is drawn from its address, which has no sheet in it.
    with page.expect_response(lambda response: "/live/builder" in response.url):
        button(page, "Correct it in the builder").click()
    page.locator("[name='sheet.strength.points']").fill("6")
    expect(page.locator("[name='sheet.name']")).to_have_value("Ann")
    expect(page.locator("#running")).to_contain_text("78 of 100")


def test_hidden_stays_ticked_through_a_tap_and_a_second_load_updates(served):
    game = served("diceless")
    page = game.open(path="page/load")
    paste(page, f"Name: Zed\n{UNRANKED}Wibble 7\n\nName: Yan\n{UNRANKED}")
    hidden = page.locator("#saving [type=checkbox][name=hidden]")
    hidden.check()
    page.get_by_label("Item: Wibble, 7 points").check()
    expect(page.locator("main")).to_contain_text("7 of 100")
    expect(hidden).to_be_checked()
    assert_usable(page)
    button(page, "Save them all").click()
    expect(page.locator("main.page-home")).to_be_visible()

    page.goto(f"{page.base}page/load")
    paste(page, f"Name: zed\n{UNRANKED}Trump 40")
    expect(page.locator("#saving")).to_contain_text("Already in the cast")
    button(page, "Save the character").click()
    expect(page.locator("main.page-home")).to_be_visible()
    game.table.refresh()
    truth = game.view().facts
    (who,) = (key for key, one in truth.all(CAST).items() if one.name.lower() == "zed")
    assert truth.get(CAST, who).hidden
    assert [power.name for power in truth.get(game.book.sheet_shelf, who).powers] == ["Trump"]


def test_saving_in_the_instant_after_a_tap_sends_what_was_tapped(served):
    game = served("diceless")
    page = game.open(path="page/load")
    paste(page, f"Name: Zed\n{UNRANKED}Wibble 7")
    page.get_by_label("Item: Wibble, 7 points").evaluate(
        "tapped => { tapped.click(); document.querySelector('#saving .primary').click(); }"
    )
    expect(page.locator("main.page-home")).to_be_visible()
    game.table.refresh()
    sheets = game.view().facts.all(game.book.sheet_shelf).values()
    assert [[item.cost for item in one.items] for one in sheets if one.name == "Zed"] == [[7]]
