"""A three-sided fight, played from two phones and the GM's laptop."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = 360


def tap(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def unfold(place, words):
    summary = place.locator("summary", has_text=words)
    if not summary.evaluate("summary => summary.parentNode.open"):
        summary.click()
    return summary.locator("..")


def status(page, words):
    expect(page.locator(".fudge-status")).to_contain_text(words)


def accept(gm, *words):
    for some in words:
        expect(gm.locator(".draft")).to_contain_text(some)
    tap(gm, "Accept")
    expect(gm.locator(".draft")).to_have_count(0)


def attack(place, target, dice, button="Attack"):
    form = place.locator("form[action$='/do/attack']")
    form.get_by_role("radio", name=target).check()
    form.get_by_label("Your own dice").fill(dice)
    tap(form, button)


def looks_right(page, name):
    page.screenshot(path=f"/tmp/fudge-{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), name
    found = Axe().run(page)
    assert not found.violations_count, f"{name}: {found.generate_report()}"


def test_a_three_sided_fight(live):
    site = live("fudge")
    gm = site.open("GM")
    dacey, ysolde = site.open("Dacey", width=PHONE), site.open("Ysolde", width=PHONE)
    # Good +2, −1 for the plus, aggressive +1 and dice +3, against Great +3 less a heavy weapon.
    accept(gm, "Hrolf takes a Hurt wound")

    tap(gm, "Skip to the next round")
    accept(gm, "Still to act")
    expect(dacey.get_by_role("heading", name="Your initiative")).to_be_visible()
    tap(gm, "Skip to the next round") if False else None

    board = dacey.locator(".fudge-board")
    board.get_by_label("Your own dice").fill("++0-")
    expect(board).to_contain_text("4 actions, precedence 6")
    board.get_by_label("For a FUDGE point").check()
    expect(board).to_contain_text("4 actions, precedence 5")
    looks_right(dacey, "board0")
    board.get_by_label("Barter + to ++").check()
    expect(board).to_contain_text("5 actions, precedence 8")
    looks_right(dacey, "board")
    looks_right(gm, "gm-initiative")
    tap(board, "Lock in")
    ysolde.get_by_label("Your own dice").first.fill("+0--")
    tap(ysolde, "Lock in")
    status(dacey, "Your turn")
    looks_right(dacey, "turn")
    looks_right(ysolde, "waiting")
    looks_right(gm, "gm")
    attack(gm.locator("#my-actions"), "Ysolde", "++++")
    looks_right(gm, "gm-draft")
    accept(gm)
    expect(ysolde.locator(".fudge-answer")).to_be_visible()
    looks_right(ysolde, "defend")
    gm.get_by_role("link", name="Any pair or stance").click()
    looks_right(gm, "odds")
    looks_right(site.open("Projector"), "projector")
    looks_right(site.open("GM", width=PHONE), "gm-phone")
