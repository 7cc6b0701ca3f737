"""Design for Living, a case for each thing that it says of an outcome.

A case is: my move, my gaps, the foe's move, the circumstances, then the harm to me and to the
foe (0 none, 1 a scratch, 2 a wound, 3 serious, 4 grave), and what else my move brings.
"""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves import feigns
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import MOVES, Combatant, clash, question
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import If, Move, Then

EVEN, CLOSE, AHEAD, BEHIND, ALL = [0], [-1, 0, 1], [2, 3], [-3, -2], range(-3, 4)

# fmt: off
WARFARE = [
    ("pure defensive", CLOSE, "all-out attack", "", 0, 0, None),
    ("pure defensive", [-2], "advance", "", 1, 0, None),
    ("pure defensive", [-2], "fight", "", 0, 0, None),
    ("pure defensive", [-3], "fight", "", 2, 0, None),
    ("pure defensive", [2], "fight", "", 0, 1, None),
    ("pure defensive", [3], "fight", "", 0, 2, None),
    ("pure defensive", ALL, "hasty armour", "", 0, 0, None),
    ("measured retreat", [-1, 0, 1, 2], "advance", "", 0, 2, None),
    ("measured retreat", [3], "advance", "", 0, 3, None),
    ("measured retreat", [-2], "advance", "", 1, 0, None),
    ("measured retreat", [-3], "advance", "", 3, 0, None),
    ("measured retreat", ALL, "fight", "", 0, 0, Then.GAINS_ROOM),
    ("hasty armour", ALL, "all-out attack", "FIRST_TIME", 0, 0, None),
    ("hasty armour", ALL, "fight", "FIRST_TIME SPENT OVERWHELMED", 0, 0, None),
    ("hasty armour", CLOSE, "fight", "SPENT", 1, 0, None),
    ("pure defensive", CLOSE, "fight", "SPENT", 1, 0, None),
    ("measured retreat", [-3], "fight", "OVERWHELMED", 3, 0, None),
    ("run", [-3], "fight", "ROOM OVERWHELMED", 3, 0, None),
    ("hasty armour", CLOSE, "fight", "", 0, 0, None),
    ("hasty armour", [-2], "fight", "", 1, 0, None),
    ("hasty armour", [-3], "fight", "", 3, 0, None),
    ("fight", EVEN, "fight", "", 0, 0, None),
    ("fight", [1], "fight", "", 0, 1, None),
    ("fight", [2], "fight", "", 0, 2, None),
    ("fight", [3], "fight", "", 0, 3, None),
    ("feint", [-3], "fight", "BITES", 3, 0, None),
    ("feint", [-2], "fight", "BITES", 2, 0, None),
    ("feint", AHEAD, "fight", "BITES", 0, 3, None),
    ("feint", [2], "fight", "", 0, 0, Then.DRIVES_BACK),
    ("feint", CLOSE, "fight", "BITES", 0, 2, None),
    ("feint", CLOSE, "fight", "", 2, 0, None),
    ("revealed opening", CLOSE, "fight", "BITES", 0, 2, Then.GAINS_OPENING),
    ("revealed opening", EVEN, "pure defensive", "BITES", 0, 2, Then.GAINS_OPENING),
    ("revealed opening", AHEAD, "fight", "BITES", 0, 3, Then.GAINS_OPENING),
    ("revealed opening", [-2], "fight", "BITES", 2, 1, Then.GAINS_OPENING),
    ("revealed opening", [0, 1, 2, 3], "fight", "", 0, 0, None),
    ("revealed opening", [-3], "fight", "BITES", 3, 0, None),
    ("advance", AHEAD, "fight", "", 0, 3, Then.DRIVES_BACK),
    ("advance", CLOSE, "fight", "BITES", 2, 0, None),
    ("advance", EVEN, "fight", "", 2, 2, None),
    ("advance", BEHIND, "fight", "", 3, 0, None),
    ("all-out attack", [3], "fight", "", 0, 4, None),
    ("all-out attack", [2], "fight", "", 1, 3, None),
    ("all-out attack", [-3, -2, -1, 0, 1], "fight", "BITES", 4, 0, None),
    ("all-out attack", [1], "fight", "", 1, 3, None),
    ("all-out attack", EVEN, "fight", "", 3, 2, None),
    ("beat", CLOSE, "fight", "FAR_STRONGER", 0, 2, None),
    ("beat", BEHIND, "fight", "FAR_STRONGER FIRST_TIME", 0, 2, None),
    ("beat", [-2], "fight", "FAR_STRONGER", 2, 0, None),
    ("beat", [2], "fight", "FAR_STRONGER", 0, 2, Then.BREAKS_BLADE),
    ("beat", [0, 1, 2, 3], "fight", "STRONGER", 0, 0, None),
    ("beat", EVEN, "fight", "FAR_WEAKER", 3, 0, None),
    ("beat", [2], "fight", "FAR_WEAKER", 2, 0, None),
    ("bind", [0, 1], "fight", "FAR_STRONGER", 0, 2, None),
    ("bind", [-1], "fight", "FAR_STRONGER", 0, 1, None),
    ("bind", [-2], "fight", "FAR_STRONGER FIRST_TIME", 0, 1, None),
    ("bind", [-3], "fight", "FAR_STRONGER FIRST_TIME", 3, 0, None),
    ("bind", [2], "fight", "FAR_STRONGER", 0, 2, Then.DISARMS),
    ("rough housing", [2], "fight", "STRONGER", 0, 2, None),
    ("rough housing", AHEAD, "fight", "WEAKER", 0, 1, None),
    ("rough housing", EVEN, "fight", "STRONGER", 0, 2, Then.GIVES_OPENING),
    ("rough housing", EVEN, "fight", "WEAKER", 2, 0, Then.GIVES_OPENING),
    ("rough housing", EVEN, "fight", "", 1, 1, Then.GIVES_OPENING),
    ("rough housing", [-2], "fight", "STRONGER", 2, 1, None),
    ("rough housing", [-3], "fight", "STRONGER", 3, 0, None),
    ("bait and switch", [3], "fight", "", 0, 0, Then.GRABS),
    ("bait and switch", [2], "pure defensive", "", 1, 1, Then.GRABS),
    ("bait and switch", CLOSE, "fight", "", 2, 0, Then.GRABS),
    ("bait and switch", CLOSE, "pure defensive", "", 2, 0, Then.GRABS),
    ("bait and switch", CLOSE, "fight", "OPENING", 0, 0, Then.GRABS),
    ("bait and switch", [-2], "fight", "", 3, 0, None),
    ("bait and switch", [-2], "all-out attack", "", 3, 1, Then.GRABS),
    ("bait and switch", [-2], "fight", "OPENING", 3, 0, Then.GRABS),
    ("bait and switch", [-3], "all-out attack", "OPENING", 4, 0, None),
    ("run", ALL, "advance", "ROOM", 0, 0, Then.ESCAPES),
    ("run", ALL, "pure defensive", "", 0, 0, Then.ESCAPES),
    ("run", AHEAD, "fight", "", 0, 0, Then.ESCAPES),
    ("run", CLOSE, "fight", "", 2, 0, Then.ESCAPES),
    ("run", [-2], "fight", "", 2, 0, None),
    ("run", [-3], "fight", "", 3, 0, None),
    ("run", EVEN, "bait and switch", "", 0, 2, None),
    ("yield", ALL, "all-out attack", "", 0, 0, Then.YIELDS),
]

STRENGTH = [
    ("wrestle", EVEN, "wrestle", "", 0, 0, None),
    ("wrestle", [1], "wrestle", "", 0, 1, None),
    ("wrestle", [2], "wrestle", "", 0, 2, None),
    ("wrestle", [3], "wrestle", "", 0, 3, None),
    ("grapple", BEHIND, "grapple", "", 0, 0, None),
    ("grapple", [-2], "wrestle", "", 2, 0, Then.IS_HELD),
    ("grapple", CLOSE, "grapple", "", 0, 0, None),
    ("grapple", [-1, 1], "go for the throat", "", 2, 0, None),
    ("grapple", AHEAD, "wrestle", "", 0, 0, Then.HOLDS),
    ("grapple", AHEAD, "wiggle out", "", 0, 0, Then.HOLDS),
    ("carry them", [2], "wiggle out", "", 0, 0, Then.CARRIES),
    ("swing them", [2], "wiggle out", "", 0, 2, None),
    ("knock them out", [2], "wiggle out", "", 0, 1, Then.KNOCKS_OUT),
    ("make them hurt", [2], "wiggle out", "", 0, 0, Then.HURTS),
    ("break them", [2], "wiggle out", "", 0, 3, None),
    ("let go", [2], "wiggle out", "", 0, 0, Then.LETS_GO),
    ("go for the throat", [2], "go for the throat", "", 0, 3, Then.KILLS),
    ("go for the throat", CLOSE, "wiggle out", "OUTLASTS", 0, 0, None),
    ("go for the throat", CLOSE, "go for the throat", "", 0, 0, None),
    ("go for the throat", [3], "wiggle out", "", 0, 0, Then.OVERPOWERS),
    ("wiggle out", [-1, 0, 1, 2, 3], "grapple", "", 0, 0, Then.GETS_FREE),
    ("wiggle out", [3], "go for the throat", "", 0, 0, Then.GETS_FREE),
    ("wiggle out", [-1, 1], "go for the throat", "", 0, 0, None),
    ("wiggle out", [-2], "go for the throat", "FIRST_TIME", 2, 0, None),
    ("wiggle out", BEHIND, "grapple", "", 0, 0, None),
    ("wiggle out", ALL, "wiggle out", "", 0, 0, Then.GETS_FREE),
    ("wiggle out", EVEN, "wrestle", "ROOM", 0, 0, Then.ESCAPES),
    ("draw a weapon", EVEN, "wrestle", "", 0, 2, Then.DRAWS),
    ("draw a weapon", [-2], "go for the throat", "", 2, 3, Then.DRAWS),
    ("draw a weapon", [-3], "go for the throat", "", 0, 0, None),
    ("draw a weapon", [-2], "carry them", "HELD QUICKER", 0, 0, None),
    ("draw a weapon", EVEN, "grapple", "", 0, 0, None),
    ("draw a weapon", EVEN, "grapple", "QUICKER", 0, 2, Then.DRAWS),
    ("play dead", [3], "wrestle", "", 0, 0, Then.SHAMS),
    ("play dead", [-2, 0, 1], "wrestle", "", 3, 0, None),
]

IN = Then.GETS_THROUGH
# Both sides aim to learn the other's origins here, so that the only harm is the moves' own.
PSYCHE = [
    ("attack", AHEAD, "defend", "", 0, 0, IN),
    ("attack", CLOSE, "defend", "", 0, 0, None),
    ("attack", CLOSE, "be opportunistic", "", 0, 0, IN),
    ("attack", ALL, "attack", "", 0, 0, IN),
    ("attack", BEHIND, "be opportunistic", "", 0, 0, None),
    ("attack", BEHIND, "defend", "", 0, 0, None),
    ("be opportunistic", AHEAD, "attack", "", 0, 0, IN),
    ("be opportunistic", CLOSE, "attack", "", 0, 0, IN),
    ("be opportunistic", CLOSE, "be opportunistic", "BITES", 0, 0, None),
    ("be opportunistic", CLOSE, "be opportunistic", "", 0, 0, IN),
    ("be opportunistic", BEHIND, "attack", "", 0, 0, None),
    ("be opportunistic", ALL, "defend", "", 0, 0, None),
    ("defend", BEHIND, "be opportunistic", "FIRST_TIME", 0, 0, None),
    ("feint", CLOSE, "defend", "BITES", 1, 0, IN),
    ("feint", CLOSE, "defend", "", 1, 0, None),
    ("feint", BEHIND, "defend", "BITES", 2, 0, None),
    ("feint", AHEAD, "defend", "", 0, 0, Then.GETS_THROUGH_TIRED),
    ("revealed opening", CLOSE, "attack", "", 0, 0, IN),
    ("revealed opening", CLOSE, "defend", "", 0, 0, None),
    ("revealed opening", BEHIND, "defend", "", 1, 0, None),
    ("spring a shock", [-2, 0], "be opportunistic", "STRIKES_HOME", 0, 0, IN),
    ("spring a shock", EVEN, "be opportunistic", "", 0, 0, None),
    ("seize the setting", [1, 2], "defend", "", 0, 0, Then.TAKES_SETTING),
    ("seize the setting", [-1, 0], "defend", "", 0, 0, None),
    ("seize the setting", ALL, "attack", "", 0, 0, Then.TAKES_SETTING),
    ("seize their form", [1, 2], "seize the setting", "", 0, 0, Then.TAKES_FORM),
    ("seize their form", ALL, "attack", "", 0, 0, Then.TAKES_FORM),
    ("seize their form", [-1, 0], "defend", "", 0, 0, None),
    ("break contact", ALL, "defend", "BY_BODY", 0, 0, Then.BREAKS_CONTACT),
    ("break contact", [1, 2, 3], "defend", "", 0, 0, Then.BREAKS_CONTACT),
    ("break contact", [-2, -1, 0], "defend", "", 0, 0, None),
    ("break contact", BEHIND, "attack", "", 0, 0, Then.BREAKS_CONTACT),
    ("give way and go", ALL, "be opportunistic", "", 0, 0, Then.BREAKS_CONTACT),
    ("be opportunistic", ALL, "give way and go", "", 0, 0, IN),
]

# The pretence, my gaps, the foe's move, then the harm to me and whether it is believed.
FEIGNS = [
    ("warfare", Feign.HOPELESS, AHEAD, "fight", 0, True),
    ("warfare", Feign.MODEST, CLOSE, "fight", 2, True),
    ("warfare", Feign.MODEST, [-2], "fight", 3, True),
    ("warfare", Feign.MODEST, [-3], "fight", 4, False),
    ("warfare", Feign.GRAND, AHEAD, "fight", 0, True),
    ("warfare", Feign.GRAND, EVEN, "fight", 1, True),
    ("warfare", Feign.GRAND, [-2], "fight", 3, False),
    ("warfare", Feign.GRAND, [-3], "fight", 4, False),
    ("strength", Feign.HOPELESS, AHEAD, "wrestle", 0, True),
    ("strength", Feign.MODEST, [-2, 0, 1], "wrestle", 3, True),
    ("strength", Feign.GRAND, EVEN, "wrestle", 0, False),
    ("psyche", Feign.MODEST, AHEAD, "attack", 0, True),
    ("psyche", Feign.MODEST, CLOSE, "attack", 1, True),
    ("psyche", Feign.GRAND, AHEAD, "attack", 0, True),
    ("psyche", Feign.GRAND, EVEN, "defend", 0, True),
    ("psyche", Feign.GRAND, EVEN, "attack", 2, False),
    ("psyche", Feign.GRAND, BEHIND, "defend", 0, False),
]
# fmt: on

CASES = [
    (arena, *case)
    for arena, cases in (("warfare", WARFARE), ("strength", STRENGTH), ("psyche", PSYCHE))
    for case in cases
]
USUAL = {"warfare": "fight", "strength": "wrestle", "psyche": "be opportunistic"}


def named(arena, name):
    return next(move for move in MOVES[Arena(arena)] if move.name == name)


def meet(arena, mine, gap, theirs, facts="", aim=Aim.ORIGINS, feign=Feign.NONE, locked=False):
    words = facts.split()
    held = frozenset(If[word] for word in words if word != "BITES")
    me = Combatant(named(arena, mine), gap, held, feign, aim, bites=False)
    foe = Combatant(
        named(arena, theirs), -gap, aim=Aim.ORIGINS, bites="BITES" in words, locked=locked
    )
    return clash(Arena(arena), me, foe)


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case[1]}, {case[3]}, {case[4]}")
def test_a_move_does_what_the_text_says(case):
    arena, mine, gaps, theirs, facts, *expected = case
    for gap in gaps:
        me, foe = meet(arena, mine, gap, theirs, facts)
        assert [me.suffers, foe.suffers, me.then] == expected, gap


@pytest.mark.parametrize(("arena", "feign", "gaps", "theirs", "harm", "believed"), FEIGNS)
def test_a_pretence_does_what_the_text_says(arena, feign, gaps, theirs, harm, believed):
    for gap in gaps:
        me, _ = meet(arena, USUAL[arena], gap, theirs, feign=feign)
        assert (me.suffers, bool(me.feigned)) == (harm, believed), gap
        assert (me.then is Then.IS_KILLED) == (arena == "warfare" and gap == -3)


def test_every_row_has_a_case(monkeypatch):
    read, row_of = set(), Move.row

    def noting(move, gap, facts):
        read.add(row := row_of(move, gap, facts))
        return row

    monkeypatch.setattr(Move, "row", noting)
    for arena, mine, gaps, theirs, facts, *_ in CASES:
        for gap in gaps:
            meet(arena, mine, gap, theirs, facts)
    for arena, feign, gaps, theirs, *_ in FEIGNS:
        for gap in gaps:
            meet(arena, USUAL[arena], gap, theirs, feign=feign)
    tables = [*sum(MOVES.values(), ()), *feigns.INFERIORITY.values(), *feigns.SUPERIORITY.values()]
    assert [row.says for move in tables for row in move.rows if row not in read] == []


@pytest.mark.parametrize(
    ("aim", "steps", "theirs", "locked", "achieved"),
    [
        (Aim.NAME, -2, "be opportunistic", False, Aim.NAME),
        (Aim.NAME, -2, "defend", False, None),
        (Aim.ORIGINS, 0, "defend", False, Aim.NAME),
        (Aim.ORIGINS, -2, "be opportunistic", False, Aim.NAME),
        (Aim.FOCUS, 0, "attack", False, Aim.FOCUS),
        (Aim.FACTS, 0, "attack", False, Aim.FACTS),
        (Aim.FACTS, 0, "defend", False, Aim.NAME),
        (Aim.FORGET, 0, "attack", True, Aim.FACTS),
        (Aim.FACTS, 2, "defend", False, Aim.FACTS),
        (Aim.FORGET, 3, "defend", False, Aim.FACTS),
        (Aim.FORGET, 2, "defend", True, Aim.FORGET),
        (Aim.ALTER, 2, "give way and go", False, Aim.ALTER),
        (Aim.SUGGEST, 2, "defend", True, Aim.ALTER),
        (Aim.SUGGEST, 3, "defend", True, Aim.SUGGEST),
        (Aim.SUGGEST_MANY, 3, "defend", True, Aim.SUGGEST),
        (Aim.SUGGEST_MANY, 4, "defend", True, Aim.SUGGEST_MANY),
        (Aim.MINDLOCK, 0, "attack", False, Aim.MINDLOCK),
        (Aim.MINDLOCK, -2, "attack", False, None),
        (Aim.MINDLOCK, 2, "defend", False, Aim.MINDLOCK),
        (Aim.POSSESS, 3, "defend", False, Aim.MINDLOCK),
        (Aim.POSSESS, 2, "defend", True, Aim.MINDLOCK),
        (Aim.POSSESS, 3, "defend", True, Aim.POSSESS),
        (Aim.LEAVE, -3, "attack", False, Aim.LEAVE),
    ],
)
def test_how_deep_an_attack_reaches(aim, steps, theirs, locked, achieved):
    me, _ = meet("psyche", "attack", steps, theirs, aim=aim, locked=locked)
    assert me.achieves is achieved


@pytest.mark.parametrize(("steps", "locked"), [(3, False), (2, True), (2, False)])
def test_the_gm_is_told_only_what_a_possession_lacks(steps, locked):
    me, _ = meet("psyche", "attack", steps, "defend", aim=Aim.POSSESS, locked=locked)
    assert ("lead" in me.says[-1], "locked" in me.says[-1]) == (steps < 3, not locked)


@pytest.mark.parametrize(("aim", "in_mind"), [(Aim.BODY, False), (Aim.MIND, True)])
@pytest.mark.parametrize(
    ("gap", "mine", "theirs"), [(3, 0, 4), (2, 0, 3), (1, 0, 1), (0, 0, 0), (-2, 2, 0)]
)
def test_an_assault_hurts_whoever_comes_out_worse(aim, in_mind, gap, mine, theirs):
    results = meet("psyche", "attack", gap, "defend", aim=aim)
    assert [result.suffers for result in results] == [mine, theirs]
    assert all(result.in_mind == in_mind for result in results if result.suffers)


def test_wounds_are_worse_late_in_a_fight():
    me = Combatant(named("warfare", "bait and switch"), 0, weary=True)
    assert clash(Arena.WARFARE, me, Combatant(named("warfare", "fight"), 0))[0].suffers == 3


@pytest.mark.parametrize(
    ("arena", "ruse", "honest"),
    [
        ("warfare", "feint", "advance"),
        ("warfare", "revealed opening", "all-out attack"),
        ("psyche", "feint", "be opportunistic"),
        ("psyche", "revealed opening", "attack"),
    ],
)
def test_no_question_tells_a_ruse_from_an_honest_move(arena, ruse, honest):
    for mine in MOVES[Arena(arena)]:
        assert question(mine, named(arena, ruse)) is question(mine, named(arena, honest))


@pytest.mark.parametrize(("arena", "move"), [("warfare", "all-out attack"), ("psyche", "attack")])
def test_fury_can_convince_a_slightly_better_foe(arena, move):
    assert meet(arena, move, -1, USUAL[arena])[0].seems == 2


@pytest.mark.parametrize(
    ("arena", "move"),
    [("warfare", "all-out attack"), ("strength", "grapple"), ("psyche", "attack")],
)
def test_each_arena_has_its_full_offence(arena, move):
    assert named(arena, move).stance == "offence"


@pytest.mark.parametrize("arena", Arena)
@given(st.integers(-5, 5), st.frozensets(st.sampled_from(If)), st.sampled_from(Aim))
def test_any_move_meets_any_move_the_same_from_either_side(arena, steps, facts, aim):
    for mine, theirs in list(product(MOVES[arena], repeat=2))[steps % 5 :: 5]:
        a, b = Combatant(mine, steps, facts, aim=aim), Combatant(theirs, -steps)
        results = clash(arena, a, b)
        assert results == clash(arena, b, a)[::-1]
        assert all("{" not in s.format(me="A", foe="B") for r in results for s in r.says)
