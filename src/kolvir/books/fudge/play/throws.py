"""Dice in a draft: the throw, the GM's calls and reminders, and what the roller is told."""

from kolvir.base.words import counted, listed
from kolvir.books.fudge.play.changes import known_points
from kolvir.books.fudge.play.fields import MOST_POINTS_OFFERED
from kolvir.books.fudge.rules.combat import LARGEST_MODIFIER, Combatant, Terms, total
from kolvir.books.fudge.rules.dice import Throw, four_dice, parse
from kolvir.books.fudge.rules.levels import level_label, signed
from kolvir.books.fudge.rules.skills import Ability
from kolvir.core.drafts import Draft


def throw(draft: Draft, who: str, dice: str, purpose: str) -> Throw:
    thrown = parse(dice).throw(draft.dice(f"{purpose}/{who}"))
    draft.rolled(thrown.noted(draft.name(who)))
    if thrown.modifier and who == draft.actor and not draft.by_gm:
        draft.warn(f"{draft.name(who)} claims {signed(thrown.modifier)} on the roll.")
    return thrown


def throw_by_call(draft: Draft, who: str, purpose: str) -> Throw:
    """A roll for someone other than the sender. The GM may type its dice into the draft."""
    typed = draft.call_text(f"{purpose}-dice", f"{draft.name(who)}’s dice", "4dF")
    try:
        four_dice(typed)
    except ValueError as fault:
        draft.warn(f"{fault} Kolvir has rolled instead.")
        typed = "4dF"
    return throw(draft, who, typed, purpose)


def points_by_call(draft: Draft, spender: Combatant, skill: Ability, key: str) -> int:
    """FUDGE points that the GM adds to the roll of someone other than the sender."""
    held = known_points(draft, spender.who) - spender.cost_to_roll(skill)
    if held <= 0:
        return 0
    options = {str(n): str(n) for n in range(min(held, MOST_POINTS_OFFERED) + 1)}
    return int(draft.call(key, f"{spender.sheet.name}’s FUDGE points on the roll", "0", options))


def call_situation(draft: Draft, key: str, label: str, advised: int = 0) -> int:
    modifier = draft.call_number(key, label, advised)
    if warning := modifier_warning(modifier):
        draft.warn(warning)
    return modifier


def modifier_warning(modifier: int) -> str | None:
    if abs(modifier) > LARGEST_MODIFIER:
        return f"{signed(modifier)} is a lot for one factor: ±2 is already overwhelming."
    return None


def roll_in_words(thrown: Throw, known: Terms, calls: Terms, spent: int) -> str:
    """What a roller is told: the total of the dice, the terms they know of and the GM's calls."""
    made = level_label(total(known) + total(calls) + thrown.total)
    called = listed(f"{signed(number)} for {why}" for why, number in calls if number)
    counts = f" That counts {called}." if called else ""
    paid = f" You spend {counted(spent, 'FUDGE point')}." if spent else ""
    return f"You roll {thrown}, which makes {made}.{counts}{paid}"


def reminders(character: Combatant) -> list[str]:
    """What may bear on a roll, for the GM to weigh."""
    sheet = character.sheet
    resources = [
        f"{r.name} ({', '.join(f'{q.level} {q.name}' for q in r.qualities) or 'no quality'})"
        for r in sheet.resources
    ]
    kinds = {
        "Intrinsics": [f"{t.name} ({t.level}, {t.scope})" for t in sheet.intrinsics],
        "Flaws": [f"{t.name} ({t.level}, {t.scope})" for t in sheet.flaws],
        "Resources": resources,
    }
    return [f"{sheet.name}’s {kind}: {listed(its)}." for kind, its in kinds.items() if its]


def brief_reminder(character: Combatant) -> list[str]:
    """Only the names of what may bear on a roll, since a fight repeats them at every blow."""
    sheet = character.sheet
    names = [trait.name for trait in sheet.intrinsics + sheet.flaws]
    names += [resource.name for resource in sheet.resources]
    return [f"{sheet.name}’s {listed(names)} may bear on it."] if names else []
