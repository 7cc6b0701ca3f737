"""The commands that start an action: a player's, and the GM's for anyone."""

from pydantic import Field

from kolvir.base.words import counted
from kolvir.books.nobles.play.action_draft import judge
from kolvir.books.nobles.play.action_plan import Action
from kolvir.books.nobles.play.character import AnyMeans, OwnMeans, Somebody, character, has_sheet
from kolvir.books.nobles.play.deed import Deed, Terms, in_minutes
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.piles import OwnCard, kept_up, misplayed
from kolvir.books.nobles.play.shelves import EFFORTS, FIGHTS
from kolvir.books.nobles.play.stamps import Marked, mark_of
from kolvir.books.nobles.rules.aims import CLASHES
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND
from kolvir.books.nobles.rules.effect_search import EFFECTS, scale_of
from kolvir.core.cast import Other
from kolvir.core.commands import By
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import span
from kolvir.core.views import View


class Attempt(Deed, verb="attempt"):
    """Say what you try. The GM will tell you what comes of it."""

    label = "Try something"
    by = By.CHARACTER
    drafted = True
    reveals = True
    listed = False

    using: OwnMeans = Field(default=ASPECT, title="With")
    target: Other = Field(default="", title="Whom it concerns")
    second: OwnMeans = Field(default="", title="A second Attribute, as well")
    cards: tuple[OwnCard, ...] = Field(default=(), title="Cards to play")

    @classmethod
    def offered(cls, view: View) -> bool:
        return has_sheet(view)

    @property
    def wanted(self) -> int | None:
        return len(set(self.cards)) if self.cards else super().wanted

    def refusal(self, view: View) -> str | None:
        means = character(view.facts, view.me).using(self.using) if has_sheet(view) else None
        if means is None:
            return None
        if misplay := misplayed(view, means.attribute, self.cards):
            return misplay
        if self.declared and self.wanted is not None:
            asked = self.declared.penetration + self.declared.imposed + self.declared.speed
            free = self.wanted + (0 if means.gift else means.level)
            if asked > free and view.facts.get(EFFORTS, view.me) is None:
                return f"You have {counted(free, 'level')} to share out, not {asked}."
        return None

    def summary(self, view: View) -> str:
        whom = f" ({view.name(self.target)})" if self.target else ""
        how = counted(len(self.cards), "card") if self.cards else self.how_hard
        using = f"{self.using} and {self.second}" if self.second else self.using
        said = f"“{self.words}” " if self.words else ""
        care = "" if self.care == "getting it done" else f", caring most about {self.care}"
        lasts = f", for {span(in_minutes(self.lasts, self.unit))}" if self.lasts else ""
        fatal = (
            " That deals a Fatal Wound." if self._in_all(view.facts, view.me) == FATAL_SPEND else ""
        )
        return f"{said}To {self.aim}{whom}{lasts}, with {using}: {how}{care}.{fatal}"

    def _in_all(self, facts: Facts, who: str) -> int | None:
        """Cards are played on top of a spend that is being kept up."""
        means = character(facts, who).using(self.using) if self.cards else None
        if means is None:
            return self.wanted
        return len(set(self.cards)) + kept_up(facts, who, means.attribute)

    def decide(self, draft: Draft) -> None:
        who, wanted = draft.actor, self.wanted
        if self.cards:
            # A spend that they were not shown must not take them to a Fatal Wound unwarned.
            wanted = min(
                self._in_all(facts, who) or 0 for facts in (draft.truth, draft.seen_by(who))
            )
        action = Action(
            self, who, self.using, self.target, self.second, wanted, Terms(), self.cards
        )
        judge(draft, action)


class Judge(Deed, Marked, verb="judge"):
    """An action by anyone, on your own numbers."""

    label = "Rule on an action"
    drafted = True
    reveals = True
    listed = False

    who: Somebody = Field(title="Who acts")
    using: AnyMeans = Field(default="", title="With", description="If not what the effect needs.")
    target: Somebody = Field(default="", title="Whom it concerns")
    second: AnyMeans = Field(default="", title="A second Attribute, as well")
    terms: Terms = Field(default=Terms(), title="Your numbers")

    def mark(self, truth: Facts) -> str:
        clash = truth.get(FIGHTS, self.who)
        return mark_of(clash and clash.exchanges)

    def means_name(self, truth: Facts) -> str:
        """As named, or else the Attribute that reads the effect's table."""
        effect, me = EFFECTS.get(self.terms.effect), character(truth, self.who)
        if self.using or effect is None or effect.scale == ASPECT:
            return self.using or (me.weapon().name if self.aim == "harm someone" else ASPECT)
        able = [name for name in me.levels if scale_of(me.sheet, name) == effect.scale]
        return max(able, key=me.level, default=effect.scale)

    def refusal(self, view: View) -> str | None:
        if self.aim in CLASHES and not self.target and self.terms.difficulty is None:
            return "Name the other side, or set a Difficulty."
        return None

    def summary(self, view: View) -> str:
        whom = f" ({view.name(self.target)})" if self.target else ""
        return f"{view.name(self.who)}: {self.words or f'to {self.aim}{whom}'}"

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        self.need_unchanged(draft, "The fight")
        using = self.means_name(draft.truth)
        action = Action(self, self.who, using, self.target, self.second, self.wanted, self.terms)
        judge(draft, action)
