"""Deeds that are done on the spot: a spell, a Power Word, a change of shape and a conjuring."""

from typing import Annotated, ClassVar

from pydantic import Field

from kolvir.books.diceless.play.appearances import Target, meant
from kolvir.books.diceless.play.condition import (
    PREPARED,
    SHAPES,
    Shape,
    helpless,
    is_at_leisure,
    mind_of,
    sheet_of,
)
from kolvir.books.diceless.play.disclosures import with_words
from kolvir.books.diceless.play.hindrances import overcomes
from kolvir.books.diceless.play.powers.performing import brief_gm, conclude, perform
from kolvir.books.diceless.play.powers.readying import keep_ready
from kolvir.books.diceless.play.shelves import name_of
from kolvir.books.diceless.play.sides import warn_if_apart
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.rules.measure import Arena
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.values import Line, Name, Pick, Words
from kolvir.core.views import View


class DeedCommand(Command):
    deed: ClassVar[deeds.Deed]
    by = By.CHARACTER
    drafted = True
    reveals = True

    @classmethod
    def offered(cls, view: View) -> bool:
        return cls.deed.power in sheet_of(view, view.me).known_powers and is_at_leisure(view)


def hung(facts: Facts, who: str) -> dict[str, str]:
    return {one.name: one.name for one in facts.one(PREPARED, who).powers if one.spell}


def _is_resisted(draft: Draft, target: str) -> bool:
    """Against opposition it takes the better attribute, which for a power is Psyche."""
    if not target:
        return False
    target = meant(draft, target)
    me, mind = draft.actor, mind_of(draft.truth, target)
    warn_if_apart(draft, me, target)
    draft.tell(mind, "")
    if helpless(draft.view, target):
        draft.reason(f"{draft.name(target)} is helpless, and cannot resist.")
        return False
    if not draft.call_flag("resists", f"{draft.name(target)} resists", True):
        return False
    sheets = sheet_of(draft.view, me), sheet_of(draft.view, mind)
    return not overcomes(draft, *sheets, Arena.PSYCHE)


def _at(view: View, target: str) -> str:
    return f" on {name_of(view, target)}" if target else ""


class CastSpell(DeedCommand, verb="cast-spell"):
    """Casting uses it up."""

    deed = deeds.CAST
    label = deed.label

    spell: Annotated[str, Pick(lambda view: hung(view.facts, view.me))] = Field(title="Spell")
    target: Target = Field(default="", title="On anyone?")
    words: Words = Field(default="", title="To do what")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(hung(view.facts, view.me)) and is_at_leisure(view)

    def summary(self, view: View) -> str:
        return with_words(f"Cast {self.spell}{_at(view, self.target)}.", self.words)

    def decide(self, draft: Draft) -> None:
        me, ready = draft.actor, draft.truth.one(PREPARED, draft.actor).powers
        spell = next((one for one in ready if one.spell and one.name == self.spell), None)
        if spell is None:
            raise Impossible(f"{draft.name(me)} does not have {self.spell} hung.")
        brief_gm(draft)
        draft.tell(me, f"You cast {self.spell}, and it is spent.")
        works = perform(draft, self.deed, _is_resisted(draft, self.target))
        keep_ready(draft, tuple(one for one in ready if one != spell))
        if spell.lynchpins:
            draft.cue("Its lynchpins are slow: anyone with a blade in reach could strike first.")
        draft.cue("What the spell does is yours to tell.")
        what = self.spell + _at(draft.view, self.target)
        conclude(draft, works, f"casts {what}", f"work {what}", "It works.")


def cast_unhung(draft: Draft, target: str) -> None:
    draft.reason("No such spell is hung, so it is worked from the beginning.")
    works = perform(draft, deeds.CAST_UNHUNG, _is_resisted(draft, target))
    what = f"a spell{_at(draft.view, target)}"
    conclude(draft, works, f"casts {what}", f"cast {what}", "It works.")


class SpeakPowerWord(DeedCommand, verb="speak-power-word"):
    """It takes only an instant."""

    deed = deeds.POWER_WORD
    label = deed.label

    words: Annotated[Words, Field(min_length=1)] = Field(title="Which, and to do what")
    target: Target = Field(default="", title="On anyone?")

    def summary(self, view: View) -> str:
        return with_words(f"{self.label}{_at(view, self.target)}.", self.words)

    def decide(self, draft: Draft) -> None:
        brief_gm(draft)
        draft.tell(draft.actor, "You speak a Power Word.")
        works = perform(draft, self.deed, _is_resisted(draft, self.target))
        what = f"a Power Word{_at(draft.view, self.target)}"
        conclude(draft, works, f"speaks {what}", f"work {what}", "It works.")


class ChangeShape(DeedCommand, verb="change-shape"):
    """You keep the shape until you change again."""

    deed = deeds.CHANGE_SHAPE
    label = deed.label

    form: Line = Field(default="", title="Into what", description="Empty for your own shape.")

    def summary(self, view: View) -> str:
        return f"Change into {self.form}." if self.form else "Change back."

    def decide(self, draft: Draft) -> None:
        if works := perform(draft, self.deed):
            draft.keep_own(SHAPES, Shape(form=self.form) if self.form else None, draft.actor)
            if self.form:
                draft.cue("If it is a disguise, bring them into the scene under another name.")
        what = f"into {self.form}" if self.form else "back"
        told = f"You have the shape of {self.form}." if self.form else "You have your own shape."
        conclude(draft, works, f"changes {what}", f"change {what}", told)


class Conjure(DeedCommand, verb="conjure"):
    """A thing or a creature, out of nothing."""

    deed = deeds.CONJURE
    label = deed.label

    what: Name = Field(title="What")

    def summary(self, view: View) -> str:
        return f"Conjure {self.what}."

    def decide(self, draft: Draft) -> None:
        if works := perform(draft, self.deed):
            draft.cue("If it is to last, add it to the sheet as an item.")
        what = self.what
        conclude(draft, works, f"conjures {what}", f"conjure {what}", f"You have {what}.")
