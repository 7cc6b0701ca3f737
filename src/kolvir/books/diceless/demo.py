"""A small cast, and a first scene."""

from collections.abc import Callable, Iterator

from kolvir.books.diceless.play.fighting import Declare
from kolvir.books.diceless.play.refereeing import StartDuel
from kolvir.books.diceless.play.state import DUELS
from kolvir.books.diceless.sheet import Attribute, Character, Contribution, Holding, Level, Power
from kolvir.core.screens import Demo, Step
from kolvir.core.views import View

ANSEL = Character(
    name="Ansel",
    notes="The finest blade of his generation, and the first to need a chair.",
    psyche=Attribute(points=12, rank=3.5),
    endurance=Attribute(level=Level.CHAOS),
    warfare=Attribute(points=41, rank=1),
    powers=(Power(name="Pattern"),),
    items=(Holding(name="Thornbite", cost=4),),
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
    powers=(Power(name="Pattern"), Power(name="Power Words")),
    shadows=(Holding(name="The salt marshes", cost=1),),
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


def _opening(look: Callable[[], View]) -> Iterator[Step]:
    ansel, mirelle = look().named(ANSEL.name), look().named(MIRELLE.name)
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
        "Ansel and Mirelle have each declared a move in secret. Read the draft below, change "
        "anything you like, and accept it.",
        "Open their seats. Each has been told their own version, with no rival’s number in it.",
        "Look at the two clocks. Ansel is the better blade, but Mirelle lasts longer.",
        "Declare the next moves from their seats, or for them here. Have Ansel feint while "
        "Mirelle fights, and she is asked what she makes of it.",
        "Run the clock to the end. Undo takes back that ruling, or any other.",
        "Lady Vesper is hidden. Start a duel in Psyche between her and Ansel, and see how little "
        "he is told.",
    ),
)
