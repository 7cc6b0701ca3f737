"""The demo's scenes in a real browser."""

from playwright.sync_api import expect

from kolvir.books.nobles.play.consequences import FAILURE
from tests.browsing import PHONE, assert_usable, show_moves

SECRETS = ("Difficulty", "Resistance", "Fire Angel", "Agents")


def test_caine_spies_on_fiona_and_jasra_ambushes_merlin(live):
    site = live("nobles")
    gm = site.open("GM")
    caine, jasra = (site.open(name, width=PHONE) for name in ("Caine", "Jasra"))

    draft = gm.locator(".draft")
    expect(draft).to_contain_text("Resistance 5 (Fiona’s hiding")
    draft.get_by_role("button", name="Accept").click()
    expect(caine.locator("main")).to_contain_text(FAILURE)

    action = show_moves(jasra).locator("#attempt")
    action.get_by_label("What you try").fill("I hire two killers.")
    action.get_by_label("Trying to").select_option(label="Harm someone")
    action.get_by_label("Target").select_option(label="Merlin")
    action.get_by_label("As hard as I can").check()
    assert_usable(jasra)
    in_play = jasra.get_by_role("group", name="In play")
    assert in_play.evaluate("box => box.scrollWidth <= box.clientWidth")
    action.get_by_role("button", name="Send it to the GM").click()
    expect(draft).to_contain_text("Levels used: 5 against the Resistance.")
    draft.get_by_role("button", name="Accept").click()
    expect(jasra.locator("main")).to_contain_text(FAILURE)

    merlin, fiona = site.open("Merlin", width=PHONE), site.open("Fiona")
    expect(merlin.locator("main")).to_contain_text("You are attacked. You come to no harm.")
    for page in (caine, jasra, merlin, fiona):
        assert not [secret for secret in SECRETS if secret in page.content()]
        assert ("hall of mirrors" in page.content()) == (page is fiona)
        assert ("two killers" in page.content()) <= (page is jasra)
    assert "spy on her" not in fiona.content()

    gm.get_by_role("button", name="Strike Merlin with Aspect").click()
    gm.get_by_role("button", name="Ask how Merlin defends").click()
    expect(draft).to_contain_text("no answer yet")
    assert_usable(gm)
    merlin.locator("#pressed").get_by_label("A little").check()
    assert_usable(merlin)
    merlin.get_by_role("button", name="Defend like this").click()
    expect(draft).to_contain_text("Merlin defends with Aspect 1 and 1 Feat Point.")


def test_the_gm_finds_an_effect_and_prices_a_gift(live):
    gm = live("nobles").open("GM", width=PHONE)
    desk = gm.locator("#screen-judge")
    desk.get_by_role("radio", name="Merlin").check()
    desk.get_by_label("Look up its Difficulty").fill("draw a tr")
    expect(desk.locator("#spend-0")).to_contain_text("Succeeds in 1 week")
    expect(desk.locator("#spend-1")).to_contain_text("Succeeds in 4 days")
    assert_usable(gm)
    desk.locator("#spend-1").click()
    desk.get_by_role("button", name="Draft the ruling").click()
    expect(gm.locator("#drafts")).to_contain_text("Merlin, with Trump: Succeeds in 4 days.")

    desk.get_by_role("radio", name="Jasra").check()
    expect(desk.locator("#attacks")).to_contain_text("Jasra attacks")
    desk.get_by_role("button", name="Attack Caine").click()
    expect(gm.locator("#drafts")).to_contain_text("Jasra, with Aspect against Caine")

    for name in ("Feat Points", "Wards and places", "Projects", "Price a Gift"):
        gm.goto(gm.locator("nav a", has_text=name).first.evaluate("link => link.href"))
        assert_usable(gm)
    gm.get_by_label("At level").fill("6")
    gm.get_by_role("radio", name="Permanent").check()
    gm.get_by_role("radio", name="Local").check()
    expect(gm.locator("#price")).to_contain_text("Aspect 6, permanent, local, limited")
    expect(gm.locator("#price dd").first).to_have_text("4")


def test_merlin_makes_a_spell_hangs_it_and_releases_it(live):
    site = live("nobles")
    gm, merlin = site.open("GM"), site.open("Merlin", width=PHONE)
    draft = gm.locator(".draft")

    def accept(words):
        expect(draft).to_contain_text(words)
        draft.get_by_role("button", name="Accept").click()
        expect(draft).to_have_count(0)

    accept("Caine")
    action = show_moves(merlin).locator("#attempt")
    action.get_by_label("What you try").fill("Flowers")
    action.get_by_role("radio", name="Sorcery 2").check()
    action.get_by_label("Trying to").select_option(label="Harm someone")
    action.get_by_label("As much as it takes").check()
    action.get_by_role("button", name="Send it to the GM").click()
    accept("The work on “Flowers” is begun.")

    gm.get_by_role("link", name="Projects").first.click()
    gm.locator(".card", has_text="Flowers").get_by_role("button", name="Work on it").click()
    accept("“Flowers” is finished")
    merlin.get_by_role("button", name="Hang it in Logrus").click()
    accept("hung in Logrus")
    assert_usable(merlin)

    merlin.get_by_role("link", name="Release it").click()
    merlin.get_by_label("At what, and how").fill("I blast Jasra")
    merlin.get_by_role("button", name="Release a spell").click()
    accept("with Flowers against Jasra")
    expect(merlin.locator("main")).to_contain_text("“Flowers” goes off.")
    expect(merlin.get_by_role("link", name="Release it")).to_have_count(0)
