import re

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.auction.auctioneer import StartAuction
from kolvir.books.diceless.play.condition import CONDITIONS, FELT, Fate
from kolvir.books.diceless.play.condition_commands import SetCondition
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.powers.readying import Prepare
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.books.diceless.play.shooting import OpenFire, Shoot
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.wounds import Harm, Wound, wound_words
from kolvir.core.drafts import Draft
from kolvir.core.time import DAY, HOUR, Interval
from tests.diceless.fighters import Fight, mentions, sheet, works

TRY = Attempt(words="I open the gate.")


def test_it_works_unless_something_stops_it(game):
    me = game.add(sheet())
    success, failure = game.act(me, TRY), game.act(me, TRY, {"works": "no"})
    assert works(success)
    assert [mentions(one.tellings[me], "not") for one in (success, failure)] == [False, True]


def test_inability_and_an_unseen_opponent_look_the_same(game):
    me, elder = game.add(sheet()), game.add(sheet("Elder", psyche=50), played=False, hidden=True)
    ways = {"ability": "untried"}, {"opposed": elder, "attribute": "psyche"}
    inability, opposition = (game.act(me, TRY, calls) for calls in ways)
    assert not (works(inability) or works(opposition))
    plain_failure = game.act(me, TRY, {"works": "no"})
    assert inability.tellings == opposition.tellings == plain_failure.tellings


def test_a_seen_opponent_is_named_unless_helpless(game):
    me, rival = game.add(sheet()), game.add(sheet("Rival", warfare=10))
    ruling = game.act(me, TRY.but(against=rival))
    assert not works(ruling) and "Rival" in ruling.tellings[me]
    game.gm(SetCondition(who=rival, fate=Fate.UNCONSCIOUS))
    assert works(game.act(me, TRY.but(against=rival)))


@pytest.mark.parametrize(("stuff", "failures"), [("3 good", 0), ("5 bad", 2), ("30 bad", 4)])
def test_bad_stuff_strikes_on_and_off_by_its_amount(game, stuff, failures):
    me = game.add(sheet(stuff=stuff))
    assert sum(not works(game.act(me, TRY)) for _ in range(8)) == failures


@pytest.mark.parametrize(
    ("stuff", "fire", "hit"),
    [
        ("1 bad", {"massed": True, "automatic": True}, True),
        ("zero", {"massed": True, "automatic": True}, False),
        ("1 bad", {"massed": True}, False),
        ("1 bad", {"aim": "Amber"}, True),
    ],
)
def test_goons_with_machine_guns_hit_one_point_of_bad_stuff(game, stuff, fire, hit):
    target = game.add(sheet(warfare=90, stuff=stuff))
    game.gm(OpenFire(target=target, **fire))
    assert bool(game.truth.one(CONDITIONS, target).wounds) == hit


def test_a_shot_goes_by_the_shooters_warfare(game):
    me, target = game.add(sheet(warfare=5)), game.add(sheet("Rival", stuff=0))
    assert mentions(game.act(me, Shoot(target=target)).tellings[me], "hit", "Rival")
    assert game.truth.one(CONDITIONS, target).wounds == (Wound(),)


@pytest.mark.parametrize(
    ("caller", "called", "helped", "calls", "made"),
    [
        ("Chaos", "Human", False, {}, False),
        ("Amber", "Human", False, {}, True),
        ("20", "Chaos", False, {}, False),
        ("60", "Chaos", False, {}, True),
        ("60", "Amber", False, {}, False),
        ("60", "Amber", True, {}, True),
        ("Human", "60", False, {"resists": "no"}, True),
    ],
)
def test_who_can_force_a_trump_call(game, caller, called, helped, calls, made):
    me, target = game.add(sheet(psyche=caller)), game.add(sheet("Rival", psyche=called))
    third = game.add(sheet("Third", psyche=40))
    game.act(me, MakeContact(target=target, helpers=(third,) * helped), calls)
    assert bool(game.truth.all(DUELS)) == made


def test_a_wounded_mind_cannot_force_a_call(game):
    me, target = game.add(sheet(psyche=60)), game.add(sheet("Rival", psyche="Human"))
    game.gm(SetCondition(who=me, harm=Harm.WOUND, mind=True))
    ruling = game.act(me, MakeContact(target=target))
    assert not game.truth.all(DUELS)
    assert ruling.tellings.keys() == {me, target}
    assert "Trump" in ruling.tellings[target]
    assert not re.search("Somebody|Rival|wound|shut", ruling.tellings[me])
    assert "Somebody" not in ruling.tellings[target]


@pytest.mark.parametrize(("move", "harms"), [("fight", ["scratch"]), ("pure defensive", [])])
def test_a_trump_call_distracts_all_but_a_pure_defence_and_only_once(game, move, harms):
    f = Fight(game, {}, {})
    game.act(game.add(sheet("Cael")), MakeContact(target=f.b))
    ruling = f.exchange("fight", move)
    assert any("distracted" in reason for reason in ruling.reasons) == bool(harms)
    f.exchange("fight", "fight")
    assert f.harms(f.b) == harms


def test_a_sword_finds_a_locked_mind_helpless_and_a_busy_one_distracted(game):
    f = Fight(game, {"psyche": 20}, {}, arena="psyche")
    f.exchange(Declare(move="attack", aim=Aim.MINDLOCK), "defend")
    third = game.add(sheet("Cael"))
    for target in (f.a, f.b):
        game.act(third, Attack(target=target))
    assert (f.harms(f.a), f.harms(f.b), f.duel.members) == (["serious"], ["grave"], (f.a, f.b))


def test_the_helpless_can_be_killed_outright_with_the_gms_word(game):
    me, target = game.add(sheet(warfare="Human")), game.add(sheet("Rival", warfare=90))
    game.gm(SetCondition(who=target, fate=Fate.UNCONSCIOUS))
    ruling = game.act(me, Attack(target=target), {"fate": "dead"})
    (warning,) = ruling.warnings
    assert mentions(warning, "Rival", "dies")
    assert game.truth.one(CONDITIONS, target).fate is Fate.DEAD
    assert "Somebody" not in ruling.tellings[target]
    assert not game.truth.all(DUELS)


def test_contact_through_a_power_needs_it_ready(game):
    me, target = game.add(sheet(powers=["Advanced Pattern"])), game.add(sheet("Rival"))
    reach = MakeContact(target=target, way="Pattern or Logrus")
    with pytest.raises(Refused, match="Pattern"):
        game.act(me, reach)
    game.act(me, Prepare(what="the Pattern"))
    game.act(me, reach)
    (duel,) = game.truth.all(DUELS).values()
    assert (duel.members, duel.arena, duel.contact) == ((me, target), "psyche", reach.way)


def test_a_wrestle_can_become_a_battle_of_minds_and_go_back(game):
    f = Fight(game, {}, {}, arena="strength")
    game.act(f.a, MakeContact(target=f.b, way="flesh to flesh"))
    assert f.duel.arena == "psyche"
    f.exchange(Declare(move="attack"), "break contact")
    assert (f.duel.arena, f.harms(f.b)) == ("strength", [])


def test_like_wounds_are_counted_and_the_worst_comes_first():
    wounds = [Wound(harm=Harm.SCRATCH), Wound(harm=Harm.GRAVE, mind=True), Wound(harm=Harm.SCRATCH)]
    assert wound_words(wounds) == "a grave wound to the mind and 2 scratches"


def test_an_auction_has_the_first_page_to_itself(game):
    me, _ = game.add(sheet()), game.add(sheet("Rival"))

    def on_show():
        seats = {"duels": game.view(), "duel": game.view(me)}
        return [s.shown(seats[s.name]) for s in BOOK.screens() if s.name in seats]

    assert on_show() == [True, True]
    game.gm(StartAuction())
    assert on_show() == [False, False]


def test_an_attack_starts_a_fight_or_joins_one(game):
    a, b, c = (game.add(sheet(name)) for name in "ABC")
    game.act(a, Attack(target=b), {"ambush": "yes"})
    game.act(c, Attack(target=a))
    (duel,) = game.truth.all(DUELS).values()
    assert (duel.sides[0].factors, duel.sides[1].allies) == (("an ambush",), (c,))


@pytest.mark.parametrize(
    ("endurance", "spells", "pastime", "wounds", "level"),
    [
        ("Amber", [HOUR], "rest", [Harm.SERIOUS], Exertion.EXHAUSTED),
        ("Amber", [8 * HOUR], "rest", [Harm.SERIOUS], Exertion.FRESH),
        ("Amber", [7 * DAY], "rest", [Harm.WOUND], Exertion.FRESH),
        ("Amber", [7 * DAY], "busy", [Harm.SERIOUS], Exertion.FRESH),
        ("Amber", [DAY] * 11, "rest", [], Exertion.FRESH),
        ("Chaos", [11 * DAY], "rest", [Harm.SERIOUS], Exertion.FRESH),
        ("39", [DAY], "rest", [], Exertion.FRESH),
    ],
)
def test_rest_and_healing_go_by_endurance(game, endurance, spells, pastime, wounds, level):
    me = game.add(sheet(endurance=endurance))
    game.gm(SetCondition(who=me, level=Exertion.COLLAPSING, harm=Harm.SERIOUS))
    draft = Draft(BOOK, game.table.state.world, seed="", now=0)
    for minutes in spells:
        BOOK.time_passes(draft, me, Interval(minutes, "", pastime))
    felt = draft.seen_by(me).one(FELT, me)
    assert ([wound.harm for wound in felt.wounds], felt.level) == (wounds, level)
