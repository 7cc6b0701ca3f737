"""A deed in a player's own words is ruled as its form would have been."""

import pytest

from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import PREPARED, SHAPES
from kolvir.books.diceless.rules.deeds import DEEDS
from tests.diceless.fighters import advice, sheet
from tests.diceless.test_powers import FROST, adept, ready, spent, where

# With the minutes and the tiring of the manual's table.
SAID = {
    "shift_shadow": ("I shift Shadow to Arden.", 480, 10),
    "hellride": ("I hellride to Arden.", 120, 45),
    "walk_pattern": ("I walk the Pattern.", 60, 120),
    "call_pattern": ("I call up the Pattern.", 10, 2),
    "summon_logrus": ("I summon the Logrus.", 5, 2),
    "logrus_travel": ("I travel by the Logrus to Arden.", 60, 30),
    "change_shape": ("I turn into a grey wolf.", 10, 10),
    "conjure": ("I conjure a rope.", 60, 10),
    "draw_trump": ("I draw a Trump of Amber.", 2 * 24 * 60, 15),
    "hang_spell": ("I hang Sleep.", 60, 3),
    "cast_spell": ("I cast Frost.", 0, 1),
    "cast_unhung": ("I cast Sleep.", 30, 5),
    "power_word": ("I speak a Power Word.", 0, 1),
}


@pytest.mark.parametrize("deed", DEEDS, ids=lambda deed: deed.key)
def test_every_deed_takes_its_time_and_its_power(game, deed):
    words, minutes, tiring = SAID[deed.key]
    me = adept(game, "Sorcery", *{deed.power} - {"Sorcery"})
    game.act(me, FROST)
    ruling = game.act(me, Attempt(words=words))
    assert not ruling.warnings
    rested = 3 if minutes >= 24 * 60 else 0
    assert spent(game, me) == (60 + minutes, 3 - rested + tiring)
    ruling = game.act(adept(game, name="Hob"), Attempt(words=words))
    assert any(deed.power in warning for warning in ruling.warnings)


def test_words_that_only_sound_like_a_deed_are_none(game):
    me = adept(game, "Sorcery", "Shape Shifting")
    adept(game, name="Hob")
    for words in (
        "I turn into a side street.",
        "I hang Hob.",
        "I hang Thornbite on the wall.",
        "I cast Hob on the floor.",
        "I cast about for a way out.",
    ):
        assert "deed" not in advice(game.act(me, Attempt(words=words)))
    assert not ready(game, me) and not game.truth.one(SHAPES, me).form


def test_named_companions_come_along(game):
    me = adept(game, "Pattern")
    party = [adept(game, name=name) for name in ("Captain Orsolo", "Hob")]
    left = [adept(game, name="Zed"), game.add(sheet("Vesper"), played=False, hidden=True)]
    words = "I hellride to Arden with Orsolo and Hob, to speak with Zed. I take Vesper too."
    game.act(me, Attempt(words=words))
    assert [where(game, who) for who in (me, *party, *left)] == ["Arden"] * 3 + ["Amber"] * 2


def test_a_journey_to_no_place_is_warned_of(game):
    me = adept(game, "Pattern")
    assert game.act(me, Attempt(words="I shift Shadow back home.")).warnings


@pytest.mark.parametrize("words", ["I cast Frost on Zed.", "I use a Power Word against zed"])
def test_a_named_target_resists_unless_the_gm_says_that_there_is_none(game, words):
    me, zed = adept(game, "Sorcery", "Power Words"), adept(game, name="Zed", psyche=30)
    for calls, works in (({}, "no"), ({"target": ""}, "yes")):
        game.act(me, FROST)
        advised = advice(game.act(me, Attempt(words=words), calls))
        assert (advised["target"], advised["works"]) == (zed, works)


def test_a_spell_is_hung_with_the_lynchpins_that_were_asked_for(game):
    me = adept(game, "Sorcery")
    for words in ("I hang a spell called Frost with two lynchpins", "I hang Sleep"):
        game.act(me, Attempt(words=words))
    hung = game.truth.one(PREPARED, me).powers
    assert [(one.name, one.lynchpins) for one in hung] == [("Frost", True), ("Sleep", False)]
