import pytest

from kolvir.core import catalogue
from kolvir.features.talk.scenes import scene_with
from kolvir.table.registry import commands_of


class Court:
    """Four players, an NPC and a hidden one, who send commands by verb through their seats."""

    def __init__(self, game):
        self.game = game
        sheet = game.book.demo().players[0]
        self.ada, self.bram, self.cleo, self.dov = (
            game.add(sheet.but(name=name)) for name in ("Ada", "Bram", "Cleo", "Dov")
        )
        self.flora = game.add(sheet.but(name="Flora"), played=False)
        self.brand = game.add(sheet.but(name="Brand"), played=False, hidden=True)

    def seat(self, who):
        """None is the GM's, and she acts for those with no player."""
        return self.game.seat_object(self.game.seat(who))

    def do(self, sender, verb, /, **fields):
        command = commands_of(self.game.book)[verb].model_validate(fields)
        return self.seat(sender).send(command, actor=sender or "")

    def said(self, who):
        """The speech that stands in an audience's story, the earliest first."""
        story = self.game.table.story(who, None)
        return [event for event in reversed(story) if event.kind == "said"]

    def heard(self, who):
        return [(event.speaker, event.words) for event in self.said(who)]

    def scene(self, *who, **fields):
        self.do(None, "open-scene", who=who, **{"title": "Dinner", **fields})
        return scene_with(self.game.truth, who[0])[0]

    def has(self, who):
        """All that a seat holds."""
        seat = self.seat(who)
        return sorted(seat.view.facts.each()), seat.events(0, 999), seat.prompts()


@pytest.fixture
def court(sitting):
    return Court(sitting(catalogue.names()[0]))
