"""Rules that only show over several rulings: guards, spells, Shadows, the deal and reversals."""

import re

import pytest

from kolvir.base.errors import Refused, Unusable
from kolvir.books.rgb import BOOK
from kolvir.books.rgb.duel import DuelOptions
from kolvir.books.rgb.play.challenges import Accept, Challenge, Join, ShowCard, SwitchAttribute
from kolvir.books.rgb.play.concentration import HoldInMind, StopConcentration
from kolvir.books.rgb.play.fights import StopFight
from kolvir.books.rgb.play.gm_commands import (
    Announce,
    DealRatings,
    RecordWounds,
    SetFate,
    TakeDownAnnouncement,
)
from kolvir.books.rgb.play.gm_contests import PitPowers, RuleContest
from kolvir.books.rgb.play.items import TakeItems
from kolvir.books.rgb.play.reversal import ReverseContest
from kolvir.books.rgb.play.shelves import (
    ANNOUNCEMENT,
    BELONGINGS,
    FIGHTS,
    FOCUSES,
    OPEN_WOUNDS,
    SHEETS,
    TIMERS,
)
from kolvir.books.rgb.play.sorcery import CastSpell, CountRound, LooseSpell
from kolvir.books.rgb.play.timed_powers import Conjure, SendToShadow, WalkShadow
from kolvir.books.rgb.play.victories import PullBlow
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.powers import Spell
from kolvir.books.rgb.rules.wounds import Wounds
from kolvir.books.rgb.settings import Settings
from kolvir.core.rulings import Change, Ruling
from kolvir.core.views import TRUTH
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from tests.rgb.casting import (
    PSYCHE,
    STRENGTH,
    character,
    contests,
    duel,
    fate,
    fight_between,
    held,
    prompts,
    seat,
    victory,
    wounds,
)

MINUTE = 60
POWERS = ["Pattern", "Trump", "Sorcery"]
SPELLS = [
    Spell(name="Bolt", rounds=1, result="wounding"),
    Spell(name="Dread", rounds=1, mental=True, result="wounding"),
    Spell(name="Charm", rounds=1, mental=True),
    Spell(name="Salve", rounds=1, result="healing"),
    Spell(name="Calm", rounds=1, mental=True, result="healing"),
]


def cast(game, caster, spell, target="", calls=None):
    game.act(caster, CastSpell(spell=spell, target=target))
    game.gm(CountRound(caster=caster))
    return game.gm(LooseSpell(caster=caster), calls)


def to_avalon(game, *party, minutes=0):
    game.gm(SendToShadow(party=party, to="Avalon", minutes=minutes))


@pytest.mark.parametrize("guard", ["Pattern", "Trump"])
def test_a_power_in_mind_protects_from_every_attack_in_psyche(game, guard):
    a, b = seat(game, "Red 9", "Blue 1", powers=POWERS, spells=SPELLS)
    game.act(b, HoldInMind(power=guard))
    game.gm(RuleContest(first=a, second=b, attribute=PSYCHE))
    game.gm(RuleContest(first=a, second=b, attribute=PSYCHE, switching=True))
    game.gm(PitPowers(first=a, first_power="Sorcery", second=b, second_power="Sorcery"))
    game.gm(RecordWounds(who=b, track="mental"))
    assert b not in cast(game, a, "Charm", b).tellings
    cast(game, a, "Dread", b)
    assert (wounds(game, b), game.truth.need(FOCUSES, b).kind) == ((0, 0), guard)
    cast(game, a, "Bolt", b)
    cast(game, a, "Dread", b)
    assert wounds(game, b) == (1, 1)


@pytest.mark.parametrize(
    ("call", "hurt"), [("endurance", [(1, 0), (0, 0)]), ("fails", [(0, 0), (0, 2)])]
)
def test_the_gm_can_take_a_blocked_attack_further(game, call, hurt):
    a = game.add(character("A", psyche="Red 9"))
    b = game.add(character("B", endurance="Green 1", powers=["Trump"]))
    game.act(b, HoldInMind(power="Trump"))
    game.gm(RuleContest(first=a, second=b, attribute=PSYCHE), {"guard": call})
    assert [wounds(game, a), wounds(game, b)] == hurt


def test_a_power_in_mind_is_no_guard_against_itself(game):
    a, b = seat(game, "Green 9", "Blue 1", powers=["Pattern"])
    game.act(b, HoldInMind(power="Pattern"))
    game.gm(PitPowers(first=a, first_power="Pattern", second=b, second_power="Pattern"))
    assert wounds(game, b) == (0, 1)


def test_a_duel_of_sheets_knows_a_power_in_mind():
    a, b = character("A", "Red 9"), character("B", powers=["Pattern"])
    verdict = BOOK.duel(a, b, DuelOptions(arena=PSYCHE, mind_b="Pattern"), Settings())
    assert (verdict.winner, verdict.details["damage"]) == (None, 0)
    with pytest.raises(Unusable, match=r"B .*Trump"):
        BOOK.duel(a, b, DuelOptions(mind_b="Trump"), Settings())


def test_spells_wound_and_heal_on_their_own_track(game):
    a, b = seat(game, "Green 1", "Green 2", powers=["Sorcery"], spells=SPELLS)
    after = []
    for spell in ("Bolt", "Dread", "Dread", "Charm", "Salve", "Calm", "Calm"):
        cast(game, a, spell, b)
        after.append(wounds(game, b))
    assert after == [(1, 0), (1, 1), (1, 2), (1, 2), (0, 2), (0, 1), (0, 0)]
    assert game.truth.all(TIMERS) == {}


def test_a_spell_fells_and_rouses_but_does_not_raise_the_dead(game):
    a, b = seat(game, "Green 1", "Green 2", powers=["Sorcery"], spells=SPELLS)
    cast(game, a, "Bolt", b, {"wounds": "3"})
    assert fate(game, b) == "helpless"
    cast(game, a, "Salve", b)
    assert (wounds(game, b), fate(game, b)) == ((2, 0), None)
    game.gm(SetFate(who=b, fate="dead"))
    assert cast(game, a, "Salve", b).warnings
    assert (wounds(game, b), fate(game, b)) == ((2, 0), "dead")


def test_a_healing_spell_on_nobody_heals_its_caster_even_as_it_was_once_stored(game):
    stored = '{"name": "Knitted Flesh", "rounds": 1, "effect": "One physical wound closes."}'
    spells, hurt = [Spell.model_validate_json(stored)], Wounds(physical=1)
    (a,) = seat(game, "Green 1", powers=["Sorcery"], spells=spells, wounds=hurt)
    cast(game, a, "Knitted Flesh")
    assert wounds(game, a) == (0, 0)


def test_the_gm_names_the_target_of_a_wounding_spell_cast_on_nobody(game):
    a, b = seat(game, "Green 1", "Green 2", powers=["Sorcery"], spells=SPELLS)
    assert cast(game, a, "Bolt").warnings
    cast(game, a, "Bolt", calls={"target": b})
    assert (wounds(game, a), wounds(game, b)) == ((0, 0), (1, 0))


def test_the_gms_contest_counts_a_spells_round_and_ends_other_work(game):
    a, b, c = seat(game, "Red 1", "Red 2", "Blue 1", powers=["Sorcery", "Conjuration"])
    game.act(a, CastSpell(spell="Sealed Door"))
    game.act(b, Conjure(thing="Sabre"))
    for who in (a, b):
        game.gm(RuleContest(first=c, second=who), {"wounds": "0"})
    assert (game.truth.need(FOCUSES, a).rounds, game.truth.all(TIMERS)) == (1, {})


def test_a_power_word_says_what_it_does(game):
    a, b = seat(game, "Green 4", "Green 2", powers=["Power Words"])
    game.act(a, Challenge(who=b, word="Lumeth"))
    (accept,) = prompts(game, b, "accept")
    assert "clap of thunder" in {one.value: one.label for one in accept.choices["word"]}["Karrow"]
    ruling = game.act(b, Accept(fight=accept.settled["fight"], word="Vaylo"))
    for who in (a, b):
        assert "flash of light" in ruling.tellings[who]
        assert "Vaylo (Warfare +1)" in ruling.tellings[who]
    calls = {call.key: call for call in game.gm(RuleContest(first=a, second=b)).calls}
    assert "clap of thunder" in str(calls[f"word-{a}"].options)


def test_what_a_gm_ends_is_told_as_her_doing(game):
    a, b = seat(game, "Green 4", "Green 2", powers=["Sorcery"])
    game.act(a, Challenge(who=b))
    ended = game.gm(StopFight(fight=fight_between(game, a, b)))
    assert ["GM" in ended.tellings[who] for who in (a, b)] == [True, True]
    game.act(a, CastSpell(spell="Far Step"))
    assert "GM" in game.gm(StopConcentration(who=a)).tellings[a]
    for view in (game.view(), game.view(a), game.view(b)):
        assert view.facts.all(FIGHTS) == view.facts.all(FOCUSES) == {}


@pytest.mark.parametrize("answer", ["accept", "switch"])
def test_a_fight_across_shadows_waits_for_a_gm(game, answer):
    a, b = seat(game, "Green 8", "Green 5")
    to_avalon(game, b)
    assert game.table.submit(game.seat(a), Challenge(who=b))
    fight = fight_between(game, a, b)
    reply = Accept(fight=fight) if answer == "accept" else SwitchAttribute(fight=fight, to=STRENGTH)
    ruling = game.accept(game.send(b, reply))
    (warning,) = ruling.warnings
    assert re.search(r"\bB\b.*Avalon.*\bA\b.*Amber", warning)
    assert (wounds(game, b), held(game, b), game.truth.all(FIGHTS)) == ((0, 0), "Green 5", {})
    assert "Avalon" not in ruling.tellings[a]


def test_a_gm_allows_a_fight_across_shadows_once_for_all_its_rounds(game):
    a, b = seat(game, "Red 8", "Green 5")
    to_avalon(game, b)
    game.act(a, Challenge(who=b, attribute=PSYCHE))
    fight = fight_between(game, a, b)
    game.act(b, Accept(fight=fight), {f"part-{b}": "yes"})
    assert all(game.table.submit(game.seat(who), ShowCard(fight=fight)) for who in (a, b))
    assert (wounds(game, b), game.view(a).facts.need(FIGHTS, fight).allowed) == ((0, 2), ())


@pytest.mark.parametrize("minutes", [0, 15])
def test_nothing_else_reaches_another_shadow_unwarned(game, minutes):
    a, b, c = seat(game, "Green 8", "Green 5", "Green 1", powers=POWERS, spells=SPELLS)
    game.gm(EditSheet(who=b, sheet=game.truth.need(SHEETS, b).but(items=(Item(name="Axe"),))))
    to_avalon(game, b, minutes=minutes)
    assert b not in game.act(a, CastSpell(spell="Bolt", target=b)).tellings
    game.gm(CountRound(caster=a))
    assert game.gm(LooseSpell(caster=a)).warnings
    assert wounds(game, b) == (0, 0)
    assert game.gm(RuleContest(first=a, second=b)).warnings
    assert game.gm(RuleContest(first=a, second=c, first_helpers=(b,))).warnings
    assert game.gm(
        PitPowers(first=a, first_power="Trump", second=b, second_power="Pattern")
    ).warnings
    game.gm(SetFate(who=b, fate="unconscious"))
    assert game.act(a, TakeItems(who=b)).warnings
    assert [thing.custody for thing in game.truth.all(BELONGINGS).values()] == ["carried"]
    assert game.act(a, WalkShadow(to="Rebma", company=(b, c))).tellings.keys() == {a, c}


def test_nobody_helps_from_another_shadow(game):
    a, b, c = seat(game, "Green 8", "Green 5", "Green 1")
    to_avalon(game, c)
    game.act(a, Challenge(who=b))
    assert game.act(c, Join(who=b)).tellings.keys() == {c}


def test_dealing_the_missing_ratings_leaves_the_chosen_ones(game):
    a, b = seat(game, "Green 8", "Green")
    key = game.send(None, DealRatings())
    assert "4 ratings" in game.table.drafts()[key].ruling.warnings[0]
    game.table.set_aside(key)
    dealt = game.gm(DealRatings(keep=True))
    assert (held(game, a), dealt.tellings.keys(), dealt.warnings) == ("Green 8", {b}, ())
    with pytest.raises(Refused, match="has its rating"):
        game.gm(DealRatings(keep=True))


def test_a_card_with_no_rating_is_not_played_unwarned_or_swapped(game):
    a, b = seat(game, "Green 8", "Green")
    assert duel(game, a, b).warnings
    assert (held(game, a), held(game, b)) == ("Green 8", "Green")


def test_a_reversal_after_a_new_deal_leaves_the_new_cards(game):
    a, b = seat(game, "Green 8", "Green 5")
    duel(game, a, b)
    game.gm(DealRatings(seed=3))
    dealt = held(game, a), held(game, b)
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert (held(game, a), held(game, b)) == dealt


def test_an_empty_announcement_leaves_the_last_one_up(game):
    (a,) = seat(game, "Green 8")
    game.gm(Announce(text="Supper"))
    with pytest.raises(Refused):
        game.gm(Announce(text=" ", typed=True))
    assert game.view(a).facts.need(ANNOUNCEMENT).text == "Supper"
    game.gm(TakeDownAnnouncement())
    assert game.view(a).facts.get(ANNOUNCEMENT) is None


@pytest.mark.parametrize("undoing", ["reverse", "hold back"])
def test_a_contest_whose_wound_has_healed_takes_no_other_off(game, undoing):
    a, b = seat(game, "Red 3", "Green 8")
    duel(game, a, b)
    game.wait(20 * MINUTE)
    game.gm(RecordWounds(who=b))
    game.wait(10 * MINUTE)
    if undoing == "reverse":
        game.gm(ReverseContest(contest=contests(game)[0]))
    else:
        game.act(a, PullBlow(victory=victory(game, a)))
    assert wounds(game, b) == (1, 0)


def test_a_reversal_finds_its_own_wound_among_older_and_newer_ones(game):
    a, b = seat(game, "Red 3", "Green 8")
    game.gm(RecordWounds(who=b))
    for _ in range(2):
        game.gm(RuleContest(first=a, second=b), {"wounds": "1"})
    first, second = contests(game)
    game.wait(30 * MINUTE)
    game.gm(ReverseContest(contest=second))
    assert wounds(game, b) == (1, 0)
    game.gm(ReverseContest(contest=first))
    assert wounds(game, b) == (0, 0)


def test_a_wound_stored_with_no_cause_is_put_down_to_the_latest_contest(game):
    a, b = seat(game, "Red 3", "Green 8")
    duel(game, a, b)
    key = f"{b}/physical"
    noted = game.truth.stored(OPEN_WOUNDS.name, key)
    forgotten = Change(holder=TRUTH, shelf=OPEN_WOUNDS.name, key=key, before=noted, after=None)
    with game.table._transaction() as writing:
        intent = writing.intent(Announce(), "older", "", by_gm=True)
        writing.rule(intent, Ruling(headline="As first released", changes=(forgotten,)))
    game.gm(RecordWounds(who=b))
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert wounds(game, b) == (1, 0)


def test_a_reversal_does_not_undo_a_later_death(game):
    a, b = seat(game, "Red 2", "White 8")
    game.gm(RuleContest(first=a, second=b), {"fate": "unconscious"})
    game.wait(240 * MINUTE)
    game.gm(RuleContest(first=a, second=b), {"fate": "dead"})
    game.gm(ReverseContest(contest=contests(game)[0]))
    assert fate(game, b) == "dead"


def test_a_corrected_kind_fells_or_raises(game):
    (a,) = seat(game, "White 2", wounds=Wounds(physical=1))
    for kind, result in (("Human", "helpless"), ("Chaosite", None)):
        sheet = character("A", "White 2", wounds=Wounds(physical=1), kind=kind)
        game.gm(EditSheet(who=a, sheet=sheet))
        assert fate(game, a) == result


def test_a_corrected_endurance_sets_the_pace_of_healing(game):
    (a,) = seat(game, "White 2", wounds=Wounds(physical=1))
    game.gm(EditSheet(who=a, sheet=character("A", "Red 2", wounds=Wounds(physical=1))))
    game.wait(15 * MINUTE)
    assert wounds(game, a) == (0, 0)


def test_a_players_new_sheet_is_weighed_for_what_it_gains():
    before = character("A", skills=["Law"])
    assert BOOK.needs_granting(before, before.but(notes="Born in Rebma", skills=()), None) == []
    after = character("A", warfare="Red 1", skills=["Law"], powers=["Pattern"], trumps=["B"])
    card, means = BOOK.needs_granting(before, after, None)
    assert "Warfare" in card
    assert "Pattern" in means and "Trump of B" in means and "Law" not in means


def test_a_player_may_send_bare_bands_to_be_dealt(game):
    (a,) = seat(game, "Green 1")
    game.act(a, SubmitSheet(sheet=character("A", "Green")))
    assert held(game, a) == "Green"
