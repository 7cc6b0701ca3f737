"""What a form holds so far, while it is being filled in."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar
from urllib.parse import parse_qs

Word = TypeVar("Word", bound=str)


class _Fields(dict[str, str]):
    """Reads as a query does."""

    def __init__(self, fields: Mapping[str, list[str]]) -> None:
        super().__init__({name: words[-1] for name, words in fields.items()})
        self.getlist = lambda name: fields.get(name, [])


@dataclass(frozen=True)
class Entered:
    """Anything that is not one of a form's own choices counts as not entered."""

    query: Mapping[str, str]

    @classmethod
    def into(cls, query: Mapping[str, str], verb: str, actor: str) -> "Entered":
        """What that command's form for that character holds.

        One form is the query itself. Each other that is being filled in is an `_also` in it.
        """
        others = [_Fields(parse_qs(also)) for also in cls(query).every("_also")]
        for fields in (query, *others):
            if (fields.get("_path"), fields.get("_actor", "")) == (f"do/{verb}", actor):
                return cls(fields)
        return cls({})

    def text(self, name: str) -> str:
        return self.query.get(name, "").strip()

    def flag(self, name: str) -> bool:
        return self.text(name) == "yes"

    def one(self, name: str, choices: Iterable[Word], usual: Word) -> Word:
        return next((choice for choice in choices if choice == self.text(name)), usual)

    def number(self, name: str, least: int, most: int) -> int:
        return int(self.one(name, map(str, range(least, most + 1)), "0"))

    def every(self, name: str) -> list[str]:
        getlist = getattr(self.query, "getlist", None)
        return list(getlist(name)) if getlist else [self.text(name)]

    def several(self, name: str, choices: Iterable[Word]) -> tuple[Word, ...]:
        return tuple(choice for choice in choices if choice in self.every(name))
