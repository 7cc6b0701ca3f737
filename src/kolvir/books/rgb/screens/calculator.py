"""The dispute calculator: any cards, as shown in the hall, explained step by step.

Every fighter has the same fields, under a prefix: `a-card` is the attacker's, and `b2-card`
that of the defender's second helper.
"""

import re
from dataclasses import dataclass

from kolvir.books.rgb.describe import ATTRIBUTE_CHIPS
from kolvir.books.rgb.rules.cards import FACES, NUMBERS, Attribute, Band, Card
from kolvir.books.rgb.rules.contest import Outcome, contest, free_shot
from kolvir.books.rgb.rules.items import Bonus, Item
from kolvir.books.rgb.rules.modifiers import Fighter
from kolvir.books.rgb.rules.powers import GUARDS, Power, clash
from kolvir.core.screens import Context, Query
from kolvir.core.views import View

SIDES = {"a": "Attacker", "b": "Defender"}
CARDS = {
    band: {
        f"{band.title()} {rating}": f"{band.title()} {rating}"
        for rating in (*(f for f, (home, _) in FACES.items() if home is band), *reversed(NUMBERS))
    }
    for band in Band
}
LARGEST_BONUS = 20
MOST_HELPERS = 60
_ENDURANCE_FIELDS = ("endurance", "endurance-rating", "endurance-bands")
_MODIFIER = re.compile(
    r"\b(?P<wounds>[0-9]) ?wounds?\b|\b(?P<wounded>wounded)\b|\b(?P<skill>skill)(?:ed)?\b"
    r"|\+ ?(?P<bands>[0-9]{1,2}) ?bands?\b|\+ ?(?P<rating>[0-9]{1,2})\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Answer:
    verdict: str
    steps: tuple[str, ...] = ()
    tied: tuple[str, ...] = ()
    """The prefixes of the two whose Endurance decides."""
    outcome: Outcome | None = None


def context(view: View, query: Query) -> Context:
    powers = [p for side in SIDES for p in Power if p == query.get(f"{side}-power")]
    try:
        typed = _with_listed_helpers(query)
    except ValueError:
        typed = query
    return {
        "attributes": ATTRIBUTE_CHIPS,
        "sides": SIDES,
        "helpers": {side: _helpers(typed, side) for side in SIDES},
        "next_helper": {side: _free_prefix(typed, side) for side in SIDES},
        "cards": CARDS,
        "guards": {"": "Nothing"} | {guard: guard for guard in GUARDS},
        "typed": typed,
        "answer": answer(query),
        "powers": {"": "Choose…"} | {power: power for power in Power},
        "rating_bonuses": _bonuses(LARGEST_BONUS),
        "band_bonuses": _bonuses(len(Band) - 1),
        "clash": clash(powers[0], powers[1]).why if len(powers) == len(SIDES) else "",
    }


def _bonuses(most: int) -> dict[str, str]:
    return {
        str(n): f"{n:+}" if n else "None" for n in (*range(most + 1), *range(-1, -most - 1, -1))
    }


def answer(query: Query) -> Answer:
    if not all(query.get(f"{side}-card") for side in SIDES):
        return Answer("Choose the card that each side shows.")
    try:
        query = _with_listed_helpers(query)
        outcome = _outcome(query)
    except ValueError as fault:
        return Answer(str(fault))
    tied = (outcome.main(0).who, outcome.main(1).who) if len(outcome.comparisons) > 1 else ()
    if not all(query.get(f"{prefix}-endurance") for prefix in tied):
        first = outcome.comparisons[0]
        steps = (*first.plays[0].steps, *first.plays[1].steps, first.why)
        return Answer("A tie. Choose each side's Endurance card.", steps, tied)
    *reasoning, verdict, exchange = outcome.steps()
    return Answer(f"{verdict} {exchange}", tuple(reasoning), tied, outcome)


def _outcome(query: Query) -> Outcome:
    attribute = next((a for a in Attribute if a == query.get("attribute")), Attribute.WARFARE)
    first, second = (
        [
            _fighter(query, prefix, name, attribute)
            for prefix, name in ({side: title} | _helpers(query, side)).items()
        ]
        for side, title in SIDES.items()
    )
    if (switcher := query.get("switching")) in SIDES:
        return free_shot(attribute, first, second, list(SIDES).index(switcher))
    return contest(attribute, first, second)


def _prefixes(side: str) -> list[str]:
    return [f"{side}{number}" for number in range(1, MOST_HELPERS + 1)]


def _helpers(query: Query, side: str) -> dict[str, str]:
    """The names of those who have a card, by prefix."""
    shown = [prefix for prefix in _prefixes(side) if query.get(f"{prefix}-card")]
    return {prefix: f"{SIDES[side]}'s helper {n}" for n, prefix in enumerate(shown, 1)}


def _free_prefix(query: Query, side: str) -> str | None:
    return next((prefix for prefix in _prefixes(side) if not query.get(f"{prefix}-card")), None)


def _fighter(query: Query, prefix: str, name: str, attribute: Attribute) -> Fighter:
    def typed(field: str) -> str:
        return query.get(f"{prefix}-{field}", "")

    def number(field: str) -> int:
        whole = re.fullmatch(r"-?[0-9]{1,4}", typed(field))
        return max(-LARGEST_BONUS, min(int(whole[0]), LARGEST_BONUS)) if whole else 0

    added = [Bonus(attribute, number("bands"), True), Bonus(attribute, number("rating"))]
    if attribute is not Attribute.ENDURANCE:
        added.append(Bonus(Attribute.ENDURANCE, number("endurance-bands"), True))
        added.append(Bonus(Attribute.ENDURANCE, number("endurance-rating")))
    # The stand-in for Endurance is never reported: a tie asks for the real card.
    endurance = _card(typed("endurance") or "White 1")
    return Fighter(
        name=name,
        cards={Attribute.ENDURANCE: endurance, attribute: _card(typed("card"))},
        wounds=max(0, number("wounds")),
        items=[Item(name="items", effect=str(bonus)) for bonus in added if bonus.size],
        skill="a skill" if typed("skill") else "",
        word="a Power Word" if typed("word") else "",
        who=prefix,
        mind=next((guard for guard in GUARDS if guard == typed("mind")), None),
    )


def _with_listed_helpers(query: Query) -> Query:
    """A link may list a side's helpers in one field: `a-helpers=Blue 5 skill +2, Blue Joker`.

    The Endurance that it gives for that side is then its leader's, whoever that is.
    """
    fields = dict(query)
    for side in SIDES:
        prefix = None
        for part in re.split(r"[,;]| and ", fields.pop(f"{side}-helpers", "")):
            if card := _MODIFIER.sub("", part).strip():
                prefix = _free_prefix(fields, side)
                if prefix is None:
                    raise ValueError(f"A side has {MOST_HELPERS} helpers at most.")
                fields[f"{prefix}-card"] = str(_card(card))
                fields |= {f"{prefix}-{f}": query.get(f"{side}-{f}", "") for f in _ENDURANCE_FIELDS}
            for found in _MODIFIER.finditer(part):
                if prefix is None:
                    raise ValueError(f"Give a helper's card before “{part.strip()}”.")
                key = f"{prefix}-{found.lastgroup}".replace("wounded", "wounds")
                size = found[found.lastgroup or 0]
                so_far = int(fields.get(key) or 0)
                fields[key] = str(so_far + (int(size) if size.isdecimal() else 1))
    return fields


def _card(typed: str) -> Card:
    card = Card.parse(typed)
    if card.rating is None:
        raise ValueError(f"Give “{typed}” its rating, such as {card} 4.")
    return card
