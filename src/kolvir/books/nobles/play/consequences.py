"""What follows from an action: the words, wounds, what it leaves standing, and who sees it."""

from kolvir.books.nobles.play import destruction, lasting_results, standing_effects
from kolvir.books.nobles.play.character import Character, character, ground_of, is_dead
from kolvir.books.nobles.play.circumstances import REALM_KEY
from kolvir.books.nobles.play.dangers import Danger, brave_the_flaw
from kolvir.books.nobles.play.harm import call_wound, strike_home
from kolvir.books.nobles.play.settled_action import Done
from kolvir.books.nobles.play.shelves import FATE
from kolvir.books.nobles.rules.actions import OUTCOMES, Means
from kolvir.books.nobles.rules.aims import PLAIN
from kolvir.books.nobles.rules.attributes import COPIES, LOGRUS, PATTERN
from kolvir.books.nobles.rules.effect_search import Effect
from kolvir.books.nobles.rules.pools import is_pillar
from kolvir.core.drafts import Draft
from kolvir.core.time import span
from kolvir.core.views import TRUTH

SUCCESS = "You succeed."
FAILURE = "It does not go as you hoped."
"""The same for each way of failing, so that nobody learns why."""
TRAPPED = "You manage it, but not without trouble."

MASTERY_OF_CHAOS = 9


def beware(draft: Draft, me: Character, means: Means, effects: list[Effect]) -> None:
    """What the GM should know before any point is spent."""
    if madness := draft.truth.one(FATE, me.who).madness:
        draft.cue(f"{me.name} is still {span(madness)} from recovering from the Logrus.")
    if not means.gift and not means.level and is_pillar(me.sheet, means.attribute):
        draft.warn(f"{me.name} has no level in {means.attribute}. Only an initiate can use it.")
    if any(effect.row.leaves == "primal chaos" for effect in effects):
        reach = me.level(means.attribute) + me.left(draft.truth, means.attribute)
        if reach < MASTERY_OF_CHAOS:
            draft.warn(
                f"{me.name}’s level and Feat Points come to {reach}, short of {MASTERY_OF_CHAOS}. "
                "Once called, Primal Chaos is out of control: expect a catastrophe."
            )


def announce(draft: Draft, done: Done, begun: bool) -> None:
    """A work that is only `begun` has no success to tell of yet."""
    scene, reckoning = done.scene, done.reckoning
    result = (
        reckoning.result(done.spend, wound=False) if done.as_reckoned else OUTCOMES[done.outcome]
    )
    against = f" against {draft.name(scene.target)}" if scene.target else ""
    draft.headline = f"{draft.name(scene.who)}, with {scene.means.name}{against}: {result}."

    if done.tied:
        # In a fight, “even” would tell the attacker how much Fortune had taken off the blow.
        draft.tell(scene.who, FAILURE if scene.aim == "harm someone" else "You are evenly matched.")
        draft.cue("Let play decide it, or a further spend.")
    elif done.outcome == "difficulty" and done.traps and done.traps == done.obstacles:
        draft.tell(scene.who, TRAPPED)
    elif not (begun and done.succeeded):
        draft.tell(scene.who, SUCCESS if done.succeeded and not _misses(draft, done) else FAILURE)


def _misses(draft: Draft, done: Done) -> bool:
    """Whether a blow that got through does no harm, as when the GM calls off its wound."""
    scene = done.scene
    if scene.aim != "harm someone" or not scene.target:
        return False
    return call_wound(draft, scene.target, done.reckoning.blow(done.spend), "wound") is None


def follow(draft: Draft, done: Done) -> None:
    scene = done.scene
    if scene.target:
        _touch_the_target(draft, done)
    _backlash(draft, done)
    _spring_traps(draft, done)
    _misuse(draft, done)
    destruction.expose_grotesques(draft, scene, scene.means.total(done.spend))
    brave_the_flaw(draft, character(draft.truth, scene.who), scene.means.attribute)
    _be_seen(draft, done)
    draft.cue(
        *(f"Remember {standing_effects.described(draft.view, e)}." for e in scene.reminders())
    )


def _touch_the_target(draft: Draft, done: Done) -> None:
    """The target is never told who was behind it. That is for the GM to say."""
    target, aim = done.scene.target, done.scene.aim
    if is_dead(draft.truth, target):
        return
    if aim == "harm someone" and done.succeeded and not _misses(draft, done):
        level = done.reckoning.blow(done.spend)
        draft.headline += f" {strike_home(draft, target, level, 'wound')}"
    elif aim == "harm someone":
        draft.tell(target, "You come to no harm.")
        if done.succeeded:
            draft.headline += f" {draft.name(target)} is unhurt."
        if done.outcome == "resistance" and done.reckoning.task.contested and not done.tied:
            draft.cue(f"Luck does not save {draft.name(target)}, but wits or speed do.")
    elif aim == "outdo someone":
        result = "the worse" if done.succeeded else "the better"
        words = "The contest is even." if done.tied else f"You get {result} of the contest."
        draft.tell(target, words)
    elif done.scene.hostile:
        draft.tell(target, "")


def _backlash(draft: Draft, done: Done) -> None:
    for obstacle in done.obstacles:
        if obstacle.effect and obstacle.effect.backlash:
            label = f"{obstacle.label} strikes back (the attacker loses, or is unaware of it)"
            if draft.call_flag(f"backlash/{obstacle.key}", label, not done.succeeded):
                wounded = strike_home(
                    draft, done.scene.who, lasting_results.MAJOR_PROTECTION, "backlash/wound"
                )
                draft.headline += f" {wounded}"


def _spring_traps(draft: Draft, done: Done) -> None:
    for each in done.traps if done.trapped else ():
        draft.cue(f"{each.label} is sprung.")
        me = character(draft.truth, done.scene.who)
        danger = Danger(me, each.level, each.label, key=f"trap/{each.key}", sprung=True)
        draft.headline += f" {danger.face(draft)}"
        if draft.call_flag(f"spent/{each.key}", f"{each.label} is used up", True):
            # Its owner is not there to see it.
            standing_effects.remove(draft, TRUTH, each.key)


def _misuse(draft: Draft, done: Done) -> None:
    """A Pillar that fails against the other's realm is caught by Order, or runs wild in Chaos."""
    scene = done.scene
    realm = next((each.level for each in done.obstacles if each.key == REALM_KEY), 0)
    if done.succeeded or not realm or (done.as_reckoned and _within(done, realm)):
        return
    attribute, me = scene.means.attribute, character(draft.truth, scene.who)
    pillar = COPIES.get(attribute, attribute)
    chaotic = ground_of(draft.truth, scene.place).realm.endswith("Chaos")
    if pillar == LOGRUS and draft.call_flag("misuse", "Order catches the misused Logrus", True):
        draft.warn(f"{me.name} misuses the {attribute}, and the laws of Order close on it.")
        for key, effect in standing_effects.owned(
            draft.truth, me.who, *standing_effects.KEPT_UP
        ).items():
            if standing_effects.power_of(effect) == attribute:
                standing_effects.lapse(draft, key, "is caught and held fast")
    if pillar == PATTERN and chaotic and draft.call_flag("misuse", "The Pattern runs wild", True):
        draft.warn(f"{me.name} misuses the {attribute} in Chaos, and it runs out of control.")
        level = max(min(scene.means.total(done.spend), realm), 1)
        draft.headline += f" {Danger(me, level, 'The wild Pattern', key='wild').face(draft)}"


def _within(done: Done, realm: int) -> bool:
    """Whether the levels met the effect and the realm, so that something else foiled it."""
    means, own = done.scene.means, sum(effect.row.level for effect in done.effects)
    if not done.effects and done.scene.aim == PLAIN:
        # Breaking a Road or a Tendril has a Difficulty, but no effect.
        own = done.reckoning.task.difficulty
    if means.gift:
        return means.gift.penetration + done.spend >= realm
    return means.total(done.spend) >= own + realm


def _be_seen(draft: Draft, done: Done) -> None:
    scene = done.scene
    imposed = done.split.imposed if done.succeeded else 0
    cover, name = max(imposed, scene.hidden_by()), draft.name(scene.who)
    for key, watch in scene.watches().items():
        spies, sees = standing_effects.titled(draft.view, watch), watch.strength >= cover
        verdict = "finds" if sees else "misses"
        draft.cue(f"{spies} {verdict} {name}: Penetration {watch.strength} against {cover}.")
        # A watch that is set on nothing would report every sneeze, so it waits to be asked.
        aimed = bool(watch.place or watch.subject) or scene.aim == "hide"
        label = f"{draft.name(watch.owner)} hears of it"
        heard = watch.owner and not draft.cannot_act(watch.owner)
        if heard and draft.call_flag(f"report/{key}", label, sees and aimed):
            seen = draft.name_for(watch.owner, scene.who, "a stranger")
            draft.tell(watch.owner, f"Your watch brings word of {seen}.")
