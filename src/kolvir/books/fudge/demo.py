"""A first scene: an ambush on the stair of Kolvir."""

from collections.abc import Callable, Iterator

from kolvir.books.fudge.files import read
from kolvir.books.fudge.play.attacks import Attack
from kolvir.books.fudge.play.initiative import TakeInitiative
from kolvir.books.fudge.play.rounds import StartFight
from kolvir.books.fudge.sheet import FudgeSheet
from kolvir.core.screens import Demo, Step
from kolvir.core.views import View
from kolvir.features.talk.scene_commands import OpenScene
from kolvir.features.talk.speech import Say
from kolvir.reading.node import Node


def _sheet(name: str, notes: str, keys: dict[str, object]) -> FudgeSheet:
    return read(name, {key: Node.of(value) for key, value in keys.items()}).but(notes=notes)


DACEY = _sheet(
    "Dacey",
    "An officer of the fleet, home from Shadow with a letter that somebody wants.",
    {
        "vocations": {
            "Soldier": "Good, Swordfighting, Riding, Leadership",
            "Spy": "Good, Knife Fighting (vital), Disguise, Intrigue",
            "Admiral": "Good, Strategy, Sailing, Navigation",
        },
        "skills": {"Pattern Use": "Fair, needs Pattern Attunement", "Trump Use": "Average"},
        "opportunities": {"Pattern Attunement": "rare, difficult"},
        "intrinsics": {"Stamina": "Good, middling"},
        "fudge points": 4,
        "fights with": "Swordfighting",
        "armour": 1,
    },
)
YSOLDE = _sheet(
    "Ysolde",
    "Mistress of the thieves’ guild. She has read the letter already.",
    {
        "vocations": {"Thief": "Great, Stealth, Lockpicking, Climbing"},
        "skills": {"Fencing": "Great, specific", "Diplomacy": "Fair", "Trump Use": "Fair"},
        "resources": {
            "Thieves’ guild": {"thievery in Amber": "Good, universal"},
            "Rapier": {"keen": "Good, narrow", "well hidden": "Fair, narrow"},
        },
        "opportunities": {"Salle training": "moderate, middling", "Blood of Amber": "rare, easy"},
        "intrinsics": {"Quickness": "Good, broad"},
        "flaws": {"Wanted by the watch": "Fair, middling"},
        "fudge points": 8,
        "fights with": "Fencing",
        "extra plus": "yes",
        "softened": "feint",
    },
)
HROLF = _sheet(
    "Hrolf",
    "Paid to hold the stair, and wide enough to do it.",
    {
        "intrinsics": {"Strength": "Epic, broad"},
        "flaws": {"Gigantism": "Fair, broad"},
        "skills": {"Bash Things": "Great"},
        "fights with": "Bash Things",
        "weapon": 2,
        "weapon penalty": 1,
    },
)
VESPER = _sheet(
    "Vesper",
    "Waits above the landing, to finish whoever wins.",
    {"skills": {"Knife Fighting": "Good, vital", "Stealth": "Superb"}, "fudge points": 2},
)


def _opening(look: Callable[[], View]) -> Iterator[Step]:
    dacey, ysolde, hrolf = map(look().named, ("Dacey", "Ysolde", "Hrolf"))
    there = (dacey, ysolde, hrolf)
    yield Step(OpenScene(title="The landing", place="the stair of Kolvir", who=there, public=True))
    yield Step(Say(words="Nobody goes up tonight. Leave the letter on the step."), hrolf)
    yield Step(Say(words="I told you that we should have gone by the harbour."), ysolde)
    yield Step(StartFight(fighters=there, by_hand=True))
    yield Step(TakeInitiative(dice="00-0"), hrolf)
    yield Step(TakeInitiative(dice="+0--"), ysolde)
    yield Step(TakeInitiative(dice="++0-", strain_plus=True, barters=("+ to ++",)), dacey)
    words = "Stand aside, or be stepped over."
    yield Step(Attack(target=hrolf, stance="aggressive", dice="+++0", words=words), dacey)


DEMO = Demo(
    title="The stair of Kolvir",
    players=(DACEY, YSOLDE),
    npcs=(HROLF,),
    hidden=(VESPER,),
    opening=_opening,
    guide=(
        "Hrolf the giant bars the stair. Dacey has bartered into the ++ phase and struck first. "
        "Read the draft, and accept it.",
        "The fight shows whose turn it is, and you can play any turn from here. "
        "Or open Ysolde’s link on a phone, and attack from there.",
        "On Hrolf’s turn, attack a player. Play pauses while they defend or riposte, "
        "and again if they can spend FUDGE points on the wound.",
        "Watch the odds move as wounds land, and see what would even the fight.",
        "After the last action, tap “Next round”. Each player barters on a board of five phases.",
        "At the foot of the page, bring Vesper into the fight. "
        "She is hidden, so no player’s order of play shows her.",
        "End the fight. In Dacey’s seat, open Trumps and tap Ysolde. Block the call in her seat: "
        "Dacey is told nothing, and can try to force it with a roll.",
    ),
)
