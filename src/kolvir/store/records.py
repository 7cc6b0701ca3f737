"""What the store takes and gives back."""

import hashlib
import secrets
from dataclasses import dataclass, field
from typing import Literal

from pydantic import ConfigDict, with_config

from kolvir.core.pictures import ID_LENGTH
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, Role


def new_token() -> str:
    return secrets.token_urlsafe(18)


def new_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Campaign:
    id: str
    title: str
    rulebook: str
    seed: str = field(repr=False)
    """With a command's key it gives that command's dice."""
    created: float
    demo: bool


@dataclass(frozen=True)
class SeatRecord:
    role: Role
    position: int
    character: str = ""
    label: str = ""
    id: str = field(default_factory=new_id)
    token: str = field(default_factory=new_token, repr=False)
    """The secret part of its link."""
    sends: int = 0
    """How many commands it has sent. Its forms carry this, so a second tap is recognised."""
    seen: int = 0
    """The number of the last event that it has read."""

    @property
    def audience(self) -> str:
        return self.character or EVERYONE

    def link(self, address: str = "") -> str:
        return f"{address}/join/{self.token}"

    def own_key(self, key: str) -> str:
        """A sender's key as it is stored, so that it can neither meet nor test for another's."""
        return hashlib.sha256(f"{self.id}/{key}".encode(errors="surrogatepass")).hexdigest()[:24]


class Amendment(Value):
    """The GM's edits to a draft."""

    calls: dict[str, str] = {}  # noqa: RUF012
    words: dict[str, str] = {}  # noqa: RUF012
    """Her own telling for an audience. Empty tells it nothing."""
    shown: dict[str, bool] = {}  # noqa: RUF012
    """Her own switches for what audiences are shown besides words, by the line's id."""
    basis: str = ""
    """A digest of the rules' own draft when she last edited it."""
    kept: bool = False
    """Ready, and kept back to be released with the rest of the turn."""
    later: bool = False
    """Put off: folded away at the end of her queue."""
    withdrawn: bool = False
    """Its player took it back. It waits only because her words are in it."""
    note: str = ""
    """Why she sent it back."""

    @property
    def is_edited(self) -> bool:
        return bool(self.calls or self.words or self.shown)


IntentState = Literal["waiting", "ruled", "dropped", "returned"]
"""One that is returned is in its player's hands again, to change and send once more."""


@dataclass(frozen=True)
class Intent:
    """A command as it was sent."""

    key: str
    position: int
    at: float
    actor: str
    by_gm: bool
    verb: str
    command: str
    amendment: Amendment = field(default_factory=Amendment)
    state: IntentState = "waiting"
    drafted: bool = True
    """Came before the GM as a draft, so undoing it brings that draft back."""


@with_config(ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
@dataclass(frozen=True)
class StoredPicture:
    id: str
    whole: bytes = field(repr=False)
    small: bytes = field(repr=False)

    @classmethod
    def of(cls, whole: bytes, small: bytes) -> "StoredPicture":
        """The id covers both, so what it leads to never shows who uploaded it first."""
        digest = hashlib.sha256(hashlib.sha256(whole).digest() + small).hexdigest()
        return cls(digest[:ID_LENGTH], whole, small)


@dataclass(frozen=True)
class Upload:
    """One seat's having uploaded a picture, which counts against its own allowance."""

    uploader: str
    picture: str
    size: int
