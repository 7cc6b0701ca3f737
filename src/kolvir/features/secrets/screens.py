"""Who believes what: the GM's secrets, any character's beliefs, and a player's own."""

from kolvir.base.errors import NotFound
from kolvir.core.beliefs import beliefs_in, held_in
from kolvir.core.cast import CAST
from kolvir.core.screens import Context, Query, Screen
from kolvir.core.views import Role, View
from kolvir.features.secrets.commands import secrets_in


def _secrets(view: View, query: Query) -> Context:
    beliefs = held_in(view.facts).values()
    believers = [
        (who, name, [held for held in beliefs if held.who == who])
        for who, name in view.cast().items()
    ]
    return {
        "secrets": secrets_in(view),
        "held": beliefs,
        "believers": [one for one in believers if one[2]],
    }


def _secret(view: View, query: Query) -> Context:
    key = query.get("secret", "")
    secret = secrets_in(view).get(key)
    if secret is None:
        raise NotFound
    beliefs = [held for held in held_in(view.facts).values() if held.secret == key]
    return {"key": key, "secret": secret, "beliefs": beliefs, "page_title": secret.topic}


def _beliefs(view: View, query: Query) -> Context:
    who = query.get("who", "")
    member = view.facts.get(CAST, who)
    if member is None:
        raise NotFound
    beliefs = {key: held for key, held in held_in(view.facts).items() if held.who == who}
    return {"who": who, "beliefs": beliefs, "page_title": f"What {member.name} believes"}


def _known(view: View, query: Query) -> Context:
    return {"beliefs": beliefs_in(view.facts)}


SCREENS = (
    Screen("secrets", "Secrets", "secrets/secrets.html", _secrets),
    Screen("secret", "Secret", "secrets/secret.html", _secret, menu=""),
    Screen("beliefs", "Beliefs", "secrets/beliefs.html", _beliefs, menu=""),
    Screen("known", "What you know", "secrets/known.html", _known, (Role.PLAYER,), menu="more"),
)
