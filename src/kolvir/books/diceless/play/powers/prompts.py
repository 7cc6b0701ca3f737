"""The deeds that are open to a character, in players' words and with what each will take."""

from collections.abc import Iterator, Mapping

from kolvir.books.diceless.play.condition import sheet_of
from kolvir.books.diceless.play.powers import journeys, readying, workings
from kolvir.books.diceless.rules.deeds import Deed
from kolvir.books.diceless.settings import SETTINGS
from kolvir.core.commands import Command
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.time import span
from kolvir.core.views import View


def _takes(view: View, deed: Deed) -> str:
    minutes = deed.minutes(view.facts.one(SETTINGS), sheet_of(view, view.me).known_powers)
    return f" It takes about {span(minutes)}." if minutes else ""


def _deed(command: type[workings.DeedCommand]) -> Prompter:
    return lambda view: [Prompt(command, words=f"{command.__doc__}{_takes(view, command.deed)}")]


def _prepare(view: View) -> Iterator[Prompt]:
    for what in readying.preparable(view):
        deed, only = readying.READYING[what], None if what == readying.SPELL else ()
        words = _takes(view, deed).strip()
        yield Prompt(readying.Prepare, deed.label, words, settled={"what": what}, only=only)


TRAVEL = (journeys.Hellride, journeys.ShiftShadow, journeys.TravelByLogrus, journeys.WalkPattern)
WORKINGS = (workings.CastSpell, workings.SpeakPowerWord, workings.ChangeShape, workings.Conjure)
PROMPTS: Mapping[type[Command], Prompter] = {
    **{command: _deed(command) for command in (*TRAVEL, *WORKINGS)},
    readying.Prepare: _prepare,
}
