"""A decided draft with the GM's edits: what she reads, and the ruling if she accepts it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kolvir.core.blocks import Block
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.facts import Impossible
from kolvir.core.fields import prose_fields
from kolvir.core.pictures import pictures_in
from kolvir.core.rulings import Ruling
from kolvir.core.views import EVERYONE, View
from kolvir.features.post.commands import SendOrders
from kolvir.store.records import Intent
from kolvir.table.faults import or_default
from kolvir.table.withholding import Disclosure, as_accepted

CHANGED_SINCE_EDITED = (
    "This has changed since you edited it. Your calls and words were for the earlier draft, "
    "so see that they still fit."
)


@dataclass(frozen=True)
class Proposal:
    """A waiting intent as the rules decided it, with the GM's edits laid over it."""

    intent: Intent
    command: Command
    summary: str
    advised: Ruling
    """With the GM's calls, but still in Kolvir's words and with nothing withheld."""
    lines: tuple[Disclosure, ...] = ()
    """All that audiences are shown besides words."""
    held: bool = False
    fault: Exception | None = None
    """Why the rules could not decide it. The GM can still answer in her own words."""
    basis: str = ""
    """The digest that it would have with none of her calls."""

    @property
    def asked(self) -> str:
        """The summary, with any typed words that it leaves out."""
        return " ".join([self.summary, *self._typed(besides=self.summary)])

    @property
    def sent_pictures(self) -> list[str]:
        """The command's pictures, less any that the draft draws with a telling."""
        sent = dict.fromkeys(pictures_in(self.command))
        return [picture for picture in sent if picture not in self.advised.pictures.values()]

    @property
    def echoes(self) -> bool:
        """Whether the player's typed words are repeated in their story, above the GM's answer.

        Orders that she pasted in are the player's words too.
        """
        pasted = isinstance(self.command, SendOrders) and not self.intent.amendment.withdrawn
        own = (pasted or not self.intent.by_gm) and not (self.advised.speech or self.command.talk)
        return own and bool(prose_fields(self.command))

    @property
    def audiences(self) -> dict[str, str]:
        """All who are told or shown anything, with their words as the GM has left them."""
        told = {**self.advised.tellings, **self.intent.amendment.words}
        shown = [*(line.audience for line in self.lines), *[self.intent.actor] * self.echoes]
        return told | {who: "" for who in shown if who not in told}

    def npcs(self, view: View) -> set[str]:
        """The audiences whom no player reads for."""
        cast = view.facts.all(CAST)
        return {who for who in self.audiences if who in cast and not cast[who].played}

    def is_newcomer(self, view: View, who: str) -> bool:
        """Whether that audience joins the cast only with this ruling."""
        return who != EVERYONE and view.facts.get(CAST, who) is None

    @cached_property
    def ruling(self) -> Ruling:
        intent = self.intent
        words = {**self.advised.tellings, **intent.amendment.words}
        if self.echoes:
            told = words.get(intent.actor, "")
            echoes = [f"You wrote: {typed}" for typed in self._typed(besides=told)]
            words[intent.actor] = "\n".join([*echoes, told]).strip()
        facts = [line for line in self.lines if line.shelf]
        pictures = {
            one.audience: one.key for one in self.lines if not one.shelf and self.is_shown(one)
        }
        return self.advised.but(
            asked=self.asked if intent.actor else "",
            changes=as_accepted(self.advised, facts, intent.amendment),
            tellings={who: text for who, text in words.items() if text or who in pictures},
            pictures=pictures,
            pages={who: one for who, one in self.advised.pages.items() if one in words[who]},
        )

    @cached_property
    def digest(self) -> str:
        """Changes with anything that the GM reads in it, so she never accepts it unseen."""
        listed = [(line.id, line.words, line.needed, line.withheld_before) for line in self.lines]
        read = f"{self.advised.model_dump_json(exclude={'changes'})}{listed}{self.basis}"
        return hashlib.sha256(read.encode()).hexdigest()[:16]

    @property
    def is_overtaken(self) -> bool:
        """It cannot be done as things stand, so there is nothing to accept but her own words."""
        return isinstance(self.fault, Impossible)

    @property
    def changed_since_edited(self) -> bool:
        amendment = self.intent.amendment
        return amendment.is_edited and amendment.basis not in ("", self.basis)

    @property
    def warnings(self) -> tuple[str, ...]:
        stale = self.changed_since_edited and not self.is_overtaken
        return (CHANGED_SINCE_EDITED,) * stale + self.advised.warnings

    def is_shown(self, line: Disclosure) -> bool:
        return line.is_shown(self.advised.tellings, self.intent.amendment)

    def exhibit(self, view: View) -> Sequence[Block]:
        return () if self.fault else or_default(lambda: self.command.exhibit(view), ())

    def _typed(self, besides: str) -> list[str]:
        typed = () if self.command.private else prose_fields(self.command).values()
        return [f"“{words}”" for words in typed if words not in besides]
