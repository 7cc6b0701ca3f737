"""A seeded random campaign, played on drafts alone, and what must hold after every ruling."""

import os
from collections import Counter
from random import Random

import pytest

from kolvir.books.diceless import BOOK
from kolvir.books.diceless.check import costs
from kolvir.books.diceless.play.attacks import Attack
from kolvir.books.diceless.play.awards import AwardPoints
from kolvir.books.diceless.play.condition import BORROWED, CONDITIONS, Fate
from kolvir.books.diceless.play.condition_commands import LeaveBody, SetCondition
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, leading
from kolvir.books.diceless.play.gm_commands import Backing, RunClock, StartDuel
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, Contact
from kolvir.books.diceless.play.shooting import Shoot
from kolvir.books.diceless.play.wish_lists import HandInWishList, Wish
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, SHEETS
from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.rulings import changed
from kolvir.core.views import audience_view
from kolvir.features.time.commands import LetTimePass
from kolvir.table.referee import objection
from tests.diceless.fighters import sheet

CAST_OF = tuple("ABCDEFGH")
POINTS = ("Human", "Chaos", "Amber", 10, 12, 14, 20, 60)
WISHES = [Wish(name=name) for name in ("Warfare", "Psyche", "Sorcery")] + [
    Wish(name="A ring", points=3)
]


def rule(world, command, actor="", seed=""):
    draft = Draft(BOOK, world, seed=seed, now=0, actor=actor)
    command.decide(draft)
    return changed(world, draft.ruling().changes)


def spent(character):
    return sum(line.cost for line in costs(character, Settings()))


def conditions(world):
    return {who: world["truth"].one(CONDITIONS, who) for who in CAST_OF}


class Campaign:
    def __init__(self, random):
        self.random, self.reached, self.dead = random, Counter(), set()
        self.points = dict.fromkeys(CAST_OF, 100)
        draft = Draft(BOOK, {}, seed="", now=0)
        for who in CAST_OF:
            character = sheet(who, **{name: random.choice(POINTS) for name in ATTRIBUTES})
            draft.publish(CAST, Member(name=who, played=True), who)
            draft.keep_own(SHEETS, character.but(stuff=100 - spent(character)), who)
        self.world = changed({}, draft.ruling().changes)

    def step(self, seed):
        command, actor = self._in_a_duel() or self._anything()
        view = audience_view(self.world, actor, 0)
        helpless = not command.paperwork and cannot_act(BOOK, view, actor)
        if actor and (helpless or objection(command, view)):
            return
        try:
            after = rule(self.world, command, actor, seed)
        except Impossible:
            return
        if isinstance(command, Declare | Answer | RunClock):
            assert conditions(rule(self._mirrored(), command, actor, seed)) == conditions(after)
        if isinstance(command, LetTimePass):
            assert conditions(self._in_parts(command)) == conditions(after)
        if isinstance(command, AwardPoints):
            self.points[command.to[0]] += command.points
        self.world = after
        self._check()

    def _in_a_duel(self):
        random, truth = self.random, self.world["truth"]
        if not truth.all(DUELS) or random.random() < 0.2:
            return None
        for who in random.sample(list(truth.all(CAST)), len(truth.all(CAST))):
            view = audience_view(self.world, who, 0)
            if Answer.offered(view):
                return Answer(bites=random.random() < 0.5), who
            if Declare.offered(view) and not leading(view).order and random.random() < 0.95:
                return Declare(
                    move=random.choice([*leading(view).moves, leading(view).moves[0]]),
                    aim=random.choice([*Aim, *[Aim.POSSESS] * 12]),
                    feign=random.choice([*Feign, *[Feign.NONE] * 20]),
                ), who
        return RunClock(duel=random.choice(list(truth.all(DUELS)))), ""

    def _anything(self):
        random = self.random
        one, other, third, fourth = random.sample(CAST_OF, 4)
        possessors = [s.possessor for s in conditions(self.world).values() if s.possessor]
        if possessors and random.random() < 0.3:
            return Attack(target=other), random.choice(possessors)
        backing = [
            Backing(allies=(who,) * random.randint(0, 1), troops=random.choice([0, 0, 3]))
            for who in (third, fourth)
        ]
        duel = StartDuel(first=one, second=other, arena=random.choice([*Arena, Arena.PSYCHE]))
        rest = LetTimePass(
            who=(one, other),
            amount=random.randint(2, 999),
            unit="minutes",
            pastime=random.choice(list(BOOK.pastimes)),
        )
        weighted = [
            (8, duel.but(first_side=backing[0], second_side=backing[1]), ""),
            (6, rest, ""),
            (2, rest.but(unit="hours"), ""),
            (4, Attack(target=other), one),
            (1, Shoot(target=other), one),
            (2, MakeContact(target=other, way=random.choice(list(Contact)), helpers=(third,)), one),
            (2, LeaveBody(), one),
            (0.3, SetCondition(who=one, fate=Fate.DEAD), ""),
            (1, SetCondition(who=one, fate=Fate.BEATEN), ""),
            (2, HandInWishList(wishes=random.sample(WISHES, 2), bad_stuff=50), one),
            (2, AwardPoints(points=random.randint(0, 20), to=(one,)), ""),
        ]
        return random.choices(weighted, [weight for weight, *_ in weighted])[0][1:]

    def _mirrored(self):
        """As if the other side had begun each duel."""
        draft = Draft(BOOK, self.world, seed="", now=0)
        for key, duel in draft.truth.all(DUELS).items():
            draft.put(DUELS, duel.but(sides=duel.sides[::-1]), key)
        return changed(self.world, draft.ruling().changes)

    def _in_parts(self, command):
        world, cuts = self.world, sorted(self.random.choices(range(1, command.minutes), k=3))
        for start, end in zip([0, *cuts], [*cuts, command.minutes], strict=True):
            world = rule(world, command.but(amount=end - start, unit="minutes"))
        return world

    def _check(self):
        truth = self.world["truth"]
        states = truth.all(CONDITIONS)
        dead = {who for who, state in states.items() if state.fate is Fate.DEAD}
        assert dead >= self.dead, "the dead stay dead"
        self.dead = dead

        for who in CAST_OF:
            true = truth.need(SHEETS, who)
            assert spent(true) + true.stuff == self.points[who], "points are conserved"

        possessed = {who: s.possessor for who, s in states.items() if s.fate is Fate.POSSESSED}
        bodies = [who for duel in truth.all(DUELS).values() for who in duel.members]
        minds = [possessed.get(who, who) for who in bodies]
        assert len(set(minds)) == len(minds), "nobody is in two fights"
        assert set(bodies).isdisjoint(possessed.values()), "a possessor's own body is helpless"
        for mind in possessed.values():
            assert truth.one(CONDITIONS, mind).fate in (Fate.STANDING, Fate.BEATEN)
        for who in truth.all(CAST):
            seen = audience_view(self.world, who, 0).facts
            assert (seen.get(BOUTS) is not None) == (who in minds)
            assert (seen.get(BORROWED) is not None) == (who in possessed.values())

        self.reached.update(state.fate for state in states.values())
        self.reached["a follower"] += len(truth.all(CAST)) > len(CAST_OF)
        self.reached["a borrowed body fights"] += not possessed.keys().isdisjoint(bodies)


@pytest.mark.parametrize("seed", range(int(os.environ.get("KOLVIR_WALKS", "1"))))
def test_what_must_always_hold(seed):
    random, reached = Random(seed), Counter()
    for _ in range(5):
        campaign = Campaign(random)
        for step in range(150):
            campaign.step(str(step))
        reached += campaign.reached
    assert reached.keys() >= {
        Fate.DEAD,
        Fate.BEATEN,
        Fate.POSSESSED,
        "a follower",
        "a borrowed body fights",
    }
