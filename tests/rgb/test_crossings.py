"""Two GMs at one desk, stale screens, overtaken requests, and those who cannot act."""

import pytest

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import Accept, Challenge, Join, ShowCard, SwitchAttribute
from kolvir.books.rgb.play.concentration import HoldInMind, LetGo
from kolvir.books.rgb.play.gm_commands import Announce, RecordWounds, SetFate
from kolvir.books.rgb.play.gm_contests import PitPowers, RuleContest
from kolvir.books.rgb.play.items import MoveItem
from kolvir.books.rgb.play.shelves import ANNOUNCEMENT, BELONGINGS, FIGHTS, TIMERS
from kolvir.books.rgb.play.sorcery import CastSpell, LooseSpell
from kolvir.books.rgb.play.timed_powers import AutoShift, Conjure, SendToShadow, WalkShadow
from kolvir.books.rgb.play.timers import FinishTimer
from kolvir.books.rgb.play.trumps import CallByTrump, Jam
from kolvir.books.rgb.play.victories import ChooseFate, PullBlow
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.wounds import Wounds
from kolvir.core.forms import read_form
from kolvir.features.cast.recasting import Recast
from kolvir.features.queue.commands import TICKETS, CallGm
from kolvir.features.talk.scene_commands import BringIn, OpenScene
from kolvir.features.talk.scenes import SCENES
from kolvir.features.talk.speech import Say
from kolvir.table.registry import commands_of
from kolvir.web.renderer import PageRenderer
from kolvir.web.ui import Query
from kolvir.web.viewer import viewer_of
from tests.rgb.casting import (
    PSYCHE,
    character,
    duel,
    fight_between,
    held,
    known,
    seat,
    victory,
    wounds,
)
from tests.visiting import parsed


def forms(game, who=None, **query):
    viewer = viewer_of(game.seat_object(game.seat(who)), "")
    html = "".join(PageRenderer(viewer, "home", Query(query)).panels.pieces(viewer))
    return [form for form in parsed(html).forms if "/do/" in form.action]


def button(game, verb, who=None, **query):
    """What the first such button on a seat's screen would send."""
    form = next(form for form in forms(game, who, **query) if form.action.endswith(f"/{verb}"))
    return read_form(commands_of(game.book)[verb], {name: [word] for name, word in form.fields})


def assert_refused(game, command, who=None):
    before = game.table.state.world
    with pytest.raises(Refused):
        game.send(who, command)
    assert game.table.state.world == before


def assert_overtaken(game, key):
    proposal = game.table.drafts()[key]
    assert proposal.is_overtaken
    assert proposal.ruling.changes == ()


def test_the_desks_empty_box_is_refused_but_the_released_take_down_works(game):
    seat(game, "Green 8")
    game.gm(Announce(text="Supper"))
    assert_refused(game, button(game, "announce"))
    game.gm(read_form(Announce, {"text": [""]}))
    assert game.truth.get(ANNOUNCEMENT) is None


@pytest.mark.parametrize(
    "verb",
    [
        "finish-timer",
        "extend-timer",
        "cancel-timer",
        "count-round",
        "record-wounds",
        "close-call",
        "move-item",
        "stop-concentration",
        "stop-fight",
        "take-down-announcement",
    ],
)
def test_two_gms_who_tap_one_button_do_it_once(game, verb):
    hurt = character("Ansel", wounds=Wounds(mental=2), items=[Item(name="Axe")])
    a, b = game.add(hurt), game.add(character("Brisa", powers=["Sorcery"]))
    game.act(b, CastSpell(spell="Far Step"))
    game.act(a, Challenge(who=b))
    game.act(a, CallGm())
    game.gm(Announce(text="Supper"))
    if verb == "cancel-timer":
        game.wait(60)
    command = button(game, verb, find="Ansel")
    game.gm(command)
    assert_refused(game, command)


def test_heal_now_in_the_list_heals_one_wound_for_each_look(game):
    (a,) = seat(game, "Blue 1", wounds=Wounds(physical=2))
    command = button(game, "finish-timer")
    game.gm(command)
    assert_refused(game, command)
    assert wounds(game, a) == (1, 0)
    game.gm(button(game, "finish-timer"))
    assert wounds(game, a) == (0, 0)


def test_deal_them_at_the_desk_deals_only_the_missing_ratings(game):
    a, b = seat(game, "Green 8", "Green")
    assert game.gm(button(game, "deal-ratings")).tellings.keys() == {b}
    assert held(game, a) == "Green 8"


def test_end_it_at_the_desk_is_no_move_of_the_challengers(game):
    a, b = seat(game, "Green 8", "Green 5")
    game.act(a, Challenge(who=b))
    assert not [form for form in forms(game) if form.action.endswith("/break-off")]
    assert "GM" in game.gm(button(game, "stop-fight")).tellings[b]


def test_a_form_that_does_not_say_what_it_saw_acts_on_what_is_there(game):
    (a,) = seat(game, "Blue 1", wounds=Wounds(physical=2))
    for _ in range(2):
        game.gm(FinishTimer(timer=f"{a}/physical"))
    assert wounds(game, a) == (0, 0)


def test_an_old_screen_does_not_undo_what_has_happened_since(game):
    a = game.add(character("Ansel", kind="Human", items=[Item(name="Axe")]))
    (axe,) = game.truth.all(BELONGINGS)
    game.act(a, CallGm(about="A duel"))
    game.gm(Announce(text="Supper"))
    game.gm(MoveItem(item=axe))
    game.gm(RecordWounds(who=a))
    verbs = "close-call", "take-down-announcement", "move-item", "set-fate"
    stale = [button(game, verb) for verb in verbs]
    game.act(a, CallGm(about="A fire"))
    game.gm(Announce(text="Fire drill"))
    game.gm(MoveItem(item=axe, custody="destroyed"))
    game.gm(SetFate(who=a, fate="dead"))
    for command in stale:
        assert_refused(game, command)


@pytest.mark.parametrize("verb", ["show-card", "switch-attribute"])
def test_a_move_for_one_round_is_not_taken_for_the_next(game, verb):
    a, b = seat(game, "Red 3", "Green 8")
    duel(game, a, b)
    stale = button(game, verb, a)
    game.act(b, SwitchAttribute(fight=fight_between(game, a, b), to="endurance"))
    assert_refused(game, stale, a)


@pytest.mark.parametrize("then", ["spare", "hold back", "heal", "shift", "carry off", "gm"])
def test_a_killing_that_is_overtaken_cannot_be_done(game, then):
    a, b = seat(game, "Red 2", "White 8", powers=["Shape-Shifting"])
    duel(game, a, b)
    won = victory(game, a)
    key = game.send(a, ChooseFate(victory=won, fate="dead"))
    {
        "spare": lambda: game.act(a, ChooseFate(victory=won, fate="unconscious")),
        "hold back": lambda: game.act(a, PullBlow(victory=won, wounds=1)),
        "heal": lambda: game.wait(240 * 60),
        "shift": lambda: game.act(b, AutoShift(), {"rally": "no"}),
        "carry off": lambda: game.gm(SendToShadow(party=(b,), to="Avalon")),
        "gm": lambda: game.gm(SetFate(who=b, fate="unconscious")),
    }[then]()
    assert_overtaken(game, key)


def test_one_gms_killing_is_overtaken_by_anothers_mercy(game):
    (a,) = seat(game, "White 2", kind="Human")
    game.gm(RecordWounds(who=a))
    key = game.send(None, SetFate(who=a, fate="dead"))
    game.gm(SetFate(who=a, fate="unconscious"))
    assert_overtaken(game, key)


def test_an_auto_shift_that_waited_does_not_raise_the_dead(game):
    (a,) = seat(game, "Blue 2", powers=["Shape-Shifting"])
    key = game.send(a, AutoShift())
    game.gm(SetFate(who=a, fate="dead"))
    assert_overtaken(game, key)


@pytest.mark.parametrize("then", [HoldInMind(power="Pattern"), CastSpell(spell="Cold Fire")])
def test_a_ruling_on_one_spell_is_not_taken_for_what_follows_it(game, then):
    (a,) = seat(game, "Blue 2", powers=["Sorcery", "Pattern"])
    game.act(a, CastSpell(spell="Witchlight"))
    key = game.send(None, LooseSpell(caster=a))
    game.act(a, LetGo())
    game.act(a, then)
    assert_overtaken(game, key)


@pytest.mark.parametrize("state", ["unconscious", "bound to answer one question", "insane", "dead"])
def test_one_who_cannot_act_is_offered_no_move_and_can_call_a_gm(game, state):
    a, b = seat(game, "Blue 2", "Blue 3", powers=["Conjuration", "Pattern"])
    waiting = game.send(a, Conjure(thing="Sabre"))
    game.gm(SetFate(who=a, fate=state))
    game.accept(waiting)
    assert game.truth.all(TIMERS) == {}
    game.act(b, Challenge(who=a))
    offered = {form.action.rpartition("/")[2] for form in forms(game, a)}
    assert offered & {kind.verb() for kind in game.book.commands()} == {"break-off"}
    assert "call-gm" in offered
    assert_refused(game, Accept(fight=fight_between(game, a, b)), a)
    game.act(a, CallGm())
    assert a in game.truth.all(TICKETS)


@pytest.mark.parametrize("out", ["dead", "retired", "shifted"])
def test_one_who_cannot_act_neither_fights_nor_helps_nor_hears(game, out):
    powers = ["Sorcery", "Pattern", "Shape-Shifting"]
    a, b, c = seat(game, "Red 9", "Blue 3", "Green 1", powers=powers, trumps=["everyone"])
    commands = [
        RuleContest(first=a, second=b),
        RuleContest(first=b, second=a),
        PitPowers(first=a, first_power="Pattern", second=b, second_power="Pattern"),
    ]
    keys = [game.send(None, command) for command in commands]
    helped = game.send(None, RuleContest(first=b, second=c, first_helpers=(a,)))
    if out == "shifted":
        game.act(a, AutoShift())
    else:
        game.gm(SetFate(who=a, fate=out) if out == "dead" else Recast(who=a, retired=True))
    for key in keys:
        ruling = game.accept(key)
        assert (bool(ruling.warnings), ruling.changes) == (True, ())
    game.accept(helped)
    assert (wounds(game, b), wounds(game, c)) == ((1, 0), (0, 0))
    if out != "retired":
        assert a not in game.act(c, CallByTrump(who=a)).tellings
        assert a not in game.act(c, CastSpell(spell="Leaden Limbs", target=a)).tellings


def test_a_helper_who_has_retired_drops_out_and_a_jam_of_theirs_lifts(game):
    fields = {"powers": ["Advanced Trump"], "trumps": ["everyone"]}
    a, b, c, d = seat(game, "Green 8", "Green 5", "Red 9", "Red 1", **fields)
    game.act(a, Challenge(who=b, attribute=PSYCHE, wait=True))
    fight = fight_between(game, a, b)
    game.act(b, Accept(fight=fight))
    game.act(c, Join(who=b))
    game.act(d, Jam(who=(a,)))
    for who in (c, d):
        game.gm(Recast(who=who, retired=True))
    game.act(a, ShowCard(fight=fight))
    assert (wounds(game, b), held(game, b, PSYCHE)) == ((0, 1), "Green 8")
    assert game.truth.need(FIGHTS, fight).members == (a, b)
    assert b in game.act(a, CallByTrump(who=b)).tellings


def test_a_phone_does_not_ask_again_for_a_move_that_waits_for_a_gm(game):
    a, b = seat(game, "Green 8", "Green 5")
    game.gm(SendToShadow(party=(b,), to="Avalon", minutes=0))
    game.act(a, Challenge(who=b))
    game.send(b, button(game, "accept", b))
    offered = {form.action.rpartition("/")[2] for form in forms(game, b)}
    assert offered & {"accept", "switch-attribute", "break-off"} == {"break-off"}


@pytest.mark.parametrize(
    "typed", ["jul bill", "Julian v. Bill Roth", "julian, roth", "Julian attacks {code}"]
)
def test_two_names_at_the_desk_make_a_contest(game, typed):
    roth = character("Bill Roth", "Green 5")
    julian, bill = game.add(character("Julian", "Green 8")), game.add(roth)
    command = button(game, "rule-contest", find=typed.format(code=roth.code))
    assert (command.first, command.second) == (julian, bill)
    game.gm(command)
    assert (held(game, julian), held(game, bill)) == ("Green 5", "Green 8")
    assert wounds(game, bill) == (1, 0)


@pytest.mark.parametrize("typed", ["bill roth", "julian julian", "jul bill", "julian v", "v"])
def test_names_that_are_not_two_characters_make_no_contest(game, typed):
    for name in ("Julian", "Julia", "Bill Roth"):
        game.add(character(name))
    assert not [form for form in forms(game, find=typed) if form.action.endswith("/rule-contest")]


@pytest.mark.parametrize("move", ["challenge", "help", "spell"])
def test_what_would_unmask_someone_warns_the_gm_first(game, move):
    a, b, c = seat(game, "Green 8", "Green 5", "Blue 4", powers=["Sorcery"])
    game.gm(OpenScene(who=(b, c)))
    (scene,) = game.truth.all(SCENES)
    game.gm(BringIn(scene=scene, who=(a,), alias="Flora"))
    game.act(b, Challenge(who=c))
    before = known(game, b)
    command = {
        "challenge": Challenge(who=b),
        "help": Join(who=c),
        "spell": CastSpell(spell="Cold Fire", target=b),
    }[move]
    game.send(a, command)
    (proposal,) = game.table.drafts().values()
    assert any("Flora" in warning for warning in proposal.ruling.warnings)
    assert known(game, b) == before


def test_a_late_answer_does_not_replay_a_round_that_a_gm_has_ruled_on(game):
    a, b, c = seat(game, "Blue 4", "Green 3", "Black 1", skills=["Fencing"])
    game.act(a, Challenge(who=b, skill="Fencing"))
    game.act(c, Join(who=a))
    late = Accept(fight=fight_between(game, a, b))
    game.gm(button(game, "rule-contest"))
    # The skill makes Green 4, and the helper Green 5.
    assert "Green 5" in game.story(a)[-1]
    assert_refused(game, late, b)
    assert (wounds(game, a), wounds(game, b)) == ((0, 0), (1, 0))


def test_a_gms_draft_does_not_replay_a_round_that_the_phones_have_played(game):
    a, b = seat(game, "Blue 4", "Green 3")
    game.act(a, Challenge(who=b))
    game.send(None, button(game, "rule-contest"))
    (key,) = game.table.drafts()
    game.act(b, Accept(fight=fight_between(game, a, b)))
    assert_overtaken(game, key)
    assert wounds(game, a) == (1, 0)


@pytest.mark.parametrize("minutes", [0, 15])
def test_travellers_hear_each_other_and_not_the_scene_that_they_left(game, minutes):
    a, b, c, d = seat(game, "Green 8", "Green 5", "Green 4", "Green 1")
    game.gm(OpenScene(who=(a, b, c, d)))
    game.gm(SendToShadow(party=(a, b), to="Avalon", minutes=minutes))
    game.act(a, Say(words="Ride hard"))
    game.act(c, Say(words="Bar the gate"))
    heard = [[w in known(game, who) for w in ("Ride hard", "Bar the gate")] for who in (b, d)]
    assert heard == [[True, False], [False, True]]


def test_someone_lost_in_an_auto_shift_hears_no_more_of_the_scene(game):
    a, b = seat(game, "Green 8", "Green 5", powers=["Shape-Shifting"])
    game.gm(OpenScene(who=(a, b)))
    game.act(a, AutoShift())
    game.act(b, Say(words="Bar the gate"))
    assert "Bar the gate" not in known(game, a)


def test_a_companion_who_has_started_a_fight_meanwhile_stays_behind(game):
    a, b, c = seat(game, "Green 8", "Green 5", "Green 4", powers=["Pattern"])
    game.send(a, WalkShadow(to="Avalon", company=(b,)))
    duel(game, b, c)
    (proposal,) = game.table.drafts().values()
    assert proposal.ruling.warnings
    assert not [change for change in proposal.ruling.changes if change.shelf == FIGHTS.name]
