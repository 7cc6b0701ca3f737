"""What a form holds so far, while it is being filled in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

Word = TypeVar("Word", bound=str)


@dataclass(frozen=True)
class Entered:
    """Anything that is not one of a form's own choices counts as not entered."""

    query: Mapping[str, str]

    @classmethod
    def into(cls, query: Mapping[str, str], verb: str, actor: str) -> "Entered":
        """The query, if it comes from that command's form for that character."""
        own = (query.get("_path"), query.get("_actor", "")) == (f"do/{verb}", actor)
        return cls(query if own else {})

    def text(self, name: str) -> str:
        return self.query.get(name, "").strip()

    def flag(self, name: str) -> bool:
        return self.text(name) == "yes"

    def one(self, name: str, choices: Iterable[Word], usual: Word) -> Word:
        return next((choice for choice in choices if choice == self.text(name)), usual)

    def number(self, name: str, least: int, most: int) -> int:
        return int(self.one(name, map(str, range(least, most + 1)), "0"))

    def several(self, name: str, choices: Iterable[Word]) -> tuple[Word, ...]:
        every = getattr(self.query, "getlist", None)
        ticked = every(name) if every else [self.text(name)]
        return tuple(choice for choice in choices if choice in ticked)
