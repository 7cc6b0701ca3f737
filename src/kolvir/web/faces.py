"""Faces, colours, Trump cards and paintings of places, on a page.

A face's HTML depends on its name alone, so that seats can share a drawn line. A seat's own
stylesheet then lays over it the portrait or the arms that this seat knows for that name.
"""

import hashlib
from collections.abc import Callable

from kolvir.core.facts import Facts, derived_from
from kolvir.core.pages import LOOKS, Look
from kolvir.core.views import View
from kolvir.features.cast.arms import Arms, Shape, arms_of
from kolvir.features.cast.vistas import vista_of
from kolvir.features.talk.faces import FACE_SOURCES, face_key, faces_in

_PLAIN = Look()


def arms_for(name: str, look: Look = _PLAIN) -> Arms:
    return arms_of(name, look.colours, look.device)


def arms_url(shape: Shape, name: str, look: Look = _PLAIN) -> str:
    return f"/arms/{shape}/{arms_for(name, look).code}.svg"


def vista_url(name: str, look: Look = _PLAIN) -> str:
    return f"/vistas/{vista_of(name, look.colours).code}.svg"


def look_of(view: View, key: str) -> Look:
    return view.facts.get(LOOKS, key) or _PLAIN


def looks_by_name(view: View) -> Callable[[str], Look]:
    faces = faces_in(view.facts)
    return lambda name: faces.get(face_key(name), (name, _PLAIN))[1]


def faces_digest(view: View) -> str:
    """It changes when the view's stylesheet does. Empty if there is no need of one."""
    return _digest(view.facts)


@derived_from(*FACE_SOURCES)
def _digest(facts: Facts) -> str:
    faces = faces_in(facts).items()
    text = "\0".join(f"{key}{one.picture}\0{one.colours}\0{one.device}" for key, (_, one) in faces)
    return text and hashlib.sha256(text.encode()).hexdigest()[:12]
