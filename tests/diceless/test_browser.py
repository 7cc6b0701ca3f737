import re

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable
from tests.diceless.tapping import start_duel


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def declare(page, exchange, move, words=""):
    expect(page.locator(".duel")).to_contain_text(f"Exchange {exchange}")
    page.get_by_label("What do you do?").fill(words)
    page.locator(f"input[name=move][value='{move}']").check()
    button(page, "Declare").click()
    expect(page.locator(".duel")).to_contain_text(re.compile("You declared|Waiting for"))


def accept(gm, *words):
    """Accepts the one draft, whose headline has these words in order."""
    expect(gm.locator(".draft h3")).to_contain_text(re.compile(".*".join(words)))
    button(gm, "Accept").click()
    expect(gm.locator(".draft")).to_have_count(0)


def join(site, gm, name, warfare, stuff):
    """The GM invites a player, who builds a sheet on a phone, and she approves it."""
    table = gm.get_by_role("navigation").get_by_role("link", name="Table")
    home = table.evaluate("link => link.href")
    gm.goto(f"{home}page/seats")
    gm.get_by_role("link", name="Invite a player").click()
    gm.get_by_label("Name").fill(name)
    button(gm, "Invite a player").click()
    card = gm.locator("section.card", has=gm.get_by_role("heading", name=name))
    player = site.open(card.get_by_label("Link").input_value(), PHONE)
    player.get_by_role("link", name="Build your character").click()
    player.locator("[name='sheet.name']").fill(name)
    player.locator("[name='sheet.endurance.points']").fill("20")
    player.locator("[name='sheet.warfare.points']").fill(warfare)
    expect(player.locator("#running")).to_contain_text(stuff)
    button(player, "Send it to the GM").click()
    gm.goto(home)
    accept(gm, name, "sheet")
    return player


def test_a_duel_from_sheets_to_the_last_blow_through_an_undo_and_a_restart(live):
    site = live()
    gm = site.open("New campaign")
    gm.get_by_label("Its name").fill("The stair")
    button(gm, "Start the campaign").click()
    expect(gm.get_by_role("heading", name="First, a cast")).to_be_visible()
    arrin = join(site, gm, "Arrin", "73", "7 points of Good Stuff")
    brede = join(site, gm, "Brede", "53", "27 points of Good Stuff")

    start_duel(gm, "Arrin", "Brede")
    expect(gm.locator(".duel")).to_contain_text("Arrin has a clear lead")

    declare(arrin, 1, "feint", "High, then low.")
    declare(brede, 1, "fight")
    expect(brede.locator(".duel")).to_contain_text("Arrin strikes at you.")
    button(brede, "Parry it").click()
    accept(gm, "Brede", "serious")
    expect(brede.locator(".duel")).to_contain_text("A serious wound")

    gm.get_by_role("link", name="Undo", exact=True).click()
    gm.locator("main button.primary").click()
    expect(brede.locator(".duel")).to_contain_text("No wounds")
    gm.get_by_text("Your call: change the outcome").click()
    gm.get_by_label("Brede takes").select_option(label="A wound")
    accept(gm, "Brede", "a wound")

    declare(arrin, 2, "fight")
    site.restart()
    for page in (gm, arrin, brede):
        page.reload()
    expect(arrin.locator(".duel")).to_contain_text("You declared: fight.")
    declare(brede, 2, "fight")
    accept(gm, "Brede", "a wound")

    declare(arrin, 3, "all-out attack", "Enough of this.")
    declare(brede, 3, "fight")
    button(brede, "Go for it").click()
    accept(gm, "Brede", "grave", "beaten")
    expect(arrin.locator("main")).to_contain_text("Brede is beaten.")
    expect(brede.locator("main")).to_contain_text("You are beaten.")
    for page, secrets in ((arrin, ("53", "58")), (brede, ("73", "78", "High, then low"))):
        page.locator("time").evaluate_all("times => times.forEach(time => time.remove())")
        text = page.locator("main").inner_text()
        assert not any(secret in text for secret in secrets)


def test_the_demo_and_a_battle_of_minds_from_the_gms_screen_alone(live):
    site = live("diceless")
    gm = site.open("GM", PHONE)
    expect(gm.locator(".duel")).to_contain_text("Mirelle wins after 60 minutes")
    assert_usable(gm)
    accept(gm, "Mirelle", "scratch")
    assert_usable(site.open("Mirelle", PHONE))
    room = site.open("Projector")
    expect(room.locator(".spectacle")).to_contain_text("Hurt")
    gm.get_by_label("Add a factor").fill("the sun in his eyes")
    button(gm, "For Mirelle").click()
    expect(gm.locator(".duel")).to_contain_text("Ansel has a slight lead")
    button(gm, "Fight it out to the end").click()
    accept(gm, "Ansel", "beaten")
    expect(room.locator(".spectacle")).to_contain_text("Ansel is beaten.")
    assert_usable(room)

    start_duel(gm, "Lady Vesper", "Captain Orsolo", "Psyche")
    accept(gm, "Lady Vesper", "Captain Orsolo")
    vesper, captain = (gm.get_by_role("group", name=n) for n in ("Lady Vesper", "Captain Orsolo"))
    captain.get_by_label("Where do the minds meet?").fill("A guardroom")
    button(captain, "Choose the setting").click()
    expect(gm.locator(".visions")).to_contain_text("A guardroom")
    assert_usable(gm)
    button(captain, "Defend").click()
    expect(captain).to_contain_text("Declared: defend.")
    vesper.get_by_label("If the attack gets through").select_option(label="Lock their mind")
    button(vesper, "Attack").click()
    accept(gm, "Lady Vesper", "lock", "Captain Orsolo")
    expect(captain).to_contain_text("Mindlocked")
    expect(room.locator(".spectacle")).to_contain_text("Someone unseen")
