"""A GM puts a stop to something, in her own name and not a character's."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play.disclosures import was_doing
from kolvir.books.rgb.play.fights import end_fight
from kolvir.books.rgb.play.harm import break_focus
from kolvir.books.rgb.play.shelves import FIGHTS, FOCUSES, Fight, Focus
from kolvir.books.rgb.play.stamps import Stamped, stamp
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.values import Pick
from kolvir.core.views import View


def _between(view: View, fight: Fight) -> str:
    return listed(map(view.name, fight.captains))


def _fights(view: View) -> dict[str, str]:
    return {key: _between(view, fight) for key, fight in view.facts.all(FIGHTS).items()}


def focus_stamp(focus: Focus) -> int:
    return stamp(focus.kind, focus.what, focus.on, focus.rounds)


class StopFight(Command, verb="stop-fight"):
    label = "End a fight"
    listed = False

    fight: Annotated[str, Pick(_fights)] = Field(title="Fight")

    def decide(self, draft: Draft) -> None:
        fight = draft.truth.need(FIGHTS, self.fight)
        end_fight(draft, self.fight)
        for member in fight.members:
            draft.tell(member, "A GM ends the fight.")
        draft.headline = f"A GM ends the fight between {_between(draft.view, fight)}."


class StopConcentration(Stamped, verb="stop-concentration"):
    label = "End someone's concentration"
    listed = False

    who: Annotated[str, Pick(lambda view: {k: view.name(k) for k in view.facts.all(FOCUSES)})] = (
        Field(title="Whose")
    )

    def stamp_in(self, facts: Facts) -> int:
        return focus_stamp(facts.need(FOCUSES, self.who))

    def decide(self, draft: Draft) -> None:
        name, focus = draft.name(self.who), draft.truth.need(FOCUSES, self.who)
        self.need_unchanged(draft.truth, f"What {name} is doing")
        draft.tell(self.who, "A GM ends your concentration.")
        break_focus(draft, self.who)
        draft.headline = f"A GM stops {name}, who was {was_doing(draft.view, focus)}."


COMMANDS = (StopFight, StopConcentration)
