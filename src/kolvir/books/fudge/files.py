"""A sheet to and from the keys of a file. Any value may also be one cell of a spreadsheet."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar, get_args

from kolvir.base.words import listed, match, unknown
from kolvir.books.fudge.rules import costs
from kolvir.books.fudge.rules.levels import LEVELS, GiftLevel
from kolvir.books.fudge.sheet import (
    PRICED_IN_THE_TEXT,
    Breadth,
    Effort,
    FudgeSheet,
    Opportunity,
    PenalisedStunt,
    Quality,
    Resource,
    Skill,
    Trait,
    Vocation,
    VocationSkill,
    WoundBoxes,
)
from kolvir.core.faults import blaming
from kolvir.core.sheets import figure
from kolvir.reading.node import Node, as_entries, number

T = TypeVar("T")
Kinds = Mapping[str, Sequence[str]]
"""The words that may describe an entry, by the kind of thing that they give."""

_TRAIT: Kinds = {"level": get_args(GiftLevel), "scope": costs.SCOPES}
_QUALITY: Kinds = {"level": get_args(GiftLevel), "scope": costs.QUALITY_SCOPES}
_OPPORTUNITY: Kinds = {"availability": costs.AVAILABILITIES, "effort": get_args(Effort)}
_TYPE: Kinds = {"type": ("vital", "colour", "major", "minor")}
_SKILL: Kinds = {"level": tuple(LEVELS), **_TYPE, "breadth": get_args(Breadth)}

WEAPONS = {"unarmed": -1, "none": -1, "light": 0, "medium": 0, "heavy": 1, "very heavy": 2}
ARMOURS = {"none": 0, "light": 1, "leather": 1, "medium": 1, "chain": 1, "heavy": 2, "plate": 2}

_BRACKETED = re.compile(r"(.*?\S)\s*+\(([^()]*+)\)", re.DOTALL)
_NEEDS = re.compile(r"\b(?:needs|requires)\b:?", re.IGNORECASE)
_MARKS = re.compile(r"(vital|colou?r|major|minor|needs|requires)\b", re.IGNORECASE)


def read(name: str, fields: Mapping[str, Node]) -> FudgeSheet:
    sheet = FudgeSheet(name=name)
    for key, node in fields.items():
        with blaming(node):
            value = READERS[key](node, key)
            sheet = FudgeSheet.model_validate({**dict(sheet), key.replace(" ", "_"): value})
    return sheet


def _list_reader(build: Callable[[str, Node], T]) -> Callable[[Node, str], tuple[T, ...]]:
    def read_all(node: Node, what: str) -> tuple[T, ...]:
        built = []
        for name, value in node.entries(what):
            if value.value == "" and (found := _BRACKETED.fullmatch(name)):
                name, value = found[1], Node(found[2], value.line)
            with blaming(value, name):
                built.append(build(name, value))
        return tuple(built)

    return read_all


def _words_by_kind(name: str, node: Node, kinds: Kinds, *needed: str) -> dict[str, str]:
    """Sorts words such as `Good, middling`, in any order, by their kind."""
    if isinstance(node.value, dict):
        fields = node.fields(name, kinds)
        found = {kind: value.word(kind, kinds[kind]) for kind, value in fields.items()}
    else:
        found = {}
        text = " ".join(item.text(name) for item in node.items(name))
        for typed in re.findall(r"[^\s,/()]+", text):
            kind, word = _word(name, Node(typed, node.line), kinds)
            if found.setdefault(kind, word) != word:
                raise node.error(f"{name} is both {found[kind]} and {word}. Keep one.")
    for kind in needed:
        if kind not in found:
            raise node.error(f"{name} needs its {kind}: {listed(kinds[kind], 'or')}.")
    return found


def _word(name: str, node: Node, kinds: Kinds) -> tuple[str, str]:
    typed = node.text(name)
    value = number(typed)
    spelt = next((level for level in LEVELS if LEVELS[level] == value), typed)
    for kind, words in kinds.items():
        if word := match(spelt, words):
            return kind, word
    if match(spelt, LEVELS):
        wanted = [f"its {kind} ({listed(words, 'or')})" for kind, words in kinds.items()]
        raise node.error(f"{name} cannot be “{typed}”. Give {listed(wanted)}.")
    every = [word for words in kinds.values() for word in words]
    raise node.error(unknown(typed, f"word for {name}", every))


def _trait(name: str, node: Node) -> Trait:
    return Trait.model_validate({"name": name, **_words_by_kind(name, node, _TRAIT, "scope")})


def _quality(name: str, node: Node) -> Quality:
    return Quality.model_validate(
        {"name": name, **_words_by_kind(name, node, _QUALITY, "level", "scope")}
    )


def _resource(name: str, node: Node) -> Resource:
    if node.value == "none":
        return Resource(name=name)
    if isinstance(node.value, str) and node and not re.search(r"[:(]", node.value):
        return Resource(name=name, qualities=(_quality(name, node),))
    return Resource(name=name, qualities=_list_reader(_quality)(node, name))


def _opportunity(name: str, node: Node) -> Opportunity:
    if not node and match(name, PRICED_IN_THE_TEXT):
        return Opportunity(name=name)
    words = _words_by_kind(name, node, _OPPORTUNITY, "availability", "effort")
    return Opportunity.model_validate({"name": name, **words})


def _skill_fields(name: str, node: Node, kinds: Kinds, *needed: str) -> dict[str, object]:
    """A skill's fields from its words, with whatever follows `needs`."""
    if isinstance(node.value, dict):
        fields = node.fields(name, [*kinds, "vital", "needs"])
        vital = fields.pop("vital", Node("no")).flag("vital")
        needs = fields.pop("needs", Node("")).text("needs")
        rest = Node(fields, node.line)
    else:
        parts = [node] if isinstance(node.value, str) else node.items(name)
        before, *after = _NEEDS.split(", ".join(part.text(name) for part in parts), maxsplit=1)
        vital, needs, rest = False, "".join(after), Node(before, node.line)
    words = _words_by_kind(name, rest, kinds, *needed)
    vital = words.pop("type", "") in ("vital", "major") or vital
    return {"name": name, "vital": vital, "needs": needs, **words}


def _skill(name: str, node: Node) -> Skill:
    return Skill.model_validate(_skill_fields(name, node, _SKILL, "level"))


def _vocation(name: str, node: Node) -> Vocation:
    if isinstance(node.value, dict):
        fields = node.fields(name, ("level", "skills", "minor"))
        level = fields.get("level", Node("", node.line))
        items = fields.get("skills", Node("")).items("skills")
        minor = [item.text("minor") for item in fields.get("minor", Node("")).items("minor")]
    else:
        level, *items = node.items(name) or [node]
        minor = []
    skills = []
    for item in items:
        skill, marks = _vocation_skill(item)
        if marks.value == "minor":
            minor.append(skill)
        else:
            skills.append(VocationSkill.model_validate(_skill_fields(skill, marks, _TYPE)))
    words = _words_by_kind(name, level, {"level": tuple(LEVELS)}, "level")
    return Vocation.model_validate({"name": name, "skills": skills, "minor": minor, **words})


def _vocation_skill(item: Node) -> tuple[str, Node]:
    """`Riding`, `Fencing (vital)` or `Fencing: vital`. `Lore (Chaos)` is all name."""
    if isinstance(item.value, dict) and len(item.value) == 1:
        return item.entries("a skill")[0]
    text = item.text("A Vocation's skill")
    found = _BRACKETED.fullmatch(text)
    if found and _MARKS.match(found[2]):
        return found[1], Node(found[2], item.line)
    return text, Node("", item.line)


def _bonus_reader(named: Mapping[str, int]) -> Callable[[Node, str], int]:
    def read_bonus(node: Node, what: str) -> int:
        word = match(node.text(what), named)
        return named[word] if word else node.integer(what)

    return read_bonus


def _points(node: Node, what: str) -> float:
    return figure(node.number(what))


def _boxes(node: Node, what: str) -> WoundBoxes:
    keys = [key.replace("_", " ") for key in WoundBoxes.model_fields]
    fields = Node(dict(node.entries(what)), node.line).fields(what, keys)
    return WoundBoxes(**{key.replace(" ", "_"): n.integer(key) for key, n in fields.items()})


def _stunts(node: Node, what: str) -> list[str]:
    return [
        item.word("stunt with a penalty", get_args(PenalisedStunt)) for item in node.items(what)
    ]


READERS: dict[str, Callable[[Node, str], object]] = {
    "budget": _points,
    "vocations": _list_reader(_vocation),
    "skills": _list_reader(_skill),
    "intrinsics": _list_reader(_trait),
    "resources": _list_reader(_resource),
    "opportunities": _list_reader(_opportunity),
    "flaws": _list_reader(_trait),
    "fudge points": Node.integer,
    "fights with": Node.text,
    "defends with": Node.text,
    "weapon": _bonus_reader(WEAPONS),
    "armour": _bonus_reader(ARMOURS),
    "weapon penalty": lambda node, what: abs(node.integer(what)),
    "armour penalty": lambda node, what: abs(node.integer(what)),
    "extra plus": Node.flag,
    "softened": _stunts,
    "boxes": _boxes,
    "earned": _points,
    "earned fudge points": Node.integer,
    "debt": _points,
}


def write(sheet: FudgeSheet) -> dict[str, object]:
    keys: dict[str, object] = {
        "vocations": as_entries((v.name, _write_vocation(v)) for v in sheet.vocations),
        "skills": as_entries((skill.name, _write_skill(skill)) for skill in sheet.skills),
        "intrinsics": _write_traits(sheet.intrinsics),
        "resources": as_entries((r.name, _write_qualities(r.qualities)) for r in sheet.resources),
        "opportunities": as_entries(
            (gift.name, f"{gift.availability}, {gift.effort}") for gift in sheet.opportunities
        ),
        "flaws": _write_traits(sheet.flaws),
        "fudge points": sheet.fudge_points,
        "fights with": sheet.fights_with,
        "defends with": sheet.defends_with,
        "weapon": sheet.weapon,
        "armour": sheet.armour,
        "weapon penalty": sheet.weapon_penalty,
        "armour penalty": sheet.armour_penalty,
        "extra plus": "yes" if sheet.extra_plus else "",
        "softened": list(sheet.softened),
        "boxes": {
            key.replace("_", " "): boxes
            for key, boxes in sheet.boxes.model_dump(exclude_defaults=True).items()
        },
        "earned": figure(sheet.earned),
        "earned fudge points": sheet.earned_fudge_points,
        "debt": figure(sheet.debt),
    }
    budget = {} if sheet.budget is None else {"budget": figure(sheet.budget)}
    return {**budget, **{key: value for key, value in keys.items() if value}}


def _write_traits(traits: Iterable[Trait | Quality]) -> object:
    return as_entries((trait.name, f"{trait.level}, {trait.scope}") for trait in traits)


def _fit_a_line(names: Iterable[str]) -> bool:
    """Whether names can be listed in one line, which also suits a spreadsheet's cell."""
    return not any(re.search(r"[,;:()\n]", name) for name in names)


def _write_qualities(qualities: Sequence[Quality]) -> object:
    if _fit_a_line(quality.name for quality in qualities):
        return ", ".join(f"{q.name} ({q.level}, {q.scope})" for q in qualities) or "none"
    return _write_traits(qualities)


def _write_marks(skill: Skill | VocationSkill) -> list[str]:
    return ["vital"] * skill.vital + [f"needs {skill.needs}"] * bool(skill.needs)


def _write_skill(skill: Skill) -> str:
    return ", ".join(filter(None, [skill.level, skill.breadth, *_write_marks(skill)]))


def _write_vocation(vocation: Vocation) -> object:
    skills = list(map(_write_vocation_skill, vocation.skills))
    names = [*(skill.name for skill in vocation.skills), *vocation.minor]
    if _fit_a_line(names) and not any(skill.needs for skill in vocation.skills):
        minor = (f"{name} (minor)" for name in vocation.minor)
        return ", ".join([vocation.level, *map(str, skills), *minor])
    return {"level": vocation.level, "skills": skills, "minor": list(vocation.minor)}


def _write_vocation_skill(skill: VocationSkill) -> object:
    marks = ", ".join(_write_marks(skill))
    if "(" in skill.name or skill.needs:
        return {skill.name: marks or "colour"}
    return f"{skill.name} ({marks})" if marks else skill.name
