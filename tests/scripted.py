"""Plays an opening in two worlds, watched from every player's seat and from the projector.

An opening is a function of one `Script`, which it uses as a test uses a `Sitting`. It starts at
the book's demo, with the first draft accepted. A book lists its own as `OPENINGS` in
`tests/BOOK/openings.py`, and `tests/openings.py` has those that every book plays.

An opening sees the first world, where the sheets are the demo's. Once a step has been compared,
the second world takes the first one's ruling, so a step never depends on how it went there.

After each step, any verb that no opening has ruled yet is tried with random fields, compared and
taken back. So an opening need only reach a state in which a verb makes sense, and spell out the
commands that chance cannot fill in.
"""

from contextlib import suppress
from itertools import cycle, islice
from random import Random

from pydantic import ValidationError

from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST
from kolvir.core.commands import By
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import TRUTH
from kolvir.features.cast.additions import AddCharacter
from kolvir.table.referee import is_deed, objection, sender_view, stray
from kolvir.table.registry import commands_of
from tests.monkey import Monkey
from tests.rewinding import entries_since, intents_since
from tests.worlds import SLOW, Worlds

_TRIES = 12
"""For each verb and sender, after each step."""


class Script:
    def __init__(self, game, twin, wanted=()):
        self.book = game.book
        self._game = game
        self._pair = Worlds(game, twin, game.table.state.open_seats()[1:])
        self._wanted = wanted
        self._monkey = Monkey(game.book, Random(0))
        self._in_turn = cycle(self._pair.seats)

    def play(self, opening):
        """Gives the verbs that were ruled in both worlds and compared."""
        self._pair.differ(self._another_sheet)
        for intent in self._game.table.state.waiting:
            self.accept(intent.key)
        self._try_the_rest()
        opening(self)
        return self._pair.ruled

    # Looking, at the first world

    @property
    def truth(self):
        return self._game.truth

    def view(self, who=None):
        return self._game.view(who)

    def named(self, *names):
        """The id of the character of that name, or with several names a list of ids."""
        ids = [self.view().named(name) for name in names]
        return ids if len(ids) > 1 else ids[0]

    def latest_line(self, who=None):
        """Its number in their story, or in the GM's."""
        story = self._game.table.story(who or TRUTH)
        return next(event.number for event in story if event.kind == "said")

    # Steps

    def gm(self, command, calls=None, actor=""):
        """The GM sends a command, and accepts any draft. `actor` is an NPC."""
        return self.act(actor, command, calls)

    def act(self, who, command, calls=None):
        """`command` may be a function that makes one for each world, from its `Sitting`."""
        pair = self._pair
        commands = [command(world) if callable(command) else command for world in pair.worlds]
        return self._step(lambda: pair.rule(commands, who, pair.new_key(), calls), who)

    def add(self, sheet, played=True, hidden=False):
        """Their sheet differs between the worlds, but their seat is not watched."""
        before = self.truth.all(CAST).keys()
        self.gm(AddCharacter(sheet=sheet, played=played, hidden=hidden))
        (who,) = self.truth.all(CAST).keys() - before
        self._pair.edit_untold({who: self._another_sheet(who)})
        return who

    def send(self, who, command):
        """Leaves the draft waiting, and gives its key."""
        first, second = self._pair.send([command] * 2, who or "", self._pair.new_key())
        assert isinstance(first, str) and first == second, f"no draft waits: {first}, {second}"
        self._pair.compare_views()
        return first

    def accept(self, key=None, calls=None):
        """Accepts a draft, by default the one that has waited longest."""
        pair, key = self._pair, key or self._game.table.state.waiting[0].key

        def accept():
            pair.doing = f"accepting {self._game.table.drafts()[key].command!r}"
            faults = [world.table.drafts()[key].fault for world in pair.worlds]
            return faults if any(faults) else [pair.accept(w, key, calls) for w in pair.worlds]

        return self._step(accept)

    def wait(self, seconds):
        def wait():
            self._pair.doing = "the clock"
            for world in self._pair.worlds:
                world.wait(seconds)
            return None, None

        self._step(wait)

    def referee(self, do):
        """What the GM does in each world without a command, such as `Sitting.undo`."""
        self._pair.doing = f"the GM's {do.__name__}"
        for world in self._pair.worlds:
            do(world)
        self._pair.compare_views()

    def compare_pages(self, who):
        """The pages that their seat can reach, less the forms, which the random walk compares."""
        self._pair.compare_pages(who, skip=(*SLOW, "_verb", "builder"))

    def _step(self, do, who=""):
        pair, marks = self._pair, self._pair.marks()
        first, second = do()
        if second and not first:
            # The other sheets do not allow it, so for this step only the hidden things differ.
            sheets = self.truth.all(self.book.sheet_shelf)
            pair.edit_untold(sheets)
            marks = pair.marks()
            first, second = do()
        else:
            sheets = {}
        assert not (first or second), f"{pair.doing} was refused: {first or second}"
        made = list(
            zip(
                intents_since(self._game, marks[0]),
                entries_since(self._game, marks[0]),
                strict=True,
            )
        )
        self._compare(marks, who)
        self._rule_in_both(marks, made)
        pair.edit_untold({one: self._another_sheet(one) for one in sheets})
        self._try_the_rest()
        return made[-1][1].ruling if made else None

    def _compare(self, marks, who):
        pair, latest = self._pair, self._pair.marks()
        if not pair.settle(marks):
            return
        # Drawing every seat after every step would take too long.
        pair.compare_views([who if who in pair.seats else next(self._in_turn)])
        # Settling has withheld it already if it ruled again.
        if pair.marks() == latest and any(i.drafted for i in intents_since(self._game, marks[0])):
            pair.withhold(marks)

    def _rule_in_both(self, marks, made):
        """Puts the first world's own rulings in place of whatever the comparing left."""
        pair, wanted = self._pair, [_effect(entry.ruling) for _, entry in made]
        stand = (entries_since(world, mark) for world, mark in zip(pair.worlds, marks, strict=True))
        if all([_effect(entry.ruling) for entry in entries] == wanted for entries in stand):
            return
        pair.take_back(marks)
        for world in pair.worlds:
            with world.table._transaction() as tx:
                for intent, entry in made:
                    changes = tuple(
                        c.but(before=tx.world[c.holder].stored(c.shelf, c.key))
                        if c.holder in tx.world
                        else c
                        for c in entry.ruling.changes
                    )
                    tx.rule(intent, entry.ruling.but(changes=changes))

    def _another_sheet(self, who):
        """The next of the demo's sheets, so that every character's differs."""
        sheets, name = self._monkey.sheets, self.view().name(who)
        at = next((at for at, sheet in enumerate(sheets) if sheet.name == name), -1)
        return sheets[(at + 1) % len(sheets)]

    # The verbs that no opening spells out

    def _try_the_rest(self):
        pair = self._pair
        for verb in sorted(set(self._wanted) - pair.ruled):
            for command, who in islice(self._candidates(commands_of(self.book)[verb]), 2):
                marks = pair.marks()
                if not any(pair.rule([command] * 2, who, self._monkey.random.randbytes(8).hex())):
                    self._compare(marks, who)
                    pair.take_back(marks)
                    break

    def _candidates(self, kind):
        """Commands of a kind that the open rules allow, and that would do something."""
        state, now = self._game.table.state, self._game.now
        cast = sorted(self.view().cast(), key=lambda who: who not in self._pair.seats)
        for who in cast if kind.by is By.CHARACTER else [""]:
            by_gm = not self._game.seat(who).character
            view = sender_view(state.world, now, who, by_gm)
            if is_deed(kind) and cannot_act(self.book, self.view(), who):
                continue
            for _ in range(_TRIES * (1 if who else 4) if kind.offered(view) else 0):
                with suppress(ValidationError, Impossible):
                    command = self._monkey.value(kind, view)
                    if stray(command, view) or objection(command, view):
                        continue
                    draft = Draft(self.book, state.world, seed="", now=now, actor=who, by_gm=by_gm)
                    command.decide(draft)
                    if any(_effect(draft.ruling())):
                        yield command, who


def _effect(ruling):
    changes = [(c.holder, c.shelf, c.key, c.after) for c in ruling.changes]
    return changes, ruling.tellings, ruling.speech
