"""What follows from an action: the words, wounds, what it leaves standing, and who sees it."""

from dataclasses import dataclass

from kolvir.books.nobles.actions import OUTCOMES, Means, Outcome
from kolvir.books.nobles.effects import Effect
from kolvir.books.nobles.play import standing
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.dangers import brave_the_flaw
from kolvir.books.nobles.play.deed import LEAVES
from kolvir.books.nobles.play.harm import strike_home
from kolvir.books.nobles.play.reckoning import Reckoning
from kolvir.books.nobles.play.scene import Obstacle, Scene
from kolvir.books.nobles.play.shelves import FATE, Standing
from kolvir.books.nobles.pools import is_pillar
from kolvir.core.drafts import Draft
from kolvir.core.time import span

SUCCESS = "You succeed."
FAILURE = "It does not go as you hoped."
"""The same for each way of failing, so that nobody learns why."""
TRAPPED = "You manage it, but not without trouble."

MASTERY_OF_CHAOS = 9
MAJOR_PROTECTION = 7
NAME_LENGTH = 60


@dataclass(frozen=True)
class Done:
    scene: Scene
    reckoning: Reckoning
    spend: int
    outcome: Outcome
    effects: list[Effect]
    obstacles: list[Obstacle]

    @property
    def succeeded(self) -> bool:
        return self.outcome == "both"

    @property
    def as_reckoned(self) -> bool:
        """False where the GM has called another outcome."""
        return self.outcome == self.reckoning.outcome(self.spend)

    @property
    def tied(self) -> bool:
        return self.as_reckoned and self.reckoning.ties(self.spend)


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


def announce(draft: Draft, done: Done) -> None:
    scene, reckoning = done.scene, done.reckoning
    result = reckoning.result(done.spend) if done.as_reckoned else OUTCOMES[done.outcome]
    against = f" against {draft.name(scene.target)}" if scene.target else ""
    draft.headline = f"{draft.name(scene.who)}, with {scene.means.name}{against}: {result}."

    traps = [each for each in done.obstacles if each.effect and each.effect.kind == "trap"]
    if done.tied:
        # In a fight, “even” would tell the attacker how much Fortune had taken off the blow.
        draft.tell(scene.who, FAILURE if scene.aim == "harm someone" else "You are evenly matched.")
        draft.cue("Let play decide it, or a further spend.")
    elif done.outcome == "difficulty" and traps and traps == done.obstacles:
        draft.tell(scene.who, TRAPPED)
        draft.cue(*(f"{trap.label} is sprung." for trap in traps))
    else:
        draft.tell(scene.who, SUCCESS if done.succeeded else FAILURE)


def follow(draft: Draft, done: Done) -> None:
    scene = done.scene
    if scene.target:
        _touch_the_target(draft, done)
    _backlash(draft, done)
    if done.succeeded:
        _leave_standing(draft, done)
    brave_the_flaw(draft, character(draft.truth, scene.who), scene.means.attribute)
    _be_seen(draft, done)
    draft.cue(*(f"Remember {standing.described(draft.view, e)}." for e in scene.reminders()))


def _touch_the_target(draft: Draft, done: Done) -> None:
    """The target is never told who was behind it. That is for the GM to say."""
    target, aim = done.scene.target, done.scene.aim
    if aim == "harm someone" and done.succeeded:
        level = done.reckoning.split(done.spend).difficulty
        draft.headline += f" {strike_home(draft, target, level, 'wound')}"
    elif aim == "harm someone":
        draft.tell(target, "You come to no harm.")
        if done.outcome == "resistance":
            draft.cue(f"Luck does not save {draft.name(target)}, but wits or speed do.")
    elif aim == "outdo someone":
        result = "the worse" if done.succeeded else "the better"
        words = "The contest is even." if done.tied else f"You get {result} of the contest."
        draft.tell(target, words)
    elif aim == "work on a mind":
        draft.tell(target, "")


def _backlash(draft: Draft, done: Done) -> None:
    for obstacle in done.obstacles:
        if obstacle.effect and obstacle.effect.backlash:
            label = f"{obstacle.label} strikes back (the attacker loses, or is unaware of it)"
            if draft.call_flag(f"backlash/{obstacle.key}", label, not done.succeeded):
                wounded = strike_home(draft, done.scene.who, MAJOR_PROTECTION, "backlash/wound")
                draft.headline += f" {wounded}"


def _leave_standing(draft: Draft, done: Done) -> None:
    scene, deed = done.scene, done.reckoning.deed
    strength = done.reckoning.split(done.spend).imposed
    row = done.effects[0].row if done.effects else None
    kind = LEAVES.get(scene.aim)
    if kind is None and row and row.leaves and row.leaves != "primal chaos":
        kind = row.leaves
    if kind is None or not draft.call_flag("stands", f"It leaves a standing {kind}", True):
        return
    shield = row.level if row and kind == "protection" else 0
    said = " ".join(deed.words.split()).rstrip(".")
    name = said if len(said) <= NAME_LENGTH else f"{said[: NAME_LENGTH - 1]}…"
    rooted = kind == "trap" or (kind == "ward" and not scene.target)
    effect = Standing(
        name=draft.call_text("name", "It is called", name or scene.means.name)[:200],
        kind=kind,
        owner=scene.who,
        strength=shield + strength,
        place=scene.place if rooted else "",
        subject=scene.target,
        backlash=shield >= MAJOR_PROTECTION,
    )
    # A second hiding or shield replaces the first, or they could be piled up for nothing.
    for key, old in standing.in_force(draft.truth, scene.who).items():
        same = (old.kind, old.owner, old.subject) == (kind, scene.who, scene.target)
        if same and kind in ("hiding", "protection"):
            standing.end_effect(draft, key, "gives way to the new one")
    standing.raise_effect(draft, effect)


def _be_seen(draft: Draft, done: Done) -> None:
    scene = done.scene
    imposed = done.reckoning.split(done.spend).imposed if done.succeeded else 0
    cover, name = max(imposed, scene.hidden_by()), draft.name(scene.who)
    for key, watch in scene.watches().items():
        spies, sees = standing.titled(draft.view, watch), watch.strength >= cover
        verdict = "finds" if sees else "misses"
        draft.cue(f"{spies} {verdict} {name}: Penetration {watch.strength} against {cover}.")
        # A watch on everyone everywhere would report every sneeze, so it waits to be asked.
        aimed = bool(watch.place or watch.subject) or scene.aim == "hide"
        label = f"{draft.name(watch.owner)} hears of it"
        if watch.owner and draft.call_flag(f"report/{key}", label, sees and aimed):
            seen = draft.name_for(watch.owner, scene.who, "a stranger")
            draft.tell(watch.owner, f"Your watch brings word of {seen}.")
