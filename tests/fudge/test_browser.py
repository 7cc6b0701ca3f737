"""A three-sided fight, played from two phones and the GM's laptop."""

from playwright.sync_api import expect

from tests.browsing import PHONE, assert_usable, show_moves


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
    unfold(form, "real dice").get_by_label("Real dice").fill(dice)
    tap(form, button)


def sacrifice(place, stunt, target):
    form = unfold(place, stunt)
    form.get_by_role("radio", name=target).check()
    tap(form, stunt)


def test_two_boards_filled_before_either_is_locked(live):
    gm = live("fudge").open("GM")
    accept(gm)
    tap(gm, "Skip to the next round")
    accept(gm, "Still to act")
    dacey, ysolde = unfold(gm, "Dacey’s dice"), unfold(gm, "Ysolde’s dice")
    dacey.get_by_label("Real dice").fill("++00")
    expect(dacey).to_contain_text("3 actions, precedence 4")
    dacey.get_by_label("Barter + to ++").check()
    expect(dacey).to_contain_text("3 actions, precedence 5")
    unfold(dacey, "Defence skill").get_by_label("Defend this round with").select_option(
        "Knife Fighting"
    )
    # Her Quickness adds a plus.
    ysolde.get_by_label("Real dice").fill("----")
    expect(ysolde).to_contain_text("3 actions, precedence 3")
    expect(dacey).to_contain_text("3 actions, precedence 5")
    tap(ysolde, "Lock in")
    status(gm, "waiting for Dacey.")
    expect(dacey).to_contain_text("3 actions, precedence 5")
    tap(dacey, "Lock in")
    status(gm, "turn, in the ++ phase")
    expect(gm.locator(".fudge-order tr", has_text="Dacey")).to_contain_text("5 Dacey")
    expect(gm.locator(".fudge-order tr", has_text="Ysolde")).to_contain_text("3 Ysolde")
    expect(gm.locator(".fudge-fighters")).to_contain_text("Defends with Knife Fighting")


def test_a_three_sided_fight(live):
    site = live("fudge")
    gm = site.open("GM")
    dacey, ysolde = (show_moves(site.open(name, width=PHONE)) for name in ("Dacey", "Ysolde"))
    # Good +2, −1 for the plus, aggressive +1 and dice +3, against Great +3 less a heavy weapon.
    accept(gm, "Hrolf takes a Hurt wound")
    status(ysolde, "Your turn, in the + phase")

    # Hrolf has no + action, so lunges: +3 against +1, with a weapon of 2 and armour of 1.
    hrolf = gm.locator(".fudge-fighters .card", has=gm.get_by_role("heading", name="Hrolf"))
    attack(unfold(hrolf, "Lunge"), "Dacey", "++00", "Lunge")
    accept(gm, "Hrolf attacks Dacey at +3")
    status(ysolde, "Waiting for Dacey")
    assert_usable(dacey)
    tap(dacey, "Defend at Fair (+1), no roll")
    expect(dacey.locator(".fudge-answer")).to_contain_text("about to take a Hurt wound")
    tap(dacey, "Spend 1 FUDGE point: take a Scratch")
    expect(dacey.locator("#order-of-play")).to_contain_text("FUDGE points: 3")

    # Her training lifts the feint's −1: +3 against +1.
    ysolde.get_by_label("Feint").check()
    attack(ysolde, "Hrolf", "0000", "Feint")
    accept(gm, "+2 on the next attack")
    sacrifice(dacey, "Study", "Ysolde")
    accept(gm, "study Ysolde")
    status(ysolde, "Your turn, in the blank phase")
    expect(ysolde.locator("#my-actions")).to_contain_text("Before the dice: Fencing +3")
    assert "opening +" not in ysolde.content()
    attack(ysolde, "Hrolf", "0000")
    accept(gm, "the margin is +4")

    attack(dacey, "Ysolde", "0000")
    accept(gm, "study +1")
    unfold(ysolde.locator(".fudge-answer"), "real dice").get_by_label("Real dice").fill("+000")
    tap(ysolde, "Riposte at −1, giving up the next action")
    tap(gm, "Take a Scratch")
    status(gm, "Hrolf’s turn, in the − phase")
    expect(gm.locator("#live-odds").get_by_role("img")).to_be_visible()
    sacrifice(gm.locator("#my-actions"), "Fortify", "Ysolde")
    accept(gm, "fortify against Ysolde")

    unfold(gm, "Bring someone").get_by_label("Vesper").check()
    tap(gm, "Add to the fight")
    expect(gm.locator(".fudge-order")).to_contain_text("Vesper")
    tap(gm, "Skip to the next round")
    accept(gm, "Still to act")

    # The text's own example: + + blank −, one more plus, and a plus bartered to raise a plus.
    board = dacey.locator(".fudge-board")
    unfold(board, "Use real dice")
    for face in ("plus", "plus", "blank", "minus"):
        tap(board, f"Add a {face}")
    expect(board).to_contain_text("4 actions, precedence 6")
    board.get_by_label("FUDGE point", exact=True).check()
    expect(board).to_contain_text("4 actions, precedence 5")
    board.get_by_label("Barter + to ++").check()
    expect(board).to_contain_text("5 actions, precedence 8")
    assert_usable(dacey)
    tap(board, "Lock in")
    status(gm, "waiting for Ysolde.")
    tap(gm, "Lock in for everyone")
    expect(dacey.locator(".fudge-status")).not_to_contain_text("Initiative")
    expect(dacey.locator(".fudge-order tbody tr")).to_have_count(3)
    assert all("Vesper" not in page.content() for page in (dacey, ysolde))

    gm.get_by_role("link", name="Odds for any pair").click()
    gm.get_by_label("One fighter").select_option(label="Ysolde")
    gm.get_by_label("The other", exact=False).first.select_option(label="Dacey")
    expect(gm.get_by_role("heading", name="Ysolde attacks Dacey")).to_be_visible()
