"""An evening in the demo, on phones."""

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable


def tap(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def test_a_group_fight_and_a_healing(live):
    site = live("rgb")
    gm, isaude, tancred, orsolo = (
        site.open(seat, width=PHONE) for seat in ("GM", "Isaude", "Tancred", "Orsolo")
    )
    tap(tancred.locator("#screen-phone"), "Accept")
    tap(orsolo, "Unconscious")
    orsolo.get_by_label("Their badge code or name").fill("tanc")
    tap(orsolo, "Help them fight")
    expect(isaude.locator("#screen-phone")).to_contain_text("The other: Tancred and Orsolo")
    assert_usable(isaude)
    tap(isaude, "Show my card")

    # Green 3, with 2 for the spear and 1 for a Blue helper, against Green 8.
    expect(tancred.locator("#story")).to_contain_text("You play Green 6. Isaude plays Green 8.")
    expect(tancred.locator(".rgb-hand li").last).to_contain_text("Green 8")
    expect(isaude.locator(".rgb-hand li").last).to_contain_text("Green 3")
    expect(orsolo.locator("#story")).to_contain_text("Tancred plays Green. Isaude plays Green.")
    expect(tancred.locator("#rgb-condition")).to_contain_text("Healing a physical wound 14:")

    tap(gm, "Pause every clock")
    expect(tancred.locator("#rgb-condition")).to_contain_text("paused, 15 minutes left")
    gm.locator("#rgb-healing summary").click()
    gm.get_by_label("Badge code or name").fill("hask")
    tap(gm.locator("#rgb-found"), "+1 mental")
    expect(gm.locator("#rgb-found")).to_contain_text("Healing a mental wound")
    assert_usable(gm)
    tap(gm.locator("#rgb-healing li", has_text="Tancred"), "Heal now")
    expect(tancred.locator("#rgb-condition")).not_to_contain_text("Healing")
    expect(tancred.locator("main")).to_contain_text("You now have no wounds.")

    gm.get_by_role("link", name="Calculator", exact=True).click()
    gm.select_option("[name=a-card]", "Blue 3")
    gm.select_option("[name=b-card]", "Blue 7")
    gm.select_option("[name=a-endurance]", "Red 2")
    gm.select_option("[name=b-endurance]", "Green 8")
    expect(gm.locator("#rgb-verdict")).to_contain_text("Attacker beats Defender")
    assert_usable(gm)
