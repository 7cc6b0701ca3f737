"""All that the GM can do now in her own name, as prompts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import get_args

from kolvir.base.words import capitalised
from kolvir.books.fudge.play import fields, rounds
from kolvir.books.fudge.play.advancement import AwardPoints
from kolvir.books.fudge.play.shelves import (
    SECRET_BONUSES,
    WOUNDS,
    order_in,
    roster_in,
)
from kolvir.books.fudge.play.waiting import fight_status, is_at_rest
from kolvir.books.fudge.play.wound_commands import Cure, GiveWound, Heal, ShowWounds
from kolvir.books.fudge.rules.levels import signed
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.prompts import Choice, Prompt, choices
from kolvir.core.views import View


def start_fight(view: View) -> list[Prompt]:
    inside, cast = roster_in(view.facts).fighters, view.facts.all(CAST)
    outside = [
        Choice(who, name + " (hidden)" * cast[who].hidden)
        for who, name in view.cast().items()
        if who not in inside
    ]
    label = "Add to the fight" if inside else "Start the fight"
    return [Prompt(rounds.StartFight, label, "Who fights?", choices={"fighters": outside})]


def settle_initiative(view: View) -> Iterator[Prompt]:
    prompt = Prompt(rounds.SettleInitiative, words=fight_status(view), only=())
    if not all(map(view.is_played, roster_in(view.facts).unsettled)):
        yield replace(prompt, label="Lock in for the NPCs", asked=True, settled={"players": False})
    yield replace(prompt, label="Lock in for everyone", settled={"players": True})


def next_round(view: View) -> Iterator[Prompt]:
    order, words = order_in(view.facts), fight_status(view)
    if order.turn or order.unsettled:
        yield Prompt(rounds.NextRound, "Skip to the next round", words)
    elif is_at_rest(view):
        yield Prompt(rounds.NextRound, words=words, asked=True)


def end_fight(view: View) -> list[Prompt]:
    decided = len(order_in(view.facts).on_their_feet) < 2
    words = "Nobody is left to fight." if decided else fight_status(view)
    return [Prompt(rounds.EndFight, words=words, asked=decided and is_at_rest(view))]


def _about(command: type[Command], view: View, among: Iterable[str], label: str = "") -> Prompt:
    return Prompt(command, label, choices={"who": [Choice(who, view.name(who)) for who in among]})


def break_tie(view: View) -> list[Prompt]:
    behind = order_in(view.facts).behind_by_coin
    return [_about(rounds.BreakTie, view, behind, "Go first in the tie")]


def leave_fight(view: View) -> list[Prompt]:
    return [_about(rounds.LeaveFight, view, fields.fighters(view))]


def set_modifier(view: View) -> Iterator[Prompt]:
    yield _about(rounds.SetModifier, view, fields.fighters(view))
    for who, name in fields.fighters(view).items():
        for one in view.facts.one(SECRET_BONUSES, who).modifiers:
            words = f"{one.why}: {signed(one.attack)} attack, {signed(one.defence)} defence"
            settled = {"who": who, "why": one.why}
            yield Prompt(
                rounds.SetModifier, f"Remove {one.why} from {name}", words, False, settled, only=()
            )


def give_wound(view: View) -> list[Prompt]:
    living = [who for who in view.cast() if not view.facts.one(WOUNDS, who).dead]
    return [_about(GiveWound, view, living)]


def heal(view: View) -> list[Prompt]:
    return [prompt for who in view.cast_with(WOUNDS) if (prompt := view.worked_out(_heal, who))]


def _heal(view: View, who: str) -> Prompt | None:
    wounds, name = view.facts.need(WOUNDS, who), view.name(who)
    # Healing the dead is warned of, and the draft asks whether they come back to life.
    cures = [c for c in get_args(Cure) if wounds.dead or not Heal(who=who, what=c).refusal(view)]
    if not cures:
        return None
    words, what = f"{name} is {wounds.state}.", choices({cure: capitalised(cure) for cure in cures})
    return Prompt(Heal, f"Heal {name}", words, settled={"who": who}, choices={"what": what})


def show_wounds(view: View) -> Iterator[Prompt]:
    for who in filter(view.is_played, view.cast()):
        known, name = view.of(who).facts.one(WOUNDS, who), view.name(who)
        if known != view.facts.one(WOUNDS, who):
            words = f"{name} has not been shown their true wounds, and sees “{known.state}”."
            yield Prompt(ShowWounds, f"Show {name} their wounds", words, settled={"who": who})


def award_points(view: View) -> list[Prompt]:
    return [Prompt(AwardPoints, suggested={"fudge_points": 1})]
