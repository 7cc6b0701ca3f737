"""Whom an action is turned on, who wins a contest, and what helpers and cards add."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.duel import DuelOptions
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.fights import Defend
from kolvir.books.nobles.play.surroundings import SetEffect
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.screens.judge import judge
from kolvir.books.nobles.settings import Settings
from kolvir.table.registry import commands_of
from tests.nobles.nobility import (
    call,
    contest_went,
    in_shadow,
    left,
    marked,
    move,
    noble,
    offered,
    printed,
    standing,
    told,
)
from tests.visiting import Visitor, parsed

AMBER = Ground(realm="Amber")
DEEP = {"feat points": "Aspect 10"}
KNACK = {"Knack": "Aspect 3, voluntary, targeted, limited"}


def resisted(ruling):
    """The keys of what the draft counts as resisting."""
    return {c.key[7:] for c in ruling.calls if c.key.startswith("counts/") and c.value == "yes"}


def shielded_merlin(sitting, attacker):
    game, attacker, merlin = in_shadow(sitting, attacker, printed("merlin"))
    game.act(merlin, Attempt(words="I shield my mind", using="Logrus"))
    return game, attacker, merlin


@pytest.mark.parametrize(
    ("aim", "named"),
    [
        ("get something done", True),
        ("get something done", False),
        ("work on a mind", False),
        ("outdo someone", True),
        ("spy or search", True),
        ("set a ward", True),
    ],
)
def test_a_charm_meets_fortune_and_protection_whatever_the_aim(sitting, aim, named):
    game, flora, merlin = shielded_merlin(sitting, noble("Flora", ways="Glamour 4"))
    charm = Attempt(words="I charm him", using="Glamour", aim=aim, target=merlin if named else "")
    ruling = game.act(flora, charm)
    assert "Resistance 9" in " ".join(ruling.reasons)
    assert call(ruling, "outcome") != "both"
    assert not standing(game, "glamour")


@pytest.mark.parametrize(
    ("using", "words", "resistances"),
    [
        ("Pattern", "", 2),
        ("Knack", "", 2),
        ("Aspect", "", 0),
        ("Pattern", "I guide him home", 0),
        ("Knack", "I strike him", 1),
    ],
)
def test_any_power_or_gift_is_resisted_unless_it_is_welcome(sitting, using, words, resistances):
    game, fiona, merlin = shielded_merlin(sitting, noble("Fiona", pillars="Pattern 4", gifts=KNACK))
    assert (
        len(resisted(game.act(fiona, Attempt(words=words, using=using, target=merlin))))
        == resistances
    )


def test_the_gm_sets_the_aim_the_target_and_who_is_willing(sitting):
    game, flora, merlin = shielded_merlin(sitting, noble("Flora", ways="Glamour 4"))
    smile = Attempt(words="I smile", using="Glamour")
    assert not resisted(game.act(flora, smile))
    assert len(resisted(game.act(flora, smile, {"target": merlin}))) == 2
    assert not resisted(game.act(flora, smile, {"target": merlin, "unwilling": "no"}))
    query = {"who": flora, "using": "Glamour", "target": merlin}
    assert judge(game.view(), query)["forecast"].task.resistance == 9
    ruling = game.act(flora, Attempt(), {"aim": "harm someone", "target": merlin})
    assert "attacked" in ruling.tellings[merlin]
    assert game.truth.need(shelves.FIGHTS, merlin).deadly


@pytest.mark.parametrize(
    "spy", [Attempt(words="I spy on Fiona"), Attempt(words="I look about", aim="spy or search")]
)
def test_a_hiding_counts_when_the_spy_names_no_target(sitting, spy):
    sheets = noble("Caine", aspect=2), noble("Fiona", aspect=1), noble("Flora")
    game, caine, fiona, _ = in_shadow(sitting, *sheets)
    game.act(fiona, Attempt(words="I hide from Caine", spend=4))
    assert told(game.act(caine, spy), caine) == FAILURE
    assert told(game.act(caine, spy.but(spend=4)), caine).startswith(SUCCESS)


def test_a_name_that_the_player_does_not_know_proposes_nobody(sitting):
    game, caine = in_shadow(sitting, noble("Caine", aspect=2))
    game.add(noble("Dworkin"), played=False, hidden=True)
    assert call(game.act(caine, Attempt(words="I attack Dworkin")), "target") == "nobody"


@pytest.mark.parametrize("ann_begins", [True, False])
def test_ann_outdoes_bob_whoever_begins(sitting, ann_begins):
    sheets = noble("Ann", aspect=2), noble("Bob", gifts=KNACK)
    options = DuelOptions(spend_a=4, spend_b=4, gift_b="Knack")
    assert BOOK.duel(*sheets, options, Settings()).winner == "Ann"
    game, ann, bob = in_shadow(sitting, *sheets)
    sides = [(ann, "Aspect"), (bob, "Knack")]
    (first, using), (second, answer) = sides if ann_begins else reversed(sides)
    game.act(second, Defend(using=answer, spend=4))
    ruling = game.act(first, Attempt(aim="outdo someone", target=second, using=using, spend=4))
    assert (call(ruling, "outcome") == "both") == ann_begins
    assert contest_went(ruling, second) == ("lost" if ann_begins else "won")
    assert (left(game, ann, "Aspect"), left(game, bob, "Aspect")) == (1, 1)


@pytest.mark.parametrize(
    ("aspect", "second_spend", "wound"),
    [(2, 0, None), (1, 0, None), (0, 0, "heavy"), (2, 2, "heavy")],
)
def test_a_tendril_fights_with_its_initiates_skill(sitting, aspect, second_spend, wound):
    foe = noble("Foe", aspect=aspect, **{"feat points": "Fortune 0"})
    game, merlin, foe = in_shadow(sitting, printed("merlin"), foe)
    lash = Attempt(
        aim="harm someone",
        using="Logrus",
        target=foe,
        spend=4,
        second="Aspect",
        second_spend=second_spend,
    )
    ruling = game.act(merlin, lash)
    assert next((c.value for c in ruling.calls if c.key == "wound"), None) == wound
    assert (marked(game, foe), left(game, merlin, "Aspect")) == ({}, 5 - second_spend)
    assert [e.level for e in standing(game, "tendril").values()] == [3]


def test_only_the_greater_tendril_reaches_another_shadow_and_it_has_aspect_six(sitting):
    foe = noble("Foe", **{"feat points": "Fortune 0"})
    game, merlin, foe = in_shadow(sitting, printed("merlin"), foe)
    move(game, foe, "Far away")
    lash = Attempt(aim="harm someone", using="Logrus", target=foe, spend=2)
    assert call(game.act(merlin, lash), "outcome") == "neither"
    game.act(merlin, lash, {"effect": "Logrus 6: Major Manipulation"})
    assert marked(game, foe) == {"fatal": 1}


@pytest.mark.parametrize("using", ["Logrus", "Trump"])
def test_neither_a_tendril_nor_a_way_parries_above_its_users_skill(sitting, using):
    game, eric, merlin = in_shadow(
        sitting, noble("Eric", aspect=2), printed("merlin"), ground=Ground(realm="Chaos")
    )
    game.act(merlin, Defend(using=using))
    assert call(game.act(eric, Attempt(aim="harm someone", target=merlin)), "outcome") == "both"
    assert (left(game, merlin, "Logrus"), left(game, merlin, "Aspect")) == (4, 5)


@pytest.mark.parametrize(("ground", "outcome"), [(AMBER, "both"), (Ground(), "neither")])
def test_a_place_resists_a_defenders_pillar_too(sitting, ground, outcome):
    sheets = noble("Eric", aspect=2), noble("Fiona", pillars="Pattern 5")
    game, eric, fiona = in_shadow(sitting, *sheets, ground=ground)
    game.act(fiona, Defend(using="Pattern", spend=0))
    assert call(game.act(eric, Attempt(aim="harm someone", target=fiona)), "outcome") == outcome


def test_a_spend_that_is_kept_up_serves_a_helper_a_second_part_and_a_danger(sitting):
    sheets = noble("Lead", aspect=2, **DEEP), noble("Aid", aspect=2, pillars="Pattern 2", **DEEP)
    game, lead, aid = in_shadow(sitting, *sheets, ground=AMBER)
    game.act(aid, Attempt(spend=4, lasting=True))
    game.act(aid, OfferHelp(leader=lead))
    # Both are at 6, and the helper's level lifts the leader's cap from 4 to 5.
    assert told(game.act(lead, Attempt(spend=4), {"difficulty": "5"}), lead).startswith(SUCCESS)
    game.act(aid, Attempt(using="Pattern", second="Aspect", second_spend=4))
    game.gm(Imperil(who=aid, level=4))
    assert (left(game, aid, "Aspect"), marked(game, aid)) == (6, {})


def test_a_helper_in_another_shadow_neither_counts_nor_pays(sitting):
    game, lead, aid = in_shadow(sitting, noble("Lead", aspect=2), noble("Aid", aspect=1))
    game.act(aid, OfferHelp(leader=lead))
    move(game, aid, "Far away")
    ruling = game.act(lead, Attempt(), {"difficulty": "3"})
    assert (ruling.tellings, left(game, aid, "Aspect")) == ({lead: FAILURE}, 5)
    assert (
        told(game.act(lead, Attempt(), {"difficulty": "3", f"helper/{aid}": "yes"}), lead)
        == SUCCESS
    )


def test_a_helper_counts_for_the_one_who_answers_a_contest(sitting):
    game, ann, bob, aid = in_shadow(
        sitting, *(noble(name, aspect=1) for name in ("Ann", "Bob", "Aid"))
    )
    game.act(aid, OfferHelp(leader=bob))
    assert contest_went(game.act(ann, Attempt(aim="outdo someone", target=bob)), bob) == "won"


def hand(game, who, attribute="Aspect"):
    return game.view(who).facts.need(shelves.PILES, who).cards[attribute]


@pytest.mark.parametrize("defending", [False, True])
def test_cards_top_up_a_lasting_spend(sitting, defending):
    game, who, eric = in_shadow(sitting, noble(**DEEP), noble("Eric"), tarot=True)
    game.act(who, Attempt(cards=hand(game, who)[:1], lasting=True))
    before = hand(game, who)
    with pytest.raises(Refused, match="1, 3 or 7"):
        game.act(who, Attempt(cards=before[:2]))
    if defending:
        game.act(who, Defend(cards=before[-3:]))
        game.act(eric, Attempt(aim="harm someone", target=who))
    else:
        game.act(who, Attempt(cards=before[-3:]))
    assert (game.truth.need(shelves.LASTING_SPENDS, who).points, hand(game, who)) == (
        4,
        before[:-3],
    )


def test_eight_cards_come_with_a_warning(sitting):
    game, corwin, luke = in_shadow(sitting, printed("corwin"), noble("Luke"), tarot=True)
    (warning,) = {one.warning for one in offered(game, "attempt", corwin)} - {""}
    assert "8" in warning and "Fatal Wound" in warning
    assert Visitor(game, game.seat(corwin)).get().text.count(warning) == 2
    assert warning not in Visitor(game, game.seat(luke)).get().text
    eight = hand(game, corwin)[:8]
    assert "Fatal Wound" in game.act(corwin, Defend(cards=eight)).tellings[corwin]
    assert "Fatal Wound" in Attempt(cards=eight).summary(game.view(corwin))


def test_a_spend_from_before_the_cards_came_in_deals_no_wound_unwarned(sitting):
    game, who = in_shadow(sitting, noble(**DEEP))
    game.act(who, Attempt(spend=4, lasting=True))
    game.gm(commands_of(BOOK)["change-settings"](settings=Settings(tarot=True)))
    game.wait(1)
    game.act(who, Attempt(cards=hand(game, who)[:4]))
    assert (marked(game, who), left(game, who, "Aspect")) == ({}, 6)


def test_a_defence_offers_the_cards_of_what_it_is_made_with(sitting):
    game, merlin = in_shadow(sitting, printed("merlin"), tarot=True)
    forms = parsed(Visitor(game, game.seat(merlin)).get().text).forms
    (form,) = (f for f in forms if f.ticks and f.choices.get("using") == ["Logrus"])
    assert form.action.endswith("/do/defend")
    assert tuple(card for _, card in form.ticks) == hand(game, merlin, "Logrus")


@pytest.mark.parametrize(
    ("ground", "wounds", "luck"), [(AMBER, {"fatal": 1}, 5), (Ground(), {}, 3)]
)
def test_a_sprung_trap_wounds_unless_fortune_turns_it(sitting, ground, wounds, luck):
    game, bleys, brand = in_shadow(
        sitting, noble("Bleys", aspect=1, fortune=2), noble("Brand"), ground=ground
    )
    game.gm(SetEffect(name="Pit", strength=4, owner=brand, subject=bleys))
    ruling = game.gm(Judge(who=bleys, words="Climbs"))
    assert (marked(game, bleys), left(game, bleys, "Fortune")) == (wounds, luck)
    assert (standing(game), brand in ruling.tellings) == ({}, False)


def test_a_trap_is_not_sprung_by_falling_short_of_someones_fortune(sitting):
    game, bleys, merlin = in_shadow(sitting, noble("Bleys", aspect=2), printed("merlin"))
    game.gm(SetEffect(name="Pit", strength=2, owner=merlin, subject=bleys))
    assert told(game.act(bleys, Attempt(aim="harm someone", target=merlin)), bleys) == FAILURE
    assert (len(standing(game)), left(game, bleys, "Fortune")) == (1, 5)
