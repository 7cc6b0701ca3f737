"""What a phrase says by itself: a term of the game, or some other name with a number."""

import re
from functools import lru_cache
from typing import NamedTuple

from kolvir.books.diceless.files.typed.attributes import sole_attribute, values_in
from kolvir.books.diceless.files.typed.meanings import Meaning
from kolvir.books.diceless.files.typed.numbers import Number, has_digit, numbers_in, without_numbers
from kolvir.books.diceless.files.typed.terms import FILLER, MULTIPLE, WORD, power_named
from kolvir.core.values import LINE_LIMIT

BRACKETED = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_HIGHEST_COST = 300
"""A greater number beside a name is a year or a street number, and no cost."""
_REMARK = re.compile(r" [-–—]+ |—|[(\[:,;\t]|\. ")
_NONE = re.compile(r"(?i)\b(?:no|none|nil|nope|not yet|n/a)\b|: *[-–—]+ *$|\[ \]|☐")
_STUFF = re.compile(r"(?i)(?:good|bad|zero|neutral|no|none|stuff?|luck|karma|[gb]s)+")
_TOTALS = {
    "total": r"(grand|final|character|running)?(total|sum|sofar)?(cost|spent|used)?(total)?",
    "budget": r"budget|builton|(start(ing)?)?(with|character|pc|build)?|\w*available|tospend",
    "nothing": r"remaining|left(over)?|unspent|balance|\w*subtotal|"
    r"(attribute|stat|power|item)s?total|\w*(on|total)(attributes|stats|powers|items)",
}
_PRODUCT = re.compile(r"\(?\d{1,3}[^\d=]*[x×] ?\d\d? ?= ?(\d{1,3}) ?(?:points|pts)?\)?")
_LEAD_IN = re.compile(
    r"^(?:(?:I|S?[Hh]e)\S*(?: also)? (?:do|ha\w+|t\w+k\w?|b\w+) |for |an? |Name: )+"
)
_EDGES = " \t:;,.=-–—"


class NamedCost(NamedTuple):
    name: str
    cost: int | None = None
    style: str = ""
    """How the cost is written: `points`, `brackets`, `first`, `last` or `inside`."""
    remark: str = ""


@lru_cache(maxsize=4096)
def whole_term(text: str) -> tuple[Meaning, ...]:
    """The attribute, power, Stuff or total that a text gives, if it holds nothing else."""
    if name := sole_attribute(text):
        return tuple(Meaning(name, attribute=value) for value in values_in(text))
    rest, values = without_numbers(text), [int(each.value) for each in numbers_in(text)]
    if has_digit(rest) or any(each.mark == "rank" for each in numbers_in(text)):
        return ()
    size = abs(values[0]) if values else None
    words = " ".join(w for w in WORD.findall(_NONE.sub(" ", rest)) if not FILLER.fullmatch(w))
    if len(set(map(abs, values))) > 1:
        return _total(text, rest, values)
    if power := power_named(words) or power_named(rest):
        lacks = size == 0 or (not values and _NONE.search(rest))
        return (Meaning("nothing", f"No {power}") if lacks else Meaning("powers", power, size),)
    if _STUFF.fullmatch(words.replace(" ", "")) and re.search(r"(?i)stuf|luck|karma|[gb]s", words):
        # The word is trusted over the sign.
        good, bad = (bool(re.search(said, words, re.I)) for said in ("good|gs", "bad|bs"))
        if size is not None:
            return (Meaning("stuff", points=values[0] if good == bad else size if good else -size),)
        return (Meaning("stuff", points=0),) if re.search(r"(?i)zero|neutral|\bno", rest) else ()
    return _total(text, rest, values)


def _total(text: str, rest: str, values: list[int]) -> tuple[Meaning, ...]:
    label = re.sub(r"\b(?:points?|pts|of|out)\b|[\W_]", "", rest.lower())
    kind = next((kind for kind, labels in _TOTALS.items() if re.fullmatch(labels, label)), None)
    if not kind or not values or (max(map(abs, values)) > _HIGHEST_COST and not label):
        return ()
    if kind == "nothing" or min(values) < 0:
        return (Meaning("nothing", "A subtotal"),) if label else ()
    if len(values) == 2 and re.search(r"/|\bof\b", rest) and values[1] >= max(50, values[0] / 2):
        return (Meaning("total", points=values[0], budget=values[1]),)
    if len(values) > 1:
        return (Meaning("total", points=values[-1]),) if label and "=" in text else ()
    return (Meaning(kind, points=values[0], budget=values[0] if kind == "budget" else None),)


@lru_cache(maxsize=4096)
def leading_term(text: str) -> tuple[tuple[Meaning, ...], str]:
    """The attribute, power, Stuff or total that starts a phrase, and the remark after it."""
    cuts = [found.start() for found in _REMARK.finditer(text)][:8]
    heads = (text[:cut] for cut in reversed(cuts) if WORD.search(without_numbers(text[:cut])))
    for head in (text, *(head for head in heads if head.count("(") <= head.count(")"))):
        if found := whole_term(head):
            return found, text[len(head) :].strip(_EDGES)
    return (), ""


@lru_cache(maxsize=4096)
def named_cost(text: str) -> NamedCost:
    """A phrase read as any name, with the number that would be its cost."""
    text = _PRODUCT.sub(r" \1 points ", text)
    if not (costs := costs_in(text)):
        return NamedCost(_clean_name(text))
    marked = [cost for cost in costs if cost.mark]
    leads = costs[0].start == 0 and not re.search(r"[,:\t-] *\d+$", text)
    cost = marked[0] if marked else costs[0 if leads else -1]
    before, after = text[: cost.start], text[cost.end :]
    if not WORD.search(before):
        return NamedCost(_clean_name(after), int(cost.value), cost.mark or "first")
    style = cost.mark or ("inside" if WORD.match(after.strip()) else "last")
    if described := re.match(r"([^:]{1,50}?)(?::| [-–—]+|,(?=(?: \S+){6})) (?:\S+ ){2}", before):
        # The costs are in its description, and the last may be their sum.
        *most, last = [int(each.value) for each in marked or [cost]]
        whole = last if len(most) > 1 and last == sum(most) else last + sum(most)
        return NamedCost(_clean_name(described[1]), whole, style, text[described.end(1) :])
    return NamedCost(_clean_name(before), int(cost.value), style, after.lstrip(")]").strip(_EDGES))


def _clean_name(text: str) -> str:
    name = _LEAD_IN.sub("", re.sub(r"\s*\t\s*", ", ", text.strip(_EDGES + "([")))
    name = re.sub(r" (?:for|costs?|costing|worth)$", "", name).strip(_EDGES)
    if name.count("(") > name.count(")"):
        name += ")"
    return name[:LINE_LIMIT].strip() if WORD.search(name) else ""


def costs_in(text: str) -> list[Number]:
    """The numbers that could be a cost. Those in a bracketed remark are its details."""

    def blanked(found: re.Match[str]) -> str:
        return "_" * len(found[0]) if WORD.search(without_numbers(found[0])) else found[0]

    text = MULTIPLE.sub(lambda found: " " * len(found[0]), text)
    numbers = numbers_in(BRACKETED.sub(blanked, text)) or numbers_in(text)
    return [each for each in numbers if each.mark != "rank" and abs(each.value) <= _HIGHEST_COST]
