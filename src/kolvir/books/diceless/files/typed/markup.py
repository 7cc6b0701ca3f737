"""Lines without their bullets, quote marks, Markdown, BBCode, HTML and wiki markup."""

import html
import re
from dataclasses import dataclass, replace

LONGEST = 600
"""A longer line is a paragraph of the story."""

_TAGS = (
    "b|i|u|s|p|a|em|br|hr|ul|ol|li|tr|td|th|h[1-6]|div|span|strong|table|tbody|thead|font|size|"
    "colou?r|cent(?:er|re)|list|quote|code|pre|url|spoiler|sblock|indent|left|right|html|body"
)
_TAG = re.compile(rf"</?(?:{_TAGS})\b[^<>]*+>|\[/?(?:{_TAGS})(?:=[^\[\]]*+)?\]", re.IGNORECASE)
_STRUCK = re.compile(r"~~.*?~~|\[s\].*?\[/s\]|<(s|del|strike)>.*?</\1>", re.IGNORECASE)
_NO_WORDS = re.compile(
    r"\[\[(?:file|image|category):[^\[\]]*\]\]|\[img\b.*?\[/img\]|!\[[^\[\]]*\]\([^()]*\)|<img\b[^<>]*>"
    r"|[(\[]\d+ (?:points |pts )?(?:left|remaining|so far)[)\]]",
    re.IGNORECASE,
)
_CELL_END = re.compile(r"</t[dh]>|\[/t[dh]\]|\|\||!!|│", re.IGNORECASE)
_BREAK = re.compile(r"<br ?/?>|</(?:li|p|tr)>|\[/tr\]", re.IGNORECASE)
_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]|\[([^\[\]]*)\]\((?:https?:|/|#)[^()]*\)")
_QUOTING = re.compile(r"(?: ?>)+ ?")
_HEADING = re.compile(r"#+ |#+(?=[^\W\d])|={1,6} *(?=[^\W\d])|\++ (?=[^\W\d]+$)|h[1-6]\. ")
_STRESSED = re.compile(r"(\*\*|__|''').*\1:?|(?:\[\w+(?:=[^\]]*)?\])+.*\[/\w+\]|<(?:h\d|b)\b.*>")
_BULLET = re.compile(
    r"(?:\[\*\]|<li>|[•◦▪‣·●○■►→☑☒✓✔]) *|(?:[-–—+o]|\*+|\d\d?[.)]|\[[xX]\]) +|-(?=[^\W\d])"
)
_EMPHASIS = re.compile(r"[*`]+|'{2,}|(?<![^\W_])_+|_+(?![^\W_])")
_LEADER = re.compile(r"(?:\. ?){3,}|…+|_{3,}|(?<=\w) *-{3,}(?= *[\w(\[])")
_COUNTS = re.split(" ", "one two three four five six seven eight nine ten eleven twelve")
_COUNT = re.compile(rf"(?i)(?<![\w-])(?:{'|'.join(_COUNTS)})(?=[ -](?:points?|pts?)\b)")


@dataclass(frozen=True)
class PlainLine:
    """A line as typed, and its text without markup."""

    number: int
    typed: str
    text: str
    """Empty for a blank or ruled line. The cells of a table are parted by tabs."""
    depth: int = 0
    """How far it is indented."""
    stressed: bool = False
    """A heading, underlined, or all in bold."""
    aside: str = ""
    """Why a line that has words is no part of the sheet."""


def plain_lines(text: str) -> list[PlainLine]:
    lines: list[PlainLine] = []
    for number, typed in enumerate(text.split("\n"), 1):
        line = _plain(number, typed)
        underlines = not line.text and re.fullmatch(r"[-=_~─═]{3,}", typed.strip())
        if underlines and lines and lines[-1].text:
            lines[-1] = replace(lines[-1], stressed=True)
        lines.append(line)
    return lines


def _plain(number: int, typed: str) -> PlainLine:
    if len(typed) > LONGEST or not typed:
        return PlainLine(number, typed, typed.strip())
    quoting = _QUOTING.match(typed)
    indented = typed[quoting.end() if quoting else 0 :].rstrip()
    text = indented.lstrip()
    depth = len(indented[: -len(text) or None].expandtabs(4))
    stressed = bool(_STRESSED.fullmatch(text))
    if heading := _HEADING.match(text):
        text, stressed = text[heading.end() :].rstrip("#= "), True
    if bullet := _BULLET.match(text):
        text, depth = text[bullet.end() :], depth + 2 * max(1, bullet[0].count("*"))
    elif leading := re.match(r"[-+−]?\d+\b", text):
        depth += leading.end() - 2  # Costs in a column line up on the right.
    if re.match(r"\[ ?\]|☐", text):
        return PlainLine(number, typed, "", aside="Not ticked")
    text = _COUNT.sub(lambda word: str(_COUNTS.index(word[0].lower()) + 1), text)
    text = _NO_WORDS.sub("", _STRUCK.sub("", text))
    text = _LINK.sub(lambda link: link[1] or link[2] or "", text)
    text = _TAG.sub("", _BREAK.sub("; ", _CELL_END.sub("|", text)))
    text = _EMPHASIS.sub("", re.sub(r": +:", ":", _LEADER.sub(": ", html.unescape(text))))
    text = re.sub(r" *[|\t] *", "\t", text.removeprefix("! ").strip(" ;").strip("|")).strip(" ;")
    if not re.search(r"[^\W_]", text) or re.match(r"\{\||```|\|\+", indented):
        return PlainLine(number, typed, "")
    return PlainLine(number, typed, text.rstrip("\t"), depth, stressed)
