"""One fighter's card: their state as a view knows it, and what the GM can do about them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from kolvir.base.words import counted
from kolvir.books.fudge.describe import wound_track
from kolvir.books.fudge.play.shelves import combatant
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.wounds import Wounds
from kolvir.core.blocks import Boxes
from kolvir.core.prompts import Prompt
from kolvir.core.views import View

_LINKS = {"set-modifier": "Set a modifier", "give-wound": "Give a wound", "heal": "Heal wounds"}


@dataclass(frozen=True)
class FighterCard:
    wounds: Wounds
    fudge_points: int
    track: list[Boxes]
    """Empty for the unhurt."""
    notes: list[str]
    """What else is in force on them."""


def fighter_card(view: View, who: str) -> FighterCard:
    return view.worked_out(_fighter_card, who)


def _fighter_card(view: View, who: str) -> FighterCard:
    fighter = combatant(view.facts, who)
    wounds, notes = fighter.wounds, list(_notes(view, fighter))
    track = [replace(wound_track(fighter.sheet.boxes, wounds), title="")] if wounds.taken else []
    return FighterCard(wounds, fighter.fudge_points, track, notes)


def _notes(view: View, fighter: Combatant) -> Iterator[str]:
    tactics = fighter.tactics
    if not fighter.sheet.fights_with:
        yield skills.assumption(fighter.sheet)
    if tactics.is_strained:
        yield "−1 on this round’s rolls."
    if tactics.defends_with:
        yield f"Defends with {tactics.defends_with} this round."
    if tactics.temporary:
        yield f"{counted(tactics.temporary, 'FUDGE point')} for this round only."
    if tactics.feinted:
        yield f"A feint worked on {view.name(tactics.feinted)}, and helps the next attack."
    for made in tactics.sacrifices:
        foe = view.name(made.against)
        yield f"{made.stunt.capitalize()} against {foe}: +1 from the {made.phase} phase."
    if tactics.power:
        yield f"{tactics.power}."
    if tactics.feinted and view.is_gm:
        yield f"The feint is worth {signed(fighter.secret.feint)}."


@dataclass
class Tools:
    lifts: list[Prompt] = field(default_factory=list)
    """One for each of the fighter's modifiers."""
    links: dict[str, str] = field(default_factory=dict)
    """Labels by verb, and not prompts: that of a healing changes with anyone's wounds."""
    taps: list[Prompt] = field(default_factory=list)


def tools_by_fighter(prompts: Iterable[Prompt]) -> dict[str, Tools]:
    """Sorts the GM's prompts by the characters that each offers, or is settled on."""
    tools: defaultdict[str, Tools] = defaultdict(Tools)
    for prompt in prompts:
        offered = [choice.value for choice in prompt.choices.get("who", ())]
        for who in offered or [prompt.settled["who"]]:
            if "why" in prompt.settled:
                tools[who].lifts.append(prompt)
            elif prompt.verb in _LINKS:
                tools[who].links[prompt.verb] = _LINKS[prompt.verb]
            else:
                tools[who].taps.append(prompt)
    return tools
