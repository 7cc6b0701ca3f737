"""The dispute calculator: any cards, as shown in the hall, explained step by step."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from kolvir.books.rgb.cards import FACES, NUMBERS, Attribute, Band, Card
from kolvir.books.rgb.contest import Outcome, contest, free_shot
from kolvir.books.rgb.items import Boost, Item
from kolvir.books.rgb.modifiers import Fighter
from kolvir.books.rgb.powers import Power, clash
from kolvir.books.rgb.screens import parts
from kolvir.core.views import View

SIDES = {"a": "Attacker", "b": "Defender"}
CARDS = {
    band: [
        f"{band.title()} {rating}"
        for rating in (*(f for f, (home, _) in FACES.items() if home is band), *reversed(NUMBERS))
    ]
    for band in Band
}
MOST = 20
_WOUNDS = re.compile(r"\bwounded\b|\b([0-9]) ?wounds?\b", re.IGNORECASE)
_BONUS = re.compile(r"\+ ?([0-9]{1,2})\b")
_SKILL = re.compile(r"\bskill(?:ed)?\b", re.IGNORECASE)


@dataclass(frozen=True)
class Answer:
    verdict: str
    steps: tuple[str, ...] = ()
    needs_endurance: bool = False


def context(view: View, query: Mapping[str, str]) -> dict[str, object]:
    powers = [p for side in SIDES for p in Power if p == query.get(f"{side}-power")]
    return {
        "attributes": parts.ATTRIBUTES,
        "sides": SIDES,
        "cards": CARDS,
        "typed": query,
        "answer": answer(query),
        "powers": list(Power),
        "clash": clash(powers[0], powers[1]).why if len(powers) == len(SIDES) else "",
    }


def answer(query: Mapping[str, str]) -> Answer:
    if not all(query.get(f"{side}-card") for side in SIDES):
        return Answer("Choose the card that each side shows.")
    try:
        outcome = _outcome(query)
    except ValueError as fault:
        return Answer(str(fault))
    tied = len(outcome.showings) > 1
    if tied and not all(query.get(f"{side}-endurance") for side in SIDES):
        first = outcome.showings[0]
        steps = (*first.plays[0].steps, *first.plays[1].steps, first.why)
        return Answer("A tie. Choose each side's Endurance card.", steps, needs_endurance=True)
    *reasoning, verdict, exchange = outcome.steps()
    return Answer(f"{verdict} {exchange}", tuple(reasoning), needs_endurance=tied)


def _outcome(query: Mapping[str, str]) -> Outcome:
    attribute = next((a for a in Attribute if a == query.get("attribute")), Attribute.WARFARE)
    first, second = (_side(query, side, attribute) for side in SIDES)
    if (switcher := query.get("switching")) in SIDES:
        return free_shot(attribute, first, second, list(SIDES).index(switcher))
    return contest(attribute, first, second)


def _side(query: Mapping[str, str], side: str, attribute: Attribute) -> list[Fighter]:
    def number(field: str) -> int:
        typed = query.get(f"{side}-{field}", "")
        return min(int(typed), MOST) if re.fullmatch(r"[0-9]{1,4}", typed) else 0

    def items(prefix: str, of: Attribute) -> list[Item]:
        added = (Boost(of, number(f"{prefix}bands"), True), Boost(of, number(f"{prefix}rating")))
        return [Item(name="an item", effect=str(boost)) for boost in added if boost.size]

    endurance = _card(query.get(f"{side}-endurance") or "White 1")
    in_reserve = (
        [] if attribute is Attribute.ENDURANCE else items("endurance-", Attribute.ENDURANCE)
    )
    main = Fighter(
        name=SIDES[side],
        cards={Attribute.ENDURANCE: endurance, attribute: _card(query[f"{side}-card"])},
        wounds=number("wounds"),
        items=[*items("", attribute), *in_reserve],
        skill="a skill" if query.get(f"{side}-skill") else "",
        word="a Power Word" if query.get(f"{side}-word") else "",
    )
    typed = [
        part for part in re.split(r"[,;]| and ", query.get(f"{side}-helpers", "")) if part.strip()
    ]
    helpers = [
        _helper(f"{SIDES[side]}'s helper {place}", words, attribute, endurance)
        for place, words in enumerate(typed, 1)
    ]
    return [main, *helpers]


def _helper(name: str, typed: str, attribute: Attribute, endurance: Card) -> Fighter:
    """Reads a card and what its holder adds to it: `Blue 5 skill 1 wound +2`."""
    wounds, bonus, skill = (extra.search(typed) for extra in (_WOUNDS, _BONUS, _SKILL))
    card = _card(_SKILL.sub("", _BONUS.sub("", _WOUNDS.sub("", typed))).strip())
    return Fighter(
        name,
        {Attribute.ENDURANCE: endurance, attribute: card},
        wounds=int(wounds[1] or 1) if wounds else 0,
        items=[Item(name="a bonus", effect=f"{attribute} +{bonus[1]}")] if bonus else [],
        skill="a skill" if skill else "",
    )


def _card(typed: str) -> Card:
    card = Card.parse(typed)
    if card.rating is None:
        raise ValueError(f"Give “{typed}” its rating, such as {card} 4.")
    return card
