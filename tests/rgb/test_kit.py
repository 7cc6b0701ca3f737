"""What the live game's kit holds."""

from kolvir.books.rgb import BOOK
from kolvir.books.rgb.papers import gm_papers, kit
from kolvir.books.rgb.rules.cards import Band
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.settings import Settings
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.sheets.load import load
from kolvir.web.pages.prints import print_named
from kolvir.web.viewer import viewer_of
from tests.printing.reading import pages, squeezed, text_of
from tests.printing.setting import render
from tests.rgb.casting import SHEETS, character

CAST = [loaded.sheet for file in sorted(SHEETS.iterdir()) for loaded in load(file)]


def cards_of(papers, title):
    (paper,) = (paper for paper in papers if paper.title == title)
    return paper.blocks[0].cards


def test_a_badge_shows_bands_as_words_and_no_rating():
    (badge,) = (c for c in cards_of(BOOK.kit(CAST, Settings()), "Badges") if c.title == "Dara")
    assert [mark.word for mark in badge.marks] == ["Green", "Black", "Blue", "Blue"]
    assert len({mark.colour for mark in badge.marks}) == 3
    assert badge.corner == next(sheet.code for sheet in CAST if sheet.name == "Dara")


def test_there_is_a_card_for_every_attribute_item_spell_and_word():
    papers = BOOK.kit([*CAST, character("Zed", powers=["Power Words"])], Settings())
    attributes = cards_of(papers, "Attribute cards")
    assert len(attributes) == 8 * 4
    assert [card.corner for card in attributes[:4]] == ["4 ♦", "6 ♠", "2 ♥", "K ♣"]
    assert [card.title for card in cards_of(papers, "Item cards")] == ["Great axe", "White armour"]
    assert {card.subtitle for card in cards_of(papers, "Spell cards")} == {"Spell of Fiona"}
    assert len(cards_of(papers, "Power Word cards")) == 10


def test_the_cards_to_pull_and_how_many_decks():
    cast = [character(n, "Blue Joker", warfare="Green 1") for n in "A"]
    cast += [character(n, "Red 2", warfare="Green 1") for n in "BC"]
    assert [gm_papers.decks_needed(cast, band) for band in Band] == [2, 3, 2, 0, 0]
    (green,) = (grid for grid in gm_papers.decks(cast).blocks[1:] if "Green" in grid.title)
    assert "3 decks" in green.title
    assert green.rows == [("Clubs ♣ (Warfare)", "Ace ×3", "3")]


def test_the_kit_says_how_to_run_the_game_with_no_computer():
    papers = {paper.title: paper for paper in BOOK.kit(CAST, Settings(shadow_minutes=25))}
    text = text_of(render([papers["Setting up"], papers["The desk's logs"]]).pdf)
    for words in ("7 copies", "25 minutes", "Items handed in"):
        assert squeezed(words).casefold() in text.casefold()
    assert len(pages(render([papers["The desk's logs"]], "letter").pdf)) == 1


def test_what_is_handed_out_keeps_an_untold_edit_secret(game):
    a = game.add(character("Ansel"))
    cursed = character("Ansel", items=[Item(name="Cursed ring")])
    game.gm(EditSheet(who=a, sheet=cursed, tell="nothing"))
    telling = [title for title, make in BOOK.papers(game.view()).items() if "Cursed" in str(make())]
    assert ["roster" in title for title in telling] == [True]


def test_the_whole_kit_has_the_truth_on_the_roster_and_nowhere_else(game):
    a = game.add(character("Ansel"))
    cursed = character("Ansel", warfare="Red 7", items=[Item(name="Cursed ring")])
    game.gm(EditSheet(who=a, sheet=cursed, tell="nothing"))
    papers = print_named(viewer_of(game.seat_object(game.seat()), ""), "kit").papers()
    for secret in ("Cursed ring", "Red 7"):
        assert [("roster" in p.title, p.for_gm) for p in papers if secret in str(p)] == [
            (True, True)
        ]


def test_the_rules_fit_one_page():
    assert len(pages(render([kit.rules_summary()], "letter").pdf)) == 1


def test_a_players_print_holds_nobody_elses_secrets(game):
    a = game.add(character("Ansel", "Green 2", items=[Item(name="Dirk")]))
    game.add(character("Brisa", "Red 7", items=[Item(name="Poison ring")]))
    papers = [paper for make in BOOK.papers(game.view(a)).values() for paper in make()]
    text = text_of(render(papers).pdf)
    assert squeezed("2 of Clubs") in text and squeezed("green back") in text
    assert "Dirk" in text
    assert not any(squeezed(secret) in text for secret in ("Brisa", "Red 7", "Poison ring"))
