"""An evening in the demo, on phones."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, show_moves


def tap(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def test_a_group_fight_and_a_healing(live):
    site = live("rgb")
    gm, isaude, tancred, orsolo = (
        site.open(seat, width=PHONE) for seat in ("GM", "Isaude", "Tancred", "Orsolo")
    )
    tap(tancred.locator("#screen-phone"), "Accept")
    show_moves(orsolo)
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

    gm.get_by_label("Badge code or name").fill("maelis tancred")
    gm.locator("#rgb-pair").get_by_role("button", name="Psyche").click()
    accept = gm.locator("#rulings .draft", has_text="Maelis attacks").get_by_role(
        "button", name="Accept"
    )
    expect(accept).to_be_in_viewport()
    accept.click()
    # The Red King against the Blue Joker.
    expect(tancred.locator("#rgb-condition .box.filled")).to_have_count(2)

    gm.get_by_role("link", name="Calculator", exact=True).click()
    gm.select_option("[name=a-card]", "Blue 3")
    gm.select_option("[name=b-card]", "Blue 7")
    gm.select_option("[name=a-endurance]", "Red 2")
    gm.select_option("[name=b-endurance]", "Green 8")
    expect(gm.locator("#rgb-verdict")).to_contain_text("Attacker beats Defender")
    assert_usable(gm)


def double_tap(page, button):
    """Two taps at one spot, with time between them for the list to move."""
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.click(x, y)
    expect(button).to_have_count(0)
    page.mouse.click(x, y)


def test_a_double_tap_and_a_second_gm_at_the_desk(live):
    site = live("rgb")
    gm, isaude = site.open("GM", width=PHONE), site.open("Isaude")
    isaude.get_by_text("Need a GM?").click()
    isaude.locator("#call-a-gm").get_by_label("What about").fill("A word in private")
    isaude.locator("#call-a-gm").get_by_label("Where you are").fill("The stairs")
    tap(isaude, "Call a GM")
    queue, healing = gm.locator("#queue li"), gm.locator("#rgb-healing li")
    expect(queue).to_have_count(2)
    # The page's clock stands still, so that a slow machine does not part the two taps.
    gm.clock.install()
    gm.clock.pause_at(gm.evaluate("Date.now()") / 1000 + 10)
    double_tap(gm, queue.filter(has_text="Orsolo").get_by_role("button", name="Done"))
    gm.clock.run_for(2000)
    gm.locator("#rgb-healing summary").click()
    double_tap(gm, healing.filter(has_text="Hask").get_by_role("button", name="Heal now"))
    gm.reload()
    expect(queue).to_contain_text(["Isaude"])
    expect(healing).to_contain_text(["Wick"])

    gm = site.open("GM")
    gm.get_by_label("Badge code or name").fill("hask")
    filled = gm.locator("#rgb-found .box.filled")
    tap(gm.locator("#rgb-found"), "+1 mental")
    expect(filled).to_have_count(1)
    # Any sooner, it would be the second half of a double tap.
    gm.wait_for_timeout(500)
    tap(gm.locator("#rgb-found"), "+1 mental")
    expect(filled).to_have_count(2)
    # With no script, the second GM's screen stays as it was when the first one taps.
    other = site.open("GM", java_script_enabled=False)
    other.get_by_role("button", name="Take your seat").click()
    expect(other.locator("#rgb-healing")).to_be_attached()
    tap(gm, "Pause every clock")
    expect(gm.get_by_role("button", name="Start the clocks again")).to_be_visible()
    tap(gm.locator("#rgb-found"), "Heal now")
    expect(filled).to_have_count(1)
    other.locator("#rgb-healing summary").click()
    tap(other.locator("#rgb-healing li", has_text="Hask"), "Heal now")
    expect(other.locator("main")).to_contain_text("changed. Look again")
    expect(filled).to_have_count(1)


def test_a_countdown_comes_right_after_a_restart_on_a_phone_whose_clock_was_wrong(live):
    site = live("rgb")
    gm = site.open("GM")
    left = gm.locator("#rgb-box time")
    expect(left).to_have_text(re.compile("^1[45]:"))
    for error in (-600, 0):
        # Stopped first, or the page may ask the time again before its clock is seen to be wrong.
        site.stop()
        gm.clock.set_system_time(time.time() + error)
        expect(left).not_to_have_text(re.compile("^1[345]:"))
        site.start()
        expect(left).to_have_text(re.compile("^1[345]:"))


def test_helpers_in_the_calculator_and_the_grids_headings(live):
    site = live("rgb")
    gm = site.open("GM", width=PHONE)
    gm.get_by_role("link", name="Calculator", exact=True).click()
    gm.wait_for_url("**/calculator")
    gm.goto(f"{gm.url}?a-card=Blue+2&a-helpers=Green+5")
    gm.select_option("[name=b-card]", "Green 6")
    gm.select_option("[name=a1-endurance]", "Blue 4")
    gm.select_option("[name=b-endurance]", "Blue 5")
    expect(gm.locator("#rgb-verdict")).to_contain_text("Defender beats Attacker's helper 1")
    gm.select_option("[name=a1-endurance-rating]", "+3")
    expect(gm.locator("#rgb-verdict")).to_contain_text("Attacker's helper 1 beats Defender")
    # A second helper makes it Green 7 against Green 6, with no tie.
    gm.select_option("[name=a2-card]", "White 1")
    expect(gm.locator("#rgb-steps")).to_contain_text("Green 7 beats Green 6")
    assert_usable(gm)

    gm.set_viewport_size({"width": PHONE, "height": 420})
    gm.goto(gm.url.replace("/calculator", "/grid"))
    frame = gm.locator(".rgb-grid-frame")
    frame.evaluate("frame => frame.scrollTo(1000, 1000)")
    assert frame.evaluate("frame => frame.scrollTop > 0 && frame.scrollLeft > 0")
    box = frame.bounding_box()
    assert frame.locator("thead th").last.bounding_box()["y"] == pytest.approx(box["y"], abs=2)
    assert frame.locator("tbody th").last.bounding_box()["x"] == pytest.approx(box["x"], abs=2)
