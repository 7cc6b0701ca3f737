"""What is typed and not yet sent outlasts a reload, another page and a proxy's error."""

import time

import pytest
from playwright.sync_api import expect

from kolvir.core.time import PLACES
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.post.commands import EndTurn, OpenTurn
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.features.time.commands import AddPlace
from tests.browsing import PHONE, assert_usable, open_draft

DAY = 24 * 3600


@pytest.fixture
def game(served):
    return served("diceless")


def stored(page):
    keys = page.evaluate("Object.keys(localStorage).filter(key => key.startsWith('unsent'))")
    # Whom the box is aimed at is kept beside the words.
    return [key for key in keys if not key.endswith(" aimed")]


def test_words_wait_for_their_own_seat_alone_until_they_are_sent(game):
    first, second = game.players
    page = game.open(first, width=PHONE)
    box = page.locator("#try textarea")
    box.fill("I search his rooms.")
    page.reload()
    expect(box).to_have_value("I search his rooms.")
    assert_usable(page)
    page.get_by_role("link", name="Actions").click()
    page.go_back()
    expect(box).to_have_value("I search his rooms.")

    seen_as = game.link().partition("/join")[0] + f"/seat/{game.seat().id}/as/"
    page.goto(game.link())
    for elsewhere in (game.link(second), f"{seen_as}{first}/", f"{seen_as}{second}/"):
        page.goto(elsewhere)
        expect(box).to_have_value("")
        expect(page.locator(".rescued")).to_have_count(0)
        box.fill("Someone else’s words.")

    page.goto(page.base)
    expect(box).to_have_value("I search his rooms.")
    other_tab = page.context.new_page()
    other_tab.goto(page.base)
    other_tab.get_by_role("button", name="GM note").click()
    expect(box).to_have_value("")
    page.reload()
    expect(page.locator("#latest")).to_contain_text("I search his rooms.")
    expect(box).to_have_value("")
    assert len(stored(page)) == 3


def test_words_expire_and_can_be_discarded(game):
    page = game.open(game.players[0])
    box = page.locator("#try textarea")
    box.fill("Second thoughts.")
    page.reload()
    page.get_by_role("button", name="Discard it").click()
    expect(box).to_have_value("")
    assert stored(page) == []
    box.fill("Long ago.")
    for days, kept in ((6, "Long ago."), (8, "")):
        page.clock.set_fixed_time(time.time() + days * DAY)
        page.reload()
        expect(box).to_have_value(kept)
    assert stored(page) == []


@pytest.mark.parametrize(
    "answer",
    [
        {"status": 502, "body": ""},
        {"status": 502, "body": "<h1>Bad Gateway</h1>", "content_type": "text/html"},
        {"status": 200, "json": {"error": "Bad Gateway", "go": "/sign-in"}},
    ],
)
def test_an_answer_that_is_not_the_tables_loses_nothing_and_counts_once(game, answer):
    page = game.open(game.players[0])
    box, note = page.locator("#try textarea"), page.get_by_role("button", name="GM note")
    # An update would show that the note arrived, and so take it out of the box.
    for updates in ("**/live/home?*", "**/poll/home?*"):
        page.route(updates, lambda route: route.abort())
    page.reload()
    page.route("**/do/*", lambda route: (route.fetch(), route.fulfill(**answer)), times=1)
    box.fill("Through a proxy.")
    note.click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    expect(page.locator("body")).not_to_contain_text("Bad Gateway")
    assert page.url == page.base
    page.reload()
    expect(box).to_have_value("Through a proxy.")
    note.click()
    expect(box).to_have_value("")
    page.wait_for_function("() => !Object.keys(localStorage).some(key => key.includes('outbox'))")
    assert sum("Through a proxy." in words for words in game.told(game.players[0])) == 1


def test_a_form_that_says_what_its_sender_saw_also_counts_once_after_a_lost_answer(served):
    game = served("fudge")
    who, shelf = game.players[0], game.book.sheet_shelf
    before = game.truth.need(shelf, who).earned_fudge_points
    page = game.open(path=f"page/form?_verb=award-points&to={who}&fudge_points=2")
    seen, award = page.locator("[name=seen]"), page.locator("main button.primary")
    first_seen = seen.input_value()
    page.route("**/do/*", lambda route: (route.fetch(), route.fulfill(status=502)), times=1)
    award.click()
    expect(page.get_by_role("alert")).to_be_visible()
    expect(seen).not_to_have_value(first_seen)
    award.click()
    page.wait_for_url(page.base)
    assert game.table.refresh().truth.need(shelf, who).earned_fudge_points == before + 2


def test_the_builder_comes_back_with_its_rows_and_with_what_was_ruled_meanwhile(game):
    who, shelf = game.players[0], game.book.sheet_shelf
    sheet = game.truth.need(shelf, who)
    game.gm(EditSheet(who=who, sheet=sheet.but(powers=())))
    page = game.open(path=f"page/builder?who={who}")
    names = page.locator("[name^='sheet.powers.'][name$='.name']")
    for row, power in enumerate(["Sorcery", "Power Words", "Conjuration"]):
        names.nth(row).fill(power)
        page.locator(f"[name='sheet.powers.{row}.cost']").fill("10")
    expect(names).to_have_count(4)
    page.get_by_role("button", name="Remove Sorcery").click()
    page.locator("[name='sheet.notes']").fill("Born in a storm.")
    page.goto(page.base)

    game.gm(EditSheet(who=who, sheet=game.truth.need(shelf, who).but(player="Ruled meanwhile")))
    page.goto(f"{page.base}page/builder?who={who}")
    player = page.get_by_role("textbox", name="Played by")
    expect(player).to_be_enabled()
    expect(player).to_have_value("Ruled meanwhile")
    assert [one.input_value() for one in names.all()] == ["Power Words", "Conjuration", ""]
    assert_usable(page)
    page.get_by_role("button", name="Save the character").click()
    page.wait_for_url(page.base)
    saved = game.table.refresh().truth.need(shelf, who)
    assert [power.name for power in saved.powers] == ["Power Words", "Conjuration"]
    assert (saved.notes, saved.player, stored(page)) == ("Born in a storm.", "Ruled meanwhile", [])


def test_pasted_text_is_kept_until_its_sheet_is_saved(game):
    page = game.open(path="page/load")
    box, text = page.locator("textarea[name=text]"), "Name: Jory\nPsyche: 10\nStrength: 5"
    box.fill(text)
    page.reload()
    expect(box).to_have_value(text)
    page.get_by_role("button", name="Read it").click()
    save = page.get_by_role("button", name="Save the character")
    expect(save).to_be_visible()
    assert stored(page)
    save.click()
    expect(page.locator("main.page-home")).to_contain_text("Jory")
    assert stored(page) == []


def test_a_loaded_sheet_is_not_written_over_by_older_words_and_outlasts_a_reload(game):
    page = game.open(path="page/builder")
    page.locator("[name='sheet.notes']").fill("An older story.")
    page.goto(f"{page.base}page/load")
    page.locator("textarea[name=text]").fill("Name: Jory\nPsyche: 10\nStrength: 5")
    page.get_by_role("button", name="Read it").click()
    page.get_by_role("button", name="Correct it in the builder").click()
    expect(page.locator(".rescued textarea")).to_have_value("An older story.")
    page.goto(f"{page.base}page/builder")
    expect(page.locator("[name='sheet.name']:enabled:visible")).to_have_value("Jory")
    expect(page.locator("[name='sheet.notes']")).to_have_value("")


def test_a_drafts_words_come_back_only_to_the_draft_that_she_read(game):
    who = game.players[0]
    key = game.send(who, SayWhatYouTry(words="I knock."))
    page = game.open()
    box = page.locator(f"#draft-{key} [name='tell.{who}']")
    open_draft(page, "I knock.")
    box.fill("The door swings open.")
    page.reload()
    expect(box).to_have_value("The door swings open.")

    page.goto(f"{page.base}page/log")
    waiting = next(intent for intent in game.table.state.waiting if intent.key == key)
    game.table.amend(key, waiting.amendment.but(calls={"works": "no"}))
    page.goto(page.base)
    expect(box).to_have_value(game.table.drafts()[key].ruling.tellings[who])
    page.goto(f"{page.base}page/log")
    expect(page.locator(".rescued textarea")).to_have_value("The door swings open.")
    assert_usable(page)
    page.get_by_role("button", name="Discard").click()
    assert stored(page) == []


def test_words_stay_out_of_the_same_form_for_another_purpose(game):
    for name in ("Avalon", "Lorraine"):
        game.gm(AddPlace(name=name))
    places = {place.name: key for key, place in game.truth.all(PLACES).items()}
    page = game.open()

    def name_box(place):
        page.goto(f"{page.base}page/form?_verb=edit-place&place={places[place]}&name={place}")
        return page.locator("main [name=name]")

    name_box("Avalon").fill("Avalon the Fallen")
    expect(name_box("Lorraine")).to_have_value("Lorraine")
    expect(name_box("Avalon")).to_have_value("Avalon the Fallen")


def test_one_turns_unsent_orders_do_not_become_the_next_turns(game):
    game.gm(OpenTurn())
    page = game.open(game.players[0])
    box = page.locator("#try textarea")
    box.fill("Hold the stair.")
    page.goto("about:blank")
    game.gm(EndTurn())
    game.gm(OpenTurn())
    page.goto(page.base)
    expect(page.locator(".rescued textarea")).to_have_value("Hold the stair.")
    expect(box).to_have_value("")


def test_a_row_is_removed_without_the_script(game):
    who, shelf = game.players[0], game.book.sheet_shelf
    first, *rest = game.truth.need(shelf, who).powers
    page = game.open(path=f"page/builder?who={who}", java_script_enabled=False)
    page.get_by_role("checkbox", name=f"Remove {first.name}").check()
    page.get_by_role("button", name="Save the character").click()
    assert list(game.table.refresh().truth.need(shelf, who).powers) == rest


@pytest.mark.parametrize("script", [True, False])
def test_a_text_box_shows_all_of_its_words(game, script):
    words = "I climb THE GREAT STAIR OF KOLVIR, unaccompanied and unacknowledged. " * 20
    game.send(game.players[0], SayWhatYouTry(words=f"{words}\n\n\nAnd I knock."))
    page = game.open(width=PHONE, java_script_enabled=script)
    if not script:
        page.get_by_role("button", name="Take your seat").click()
    box = open_draft(page, "And I knock.").locator("textarea").first
    hidden = "box => [getComputedStyle(box).fieldSizing, box.scrollHeight - box.clientHeight]"
    assert box.evaluate(hidden) == ["fixed", 0]
    if script:
        box.fill(words * 2)
        assert box.evaluate(hidden) == ["fixed", 0]
