"""`kolvir odds`, `kolvir roll` and `kolvir sizing`."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random

from kolvir.base.errors import Unusable
from kolvir.base.words import listed, match, unknown
from kolvir.books.fudge.check import audit
from kolvir.books.fudge.duel import with_distinct_names
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import Combatant
from kolvir.books.fudge.rules.dice import DICE, FACES, chance_of_at_least, parse, percent
from kolvir.books.fudge.rules.duellist import Duellist
from kolvir.books.fudge.rules.levels import LEVELS, level_at, level_label, signed
from kolvir.books.fudge.rules.order import STANCES, Stance
from kolvir.books.fudge.rules.sizing import STANDARD_CORE, STANDARD_SKILL, extremes
from kolvir.books.fudge.rules.wounds import SEVERITIES, Wounds, box_counts
from kolvir.books.fudge.settings import Settings
from kolvir.books.fudge.sheet import MOST_POINTS, FudgeSheet
from kolvir.core.blocks import Block, Figures, Grid, Points, Report, Text
from kolvir.core.sheets import figure
from kolvir.reading.node import Node, number

PLAIN_DUEL = (
    "These odds are for a plain duel: both attack with every action until one is Incapacitated. "
    "Nobody rolls a defence, barters initiative dice, or uses a stunt or a FUDGE point."
)


def odds(
    a: Path,
    b: Path,
    /,
    *,
    wounds_a: str = "",
    wounds_b: str = "",
    stance_a: str = "standard",
    stance_b: str = "standard",
    settings: Settings | None = None,
) -> Report:
    """Give the exact odds of a plain FUDGE duel, its length, and what would even it.

    - `kolvir odds dacey.yaml hrolf.yaml`
    - `kolvir odds dacey.yaml hrolf.yaml --wounds-b "2 scratch, hurt" --stance-a defensive`

    Parameters
    ----------
    a
        The first fighter's sheet.
    b
        The second fighter's sheet.
    wounds_a
        Boxes that the first has already filled, such as "2 scratch, very hurt".
    wounds_b
        The same for the second.
    stance_a
        Held throughout: standard, aggressive, all-out-attack, defensive or all-out-defence.
    stance_b
        The same for the second.
    """
    from kolvir.books.fudge.rules import forecasts

    sheets = with_distinct_names(_sheet(a), _sheet(b))
    names = [sheet.name for sheet in sheets]
    pair = _duellist(sheets[0], wounds_a, stance_a), _duellist(sheets[1], wounds_b, stance_b)
    if all(side.wounds.down for side in pair):
        raise Unusable("Both fighters are already down, so there is no duel.")
    forecast = forecasts.forecast(*pair)
    found, lengths = forecast.odds, forecast.lengths
    figures = [(f"{names[0]} wins", percent(found.a)), (f"{names[1]} wins", percent(found.b))]
    if found.rounds is None:
        figures.append(("Neither can hit", percent(found.deadlock)))
    else:
        figures.append(("Rounds to expect", f"{found.rounds:.1f}"))
    blocks: list[Block] = [Figures(figures, f"{names[0]} against {names[1]}")]
    if lengths:
        rows = [(str(n), percent(x), percent(y)) for n, (x, y) in enumerate(lengths, 1)]
        blocks.append(Grid(("Round", *(f"{name} wins" for name in names)), rows, "Who wins when"))
    if (weaker := forecast.underdog) is not None:
        changes = [(one.change, percent(one.chance)) for one in forecast.equalisers]
        evening = Grid((f"For {names[weaker]}", "Then wins"), changes, "To even the fight")
        blocks.append(evening if changes else Text("No single change would even the fight."))
    assumed = list(filter(None, map(skills.assumption, sheets)))
    blocks.append(Points([*assumed, PLAIN_DUEL]))
    warnings = [
        f"{sheet.name}: {problem.message}"
        for sheet in sheets
        for problem in audit(sheet, settings or Settings()).problems
        if problem.severity == "error"
    ]
    data = {"a": found.a, "b": found.b, "rounds": found.rounds, "assumed": assumed}
    return Report({**data, "deadlock": found.deadlock}, blocks, warnings)


def _sheet(path: Path) -> FudgeSheet:
    from kolvir.sheets.load import load_one

    loaded = load_one(path, "fudge")
    if not isinstance(loaded.sheet, FudgeSheet):
        cause = f"Odds are for FUDGE Amber sheets, and this one is for {loaded.book.title}."
        raise Unusable(cause, file=str(path))
    return loaded.sheet


def _duellist(sheet: FudgeSheet, typed_wounds: str, typed_stance: str) -> Duellist:
    stance: Stance = next(s for s in STANCES if s == _word(typed_stance, "stance", STANCES))
    wounds = Wounds()
    for item in Node(typed_wounds).items("wounds"):
        first, _, rest = item.text("a wound").partition(" ")
        count, typed = (int(first), rest) if first.isdecimal() else (1, item.text("a wound"))
        singular = typed.casefold().removesuffix("es").removesuffix("s")
        word = match(singular, SEVERITIES) or _word(typed, "wound", SEVERITIES)
        level = next(level for level in SEVERITIES if level == word)
        if wounds.filled(level) + count > box_counts(sheet.boxes)[level]:
            boxes = box_counts(sheet.boxes)[level]
            raise Unusable(f"{sheet.name} has room for no more than {boxes} at {level}.")
        for _ in range(count):
            wounds = wounds.marked(level)
    return replace(Duellist.of(Combatant("", sheet), stance), wounds=wounds)


def _word(typed: str, what: str, known: Iterable[str]) -> str:
    if word := match(typed, known):
        return word
    raise Unusable(unknown(typed, what, known))


def _typed_level(typed: str) -> int:
    value = number(typed)
    if value is not None and value.denominator == 1:
        return int(value)
    return next(n for level, n in LEVELS.items() if level == _word(typed, "level", LEVELS))


def roll(
    dice: str = "4dF", /, *, skill: str = "Average", against: str = "", seed: int | None = None
) -> Report:
    """Roll FUDGE dice, or read the faces of your own.

    - `kolvir roll 4dF+1`
    - `kolvir roll ++0- --skill Good --against Great`

    Parameters
    ----------
    dice
        Such as 4dF, 4df+1 or 4dF+-1, or four faces such as ++0-.
    skill
        The level to add, as a word or a number.
    against
        The level to reach.
    seed
        The same seed gives the same roll.
    """
    try:
        asked = parse(dice)
    except ValueError as fault:
        raise Unusable(str(fault)) from None
    thrown, bonus = asked.throw(Random(seed)), _typed_level(skill) + asked.modifier
    total = thrown.total + bonus
    data: dict[str, object] = {
        "dice": list(thrown.faces),
        "faces": "".join(FACES[face] for face in thrown.faces).replace("−", "-"),
        "modifier": bonus,
        "total": total,
        "level": level_at(total),
    }
    figures = [("Dice", str(thrown)), *[("Skill and modifier", signed(bonus))] * bool(bonus)]
    blocks: list[Block] = [Figures([*figures, ("Result", level_label(total))])]
    if against:
        target = _typed_level(against)
        # Awful is −4 or worse, so every roll reaches it. A typed −4 is only that number.
        is_sure = target == LEVELS["Awful"] and number(against) is None
        margin = max(0, total - target) if is_sure else total - target
        data |= {"success": margin >= 0, "margin": margin}
        verdict = "Success" if margin >= 0 else "Failure"
        words = f"{verdict} against {level_label(target)}, with a margin of {signed(margin)}."
        if asked.count == DICE and not is_sure:
            words += f" The chance was {percent(chance_of_at_least(target - bonus))}."
        blocks.append(Text(words))
    return Report(data, blocks)


def sizing(budget: float = 35, /) -> Report:
    """Size a FUDGE Amber game: show the most extreme characters that a budget buys.

    - `kolvir sizing 35`

    Parameters
    ----------
    budget
        The points for a new character.
    """
    from kolvir.books.fudge.rules import solver

    if not 0 <= budget <= MOST_POINTS or budget * 4 % 1:
        raise Unusable(f"A budget is from 0 to {MOST_POINTS} points, in quarters at the finest.")
    standard = Duellist(LEVELS[STANDARD_SKILL], LEVELS[STANDARD_SKILL])
    rows, found = [], []
    for extreme in extremes(Fraction(budget)):
        skill = LEVELS[extreme.fights_at]
        chance = solver.solve_cached(Duellist(skill, skill), standard).a
        buys = listed(f"{item.item} ({figure(item.cost)})" for item in extreme.buys)
        buys = buys.replace("(-", "(−")
        rows.append((extreme.kind, buys, str(figure(extreme.cost)), percent(chance)))
        lines = [{"item": item.item, "cost": figure(item.cost)} for item in extreme.buys]
        spent = figure(extreme.cost)
        found.append({"kind": extreme.kind, "lines": lines, "spent": spent, "wins": chance})
    spare = figure(budget - STANDARD_CORE)
    room_left = f"which leaves {spare} to spend" if spare >= 0 else f"which is {-spare} too many"
    note = (
        "Each spends the budget on one extreme. The rules’ standard character needs "
        f"{STANDARD_CORE} for Vocations, powers and FUDGE points, {room_left}. “Wins” is the "
        f"chance of beating that {STANDARD_SKILL} fighter in a duel, if the best skill bought is "
        "for fighting. Intrinsics, Resources and powers are not counted."
    )
    title = f"What {figure(budget)} points can buy"
    grid = Grid(("Character", "Buys", "Cost", "Wins"), rows, title, note)
    return Report({"budget": figure(budget), "spare": spare, "characters": found}, [grid])
