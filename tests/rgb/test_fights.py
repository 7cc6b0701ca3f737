"""Fights by phone, the victor's choices, and reversing a contest."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import (
    Accept,
    BreakOff,
    Challenge,
    Join,
    ShowCard,
    SwitchAttribute,
)
from kolvir.books.rgb.play.concentration import HoldInMind
from kolvir.books.rgb.play.gm_commands import DealRatings, RecordWounds
from kolvir.books.rgb.play.gm_contests import PitPowers, RuleContest
from kolvir.books.rgb.play.reversal import ReverseContest
from kolvir.books.rgb.play.shelves import BADGES, FIGHTS, HANDS, SHEETS
from kolvir.books.rgb.play.victories import ChooseFate, PullBlow
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.settings import Settings
from kolvir.features.cast.recasting import Introduce
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.mend.commands import Mend
from kolvir.web.pages.cast import card_of
from kolvir.web.viewer import viewer_of
from tests.rgb.casting import (
    ENDURANCE,
    PSYCHE,
    STRENGTH,
    all_cards,
    cards_named,
    character,
    contests,
    duel,
    fate,
    fight_between,
    held,
    known,
    seat,
    victory,
    wounds,
)


def test_a_challenge_by_badge_code_resolves_and_swaps_with_no_gm(game):
    a, b = seat(game, "Green 8", "Green 5")
    game.act(a, Challenge(code=game.view(a).facts.need(BADGES, b).code.lower()))
    assert game.table.submit(game.seat(b), Accept(fight=fight_between(game, a, b)))
    assert (held(game, a), held(game, b), wounds(game, b)) == ("Green 5", "Green 8", (1, 0))
    assert cards_named(game.story(b)[-1]) == ["Green 5", "Green 8", "Green 8"]
    assert "A wins" in game.story(b)[-1]
    assert game.view(b).facts.need(HANDS, b).cards == game.truth.need(HANDS, b).cards


def test_with_cards_the_phones_take_no_challenges(sitting):
    game = sitting("rgb")
    a, b = seat(game, "Green 8", "Green 5")
    with pytest.raises(Refused):
        game.act(a, Challenge(who=b))


def test_across_bands_nobody_learns_a_rating_an_item_or_a_wound(game):
    a = game.add(character("A", "Red 7", items=[Item(name="Grayswandir", effect="Warfare +1")]))
    b, bystander = game.add(character("B", "Green 3")), game.add(character("C", "Blue 1"))
    game.gm(RecordWounds(who=a, track="mental"))
    before = known(game, bystander)
    duel(game, a, b)
    assert (cards_named(game.story(b)[-1]), wounds(game, b)) == (["Green", "Red"], (1, 0))
    for secret in ('"rating":"7"', "Red 7", "Red 3", "Grayswandir", '"mental":1'):
        assert secret not in known(game, b)
    assert "Green 3" not in known(game, a)
    assert known(game, bystander) == before


def test_a_hidden_name_is_refused_like_an_unknown_one(game):
    (a,) = seat(game, "Green 8")
    ghost = character("Ghost")
    game.add(ghost, played=False, hidden=True)
    refusals = set()
    for typed in ("Ghost", ghost.code, "Nobody"):
        with pytest.raises(Refused, match=typed) as refused:
            game.act(a, Challenge(code=typed))
        refusals.add(str(refused.value).replace(typed, ""))
    assert len(refusals) == 1


def test_the_start_of_a_name_will_do_if_only_one_known_character_has_it(game):
    (a,) = seat(game, "Green 8")
    hask, _ = (game.add(character(name)) for name in ("Marshal Hask", "Marsh"))
    game.add(character("Haskel"), played=False, hidden=True)
    with pytest.raises(Refused, match="Marsh or Marshal Hask"):
        game.act(a, Challenge(code="mar"))
    game.act(a, Challenge(code="has"))
    assert fight_between(game, a, hask)


def test_one_who_has_met_a_hidden_character_can_read_that_badge(game):
    a, b = seat(game, "Green 8", "Green 5")
    ghost = game.add(character("Ghost", "Red 1"), played=False, hidden=True)
    game.gm(Introduce(who=ghost, to=(a,)))
    assert game.view(a).facts.need(BADGES, ghost).bands[PSYCHE] == "red"
    assert ghost not in known(game, b)


def test_a_characters_card_shows_the_cards_held_and_not_those_dealt(game):
    a, b = game.add(character("A", warfare="Green 8")), game.add(character("B", warfare="Green 5"))
    duel(game, a, b)
    face = str(card_of(viewer_of(game.seat_object(game.seat(a)), ""), a).face)
    assert "Green 5" in face
    assert "Green 8" not in face


def test_the_pattern_in_mind_guards_a_helper_who_leads(game):
    a, b, c = seat(game, "Red 9", "Black 1", "Blue 2", powers=["Pattern"])
    game.act(c, HoldInMind(power="Pattern"))
    game.act(a, Challenge(who=b, attribute=PSYCHE))
    game.act(c, Join(who=b))
    game.act(b, Accept(fight=fight_between(game, a, b)))
    assert wounds(game, c) == (0, 0)


@pytest.mark.parametrize(
    "choice", [{"wounds": 0}, {"wounds": 2}, {"fate": "unconscious"}, {"fate": "dead"}]
)
def test_a_victor_who_chooses_learns_nothing_of_the_loser(game, tmp_path, choice):
    a, b = game.add(character("A", "Red 2")), game.add(character("B", "Black 8", kind="Human"))
    other = character("B", "Black 1", kind="Chaosite", items=[Item(name="Dirk")])
    game.act(a, Challenge(who=b))
    worlds = game, game.twin(tmp_path)
    worlds[1].gm(EditSheet(who=b, sheet=other, tell="nothing"))
    for world in worlds:
        world.table.submit(world.seat(b), Accept(fight=fight_between(world, a, b)), "accept")
        command = ChooseFate if "fate" in choice else PullBlow
        world.act(a, command(victory=victory(world, a), **choice))
    assert known(worlds[0], a) == known(worlds[1], a)


def test_helpers_join_both_sides_and_only_the_mains_see_ratings(game):
    a, b, c, d, e = seat(game, "Blue 5", "Green 8", "Blue 8", "Blue Joker", "White 2")
    game.act(a, Challenge(who=b, wait=True))
    fight = fight_between(game, a, b)
    game.act(b, Accept(fight=fight))
    for helper, friend in ((c, a), (d, c), (e, b)):
        game.act(helper, Join(who=friend))
    game.act(a, ShowCard(fight=fight))
    assert cards_named(game.story(b)[-1]) == ["Green 9", "Green 13"]
    assert "C wins" in game.story(b)[-1]
    assert "13" not in game.story(a)[-1] + game.story(e)[-1]
    assert [wounds(game, who) for who in (a, b, e)] == [(0, 0), (1, 0), (0, 0)]
    assert (held(game, b), held(game, c)) == ("Green 8", "Blue 8")


def test_joining_nothing_is_an_outcome(game):
    a, b = seat(game, "Blue 5", "Green 8")
    ruling = game.act(a, Join(who=b))
    assert (ruling.tellings.keys(), ruling.changes) == ({a}, ())


def test_two_contests_for_one_card_resolve_in_turn(game):
    a, b, c = seat(game, "Green 9", "Green 2", "Green 6")
    fights = []
    for foe in (b, c):
        game.act(a, Challenge(who=foe))
        fights.append((game.seat(foe), Accept(fight=fight_between(game, a, foe))))
    with ThreadPoolExecutor(2) as phones:
        assert all(phones.map(lambda sent: game.table.submit(*sent), fights))
    b_first = (["Green 6", "Green 9", "Green 2"], [1, 1, 0])
    c_first = (["Green 2", "Green 6", "Green 9"], [0, 1, 1])
    after = [held(game, w) for w in (a, b, c)], [wounds(game, w)[0] for w in (a, b, c)]
    assert after in (b_first, c_first)


def test_a_power_word_works_once_on_each_opponent(game):
    a, b, c = seat(game, "Red 4", "Red 4", "Blue 4", powers=["Power Words"])
    game.act(a, Challenge(who=b, word="Skerrin"))
    assert "Skerrin" not in str(game.view(b).facts.all(FIGHTS))
    fight = fight_between(game, a, b)
    game.act(b, Accept(fight=fight))
    assert cards_named(game.story(a)[-1])[:2] == ["Red 5", "Red 4"]
    with pytest.raises(Refused, match=r"Skerrin.*once"):
        game.act(a, ShowCard(fight=fight, word="Skerrin"))
    with pytest.raises(Refused, match=r"Ashkel.*Warfare"):
        game.act(a, ShowCard(fight=fight, word="Ashkel"))
    game.act(a, ShowCard(fight=fight, word="Vaylo"))
    reasons = duel(game, a, c, word="Skerrin").reasons
    assert [cards_named(line) for line in reasons if "Skerrin" in line] == [["Red 5"]]
    assert game.truth.need(HANDS, a).spoken == dict.fromkeys((b, c), ("Skerrin",))


def test_a_skill_must_be_ones_own(game):
    a, b = seat(game, "Blue 1", "Blue 8", skills=["Fencing"])
    with pytest.raises(Refused):
        game.act(a, Challenge(who=b, skill="Archery"))
    assert "Fencing" in duel(game, a, b, skill="Fencing").tellings[b]
    assert wounds(game, b) == (1, 0)


def test_switching_costs_a_free_shot_and_strength_is_final(game):
    a, b = seat(game, "Blue 2", "Red 8")
    game.act(a, Challenge(who=b, attribute=PSYCHE))
    fight = fight_between(game, a, b)
    game.act(b, SwitchAttribute(fight=fight, to=STRENGTH))
    assert wounds(game, b) == (0, 1)
    with pytest.raises(Refused, match="Strength"):
        game.act(a, SwitchAttribute(fight=fight, to=PSYCHE))
    for who in (a, b):
        game.act(who, ShowCard(fight=fight))
    assert wounds(game, a) == (2, 0)


@pytest.mark.parametrize(("missile", "hurt"), [(False, (0, 1)), (True, (1, 0))])
def test_out_of_reach_a_missile_keeps_it_in_warfare(game, missile, hurt):
    a, b = seat(game, "Blue 2", "Green 8")
    with pytest.raises(Refused, match="Warfare or Psyche"):
        game.act(a, Challenge(who=b, attribute=STRENGTH, apart=True))
    game.act(a, Challenge(who=b, apart=True, missile=missile))
    with pytest.raises(Refused, match="Warfare or Psyche"):
        game.act(b, SwitchAttribute(fight=fight_between(game, a, b), to=STRENGTH))
    game.act(b, Accept(fight=fight_between(game, a, b), psyche=True))
    assert wounds(game, a) == hurt


def test_the_victor_may_deal_less(game):
    a, b = seat(game, "Red 2", "Black 8")
    duel(game, a, b)
    assert (wounds(game, b), fate(game, b), game.truth.all(FIGHTS)) == ((3, 0), "helpless", {})
    with pytest.raises(Refused, match="helpless"):
        game.act(b, Challenge(who=a))
    game.act(a, PullBlow(victory=victory(game, a), wounds=1))
    assert (wounds(game, b), fate(game, b)) == ((1, 0), None)


def test_a_human_is_knocked_out_instead_of_killed(game):
    a, b = game.add(character("A", "Blue 2")), game.add(character("B", "White 8", kind="Human"))
    duel(game, a, b)
    with pytest.raises(Refused, match="unconscious or dead"):
        game.act(a, ChooseFate(victory=victory(game, a), fate="insane"))
    assert game.table.submit(game.seat(a), ChooseFate(victory=victory(game, a), fate="unconscious"))
    assert (wounds(game, b), fate(game, b)) == ((1, 0), "unconscious")


def test_a_death_waits_for_a_gm_and_the_dead_do_not_heal(game):
    a, b = seat(game, "Red 2", "White 8")
    duel(game, a, b, PSYCHE)
    game.send(a, ChooseFate(victory=victory(game, a), fate="dead"))
    assert fate(game, b) == "helpless"
    game.accept()
    game.wait(100_000)
    assert (wounds(game, b), fate(game, b)) == ((0, 3), "dead")


def test_a_reversal_leaves_unrelated_contests_alone(game):
    a, b, c, d = seat(game, "Green 8", "Green 5", "Blue 1", "Blue 6", powers=["Power Words"])
    duel(game, a, b, word="Skerrin")
    duel(game, c, d)
    others = known(game, c), known(game, d)
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert (held(game, a), held(game, b), wounds(game, b)) == ("Green 8", "Green 5", (0, 0))
    assert game.truth.need(HANDS, a).spoken == {}
    assert (known(game, c), known(game, d)) == others


def test_a_reversal_follows_cards_that_have_moved_on(game):
    a, b, c = seat(game, "Green 3", "Green 8", "Green 5")
    first = duel(game, a, b)
    duel(game, b, c)
    assert game.gm(Mend.of(first)).warnings
    assert [held(game, who) for who in (a, b, c)] == ["Green 8", "Green 5", "Green 3"]
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert [held(game, who) for who in (a, b, c)] == ["Green 3", "Green 5", "Green 8"]
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert [held(game, who) for who in (a, b, c)] == ["Green 3", "Green 8", "Green 5"]


def test_a_reversal_does_not_take_a_later_wound_for_one_that_healed(game):
    a, b, c = seat(game, "Red 3", "Green 8", "Red 5")
    duel(game, a, b)
    game.wait(30 * 60)
    duel(game, c, b)
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert wounds(game, b) == (1, 0)


def test_a_reversal_raises_the_dead(game):
    a, b = seat(game, "Red 2", "White 8")
    game.gm(RuleContest(first=a, second=b), {"fate": "dead"})
    assert fate(game, b) == "dead"
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert (wounds(game, b), fate(game, b)) == ((0, 0), None)


def test_the_gm_can_overrule_the_cards(game):
    a, b = seat(game, "Green 8", "Green 5")
    game.gm(RuleContest(first=a, second=b), {"winner": "1", "wounds": "2"})
    assert (wounds(game, a), held(game, a)) == ((2, 0), "Green 8")
    assert "8" not in game.story(b)[-1]


def test_the_same_power_on_both_sides_is_a_contest_of_psyche(game):
    a, b = seat(game, "Green 8", "Blue 5", powers=["Pattern", "Sorcery"])
    lesser = game.gm(PitPowers(first=a, first_power="Sorcery", second=b, second_power="Pattern"))
    assert {call.key: call.value for call in lesser.calls}["winner"] == b
    assert wounds(game, a) == (0, 0)
    game.gm(PitPowers(first=a, first_power="Sorcery", second=b, second_power="Sorcery"))
    assert wounds(game, b) == (0, 1)


def test_an_edit_keeps_swaps_and_an_untold_one_stays_untold(game):
    a, b = seat(game, "Green 8", "Green 5")
    duel(game, a, b)
    sheet = game.truth.need(SHEETS, a)
    game.gm(EditSheet(who=a, sheet=sheet.but(skills=("Law",))))
    assert held(game, a) == "Green 5"
    before = known(game, a), known(game, b)
    game.gm(EditSheet(who=a, sheet=sheet.but(endurance=Card.parse("Red 1")), tell="nothing"))
    assert (held(game, a, ENDURANCE), (known(game, a), known(game, b))) == ("Red 1", before)
    game.gm(DealRatings(seed=3))
    assert '"red"' not in known(game, a) + known(game, b)
    assert "Red" not in " ".join(game.story(a))


@pytest.mark.parametrize(("told", "holds"), [("Green 9", "Green 5"), ("Green 8", "Green 8")])
def test_when_a_secret_edit_ends_the_phone_shows_the_true_card(game, told, holds):
    a, b = seat(game, "Green 8", "Green 5")
    game.gm(EditSheet(who=a, sheet=character("A", "Green 9"), tell="nothing"))
    duel(game, a, b)
    game.gm(EditSheet(who=a, sheet=character("A", told), tell="the whole true sheet"))
    assert held(game, a) == holds
    assert game.view(a).facts.need(HANDS, a).cards == game.truth.need(HANDS, a).cards


def test_dealing_at_the_table(game):
    cast = seat(game, "Green", "Green", "Green")
    game.gm(DealRatings(seed=3))
    assert len({held(game, who) for who in cast} & {f"Green {n}" for n in range(1, 10)}) == 3
    assert cards_named(game.story(cast[0])[-1]) == [held(game, cast[0], a) for a in Attribute]


places = st.integers(0, 4)
moves = st.tuples(places, places, places, st.sampled_from(Attribute), st.integers(0, 5))


@settings(max_examples=12)
@given(st.lists(moves, min_size=8, max_size=20))
def test_no_run_of_contests_creates_or_loses_a_card(sitting, run):
    game = sitting("rgb", Settings(play="phones"))
    cast = seat(game, "Green 3", "Green 7", "Green 5", "Green 9", "Blue Joker")

    dealt = all_cards(game)
    for first, second, helper, attribute, then in run:
        a, b = cast[first], cast[second]
        with suppress(Refused):
            game.act(a, Challenge(who=b, attribute=attribute))
            fight = fight_between(game, a, b)
            game.act(cast[helper], Join(who=cast[helper - 1]))
            game.act(b, Accept(fight=fight))
            game.act(a, BreakOff(fight=fight))
        if then == 0 and contests(game):
            game.gm(ReverseContest(contest=contests(game)[helper % len(contests(game))]))
        game.wait(then * 600)
        assert all_cards(game) == dealt


def test_the_manuals_two_rounds_between_gerard_and_julian(game):
    axe = Item(name="Axe", effect="Warfare +2")
    armour = Item(name="Armour", effect="Endurance +1 band")
    gerard = game.add(character("Gérard", "Green 5", endurance="Green 8", items=[axe]))
    julian = game.add(character("Julian", "Green 8", endurance="Green 3", items=[armour]))
    for taken in (1, 2):
        game.gm(RuleContest(first=gerard, second=julian))
        assert (wounds(game, gerard), wounds(game, julian)) == ((taken, 0), (0, 0))
        assert (held(game, gerard), held(game, julian)) == ("Green 8", "Green 5")
    assert (held(game, gerard, ENDURANCE), held(game, julian, ENDURANCE)) == ("Green 8", "Green 3")


def test_a_helper_is_not_told_that_a_tie_was_a_sum_of_ten(game):
    a, b, c = seat(game, "Green 2", "Green 7", "Blue 4")
    game.gm(RuleContest(first=a, second=b, first_helpers=(c,)))
    assert ["10" in game.story(who)[-1] for who in (a, b, c)] == [True, True, False]
