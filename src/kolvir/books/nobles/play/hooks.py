"""What the book does when a sheet is changed or saved, or the settings change."""

from collections.abc import Iterator

from kolvir.base.words import counted
from kolvir.books.nobles.play import feat_points
from kolvir.books.nobles.play.character import nobles
from kolvir.books.nobles.play.shelves import FELT, PILES, SPENT
from kolvir.books.nobles.rules import pools
from kolvir.books.nobles.settings import SETTINGS
from kolvir.books.nobles.sheet import SHEETS, Noble
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.time import CLOCKS
from kolvir.core.views import View


def needs_granting(before: Noble, after: Noble, in_play: bool) -> Iterator[str]:
    """A first sheet may take whatever the rules price."""
    for gift in after.gifts:
        special = gift.price is not None or gift.trivial or gift.adjustment
        if special and gift not in before.gifts:
            yield f"It sets its own price of {gift.cost} on {gift.name}."
    if not in_play:
        return
    if (before.prince, before.creature) != (after.prince, after.creature):
        yield "It changes whether they are a Prince or a creature, and so their limits."
    for pillar, level in after.pillar_levels.items():
        if level and not before.pillar_levels.get(pillar):
            yield f"It takes a first level of {pillar}, which only an initiate can have."
    if before.feat_points != after.feat_points:
        sizes = pools.bought_pools(after)
        for name, size in pools.bought_pools(before).items():
            if sizes.get(name, 0) < size:
                yield f"It takes {counted(size - sizes.get(name, 0), 'Feat Point')} out of {name}."
    for limitation in after.limitations:
        if limitation not in before.limitations:
            points = counted(limitation.points, "Feat Point")
            yield f"It claims {points} for the Limitation “{limitation.name}”."
    kept = {limitation.name for limitation in after.limitations}
    for limitation in before.limitations:
        if limitation.name not in kept:
            yield f"It drops the Limitation “{limitation.name}”."


def sheet_saved(draft: Draft, who: str, before: Noble | None, told: bool) -> None:
    if before:
        _keep_pools(draft, who, before, told)
    if told and before != draft.truth.get(SHEETS, who):
        feat_points.show_pools(draft, who)


def _keep_pools(draft: Draft, who: str, before: Noble, told: bool) -> None:
    """After an edit in play that lists no pool anew, the pools stay with their Attributes."""
    true, known = draft.truth.need(SHEETS, who), draft.seen_by(who).get(SHEETS, who)
    in_play = draft.truth.get(SPENT, who) or draft.truth.get(CLOCKS, who)
    if not in_play or true.feat_points != before.feat_points:
        return
    kept = pools.with_pools_of(before, true)
    if kept != true:
        draft.put(SHEETS, kept, who)
        draft.reason("The Feat Points stay where they were, and the sheet lists them.")
        if told and known and (known.pillars, known.ways) == (true.pillars, true.ways):
            known_before = before.but(feat_points=known.feat_points)
            draft.show(who, SHEETS, pools.with_pools_of(known_before, known), who)


def _shown_under_old_settings(view: View, who: str) -> bool:
    """For the GM: whether the settings have changed since a character was shown their pools."""
    settings, seen = view.facts.one(SETTINGS), view.of(who).facts
    felt = view.facts.get(FELT, who) or seen.one(FELT, who)
    numbered = set(felt.words) if settings.pools_in_numbers else set()
    dealt = view.facts.get(PILES, who) is not None
    return seen.get(SHEETS, who) is not None and (
        set(felt.left) != numbered or dealt != settings.tarot
    )


class Refresh(Command, verb="refresh"):
    """Follows a change of settings: deals or clears the piles, and shows or hides the numbers."""

    label = "Update what players see of their Feat Points"
    reveals = True
    listed = False

    def decide(self, draft: Draft) -> None:
        for who in nobles(draft.view):
            feat_points.show_pools(draft, who)
        draft.headline = "Everyone sees their pools as the settings now ask."


def due(view: View) -> list[Command]:
    return [Refresh()] if any(_shown_under_old_settings(view, who) for who in nobles(view)) else []
