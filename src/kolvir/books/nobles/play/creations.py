"""What a Way makes, and where a spell is kept until it is released."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.made_gifts import gain_gift
from kolvir.books.nobles.play.shelves import STANDING, StandingEffect, StandingKind
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.attributes import (
    ASPECT,
    GLAMOUR,
    LOGRUS,
    SORCERY,
    TOP_LEVEL,
    unflawed,
)
from kolvir.books.nobles.rules.effect_search import Effect, mentions
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.pools import is_pillar, is_way
from kolvir.books.nobles.rules.scales import MAJOR_CRAFT
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Pick
from kolvir.core.views import TRUTH, View

STORING = "store, storing, storage, hang, remember, memory, hold, keep, rack"


@dataclass(frozen=True)
class Creation:
    """Something that has just been finished or found."""

    owner: str
    name: str
    attribute: str
    effect: Effect
    cost: int = 0
    gift: Gift | None = None
    resistance: int = 0
    subject: str = ""
    minutes: int = 0
    """How long it took."""

    @property
    def kind(self) -> StandingKind | None:
        row = self.effect.row
        if row.leaves == "sketch" or row.leaves == "grotesque":
            return row.leaves
        if row.makes == "glamour":
            return "spell"
        return None if row.makes in ("tendril", "road") else row.makes

    def as_gift(self) -> Gift:
        """With no terms given, a thing made works at the level of its price."""
        if self.gift:
            return self.gift
        if self.kind is None:
            return Gift(name=self.name, price=self.cost)
        return Gift(
            name=self.name,
            attribute=ASPECT if self.kind == "conjuration" else self.attribute,
            level=min(self.cost, TOP_LEVEL),
            reach="targeted",
            form="talent" if self.kind == "spell" else "artefact",
            price=self.cost,
        )


def deliver(draft: Draft, work: Creation, ago: int = 0) -> None:
    """Gives a finished work to its owner, so many minutes of whose time have passed since."""
    me, kind = character(draft.truth, work.owner), work.kind
    if kind is None:
        if work.gift or work.cost or not is_way(me.sheet, work.attribute):
            gain_gift(draft, me.who, work.as_gift())
        return
    gift = None if kind in standing_effects.FRAIL else work.as_gift()
    if gift and kind in standing_effects.ON_THE_SHEET:
        gift = gain_gift(draft, me.who, gift)
    thing = StandingEffect(
        name=gift.name if gift else work.name,
        kind=kind,
        owner=me.who,
        strength=work.resistance,
        subject=work.subject,
        made_with=work.attribute,
        gift=gift,
        making=work.minutes,
    )
    if kind == "spell":
        of_its_way = (store for store in _stores(me) if store.attribute == work.attribute)
        if store := next((s for s in of_its_way if not spells_in(draft.truth, me, s)), None):
            hang(draft, thing, store, ago)
            return
        draft.cue(f"Unless it is hung, “{thing.name}” is to be cast at once, and not in a fight.")
    standing_effects.begin_effect(draft, thing, delay=-ago)


def only_stores(means: Means) -> bool:
    """Whether it is a Gift such as Julia's, which holds a spell and casts none of its own."""
    named = means.gift is not None and mentions(means.name, STORING)
    return bool(named) and means.attribute == SORCERY and means.level >= MAJOR_CRAFT


def is_made(truth: Facts, who: str, means: Means) -> bool:
    """Whether it is a Gift that a Way has made in play, whose level is what was put into it."""
    made = standing_effects.owned(truth, who, *standing_effects.ON_THE_SHEET).values()
    return means.gift is not None and any(thing.name == means.name for thing in made)


def _stores(me: Character) -> list[Means]:
    """Where they can keep a spell without effort."""
    return [
        means
        for means in me.means().values()
        if only_stores(means) or (means.name in (SORCERY, GLAMOUR) and means.level >= MAJOR_CRAFT)
    ]


def places_to_hang(me: Character) -> list[str]:
    """Their stores for a spell, and the Sign of the Logrus, which may take an effort."""
    signs = [name for name, level in me.levels.items() if level and unflawed(name) == LOGRUS]
    return [*signs, *(means.name for means in _stores(me))]


def in_the_sign(me: Character, store: str) -> bool:
    return is_pillar(me.sheet, store)


def spells_in(truth: Facts, me: Character, store: Means) -> dict[str, StandingEffect]:
    """The spell that fills a store. The Sign of the Logrus holds any number."""
    if in_the_sign(me, store.name):
        return {}
    has_sign = any(unflawed(name) == LOGRUS for name in me.sheet.pillar_levels)
    # A spell that the GM hung names no store, so it is in the only one there is.
    names = (store.name,) if has_sign else (store.name, "")
    hung = standing_effects.owned(truth, me.who, "hung spell")
    return {key: spell for key, spell in hung.items() if spell.store in names}


def hang(draft: Draft, spell: StandingEffect, store: Means, ago: int = 0) -> None:
    """Only the Sign lets a spell decay."""
    decays = in_the_sign(character(draft.truth, spell.owner), store.name)
    hung = spell.but(kind="hung spell", store=store.name)
    standing_effects.begin_effect(draft, hung, None if decays else 0, delay=-ago)


def use_up(draft: Draft, who: str, key: str) -> None:
    standing_effects.remove(draft, TRUTH, key)
    standing_effects.remove(draft, who, key)


def spell_names(view: View) -> dict[str, str]:
    return {
        k: e.name for k, e in view.facts.all(STANDING).items() if e.kind in standing_effects.SPELLS
    }


ASpell = Annotated[str, Pick(spell_names)]


def known_spell(draft: Draft, key: str) -> StandingEffect:
    known = draft.seen_by(draft.actor).get(STANDING, key)
    if known is None:
        raise Impossible("That spell has been released or lost since.")
    return known


class TendSpell(Command, verb="tend-spell"):
    """A spell that is looked after every day does not decay."""

    label = "Tend a spell"
    by = By.CHARACTER
    listed = False

    spell: ASpell = Field(title="Spell")
    daily: bool = Field(default=True, title="Every day")

    def refusal(self, view: View) -> str | None:
        hung = view.facts.need(STANDING, self.spell).kind == "hung spell"
        return None if hung else "Only a spell that is hung can be tended."

    def decide(self, draft: Draft) -> None:
        who, known = draft.actor, known_spell(draft, self.spell)
        draft.show(who, STANDING, known.but(tended=self.daily), self.spell)
        if true := draft.truth.get(STANDING, self.spell):
            if true.ends is not None and (self.daily or true.tended):
                week = standing_effects.LIFETIMES["hung spell"]
                true = true.but(ends=standing_effects.now_for(draft.truth, who) + week)
            draft.put(STANDING, true.but(tended=self.daily), self.spell)
        habit = "tended every day" if self.daily else "left to itself"
        draft.tell(who, f"“{known.name}” will be {habit}.")
        draft.headline = f"{standing_effects.titled(draft.view, known)} is {habit}."
