"""Which Discord user or channel has which seat, and the one-time codes that say so."""

import hashlib
import re
import secrets
import threading

from pydantic import Field

from kolvir.base.errors import Refused
from kolvir.core.values import Value
from kolvir.core.views import Role
from kolvir.discord.channel import DISCORD
from kolvir.table.campaigns import Campaigns
from kolvir.table.seat import Seat

CODE_HOURS = 24
ATTEMPTS, IN_MINUTES = 5, 15
CODE = re.compile(r"kolvir(?:-[a-z0-9]+){2,}", re.IGNORECASE)
"""Wider than a true code, so that a mistyped one is not taken for speech."""
_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_RECAP = 10
"""How many of a seat's earlier events a new claim begins with."""

_redeeming = threading.Lock()


class Claim(Value):
    """A seat that a person or a channel has taken with a code."""

    key: str
    """Its seat's `claim_key`."""
    id: str
    """Short enough for a button to carry. The same seat has another when it is claimed again."""
    campaign: str
    token: str = Field(repr=False)
    user: int
    """Who claimed it."""
    channel: int
    """Their direct messages, or the public channel."""
    holder: str
    """That user's or channel's name, for the web's pages."""
    is_public: bool
    begins: int
    """The number of the last event that it is not sent."""
    since: int = 0
    """The id of the message that made it. Nothing that was typed earlier is speech."""


class Offer(Value):
    """A code that has yet to be used, by its seat's `claim_key`."""

    digest: str
    token: str = Field(repr=False)
    expires: float


class KnownBot(Value):
    """The bot with which the claims were made."""

    bot: int


class Misses(Value):
    """When a user last gave wrong codes."""

    at: tuple[float, ...] = ()


def claim_key(campaign: str, seat: str) -> str:
    return f"{campaign}/{seat}"


class Claims:
    """Every method reads the database."""

    def __init__(self, campaigns: Campaigns) -> None:
        self._campaigns = campaigns
        self._records = DISCORD.store(campaigns)

    def all(self) -> list[Claim]:
        return list(self._records.all(Claim).values())

    def in_channel(self, channel: int) -> list[Claim]:
        return [claim for claim in self.all() if claim.channel == channel]

    def seats_of(self, user: int) -> list[tuple[Claim, Seat]]:
        """A person's own seats, whose links still hold."""
        own = (one for one in self.all() if one.user == user and not one.is_public)
        return [(one, seat) for one in own if (seat := self._campaigns.seat(one.token))]

    def of_seat(self, seat: Seat) -> Claim | None:
        claim = self._records.get(Claim, claim_key(seat.campaign_id, seat.id))
        return claim if claim and self._campaigns.seat(claim.token) else None

    def offer(self, seat: Seat, token: str) -> str:
        """A new code for the seat that `token` leads to. It ends any earlier one."""
        groups = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(3))
        code = "-".join(["KOLVIR", *groups])
        expires = self._campaigns.clock() + CODE_HOURS * 3600
        offer = Offer(digest=_digest(code), token=token, expires=expires)
        self._records.put(offer, claim_key(seat.campaign_id, seat.id), seat.campaign_id)
        return code

    def redeem(
        self, code: str, user: int, channel: int, holder: str, is_public: bool, since: int = 0
    ) -> Claim:
        """The claim takes the place of any earlier one on that seat."""
        with _redeeming:
            seat, offer = self._offered(code, user)
            key = claim_key(seat.campaign_id, seat.id)
            if is_public and seat.role is not Role.PROJECTOR:
                # It has passed through a server, so it is not kept.
                self._records.remove(Offer, key)
                raise Refused(
                    "That code is for a private seat, which is never shown in a channel. "
                    "Get a new one, and send it to me in a direct message."
                )
            if not is_public and seat.role is Role.PROJECTOR:
                raise Refused("That code is for the table’s channel. Use /claim in that channel.")
            if is_public and any(one.key != key for one in self.in_channel(channel)):
                raise Refused("This channel shows another campaign. Choose another channel.")
            claim = Claim(
                key=key,
                id=offer.digest[:10],
                campaign=seat.campaign_id,
                token=offer.token,
                user=user,
                channel=channel,
                holder=holder,
                is_public=is_public,
                begins=max(0, seat.last_event - _RECAP),
                since=since,
            )
            self._records.save({(Claim, key): claim, (Offer, key): None}, claim.campaign)
            return claim

    def was_redeemed(self, code: str, user: int, channel: int) -> bool:
        """Whether this person has already used that code here."""
        wanted = _digest(code)[:10], user
        return any((one.id, one.user) == wanted for one in self.in_channel(channel))

    def release(self, claim: Claim) -> None:
        with _redeeming:
            if self._records.get(Claim, claim.key) == claim:
                self._records.remove(Claim, claim.key)

    def keep_for(self, bot: int) -> None:
        """Another bot cannot reach an earlier one's direct messages, so its claims end."""
        earlier = self._records.get(KnownBot)
        for claim in self.all() if earlier and earlier.bot != bot else ():
            self.release(claim)
        self._records.put(KnownBot(bot=bot))

    def _offered(self, code: str, user: int) -> tuple[Seat, Offer]:
        now = self._campaigns.clock()
        misses = self._records.get(Misses, str(user)) or Misses()
        lately = tuple(at for at in misses.at if at > now - IN_MINUTES * 60)
        if len(lately) >= ATTEMPTS:
            raise Refused(f"That is too many wrong codes. Try again in {IN_MINUTES} minutes.")
        for offer in self._records.all(Offer).values():
            holds = secrets.compare_digest(offer.digest, _digest(code)) and now < offer.expires
            if holds and (seat := self._campaigns.seat(offer.token)):
                return seat, offer
        self._records.put(Misses(at=(*lately, now)), str(user))
        raise Refused(
            "That code is mistyped, used or too old. Get a new one at your web seat or from the GM."
        )


def _digest(code: str) -> str:
    return hashlib.sha256(code.strip().upper().encode(errors="replace")).hexdigest()
