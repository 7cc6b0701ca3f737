"""What a character can do: skills bought, skills in Vocations, and defaults."""

from dataclasses import dataclass

from kolvir.books.fudge.levels import LEVELS, Level, level_at
from kolvir.books.fudge.sheet import FudgeSheet, Skill, Vocation, VocationSkill
from kolvir.core.values import once_each
from kolvir.reading.words import fold, match

COMBAT = ("Swordfighting", "Fencing", "Kung Fu", "Archery", "Bash Things", "Strategy")
POWERS = ("Pattern", "Pattern Use", "Trumps", "Trump Use", "Trump Draw", "Sorcery", "Shapeshifting")
"""The text names these, so they are Vital without being marked."""

OPENED_BY = {
    "Pattern": "Pattern Attunement",
    "Pattern Use": "Pattern Attunement",
    "Trump Draw": "Trump Artistry Instruction",
    "Sorcery": "Sorcerous Training",
    "Shapeshifting": "Shapeshifter",
}

COLOUR_DEFAULT: Level = "Mediocre"
VITAL_DEFAULT: Level = "Poor"

_POWER_WORDS = ("pattern", "trump", "sorcer", "shapeshift", "logrus", "conjur", "magic", "spell")
_COMBAT_WORDS = ("fighting", "sword", "combat", "brawl", "wrestl")


@dataclass(frozen=True)
class Ability:
    """A skill as it is rolled."""

    name: str
    level: Level
    vital: bool
    source: str = ""
    """Where the level comes from, unless the skill was simply bought."""
    needs: str = ""
    breadth: str | None = None

    @property
    def number(self) -> int:
        return LEVELS[self.level]


def prerequisite(skill: Skill | VocationSkill) -> str:
    return skill.needs or OPENED_BY.get(match(skill.name, OPENED_BY) or "", "")


def is_vital(skill: Skill | VocationSkill, sheet: FudgeSheet) -> bool:
    opened = skill.needs and match(skill.needs, (gift.name for gift in sheet.opportunities))
    return bool(skill.vital or opened or match(skill.name, COMBAT + POWERS))


def vital_count(vocation: Vocation, sheet: FudgeSheet) -> int:
    return sum(is_vital(skill, sheet) for skill in vocation.skills)


def sounds_like_combat(name: str) -> bool:
    return bool(match(name, COMBAT)) or any(word in fold(name) for word in _COMBAT_WORDS)


def minor_level(vocation: Vocation) -> Level:
    return level_at(max(LEVELS[vocation.level] - 1, LEVELS[COLOUR_DEFAULT]))


@once_each
def abilities(sheet: FudgeSheet) -> list[Ability]:
    """Every skill on the sheet, the best first."""
    found = [
        Ability(s.name, s.level, is_vital(s, sheet), needs=prerequisite(s), breadth=s.breadth)
        for s in sheet.skills
    ]
    for vocation in sheet.vocations:
        found += [
            Ability(skill.name, vocation.level, is_vital(skill, sheet), f"from {vocation.name}")
            for skill in vocation.skills
        ]
        found += [
            Ability(name, minor_level(vocation), False, f"implied by {vocation.name}")
            for name in vocation.minor
        ]
    return sorted(found, key=lambda ability: -ability.number)


def known(sheet: FudgeSheet, name: str) -> Ability | None:
    """The skill of that name. A Vocation's own name stands for its level."""
    vocations = [
        Ability(v.name, v.level, vital_count(v, sheet) > 0, "a Vocation") for v in sheet.vocations
    ]
    return next((a for a in abilities(sheet) + vocations if same(a.name, name)), None)


def same(one: str, other: str) -> bool:
    return one == other or fold(one) == fold(other) != ""


def ability(sheet: FudgeSheet, name: str, *, vital: bool = False) -> Ability:
    """The skill of that name, or else its default."""
    if found := known(sheet, name):
        return found
    vital = vital or bool(match(name, POWERS)) or sounds_like_combat(name)
    needs = OPENED_BY.get(match(name, OPENED_BY) or "", "")
    return Ability(name, VITAL_DEFAULT if vital else COLOUR_DEFAULT, vital, "by default", needs)


@once_each
def attack_skill(sheet: FudgeSheet) -> Ability:
    if sheet.fights_with:
        return ability(sheet, sheet.fights_with, vital=True)
    combat = [found for found in abilities(sheet) if _is_combat(found)]
    untrained = Ability("Fighting", VITAL_DEFAULT, True, "by default")
    # Strategy is combat by the text, but any weapon skill of its level is the likelier meaning.
    return max(combat, key=lambda a: (a.number, not same(a.name, "Strategy")), default=untrained)


def defence_skill(sheet: FudgeSheet) -> Ability:
    if sheet.defends_with:
        return ability(sheet, sheet.defends_with, vital=True)
    return attack_skill(sheet)


def assumption(sheet: FudgeSheet) -> str:
    """What Kolvir assumes about how this character fights. Empty if the sheet says."""
    skill = attack_skill(sheet)
    if sheet.fights_with:
        if known(sheet, sheet.fights_with):
            return ""
        return f"{sheet.name} has no skill called {skill.name}, so fights at {skill.level}."
    if skill.source == "by default":
        return f"{sheet.name} has no combat skill, so fights at {skill.level}."
    return f"{sheet.name} fights with their best combat skill: {skill.name}, {skill.level}."


def _is_combat(found: Ability) -> bool:
    """Vital skills are powers or combat, so one that is no power is taken for combat."""
    power = found.needs or any(word in fold(found.name) for word in _POWER_WORDS)
    return sounds_like_combat(found.name) or (found.vital and not power)
