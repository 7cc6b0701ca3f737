"""A roll of a skill, against a level or a rival, and FUDGE points spent on the story."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import capitalised, match
from kolvir.books.fudge.play import advancement, blows, fields, throws
from kolvir.books.fudge.play.changes import known_points, spend
from kolvir.books.fudge.play.shelves import (
    CHALLENGES,
    OPPOSED_ROLLS,
    Challenge,
    OpposedRoll,
    combatant,
    myself,
    sheet_of,
)
from kolvir.books.fudge.play.tellings import tell_player, then_quoted
from kolvir.books.fudge.rules import combat, costs, skills
from kolvir.books.fudge.rules.combat import Combatant, Terms
from kolvir.books.fudge.rules.dice import Throw, chance_of_at_least, percent
from kolvir.books.fudge.rules.levels import LEVELS, Level, level_label
from kolvir.books.fudge.rules.skills import Ability
from kolvir.books.fudge.rules.wounds import NEAR_DEATH
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.core.cast import CAST, Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Name, Pick, Words, memoised
from kolvir.core.views import View

OTHER_COLOUR = "Another Colour skill"
OTHER_VITAL = "Another Vital skill"
USUAL_DIFFICULTY: Level = "Fair"
_NO_ROLL = "no roll"

Outcome = Literal["succeeds", "ties", "fails"]
_OUTCOMES: dict[Outcome, str] = {"succeeds": "Success", "ties": "A tie", "fails": "Failure"}
_TOLD: dict[Outcome, str] = {
    "succeeds": "You succeed.",
    "ties": "It is a tie.",
    "fails": "You fail.",
}
_RIVAL_TOLD: dict[Outcome, str] = {
    "succeeds": "{roller} gets the better of you.",
    "ties": "It is a tie with {roller}.",
    "fails": "You get the better of {roller}.",
}


@memoised
def rollable(sheet: FudgeSheet) -> Mapping[str, Ability]:
    """Skills, then what each Vocation may imply, then the two defaults."""
    implied = [
        Ability(f"A minor skill of {v.name}", skills.minor_level(v), False, "implied")
        for v in sheet.vocations
    ]
    defaults = [skills.untrained(OTHER_COLOUR, False), skills.untrained(OTHER_VITAL, True)]
    found: dict[str, Ability] = {}
    for ability in (*sorted(skills.abilities(sheet), key=lambda a: a.name), *implied, *defaults):
        found.setdefault(ability.name, ability)
    return found


def _options(abilities: Mapping[str, Ability]) -> dict[str, str]:
    return {name: ability.label for name, ability in abilities.items()}


def ability_named(sheet: FudgeSheet, name: str, *, vital: bool = False) -> Ability:
    return rollable(sheet).get(name) or skills.ability(sheet, name, vital=vital)


Rollable = Annotated[str, Pick(lambda view: _options(rollable(myself(view).sheet)))]


def roll_calls(draft: Draft, roller: Combatant, thrown: Throw, prefix: str = "") -> Terms:
    """The GM's calls on a roll. `prefix` marks those of a rival."""
    label = f"Modifier for {roller.sheet.name}" if prefix else "Modifier to the roll"
    situation = throws.call_situation(draft, f"{prefix}situation", label, thrown.modifier)
    return [("the situation", situation), advancement.call_anti_fudge(draft, roller, prefix)]


def roll(
    draft: Draft, who: str, skill: Ability, thrown: Throw, points: int, prefix: str = ""
) -> int:
    """Pays for a roll, tells the roller what they made of it, and gives the true total."""
    roller, known = combatant(draft.truth, who), combatant(draft.seen_by(who), who)
    calls = roll_calls(draft, roller, thrown, prefix)
    rolled = [*combat.roll_terms(roller, skill, points), *calls, ("dice", thrown.total)]
    known_skill = ability_named(known.sheet, skill.name, vital=skill.vital)
    own = combat.roll_terms(known, known_skill, points)
    points += roller.cost_to_roll(skill)
    spend(draft, who, points)
    tell_player(draft, who, f"{skill.name}: {throws.roll_in_words(thrown, own, calls, points)}")
    draft.reason(f"{roller.sheet.name}: {combat.written_sum(rolled)}.")
    draft.cue(*_cues(draft, roller, skill))
    return combat.total(rolled)


def against_a_level(draft: Draft, who: str, skill: Ability, thrown: Throw, points: int) -> None:
    levels = {level: level_label(number) for level, number in LEVELS.items()}
    level = draft.call("level", "Level to reach", USUAL_DIFFICULTY, levels)
    total, target = roll(draft, who, skill, thrown, points), LEVELS[level]
    # Awful is −4 or worse, so every roll reaches it.
    sure = level == "Awful"
    outcome = _outcome(draft, who, "succeeds" if sure or total >= target else "fails")
    made = f"{level_label(total)} against {level_label(target)}"
    draft.headline = f"{draft.name(who)} {outcome} at {skill.name}: {made}."
    if not sure:
        chance = chance_of_at_least(target - total + thrown.total)
        draft.otherwise(f"Before the dice, the chance was {percent(chance)}.")
    if not sure and total < target:
        draft.otherwise(f"{target - total} more would have done it.")


def _outcome(draft: Draft, who: str, advised: Outcome) -> Outcome:
    outcome = draft.call("outcome", "Outcome", advised, _OUTCOMES)
    tell_player(draft, who, _TOLD[outcome])
    return outcome


def conclude(draft: Draft, contest: OpposedRoll, answer: int | None) -> Outcome:
    """Ends an opposed roll. `answer` is the rival's total, or None if they make no roll."""
    advised: Outcome = "succeeds"
    if answer is not None and answer >= contest.total:
        advised = "ties" if answer == contest.total else "fails"
        draft.otherwise(f"{answer - contest.total + 1} more would have done it.")
    outcome = _outcome(draft, contest.roller, advised)
    opposed = ", unopposed" if answer is None else f" against {level_label(answer)}"
    made = level_label(contest.total) + opposed
    draft.headline = f"{draft.name(contest.roller)} {outcome} at {contest.skill}: {made}."
    return outcome


def tell_rival(draft: Draft, rival: str, roller: str, outcome: Outcome) -> None:
    words = _RIVAL_TOLD[outcome].format(roller=draft.name_for(rival, roller))
    tell_player(draft, rival, capitalised(words))


class RollSkill(Command, verb="roll-skill"):
    """Say what you try. The GM sets the level to beat, unless someone opposes you."""

    label = "Roll a skill"
    by = By.CHARACTER
    drafted = True
    reveals = True

    words: Words = Field(default="", title="What you try")
    skill: Rollable = Field(title="Skill")
    against: Other = Field(default="", title="Opposed by")
    dice: fields.OwnDice = ""
    fudge_points: fields.PointsOnRoll = 0

    def refusal(self, view: View) -> str | None:
        skill = ability_named(myself(view).sheet, self.skill)
        return fields.roll_refusal(view, skill, self.dice, self.fudge_points)

    def summary(self, view: View) -> str:
        rival = f" against {view.name(self.against)}" if self.against else ""
        return f"{self.skill}{rival}.{then_quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        who = draft.actor
        skill = ability_named(sheet_of(draft.truth, who), self.skill)
        thrown = throws.throw(draft, who, self.dice, "roll")
        if not self.against:
            against_a_level(draft, who, skill, thrown, self.fudge_points)
            return
        total = roll(draft, who, skill, thrown, self.fudge_points)
        contest = OpposedRoll(roller=who, rival=self.against, skill=skill.name, total=total)
        seek_answer(draft, contest, skill)


def roll_for_words(draft: Draft) -> bool:
    """Offers the GM a roll for what was tried in plain words. True if she has chosen a skill."""
    who, known = draft.actor, combatant(draft.seen_by(draft.actor), draft.actor)
    able = {name: one for name, one in rollable(known.sheet).items() if known.can_roll(one)}
    name = draft.call(
        "roll", "Roll a skill for it", _NO_ROLL, {_NO_ROLL: "No roll", **_options(able)}
    )
    if name == _NO_ROLL:
        return False
    skill = ability_named(sheet_of(draft.truth, who), name)
    thrown = throws.throw_by_call(draft, who, "roll")
    points = throws.points_by_call(draft, known, skill, "roll-points")
    against_a_level(draft, who, skill, thrown, points)
    return True


def seek_answer(draft: Draft, contest: OpposedRoll, skill: Ability) -> None:
    """Asks the rival's player to oppose a roll, or else settles it here."""
    rival = contest.rival
    if why := draft.cannot_act(rival):
        draft.reason(f"{draft.name(rival)} is {why}, and cannot oppose it.")
        conclude(draft, contest, None)
    elif way := _way_to_ask(draft, rival):
        _challenge(draft, contest.but(drafted=way != "ask"))
    else:
        outcome = conclude(draft, contest, _answer_by_call(draft, rival, skill))
        tell_rival(draft, rival, contest.roller, outcome)


def _way_to_ask(draft: Draft, rival: str) -> str | None:
    """How the rival's player is asked to oppose, or None if the GM rolls for them here."""
    if not draft.view.is_played(rival):
        return None
    asking = {str(way): label for way, label in blows.ways_to_ask(draft, rival).items()}
    name, ways = draft.name(rival), {"roll": "I roll for them", **asking}
    advised = blows.usual_asking(draft) if blows.answers_for_themselves(draft, rival) else "roll"
    way = draft.call("answer", f"{name}’s answer", str(advised), ways)
    return None if way == "roll" else way


def _challenge(draft: Draft, contest: OpposedRoll) -> None:
    key, roller, rival = draft.new_id("opposed-roll"), contest.roller, contest.rival
    known = roller if draft.seen_by(rival).get(CAST, roller) else ""
    draft.put(OPPOSED_ROLLS, contest, key)
    draft.show(rival, CHALLENGES, Challenge(id=key, roller=known, skill=contest.skill), key)
    words = f"{draft.name_for(rival, roller)} tries {contest.skill} against you."
    tell_player(draft, rival, capitalised(words))
    tell_player(draft, roller, f"It waits for {draft.name_for(roller, rival)} to answer.")
    draft.headline = (
        f"{draft.name(roller)} rolls {level_label(contest.total)} at {contest.skill}. "
        f"The answer is {draft.name(rival)}’s to choose."
    )


def _answer_by_call(draft: Draft, who: str, skill: Ability) -> int | None:
    rival = combatant(draft.truth, who)
    name, fights_with = rival.sheet.name, skills.attack_skill(rival.sheet)
    abilities = dict(rollable(rival.sheet))
    alike = next((own for own in abilities if skills.same(own, skill.name)), None)
    trump_use = skills.trump_use(rival.sheet).name
    if match(skill.name, skills.TRUMP_USE) and trump_use in abilities:
        alike = trump_use
    advised = alike or (OTHER_VITAL if skill.vital else OTHER_COLOUR)
    if skills.is_combat(skill) and not (alike and draft.view.is_played(who)):
        advised = fights_with.name
        abilities.setdefault(advised, fights_with)
    answer = abilities[draft.call("skill", f"{name}’s skill", advised, _options(abilities))]
    if rival.cost_to_roll(answer) > known_points(draft, who):
        draft.reason(f"{name} is Incapacitated, with no FUDGE point to roll a Vital skill.")
        return None
    thrown = throws.throw_by_call(draft, who, "rival")
    points = throws.points_by_call(draft, rival, answer, "rival-points")
    return roll(draft, who, answer, thrown, points, "rival-")


def _cues(draft: Draft, roller: Combatant, skill: Ability) -> list[str]:
    cues, name = throws.reminders(roller), roller.sheet.name
    if roller.sheet.debt:
        flaw = advancement.debt_flaw(draft.truth, roller.who)
        cues.append(f"{name} is in debt{flaw}: {costs.debt_penalty(roller.sheet.debt).a_flaw}.")
    if skill.breadth:
        reach = "covers more, with less finesse" if skill.breadth == "broad" else "allows tricks"
        cues.append(f"{name}’s {skill.name} is {skill.breadth}: it {reach}.")
    if skill.is_default:
        cues.append(
            f"{name} is untrained. If the skill needs a Gift, it cannot be tried without one."
        )
    if skill.source == "implied":
        cues.append(f"Does {name}’s Vocation really imply this skill?")
    return cues


class InvokeStory(Command, verb="invoke-story"):
    """Spend a FUDGE point on a stroke of luck. If the GM declines, you keep the point."""

    label = "Spend a FUDGE point on the story"
    by = By.CHARACTER
    drafted = True
    # At Near Death one can still hope for help.
    while_helpless = True

    words: Name = Field(title="What happens", description="A chandelier hangs just within reach.")

    @classmethod
    def offered(cls, view: View) -> bool:
        me = myself(view)
        return me.fudge_points > 0 and not me.wounds.dead and me.who in view.cast()

    def refusal(self, view: View) -> str | None:
        return fields.points_refusal(myself(view), 1)

    def summary(self, view: View) -> str:
        return f"A FUDGE point:{then_quoted(self.words)}"

    def decide(self, draft: Draft) -> None:
        who, wish = draft.actor, then_quoted(self.words)
        if draft.call_flag("granted", "Grant it", draft.cannot_act(who) in (None, NEAR_DEATH)):
            spend(draft, who, 1)
            tell_player(draft, who, f"You spend a FUDGE point, and it is so:{wish}")
            draft.headline = f"{draft.name(who)} spends a FUDGE point:{wish}"
        else:
            tell_player(draft, who, f"Not this time, and you keep your point:{wish}")
            draft.headline = f"{draft.name(who)} keeps the FUDGE point."
