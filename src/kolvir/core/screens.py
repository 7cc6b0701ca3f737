"""Screens with templates of their own, and the demo that shows a rulebook off."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from kolvir.core.commands import Command
from kolvir.core.facts import Shelf, derived_from
from kolvir.core.sheets import Sheet
from kolvir.core.values import Value
from kolvir.core.views import Role, View

Query = Mapping[str, str]
Context = Mapping[str, object]


@dataclass(frozen=True)
class Screen:
    name: str
    """In its address."""
    title: str
    template: str
    """A Jinja file, such as `rgb/desk.html`, under the book's `templates` folder."""
    context: Callable[[View, Query], Context] = lambda view, query: {}
    """The template's variables, from the view and from what a preview form holds so far.

    A `page_title` among them takes the place of the title.
    """
    roles: Collection[Role] = (Role.GM,)
    home: bool = False
    """Part of the seat's first page, instead of a page of its own."""
    takes_words: bool = False
    """It asks a player what they try, so the shared box below it takes only notes."""
    shown: Callable[[View], bool] = lambda view: True
    menu: Literal["main", "more", ""] = "main"
    """Where a page of its own is listed, if anywhere."""
    key: str = ""
    """The GM's keyboard shortcut to that page."""
    passing: bool = False
    """Once a form on that page is sent, the seat goes back to where it came from."""
    asks: Collection[str] | None = None
    """The verbs whose `asked` prompts it draws, or None for all of its book's or feature's.

    While one is asked, a player has this screen just above their box instead of a tap away.
    """
    pinned: bool = False
    """It stays above a player's box for as long as it is shown, asked or not."""
    live: bool = True
    """Otherwise that page stays as it was opened, as an editor must."""
    in_use: Callable[[View], bool] | None = None
    """Until it is true, a `main` page is listed under More, and a `more` page nowhere."""


def holds_any(*shelves: Shelf[Any]) -> Callable[[View], bool]:
    """For `in_use`: whether a view has anything on these shelves."""
    has_any = derived_from(*shelves)(lambda facts: any(facts.each()))
    return lambda view: has_any(view.facts)


@dataclass(frozen=True)
class Step:
    """A command from a character's player, or with no actor from the GM."""

    command: Command
    actor: str = ""
    accepted: bool = False
    """A player's draft is accepted too, and not left waiting."""
    opens: bool = False
    """The story opens here: what came before counts as read."""


@dataclass(frozen=True)
class Demo:
    title: str
    players: Sequence[Sheet]
    npcs: Sequence[Sheet]
    hidden: Sequence[Sheet]
    opening: Callable[[Callable[[], View]], Iterator[Step]]
    """Sets the first scene, looking at the GM's view as it goes.

    The GM's drafts are accepted. A player's are left waiting, as her first ruling.
    """
    guide: Sequence[str]
    """What to try, a step to a sentence or two."""
    settings: Value | None = None
    """Where the usual ones would not show the book at its best."""
