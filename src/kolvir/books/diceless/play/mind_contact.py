"""Reaching for another's mind, and forcing a Trump call."""

from collections.abc import Iterable, Sequence

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.diceless.play.appearances import Target, meant
from kolvir.books.diceless.play.attacks import attacking_body
from kolvir.books.diceless.play.condition import (
    CONDITIONS,
    PREPARED,
    body_of,
    in_own_body,
    mind_of,
    sheet_of,
    why_not_fight,
    yardstick,
)
from kolvir.books.diceless.play.disclosures import save_duel, tell, with_words
from kolvir.books.diceless.play.duel_start import change_arena, start_duel
from kolvir.books.diceless.play.shelves import (
    BOUTS,
    BY_BODY,
    Contact,
    Duel,
    Mark,
    Side,
    duel_of,
    name_of,
)
from kolvir.books.diceless.play.sides import away_from, warn_if_apart
from kolvir.books.diceless.rules.measure import CLEAR, VAST, Arena
from kolvir.books.diceless.sheet import Character, Level
from kolvir.core.cast import CAST, Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Words
from kolvir.core.views import View
from kolvir.features.trumps import contacts

_CONTACT_CUES = {
    Contact.TOUCH: "It takes a few seconds of bare skin. Cloth, armour or parting breaks it.",
    Contact.EYES: "It works within arm’s length, until someone looks away or is screened.",
    Contact.TRUMP: "Any Trump contact joins the two minds.",
    Contact.POWER: "It counts as a touch, and is anything but subtle.",
    Contact.MAGIC: "Either mind can attack along it.",
    Contact.SHADOW: "Its range, and whether it is like a touch or a Trump, depend on the Shadow.",
}


def _breaks_through(view: View, callers: Sequence[Character], target: Character) -> bool:
    """Whether a Trump call can be forced on someone who resists it. The best caller measures it."""
    measure, others = yardstick(view), list(callers)
    caller = others.pop(measure.best(callers, Arena.PSYCHE))
    helpers = sum(measure.lead(target, other, Arena.PSYCHE).steps < VAST for other in others)
    if helpers and measure.lead(caller, target, Arena.PSYCHE).steps + helpers >= CLEAR:
        return True
    if target.psyche.level is Level.HUMAN:
        return caller.psyche.level is Level.AMBER
    rivals = (measure.lead(caller, other, Arena.PSYCHE).steps for other in measure.cast)
    greatest = (
        caller.psyche.ranked and caller.psyche.rank in (None, 1) and min(rivals, default=0) >= 0
    )
    return target.psyche.level is Level.CHAOS and greatest


def able_helpers(draft: Draft, named: Iterable[str], *targets: str) -> tuple[str, ...]:
    """Those who are beside the actor and free to lend their minds."""
    view, able = draft.view, []
    for who in dict.fromkeys(w for w in named if w not in (draft.actor, *targets)):
        busy = duel_of(view.facts, who) or body_of(view.facts, who) != who
        why = (
            draft.cannot_act(who) or why_not_fight(view, who) or away_from(view, who, [draft.actor])
        )
        if why or busy:
            draft.reason(f"{draft.name(who)} is {why or 'busy'}, and cannot help.")
        else:
            able.append(who)
    return tuple(able)


def forces_call(draft: Draft, mind: str, helpers: Sequence[str]) -> bool:
    """The advice on the actor's call to someone who resists it, with the reasons."""
    sheets = {who: sheet_of(draft.view, who) for who in (draft.actor, *helpers, mind)}
    draft.reason(
        f"Psyche: {'; '.join(f'{sheet.name} {sheet.psyche}' for sheet in sheets.values())}.",
        "A Human mind can refuse a Chaos one, a Chaos mind all but the greatest, and an Amber "
        "mind any one caller. Several callers together may break through, but a vastly weaker "
        "one adds nothing.",
    )
    called, callers = sheets.pop(mind), []
    for who, sheet in sheets.items():
        if any(wound.mind for wound in draft.truth.one(CONDITIONS, who).wounds):
            draft.reason(f"With a wounded mind, {sheet.name} can force no call.")
        else:
            callers.append(sheet)
    return bool(callers) and _breaks_through(draft.view, callers, called)


class MakeContact(Command, verb="make-contact"):
    """Start a battle of minds. To do it by Trump, call them first, and then attack."""

    label = "Make psychic contact"
    by = By.CHARACTER
    drafted = True
    reveals = True

    target: Target = Field(title="With whom")
    way: Contact = Field(default=Contact.TRUMP, title="By")
    helpers: tuple[Other, ...] = Field(default=(), title="With the help of")
    words: Words = Field(default="", title="How")

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = view.facts.get(BOUTS)
        busy = bout and (bout.leader != view.me or bout.arena is Arena.PSYCHE)
        return in_own_body(view) and not (busy or why_not_fight(view, view.me))

    def refusal(self, view: View) -> str | None:
        bout = view.facts.get(BOUTS)
        if bout and bout.rival != self.target:
            return f"Your hands are full with {name_of(view, bout.rival)}."
        ready = view.facts.one(PREPARED, view.me).powers
        if self.way is Contact.POWER and all(power.spell for power in ready):
            return "Call up the Pattern or summon the Logrus first."
        return None

    def summary(self, view: View) -> str:
        name = name_of(view, self.target)
        return with_words(f"Psychic contact with {name}: {self.way}.", self.words)

    def decide(self, draft: Draft) -> None:
        # A Trump finds the one on the card, whatever name anyone wears.
        by_card = self.way is Contact.TRUMP and draft.truth.get(CAST, self.target)
        (self if by_card else self.but(target=meant(draft, self.target)))._reach(draft)

    def _reach(self, draft: Draft) -> None:
        me, name = draft.actor, draft.name(draft.actor)
        if attacking_body(draft, self.target) != me:
            raise Impossible(f"{name}’s mind is busy with a possession.")
        body = body_of(draft.truth, self.target)
        own, theirs = duel_of(draft.truth, me), duel_of(draft.truth, body)
        if own and {side.who for side in own[1].sides} != {me, self.target}:
            raise Impossible(f"{name} is in a fight with someone else.")
        if own and own[1].arena is Arena.PSYCHE:
            raise Impossible("Their minds have met already.")
        # In a possessed body, it is the possessor whom one finds.
        mind = mind_of(draft.truth, self.target)
        helpers, target = able_helpers(draft, self.helpers, self.target, mind), draft.name(mind)
        draft.cue(_CONTACT_CUES[self.way])
        if self.way in BY_BODY:
            warn_if_apart(draft, me, self.target)
        if theirs and not own:
            self._distract(draft, body, *theirs)
        elif draft.call_flag(
            "contact", "Contact is made", self._is_made(draft, mind, own, helpers)
        ):
            self._join_minds(draft, mind, own, helpers)
            draft.headline = f"{name} makes psychic contact with {target}."
            return
        draft.headline = f"{name} makes no psychic contact with {target}."
        in_call = contacts.open_between(draft.truth, me, mind)
        draft.tell(me, "You do not get into their mind." if in_call else "You make no contact.")

    def _distract(self, draft: Draft, body: str, key: str, duel: Duel) -> None:
        target = draft.name(body)
        draft.reason(f"{target} is busy with a fight.")
        if duel.is_led_by(body) and draft.call_flag("distracts", f"It distracts {target}", True):
            draft.reason(f"It counts against {target} next exchange, unless on full defence.")
            tell(draft, body, "Something tugs at your mind, and distracts you.")
            save_duel(draft, key, duel.marked(duel.side_of(body), Mark.DISTRACTED))

    def _is_made(
        self, draft: Draft, mind: str, fight: tuple[str, Duel] | None, helpers: Sequence[str]
    ) -> bool:
        target = draft.name(mind)
        if why := draft.cannot_act(mind):
            draft.reason(f"{target} is {why}, so no mind answers.")
            return False
        if self.way in BY_BODY and fight and fight[1].arena is Arena.WARFARE:
            draft.reason("Weapons keep them more than an arm’s length apart.")
            return False
        if self.way is not Contact.TRUMP or contacts.open_between(draft.truth, draft.actor, mind):
            return True
        if jammers := contacts.watchers(
            draft, "jam", contacts.Contact(caller=draft.actor, called=mind)
        ):
            draft.reason(f"The call is jammed by {listed(map(draft.name, jammers))}.")
            return False
        if not draft.call_flag("resists", f"{target} resists", True):
            return True
        draft.tell(mind, "You try to shut out a Trump call.")
        return forces_call(draft, mind, helpers)

    def _join_minds(
        self, draft: Draft, mind: str, fight: tuple[str, Duel] | None, helpers: tuple[str, ...]
    ) -> None:
        me = draft.actor
        if self.way is Contact.TRUMP and not contacts.open_between(draft.truth, me, mind):
            contacts.connect(draft, draft.new_id("call"), contacts.Contact(caller=me, called=mind))
        if fight:
            key, duel = fight
            duel = change_arena(draft, duel, Arena.PSYCHE, duel.side_of(draft.actor))
            save_duel(draft, key, duel.but(contact=self.way))
            return
        sides = Side(who=draft.actor, allies=helpers), Side(who=mind)
        turn = draft.new_id("turn")
        start_duel(
            draft, Duel(sides=sides, arena=Arena.PSYCHE, contact=self.way, public=False, turn=turn)
        )
