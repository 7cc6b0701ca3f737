"""A sheet as the keys of a file, in the words that a player would type."""

import re
from collections.abc import Iterable, Sequence

from kolvir.books.fudge.sheet import FudgeSheet, Quality, Skill, Trait, Vocation, VocationSkill
from kolvir.core.sheets import figure
from kolvir.reading.node import as_entries


def write(sheet: FudgeSheet) -> dict[str, object]:
    keys: dict[str, object] = {
        "vocations": as_entries((v.name, _vocation(v)) for v in sheet.vocations),
        "skills": as_entries((skill.name, _skill(skill)) for skill in sheet.skills),
        "intrinsics": _rated(sheet.intrinsics),
        "resources": as_entries((r.name, _qualities(r.qualities)) for r in sheet.resources),
        "opportunities": as_entries(
            (gift.name, f"{gift.availability}, {gift.effort}") for gift in sheet.opportunities
        ),
        "flaws": _rated(sheet.flaws),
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


def _rated(traits: Iterable[Trait | Quality]) -> object:
    return as_entries((trait.name, f"{trait.level}, {trait.scope}") for trait in traits)


def _fit_a_line(names: Iterable[str]) -> bool:
    """Whether names can be listed in one line, which also suits a spreadsheet's cell."""
    return not any(re.search(r"[,;:()\n]", name) for name in names)


def _qualities(qualities: Sequence[Quality]) -> object:
    if _fit_a_line(quality.name for quality in qualities):
        return ", ".join(f"{q.name} ({q.level}, {q.scope})" for q in qualities) or "none"
    return _rated(qualities)


def _marks(skill: Skill | VocationSkill) -> list[str]:
    return ["vital"] * skill.vital + [f"needs {skill.needs}"] * bool(skill.needs)


def _skill(skill: Skill) -> str:
    return ", ".join(filter(None, [skill.level, skill.breadth, *_marks(skill)]))


def _vocation(vocation: Vocation) -> object:
    skills = list(map(_vocation_skill, vocation.skills))
    names = [*(skill.name for skill in vocation.skills), *vocation.minor]
    if _fit_a_line(names) and not any(skill.needs for skill in vocation.skills):
        minor = (f"{name} (minor)" for name in vocation.minor)
        return ", ".join([vocation.level, *map(str, skills), *minor])
    return {"level": vocation.level, "skills": skills, "minor": list(vocation.minor)}


def _vocation_skill(skill: VocationSkill) -> object:
    marks = ", ".join(_marks(skill))
    if "(" in skill.name or skill.needs:
        return {skill.name: marks or "colour"}
    return f"{skill.name} ({marks})" if marks else skill.name
