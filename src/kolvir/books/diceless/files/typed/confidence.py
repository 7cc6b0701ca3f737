"""How sure it is that a phrase is a purchase: the best of its grounds, cut down by each doubt."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from kolvir.books.diceless.files.typed import terms
from kolvir.books.diceless.files.typed.markup import PlainLine
from kolvir.books.diceless.files.typed.meanings import LISTS, Meaning
from kolvir.books.diceless.files.typed.numbers import without_numbers
from kolvir.books.diceless.files.typed.phrase_meanings import BRACKETED, NamedCost, costs_in

NO, UNLIKELY, LIKELY, SURE = range(4)
"""`UNLIKELY` and `LIKELY` are asked about. Only `LIKELY` and `SURE` are charged."""

_HEDGED = re.compile(
    r"(?i)^(?:maybe|perhaps|xp|experience|advancement)\b|\b(?:later|someday|decided|afford|instead"
    r"|towards?|hopes? to|wants? to|wanted|saving|never|not|earned|awarded|unspent|skill)\b"
    r"|^(?:(?:i|she|he) )?(?:would|might|\w+n['’]t|barred|blocked|forbidden|works?|allowed)\b"
)
_TALK = re.compile(r"(?i)\b(?:I(?!$)|you|we|us|s?he|is|was)\b|^(?:on|in|to|of|so)\b|[\d)]")


@dataclass
class Position:
    """Where in the sheet the reader is, and what it has just read."""

    section: str = ""
    paused: bool = False
    """A gap has come since the section's first entry, so it may have ended."""
    under: PlainLine | None = None
    """The attribute or power just above, to which an indented line would belong."""
    among_attributes: bool = False
    last_bought: str = ""
    powers: dict[str, str] = field(default_factory=dict)
    """The known powers so far, and how the cost of each is written."""


def is_sentence(text: str) -> bool:
    words = len(without_numbers(text).split())
    return words > 9 or (words > 3 and text.rstrip("\"”’')").endswith((".", "!", "?")))


def _level(grounds: Sequence[tuple[int, object]], doubts: Sequence[tuple[int, object]]) -> int:
    """The best level among the grounds that hold, capped by each doubt that holds."""
    best = max((level for level, holds in grounds if holds), default=NO)
    return min([best, *(level for level, holds in doubts if holds)])


def _has_other_costs(cost: int | None, remark: str) -> bool:
    others = [each.value for each in costs_in(remark) if each.mark]
    return bool(others) and cost not in (sum(others), others[-1])


def of_power(power: Meaning, price: int, remark: str, line: PlainLine, where: Position) -> int:
    """How sure it is that a known power was bought, from `NO` to `SURE`."""
    name, has_cost, at_its_price = power.name, bool(power.points), power.points == price
    plain = at_its_price or where.section == "powers"
    of_shadow = where.last_bought == "shadows" and not (plain or has_cost)
    doubts = [
        (LIKELY, where.section == "other" or _has_other_costs(power.points, remark)),
        (NO if remark else UNLIKELY, of_shadow),
        (LIKELY, (remark and not has_cost and not plain) or terms.powers_in(remark) - {name}),
        (UNLIKELY, not at_its_price and _HEDGED.search(remark)),
        (UNLIKELY, where.section in ("changes", "wishes")),
        (UNLIKELY, not plain and where.section not in ("", "attributes", "after attributes")),
        (NO, not has_cost and where.section == "story" and is_sentence(line.text)),
    ]
    return _level([(SURE, True)], doubts)


def of_named_cost(found: NamedCost, text: str, line: PlainLine, where: Position) -> int:
    """How sure it is that any other name, with or without a cost, was bought."""
    section, cost, kind = where.section, abs(found.cost or 0), terms.kind_of(found.name)
    short, listed = len(text.split()) < 5 and not is_sentence(line.text), section in LISTS
    if found.cost is None:
        entry = listed and not (where.paused or is_sentence(text) or ":" in text.rstrip(":"))
        grounds: list[tuple[int, object]] = [
            (SURE, entry and section != "powers"),
            (SURE if len(text.split()) < 3 else LIKELY, short and kind == "contributions"),
            (UNLIKELY, short and terms.powers_in(text) and kind == "powers"),
        ]
        return _level(grounds, [(NO, section == "story")])
    marked, brackets = found.style == "points", found.style == "brackets"
    indented = where.under and line.depth > where.under.depth + 2 - line.typed[0].isspace()
    known = (named := terms.is_named_for_kind(found.name)) or terms.QUALITY.search(found.name)
    by_attributes = section.endswith("attributes") and not (named or where.paused)
    is_dear = cost > (30 if marked or listed or brackets else 12) and kind != "powers"
    # A plain entry is a name and then its cost, or the reverse. Any other may be talk about points.
    is_talk = _TALK.search(BRACKETED.sub("", found.name)) or len(found.name.split()) > 6
    in_aside = found.name.count("(") > text.partition(str(cost))[0].count(")")
    runs_on = re.search(r"(?i)\d ?(?:points?|pts?) (?!each|total)(?-i:[a-z])", text)
    grounds = [
        (SURE, marked or known or (listed and (brackets or not where.paused))),
        (SURE, brackets and "brackets" in where.powers.values()),
        (LIKELY, listed),
        (UNLIKELY, brackets or not is_sentence(text)),
    ]
    doubts = [
        (UNLIKELY, found.style == "inside" or (is_dear and not (listed and found.style != "last"))),
        (LIKELY, is_talk or in_aside or section == "other" or _has_other_costs(cost, found.remark)),
        (LIKELY if listed else UNLIKELY, runs_on or where.among_attributes),
        (UNLIKELY, found.style == "first" and found.name.islower()),
        (UNLIKELY, _HEDGED.search(found.name) or section in ("story", "changes", "wishes")),
        (UNLIKELY, not (listed or (known and short)) and terms.named_in(found.name)),
        (UNLIKELY, indented and (kind != "items" or section.endswith("attributes"))),
        (UNLIKELY, kind == "powers" and terms.powers_in(found.name) & where.powers.keys()),
        (UNLIKELY, by_attributes and (section == "attributes" or not marked)),
        (NO, found.style == "inside" and (indented or not (listed or (short and known)))),
        (NO, by_attributes and not marked and (where.among_attributes or indented)),
        (NO, section == "story" and not (marked or known or (brackets and is_sentence(text)))),
        (NO, not (marked or listed) and (cost > 100 or (is_sentence(text) and not brackets))),
    ]
    return _level(grounds, doubts)
