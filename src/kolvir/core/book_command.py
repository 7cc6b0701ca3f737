"""Fits a shared command to one rulebook's sheet, settings or bounds."""

from typing import Any, ClassVar

from pydantic import create_model

from kolvir.core.commands import Command
from kolvir.core.rulebook import AnyBook


class BookCommand(Command):
    book: ClassVar[AnyBook]

    @classmethod
    def bound(cls, book: AnyBook, **fields: Any) -> type[Command]:
        """The same command, under the same verb, with some fields given the book's own types."""
        fitted: type[BookCommand] = create_model(
            cls.__name__,
            __base__=cls,
            __doc__=cls.__doc__,
            __cls_kwargs__={"verb": cls.verb()},
            **fields,
        )
        fitted.book = book
        return fitted
