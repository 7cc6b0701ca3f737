"""Giving places their Resistances, Pillars and Power Sources."""

from pydantic import Field

from kolvir.base.words import match
from kolvir.books.nobles.play.character import Location, Somebody, ground_of, locations
from kolvir.books.nobles.play.shelves import GROUNDS
from kolvir.books.nobles.play.stamps import Marked, mark_of
from kolvir.books.nobles.rules.realms import Ground
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible
from kolvir.core.time import PLACES, Place, arrive
from kolvir.core.values import Name


class SetScene(Command, verb="set-scene"):
    """Makes a new place, says what it is like, and puts characters in it."""

    label = "Set a scene in a new place"

    name: Name = Field(title="Place")
    who: tuple[Somebody, ...] = Field(default=(), title="Who is there")
    ground: Ground = Field(default=Ground(), title="Its nature")

    def decide(self, draft: Draft) -> None:
        if match(self.name, locations(draft.view).values()):
            raise Impossible(f"There is a place called {self.name} already.")
        key = draft.new_id("place")
        draft.put(PLACES, Place(name=self.name), key)
        if self.ground != Ground():
            draft.put(GROUNDS, self.ground, key)
        for who in dict.fromkeys(self.who):
            draft.tell(who, f"You are in {arrive(draft, who, key)}.")
        draft.headline = f"The scene is {self.name}."


class DescribePlace(Marked, verb="describe-place"):
    label = "Describe a place"
    listed = False

    place: Location = Field(title="Place")
    ground: Ground = Field(default=Ground(), title="Its nature")

    def mark(self, truth: Facts) -> str:
        return mark_of(ground_of(truth, self.place))

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft, "That place")
        draft.put(GROUNDS, self.ground, self.place)
        draft.headline = f"{locations(draft.view).get(self.place, 'The place')} is described."
