"""The GM's odds: of a whole duel, and of one blow."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from pydantic import Field

from kolvir.books.fudge.play.prompts import STANCE_CHOICES
from kolvir.books.fudge.play.shelves import combatant
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.dice import percent
from kolvir.books.fudge.rules.duellist import Duellist
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Stance
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.forms import read_unfinished
from kolvir.core.prompts import Choice, choices
from kolvir.core.screens import Context, Query
from kolvir.core.values import Value
from kolvir.core.views import View

if TYPE_CHECKING:
    from kolvir.books.fudge.rules.forecasts import Forecast

Chances = list[tuple[str, str]]

MOST_SITUATION = 4
_SITUATIONS = [
    Choice(n, signed(n) if n else "None") for n in range(-MOST_SITUATION, MOST_SITUATION + 1)
]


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

    def forecast(self) -> "Forecast":
        """Solves a dozen duels, with NumPy, which is imported only now."""
        from kolvir.books.fudge.rules.forecasts import forecast

        return forecast(*self.duellists)

    percent = staticmethod(percent)


def chances(
    attack: int, defence: int, weapon: int, defender: Combatant, *, opposed: bool = False
) -> Chances:
    """The chance of each result of a blow, before FUDGE points or full boxes change it."""
    found = combat.wound_chances(attack - defence, weapon, defender.sheet.armour, opposed=opposed)
    return [(level or "Miss", percent(chance)) for level, chance in found.items() if chance]


class OddsForm(Value):
    """What the GM has chosen on the Odds page."""

    a: str = ""
    b: str = ""
    stance_a: Stance = "standard"
    stance_b: Stance = "standard"
    situation: int = Field(default=0, ge=-MOST_SITUATION, le=MOST_SITUATION)
    opposed: bool = False


def for_gm(view: View, query: Query) -> Context:
    from kolvir.books.fudge.tools import PLAIN_DUEL, sizing

    form, cast = read_unfinished(OddsForm, query)[0], view.cast_with(SHEETS)
    context = {"cast": choices(cast), "sizing": sizing(view.facts.one(SETTINGS).budget).blocks}
    if len(cast) < 2:
        return {**context, "pairing": None}
    first = form.a if form.a in cast else max(cast, key=view.is_played)
    second = form.b if form.b in cast else min((w for w in cast if w != first), key=view.is_played)
    a = combatant(view.facts, first).in_stance(form.stance_a)
    b = combatant(view.facts, second).in_stance(form.stance_b)

    def blow(attacker: Combatant, defender: Combatant) -> Chances:
        attack, defence = combat.totals(attacker, defender, how="roll" if form.opposed else "stand")
        attack += form.situation
        return chances(attack, defence, attacker.weapon(), defender, opposed=form.opposed)

    return {
        **context,
        "form": form,
        "pairing": Pairing.of(a, b, (form.stance_a, form.stance_b)),
        "assumed": [PLAIN_DUEL, *filter(None, map(skills.assumption, (a.sheet, b.sheet)))],
        "stances": STANCE_CHOICES,
        "situations": _SITUATIONS,
        "blows": [blow(a, b), blow(b, a)],
    }
