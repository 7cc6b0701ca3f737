"""Who is told of what happens, so that a hidden character stays hidden."""

from kolvir.base.words import capitalised, quoted
from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.views import EVERYONE


def onlookers(draft: Draft, *involved: str) -> list[str]:
    """The audiences that know of all these characters."""
    cast = draft.truth.all(CAST)
    hidden = [who for who in involved if who and cast[who].hidden]
    if not hidden:
        return [EVERYONE]
    return [other for other in cast if all(draft.seen_by(other).get(CAST, h) for h in hidden)]


def announce(draft: Draft, words: str, *involved: str) -> None:
    """Tells everyone who knows of all those involved."""
    for audience in onlookers(draft, *involved):
        tell_player(draft, audience, words)


def tell_player(draft: Draft, audience: str, words: str) -> None:
    """Tells any audience but an NPC, whose words would only lengthen the GM's draft."""
    if audience == EVERYONE or draft.view.is_played(audience):
        draft.tell(audience, words)


def narrate(draft: Draft, attacker: str, victim: str, words: str) -> None:
    """Tells the onlookers, and a victim who cannot see the attacker. Fills {a} and {v}."""
    knowing = onlookers(draft, attacker, victim)
    announce(draft, words.format(a=draft.name(attacker), v=draft.name(victim)), attacker, victim)
    for who in (attacker, victim):
        if knowing != [EVERYONE] and who not in knowing:
            told = words.format(a=draft.name_for(who, attacker), v=draft.name_for(who, victim))
            tell_player(draft, who, capitalised(told))


def then_quoted(words: str) -> str:
    """Typed words as a sentence of their own, to follow another."""
    return f" {quoted(words)}" if words else ""
