"""A sheet to and from the keys of a file or the cells of a row."""

import re
from collections.abc import Iterable, Mapping

from kolvir.base.words import fold, match, unknown
from kolvir.books.nobles.files.gift_terms import in_range, read_gift, word_and_number
from kolvir.books.nobles.rules.attributes import (
    ALL_PILLARS,
    ALL_WAYS,
    ASPECT,
    ATTRIBUTES,
    FLAWED_PILLARS,
    attribute_name,
)
from kolvir.books.nobles.sheet import (
    CODES,
    Code,
    Focus,
    Limitation,
    Lodged,
    Noble,
    Pillar,
    Pool,
    Way,
    circle_in,
)
from kolvir.reading.node import Node, as_entries

_FOCUS_KEYS = ("gifts", "yields", "logrus-given", "levels", "feat points")


def read(name: str, fields: Mapping[str, Node]) -> Noble:
    def entries(key: str) -> list[tuple[str, Node]]:
        return fields[key].entries(key) if key in fields else []

    def numbers(key: str) -> list[tuple[str, Node]]:
        return _numbers(fields[key], key) if key in fields else []

    pillars = tuple(_pillar(word, node) for word, node in numbers("pillars"))
    ways = tuple(Way(name=word, level=in_range(node, word)) for word, node in numbers("ways"))
    known = list(dict.fromkeys([*ATTRIBUTES, *(power.name for power in pillars + ways)]))
    creature = "creature" in fields and fields["creature"].flag("Creature")
    return Noble(
        name=name,
        budget=in_range(fields["budget"], "The budget", most=9999) if "budget" in fields else None,
        prince=fields["prince"].flag("Prince") if "prince" in fields else not creature,
        creature=creature,
        aspect=in_range(fields["aspect"], "Aspect") if "aspect" in fields else 0,
        fortune=in_range(fields["fortune"], "Fortune") if "fortune" in fields else 0,
        pillars=pillars,
        ways=ways,
        feat_points=tuple(
            Pool(
                attribute=_attribute(word, node, [*known, ALL_PILLARS, ALL_WAYS]),
                points=in_range(node, f"The Feat Points of {word}"),
            )
            for word, node in numbers("feat points")
        ),
        gifts=tuple(read_gift(word, node, known) for word, node in entries("gifts")),
        foci=tuple(_focus(word, node, known) for word, node in entries("foci")),
        limitations=tuple(_limitation(word, node, known) for word, node in entries("limitations")),
        codes=tuple(_code(word, node) for word, node in entries("codes")),
    )


def _numbers(node: Node, what: str) -> list[tuple[str, Node]]:
    """Names with numbers, also from a cell such as `Pattern 2, Logrus: 4`."""
    if isinstance(node.value, str):
        return [word_and_number(item, what) for item in node.items(what)]
    entries = node.entries(what)
    return [(k, v) if v else word_and_number(Node(k, v.line), what) for k, v in entries]


def _attribute(word: str, node: Node, known: Iterable[str]) -> str:
    name, names = attribute_name(word), list(known)
    if name not in names:
        raise node.error(unknown(word, "Attribute", names))
    return name


def _pillar(word: str, node: Node) -> Pillar:
    circle = circle_in(word)
    name = next((each for each in FLAWED_PILLARS if circle and fold(each) in fold(word)), word)
    if isinstance(node.value, dict):
        parts = node.fields(word, ["level", "circle"])
        circle = in_range(parts["circle"], "A circle", 1, 9) if "circle" in parts else circle
        node = parts.get("level", Node("0"))
    return Pillar(name=name, level=in_range(node, word), circle=circle)


def _focus(name: str, node: Node, known: list[str]) -> Focus:
    parts = (
        node.fields(name, _FOCUS_KEYS)
        if isinstance(node.value, dict)
        else _focus_in_one_cell(name, node)
    )
    lodged: dict[str, dict[str, int]] = {}
    for key, field in (("levels", "levels"), ("feat points", "feat_points")):
        for word, number in _numbers(parts[key], key) if key in parts else []:
            lodged.setdefault(_attribute(word, number, known), {})[field] = in_range(number, word)
    yields, gifts = parts.get("yields"), parts.get("gifts", Node(""))
    return Focus(
        name=name,
        gifts=tuple(item.text("A Gift's name") for item in gifts.items("gifts")),
        yields=_attribute(yields.text("yields"), yields, known) if yields else None,
        logrus_given="logrus-given" in parts and parts["logrus-given"].flag("Logrus-given"),
        lodged=tuple(Lodged(attribute=attribute, **held) for attribute, held in lodged.items()),
    )


def _focus_in_one_cell(name: str, node: Node) -> dict[str, Node]:
    """A Focus on one line: `Robustness, logrus-given, levels Fortune 2, yields Pattern`."""
    parts: dict[str, list[Node]] = {}
    for item in node.items(name):
        text = item.text(name)
        keyed = re.match(r"(yields|levels|feat[ _-]points)[\s:]+(.+)", text, re.IGNORECASE)
        if match(text, ["logrus-given"]):
            key, value = "logrus-given", "yes"
        elif keyed:
            key, value = match(keyed[1], _FOCUS_KEYS) or "", keyed[2]
        else:
            key, value = "gifts", text
        parts.setdefault(key, []).append(Node(value, item.line))
    single = ("yields", "logrus-given")
    return {k: found[-1] if k in single else Node(found, node.line) for k, found in parts.items()}


def _limitation(name: str, node: Node, known: list[str]) -> Limitation:
    grants = _numbers(node, name)
    if len(grants) != 1 or not grants[0][1]:
        raise node.error(
            f"Say what {name} grants: 1 to 3 Feat Points of one pool, as “1 {ASPECT}”."
        )
    word, number = grants[0]
    points = in_range(number, f"The Feat Points of {name}")
    return Limitation(name=name, points=points, attribute=_attribute(word, number, known))


def _code(name: str, node: Node) -> Code:
    short = re.sub(r"(?i)^(the )?code of (the )?", "", name)
    rules = tuple(rule.text("A rule") for rule in node.items(name))
    return Code(name=match(short, CODES) or name, rules=rules)


def write(sheet: Noble) -> dict[str, object]:
    keys: dict[str, object] = {
        "budget": sheet.budget,
        "prince": "yes" if sheet.prince else "no",
        "creature": "yes" if sheet.creature else None,
        "aspect": sheet.aspect,
        "fortune": sheet.fortune,
        "pillars": as_entries(
            (p.name, {"level": p.level, "circle": p.circle} if p.circle else p.level)
            for p in sheet.pillars
        ),
        "ways": as_entries((way.name, way.level) for way in sheet.ways),
        "feat points": as_entries((pool.attribute, pool.points) for pool in sheet.feat_points),
        "gifts": as_entries((gift.name, gift.terms()) for gift in sheet.gifts),
        "foci": as_entries((focus.name, _write_focus(focus)) for focus in sheet.foci),
        "limitations": as_entries(
            (each.name, f"{each.points} {each.attribute}") for each in sheet.limitations
        ),
        "codes": [{c.name: list(c.rules)} if c.rules else c.name for c in sheet.codes],
    }
    return _without_empty(keys)


def _write_focus(focus: Focus) -> dict[str, object]:
    return _without_empty(
        {
            "gifts": list(focus.gifts),
            "yields": focus.yields,
            "logrus-given": "yes" if focus.logrus_given else None,
            "levels": {each.attribute: each.levels for each in focus.lodged},
            "feat points": {e.attribute: e.feat_points for e in focus.lodged if e.feat_points},
        }
    )


def _without_empty(keys: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in keys.items() if value not in (None, {}, [])}
