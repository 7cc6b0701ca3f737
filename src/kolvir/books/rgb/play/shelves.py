"""The facts of a game in progress. A sheet keeps the cards as dealt; a Hand has them as held."""

from typing import Literal

from kolvir.base.words import counted, listed
from kolvir.books.rgb.play import disclosures
from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.wounds import Fate, Track, Wounds
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.sheets import SETTINGS_SHELF, SHEET_SHELF
from kolvir.core.values import Value
from kolvir.core.views import View


class Badge(Value):
    """What anyone can read on a character's chest."""

    code: str
    bands: dict[Attribute, Band]


class Hand(Value):
    cards: dict[Attribute, Card]
    dealt: dict[Attribute, Card]
    """The sheet's cards when it was last saved, from which to tell what an edit changes."""
    last_swap: str = ""
    """Changes with every swap, so that a plain mend can tell that the cards have moved on."""
    wounds: Wounds = Wounds()
    fate: Fate | None = None
    """What keeps them out of action, if anything."""
    spoken: dict[str, tuple[str, ...]] = {}  # noqa: RUF012
    """The Power Words spent on each opponent."""
    drawn: tuple[str, ...] = ()
    """Trumps made during the game."""
    takes_usual_deck: bool = False
    """False in a campaign stored when a sheet that listed no Trumps meant none."""
    shape: str = ""
    journey: int = 0
    """The minutes that it took to get here from Amber, and so will take to get back."""


class OpenWounds(Value):
    """For the GMs: what caused each wound that is still open on one character's track."""

    causes: tuple[str, ...]
    """The oldest first: a contest's key, or empty for any other cause."""


Custody = Literal["carried", "handed in", "hidden", "destroyed"]


class Belonging(Value):
    """An item in play. Its owner is shown only whether they carry it."""

    owner: str
    item: Item
    custody: Custody = "carried"
    note: str = ""
    shadow: str = ""
    """For a conjured thing, the name of the one Shadow in which it exists."""
    place: str = ""
    """That Shadow's key among the campaign's places."""


class Focus(Value):
    """What a character concentrates on: one thing at a time."""

    kind: Literal["Pattern", "Trump", "spying", "jamming", "gate", "spell"]
    on: tuple[str, ...] = ()
    what: str = ""
    """A spell's name, or the far end of a gate."""
    rounds: int = 0
    """Still to go, for a spell."""

    def activity(self, view: View) -> str:
        """In words that follow "is": "spying on Brand"."""
        names = listed(map(view.name, self.on))
        return {
            "Pattern": "holding the Pattern in mind",
            "Trump": "holding Trump in mind",
            "spying": f"spying on {names or 'nobody'}",
            "jamming": f"jamming the Trumps of {names or 'nobody'}",
            "gate": f"holding a Trump gate open to {self.what}",
            "spell": f"casting {self.what}{f' on {names}' if names else ''}",
        }[self.kind]

    def progress(self, view: View) -> str:
        """The activity, with a spell's count of rounds."""
        left = f"{counted(self.rounds, 'round')} to go" if self.rounds else "ready"
        return self.activity(view) + (f", {left}" if self.kind == "spell" else "")


class Timer(Value):
    kind: Literal["healing", "travel", "auto-shift", "conjuring", "drawing"]
    who: tuple[str, ...]
    what: str = ""
    """The track, the destination, the thing conjured or the face on the Trump."""
    effect: str = ""
    minutes: int = 0
    ends: float | None = None
    """In game time. None in the view of one who is not told how long."""
    rung: bool = False
    """Has run out, and waits for a GM."""

    @property
    def activity(self) -> str:
        """In words that follow "is": "travelling to Avalon"."""
        return {
            "healing": f"healing a {self.what} wound",
            "travel": f"travelling to {self.what}" if self.what else "travelling in Shadow",
            "auto-shift": "lost in an Auto-Shift",
            "conjuring": f"conjuring {self.what}",
            "drawing": f"drawing a Trump of {self.what}",
        }[self.kind]

    def label(self, view: View) -> str:
        """Such as "Corwin and Random, travelling to Avalon"."""
        return f"{listed(map(view.name, self.who))}, {self.activity}"


class GameClock(Value):
    """Game time is the wall clock without the pauses."""

    paused_at: float | None = None
    lost: float = 0
    """The seconds spent in earlier pauses."""

    def reads(self, now: float) -> float:
        return (now if self.paused_at is None else self.paused_at) - self.lost


class Entry(Value):
    """One person's part in a round."""

    who: str
    skill: str = ""
    word: str = ""


class Party(Value):
    entries: tuple[Entry, ...]
    """The one who began or accepted the fight, then their helpers."""
    ready: bool = False

    @property
    def captain(self) -> str:
        """Speaks for the party. The card that is played may be a helper's."""
        return self.entries[0].who

    @property
    def members(self) -> tuple[str, ...]:
        return tuple(entry.who for entry in self.entries)


class Fight(Value):
    """A challenge made by phone, and the rounds that follow it."""

    attribute: Attribute
    parties: tuple[Party, Party]
    """The challenger's, then the other."""
    began: float
    accepted: bool = False
    round: int = 1
    attacker: int = 0
    """The party that chose the attribute."""
    apart: bool = False
    missile: bool = False
    """The challenger has a missile weapon."""
    by_trump: bool = False
    """It runs through an open call, so distance is no bar and it cannot come to blows."""
    allowed: tuple[str, ...] = ()
    """For the GMs: those whom one of them has let take part against the rules."""

    @property
    def members(self) -> tuple[str, ...]:
        return self.parties[0].members + self.parties[1].members

    @property
    def captains(self) -> tuple[str, str]:
        return self.parties[0].captain, self.parties[1].captain

    def side_of(self, who: str) -> int:
        return 0 if who in self.parties[0].members else 1

    def foes_of(self, who: str) -> tuple[str, ...]:
        """The other party, its captain first."""
        return self.parties[1 - self.side_of(who)].members

    def with_party(self, side: int, party: Party) -> "Fight":
        return self.but(parties=(party, self.parties[1]) if side == 0 else (self.parties[0], party))


class Swap(Value):
    attribute: Attribute
    between: tuple[str, str]


class Spoken(Value):
    """A Power Word, who spoke it, and on whom it is spent."""

    who: str
    word: str
    against: tuple[str, ...]


class Contest(Value):
    """The GMs' record of one round: enough to reverse it."""

    number: int
    headline: str
    track: Track
    loser: str = ""
    taken: int = 0
    """The wounds that the loser took."""
    felled: bool = False
    """It was the loser's last wound, and they have not got up since."""
    swap: Swap | None = None
    spoken: tuple[Spoken, ...] = ()
    members: tuple[str, ...] = ()
    reversed: bool = False


class Victory(Value):
    """A victor's open choice: to deal fewer wounds, or what a last wound does."""

    victor: str
    loser: str
    track: Track
    dealt: int
    felled: bool


class Announcement(Value):
    text: str


def _fights_as_drawn(view: View) -> dict[str, Fight]:
    """The challenged choose their opening without being told of a missile weapon."""
    fights = view.facts.all(FIGHTS).items()
    return {key: f.but(missile=f.missile and view.me == f.captains[0]) for key, f in fights}


SHEETS = Shelf(SHEET_SHELF, Character)
SETTINGS = Shelf(SETTINGS_SHELF, Settings)
BADGES = Shelf("badge", Badge, disclosures.badge)
HANDS = Shelf("hand", Hand, disclosures.hand)
OPEN_WOUNDS = Shelf("open-wounds", OpenWounds)
BELONGINGS = Shelf("belonging", Belonging, disclosures.belonging)
FOCUSES = Shelf("focus", Focus, disclosures.focus)
TIMERS = Shelf("timer", Timer, disclosures.timer)
GAME_CLOCK = Shelf("game-clock", GameClock, disclosures.game_clock)
FIGHTS = Shelf("fight", Fight, disclosures.fight, _fights_as_drawn)
CONTESTS = Shelf("contest", Contest)
VICTORIES = Shelf("victory", Victory, disclosures.victory)
ANNOUNCEMENT = Shelf("announcement", Announcement, disclosures.announcement)
SHELVES = (
    *(BADGES, HANDS, OPEN_WOUNDS, BELONGINGS, FOCUSES, TIMERS),
    *(GAME_CLOCK, FIGHTS, CONTESTS, VICTORIES, ANNOUNCEMENT),
)


def change_hand(draft: Draft, who: str, **changes: object) -> None:
    """Shows the owner these changes, and nothing else that the GM may have kept from them."""
    draft.put(HANDS, draft.truth.need(HANDS, who).but(**changes), who)
    if known := draft.seen_by(who).get(HANDS, who):
        draft.show(who, HANDS, known.but(**changes), who)


def give_card(draft: Draft, who: str, attribute: Attribute, card: Card, swap: str) -> None:
    true, known = draft.truth.need(HANDS, who), draft.seen_by(who).get(HANDS, who)
    draft.put(HANDS, true.but(cards=true.cards | {attribute: card}, last_swap=swap), who)
    if known:
        draft.show(who, HANDS, known.but(cards=known.cards | {attribute: card}), who)


def close_victory(draft: Draft, key: str) -> None:
    if victory := draft.truth.get(VICTORIES, key):
        draft.confide(VICTORIES, None, key, to=[victory.victor])


def change_timer(draft: Draft, key: str, **changes: object) -> dict[str, Timer]:
    """Shows the change to those who know when the timer ends, and gives their copies."""
    timer, shown = draft.truth.need(TIMERS, key), {}
    draft.put(TIMERS, timer.but(**changes), key)
    for who in timer.who:
        known = draft.seen_by(who).get(TIMERS, key)
        if known and known.ends is not None:
            shown[who] = known.but(**changes)
            draft.show(who, TIMERS, shown[who], key)
    return shown
