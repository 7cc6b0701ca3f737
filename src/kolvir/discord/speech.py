"""What is typed in a direct message, as commands. All of it reads or writes the database."""

from dataclasses import dataclass
from typing import NamedTuple

from kolvir.base.errors import Refused, Stale
from kolvir.core.commands import Command
from kolvir.core.values import Value
from kolvir.discord.channel import DiscordSetup
from kolvir.discord.chats import Changes, Origin
from kolvir.discord.claims import Claim, Claims
from kolvir.discord.hearers import (
    Aim,
    Hearers,
    Opened,
    aim_at,
    answer_to,
    certain_hearers,
    choices,
    first_aim,
    manner_of,
    private_places,
)
from kolvir.discord.story import OwnLine, Progress, event_of
from kolvir.features.post.commands import SendOrders
from kolvir.features.talk.lines import CorrectLine, EditLine, TakeBackLine
from kolvir.features.talk.speech import LONGEST_LINE
from kolvir.store.channels import ChannelStore
from kolvir.table.channels import Shift
from kolvir.table.seat import Seat


class Typed(Value):
    """What a typed message became, by its id, so that an edit of it can follow."""

    claim: str
    text: str
    has_manner: bool = False
    events: tuple[int, ...] = ()
    waiting: str = ""
    """The key of the orders that it was sent as."""


class Said(NamedTuple):
    hearers: Hearers
    is_done: bool
    """Otherwise it waits for the GM."""


@dataclass(frozen=True)
class Speaker:
    """One person's seats, as things stand now."""

    shift: Shift[DiscordSetup]
    channel: int
    claims: dict[str, Claim]
    seats: dict[str, Seat]
    """Both are by claim."""

    @classmethod
    def of(cls, shift: Shift[DiscordSetup], user: int, channel: int) -> "Speaker":
        held = Claims(shift.campaigns).seats_of(user)
        claims = {claim.id: claim for claim, _ in held}
        return cls(shift, channel, claims, {claim.id: seat.pinned() for claim, seat in held})

    def meant_for(self, replies_to: int | None) -> tuple[str, str] | None:
        """The claim and the hearers of a new line, or None if they must be asked."""
        if replies_to:
            return self._answering(replies_to)
        aim = self.shift.records.get(Aim, str(self.channel))
        if aim is None:
            claim, seat = next(iter(self.seats.items()))
            aim = first_aim(claim, seat, self.claims[claim].begins)
        opened = self.shift.records.get(Opened, aim.claim) or Opened()
        hearers = certain_hearers(self.seats, aim, opened, self.shift.campaigns.clock())
        return (aim.claim, hearers) if hearers else None

    def aim(self, claim: str, hearers: str, own: tuple[int, ...] = ()) -> Hearers:
        chosen = self._chosen(claim, hearers)
        aim = aim_at(self.seats, claim, hearers, self.shift.campaigns.clock())
        opened = Opened(hearers=private_places(self.seats[claim]))
        self.shift.records.put(opened, claim, self.claims[claim].campaign)
        self.shift.records.put(aim.but(own=own), str(self.channel))
        return chosen

    def say(
        self, message: int, text: str, claim: str, hearers: str, is_reply: bool = False
    ) -> Said:
        chosen = self._chosen(claim, hearers)
        # After a reply to other hearers, the next line could be meant for either.
        is_aside = is_reply and self.meant_for(None) != (claim, hearers)
        check_line(text)
        typed = self._send(message, text, claim, chosen.command(text), f"discord/{message}")
        if is_aside:
            self.shift.records.put(Aim(), str(self.channel))
        else:
            self.aim(claim, hearers, typed.events)
        return Said(chosen, not typed.waiting)

    def has_said(self, message: int, text: str) -> bool:
        """Asked before each line, since Kolvir may have stopped between saying and noting it."""
        if self.shift.records.get(Typed, str(message)):
            return True
        for claim, seat in self.seats.items():
            if earlier := seat.sent_under(key := f"discord/{message}"):
                self._send(message, text, claim, earlier[0], key)
                return True
        return False

    def change(self, message: int, text: str, when: str) -> None:
        """With no text, it is taken back. A message that was never said is left alone."""
        typed = self.shift.records.get(Typed, str(message))
        if typed is None or typed.text == text or typed.claim not in self.seats:
            return
        check_line(text)
        seat, key = self._live(typed.claim), f"discord/{message}/{when}"
        if typed.waiting:
            if typed.waiting not in seat.sent:
                raise Refused("Those orders no longer wait for the GM, so they cannot be changed.")
            if text:
                self._send(message, text, typed.claim, SendOrders(words=text), key)
            seat.withdraw(typed.waiting)
        elif typed.events:
            line, words = typed.events[0], manner_of(text)[1] if typed.has_manner else text
            command: Command = TakeBackLine(line=line)
            if seat.view.is_gm:
                command = EditLine(line=line, words=words)
            elif words:
                command = CorrectLine(line=line, words=words)
            self._send(message, text, typed.claim, command, key, typed)

    def _send(
        self,
        message: int,
        text: str,
        claim: str,
        command: Command,
        key: str,
        was: Typed | None = None,
    ) -> Typed:
        seat, records = self._live(claim), self.shift.records
        after = seat.last_event
        if seat.sent_under(key):
            after = (
                records.get(Progress, claim) or Progress(after=self.claims[claim].begins)
            ).after
        sent = seat.send(command, key)
        typed = Typed(
            claim=claim,
            text=text,
            has_manner=was.has_manner if was else getattr(command, "manner", "say") != "say",
            events=_events_of(seat, after, getattr(command, "words", "")),
            waiting="" if sent.is_done else sent.key,
        )
        changes: Changes = {(OwnLine, f"{claim}/{old}"): None for old in was.events} if was else {}
        changes |= {(OwnLine, f"{claim}/{new}"): OwnLine(message=message) for new in typed.events}
        records.save({**changes, (Typed, str(message)): typed}, seat.campaign_id)
        return typed

    def _answering(self, message: int) -> tuple[str, str] | None:
        origin = self.shift.records.get(Origin, str(message))
        claim, _, key = (origin.key if origin else "").partition("/")
        number = event_of(key)
        if typed := self.shift.records.get(Typed, str(message)):
            claim, number = typed.claim, next(iter(typed.events), 0)
        if claim not in self.seats or not number:
            return None
        seat = self.seats[claim]
        hearers = answer_to(seat, choices(seat), seat.events(number - 1, 1)[0])
        return (claim, hearers) if hearers else None

    def _chosen(self, claim: str, hearers: str) -> Hearers:
        chosen = choices(self.seats[claim]).get(hearers) if claim in self.seats else None
        if chosen is None:
            raise Stale("They can no longer hear you that way. Choose again.")
        return chosen

    def _live(self, claim: str) -> Seat:
        seat = self.shift.campaigns.seat(self.claims[claim].token)
        if seat is None:
            raise Refused("This seat’s link has been withdrawn.")
        return seat


def note_opened(records: ChannelStore, claim: Claim, seat: Seat) -> None:
    """Adds to `Opened`. It runs before the news is sent, which may tell of a new call."""
    if not claim.is_public:
        known = (records.get(Opened, claim.id) or Opened()).hearers
        if new := private_places(seat) - known:
            records.put(Opened(hearers=known | new), claim.id, claim.campaign)


def check_line(text: str) -> None:
    # Discord sends a command as plain text if it was pasted, mistyped or not picked from its list.
    if text.startswith("/") and text[1:2].isalpha():
        raise Refused(
            "It looks like a command, but came as plain words. Type / and pick one from the list "
            "that opens, such as /try, /whisper or /moves."
        )
    if len(text) > LONGEST_LINE:
        raise Refused(f"A line has {LONGEST_LINE:,} characters at most. Send it in two.")


def _events_of(seat: Seat, after: int, words: str) -> tuple[int, ...]:
    """Of the seat's latest line in those words. The GM has an event for each version of it."""
    me = "" if seat.view.is_gm else seat.audience
    since = seat.events(after, seat.last_event - after)
    own = [one for one in since if one.kind == "said" and (one.by, one.words) == (me, words)]
    if not words or not own:
        return ()
    last = own[-1]
    return tuple(one.number for one in own if one is last or (last.line and one.line == last.line))
