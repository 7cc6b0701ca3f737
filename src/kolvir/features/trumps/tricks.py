"""Trumps as weapons: attacking, forcing a call, listening in and jamming. The GM rules on each."""

from typing import ClassVar, Literal

from pydantic import Field

from kolvir.core.book_command import BookCommand
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.values import Words
from kolvir.core.views import View
from kolvir.features.trumps import contacts
from kolvir.features.trumps.calls import OnCall
from kolvir.features.trumps.contacts import WATCHES, Watch
from kolvir.features.trumps.decks import name_on_card, true_subject


class AttackByTrump(OnCall, verb="attack-by-trump"):
    """Your mind against theirs, through the open call."""

    label = "Attack their mind"
    drafted = True
    stages = ("open",)

    words: Words = Field("", title="What you try to do to them")

    def summary(self, view: View) -> str:
        return f"Attack through the Trump call{f': “{self.words}”' if self.words else ''}"

    def decide(self, draft: Draft) -> None:
        if self.goes_cold(draft):
            return
        target = self.contact(draft).other(draft.actor)
        self.book.trumps().sent_with(self).attack(draft, target)
        attack = f"{draft.name(draft.actor)} attacks {draft.name(target)} through the Trump."
        draft.headline = draft.headline or attack


class ForceTrump(OnCall, verb="force-trump"):
    """Bear down on a call that is not answered."""

    label = "Force the call"
    drafted = True
    stages = ("calling",)

    helpers: tuple[Other, ...] = Field((), title="With the help of")

    @classmethod
    def offered(cls, view: View) -> bool:
        return super().offered(view) and cls.book.trumps().offers(view, "force")

    def decide(self, draft: Draft) -> None:
        me, contact = draft.actor, self.contact(draft)
        called, why = draft.name(contact.called), contacts.why_silent(draft, contact)
        if why:
            draft.reason(f"The call is not felt: {why}.")
        draft.tell(me, "You bear down on the card.")
        # Asked whatever the cause, so that the caller rolls and pays alike.
        helpers = [who for who in dict.fromkeys(self.helpers) if who != contact.called]
        advised = self.book.trumps().sent_with(self).force(draft, contact.called, helpers)
        advised = advised and not contacts.why_cut_off(draft, contact)
        if draft.call_flag("works", "Does it break through?", advised):
            draft.tell(me, "You break through.")
            draft.tell(contact.called, "A Trump call breaks through.")
            contacts.connect(draft, self.call, contact)
            if contact.words:
                draft.cue(f"{called} will hear the call’s first words: “{contact.words}”")
            draft.headline = f"{draft.name(me)} forces a Trump call on {called}."
            return
        draft.tell(me, "You reach nobody.")
        if not why:
            draft.tell(contact.called, "A Trump call presses on you, and you hold it off.")
        draft.headline = f"{draft.name(me)} fails to force a Trump call on {called}."


class _Watching(BookCommand):
    by = By.CHARACTER
    drafted = True
    reveals = True
    kind: ClassVar[Literal["listen", "jam"]]
    doing: ClassVar[str]

    on: str

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(WATCHES, view.me) is None and cls.book.trumps().offers(view, cls.kind)

    def summary(self, view: View) -> str:
        return f"{self.label}: {name_on_card(self.book, view, self.on)}"

    def decide(self, draft: Draft) -> None:
        me, target = draft.actor, true_subject(draft, draft.actor, self.on)
        name, rules = draft.name(target), self.book.trumps().sent_with(self)
        works = draft.call_flag("works", "Does it work?", rules.advise(draft, self.kind, target))
        # They hold the card either way, and learn from what follows whether it worked.
        if not rules.hold(draft, self.kind, target, works):
            on, in_vain = ((target,), ()) if works else ((), (target,))
            draft.put(WATCHES, Watch(kind=self.kind, on=on, in_vain=in_vain), me)
            draft.show(me, WATCHES, Watch(kind=self.kind, on=(self.on,)), me)
            card = name_on_card(self.book, draft.view.of(me), self.on, contacts.STRANGER)
            draft.tell(me, f"You hold your Trump of {card}, {self.doing}.")
        doing = f"listening in on {name}" if self.kind == "listen" else f"jamming {name}"
        draft.headline = f"{draft.name(me)} is {doing}{'' if works else ', in vain'}."
        contacts.take_effect(draft, self.kind)


class ListenIn(_Watching, verb="listen-in"):
    """You hear their Trump calls for as long as you hold the card."""

    label = "Listen in on Trump calls"
    kind, doing = "listen", "listening"


class JamTrumps(_Watching, verb="jam-trumps"):
    """No call reaches them or leaves them for as long as you hold the card."""

    label = "Jam someone’s Trumps"
    kind, doing = "jam", "jamming"


class LowerTrump(Command, verb="lower-trump"):
    label = "Put the card away"
    by = By.CHARACTER
    paperwork = True
    reveals = True

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(WATCHES, view.me) is not None

    def decide(self, draft: Draft) -> None:
        me = draft.actor
        draft.keep_own(WATCHES, None, me)
        contacts.stop_listening(draft, me)
        draft.tell(me, "You put the card away.")
        draft.headline = f"{draft.name(me)} puts the Trump away."
