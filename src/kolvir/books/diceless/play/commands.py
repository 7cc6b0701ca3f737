"""Every command of a fight, in the order of the menus."""

from kolvir.books.diceless.play.contact import MakeContact
from kolvir.books.diceless.play.engaging import Attack, Prepare, ReleasePower
from kolvir.books.diceless.play.fighting import Answer, Declare, Imagine
from kolvir.books.diceless.play.refereeing import (
    AddFactor,
    ChangeDuel,
    EndDuel,
    RunClock,
    SetCondition,
    StartDuel,
)
from kolvir.books.diceless.play.reviving import LeaveBody, Rally, SeverContact
from kolvir.books.diceless.play.trying import Attempt, OpenFire, Shoot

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
