"""Links between pages, as Obsidian writes them: `[[Title]]` and `[[Title#Heading|other words]]`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from kolvir.core.names import name_key

LINK = re.compile(r"!?\[\[([^\[\]|\n]*?)(?:\\?\|([^\[\]\n]*))?\]\]")
"""In a table the bar is written `\\|`."""
_HEADING = re.compile(r"(?<! )#.*")


class Link(NamedTuple):
    title: str
    label: str

    @classmethod
    def of(cls, found: re.Match[str]) -> "Link":
        # A heading is dropped, since it may be one in the GM's own text.
        title = _HEADING.sub("", found[1]).strip()
        return cls(title, (found[2] or "").strip() or title or found[1].lstrip("#^"))

    @property
    def shows_title(self) -> bool:
        return name_key(self.title) in name_key(self.label)

    def written(self, like: str) -> str:
        """As Markdown, with its bar escaped if the link `like` has it so."""
        bar = "\\|" if "\\|" in like else "|"
        return f"[[{self.title}{'' if self.label == self.title else bar + self.label}]]"


def links_in(text: str) -> Iterator[Link]:
    return map(Link.of, LINK.finditer(text))


def unlinked(text: str, keep: Callable[[Link], object] = lambda link: False) -> str:
    """The text with each link but those to `keep` reduced to its words, even within code."""

    def rewritten(found: re.Match[str]) -> str:
        link = Link.of(found)
        return link.written(found[0]) if keep(link) else link.label

    return LINK.sub(rewritten, text)
