"""The list of pages, a page as its reader has it, and the GM's editor."""

from collections import Counter
from typing import NamedTuple

from kolvir.base.errors import NotFound
from kolvir.core.beliefs import Belief, Held
from kolvir.core.cast import CAST
from kolvir.core.known_pages import (
    NOTES,
    Note,
    as_written,
    backlinks,
    by_links,
    key_titled,
    page_in,
)
from kolvir.core.listing import listing
from kolvir.core.pages import LOOKS, PAGES, Page, PageKind, has_owner
from kolvir.core.screens import Context, Query, Screen, holds_any
from kolvir.core.views import EVERYONE, Role, View
from kolvir.features.pages.family import (
    PASSAGES,
    knows_any_parents,
    lies_in,
    parents_of,
    passages_held,
    relatives,
    trees,
)
from kolvir.features.pages.folders.secret_parts import uncommented
from kolvir.features.pages.parents import as_line
from kolvir.features.pages.prose import passages, plain_text
from kolvir.features.pages.writing import GM_TEXTS, Written

KINDS: dict[PageKind, str] = {
    "person": "People",
    "shadow": "Shadows",
    "thing": "Things",
    "faction": "Factions",
    "plot": "Plots",
    "handout": "Handouts",
}
AT_ONCE = 60
_GM_TEXTS_BY_LINK = by_links(GM_TEXTS)
_holds_writing = holds_any(PAGES, NOTES)


class Told(NamedTuple):
    """For the GM: one passage, and each belief in it by its key."""

    belief: Belief
    truth: str | None
    believers: dict[str, str]


def known_to(view: View, key: str, among: dict[str, str] | None = None) -> dict[str, str]:
    """For the GM: the names of those who have a page, by audience. By default, of all the cast."""
    if view.of(EVERYONE).facts.stored(PAGES.name, key):
        return {EVERYONE: "everyone"}
    if among is not None:
        return {
            who: name for who, name in among.items() if view.of(who).facts.stored(PAGES.name, key)
        }
    having = view.shown_to(PAGES.name, key)
    return {who: name for who, name in view.cast().items() if who in having}


def _index(view: View, query: Query) -> Context:
    pages, kind = as_written(view.facts), query.get("kind", "")
    wanted = {key: page for key, page in pages.items() if page.kind == kind} if kind else pages
    found = listing(wanted, query, AT_ONCE, lambda page: f"{page.title} {page.titles}")
    counts, seated = Counter([page.kind for page in pages.values()]), view.players()
    return {
        "found": found,
        "kinds": {one: f"{label} {counts[one]}" for one, label in KINDS.items() if counts[one]},
        "kind": kind,
        "is_long": len(pages) > AT_ONCE / 4,
        "readers": {key: known_to(view, key, seated) for key in found.shown} if view.is_gm else {},
    }


def _asked_for(view: View, query: Query) -> tuple[str, Page]:
    key = query.get("key") or key_titled(view.facts, query.get("title", ""))
    page = page_in(view, key)
    if page is None:
        raise NotFound
    return key, page


def about(view: View, key: str) -> Context:
    """What is written of one page's subject, as this view has it."""
    latest_first = sorted(PASSAGES.under(view.facts, key).items(), key=lambda p: -p[1].learned)
    heard = dict(reversed(latest_first))
    parents = relatives(view, parents_of(view, key))
    return {"page": page_in(view, key), "heard": heard, "parents": parents}


def _page(view: View, query: Query) -> Context:
    key, page = _asked_for(view, query)
    linking = {k: one.title for k, one in backlinks(view, key, _GM_TEXTS_BY_LINK).items()}
    return {
        "key": key,
        "written": about(view, key),
        "page": page,
        **(_for_the_gm(view, key, page) if view.is_gm else {}),
        "page_title": page.title,
        "look": view.facts.one(LOOKS, key),
        "is_character": view.facts.get(CAST, key) is not None,
        "backlinks": listing(linking, query, AT_ONCE, str),
        "note": view.facts.get(NOTES, key) or Note(title="", kind=page.kind, text=""),
    }


def _told_page(view: View, query: Query) -> Context:
    try:
        return _page(view, query)
    except NotFound:
        return {"key": ""}


def _for_the_gm(view: View, key: str, page: Page) -> Context:
    own, told = view.facts.get(GM_TEXTS, key), view.worked_out(_told, key)
    hearers = {one.belief.text: list(one.believers.values()) for one in told}
    written = passages(own.text) if own else []
    return {
        "own": [
            (text, is_heading, hearers.get(plain_text(uncommented(text)), []))
            for text, is_heading in written
        ],
        "told": told,
        "said": relatives(view, page.parents),
        "true_parents": as_line(parents_of(view, key)),
        "players": view.players(),
        "readers": known_to(view, key),
        "is_written": view.facts.get(PAGES, key) is not None,
    }


def _told(view: View, key: str) -> list[Told]:
    versions: dict[tuple[str, str | None], dict[str, Held]] = {}
    for record, held in reversed(passages_held(view.facts).items()):
        if held.belief.passage and held.belief.passage.page == key:
            versions.setdefault((held.belief.text, held.truth), {})[record] = held
    return [
        Told(
            next(iter(same.values())).belief, truth, {k: view.name(h.who) for k, h in same.items()}
        )
        for (_, truth), same in versions.items()
    ]


def _editor(view: View, query: Query) -> Context:
    key, facts = query.get("key", ""), view.facts
    seen = Written.of(_asked_for(view, query)[1], facts, key) if key else Written()
    values = dict(seen)
    if not key:
        values |= {"title": query.get("title", ""), "kind": query.get("kind") or seen.kind}
    elif (member := facts.get(CAST, key)) and not member.hidden:
        values["known_to"] = (EVERYONE,)
    is_new = facts.get(PAGES, key) is None
    parents = {"parents": seen.parents, "true_parents": seen.true_parents}
    return {
        "page_title": f"Edit “{seen.title}”" if key else "A new page",
        "key": key,
        "values": values,
        "fixed": {"page": key, "seen": seen}
        | ({"title": seen.title, "kind": seen.kind} if has_owner(facts, key) else {})
        | ({} if not key or seen.kind == "person" else parents)
        | ({} if is_new else {"known_to": None}),
        "readers": {} if is_new else known_to(view, key),
    }


def _family(view: View, query: Query) -> Context:
    lies = view.worked_out(lies_in) if view.is_gm else {}
    return {"trees": view.worked_out(trees, frozenset(lies)), "lies": lies}


def _has_pages(view: View) -> bool:
    """A passage or a note is a page too. A character's or a place's does not count unwritten."""
    return _holds_writing(view) or bool(view.facts.derived(PASSAGES))


def _has_kin(view: View) -> bool:
    return view.is_gm or knows_any_parents(view)


_ALL = tuple(Role)
SCREENS = (
    Screen("pages", "Pages", "pages/index.html", _index, _ALL, key="p", in_use=_has_pages),
    Screen("page", "Page", "pages/page.html", _page, _ALL, menu=""),
    Screen("told-page", "Page", "pages/told.html", _told_page, _ALL, menu=""),
    Screen(
        "family", "Family tree", "pages/family.html", _family, _ALL, menu="more", in_use=_has_kin
    ),
    Screen("edit-page", "Edit a page", "pages/editor.html", _editor, menu="", live=False),
)
