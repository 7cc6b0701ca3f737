"""Seeded random campaigns, and what must hold after each of their rulings."""

import re
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from kolvir.base.errors import Refused
from kolvir.books.fudge import BOOK
from kolvir.books.fudge.play.actions import FightOn, Hold
from kolvir.books.fudge.play.advancement import AwardPoints, SpendAntiFudge, anti_fudge
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Defend, TakeWound
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import InvokeStory, RollSkill
from kolvir.books.fudge.play.rounds import EndFight, LeaveFight, NextRound, StartFight
from kolvir.books.fudge.play.shelves import BLOWS, CHALLENGES, KNOWN_BLOWS, OPPOSED_ROLLS, order_in
from kolvir.books.fudge.play.wound_commands import GiveWound, Heal
from kolvir.books.fudge.rules.wounds import SEVERITIES
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.rulings import changed
from kolvir.features.time.commands import LetTimePass
from kolvir.store.records import Amendment
from tests.fudge.fighting import called, state, swordsman

BOXES = dict(zip(SEVERITIES, (6, 3, 2, 1, 1), strict=True))
CAST = {"Ada": "Good", "Cy": "Fair", "Bo": "Great", "Di": "Average"}
DEBT = 11
"""A Flaw of 9, and 8 anti-FUDGE points."""


class Campaign:
    """Four players, so that each is told what they spend. Their requests may wait a while."""

    def __init__(self, game, random):
        self.game, self.random = game, random
        keys = {"skills": {"Sorcery": "Fair", "Riding": "Good"}, "fudge_points": 4, "debt": DEBT}
        self.cast = [game.add(swordsman(name, level, **keys)) for name, level in CAST.items()]
        self.points = Counter(dict.fromkeys(self.cast, 4))
        """Given, less what they were told that they spent."""
        self.earned = Counter()
        self.ruled = Counter()
        self.among_the_dead = 0

    def step(self):
        game, random = self.game, self.random
        before = {who: (state(game, who), anti_fudge(game.truth, who)) for who in self.cast}
        latest, waiting = game.table.state.latest, game.table.state.waiting
        with suppress(Refused):
            if waiting and random.random() < 0.75:
                command = self.rule(random.choice(waiting).key)
            else:
                who, command = self.move()
                game.send(who, command)
            if game.table.state.latest != latest:
                self.check(command, game.table.state.log[0].ruling, before)

    def rule(self, key):
        """Accepts a draft with some calls changed, though never to let the helpless act or rise."""
        table, calls = self.game.table, {}
        for _ in range(2):
            for call in table.drafts()[key].advised.calls:
                chance = {"acts-anyway": 0, "revives": 0, "dies": 0.7}.get(call.key, 0.1)
                if call.options and self.random.random() < chance:
                    calls[call.key] = self.random.choice(list(call.options))
            table.amend(key, Amendment(calls=calls))
        command = table.drafts()[key].command
        try:
            self.game.accept(key, calls)
        except Impossible:
            table.set_aside(key)
            return None
        return command

    def move(self):
        game, random = self.game, self.random
        pick, order = random.choice, order_in(game.truth)
        who, other = random.sample(self.cast, 2)
        points = pick([0, 0, 1, 2])
        if random.random() < 0.25:
            return pick(
                [
                    *[(who, RollSkill(skill="Fencing", against=other, fudge_points=points))] * 3,
                    (who, RollSkill(skill="Riding", fudge_points=points)),
                    (who, InvokeStory(words="A door")),
                    (who, FightOn()),
                    (who, Attack(target=other, lunge=True)),
                    (None, GiveWound(who=who, level=pick(SEVERITIES), stun=not points)),
                    (None, GiveWound(who=self.cast[-1], level="Near Death")),
                    (None, Heal(who=who, what=pick(["every wound", "every wound by one level"]))),
                    (None, AwardPoints(to=(who,), fudge_points=2, character_points=points * 0.75)),
                    (None, SpendAntiFudge(who=who)),
                    (None, LetTimePass(who=(who,), amount=2)),
                    (None, pick([LeaveFight(who=who), StartFight(fighters=(who,)), EndFight()])),
                ]
            )
        for victim, blows in game.truth.all(BLOWS).items():
            how = pick(["stand", "roll", "riposte"])
            defence = Defend(how=how, fudge_points=points * (how != "stand"))
            return victim, TakeWound(fudge_points=points) if blows.waiting[0].wound else defence
        for key, contest in game.truth.all(OPPOSED_ROLLS).items():
            return contest.rival, Oppose(roll=key, skill=pick(["", "Fencing"]), fudge_points=points)
        if len(order.on_their_feet) < 2:
            return pick([(None, StartFight(fighters=tuple(self.cast))), (None, Heal(who=who))])
        for fighter in order.unsettled:
            return fighter, TakeInitiative(
                cashed=pick([0, 1]), buy_plus=points == 1, hurry=points == 2
            )
        if not order.turn:
            return None, NextRound()
        foe = pick([one for one in order.fighters if one != order.turn])
        ready = state(game, order.turn).tactics.power
        spell = UsePower(skill="Sorcery", target=foe) if ready else PreparePower(power="Fire")
        attack = Attack(target=foe, fudge_points=points, feint=random.random() < 0.2)
        return order.turn, pick([attack, attack, spell, Hold()])

    def check(self, command, ruling, before):
        self.ruled[type(command)] += 1
        self.among_the_dead += any(was.wounds.dead for was, _ in before.values())
        for who, (was, anti_fudge_was) in before.items():
            now = state(self.game, who)
            self.check_points(command, ruling.tellings.get(who, ""), was, now)
            assert anti_fudge(self.game.truth, who) <= anti_fudge_was
            assert all(now.wounds.filled(level) <= most for level, most in BOXES.items())
            assert now.wounds.dead or not was.wounds.dead
            if was.wounds.helpless and now.wounds.helpless:
                assert len(now.fighter.acted) <= len(was.fighter.acted)
                assert "You roll" not in ruling.tellings.get(who, "")
                assert who not in order_in(self.game.truth).on_their_feet
            assert len(now.fighter.acted) + len(now.fighter.left) <= len(now.fighter.phases)
            seen = self.game.view(who).facts
            assert bool(seen.get(KNOWN_BLOWS, who)) == bool(self.game.truth.get(BLOWS, who))
            asked = [key for key, c in self.game.truth.all(OPPOSED_ROLLS).items() if c.rival == who]
            assert list(seen.all(CHALLENGES)) == asked

    def check_points(self, command, told, was, now):
        who = now.who
        if isinstance(command, AwardPoints) and who in command.to:
            self.points[who] += command.fudge_points
            self.earned[who] += command.character_points
        spent = sum(int(n.replace("a", "1")) for n in re.findall(r"You spend (\d|a) FUDGE", told))
        if isinstance(command, TakeInitiative) and was.fighter.precedence != now.fighter.precedence:
            spent = command.buy_plus + command.hurry - command.cashed
        elif isinstance(command, NextRound | EndFight | LeaveFight):
            spent = was.tactics.temporary - now.tactics.temporary
        self.points[who] -= spent
        assert now.fudge_points == self.points[who]
        assert now.sheet.debt == max(0, DEBT - self.earned[who])


@pytest.mark.parametrize("seed", range(2))
def test_a_random_campaign(sitting, seed):
    campaign = Campaign(sitting("fudge"), Random(seed))
    game, wanted = campaign.game, (Attack, Defend, TakeWound, Oppose, NextRound, UsePower)
    # It goes on until the checks have had each kind of ruling, and the dead, to work on.
    for step in range(2000):
        campaign.step()
        if step > 300 and campaign.among_the_dead > 30 and all(campaign.ruled[k] for k in wanted):
            break
    else:
        pytest.fail(f"Too little happened: {campaign.ruled}")
    check_that_cutting_time_into_parts_changes_nothing(campaign)
    for who in campaign.cast[:2]:
        if (wounds := state(game, who).wounds).helpless:
            game.gm(Heal(who=who), {"revives": "yes"} if wounds.dead else None)
    check_that_an_opposed_roll_has_one_winner_whoever_began_it(campaign)


def decided(game, world, command, actor="", calls=None):
    draft = Draft(BOOK, world, seed="", now=game.now, actor=actor, calls=calls)
    command.decide(draft)
    return draft.ruling()


def check_that_an_opposed_roll_has_one_winner_whoever_began_it(campaign):
    game, random = campaign.game, Random(0)
    able = [who for who in campaign.cast if not BOOK.why_not_act(game.view(), who)]
    for _ in range(30):
        pair = random.sample(able, 2)
        dice = {who: "".join(random.choices("+0-", k=4)) for who in pair}
        outcomes = set()
        for who, rival in (pair, pair[::-1]):
            roll = RollSkill(skill="Riding", against=rival, dice=dice[who])
            calls = {"answer": "roll", "rival-dice": dice[rival]}
            ruling = decided(game, game.table.state.world, roll, who, calls)
            outcome = called(ruling, "outcome")
            outcomes.add({"succeeds": who, "fails": rival, "ties": None}[outcome])
        assert len(outcomes) == 1


def check_that_cutting_time_into_parts_changes_nothing(campaign):
    game, truths = campaign.game, []
    for parts in ([12], [1, 4, 7]):
        world = game.table.state.world
        for days in parts:
            passing = LetTimePass(who=tuple(campaign.cast), amount=days)
            world = changed(world, decided(game, world, passing).changes)
        truths.append({holder: sorted(facts.each()) for holder, facts in world.items()})
    assert truths[0] == truths[1]
    assert truths[0]["truth"] != sorted(game.truth.each())
