"""Facts that follow from others: copies of a page, a name or a look, and who is right.

Later rulings may have made more of them, which putting back one ruling's changes does not reach.
"""

from collections.abc import Sequence

from kolvir.core.beliefs import HELD, SECRETS
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.pages import LOOKS, PAGES, audiences_with, owners_page, save_page, spread_look
from kolvir.core.rulings import Change
from kolvir.core.time import PLACES
from kolvir.core.views import TRUTH

COPIED = (CAST.name, PAGES.name, LOOKS.name)
"""The shelves on which an audience has the truth, or nothing."""


def bring_into_step(draft: Draft, changes: Sequence[Change]) -> None:
    """Call it once these changes have been put back."""

    def keys_on(*shelves: str) -> dict[str, None]:
        return dict.fromkeys(one.key for one in changes if one.shelf in shelves)

    for who in keys_on(CAST.name):
        member = draft.truth.get(CAST, who)
        for audience in audiences_with(draft, CAST, who):
            draft.show(audience, CAST, member and member.but(hidden=False), who)
    for key in keys_on(PAGES.name, PLACES.name):
        page, place = draft.truth.get(PAGES, key), draft.truth.get(PLACES, key)
        save_page(draft, key, owners_page(page, place) if page and place else page)
    for key in keys_on(CAST.name, LOOKS.name):
        spread_look(draft, key)
    _judge_beliefs(draft, {(one.shelf, one.key) for one in changes if one.holder == TRUTH})


def _judge_beliefs(draft: Draft, put_back: set[tuple[str, str]]) -> None:
    """Where a belief was put back without its secret, or a secret without a belief about it."""
    for key, held in draft.truth.all(HELD).items():
        secret = draft.truth.get(SECRETS, held.secret)
        if secret and ((HELD.name, key) in put_back) != ((SECRETS.name, held.secret) in put_back):
            text = held.belief.text
            is_right = text == secret.truth
            if not is_right and held.truth is None:
                # Kolvir cannot tell another wording from another truth.
                label = f"{draft.name(held.who)} believes “{text}” Is that true?"
                is_right = draft.call_flag(f"right-{key}", label, False)
            draft.put(HELD, held.but(truth=None if is_right else secret.truth), key)
