"""The names that characters are seen under, so that a disguise holds in an action too."""

from kolvir.books.nobles.play.character import nobles
from kolvir.core.drafts import Draft
from kolvir.core.names import name_key
from kolvir.core.views import View
from kolvir.features.talk.scenes import presence_of, scene_with


def seen_as(draft: Draft, audience: str, who: str) -> str:
    """Empty for one who is unseen, or whom that audience does not know."""
    if presence := presence_of(draft.truth, who):
        if presence.unseen:
            return ""
        if presence.name != draft.name(who):
            return presence.name
    return draft.name_for(audience, who, "")


def impostor(view: View, who: str, other: str) -> str:
    """For the GM: anyone else whom a character sees under the other's name."""
    name = name_key(view.name(other))
    named = (key for key, seen in names_known(view, who).items() if name_key(seen) == name)
    return next((key for key in named if key != other), "")


def names_known(view: View, who: str) -> dict[str, str]:
    """For the GM: the others as one character would name them. A mask hides its namesake."""
    cast, found = nobles(view), scene_with(view.facts, who)
    present = found[1].present if found else ()
    seen = {one.who: one.name for one in present if not one.unseen}
    worn = set(map(name_key, seen.values()))
    known = {k: name for k, name in view.of(who).cast().items() if name_key(name) not in worn}
    return {other: name for other, name in (known | seen).items() if other in cast and other != who}
