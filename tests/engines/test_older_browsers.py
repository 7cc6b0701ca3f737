"""Chromium, less what an older Safari lacks or with what a Safari does differently."""

from playwright.sync_api import expect

from tests.browsing import PHONE

SAFARI_15_4 = """delete HTMLFormElement.prototype.requestSubmit;
    delete AbortSignal.timeout;
    delete Navigator.prototype.userActivation;"""
SAFARI_15_3 = f"""{SAFARI_15_4}
    delete Array.prototype.at;
    delete Array.prototype.findLast;
    delete HTMLDialogElement.prototype.showModal;
    delete window.BroadcastChannel;"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {get() { throw new Error("Refused") }}) }"""


def seat(site, script, unknown_css=None):
    """A player's first page. `unknown_css` is misspelt, as if the browser lacked it."""

    def misspell(route):
        styles = route.fetch().text().replace(unknown_css, f"{unknown_css}x")
        route.fulfill(body=styles, content_type="text/css")

    page = site.open("about:blank", PHONE)
    page.add_init_script(script)
    if unknown_css:
        page.route("**/shared.css", misspell)
    page.goto(site.links["Ansel"])
    expect(page.locator("#try")).to_be_visible()
    page.wait_for_load_state()
    return page, page.get_by_label("What do you say or do?")


def test_the_oldest_safari_and_those_before_it(live):
    site = live("diceless")
    page, box = seat(site, SAFARI_15_4, "cqw")
    expect(page.locator(".too-old")).to_be_hidden()
    box.fill("Ni hao")
    box.dispatch_event("keydown", {"key": "Enter", "keyCode": 229})
    assert box.input_value() == "Ni hao"
    box.press("Enter")
    expect(page.locator("#story .own").last).to_contain_text("Ni hao")
    # An iPhone zooms in on a box with smaller type.
    sizes = "(all) => all.map((one) => parseFloat(getComputedStyle(one).fontSize))"
    assert min(page.locator("input, select, textarea").evaluate_all(sizes)) >= 16
    page.get_by_role("link", name="Trumps").click()
    expect(page.locator(".plate").first).to_have_css("font-size", "12.8px")
    expect(page.locator(".plate").first).to_have_css("font-weight", "600")
    assert not site.faults

    page, box = seat(site, SAFARI_15_3, ":has")
    expect(page.locator(".too-old")).to_be_visible()
    expect(page.locator("#moves")).to_be_visible()
    box.fill("The plain way.")
    with page.expect_navigation():
        page.get_by_role("button", name="Say it", exact=True).click()
    expect(page.locator("#story .own").last).to_contain_text("The plain way.")
    page.get_by_role("link", name="Search").click()
    page.wait_for_url("**/page/find")
    assert site.faults and all("too old" in fault for fault in site.faults)
    site.close_pages()
    site.faults.clear()

    page, box = seat(site, NO_STORAGE)
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
    page.locator("#more summary").click()
    page.get_by_role("button", name="Light or dark").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    box.fill("Nothing is kept.")
    box.press("Enter")
    expect(page.locator("#story .own").last).to_contain_text("Nothing is kept.")
