"""Markdown with `[[links]]`, as HTML or as plain text. Raw HTML stays text."""

import re
from collections.abc import Callable, Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from kolvir.core.links import LINK, Link, unlinked
from kolvir.core.pictures import ID_LENGTH

PICTURE = re.compile(rf"picture:([0-9a-f]{{{ID_LENGTH}}})")
"""The address of a picture within a text: `![A map](picture:…)`."""
_OUTSIDE = ("http://", "https://", "mailto:")
_ENDS_A_LINE = ("paragraph_close", "heading_close", "tr_close")

Attributes = dict[str, str | int | float]


def _page_link(state: StateInline, silent: bool) -> bool:
    found = LINK.match(state.src, state.pos, state.posMax)
    if found and not silent:
        state.push("page_link", "a", 0).meta["link"] = Link.of(found)
    state.pos = found.end() if found else state.pos
    return bool(found)


class _Markdown(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Any other link stays as typed, so that the GM sees all that a reader is sent."""
        return bool(_outward(url) or PICTURE.fullmatch(url))


_MARKDOWN = _Markdown("js-default", {"breaks": True})
_MARKDOWN.inline.ruler.before("link", "page_link", _page_link)


def html(text: str, link_to: Callable[[Link], Attributes], picture: Callable[[str], str]) -> str:
    """A link that gets no attributes is only its words. Nothing is loaded from outside."""
    tokens = _MARKDOWN.parse(text)
    levels = sorted({token.tag for token in tokens if token.type == "heading_open"})
    depth = 1
    for token in tokens:
        # The page's title is its one first-level heading, and no level is skipped.
        if token.type == "heading_open":
            depth = min(depth + 1, levels.index(token.tag) + 2, 6)
        if token.type.startswith("heading"):
            token.tag = f"h{depth}"
        if align := str(token.attrs.pop("style", "")):
            token.attrs["class"] = align.replace(":", "-")
        if token.children:
            token.children = list(_resolved(token.children, link_to, picture))
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


def _resolved(
    tokens: Sequence[Token], link_to: Callable[[Link], Attributes], picture: Callable[[str], str]
) -> Iterator[Token]:
    is_kept = True
    for token in tokens:
        address = str(token.attrs.get("href") or token.attrs.get("src"))
        if token.type == "page_link":
            link = token.meta["link"]
            yield from _linked(link.label, link_to(link))
        elif token.type == "image" and (stored := PICTURE.fullmatch(address)):
            yield token.copy(attrs={"src": picture(stored[1]), "alt": "", "loading": "lazy"})
        elif token.type == "image":
            yield from _linked(token.content or "A picture", _outward(address))
        elif token.type == "link_open":
            if is_kept := bool(_outward(address)):
                yield token.copy(attrs=_outward(address))
        elif token.type != "link_close" or is_kept:
            yield token


def _outward(address: str) -> Attributes:
    return {"href": address, "rel": "noreferrer"} if address.lower().startswith(_OUTSIDE) else {}


def _linked(words: str, attributes: Attributes) -> list[Token]:
    text = Token("text", "", 0, content=words)
    around = Token("link_open", "a", 1, attrs=attributes), Token("link_close", "a", -1)
    return [around[0], text, around[1]] if attributes else [text]


def plain_text(text: str) -> str:
    """The words alone, a line for each paragraph or row."""
    parts = []
    for token in _MARKDOWN.parse(unlinked(text)):
        for child in token.children or [token]:
            if child.type in ("text", "code_inline", "fence", "code_block"):
                parts.append(child.content)
            elif child.type.endswith("break") or child.type in _ENDS_A_LINE:
                parts.append("\n")
            elif child.type in ("th_close", "td_close"):
                parts.append("  ")
    return "\n".join(filter(None, map(str.strip, "".join(parts).splitlines())))


def passages(text: str) -> list[tuple[str, bool]]:
    """Each paragraph, list, quotation or table as it is written, and whether it is a heading.

    A paragraph that ends in a colon goes with what it introduces.
    """
    lines = text.split("\n")
    found: list[tuple[str, bool]] = []
    lead_in = None
    for block in _MARKDOWN.parse(text):
        if block.level == 0 and block.map:
            (start, end), is_paragraph = block.map, block.type == "paragraph_open"
            is_heading = block.type in ("heading_open", "hr")
            if lead_in is not None and not is_heading and not is_paragraph:
                start = lead_in
                found.pop()
            words = "\n".join(lines[start:end]).strip()
            found.append((words, is_heading))
            lead_in = start if is_paragraph and words.rstrip("*_").endswith(":") else None
    return found


def pictures_within(text: str) -> tuple[str, ...]:
    """Only those that are drawn, since a reader may fetch every one of these."""
    if not PICTURE.search(text):
        return ()
    found: dict[str, None] = {}
    html(text, lambda link: {}, lambda picture: found.setdefault(picture) or "")
    return tuple(found)
