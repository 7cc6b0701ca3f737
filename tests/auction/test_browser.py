"""An auction for five, a secret buy-up, and a duel that the public favourite loses."""

import re

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, open_draft, show_moves
from tests.diceless.tapping import start_duel

NAMES = ("Ansel", "Brisa", "Cormac", "Delphine", "Émile")


def tap(place, name):
    place.get_by_role("button", name=name, exact=True).click()


def gather(site):
    """A new campaign, with five players who have no sheets. Three call their bids aloud."""
    gm = site.open("New campaign")
    gm.get_by_label("Its name").fill("The empty throne")
    gm.get_by_label("Diceless Amber").check()
    tap(gm, "Start the campaign")
    gm.wait_for_url("**/seat/**")
    home = gm.url
    gm.goto(f"{home}page/seats")
    for name in NAMES:
        gm.get_by_role("link", name="Invite a player").click()
        gm.get_by_label("Name").fill(name)
        tap(gm, "Invite a player")
        expect(gm.get_by_role("heading", name=name)).to_be_visible()

    def link(name):
        card = gm.locator("section.card", has=gm.get_by_role("heading", name=name))
        return card.get_by_label("Link").input_value()

    phones = [site.open(link(name), width=PHONE) for name in ("Brisa", "Cormac")]
    projector = site.open(link("Projector"))
    gm.goto(home)
    return gm, phones, projector


def seal(phone, attribute, points):
    expect(phone.get_by_role("heading", name=f"The auction: {attribute}")).to_be_visible()
    phone.get_by_label("Your opening bid").fill(str(points))
    tap(phone, "Seal the bid")
    expect(phone.locator(".auction")).to_contain_text("You have sealed")


def seal_for(gm, name, attribute, points):
    expect(gm.locator(".auction h2")).to_have_text(f"The auction: {attribute}")
    bidder = gm.locator(".bidder", has_text=name)
    bidder.get_by_label(f"{name}’s bid").fill(str(points))
    tap(bidder, "Seal")
    expect(bidder).to_contain_text("Sealed")


def bid(phone, typed):
    phone.get_by_label("Your new bid").fill(str(typed))
    tap(phone, "Bid")


def expect_rungs(place, *rungs):
    expect(place.locator(".rungs li")).to_have_text(list(rungs))


def sell_psyche(gm, phones, projector):
    brisa, cormac = phones
    for phone in phones:
        seal(phone, "Psyche", 10)
    seal_for(gm, "Ansel", "Psyche", 37)
    seal_for(gm, "Émile", "Psyche", 0)
    expect(projector.locator("#waited-for")).to_have_text("Waiting for Delphine.")
    expect(brisa.locator("#waited-for")).to_have_text("Waiting for Delphine.")
    assert "37" not in projector.inner_text(".auction") + brisa.inner_text(".auction")
    seal_for(gm, "Delphine", "Psyche", 4)
    tap(gm, "Open the sealed bids")
    room = projector.locator(".auction")
    expect_rungs(room, "1st Ansel 37", "2nd Brisa and Cormac 10", "3rd Delphine 4")

    for typed, message in (("2o", "“2o” is not a whole number"), ("9", "Bid 11 or more")):
        bid(brisa, typed)
        expect(brisa.get_by_role("alert")).to_contain_text(message)
        expect(brisa.get_by_label("Your new bid")).to_have_value(typed)
    bid(cormac, 150)
    expect(brisa.locator(".auction .rungs")).to_contain_text("150")
    expect(brisa.get_by_label("Your new bid")).to_have_value("9")
    bid(brisa, 20)
    expect(room).to_contain_text("Brisa 20")
    gm.get_by_text("Undo a mistaken bid").click()
    assert_usable(gm)
    assert_usable(brisa)
    tap(gm, "Cancel Cormac, 150")
    expect_rungs(room, "1st Ansel 37", "2nd Brisa 20", "3rd Cormac 10", "4th Delphine 4")
    tap(gm, "Going once")
    expect(projector.locator("#going")).to_have_text("Going once…")
    tap(gm, "Sold")


def sell(gm, attribute, name, points):
    seal_for(gm, name, attribute, points)
    tap(gm, "Open the sealed bids")
    tap(gm, "Sold")


def buy_up(gm, phone, attribute, rung):
    phone.get_by_text(f"{attribute}: Amber").click()
    tap(phone, rung)
    tap(gm, "Accept")
    expect(phone.locator("#latest")).to_contain_text(f"Your {attribute} is now")


def all_that_is_shown(phone):
    """Less the button that leads to the end of the story, which depends on the scrolling."""
    return re.sub(r"(\d+ new|Latest) ↓\n", "", phone.inner_text("#play"))


def test_the_public_favourite_loses_to_a_secret_buy_up(live):
    gm, phones, projector = gather(live())
    brisa, cormac = phones
    tap(gm, "Start a live auction")
    sell_psyche(gm, phones, projector)
    sell(gm, "Strength", "Émile", 25)
    sell(gm, "Endurance", "Delphine", 20)
    seal(brisa, "Warfare", 41)
    sell(gm, "Warfare", "Ansel", 12)

    for phone in phones:
        # A new question puts the moves away, so it must have come first.
        expect(phone.get_by_role("heading", name="After the auction")).to_be_visible()
        show_moves(phone)
    seen = all_that_is_shown(brisa)
    buy_up(gm, cormac, "Warfare", "41, rank 1.5 (costs 41)")
    buy_up(gm, cormac, "Endurance", "20, rank 1.5 (costs 20)")
    assert_usable(cormac)
    brisa.reload()
    assert all_that_is_shown(show_moves(brisa)) == seen
    expect_rungs(projector.locator(".card", has_text="Warfare"), "1st Brisa 41", "2nd Ansel 12")
    gm.get_by_role("link", name="See the true ladders").click()
    expect(gm.locator("#ladder-warfare .moved")).to_have_text("▲Cormac")

    # 46 conflict points each is dead even, so each falls on collapsing: she at minute 60 × 4,
    # and he at 60 × 25. At the Amber level that the room believes in, he would fall at once.
    gm.get_by_role("link", name="Table", exact=True).click()
    tap(gm, "End the buy-ups")
    start_duel(gm, "Brisa", "Cormac")
    tap(gm, "Fight it out to the end")
    expect(gm.locator(".draft h3")).to_contain_text("240")
    tap(gm, "Accept")
    expect(projector.locator("#latest li").last).to_contain_text("Brisa is beaten")
    expect(brisa.locator("#latest")).to_contain_text("You are beaten")
    brisa.get_by_role("link", name="Ladders").click()
    expect_rungs(brisa.locator(".card", has_text="Warfare"), "1st Brisa You 41", "2nd Ansel 12")


def test_a_wish_comes_true_without_a_number(live):
    site = live("diceless")
    gm, mirelle = site.open("GM", width=PHONE), site.open("Mirelle", width=PHONE)
    gm.get_by_role("link", name="Actions").click()
    gm.get_by_role("link", name="Ask for wish lists").click()
    tap(gm, "Ask for wish lists")
    # A second row must appear though the first was filled before the script had arrived.
    held = []
    mirelle.route("**/table.js", lambda route: held.append(route), times=1)
    mirelle.get_by_role("link", name="Write your wish list").click()
    mirelle.locator("[name='wishes.0.name']").fill("Conjuration")
    held[0].continue_()
    mirelle.locator("[name='wishes.1.name']").fill("Trump")
    tap(mirelle, "Hand it in")
    expect(mirelle.locator("main")).to_contain_text("The GM has this list")
    assert_usable(mirelle)

    gm.get_by_role("link", name="Advancement").click()
    gm.get_by_label("Points each").fill("27")
    assert_usable(gm)
    tap(gm, "Draft the award")
    draft = open_draft(gm, "27 points for Ansel and Mirelle")
    expect(draft).to_contain_text("Mirelle gains Conjuration")
    tap(draft, "Accept")
    expect(mirelle.locator("[name='wishes.0.name']")).to_have_value("Trump")
    mirelle.get_by_role("link", name="Table", exact=True).click()
    told = mirelle.locator("#latest .words").last
    expect(told).to_have_text("You have advanced, and gain Conjuration.")
