"""Plays any rulebook at random, from the forms on its screens and the fields of its commands."""

from collections import Counter
from contextlib import suppress

from pydantic import ValidationError

from kolvir.base.errors import Refused
from kolvir.core.commands import By
from kolvir.core.facts import Impossible
from kolvir.core.fields import slots
from kolvir.core.sheets import Sheet
from kolvir.core.views import Role
from kolvir.features.mend.commands import Mend
from kolvir.table.referee import objection, stray
from kolvir.table.registry import commands_of, screens_of
from kolvir.web.forms import read
from kolvir.web.renderer import Drawing
from kolvir.web.ui import Query
from kolvir.web.viewer import look_of
from tests.visiting import parsed

MARKUP = '<blink>x</blink> & "y" {{ 7*7 }}'
WORDS = ("Arden", "the Pattern", "a silver rose", "Rebma", MARKUP)


class Monkey:
    def __init__(self, book, random):
        self.book = book
        self.random = random
        demo = book.demo()
        self.sheets = [*demo.players, *demo.npcs, *demo.hidden]
        self.tried = Counter()

    def move(self, game, senders):
        """A command and its sender: a character, or "" for the GM."""
        while True:
            who = self.random.choice(senders)
            choose = self.random.choice([self._from_screens, self._from_fields])
            if found := choose(game, who):
                self.tried[found[0].verb()] += 1
                return found

    def play(self, game, moves, while_she_reads=lambda: None):
        """The GM accepts most drafts, leaves some waiting, and now and then undoes a ruling."""
        for _ in range(moves):
            command, who = self.move(game, ["", "", *game.view().cast()])
            with suppress(Refused, Impossible):
                key = game.send(who, command)
                while_she_reads()
                if key in game.table.drafts() and self.random.random() < 0.9:
                    game.accept(key)
                if self.random.random() < 0.05:
                    game.undo()

    def value(self, model, view, afresh=False):
        if issubclass(model, Sheet) and not afresh and self.random.random() < 0.8:
            return self.random.choice(self.sheets)
        daring = self.random.choice([0.1, 0.5])
        given = {
            slot.name: self._fill(slot, view)
            for slot in slots(model)
            if slot.required or (not slot.unasked and self.random.random() < daring)
        }
        return model.model_validate(given)

    def _from_fields(self, game, who):
        view = game.view().acting_for(who) if who and not game.seat(who).character else None
        view = view or game.view(who or None)
        kinds = [
            kind
            for kind in commands_of(self.book).values()
            if kind is not Mend and (kind.by is By.CHARACTER) == bool(who)
            if kind.offered(view) or self.random.random() < 0.03
        ]
        kind = self._rarest(kinds, lambda kind: kind.verb())
        for attempts_left in reversed(range(8)):
            try:
                command = self.value(kind, view)
            except ValidationError:
                continue
            if not attempts_left or not (stray(command, view) or objection(command, view)):
                return command, who
        self.tried[kind.verb()] += 1
        return None

    def _from_screens(self, game, who):
        seat = game.seat(who)
        look = look_of(game.table, seat, who if seat.role is Role.GM else "", "")
        screens = [s for s in screens_of(self.book) if look.view.role in s.roles and not s.home]
        page = self.random.choice(["home"] * 3 + [s.name for s in screens if s.shown(look.view)])
        html = "".join(Drawing(look, page, Query()).canvas.pieces(look))
        forms = [form for form in parsed(html).forms if "/do/" in form.action]
        if not forms:
            return None
        form = self._rarest(forms, lambda form: form.action.rpartition("/")[2])
        pairs = form.fields + [(n, self.random.choice(v)) for n, v in form.choices.items()]
        pairs += [tick for tick in form.ticks if self.random.random() < 0.5]
        pairs += self.random.sample(form.buttons, min(1, len(form.buttons)))
        filled = self.random.choice(["", "", "2", *WORDS])
        fields = {name: [filled] for name in form.blanks}
        for name, word in pairs:
            fields.setdefault(name, []).append(word)
        kind = commands_of(self.book)[form.action.rpartition("/")[2]]
        try:
            return read(kind, fields), who or fields.get("_actor", [""])[-1]
        except Refused:
            return None

    def _rarest(self, things, verb):
        """Favours what has been tried least, and the book's own commands over the shared ones."""
        own = {kind.verb() for kind in self.book.commands()}
        weights = [(4 if verb(t) in own else 1) / (1 + self.tried[verb(t)]) for t in things]
        return self.random.choices(things, weights)[0]

    def _fill(self, slot, view):
        if not slot.many:
            return self._one(slot, view)
        values = [self._one(slot, view) for _ in range(self.random.randint(1, 3))]
        return tuple(dict.fromkeys(values) if slot.kind in ("pick", "choice") else values)

    def _one(self, slot, view):
        random = self.random
        if slot.kind == "group":
            return self.value(slot.group, view)
        if slot.kind == "pick":
            return random.choice(list(slot.options(view)) or ["nobody"])
        if slot.kind == "choice":
            return random.choice(list(slot.choices.values()))
        if slot.kind == "flag":
            return random.random() < 0.5
        if slot.kind in ("text", "prose"):
            return random.choice(slot.suggestions or WORDS)
        usual = slot.default if isinstance(slot.default, int | float) else 3
        least = max(usual - 5, slot.least if slot.least is not None else usual - 5)
        most = max(least, min(usual + 9, slot.most if slot.most is not None else usual + 9))
        return random.randint(int(least), int(most))
