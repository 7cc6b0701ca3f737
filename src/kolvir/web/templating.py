"""Jinja, with the web table's templates and a rulebook's own."""

import re
import textwrap
from collections.abc import MutableMapping
from datetime import UTC, datetime
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from kolvir.base.extras import install_command
from kolvir.base.words import counted, listed
from kolvir.core.rulebook import AnyBook
from kolvir.core.sheets import figure
from kolvir.core.time import span
from kolvir.features.chronicle.papers import asked_besides
from kolvir.features.mend.commands import mended
from kolvir.features.pages.screens import about
from kolvir.features.talk.faces import face_key
from kolvir.table.registry import parts_of
from kolvir.web.assets import static
from kolvir.web.faces import arms_for, arms_url, faces_digest, look_of, looks_by_name, vista_url
from kolvir.web.pickers import THRONG, by_name, worth_telling
from kolvir.web.prose import prose

HERE = Path(__file__).parent
BASE = Markup("<@base>")
"""Stands for the seat's own path in HTML that seats may share. Users' text cannot hold it."""

_PHONE_LINE = 26
"""Characters that fit across a text box on a narrow phone."""
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)
_DOUBLE_WIDTH = re.compile("[\u2e80-\U0010ffff]")


def rows(words: str, least: int = 2) -> int:
    """The `rows` in which a textarea shows all of these words, where no script sizes it."""
    lines = _DOUBLE_WIDTH.sub("__", words).split("\n")
    return max(least, sum(len(textwrap.wrap(line, _PHONE_LINE)) or 1 for line in lines))


def _time(style: str, moment: float) -> Markup:
    return Markup(macros("ui.html").time(datetime.fromtimestamp(moment, UTC), style))


@lru_cache(maxsize=4096)
def face(name: str) -> Markup:
    return Markup(macros("face.html").face(name))


def picture(picture: str, small: bool = False) -> Markup:
    """A picture's address, for whichever seat's page this ends up in."""
    return BASE + f"/picture/{picture}{'/small' * small}"


class _Environment(Environment):
    def preprocess(self, source: str, name: str | None = None, filename: str | None = None) -> str:
        """A template is indented for its reader, so pages are sent without that."""
        return _INDENT.sub("", source)

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, and copying that takes longer than a small template does."""
        return {**self.globals, **(d or {})}


@cache
def environment(book: AnyBook | None = None) -> Environment:
    parts = parts_of(book) if book else ()
    folders = [HERE / "templates", *(part.folder / "templates" for part in parts)]
    jinja = _Environment(
        loader=FileSystemLoader(folders),
        autoescape=True,
        auto_reload=False,
        cache_size=-1,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    jinja.filters.update(figure=figure, span=span, listed=listed, counted=counted, rows=rows)
    jinja.filters.update(mended=mended, asked_besides=asked_besides, prose=prose)
    jinja.globals.update(
        static=static,
        face=face,
        picture=picture,
        about=about,
        worth_telling=worth_telling,
        throng=THRONG,
        by_name=by_name,
        base=BASE,
        date=partial(_time, "date"),
        countdown=partial(_time, "countdown"),
        waited=partial(_time, "waited"),
        kind_of=lambda thing: type(thing).__name__,
        install_command=install_command,
        face_key=face_key,
        arms_url=arms_url,
        faces_digest=faces_digest,
        look_of=look_of,
        looks_by_name=looks_by_name,
        arms_for=arms_for,
        vista_url=vista_url,
    )
    return jinja


@cache
def macros(template: str) -> Any:
    return environment().get_template(template).module
