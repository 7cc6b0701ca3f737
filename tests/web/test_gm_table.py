"""The GM's table in a browser: which draft is open, and whom her box is aimed at."""

from playwright.sync_api import expect

from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.features.talk.scenes import scene_with
from kolvir.table.registry import commands_of
from tests.browsing import assert_usable, open_draft


def test_the_open_draft_stays_put_and_typed_words_outlast_opening_another(served):
    game = served("fudge")
    who = game.players[0]
    for key in list(game.table.drafts()):
        game.table.set_aside(key)
    keys = [game.send(who, SayWhatYouTry(words=f"Try {n}.")) for n in range(7)]
    page = game.open()
    shown = page.locator(".draft:has(> [open])")
    for part in ("#scenes h2", "#tell", "#story-scroller", f"#draft-{keys[4]}"):
        expect(page.locator(part)).to_be_in_viewport()
    open_draft(page, "Try 2.").get_by_label("is told").fill("Kept words.")
    place = open_draft(page, "Try 3.").bounding_box()
    game.table.set_aside(keys[0])
    game.send(who, SayWhatYouTry(words="Try 7."))
    expect(page.locator("#drafts")).to_contain_text("Try 7.")
    expect(shown).to_have_id(f"draft-{keys[3]}")
    assert shown.bounding_box() == place

    game.table.set_aside(keys[3])
    expect(page.locator(f"#draft-{keys[3]}")).to_have_count(0)
    expect(shown).to_have_count(0)
    open_draft(page, "Try 2.").get_by_role("button", name="Accept").click()
    expect(shown).to_have_id(f"draft-{keys[1]}")
    assert game.told(who)[-1].endswith("Kept words.")


def test_a_scene_opens_in_two_taps_and_the_box_never_widens(served):
    game = served("diceless")
    first, second = game.players[:2]
    page = game.open()
    box, words = page.locator("#tell"), page.locator("#tell").get_by_label("Your words")

    def say(line, button="Tell"):
        words.fill(line)
        box.get_by_role("button", name=button, exact=True).click()

    box.get_by_label("Everyone").check()
    page.locator("#open-scene > summary").click()
    page.locator("#open-scene button.primary").click()
    expect(box.get_by_label("A scene", exact=True)).to_be_checked()
    game.table.refresh()
    key, scene = scene_with(game.truth, first)
    assert {one.who for one in scene.present} == set(game.players)

    box.get_by_label("Only…").check()
    box.locator(f"[name=to][value='{first}']").check()
    for line in ("One secret.", "Two secrets."):
        say(line)
        expect(words).to_have_value("")
    page.reload()
    expect(page.locator("#ticked")).to_contain_text(game.view().name(first))
    assert_usable(page)

    # Words follow her when she narrows the talk, and so do their hearers.
    words.fill("Three secrets.")
    page.locator("#narrowing").get_by_text("A scene", exact=True).click()
    expect(page.locator("#narrowing [aria-current]")).to_have_text("A scene")
    expect(words).to_have_value("Three secrets.")
    box.get_by_role("button", name="Tell", exact=True).click()
    expect(words).to_have_value("")

    box.get_by_label("A scene", exact=True).check()
    say("Good evening.", game.view().name(second))
    expect(page.locator("#story .line.say", has_text="Good evening.")).to_be_visible()
    page.locator(f"#scene-{key}").get_by_role("button", name="End").click()
    expect(box.get_by_role("alert")).to_contain_text("A scene")
    say("Four secrets.")
    expect(page.locator("#status")).to_contain_text("Not sent")
    secrets = ["One secret.", "Two secrets.", "Three secrets.", "Four secrets."]
    heard = [[line for line in game.told(who) if line in secrets] for who in (first, second)]
    assert heard == [secrets[:3], []]

    page.locator("#story .line.say .tools").last.click()
    page.get_by_role("button", name="Rule on it").click()
    expect(page.locator(".draft:has(> [open])")).to_contain_text("Good evening.")
    assert f"_only={key}" in page.url


def test_after_she_answers_for_an_npc_her_words_go_into_the_call(served):
    game = served("diceless")
    caller, bystander = game.players[:2]
    npc, name = next(one for one in game.view(caller).cast().items() if one[0] not in game.players)
    page = game.open()
    game.send(caller, commands_of(game.book)["trump-call"](to=npc))
    page.get_by_role("button", name="Answer").click()
    expect(page.locator("#tell .aims label", has_text=name).locator("input")).to_be_checked()
    page.locator("#tell").get_by_label("Your words").fill("Not here.")
    page.locator("#tell").get_by_role("button", name=name, exact=True).click()
    expect(page.locator("#story")).to_contain_text("Not here.")
    assert ["Not here." in str(game.told(who)) for who in (caller, bystander)] == [True, False]
