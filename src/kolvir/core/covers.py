"""What can be known of a rulebook without loading it, which takes longer than most commands."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from kolvir.core.fields import FieldSpec
    from kolvir.core.rulebook import AnyBook

OptionKind = Literal["word", "words", "flag", "switch"]
"""A switch is a flag that is not off by default, and so has a `--no-` form too."""


class Cover(NamedTuple):
    """A book's package may give one as `COVER`. It must equal `Cover.of(BOOK)`."""

    title: str
    keys: Sequence[str]
    duel_options: Mapping[str, OptionKind]
    tools: Mapping[str, str]
    """The first paragraph of each tool's docstring, by its command's name."""
    ticks: Sequence[str] = ()

    @classmethod
    def of(cls, book: "AnyBook") -> "Cover":
        from kolvir.core.fields import field_specs

        options = {field.name: _kind(field) for field in field_specs(book.duel_options)}
        tools = {tool_name(tool): _summary(tool) for tool in book.tools()}
        return cls(book.title, tuple(book.keys), options, tools, tuple(book.ticks))


def tool_name(tool: Callable[..., object]) -> str:
    return tool.__name__.strip("_").replace("_", "-")


def book_when_asked(package: str) -> Callable[[str], "AnyBook"]:
    """A package's `__getattr__`, which takes its `BOOK` from its module `book`."""

    def attribute(name: str) -> "AnyBook":
        if name != "BOOK":
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        book: AnyBook = import_module(f"{package}.book").BOOK
        return book

    return attribute


def _kind(field: "FieldSpec") -> OptionKind:
    if field.many:
        return "words"
    if field.kind != "flag":
        return "word"
    return "flag" if field.default is False else "switch"


def _summary(tool: Callable[..., object]) -> str:
    return " ".join((tool.__doc__ or "").strip().partition("\n\n")[0].split())
