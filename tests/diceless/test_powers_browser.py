import pytest
from playwright.sync_api import expect

from kolvir.books.diceless.play.condition import CONDITIONS, PREPARED
from kolvir.core.time import CLOCKS, place_of
from tests.browsing import PHONE, Site, assert_usable, show_moves
from tests.diceless.fighters import sheet
from tests.diceless.test_browser import accept, button
from tests.sitting import Sitting


@pytest.fixture
def site(browser, tmp_path):
    site = Site(browser, tmp_path, "serve")
    yield site
    site.close()
    assert not site.faults


def deed(page, label):
    page.locator("#own-powers a, #deeds summary", has_text=label).click()
    return page.locator("#deeds > [open]")


def test_a_hellride_to_a_personal_shadow_and_a_hung_spell(site):
    game = Sitting(site.folder / "data", "diceless")
    me = game.add(sheet("Arrin", powers=["Pattern", "Sorcery"], shadows={"The fens": 1}))
    address = site.start().links["GM"].partition("/join/")[0]
    gm, player = site.open(game.seat().link(address)), site.open(game.seat(me).link(address), PHONE)

    form = deed(show_moves(player), "Hellride")
    form.get_by_label("The fens").check()
    assert_usable(player)
    button(form, "Hellride").click()
    accept(gm, "Arrin", "hellrides", "The fens", "Tired")
    expect(player.locator("#latest")).to_contain_text("You are in The fens.")

    gm.locator("#use-a-power").get_by_role("link", name="Arrin").click()
    form = deed(gm, "Hang a spell")
    form.get_by_label("The spell’s name").fill("Frost")
    button(form, "Hang a spell").click()
    accept(gm, "Arrin", "hangs", "Frost")

    button(deed(show_moves(player), "Cast a spell"), "Cast a spell").click()
    accept(gm, "Arrin", "casts", "Frost")
    expect(player.locator("#latest")).to_contain_text("You cast Frost")
    expect(player.locator("#own-powers")).not_to_contain_text("Cast a spell")
    game.table.refresh()
    assert place_of(game.truth, me).name == "The fens"
    assert game.truth.one(CLOCKS, me).lived == 120 + 60
    assert game.truth.one(CONDITIONS, me).exerted == 45 + 3 + 1
    assert not game.truth.one(PREPARED, me).powers
