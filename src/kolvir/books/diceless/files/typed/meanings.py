"""A clause of a sheet, and the things that it may mean."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from kolvir.base.words import counted
from kolvir.books.diceless.files.typed.markup import PlainLine
from kolvir.books.diceless.files.typed.terms import power_named
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, Attribute, ordinal, stuff_words

LISTS = ("powers", "items", "shadows", "allies", "contributions")
"""The fields of a sheet that list what was bought or given."""
KINDS = dict(zip(LISTS, ("Power", "Item", "Shadow", "Ally", "Contribution"), strict=True))
KINDS |= {"part": "Part of the item above", "unread": "Not understood", "budget": "Points to spend"}


@dataclass(frozen=True)
class Meaning:
    """One thing that a clause may say: an attribute's value, a purchase, a total, story."""

    kind: str
    """One of `ATTRIBUTES` or `KINDS`, or name, player, stuff, total, story or nothing."""
    name: str = ""
    points: int | None = None
    attribute: Attribute | None = None
    budget: int | None = None

    @property
    def key(self) -> str:
        parts = (self.kind, self.points, self.attribute, self.budget)
        return ":".join(str(part) for part in parts if part is not None)

    @property
    def label(self) -> str:
        return KINDS.get(self.kind, self.kind.title())

    def cost(self, settings: Settings) -> int:
        if self.kind == "contributions":
            return -abs(settings.contribution if self.points is None else self.points)
        if self.kind == "powers" and self.points is None and (power := power_named(self.name)):
            return settings.prices.of(power)
        if self.attribute:
            return settings.cost(self.attribute)
        points = (self.points or 0) if self.kind in LISTS else 0
        return abs(points) if self.kind == "powers" else points

    def __str__(self) -> str:
        if self.kind == "stuff":
            return f"{stuff_words(self.points or 0)} Stuff"
        if self.kind in ("nothing", "story") and self.name:
            return self.name
        said = self._details()
        if self.budget is not None and self.kind != "budget":
            said.append(f"{self.budget} to spend")
        return f"{self.label}: {', '.join(filter(None, said))}".removesuffix(": ")

    def _details(self) -> list[str]:
        if held := self.attribute:
            points = counted(held.points, "point") if held.points else ""
            return [points, ordinal(held.rank)] if held.rank else [points or held.level]
        if self.points is None and self.kind in LISTS:
            return [self.name, "at the usual price" if self.cost(Settings()) else "no cost"]
        if self.points is None:
            return [self.name]
        if self.kind == "contributions":
            return [self.name, f"{counted(abs(self.points), 'point')} back"]
        return [self.name, counted(self.points, "point")]


STORY, NOTHING, PART = Meaning("story"), Meaning("nothing"), Meaning("part")


@dataclass(eq=False)
class Clause:
    """A line, or as much of one as says one thing."""

    line: PlainLine
    key: str
    text: str
    section: str
    options: list[Meaning]
    """The first is the one that is taken."""
    question: str
    name: str
    points: int | None
    """The name and the cost that it would have as a purchase."""
    remark: bool = False
    """Whether it also has words to keep in the notes."""
    answered: bool = False
    parts: list["Clause"] = field(default_factory=list)

    @property
    def meaning(self) -> Meaning:
        return self.options[0]

    def take(self, meaning: Meaning, question: str = "") -> None:
        self.options = [meaning, *(other for other in self.options if other.key != meaning.key)]
        self.question = question

    def answer(self, answers: Mapping[str, str]) -> None:
        key = answers.get(self.key)
        if key and (meaning := next((each for each in self.choices() if each.key == key), None)):
            self.take(meaning, self.question)
            self.answered = True

    def choices(self) -> Iterator[Meaning]:
        """Every meaning that a person may give this clause. The same one may come twice."""
        yield from (option for option in self.options if option.kind != "unread")
        name, points, size = self.name, self.points, self.points and abs(self.points)
        if name:
            yield from (Meaning("name", name), Meaning("powers", power_named(name) or name, size))
            yield from (Meaning(kind, name, points) for kind in LISTS[1:])
        values = (option.attribute for option in self.options if option.attribute)
        if held := max(values, key=str, default=Attribute(points=size) if size else None):
            yield from (Meaning(kind, attribute=held) for kind in ATTRIBUTES)
        if size:
            yield from (Meaning("stuff", points=size), Meaning("stuff", points=-size))
            yield from (Meaning("total", points=size), Meaning("budget", points=size, budget=size))
        yield from (PART, STORY, NOTHING)
