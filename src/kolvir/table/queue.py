"""What becomes of a waiting draft: edited, accepted, released, sent back or taken back."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from kolvir.base.errors import Refused, Stale
from kolvir.base.words import listed
from kolvir.core.commands import Command
from kolvir.core.fields import written_fields
from kolvir.core.rulebook import AnyBook
from kolvir.core.rulings import Ruling
from kolvir.core.views import TRUTH, audience_view, gm_view
from kolvir.features.post.commands import EndTurn, is_order, running, why_closed
from kolvir.store.records import Amendment, Intent, new_id
from kolvir.table.proposal import Proposal
from kolvir.table.referee import Referee, command_of
from kolvir.table.registry import commands_of
from kolvir.table.state import State
from kolvir.table.transaction import Transaction

MOST_RETURNED = 10

STALE = "Things have changed since this was drafted, so Kolvir drafted it again. Read it once more."


def amend(referee: Referee, tx: Transaction, intent: Intent, amendment: Amendment) -> None:
    """Saves the GM's edits. With no `basis`, they are taken to be for the draft as it stands."""
    amendment = amendment.but(withdrawn=intent.amendment.withdrawn)
    if not amendment.basis:
        edited = replace(intent, amendment=amendment)
        queue = [edited if one is intent else one for one in tx.state.waiting]
        basis = referee.propose_all(tx.world, queue, tx.now)[intent.key].basis
        amendment = amendment.but(basis=basis)
    tx.repo.change_intent(intent.key, "waiting", amendment)


def accept(tx: Transaction, proposal: Proposal, digest: str) -> None:
    """Rules on a draft. Raises `Stale` unless `digest` is that of the draft as it is now."""
    intent = proposal.intent
    if proposal.digest != digest:
        raise Stale(STALE)
    if proposal.is_overtaken and not any(intent.amendment.words.values()):
        raise Refused(
            f"{proposal.summary} can no longer be done. {proposal.fault} "
            "Answer it in your own words, or drop it."
        )
    tx.repo.change_intent(intent.key, "ruled", intent.amendment)
    tx.rule(intent, proposal.ruling)


def rule_unasked(referee: Referee, tx: Transaction, command: Command) -> None:
    """Sends a command in the GM's name, and rules on it with no draft."""
    intent = tx.intent(command, new_id(), "", by_gm=True)
    tx.rule_at_once(intent, referee.propose(tx.world, intent, tx.now).ruling)


def orders_of(book: AnyBook, state: State, who: str) -> list[Intent]:
    """A character's waiting moves that were made in the running turn."""
    turn = running(state.truth)
    if turn is None:
        return []
    sent = (one for one in state.sent_by(TRUTH) if one.actor == who and one.at >= turn.opened)
    return [intent for intent in sent if is_order(commands_of(book)[intent.verb])]


def unkept_orders(book: AnyBook, state: State) -> list[Intent]:
    """The players' moves that a release would leave unanswered."""
    players = (seat.character for seat in state.open_seats() if seat.character)
    orders = (intent for who in players for intent in orders_of(book, state, who))
    return [intent for intent in orders if not intent.amendment.kept]


def release(
    referee: Referee, tx: Transaction, digests: Mapping[str, str], leaving: Collection[str]
) -> None:
    kept = [intent for intent in tx.state.waiting if intent.amendment.kept]
    view = gm_view(tx.world, tx.now)
    ends_turn = bool(kept) and EndTurn.offered(view)
    left = [one for one in unkept_orders(referee.book, tx.state) if one.key not in leaving]
    if ends_turn and left:
        names = listed(dict.fromkeys(view.name(intent.actor) for intent in left))
        raise Refused(
            f"Orders from {names} still wait for your word. "
            "Keep them for the turn too, or release it without them."
        )
    for key, proposal in referee.propose_all(tx.world, kept, tx.now).items():
        accept(tx, proposal, digests.get(key, ""))
    if ends_turn and EndTurn.offered(gm_view(tx.world, tx.now)):
        rule_unasked(referee, tx, EndTurn())


def set_aside(referee: Referee, tx: Transaction, intent: Intent, note: str) -> None:
    """Returns a player's draft to them with the note, or drops one of the GM's own."""
    if intent.by_gm:
        tx.drop(intent)
        return
    hand_back(referee.book, tx, intent, note)
    asked = referee.propose(tx.world, intent, tx.now).asked
    told = {intent.actor: f"The GM sent this back: {asked}\n{note}".strip()}
    tx.rule(intent, Ruling(headline=f"Sent back: {asked}", asked=asked, tellings=told))


def withdraw(book: AnyBook, tx: Transaction, intent: Intent) -> None:
    """A player takes back an intent. Words that the GM wrote for it stay in her queue, unseen."""
    view = audience_view(tx.world, intent.actor, tx.now)
    if why := why_closed(command_of(book, intent), view):
        raise Refused(f"Too late to take it back. {why}")
    hand_back(book, tx, intent)
    if any(intent.amendment.words.values()):
        hers = Amendment(words=intent.amendment.words, withdrawn=True)
        tx.repo.add_intent(replace(intent, key=new_id(), by_gm=True, amendment=hers))


def hand_back(book: AnyBook, tx: Transaction, intent: Intent, note: str = "") -> None:
    """Returns an intent to its player if it holds anything that they wrote, or else drops it."""
    amendment = intent.amendment.but(note=note)
    if not written_fields(command_of(book, intent)):
        tx.repo.change_intent(intent.key, "dropped", amendment)
        return
    tx.repo.change_intent(intent.key, "returned", amendment)
    # Work that nothing replaces, such as a diary, is the last to go.
    earlier = tx.state.returned_to(intent.actor)
    earlier = sorted(earlier, key=lambda old: not commands_of(book)[old.verb].replaces_returned)
    for old in earlier[: 1 - MOST_RETURNED]:
        tx.drop(old)


def supersede_returned(tx: Transaction, intent: Intent) -> None:
    """A new sheet or list takes the place of one that came back to its player."""
    for old in tx.state.returned_to(intent.actor):
        if old.verb == intent.verb:
            tx.drop(old)
