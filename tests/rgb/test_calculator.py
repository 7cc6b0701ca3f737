"""The calculator, and that it, the phones, the GM's contest and `kolvir duel` give one result."""

import re

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from kolvir.books.rgb import BOOK
from kolvir.books.rgb.duel import DuelOptions
from kolvir.books.rgb.play.challenges import Accept, Challenge, Join, ShowCard
from kolvir.books.rgb.play.concentration import HoldInMind
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.shelves import CONTESTS, FIGHTS, VICTORIES
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.items import Bonus, Item
from kolvir.books.rgb.rules.wounds import Wounds
from kolvir.books.rgb.screens import calculator
from kolvir.books.rgb.screens.calculator import answer
from kolvir.books.rgb.settings import Settings
from kolvir.core.cast import Member
from kolvir.core.drafts import Draft
from kolvir.features.cast.sheet_updates import enrol, save_sheet
from tests.rgb.casting import ENDURANCE, EVERY_CARD, PSYCHE, WARFARE, character

BLUE_3_AND_7 = {"a-card": "Blue 3", "b-card": "Blue 7"}


@pytest.mark.parametrize(
    ("typed", "victor", "damage", "track"),
    [
        ({"a-endurance": "Red 2", "b-endurance": "Green 8"}, "a", 1, "physical"),
        ({"attribute": "endurance"}, "b", 1, "physical"),
        ({"a-rating": "5"}, "a", 1, "physical"),
        ({"a-bands": "1", "a-skill": "yes"}, "a", 2, "physical"),
        ({"b-wounds": "1"}, "a", 1, "physical"),
        ({"switching": "b", "attribute": "psyche"}, "a", 1, "mental"),
        ({"a-helpers": "blue 8, Blue Joker"}, "a1", 1, "physical"),
        # Green 2 leads, +1 for the Blue 3, against Blue 7.
        ({"a-helpers": "Blue 2 skill"}, "a1", 1, "physical"),
        # Red 4 with two wounds is Green: one band above Blue, not two.
        ({"a-helpers": "Red 4 2 wounds"}, "a1", 1, "physical"),
        ({"a-helpers": "Blue 2 +2"}, "a1", 1, "physical"),
    ],
)
def test_the_calculator(typed, victor, damage, track):
    found = answer(BLUE_3_AND_7 | typed)
    outcome = found.outcome
    winner, loser = outcome.main(outcome.winner), outcome.main(1 - outcome.winner)
    assert (winner.who, outcome.damage, outcome.track) == (victor, damage, track)
    assert re.search(f"{winner.name}.*{loser.name}.*{damage} {track}", found.verdict)


def test_it_says_which_card_each_takes():
    found = answer(BLUE_3_AND_7 | {"attribute": "endurance"})
    assert re.search("Attacker[^,.]*Blue 7.*Defender[^,.]*Blue 3", found.verdict)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ({"b-card": ""}, "card"),
        ({}, "Endurance"),
        ({"a-helpers": "Green King"}, "Green King"),
        ({"a-helpers": "Green"}, "rating"),
    ],
)
def test_it_names_what_is_missing_or_wrong(typed, names):
    found = answer(BLUE_3_AND_7 | typed)
    assert found.outcome is None
    assert names in found.verdict


@pytest.mark.parametrize(
    ("helper", "plays"),
    [
        # Green 4 + 2 + 2 leads, and the Blue 2 adds 1.
        ({"a-helpers": "Green 4 +2 +2"}, "Green 9"),
        ({"a1-card": "Green 4", "a1-rating": "4"}, "Green 9"),
        ({"a-helpers": "Blue 5 +1 band"}, "Green 6"),
        ({"a1-card": "Blue 5", "a1-bands": "1"}, "Green 6"),
        # The wound makes the helper Blue 0, so the Blue 2 leads and is lifted a band.
        ({"a-helpers": "Blue 5, 1 wound"}, "Green 2"),
        ({"a-helpers": "Blue 5 wounded"}, "Green 2"),
        ({"a7-card": "Blue 5", "a7-wounds": "1"}, "Green 2"),
        ({"a1-card": "Green 4", "a1-word": "yes", "a1-rating": "-2"}, "Green 4"),
        ({"a1-card": "Green 4", "a-helpers": "White 1 and White 2"}, "Green 7"),
    ],
)
def test_a_helper_has_every_modifier(helper, plays):
    cards = {"a-card": "Blue 2", "b-card": "Red 8"}
    assert str(answer(cards | helper).outcome.last.plays[0]) == plays


def test_two_bonuses_of_a_helper_win_it():
    found = answer({"a-card": "Blue 2", "a-helpers": "Green 4 +2 +2", "b-card": "Green 8"})
    assert found.outcome.winner == 0


@pytest.mark.parametrize(
    "helper",
    [
        {"a-helpers": "Green 5", "a-endurance": "Blue 4", "a-endurance-rating": "3"},
        {"a1-card": "Green 5", "a1-endurance": "Blue 4", "a1-endurance-rating": "3"},
    ],
)
def test_a_helper_who_leads_takes_the_endurance_test_with_their_items(helper):
    typed = {"a-card": "Blue 2", "b-card": "Green 6", "b-endurance": "Blue 5"} | helper
    found = answer(typed)
    assert (found.tied, found.outcome.winner) == (("a1", "b"), 0)
    assert list(map(str, found.outcome.last.plays)) == ["Blue 7", "Blue 5"]
    assert calculator.context(None, typed)["typed"]["a1-endurance-rating"] == "3"


def test_the_leaders_endurance_is_asked_for_and_nobody_elses_will_do():
    typed = {"a-card": "Blue 2", "a1-card": "Green 5", "b-card": "Green 6"}
    found = answer(typed | {"a-endurance": "Red 9", "b-endurance": "Blue 5"})
    assert (found.tied, found.outcome) == (("a1", "b"), None)


def test_a_modifier_with_no_card_before_it_is_explained():
    typed = {"a-card": "Blue 2", "b-card": "Blue 3", "a-helpers": "1 wound, Blue 5"}
    assert "1 wound" in calculator.context(None, typed)["answer"].verdict


def person(card, endurance="Blue 1", items=(), wounds=0, skill=False, word=False, mind=None):
    return locals()


# Few bands and ratings, so that ties and sums of ten are common.
cards = st.sampled_from(["Green 3", "Green 5", "Green 7", "Blue 5"]) | st.sampled_from(EVERY_CARD)
bonuses = st.tuples(st.booleans(), st.sampled_from([-5, -1, 1, 2]), st.booleans())
people = st.builds(
    person,
    card=cards,
    endurance=cards,
    items=st.lists(bonuses, max_size=3),
    wounds=st.sampled_from([0, 0, 1, 2]),
    skill=st.booleans(),
    word=st.booleans(),
    mind=st.sampled_from([None, None, None, "Pattern", "Trump"]),
)
WORDS = dict(zip(Attribute, ("Ashkel", "Brakka", "Hesper", "Skerrin"), strict=True))


def bonuses_of(one, attribute):
    return [
        Bonus(ENDURANCE if in_reserve else attribute, size, in_bands)
        for in_reserve, size, in_bands in one["items"]
    ]


def sheet_of(name, one, attribute):
    # Listed against the alphabet, since the table keeps items by name.
    items = [Item(name="ZYX"[n], effect=str(b)) for n, b in enumerate(bonuses_of(one, attribute))]
    return character(
        name,
        **{"endurance": one["endurance"], attribute.value: one["card"]},
        items=items,
        wounds=Wounds(physical=one["wounds"]),
        skills=["Guile"],
        powers=["Pattern", "Trump", "Power Words"],
    )


def by_calculator(attribute, cast):
    typed = {"attribute": attribute.value}
    for name, one in cast.items():
        fields = {key: one[key] for key in ("card", "endurance", "wounds", "skill", "word", "mind")}
        for bonus in bonuses_of(one, attribute):
            field = "" if bonus.attribute is attribute else "endurance-"
            field += "bands" if bonus.bands else "rating"
            fields[field] = fields.get(field, 0) + bonus.size
        typed |= {f"{name}-{field}": str(value) for field, value in fields.items() if value}
    outcome = answer(typed).outcome
    if outcome.winner is None:
        return None, 0, False
    return outcome.main(1 - outcome.winner).who, outcome.damage, outcome.last.swaps


def at_a_table(attribute, cast, calls=None):
    """One draft in which the whole scene is played, which is quicker than a stored campaign."""
    draft = Draft(BOOK, {}, seed="", now=0, calls=calls)
    for name, one in cast.items():
        enrol(draft, name, Member(name=name))
        save_sheet(draft, name, *[sheet_of(name, one, attribute)] * 2)
        if one["mind"]:
            play(draft, name, HoldInMind(power=one["mind"]))
    return draft


def play(draft, who, command):
    draft.actor = who
    command.decide(draft)


def result(draft):
    for key, record in draft.truth.all(CONTESTS).items():
        victory = draft.truth.get(VICTORIES, key)
        return record.loser or None, victory.dealt if victory else 0, record.swap is not None
    return None, 0, False


def by_phone(attribute, cast):
    draft = at_a_table(attribute, cast)

    def card(name):
        one = cast[name]
        return {"skill": "Guile" * one["skill"], "word": WORDS[attribute] * one["word"]}

    play(draft, "a", Challenge(who="b", attribute=attribute, wait=True))
    (fight,) = draft.truth.all(FIGHTS)
    for helper in (name for name in cast if name[1:]):
        play(draft, helper, Join(who=helper[0], **card(helper)))
    play(draft, "b", Accept(fight=fight, **card("b")))
    play(draft, "a", ShowCard(fight=fight, **card("a")))
    return result(draft)


def by_the_gm(attribute, cast):
    calls = {f"{key}-{name}": "0" for name in cast for key in ("skill", "word") if cast[name][key]}
    draft = at_a_table(attribute, cast, calls)
    ours, theirs = ([name for name in cast if name[0] == side and name[1:]] for side in "ab")
    helpers = {"first_helpers": ours, "second_helpers": theirs}
    play(draft, "", RuleContest(first="a", second="b", attribute=attribute, **helpers))
    loser, _, swapped = result(draft)
    dealt = next((int(call.value) for call in draft.calls if call.key == "wounds"), 0)
    return loser, dealt, swapped


@settings(max_examples=120)
@given(st.sampled_from(Attribute), *[st.lists(people, min_size=1, max_size=3)] * 2)
@example(PSYCHE, [person("Red 9")], [person("Black 1"), person("Blue 2", mind="Pattern")])
def test_the_calculator_the_phones_and_the_gm_agree(attribute, first, second):
    sides = {"a": first, "b": second}
    cast = {f"{side}{n or ''}": one for side in sides for n, one in enumerate(sides[side])}
    assert by_calculator(attribute, cast) == by_phone(attribute, cast) == by_the_gm(attribute, cast)


@settings(max_examples=120)
@given(st.sampled_from(Attribute), people, people)
@example(WARFARE, person("Blue 3", items=[(False, -5, False), (False, 2, False)]), person("Blue 1"))
@example(WARFARE, person("Red 3", items=[(False, 1, True), (False, -1, True)]), person("Red 1"))
def test_a_duel_of_two_sheets_agrees_with_them(attribute, a, b):
    cast = {"a": a | {"word": False}, "b": b | {"word": False}}
    options = {f"{key}_{name}": cast[name][key] for name in cast for key in ("skill", "mind")}
    sheets = (sheet_of(name, one, attribute) for name, one in cast.items())
    verdict = BOOK.duel(*sheets, DuelOptions(arena=attribute, **options), Settings())
    loser = {"a": "b", "b": "a", None: None}[verdict.winner]
    said = loser, verdict.details["damage"], any("They swap" in step for step in verdict.why)
    assert said == by_calculator(attribute, cast) == by_phone(attribute, cast)
