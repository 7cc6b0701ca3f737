"""The words that a player wrote in a reply, without the quoted letter or the signature."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from email.message import EmailMessage
from email.utils import parseaddr

from bs4 import BeautifulSoup
from mailparser_reply.constants import MAIL_LANGUAGES
from mailparser_reply.parser import EmailMessage as Patterns

from kolvir.base.words import fold, plain
from kolvir.mail.incoming import CODE, POLICY, header
from kolvir.mail.signatures import CONTACT, trimmed, unsigned
from kolvir.reading.converters import mail_charset
from kolvir.reading.html_text import html_text
from kolvir.reading.text import decode, stated_encoding, tidy

FIRST_LINE = "[Kolvir: write your reply above this line.]"
LAST_LINE = "[Kolvir: the letter ends here.]"

_PATTERNS = Patterns("", [name for name in MAIL_LANGUAGES if len(name) == 2])
_PATTERNS.keep_hyphen_lists = True
# Not as a CSS selector: soupsieve cannot read one on Python before 3.11.5.
_NOT_WORDS = ["head", "style", "script"]
_SIGNATURE_CLASSES = ["gmail_signature", "moz-signature", "protonmail_signature_block"]
_SIGNATURE_IDS = [
    "Signature",
    "AppleMailSignature",
    "ms-outlook-mobile-signature",
    "composer_signature",
]
_WORD = re.compile(r"[\u0e00-\u0e7f\u2e80-\u9fff]|[^\W_\u0e00-\u0e7f\u2e80-\u9fff]+")
_RULE = re.compile(r"[-_=*]{3,}([^-_=]{1,40}[-_=]{3,})?")
_LABELLED = re.compile(r"[*\s]*[^\s:：][^:：]{0,24}[:：]")
_DATED = re.compile(r"\d[:.h]\d\d|\b20\d\d")
# The next line must not be one that names its own hearers.
_WRAPPED = re.compile(r"(?im)^(.{59,77}[\w,;])\n(?=[^\W\d])(?![^\n]{0,60}:|[^\n]*\bgm\b)")
_SECRET_RUN, _ANY_RUN = 5, 10
"""So many words in a row are a quotation: of a secret, and of anything else in the letter."""
_QUOTES = "Kolvir could not tell your words from the letter that they quote"


@dataclass(frozen=True)
class Reply:
    words: str
    doubt: str = ""
    """Why nobody but the GM should be given these words."""
    has_files: bool = False
    only_echoes: bool = False
    """It is one paragraph above a whole quotation, and in doubt only for repeating something."""


def read_reply(message: EmailMessage, letter: str, secrets: Sequence[str] = ()) -> Reply:
    """`letter` is the text that it answers, and `secrets` what its hearers must not be given."""
    lines = [line.strip() for line in "\n".join(_texts(message)).split("\n")]
    sent = _spaced(letter)
    # Outlook, among others, quotes with no mark before the lines.
    start = next((n for n, line in enumerate(lines) if _begins_letter(line)), len(lines))
    runs, is_under_secret = _unquoted(lines[:start], sent, [_spaced(one) for one in secrets])
    name = parseaddr(str(POLICY.header_factory("Subject", header(message, "From"))))[0]
    if start < len(lines):
        runs[-1] = _without_heading(runs[-1])
    own: list[str] = []
    # A signature above the quotation does not end the words beneath it.
    for run in runs:
        own += unsigned(run, name, least=0 if own else 1)
    among = unsigned([line for line in lines[start:] if _is_new(line, sent)], name, least=0)
    words = re.sub(r"\n{3,}", "\n\n", "\n".join([*own, *among])).strip()
    doubt = ""
    if among or CODE.search(words):
        doubt = _QUOTES
    elif is_under_secret:
        doubt = "you wrote beneath something that the others do not know"
    elif CONTACT.search(words):
        doubt = "it seems to hold a signature or an address"
    echoes = not doubt and _quotes(words, letter, secrets)
    is_apart = "\n\n" not in words and _spaced(FIRST_LINE) in _spaced(" ".join(lines))
    has_files = any(part.get_filename() for part in message.walk())
    words = _unwrapped(CODE.sub("…", words))
    return Reply(words, _QUOTES if echoes else doubt, has_files, echoes and is_apart)


def _texts(part: EmailMessage) -> Iterator[str]:
    """A phone splits the words into several parts around a picture."""
    inner = [one for one in part.iter_parts() if isinstance(one, EmailMessage)]
    if part.get_content_type() == "multipart/alternative":
        inner.sort(key=lambda one: one.get_content_type() != "text/plain")
        yield next(filter(str.strip, ("\n".join(_texts(one)) for one in inner)), "")
    elif part.get_content_maintype() == "multipart":
        yield from (text for one in inner for text in _texts(one))
    elif part.get_content_type() in ("text/plain", "text/html") and not part.is_attachment():
        content = part.get_payload(decode=True)
        charset = mail_charset(part.get_content_charset(""))
        assert isinstance(content, bytes)
        if charset and charset.startswith(("iso2022", "utf-7")):
            # These are also valid UTF-8, which `decode` would prefer.
            content = content.decode(charset, "replace").encode()
        with stated_encoding(charset):
            text = decode(content)[0]
        if part.get_content_subtype() == "html":
            page = BeautifulSoup(text, "html.parser")
            signatures = [*page(class_=_SIGNATURE_CLASSES), *page(id=_SIGNATURE_IDS)]
            for element in [*page(_NOT_WORDS), *signatures]:
                element.extract()
            text = tidy(html_text(str(page)))
        elif str(part.get_param("format")).lower() == "flowed":
            joint = "" if str(part.get_param("delsp")).lower() == "yes" else " "
            text = re.sub(r"(?m)^(?!>|-- $)(.+) \n(?=[^>\n])", rf"\1{joint}\0", text)
            text = text.replace("\0", "")
        yield text


def _spaced(text: str) -> str:
    """Its words alone, so that a piece is found however it has been wrapped or marked."""
    return f" {' '.join(_WORD.findall(plain(text)))} "


def _begins_letter(line: str) -> bool:
    return not line.startswith(">") and _spaced(FIRST_LINE) in _spaced(line)


def _is_new(line: str, sent: str) -> bool:
    is_picture = line.startswith(("[cid:", "[image:", "<picture-"))
    return bool(fold(line)) and _spaced(line) not in sent and not is_picture


def _unquoted(
    lines: Sequence[str], sent: str, secrets: Sequence[str]
) -> tuple[list[list[str]], bool]:
    """The runs of lines with no `>`, and whether any of them follows a quoted secret."""
    runs: list[list[str]] = [[]]
    quoted, has_quoted, is_under_secret = "", False, False
    for before, line in zip(["", *lines], lines, strict=False):
        if line.startswith(">"):
            if not has_quoted:
                runs, has_quoted = [_without_heading(runs[0])], True
            runs.append([])
            quoted = line if fold(line) else quoted
        elif quoted and fold(before) and fold(line) and _spaced(f"{quoted} {line}") in sent:
            # The end of a quoted line, which was wrapped with no mark.
            quoted += f" {line}"
        else:
            runs[-1].append(line)
            if quoted and fold(line):
                last = _spaced(" ".join(_spaced(quoted).split()[-3:]))
                is_under_secret |= any(last in one or one in _spaced(quoted) for one in secrets)
                quoted = ""
    return runs, is_under_secret


def _without_heading(lines: Sequence[str]) -> list[str]:
    """Without the "On Friday, Ann wrote:", or the block of From and To, that ends them."""
    own = trimmed(lines)
    blank = max((n + 1 for n, line in enumerate(own) if not line), default=0)
    # In any language a heading has Kolvir's name in it, from the sender or from the subject.
    named = [n for n in range(max(0, len(own) - 12), len(own)) if "kolvir" in own[n].lower()]
    named = [n for n in named if "(Kolvir)" in own[n] or CODE.search(own[n])]
    if labelled := [n for n in named[:1] if _LABELLED.match(own[n]) and len(named) > 1]:
        own = own[: labelled[0]]
    elif named or (own and own[-1].endswith((":", "：")) and _DATED.search(" ".join(own[blank:]))):
        end = named[0] if named else len(own) - 1
        dated = (n for n in range(end, max(blank, end - 2) - 1, -1) if _DATED.search(own[n]))
        own = own[: next(dated, end)]
    elif found := _PATTERNS.HEADER_REGEX.search(last := "\n".join(own[blank:])[:400]):
        own = [*own[:blank], *last[: found.start()].split("\n")]
    own = trimmed(own)
    return trimmed(own[:-1]) if own and _RULE.fullmatch(own[-1]) else own


def _unwrapped(words: str) -> str:
    """Gmail and Outlook break a long line, and leave no sign of it."""
    return _WRAPPED.sub(r"\1 ", words)


def _quotes(words: str, letter: str, secrets: Sequence[str]) -> bool:
    said, hidden, sent = _spaced(words), [_spaced(one) for one in secrets], _spaced(letter)
    every, whole_lines = said.split(), {_spaced(line) for line in letter.split("\n")}

    def has_run(length: int, text: str) -> bool:
        runs = (" ".join(every[n : n + length]) for n in range(len(every) - length + 1))
        return any(f" {run} " in text for run in runs)

    def is_copied(line: str) -> bool:
        size = len(line.split())
        return size >= 3 and (line in whole_lines or any(line in one for one in hidden))

    return (
        has_run(_SECRET_RUN, "|".join(hidden))
        or has_run(_ANY_RUN, sent)
        or any(one.strip() and one in said for one in hidden)
        or any(is_copied(_spaced(line)) for line in words.split("\n"))
    )
