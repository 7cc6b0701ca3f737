"""Changing a condition outside a fight: harm, healing, rallying and the end of a possession."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from kolvir.books.diceless.play.condition import BORROWED, CONDITIONS, Fate, body_of, clock_of
from kolvir.books.diceless.play.condition_changes import (
    change_condition,
    end_possession,
    warn_of_death,
)
from kolvir.books.diceless.play.harm import cue_if_fighting
from kolvir.books.diceless.rules.clock import Exertion
from kolvir.books.diceless.rules.wounds import Harm, Wound, wound_words
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Pick
from kolvir.core.views import View


def with_fate(view: View, fate: Fate) -> Mapping[str, str]:
    conditions = view.facts.all(CONDITIONS)
    return {w: n for w, n in view.cast().items() if w in conditions and conditions[w].fate is fate}


class LeaveBody(Command, verb="leave-body"):
    """Go back to your own body. The contact ends, and your victim is free."""

    label = "Leave this body"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(BORROWED) is not None

    def decide(self, draft: Draft) -> None:
        victim = body_of(draft.truth, draft.actor)
        if victim == draft.actor:
            raise Impossible(f"{draft.name(draft.actor)} possesses nobody.")
        end_possession(draft, victim)
        draft.headline = f"{draft.name(draft.actor)} leaves {draft.name(victim)}’s body."


class SeverContact(Command, verb="sever-contact"):
    """The possessor goes back to their own body, and the victim is free."""

    label = "Sever the contact"
    reveals = True
    listed = False

    who: Annotated[str, Pick(lambda view: with_fate(view, Fate.POSSESSED))] = Field(title="Victim")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(with_fate(view, Fate.POSSESSED))

    def decide(self, draft: Draft) -> None:
        if self.who not in with_fate(draft.view, Fate.POSSESSED):
            raise Impossible(f"{draft.name(self.who)} is not possessed now.")
        end_possession(draft, self.who)
        draft.headline = f"The contact is severed, and {draft.name(self.who)} is free."


class Rally(Command, verb="rally"):
    """Someone who was beaten can fight again, with no time passing."""

    label = "Back on their feet"
    reveals = True
    listed = False

    who: Annotated[str, Pick(lambda view: with_fate(view, Fate.BEATEN))] = Field(title="Who")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(with_fate(view, Fate.BEATEN))

    def decide(self, draft: Draft) -> None:
        if self.who not in with_fate(draft.view, Fate.BEATEN):
            raise Impossible(f"{draft.name(self.who)} is not beaten now.")
        change_condition(draft, self.who, fate=Fate.STANDING)
        draft.headline = f"{draft.name(self.who)} can fight again."


class SetCondition(Command, verb="set-condition"):
    """For harm and healing outside a fight. Leave a field empty to keep it as it is."""

    label = "Hurt, heal or tire someone"
    reveals = True

    who: Who = Field(title="Who")
    level: Exertion | None = Field(default=None, title="Exertion")
    fate: Fate | None = Field(default=None, title="State")
    heal: bool = Field(default=False, title="Heal all their wounds")
    harm: Harm = Field(default=Harm.NONE, title="New harm")
    mind: bool = Field(default=False, title="That harm is to the mind")
    told: bool = Field(
        default=True,
        title="Tell their player now",
        description="Otherwise they learn of it when their condition next changes.",
    )

    def decide(self, draft: Draft) -> None:
        was, name = draft.truth.one(CONDITIONS, self.who), draft.name(self.who)
        now = was.but(wounds=(), rested=()) if self.heal else was
        if self.harm:
            now = now.but(wounds=(*now.wounds, Wound(harm=self.harm, mind=self.mind)))
        if self.level is not None:
            now = now.but(exerted=clock_of(draft.view, self.who).start_of(self.level))
        if self.heal and was.fate is Fate.COMA and any(wound.mind for wound in was.wounds):
            now = now.but(fate=Fate.STANDING)
        if self.fate is Fate.DEAD and was.fate is not Fate.DEAD:
            warn_of_death(draft, self.who)
        change_condition(draft, self.who, self.told, **dict(now.but(fate=self.fate or now.fate)))
        now = draft.truth.one(CONDITIONS, self.who)
        level = clock_of(draft.view, self.who).level.word
        if was.fate is Fate.DEAD and now.fate is not Fate.DEAD:
            draft.warn(f"{name} is dead, and comes back to life if you accept this.")
        state = "" if now.fate is Fate.DEAD else f" and {level}, with {wound_words(now.wounds)}"
        draft.headline = f"{name} is {now.fate}{state}."
        cue_if_fighting(draft, self.who)
