"""A spend of Feat Points: choosing it, paying for it, and keeping it up through a fight."""

from collections.abc import Sequence

from kolvir.base.words import counted
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.harm import wound
from kolvir.books.nobles.play.shelves import LASTING_SPENDS, RECOVERY, LastingSpend
from kolvir.books.nobles.rules.attributes import FATAL_SPEND, SPENDS
from kolvir.books.nobles.settings import SETTINGS
from kolvir.core.drafts import Draft


def call_spend(draft: Draft, key: str, label: str, advised: int, most: int) -> int:
    options = {str(spend): str(spend) for spend in SPENDS if spend <= max(most, advised)}
    return int(draft.call(key, label, str(advised), options))


def exert(
    draft: Draft, who: str, attribute: str, spend: int, held: int = 0, cards: Sequence[str] = ()
) -> None:
    """Pays for a spend, less the `held` points of it that are being kept up already."""
    if paid := feat_points.pay(draft, who, attribute, spend - held, cards):
        account = feat_points.say_left(draft, who, attribute)
        draft.reason(f"{counted(paid, 'Feat Point')} spent: {account}")
        if spend == FATAL_SPEND:
            overreach(draft, who)
        feat_points.follow_change(draft, who, attribute)


def overreach(draft: Draft, who: str) -> None:
    draft.warn(f"Spending {FATAL_SPEND} deals {draft.name(who)} a Fatal Wound.")
    draft.reason(wound(draft, who, "fatal"))


def keep_up(draft: Draft, who: str, attribute: str, points: int) -> None:
    """Makes a spend last, so that later actions use it without paying again."""
    if not points:
        return
    draft.put(LASTING_SPENDS, LastingSpend(attribute=attribute, points=points), who)
    restart_lull(draft, who)
    settings = draft.truth.one(SETTINGS)
    known = LastingSpend(attribute=attribute, points=points if settings.tarot else 0)
    if draft.seen_by(who).get(LASTING_SPENDS, who) != known:
        draft.show(who, LASTING_SPENDS, known, who)
        draft.tell(who, f"You keep up your effort in {attribute}.")


def restart_lull(draft: Draft, who: str) -> None:
    """Starts afresh the quiet time after which their fight ends by itself."""
    rest = draft.truth.one(RECOVERY, who)
    if rest.lull:
        draft.put(RECOVERY, rest.but(lull=0), who)
