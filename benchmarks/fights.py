"""An endless fight for each rulebook: whoever falls is healed, and it goes on."""

from random import Random

from kolvir.books.diceless.play import condition, condition_commands, fighter_commands, gm_commands
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.books.fudge.play import attacks, defence_commands, rounds, wound_commands
from kolvir.books.fudge.play.shelves import KNOWN_BLOWS, order_in, unanswered
from kolvir.books.nobles.play import attempts
from kolvir.books.nobles.play import gm_commands as nobles_gm
from kolvir.books.nobles.play.shelves import HEALTH
from kolvir.books.rgb.play.gm_commands import ABLE, SetFate
from kolvir.books.rgb.play.gm_contests import RuleContest
from kolvir.books.rgb.play.shelves import HANDS

PARTY = 6
"""So many players fight. At a larger table the rest look on."""

_random = Random(1970)


def next_move(table):
    """Who sends what next. The GM is the empty name."""
    view = table.gm_view()
    party = [who for who in view.cast() if view.is_played(who)][:PARTY]
    foes = [who for who in view.cast() if not view.is_played(who)]
    return MOVES[table.book.name](view, party, foes)


def _diceless(view, party, foes):
    duel = next(iter(view.facts.all(DUELS).values()), None)
    if duel is None:
        for who in party:
            if view.facts.one(condition.CONDITIONS, who) != condition.Condition():
                fresh = {"level": condition.Exertion.FRESH, "fate": condition.Fate.STANDING}
                return "", condition_commands.SetCondition(who=who, heal=True, **fresh)
        first, second = _random.sample(party, 2)
        return "", gm_commands.StartDuel(first=first, second=second)
    for side in duel.sides:
        if fighter_commands.Answer.offered(view.of(side.who)):
            return side.who, fighter_commands.Answer(turn=duel.turn)
    who = next(side.who for side in duel.sides if not side.order)
    move = _random.choice(fighter_commands.leading(view.of(who)).moves)
    return who, fighter_commands.Declare(move=move, turn=duel.turn)


def _fudge(view, party, foes):
    order = order_in(view.facts)
    if not order.fighters:
        return "", rounds.StartFight(fighters=(*party, *foes))
    for who in unanswered(view):
        wound = view.of(who).facts.need(KNOWN_BLOWS, who).wound
        return who, defence_commands.TakeWound() if wound else defence_commands.Defend()
    for who in order.fighters.keys() - order.on_their_feet:
        return "", wound_commands.Heal(who=who)
    if order.unsettled:
        return "", rounds.SettleInitiative(players=True)
    if order.turn is None:
        return "", rounds.NextRound()
    target = _random.choice(foes if order.turn in party else party)
    return order.turn, attacks.Attack(target=target)


def _nobles(view, party, foes):
    for who, health in view.facts.all(HEALTH).items():
        if health.dead:
            return "", nobles_gm.Heal(who=who, what="everything, even death")
    target = _random.choice(foes)
    blow = attempts.Attempt(aim="harm someone", target=target, effort="as hard as I can")
    return _random.choice(party), blow


def _rgb(view, party, foes):
    for who, hand in view.facts.all(HANDS).items():
        if hand.fate:
            return "", SetFate(who=who, fate=ABLE)
    return "", RuleContest(first=_random.choice(party), second=_random.choice(foes))


MOVES = {"diceless": _diceless, "fudge": _fudge, "nobles": _nobles, "rgb": _rgb}
"""A rulebook that is not here is timed on the taps that every book has."""
