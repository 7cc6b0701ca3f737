"""Beginning and ending an evening."""

from pydantic import Field

from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.views import EVERYONE, View
from kolvir.features.journal.debts import charge, duties
from kolvir.features.journal.shelves import EVENINGS, Evening, WhichEvening, evenings_in, under_way

MOST_EVENINGS = 9999


def next_number(view: View) -> int:
    return int(next(iter(evenings_in(view)), 0)) + 1


class BeginEvening(Command, verb="begin-evening"):
    """What the whole table is told from now on goes into the draft of its recap."""

    label = "Begin the evening"
    listed = False

    number: int = Field(ge=1, le=MOST_EVENINGS, title="Its number")

    @classmethod
    def offered(cls, view: View) -> bool:
        return not under_way(view)

    def decide(self, draft: Draft) -> None:
        if running := under_way(draft.view):
            raise Impossible(f"Evening {running} has begun already. End it first.")
        if draft.truth.get(EVENINGS, str(self.number)):
            raise Impossible(f"Evening {self.number} has been played already.")
        draft.publish(EVENINGS, Evening(began=draft.now), str(self.number))
        draft.headline = f"Evening {self.number} begins."
        draft.tell(EVERYONE, draft.headline)


class EndEvening(Command, verb="end-evening"):
    """Each player then owes what they have pledged, or what you ask of them."""

    label = "End the evening"
    listed = False

    evening: WhichEvening = Field(title="Evening")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(under_way(view))

    def summary(self, view: View) -> str:
        return f"End evening {self.evening}"

    def decide(self, draft: Draft) -> None:
        evening = draft.truth.need(EVENINGS, self.evening)
        if evening.ended is not None:
            raise Impossible(f"Evening {self.evening} is over already.")
        draft.publish(EVENINGS, evening.but(ended=draft.now), self.evening)
        draft.headline = f"Evening {self.evening} is over."
        draft.tell(EVERYONE, draft.headline)
        for who in draft.view.players():
            charge(draft, who, self.evening, duties(draft.book, draft.view.of(who)))
        draft.book.journals().evening_ends(draft)
