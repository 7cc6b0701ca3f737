"""The shared Trump calls, by the rules of Nobles of Amber."""

import pytest

from kolvir.books.nobles.play.attempts import Attempt
from kolvir.books.nobles.play.projects import StartProject
from kolvir.books.nobles.play.shelves import FIGHTS
from kolvir.books.nobles.play.surroundings import EndEffect, SetEffect
from kolvir.books.nobles.rules.realms import LocalResistance
from kolvir.books.nobles.screens.home import in_the_fight
from kolvir.features.trumps.contacts import CONTACTS, WATCHES
from kolvir.features.trumps.decks import deck_of
from kolvir.table.registry import commands_of
from tests.nobles.nobility import (
    call,
    contest_went,
    finish,
    in_shadow,
    left,
    let_pass,
    marked,
    move,
    noble,
    offered,
    only,
)

SPYING = {"Trump spying": "Trump 6, penetration 1, voluntary, limitless, trick, rare"}


def do(game, sender, verb, /, calls=None, **fields):
    command = commands_of(game.book)[verb].model_validate(fields)
    return game.act(sender, command, calls) if sender else game.gm(command, calls)


def stages(game):
    return [contact.stage for contact in game.truth.all(CONTACTS).values()]


def deck(game, who):
    return [card.name for card in deck_of(game.book, game.view(who)).values()]


def protect(game, who, level, **more):
    game.gm(SetEffect(name="Order", kind="protection", strength=level, owner=who, **more))


def pair(sitting, theirs=None, **ours):
    return in_shadow(sitting, noble("Brand", **ours), noble("Fiona", **theirs or {}))


@pytest.mark.parametrize(("level", "stage"), [(3, "unfelt"), (4, "felt")])
@pytest.mark.parametrize("by", ["protection", "their place", "our place"])
def test_a_call_is_felt_if_the_callers_trump_matches_the_resistance(sitting, by, level, stage):
    game, brand, fiona = pair(sitting, {"ways": "Trump 5"}, ways=f"Trump {level}")
    if by == "protection":
        protect(game, fiona, 4)
    else:
        against = [LocalResistance(level=4, attribute=name) for name in ("Trump", "Sorcery")]
        move(game, fiona if by == "their place" else brand, "The cave", resistances=against)
    ruling = do(game, brand, "trump-call", to=fiona)
    assert stages(game) == [stage]
    assert "Brand" not in ruling.tellings.get(fiona, "")


@pytest.mark.parametrize(
    ("effort", "spent", "stage"), [("hard", 2, "unfelt"), ("as hard as I can", 4, "open")]
)
def test_forcing_must_match_a_protection_and_beat_the_other_will(sitting, effort, spent, stage):
    # In Amber no Fortune helps her. Protection 4, and 2 to beat her Aspect 1, take Trump 3 + 3.
    game = sitting("nobles")
    brand, fiona = game.add(noble("Brand", ways="Trump 3")), game.add(noble("Fiona", aspect=1))
    protect(game, fiona, 4)
    do(game, brand, "trump-call", to=fiona)
    do(game, brand, "force-trump", effort=effort)
    assert (stages(game), left(game, brand, "Trump")) == ([stage], 5 - spent)


def test_a_major_protection_wounds_one_who_fails_to_force_it(sitting):
    game, brand, fiona = pair(sitting, ways="Trump 3")
    protect(game, fiona, 7, backlash=True)
    do(game, brand, "trump-call", to=fiona)
    ruling = do(game, brand, "force-trump", {f"dies/{brand}": "no"})
    assert (stages(game), fiona in ruling.tellings) == (["unfelt"], False)
    assert marked(game, brand)


@pytest.mark.parametrize(
    ("hidden", "effort", "works"),
    [(1, "without effort", True), (2, "a little", True), (5, "a little", False)],
)
def test_listening_in_is_spying_and_meets_a_hiding(sitting, hidden, effort, works):
    game, caine, fiona = pair(sitting, ways="Trump 1", gifts=SPYING)
    game.gm(SetEffect(name="Hidden", kind="hiding", strength=hidden, owner=fiona))
    ruling = do(game, caine, "listen-in", on=fiona, effort=effort)
    assert game.truth.need(WATCHES, caine).on == (fiona,) * works
    assert ruling.tellings.keys() == {caine}
    assert offered(game, "listen-in", fiona) == offered(game, "jam-trumps", fiona) == []


@pytest.mark.parametrize(("near", "difficulty", "works"), [(True, "5", "yes"), (False, "8", "no")])
def test_a_jam_is_minor_disruption_nearby_and_major_from_afar(sitting, near, difficulty, works):
    game = sitting("nobles")
    brand, fiona = game.add(noble("Brand", ways="Trump 5")), game.add(noble("Fiona"))
    if not near:
        move(game, brand, "The Keep")
    ruling = do(game, brand, "jam-trumps", on=fiona)
    assert (call(ruling, "difficulty"), call(ruling, "works")) == (difficulty, works)


@pytest.mark.parametrize(("protected", "result"), [(False, "lost"), (True, "won")])
def test_an_attack_is_the_books_contest_and_meets_a_protection(sitting, protected, result):
    game = sitting("nobles")
    brand, fiona = game.add(noble("Brand", ways="Trump 3")), game.add(noble("Fiona", aspect=2))
    do(game, brand, "trump-call", to=fiona)
    do(game, fiona, "answer-trump")
    if protected:
        protect(game, fiona, 4)
    ruling = do(game, brand, "attack-by-trump", {"rival/spend": "0"})
    assert contest_went(ruling, fiona) == result
    assert game.truth.need(FIGHTS, fiona).target == brand


def test_the_gm_can_ask_how_a_mind_is_defended_while_the_attack_waits(sitting):
    """Trump 3 against Aspect 2 and 2 Feat Points."""
    game = sitting("nobles")
    brand, fiona = game.add(noble("Brand", ways="Trump 3")), game.add(noble("Fiona", aspect=2))
    do(game, brand, "trump-call", to=fiona)
    do(game, fiona, "answer-trump")
    key = game.send(brand, commands_of(game.book)["attack-by-trump"]())
    assert in_the_fight(game.seat_object(game.seat()).view) == [fiona]
    do(game, fiona, "defend", effort="hard")
    assert contest_went(game.accept(key), fiona) == "won"
    assert left(game, fiona, "Aspect") == 5 - 2


def test_a_finished_trump_is_in_the_deck_until_it_ends_or_is_taken(sitting):
    game, brand, fiona = pair(sitting, ways="Trump 5")
    do(game, None, "take-trump", of=fiona, who=[brand])
    game.gm(StartProject(who=brand, name="A Trump of Arden", attribute="Trump"))
    assert deck(game, brand) == []
    finish(game)
    assert deck(game, brand) == ["Arden"]
    game.gm(EndEffect(effect=only(game, "Trump")[0]))
    game.gm(StartProject(who=brand, name="Fiona’s card", attribute="Trump"))
    finish(game)
    assert deck(game, brand) == ["Fiona"]
    do(game, None, "take-trump", of=fiona, who=[brand])
    assert deck(game, brand) == []


def test_a_sketch_carries_a_call_for_its_hours_but_breaks_if_forced(sitting):
    game, brand, fiona = pair(sitting, ways="Trump 1, Sorcery 1")
    do(game, None, "set-usual-deck", has_family=False)
    game.act(brand, Attempt(words="I try a cantrip about Fiona", using="Sorcery"))
    assert deck(game, brand) == []
    game.act(brand, Attempt(words="I sketch her", using="Trump", target=fiona))
    for stage in ("unfelt", "felt"):
        do(game, brand, "trump-call", to=fiona)
        assert stages(game) == [stage]
        if stage == "unfelt":
            do(game, brand, "end-trump")
            let_pass(game, (brand, fiona), 5, "hours")
    do(game, brand, "force-trump")
    assert (stages(game), deck(game, brand)) == (["felt"], [])
