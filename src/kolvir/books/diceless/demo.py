"""A small cast, and a first scene."""

from collections.abc import Callable, Iterator

from kolvir.books.diceless.demo_pages import first_evening, pages
from kolvir.books.diceless.play.auction.buy_ups import CloseBuying
from kolvir.books.diceless.play.auction.lots import OfferLots
from kolvir.books.diceless.play.auction.record_bids import RecordBids
from kolvir.books.diceless.play.fighter_commands import Declare
from kolvir.books.diceless.play.gm_commands import StartDuel
from kolvir.books.diceless.play.powers.readying import SPELL, Prepare
from kolvir.books.diceless.play.shelves import DUELS
from kolvir.books.diceless.sheet import (
    Attribute,
    Character,
    Contribution,
    Holding,
    Item,
    Level,
    Power,
    Quality,
    Shadow,
    ShadowQuality,
)
from kolvir.core.screens import Demo, Step
from kolvir.core.views import View
from kolvir.features.talk.scene_commands import OpenScene
from kolvir.features.talk.speech import Say

ANSEL = Character(
    name="Ansel",
    notes="The finest blade of his generation, and the first to need a chair.",
    psyche=Attribute(points=12, rank=3.5),
    endurance=Attribute(level=Level.CHAOS),
    warfare=Attribute(points=41, rank=1),
    powers=(Power(name="Pattern"),),
    items=(Item(name="Thornbite", qualities=(Quality(name="Deadly Damage"),)),),
    allies=(Holding(name="A friend at court", cost=2),),
    contributions=(Contribution(name="Diary"),),
)
MIRELLE = Character(
    name="Mirelle",
    notes="Raised in the salt marshes, where she learned to wait.",
    psyche=Attribute(points=5),
    strength=Attribute(level=Level.CHAOS),
    endurance=Attribute(points=20),
    warfare=Attribute(points=30),
    powers=(Power(name="Pattern"), Power(name="Power Words"), Power(name="Sorcery")),
    contributions=(Contribution(name="Trump portraits", returns=20),),
    shadows=(
        Shadow(
            name="The salt marshes", speed=3, qualities=(ShadowQuality(name="Personal Shadow"),)
        ),
    ),
)
CAPTAIN = Character(
    name="Captain Orsolo",
    notes="Keeps the stair of Kolvir, and would rather wrestle than fence.",
    psyche=Attribute(level=Level.CHAOS),
    strength=Attribute(points=25),
    endurance=Attribute(points=8),
    warfare=Attribute(points=27),
    budget=50,
)
WATCHER = Character(
    name="Lady Vesper",
    notes="Arranged the quarrel, and holds a Trump of each of them.",
    psyche=Attribute(points=48, rank=1),
    strength=Attribute(level=Level.CHAOS),
    powers=(Power(name="Trump"), Power(name="Sorcery")),
)
# Strength is left unsold, so that a visitor can hold that part of the auction.
FINAL_BIDS = """\
Name,    Psyche, Endurance, Warfare, Warden of Arden
Ansel,       12,          ,      41,               8
Mirelle,      5,        20,      30,               5
"""


def _opening(look: Callable[[], View]) -> Iterator[Step]:
    yield Step(OfferLots(lots=("Warden of Arden",)))
    yield Step(RecordBids(table=FINAL_BIDS))
    yield Step(CloseBuying())
    ansel, mirelle = look().named(ANSEL.name), look().named(MIRELLE.name)
    yield from first_evening(look)
    yield from pages(look)
    yield Step(Prepare(what=SPELL, spell="Stilled tongue"), look().named(WATCHER.name))
    stair = OpenScene(
        title="Words, and then steel",
        place="the stair of Kolvir",
        public=True,
        who=(ansel, mirelle),
    )
    yield Step(stair, opens=True)
    yield Step(Say(words="You opened my letter, cousin. Say that you did not."), ansel)
    yield Step(Say(words="I opened it. It was duller than I had been promised."), mirelle)
    yield Step(StartDuel(first=ansel, second=mirelle))
    turn = next(iter(look().facts.all(DUELS).values())).turn
    words = "I give ground up the stair, and let him do the work."
    yield Step(Declare(move="pure defensive", words=words, turn=turn), mirelle)
    words = "I drive her back, step after step."
    yield Step(Declare(move="advance", words=words, turn=turn), ansel)


DEMO = Demo(
    title="A quarrel on the stair",
    players=(ANSEL, MIRELLE),
    npcs=(CAPTAIN,),
    hidden=(WATCHER,),
    opening=_opening,
    guide=(
        "You are the GM. Two players have chosen their moves in secret, and Kolvir has drafted "
        "what happens. Change anything in it, then tap Accept.",
        "Open their seats. Each was told their own version, and saw none of your reasons.",
        "Everyone knows that Ansel is the better blade. Only you know how soon he tires: tap "
        "“Fight it out to the end”. It is only a draft, so drop it.",
        "Count Thornbite, his sword, with one tap. Declare a Feint for Ansel and Fight for "
        "Mirelle. She must guess: a blow, or a trick?",
        "End the fight. In Mirelle’s seat, open Trumps and tap Captain Orsolo. Answer for him "
        "here, offer his hand, and let her step through.",
        "Under More, open Trumps, pick the hidden Lady Vesper and call Ansel. Once he answers, "
        "attack his mind, and see how little he is told.",
        "In Mirelle’s seat, hang a spell and cast it, then hellride to her own salt marshes. "
        "One draft gives the time and the effort. Lady Vesper has a spell hung already.",
        "Open Pages, and reveal “The opened letter”. Ansel believes a lie about the captain, and "
        "Mirelle one about her mother: compare their pages and family trees with yours.",
        "Under Evenings, read the last recap and Ansel’s diary, and see who owes you a portrait.",
        "Edit Ansel’s page and give it a picture, which becomes his Trump. Print has the deck.",
        "Open Ladders. Ansel has won an office, and Strength is unsold: start the auction.",
    ),
)
