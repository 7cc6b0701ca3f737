"""Who can take part in something: those who can act, and are in the same Shadow."""

from kolvir.books.rgb.play.queries import AWAY, timers_of
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts
from kolvir.core.time import CLOCKS, place_of
from kolvir.core.views import View
from kolvir.features.talk.scenes import presence_of


def why_apart(view: View, who: str, other: str) -> str | None:
    """For the GM: where each is, if the two are not together."""
    (one, here), (two, there) = (_whereabouts(view.facts, each) for each in (who, other))
    return None if one == two else f"{view.name(who)} is {here}, and {view.name(other)} is {there}."


def _whereabouts(facts: Facts, who: str) -> tuple[str, str]:
    """A key that those who are together share, and the words for it."""
    for key, timer in timers_of(facts, who, *AWAY).items():
        return key, f"on the way to {timer.what}" if timer.kind == "travel" else "out of play"
    return facts.one(CLOCKS, who).place, f"in {place_of(facts, who).name}"


def why_not_take_part(draft: Draft, who: str, beside: str) -> str | None:
    """Why one character cannot take part in what another does."""
    if why := draft.cannot_act(who):
        return f"{draft.name(who)} is {why}."
    return why_apart(draft.view, who, beside)


def takes_part(draft: Draft, who: str, beside: str, *, from_afar: bool = False) -> bool:
    """Warns of any hindrance, and asks the GM. `from_afar` advises overlooking a distance."""
    why = why_not_take_part(draft, who, beside)
    if why is None:
        return True
    draft.warn(why)
    advised = from_afar and not draft.cannot_act(who)
    return draft.call_flag(f"part-{who}", f"{draft.name(who)} takes part anyway", advised)


def wait_if_disguised(draft: Draft) -> None:
    """For a move that would be ruled at once, and would tell others the actor's true name."""
    presence, name = presence_of(draft.truth, draft.actor), draft.name(draft.actor)
    if presence and presence.name != name:
        draft.warn(f"{name} is disguised as {presence.name}. Fights and spells go by true names.")
