"""A seat's pages, from and to a folder of Markdown."""

from collections.abc import Iterable
from contextlib import suppress
from typing import IO

from kolvir.base.errors import NotFound
from kolvir.features.pages.folders.move_out import write_folder
from kolvir.features.pages.folders.reading import Folder, read_folder
from kolvir.reading.folders import File
from kolvir.reading.pictures import reencoded
from kolvir.store.records import StoredPicture
from kolvir.table.seat import Seat


def folder_from(seat: Seat, files: Iterable[File], store_pictures: bool = True) -> Folder:
    """Reads notes, and changes no page. Their pictures are stored, but shown to nobody yet."""

    def add(name: str, content: bytes) -> str:
        # One that went out from here is named by its id, and encoding it again would change it.
        with suppress(NotFound):
            if seat.picture(name) == content:
                return name
        if store_pictures:
            return seat.add_picture(content)
        return StoredPicture.of(*reencoded(content)).id

    return read_folder(files, add)


def save_folder(seat: Seat, to: IO[bytes]) -> None:
    """A zip of the pages as that seat knows them."""
    pinned = seat.pinned()
    write_folder(pinned.view, pinned.picture, to)
