"""The GM's commands that begin a fight, turn its rounds and end it."""

from collections.abc import Collection
from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.fudge.play import actions, blows, fields, initiative, throws
from kolvir.books.fudge.play.changes import (
    change_fighter,
    change_wounds,
    in_the_fight,
    put_fighter,
    set_opening,
)
from kolvir.books.fudge.play.shelves import (
    FIGHT,
    FIGHTERS,
    SECRET_BONUSES,
    TACTICS,
    WOUNDS,
    Fight,
    combatant,
    order_in,
    roster_in,
    sheet_of,
    unanswered,
)
from kolvir.books.fudge.play.tellings import announce, onlookers, tell_player
from kolvir.books.fudge.rules import skills
from kolvir.books.fudge.rules.combat import Modifier, Tactics
from kolvir.books.fudge.rules.levels import signed
from kolvir.books.fudge.rules.order import Fighter
from kolvir.books.fudge.rules.wounds import Wounds
from kolvir.core.cast import CAST, Who
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Name, Unasked
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk.scenes import presence_of

COIN_SIDES = 1_000_000

ByHand = Annotated[
    bool,
    Field(
        title="I will lock in the NPCs’ initiative myself",
        description="Otherwise Kolvir does it now.",
    ),
]


class FightCommand(Stamped):
    listed = False
    moved_on = "That fight is over, and another has begun since."

    seen: Annotated[Line, Unasked(lambda view: FightCommand.stamp_in(view))] = ""

    @classmethod
    def stamp_in(cls, view: View) -> str:
        return stamp(view.me, view.facts.one(FIGHT).id)

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(roster_in(view.facts).fighters)


class RoundCommand(FightCommand):
    moved_on = "Another round has begun since."

    seen: Annotated[Line, Unasked(lambda view: RoundCommand.stamp_in(view))] = ""

    @classmethod
    def stamp_in(cls, view: View) -> str:
        # Those who fight in secret may be in a round of their own.
        rounds = {fighter.round for fighter in order_in(view.facts).fighters.values()}
        return stamp(view.me, (view.facts.one(FIGHT).id, sorted(rounds)))


def _round_known(draft: Draft) -> int:
    """The round as the players know it, so that a fight in secret adds nothing to the count."""
    return order_in(draft.seen_by(EVERYONE)).round


def _by_name(draft: Draft, fighters: list[str]) -> list[str]:
    return sorted(fighters, key=lambda who: draft.name(who).casefold())


def _begin_round(draft: Draft, who: str, number: int) -> None:
    before = combatant(draft.truth, who)
    if before.fighter.left:
        set_opening(draft, who)
    # A coin of one's own orders any tie, whoever else is in the fight.
    coin = draft.dice(f"coin/{who}").randint(1, COIN_SIDES)
    fresh = Fighter(round=number, coin=coin, stance=before.fighter.stance)
    fighter = draft.truth.get(FIGHTERS, who)
    down = fighter.down if fighter else before.wounds.down
    put_fighter(draft, who, fresh.but(down=down, answering=before.fighter.answering))
    kept = draft.truth.one(TACTICS, who)
    tactics = Tactics(foe=kept.foe, feinted=kept.feinted, power=kept.power)
    draft.keep_own(TACTICS, tactics.but(faces=initiative.roll_pool(draft, who)), who)


def _settle(draft: Draft, among: Collection[str], *, players: bool) -> list[str]:
    unsettled = _by_name(draft, [who for who in order_in(draft.truth).unsettled if who in among])
    chosen = [who for who in unsettled if players or not draft.view.is_played(who)]
    for who in chosen:
        initiative.settle_for(draft, who)
    return chosen


def _announce_to_all(draft: Draft, words: str) -> None:
    """Tells whoever knows of any fighter."""
    fighters = order_in(draft.truth).fighters
    audiences = {audience for who in fighters for audience in onlookers(draft, who)}
    for audience in [EVERYONE] if EVERYONE in audiences else sorted(audiences):
        tell_player(draft, audience, words)


def _announce_arrivals(draft: Draft, joining: list[str]) -> None:
    seen = [who for who in joining if onlookers(draft, who) == [EVERYONE]]
    if seen:
        announce(draft, f"{listed(map(draft.name, seen))} join{'s' * (len(seen) == 1)} the fight.")
    for who in joining:
        if who not in seen:
            announce(draft, f"{draft.name(who)} joins the fight.", who)
        if combatant(draft.truth, who).wounds.down:
            announce(draft, f"{draft.name(who)} is down.", who)
        if who in seen or any(map(draft.view.is_played, {*onlookers(draft, who)} - {who})):
            _warn_of_unmasking(draft, who)


def _warn_of_unmasking(draft: Draft, who: str) -> None:
    presence, name = presence_of(draft.truth, who), draft.name(who)
    if presence and (presence.unseen or presence.name != name):
        guise = "unseen" if presence.unseen else f"going by “{presence.name}”"
        draft.warn(f"{name} is {guise}. The order of play shows true names, whatever your words.")


def _blow_refusal(view: View) -> str | None:
    waiting = [view.name(who) for who in unanswered(view)]
    return f"Waiting for {listed(waiting)} to defend or take a wound." if waiting else None


class StartFight(Command, verb="start-fight"):
    """Rolls everyone’s initiative. Use it again to bring in someone who arrives late."""

    label = "Start or join a fight"
    reveals = True

    fighters: tuple[Who, ...] = Field(title="Who fights", min_length=1)
    by_hand: ByHand = False

    def decide(self, draft: Draft) -> None:
        present = order_in(draft.truth)
        joining = _by_name(draft, list(set(self.fighters) - present.fighters.keys()))
        if not joining:
            raise Impossible("They are in the fight already.")
        if not present.fighters:
            draft.put(FIGHT, Fight(id=draft.new_id("fight")))
        number = _round_known(draft) or 1
        _announce_arrivals(draft, joining)
        for who in joining:
            _begin_round(draft, who, number)
            draft.reason(*filter(None, [skills.assumption(sheet_of(draft.truth, who))]))
        if not self.by_hand:
            _settle(draft, joining, players=False)
        names = listed(map(draft.name, joining))
        draft.headline = f"Into the fight: {names}." if present.fighters else f"A fight: {names}."


class NextRound(RoundCommand, verb="next-round"):
    """Rolls everyone’s initiative. Temporary FUDGE points, Study and Fortify end."""

    label = "Next round"
    reveals = True

    by_hand: ByHand = False

    def refusal(self, view: View) -> str | None:
        order = order_in(view.facts)
        to_act = (w for w in order.on_their_feet if order.fighters[w].left or w in order.unsettled)
        idle = list(map(view.name, to_act))
        return _blow_refusal(view) or (f"Still to act: {listed(idle)}." if idle else None)

    def decide(self, draft: Draft) -> None:
        order = order_in(draft.truth)
        if not order.fighters:
            raise Impossible("There is no fight.")
        self.need_unchanged(draft.view)
        number = (_round_known(draft) or order.round) + 1
        _announce_to_all(draft, f"Round {number}.")
        for who in order.fighters:
            _begin_round(draft, who, number)
        if not self.by_hand:
            _settle(draft, order.fighters, players=False)
        draft.headline = f"Round {number} begins."


class SettleInitiative(RoundCommand, verb="settle-initiative"):
    """Barters for the most phases that the dice allow, and spends no FUDGE point."""

    label = "Lock in initiative for them"
    reveals = True

    players: bool = Field(default=False, title="For the players too")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(roster_in(view.facts).unsettled)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        settled = _settle(draft, order_in(draft.truth).fighters, players=self.players)
        if not settled:
            raise Impossible("They have locked in already.")
        draft.headline = f"Initiative is locked in for {listed(map(draft.name, settled))}."


class BreakTie(FightCommand, verb="break-tie"):
    """For this round, in place of the coin."""

    label = "Go first in the tie"

    who: fields.InTheFight = Field(title="Who")

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        in_the_fight(draft, self.who)
        # Even steps below zero for the seen and odd for the unseen, so neither counts the other.
        seen = order_in(draft.seen_by(EVERYONE)).fighters
        lowest = min([0, *(fighter.coin for fighter in seen.values())])
        change_fighter(draft, self.who, coin=lowest - (2 if self.who in seen else 1))
        draft.headline = f"{draft.name(self.who)} goes first among those of equal precedence."
        announce(draft, draft.headline, self.who)


class SetModifier(FightCommand, verb="set-modifier"):
    """A lasting advantage or handicap, such as cover. Players are not shown it.

    Use the same reason again to change it, with zeros to remove it.
    """

    label = "Set a situational modifier"
    listed = True

    who: fields.InTheFight = Field(title="For")
    why: Name = Field(title="Because of")
    attack: int = Field(
        default=0, ge=-9, le=9, title="To attack", description="±1 solid, ±2 overwhelming."
    )
    defence: int = Field(default=0, ge=-9, le=9, title="To defence")

    def refusal(self, view: View) -> str | None:
        return throws.modifier_warning(max(self.attack, self.defence, key=abs))

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        secret = in_the_fight(draft, self.who).secret
        modifiers = [old for old in secret.modifiers if not skills.same(old.why, self.why)]
        if self.attack or self.defence:
            modifiers.append(Modifier(why=self.why, attack=self.attack, defence=self.defence))
        draft.put(SECRET_BONUSES, secret.but(modifiers=tuple(modifiers)), self.who)
        draft.headline = (
            f"{draft.name(self.who)}, {self.why}: "
            f"{signed(self.attack)} to attack and {signed(self.defence)} to defence."
        )


def _withdraw(draft: Draft, who: str) -> None:
    blows.drop_attacks(draft, who)
    put_fighter(draft, who, None)
    draft.keep_own(TACTICS, None, who)
    draft.put(SECRET_BONUSES, None, who)


class LeaveFight(FightCommand, verb="leave-fight"):
    label = "Take out of the fight"

    who: fields.InTheFight = Field(title="Who")

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        in_the_fight(draft, self.who)
        leave_fight(draft, self.who)


def leave_fight(draft: Draft, who: str) -> None:
    _withdraw(draft, who)
    draft.headline = f"{draft.name(who)} leaves the fight."
    announce(draft, draft.headline, who)
    # If stun lingered while only the unseen fought on, it would give them away.
    if not _round_known(draft):
        _clear_stun(draft)


class EndFight(FightCommand, verb="end-fight"):
    """Stun damage clears. Other wounds stay until you heal them."""

    label = "End the fight"
    listed = True

    def refusal(self, view: View) -> str | None:
        return _blow_refusal(view)

    def decide(self, draft: Draft) -> None:
        if not draft.truth.all(FIGHTERS):
            raise Impossible("There is no fight.")
        self.need_unchanged(draft.view)
        draft.headline = "The fight is over."
        _announce_to_all(draft, draft.headline)
        for who in draft.truth.all(FIGHTERS):
            _withdraw(draft, who)
        _clear_stun(draft)


def _clear_stun(draft: Draft) -> None:
    for who in draft.truth.all(CAST):
        wounds = draft.truth.one(WOUNDS, who)
        if wounds != wounds.without_stun():
            known = draft.seen_by(who).one(WOUNDS, who)
            if known != known.without_stun() and not known.dead:
                tell_player(draft, who, "Your stun damage wears off.")
            change_wounds(draft, who, Wounds.without_stun)
            draft.reason(f"{draft.name(who)}’s stun damage wears off.")
            if draft.truth.one(FIGHTERS, who).down and not wounds.without_stun().down:
                actions.rejoin_order(draft, who)
