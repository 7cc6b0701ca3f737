"""Who believes what: the GM's secrets, any character's beliefs, and a player's own."""

from kolvir.core.beliefs import beliefs_in, held_in
from kolvir.core.cast import CAST
from kolvir.core.views import Role
from kolvir.features.secrets.commands import secrets_in
from kolvir.web.page import Context, Page
from kolvir.web.ui import Query
from kolvir.web.viewer import NotFound, Viewer


def _secrets(viewer: Viewer, query: Query) -> Context:
    view = viewer.view
    beliefs = held_in(view.facts).values()
    secrets = [
        (key, secret, [held for held in beliefs if held.secret == key])
        for key, secret in secrets_in(view).items()
    ]
    believers = [
        (who, name, [held for held in beliefs if held.who == who])
        for who, name in view.cast().items()
    ]
    return {"secrets": secrets, "believers": [one for one in believers if one[2]]}


def _secret(viewer: Viewer, query: Query) -> Context:
    key = query.get("secret", "")
    secret = secrets_in(viewer.view).get(key)
    if secret is None:
        raise NotFound
    beliefs = [held for held in held_in(viewer.view.facts).values() if held.secret == key]
    return {"key": key, "secret": secret, "beliefs": beliefs, "heading": secret.topic}


def _beliefs(viewer: Viewer, query: Query) -> Context:
    who = query.get("who", "")
    member = viewer.view.facts.get(CAST, who)
    if member is None:
        raise NotFound
    beliefs = {key: held for key, held in held_in(viewer.view.facts).items() if held.who == who}
    return {"who": who, "beliefs": beliefs, "heading": f"What {member.name} believes"}


def _known(viewer: Viewer, query: Query) -> Context:
    return {"beliefs": beliefs_in(viewer.view.facts)}


PAGES = (
    Page("secrets", "Secrets and beliefs", "secrets.html", _secrets, menu="more"),
    Page("secret", "Secret", "secret.html", _secret),
    Page("beliefs", "Beliefs", "beliefs.html", _beliefs),
    Page("known", "What you know", "known.html", _known, (Role.PLAYER,), menu="more"),
)
