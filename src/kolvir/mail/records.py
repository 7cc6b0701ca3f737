"""What the channel stores. The names of these classes and of their fields are a file format."""

from typing import Literal

from pydantic import Field

from kolvir.core.values import Value

DAY = 24 * 3600

Pace = Literal["as it comes", "daily"]


class Recipient(Value):
    """Where a seat's letters go, by the seat's id. The pages write it."""

    campaign: str
    token: str = Field(repr=False)
    secret: str = Field(repr=False)
    """By this a reply is trusted. It is new for each address and each link."""
    address: str
    pace: Pace = "as it comes"
    hour: int = 18
    """Of the daily letter, by the server's clock."""
    confirmed: bool = False
    """Until then the address is sent nothing of the game."""
    saved: float = 0
    """When the address was last given. Giving it again asks for another try."""


class Notice(Value):
    """What came of a reply, for the next letter."""

    words: str
    urgent: bool = True
    """It is reason enough for a letter."""


class Leaving(Value):
    """A letter of news from just before it is sent until it is known to have gone."""

    letter: str
    about: str
    pictures: tuple[str, ...]
    upto: int
    """The last event that it covers."""
    returned: tuple[str, ...]
    notices: tuple[Notice, ...]
    has_moves: bool
    is_receipt: bool


class Progress(Value):
    """How far a seat's letters have got, by the seat's id. Only the channel writes it."""

    secret: str = Field(default="", repr=False)
    """The `Recipient`'s for which this was begun."""
    greeted: float | None = None
    """The `saved` at which the address was asked to confirm itself."""
    greetings: int = 0
    """Since the last letter of news."""
    guesses: int = 0
    """Wrong answers to the greeting, which asks for the character's name."""
    sent: int = 0
    """The number of the last letter."""
    sent_at: float = 0
    kept: tuple[str, ...] = ()
    """The ids of the latest letters, which are stored."""
    leaving: Leaving | None = None
    after: int = 0
    """The last event that has been sent."""
    told: dict[int, str] = {}  # noqa: RUF012
    """The first words of the latest events that may have been sent, for their retractions."""
    forgotten: int = 0
    """The last event that has left `told`."""
    asked: dict[str, int] = {}  # noqa: RUF012
    """For each open question, the number of the first letter that put it."""
    returned: tuple[str, ...] = ()
    """The keys of the moves that came back, and of which a letter has told."""
    waiting_since: float | None = None
    """When the oldest news that is not yet sent came."""
    notices: tuple[Notice, ...] = ()
    wants_moves: bool = False
    has_replied: bool = False
    last_said: str = ""
    receipts: int = 0
    """Letters in a row that only answered a reply."""
    trouble: str = ""
    failed_at: float = 0
    retry_at: float = 0


class Way(Value):
    """Somewhere that a reply's words can go."""

    keyword: str
    """A line that begins with it and a colon goes this way."""
    verb: str
    says: str
    """What happens to the words, and who hears them. If that changes, the way is another."""
    fields: dict[str, str | tuple[str, ...]] = {}  # noqa: RUF012
    place: str = ""
    """The conversation that it belongs to."""


class Option(Value):
    """A numbered choice."""

    verb: str
    prompt: str
    """The prompt's signature."""
    label: str
    preset: dict[str, str] = {}  # noqa: RUF012


class Letter(Value):
    """What was sent, by the seat's id and the letter's own."""

    number: int
    text: str
    after: int = 0
    """The event that its news follows."""
    secrets: tuple[tuple[str, str], ...] = ()
    """Pairs of a conversation and words from it that not everyone knows."""
    ways: tuple[Way, ...] = ()
    """The first is where plain words go. A greeting has none."""
    options: tuple[Option, ...] = ()


class Handled(Value):
    """A reply that has been dealt with, by its key."""


class Place(Value):
    """How far a folder has been read, by the mailbox and the folder's name."""

    validity: int
    uid: int
    at: float
