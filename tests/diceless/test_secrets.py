"""Random duels, played on drafts alone so that they can be many and long."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.books.diceless import BOOK
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, leading, usable_powers
from kolvir.books.diceless.play.gm_commands import Backing, StartDuel
from kolvir.books.diceless.play.shelves import DUELS, Contact
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.sheet import SHEETS
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.rulings import changed
from kolvir.core.views import EVERYONE, audience_view
from tests.diceless.fighters import sheet

CAST_OF = {"a": "Arrin", "b": "Brede", "c": "Cael"}


def world_with(rival, hidden=False):
    draft = Draft(BOOK, {}, seed="", now=0)
    for who, name in CAST_OF.items():
        points = rival if who == "b" else dict.fromkeys(rival, 700)
        character = sheet(name, powers=["Power Words"], **points)
        (draft.put if hidden and who == "b" else draft.publish)(CAST, Member(name=name), who)
        draft.put(SHEETS, character, who)
        draft.show(who, SHEETS, character, who)
    return changed({}, draft.ruling().changes)


def rule(world, command, actor, seed):
    draft = Draft(BOOK, world, seed=seed, now=0, actor=actor)
    command.decide(draft)
    ruling = draft.ruling()
    return changed(world, ruling.changes), ruling


def next_step(world, random):
    """Something that a fighter could send now, or None when the duel is over."""
    for who in random.sample(list(CAST_OF), 3):
        view = audience_view(world, who, 0)
        if Answer.offered(view):
            return Answer(bites=random.random() < 0.5), who
        if Declare.offered(view) and not leading(view).order:
            return Declare(
                move=random.choice(leading(view).moves),
                aim=random.choice(list(Aim)),
                feign=random.choice([Feign.NONE] * 6 + list(Feign)),
                power=random.choice(["", "", "", *usable_powers(view)]),
            ), who
    assert not world["truth"].all(DUELS), "nobody can act, yet the duel goes on"
    return None


def opening(random):
    return StartDuel(
        first="a",
        second="b",
        arena=random.choice(list(Arena)),
        contact=random.choice(list(Contact)),
        public=random.random() < 0.5,
        armies=random.random() < 0.1,
        first_side=Backing(allies=("c",) * (random.random() < 0.3)),
    ), ""


rivals = st.fixed_dictionaries(
    dict.fromkeys(
        ("psyche", "strength", "endurance", "warfare"),
        st.sampled_from([431, 533, 617, 719, 811, 977]),
    )
)
randoms = st.randoms(use_true_random=False)


@settings(max_examples=60)
@given(rivals, rivals, randoms, st.sampled_from(["a", "c", EVERYONE]))
def test_a_seat_is_shown_nothing_that_it_was_not_told(first, second, random, seat):
    worlds, step = [world_with(first), world_with(second)], opening(random)
    for count in range(30):
        (one, said), (other, said_there) = (rule(w, *step, str(count)) for w in worlds)
        if any(said.tellings.get(to) != said_there.tellings.get(to) for to in (seat, EVERYONE)):
            return
        views = [sorted(audience_view(w, seat, 0).facts.each()) for w in (one, other)]
        assert views[0] == views[1], step
        worlds, step = [one, other], next_step(one, random)
        if not step or any(not type(step[0]).offered(audience_view(w, step[1], 0)) for w in worlds):
            return


@settings(max_examples=60)
@given(rivals, randoms)
def test_no_number_and_no_hidden_name_reaches_a_player(rival, random):
    world, step = world_with(rival, hidden=True), opening(random)
    for count in range(40):
        world, ruling = rule(world, *step, str(count))
        told = " ".join(ruling.tellings.get(to, "") for to in ("a", "c", EVERYONE))
        assert not re.search(r"\d|[{}]", told)
        assert "Brede" not in told.replace("The name is Brede.", "")
        shown = str(list(audience_view(world, "a", 0).facts.each()))
        assert not any(re.search(rf"\b({n}|{n + 5})\b", shown) for n in rival.values())
        if not (step := next_step(world, random)):
            return
