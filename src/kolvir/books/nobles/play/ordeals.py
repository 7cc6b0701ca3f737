"""Walking the Pattern and crossing the Logrus."""

from pydantic import Field

from kolvir.base.words import counted, fold
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.deed import CharacterCommand
from kolvir.books.nobles.play.harm import call_death
from kolvir.books.nobles.play.shelves import FATE
from kolvir.books.nobles.play.spending import exert
from kolvir.books.nobles.rules.attributes import ASPECT, LOGRUS, PATTERN, Spend, spend_within
from kolvir.books.nobles.rules.scales import MAJOR_SURVIVAL
from kolvir.core.drafts import Draft
from kolvir.core.time import YEAR, span
from kolvir.core.values import Words
from kolvir.core.views import View

MADNESS = 10 * YEAR


class Ordeal(CharacterCommand):
    drafted = True
    reveals = True

    words: Words = Field(default="", title="Why, and where to")

    def summary(self, view: View) -> str:
        return f"{self.label}. {self.words}".strip()


class WalkPattern(Ordeal, verb="walk-pattern"):
    """It can kill the tired, even those who have walked it before."""

    label = "Walk the Pattern"

    def decide(self, draft: Draft) -> None:
        me = character(draft.truth, draft.actor)
        death = _walk(draft, me) if me.level(PATTERN) else _first_walk(draft, me)
        if death:
            draft.headline = f"The Pattern is too much. {call_death(draft, me.who, death)}"
        else:
            draft.headline = f"{me.name} reaches the centre of the Pattern."
            draft.tell(me.who, "You reach the centre of the Pattern.")
        feat_points.show_pools(draft, me.who)


def _first_walk(draft: Draft, me: Character) -> str | None:
    """Why the walk kills one who is no initiate, or None if they live."""
    if not draft.call_flag("blood", f"{me.name} has the blood of Amber", me.sheet.prince):
        return f"{me.name} is not of the blood."
    if not feat_points.pay(draft, me.who, PATTERN, 1):
        return f"A first walk takes a Pattern Feat Point, and {me.name} has none."
    draft.reason("A first walk takes 1 Pattern Feat Point.")
    draft.cue(f"{me.name} may now buy levels of Pattern.")
    return None


def _walk(draft: Draft, me: Character) -> str | None:
    """Why the walk kills an initiate, or None if they live."""
    lost = draft.call_number("lost", "Pattern Feat Points lost on the way", 0)
    feat_points.pay(draft, me.who, PATTERN, max(lost, 0))
    missing = me.pools().get(PATTERN, 0) - me.left(draft.truth, PATTERN)
    strength = me.left(draft.truth, ASPECT)
    draft.reason(
        "The walk refills Pattern Feat Points from Aspect’s, one for one. "
        f"{me.name} needs {missing or 'none'}, and has {strength}."
    )
    safe = me.level(PATTERN) >= MAJOR_SURVIVAL
    if safe:
        draft.reason(f"At Pattern {MAJOR_SURVIVAL} or more the walk is safe.")
        if not missing or not draft.call_flag("convert", "Aspect refills the Pattern", False):
            return None
    given = feat_points.pay(draft, me.who, ASPECT, missing)
    feat_points.restore(draft, me.who, PATTERN, given)
    if safe or given == missing:
        return None
    return f"{me.name} is {counted(missing - given, 'Aspect Feat Point')} short."


class CrossLogrus(Ordeal, verb="cross-logrus"):
    """It leaves you mad for years. Each Logrus Feat Point halves them."""

    label = "Cross the Logrus"

    spend: Spend = Field(
        default=0,
        title="Logrus Feat Points",
    )

    def decide(self, draft: Draft) -> None:
        me, fate = character(draft.truth, draft.actor), draft.truth.one(FATE, draft.actor)
        again = fate.crossed_logrus or me.level(LOGRUS)
        if again:
            draft.warn(f"{me.name} has crossed the Logrus already, and nobody does so twice.")
        shifter = any("shape" in fold(name) for name in me.means())
        if not draft.call_flag("fit", f"{me.name} can shift shape", shifter):
            cause = f"{me.name} cannot shift shape."
            draft.headline = f"The Logrus is too much. {call_death(draft, me.who, cause)}"
            return
        spend = spend_within(min(self.spend, me.left(draft.truth, LOGRUS)))
        madness = MADNESS // 2**spend
        draft.put(FATE, fate.but(crossed_logrus=True, madness=madness), me.who)
        draft.headline = f"{me.name} crosses the Logrus, and needs {span(madness)} to recover."
        draft.reason(f"Ten years, halved for each of {counted(spend, 'Feat Point')}.")
        if not again:
            draft.cue(f"{me.name} may now buy levels of Logrus, and may have been given a Focus.")
        draft.tell(me.who, "You come out of the Logrus alive, with your mind in pieces.")
        exert(draft, me.who, LOGRUS, spend)
