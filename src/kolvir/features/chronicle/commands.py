"""Opening the truth to the players, at the end of a campaign."""

from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.shown import Shown, Update
from kolvir.core.values import Value
from kolvir.core.views import EVERYONE, View


class Edition(Value):
    """A publishing of what really happened. It ends with the ruling that made it."""

    id: str
    at: float


def _describe(update: Update[Edition]) -> list[Shown]:
    words = "They can download the whole true story" if update.after else "No more downloads"
    return [Shown(words, needed=True)]


EDITION = Shelf("edition", Edition, _describe)


class PublishTruth(Command, verb="publish-truth"):
    """Every player can then download the truth as it stands now, with each lie beside it."""

    label = "Publish what really happened"
    drafted = True
    listed = False

    def decide(self, draft: Draft) -> None:
        draft.publish(EDITION, Edition(id=draft.new_id("edition"), at=draft.now))
        draft.warn(
            "Every seat can then read every ruling so far, every secret, the true sheets, and all "
            "that each player was told or tried. A download cannot be called back."
        )
        draft.tell(EVERYONE, "The GM has published what really happened. It is under Chronicle.")
        draft.headline = "What really happened is published."


class WithdrawTruth(Command, verb="withdraw-truth"):
    """Stops further downloads."""

    label = "Withdraw the truth"
    listed = False

    @classmethod
    def offered(cls, view: View) -> bool:
        return view.facts.get(EDITION) is not None

    def decide(self, draft: Draft) -> None:
        draft.publish(EDITION, None)
        draft.headline = "What really happened is withdrawn."
