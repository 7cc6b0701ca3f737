"""What a campaign remembers. The names and fields here are a file format."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from kolvir.books.nobles.play import disclosures
from kolvir.books.nobles.rules.gifts import Gift
from kolvir.books.nobles.rules.realms import Ground
from kolvir.books.nobles.rules.wounds import Wound
from kolvir.core.facts import Shelf
from kolvir.core.values import Value
from kolvir.core.views import View


class Spent(Value):
    """The Feat Points missing from a character's own pools, or from a Focus. For the GM."""

    points: dict[str, int] = Field(default_factory=dict)


class Recovery(Value):
    """How far each pool is towards its next Feat Point, out of `WHOLE_POINT`. For the GM."""

    progress: dict[str, int] = Field(default_factory=dict)
    woke: int | None = None
    """The minute of their own at which an Aspect point last returned."""
    lull: int = 0
    """The minutes since they last fought, stood on guard or kept up a spend."""
    project: str = ""
    """The one that they have in hand."""


class Felt(Value):
    """What a character knows of their own pools. Fortune's is never here.

    The truth holds what they were last due to be told, which the GM may have withheld.
    """

    words: dict[str, str] = Field(default_factory=dict)
    """A pool that is missing is fresh."""
    left: dict[str, int] = Field(default_factory=dict)
    """Only where the campaign shows the numbers."""


class Piles(Value):
    """Tarot cards by pool. A player's copy lacks Fortune's."""

    cards: dict[str, tuple[str, ...]] = Field(default_factory=dict)


class Health(Value):
    marked: dict[Wound, int] = Field(default_factory=dict)
    dead: bool = False


class Fate(Value):
    """What only the GM knows of a character."""

    fortune_lost: int = 0
    fortune_points_lost: int = 0
    luck: int = 0
    """Experience that has become Fortune Feat Points for one use."""
    crossed_logrus: bool = False
    madness: int = 0
    """The minutes still needed to recover from the Logrus."""


class LastingSpend(Value):
    """A spend that lasts. A player's copy has points only where they played them as cards."""

    attribute: str
    points: int = 0


class Guard(Value):
    """How a character has said that they defend themself, until the fight ends."""

    using: str = ""
    spend: int | None = 0
    """None for as much as it takes."""
    cards: tuple[str, ...] = ()
    asked: bool = False
    """The GM waits for their answer."""


class Clash(Value):
    """Whom a character is fighting or vying with, so that the next exchange is one tap."""

    target: str
    using: str
    deadly: bool
    exchanges: int = 0
    """How many of them this character has begun."""


class Offer(Value):
    """Help with another's next action. Only the helper and the GM see it."""

    leader: str
    using: str
    spend: int | None
    sabotage: bool


class StrayFocus(Value):
    """A Focus that is not with its owner, and what went with it.

    The owner's copy names no holder, and the holder's no owner.
    """

    name: str
    owner: str = ""
    holder: str = ""
    gifts: tuple[Gift, ...] = ()
    levels: dict[str, int] = Field(default_factory=dict)
    points: dict[str, int] = Field(default_factory=dict)


StandingKind = Literal[
    "hiding",
    "trap",
    "ward",
    "watch",
    "protection",
    "hung spell",
    "sketch",
    "reminder",
    "spell",
    "Trump",
    "conjuration",
    "grotesque",
    "glamour",
    "working",
    "tendril",
    "road",
]


class StandingEffect(Value):
    """An effect or a made thing that outlasts its action. Its owner's copy has only its Gift."""

    name: str
    kind: StandingKind
    owner: str = ""
    strength: int = 0
    """A Resistance, or for a watch its Penetration."""
    place: str = ""
    subject: str = ""
    """Whom it hides, guards, lies in wait for or watches."""
    ends: int | None = None
    """A minute on its owner's clock, or with no owner on Amber's."""
    backlash: bool = False
    tended: bool = False
    since: float | None = None
    """The minute of Amber's at which it is ready."""
    until: float | None = None
    """The minute of Amber's at which it ends, once its owner's travels cannot change that."""
    lapsed: bool = False
    """Over for its owner, and kept for those whose clocks are behind."""
    fleeting: bool = False
    """Bought with Feat Points, so that it ends with the scene."""
    made_with: str = ""
    """The Pillar or Way."""
    level: int | None = None
    """What a spell or a thing does as a Gift, or how sturdy a Tendril or a Road is."""
    gift: Gift | None = None
    making: int = 0
    """The minutes that it took to make."""
    store: str = ""
    """The Pillar, Way or Gift that a spell hangs in."""
    stilled: bool = False
    """A conjured thing that does nothing until the GM ends its Master's fight or scene."""


class Project(Value):
    name: str
    owner: str
    attribute: str
    difficulty: int
    cost: int
    spend: int
    base: int = 0
    power_source: bool = False
    """One that goes wherever its owner works."""
    invested: int = 0
    worked: int | None = None
    """Minutes into the present stint, or if negative, the rest still needed before it."""
    minutes: int = 0
    done: bool = False
    effect: str = ""
    """The label of the effect, if it is not the Attribute's usual search or working."""
    gift: Gift | None = None
    subject: str = ""
    resistance: int = 0
    """What will have to be matched to disrupt the thing made."""
    paid: int | None = None
    """The levels above its Difficulty, where the action that began it has paid for it all."""
    recovery: int = 0
    """The minutes to a point at which `worked` was counted."""


class KnownProject(Value):
    """A project as its owner knows it."""

    name: str
    progress: str


class Experience(Value):
    points: int = 0


class Stakes(Value):
    """The Experience Points left to win in a session of backstabbing. Players see the total."""

    total: int
    left: int


def _strays_as_drawn(view: View) -> dict[str, StrayFocus]:
    """Numbered, since a finder could try each of the cast against a key and so learn the owner."""
    strays = sorted(view.facts.all(STRAYS).values(), key=lambda stray: stray.model_dump_json())
    return {str(number): stray for number, stray in enumerate(strays, 1)}


SPENT = Shelf("spent", Spent)
RECOVERY = Shelf("rest", Recovery)
FELT = Shelf("felt", Felt, disclosures.felt)
PILES = Shelf("tarot-pile", Piles, disclosures.piles)
HEALTH = Shelf("health", Health, disclosures.health)
FATE = Shelf("fate", Fate)
LASTING_SPENDS = Shelf("effort", LastingSpend, disclosures.lasting_spend)
GUARDS = Shelf("guard", Guard, disclosures.guard)
FIGHTS = Shelf("clash", Clash)
OFFERS = Shelf("offer-of-help", Offer, disclosures.offer)
STRAYS = Shelf("stray-focus", StrayFocus, disclosures.stray, _strays_as_drawn)
STANDING = Shelf("standing-effect", StandingEffect, disclosures.standing)
GROUNDS = Shelf("ground", Ground)
PROJECTS = Shelf("project", Project)
KNOWN_PROJECTS = Shelf("undertaking", KnownProject, disclosures.known_project)
EXPERIENCE = Shelf("experience", Experience, disclosures.experience)
STAKES = Shelf("stakes", Stakes, disclosures.stakes)


SHELVES: Sequence[Shelf[Any]] = (
    SPENT,
    RECOVERY,
    FELT,
    PILES,
    HEALTH,
    FATE,
    LASTING_SPENDS,
    GUARDS,
    FIGHTS,
    OFFERS,
    STRAYS,
    STANDING,
    GROUNDS,
    PROJECTS,
    KNOWN_PROJECTS,
    EXPERIENCE,
    STAKES,
)
