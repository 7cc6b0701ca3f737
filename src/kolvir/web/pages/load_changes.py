"""What saving loaded sheets would change in the cast, for `load-changes.html`."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kolvir.core.sheets import Sheet
from kolvir.features.cast.load_sheets import HANDLINGS, Match, digest_of, match_with, matches
from kolvir.web.viewer import Viewer


@dataclass(frozen=True)
class LoadChanges:
    matches: Sequence[Match] = ()
    new: int = 0
    """How many of the sheets are for nobody in the cast."""
    hidden_fields: dict[str, str] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)


def load_changes(viewer: Viewer, who: str, sheets: Sequence[Sheet]) -> LoadChanges:
    """`who` is the character that the one sheet is for, or "" to match the sheets by name."""
    book, view = viewer.book, viewer.view
    if not view.is_gm:
        return LoadChanges()
    if who:
        match = match_with(book, view, who, sheets[0])
        seen = {"seen": match.base.model_dump_json()} if match.base else {}
        return LoadChanges([match], 0, {"from_file": "yes", **seen})
    found = matches(book, view, sheets)
    known = [match for row in found for match in row]
    choices = {str(word): label for word, label in HANDLINGS.items()} if known else {}
    return LoadChanges(known, found.count([]), {"previewed": digest_of(found)}, choices)
