"""The dead, old screens, the GM's calls, and what she withholds."""

import re

import pytest

from kolvir.base.errors import Refused
from kolvir.books.nobles import BOOK
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.advancement import AwardExperience, JudgeCode, SpendExperience
from kolvir.books.nobles.play.attempts import Attempt, Judge, ReleaseSpell
from kolvir.books.nobles.play.character import whereabouts
from kolvir.books.nobles.play.consequences import FAILURE, SUCCESS
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.fights import AskDefence, EndFight
from kolvir.books.nobles.play.gm_commands import AdjustPoints, DealWound, Heal
from kolvir.books.nobles.play.projects import StartProject, WorkOnProject
from kolvir.books.nobles.play.surroundings import DescribePlace, SetEffect
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.settings import Settings
from kolvir.core.facts import Impossible
from kolvir.printing.papers import whole_kit
from kolvir.table.registry import commands_of
from tests.nobles.nobility import (
    in_shadow,
    left,
    let_pass,
    marked,
    move,
    noble,
    offered,
    only,
    printed,
    project,
    told,
)
from tests.visiting import Visitor, parsed

AMBER = Ground(realm="Amber")


def kill(game, who):
    while not game.truth.one(shelves.HEALTH, who).dead:
        game.gm(DealWound(who=who, wound="fatal"))


def test_the_dead_do_not_parry_a_waiting_blow_or_die_again(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"), ground=AMBER)
    guard = game.add(noble("Guard"), played=False)
    blow = Attempt(aim="harm someone", using="Swordplay", target=guard)
    keys = [game.send(corwin, blow) for _ in range(3)]
    game.accept(keys[0])
    game.accept(keys[1])
    assert game.truth.one(shelves.HEALTH, guard).dead
    assert game.table.drafts()[keys[2]].is_overtaken
    for command in (
        DealWound(who=guard),
        AskDefence(who=guard),
        StartProject(who=guard, name="X"),
        Imperil(who=guard),
        Judge(who=guard),
    ):
        with pytest.raises((Refused, Impossible), match=r"Guard.*dead"):
            game.gm(command)
    (form_alone,) = offered(game, "judge")
    assert [choice.value for choice in form_alone.choices["who"]] == [corwin]


def test_the_waiting_blow_of_someone_since_killed_does_nothing(sitting):
    game, corwin, luke = in_shadow(sitting, printed("corwin"), noble("Luke"), ground=AMBER)
    key = game.send(corwin, Attempt(aim="harm someone", using="Swordplay", target=luke))
    kill(game, corwin)
    assert game.accept(key).warnings
    assert marked(game, luke) == {}


@pytest.mark.parametrize("how", ["dead", "retired"])
def test_a_helper_who_cannot_act_adds_nothing(sitting, how):
    game, lead, aid = in_shadow(sitting, noble("Lead", aspect=2), noble("Aid", aspect=2))
    game.act(aid, OfferHelp(leader=lead))
    if how == "dead":
        kill(game, aid)
    else:
        game.gm(commands_of(BOOK)["recast"](who=aid, played=True, retired=True))
    assert game.act(lead, Attempt(), {"difficulty": "3"}).tellings == {lead: FAILURE}


def test_the_dead_keep_no_watch_and_finish_no_work(sitting):
    game, eric, luke = in_shadow(sitting, noble("Eric", aspect=2, ways="Trump 4"), noble("Luke"))
    game.act(eric, Attempt(aim="keep watch"))
    game.gm(StartProject(who=eric, name="A Trump", attribute="Trump"))
    kill(game, eric)
    assert eric not in game.act(luke, Attempt(aim="hide")).tellings
    let_pass(game, eric, 1, "years", "project")
    assert project(game)[1].minutes == 0


def test_a_defender_who_dies_of_the_effort_is_not_killed_twice(sitting):
    sheets = noble("Beast", creature="yes", aspect=9), noble("Luke", **{"feat points": "Aspect 8"})
    game, beast, luke = in_shadow(sitting, *sheets, ground=AMBER)
    game.gm(DealWound(who=luke, wound="fatal"))
    ruling = game.act(beast, Attempt(aim="harm someone", target=luke), {"rival/spend": "8"})
    assert ruling.tellings[luke].count("You die.") == 1
    assert "no harm" not in ruling.tellings[luke]


def test_what_two_gms_send_from_the_same_screen_counts_once(sitting):
    game, who = in_shadow(sitting, printed("corwin"))
    game.gm(AwardExperience(to=(who,), points=3))
    game.gm(StartProject(who=who, name="An army", cost=4))
    commands = [
        DealWound(who=who, wound="fatal"),
        AdjustPoints(who=who, change=-1),
        JudgeCode(who=who, conduct="broken"),
        AwardExperience(to=(who,)),
        SpendExperience(who=who, buy="a stroke of Fortune"),
        DescribePlace(place=whereabouts(game.truth, who), ground=AMBER),
        Heal(who=who, what="everything, even death"),
        WorkOnProject(project=project(game)[0]),
    ]
    for command in commands:
        as_seen = command.but(seen=command.stamp_in(game.view()))
        game.gm(as_seen)
        with pytest.raises((Refused, Impossible), match=re.escape(command.moved_on)):
            game.gm(as_seen)


@pytest.mark.parametrize(("verb", "points"), [("award", 3 + 1), ("spend", 3 - 1)])
def test_one_characters_experience_does_not_overtake_anothers(sitting, verb, points):
    game, *cast = in_shadow(sitting, noble("Ada"), noble("Bo"), noble("Cy"))
    game.gm(AwardExperience(to=tuple(cast), points=3))
    seen = form(game, f"/page/form?_verb={verb}-experience", f"{verb}-experience")["seen"]
    for who in cast[:2]:
        award = AwardExperience(to=(who,), seen=seen)
        spend = SpendExperience(who=who, buy="a stroke of Fortune", seen=seen)
        game.gm(award if verb == "award" else spend)
    with pytest.raises((Refused, Impossible)):
        game.gm(AwardExperience(to=tuple(cast[1:]), seen=seen))
    assert [game.truth.one(shelves.EXPERIENCE, who).points for who in cast] == [points, points, 3]


def test_the_same_effect_set_twice_is_queried(sitting):
    game, who = in_shadow(sitting, noble())
    ward = SetEffect(name="Ward", kind="ward", owner=who)
    assert [len(game.gm(ward).warnings) for _ in range(2)] == [0, 1]


def test_a_trap_set_in_no_place_stays_where_its_owner_was(sitting):
    """Its Resistance of 4 is a Fatal Wound to one with no Fortune."""
    sheet = noble("Julia", aspect=1, **{"feat points": {"Fortune": 0}})
    game, eric, julia = in_shadow(sitting, noble("Eric"), sheet)
    assert not game.gm(SetEffect(name="Pit", strength=4, owner=eric)).warnings
    move(game, eric, "Avalon")
    game.act(julia, Attempt(words="I cross the yard"))
    assert marked(game, julia) == {"fatal": 1}
    assert game.gm(SetEffect(name="Nobody’s, nowhere")).warnings


def form(game, page, verb):
    forms = parsed(Visitor(game, game.seat()).get(page).text).forms
    return dict(next(f for f in forms if f.action.endswith(f"/do/{verb}")).fields)


def test_the_gms_screens_say_what_they_saw(sitting):
    game, corwin, eric = in_shadow(sitting, printed("corwin"), noble("Eric", aspect=2))
    game.gm(StartProject(who=corwin, name="An army", cost=4))
    assert form(game, "/page/ledger", "judge-code")["seen"] == JudgeCode(who=corwin).stamp_in(
        game.view()
    )
    assert form(game, "/page/projects", "work-on-project")["seen"]
    wound = DealWound(
        who=eric,
        wound="fatal",
        seen=form(game, "/page/form?_verb=deal-wound", "deal-wound")["seen"],
    )
    game.gm(wound)
    game.gm(wound.but(who=corwin))
    with pytest.raises(Refused):
        game.gm(wound)
    blow = Judge(who=corwin, aim="harm someone", target=eric, using="Aspect")
    game.gm(blow)
    again = blow.but(seen=form(game, "/", "judge")["seen"])
    first, second = game.send(None, again), game.send(None, again)
    game.accept(first)
    assert game.table.drafts()[second].is_overtaken
    game.gm(EndFight())
    with pytest.raises(Refused):
        game.gm(EndFight())


def test_a_spell_sent_twice_goes_off_once(sitting):
    game, who = in_shadow(sitting, noble())
    game.gm(SetEffect(name="Fire", kind="hung spell", owner=who))
    first, second = (game.send(who, ReleaseSpell(spell=only(game, "hung spell")[0])) for _ in "12")
    game.accept(first)
    assert game.table.drafts()[second].is_overtaken


def test_the_words_follow_the_gms_calls(sitting):
    game, corwin, luke = in_shadow(sitting, printed("corwin"), noble("Luke"), ground=AMBER)
    blow = Attempt(aim="harm someone", using="Swordplay", target=luke)
    lighter = game.act(corwin, blow, {"wound": "light"})
    assert "fatal" not in lighter.headline + lighter.tellings[luke]
    unhurt = game.act(corwin, blow, {"wound": "none"})
    assert unhurt.tellings == game.act(corwin, blow, {"outcome": "neither"}).tellings
    assert (marked(game, luke), unhurt.tellings[corwin]) == ({}, FAILURE)
    assert told(game.act(luke, Attempt(), {"outcome": "both"}), luke) == SUCCESS


def test_eight_points_wound_even_when_they_are_not_crossed_off(sitting):
    game, corwin = in_shadow(sitting, printed("corwin"))
    game.act(corwin, Attempt(spend=8), {"crossed": "no"})
    assert (marked(game, corwin), left(game, corwin, "Aspect")) == ({"fatal": 1}, 10)


def test_with_their_words_struck_out_a_victim_learns_nothing(sitting):
    game, corwin, luke = in_shadow(
        sitting, printed("corwin"), noble("Luke"), ground=AMBER, tarot=True
    )
    before, story = sorted(game.view(luke).facts.each()), game.story(luke)
    key = game.send(corwin, Attempt(aim="harm someone", using="Swordplay", target=luke))
    game.accept(key, {"rival/spend": "2"}, words={luke: ""})
    assert (marked(game, luke), left(game, luke, "Aspect")) == ({"fatal": 1}, 3)
    # Nor does a later ruling let it out, in its words or beside them.
    game.gm(AdjustPoints(who=luke, attribute="Pattern", change=0))
    game.wait(1)
    assert (sorted(game.view(luke).facts.each()), game.story(luke)) == (before, story)


def test_a_change_of_settings_is_followed_once_though_tiredness_is_withheld(sitting):
    game, who = in_shadow(sitting, noble())
    game.act(who, Attempt(spend=1))
    game.accept(game.send(who, Attempt(spend=4)), words={who: ""})
    game.gm(commands_of(BOOK)["change-settings"](settings=Settings(open_pools=True)))
    game.wait(1)
    assert not BOOK.due(game.view())
    assert "drained" not in " ".join(game.story(who))


@pytest.mark.parametrize(
    ("change", "warnings"),
    [
        ({"aspect": 1, "notes": "A story"}, 0),
        ({"gifts": {"Knack": "Aspect 3, voluntary, trick"}}, 0),
        ({"prince": "no"}, 1),
        ({"gifts": {"Knack": "Aspect 9, price 0"}}, 1),
        ({"gifts": {"Knack": "Aspect 9, adjustment -9"}}, 1),
        ({"pillars": "Pattern 1, Logrus 1"}, 1),
        ({"feat points": "Fortune 0"}, 1),
        ({"limitations": {"Shy": "3 Aspect"}}, 1),
    ],
)
def test_what_is_the_gms_to_grant(sitting, change, warnings):
    before, after = noble(pillars="Pattern 1"), noble(**{"pillars": "Pattern 1"} | change)
    game = sitting("nobles")
    own_price = "gifts" in change and warnings
    assert len(BOOK.needs_granting(before, after, game.view())) == own_price
    game.add(before)
    assert len(BOOK.needs_granting(before, after, game.view())) == warnings


def test_the_kits_ledger_is_made_from_the_true_sheets():
    as_told, true = noble(aspect=1), noble(aspect=2)
    kit = whole_kit(BOOK, [as_told], Settings(), [true])
    (ledger,) = (paper for paper in kit if "ledger" in paper.title)
    assert ledger.blocks[0].tracks[0].label == "Aspect 2"


def test_a_draft_that_waits_with_the_earlier_kind_of_stamp_still_holds(sitting):
    game, who = in_shadow(sitting, noble())
    assert game.gm(Judge(who=who, seen="4f0c1d9ab2e7")).tellings
