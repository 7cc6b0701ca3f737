"""What is stored of evenings and journals. An evening's key is its number."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.core.facts import Shelf
from kolvir.core.journals import MOST_REWARD, PieceKind
from kolvir.core.known_pages import without_unknown_links
from kolvir.core.pictures import Picture
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Line, Pick, V, Value
from kolvir.core.views import EVERYONE, View

NOUNS: Mapping[PieceKind, str] = {"diary": "diary", "art": "Trump art"}


class Evening(Value):
    began: float
    ended: float | None = None


class Recap(Value):
    title: str = ""
    text: str


class Aside(Value):
    """A paragraph of a recap for one player alone."""

    evening: str
    who: str
    text: str


class SavedRecap(Value):
    """The GM's working copy. Only talk changes it, so that no undo takes her words."""

    title: str = ""
    text: str = ""
    asides: dict[str, str] = Field(default_factory=dict)


class Piece(Value):
    """A diary or some Trump art that the GM has accepted."""

    kind: PieceKind
    who: str
    """Empty in the table's copy, if the table does not know its maker."""
    at: float
    evening: str = ""
    title: str = ""
    text: str = ""
    picture: Picture = ""
    of: str = ""
    """Whom the art shows. The table's copy does not say."""
    settles: str = ""
    """The name of the debt that it paid. The table's copy does not say."""
    reward: str = ""
    """In the truth only."""

    @property
    def named(self) -> str:
        """In a sentence: diary “Rain” for evening 3."""
        title = f" “{self.title}”" if self.title else ""
        return f"{NOUNS[self.kind]}{title}{for_evening(self.evening)}"


class Debt(Value):
    who: str
    kind: PieceKind
    name: str
    """As a sheet pledges it, or else its kind's."""
    evening: str = ""
    """Empty in a standing request."""

    @property
    def key(self) -> str:
        return f"{self.who}/{self.evening}/{self.name}"


class Rewards(Value):
    """The GM's alone, since a game may keep advancement secret."""

    diary: int = Field(1, ge=0, le=MOST_REWARD, title="For a diary")
    art: int = Field(1, ge=0, le=MOST_REWARD, title="For Trump art")
    favour: Line = Field(
        "", title="A favour that each earns", description="If any: “A rumour from the GM”."
    )


def for_evening(evening: str) -> str:
    return f" for evening {evening}" if evening else ""


def _evening(update: Update[Evening]) -> Iterator[Shown]:
    now = update.after
    state = "never was" if now is None else "has begun" if now.ended is None else "is over"
    yield Shown(f"That evening {update.key} {state}", needed=True)


def _recap(update: Update[Recap]) -> Iterator[Shown]:
    whole = "is in their list of evenings" if update.after else "is taken away"
    yield Shown(f"The recap of evening {update.key} {whole}", cumulative=False)


def _aside(update: Update[Aside]) -> Iterator[Shown]:
    now = update.after
    words = f"Beside the recap: {now.text}" if now else "Their own part of the recap is taken away"
    yield Shown(words, cumulative=False)


def _own_piece(update: Update[Piece]) -> Iterator[Shown]:
    if update.after:
        yield Shown(f"Their own {update.after.named}, as accepted", needed=True)
    elif update.before:
        gone = f"Their {update.before.named} is taken away, and they keep no copy"
        yield Shown(gone, needed=True)


def _shared_piece(update: Update[Piece]) -> Iterator[Shown]:
    if update.after:
        yield Shown(f"The whole of the {update.after.named}", cumulative=False)
    elif update.before:
        yield Shown(f"The {update.before.named} is taken away", needed=True)


def _debt(update: Update[Debt]) -> Iterator[Shown]:
    if debt := update.after or update.before:
        owe = "owe" if update.after else "no longer owe"
        when = for_evening(debt.evening) or " for each evening"
        yield Shown(f"That they {owe} “{debt.name}”{when}", needed=True)


def _as_read(view: View, shelf: Shelf[V]) -> dict[str, V]:
    """A link to a page that a seat does not know is only its words, here as on a screen."""
    return {
        key: one.but(text=without_unknown_links(vars(one)["text"], view.facts))
        for key, one in view.facts.all(shelf).items()
    }


EVENINGS = Shelf("evening", Evening, _evening)
RECAPS: Shelf[Recap] = Shelf("evening-recap", Recap, _recap, lambda view: _as_read(view, RECAPS))
ASIDES: Shelf[Aside] = Shelf("evening-aside", Aside, _aside, lambda view: _as_read(view, ASIDES))
SAVED_RECAPS = Shelf("evening-saved-recap", SavedRecap)
PIECES = Shelf("journal-piece", Piece, _own_piece)
SHARED_PIECES: Shelf[Piece] = Shelf(
    "journal-shared-piece", Piece, _shared_piece, lambda view: _as_read(view, SHARED_PIECES)
)
"""Only the table holds these, each under the key that it has among its maker's."""
DEBTS = Shelf("journal-debt", Debt, _debt)
REQUESTS = Shelf("journal-request", Debt, _debt)
"""What the GM asks of someone for every evening."""
REWARDS = Shelf("journal-rewards", Rewards)

SHELVES = (
    EVENINGS,
    RECAPS,
    ASIDES,
    SAVED_RECAPS,
    PIECES,
    SHARED_PIECES,
    DEBTS,
    REQUESTS,
    REWARDS,
)


def evenings_in(view: View) -> dict[str, Evening]:
    """The latest first."""
    return dict(sorted(view.facts.all(EVENINGS).items(), key=lambda pair: -int(pair[0])))


def under_way(view: View) -> str:
    return next((key for key, one in evenings_in(view).items() if one.ended is None), "")


def heading(view: View, evening: str) -> str:
    recap = view.facts.get(RECAPS, evening)
    return f"Evening {evening}: {recap.title}" if recap and recap.title else f"Evening {evening}"


def headings(view: View) -> dict[str, str]:
    return {key: heading(view, key) for key in evenings_in(view)}


def shared_pieces(view: View) -> dict[str, Piece]:
    return (view.of(EVERYONE) if view.is_gm else view).facts.all(SHARED_PIECES)


def pieces_in(view: View) -> dict[str, Piece]:
    """All that this view can read, the earliest first."""
    pieces = view.facts.all(SHARED_PIECES) | view.facts.all(PIECES)
    return dict(sorted(pieces.items(), key=lambda pair: pair[1].at))


def asides_of(view: View, evening: str) -> dict[str, str]:
    """Those that are published, by character."""
    return {one.who: one.text for one in view.facts.all(ASIDES).values() if one.evening == evening}


def credited(view: View, piece: Piece) -> str:
    """Its title for a reader: Ada’s diary “Rain” for evening 3."""
    whose = f"{view.name(piece.who)}’s" if piece.who else "Someone’s"
    return f"{whose} {piece.named}"


WhichEvening = Annotated[str, Pick(headings)]
