"""Views: all that a seat may see. This is the one module that builds them."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from kolvir.core.cast import CAST, UNSEEN
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.values import T, V

if TYPE_CHECKING:
    from kolvir.core.commands import Command

TRUTH = "truth"
EVERYONE = "everyone"
"""With the characters' ids, these are the holders of facts. All but the truth are audiences."""

World = Mapping[str, Facts]
"""The facts of each holder."""

_NOTHING = Facts()


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    PROJECTOR = "projector"


class Moment:
    """The wall clock at one moment. It notes a read, since the result then cannot be cached."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self.was_read = False

    @classmethod
    def of(cls, now: "Now") -> "Moment":
        return now if isinstance(now, Moment) else cls(now)

    def read(self) -> float:
        self.was_read = True
        return self._seconds


Now = float | Moment


@dataclass(frozen=True)
class View:
    role: Role
    facts: Facts
    """The truth for the GM. For anyone else, only what they have been shown."""
    _moment: Moment = field(repr=False)
    me: str = ""
    """A player's character."""
    waiting: tuple["Command", ...] = ()
    """What this seat has sent and the GM has yet to rule on. For the GM, everyone's."""
    by_gm: bool = False
    """The GM is acting for this character, and may name anyone in the cast."""
    _world: World = field(default_factory=dict, repr=False)
    _gm: "View | None" = field(default=None, repr=False, compare=False)
    _actors: tuple[str, ...] = field(default=(), repr=False)
    """For the GM: the character who does each of `waiting`, if any."""

    @property
    def now(self) -> float:
        """The wall clock, in seconds since 1970."""
        return self._moment.read()

    def has_come(self, moment: float) -> bool:
        """A page that asks this, and not for `now`, is left alone until the answer changes."""
        return self.now >= moment

    def worked_out(self, work: Callable[..., T], *arguments: Hashable) -> T:
        """`work(view, *arguments)`, which an open page keeps until what it read has changed.

        A panel is drawn again only if the result differs. It is shared, so it must not be changed.
        """
        return work(self, *arguments)

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    def name(self, who: str) -> str:
        member = self.facts.get(CAST, who)
        return member.name if member else UNSEEN

    def cast(self) -> dict[str, str]:
        """The names of the characters in play whom this view knows of, by id, A to Z."""
        return _cast(self.facts).copy()

    def cast_with(self, shelf: Shelf[V]) -> dict[str, str]:
        """Those of the cast for whom this view has a fact on that shelf, such as a sheet."""
        having = self.facts.all(shelf)
        return {who: name for who, name in self.cast().items() if who in having}

    def players(self) -> dict[str, str]:
        """Those of the cast who have a player."""
        return _players(self.facts).copy()

    def is_played(self, who: str) -> bool:
        return self.facts.need(CAST, who).played

    def named(self, name: str) -> str:
        """The id of the character of that name."""
        return {known: who for who, known in self.cast().items()}[name]

    def of(self, audience: str) -> "View":
        """For the GM: what a character, or everyone, sees."""
        if not self.is_gm:
            raise PermissionError("Only the GM's view leads to another.")
        return audience_view(self._world, audience, self._moment)

    def shown_to(self, shelf: str, key: str) -> frozenset[str]:
        """For the GM: the audiences that have a copy of their own of one fact."""
        if not self.is_gm:
            raise PermissionError("Only the GM's view leads to another.")
        having = (who for who, facts in self._world.items() if facts.stored(shelf, key))
        return frozenset(having) - {TRUTH}

    def acting_for(self, who: str) -> "View":
        """For the GM: a character's view, with the whole cast and all that waits of theirs."""
        facts = self.of(who).facts.under(self.facts, CAST)
        sent = zip(self.waiting, self._actors, strict=False)
        waiting = tuple(command for command, actor in sent if actor == who)
        return View(Role.PLAYER, facts, self._moment, who, waiting, by_gm=True, _gm=self)

    def seat_view(self) -> "View":
        """The GM's own view if she is acting for this character, and otherwise this one."""
        return self._gm or self


@derived_from(CAST)
def _cast(facts: Facts) -> dict[str, str]:
    members = [(m.name, who) for who, m in facts.all(CAST).items() if not m.retired]
    return {who: name for name, who in sorted(members, key=lambda m: m[0].casefold())}


@derived_from(CAST)
def _players(facts: Facts) -> dict[str, str]:
    return {who: name for who, name in _cast(facts).items() if facts.need(CAST, who).played}


def gm_view(
    world: World, now: Now, waiting: tuple["Command", ...] = (), actors: tuple[str, ...] = ()
) -> View:
    truth = world.get(TRUTH, _NOTHING)
    return View(Role.GM, truth, Moment.of(now), waiting=waiting, _world=world, _actors=actors)


def bare_view(role: Role, facts: Facts, me: str = "") -> View:
    """A view of facts alone, with no clock and no drafts, for a result that seats share."""
    return View(role, facts, Moment(0), me)


def audience_view(
    world: World, audience: str, now: Now, waiting: tuple["Command", ...] = ()
) -> View:
    """What was shown to everyone, and over it what was shown to this character."""
    if audience == TRUTH:
        raise PermissionError("The truth is not an audience.")
    public, now = world.get(EVERYONE, _NOTHING), Moment.of(now)
    if audience == EVERYONE:
        return View(Role.PROJECTOR, public, now)
    return View(Role.PLAYER, world.get(audience, _NOTHING).over(public), now, audience, waiting)
