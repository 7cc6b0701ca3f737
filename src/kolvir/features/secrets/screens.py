"""Who believes what: the GM's secrets, any character's beliefs, and a player's own."""

from kolvir.base.errors import NotFound
from kolvir.core.beliefs import BELIEFS, HELD, SECRETS, Belief, Held, beliefs_in, held_about
from kolvir.core.cast import CAST
from kolvir.core.indexes import Index
from kolvir.core.listing import listing
from kolvir.core.screens import Context, Query, Screen, holds_any
from kolvir.core.views import Role, View
from kolvir.features.secrets.commands import secrets_in

AT_ONCE = 20

_BY_BELIEVER = Index(HELD, lambda held: [held.who])
_BY_MISTAKEN = Index(HELD, lambda held: [] if held.truth is None else [held.who])


def _heard(view: View, secret: str) -> list[Held]:
    return held_about(view.facts, secret)


def _secrets(view: View, query: Query) -> Context:
    secrets = listing(secrets_in(view), query, AT_ONCE, lambda one: f"{one.topic} {one.truth}")
    counts, wrong = _BY_BELIEVER.counts(view.facts), _BY_MISTAKEN.counts(view.facts)
    believers = {who: name for who, name in view.cast().items() if who in counts}
    return {
        "secrets": secrets,
        "heard": {key: _heard(view, key) for key in secrets.shown},
        "believers": listing(believers, query, AT_ONCE * 2, str, "believers"),
        "counts": counts,
        "wrong": wrong,
    }


def _secret(view: View, query: Query) -> Context:
    key = query.get("secret", "")
    secret = view.facts.get(SECRETS, key)
    if secret is None:
        raise NotFound
    heard = {str(place): held for place, held in enumerate(view.worked_out(_heard, key))}
    beliefs = listing(heard, query, AT_ONCE * 3, lambda held: view.name(held.who))
    return {"key": key, "secret": secret, "beliefs": beliefs, "page_title": secret.topic}


def _beliefs(view: View, query: Query) -> Context:
    who = query.get("who", "")
    member = view.facts.get(CAST, who)
    if member is None:
        raise NotFound
    own = _BY_BELIEVER.under(view.facts, who).items()
    latest_first = dict(sorted(own, key=lambda pair: -pair[1].belief.learned))
    beliefs = listing(latest_first, query, AT_ONCE, lambda held: _words(held.belief))
    return {"who": who, "beliefs": beliefs, "page_title": f"What {member.name} believes"}


def _known(view: View, query: Query) -> Context:
    return {"beliefs": listing(beliefs_in(view.facts), query, AT_ONCE, _words)}


def _words(belief: Belief) -> str:
    return f"{belief.topic} {belief.text} {belief.source}"


SCREENS = (
    Screen("secrets", "Secrets", "secrets/secrets.html", _secrets, in_use=holds_any(SECRETS)),
    Screen("secret", "Secret", "secrets/secret.html", _secret, menu=""),
    Screen("beliefs", "Beliefs", "secrets/beliefs.html", _beliefs, menu=""),
    Screen(
        "known",
        "What you know",
        "secrets/known.html",
        _known,
        (Role.PLAYER,),
        menu="more",
        in_use=holds_any(BELIEFS),
    ),
)
