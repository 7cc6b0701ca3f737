"""The GM's drafts, each with all that it would tell and show, however long that is."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from kolvir.api.knowledge import Section, sections
from kolvir.core.views import EVERYONE, View
from kolvir.discord.board import Notice, Standing
from kolvir.discord.claims import Claim
from kolvir.discord.controls import Button, Message, bold, digest, messages
from kolvir.discord.taps import control_id
from kolvir.discord.text import escaped
from kolvir.features.post.commands import running
from kolvir.table.proposal import Proposal
from kolvir.table.seat import Seat
from kolvir.table.withholding import Disclosure

EDITS = {
    "words": "Reword",
    "calls": "Change the outcome",
    "shown": "Show or withhold",
    "also": "Tell someone else too",
}
"""The label of each part of a draft that she can edit."""


@dataclass(frozen=True)
class ShownDraft:
    """A draft as the GM reads it in Discord."""

    draft: Proposal
    view: View

    @cached_property
    def version(self) -> str:
        """Changes with anything that she reads in it, her own edits too."""
        return digest(self.draft.digest, self.text)

    @cached_property
    def audiences(self) -> dict[str, str]:
        """The words for each. As on the web, an NPC who is told nothing is left out."""
        draft, npcs = self.draft, self.draft.npcs(self.view)
        told = sorted(draft.audiences.items(), key=lambda pair: pair[0] in npcs)
        worded = draft.advised.tellings
        return {who: words for who, words in told if words or who in worded or who not in npcs}

    @cached_property
    def switches(self) -> dict[int, Disclosure]:
        """What she may withhold, by the number that it is listed under."""
        lines = (one for who in self.audiences for one in self.draft.lines if one.audience == who)
        return dict(enumerate((line for line in lines if not line.needed), 1))

    @cached_property
    def text(self) -> str:
        return "\n".join(self._lines())

    @property
    def asked(self) -> str:
        actor = self.draft.intent.actor
        return f"{self.view.name(actor)}: {self.draft.asked}" if actor else self.draft.asked

    def name(self, who: str) -> str:
        if self.draft.is_newcomer(self.view, who):
            return "The newcomer"
        return "Everyone" if who == EVERYONE else self.view.name(who)

    def pictures(self) -> Iterator[Message]:
        for picture in self.draft.sent_pictures:
            yield Message("A picture that was sent with the draft below.", picture=picture)
        for who, picture in self.draft.advised.pictures.items():
            words = f"The picture for {escaped(self.name(who))}, in the draft below."
            yield Message(words, picture=picture)

    def _lines(self) -> Iterator[str]:
        draft, advised = self.draft, self.draft.advised
        yield f"**Draft.** {escaped(self.asked)}"
        yield bold("This can no longer be done" if draft.is_overtaken else advised.headline)
        yield from (f"**Take care:** {escaped(warning)}" for warning in draft.warnings)
        calls = []
        for call in advised.calls:
            value, advice = (call.options.get(one, one) for one in (call.value, call.advised))
            note = f" (the rules advise: {advice})" * (value != advice)
            calls.append(f"{call.label}{'' if call.label.endswith('?') else ':'} {value}{note}")
        notes = {
            "Dice": advised.dice,
            "Why": advised.reasons,
            "What would change it": advised.otherwise,
            "For your narration": advised.cues,
            "Your call": calls,
        }
        yield from section_lines(sections(draft.exhibit(self.view)))
        yield from section_lines(
            [Section(title=k, lines=list(lines)) for k, lines in notes.items()]
        )
        for who in self.audiences:
            yield from self._told(who)
        if not self.audiences:
            yield "\nNobody is told or shown anything."
        if draft.intent.amendment.kept:
            yield "\n*Kept for the turn, which you release on the web.*"

    def _told(self, who: str) -> Iterator[str]:
        draft, words = self.draft, self.audiences[who]
        yield f"\n{bold(f'{self.name(who)} is told')}"
        yield escaped(words) or "*Nothing*"
        needed = [one.words for one in draft.lines if one.audience == who and one.needed]
        if who == draft.intent.actor and draft.echoes:
            needed.append("What they wrote")
        yield from (f"• Always shown: {escaped(line)}" for line in dict.fromkeys(needed))
        for number, line in self.switches.items():
            if line.audience == who:
                state = "Shown" if draft.is_shown(line) else "Withheld"
                note = " *You kept this from them before.*" * line.withheld_before
                if line.takes_words:
                    note = " *If you reword what they are told, your words go here too.*"
                yield f"• {state} ({number}): {escaped(line.words)}{note}"


def section_lines(parts: list[Section]) -> Iterator[str]:
    for part in parts:
        if part.lines:
            yield f"\n{bold(part.title)}" if part.title else ""
            yield from (f"• {escaped(line)}" for line in part.lines)


def draft_notices(seat: Seat, claim: Claim) -> Iterator[Notice]:
    view = seat.view
    for key, draft in seat.desk.drafts(as_read=True).items() if view.is_gm else ():
        shown = ShownDraft(draft, view)
        yield Notice(digest(key, shown.version), shown.asked, partial(_draw, claim, shown), key)


def draft_ending(seat: Seat, standing: Standing) -> str:
    intent = seat.desk.table.intent(standing.draft)
    if intent and intent.state == "waiting":
        return "This draft has changed. It is shown again below."
    if intent and intent.state == "ruled":
        log = seat.desk.state.log
        headline = next((one.ruling.headline for one in log if one.intent == intent.key), "")
        return f"Accepted. {' '.join(headline.split())}".strip()
    return "Dropped." if not intent or intent.by_gm else "Sent back, or taken back by its player."


def _draw(claim: Claim, shown: ShownDraft, number: int) -> list[Message]:
    """The buttons are on the last message, which is sent only after all the others."""
    draft = shown.draft

    def button(label: str, kind: str, *more: str) -> Button:
        control = control_id(claim, kind, number, digest(draft.intent.key), *more)
        return Button(label, control, is_main=kind == "accept")

    accept = "Tell only my words" if draft.is_overtaken else "Accept"
    buttons = []
    if running(shown.view.facts) and not (draft.intent.amendment.kept or draft.is_overtaken):
        accept = "Accept now"
        buttons.append(button("Keep for the turn", "keep", shown.version))
    buttons.append(button(accept, "accept", shown.version))
    has = {"words": shown.audiences, "calls": draft.advised.calls, "shown": shown.switches}
    buttons += [button(label, "edit", part) for part, label in EDITS.items() if has.get(part, True)]
    buttons.append(button("Drop it" if draft.intent.by_gm else "Send it back", "return"))
    return [*shown.pictures(), *messages(shown.text, buttons)]
