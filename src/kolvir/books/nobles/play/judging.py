"""Drafts the ruling on an action, leaving each number open to the GM."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from kolvir.books.nobles.actions import OUTCOMES, Means, Outcome, seconded
from kolvir.books.nobles.attributes import FORTUNE, SAFE_SPENDS, spend_within
from kolvir.books.nobles.effects import EFFECTS, Effect, find, on_scale, scale_of
from kolvir.books.nobles.play import aftermath, fighting, helping
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import CLASHES, HOSTILE, Deed, Terms
from kolvir.books.nobles.play.defending import Defender
from kolvir.books.nobles.play.harm import call_spend, exert, fortune_holds, gravity
from kolvir.books.nobles.play.reckoning import (
    Defence,
    Purse,
    Reckoning,
    likely_effect,
    needs_effect,
    task_of,
)
from kolvir.books.nobles.play.scene import FORTUNE_KEY, Obstacle, Scene
from kolvir.books.nobles.sheet import SHEETS
from kolvir.core.drafts import Draft
from kolvir.core.time import place_of
from kolvir.reading.words import counted, listed


@dataclass(frozen=True)
class Action:
    """A deed, with the choices that a player and the GM pick from different lists."""

    deed: Deed
    who: str
    using: str
    target: str
    second: str
    wanted: int | None
    terms: Terms
    cards: Sequence[str] = ()


def judge(draft: Draft, action: Action) -> None:
    me = character(draft.truth, action.who)
    if not draft.truth.get(SHEETS, action.target) or action.target == action.who:
        action = replace(action, target="")
    means = me.using(action.using)
    if means is None:
        draft.headline = f"{me.name} does not have {action.using} at hand, and fails."
        draft.tell(me.who, aftermath.FAILURE)
    else:
        _Judging(draft, action, me, means).rule()


class _Judging:
    def __init__(self, draft: Draft, action: Action, me: Character, means: Means) -> None:
        self.draft, self.action, self.me, self.means = draft, action, me, means
        self.deed, self.terms = action.deed, action.terms
        self.scene = Scene(draft.view, me.who, means, self.deed.aim, action.target, self.deed.words)
        self.purse = Purse.of(draft.truth, me, means)

    def rule(self) -> None:
        draft, me = self.draft, self.me
        effects, defence = self._effects(), self._defence()
        advised = task_of(self.deed, effects, defence, self.terms.difficulty)
        difficulty = max(draft.call_number("difficulty", "Difficulty", advised.difficulty), 0)
        obstacles = self._obstacles()
        if advised.resistance:
            obstacles.append(Obstacle("guard", "The other side's guard", advised.resistance))
        task = replace(advised, difficulty=difficulty, resistance=sum(o.level for o in obstacles))

        hoped = helping.hoped_for(draft.truth, me.who, self.terms.crowd)
        hope = Reckoning(self.deed, self.means.helped(hoped), task, self.purse)
        spend = self._spend(hope)
        self._explain(difficulty, obstacles, spend)
        draft.warn(*self.scene.doubts())
        aftermath.beware(draft, me, self.means, effects)

        help_ = helping.join_in(draft, me.who, self.means.total(spend), self.terms.crowd)
        bonus = help_.bonus + self._second(spend, difficulty)
        task = replace(task, resistance=task.resistance + help_.sabotage)
        reckoning = Reckoning(self.deed, self.means.helped(bonus), task, self.purse)
        reckoning = self._meet_fortune(reckoning, spend, obstacles)

        outcome = self._outcome(reckoning, spend)
        draft.otherwise(
            *(
                f"With {counted(other, 'Feat Point')}: {result}."
                for other, result in reckoning.alternatives(spend).items()
            )
        )
        done = aftermath.Done(self.scene, reckoning, spend, outcome, effects, obstacles)
        aftermath.announce(draft, done)
        self._pay(spend)
        aftermath.follow(draft, done)

    def _effects(self) -> list[Effect]:
        draft, named = self.draft, EFFECTS.get(self.terms.effect)
        if not named and not needs_effect(self.deed, self.means, self.action.target):
            return []
        scale = scale_of(self.me.sheet, self.means.attribute)
        likely, sure = (named, True) if named else likely_effect(self.me, self.means, self.deed)
        found = find(draft.call_text("find", "Find another effect", ""), scale)
        advised = found[0] if found else likely
        options = {e.label: e.label for e in (advised, *found, *on_scale(scale))}
        effect = EFFECTS[draft.call("effect", "Effect", advised.label, options)]
        draft.reason(f"{effect.label}. {effect.row.summary}")
        if not (sure or found or effect != likely or self.terms.difficulty is not None):
            draft.cue("The words name no effect, so this Difficulty is a guess. Check it.")
        if effect.scale != scale:
            draft.cue(f"That is an effect of {effect.scale}, tried with {self.means.attribute}.")
        if (gift := self.means.gift) and gift.on_a_power and effect.row.level < gift.level:
            draft.cue(f"{gift.name} does what it was made for, and not the lesser effects.")
        return [effect, *([EFFECTS[self.terms.also]] if self.terms.also in EFFECTS else [])]

    def _defence(self) -> Defence | None:
        if self.deed.aim not in CLASHES or not self.action.target:
            return None
        return Defender(self.scene, self.deed, self.terms, self.action.wanted).meet(self.draft)

    def _obstacles(self) -> list[Obstacle]:
        draft, target = self.draft, self.action.target
        counting = [
            each
            for each in self.scene.obstacles()
            if draft.call_flag(
                f"counts/{each.key}", f"{each.label} resists ({each.level})", each.counts
            )
        ]
        if target and self.deed.aim in HOSTILE and not fortune_holds(draft.truth, target):
            where = place_of(draft.truth, target).name
            draft.reason(f"Fortune does not protect {draft.name(target)} in {where}.")
        unsaid = ", ".join(f"{deed} {n}" for deed, n in self.scene.deeds_unmentioned().items())
        label = f"Further Resistance ({unsaid})" if unsaid else "Further Resistance"
        further = draft.call_number("resistance", label, self.terms.resistance)
        return counting + ([Obstacle("further", "Your own addition", further)] * (further > 0))

    def _spend(self, hope: Reckoning) -> int:
        wanted, purse = self.action.wanted, self.purse
        advised = hope.spend_for(wanted)
        if wanted is not None and advised < wanted:
            self.draft.reason(f"{self.me.name} would spend {wanted}, but can pay only {advised}.")
        label = f"{self.me.name} spends"
        return purse.towards(call_spend(self.draft, "spend", label, advised, purse.most))

    def _explain(self, difficulty: int, obstacles: list[Obstacle], spend: int) -> None:
        resistance = sum(each.level for each in obstacles)
        sources = listed(f"{each.label} {each.level}" for each in obstacles)
        against = f"Resistance {resistance} ({sources})" if obstacles else "no Resistance"
        held = f", {self.purse.held} of them kept up from before" if self.purse.held else ""
        self.draft.reason(
            f"{self.means.label} with {counted(spend, 'Feat Point')}{held}, "
            f"against Difficulty {difficulty} and {against}."
        )
        ceiling = self.means.ceiling(spend)
        if self.deed.aim != "outdo someone" and ceiling < min(self.means.total(spend), difficulty):
            self.draft.reason(f"{self.means.label} matches no Difficulty above {ceiling}.")

    def _second(self, spend: int, difficulty: int) -> int:
        draft, me = self.draft, self.me
        second = me.using(self.action.second)
        if second is None or second.attribute == self.means.attribute:
            return 0
        most = me.left(draft.truth, second.attribute) - second.points_to_activate
        if most < 0:
            return 0
        effect, _ = likely_effect(me, second, self.deed)
        own = draft.call_number(
            "second", f"Difficulty of the part of {second.name}", effect.row.level
        )
        paid = spend_within(min(self.deed.second_spend, most))
        bonus = seconded(self.means.total(spend), difficulty, second.total(paid), own)
        worth = "adds a level" if bonus else "has too little to spare, and adds nothing"
        draft.reason(f"{second.label} + {paid}, against its own Difficulty of {own}, {worth}.")
        exert(draft, me.who, second.attribute, second.points_to_activate)
        exert(draft, me.who, second.attribute, paid)
        brave_the_flaw(draft, me, second.attribute)
        return bonus

    def _meet_fortune(self, before: Reckoning, spend: int, obstacles: list[Obstacle]) -> Reckoning:
        """The GM spends the target's Fortune: by advice, the least that does most good."""
        draft, target = self.draft, self.action.target
        if not target or self.deed.aim not in HOSTILE:
            return before
        lucky = character(draft.truth, target)
        # With Fortune 0 there is no obstacle to count, but there may be points to spend.
        bare = not lucky.level(FORTUNE) and fortune_holds(draft.truth, target)
        most = lucky.left(draft.truth, FORTUNE)
        if not most or not (bare or any(each.key == FORTUNE_KEY for each in obstacles)):
            return before

        def raised(points: int) -> Reckoning:
            task = replace(before.task, resistance=before.task.resistance + points)
            return replace(before, task=task)

        def harm(points: int) -> int:
            if not raised(points).succeeds(spend):
                return -1
            level = raised(points).split(spend).difficulty
            return gravity(draft.truth, target, level) if self.deed.aim in CLASHES else 0

        advised = min((points for points in SAFE_SPENDS if points <= most), key=harm)
        luck = call_spend(draft, "fortune", f"{lucky.name}’s Fortune spends", advised, most)
        if luck:
            draft.reason(f"Fortune raises the Resistance to {raised(luck).task.resistance}.")
        exert(draft, target, FORTUNE, luck)
        return raised(luck)

    def _outcome(self, reckoning: Reckoning, spend: int) -> Outcome:
        split = reckoning.split(spend)
        shares = {
            "the Difficulty": split.difficulty,
            "Resistance in the way": split.penetration,
            "resisting others": split.imposed,
            "speed": split.speed,
        }
        given = listed(f"{levels} to {what}" for what, levels in shares.items() if levels)
        self.draft.reason(f"The split: {given or 'nothing to split'}.")
        if self.purse.left < 0:
            self.draft.reason(f"{self.me.name} lacks the Feat Points to call on the Gift.")
        return self.draft.call("outcome", "Outcome", reckoning.outcome(spend), OUTCOMES)

    def _pay(self, spend: int) -> None:
        draft, who, attribute = self.draft, self.me.who, self.means.attribute
        activation = self.means.points_to_activate if self.purse.left >= 0 else 0
        owing = spend > self.purse.held or activation
        if owing and draft.call_flag("crossed", "The Feat Points are crossed off", True):
            exert(draft, who, attribute, spend, self.purse.held, self.action.cards)
            exert(draft, who, attribute, activation)
        if self.deed.lasting or self.purse.held:
            fighting.keep_up(draft, who, attribute, spend)
