"""The GM's odds: of a whole duel, and of one blow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kolvir.books.fudge.play.shelves import combatant
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.dice import percent
from kolvir.books.fudge.rules.duellist import Duellist, Odds
from kolvir.books.fudge.rules.order import STANCES, Stance
from kolvir.books.fudge.screens.hand import STANCE_LABELS
from kolvir.books.fudge.screens.query import Entered
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.views import View

MOST_SITUATION = 4

Chances = list[tuple[str, str]]


@dataclass(frozen=True)
class Forecast:
    odds: Odds
    lengths: tuple[tuple[float, float], ...]
    underdog: str
    equalisers: list[tuple[str, str]]

    percent = staticmethod(percent)

    @property
    def tallest(self) -> float:
        return max(map(sum, self.lengths), default=0)


@dataclass(frozen=True)
class Pairing:
    """All that a forecast depends on."""

    who: tuple[str, str]
    names: tuple[str, str]
    duellists: tuple[Duellist, Duellist]

    @classmethod
    def of(
        cls, a: Combatant, b: Combatant, stances: Sequence[Stance] = ("standard", "standard")
    ) -> "Pairing":
        duellists = Duellist.of(a, stances[0]), Duellist.of(b, stances[1])
        return cls((a.who, b.who), (a.sheet.name, b.sheet.name), duellists)

    def forecast(self) -> Forecast:
        """Solves a dozen duels."""
        from kolvir.books.fudge.rules import forecasts, solver

        pair = self.duellists
        weaker = forecasts.underdog(*pair)
        equalisers = [] if weaker is None else forecasts.equalisers(pair[weaker], pair[1 - weaker])
        return Forecast(
            solver.solve_cached(*pair),
            forecasts.lengths(*pair),
            "" if weaker is None else self.names[weaker],
            [(one.change, percent(one.chance)) for one in equalisers],
        )


def chances(lead: int, weapon: int, defender: Combatant, *, opposed: bool = False) -> Chances:
    """Of each result that can happen, before FUDGE points or full boxes change it."""
    found = combat.wound_chances(lead, weapon, defender.sheet.armour, opposed=opposed)
    return [(level or "Miss", percent(chance)) for level, chance in found.items() if chance]


def for_gm(view: View, query: Mapping[str, str]) -> dict[str, object]:
    from kolvir.books.fudge.tools import sizing

    entered = Entered(query)
    cast = view.cast_with(SHEETS)
    context = {"cast": cast, "sizing": sizing(view.facts.one(SETTINGS).budget).blocks}
    if len(cast) < 2:
        return {**context, "pairing": None}
    players_first = sorted(cast, key=lambda who: not view.is_played(who))
    first = entered.one("a", cast, players_first[0])
    others = [who for who in cast if who != first]
    second = entered.one("b", cast, min(others, key=lambda who: view.is_played(who)))
    stances = [entered.one(f"stance_{side}", STANCES, "standard") for side in "ab"]
    a = combatant(view.facts, first).in_stance(stances[0])
    b = combatant(view.facts, second).in_stance(stances[1])
    situation = entered.number("situation", -MOST_SITUATION, MOST_SITUATION)
    opposed = entered.flag("opposed")
    return {
        **context,
        "pairing": Pairing.of(a, b, stances),
        "assumed": list(filter(None, map(skills.assumption, (a.sheet, b.sheet)))),
        "stances": STANCE_LABELS,
        "held": stances,
        "situations": range(-MOST_SITUATION, MOST_SITUATION + 1),
        "situation": situation,
        "opposed": opposed,
        "blows": [_blow(a, b, situation, opposed), _blow(b, a, situation, opposed)],
    }


def _blow(attacker: Combatant, defender: Combatant, situation: int, opposed: bool) -> Chances:
    skill, phase = skills.attack_skill(attacker.sheet), attacker.fighter.next_phase
    attack = combat.attack_terms(attacker, defender.who, phase, skill)
    defence = combat.defence_terms(defender, attacker.who, phase, "roll" if opposed else "stand")
    bare = combat.bare_hands(attacker, skill, "weapon", defender)
    lead = combat.total(attack) + situation - combat.total(defence) + bare[0] - bare[1]
    return chances(lead, attacker.weapon(), defender, opposed=opposed)
