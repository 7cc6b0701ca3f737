"""The GM's taps in a browser."""


def start_duel(gm, first, second, arena="Warfare"):
    card = gm.locator("#new-duel")
    if card.get_attribute("open") is None:
        card.locator("summary").click()
    card.get_by_label(arena).check()
    card.get_by_role("radio", name=first).check()
    card.get_by_role("button", name=second).click()
