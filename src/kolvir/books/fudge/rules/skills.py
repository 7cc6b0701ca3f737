"""What a character can do: skills bought, skills in Vocations, and defaults."""

import re
from dataclasses import dataclass

from kolvir.base.words import fold, match, plain
from kolvir.books.fudge.rules.levels import LEVELS, Level, level_at
from kolvir.books.fudge.sheet import FudgeSheet, Skill, Vocation, VocationSkill
from kolvir.core.values import memoised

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

TRUMP_USE = ("Trump Use", "Trumps")
"""The text has both names for the skill."""

COLOUR_DEFAULT: Level = "Mediocre"
VITAL_DEFAULT: Level = "Poor"
_BY_DEFAULT = "by default"

_POWER = re.compile(
    r"\b(pattern|trumps?\b|sorcer|shape.?shift|logrus|conjur|magic|spell(?!ing)|hell.?rid"
    r"|shadow.?(walk|shift))"
)
_UNARMED = re.compile(
    r"\b(kung.?fu|brawl|wrestl|grappl|boxing|unarmed|martial art|karate|judo|aikido|ju.?jitsu"
    r"|hand.to.hand|fist)"
)
_ARMED = re.compile(
    r"sword|(?<!fire)(?<!fire.)fight|\b(combat|fencing|duel|melee|warfare|tactics|weapon|archery"
    r"|marksman|shooting|joust|dodg|parry|firearm|(long|cross)bow|knives|(knife|dagger|blade|rapier"
    r"|sabre|saber|axe|spear|lance|mace|quarterstaff|shield|bow|gun|pistol|rifle)s?\b)"
)
_TRADE = re.compile(r"smith|mak(ing|er)|forging|repair|apprais|swallow|\b(lore|history|danc)")
"""Making a thing, or knowing about it, is not using it."""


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

    @property
    def is_default(self) -> bool:
        return self.source == _BY_DEFAULT

    @property
    def label(self) -> str:
        return f"{self.name} ({self.level})"


def _usual_prerequisite(name: str) -> str:
    return OPENED_BY.get(match(name, OPENED_BY) or "", "")


def prerequisite(skill: Skill | VocationSkill) -> str:
    return skill.needs or _usual_prerequisite(skill.name)


def is_vital(skill: Skill | VocationSkill, sheet: FudgeSheet) -> bool:
    opened = skill.needs and match(skill.needs, (gift.name for gift in sheet.opportunities))
    return bool(skill.vital or opened or match(skill.name, COMBAT + POWERS))


def vital_count(vocation: Vocation, sheet: FudgeSheet) -> int:
    return sum(is_vital(skill, sheet) for skill in vocation.skills)


def reads_as_combat(name: str) -> bool:
    return bool(match(name, COMBAT)) or _reads_as(_ARMED, name) or needs_no_weapon(name)


def reads_as_power(name: str) -> bool:
    return _reads_as(_POWER, name)


def needs_no_weapon(name: str) -> bool:
    return _reads_as(_UNARMED, name)


def _reads_as(kind: re.Pattern[str], name: str) -> bool:
    return bool(kind.search(plain(name))) and not _TRADE.search(plain(name))


def minor_level(vocation: Vocation) -> Level:
    return level_at(max(LEVELS[vocation.level] - 1, LEVELS[COLOUR_DEFAULT]))


@memoised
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


@memoised
def _vocations(sheet: FudgeSheet) -> list[Ability]:
    return [
        Ability(v.name, v.level, vital_count(v, sheet) > 0, "a Vocation") for v in sheet.vocations
    ]


def known(sheet: FudgeSheet, name: str) -> Ability | None:
    """The skill of that name. A Vocation's own name stands for its level."""
    return next((a for a in abilities(sheet) + _vocations(sheet) if same(a.name, name)), None)


def same(one: str, other: str) -> bool:
    return one == other or fold(one) == fold(other) != ""


def untrained(name: str, vital: bool) -> Ability:
    level = VITAL_DEFAULT if vital else COLOUR_DEFAULT
    return Ability(name, level, vital, _BY_DEFAULT, _usual_prerequisite(name))


def ability(sheet: FudgeSheet, name: str, *, vital: bool = False) -> Ability:
    """The skill of that name, or else its default."""
    if found := known(sheet, name):
        return found
    return untrained(name, vital or reads_as_power(name) or reads_as_combat(name))


def trump_use(sheet: FudgeSheet) -> Ability:
    return max(
        (ability(sheet, name) for name in TRUMP_USE),
        key=lambda found: (not found.is_default, found.number),
    )


def _vital_skill_named(sheet: FudgeSheet, name: str) -> Ability | None:
    """The named skill, if it is Vital. One that is not on the sheet is Poor."""
    found = ability(sheet, name, vital=True) if name else None
    return found if found and found.vital else None


@memoised
def attack_skill(sheet: FudgeSheet) -> Ability:
    if named := _vital_skill_named(sheet, sheet.fights_with):
        return named
    combat = [found for found in abilities(sheet) if found.vital and is_combat(found)]
    default = untrained("Fighting", vital=True)
    # Strategy is combat by the text, but any weapon skill of its level is the likelier meaning.
    return max(combat, key=lambda a: (a.number, not same(a.name, "Strategy")), default=default)


def defence_skill(sheet: FudgeSheet, chosen: str = "") -> Ability:
    """The skill chosen for this round's defence, or else the sheet's."""
    named = _vital_skill_named(sheet, chosen) or _vital_skill_named(sheet, sheet.defends_with)
    return named or attack_skill(sheet)


def assumption(sheet: FudgeSheet) -> str:
    """What Kolvir assumes about how this character fights. Empty if the sheet says."""
    skill = attack_skill(sheet)
    if _vital_skill_named(sheet, sheet.fights_with):
        if known(sheet, sheet.fights_with):
            return ""
        return f"{sheet.name} has no skill called {skill.name}, so fights at {skill.level}."
    if skill.is_default:
        return f"{sheet.name} has no Vital combat skill, so fights at {skill.level}."
    return f"{sheet.name} fights with their best combat skill: {skill.name}, {skill.level}."


def is_combat(found: Ability) -> bool:
    """Vital skills are powers or combat, so one that is no power or trade is taken for combat."""
    other = found.needs or reads_as_power(found.name) or _TRADE.search(plain(found.name))
    return reads_as_combat(found.name) or (found.vital and not found.is_default and not other)
