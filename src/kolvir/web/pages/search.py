"""The one box that finds anything that a seat can see."""

from collections.abc import Iterator

from kolvir.core.commands import By
from kolvir.core.search import Hit, SearchTerms, matching, ranked
from kolvir.core.values import LINE_LIMIT
from kolvir.table.prompts import prompts_for
from kolvir.table.registry import commands_of
from kolvir.web.page import PLAYING, Context, Page
from kolvir.web.pages.actions import about
from kolvir.web.ui import Query
from kolvir.web.viewer import Viewer

FEW, MANY = 6, 200


def _pages(viewer: Viewer) -> Iterator[Hit]:
    # Imported here because this page is one of them.
    from kolvir.web.pages import pages_for

    return (Hit(page.title, "", page.name) for page in pages_for(viewer).values() if page.menu)


def _actions(viewer: Viewer, terms: SearchTerms) -> Iterator[Hit]:
    """Whether a command can be sent is the dear question, so it is asked last."""
    book, view = viewer.book, viewer.view
    listed = [one for one in commands_of(book).values() if one.listed]
    found = [one for one in listed if terms.is_in(one.label, about(one))]
    for one in sorted(found, key=lambda one: (terms.rank(one.label), one.by is By.CHARACTER)):
        if (view.is_gm and one.by is By.CHARACTER) or prompts_for(book, view, [one.verb()]):
            yield Hit(one.label, about(one), "form", {"_verb": one.verb()})


def _find(viewer: Viewer, query: Query) -> Context:
    typed, only = query.get("q", "")[:LINE_LIMIT], query.get("only", "")
    terms = SearchTerms.typed(typed)
    found = dict(viewer.search(terms))
    # Enter opens the first hit, and among equals these are the likeliest to be meant.
    first = {"Characters": found.pop("Characters")}
    first["Go to"] = matching(_pages(viewer), terms)
    first["Actions"] = _actions(viewer, terms)
    wanted = {heading: hits for heading, hits in (first | found).items() if only in ("", heading)}
    groups = ranked(wanted, terms, MANY if only else FEW)
    return {"typed": typed, "terms": terms, "only": only, "found": groups}


PAGES = (Page("find", "Search", "search.html", _find, PLAYING, key="/", live=False),)
