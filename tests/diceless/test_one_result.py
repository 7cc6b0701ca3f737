"""The moves and the clock give one result, on one scale; and rest, after a fight or in one."""

import re

import pytest

from kolvir.base.errors import Refused
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import CONDITIONS, Fate
from kolvir.books.diceless.play.condition_commands import Rally, SetCondition
from kolvir.books.diceless.play.gm_commands import Backing, RunClock
from kolvir.books.diceless.play.shooting import Shoot
from kolvir.books.diceless.rules.moves.psyche import DEFEND
from kolvir.books.diceless.rules.wounds import Harm
from kolvir.features.time.commands import LetTimePass
from tests.diceless.fighters import mentions, offered, sheet, works
from tests.visiting import Parsed, Visitor

MASTER, HUMAN = {"warfare": 100}, {"warfare": "Human"}
THROAT = "go for the throat"


def test_cover_that_holds_keeps_the_overwhelmed_up_for_that_exchange_only(fight):
    f = fight(MASTER, HUMAN)
    assert "cover" in str(f.exchange("fight", "hasty armour").reasons)
    assert f.is_harmless
    ruling = f.exchange("fight", "hasty armour")
    assert f.condition(f.b).fate is Fate.BEATEN
    assert "first blows" not in str(ruling.reasons)


@pytest.mark.parametrize("guard", ["hasty armour", "pure defensive"])
def test_no_draft_says_that_a_guard_holds_and_fells_whoever_is_behind_it(fight, guard):
    f = fight({"endurance": 50}, {"endurance": "Human"})
    while f.duel:
        ruling = f.exchange("fight", guard)
    assert f.condition(f.b).fate is Fate.BEATEN
    assert "holds" not in str(ruling.reasons)
    # A Human collapses at minute 20, and falls in the exchange after it.
    assert f.condition(f.b).exerted == 21


@pytest.mark.parametrize(
    ("master", "human"),
    [("fight", "measured retreat"), ("fight", "run"), ("bind", "fight"), ("beat", "run")],
)
def test_a_human_falls_at_once_to_warfare_100(fight, master, human):
    f = fight(MASTER | {"strength": 50}, HUMAN)
    f.exchange(master, human)
    assert (f.duel, f.condition(f.b).fate) == (None, Fate.BEATEN)


def test_the_gm_can_let_the_overwhelmed_run(fight):
    f = fight(MASTER, HUMAN)
    f.exchange("fight", "run", {"then-1": "gets away"})
    assert (f.duel, f.condition(f.b).fate) == (None, Fate.STANDING)


def test_a_master_who_only_defends_lets_a_human_go(fight):
    f = fight(MASTER, HUMAN)
    f.exchange("pure defensive", "run")
    assert (f.duel, f.condition(f.b).fate) == (None, Fate.STANDING)


def test_the_overwhelmed_fall_at_once_in_a_wrestle_unless_they_are_held(fight):
    f = fight({"strength": 100}, {}, arena="strength")
    f.exchange("wrestle", "wrestle")
    assert f.condition(f.b).fate is Fate.BEATEN
    f = fight({"strength": 100}, {}, arena="strength")
    f.exchange("grapple", "wrestle")
    f.exchange("swing them", "wiggle out")
    assert f.condition(f.b).fate is Fate.STANDING


@pytest.mark.parametrize("by", ["another exchange", "the clock"])
@pytest.mark.parametrize(("a", "b", "dies"), [(1, 1, "a"), (1, 20, "a"), (20, 1, "b")])
def test_the_throat_at_30_against_35_goes_to_endurance_and_then_to_strength(fight, by, a, b, dies):
    f = fight({"strength": 30, "endurance": a}, {"strength": 35, "endurance": b}, arena="strength")
    f.exchange(THROAT, THROAT)
    assert f.is_harmless
    ruling = f.game.gm(RunClock(duel=f.key)) if by == "the clock" else f.exchange(THROAT, THROAT)
    loser = getattr(f, dies)
    assert [who for who in (f.a, f.b) if f.condition(who).fate is Fate.DEAD] == [loser]
    # A wrestle is a level deadlier, so wind runs out at Exhausted: 45 times the conflict points.
    assert f.condition(loser).exerted == 45 * 6
    assert len(ruling.warnings) == 1


def test_the_gm_is_given_one_scale_with_the_working_on_request(fight):
    f = fight(MASTER, HUMAN, second_side=Backing(factors=("a gun", "a wall", "the dark")))
    page = Visitor(f.game, f.game.seat()).get("/").text
    working = re.search(r"<details id=.working.*?</details>", page, re.DOTALL)[0]
    assert mentions(working, 105, "overwhelming")
    drafts = f.exchange("fight", "fight"), f.game.gm(RunClock(duel=f.key))
    for text in (Parsed(page.replace(working, "")).text, *(str(d.reasons) for d in drafts)):
        assert re.search(r"Arrin[^.]{0,20} slight", text)
        assert not re.search("overwhelming|superior|definite|minimal|dead even", text)


def test_the_beaten_cannot_fight_until_they_have_had_a_breather(fight):
    f = fight({}, {})
    f.exchange("fight", "yield")
    assert not {"attack", "shoot"} & offered(f.game, f.b)
    for command in (Attack(target=f.a), Shoot(target=f.a)):
        with pytest.raises(Refused):
            f.game.act(f.b, command)
    assert works(f.game.act(f.b, Attempt(words="I crawl off.")))
    f.game.gm(LetTimePass(who=(f.b,), amount=10, unit="minutes"))
    assert {"attack", "shoot"} <= offered(f.game, f.b)


def test_a_stale_tap_on_back_on_their_feet_raises_no_corpse(fight):
    f = fight({}, {})
    f.exchange("fight", "yield")
    f.game.act(f.a, Attack(target=f.b), {"fate": "dead"})
    with pytest.raises(Refused):
        f.game.gm(Rally(who=f.b))


@pytest.mark.parametrize(("over", "harms"), [("yes", []), ("no", ["scratch"])])
def test_a_days_rest_in_an_open_fight_warns_and_ends_it_first(fight, over, harms):
    f = fight({"warfare": 24}, {"warfare": 20})
    f.exchange("fight", "fight")
    ruling = f.game.gm(LetTimePass(who=(f.a, f.b)), {f"fight-over-{f.key}": over})
    assert mentions(ruling.warnings[0], "Arrin", "fight")
    assert (f.harms(f.b), f.duel is None) == (harms, over == "yes")


def test_an_ally_who_rests_leaves_the_fight_to_the_others(fight):
    f = fight({}, {})
    (cael,) = f.back([{}])
    f.game.gm(LetTimePass(who=(cael,)))
    assert f.duel.members == (f.a, f.b)


def test_the_unconscious_wake_after_an_hour_however_it_is_cut(game):
    me, fates = game.add(sheet()), []
    game.gm(SetCondition(who=me, fate=Fate.UNCONSCIOUS))
    for _ in range(3):
        game.gm(LetTimePass(who=(me,), amount=20, unit="minutes"))
        fates.append(game.truth.one(CONDITIONS, me).fate)
    assert fates == [Fate.UNCONSCIOUS, Fate.UNCONSCIOUS, Fate.STANDING]


def test_healing_a_mind_ends_its_coma(game):
    me = game.add(sheet())
    game.gm(SetCondition(who=me, fate=Fate.COMA, harm=Harm.GRAVE, mind=True))
    game.gm(SetCondition(who=me, heal=True))
    assert game.truth.one(CONDITIONS, me).fate is Fate.STANDING


def test_no_draft_praises_a_defence_that_has_just_been_breached(fight):
    minds = fight({"psyche": 30}, {"psyche": 30}, arena="psyche")
    praise = DEFEND.row(0, set()).says.format(me="Brede", foe="Arrin")
    assert praise in " ".join(minds.exchange("attack", "defend").reasons)
    assert praise not in " ".join(minds.exchange("spring a shock", "defend").reasons)
    blades = fight(MASTER, HUMAN)
    assert mentions(blades.exchange("fight", "run").reasons, "through", "Brede", "guard")
