"""Rolls against a level or a rival, and FUDGE points spent on the story."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.books.fudge import combat, costs, skills
from kolvir.books.fudge.combat import Combatant, Terms
from kolvir.books.fudge.dice import chance_of_at_least, percent
from kolvir.books.fudge.levels import LEVELS, Level, result
from kolvir.books.fudge.play import asking, rewards
from kolvir.books.fudge.play.shelves import combatant, myself, spend, tell_player
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.books.fudge.skills import Ability
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Name, Pick, Words
from kolvir.core.views import View

OTHER_COLOUR = "Another Colour skill"
OTHER_VITAL = "Another Vital skill"
USUAL_DIFFICULTY: Level = "Fair"

Outcome = Literal["succeeds", "ties", "fails"]
_OUTCOMES: dict[Outcome, str] = {"succeeds": "Success", "ties": "A tie", "fails": "Failure"}
_TOLD: dict[Outcome, str] = {
    "succeeds": "You succeed.",
    "ties": "It is a tie.",
    "fails": "You fail.",
}


def rollable(sheet: FudgeSheet) -> dict[str, Ability]:
    """Skills, then what each Vocation may imply, then the two defaults."""
    implied = [
        Ability(f"A minor skill of {v.name}", skills.minor_level(v), False, "implied")
        for v in sheet.vocations
    ]
    defaults = [
        Ability(OTHER_COLOUR, skills.COLOUR_DEFAULT, False, "by default"),
        Ability(OTHER_VITAL, skills.VITAL_DEFAULT, True, "by default"),
    ]
    found: dict[str, Ability] = {}
    for ability in (*sorted(skills.abilities(sheet), key=lambda a: a.name), *implied, *defaults):
        found.setdefault(ability.name, ability)
    return found


def _options(sheet: FudgeSheet) -> dict[str, str]:
    return {name: f"{name} ({ability.level})" for name, ability in rollable(sheet).items()}


def _ability(sheet: FudgeSheet, name: str) -> Ability:
    return rollable(sheet).get(name) or skills.ability(sheet, name)


class RollSkill(Command):
    """Say what you try. The GM sets the level to beat, unless someone opposes you."""

    label = "Roll a skill"
    by = By.CHARACTER
    drafted = True
    reveals = True

    words: Words = Field(default="", title="What you try")
    skill: Annotated[str, Pick(lambda view: _options(myself(view).sheet))] = Field(title="Skill")
    against: Other = Field(default="", title="Opposed by")
    dice: asking.OwnDice = ""
    fudge_points: asking.Boost = 0

    def refusal(self, view: View) -> str | None:
        skill = _ability(myself(view).sheet, self.skill)
        return asking.roll_refusal(view, skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        rival = f" against {view.name(self.against)}" if self.against else ""
        return f"{self.skill}{rival}.{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        roller = combatant(draft.truth, draft.actor)
        known = combatant(draft.seen_by(roller.who), roller.who)
        skill = _ability(roller.sheet, self.skill)
        target = self._rival(draft, skill) if self.against else self._difficulty(draft)
        thrown = asking.throw(draft, roller.who, self.dice, "roll")
        terms = [
            *combat.roll_terms(roller, skill, self.fudge_points),
            ("the situation", asking.situation(draft, "situation", "Situation", thrown.modifier)),
            ("an anti-FUDGE point", -rewards.call_anti_fudge(draft, roller)),
        ]
        rolled = [*terms, ("dice", thrown.total)]
        margin = combat.total(rolled) - target
        advised: Outcome = "fails" if margin < 0 else "succeeds"
        outcome = draft.call(
            "outcome", "Outcome", "ties" if self.against and not margin else advised, _OUTCOMES
        )

        points = self.fudge_points + roller.toll(skill)
        spend(draft, roller.who, points)
        own = combat.roll_terms(known, _ability(known.sheet, self.skill), self.fudge_points)
        tell_player(draft, roller.who, f"{skill.name}: {asking.own_roll(thrown, own, points)}")
        tell_player(draft, roller.who, _TOLD[outcome])
        draft.headline = (
            f"{roller.sheet.name} {outcome} at {skill.name}: "
            f"{result(combat.total(rolled))} against {result(target)}."
        )
        draft.reason(f"{roller.sheet.name}: {combat.worked(rolled)}.")
        draft.cue(*_bearing(draft, roller, skill))
        if not self.against:
            chance = chance_of_at_least(target - combat.total(terms))
            draft.otherwise(f"Before the dice, the chance was {percent(chance)}.")
        if margin < 0:
            draft.otherwise(f"{-margin + bool(self.against)} more would have done it.")

    def _difficulty(self, draft: Draft) -> int:
        levels = {level: result(number) for level, number in LEVELS.items()}
        return LEVELS[draft.call("level", "Level to reach", USUAL_DIFFICULTY, levels)]

    def _rival(self, draft: Draft, skill: Ability) -> int:
        rival = combatant(draft.truth, self.against)
        name = rival.sheet.name
        options = _options(rival.sheet)
        default = OTHER_VITAL if skill.vital else OTHER_COLOUR
        advised = next((own for own in options if skills.same(own, skill.name)), default)
        answer = _ability(rival.sheet, draft.call("skill", f"{name}’s skill", advised, options))
        thrown = asking.throw_by_call(draft, rival.who, "rival")
        points = asking.points_by_call(draft, rival, "rival-points")
        terms: Terms = combat.roll_terms(rival, answer, points)
        terms += [("dice", thrown.total), ("a modifier", thrown.modifier)]
        if points:
            spend(draft, rival.who, points)
            tell_player(
                draft, rival.who, f"FUDGE points spent on a roll against a rival: {points}."
            )
        draft.reason(f"{name}: {combat.worked(terms)}.")
        draft.cue(*_bearing(draft, rival, answer))
        if rival.wounds.down:
            draft.cue(f"{name} is {rival.wounds.state}. Can they oppose this at all?")
        return combat.total(terms)


def _bearing(draft: Draft, roller: Combatant, skill: Ability) -> list[str]:
    cues, name = asking.reminders(roller), roller.sheet.name
    if roller.sheet.debt:
        flaw = rewards.debt_flaw(draft.truth, roller.who)
        cues.append(f"{name} is in debt{flaw}: {costs.reckoning(roller.sheet.debt)}.")
    if skill.breadth:
        reach = "covers more, with less finesse" if skill.breadth == "broad" else "has its tricks"
        cues.append(f"{name}’s {skill.name} is {skill.breadth}: it {reach}.")
    if skill.source == "by default":
        cues.append(f"{name} is untrained. A skill that needs a Gift has no default at all.")
    if skill.source == "implied":
        cues.append(f"Does {name}’s Vocation really imply this skill?")
    return cues


class InvokeStory(Command):
    """Spend a FUDGE point on a stroke of luck. If the GM declines, you keep the point."""

    label = "Spend a FUDGE point on the story"
    by = By.CHARACTER
    drafted = True

    words: Name = Field(title="What happens", description="A chandelier hangs just within reach.")

    @classmethod
    def offered(cls, view: View) -> bool:
        return myself(view).fudge_points > 0

    def refusal(self, view: View) -> str | None:
        return asking.points_refusal(myself(view), 1)

    def summary(self, view: View) -> str:
        return f"A FUDGE point:{asking.quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        who, wish = draft.actor, asking.quoted(self.words)
        if draft.call_flag("granted", "It is so", True):
            spend(draft, who, 1)
            tell_player(draft, who, f"You spend a FUDGE point, and it is so:{wish}")
            draft.headline = f"{draft.name(who)} spends a FUDGE point:{wish}"
        else:
            tell_player(draft, who, f"Not this time, and you keep your point:{wish}")
            draft.headline = f"{draft.name(who)} keeps the FUDGE point."
