"""All that a character can do now, as prompts for their player or for the GM who acts for them.

A choice is offered only if its command would accept it with the other fields left alone.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, get_args

from kolvir.base.words import capitalised, counted, match
from kolvir.books.fudge.play import actions, fields, initiative, opposed_rolls, rolls
from kolvir.books.fudge.play.actions import Action
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.defence_commands import Answer, Defend, TakeWound, is_answered
from kolvir.books.fudge.play.initiative import InitiativePlan, RollExtraDie, TakeInitiative
from kolvir.books.fudge.play.opposed_rolls import Oppose
from kolvir.books.fudge.play.powers import PreparePower, UsePower
from kolvir.books.fudge.play.rolls import RollSkill
from kolvir.books.fudge.play.shelves import (
    CHALLENGES,
    FIGHTERS,
    KNOWN_BLOWS,
    myself,
    order_in,
    roster_in,
    unanswered,
)
from kolvir.books.fudge.play.waiting import is_drafting
from kolvir.books.fudge.rules import combat, skills
from kolvir.books.fudge.rules.combat import Defence, Payment
from kolvir.books.fudge.rules.dice import Throw
from kolvir.books.fudge.rules.initiative import BARTERS, PHASES
from kolvir.books.fudge.rules.levels import level_label, signed
from kolvir.books.fudge.rules.order import STANCES
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.rules.wounds import SEVERITIES, a_wound, bought_down
from kolvir.books.fudge.settings import SETTINGS
from kolvir.books.fudge.sheet import SHEETS
from kolvir.core.cast import CAST
from kolvir.core.prompts import Choice, Prompt, choices
from kolvir.core.views import View

STANCE_CHOICES = [
    Choice(stance, stance.capitalize() + f" ({signed(n)}/{signed(-n)})" * bool(n))
    for stance, n in STANCES.items()
]

# Rolls


def _with_dice(prompt: Prompt, view: View, cost: int) -> Prompt:
    """Adds real dice, and the FUDGE points that are left once the roll's own `cost` is paid."""
    spare = min(myself(view).fudge_points - cost, fields.MOST_POINTS_OFFERED)
    points = choices({n: signed(n) if n else "None" for n in range(spare + 1)})
    only = [*(prompt.only or ()), *["dice"] * fields.types_dice(view)]
    if spare:
        only.append("fudge_points")
    return replace(prompt, only=only, choices={**prompt.choices, "fudge_points": points})


def _with_skills(prompt: Prompt, view: View, abilities: Iterable[Ability]) -> Iterator[Prompt]:
    """One prompt, or two while Vital skills cost an Incapacitated character a FUDGE point."""
    me, by_cost = myself(view), dict[int, list[Choice]]()
    for skill in filter(me.can_roll, abilities):
        offered = by_cost.setdefault(me.cost_to_roll(skill), [])
        offered.append(Choice(skill.name, skill.name, skill.level))
    for cost, offered in sorted(by_cost.items()):
        label = "Pay a FUDGE point to roll a Vital skill" if cost else prompt.label
        narrowed = replace(prompt, label=label, choices={**prompt.choices, "skill": offered})
        yield _with_dice(narrowed, view, cost)


def _rollable(view: View) -> Iterable[Ability]:
    sheet = view.facts.get(SHEETS, view.me)
    return rolls.rollable(sheet).values() if sheet else ()


def roll_skill(view: View) -> Iterable[Prompt]:
    prompt = Prompt(RollSkill, words="What do you try?", only=["words", "skill", "against"])
    return _with_skills(prompt, view, _rollable(view))


def oppose(view: View) -> Iterator[Prompt]:
    for key, tried in opposed_rolls.challenges(view).items():
        if not opposed_rolls.is_answered(view, key):
            words = f"{tried} against {_you(view)}"
            prompt = Prompt(Oppose, words=words, asked=True, settled={"roll": key}, only=["skill"])
            yield from _with_skills(prompt, view, _likeliest_first(view, key))
            yield replace(prompt, label="Give way", settled={"roll": key, "skill": ""}, only=())


def _likeliest_first(view: View, challenge: str) -> list[Ability]:
    """A phone shows only the first few skills, so the one that was tried leads."""
    tried = view.facts.need(CHALLENGES, challenge).skill
    alike = skills.TRUMP_USE if match(tried, skills.TRUMP_USE) else (tried,)
    return sorted(_rollable(view), key=lambda own: not any(skills.same(own.name, a) for a in alike))


def _you(view: View) -> str:
    return view.name(view.me) if view.by_gm else "you"


def _your(view: View) -> str:
    return f"{view.name(view.me)}’s" if view.by_gm else "Your"


# Initiative


def take_initiative(view: View) -> Iterator[Prompt]:
    """One for each way to pay for extra plusses, since those open further barters."""
    me, settings = myself(view), view.facts.one(SETTINGS)
    usual, others = me.defence_skill, fields.vital_skills(me.sheet)
    others.pop(usual.name, None)
    defences = choices({"": usual.label, **others})

    def open_choices(plan: InitiativePlan, field: str, values: Iterable[object]) -> list[Choice]:
        tried = {v: plan.but(**{field: v if field == "cashed" else (v,)}) for v in values}
        return [
            Choice(value, str(value), capitalised(str(changed.outcome(me, settings))))
            for value, changed in tried.items()
            if not changed.fault(me, settings)
        ]

    for label, paid in _EXTRA_PLUSSES.items():
        plan = InitiativePlan.model_validate(paid)
        if plan.fault(me, settings):
            continue
        narrowed = {
            "barters": open_choices(plan, "barters", BARTERS),
            "cashed": open_choices(plan, "cashed", range(initiative.MOST_CASHED + 1)),
            "given_up": open_choices(plan, "given_up", PHASES),
            "defends_with": defences if others else [],
        }
        only = [field for field in narrowed if narrowed[field]] + ["dice"] * fields.types_dice(view)
        only += ["hurry"] * (not plan.but(hurry=True).fault(me, settings))
        words = (
            f"{_your(view)} initiative dice: {Throw(me.tactics.faces)}. "
            f"As rolled, {view.name(view.me)} {plan.outcome(me, settings)}."
        )
        settled = {"seen": TakeInitiative.stamp_in(view), **paid}
        yield Prompt(TakeInitiative, label, words, True, settled, narrowed, only=only)


_EXTRA_PLUSSES: dict[str, dict[str, bool]] = {
    "Lock in": {},
    "Lock in, with a plus for a FUDGE point": {"buy_plus": True},
    "Lock in, with a plus for −1 on rolls": {"strain_plus": True},
    "Lock in, with both extra plusses": {"buy_plus": True, "strain_plus": True},
}


def roll_extra_die(view: View) -> Iterator[Prompt]:
    words, only = "Before locking in, pay for one more die?", ["face"] * fields.types_dice(view)
    for pay in get_args(Payment):
        if not RollExtraDie(pay=pay).refusal(view):
            yield Prompt(
                RollExtraDie, f"An extra die for {pay}", words, False, {"pay": pay}, only=only
            )


# Actions


def _must_wait(view: View) -> bool:
    """Whether the GM knows of a blow or a draft that comes before this character's action."""
    if not view.by_gm:
        return False
    seat = view.seat_view()
    # A hidden fighter's turn comes before the drafts of those who could not know of it.
    cuts_in = seat.facts.need(CAST, view.me).hidden and order_in(seat.facts).turn == view.me
    return bool(unanswered(seat) or (is_drafting(seat) and not cuts_in))


def _own_phase(view: View) -> str | None:
    """The phase, if it is this fighter's turn in it."""
    order = order_in(view.seat_view().facts)
    return order.phase if order.turn == view.me else None


def _action(command: type[Action], view: View, *only: str, **parts: Any) -> list[Prompt]:
    """A phase action's prompt, which is asked on its fighter's turn. `parts` are a `Prompt`'s."""
    if view.worked_out(_must_wait):
        return []
    phase = view.worked_out(_own_phase)
    asked = phase is not None
    words = f"{_your(view)} action, in the {phase} phase" if asked else "Out of turn"
    settled = {"seen": Action.stamp_in(view), **parts.pop("settled", {})}
    return [replace(Prompt(command, "", words, asked, settled, only=only), **parts)]


def likeliest_target(view: View) -> str:
    """The foe whom this character is most likely to mean, or "" if there is none."""
    return view.worked_out(_likeliest_target)


def _likeliest_target(view: View) -> str:
    tactics, cast = myself(view).tactics, view.facts.all(CAST)
    marked = [tactics.feinted, *(s.against for s in tactics.sacrifices if s.stunt == "study")]
    up = roster_in(view.seat_view().facts).on_their_feet

    def likelihood(who: str) -> tuple[bool, ...]:
        opposed = cast[who].played != cast[view.me].played
        return who in up, who in marked, who == tactics.foe, opposed

    return max(fields.foes(view), key=likelihood, default="")


def _foes(view: View) -> list[Choice]:
    return choices(fields.foes(view))


def attack(view: View) -> Iterator[Prompt]:
    me, lunge = myself(view), not actions.readiness(view).in_turn
    only = ["words", "target", "stance", "means", "skill"]
    only += ["feint"] * (not fields.stunt_refusal(view, "feint"))
    for prompt in _action(Attack, view, *only, settled={"lunge": lunge}):
        if lunge:
            words = f"Strike now, in place of your action in the {me.fighter.next_phase} phase."
            prompt = replace(prompt, label="Lunge", words=words)
        narrowed = {"target": view.worked_out(_foes), "stance": STANCE_CHOICES}
        target = {"target": likeliest_target(view)}
        prompt = replace(prompt, choices=narrowed, suggested=target)
        yield _with_dice(prompt, view, me.cost_to_roll(skills.attack_skill(me.sheet)))


def sacrifice(command: type[actions.SacrificeAction], view: View) -> list[Prompt]:
    me = myself(view)
    words = (
        f"Each action that you give up is +1 {command.gain} one foe, "
        "from its phase to the end of the round."
    )
    if me.phases_to_spare < len(me.fighter.left):
        words += f" You may give up {me.phases_to_spare}."
    left = {phase: phase for phase in me.fighter.left}
    narrowed = {"target": view.worked_out(_foes), "phases": choices(left)}
    usual = {"target": likeliest_target(view), "phases": me.fighter.left[:1]}
    return _action(command, view, *narrowed, words=words, choices=narrowed, suggested=usual)


def move(view: View) -> list[Prompt]:
    return _action(actions.Move, view, "words")


def hold(view: View) -> list[Prompt]:
    return _action(actions.Hold, view, "stance", "words", choices={"stance": STANCE_CHOICES})


def prepare_power(view: View) -> list[Prompt]:
    power = myself(view).tactics.power
    begun = {"power": power.name} if power and not power.ready else {}
    return _action(PreparePower, view, "power", "words", suggested=begun)


def use_power(view: View) -> Iterator[Prompt]:
    me = myself(view)
    assert me.tactics.power
    power = me.tactics.power.name
    label = f"Use {power}"
    for prompt in _action(UsePower, view, "words", label=label):
        yield prompt
        rolled = replace(prompt, label=f"{label}, with a roll", only=["skill", "target", "words"])
        own = (skills.ability(me.sheet, name) for name in fields.own_skills(view))
        for one in _with_skills(rolled, view, own):
            offered = [Choice(s.value, f"{s.label} ({s.hint})") for s in one.choices["skill"]]
            usual = max(one.choices["skill"], key=lambda skill: _fits(skill.label, power))
            narrowed = {**one.choices, "skill": offered}
            yield replace(one, choices=narrowed, suggested={"skill": usual.value})


def _fits(skill: str, power: str) -> tuple[bool, bool]:
    """How likely a skill is to be the one that a power is rolled with."""
    return skill.casefold().startswith(power.casefold()), skills.reads_as_power(skill)


def fight_on(view: View) -> list[Prompt]:
    words = "Incapacitated, but able to fight on. Each roll of a Vital skill costs a FUDGE point."
    return [Prompt(actions.FightOn, words=words)]


# Answers to a blow


def _answer(command: type[Answer], view: View, label: str, words: str, **settled: object) -> Prompt:
    return Prompt(command, label, words, True, {**settled, "seen": Answer.stamp_in(view)}, only=())


def defend(view: View) -> Iterator[Prompt]:
    if is_answered(view):
        return
    me, blow = myself(view), view.facts.need(KNOWN_BLOWS, view.me)
    words = capitalised(f"{view.name(blow.attacker)} attacks {_you(view)}")
    acted = view.facts.one(FIGHTERS, blow.attacker).acted or PHASES[:1]
    unrolled = combat.total(combat.defence_terms(me, blow.attacker, acted[-1])) + blow.modifier
    yield _answer(Defend, view, f"Defend at {level_label(unrolled)}, no roll", words, how="stand")
    penalty = "" if "riposte" in me.sheet.softened else " at −1"
    labels: dict[Defence, str] = {
        "roll": "Roll the defence",
        "riposte": f"Riposte{penalty}, giving up the next action",
    }
    for how, label in labels.items():
        if not Defend(how=how).refusal(view):
            prompt = _answer(Defend, view, label, words, how=how)
            yield _with_dice(prompt, view, me.cost_to_roll(me.defence_skill))


def take_wound(view: View) -> Iterator[Prompt]:
    """One for each number of FUDGE points, labelled with what it leaves of the wound."""
    me, wound = myself(view), view.facts.need(KNOWN_BLOWS, view.me).wound
    assert wound
    subject = f"{view.name(view.me)} is" if view.by_gm else "You are"
    words = f"{subject} about to take {a_wound(wound)}"
    for points in range(len(SEVERITIES) + 1):
        if not (is_answered(view) or TakeWound(fudge_points=points).refusal(view)):
            level = bought_down(wound, points)
            box = level and me.wounds.box_for(level, me.sheet.boxes)
            left = a_wound(box or level) if level else "no wound"
            full = " (lighter boxes are full)" if box and box != level else ""
            take = f"Spend {counted(points, 'FUDGE point')}: take" if points else "Take"
            yield _answer(TakeWound, view, f"{take} {left}{full}", words, fudge_points=points)
