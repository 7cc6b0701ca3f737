"""The commands that start an action: a player's attempt, a spell's release, and the GM's own."""

from typing import Annotated

from pydantic import Field, model_validator

from kolvir.base.words import capitalised, counted
from kolvir.books.nobles.play import creations, standing_effects
from kolvir.books.nobles.play.action_draft import draft_action, draft_planned_action
from kolvir.books.nobles.play.action_plan import Action, call_aim, plan
from kolvir.books.nobles.play.character import (
    AnyMeans,
    Character,
    OwnMeans,
    Somebody,
    character,
    ground_under,
    has_sheet,
)
from kolvir.books.nobles.play.creations import ASpell, known_spell, spell_names
from kolvir.books.nobles.play.deed import CharacterCommand, Deed, GmNumbers, WithEffort, in_minutes
from kolvir.books.nobles.play.feat_points import OwnCard, kept_up, why_unplayable
from kolvir.books.nobles.play.harm import need_living
from kolvir.books.nobles.play.shelves import FIGHTS, LASTING_SPENDS, StandingEffect
from kolvir.books.nobles.play.spending import exert
from kolvir.books.nobles.play.stamps import GmStamped
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.aims import CLASHES, PLAIN, Aim, in_words
from kolvir.books.nobles.rules.attributes import ASPECT, FATAL_SPEND, SAFE_SPENDS
from kolvir.books.nobles.rules.effect_search import EFFECTS, scale_of
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.scales import MINOR_SIGN
from kolvir.core.cast import Other
from kolvir.core.commands import By
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.stamps import stamp
from kolvir.core.time import span
from kolvir.core.values import Unasked, Words
from kolvir.core.views import View


class Attempt(Deed, CharacterCommand, verb="attempt"):
    """Say what you try. The GM will tell you what comes of it."""

    label = "Try something"
    drafted = True
    reveals = True
    listed = False

    using: OwnMeans = Field(default=ASPECT, title="With")
    target: Other = Field(default="", title="Target")
    second: OwnMeans = Field(default="", title="A second Attribute, as well")
    cards: tuple[OwnCard, ...] = Field(default=(), title="Cards to play")

    @property
    def wanted(self) -> int | None:
        return len(set(self.cards)) if self.cards else super().wanted

    def refusal(self, view: View) -> str | None:
        means = character(view.facts, view.me).using(self.using) if has_sheet(view) else None
        if means is None:
            return None
        if misplay := why_unplayable(view, means.attribute, self.cards):
            return misplay
        if self.declared and self.wanted is not None:
            asked = self.declared.penetration + self.declared.imposed + self.declared.speed
            free = self.wanted + (0 if means.gift else means.level)
            if asked > free and view.facts.get(LASTING_SPENDS, view.me) is None:
                return f"You have {counted(free, 'level')} to share out, not {asked}."
        return None

    def summary(self, view: View) -> str:
        whom = view.name(self.target) if self.target else ""
        trying = f"to {in_words(self.aim, whom)}" if whom or self.aim != PLAIN else ""
        how = counted(len(self.cards), "card") if self.cards else self.how_hard
        using = f"{self.using} and {self.second}" if self.second else self.using
        said = f"“{self.words}” " if self.words else ""
        care = "" if self.care == "getting it done" else f", caring most about {self.care}"
        lasts = f"for {span(in_minutes(self.lasts, self.unit))}" if self.lasts else ""
        fatal = (
            " That deals a Fatal Wound." if self._in_all(view.facts, view.me) == FATAL_SPEND else ""
        )
        parts = ", ".join(filter(None, (trying, lasts, f"with {using}")))
        return f"{said}{capitalised(parts)}: {how}{care}.{fatal}"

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
            self, who, self.using, self.target, self.second, wanted, GmNumbers(), self.cards
        )
        draft_action(draft, action)


class Judge(Deed, GmStamped, verb="judge"):
    """An action by anyone, on your own numbers."""

    label = "Rule on an action"
    drafted = True
    reveals = True
    listed = False

    who: Somebody = Field(title="Who acts")
    using: AnyMeans = Field(default="", title="With", description="If not what the effect needs.")
    target: Somebody = Field(default="", title="Target")
    second: AnyMeans = Field(default="", title="A second Attribute, as well")
    terms: GmNumbers = Field(default=GmNumbers(), title="Your numbers")
    attacks: Annotated[str, Unasked()] = ""
    """The target of a first blow. A button can send only one field, so this stands for three."""

    @model_validator(mode="before")
    @classmethod
    def _as_first_blow(cls, given: object) -> object:
        if isinstance(given, dict) and (target := given.get("attacks")):
            return given | {"attacks": "", "aim": "harm someone", "target": target, "lasting": True}
        return given

    def stamp_in(self, view: View) -> str:
        clash = view.facts.get(FIGHTS, self.who)
        return stamp(clash and clash.exchanges)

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
        name, whom = view.name(self.who), view.name(self.target) if self.target else ""
        if self.words:
            return f"{name}: {self.words}"
        return f"{name} tries to {in_words(self.aim, whom)}."

    def decide(self, draft: Draft) -> None:
        need_living(draft, self.who)
        self.need_unchanged(draft.view, "The fight has changed since you saw it. Look again.")
        using = self.means_name(draft.truth)
        action = Action(self, self.who, using, self.target, self.second, self.wanted, self.terms)
        draft_action(draft, action)


class ReleaseSpell(WithEffort, verb="release-spell"):
    """It works at its own level. Effort only helps it past whatever is in its way."""

    label = "Release a spell"
    by = By.CHARACTER
    drafted = True
    reveals = True

    spell: ASpell = Field(title="Spell")
    words: Words = Field(default="", title="At what, and how")
    aim: Aim = Field(default=PLAIN, title="Trying to")
    target: Other = Field(default="", title="Target")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(spell_names(view))

    def summary(self, view: View) -> str:
        whom = f" at {view.name(self.target)}" if self.target else ""
        name = spell_names(view).get(self.spell, "a spell")
        return f"Releases “{name}”{whom}. {self.words}".strip()

    def decide(self, draft: Draft) -> None:
        me, known = character(draft.truth, draft.actor), known_spell(draft, self.spell)
        spell = standing_effects.in_force(draft.truth, me.who).get(self.spell)
        title = standing_effects.titled(draft.view, known)
        stuck = spell and _why_stuck(draft, me, spell)
        if stuck:
            draft.reason(stuck)
        if not draft.call_flag("works", "The spell goes off", spell is not None and not stuck):
            if not stuck:
                creations.use_up(draft, me.who, self.spell)
            draft.headline = f"{title} {'cannot be released' if stuck else 'does nothing'}."
            draft.tell(me.who, f"“{known.name}” {'will not come' if stuck else 'does nothing'}.")
            return
        spell = spell or known
        _warn_if_left_unhung(draft, spell)
        creations.use_up(draft, me.who, self.spell)
        exert(draft, me.who, spell.store, _spend_to_draw(draft, me, spell) or 0)
        draft.tell(me.who, f"“{known.name}” goes off.")
        means = _as_means(draft, spell)
        deed = Deed(words=self.words, aim=self.aim, effort=self.effort, spend=self.spend)
        aim, target = call_aim(draft, me.who, means, deed, self.target)
        if aim == PLAIN and not target:
            draft.headline = f"{title} goes off, at level {means.level}."
            return
        action = Action(deed.but(aim=aim), me.who, means.name, target, "", self.wanted, GmNumbers())
        draft_planned_action(draft, action, plan(draft, action, means, released=True))


def _warn_if_left_unhung(draft: Draft, spell: StandingEffect) -> None:
    left = standing_effects.time_left(draft.truth, spell)
    if spell.kind == "spell" and left is not None:
        age = standing_effects.LIFETIMES["spell"] - left
        if age > standing_effects.SCENE:
            draft.warn(f"Unless hung, a spell is cast at once. This one has lain for {span(age)}.")


def _why_stuck(draft: Draft, me: Character, spell: StandingEffect) -> str:
    if spell.kind == "spell" and draft.truth.get(FIGHTS, me.who):
        return "Only a spell that is hung or stored is quick enough for a fight."
    if spell.store and me.using(spell.store) is None:
        return f"It hangs in {spell.store}, which {me.name} does not have at hand."
    if _spend_to_draw(draft, me, spell) is None:
        return f"{me.name} cannot call up the Sign against the Resistance of this place."
    return ""


def _spend_to_draw(draft: Draft, me: Character, spell: StandingEffect) -> int | None:
    """The least spend that draws it from the Sign, or None if none will."""
    if not creations.in_the_sign(me, spell.store):
        return 0
    ground = ground_under(draft.truth, me.who)
    short = MINOR_SIGN + ground.resistance_to(spell.store) - me.level(spell.store)
    left = me.left(draft.truth, spell.store)
    return next((spend for spend in SAFE_SPENDS if short <= spend <= left), None)


def _as_means(draft: Draft, spell: StandingEffect) -> Means:
    """Whatever its terms work like, it is a spell of its Way, and was paid for in the making."""
    gift = spell.gift or Gift(name=spell.name)
    own = gift.level if spell.gift else spell.strength if spell.level is None else spell.level
    level = max(draft.call_number("level", "Its strength (its level as a Gift)", own), 0)
    return Means.of(
        gift.but(attribute=standing_effects.power_of(spell), level=level, activation=None)
    )
