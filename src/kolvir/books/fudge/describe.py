"""The character sheet, to read or to print."""

from kolvir.base.words import listed
from kolvir.books.fudge.rules import costs, skills
from kolvir.books.fudge.rules.levels import level_label, signed
from kolvir.books.fudge.rules.wounds import TRACK, Severity, Wounds, box_counts, damage_range
from kolvir.books.fudge.sheet import FudgeSheet, WoundBoxes
from kolvir.core.blocks import Block, Boxes, Figures, Grid, Points, Track
from kolvir.core.sheets import figure

PHASE_BOXES = ("++", "+", "blank", "−", "−− (free)")
SPARE_FUDGE_BOXES = 8
MOST_FUDGE_BOXES = 24
_PLAIN_WEAPONS = {-1: "Unarmed", 0: "Light"}


def describe(sheet: FudgeSheet) -> list[Block]:
    fighting = skills.attack_skill(sheet)
    face = [
        (fighting.name, fighting.level),
        ("Weapon", _PLAIN_WEAPONS.get(sheet.weapon, signed(sheet.weapon))),
        ("Armour", signed(sheet.armour) if sheet.armour else "None"),
    ]
    vocations = [
        (v.name, v.level, listed(skill.name for skill in v.skills)) for v in sheet.vocations
    ]
    flaws = [(flaw.name, f"{flaw.level}, {flaw.scope}") for flaw in sheet.flaws]
    grids = [
        Grid(("Vocation", "Level", "Skills"), vocations, "Vocations"),
        Grid(
            ("Skill", "Level", "Kind"),
            [(a.name, level_label(a.number), _kind(a)) for a in skills.abilities(sheet)],
            "Skills",
            "Any other Colour skill is Mediocre, and any other Vital skill Poor.",
        ),
        Grid(("Gift", "Kind", "Level"), _gifts(sheet), "Gifts"),
        Grid(("Flaw", "Level"), flaws, "Flaws"),
    ]
    lists = [Points(_in_a_fight(sheet), "In a fight"), Points(_points(sheet), "Points")]
    return [Figures(face), *(g for g in grids if g.rows), *(p for p in lists if p.items)]


def blank_boxes(sheet: FudgeSheet) -> list[Block]:
    points = sheet.fudge_points + sheet.earned_fudge_points
    boxes = min(points + SPARE_FUDGE_BOXES, MOST_FUDGE_BOXES)
    return [
        Boxes([Track(phase, 1) for phase in PHASE_BOXES], "Initiative", for_dice=True),
        wound_track(sheet.boxes, Wounds()),
        Boxes([Track(f"Spent, of {points}", boxes)], "FUDGE points"),
    ]


def wound_track(boxes: WoundBoxes, wounds: Wounds) -> Boxes:
    tracks = [
        Track(_box_label(level), max(count, wounds.filled(level)), wounds.filled(level))
        for level, count in box_counts(boxes).items()
    ]
    return Boxes(tracks, "Wounds")


def _box_label(level: Severity) -> str:
    penalty = TRACK[level][1]
    return f"{level} ({damage_range(level)} damage)" + (f": {signed(penalty)}" if penalty else "")


def _kind(ability: skills.Ability) -> str:
    needs = f"needs {ability.needs}" if ability.needs else ""
    kind = "Vital" if ability.vital else "Colour"
    return ", ".join(filter(None, [kind, ability.breadth, ability.source, needs]))


def _gifts(sheet: FudgeSheet) -> list[tuple[str, str, str]]:
    rows = [(gift.name, "Intrinsic", f"{gift.level}, {gift.scope}") for gift in sheet.intrinsics]
    for resource in sheet.resources:
        qualities = "; ".join(f"{q.name}: {q.level}, {q.scope}" for q in resource.qualities)
        rows.append((resource.name, "Resource", qualities))
    for gift in sheet.opportunities:
        level = f"{costs.rank(gift)} ({gift.availability}, {gift.effort})"
        rows.append((gift.name, "Opportunity", level))
    return rows


def _in_a_fight(sheet: FudgeSheet) -> list[str]:
    notes = [skills.assumption(sheet)]
    if sheet.defends_with:
        defence = skills.defence_skill(sheet)
        notes.append(f"Defends with {defence.name}, {defence.level}.")
    if sheet.weapon_penalty:
        notes.append(f"A heavy weapon: {signed(-sheet.weapon_penalty)} to defence.")
    if sheet.armour_penalty:
        notes.append(f"Heavy armour: {signed(-sheet.armour_penalty)} to attack.")
    if sheet.extra_plus:
        notes.append("An extra plus at initiative.")
    if sheet.softened:
        notes.append(f"No penalty to {listed(sheet.softened, 'or')}.")
    return list(filter(None, notes))


def _points(sheet: FudgeSheet) -> list[str]:
    notes = []
    if sheet.fudge_points or sheet.earned_fudge_points:
        earned = f", and {sheet.earned_fudge_points} earned" if sheet.earned_fudge_points else ""
        notes.append(f"FUDGE points: {sheet.fudge_points} bought{earned}.")
    if sheet.earned:
        notes.append(f"Character points earned in play: {figure(sheet.earned)}.")
    if sheet.debt:
        notes.append(f"In debt by {figure(sheet.debt)}: {costs.debt_penalty(sheet.debt).a_flaw}.")
    return notes
