"""A whole evening played at random, and what must hold after every ruling in it."""

from collections import Counter
from contextlib import suppress
from random import Random

from pydantic import ValidationError

from kolvir.base.errors import Refused
from kolvir.books.rgb.play.challenges import Challenge, Join
from kolvir.books.rgb.play.gm_commands import DealRatings, SetFate
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.reversal import ReverseContest
from kolvir.books.rgb.play.shelves import (
    BELONGINGS,
    CONTESTS,
    FIGHTS,
    FOCUSES,
    HANDS,
    OPEN_WOUNDS,
    SHEETS,
    TIMERS,
    VICTORIES,
)
from kolvir.books.rgb.play.timed_powers import SendToShadow, WalkShadow
from kolvir.books.rgb.play.wounds import wound_causes
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.wounds import Track
from kolvir.books.rgb.settings import Settings
from kolvir.core.commands import By
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.features.time.commands import LetTimePass
from kolvir.table.referee import objection, stray
from tests.monkey import Monkey
from tests.rgb.casting import all_cards, character

MOVES = 250
POWERS = ["Pattern", "Advanced Trump", "Sorcery", "Conjuration", "Power Words", "Shape-Shifting"]
CARDS = ["Green 3", "Green 7", "Green 5", "Green 9", "Blue Joker", "Blue 4", "Red King"]
WEIGHTS = {
    **dict.fromkeys(("accept", "show-card"), 200),
    **dict.fromkeys(("challenge", "loose-spell", "choose-fate", "let-go"), 25),
    **dict.fromkeys(("rule-contest", "pull-blow", "switch-attribute", "join", "finish-timer"), 10),
    **dict.fromkeys(("walk-shadow", "send-to-shadow", "auto-shift", "pause-clocks"), 1),
}
"""Fights are favoured, and what takes people out of them is not. Any other verb weighs 3."""


def a_move(game, monkey):
    """A command of the book that its sender may send, and that sender."""
    random = monkey.random
    kinds = [kind for kind in game.book.commands() if kind is not DealRatings]
    weights = [WEIGHTS.get(kind.verb(), 3) for kind in kinds]
    while True:
        (kind,) = random.choices(kinds, weights)
        who = random.choice(list(game.view().cast())) if kind.by is By.CHARACTER else None
        view = game.view(who)
        with suppress(ValidationError):
            command = monkey.value(kind, view)
            if isinstance(command, Challenge | Join):
                command = command.but(code="", who=random.choice(list(view.cast())))
            if isinstance(command, SendToShadow | WalkShadow) and random.random() < 0.6:
                command = command.but(to="Amber")
            if not (stray(command, view) or objection(command, view)):
                return who, command


def the_dead(game):
    return {who for who, hand in game.truth.all(HANDS).items() if hand.fate == "dead"}


def raised_by(game, command):
    """Whom the GM means to bring back."""
    if isinstance(command, ReverseContest):
        record = game.truth.need(CONTESTS, command.contest)
        return {record.loser} if record.felled else set()
    return {command.who} if isinstance(command, SetFate) else set()


def assert_sound(game):
    truth = game.truth
    for who, hand in truth.all(HANDS).items():
        sheet, facts = truth.need(SHEETS, who), game.view(who).facts
        timers = {key: timer for key, timer in truth.all(TIMERS).items() if who in timer.who}
        fights = {key: fight for key, fight in truth.all(FIGHTS).items() if who in fight.members}
        assert {a: card.band for a, card in hand.cards.items()} == {
            a: card.band for a, card in sheet.cards.items()
        }
        for track in Track:
            wounds, noted = hand.wounds.on(track), truth.get(OPEN_WOUNDS, f"{who}/{track}")
            assert wounds < sheet.hit_points(track) + bool(hand.fate)
            assert (f"{who}/{track}" in timers) == (wounds > 0 and hand.fate != "dead")
            assert len(noted.causes if noted else ()) == wounds
            for key, count in Counter(filter(None, wound_causes(truth, who, track))).items():
                record = truth.need(CONTESTS, key)
                assert count <= record.taken and not record.reversed
        working = [timer for timer in timers.values() if timer.kind in ("conjuring", "drawing")]
        assert len(working) + bool(truth.get(FOCUSES, who)) <= (0 if hand.fate else 1)
        assert not (hand.fate and any(fight.accepted for fight in fights.values()))
        seen = facts.need(HANDS, who)
        assert seen == hand.but(last_swap=seen.last_swap, journey=seen.journey)
        assert (facts.all(TIMERS).keys(), facts.all(FIGHTS).keys()) == (
            timers.keys(),
            fights.keys(),
        )
    for victory in truth.all(VICTORIES).values():
        assert not victory.felled or truth.need(HANDS, victory.loser).fate == "helpless"


def loser(game, first, second, attribute):
    draft = Draft(game.book, game.table.state.world, seed="", now=game.now)
    RuleContest(first=first, second=second, attribute=attribute).decide(draft)
    new = draft.truth.all(CONTESTS).keys() - game.truth.all(CONTESTS).keys()
    return [draft.truth.need(CONTESTS, key).loser for key in new]


def assert_time_may_be_cut(game, folder, random):
    folder.mkdir()
    twin, parts = game.twin(folder), [random.randint(1, 70) for _ in range(4)]
    twin.now = game.now
    who = tuple(game.view().cast())
    for world, spans in ((game, [sum(parts)]), (twin, parts)):
        for minutes in spans:
            world.wait(minutes * 60)
        for minutes in spans:
            world.gm(LetTimePass(who=who, amount=minutes, unit="minutes", pastime="rest"))
    for shelf in (HANDS, TIMERS, BELONGINGS, OPEN_WOUNDS, VICTORIES):
        assert game.truth.all(shelf) == twin.truth.all(shelf)


def play_an_evening(game, folder, seed):
    """Gives how often each verb was ruled."""
    random = Random(seed)
    monkey, ruled = Monkey(game.book, random), Counter()
    kinds = ["Amberite", "Amberite", "Chaosite", "Human"]
    cast = [
        game.add(
            character(
                f"Guest {n}", card, kind=kinds[n % 4], powers=POWERS[n % 2 :], trumps=["everyone"]
            )
        )
        for n, card in enumerate(CARDS)
    ]
    dealt = all_cards(game)
    for move in range(1, MOVES + 1):
        who, command = a_move(game, monkey)
        dead = the_dead(game) - raised_by(game, command)
        with suppress(Refused, Impossible):
            game.act(who, command) if who else game.gm(command)
            ruled[command.verb()] += 1
        for intent in game.table.state.waiting:
            game.table.set_aside(intent.key)
        game.wait(random.choice([0, 60, 600, 1200]))
        assert not game.table.state.waiting, "the clock has nothing to ask"
        if move % 80 == 0:
            assert_time_may_be_cut(game, folder / f"twin-{seed}-{move}", random)
        assert all_cards(game) == dealt
        assert dead <= the_dead(game)
        assert_sound(game)
        pair, attribute = random.sample(cast, 2), random.choice(list(Attribute))
        if not any(game.truth.get(FOCUSES, one) for one in pair):
            assert loser(game, *pair, attribute) == loser(game, *reversed(pair), attribute)
    return ruled


def test_what_always_holds(sitting, tmp_path):
    ruled, contests, dead = Counter(), [], set()
    for seed in range(3):
        game = sitting("rgb", Settings(play="phones"))
        ruled += play_an_evening(game, tmp_path, seed)
        contests += game.truth.all(CONTESTS).values()
        dead |= the_dead(game)
    assert len(ruled) >= 35
    assert len(contests) >= 30
    assert dead and any(record.swap for record in contests)
