"""An evening from its first tap to a diary that is paid for, on a laptop and a phone."""

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, open_draft, show_moves


def open_evenings(page):
    page.locator("#more > summary").click()
    page.locator("#more").get_by_role("link", name="Evenings").click()


def test_a_recap_and_a_diary_outlast_a_reload_and_reach_their_readers(live):
    site = live("nobles")
    name = next(name for name in site.links if name not in ("GM", "Projector", "New campaign"))
    gm, player = site.open("GM"), site.open(name, PHONE)
    open_evenings(gm)
    gm.get_by_role("button", name="Begin evening 1").click()
    gm.get_by_text("Ask for a diary or Trump art").click()
    gm.locator("#ask label", has_text=name).click()
    gm.get_by_role("button", name="Ask for a diary").click()
    expect(gm.locator("#owed")).to_contain_text(name)
    gm.get_by_role("button", name="End evening 1").click()
    expect(gm.locator("#owed")).to_contain_text("Diary for evening 1")
    assert_usable(gm)

    gm.get_by_role("link", name="Evening 1", exact=True).click()
    gm.get_by_role("link", name="Write the recap").click()
    gm.get_by_role("textbox", name="The recap").fill("The Pattern **flared**.")
    gm.reload()
    expect(gm.get_by_role("textbox", name="The recap")).to_have_value("The Pattern **flared**.")
    gm.get_by_role("button", name="Save it").click()
    gm.get_by_role("button", name="Publish the recap").click()
    expect(player.locator("#latest")).to_contain_text("The Pattern flared.")

    show_moves(player).get_by_role("link", name="Hand in a diary").click()
    player.get_by_label("Your words").fill("I saw it first.")
    player.reload()
    expect(player.get_by_label("Your words")).to_have_value("I saw it first.")
    assert_usable(player)
    player.get_by_role("button", name="Hand it in").click()
    gm.get_by_role("link", name="Table").click()
    open_draft(gm, "I saw it first.").get_by_role("button", name="Accept").click()
    expect(player.locator("#latest")).to_contain_text("1 Experience Point")
    expect(player.locator("#screen-owing")).to_have_count(0)
