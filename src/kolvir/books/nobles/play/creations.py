"""What a Way makes, and where a spell is kept until it is released."""

from dataclasses import dataclass

from kolvir.books.nobles.play import standing_effects
from kolvir.books.nobles.play.character import Character, character
from kolvir.books.nobles.play.gift_changes import gain_gift
from kolvir.books.nobles.play.shelves import Standing, StandingKind
from kolvir.books.nobles.rules.actions import Means
from kolvir.books.nobles.rules.attributes import ASPECT, COPIES, GLAMOUR, LOGRUS, SORCERY
from kolvir.books.nobles.rules.effect_search import Effect, mentions
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.pools import is_pillar, is_way
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.views import TRUTH

TOP_LEVEL = 9
MAJOR_CRAFT = 6
STORING = "store, storing, storage, hang, remember, memory, hold, keep, rack"


@dataclass(frozen=True)
class Work:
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


def deliver(draft: Draft, work: Work, ago: int = 0) -> None:
    """Gives a finished work to its owner, so many minutes of whose time have passed since."""
    me, kind = character(draft.truth, work.owner), work.kind
    if kind is None:
        if work.gift or work.cost or not is_way(me.sheet, work.attribute):
            gain_gift(draft, me.who, work.as_gift())
        return
    gift = None if kind in ("sketch", "grotesque") else work.as_gift()
    if gift and kind in standing_effects.ON_THE_SHEET:
        gift = gain_gift(draft, me.who, gift)
    thing = Standing(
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
        free = (
            m for m in stores(me) if m.attribute == work.attribute and not held(draft.truth, me, m)
        )
        if store := next(free, None):
            hang(draft, thing, store, ago)
            return
        draft.cue(f"Unless it is hung, “{thing.name}” is to be cast at once, and not in a fight.")
    standing_effects.raise_effect(draft, thing, delay=-ago)


def only_stores(means: Means) -> bool:
    """Whether it is a Gift such as Julia's, which holds a spell and casts none of its own."""
    named = means.gift is not None and mentions(means.name, STORING)
    return bool(named) and means.attribute == SORCERY and means.level >= MAJOR_CRAFT


def is_made(truth: Facts, who: str, means: Means) -> bool:
    """Whether it is a Gift that a Way has made in play, whose level is what was put into it."""
    made = standing_effects.owned(truth, who, *standing_effects.ON_THE_SHEET).values()
    return means.gift is not None and any(thing.name == means.name for thing in made)


def stores(me: Character) -> list[Means]:
    """Where they can keep a spell without effort."""
    return [
        means
        for means in me.means().values()
        if only_stores(means) or (means.name in (SORCERY, GLAMOUR) and means.level >= MAJOR_CRAFT)
    ]


def places_to_hang(me: Character) -> list[str]:
    """With the Sign of the Logrus, which may take an effort."""
    signs = [
        name for name, level in me.levels.items() if level and COPIES.get(name, name) == LOGRUS
    ]
    return [*signs, *(means.name for means in stores(me))]


def in_the_sign(me: Character, store: str) -> bool:
    return is_pillar(me.sheet, store)


def held(truth: Facts, me: Character, store: Means) -> dict[str, Standing]:
    """The spell that fills a store. The Sign of the Logrus holds any number."""
    if in_the_sign(me, store.name):
        return {}
    has_sign = any(COPIES.get(name, name) == LOGRUS for name in me.sheet.pillar_levels)
    # A spell that the GM hung names no store, so it is in the only one there is.
    names = (store.name,) if has_sign else (store.name, "")
    hung = standing_effects.owned(truth, me.who, "hung spell")
    return {key: spell for key, spell in hung.items() if spell.store in names}


def hang(draft: Draft, spell: Standing, store: Means, ago: int = 0) -> None:
    """Only the Sign lets a spell decay."""
    decays = in_the_sign(character(draft.truth, spell.owner), store.name)
    hung = spell.but(kind="hung spell", store=store.name)
    standing_effects.raise_effect(draft, hung, None if decays else 0, delay=-ago)


def use_up(draft: Draft, who: str, key: str) -> None:
    standing_effects.remove(draft, TRUTH, key)
    standing_effects.remove(draft, who, key)
