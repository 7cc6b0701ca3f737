"""A print holds only what its seat may see."""

import pytest

from kolvir.core.catalogue import names
from kolvir.features.cast.sheet_edits import EditSheet
from tests.browsing import assert_usable
from tests.printing.reading import squeezed, text_of
from tests.visiting import Parsed, Visitor


def prints(visitor, size="a4"):
    """Each PDF that the seat's Print page offers, by its address."""
    links = Parsed(visitor.get("/page/print").text).links
    answers = {
        link.removeprefix(visitor.base): visitor.client.get(link)
        for link in links
        if f"/print/{size}" in link
    }
    assert {answer.headers["content-type"] for answer in answers.values()} == {"application/pdf"}
    return {link: answer.content for link, answer in answers.items()}


@pytest.fixture
def game(sitting):
    game = sitting("nobles")
    sheet = game.book.sheet
    game.ansel = game.add(sheet(name="Ansel", notes="Owns a falcon."))
    game.mirelle = game.add(sheet(name="Mirelle", notes="Poisoned the duke."))
    return game


@pytest.mark.parametrize("book", names())
def test_all_that_is_offered_prints_and_no_hidden_name_reaches_a_player(sitting, book):
    game = sitting(book, demo=True)
    demo = game.book.demo()
    me = demo.players[0].name
    theirs = prints(Visitor(game, game.seat(game.view().named(me))), "letter")
    told = "".join(map(text_of, theirs.values()))
    assert squeezed(me) in told
    gm = Visitor(game, game.seat())
    kit = text_of(gm.get("/print/a4", what="kit").content)
    for hidden in demo.hidden:
        assert squeezed(hidden.name) in kit
        assert squeezed(hidden.name) not in told


def test_a_secret_changes_no_byte_of_a_players_prints(game):
    ansel = Visitor(game, game.seat(game.ansel))
    before = prints(ansel)
    true = game.book.sheet(name="Ansel", notes="Is a Pattern ghost.")
    game.gm(EditSheet(who=game.ansel, sheet=true, tell="nothing"))
    game.add(game.book.sheet(name="Brand"), played=False, hidden=True)
    game.wait(86_400)
    assert prints(ansel) == before
    text = "".join(map(text_of, before.values()))
    assert "Ownsafalcon." in text
    assert "Poisoned" not in text
    gm = Visitor(game, game.seat())
    assert "Patternghost" in text_of(gm.get("/print/a4", what="sheets").content)
    for handed_out in ("handouts", "kit"):
        handouts = text_of(gm.get("/print/a4", what=handed_out).content)
        assert "Ownsafalcon." in handouts
        assert "ghost" not in handouts
    seen_as = gm.get(f"/as/{game.ansel}/print/a4", what=f"sheet-{game.ansel}")
    assert seen_as.content in before.values()


def test_what_is_not_a_seats_own_is_as_absent_as_nonsense(game):
    ansel = Visitor(game, game.seat(game.ansel))
    nonsense = ansel.get("/print/a4", what="nonsense")
    assert nonsense.status_code == 404
    assert ansel.get("/print/a0", what=f"sheet-{game.ansel}").status_code == 404
    for what in (
        f"sheet-{game.mirelle}",
        "handouts",
        "sheets",
        "kit",
        "seats",
        "screen",
        "chronicle-proof",
    ):
        answer = ansel.get("/print/a4", what=what)
        assert (answer.status_code, answer.content) == (404, nonsense.content)


def test_seat_cards_hold_the_players_links_and_not_the_gms(game):
    text = text_of(Visitor(game, game.seat()).get("/print/a4", what="seats").content)
    assert game.seat(game.ansel).token in text
    assert game.seat(game.mirelle).token in text
    assert game.seat().token not in text


def test_a_missing_glyph_is_reported_before_the_download(game):
    who = game.add(game.book.sheet(name="Odd \U000e1234"))
    seat = Visitor(game, game.seat(who))
    page = Parsed(seat.get("/print/letter", what=f"sheet-{who}").text)
    assert "print as boxes" in page.text
    (anyway,) = (link for link in page.links if "anyway" in link)
    assert "Odd" in text_of(seat.client.get(anyway).content)


def test_the_page_works_on_a_phone(live):
    page = live("rgb").open("GM", width=360)
    page.get_by_text("More", exact=True).click()
    page.get_by_role("link", name="Print", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Letter : Seat cards").click()
    assert download.value.suggested_filename == "Seat cards.pdf"
    assert_usable(page)
