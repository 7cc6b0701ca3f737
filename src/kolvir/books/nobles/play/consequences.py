"""What follows from an action: the words, wounds, what it leaves standing, and who sees it."""

from kolvir.books.nobles.play import destruction, standing_effects
from kolvir.books.nobles.play.appearances import seen_as
from kolvir.books.nobles.play.character import Character, character, ground_of, is_dead
from kolvir.books.nobles.play.dangers import Danger, face_flaw
from kolvir.books.nobles.play.harm import call_wound, land_blow
from kolvir.books.nobles.play.lasting_results import RuledAction
from kolvir.books.nobles.play.shelves import FATE
from kolvir.books.nobles.play.situation import REALM_KEY
from kolvir.books.nobles.rules.actions import OUTCOMES, Means
from kolvir.books.nobles.rules.aims import PLAIN
from kolvir.books.nobles.rules.attributes import LOGRUS, PATTERN, unflawed
from kolvir.books.nobles.rules.effect_search import Effect
from kolvir.books.nobles.rules.pools import is_pillar
from kolvir.books.nobles.rules.scales import MAJOR_CHAOS, MAJOR_PROTECTION
from kolvir.core.drafts import Draft
from kolvir.core.time import span
from kolvir.core.views import TRUTH

SUCCESS = "You succeed."
FAILURE = "It does not go as you hoped."
"""The same for each way of failing, so that nobody learns why."""
TRAPPED = "You manage it, but not without trouble."


def warn_of_risks(draft: Draft, me: Character, means: Means, effects: list[Effect]) -> None:
    """What the GM should know before any point is spent."""
    if madness := draft.truth.one(FATE, me.who).madness:
        draft.cue(f"{me.name} is still {span(madness)} from recovering from the Logrus.")
    if not means.gift and not means.level and is_pillar(me.sheet, means.attribute):
        draft.warn(f"{me.name} has no level in {means.attribute}. Only an initiate can use it.")
    if any(effect.row.leaves == "primal chaos" for effect in effects):
        reach = me.level(means.attribute) + me.left(draft.truth, means.attribute)
        if reach < MAJOR_CHAOS:
            draft.warn(
                f"{me.name}’s level and Feat Points come to {reach}, short of {MAJOR_CHAOS}. "
                "Once called, Primal Chaos is out of control: expect a catastrophe."
            )


def announce(draft: Draft, ruled: RuledAction, begun: bool) -> None:
    """A work that is only `begun` has no success to tell of yet."""
    situation, forecast = ruled.situation, ruled.forecast
    result = (
        forecast.result(ruled.spend, wound=False) if ruled.as_forecast else OUTCOMES[ruled.outcome]
    )
    against = f" against {draft.name(situation.target)}" if situation.target else ""
    draft.headline = f"{draft.name(situation.who)}, with {situation.means.name}{against}: {result}."

    if ruled.tied:
        # In a fight, “even” would tell the attacker how much Fortune had taken off the blow.
        draft.tell(
            situation.who, FAILURE if situation.aim == "harm someone" else "You are evenly matched."
        )
        draft.cue("Let play decide it, or a further spend.")
    elif ruled.outcome == "difficulty" and ruled.traps and ruled.traps == ruled.obstacles:
        draft.tell(situation.who, TRAPPED)
    elif not (begun and ruled.succeeded):
        draft.tell(
            situation.who, SUCCESS if ruled.succeeded and not _misses(draft, ruled) else FAILURE
        )


def _misses(draft: Draft, ruled: RuledAction) -> bool:
    """Whether a blow that got through does no harm, as when the GM calls off its wound."""
    situation = ruled.situation
    if situation.aim != "harm someone" or not situation.target:
        return False
    return call_wound(draft, situation.target, ruled.forecast.blow(ruled.spend), "wound") is None


def apply(draft: Draft, ruled: RuledAction) -> None:
    situation = ruled.situation
    if situation.target:
        _touch_the_target(draft, ruled)
    _backlash(draft, ruled)
    _spring_traps(draft, ruled)
    _misuse(draft, ruled)
    destruction.expose_grotesques(draft, situation, situation.means.total(ruled.spend))
    face_flaw(draft, character(draft.truth, situation.who), situation.means.attribute)
    _alert_watches(draft, ruled)
    for effect in situation.reminders():
        draft.cue(f"Remember {standing_effects.described(draft.view, effect)}.")


def _touch_the_target(draft: Draft, ruled: RuledAction) -> None:
    """The target is never told who was behind it. That is for the GM to say."""
    target, aim = ruled.situation.target, ruled.situation.aim
    if is_dead(draft.truth, target):
        return
    if aim == "harm someone" and ruled.succeeded and not _misses(draft, ruled):
        level = ruled.forecast.blow(ruled.spend)
        draft.headline += f" {land_blow(draft, target, level, 'wound')}"
    elif aim == "harm someone":
        draft.tell(target, "You come to no harm.")
        if ruled.succeeded:
            draft.headline += f" {draft.name(target)} is unhurt."
        if ruled.outcome == "resistance" and ruled.forecast.task.contested and not ruled.tied:
            draft.cue(f"Luck does not save {draft.name(target)}, but wits or speed do.")
    elif aim == "outdo someone":
        result = "the worse" if ruled.succeeded else "the better"
        words = "The contest is even." if ruled.tied else f"You get {result} of the contest."
        draft.tell(target, words)
    elif ruled.situation.hostile:
        draft.tell(target, "")


def _backlash(draft: Draft, ruled: RuledAction) -> None:
    for obstacle in ruled.obstacles:
        if obstacle.effect and obstacle.effect.backlash:
            label = f"{obstacle.label} strikes back (the attacker loses, or is unaware of it)"
            if draft.call_flag(f"backlash/{obstacle.key}", label, not ruled.succeeded):
                wounded = land_blow(draft, ruled.situation.who, MAJOR_PROTECTION, "backlash/wound")
                draft.headline += f" {wounded}"


def _spring_traps(draft: Draft, ruled: RuledAction) -> None:
    for each in ruled.traps if ruled.trapped else ():
        draft.cue(f"{each.label} is sprung.")
        me = character(draft.truth, ruled.situation.who)
        danger = Danger(me, each.level, each.label, key=f"trap/{each.key}", sprung=True)
        draft.headline += f" {danger.face(draft)}"
        if draft.call_flag(f"spent/{each.key}", f"{each.label} is used up", True):
            # Its owner is not there to see it.
            standing_effects.remove(draft, TRUTH, each.key)


def _misuse(draft: Draft, ruled: RuledAction) -> None:
    """A Pillar that fails against the other's realm is caught by Order, or runs wild in Chaos."""
    situation = ruled.situation
    realm = next((each.level for each in ruled.obstacles if each.key == REALM_KEY), 0)
    if ruled.succeeded or not realm or (ruled.as_forecast and _met_the_realm(ruled, realm)):
        return
    attribute, me = situation.means.attribute, character(draft.truth, situation.who)
    pillar = unflawed(attribute)
    chaotic = ground_of(draft.truth, situation.place).realm.endswith("Chaos")
    if pillar == LOGRUS and draft.call_flag("misuse", "Order catches the misused Logrus", True):
        draft.warn(f"{me.name} misuses the {attribute}, and the laws of Order close on it.")
        kept = standing_effects.owned(draft.truth, me.who, *standing_effects.SUSTAINED)
        for key, effect in kept.items():
            if standing_effects.power_of(effect) == attribute:
                standing_effects.lapse(draft, key, "is shut down by Order")
    if pillar == PATTERN and chaotic and draft.call_flag("misuse", "The Pattern runs wild", True):
        draft.warn(f"{me.name} misuses the {attribute} in Chaos, and it runs out of control.")
        level = max(min(situation.means.total(ruled.spend), realm), 1)
        draft.headline += f" {Danger(me, level, 'The wild Pattern', key='wild').face(draft)}"


def _met_the_realm(ruled: RuledAction, realm: int) -> bool:
    """Whether the levels met the effect and the realm, so that something else foiled it."""
    means, own = ruled.situation.means, sum(effect.row.level for effect in ruled.effects)
    if not ruled.effects and ruled.situation.aim == PLAIN:
        # Breaking a Road or a Tendril has a Difficulty, but no effect.
        own = ruled.forecast.task.difficulty
    if means.gift:
        return means.gift.penetration + ruled.spend >= realm
    return means.total(ruled.spend) >= own + realm


def _alert_watches(draft: Draft, ruled: RuledAction) -> None:
    situation = ruled.situation
    imposed = ruled.split.imposed if ruled.succeeded else 0
    cover, name = max(imposed, situation.hidden_by()), draft.name(situation.who)
    for key, watch in situation.watches().items():
        spies, sees = standing_effects.titled(draft.view, watch), watch.strength >= cover
        verdict = "finds" if sees else "misses"
        hidden = f"is hidden at level {cover}" if cover else "is not hidden"
        draft.cue(f"{spies} {verdict} {name}, who {hidden}. It sees up to level {watch.strength}.")
        # A watch that is set on nothing would report every sneeze, so it waits to be asked.
        aimed = bool(watch.place or watch.subject) or situation.aim == "hide"
        label = f"{draft.name(watch.owner)} hears of it"
        heard = watch.owner and not draft.cannot_act(watch.owner)
        if heard and draft.call_flag(f"report/{key}", label, sees and aimed):
            seen = seen_as(draft, watch.owner, situation.who) or "a stranger"
            draft.tell(watch.owner, f"Your watch reports on {seen}.")
