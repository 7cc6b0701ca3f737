"""What only a real browser shows: typing, taps, tabs, the keyboard and a lost connection."""

from pathlib import Path

from playwright.sync_api import expect

from kolvir.core import catalogue
from tests.browsing import PHONE, open_draft

TYPED = Path(__file__).parents[1] / "sheets" / "typed" / "three.txt"


def players(site):
    return list(site.links)[1:-1]


def tell(gm, words):
    gm.locator("#tell").get_by_label("Everyone").check()
    gm.locator("#tell").get_by_label("Your words").fill(words)
    gm.get_by_role("button", name="Tell", exact=True).click()
    expect(gm.locator("#latest")).to_contain_text(words)


def test_updates_and_a_restart_never_wipe_what_is_being_typed(live):
    site = live(catalogue.names()[0])
    gm, player = site.open("GM"), site.open(players(site)[0], PHONE)
    box = player.locator("#try textarea")
    box.press_sequentially("I creep to the")
    tell(gm, "A bell tolls.")
    expect(player.locator("#announce")).to_contain_text("A bell tolls.")
    player.keyboard.type(" window")
    site.restart()
    tell(gm, "It tolls again.")
    expect(player.locator("#latest")).to_contain_text("It tolls again.")
    player.keyboard.type(" and look out.")
    expect(box).to_have_value("I creep to the window and look out.")


def test_a_double_tap_a_lost_answer_and_a_reload_each_send_once(live):
    site = live(catalogue.names()[0])
    player = site.open(players(site)[0], PHONE)
    box = player.locator("#try textarea")
    note = player.get_by_role("button", name="GM note")
    told = player.locator("#latest li")
    box.fill("Twice tapped.")
    note.dblclick()
    expect(box).to_have_value("")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    player.route("**/do/*", lose_the_answer, times=1)
    box.fill("Never answered.")
    # The story shows that it arrived, so the page sends it again by itself.
    with player.expect_response("**/do/*"):
        note.click()
    expect(told.filter(has_text="Never answered.")).to_have_count(1)
    expect(player.locator(".outbox")).to_be_empty()
    expect(box).to_have_value("")
    player.reload()
    expect(told.filter(has_text="Twice tapped.")).to_have_count(1)
    expect(told.filter(has_text="Never answered.")).to_have_count(1)


def test_eight_seats_in_one_browser_do_not_hang_it_or_show_their_links(live):
    site = live(catalogue.names()[0])
    gm = site.open("GM")
    # A headless browser shows every tab at once, so each is told when it is covered.
    covered = """hidden => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    tabs = []
    for link in (list(site.links.values())[1:] * 7)[:7]:
        tabs.append(gm.context.new_page())
        tabs[-1].goto(link)
        tabs[-1].evaluate(covered, True)
    tell(gm, "All rise.")
    tabs[0].evaluate(covered, False)
    expect(tabs[0].locator("#latest")).to_contain_text("All rise.")
    assert [tab.url for tab in [gm, *tabs] if "/join/" in tab.url] == []


def test_a_new_campaign_by_keyboard_from_a_pasted_sheet_to_an_undone_ruling(live):
    site = live()
    gm = site.open("New campaign")
    gm.get_by_label("Its name").fill("The Black Road")
    gm.keyboard.press("Enter")
    gm.get_by_role("link", name="Load sheets").click()
    gm.get_by_label("Or paste the sheet here").fill(TYPED.read_text(encoding="utf-8"))
    gm.get_by_role("button", name="Read it").click()
    expect(gm.locator(".pair", has_text="Human Rank")).to_contain_text("Psyche: Human")
    expect(gm.locator(".problems")).to_contain_text("101")
    gm.get_by_role("button", name="Save the character").click()
    expect(gm.locator("#latest")).to_contain_text("Jory joins the cast.")

    def press(key, heading):
        gm.wait_for_load_state()
        gm.keyboard.press(key)
        expect(gm.get_by_role("heading", level=1)).to_have_text(heading)

    press("s", "Seats")
    jory = site.open(gm.get_by_label("Link", exact=True).first.input_value(), PHONE)
    jory.get_by_label("What do you say or do?").fill("I whistle for my horse.")
    jory.get_by_role("button", name="Try it").press("Enter")
    press("h", "Table")
    gm.get_by_role("combobox", name="It works").select_option("No")
    expect(gm.get_by_label("Jory is told")).to_contain_text("does not work")
    gm.get_by_label("Jory is told").fill("Only the wind answers.")
    gm.get_by_role("heading", name="Waiting for your word").click()
    gm.keyboard.press("a")
    gm.keyboard.press("Enter")
    expect(jory.locator("#latest")).to_contain_text("Only the wind answers.")
    press("u", "Undo")
    expect(gm.get_by_text("Already told:").locator("..")).to_contain_text("Jory")
    gm.get_by_role("button", name="Undo").click()
    expect(jory.locator("#latest")).not_to_contain_text("Only the wind answers.")
    expect(jory.locator("#waiting")).to_contain_text("I whistle for my horse.")
    expect(gm.get_by_label("Jory is told")).to_have_value("Only the wind answers.")


def a_player_who_tried(live, *tries):
    site = live(catalogue.names()[0])
    gm, player = site.open("GM"), site.open(players(site)[0], PHONE)
    for words in tries:
        player.locator("#try textarea").fill(words)
        player.get_by_role("button", name="Try it").click()
        expect(player.locator("#try textarea")).to_have_value("")
    return site, gm, player


def test_a_double_tap_does_not_accept_the_next_draft_too(live):
    _, gm, _ = a_player_who_tried(live, "I knock.", "I enter.")
    expect(gm.locator(".draft", has_text="I enter.")).to_be_visible()
    gm.evaluate("""() => {
        const buttons = [...document.querySelectorAll(".draft [value=accept]")].slice(-2);
        buttons.forEach((one, nth) => one.dispatchEvent(new MouseEvent("click", {
            bubbles: true, detail: nth + 1,
        })));
    }""")
    expect(gm.locator("#latest")).to_contain_text("I knock.")
    tell(gm, "A pause.")
    expect(gm.locator("#latest")).not_to_contain_text("I enter.")


def test_a_tap_while_a_slow_answer_is_on_its_way_sends_once(live):
    _, gm, player = a_player_who_tried(live)
    held = []
    player.route("**/do/*", lambda route: held.append((route, route.fetch())), times=1)
    player.locator("#try textarea").fill("Slowly.")
    note = player.get_by_role("button", name="GM note")
    note.click()
    expect(player.locator("#latest")).to_contain_text("Slowly.")
    player.wait_for_timeout(500)
    note.click()
    expect(player.locator("#try textarea")).to_have_value("")
    held[0][0].fulfill(response=held[0][1])
    tell(gm, "A pause.")
    expect(player.locator("#latest")).to_contain_text("A pause.")
    expect(player.locator("#latest li", has_text="Slowly.")).to_have_count(1)


def test_a_call_follows_another_gm_and_a_release_takes_her_unsaved_words(live):
    site, gm, player = a_player_who_tried(live, "I knock.")
    other = site.open("GM")
    hers, theirs = (open_draft(page, "I knock.") for page in (gm, other))
    hers.get_by_role("combobox", name="It works").select_option("No")
    expect(theirs).to_contain_text("It does not work.")
    theirs.get_by_role("combobox", name="It works").select_option("Yes")
    expect(hers.get_by_role("combobox", name="It works")).to_have_value("yes")

    other.goto(other.url + "page/form?_verb=open-turn")
    other.locator("main button.primary").click()
    hers.get_by_role("button", name="Keep for the turn").click()
    gm.locator("#kept summary.asked").click()
    gm.locator("#kept").get_by_label("is told").fill("The door swings open.")
    gm.locator("#kept").get_by_role("button", name="Release").click()
    expect(player.locator("#latest")).to_contain_text("The door swings open.")
