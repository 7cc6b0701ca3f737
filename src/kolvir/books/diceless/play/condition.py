"""How a character stands between exchanges and between fights, and how they recover."""

from enum import StrEnum

from kolvir.books.diceless.clock import Exertion, Runner, marks
from kolvir.books.diceless.measure import Yardstick
from kolvir.books.diceless.play.state import Mark, duel_of
from kolvir.books.diceless.settings import SETTINGS
from kolvir.books.diceless.sheet import SHEETS, Character
from kolvir.books.diceless.wounds import WEIGHT_A_STEP, Wound, mend, weight, wound_words
from kolvir.core.blocks import Block, Figures, Points
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.time import HOUR, Passage
from kolvir.core.values import Value
from kolvir.core.views import View
from kolvir.reading.words import counted

FULL_REST = 8 * HOUR
"""Ours: rest that brings anyone from Collapsing to Fresh."""
WAKES_AFTER = HOUR


class Fate(StrEnum):
    STANDING = "standing"
    BEATEN = "beaten"
    UNCONSCIOUS = "unconscious"
    COMA = "in a coma"
    POSSESSED = "possessed"
    DEAD = "dead"


class Condition(Value):
    wounds: tuple[Wound, ...] = ()
    rested: tuple[int, ...] = ()
    """Minutes of rest that the first so many wounds have had at their present grade."""
    exerted: int = 0
    fate: Fate = Fate.STANDING
    ill_luck: int = 0
    """Bad Stuff piled up since it last struck."""


class Felt(Value):
    """What a character knows of their own condition."""

    wounds: tuple[Wound, ...] = ()
    level: Exertion = Exertion.FRESH
    fate: Fate = Fate.STANDING


class Readied(Value):
    name: str
    spell: bool = False
    lynchpins: bool = False


class Prepared(Value):
    powers: tuple[Readied, ...] = ()


CONDITIONS = Shelf("condition", Condition)
FELT = Shelf("felt", Felt)
PREPARED = Shelf("prepared", Prepared)


def sheet_of(view: View, who: str) -> Character:
    """Someone with no sheet yet is Amber in everything."""
    return view.facts.get(SHEETS, who) or Character(name=view.name(who), stuff=0)


def yardstick(view: View) -> Yardstick:
    settings, cast = view.facts.one(SETTINGS), view.facts.all(CAST)
    sheets = view.facts.all(SHEETS)
    playing = [sheet for who, sheet in sheets.items() if who in cast and not cast[who].retired]
    return Yardstick(settings.measure, settings.ratios, playing)


def runner(view: View, who: str) -> Runner:
    endurance = yardstick(view).endurance(sheet_of(view, who))
    return Runner(endurance, view.facts.one(CONDITIONS, who).exerted)


def able(view: View) -> bool:
    """Whether a character is, as far as they know, in any state to act."""
    return view.facts.one(FELT, view.me).fate is Fate.STANDING


def helpless(view: View, who: str) -> bool:
    """For the GM: down, held or mindlocked."""
    found = duel_of(view.facts, who)
    sides = [side for side in found[1].sides if side.who == who] if found else []
    caught = any({Mark.LOCKED, Mark.HELD} & set(side.marks) for side in sides)
    return caught or view.facts.one(CONDITIONS, who).fate is not Fate.STANDING


def change(draft: Draft, who: str, told: bool = True, **changes: object) -> None:
    """Changes a character's condition, and tells them exactly what they are newly shown."""
    now = draft.truth.one(CONDITIONS, who).but(**changes)
    # To be beaten ends a fight, and is no lasting state.
    lasting = Fate.STANDING if now.fate is Fate.BEATEN else now.fate
    draft.put(CONDITIONS, now.but(fate=lasting), who)
    if not told:
        return
    was = draft.seen_by(who).one(FELT, who)
    felt = Felt(wounds=now.wounds, level=runner(draft.view, who).level, fate=lasting)
    if felt != was:
        draft.show(who, FELT, felt, who)
        draft.tell(who, " ".join(_news(was, felt)))


def hurt(draft: Draft, who: str, wound: Wound) -> None:
    change(draft, who, wounds=(*draft.truth.one(CONDITIONS, who).wounds, wound))


def tire(draft: Draft, who: str, minutes: int) -> None:
    change(draft, who, exerted=draft.truth.one(CONDITIONS, who).exerted + minutes)


def recover(draft: Draft, who: str, passage: Passage) -> None:
    """Time spent busy counts half."""
    was = draft.truth.one(CONDITIONS, who)
    if was.fate is Fate.DEAD or duel_of(draft.truth, who):
        return
    rest = passage.minutes if passage.pastime == "rest" else passage.minutes // 2
    endurance = runner(draft.view, who).endurance
    collapse = marks(endurance)[Exertion.COLLAPSING]
    exerted = max(0, min(was.exerted, collapse) - collapse * rest // FULL_REST)
    wounds, rested = [], []
    for index, wound in enumerate(was.wounds):
        earlier = was.rested[index] if index < len(was.rested) else 0
        harm, left = mend(wound.harm, earlier + rest, endurance)
        if harm:
            wounds.append(wound.but(harm=harm))
            rested.append(left)
    wakes = (was.fate is Fate.UNCONSCIOUS and passage.minutes >= WAKES_AFTER) or (
        was.fate is Fate.COMA and was.wounds and not any(wound.mind for wound in wounds)
    )
    fate = Fate.STANDING if wakes else was.fate
    now = was.but(wounds=tuple(wounds), rested=tuple(rested), exerted=exerted, fate=fate)
    if now != was:
        change(draft, who, **dict(now))
        level = runner(draft.view, who).level.word
        draft.reason(f"{draft.name(who)} is {level}, with {wound_words(now.wounds)}.")


def standing(view: View, who: str) -> list[Block]:
    """The truth for the GM, and for a player what their own character feels."""
    if view.is_gm:
        true = view.facts.one(CONDITIONS, who)
        felt = Felt(wounds=true.wounds, level=runner(view, who).level, fate=true.fate)
    elif who == view.me:
        felt = view.facts.one(FELT, who)
    else:
        return []
    state = felt.level.word if felt.fate is Fate.STANDING else felt.fate.capitalize()
    blocks: list[Block] = [Figures([("State", state), ("Wounds", str(len(felt.wounds) or "None"))])]
    if felt.wounds:
        steps = weight(felt.wounds) // WEIGHT_A_STEP if view.is_gm else 0
        title = f"Wounds, costing up to {counted(steps, 'step')}" if steps else "Wounds"
        blocks.append(Points([wound.words.capitalize() for wound in felt.wounds], title))
    if powers := view.facts.one(PREPARED, who).powers:
        blocks.append(Points([power.name for power in powers], "Ready to use"))
    return blocks


def _news(was: Felt, now: Felt) -> list[str]:
    news = []
    if now.wounds[: len(was.wounds)] != was.wounds:
        news.append(f"You now have {wound_words(now.wounds)}.")
    elif fresh := now.wounds[len(was.wounds) :]:
        news.append(f"You take {wound_words(fresh)}.")
    if now.level is not was.level:
        news.append(f"You are {now.level.word}.")
    if now.fate is not was.fate:
        news.append(
            "You are yourself again." if now.fate is Fate.STANDING else f"You are {now.fate}."
        )
    return news
