"""A choice that leaves the page, and a list that moves under a finger."""

import pytest
from playwright.sync_api import expect

from kolvir.books.rgb.play.gm_commands import RecordWounds
from kolvir.features.cast.recasting import Recast
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.table.registry import commands_of
from tests.browsing import PHONE, assert_usable, open_draft

SECRET = "Brand is behind it all."
# A button that sticks to the foot of the screen takes several scrolls to get there.
TO_THE_MIDDLE = "one => { for (let n = 0; n < 5; n++) one.scrollIntoView({block: 'center'}) }"


def retire(game, who):
    game.gm(Recast(who=who, played=True, retired=True))


@pytest.mark.parametrize("away", [False, True])
def test_a_private_tell_whose_hearer_is_retired_goes_to_nobody_until_she_chooses(served, away):
    game = served("diceless")
    gone, other = game.players
    page = game.open(width=PHONE)
    tell = page.locator("#tell")
    tell.get_by_label("Your words").fill(SECRET)
    tell.get_by_label("Only…").check()
    tell.locator(f"[name=to][value='{gone}']").check()
    if away:
        page.goto(f"{page.base}page/log")
    retire(game, gone)
    if away:
        page.go_back()
    expect(tell.get_by_role("alert")).to_contain_text(game.view().name(gone))
    tell.get_by_role("button", name="Tell", exact=True).click()
    expect(page.locator("#status")).to_contain_text("Not sent")
    assert_usable(page)

    tell.locator(f"[name=to][value='{other}']").check()
    expect(tell.get_by_role("alert")).to_have_count(0)
    tell.get_by_role("button", name="Tell", exact=True).click()
    expect(tell.get_by_label("Your words")).to_have_value("")
    heard = [game.told(who).count(SECRET) for who in (other, gone, "everyone")]
    assert heard == [1, 0, 0]


def test_a_selected_choice_becomes_no_other_and_returns_with_its_character(served):
    game = served("diceless")
    who = game.players[1]
    game.send(game.players[0], SayWhatYouTry(words="I knock."))
    page = game.open()
    draft = open_draft(page, "I knock.")
    draft.get_by_text("Tell someone else too").click()
    also = draft.locator("[name=also]")
    also.select_option(who)
    retire(game, who)
    expect(draft.get_by_role("alert")).to_contain_text(game.view().name(who))
    assert also.evaluate("select => select.selectedIndex") == -1
    game.undo()
    expect(also).to_have_value(who)
    expect(draft.get_by_role("alert")).to_have_count(0)

    retire(game, who)
    draft.get_by_role("button", name="Go on without it").click()
    draft.locator("[value=accept]").click()
    expect(draft).to_have_count(0)


def test_a_choice_that_a_link_made_is_not_dropped_either(served):
    game = served("diceless")
    who = game.players[0]
    page = game.open(path=f"page/form?_verb=narrate&to={who}")
    retire(game, who)
    expect(page.locator("main")).to_contain_text("no longer a choice")
    page.get_by_label("Your words").fill(SECRET)
    page.get_by_role("button", name="Tell", exact=True).click()
    expect(page.get_by_role("alert")).to_contain_text("Only to")
    assert SECRET not in game.told(who)


def finger_on(page, button):
    """Gives a way to tap again where the button is now. The page's clock stands still."""
    page.clock.install(time=0)
    button.evaluate(TO_THE_MIDDLE)
    page.clock.pause_at(60)
    box = button.bounding_box()
    # A browser that counts taps would give the script a help that phones do not.
    page.evaluate("Object.defineProperty(UIEvent.prototype, 'detail', {get: () => 1})")
    return lambda: page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def assert_only_a_later_tap_reaches_the_next(page, buttons):
    page.evaluate("""() => {
        const counts = Object.assign(document.body.dataset, {taps: 0, sent: 0}), real = fetch;
        addEventListener("click", () => counts.taps++);
        window.fetch = (url, how) => (how?.method === "POST" && counts.sent++, real(url, how));
    }""")
    before, tap, body = buttons.count(), finger_on(page, buttons.first), page.locator("body")
    for taps, (milliseconds, sent) in enumerate([(0, 1), (200, 1), (600, 2)], 1):
        page.clock.run_for(milliseconds)
        # However the rest of the page has shifted, the next row is now under the finger.
        buttons.first.evaluate(TO_THE_MIDDLE)
        tap()
        expect(body).to_have_attribute("data-taps", str(taps))
        assert body.get_attribute("data-sent") == str(sent)
        expect(buttons).to_have_count(before - sent)


@pytest.mark.parametrize("label", ["Done", "Heal now"])
def test_a_double_tap_at_the_desk_does_not_reach_the_next_person(served, label):
    game = served("rgb")
    call = commands_of(game.book)["call-gm"]
    for who in game.players:
        game.act(who, call())
        game.gm(RecordWounds(who=who))
    page = game.open(width=PHONE, has_touch=True)
    page.locator("#rgb-healing summary").click()
    fold = page.locator("#queue" if label == "Done" else "#rgb-healing")
    assert_only_a_later_tap_reaches_the_next(page, fold.get_by_role("button", name=label))


def test_a_double_tap_on_accept_does_not_reach_the_next_draft(served):
    game = served("diceless")
    for key in list(game.table.drafts()):
        game.table.set_aside(key)
    for times in range(3):
        game.send(game.players[0], SayWhatYouTry(words=f"I knock {times} times."))
    page = game.open(width=PHONE, has_touch=True)
    assert_only_a_later_tap_reaches_the_next(page, page.locator("[value=accept]"))


def test_quick_taps_on_a_button_that_stays_put_all_count(served):
    game = served("rgb")
    who = game.players[0]
    page = game.open(has_touch=True)
    page.get_by_label("Badge code or name").fill(game.view().name(who))
    card = page.locator(f"#wearer-{who}")
    tap = finger_on(page, card.get_by_role("button", name="+1 physical"))
    for wounds in (1, 2, 3):
        tap()
        expect(card.locator(".box.filled")).to_have_count(wounds)
        page.clock.run_for(450)
