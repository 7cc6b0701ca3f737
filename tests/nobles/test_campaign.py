"""Seeded random campaigns, and what must hold throughout them."""

from collections import Counter
from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import get_args

import pytest

from kolvir.books.nobles import BOOK
from kolvir.books.nobles.duel import DuelOptions
from kolvir.books.nobles.play import shelves
from kolvir.books.nobles.play.attempts import Attempt, ReleaseSpell
from kolvir.books.nobles.play.character import character, focus_key, locations
from kolvir.books.nobles.play.cooperation import OfferHelp
from kolvir.books.nobles.play.dangers import Imperil
from kolvir.books.nobles.play.deed import Effort
from kolvir.books.nobles.play.fights import Defend, EndFight
from kolvir.books.nobles.play.gm_commands import DealWound, MoveFocus
from kolvir.books.nobles.play.project_progress import under_way
from kolvir.books.nobles.play.projects import StartProject, WorkOnProject
from kolvir.books.nobles.play.surroundings import SetScene
from kolvir.books.nobles.rules.aims import Aim
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.rules.tarot import TAROT
from kolvir.books.nobles.settings import Settings
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.rulings import changed
from kolvir.core.time import CLOCKS
from kolvir.core.views import gm_view
from kolvir.features.time.commands import LetTimePass, MoveCharacters
from tests.nobles.nobility import contest_went, in_shadow, noble, printed

KNACK = "Aspect {}, resistance 1, penetration 1, voluntary, targeted, limited"
CAST = (
    printed("corwin"),
    printed("merlin"),
    printed("julia"),
    noble(
        "Fiona",
        aspect=1,
        fortune=2,
        pillars="Pattern 5",
        ways="Sorcery 5, Glamour 4",
        **{"feat points": "Sorcery 6, Glamour 3"},
    ),
    noble("Jurt", aspect=1, pillars="Logrus 5", ways="Trump 4", gifts={"Knack": KNACK.format(4)}),
)
WORDS = (
    "",
    "",
    "I sketch",
    "I draw a Trump",
    "I cast a spell",
    "I hang it",
    "I shield my mind",
    "I charm him",
    "I disrupt it",
    "I conjure a bird",
    "I grab it",
    "I cut the tendril",
)
PASTIMES = tuple(BOOK.pastimes)


class World:
    """Decides commands as the table does, without its store, so that it can be forked."""

    def __init__(self, facts, seed):
        self.facts, self.seed = facts, seed

    @property
    def view(self):
        return gm_view(self.facts, 0)

    def after(self, command, actor=""):
        draft = Draft(BOOK, self.facts, seed=str(self.seed), now=0, actor=actor)
        command.decide(draft)
        ruling = draft.ruling()
        return World(changed(self.facts, ruling.changes), self.seed + 1), ruling

    def points(self):
        """By pool, wherever its Focus is."""
        truth, points = self.view.facts, Counter()
        for who in self.view.cast():
            me = character(truth, who)
            points.update({(who, name): me.left(truth, name) for name in me.pools()})
        return points

    def dead(self):
        return {who for who, health in self.view.facts.all(shelves.HEALTH).items() if health.dead}


def begin(sitting, seed, sheets=CAST, **settings):
    game, *cast = in_shadow(sitting, *sheets, **settings)
    game.gm(SetScene(name="A tower", ground=Ground(power_source=True, pillars=("Logrus",))))
    return World(game.table.state.world, seed * 1000), sorted(cast, key=game.view().name)


def some_move(random, world, cast):
    truth = world.view.facts
    who = random.choice([one for one in cast if one not in world.dead()])
    me, other = character(truth, who), random.choice([one for one in cast if one != who])
    using, effort = random.choice(list(me.means())), random.choice(get_args(Effort))
    spells = sorted(
        (e.name, e.since, key)
        for key, e in truth.all(shelves.STANDING).items()
        if e.owner == who and "spell" in e.kind
    )
    projects = sorted((p.name, key) for key, p in under_way(truth, who).items())
    places = sorted(locations(world.view), key=locations(world.view).get)
    attempt = Attempt(
        words=random.choice(WORDS),
        using=using,
        effort=effort,
        aim=random.choice(get_args(Aim)[:1] * 4 + get_args(Aim)),
        target=random.choice(["", other]),
        lasting=random.random() < 0.3,
        lasts=random.choice([None, 2]),
    )
    ways = [*me.sheet.way_levels, *me.sheet.way_levels, *me.sheet.pillar_levels, "Aspect"]
    moves = [
        *[(attempt, who)] * 8,
        (Attempt(aim="harm someone", using=me.weapon().name, target=other, effort=effort), who),
        (Defend(using=using, effort=effort), who),
        (OfferHelp(leader=other, using=using, sabotage=random.random() < 0.3), who),
        *[(ReleaseSpell(spell=key, aim="harm someone", target=other), who) for *_, key in spells]
        * 6,
        *[(WorkOnProject(project=key), "") for _, key in projects] * 2,
        (EndFight(), ""),
        (Imperil(who=other, level=random.randint(1, 6)), ""),
        (DealWound(who=other, wound="fatal"), ""),
        (MoveFocus(focus=focus_key(world.view.named("Merlin"), "Frakir"), to=who), ""),
        (MoveCharacters(who=(who,), where=random.choice(places)), ""),
        *[
            (
                StartProject(
                    who=who,
                    name=f"Work {world.seed}",
                    attribute=random.choice(ways),
                    cost=random.randint(0, 3),
                ),
                "",
            )
        ]
        * 2,
        *[
            (
                passing(
                    random.choice([(who,), tuple(cast)]), some_span(random), random.choice(PASTIMES)
                ),
                "",
            )
        ]
        * 3,
    ]
    return random.choice(moves)


def some_span(random):
    return random.choice([3, 8, 20, 24 * 3, 24 * 9, 24 * 40])


def passing(who, hours, pastime):
    return LetTimePass(who=who, amount=hours, unit="hours", pastime=pastime)


def play(world, cast, random, moves):
    """Each step: the world before, the command, its ruling and the world after."""
    for _ in range(moves):
        if len(world.dead()) > len(cast) - 2:
            return
        command, actor = some_move(random, world, cast)
        with suppress(Impossible):
            later, ruling = world.after(command, actor)
            yield world, command, ruling, later
            world = later


@pytest.mark.parametrize("seed", range(4))
def test_points_and_cards_are_conserved_and_the_dead_stay_dead(sitting, seed):
    world, cast = begin(sitting, seed, tarot=True)
    spare = {who: unspent(world, who) for who in cast}
    for before, command, ruling, after in play(world, cast, Random(seed), 120):
        truth, was, now = after.view.facts, before.points(), after.points()
        if isinstance(command, MoveFocus):
            assert now.total() == was.total()
        elif not isinstance(command, LetTimePass | WorkOnProject):
            turned_up = sum(map(is_about_a_card, ruling.cues))
            assert (now - was, (was - now).total()) == (Counter(), turned_up), command
        for (who, name), points in now.items():
            assert 0 <= points <= character(truth, who).pools()[name]
            assert len(truth.need(shelves.PILES, who).cards[name]) == points, command
        for who in cast:
            piles = truth.need(shelves.PILES, who).cards
            cards = [card for name, pile in piles.items() if name != "Fortune" for card in pile]
            assert len(cards) == len(set(cards))
            assert unspent(after, who) == spare[who]
        for who in before.dead():
            assert truth.get(shelves.HEALTH, who) == before.view.facts.get(shelves.HEALTH, who)
            if not isinstance(command, MoveFocus):
                assert all(now[pool] == was[pool] for pool in was if pool[0] == who)


def is_about_a_card(cue):
    return any(card in cue and meaning in cue for card, meaning in TAROT.items())


def unspent(world, who):
    audit = BOOK.check(world.view.facts.need(SHEETS, who), Settings())
    return audit.budget - audit.spent


def outcome(world):
    """All that time bears on, less the ids and cards that are drawn by chance."""
    truth = world.view.facts
    shelved = (
        shelves.HEALTH,
        shelves.LASTING_SPENDS,
        shelves.GUARDS,
        shelves.FIGHTS,
        shelves.PROJECTS,
        SHEETS,
        CLOCKS,
    )
    things = sorted(effect.model_dump_json() for effect in truth.all(shelves.STANDING).values())
    return world.points(), things, [truth.all(shelf) for shelf in shelved]


@pytest.mark.parametrize("seed", range(4))
def test_cutting_time_into_parts_changes_nothing(sitting, seed):
    world, cast = begin(sitting, seed)
    random = Random(seed)
    for *_, now in list(play(world, cast, random, 100))[::4]:
        who, pastime = (
            random.choice([(one,) for one in cast] + [tuple(cast)]),
            random.choice([*PASTIMES, "project"]),
        )
        hours = some_span(random)
        cuts = [0, *sorted(random.sample(range(1, hours), 2)), hours]
        whole, parts = now.after(passing(who, hours, pastime))[0], now
        for start, end in pairwise(cuts):
            parts, _ = parts.after(passing(who, end - start, pastime))
        later = passing(who, 24 * 6, pastime)
        assert outcome(parts) == outcome(whole), (cuts, pastime)
        assert outcome(parts.after(later)[0]) == outcome(whole.after(later)[0]), (cuts, pastime)


@pytest.mark.parametrize("seed", range(3))
def test_a_contests_winner_does_not_depend_on_who_began(sitting, seed):
    random = Random(seed)
    sheets = [
        noble(
            name,
            aspect=random.randint(0, 2),
            pillars=f"Pattern {random.randint(1, 5)}",
            gifts={"Knack": KNACK.format(random.randint(1, 6))},
        )
        for name in "ABCD"
    ]
    world, cast = begin(sitting, seed, sheets)
    chaos, _ = world.after(
        SetScene(name="Near Chaos", who=tuple(cast), ground=Ground(realm="a Shadow of Chaos"))
    )
    for _ in range(40):
        pair, arena = random.sample(range(4), 2), random.choice(["Aspect", "Pattern"])
        means = [random.choice([arena, "Knack"] if arena == "Aspect" else [arena]) for _ in pair]
        spends = [random.choice([0, 1, 2, 4, None]) for _ in pair]
        sides = [
            (cast[n], using, spend) for n, using, spend in zip(pair, means, spends, strict=True)
        ]
        assert winner(chaos, *sides) == winner(chaos, *reversed(sides)), sides
        assert winner(world, *sides) == winner(world, *reversed(sides)), sides
        if None not in spends:
            a, b = ("Knack" if using == "Knack" else "" for using in means)
            options = DuelOptions(
                arena=arena, spend_a=spends[0], spend_b=spends[1], gift_a=a, gift_b=b
            )
            verdict = BOOK.duel(*(sheets[n] for n in pair), options, Settings())
            assert winner(world, *sides) == verdict.winner


def winner(world, first, second):
    (actor, using, spend), (rival, answer, answer_spend) = first, second
    enough = "as much as it takes"
    world, _ = world.after(Defend(using=answer, spend=answer_spend, effort=enough), rival)
    contest = Attempt(aim="outdo someone", target=rival, using=using, spend=spend, effort=enough)
    names = {"won": world.view.name(rival), "lost": world.view.name(actor), "even": None}
    return names[contest_went(world.after(contest, actor)[1], rival)]
