import re

import pytest

from kolvir.core import catalogue
from kolvir.core.blocks import Grid
from kolvir.core.search import SearchTerms
from kolvir.features.cast.additions import QuickNpc
from kolvir.features.post.commands import OpenTurn
from kolvir.features.talk.commands import Narrate
from kolvir.features.time.commands import AddPlace
from tests.campaign.seats import LIE, TRUTH, has_in_order, the_lamp, visit
from tests.visiting import Parsed


def found(game, who, words, **more):
    page = visit(game, who).get("/page/find", q=words, **more).text
    return Parsed(re.search(r'<div id="found-here".*?</main>', page, re.DOTALL)[0])


@pytest.mark.parametrize(
    ("words", "hit", "address", "there"),
    [
        ("dwor", ["Characters", "Dworkin"], "/character?", "Dworkin"),
        ("by post", ["Play by post"], "/page/post", OpenTurn.label),
        ("quick npc", [QuickNpc.label], "_verb=quick-npc", QuickNpc.label),
        ("bleys", ["Secrets", "The lamp", TRUTH], "/secret?", TRUTH),
        ("rebma bram", ["Beliefs", "Bram", "wrong", "The lamp"], "/beliefs?", LIE),
        ("avalon", ["Places", "Avalon", "3 days"], "/time?", "Avalon"),
        ("UNICORN grove", ["A unicorn crosses the grove."], "", "A unicorn crosses the grove."),
    ],
)
def test_the_gm_s_one_box_finds_anything_and_leads_to_it(game, words, hit, address, there):
    the_lamp(game)
    game.gm(AddPlace(name="Avalon", speed=3))
    game.gm(Narrate(words="A unicorn crosses the grove.", to=(game.ada,)))
    results = found(game, None, words)
    assert has_in_order(results.text, *hit)
    assert address in results.links[0]
    assert there in Parsed(visit(game).client.get(results.links[0]).text).text


@pytest.mark.parametrize("name", catalogue.names())
def test_it_finds_a_row_of_the_rules(sitting, name):
    game = sitting(name)
    grids = [b for b in game.book.reference(game.book.settings()) if isinstance(b, Grid)]
    if not grids:
        pytest.skip("Its rules have no table.")
    grid = grids[0]
    row = [" ".join(cell.split()) for cell in grid.rows[-1]]
    results = found(game, None, f"{grid.title} {row[0]}", only="Rules").text
    assert row[0] in results
    assert row[1][:40] in results


def test_a_player_finds_what_they_were_told_however_long_ago(game):
    the_lamp(game)
    for number in range(60):
        game.gm(Narrate(words=f"Scene {number}."))
    results = found(game, game.bram, "rebma lamp")
    assert has_in_order(results.text, "Beliefs", "The lamp", LIE, "Flora", "Story")
    assert LIE in visit(game, game.bram).client.get(results.links[-1]).text
    assert "More in story" in found(game, game.bram, "scene").text
    assert len(found(game, game.bram, "scene", only="Story").links) == 60


@pytest.mark.parametrize("secret", ["Dworkin", "Bleys has", "Avalon", "unicorn", "Record a secret"])
def test_a_secret_and_nonsense_get_the_same_answer(game, secret):
    the_lamp(game)
    game.gm(AddPlace(name="Avalon"))
    game.gm(Narrate(words="A unicorn.", to=(game.ada,)))
    assert found(game, None, secret).links
    assert found(game, game.bram, secret).words == found(game, game.bram, "zzyzx").words


def test_a_sheet_is_searched_only_by_those_who_can_see_it(game):
    sheet = game.book.npc("Dara", game.book.npc_number.usual, game.book.settings())
    dara = game.add(sheet.but(notes="Raised among the zebras."))
    assert "Dara Raised among the zebras." in found(game, dara, "zebras").text
    assert "Dara" in found(game, None, "zebras").text
    assert not found(game, game.ada, "zebras").links


def test_the_log_is_searched_as_it_stands_now(game):
    assert not found(game, None, "unicorn").links
    game.gm(Narrate(words="A unicorn."))
    assert found(game, None, "unicorn").links
    game.undo()
    assert not found(game, None, "unicorn").links


def test_case_accents_and_apostrophes_do_not_matter():
    assert SearchTerms.typed("GERARD's  arm").is_in("The arm", "of Gérard’s brother")
    assert SearchTerms.typed("oeuvre cæsar lodz").is_in("L’Œuvre de Caesar à Łódź")
    assert not SearchTerms.typed("gerard leg").is_in("Gérard’s arm")
    assert not SearchTerms.typed("  ").is_in("anything")


def test_a_long_text_is_cut_around_the_words():
    excerpt = SearchTerms.typed("unicorn").excerpt(f"{'a ' * 500}unicorn{' b' * 500}")
    assert re.fullmatch(r"…[a ]+unicorn[b ]+…", excerpt)
    assert len(excerpt) < 250


@pytest.mark.parametrize("typed", ['"><blink>', "%_\\(", "\0", "x" * 5000])
def test_odd_words_find_nothing_and_stay_text(game, typed):
    page = Parsed(visit(game).get("/page/find", q=typed).text)
    assert not found(game, None, typed).links
    assert "blink" not in page.tags
