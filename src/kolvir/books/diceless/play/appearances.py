"""The names that fighters are seen under, so that a disguise holds in a fight."""

from typing import Annotated

from kolvir.books.diceless.play.condition import BORROWED, body_of, mind_of
from kolvir.books.diceless.play.shelves import BOUTS, STRANGER, Duel, duel_of, name_of
from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.names import name_key
from kolvir.core.values import Pick
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.speech import known_as


def _guise(draft: Draft, who: str) -> str | None:
    """The name worn in their scene: empty if it is their own, and None if they are in none."""
    if not (presence := scenes.presence_of(draft.truth, who)):
        return None
    return UNSEEN if presence.unseen else "" if presence.name == draft.name(who) else presence.name


def with_guises(draft: Draft, duel: Duel, was: Duel | None) -> Duel:
    """A fighter keeps the disguise in which they joined, even past its scene, until unmasked."""
    kept, guises = dict(was.guises if was else ()), []
    for who in duel.members:
        worn = _guise(draft, who)
        if was and who in was.members:
            worn = "" if worn == "" else kept.get(who)
        elif worn and duel.by_trump:
            draft.warn(
                f"A Trump shows the true face of {draft.name(who)}, who is seen as “{worn}”."
            )
            worn = ""
        if worn:
            guises.append((who, worn))
    return duel.but(guises=tuple(guises))


def seen_as(draft: Draft, audience: str, who: str) -> str:
    if audience not in (who, mind_of(draft.truth, who)):
        found = duel_of(draft.truth, who)
        if worn := dict(found[1].guises).get(who) if found else _guise(draft, who):
            return worn
    name = draft.name_for(audience, who)
    return known_as(draft, audience, who) if name == UNSEEN else name


def id_for(view: View, name: str) -> str:
    """Whom a seat takes the wearer of a name to be. The true id would give a disguise away."""
    known = (who for who, own in view.cast().items() if name_key(own) == name_key(name))
    return next((who for who in known if who != view.me), STRANGER + name)


def targets(view: View) -> dict[str, str]:
    """Whom a character can go for: anyone they know of or see, but the body that they are in."""
    body, bout = view.facts.get(BORROWED), view.facts.get(BOUTS)
    seen = [] if view.by_gm else [id_for(view, name) for name in scenes.company(view).values()]
    seen += [bout.rival] if bout and bout.rival.startswith(STRANGER) else []
    named = (view.cast() | {who: name_of(view, who) for who in seen}).items()
    return {who: name for who, name in named if who != view.me and not (body and name == body.name)}


Target = Annotated[str, Pick(targets)]


def meant(draft: Draft, target: str) -> str:
    """Who is truly there: a blow lands on whoever wears the name that it was aimed at."""
    own, body = draft.view.of(draft.actor), body_of(draft.truth, draft.actor)
    bout, fight = own.facts.get(BOUTS), duel_of(draft.truth, body)
    if bout and fight and bout.rival == target:
        return fight[1].sides[1 - fight[1].side_of(body)].who
    is_known, name = draft.truth.get(CAST, target), name_of(own, target)
    if is_known and draft.by_gm:
        return target
    here = scenes.scene_with(draft.truth, draft.actor)
    for one in here[1].without(draft.actor).present if here else ():
        if not one.unseen and name_key(one.name) == name_key(name):
            return one.who
    if not is_known:
        raise Impossible(f"{name} is no longer there.")
    if (worn := seen_as(draft, draft.actor, target)) != name:
        draft.warn(f"{name} is seen only as “{worn}”, and this gives away who that is.")
    return target
