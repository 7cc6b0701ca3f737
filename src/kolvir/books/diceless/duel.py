"""`kolvir duel`: two sheets, and no campaign."""

from dataclasses import replace

from pydantic import Field

from kolvir.base.errors import Unusable
from kolvir.base.words import counted
from kolvir.books.diceless.rules.clock import Exertion, Stance, level_starts, when
from kolvir.books.diceless.rules.contest import Contest, clock_reasons, flips
from kolvir.books.diceless.rules.measure import SLIGHT, Arena, Yardstick, advantage_name, gap_name
from kolvir.books.diceless.settings import Measure, Settings
from kolvir.books.diceless.sheet import Character
from kolvir.core.blocks import Block, Grid, Points
from kolvir.core.sheets import Verdict
from kolvir.core.values import Value


class DuelOptions(Value):
    arena: Arena = Field(
        default=Arena.WARFARE, description="The attribute that the fight opens in."
    )
    by: Measure | None = Field(
        default=None,
        description="What measures the fighters: points if both have them, unless given.",
    )
    factors: int = Field(
        default=0, ge=-99, le=99, description="Steps in A's favour, or if minus in B's."
    )
    deadlier: int = Field(
        default=0, ge=0, le=99, description="By points: levels sooner that both fall."
    )
    stance_a: Stance = Field(default=Stance.OPPORTUNIST, description="By points: how A fights.")
    stance_b: Stance = Field(default=Stance.OPPORTUNIST, description="By points: how B fights.")
    unrested_a: bool = Field(default=False, description="By points: A starts Tired.")
    unrested_b: bool = Field(default=False, description="By points: B starts Tired.")


def verdict(a: Character, b: Character, options: DuelOptions, settings: Settings) -> Verdict:
    unpriced = [sheet for sheet in (a, b) if sheet.attribute(options.arena).rank_only]
    measure = options.by or ("rank" if unpriced else "points")
    if measure == "points" and unpriced:
        raise Unusable(
            f"{unpriced[0].name}’s sheet has a rank in {options.arena.title()} but no points. "
            "Add the points, or duel by rank."
        )
    yardstick = Yardstick(measure, settings.ratios)
    if measure == "rank":
        return _by_rank(Contest(yardstick, options.arena, (a, b), factors=options.factors), options)

    def start(sheet: Character, unrested: bool) -> int:
        return level_starts(yardstick.endurance(sheet))[Exertion.TIRED] if unrested else 0

    exerted = start(a, options.unrested_a), start(b, options.unrested_b)
    stances = options.stance_a, options.stance_b
    return _by_points(
        Contest(
            yardstick, options.arena, (a, b), exerted, stances, options.factors, options.deadlier
        )
    )


def _by_points(contest: Contest) -> Verdict:
    race = contest.race
    why = [contest.lead.why, *_factors(contest)]
    for sheet, stance, exerted in zip(
        contest.sheets, contest.stances, contest.exerted, strict=True
    ):
        if stance is Stance.DEFENCE:
            why.append(f"{sheet.name}’s full defence is worth two steps.")
        if exerted:
            why.append(f"{sheet.name} is unrested, and starts Tired.")
        if sheet.endurance.rank_only:
            points = contest.yardstick.endurance(sheet)
            why.append(f"{sheet.name}’s Endurance has no points, and counts as {points}.")
    if Stance.OFFENCE in contest.stances:
        why.append("Full offence makes both fall a level sooner.")
    if contest.deadlier:
        why.append(f"In so deadly a fight both fall {counted(contest.deadlier, 'level')} sooner.")
    why += clock_reasons(contest)
    winner = None if race.winner is None else contest.sheets[race.winner].name
    if race.lasts[0] == race.lasts[1] and winner:
        why.append("The same minute goes to the one with the advantage.")
    why.append(f"{f'{winner} wins' if winner else 'It is a draw'} {when(race.minutes)}.")
    details = {
        "advantage": advantage_name(race.advantage),
        "favours": contest.favours(race.advantage),
        "minutes": race.minutes,
    }
    blocks: list[Block] = [_clocks(contest)]
    if changes := list(flips(contest)):
        blocks.append(Points(changes, "What would change it"))
    return Verdict(winner, why, details, blocks)


def _by_rank(contest: Contest, options: DuelOptions) -> Verdict:
    why = [contest.lead.why, *_factors(contest)]
    if contest.factors:
        why.append(f"That makes the gap {gap_name(contest.steps)}.")
    if options != DuelOptions(arena=options.arena, by=options.by, factors=options.factors):
        why.append("Stances, rest and deadliness move only the clock, which is not run by rank.")
    winner, reason = _winner_by_rank(contest)
    details = {"gap": gap_name(contest.steps), "favours": contest.favours(contest.steps)}
    return Verdict(winner, [*why, *reason], details)


def _winner_by_rank(contest: Contest) -> tuple[str | None, list[str]]:
    better, why = contest.favours(contest.steps), []
    grapple = replace(contest, arena=Arena.STRENGTH, factors=0)
    stronger = grapple.favours(grapple.steps)
    if contest.arena is Arena.WARFARE and grapple.steps and grapple.steps * contest.steps <= 0:
        why.append(grapple.lead.why)
        if abs(contest.steps) <= SLIGHT:
            return stronger, [*why, f"{stronger} buys a grapple with a wound, and wins it."]
        why.append(f"{stronger} cannot get a hold across so wide a gap in Warfare.")
    if better:
        slowly = " in the end" if abs(contest.steps) == SLIGHT else ""
        return better, [*why, f"{better} is the better, and wins{slowly}."]
    endurance = contest.yardstick.lead(*contest.sheets, "endurance")
    hardier = contest.favours(endurance.steps)
    if hardier:
        return hardier, [endurance.why, f"With nothing between them, {hardier} lasts longer."]
    return None, ["Neither is the better, and neither lasts longer: a draw."]


def _factors(contest: Contest) -> list[str]:
    if not contest.factors:
        return []
    steps = counted(abs(contest.factors), "step")
    return [f"Factors are worth {steps} to {contest.favours(contest.factors)}."]


def _clocks(contest: Contest) -> Grid:
    levels = list(Exertion)[1:]
    rows = [
        [sheet.name, *(str(contest.clock(side).until(level)) for level in levels)]
        for side, sheet in enumerate(contest.sheets)
    ]
    return Grid(["Fighter", *(level.word for level in levels)], rows, "Minutes to each level")
