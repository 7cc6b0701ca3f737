"""What a campaign does not use stays out of its menus."""

import re

import pytest

from kolvir.features.secrets.commands import RecordSecret
from tests.visiting import Visitor


def place_of(game, who, page):
    main, more = re.search(
        r'<nav(.*?)id="more"(.*?)</nav>', Visitor(game, game.seat(who)).get().text, re.S
    ).groups()
    return "main" if f'/page/{page}"' in main else "more" if f'/page/{page}"' in more else None


def test_a_page_comes_forward_only_for_those_who_have_something_on_it(sitting):
    game = sitting("fudge")
    told, other = (game.add(sheet) for sheet in game.book.demo().players[:2])
    seats = [(None, "secrets"), (told, "known"), (other, "known")]
    assert [place_of(game, *one) for one in seats] == ["more", None, None]
    game.gm(RecordSecret(topic="The lamp", truth="Bleys has it.", told=(told,)))
    assert [place_of(game, *one) for one in seats] == ["main", "more", None]


@pytest.mark.parametrize(("book", "is_offered"), [("fudge", False), ("rgb", True)])
def test_a_small_table_has_no_queue_for_the_gm_unless_it_roams(sitting, book, is_offered):
    game = sitting(book)
    who = game.add(game.book.demo().players[0])
    assert ('id="call-a-gm"' in Visitor(game, game.seat(who)).get().text) == is_offered
