"""Splits a note into what its readers may have and what its GM has marked as her own.

Where a mark is in doubt, the words are hers.
"""

import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

OWN_HEADING = "# For the GM alone"
"""All that follows it is hers, whatever its headings."""

CODE = r"^[ >]*+(?P<fence>```++|~~~++)[^\n`]*+\n(?s:.*?)^[ >]*+(?P=fence)|`[^`\n]++`"

_GM = r"(?:[gd]ms?|game[ -]?masters?|referee|storyteller)(?:['’]s)?"
_MARK = (
    rf"(?:(?:for (?:the )?)?{_GM}|secrets?|spoilers?|hidden|private|(?:the )?(?:real )?truth"
    r"|behind the (?:screen|scenes)|not for (?:the )?players)"
    r"(?:[ _/-]?(?:only|alone|eyes|notes?|info(?:rmation)?|secrets?|stuff|agenda|motives?))*"
)
_WHOLE = re.compile(rf"[\W\d_]*+{_MARK}[\W_]*+", re.IGNORECASE)
_WITHIN = re.compile(rf"(?<![^\W_])(?:{_GM}|gm\w+|secrets?|spoilers?)(?![^\W_])", re.IGNORECASE)
_LABELLED = re.compile(
    rf"^[\W\d_]*+{_MARK}[*_ ]*+(?:[:\])—–]|- )|[(\[]{_MARK}[:\])]|(?<!\S)#{_MARK}(?![\w-])",
    re.IGNORECASE,
)
_CALLOUT = re.compile(r"[^\[\n]*+\[!([^\]\n]*+)\][+-]?(.*)")
_COMMENT = re.compile(
    rf"{CODE}|%%(?P<comment>(?s:.*?))(?:%%|\Z)|<!--(?P<html>(?s:.*?))(?:-->|\Z)", re.MULTILINE
)
_OPENING = re.compile(
    r"<(details|div|section|span|p)\b([^<>]*+)>(?:\s*+<summary>([^\n]{0,200}?)</summary>)?",
    re.IGNORECASE,
)
_PLAIN_CODE = ("", "text", "txt", "plain", "plaintext", "md", "markdown")
_BLOCKS = MarkdownIt("js-default").disable("inline")
_BELOW_HEADINGS = 7


def is_mark(words: str) -> bool:
    """Whether a tag, a folder or a property says no more than that it is the GM's."""
    return bool(_WHOLE.fullmatch(words))


def without_comments(text: str) -> tuple[str, list[str]]:
    """The rest of the text, and what its comments say."""
    asides: list[str] = []

    def without(found: re.Match[str]) -> str:
        comment = found["comment"] if found["html"] is None else found["html"]
        asides.append(comment or "")
        return found[0] if comment is None else ""

    return _COMMENT.sub(without, text), list(filter(None, map(str.strip, asides)))


def uncommented(text: str) -> str:
    """What a reader may have of the GM's Markdown."""
    return without_comments(text)[0].strip()


def split_secrets(text: str) -> tuple[str, list[str]]:
    """The text for its readers, and each part that is the GM's own."""
    text, _, last = f"\n{text}\n".partition(f"\n{OWN_HEADING}\n")
    text, asides = without_comments(text)
    lines = _without_elements(text, asides).split("\n")
    own: list[str] = []
    shared, at = [], 0
    for start, end in sorted(_spans(lines), key=lambda span: (span[0], -span[1])):
        if end > at:
            shared += lines[at:start]
            own.append("\n".join(lines[max(at, start) : end]))
            at = end
    parts = (part.strip() for part in (*own, *asides, last))
    return "\n".join(shared + lines[at:]), list(filter(None, parts))


def _says_secret(words: str) -> bool:
    return is_mark(words) or bool(_WITHIN.search(words) or _LABELLED.search(words))


def _without_elements(text: str, taken: list[str]) -> str:
    """Without `<div class="secret">` and the like, which other tools hide from players."""
    kept, at = [], 0
    for opening in _OPENING.finditer(text):
        marks = f"{opening[2]} {opening[3] or ''}"
        if opening.start() < at or not (_WITHIN.search(marks) or re.search("hidden|none", marks)):
            continue
        depth, inner_end, end = 1, len(text), len(text)
        for tag in re.compile(rf"<(/?){opening[1]}\b[^<>]*+>", re.I).finditer(text, opening.end()):
            if not (depth := depth + (-1 if tag[1] else 1)):
                inner_end, end = tag.span()
                break
        kept.append(text[at : opening.start()])
        taken.append(text[opening.end() : inner_end])
        at = end
    return "".join([*kept, text[at:]])


def _spans(lines: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The lines of each secret block."""
    tokens = _BLOCKS.parse("\n".join(lines))
    section: tuple[int, int] | None = None
    for at, token in enumerate(tokens):
        if not token.map or token.type == "inline":
            continue
        start, end = token.map
        rank, words = _as_heading(token, tokens[at + 1 : at + 2])
        # A heading within a quotation or a list does not end the section around it.
        if section and not token.level and 0 < rank <= section[1] and rank < _BELOW_HEADINGS:
            yield section[0], start
            section = None
        if rank and not section and _says_secret(words):
            section = start, rank
        elif token.type == "blockquote_open" and (callout := _CALLOUT.match(lines[start])):
            if any(map(_says_secret, callout.groups())):
                yield start, end
        elif token.type == "fence" and token.info.strip().lower() not in _PLAIN_CODE:
            # A plug-in's block: a query that names her folders, or a creature's figures.
            yield start, end
        elif token.type in ("list_item_open", "blockquote_open", "tr_open"):
            if _LABELLED.search(lines[start]) or is_mark(lines[start].strip("| ").split("|")[0]):
                yield start, end
        elif token.type == "table_open" and any(map(is_mark, lines[start].split("|"))):
            yield start, end
        elif token.type in ("paragraph_open", "code_block"):
            for line in range(start, end):
                if _LABELLED.search(lines[line]) or _is_label(lines[line]):
                    # A tag or a bracket may stand at the end of what it marks.
                    yield line if _LABELLED.match(lines[line]) else start, end
                    break
    if section:
        yield section[0], len(lines)


def _is_label(line: str) -> bool:
    return is_mark(line) and line.rstrip().endswith(("*", "_", ":"))


def _as_heading(token: Token, following: Sequence[Token]) -> tuple[int, str]:
    """A heading's rank and words. A label such as **GM notes** runs to the next true heading."""
    if token.type == "heading_open":
        return int(token.tag[1]), following[0].content
    if token.type == "paragraph_open" and not token.level:
        first = following[0].content.partition("\n")[0]
        if is_mark(first) and not re.match(r"#\w[\w/-]*$", first):
            return _BELOW_HEADINGS, first
        if unspaced := re.match(r"(#{2,6})(\w.*)", first):
            return _BELOW_HEADINGS, unspaced[2]
    return 0, ""
