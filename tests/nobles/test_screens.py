from kolvir.books.nobles.play.attempts import Attempt
from kolvir.books.nobles.screens.judge import judge
from tests.nobles.nobility import in_shadow, left, printed
from tests.visiting import Visitor


def test_a_spend_of_three_is_explained_and_changes_nothing(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"), speech="numbers")
    player = Visitor(game, game.seat(corwin))
    assert 'name="penetration"' in player.get().text
    answer = player.send(Attempt(), spend="3")
    assert "2 or 4" in answer.text
    assert not game.table.state.waiting
    assert left(game, corwin, "Aspect") == 10


def test_a_player_sees_their_cards_but_not_fortunes(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"), tarot=True)
    page = Visitor(game, game.seat(corwin)).get().text
    # His ten Aspect cards to act with, and those with his Pattern and Conjuration to defend with.
    assert page.count('name="cards"') == 10 + (10 + 6 + 5)
    assert "Fortune pile" not in page
    assert "Fortune:" not in page


def test_the_desk_brings_the_places_resistance_and_survives_slips(sitting):
    game = sitting("nobles")
    corwin = game.add(printed("corwin"))
    query = {"who": corwin, "find": "major research", "terms.resistance": "lots", "spend": "3"}
    screen = judge(game.view(), query)
    task = screen["forecast"].task
    assert (screen["means"].name, task.difficulty, task.resistance) == ("Pattern", 6, 10)
    assert len(screen["errors"]) == 2
