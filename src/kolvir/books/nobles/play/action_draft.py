"""Drafts the ruling on an action, leaving each number open to the GM."""

from dataclasses import replace

from kolvir.base.words import counted, listed
from kolvir.books.nobles.play import consequences, cooperation, destruction, lasting_results, limits
from kolvir.books.nobles.play.action_numbers import Defence, Forecast, Reserve, likely_effect
from kolvir.books.nobles.play.action_plan import Action, Plan, call_aim, call_means, plan
from kolvir.books.nobles.play.character import character, fortune_holds, is_dead
from kolvir.books.nobles.play.dangers import pay_for_support
from kolvir.books.nobles.play.defence import Defender
from kolvir.books.nobles.play.harm import severity
from kolvir.books.nobles.play.lasting_results import RuledAction
from kolvir.books.nobles.play.shelves import STANDING
from kolvir.books.nobles.play.situation import FORTUNE_KEY, Obstacle
from kolvir.books.nobles.play.spending import call_spend, exert, keep_up, overreach
from kolvir.books.nobles.rules.actions import OUTCOMES, Outcome, second_attribute_bonus
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, FORTUNE, SAFE_SPENDS
from kolvir.core.drafts import Draft
from kolvir.core.time import place_of, span


def draft_action(draft: Draft, action: Action) -> None:
    me = character(draft.truth, action.who)
    means = me.using(action.using)
    if means is None:
        draft.headline = f"{me.name} does not have {action.using} at hand, and fails."
        draft.tell(me.who, consequences.FAILURE)
        return
    means = call_means(draft, action, means)
    aim, target = call_aim(draft, me.who, means, action.deed, action.target)
    aimed = replace(action, deed=action.deed.but(aim=aim), target=target)
    draft_planned_action(draft, aimed, plan(draft, aimed, means))


def draft_planned_action(draft: Draft, action: Action, planned: Plan) -> None:
    _ActionDraft(draft, action, planned).rule()


def draft_untold_action(draft: Draft, action: Action, planned: Plan) -> bool:
    """Whether it succeeds. It has its price and its risks, but nobody is told how it went."""
    drafting = _ActionDraft(draft, action, planned)
    ruled = drafting.weigh()
    draft.reason(f"{ruled.forecast.result(ruled.spend)}.")
    drafting.pay(ruled.spend)
    consequences.apply(draft, ruled)
    return ruled.succeeded


class _ActionDraft:
    def __init__(self, draft: Draft, action: Action, planned: Plan) -> None:
        self.draft, self.action, self.plan, self.terms = draft, action, planned, action.terms
        self.situation, self.deed = planned.situation, planned.deed
        self.me, self.means = character(draft.truth, action.who), planned.situation.means
        self.reserve = Reserve.of(draft.truth, self.me, self.means)

    def rule(self) -> None:
        ruled = self.weigh()
        consequences.announce(self.draft, ruled, begun=self.plan.level is not None)
        self.pay(ruled.spend)
        consequences.apply(self.draft, ruled)
        self._leave_results(ruled)

    def weigh(self) -> RuledAction:
        """Puts each number to the GM, and settles the outcome. The actor has yet to pay."""
        draft, me, situation, effects = self.draft, self.me, self.situation, self.plan.effects
        # Before the defence, which begins a fight.
        impossible = limits.why_impossible(me, situation, effects)
        impossible = impossible or limits.call_harmless(draft, me, situation)
        defence = self._defence()
        advised = self.plan.task(defence, self.terms.difficulty)
        difficulty = max(draft.call_number("difficulty", "Difficulty", advised.difficulty), 0)
        obstacles = self._obstacles()
        if advised.resistance:
            obstacles.append(Obstacle("guard", "The other side’s spare levels", advised.resistance))
        task = replace(advised, difficulty=difficulty, resistance=sum(o.level for o in obstacles))

        impossible = impossible or limits.call_full_store(draft, me, situation, effects)
        crowd = self.terms.crowd
        best = cooperation.best_bonus(draft.book, draft.view, me.who, situation.rival, crowd)
        hope = Forecast(self.deed, self.means.helped(best), task, self.reserve, impossible)
        spend = self._spend(hope)
        self._explain(difficulty, defence, obstacles, spend)
        draft.warn(*situation.doubts())
        consequences.warn_of_risks(draft, me, self.means, effects)

        total = self.means.total(spend)
        if self.plan.sketch and not impossible:
            impossible = limits.strain_sketch(draft, situation, self.plan.sketch, total)
        help_ = cooperation.take_help(draft, me.who, total, crowd, situation.rival)
        bonus = help_.bonus + self._second_attribute(spend, difficulty)
        task = replace(task, resistance=task.resistance + help_.sabotage)
        before = Forecast(self.deed, self.means.helped(bonus), task, self.reserve, impossible)
        luck = self._luck_left(obstacles)
        forecast = self._meet_fortune(before, spend, luck) if luck else before

        outcome = self._outcome(forecast, spend)
        for other, result in forecast.alternatives(spend).items():
            unless = self._unless(before, other, luck) if forecast.succeeds(other) else ""
            draft.otherwise(f"With {counted(other, 'Feat Point')}: {result}{unless}.")
        sure, making = self.plan.sure, self.plan.making
        return RuledAction(situation, forecast, spend, outcome, effects, obstacles, sure, making)

    def _leave_results(self, ruled: RuledAction) -> None:
        draft, planned = self.draft, self.plan
        if planned.to_break:
            if ruled.succeeded and draft.truth.get(STANDING, planned.to_break.key):
                destruction.destroy(draft, planned.to_break)
        elif is_dead(draft.truth, self.me.who) or planned.sketch:
            return
        elif planned.level is not None:
            if ruled.succeeded:
                lasting_results.start_project(draft, ruled, planned.level, self.action.target)
        elif ruled.succeeded and ruled.sure and ruled.row and ruled.row.travels:
            lasting_results.travel(draft, ruled)
            lasting_results.create(draft, ruled)
        elif ruled.succeeded or (
            self.means.force and ruled.split.outcome(ruled.forecast.task) == "both"
        ):
            # A Tendril that was parried is still there.
            lasting_results.create(draft, ruled)

    def _defence(self) -> Defence | None:
        if self.deed.aim not in CLASHES or not self.situation.target:
            return None
        draft, wanted = self.draft, self.action.wanted
        return Defender(draft.book, self.situation, self.deed, self.terms, wanted).meet(draft)

    def _obstacles(self) -> list[Obstacle]:
        draft, target, to_break = self.draft, self.situation.target, self.plan.to_break
        counting = [
            each
            for each in self.situation.obstacles() + (to_break.obstacles(draft) if to_break else [])
            if draft.call_flag(
                f"counts/{each.key}", f"{each.label} resists ({each.level})", each.counts
            )
        ]
        if self.situation.hostile and not fortune_holds(draft.truth, target):
            where = place_of(draft.truth, target).name
            draft.reason(f"Fortune does not protect {draft.name(target)} in {where}.")
        unsaid = ", ".join(f"{deed} {n}" for deed, n in self.situation.deeds_unmentioned().items())
        label = f"Further Resistance ({unsaid})" if unsaid else "Further Resistance"
        further = draft.call_number("resistance", label, self.terms.resistance)
        if further > 0:
            counting.append(Obstacle("further", "Added by you", further))
        return counting

    def _spend(self, hope: Forecast) -> int:
        wanted, reserve = self.action.wanted, self.reserve
        advised = hope.spend_for(wanted)
        if wanted is not None and advised < wanted:
            self.draft.reason(f"{self.me.name} would spend {wanted}, but can pay only {advised}.")
        label = f"{self.me.name} spends"
        return reserve.towards(call_spend(self.draft, "spend", label, advised, reserve.most))

    def _explain(
        self, difficulty: int, defence: Defence | None, obstacles: list[Obstacle], spend: int
    ) -> None:
        why = " (one above the other side)" if defence and difficulty == defence.level + 1 else ""
        resistance = sum(each.level for each in obstacles)
        sources = listed(f"{each.label} {each.level}" for each in obstacles)
        against = f"Resistance {resistance} ({sources})" if obstacles else "no Resistance"
        held = f", {self.reserve.held} of them kept up from before" if self.reserve.held else ""
        self.draft.reason(
            f"{self.means.label} with {counted(spend, 'Feat Point')}{held}, "
            f"against Difficulty {difficulty}{why} and {against}."
        )
        if self.means.skill is not None:
            self.draft.reason(
                f"A Tendril has the strength of Aspect {self.means.force}, "
                f"but fights with {self.me.name}’s own skill of {self.means.skill}."
            )
        if self.means.overhead:
            self.draft.reason(f"The working takes {self.means.overhead}, and the rest is the blow.")
            if minutes := max(effect.row.minutes for effect in self.plan.effects):
                self.draft.cue(f"By the rules it takes {span(minutes)}, and any wound comes then.")
        ceiling = self.means.ceiling(spend)
        if self.deed.aim != "outdo someone" and ceiling < min(self.means.total(spend), difficulty):
            self.draft.reason(f"{self.means.label} can never meet a Difficulty above {ceiling}.")

    def _second_attribute(self, spend: int, difficulty: int) -> int:
        """Pays for any second Attribute, and gives the levels that it adds."""
        draft, me = self.draft, self.me
        second = me.using(self.action.second)
        if second is None or second.attribute == self.means.attribute:
            return 0
        reserve = Reserve.of(draft.truth, me, second)
        if reserve.left < 0:
            return 0
        paid, bonus = reserve.towards(self.deed.second_spend), 0
        # With a Tendril, Aspect is the skill that it fights with, and is counted there.
        if self.means.skill is None or second.attribute != ASPECT:
            effect, _ = likely_effect(me, second, self.deed)
            label = f"Difficulty of the part of {second.name}"
            own = draft.call_number("second", label, effect.row.level)
            total = self.means.total(spend)
            bonus = second_attribute_bonus(total, difficulty, second.total(paid), own)
            worth = "adds a level" if bonus else "has too little to spare, and adds nothing"
            draft.reason(f"{second.label} + {paid}, against its own Difficulty of {own}, {worth}.")
        pay_for_support(draft, me, second, paid, reserve.held)
        return bonus

    def _luck_left(self, obstacles: list[Obstacle]) -> int:
        """The Feat Points that the target's Fortune could spend against this."""
        truth, target = self.draft.truth, self.situation.target
        if not self.situation.hostile:
            return 0
        lucky = character(truth, target)
        # With Fortune 0 there is no obstacle to count, but there may be points to spend.
        bare = not lucky.level(FORTUNE) and fortune_holds(truth, target)
        counts = bare or any(each.key == FORTUNE_KEY for each in obstacles)
        return lucky.left(truth, FORTUNE) if counts else 0

    def _meet_fortune(self, before: Forecast, spend: int, most: int) -> Forecast:
        """The GM spends the target's Fortune: by advice, the least that does most good."""
        draft, target = self.draft, self.situation.target

        def harm(points: int) -> int:
            if not before.resisted(points).succeeds(spend):
                return -1
            level = before.resisted(points).blow(spend)
            return severity(draft.truth, target, level) if self.deed.aim == "harm someone" else 0

        advised = min((points for points in SAFE_SPENDS if points <= most), key=harm)
        luck = call_spend(draft, "fortune", f"{draft.name(target)}’s Fortune spends", advised, most)
        after = before.resisted(luck)
        if luck:
            draft.reason(f"Fortune raises the Resistance to {after.task.resistance}.")
        exert(draft, target, FORTUNE, luck)
        return after

    def _unless(self, before: Forecast, spend: int, most: int) -> str:
        """What Fortune could still do about a spend that would otherwise succeed."""
        name = self.draft.name(self.situation.target)
        for points in SAFE_SPENDS:
            if points <= most and not before.resisted(points).succeeds(spend):
                return f", unless {name}’s Fortune spends {points}"
        return ""

    def _outcome(self, forecast: Forecast, spend: int) -> Outcome:
        split = forecast.split(spend)
        shares = {
            "against the Difficulty": split.difficulty,
            "against the Resistance": split.penetration if forecast.task.resistance else 0,
            "to make it hard to counter": split.imposed,
            "for speed": split.speed,
        }
        given = listed(f"{levels} {what}" for what, levels in shares.items() if levels)
        self.draft.reason(f"Levels used: {given or 'none'}.")
        if self.reserve.left < 0:
            self.draft.reason(f"{self.me.name} lacks the Feat Points to call on the Gift.")
        return self.draft.call("outcome", "Outcome", forecast.outcome(spend), OUTCOMES)

    def pay(self, spend: int) -> None:
        draft, who, attribute = self.draft, self.me.who, self.means.attribute
        activation = self.means.points_to_activate if self.reserve.left >= 0 else 0
        owing = spend > self.reserve.held or activation
        if owing and draft.call_flag("crossed", "Take the Feat Points off", True):
            exert(draft, who, attribute, spend, self.reserve.held, self.action.cards)
            exert(draft, who, attribute, activation)
        elif spend == FATAL_SPEND > self.reserve.held:
            overreach(draft, who)
        if self.deed.lasting or self.reserve.held:
            keep_up(draft, who, attribute, spend)
