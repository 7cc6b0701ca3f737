"""The shared Trump calls, by the RGB System's rules."""

import json

import pytest

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import Accept, ShowCard, SwitchAttribute
from kolvir.books.rgb.play.concentration import HoldInMind, StopConcentration
from kolvir.books.rgb.play.gm_commands import RecordWounds
from kolvir.books.rgb.play.shelves import FIGHTS, FOCUSES, HANDS, Focus
from kolvir.books.rgb.play.timed_powers import Conjure, DrawTrump, SendToShadow
from kolvir.books.rgb.play.trumps import CallByTrump, Jam, Spy
from kolvir.core.time import PLACES, place_of
from kolvir.features.trumps.contacts import CONTACTS
from kolvir.features.trumps.decks import deck_of
from kolvir.table.registry import commands_of
from tests.rgb.casting import PSYCHE, STRENGTH, character, held, prompts, seat, wounds

ADVANCED = {"powers": ["Advanced Trump"]}


def do(game, sender, verb, /, calls=None, **fields):
    command = commands_of(game.book)[verb].model_validate(fields)
    return game.act(sender, command, calls) if sender else game.gm(command, calls)


def connect(game, caller, called):
    do(game, caller, "trump-call", to=called)
    do(game, called, "answer-trump")


def stages(game):
    return [contact.stage for contact in game.truth.all(CONTACTS).values()]


def deck(game, who):
    return [card.name for card in deck_of(game.book, game.view(who)).values()]


def heard(game, who):
    return [event.words for event in game.table.story(who, None) if event.kind == "said"]


def store(game, monkeypatch, write):
    """Leaves facts as the first release stored them."""
    with monkeypatch.context() as patch:
        patch.setattr(RecordWounds, "decide", lambda self, draft: write(draft))
        game.gm(RecordWounds(who=next(iter(game.truth.all(HANDS)))))


def test_a_sheet_that_lists_cards_holds_those_alone(game):
    a = game.add(character("A", trumps=["b", "Arden"]))
    b, c = game.add(character("B")), game.add(character("C", trumps=["Everyone"]))
    assert (deck(game, a), deck(game, b)) == (["B", "Arden"], ["A", "C"])
    do(game, None, "set-usual-deck", has_family=False)
    assert (deck(game, b), deck(game, c)) == ([], ["A", "B"])
    for call in (CallByTrump(who=c), commands_of(game.book)["trump-call"](to=c)):
        with pytest.raises(Refused):
            game.act(a, call)


def test_a_stored_character_with_no_cards_has_none_until_the_gm_says(game, monkeypatch):
    a, _ = seat(game, "Blue 1", "Blue 2")

    def write(draft):
        old = game.truth.need(HANDS, a).model_dump(mode="json", exclude={"takes_usual_deck"})
        draft.store(a, HANDS.name, a, json.dumps(old))

    store(game, monkeypatch, write)
    assert deck(game, a) == []
    do(game, None, "set-usual-deck")
    assert deck(game, a) == ["B"]


def test_a_drawn_card_joins_the_deck_is_taken_and_can_be_drawn_again(game):
    a = game.add(character("A", powers=["Trump"], trumps=["C"]))
    b, _ = game.add(character("B")), game.add(character("C"))
    for _ in range(2):
        game.act(a, DrawTrump(subject="B"))
        assert deck(game, a) == ["C"]
        game.wait(30 * 60)
        assert deck(game, a) == ["B", "C"]
        do(game, None, "take-trump", of=b, who=[a])


def test_a_card_of_a_place_leads_there_by_its_name_and_can_be_taken(game):
    a = game.add(character("A", trumps=["arden", "Rebma", "Ygg"]))
    do(game, None, "add-place", name="Arden")
    arden, rebma, ygg = deck_of(game.book, game.view(a))
    trips = ((arden, None, "Arden"), (rebma, None, "Arden"), (rebma, {"works": "yes"}, "Rebma"))
    for card, calls, place in trips:
        do(game, a, "trump-to", calls, to=card)
        assert place_of(game.truth, a).name == place
    for subject in (*game.truth.all(PLACES), ygg):
        do(game, None, "take-trump", of=subject, who=[a])
    assert deck(game, a) == []


@pytest.mark.parametrize(
    ("powers", "cards", "knows"),
    [(["Trump"], ["Ada"], True), (["Trump"], ["Arden"], False), (["Pattern"], ["Ada"], False)],
)
def test_only_an_artist_with_their_card_knows_the_caller(game, powers, cards, knows):
    a, b = game.add(character("Ada")), game.add(character("B", powers=powers, trumps=cards))
    assert ("Ada" in do(game, a, "trump-call", to=b).tellings[b]) == knows


@pytest.mark.parametrize("busy", ["conjuring", "spying", "travelling"])
def test_one_who_is_busy_neither_feels_a_call_nor_makes_one(game, busy):
    a, b, c = seat(game, *["Blue 1"] * 3, powers=["Conjuration", "Advanced Trump"])
    if busy == "travelling":
        game.gm(SendToShadow(party=(b,), to="Avalon"))
    else:
        game.act(b, Conjure(thing="Rope") if busy == "conjuring" else Spy(who=c))
    unfelt, felt = (do(game, who, "trump-call", to=to) for who, to in ((a, b), (c, a)))
    assert unfelt.tellings == {a: felt.tellings[c].replace("of A", "of B")}
    assert prompts(game, b, "trump-call") == []


def test_going_into_the_shadow_box_ends_a_call(game):
    a, b = seat(game, "Blue 1", "Blue 2")
    connect(game, a, b)
    game.gm(SendToShadow(party=(b,), to="Avalon"))
    assert stages(game) == []


@pytest.mark.parametrize(
    ("ours", "theirs", "guarded", "helped", "stage"),
    [
        ("Green 8", "Green 5", False, False, "open"),
        ("Green 5", "Green 8", False, False, "blocked"),
        ("Green 5", "Green 8", False, True, "open"),
        ("Red 9", "Blue 2", True, False, "blocked"),
    ],
)
def test_forcing_goes_by_psyche_and_hurts_nobody(game, ours, theirs, guarded, helped, stage):
    a, b, c = seat(game, ours, theirs, "Green 1", powers=["Pattern"])
    if guarded:
        game.act(b, HoldInMind(power="Pattern"))
    hands = game.truth.all(HANDS)
    do(game, a, "trump-call", to=b)
    do(game, b, "block-trump")
    do(game, a, "force-trump", helpers=[c] * helped)
    assert (stages(game), game.truth.all(HANDS)) == ([stage], hands)


def test_an_attack_is_a_psyche_challenge_across_shadow_that_ends_with_the_call(game):
    a, b = seat(game, "Green 8", "Green 5")
    game.gm(SendToShadow(party=(b,), to="Avalon", minutes=0))
    connect(game, a, b)
    do(game, a, "attack-by-trump")
    (fight,) = game.truth.all(FIGHTS)
    assert game.act(b, Accept(fight=fight)).warnings == ()
    assert (wounds(game, b), held(game, b, PSYCHE)) == ((0, 1), "Green 8")
    with pytest.raises(Refused):
        game.act(b, SwitchAttribute(fight=fight, to=STRENGTH))
    do(game, b, "end-trump")
    with pytest.raises(Refused):
        game.act(a, ShowCard(fight=fight))


def test_with_real_cards_the_gm_rules_on_the_attack(sitting):
    game = sitting("rgb")
    a, b = seat(game, "Red 2", "Blue 5")
    connect(game, a, b)
    do(game, a, "attack-by-trump")
    assert (wounds(game, b), game.truth.all(FIGHTS)) == ((0, 2), {})


def test_each_trick_is_offered_once_and_only_to_advanced_trump(game):
    a, b = game.add(character("A", **ADVANCED)), game.add(character("B", powers=["Trump"]))
    verbs = ("trump-call", "listen-in", "jam-trumps", "call-by-trump", "spy", "jam", "paint-trump")
    assert {prompt.verb for prompt in prompts(game, a, *verbs)} == set(verbs[:3])
    assert {prompt.verb for prompt in prompts(game, b, *verbs)} == set(verbs[:1])
    do(game, a, "listen-in", on=b)
    assert [prompt.verb for prompt in prompts(game, a, "let-go", "lower-trump")] == ["let-go"]


@pytest.mark.parametrize("how", ["released", "shared", "stored"])
def test_a_spy_hears_a_call_until_a_wound_breaks_their_concentration(game, monkeypatch, how):
    a, b, c = seat(game, *["Blue 1"] * 3, **ADVANCED)
    if how == "stored":
        store(game, monkeypatch, lambda d: d.keep_own(FOCUSES, Focus(kind="spying", on=(b,)), c))
    connect(game, a, b)
    if how == "released":
        game.act(c, Spy(who=b))
    elif how == "shared":
        do(game, c, "listen-in", on=b)
    do(game, a, "say", words="Tonight.")
    game.gm(RecordWounds(who=c))
    do(game, a, "say", words="No, at dawn.")
    assert heard(game, c) == ["Tonight."]


def test_a_spy_whom_the_gm_foils_hears_nothing_and_is_not_told(game):
    a, b, c = seat(game, *["Blue 1"] * 3, **ADVANCED)
    do(game, c, "listen-in", {"works": "no"}, on=b)
    connect(game, a, b)
    do(game, a, "say", words="Tonight.")
    assert (heard(game, c), game.view(c).facts.need(FOCUSES, c).on) == ([], (b,))


@pytest.mark.parametrize("how", ["released", "shared", "stored"])
def test_a_jam_on_two_silences_both_until_it_is_ended(game, monkeypatch, how):
    a, b, c, d = seat(game, *["Blue 1"] * 4, **ADVANCED)
    if how == "stored":
        jam = Focus(kind="jamming", on=(b, c))
        store(game, monkeypatch, lambda draft: draft.keep_own(FOCUSES, jam, d))
    elif how == "released":
        connect(game, a, b)
        game.act(d, Jam(who=(b, c)))
    else:
        connect(game, a, b)
        for who in (b, c):
            do(game, d, "jam-trumps", on=who)
    assert stages(game) == []
    game.act(a, CallByTrump(who=b))
    game.act(c, CallByTrump(who=a))
    assert stages(game) == ["unfelt", "unfelt"]
    game.gm(StopConcentration(who=d))
    game.act(a, CallByTrump(who=b))
    do(game, b, "answer-trump")
    assert sorted(stages(game)) == ["open", "unfelt"]
