"""Trump calls by the diceless rules, and the battles of minds that run through them."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.condition import Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import EndDuel
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, Contact
from kolvir.features.trumps.contacts import CONTACTS, SEEN_CONTACTS, WATCHES
from tests.diceless.fighters import Fight, sheet
from tests.trumping import call, connect, do, verbs


@pytest.fixture
def pair(game):
    return game.add(sheet(psyche=30)), game.add(sheet("Rival", psyche=10))


def battle(game, me, rival):
    connect(game, me, rival)
    do(game, me, "attack-by-trump")
    (key,) = game.truth.all(DUELS)
    return key


@pytest.mark.parametrize(("powers", "artist"), [([], False), (["Trump Artistry"], True)])
def test_only_an_artist_draws_cards_and_knows_who_calls(game, powers, artist):
    me, rival = game.add(sheet(powers=powers)), game.add(sheet("Rival"))
    call(game, rival, me)
    (seen,) = game.view(me).facts.all(SEEN_CONTACTS).values()
    assert (seen.name == "Rival", "paint-trump" in verbs(game, me)) == (artist, artist)


@pytest.mark.parametrize(
    ("caller", "called", "helped", "forced"),
    [
        ("Chaos", "Human", False, False),
        ("Amber", "Human", False, True),
        ("20", "Chaos", False, False),
        ("60", "Chaos", False, True),
        ("60", "Amber", False, False),
        ("60", "Amber", True, True),
    ],
)
def test_who_can_force_a_blocked_call(game, caller, called, helped, forced):
    me, rival = game.add(sheet(psyche=caller)), game.add(sheet("Rival", psyche=called))
    third = game.add(sheet("Third", psyche=40))
    call(game, me, rival)
    do(game, rival, "block-trump")
    do(game, me, "force-trump", helpers=[third] * helped)
    (contact,) = game.truth.all(CONTACTS).values()
    assert (contact.stage == "open", game.truth.all(DUELS)) == (forced, {})


@pytest.mark.parametrize(
    ("powers", "psyche", "works"),
    [
        ([], 90, False),
        (["Trump"], 10, False),
        (["Trump"], 30, True),
        (["Advanced Trump"], 10, True),
    ],
)
def test_listening_in_takes_an_artist_with_the_better_mind(game, powers, psyche, works):
    me, rival = game.add(sheet(powers=powers, psyche=psyche)), game.add(sheet("Rival", psyche=10))
    do(game, me, "listen-in", on=rival)
    assert bool(game.truth.need(WATCHES, me).on) == works


def test_a_call_is_no_battle_until_someone_attacks_and_then_nobody_can_hang_up(game, pair):
    me, rival = pair
    connect(game, me, rival)
    assert game.truth.all(DUELS) == {}
    do(game, me, "attack-by-trump")
    (duel,) = game.truth.all(DUELS).values()
    assert (duel.arena, duel.contact, duel.public) == ("psyche", Contact.TRUMP, False)
    for who in pair:
        assert not verbs(game, who) & {"end-trump", "offer-hand", "attack-by-trump", "trump-call"}
    with pytest.raises(Refused):
        do(game, rival, "end-trump")


def test_a_mind_in_a_battle_feels_no_call_and_none_is_forced_on_it(game):
    f = Fight(game, {}, {"psyche": "Human"}, arena="psyche")
    caller = game.add(sheet("Cael", psyche=60))
    call(game, caller, f.b)
    assert f.b not in do(game, caller, "force-trump").tellings
    assert [one.stage for one in game.truth.all(CONTACTS).values()] == ["unfelt"]


def test_a_caller_hears_the_same_of_a_refusal_a_sleeper_and_the_dead(game):
    me, rival = game.add(sheet()), game.add(sheet("Rival"))
    heard = set()
    for fate in (Fate.STANDING, Fate.UNCONSCIOUS, Fate.DEAD):
        game.gm(SetCondition(who=rival, fate=fate))
        start = len(game.story(me))
        call(game, me, rival)
        if fate is Fate.STANDING:
            do(game, rival, "block-trump")
        shown = *game.view(me).facts.all(SEEN_CONTACTS).values(), *sorted(verbs(game, me))
        do(game, me, "force-trump")
        do(game, me, "end-trump")
        heard.add((shown, tuple(game.story(me)[start:])))
    assert len(heard) == 1


def test_breaking_contact_ends_the_call(game, pair):
    me, rival = pair
    battle(game, me, rival)
    game.send(rival, Declare(move="defend", turn=game.view(rival).facts.need(BOUTS).turn))
    game.act(me, Declare(move="break contact", turn=game.view(me).facts.need(BOUTS).turn))
    assert (game.truth.all(DUELS), game.truth.all(CONTACTS)) == ({}, {})


@pytest.mark.parametrize("ending", ["the fight", "the call", "a jam"])
def test_the_battle_and_the_call_end_together(game, pair, ending):
    me, rival = pair
    duel = battle(game, me, rival)
    if ending == "the fight":
        game.gm(EndDuel(duel=duel))
    elif ending == "the call":
        do(game, rival, "end-trump", by_gm=True)
    else:
        do(game, game.add(sheet("Third")), "jam-trumps", {"works": "yes"}, on=me)
    assert (game.truth.all(DUELS), game.truth.all(CONTACTS)) == ({}, {})
    assert all("trump-call" in verbs(game, who) for who in pair)
    assert all(game.view(who).facts.get(BOUTS) is None for who in pair)


def test_a_sword_fight_goes_on_when_its_trump_contact_is_cut(game):
    f = Fight(game, {}, {})
    battle(game, f.a, f.b)
    assert f.duel.arena == "psyche"
    do(game, f.a, "end-trump", by_gm=True)
    assert f.duel.arena == "warfare"


def test_make_contact_by_trump_opens_a_call_and_can_be_jammed(game, pair):
    me, rival = pair
    game.act(me, MakeContact(target=rival), {"resists": "no"})
    assert [(one.stage, one.locked) for one in game.truth.all(CONTACTS).values()] == [
        ("open", True)
    ]
    do(game, game.add(sheet("Third")), "jam-trumps", {"works": "yes"}, on=rival)
    game.act(me, MakeContact(target=rival), {"resists": "no"})
    assert game.truth.all(DUELS) == {}
    (prompt,) = (p for p in game.seat_object(game.seat(me)).prompts() if p.verb == "make-contact")
    assert Contact.TRUMP not in [one.value for one in prompt.choices["way"]]


def test_a_fighter_is_distracted_by_answering_and_leaves_only_on_the_gms_word(game):
    f, friend = Fight(game, {}, {}), game.add(sheet("Cael"))
    call(game, friend, f.b)
    assert f.duel.sides[1].marks == ()
    do(game, f.b, "answer-trump")
    assert f.duel.sides[1].marks == ("distracted",)
    do(game, friend, "offer-hand")
    assert do(game, f.b, "take-hand").warnings
    assert game.truth.all(DUELS) == {}
