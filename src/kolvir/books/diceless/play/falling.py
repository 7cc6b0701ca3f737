"""Who falls, by wounds or by the clock, and what becomes of the duel then."""

from collections.abc import Mapping

from kolvir.books.diceless.contest import Contest
from kolvir.books.diceless.play.condition import CONDITIONS, Fate, change, hurt, tire
from kolvir.books.diceless.play.showing import end, save, tell_all, tell_around
from kolvir.books.diceless.play.state import SIDES, Duel, Mark, duel_of
from kolvir.books.diceless.wounds import HARMS, WEIGHT_TO_FALL, Harm, Wound, weight
from kolvir.core.drafts import Draft

MOST_MINUTES = 1_000_000
_OPTIONS = {fate: fate.capitalize() for fate in Fate} | {Fate.STANDING: "Still in the fight"}


def pass_minutes(draft: Draft, duel: Duel, advised: int, brief: int = 0) -> tuple[Duel, int]:
    """Anything longer than `brief` is told of."""
    minutes = max(0, min(MOST_MINUTES, draft.call_number("minutes", "Minutes it takes", advised)))
    if minutes > brief:
        tell_all(draft, duel, "The fight drags on.")
    for who in duel.members:
        tire(draft, who, minutes)
    return duel.but(minutes=duel.minutes + minutes), minutes


def to_next_level(contest: Contest) -> int:
    """Minutes until either clock next moves."""
    waits = [contest.runner(index).until_next for index in SIDES]
    return min((wait for wait in waits if wait), default=1)


def spent(contest: Contest) -> dict[int, str]:
    """The sides that the clock has run out on, and why. Both, in a draw."""
    race = contest.race
    if race.minutes:
        return {}
    return {
        index: f"{contest.sheets[index].name} is {contest.runner(index).level.word}, "
        f"and in this fight falls when {race.falls[index].word}."
        for index in SIDES
        if race.winner != index
    }


def settle(
    draft: Draft,
    key: str,
    duel: Duel,
    advised: Mapping[int, Fate],
    seen_hurt: tuple[str, ...] = (),
    ending: str = "",
) -> list[str]:
    """Lets the GM call each fate, then stores the duel or ends it. Gives her the news."""
    news, endings = [], [ending] if ending else []
    for index, side in enumerate(duel.sides):
        name = draft.name(side.who)
        # Someone may have been struck down from outside the duel.
        due = advised.get(index, draft.truth.one(CONDITIONS, side.who).fate)
        fate = draft.call(f"fate-{index}", f"{name} is", due, _OPTIONS)
        if fate is Fate.STANDING:
            continue
        if fate is Fate.DEAD:
            draft.warn(f"{name} dies if you accept this.")
        news.append(f"{name} is {fate}.")
        change(draft, side.who, fate=fate)
        words = f"{{me}} is {fate}."
        # Possession leaves no mark that an onlooker could see.
        seen = "" if fate is Fate.POSSESSED else words
        own = "You are beaten." if fate is Fate.BEATEN else ""
        tell_around(draft, duel, index, own, words, seen)
        if side.allies and not duel.by_armies:
            duel = _relieved(draft, duel, index)
            news.append(f"{draft.name(side.allies[0])} takes their place.")
        else:
            endings.append(seen.replace("{me}", "{foe}") if index else seen)
    if endings:
        end(draft, key, duel, " ".join(endings).strip() or "The fight is over.", seen_hurt)
    else:
        save(draft, key, duel.but(turn=draft.new_id("turn")), seen_hurt)
    return news


def strike(draft: Draft, who: str, advised: Harm) -> Harm:
    """One blow or shot outside any exchange. The GM calls the harm, and what comes of it."""
    name = draft.name(who)
    harm = Harm[draft.call("harm", f"{name} takes", advised.name, HARMS)]
    draft.headline = f"{name} takes {harm.words}."
    if not harm:
        return harm
    hurt(draft, who, Wound(harm=harm))
    was = draft.truth.one(CONDITIONS, who)
    down = weight(wound for wound in was.wounds if not wound.mind) >= WEIGHT_TO_FALL
    due = Fate.UNCONSCIOUS if down and was.fate is Fate.STANDING else was.fate
    fates: dict[Fate, str] = {fate: fate.capitalize() for fate in Fate if fate is not Fate.BEATEN}
    fate = draft.call("fate", f"{name} is", due, fates)
    if fate is not was.fate:
        change(draft, who, fate=fate)
        draft.headline += f" {name} is {fate}."
        cue_if_fighting(draft, who)
        if fate is Fate.DEAD:
            draft.warn(f"{name} dies if you accept this.")
    return harm


def cue_if_fighting(draft: Draft, who: str) -> None:
    if draft.truth.one(CONDITIONS, who).fate is not Fate.STANDING and duel_of(draft.truth, who):
        draft.cue(f"{draft.name(who)} is still in a fight. End it, if this has settled it.")


def _relieved(draft: Draft, duel: Duel, index: int) -> Duel:
    side = duel.sides[index]
    fresh = side.without(Mark.DISARMED).but(who=side.allies[0], allies=side.allies[1:], tried=())
    duel = duel.with_side(index, fresh).moved(duel.arena, duel.before)
    tell_around(draft, duel, index, "You face {foe} now.", "You face {me} now.", "{me} steps up.")
    return duel
