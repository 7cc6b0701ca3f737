from pydantic import Field

from kolvir.core.blocks import Figures, Text
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.rulebook import OneNumber, Rulebook
from kolvir.core.screens import Demo, Step
from kolvir.core.sheets import Audit, Cost, Problem, Sheet, Verdict
from kolvir.core.values import Value


class NerveSheet(Sheet):
    nerve: int = Field(0, title="Nerve", ge=0)


class Settings(Value):
    budget: int = Field(10, title="Points for a new character", ge=0)


class Stare(Command):
    """Hold someone's gaze."""

    label = "Stare someone down"
    by = By.CHARACTER  # A player sends it, or the GM for anyone.
    drafted = True  # It waits for the GM's word.
    reveals = True  # What its sender is told depends on a secret.

    rival: Other = Field(title="Whom")

    def decide(self, draft):
        mine, theirs = (draft.truth.need(BOOK.sheet_shelf, w) for w in (draft.actor, self.rival))
        draft.reason(f"Nerve {mine.nerve} against {theirs.nerve}.")
        wins = draft.call_flag("wins", "Does the rival look away?", mine.nerve > theirs.nerve)
        draft.headline = f"{draft.name(self.rival if wins else draft.actor)} looks away."
        draft.tell(draft.actor, "They look away." if wins else "You look away.")


class Nerve(Rulebook):
    name, title, blurb = "nerve", "Nerve", "One secret number, and a hard stare."
    keys = ("nerve",)
    sheet, settings, duel_options = NerveSheet, Settings, Value
    npc_number = OneNumber("Nerve", "Most people have 3.", usual=3, least=0, most=99)

    def read(self, name, fields):
        nerve = fields["nerve"].integer("Nerve") if "nerve" in fields else 0
        return NerveSheet(name=name, nerve=nerve)

    def write(self, sheet):
        return {"nerve": sheet.nerve}

    def check(self, sheet, settings):
        over = [Problem("error", "That is too much nerve.", about=("nerve",))]
        problems = over if sheet.nerve > settings.budget else []
        return Audit([Cost("Nerve", sheet.nerve)], settings.budget, problems)

    def npc(self, name, number, settings):
        return NerveSheet(name=name, nerve=number)

    def duel(self, a, b, options, settings):
        winner = None if a.nerve == b.nerve else max(a, b, key=lambda sheet: sheet.nerve).name
        return Verdict(winner, [f"Nerve {a.nerve} against {b.nerve}."])

    def describe(self, sheet, settings):
        return [Figures([("Nerve", str(sheet.nerve))])]

    def reference(self, settings):
        return [Text("The higher Nerve wins. In a tie, whoever began looks away.", "Staring")]

    def commands(self):
        return [Stare]

    def demo(self):
        def opening(look):
            yield Step(Stare(rival=look().named("Eric")), actor=look().named("Corwin"))

        players = [NerveSheet(name="Corwin", nerve=7), NerveSheet(name="Eric", nerve=6)]
        npcs, hidden = [NerveSheet(name="Flora", nerve=2)], [NerveSheet(name="Brand", nerve=9)]
        return Demo("A cold dinner", players, npcs, hidden, opening, ["Accept the draft below."])


BOOK = Nerve()
