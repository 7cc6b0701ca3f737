"""What one phrase of a sheet says: an attribute, a power, a thing, Stuff or a total."""

import re
from dataclasses import dataclass, replace

from kolvir.books.diceless.sheet import MOST_POINTS, stuff_words
from kolvir.books.diceless.typed.attributes import AttributeClaim, attribute_claim
from kolvir.books.diceless.typed.figures import Figure, figures_in, has_digit, without
from kolvir.books.diceless.typed.terms import (
    WORD,
    attribute_named,
    is_detail,
    is_filler,
    kind_of,
    power_named,
    powers_in,
)
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.words import fold

_DEAREST = 300
"""A greater number beside a name is a year or a street number, and no cost."""
_REMARK = re.compile(r" [-–—] |—|[(\[:,;\t]|\. ")
_NONE = re.compile(r"\b(?:no|none|nil|nope|not yet|n/a)\b|: *[-–—]+ *$", re.IGNORECASE)
_STUFF = re.compile(r"(good|bad|zero|neutral|none|no|)(stuff?)?|([gb])s")
_TOTALS = {
    "total": "total|totalcost|grandtotal|sum|spent|totalspent|used|totalused|",
    "budget": "budget|builton|character|pc|starting|available|totalavailable|tospend",
    "remainder": "remaining|left|leftover|unspent|balance",
    "subtotal": "subtotal|(attributes?|stats|powers?|items?)(sub)?total|total(attributes|powers)",
}
_PRODUCT = re.compile(r"\(?(\d+)[^\d=]*[x×] ?(\d+) ?= ?(\d+) ?(?:points|pts)?\)?")
_TAKING = re.compile(r"^I(?:['’]ll| will| also)? (?:do|have|take|took|buy|bought) (?:an? )?")
_NO_THING = re.compile(
    r"^(?i:maybe|perhaps|xp|experience|advancement)\b|(?i:\b(?:good|bad) ?stuff\b)"
    r"|\b(?:later|someday|decided|afford|instead)\b"
    r"|^(?i:(?:i|she|he) )?(?i:would|might(?= (?:buy|get|take))|hopes? to|wanted|\w+n['’]t)\b"
    r"| (?:at|by|until|after|before|about|around)$"
)
"""Words that show a number to be something other than the cost of a thing that was bought."""
_EDGES = " \t:;,.=-–—"


@dataclass(frozen=True)
class Purchase:
    """A power, an item, a Shadow, an ally or a contribution."""

    kind: str | None
    """The key of its list, if the phrase itself shows that."""
    name: str
    cost: int | None
    priced: bool = False
    """One of the powers that have a price."""
    marked: bool = True
    """Whether its number is plainly a cost."""
    remark: str = ""
    doubt: str = ""


@dataclass(frozen=True)
class Stuff:
    points: int
    doubt: str = ""

    def __str__(self) -> str:
        return f"{stuff_words(self.points)} Stuff"


@dataclass(frozen=True)
class Total:
    kind: str
    """One of `_TOTALS`."""
    points: int
    out_of: int | None = None
    doubt: str = ""


@dataclass(frozen=True)
class Lack:
    """A power that a form lists, and the character does not have."""

    name: str
    doubt: str = ""


Claim = AttributeClaim | Purchase | Stuff | Total | Lack


def term_claim(text: str) -> Claim | None:
    """A claim made in the game's own words, perhaps with a remark after it."""
    if claim := whole_claim(text):
        return claim
    for cut in reversed([found.start() for found in _REMARK.finditer(text)][:8]):
        head, remark = text[:cut], text[cut:].strip(_EDGES)
        claim = whole_claim(head) if head.count("(") <= head.count(")") else None
        if isinstance(claim, Purchase) and claim.cost is None:
            costs = [cost for cost in _costs(remark) if cost.mark or cost.bracketed]
            if len(costs) == 1:
                return replace(claim, cost=abs(int(costs[0].value)))
            doubt = f"{claim.name} is counted, though the line gives no cost: “{text}”."
            return replace(claim, doubt=doubt)
        others = powers_in(remark) - {claim.name if isinstance(claim, Purchase) else ""}
        if claim and (has_digit(remark) or others):
            return replace(claim, doubt=f"{claim.doubt} “{remark}” was not understood.".strip())
        if claim:
            return claim
    return None


def thing_claim(text: str) -> Purchase | None:
    """Any other name, with its cost before or after it."""
    label = re.match(r"\W*([^\W\d_]+)\.?(\s*[^\s\w]|\s+\d|)", text)
    if label and attribute_named(label[1]) and (label[2] or len(label[1]) > 4):
        return None
    costs = _costs(text)
    if not costs:
        name = text.strip(_EDGES)
        is_contribution = kind_of(name) == "contributions" and len(name.split()) <= 3
        return Purchase("contributions", name, None) if is_contribution else None
    cost = next((cost for cost in costs if cost.mark or cost.bracketed), None)
    cost = cost or (costs[0] if costs[0].start == 0 else costs[-1])
    before, after = text[: cost.start], text[cost.end :]
    if WORD.search(before) and WORD.match(after.strip()) and not (cost.mark or cost.bracketed):
        return None
    name, remark = (before, after) if WORD.search(before) else (after, "")
    name = re.sub(r"\s*\t\s*", ", ", re.sub(r"^\s*(?:for|on) ", "", name).strip(_EDGES + "(["))
    name = _TAKING.sub("", name)
    if not WORD.search(name) or len(name) > LINE_LIMIT or is_detail(name):
        return None
    if _NO_THING.search(name) or re.match(r"(?i) *(?:of )?(?:good|bad) ?stuff", remark):
        return None
    if product := _PRODUCT.fullmatch(text[cost.start :]):
        each, count, whole = map(int, product.groups())
        if each * count == whole <= _DEAREST:
            return Purchase(kind_of(name), name, whole)
    parts = _costs(remark)
    doubt = ""
    if parts and sum(part.value for part in parts) != cost.value:
        doubt = f"“{name}” is counted at {cost.value}. The other numbers beside it are not counted."
    elif powers_in(remark) or (remark.startswith((",", ";", " and ")) and WORD.search(remark)):
        doubt = f"“{remark.strip(_EDGES)}” is taken to describe “{name}”, and is not counted."
    in_column = "\t" in text or (cost.start == 0 and after.startswith("  "))
    marked = bool(cost.mark or cost.bracketed or in_column)
    return Purchase(
        kind_of(name),
        name,
        int(cost.value),
        marked=marked,
        remark=remark.strip(_EDGES + ")]"),
        doubt=doubt,
    )


def _costs(text: str) -> list[Figure]:
    """The numbers that could be a cost. Those in a bracketed remark are its details."""
    outside = re.sub(r"\([^()]*\)", _blank_if_remark, text)
    return [
        figure
        for figure in figures_in(outside) or figures_in(text)
        if figure.mark != "rank" and figure.whole and abs(figure.value) <= _DEAREST
    ]


def _blank_if_remark(bracketed: re.Match[str]) -> str:
    wordy = WORD.search(without(bracketed[0], figures_in(bracketed[0])))
    return "_" * len(bracketed[0]) if wordy else bracketed[0]


def whole_claim(text: str) -> Claim | None:
    """A claim in which every word and number of the text has its part."""
    if claim := attribute_claim(text):
        return claim
    figures = figures_in(text)
    rest = without(text, figures)
    if has_digit(rest) or any(
        figure.mark == "rank" or not figure.whole or abs(figure.value) > MOST_POINTS
        for figure in figures
    ):
        return None
    values = [int(figure.value) for figure in figures]
    return _power(rest, values) or _stuff(text, rest, values) or _total(text, rest, values)


def _power(rest: str, values: list[int]) -> Purchase | Lack | None:
    words = WORD.findall(_NONE.sub(" ", rest))
    meant = " ".join(word for word in words if not is_filler(word))
    name = power_named(meant) or power_named(" ".join(words))
    if not name or len(values) > 1:
        return None
    if _NONE.search(rest if not values else "") or values == [0]:
        return Lack(name)
    return Purchase("powers", name, abs(values[0]) if values else None, priced=True)


def _stuff(text: str, rest: str, values: list[int]) -> Stuff | None:
    """The word is trusted over the sign."""
    words = [word for word in WORD.findall(rest) if not is_filler(word)]
    said = [found for word in words if (found := _STUFF.fullmatch(fold(word)))]
    if len(said) < len(words) or len(values) > 1 or not any(w[2] or w[3] for w in said):
        return None
    kinds = {word[1] or {"g": "good", "b": "bad"}.get(word[3], "") for word in said} - {""}
    if kinds - {"good", "bad"}:
        return None if any(values) else Stuff(0)
    if not values:
        return None
    if len(kinds) == 1:
        return Stuff(abs(values[0]) if "good" in kinds else -abs(values[0]))
    doubt = f"Stuff is taken as {values[0]} Good. If the dash is a minus, write “Bad”."
    return Stuff(values[0], doubt if re.search(r"[-–] *\d", text) and values[0] > 0 else "")


def _total(text: str, rest: str, values: list[int]) -> Total | None:
    words = [fold(word) for word in WORD.findall(rest)]
    label = "".join(word for word in words if word not in ("points", "point", "pts", "of", "out"))
    kind = next((kind for kind, labels in _TOTALS.items() if re.fullmatch(labels, label)), None)
    if not kind or not values or min(values) < 0:
        return None
    if not label and not re.match(r"points *:|=", text, re.IGNORECASE):
        return None
    if len(values) == 2 and kind == "total" and re.search(r"/|\bof\b", rest):
        return Total(kind, values[0], values[1])
    return Total(kind, values[0]) if len(values) == 1 else None
