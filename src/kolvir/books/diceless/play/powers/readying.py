"""Hanging a spell or summoning a power, so that it is ready when a fight begins."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import capitalised, listed
from kolvir.books.diceless.play.condition import (
    PREPARED,
    Prepared,
    Readied,
    is_at_leisure,
    sheet_of,
)
from kolvir.books.diceless.play.powers.performing import conclude, perform
from kolvir.books.diceless.rules import deeds
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Line, Pick
from kolvir.core.views import View

PATTERN, LOGRUS, SPELL = "the Pattern", "the Logrus", "a spell"
READYING = {PATTERN: deeds.CALL_PATTERN, LOGRUS: deeds.SUMMON, SPELL: deeds.HANG}
_VERBS = {PATTERN: ("calls up", "call up"), LOGRUS: ("summons", "summon"), SPELL: ("hangs", "hang")}


def preparable(view: View) -> dict[str, str]:
    known = sheet_of(view, view.me).known_powers
    return {what: capitalised(what) for what, deed in READYING.items() if deed.power in known}


class Prepare(Command, verb="prepare"):
    """It takes time and all your attention, so it must be done before any fight."""

    label = "Hang a spell, or summon a power"
    by = By.CHARACTER
    drafted = True
    reveals = True

    what: Annotated[str, Pick(preparable)] = Field(title="What")
    spell: Line = Field(default="", title="The spell’s name")
    lynchpins: bool = Field(
        default=False,
        title="The spell has lynchpins",
        description="Words left to speak as you cast it, which is slow in a fight.",
    )

    @classmethod
    def offered(cls, view: View) -> bool:
        return is_at_leisure(view) and bool(preparable(view))

    def summary(self, view: View) -> str:
        named = self.what == SPELL and self.spell
        return f"Hang {self.spell}." if named else f"{READYING[self.what].label}."

    def decide(self, draft: Draft) -> None:
        spell = self.what == SPELL
        name = self.spell if spell and self.spell else self.what
        ready = draft.truth.one(PREPARED, draft.actor).powers
        if works := perform(draft, READYING[self.what]):
            readied = Readied(name=name, spell=spell, lynchpins=spell and self.lynchpins)
            others = tuple(power for power in ready if power.name != name)
            if others != ready:
                draft.reason(f"{draft.name(draft.actor)} has {name} ready already. It counts once.")
            keep_ready(draft, (*others, readied))
        does, do = _VERBS[self.what]
        conclude(draft, works, f"{does} {name}", f"{do} {name}", f"You have {name} ready.")


class ReleasePower(Command, verb="release-power"):
    """You stop holding it ready. Hung spells stay."""

    label = "Dismiss the Pattern or Logrus"
    by = By.CHARACTER

    @classmethod
    def offered(cls, view: View) -> bool:
        return any(not power.spell for power in view.facts.one(PREPARED, view.me).powers)

    def decide(self, draft: Draft) -> None:
        ready = draft.truth.one(PREPARED, draft.actor).powers
        keep_ready(draft, tuple(power for power in ready if power.spell))
        dropped = listed(power.name for power in ready if not power.spell) or "nothing"
        draft.headline = f"{draft.name(draft.actor)} dismisses {dropped}."
        draft.tell(draft.actor, f"You dismiss {dropped}.")


def keep_ready(draft: Draft, powers: tuple[Readied, ...]) -> None:
    draft.keep_own(PREPARED, Prepared(powers=powers), draft.actor)
