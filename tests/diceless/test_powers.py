"""Powers outside a fight. The figures are those of the manual's tables."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.base.errors import Refused
from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.attempts import Attempt
from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    PREPARED,
    SHAPES,
    Fate,
    clock_of,
)
from kolvir.books.diceless.play.gm_commands import StartDuel
from kolvir.books.diceless.play.powers.journeys import Hellride, ShiftShadow, WalkPattern
from kolvir.books.diceless.play.powers.readying import Prepare
from kolvir.books.diceless.play.powers.workings import CastSpell, ChangeShape, Conjure
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.wounds import Harm, Wound
from kolvir.books.diceless.settings import DeedMinutes, DeedTiring, Settings
from kolvir.core.drafts import Draft
from kolvir.core.pages import PAGES, Page
from kolvir.core.time import CLOCKS, PLACES, WHEREABOUTS, place_of
from kolvir.features.cast.sheet_edits import EditSheet
from kolvir.features.post.commands import OpenTurn, SendOrders
from kolvir.features.talk.commands import SayWhatYouTry
from kolvir.features.talk.scene_commands import BringIn, OpenScene
from kolvir.features.talk.scenes import SCENES, scene_with
from kolvir.features.time.commands import AddPlace, EditPlace, LetTimePass, MoveCharacters
from kolvir.features.trumps.decks import PaintTrump, deck_of
from kolvir.table.prompts import prompts_for
from tests.diceless.fighters import Fight, advice, felt, mentions, place, sheet

FROST = Prepare(what="a spell", spell="Frost")
DEED_VERBS = (
    *("hellride", "shift-shadow", "travel-by-logrus", "walk-pattern", "prepare", "cast-spell"),
    *("speak-power-word", "change-shape", "conjure", "paint-trump"),
)


def adept(game, *powers, name="Arrin", **keys):
    return game.add(sheet(name, powers=list(powers), **{"stuff": "0", **keys}))


def spent(game, who):
    """Minutes lived, and minutes of exertion."""
    return game.truth.one(CLOCKS, who).lived, game.truth.one(CONDITIONS, who).exerted


def where(game, who):
    return place_of(game.truth, who).name


def ready(game, who):
    return [power.name for power in game.view(who).facts.one(PREPARED, who).powers]


def offered_places(view):
    (prompt,) = prompts_for(BOOK, view, ["hellride"])
    return [choice.label for choice in prompt.choices_for(prompt.open_fields()[0], view)]


@pytest.mark.parametrize(
    ("powers", "verbs"),
    [
        ([], set()),
        (["Pattern"], {"hellride", "shift-shadow", "walk-pattern"}),
        (["Logrus", "Shape Shifting"], {"the Logrus", "travel-by-logrus", "change-shape"}),
        (["Sorcery", "Trump", "Conjuration"], {"a spell", "paint-trump", "conjure"}),
    ],
)
def test_each_power_offers_its_own_deeds(game, powers, verbs):
    view = game.view(adept(game, *powers))
    prompts = prompts_for(BOOK, view, DEED_VERBS)
    # One verb makes a spell or a power ready, so it goes by what it readies.
    assert {prompt.settled.get("what", prompt.verb) for prompt in prompts} == verbs


def test_one_draft_moves_the_rider_their_company_and_their_clocks(game):
    me, friend = adept(game, "Pattern", shadows={"The fens": 1}), game.add(sheet("Brede"))
    far, stays = game.add(sheet("Cael")), game.add(sheet("Dara"))
    game.gm(MoveCharacters(who=(far,), where=place(game, "Arden")))
    game.gm(OpenScene(who=(me, friend, stays)))
    key = game.send(me, Hellride(to="The fens", companions=(friend, far)))
    assert where(game, me) == "Amber"
    assert len(game.accept(key).warnings) == 1
    party = (me, friend, far)
    assert [where(game, who) for who in party] == ["The fens", "The fens", "Arden"]
    assert [spent(game, who) for who in party] == [(120, 45), (120, 0), (0, 0)]
    assert game.view(friend).facts.one(WHEREABOUTS).place == "The fens"
    assert {one.who for one in scene_with(game.truth, me)[1].present} == {me, friend}
    assert [one.who for one in scene_with(game.truth, stays)[1].present] == [stays]
    game.undo()
    assert (where(game, me), spent(game, me)) == ("Amber", (0, 0))


def test_a_party_sets_out_at_one_moment_and_keeps_its_scene_whoever_lurks(game):
    me, friend, spy = adept(game, "Pattern"), game.add(sheet("Brede")), game.add(sheet("Cael"))
    game.gm(OpenScene(who=(me, friend), unseen=(spy,), place="the stair"))
    (key,) = game.truth.all(SCENES)
    game.gm(LetTimePass(who=(me,), amount=1, unit="hours"))
    game.act(me, Hellride(elsewhere="Arden", companions=(friend,)))
    assert [game.truth.one(CLOCKS, who).amber for who in (me, friend, spy)] == [180, 180, 0]
    scene = game.truth.need(SCENES, key)
    assert ({one.who for one in scene.present}, scene.place) == ({me, friend}, "")


def test_a_companion_is_not_told_who_wears_a_disguise(game):
    me, friend = adept(game, "Pattern"), game.add(sheet("Brede"))
    game.gm(OpenScene(who=(friend,)))
    game.gm(BringIn(scene=next(iter(game.truth.all(SCENES))), who=(me,), alias="A groom"))
    told = game.act(me, Hellride(elsewhere="Arden", companions=(friend,))).tellings[friend]
    assert "A groom" in told and "Arrin" not in told


def test_the_road_keeps_ambers_time_whatever_the_shadow_that_is_left(game):
    me = adept(game, "Advanced Pattern")
    game.gm(AddPlace(name="Slow", speed=0.01))
    game.act(me, Hellride(elsewhere="slow"))
    game.act(me, ShiftShadow(to="Amber"))
    assert game.truth.one(CLOCKS, me).amber == (120 + 480) / 2
    assert len(game.truth.all(PLACES)) == 1


def test_tiring_adds_up_counts_in_a_fight_and_mends_with_rest(game):
    me, foe = adept(game, "Pattern"), game.add(sheet("Brede"))
    game.act(me, Hellride(elsewhere="Arden"))
    game.act(me, Hellride(to="Amber"))
    assert felt(game, me).level is Exertion.STRAINED
    game.gm(StartDuel(first=me, second=foe))
    assert clock_of(game.view(), me).until(Exertion.COLLAPSING) == 60 * 4 - 2 * 45
    game.gm(LetTimePass(who=(me,), amount=3, unit="hours"))
    assert spent(game, me)[1] == 0


@pytest.mark.parametrize(
    ("endurance", "level", "ends", "wounds"),
    [
        ("Human", Exertion.COLLAPSING, "Amber", 1),
        ("Chaos", Exertion.EXHAUSTED, "Arden", 0),
        ("Amber", Exertion.TIRED, "Arden", 0),
        (41, Exertion.FRESH, "Arden", 0),
    ],
)
def test_endurance_decides_a_hellride(game, endurance, level, ends, wounds):
    me = adept(game, "Pattern", endurance=endurance)
    ruling = game.act(me, Hellride(elsewhere="Arden"))
    assert (clock_of(game.view(), me).level, where(game, me)) == (level, ends)
    assert len(game.truth.one(CONDITIONS, me).wounds) == len(ruling.warnings) == wounds


def test_the_figures_are_settings_and_the_gm_can_change_them_in_the_draft(sitting):
    figures = Settings(deed_minutes=DeedMinutes(hellride=7), deed_tiring=DeedTiring(hellride=3))
    game = sitting("diceless", figures)
    me = adept(game, "Pattern")
    game.act(me, Hellride(elsewhere="Arden"))
    assert spent(game, me) == (7, 3)
    game.act(me, Hellride(to="Amber"), {"minutes": "60", "tiring": "-5"})
    assert spent(game, me) == (67, 3)


def test_the_list_of_destinations_holds_only_what_they_know(game):
    me = adept(game, "Pattern", shadows={"The fens": 1})
    adept(game, "Pattern", name="Brede", shadows={"Her retreat": 1})
    place(game, "The secret isle")
    draft = Draft(BOOK, game.table.state.world, seed="", now=0)
    draft.show(me, PAGES, Page(title="Avalon", kind="shadow"), "a")
    draft.show(me, PAGES, Page(title="A letter", kind="handout"), "b")
    draft.put(PAGES, Page(title="Lorraine", kind="shadow"), "c")
    assert offered_places(draft.view.of(me)) == ["Amber", "The fens", "Avalon"]
    assert "The secret isle" in offered_places(game.view().acting_for(me))
    refusals = set()
    for name in ("The secret isle", "Nowhere at all"):
        with pytest.raises(Refused) as refused:
            game.act(me, Hellride(to=name))
        refusals.add(str(refused.value))
    assert len(refusals) == 1
    with pytest.raises(Refused, match="place"):
        game.act(me, Hellride())


def test_a_personal_shadow_is_found_by_its_name_on_the_sheet_after_the_gm_renames_it(game):
    me = adept(game, "Pattern", shadows={"The fens": 1})
    (key,) = game.truth.all(PLACES)
    game.gm(EditPlace(place=key, name="The drowned land", speed=1))
    game.act(me, Hellride(to="The fens"))
    assert (game.truth.one(CLOCKS, me).place, len(game.truth.all(PLACES))) == (key, 1)


def test_the_gm_can_send_them_astray_and_they_learn_no_true_name(game):
    me, trap = adept(game, "Pattern"), place(game, "The trap")
    game.act(me, Hellride(elsewhere="Avalon"), {"place": trap})
    assert (where(game, me), len(game.truth.all(PLACES))) == ("The trap", 1)
    game.gm(EditPlace(place=trap, name="The trap", speed=3))
    game.act(me, Hellride(to="Amber"))
    assert offered_places(game.view(me)) == ["Amber", "Avalon"]
    assert "trap" not in f"{list(game.view(me).facts.each())} {game.story(me)}"


def test_a_place_that_she_withholds_is_not_offered_later(game):
    me = adept(game, "Pattern")
    key = game.send(me, Hellride(elsewhere="Somewhere quiet"))
    calls = {"works": "no", "place": "new", "place-name": "Lorraine", "taken-for": "Lorraine"}
    game.accept(key, calls, words={me: "Fog."})
    assert where(game, me) == "Lorraine"
    assert "Lorraine" not in str(list(game.view(me).facts.each()))


@pytest.mark.parametrize(
    ("keys", "calls", "fate"),
    [
        ({"endurance": "Human"}, {}, Fate.UNCONSCIOUS),
        ({"endurance": "Human"}, {"blood": "yes"}, Fate.UNCONSCIOUS),
        ({"endurance": "Human"}, {"end": "dies"}, Fate.DEAD),
        ({"endurance": "Chaos", "powers": ["Pattern"]}, {}, Fate.UNCONSCIOUS),
        ({}, {}, Fate.UNCONSCIOUS),
        ({}, {"blood": "yes"}, Fate.STANDING),
    ],
)
def test_the_pattern_is_a_mortal_danger_and_kills_only_on_the_gms_word(game, keys, calls, fate):
    me = game.add(sheet(stuff="0", **keys))
    ruling = game.act(me, Attempt(words="I step onto the Pattern, and walk it."), calls)
    assert game.truth.one(CONDITIONS, me).fate is fate
    assert any("mortal danger" in one for one in ruling.warnings) == (fate is not Fate.STANDING)


@pytest.mark.parametrize("command", [SendOrders, SayWhatYouTry])
def test_it_is_no_safer_in_sealed_orders_or_by_the_shared_verb(game, command):
    me = game.add(sheet(endurance="Human", stuff="0"))
    game.gm(OpenTurn())
    assert "Human" in game.act(me, command(words="I wait.")).reasons[0]
    game.act(me, command(words="I go down, and walk the Pattern."))
    assert game.truth.one(CONDITIONS, me).fate is Fate.UNCONSCIOUS


def test_an_initiate_goes_anywhere_from_the_centre_but_not_twice_without_rest(game):
    me = adept(game, "Pattern")
    assert not game.act(me, WalkPattern(elsewhere="Rebma")).warnings
    assert (where(game, me), spent(game, me)) == ("Rebma", (60, 120))
    game.act(me, WalkPattern(to="Amber"))
    assert game.truth.one(CONDITIONS, me).wounds == (Wound(harm=Harm.GRAVE),)
    assert where(game, me) == "Rebma"


@pytest.mark.parametrize(
    "cast",
    [CastSpell(spell="Frost"), Attempt(words="I cast frost."), Attempt(words="I cast my spell")],
)
def test_hanging_a_spell_takes_time_and_casting_uses_it_up(game, cast):
    me = adept(game, "Sorcery")
    key = game.send(me, FROST)
    assert not ready(game, me)
    game.accept(key)
    assert (ready(game, me), spent(game, me)) == (["Frost"], (60, 3))
    game.act(me, Attempt(words="I use a knife to scrape off the frost."))
    game.act(me, cast)
    assert (ready(game, me), spent(game, me)) == ([], (60, 4))
    with pytest.raises(Refused):
        game.act(me, CastSpell(spell="Frost"))


def test_a_spell_sent_twice_is_cast_once_and_one_that_is_resisted_is_spent(game):
    me, foe = adept(game, "Sorcery"), game.add(sheet("Brede", psyche=30))
    game.act(me, FROST)
    game.act(me, Prepare(what="a spell", spell="Fire"))
    first, second = (game.send(me, CastSpell(spell="Frost", target=foe)) for _ in range(2))
    assert advice(game.accept(first))["works"] == "no"
    assert game.table.drafts()[second].is_overtaken
    assert ready(game, me) == ["Fire"]


def test_a_trump_takes_days_and_joins_the_deck(game):
    me = adept(game, "Trump")
    place(game, "Arden")
    game.act(me, PaintTrump(of="Arden"))
    assert [card.name for card in deck_of(BOOK, game.view(me)).values()] == ["Arden"]
    assert spent(game, me) == (2 * 24 * 60, 15)


def test_a_shape_is_kept_until_the_next_change(game):
    me = adept(game, "Shape Shifting")
    game.act(me, Attempt(words="I change shape into a grey wolf, and run."))
    assert game.view(me).facts.one(SHAPES, me).form == "a grey wolf"
    game.act(me, ChangeShape())
    assert game.view(me).facts.get(SHAPES, me) is None


def test_a_power_lost_in_secret_is_no_refusal_and_the_draft_advises_failure(game):
    me = adept(game, "Conjuration")
    game.gm(EditSheet(who=me, sheet=sheet("Arrin"), tell="nothing"))
    ruling = game.act(me, Conjure(what="a lamp"))
    assert mentions(ruling.warnings, "Conjuration") and advice(ruling)["able"] == "no"
    assert mentions(ruling.tellings[me], "not") and "Conjuration" not in ruling.tellings[me]
    assert spent(game, me) == (0, 0)


def test_a_hellride_in_plain_words_is_the_same_hellride(game):
    me = adept(game, "Pattern", shadows={"The fens": 1})
    game.act(me, Attempt(words="I saddle up and hell-ride for the fens."))
    assert (where(game, me), spent(game, me)) == ("The fens", (120, 45))
    game.act(me, Attempt(words="I hellride to Castle Karm by night."))
    assert where(game, me) == "Castle Karm"
    game.act(me, Attempt(words="I hellride to Amber."), {"deed": "plain"})
    assert where(game, me) == "Castle Karm"


def test_no_slow_deed_is_done_in_a_fight(game):
    f = Fight(game, {"powers": ["Logrus", "Shape Shifting"]}, {})
    assert not prompts_for(BOOK, game.view(f.a), DEED_VERBS)
    assert advice(game.act(f.a, Attempt(words="I summon the Logrus.")))["works"] == "no"
    assert game.truth.all(DUELS) and not ready(game, f.a)


def test_every_draft_of_an_attempt_shows_powers_endurance_and_state_once(game):
    me = adept(game, "Pattern", "Dream-weaving", endurance="Chaos")
    for words, state in (("I hellride to Arden.", "Fresh"), ("I open the gate.", "Exhausted")):
        (line,) = (r for r in game.act(me, Attempt(words=words)).reasons if "Dream-weaving" in r)
        assert all(word in line for word in ("Pattern", "Chaos", state))


def test_words_that_name_a_power_that_they_lack_are_warned_of(game):
    me = adept(game, "Pattern")
    for words in ("I summon the Logrus.", "I walk the Pattern by sorcery", "I cast a sleep spell"):
        ruling = game.act(me, Attempt(words=words))
        assert len(ruling.warnings) == 1 and advice(ruling)["works"] == "no"
    assert not game.act(me, Attempt(words="I ask her about the Logrus.")).warnings
    assert spent(game, me) == (0, 0)


@pytest.mark.parametrize(
    ("words", "powers"),
    [
        ("I shift shadows until the sky is green", {"Pattern"}),
        ("I use the pattern to loosen the lock", {"Pattern"}),
        ("I bring up the Pattern", {"Pattern", "Advanced Pattern"}),
        ("I shapeshift and conjure a rope", {"Shape Shifting", "Conjuration"}),
        ("I paint a Trump of her", {"Trump"}),
        ("I shout a power word", {"Power Words"}),
        ("I study the pattern of the carpet", set()),
        ("I draw a Trump from my deck and call her", set()),
        ("I use my Trump of Brede", set()),
        ("I hide in the shadows, and spell out her name", set()),
        ("I follow the shapeshifter", set()),
    ],
)
def test_which_words_name_a_power(words, powers):
    assert deeds.powers_in(words) == powers


def test_no_run_of_deeds_kills_or_turns_a_clock_back(game):
    powers = ("Pattern", "Shape Shifting", "Sorcery")
    cast = [adept(game, *powers, name=each, endurance=each) for each in ("Human", "Chaos", "Amber")]
    commands = [Hellride(elsewhere="Arden"), WalkPattern(), ChangeShape(form="a hawk"), FROST]
    start = game.table.state.world

    @settings(max_examples=10, derandomize=True, deadline=None)
    @given(st.sampled_from(cast), st.lists(st.sampled_from(commands), min_size=1, max_size=6))
    def play(who, run):
        draft = Draft(BOOK, start, seed="", now=0, actor=who)
        for command in run:
            lived, exerted = spent(draft, who)
            command.decide(draft)
            assert spent(draft, who)[0] > lived and spent(draft, who)[1] >= exerted
            assert draft.truth.one(CONDITIONS, who).fate is not Fate.DEAD

    play()
