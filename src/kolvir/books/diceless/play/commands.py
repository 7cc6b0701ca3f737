"""Every command of a fight, in the order of the menus."""

from kolvir.books.diceless.play.attacks import Attack, Prepare, ReleasePower
from kolvir.books.diceless.play.attempts import Attempt, OpenFire, Shoot
from kolvir.books.diceless.play.fighter_commands import Answer, Declare, Imagine
from kolvir.books.diceless.play.gm_commands import (
    AddFactor,
    ChangeDuel,
    EndDuel,
    RunClock,
    SetCondition,
    StartDuel,
)
from kolvir.books.diceless.play.mind_contact import MakeContact
from kolvir.books.diceless.play.revival import LeaveBody, Rally, SeverContact

COMMANDS = (
    StartDuel,
    ChangeDuel,
    AddFactor,
    RunClock,
    EndDuel,
    OpenFire,
    SetCondition,
    SeverContact,
    Rally,
    Declare,
    Answer,
    Imagine,
    Attempt,
    Attack,
    MakeContact,
    Shoot,
    Prepare,
    ReleasePower,
    LeaveBody,
)
