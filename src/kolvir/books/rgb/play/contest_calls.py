"""What a GM is asked when she rules on a contest herself."""

from dataclasses import replace

from kolvir.books.rgb.play.contest_results import Muster, muster, settle, turn_aside
from kolvir.books.rgb.play.harm import set_fate
from kolvir.books.rgb.play.presence import takes_part
from kolvir.books.rgb.play.shelves import VICTORIES, Entry
from kolvir.books.rgb.rules.cards import Attribute
from kolvir.books.rgb.rules.contest import Outcome, contest
from kolvir.books.rgb.rules.wounds import FATES, Fate
from kolvir.core.drafts import Draft

STAND_OFF = "stand-off"


def can_meet(draft: Draft, first: str, second: str) -> bool:
    if takes_part(draft, first, first) and takes_part(draft, second, first, from_afar=True):
        return True
    draft.headline = f"There is no contest between {draft.name(first)} and {draft.name(second)}."
    return False


def rule_on_attack(draft: Draft, attribute: Attribute, present: Muster) -> None:
    """The first side attacks, and the GM says what comes of a power held in mind."""
    outcome = contest(attribute, *present.sides)
    if guard := outcome.turned_by:
        draft.warn(outcome.last.why)
        options = {"holds": "It stops the attack", "fails": "It is no protection"}
        if guard == "Trump":
            options["endurance"] = "The attack goes on in Endurance"
        chosen = draft.call("guard", f"{guard} held in mind", "holds", options)
        if chosen == "holds":
            turn_aside(draft, present, outcome)
            return
        if chosen == "endurance":
            attribute = Attribute.ENDURANCE
            entries = ([Entry(who=one.who, skill=one.skill) for one in s] for s in present.sides)
            present = muster(draft, attribute, *entries)
        first, second = ([replace(one, mind=None) for one in side] for side in present.sides)
        outcome = contest(attribute, first, second)
    settle_with_calls(draft, present, outcome)


def settle_with_calls(draft: Draft, present: Muster, outcome: Outcome) -> None:
    """Settles a contest in which the GM chooses the winner, the wounds and the fate."""
    options = {"0": outcome.main(0).name, "1": outcome.main(1).name, STAND_OFF: "A stand-off"}
    advised = STAND_OFF if outcome.winner is None else str(outcome.winner)
    chosen = draft.call("winner", "Winner", advised, options)
    if chosen != advised:
        winner = None if chosen == STAND_OFF else int(chosen)
        why = f"By the cards: {outcome.verdict} The GM rules otherwise."
        ruled = replace(outcome.showings[0], winner=winner, why=why, by_the_cards=False)
        outcome = Outcome((ruled,), 0 if winner is None else 1)
    if outcome.winner is not None:
        damage = max(0, draft.call_number("wounds", "Wounds dealt", outcome.damage))
        outcome = replace(outcome, damage=damage)
    key = settle(draft, present, outcome)
    victory = draft.truth.get(VICTORIES, key)
    if victory and victory.felled:
        name = draft.name(victory.loser)
        fates = {Fate.HELPLESS: "Left to the victor's choice"} | {
            f: f for f in FATES[victory.track]
        }
        fate = draft.call("fate", f"{name} is", Fate.HELPLESS, fates)
        set_fate(draft, victory.loser, fate)
        draft.headline += f" {name} is {fate}."
    elif victory:
        draft.confide(VICTORIES, None, key, to=[victory.victor])
