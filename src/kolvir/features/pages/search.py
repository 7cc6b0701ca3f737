"""Pages in search, and the words of any value that has a Markdown `text`."""

from collections.abc import Iterator, Sequence
from functools import partial

from kolvir.core.known_pages import NOTES, SOURCES, pages_in
from kolvir.core.pages import PAGES
from kolvir.core.search import Hit, SearchTerms, searchable
from kolvir.core.search_index import Findable, indexed
from kolvir.core.values import Value, memoised
from kolvir.core.views import View
from kolvir.features.pages.prose import PICTURE, plain_text
from kolvir.features.pages.writing import GM_TEXTS


@indexed(*SOURCES, GM_TEXTS)
def find_pages(view: View) -> Iterator[Findable]:
    own = view.facts.all(GM_TEXTS if view.is_gm else NOTES)  # type: ignore[misc]
    written = view.facts.all(PAGES)
    for key, page in pages_in(view).items():
        parts = [page, *filter(None, [own.get(key)])]
        # A character with nothing written is found among the characters.
        if key in written or key in own:
            text = " ".join(map(searchable_text, parts))
            yield Findable(page.title, text, partial(_hit, key, page.title, parts))


def _hit(key: str, title: str, parts: Sequence[Value], _: SearchTerms) -> Hit:
    return Hit(title, " ".join(map(plain_words, parts)).strip(), "page", {"key": key})


@memoised
def searchable_text(written: Value) -> str:
    """Unparsed, since parsing two thousand pages would hold up the first search."""
    fields = (vars(written).get(name, "") for name in ("title", "titles", "text"))
    return searchable(PICTURE.sub("", " ".join(fields)))


@memoised
def plain_words(written: Value) -> str:
    return f"{vars(written).get('titles', '')} {plain_text(vars(written)['text'])}".strip()
