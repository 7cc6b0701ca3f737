"""What can wound at once, and what only looks as if it could."""

import pytest

from kolvir.books.nobles.play.attempts import Attempt, ReleaseSpell
from kolvir.books.nobles.play.fights import Defend, EndFight
from kolvir.books.nobles.rules.actions import OUTCOMES
from kolvir.books.nobles.rules.realms import Ground
from tests.nobles.nobility import (
    call,
    finish,
    gifts,
    harm,
    in_shadow,
    let_pass,
    marked,
    noble,
    only,
    standing,
)

VICTIM = noble("Victim", **{"feat points": "Fortune 0"})


@pytest.mark.parametrize(
    ("pillar", "level", "spend", "wound"),
    [
        ("Pattern", 4, 0, "light"),
        ("Pattern", 5, 0, "heavy"),
        ("Pattern", 5, 2, "fatal"),
        ("Abyss", 5, 0, "heavy"),
    ],
)
def test_the_pattern_wounds_with_the_levels_above_an_alteration(
    sitting, pillar, level, spend, wound
):
    game, brand, victim = in_shadow(sitting, noble("Brand", pillars=f"{pillar} {level}"), VICTIM)
    assert call(game.act(brand, harm(victim, pillar, spend=spend)), "wound") == wound


def test_the_pattern_is_too_slow_for_a_fight(sitting):
    game, brand, victim = in_shadow(sitting, noble("Brand", pillars="Pattern 5"), VICTIM)
    game.act(victim, harm(brand, "Aspect"))
    game.act(brand, harm(victim, "Pattern", spend=2))
    assert marked(game, victim) == {}
    game.gm(EndFight())
    game.act(brand, harm(victim, "Pattern", spend=2))
    assert marked(game, victim) == {"fatal": 1}


def test_the_pattern_traps_the_mountain_as_in_the_text(sitting):
    game, brand = in_shadow(sitting, noble("Brand", pillars="Pattern 5"))
    game.act(brand, Attempt(using="Pattern", aim="set a trap"))
    assert only(game, "trap")[1].strength == 2


@pytest.mark.parametrize(
    "terms",
    [
        "Sorcery 4, voluntary, targeted, trick",
        "Trump 6, voluntary, limitless, trick, artefact",
        "Conjuration 6, voluntary, limitless, limited, power source",
        "Pattern 6, voluntary, limitless, trick",
        "Fortune 5, permanent, targeted, trick",
        "Aspect 6, permanent, self-bounded, adaptable",
    ],
)
def test_a_gift_that_is_no_weapon_wounds_only_if_the_gm_says_so(sitting, terms):
    game, caine, victim = in_shadow(sitting, noble("Caine", gifts={"Knack": terms}), VICTIM)
    game.act(caine, harm(victim, "Knack"))
    assert marked(game, victim) == {}
    game.act(caine, harm(victim, "Knack"), {"weapon": "yes"})
    assert marked(game, victim) == {"fatal": 1}


def test_the_gm_can_say_that_a_gift_of_aspect_is_no_weapon(sitting):
    unseen = {"Invisibility": "Aspect 6, permanent, targeted, trick"}
    game, merlin, victim = in_shadow(sitting, noble("Merlin", gifts=unseen), VICTIM)
    game.act(merlin, harm(victim, "Invisibility"), {"weapon": "no"})
    assert marked(game, victim) == {}


def test_a_gift_that_stores_spells_parries_nothing(sitting):
    store = {"Storing spells": "Sorcery 6, voluntary, limitless, adaptable"}
    julia = noble("Julia", gifts=store, **{"feat points": "Fortune 0"})
    game, eric, julia = in_shadow(sitting, noble("Eric", aspect=2), julia)
    game.act(julia, Defend(using="Storing spells", spend=0))
    game.act(eric, harm(julia, "Aspect", spend=2))
    assert marked(game, julia) == {"fatal": 1}


def test_falling_short_of_primal_chaos_is_no_even_match(sitting):
    game, merlin, victim = in_shadow(sitting, noble("Merlin", pillars="Logrus 4"), VICTIM)
    ruling = game.act(merlin, harm(victim, "Logrus", words="I summon Primal Chaos", spend=1))
    assert call(ruling, "difficulty") == "6"
    assert OUTCOMES["neither"] in ruling.headline and "even" not in ruling.headline.lower()


def test_the_gm_is_warned_when_him_could_be_anyone(sitting):
    sheets = noble("Fiona", ways="Glamour 4"), noble("Merlin", fortune=5), VICTIM
    game, fiona, merlin, _ = in_shadow(sitting, *sheets)
    charm = Attempt(words="I charm him", using="Glamour")
    assert game.act(fiona, charm).warnings
    assert not game.act(fiona, charm, {"target": merlin}).warnings


@pytest.mark.parametrize(
    ("words", "way", "name"),
    [
        ("I start drawing a Trump", "Trump", "A Trump"),
        ("I paint a Trump of the lighthouse.", "Trump", "A Trump of the lighthouse"),
        ("I summon an owl with a note", "Conjuration", "An owl with a note"),
    ],
)
def test_a_thing_goes_on_the_sheet_under_its_own_name(sitting, words, way, name):
    game, maker = in_shadow(sitting, noble("W", ways=f"{way} 4"))
    game.act(maker, Attempt(words=words, using=way))
    finish(game)
    assert list(gifts(game, maker)) == [name]


def test_a_pillar_does_not_bring_down_a_grotesque_of_next_week(sitting):
    sheets = noble("W", ways="Conjuration 4"), noble("Eric", pillars="Pattern 3")
    game, maker, eric = in_shadow(sitting, *sheets)
    let_pass(game, maker, 1, "weeks")
    game.act(maker, Attempt(words="I conjure a grotesque", using="Conjuration"))
    walk = Attempt(words="I walk in Shadow", using="Pattern")
    game.act(eric, walk)
    assert standing(game, "grotesque")
    let_pass(game, eric, 1, "weeks")
    game.act(eric, walk)
    assert not standing(game, "grotesque")


@pytest.mark.parametrize(
    ("aim", "words"),
    [("spy or search", "I make him love me"), ("get something done", "I help him to love me")],
)
def test_fortune_meets_a_glamour_under_any_pretext(sitting, aim, words):
    sheets = noble("Fiona", ways="Glamour 4"), noble("Merlin", fortune=5)
    game, fiona, merlin = in_shadow(sitting, *sheets)
    ruling = game.act(fiona, Attempt(words=words, using="Glamour", aim=aim, target=merlin))
    assert (call(ruling, "counts/fortune"), standing(game)) == ("yes", {})


@pytest.mark.parametrize(("days", "warned"), [(0, False), (2, True)])
def test_the_gm_is_warned_of_a_spell_that_was_neither_hung_nor_cast_at_once(sitting, days, warned):
    game, wizard = in_shadow(sitting, noble("W", ways="Sorcery 4"))
    game.act(wizard, Attempt(words="I cast a light", using="Sorcery"))
    finish(game)
    if days:
        let_pass(game, wizard, days, "days")
    assert bool(game.act(wizard, ReleaseSpell(spell=only(game, "spell")[0])).warnings) == warned


def test_the_pattern_runs_wild_when_it_fails_to_break_a_road_in_chaos(sitting):
    sheets = noble("Merlin", pillars="Logrus 5"), noble("Eric", pillars="Pattern 5")
    game, merlin, eric = in_shadow(sitting, *sheets, ground=Ground(realm="a Shadow of Chaos"))
    game.act(merlin, Attempt(words="I lay a road", using="Logrus"))
    ruling = game.act(eric, Attempt(words="I destroy the road", using="Pattern"))
    assert (call(ruling, "misuse"), len(standing(game, "road"))) == ("yes", 1)
