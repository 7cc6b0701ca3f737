"""Taking pictures in and giving them out. None of them is kept in memory."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from kolvir.base.errors import Refused, Unusable
from kolvir.core.facts import Facts, Shelf, derived_from
from kolvir.core.pictures import picture_specs, pictures_in
from kolvir.core.rulebook import AnyBook
from kolvir.core.values import Value
from kolvir.core.views import TRUTH
from kolvir.reading.pictures import reencoded
from kolvir.store.database import Store
from kolvir.store.records import StoredPicture, Upload
from kolvir.table.registry import shelves_of

GM_ALLOWANCE = 500_000_000
PLAYER_ALLOWANCE = 50_000_000
"""Bytes. A file counts even if another seat has uploaded it too, so as not to show that."""


@dataclass(frozen=True)
class Pictures:
    """An uploader is a character, or `TRUTH` for the GMs, or `TRUTH/audience` for "See as them"."""

    _store: Store
    _campaign: str

    def add(self, content: bytes, uploader: str) -> str:
        try:
            picture = StoredPicture.of(*reencoded(content))
        except Unusable as unusable:
            raise Refused(unusable.cause) from None
        payer, size = uploader.partition("/")[0], len(picture.whole) + len(picture.small)
        with self._store.writing(self._campaign) as repo:
            repo.pictures.lock()
            if not repo.pictures.was_uploaded(picture.id, uploader):
                _refuse_past_allowance(payer, repo.pictures.used(payer) + size)
                repo.pictures.add(picture)
                repo.pictures.add_upload(Upload(uploader, picture.id, size))
        return picture.id

    def content(self, picture: str, small: bool) -> bytes | None:
        with self._store.reading(self._campaign) as repo:
            return repo.pictures.content(picture, small)

    def has(self, picture: str) -> bool:
        with self._store.reading(self._campaign) as repo:
            return repo.pictures.has(picture)

    def was_told_or_uploaded(self, picture: str, audience: str, uploader: str) -> bool:
        with self._store.reading(self._campaign) as repo:
            stored = repo.pictures
            return stored.was_told(picture, audience) or stored.was_uploaded(picture, uploader)


def is_held(book: AnyBook, facts: Facts, picture: str) -> bool:
    """Whether any of these facts has it in a `Picture` field."""
    return any(picture in held(facts) for held in _holdings(book))


@cache
def _holdings(book: AnyBook) -> list[Callable[[Facts], frozenset[str]]]:
    shelves: Iterable[Shelf[Value]] = shelves_of(book).values()
    return [_held_on(shelf) for shelf in shelves if picture_specs(shelf.kind)]


def _held_on(shelf: Shelf[Any]) -> Callable[[Facts], frozenset[str]]:
    @derived_from(shelf)
    def held(facts: Facts) -> frozenset[str]:
        return frozenset(one for value in facts.all(shelf).values() for one in pictures_in(value))

    return held


def _refuse_past_allowance(payer: str, used: int) -> None:
    if payer == TRUTH and used > GM_ALLOWANCE:
        raise Refused(f"This campaign’s {GM_ALLOWANCE // 10**6} MB for your pictures is used up.")
    if payer != TRUTH and used > PLAYER_ALLOWANCE:
        most = PLAYER_ALLOWANCE // 10**6
        raise Refused(f"Your {most} MB for pictures is used up. Ask the GM to add this one.")
