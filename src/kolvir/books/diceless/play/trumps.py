"""What the diceless rules say about Trumps."""

from collections.abc import Sequence

from kolvir.books.diceless.play.condition import BORROWED, body_of, sheet_of, yardstick
from kolvir.books.diceless.play.condition_changes import fights_on
from kolvir.books.diceless.play.disclosures import end_duel, save_duel, tell
from kolvir.books.diceless.play.duel_start import change_arena
from kolvir.books.diceless.play.mind_contact import MakeContact, able_helpers, forces_call
from kolvir.books.diceless.play.powers.performing import perform
from kolvir.books.diceless.play.shelves import BOUTS, CONTACT_BREAKS, Mark, duel_of
from kolvir.books.diceless.rules import deeds
from kolvir.books.diceless.rules.measure import Arena
from kolvir.core.drafts import Draft
from kolvir.core.trumps import Trick, TrumpRules
from kolvir.core.views import View


def _artistry(view: View, who: str) -> int:
    """0 for one who only uses the cards, 1 for an artist, and 2 with Advanced Trump."""
    return len(sheet_of(view, who).known_powers & {"Trump", "Advanced Trump"})


class DicelessTrumps(TrumpRules):
    def may_paint(self, view: View) -> bool:
        return bool(_artistry(view, view.me))

    def paint(self, draft: Draft) -> bool:
        return perform(draft, deeds.DRAW)

    def why_not_call(self, view: View, to: str) -> str | None:
        if view.facts.get(BORROWED):
            return "Your cards are with your own body."
        bout = view.facts.get(BOUTS)
        return "Your mind is in a battle." if bout and bout.arena is Arena.PSYCHE else None

    def why_silent(self, draft: Draft, caller: str, called: str) -> str | None:
        for who in (called, caller):
            if body_of(draft.truth, who) != who:
                return f"{draft.name(who)}’s mind is in another’s body"
            if (found := duel_of(draft.truth, who)) and found[1].arena is Arena.PSYCHE:
                return f"{draft.name(who)} is in a battle of minds"
        return None

    def knows_caller(self, draft: Draft, called: str, caller: str) -> bool:
        return bool(_artistry(draft.view.of(called), called))

    def force(self, draft: Draft, target: str, helpers: Sequence[str]) -> bool:
        forced = forces_call(draft, target, able_helpers(draft, helpers, target))
        return forced and not self.why_silent(draft, draft.actor, target)

    def advise(self, draft: Draft, trick: Trick, target: str) -> bool:
        view, me = draft.view, draft.actor
        artistry = _artistry(view, me)
        if not artistry:
            draft.reason(f"It takes a Trump artist, and {draft.name(me)} is none.")
            return False
        lead = yardstick(view).lead(sheet_of(view, me), sheet_of(view, target), Arena.PSYCHE)
        draft.reason(lead.why, "An artist needs the better mind. Advanced Trump is a factor.")
        return lead.steps + artistry - 1 > 0

    def attack(self, draft: Draft, target: str) -> None:
        MakeContact(target=target).decide(draft)

    def opened(self, draft: Draft, caller: str, called: str) -> None:
        """A contact distracts a fighter, unless it is with someone in the same fight."""
        for who, other in ((caller, called), (called, caller)):
            found = duel_of(draft.truth, who)
            if found and other not in found[1].members and found[1].is_led_by(who):
                key, duel = found
                tell(draft, who, "The Trump call distracts you from the fight.")
                save_duel(draft, key, duel.marked(duel.side_of(who), Mark.DISTRACTED))

    def ended(self, draft: Draft, caller: str, called: str) -> None:
        found = duel_of(draft.truth, caller)
        if found and called in found[1].by_trump and caller in found[1].by_trump:
            key, duel = found
            if duel.before:
                save_duel(draft, key, change_arena(draft, duel, duel.before))
            else:
                end_duel(draft, key, duel, CONTACT_BREAKS)

    def steps_through(self, draft: Draft, who: str) -> None:
        fights_on(draft, who)
