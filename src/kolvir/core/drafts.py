"""A draft: the ruling that a command writes, reading back its own changes as it goes."""

import hashlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from kolvir.core.acting import cannot_act
from kolvir.core.cast import UNSEEN
from kolvir.core.events import Event
from kolvir.core.facts import ONLY, Facts, Shelf
from kolvir.core.rulings import Call, Change, Ruling, Speech
from kolvir.core.values import V, Value
from kolvir.core.views import EVERYONE, TRUTH, Moment, Now, View, World, audience_view, gm_view

if TYPE_CHECKING:
    from kolvir.core.rulebook import Rulebook

Option = TypeVar("Option", bound=str)
Lines = Callable[[str, int], Sequence[Event]]


class _Undeclared(Value, extra="allow"):
    """A stored fact of a plug-in that does not declare its shelves."""


class Draft:
    def __init__(
        self,
        book: "Rulebook[Any, Any]",
        world: World,
        *,
        seed: str,
        now: Now,
        actor: str = "",
        by_gm: bool = True,
        calls: Mapping[str, str] | None = None,
        shelves: Mapping[str, Shelf[Any]] | None = None,
        lines: Lines = lambda audience, number: (),
    ) -> None:
        self.book = book
        self.actor = actor
        """The character who acts, in a command `By.CHARACTER`."""
        self.by_gm = by_gm
        self.headline = ""
        """The result in one sentence, for the GM."""
        self.held = False
        """It has a warning, and so waits for the GM."""
        self.spoken_line = lines
        """Gives the standing events of one spoken line, from its number in an audience's list."""
        self._moment = Moment.of(now)
        self._before = world
        self._world = dict(world)
        self._seed = seed
        self._gm_calls = calls or {}
        self._touched: dict[tuple[str, str, str], None] = {}
        self._declared = shelves or {}
        self._written: dict[str, Shelf[Any]] = {}
        self._tellings: dict[str, list[str]] = {}
        self._pictures: dict[str, str] = {}
        self._pages: dict[str, str] = {}
        self._speech: list[Speech] = []
        self._retracted: list[int] = []
        self._notes: dict[str, list[str]] = {}
        self._calls: dict[str, Call] = {}
        self._dice: dict[str, Random] = {}

    # Reading

    @property
    def now(self) -> float:
        return self._moment.read()

    @property
    def view(self) -> View:
        """The GM's view, with this draft's changes so far."""
        return gm_view(self._world, self._moment)

    @property
    def truth(self) -> Facts:
        return self._world.get(TRUTH) or Facts()

    def seen_by(self, audience: str) -> Facts:
        return audience_view(self._world, audience, self._moment).facts

    def name(self, who: str) -> str:
        """For the GM's eyes. A telling uses `name_for`."""
        return self.view.name(who)

    def name_for(self, audience: str, who: str, unseen: str = UNSEEN) -> str:
        name = audience_view(self._world, audience, self._moment).name(who)
        return unseen if name == UNSEEN else name

    def cannot_act(self, who: str) -> str | None:
        """Why not, in truth, in words that follow "is"."""
        return cannot_act(self.book, self.view, who)

    def shelf_named(self, name: str) -> Shelf[Any]:
        return self._written.get(name) or self._declared.get(name) or Shelf(name, _Undeclared)

    # The truth, and what is shown

    def put(self, shelf: Shelf[V], value: V | None, key: str = ONLY) -> None:
        """Changes the truth. None removes the fact."""
        self.show(TRUTH, shelf, value, key)

    def show(self, audience: str, shelf: Shelf[V], value: V | None, key: str = ONLY) -> None:
        """Changes one audience's view. What a character is shown covers what everyone is."""
        self._written[shelf.name] = shelf
        self.store(audience, shelf.name, key, None if value is None else value.model_dump_json())

    def publish(self, shelf: Shelf[V], value: V | None, key: str = ONLY) -> None:
        """Changes the truth, and shows it to everyone."""
        self.put(shelf, value, key)
        self.show(EVERYONE, shelf, value, key)

    def confide(self, shelf: Shelf[V], value: V | None, key: str, *, to: Iterable[str]) -> None:
        """Changes the truth, and shows it to these characters only."""
        self.put(shelf, value, key)
        for who in to:
            self.show(who, shelf, value, key)

    def keep_own(self, shelf: Shelf[V], value: V | None, who: str) -> None:
        """Changes the truth about a character, under their id, and shows it to them alone."""
        self.confide(shelf, value, who, to=[who])

    def store(self, holder: str, shelf: str, key: str, json: str | None) -> None:
        """As `show`, for a fact that is JSON already."""
        self._touched[holder, shelf, key] = None
        self._world[holder] = self._world.get(holder, Facts()).changed({(shelf, key): json})

    def stored(self, holder: str, shelf: str, key: str) -> str | None:
        """A holder's own copy as JSON, whatever everyone has been shown."""
        return self._world.get(holder, Facts()).stored(shelf, key)

    def tell(self, audience: str, words: str, picture: str = "", page: str = "") -> None:
        """Adds to an audience's telling. Empty words offer the GM a place for her own.

        A telling has one picture and leads to one page, by its title: the last that it is given.
        """
        self._tellings.setdefault(audience, []).append(words)
        if picture:
            self._pictures[audience] = picture
        if page:
            self._pages[audience] = page

    @property
    def told(self) -> dict[str, str]:
        """Each audience's words so far."""
        return {who: " ".join(filter(None, words)) for who, words in self._tellings.items()}

    def say(self, speech: Speech) -> None:
        """For talk, which is never drafted: the GM can neither reword nor withhold it."""
        self._speech.append(speech)

    def retract(self, events: Iterable[Event]) -> None:
        self._retracted += [event.number for event in events]

    # For the GM alone

    def reason(self, *sentences: str) -> None:
        self._note("reasons", sentences)

    def otherwise(self, *sentences: str) -> None:
        """What would have changed the result."""
        self._note("otherwise", sentences)

    def cue(self, *sentences: str) -> None:
        """Something to narrate, or to bear in mind."""
        self._note("cues", sentences)

    def rolled(self, *sentences: str) -> None:
        self._note("dice", sentences)

    def warn(self, *sentences: str) -> None:
        """Makes even a command that is ruled at once wait for the GM's word."""
        self.held = self.held or bool(sentences)
        self._note("warnings", sentences)

    def caution(self, *sentences: str) -> None:
        """A warning that makes nothing wait, for when the waiting would itself betray a secret."""
        self._note("warnings", sentences)

    @property
    def calls(self) -> tuple[Call, ...]:
        """Those that have been put to the GM so far."""
        return tuple(self._calls.values())

    def call(self, key: str, label: str, advised: Option, options: Mapping[Option, str]) -> Option:
        """The GM's choice among options (value: label), or else the rules' advice."""
        chosen = next((o for o in options if o == self._gm_calls.get(key)), advised)
        self._ask(key, label, "choice", chosen, advised, {str(o): options[o] for o in options})
        return chosen

    def call_flag(self, key: str, label: str, advised: bool) -> bool:
        answers = {"yes": "Yes", "no": "No"}
        return self.call(key, label, "yes" if advised else "no", answers) == "yes"

    def call_number(self, key: str, label: str, advised: int) -> int:
        chosen = int(self._gm_calls.get(key, advised))
        self._ask(key, label, "number", str(chosen), str(advised), {})
        return chosen

    def call_text(self, key: str, label: str, advised: str) -> str:
        chosen = self._gm_calls.get(key, advised)
        self._ask(key, label, "text", chosen, advised, {})
        return chosen

    # Chance

    def dice(self, purpose: str) -> Random:
        """The same rolls however often this command is decided, whatever else is rolled."""
        return self._dice.setdefault(purpose, Random(f"{self._seed}/{purpose}"))

    def new_id(self, purpose: str = "") -> str:
        """An id that counts nothing, so that it betrays nothing."""
        drawn = self.dice(f"id/{purpose}").randbytes(16)
        return hashlib.sha256(drawn).hexdigest()[:12]

    def ruling(self) -> Ruling:
        changes = []
        sound: set[tuple[str, str | None]] = set()
        for holder, shelf, key in self._touched:
            before = self._before.get(holder, Facts()).stored(shelf, key)
            after = self.stored(holder, shelf, key)
            if before != after:
                # `but` checks nothing, and a fact that cannot be read would break pages for good.
                if shelf in self._written and (shelf, after) not in sound:
                    self._world[holder].get(self._written[shelf], key)
                    sound.add((shelf, after))
                changes.append(
                    Change(holder=holder, shelf=shelf, key=key, before=before, after=after)
                )
        return Ruling.model_validate(
            {
                "headline": self.headline,
                "changes": changes,
                "tellings": self.told,
                "pictures": self._pictures,
                "pages": self._pages,
                "speech": self._speech,
                "retracted": self._retracted,
                "calls": self.calls,
                **self._notes,
            }
        )

    def _note(self, kind: str, sentences: tuple[str, ...]) -> None:
        self._notes.setdefault(kind, []).extend(sentences)

    def _ask(
        self,
        key: str,
        label: str,
        kind: Literal["choice", "number", "text"],
        value: str,
        advised: str,
        options: dict[str, str],
    ) -> None:
        self._calls[key] = Call(
            key=key, label=label, kind=kind, value=value, advised=advised, options=options
        )
