import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.advancement import (
    AwardExperience,
    JudgeCode,
    SetStakes,
    SpendExperience,
)
from kolvir.books.nobles.play.attempts import Attempt, ReleaseSpell
from kolvir.books.nobles.play.character import character, focus_key
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS
from kolvir.books.nobles.play.creations import TendSpell
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.fights import Defend
from kolvir.books.nobles.play.gm_commands import AdjustPoints, LayPile, MoveFocus
from kolvir.books.nobles.play.project_progress import time_to_finish
from kolvir.books.nobles.play.projects import StartProject
from kolvir.books.nobles.play.surroundings import SetEffect
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.rules.tarot import TAROT, deck
from kolvir.books.nobles.settings import AddedCard, Settings
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.time import DAY, WEEK
from kolvir.table.registry import commands_of
from tests.nobles.nobility import call, in_shadow, left, let_pass, names_all, noble, printed, told

WIZARD = noble("Brand", pillars="Pattern 2", ways="Trump 4")


def drain(game, who, *attributes):
    for attribute in attributes:
        game.gm(AdjustPoints(who=who, attribute=attribute, change=-99))


@pytest.mark.parametrize(
    ("ground", "amount", "unit", "pastime", "regained"),
    [
        (Ground(), 8, "hours", "rest", (1, 0, 0)),
        (Ground(), 3, "days", "rest", (3, 0, 0)),
        (Ground(), 3, "days", "busy", (0, 0, 0)),
        (Ground(), 2, "months", "rest", (5, 0, 0)),
        (Ground(), 2, "months", "study", (5, 0, 2)),
        (Ground(power_source=True), 20, "days", "rest", (5, 0, 2)),
        (Ground(pillars=("Pattern",)), 3, "weeks", "rest", (5, 3, 0)),
        (Ground(pillars=("Logrus",)), 3, "weeks", "rest", (5, 0, 0)),
    ],
)
def test_recovery(sitting, ground, amount, unit, pastime, regained):
    game, who = in_shadow(sitting, WIZARD, ground=ground)
    drain(game, who, "Aspect", "Pattern", "Trump", "Fortune")
    let_pass(game, who, amount, unit, pastime)
    assert tuple(left(game, who, name) for name in ("Aspect", "Pattern", "Trump")) == regained
    assert left(game, who, "Fortune") == 0


def test_part_of_a_week_is_not_lost(sitting):
    game = sitting("nobles")
    who = game.add(WIZARD)
    drain(game, who, "Pattern")
    let_pass(game, who, 4, "days")
    let_pass(game, who, 3, "days")
    assert left(game, who, "Pattern") == 1


def test_a_prince_is_a_power_source_only_to_a_shadow_dweller(sitting):
    game, julia, merlin = in_shadow(sitting, printed("julia"), printed("merlin"))
    drain(game, julia, "Sorcery")
    drain(game, merlin, "Sorcery")
    let_pass(game, (julia, merlin), 2, "weeks")
    assert (left(game, julia, "Sorcery"), left(game, merlin, "Sorcery")) == (2, 0)


@pytest.mark.parametrize("stretches", [[34], [1, 2, 10, 20, 1]])
def test_merlins_search_at_the_table(sitting, stretches):
    game, merlin = in_shadow(sitting, printed("merlin"))
    ruling = game.gm(StartProject(who=merlin, name="A Shadow", cost=12))
    assert names_all(ruling.reasons[1], "36 weeks", "24 weeks")
    for done, weeks in enumerate(stretches):
        (search,) = game.truth.all(shelves.PROJECTS).values()
        assert time_to_finish(game.truth, search) == sum(stretches[done:]) * WEEK
        let_pass(game, merlin, weeks, "weeks", "project")
    (search,) = game.truth.all(shelves.PROJECTS).values()
    # Twelve trips and the eleven rests between them. The last rest is still to come.
    assert (search.done, search.minutes) == (True, (12 + 11 * 2) * WEEK)
    assert left(game, merlin, "Pattern") == 0
    assert not game.view(merlin).facts.all(shelves.PROJECTS)


def test_corwin_finds_a_shadow_and_raises_an_army_by_propaganda(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    game.gm(StartProject(who=corwin, name="A friendly Shadow", cost=1))
    assert "finished" in let_pass(game, corwin, 1, "weeks", "project").tellings[corwin]
    assert left(game, corwin, "Pattern") == 6 - 1
    rousing = Attempt(words="I spread propaganda", effort="as much as it takes")
    assert told(game.act(corwin, rousing), corwin).startswith(SUCCESS)
    assert left(game, corwin, "Aspect") == 10 - 2


def test_the_logrus_cannot_search_shadows_of_order_for_merlin(sitting):
    game, merlin = in_shadow(sitting, printed("merlin"))
    search = StartProject(who=merlin, name="A Shadow", attribute="Logrus", cost=12)
    assert not game.gm(search).warnings
    assert "Difficulty of 11" in game.gm(search.but(resistance=5)).warnings[0]


@pytest.mark.parametrize(
    ("fortune", "luck_left", "wounded"), [(2, 5, False), (1, 2, False), (0, 1, True)]
)
def test_each_stint_with_a_broken_pattern_is_a_danger(sitting, fortune, luck_left, wounded):
    # Three stints at the second circle. With no Aspect points, only Fortune can meet them.
    # At Fortune 0 the first two take 2 points each, and the last point cannot turn the third.
    keys = {"pillars": "Broken Pattern (second circle) 4", "feat points": "Aspect 0"}
    game, who = in_shadow(sitting, noble(fortune=fortune, **keys))
    game.gm(StartProject(who=who, name="A horse", attribute="Broken Pattern", cost=3))
    told = let_pass(game, who, 3, "weeks", "project").tellings[who]
    assert (left(game, who, "Fortune"), "scratched" in told) == (luck_left, wounded)


@pytest.mark.parametrize("stretches", [[3], [1, 1, 1]])
def test_the_flaw_is_slept_off_between_stints_and_spares_fortune(sitting, stretches):
    game, who = in_shadow(sitting, noble(fortune=1, pillars="Broken Pattern (second circle) 4"))
    game.gm(StartProject(who=who, name="A horse", attribute="Broken Pattern", cost=3))
    for weeks in stretches:
        let_pass(game, who, weeks, "weeks", "project")
    assert (left(game, who, "Fortune"), left(game, who, "Aspect")) == (5, 5)
    assert game.truth.one(shelves.RECOVERY, who).woke == 2 * WEEK + 2 * DAY


def test_the_time_left_over_from_a_project_is_not_lost(sitting):
    game = sitting("nobles")
    merlin = game.add(printed("merlin"))
    game.gm(StartProject(who=merlin, name="Flowers", attribute="Sorcery"))
    let_pass(game, merlin, 4 + 14, "days", "project")
    assert left(game, merlin, "Sorcery") == 2


def test_the_flower_spell_is_made_hung_and_decays(sitting):
    game, merlin = in_shadow(sitting, printed("merlin"))
    game.gm(StartProject(who=merlin, name="Flowers", attribute="Sorcery", power_source=True))
    let_pass(game, merlin, 1, "weeks", "project")
    (spell,) = game.truth.all(shelves.PROJECTS).values()
    assert (spell.done, spell.minutes, left(game, merlin, "Sorcery")) == (True, 4 * DAY, 0)

    game.act(merlin, Attempt(words="Hang the spell", using="Logrus", effort="as much as it takes"))
    assert left(game, merlin, "Logrus") == 3
    let_pass(game, merlin, 6, "days")
    assert game.truth.all(shelves.STANDING)
    assert "decayed" in let_pass(game, merlin, 1, "days").tellings[merlin]
    assert not game.view(merlin).facts.all(shelves.STANDING)


def test_a_tended_spell_keeps_while_a_sketch_fades(sitting):
    game, who = in_shadow(sitting, WIZARD)
    game.gm(SetEffect(name="Fire", kind="hung spell", owner=who))
    (key,) = game.truth.all(shelves.STANDING)
    game.act(who, TendSpell(spell=key))
    game.act(who, Attempt(words="I sketch Bleys", using="Trump"))
    assert "faded" in let_pass(game, who, 1, "months").tellings[who]
    assert call(game.act(who, ReleaseSpell(spell=key)), "works") == "yes"


def test_a_ward_has_lapsed_for_someone_who_comes_later(sitting):
    game, owner, thief = in_shadow(sitting, WIZARD, noble("Thief", aspect=1))
    game.gm(SetEffect(name="Ward", kind="ward", strength=3, owner=owner, lasts=2))
    assert game.act(thief, Attempt(target=owner)).tellings[thief] != SUCCESS
    let_pass(game, thief, 2, "days")
    assert game.act(thief, Attempt(target=owner)).tellings[thief] == SUCCESS


def test_frakir_takes_merlins_luck_with_it(sitting):
    game, merlin, finder = in_shadow(sitting, printed("merlin"), noble("Finder"))
    frakir = focus_key(merlin, "Frakir")

    def luck(who):
        return character(game.truth, who).level("Fortune"), left(game, who, "Fortune")

    ruling = game.gm(MoveFocus(focus=frakir, to=finder))
    assert (luck(merlin), luck(finder)) == ((3, 2), (2, 5 + 6))
    assert "Merlin" not in ruling.tellings[finder]
    assert "Finder" not in ruling.tellings[merlin]
    game.gm(AdjustPoints(who=finder, attribute="Fortune", change=-7))
    game.gm(MoveFocus(focus=frakir, to=merlin))
    assert (luck(merlin), luck(finder)) == ((5, 6), (0, 0))


def test_a_focus_stolen_unnoticed_fails_its_owner_and_serves_the_thief(sitting):
    game, corwin, thief = in_shadow(sitting, printed("corwin"), noble("Thief"))
    moved = game.gm(MoveFocus(focus=focus_key(corwin, "Grayswandir"), to=thief, missed=False))
    assert corwin not in moved.tellings
    parry = Attempt(using="Grayswandir's robustness")
    assert game.act(corwin, parry).tellings[corwin] == FAILURE
    assert game.act(thief, parry).tellings[thief] == SUCCESS


def test_codes(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    seen = []
    for conduct in ("served", "broken", "broken", "served"):
        assert not game.gm(JudgeCode(who=corwin, conduct=conduct)).tellings
        seen.append(left(game, corwin, "Fortune"))
    assert seen == [5, 4, 3, 4]


def test_a_secret_gain_stays_secret_after_an_open_one(sitting):
    game, who = in_shadow(sitting, noble(ways="Trump 2, Sorcery 1", budget=7))
    for _ in range(7):
        game.gm(AwardExperience(to=(who,), points=3))
    assert not game.gm(SpendExperience(who=who, attribute="Aspect")).tellings
    game.gm(SpendExperience(who=who, attribute="Sorcery", told=True))
    game.gm(SpendExperience(who=who, buy="a Feat Point", attribute="Sorcery"))
    true, known = game.truth.need(SHEETS, who), game.view(who).facts.need(SHEETS, who)
    assert (true.aspect, known.aspect, known.way_levels["Sorcery"]) == (1, 0, 2)
    assert game.truth.one(shelves.EXPERIENCE, who).points == 21 - 12 - 4 - 4
    assert (left(game, who, "Trump"), left(game, who, "Sorcery")) == (5, 1)
    assert BOOK.check(true, Settings()).spent == true.budget == 12


def test_experience_as_fortune_is_used_once(sitting):
    game, who = in_shadow(sitting, noble(codes="Hero"))
    game.gm(AwardExperience(to=(who,)))
    game.gm(SpendExperience(who=who, buy="a stroke of Fortune"))
    assert left(game, who, "Fortune") == 6
    game.gm(Imperil(who=who, level=1))
    game.gm(JudgeCode(who=who))
    assert left(game, who, "Fortune") == 5


def test_the_backstabbing_pot(sitting):
    game, one, other = in_shadow(sitting, noble("A"), noble("B"))
    game.gm(SetStakes())
    assert not game.gm(AwardExperience(to=(one,), points=7)).warnings
    assert game.view(other).facts.need(shelves.STAKES).left == 10
    assert "3 points" in game.gm(AwardExperience(to=(other,), points=4)).warnings[0]


@pytest.mark.parametrize(("open_pools", "shown"), [(False, {}), (True, {"Aspect": 1})])
def test_numbers_are_shown_only_by_the_setting(sitting, open_pools, shown):
    game, who = in_shadow(sitting, WIZARD, open_pools=open_pools)
    game.act(who, Attempt(spend=4))
    drain(game, who, "Fortune")
    felt = game.view(who).facts.need(shelves.FELT, who)
    assert (felt.words, felt.left) == ({"Aspect": "very tired"}, shown)


def test_tarot(sitting):
    game, who = in_shadow(sitting, WIZARD, tarot=True)

    def piles():
        return game.view(who).facts.need(shelves.PILES, who).cards

    assert {name: len(pile) for name, pile in piles().items()} == dict.fromkeys(
        ("Aspect", "Pattern", "Trump"), 5
    )
    assert len({card for pile in piles().values() for card in pile}) == 15
    assert len(game.truth.need(shelves.PILES, who).cards["Fortune"]) == 5

    real = ("tower", "Death", "Six of Cups", "The Sun", "The Moon")
    game.gm(LayPile(who=who, attribute="Aspect", cards=real))
    with pytest.raises(Refused, match="2 or 4"):
        game.act(who, Attempt(cards=real[1:4]))
    ruling = game.act(who, Attempt(cards=("The Moon", "The Tower")))
    assert any(names_all(cue, "Brand", "The Tower", TAROT["The Tower"]) for cue in ruling.cues)
    assert piles()["Aspect"] == ("Death", "Six of Cups", "The Sun")
    let_pass(game, who, 1, "days")
    assert len(piles()["Aspect"]) == 4


def test_a_defender_chooses_their_own_cards(sitting):
    game, who, eric = in_shadow(sitting, WIZARD, noble("Eric", aspect=1), tarot=True)
    real = ("The Tower", "Death", "Six of Cups", "The Sun", "The Moon")
    game.gm(LayPile(who=who, attribute="Aspect", cards=real))
    with pytest.raises(Refused, match="2 or 4"):
        game.act(who, Defend(cards=real[:3]))
    game.act(who, Defend(cards=("The Sun",)))
    game.act(eric, Attempt(aim="harm someone", target=who))
    assert game.truth.need(shelves.PILES, who).cards["Aspect"] == (*real[:3], "The Moon")


def test_a_tables_own_deck():
    cards = deck(Settings(trumps=(AddedCard(name="Dworkin"),), cards_removed=("the fool", "Death")))
    assert len(cards) == 77
    assert "Dworkin" in cards


def test_a_theft_can_be_noticed_later(sitting):
    game, corwin, thief = in_shadow(sitting, printed("corwin"), noble("Thief"))
    theft = MoveFocus(focus=focus_key(corwin, "Grayswandir"), to=thief)
    game.gm(theft.but(missed=False))
    words = game.gm(theft).tellings[corwin]
    assert "Grayswandir" in words and "Thief" not in words
    assert game.view(corwin).facts.need(shelves.STRAYS, theft.focus).holder == ""


def test_piles_and_numbers_follow_a_change_of_settings(sitting):
    game, who = in_shadow(sitting, WIZARD)
    game.act(who, Attempt(spend=2))
    change = commands_of(BOOK)["change-settings"]
    for tarot, cards, numbers in ((True, 3, {"Aspect": 3}), (False, 0, {})):
        game.gm(change(settings=Settings(tarot=tarot)))
        game.wait(1)
        seen = game.view(who).facts
        assert len(seen.one(shelves.PILES, who).cards.get("Aspect", ())) == cards
        assert seen.one(shelves.FELT, who).left == numbers
        assert not BOOK.due(game.view())


def test_the_demos_sheets_are_legal():
    demo = BOOK.demo()
    for sheet in (*demo.players, *demo.npcs, *demo.hidden):
        assert not BOOK.check(sheet, Settings()).problems, sheet.name
