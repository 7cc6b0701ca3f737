"""The deck and the calls on the web table, with no script, and the call in each demo."""

import pytest

from kolvir.core.search import SearchTerms
from kolvir.core.views import TRUTH
from kolvir.features.talk.scenes import scenes_of
from kolvir.features.trumps.contacts import CONTACTS
from kolvir.features.trumps.decks import deck_of
from tests.visiting import Parsed, Visitor


def form(game, who, path, verb, /, **query):
    """The one form for that verb on a seat's page, and a way to send it."""
    visitor = Visitor(game, game.seat(who))
    (found,) = (f for f in Parsed(visitor.get(path, **query).text).forms if f.action.endswith(verb))
    return found, lambda **more: visitor.post(f"/do/{verb}", found.untouched | more, script=False)


@pytest.mark.parametrize(
    ("book", "caller", "called"),
    [
        ("diceless", "Mirelle", "Captain Orsolo"),
        ("fudge", "Dacey", "Ysolde"),
        ("nobles", "Merlin", "Eric"),
        ("rgb", "Isaude", "Maelis"),
    ],
)
def test_a_demo_opens_with_talk_and_its_call_takes_a_tap_on_each_side(
    sitting, book, caller, called
):
    game = sitting(book, demo=True)
    assert scenes_of(game.truth, "scene")
    assert any(event.kind == "said" for event in game.table.story(TRUTH, None))
    assert len(game.table.state.waiting) == 1
    assert any(f"Trumps and tap {called}" in step for step in game.book.demo().guide)
    me, them = map(game.view().named, (caller, called))
    deck, tap = form(game, me, "/page/deck", "trump-call")
    assert ("to", them) in deck.buttons
    assert tap(to=them).headers["location"].endswith(f"{game.seat(me).id}/")
    form(game, them if game.view().is_played(them) else None, "/", "answer-trump")[1]()
    assert [one.stage for one in game.truth.all(CONTACTS).values()] == ["open"]


def test_the_gm_gives_a_card_and_calls_from_an_npcs_deck(court):
    game = court.game
    form(game, None, "/page/decks", "give-trump", who=court.ada)[1](of="Amber")
    assert form(game, court.ada, "/page/deck", "trump-to")[0].buttons == [("to", "Amber")]
    form(game, None, "/page/decks", "take-trump", who=court.ada)[1](of=court.bram)
    assert court.bram not in deck_of(game.book, game.view(court.ada))
    form(game, None, "/page/decks", "trump-call", who=court.brand)[1](to=court.ada)
    assert [(c.caller, c.called) for c in game.truth.all(CONTACTS).values()] == [
        (court.brand, court.ada)
    ]


def test_a_card_is_found_only_by_its_holder_and_the_gm(court):
    court.do(None, "give-trump", of=court.brand, to=[court.ada])
    terms = SearchTerms.typed("brand")
    found = [list(court.seat(who).search(terms)["Trumps"]) for who in (court.ada, court.bram, None)]
    (own,), others, (gms,) = found
    assert (own.anchor, others) == (f"card-{court.brand}", [])
    assert [name for name in court.game.view().cast().values() if name in gms.words] == ["Ada"]
