"""Pages: what is written of each person, Shadow and thing, and who has been shown it.

A character's page is kept under their id, and a place's under its key. An audience knows a page
by having a copy of it, so there is no list of readers to fall out of step.
"""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Annotated, Literal

from pydantic import StringConstraints

from kolvir.base.words import listed
from kolvir.core.cast import CAST, Member
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Shelf
from kolvir.core.indexes import Index
from kolvir.core.names import name_key
from kolvir.core.pictures import Picture
from kolvir.core.shown import Shown, Update
from kolvir.core.time import PLACES, Place
from kolvir.core.values import Prose, V, Value
from kolvir.core.views import EVERYONE, View

TEXT_LIMIT = 100_000

PageKind = Literal["person", "shadow", "thing", "faction", "plot", "handout"]
Markdown = Annotated[str, StringConstraints(strip_whitespace=True, max_length=TEXT_LIMIT), Prose()]


class Page(Value):
    title: str
    kind: PageKind = "thing"
    text: str = ""
    """As the GM wrote it. A seat reads it through `known_pages`, without unknown links."""
    titles: str = ""
    """The line under the title: "Prince of Amber, Warden of Arden"."""
    parents: tuple[str, ...] = ()
    """By name, as all who have the page are told. They may be false."""
    former: tuple[str, ...] = ()
    """Earlier titles, by which links still find it. A copy has those that its reader knew."""
    unseen: tuple[str, ...] = ()
    """In a copy, the other earlier titles. No seat reads them, or finds the page by them."""
    pictures: tuple[Picture, ...] = ()
    """Those within its text."""


class Look(Value):
    """What makes a Trump card. It is known to all who know the page, or the character."""

    picture: Picture = ""
    colours: str = ""
    device: str = ""


def _describe_page(update: Update[Page]) -> Iterator[Shown]:
    if page := update.after:
        born = f"Child of {listed(page.parents)}." if page.parents else ""
        text = " ".join(filter(None, [page.titles, born, page.text]))
        yield Shown(f"The page “{page.title}”{text and ': '}{text}", cumulative=False)
    elif update.before:
        yield Shown(f"They no longer have the page “{update.before.title}”", needed=True)


def _describe_look(update: Update[Look]) -> Iterator[Shown]:
    facts = update.view.facts
    member, page = facts.get(CAST, update.key), facts.get(PAGES, update.key)
    name = member.name if member else page.title if page else "a page"
    look = update.after or Look()
    parts = ", ".join(filter(None, [look.picture and "a picture", look.colours, look.device]))
    yield Shown(f"The card of {name}: {parts or 'no picture or colours'}", cumulative=False)


def _as_drawn(view: View) -> Mapping[str, Page]:
    # Imported here because it reads this shelf.
    from kolvir.core.known_pages import pages_in

    return {key: page for key, page in pages_in(view).items() if view.facts.get(PAGES, key)}


PAGES = Shelf("page", Page, _describe_page, _as_drawn)
LOOKS = Shelf("look", Look, _describe_look)
BY_TITLE = Index(PAGES, lambda page: map(name_key, (page.title, *page.former)))
"""Under the present title and each former one."""


def has_owner(truth: Facts, key: str) -> bool:
    """Whether a page is a character's or a place's, and so takes its title and kind from them."""
    return bool(truth.get(CAST, key) or truth.get(PLACES, key))


def owners_page(page: Page | None, owner: Member | Place) -> Page:
    """A character's or a place's, under their present name. They have one before it is written."""
    kind: PageKind = "person" if isinstance(owner, Member) else "shadow"
    if page is None:
        return _unwritten(owner.name, kind)
    is_current = (page.title, page.kind) == (owner.name, kind)
    return page if is_current else retitled(page, owner.name).but(kind=kind)


@lru_cache(maxsize=4096)
def _unwritten(title: str, kind: PageKind) -> Page:
    return Page(title=title, kind=kind)


def key_for(draft: Draft, name: str, purpose: str) -> str:
    """The id for a new character or place. A page written ahead under that name becomes theirs."""
    truth, wanted = draft.truth, name_key(name)
    for key, page in BY_TITLE.under(truth, wanted).items():
        if name_key(page.title) == wanted and not has_owner(truth, key):
            return key
    return draft.new_id(purpose)


def true_page(draft: Draft, key: str) -> Page:
    """One page of the truth, without the cost of listing them all as `as_written` does."""
    truth = draft.truth
    owner = truth.get(CAST, key) or truth.get(PLACES, key)
    return owners_page(truth.get(PAGES, key), owner) if owner else truth.need(PAGES, key)


def retitled(page: Page, title: str) -> Page:
    if name_key(title) == name_key(page.title):
        return page.but(title=title)
    return page.but(title=title, former=tuple(dict.fromkeys([*page.former, page.title])))


def readers(draft: Draft, key: str) -> list[str]:
    """The audiences that have a copy of a page."""
    return audiences_with(draft, PAGES, key)


def save_page(draft: Draft, key: str, page: Page | None, to: Iterable[str] | None = None) -> None:
    """Changes a page for the GM and its readers. `to` is all who have it from now on."""
    before = readers(draft, key)
    after = list(before if to is None else to)
    after = [EVERYONE] if EVERYONE in after else after
    copies = {one: page and _copy(draft.seen_by(one), key, page) for one in [*before, *after]}
    draft.put(PAGES, page, key)
    for audience, copy in copies.items():
        # One who had it before the table did may know it by more titles.
        has_it = audience in after or (EVERYONE in after and copy != copies[EVERYONE])
        draft.show(audience, PAGES, copy if has_it else None, key)
    spread_look(draft, key)


def _copy(known: Facts, key: str, page: Page) -> Page:
    """An audience's copy. `known` is what they have been shown so far."""
    had, member = known.get(PAGES, key), known.get(CAST, key)
    titles = {name_key(title) for title in ([had.title, *had.former] if had else [])}
    return page.but(
        # A new name may have been kept from them.
        title=member.name if member else page.title,
        former=tuple(title for title in page.former if name_key(title) in titles),
        unseen=tuple(title for title in page.former if name_key(title) not in titles),
    )


def show_page(draft: Draft, key: str, to: Iterable[str]) -> None:
    """Adds to a page's readers, without a word in their story."""
    save_page(draft, key, true_page(draft, key), [*readers(draft, key), *to])


def spread_look(draft: Draft, key: str) -> None:
    """Shows a look to just those who know its character or page. Call it when those change."""
    look = draft.truth.get(LOOKS, key)
    view = draft.view
    knowing = (
        view.shown_to(CAST.name, key) | view.shown_to(PAGES.name, key) if look else frozenset()
    )
    for audience in _among(draft, knowing | view.shown_to(LOOKS.name, key)):
        draft.show(audience, LOOKS, look if audience in knowing else None, key)


def audiences_with(draft: Draft, shelf: Shelf[V], key: str) -> list[str]:
    """Those that have their own copy of a fact."""
    return _among(draft, draft.view.shown_to(shelf.name, key))


def _among(draft: Draft, audiences: frozenset[str]) -> list[str]:
    """Those that still are audiences, with the table first."""
    return [EVERYONE] * (EVERYONE in audiences) + sorted(audiences & draft.truth.all(CAST).keys())
