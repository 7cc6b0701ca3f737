"""The page that takes a file or pasted text."""

from dataclasses import replace

from kolvir.web.kit import Query
from kolvir.web.look import Look
from kolvir.web.page import Context
from kolvir.web.pages.sheets import BUILDER, owner


def _load(look: Look, query: Query) -> Context:
    return {"who": owner(look, query), "text": query.get("text", ""), "read": []}


LOAD = replace(
    BUILDER, name="load", title="Load sheets", template="load.html", context=_load, live=False
)
PAGES = (LOAD,)
