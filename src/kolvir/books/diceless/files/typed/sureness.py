"""How sure it is that a phrase is a purchase: the best of its grounds, cut down by each doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kolvir.books.diceless.files.typed import terms
from kolvir.books.diceless.files.typed.claims import BRACKETED, Thing, costs_in
from kolvir.books.diceless.files.typed.figures import without_figures
from kolvir.books.diceless.files.typed.markup import Line
from kolvir.books.diceless.files.typed.meanings import LISTS, Meaning

NO, UNLIKELY, LIKELY, SURE = range(4)
"""The two in the middle are questions. Only the last two are charged."""

_HEDGED = re.compile(
    r"(?i)^(?:maybe|perhaps|xp|experience|advancement)\b|\b(?:later|someday|decided|afford|instead"
    r"|towards?|hopes? to|wants? to|wanted|saving|never|not|earned|awarded|unspent|skill)\b"
    r"|^(?:(?:i|she|he) )?(?:would|might|\w+n['’]t|barred|blocked|forbidden|works?|allowed)\b"
)
_TALK = re.compile(r"(?i)\b(?:I(?!$)|you|we|us|s?he|is|was)\b|^(?:on|in|to|of|so)\b|[\d)]")


@dataclass
class Place:
    """Where in the sheet the reader is."""

    section: str = ""
    paused: bool = False
    """A gap has come since the section's first entry, so it may have ended."""
    under: Line | None = None
    """The attribute or power just above, to which an indented line would belong."""
    among_attributes: bool = False
    last_bought: str = ""
    powers: dict[str, str] = field(default_factory=dict)
    """The known powers so far, and how the cost of each is written."""


def is_sentence(text: str) -> bool:
    words = len(without_figures(text).split())
    return words > 9 or (words > 3 and text.rstrip("\"”’')").endswith((".", "!", "?")))


def _weighed(grounds: Sequence[tuple[int, object]], doubts: Sequence[tuple[int, object]]) -> int:
    best = max((level for level, holds in grounds if holds), default=NO)
    return min([best, *(level for level, holds in doubts if holds)])


def _has_other_costs(cost: int | None, remark: str) -> bool:
    others = [each.value for each in costs_in(remark) if each.mark]
    return bool(others) and cost not in (sum(others), others[-1])


def of_power(power: Meaning, price: int, remark: str, line: Line, place: Place) -> int:
    name, has_cost, at_its_price = power.name, bool(power.points), power.points == price
    plain = at_its_price or place.section == "powers"
    of_shadow = place.last_bought == "shadows" and not (plain or has_cost)
    doubts = [
        (LIKELY, place.section == "other" or _has_other_costs(power.points, remark)),
        (NO if remark else UNLIKELY, of_shadow),
        (LIKELY, (remark and not has_cost and not plain) or terms.powers_in(remark) - {name}),
        (UNLIKELY, not at_its_price and _HEDGED.search(remark)),
        (UNLIKELY, place.section in ("changes", "wishes")),
        (UNLIKELY, not plain and place.section not in ("", "attributes", "after attributes")),
        (NO, not has_cost and place.section == "story" and is_sentence(line.text)),
    ]
    return _weighed([(SURE, True)], doubts)


def of_thing(thing: Thing, text: str, line: Line, place: Place) -> int:
    section, cost, kind = place.section, abs(thing.cost or 0), terms.kind_of(thing.name)
    short, listed = len(text.split()) < 5 and not is_sentence(line.text), section in LISTS
    if thing.cost is None:
        entry = listed and not (place.paused or is_sentence(text) or ":" in text.rstrip(":"))
        grounds: list[tuple[int, object]] = [
            (SURE, entry and section != "powers"),
            (SURE if len(text.split()) < 3 else LIKELY, short and kind == "contributions"),
            (UNLIKELY, short and terms.powers_in(text) and kind == "powers"),
        ]
        return _weighed(grounds, [(NO, section == "story")])
    marked, brackets = thing.style == "points", thing.style == "brackets"
    indented = place.under and line.depth > place.under.depth + 2 - line.typed[0].isspace()
    known = (named := terms.is_named_for_kind(thing.name)) or terms.QUALITY.search(thing.name)
    by_attributes = section.endswith("attributes") and not (named or place.paused)
    is_dear = cost > (30 if marked or listed or brackets else 12) and kind != "powers"
    # A plain entry is a name and then its cost, or the reverse. Any other may be talk about points.
    is_talk = _TALK.search(BRACKETED.sub("", thing.name)) or len(thing.name.split()) > 6
    in_aside = thing.name.count("(") > text.partition(str(cost))[0].count(")")
    runs_on = re.search(r"(?i)\d ?(?:points?|pts?) (?!each|total)(?-i:[a-z])", text)
    grounds = [
        (SURE, marked or known or (listed and (brackets or not place.paused))),
        (SURE, brackets and "brackets" in place.powers.values()),
        (LIKELY, listed),
        (UNLIKELY, brackets or not is_sentence(text)),
    ]
    doubts = [
        (UNLIKELY, thing.style == "inside" or (is_dear and not (listed and thing.style != "last"))),
        (LIKELY, is_talk or in_aside or section == "other" or _has_other_costs(cost, thing.remark)),
        (LIKELY if listed else UNLIKELY, runs_on or place.among_attributes),
        (UNLIKELY, thing.style == "first" and thing.name.islower()),
        (UNLIKELY, _HEDGED.search(thing.name) or section in ("story", "changes", "wishes")),
        (UNLIKELY, not (listed or (known and short)) and terms.named_in(thing.name)),
        (UNLIKELY, indented and (kind != "items" or section.endswith("attributes"))),
        (UNLIKELY, kind == "powers" and terms.powers_in(thing.name) & place.powers.keys()),
        (UNLIKELY, by_attributes and (section == "attributes" or not marked)),
        (NO, thing.style == "inside" and (indented or not (listed or (short and known)))),
        (NO, by_attributes and not marked and (place.among_attributes or indented)),
        (NO, section == "story" and not (marked or known or (brackets and is_sentence(text)))),
        (NO, not (marked or listed) and (cost > 100 or (is_sentence(text) and not brackets))),
    ]
    return _weighed(grounds, doubts)
