"""What a sheet costs, and which rules it breaks."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction

from kolvir.base.words import counted, fold, match, nearest
from kolvir.books.fudge.rules import costs, skills
from kolvir.books.fudge.rules.levels import LEVELS
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import PRICED_IN_THE_TEXT, FudgeSheet, Opportunity, Skill, WoundBoxes
from kolvir.core.sheets import Audit, Cost, Problem, figure

VOCATION_SKILLS = 3


def audit(sheet: FudgeSheet, settings: Settings) -> Audit:
    lines = list(_lines(sheet))
    budget = Fraction(settings.budget if sheet.budget is None else sheet.budget)
    budget += Fraction(sheet.earned)
    over = sum(line.cost for line in lines) - budget
    owed = max(Fraction(0), min(over, Fraction(sheet.debt)))
    problems = [
        *_spending(sheet, over, owed),
        *_vocations(sheet),
        *_skills(sheet),
        *_resources(sheet),
        *_opportunities(sheet),
        *_repeats(sheet),
        *_fighting(sheet),
    ]
    remark = f"In debt by {figure(owed)}: {costs.debt_penalty(owed)}." if owed else ""
    return Audit(lines, budget, problems, {"debt": figure(owed)}, remark)


def overspent(sheet: FudgeSheet, settings: Settings) -> float:
    """Points beyond the budget, or under it if negative."""
    found = audit(sheet, settings)
    return float((found.spent or 0) - (found.budget or 0))


def _lines(sheet: FudgeSheet) -> Iterator[Cost]:
    for vocation in sheet.vocations:
        vital = skills.vital_count(vocation, sheet) > 0
        item = f"{vocation.name}: {vocation.level} {_kind(vital)} Vocation"
        yield Cost(item, costs.vocation_cost(vocation.level, vital))
    for skill in sheet.skills:
        vital = skills.is_vital(skill, sheet)
        item = f"{skill.name}: {skill.level} {_kind(vital)} skill"
        yield Cost(item, costs.skill_cost(skill.level, vital))
    for gift in sheet.intrinsics:
        yield Cost(f"{gift.name}: {gift.level}, {gift.scope} Intrinsic", costs.trait_cost(gift))
    for resource in sheet.resources:
        yield Cost(f"{resource.name}: Resource", costs.resource_cost(resource))
    for opportunity in sheet.opportunities:
        item = f"{opportunity.name}: {costs.rank(opportunity)} Opportunity"
        yield Cost(item, costs.opportunity_cost(opportunity))
    for flaw in sheet.flaws:
        yield Cost(f"{flaw.name}: {flaw.level}, {flaw.scope} Flaw", -costs.trait_cost(flaw))
    if sheet.fudge_points:
        price = Fraction(sheet.fudge_points, costs.FUDGE_POINTS_PER_POINT)
        yield Cost(counted(sheet.fudge_points, "FUDGE point"), price)


def _kind(vital: bool) -> str:
    return "Vital" if vital else "Colour"


def _spending(sheet: FudgeSheet, over: Fraction, owed: Fraction) -> Iterator[Problem]:
    if over > owed and sheet.debt:
        message = (
            f"Overspent by {figure(over - owed)} beyond the debt of {figure(owed)}. "
            "Nothing else may be bought until a debt is paid."
        )
        yield Problem("error", message, ("debt",))
    elif over > owed:
        message = f"Overspent by {figure(over)}. Drop something, or take a Flaw."
        yield Problem("error", message, ("budget",))
    if owed:
        message = f"A debt of {figure(owed)} brings {costs.debt_penalty(owed)} until it is paid."
        yield Problem("warning", message, ("debt",))
    if sheet.debt > owed:
        message = f"The debt is given as {figure(sheet.debt)}, but only {figure(owed)} is owed."
        yield Problem("warning", message, ("debt",))


def _vocations(sheet: FudgeSheet) -> Iterator[Problem]:
    for vocation in sheet.vocations:
        about = ("vocations", vocation.name)
        count = len({fold(skill.name) or skill.name for skill in vocation.skills})
        if count != VOCATION_SKILLS or count != len(vocation.skills):
            message = f"A Vocation has three different skills, and {vocation.name} has"
            had = count if count != VOCATION_SKILLS else len(vocation.skills)
            yield Problem("error", f"{message} {had}.", about)
        for skill in vocation.skills:
            if needs := skills.prerequisite(skill):
                message = f"{skill.name} needs {needs}, so it cannot be part of a Vocation."
                yield Problem("error", f"{message} Buy it as a skill.", about)
            if not skills.is_vital(skill, sheet):
                yield from _probably_vital(skill.name, about)
        if skills.vital_count(vocation, sheet) >= VOCATION_SKILLS:
            message = f"Every skill of {vocation.name} is Vital. The GM may disallow that."
            yield Problem("warning", message, about)
        for name in vocation.minor:
            if match(name, skills.COMBAT + skills.POWERS):
                message = f"{name} is Vital, and a Vocation implies only Colour skills."
                yield Problem("error", message, about)
            else:
                yield from _probably_vital(name, about)


def _probably_vital(name: str, about: tuple[str, ...]) -> Iterator[Problem]:
    if skills.reads_as_combat(name):
        message = f"{name} looks like a combat skill, so it is probably Vital."
        yield Problem("warning", f"{message} Unless it is marked so, nobody fights with it.", about)
    elif skills.reads_as_power(name):
        message = f"{name} looks like a power, so it is probably Vital."
        yield Problem("warning", f"{message} Unless it is marked so, it costs as Colour.", about)


def _skills(sheet: FudgeSheet) -> Iterator[Problem]:
    for skill in sheet.skills:
        about = ("skills", skill.name)
        vital = skills.is_vital(skill, sheet)
        default = skills.VITAL_DEFAULT if vital else skills.COLOUR_DEFAULT
        if LEVELS[skill.level] < LEVELS[default]:
            message = f"{skill.name} is under its default of {default}, which earns nothing."
            yield Problem("warning", f"{message} A Flaw would.", about)
        if not vital:
            yield from _probably_vital(skill.name, about)
        if skill.needs and not _has(sheet, skill.needs):
            yield Problem("error", _lacking(sheet, skill), about)
        elif not skill.needs and (usual := skills.prerequisite(skill)):
            # The GM names the Gifts of her own campaign, so their first word is enough.
            stem = fold(usual.split()[0])[:6]
            if not any(stem in fold(gift) for gift in _gifts(sheet)):
                message = f"{skill.name} usually needs {usual}, which is not on the sheet."
                yield Problem("warning", message, about)


def _gifts(sheet: FudgeSheet) -> list[str]:
    return [
        gift.name
        for kind in (sheet.opportunities, sheet.intrinsics, sheet.resources)
        for gift in kind
    ]


def _has(sheet: FudgeSheet, needs: str) -> bool:
    """Whether the sheet has a Gift, a skill, or a skill such as `Trump Use at Great`."""
    if match(needs, _gifts(sheet)) or skills.known(sheet, needs):
        return True
    name, _, typed = needs.casefold().rpartition(" at ")
    found = skills.known(sheet, name)
    least = next((number for level, number in LEVELS.items() if fold(level) == fold(typed)), None)
    return found is not None and least is not None and found.number >= least


def _lacking(sheet: FudgeSheet, skill: Skill) -> str:
    near = nearest(skill.needs, _gifts(sheet))
    fix = f" Did you mean “{near}”?" if near else ""
    return f"{skill.name} needs {skill.needs}, which is not on the sheet.{fix}"


def _resources(sheet: FudgeSheet) -> Iterator[Problem]:
    for resource in sheet.resources:
        about = ("resources", resource.name)
        if not resource.qualities:
            message = f"{resource.name} has no quality, so it is free and nothing guarantees it."
            yield Problem("warning", message, about)
        broad = [quality for quality in resource.qualities if quality.scope == "broad"]
        if len(broad) < 2:
            continue
        best = max(broad, key=lambda quality: LEVELS[quality.level])
        apart = sum(map(costs.quality_cost, broad))
        together = costs.quality_cost(best.but(scope="universal"))
        if apart > together:
            message = (
                f"The broad qualities of {resource.name} cost {apart}. "
                f"One {best.level}, universal quality would cost {together}."
            )
            yield Problem("warning", message, about)


def _opportunities(sheet: FudgeSheet) -> Iterator[Problem]:
    for gift in sheet.opportunities:
        usual = Opportunity(name=gift.name)
        cost, price = costs.opportunity_cost(gift), costs.opportunity_cost(usual)
        if cost != price and match(gift.name, PRICED_IN_THE_TEXT):
            message = (
                f"{gift.name} costs {cost} here. The rules make it {usual.availability} "
                f"and {usual.effort}, which costs {price}."
            )
            yield Problem("warning", message, ("opportunities", gift.name))


def _repeats(sheet: FudgeSheet) -> Iterator[Problem]:
    named = {
        "skills": [ability.name for ability in skills.abilities(sheet)],
        "vocations": [vocation.name for vocation in sheet.vocations],
        "intrinsics": [gift.name for gift in sheet.intrinsics],
        "opportunities": [gift.name for gift in sheet.opportunities],
        "flaws": [flaw.name for flaw in sheet.flaws],
    }
    for key, names in named.items():
        spellings = {fold(name) or name: name for name in names}
        for folded, times in Counter(fold(name) or name for name in names).items():
            if times > 1:
                message = f"{spellings[folded]} is taken {times} times. Levels do not add up."
                yield Problem("warning", message, (key, spellings[folded]))


def _fighting(sheet: FudgeSheet) -> Iterator[Problem]:
    for key, name in (("fights with", sheet.fights_with), ("defends with", sheet.defends_with)):
        found = skills.known(sheet, name)
        if found and not found.vital:
            message = f"{name} is not Vital, so it cannot be the skill that one {key}."
            yield Problem("warning", message, (key,))
        elif name and not found:
            near = nearest(name, (ability.name for ability in skills.abilities(sheet)))
            fix = f" Did you mean “{near}”?" if near else ""
            yield Problem("warning", f"{name} is not on the sheet, so it is Poor.{fix}", (key,))
    if sheet.extra_plus and not sheet.intrinsics:
        yield Problem("warning", "An extra plus needs an Intrinsic to give it.", ("extra plus",))
    if sheet.softened and not _gifts(sheet):
        yield Problem("warning", "Only a Gift takes the −1 off a stunt.", ("softened",))
    if sheet.boxes != WoundBoxes() and not (sheet.intrinsics or sheet.flaws):
        yield Problem("warning", "Only an Intrinsic or a Flaw changes the wound boxes.", ("boxes",))
