"""The demo's guide, followed."""

from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import EndDuel
from kolvir.books.diceless.play.powers.journeys import Hellride
from kolvir.books.diceless.play.powers.readying import SPELL, Prepare
from kolvir.books.diceless.play.powers.workings import CastSpell
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.core.beliefs import BELIEFS
from kolvir.core.known_pages import pages_in
from kolvir.core.time import place_of
from kolvir.features.journal.debts import debts_in
from kolvir.features.pages.revealing import RevealPage


def test_a_players_story_opens_on_the_scene(sitting):
    game = sitting("diceless", demo=True)
    for who in map(game.view().named, ("Ansel", "Mirelle")):
        seat = game.seat_object(game.seat(who))
        assert game.story(who)[seat.seen].startswith("Words, and then steel")


def test_the_demo_holds_what_its_guide_promises(sitting):
    game = sitting("diceless", demo=True)
    ansel, mirelle = map(game.view().named, ("Ansel", "Mirelle"))

    def pages(who=None):
        return {page.title: key for key, page in pages_in(game.view(who)).items()}

    assert [type(one) for one in game.view(ansel).waiting] == [Declare]
    assert len(game.table.state.waiting) == 1
    assert pages(mirelle).keys() - pages(ansel).keys() == {"The salt marshes"}
    assert [debt.who for debt in debts_in(game.view())] == [mirelle]
    for who, topic in ((ansel, "Captain Orsolo"), (mirelle, "Mirelle")):
        assert [one.topic for one in game.view(who).facts.all(BELIEFS).values()] == [topic]

    game.accept()
    game.gm(EndDuel(duel=next(iter(game.truth.all(DUELS)))))
    game.act(mirelle, Prepare(what=SPELL, spell="Marsh light"))
    game.act(mirelle, CastSpell(spell="Marsh light"))
    game.act(mirelle, Hellride(to="The salt marshes"))
    assert place_of(game.truth, mirelle).speed == 3

    letter = pages()["The opened letter"]
    assert letter not in pages(ansel).values()
    game.gm(RevealPage(page=letter, to=(ansel,)))
    assert letter in pages(ansel).values()
