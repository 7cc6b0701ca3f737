"""YAML and JSON as people type them, rewritten line for line as what they meant."""

import json
import re

from kolvir.base.errors import Unusable
from kolvir.reading import limits

_DOUBLE = r'"(?>[^"\\]++|\\.)*+"'
_SINGLE = r"'(?>[^']++|'')*+'"
_CURLY = r"[“„”][^“„”\"\n]*+[”“\"]|\"[^“„”\"\n]*+”(?![^\"\n]*+\")|[‘’][^‘\n]*?’(?= *(?:[,:\]}#]|$))"
_QUOTED = re.compile(f"{_CURLY}|{_DOUBLE}|{_SINGLE}", re.DOTALL | re.MULTILINE)
_ORDINARY = re.compile(r" *+(?:- )?\w[\w '()+,./-]*+(?::(?: ++[\w+][\w '()+,./-]*+)? *+)?(?:\n|\Z)")
_NO_VALUE = re.compile(r"[ \t]*+(?:(?:#|//).*+)?(?:\n|\Z)")
_MARKER = re.compile(r"(?:---|\.\.\.|%YAML .*)[ \t]*+(?:#.*+)?(?:\n|\Z)")
_BULLETS = re.compile(r"( *+)([-•](?=[^\W\d])|(?:[-*•–—](?:[ \t]++|$))(?>- )*+|)", re.MULTILINE)
_KEY = re.compile(r"(?![\[{])((?>[^:：#\n]|(?<=\S)#|#(?=\w)|:(?=\S))++)(?::(?=\s|$)|：)")
_TIGHT_KEY = re.compile(r"([^\W\d](?>[^\W\d]| )*+):(?!//)")
_COLON = re.compile(r" *+:")
_GAP = re.compile(r"[ \t]*+")
_LEFT_TO_YAML = re.compile(r"[|>][-+\d]{0,2}$|[&*][\w-]++$|&[\w-]++ [\[{]")
_NEEDS_QUOTES = re.compile(r"""^(?:[\[\]{},&*!|>'"%@`#]|[-?:](?:\s|$))|:(?:\s|$)|\s#|\t""")
# `Key #3` is a name, but `12 #3 was too dear` is a number and a comment.
_COMMENT = re.compile(r"(?:^|(?<=\s))#(?!\d)|(?<=\d)\s#(?=\d+ +[^\W\d])")
_PROSE_COMMENT = re.compile(r"(?:^|(?<=\s))#(?!\w| \d+$)")
_PROSE_KEYS = ("name", "player", "notes")
_SURROGATE = re.compile(r"\\u[dD][89abAB]")
_DECIMALS = re.compile(r"(?<=\d,)\d++(?= *[,}])")
_PLAIN = r"(?>\([^()\[\]{}\n]*+\)|[^\s,:\[\]{}]|:(?=\S)| ++(?!#\D|//)(?=[^\s,:\]}]))++"
_FLOW_TOKEN = re.compile(
    r"(?P<open>[\[{])|(?P<close>[\]}])|(?P<space>[\s,]++|:(?=\s)|(?<=[\"'”’]):)"
    r"|(?P<comment>(?:#(?!\d)|//).*+|/\*(?s:.*?)(?:\*/|\Z))"
    rf"|(?P<quoted>(?s:{_QUOTED.pattern}))"
    rf"|(?P<plain>{_PLAIN}|.)",
    re.MULTILINE,
)


def repair(text: str) -> str:
    """The text as valid YAML. Every line stays where it was, so line numbers are the file's."""
    if _is_correct_json(text):
        return text
    repaired: list[str] = []
    at = 0
    while at < len(text):
        if found := _ORDINARY.match(text, at) or _MARKER.match(text, at):
            line, at = found[0], found.end()
        elif found := _NO_VALUE.match(text, at):
            line, at = "\n", found.end()
        else:
            line, at = _repair_line(text, at)
        repaired.append(line)
    return "".join(repaired)


def _is_correct_json(text: str) -> bool:
    """Whether it is JSON that YAML reads too, which is any without an escaped emoji."""
    if not text.startswith(("{", "[")) or _SURROGATE.search(text):
        return False
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def _quote(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _repair_line(text: str, start: int) -> tuple[str, int]:
    """The line that starts here, with any further lines of its value, and where they end."""
    lead = _BULLETS.match(text, start)
    assert lead  # Each part of it may be empty.
    head = lead[1] + re.sub(r"\S[ \t]?", "- ", lead[2]).replace("\t", " ")
    key, at = _key(text, lead.end())
    gap = _GAP.match(text, at)
    value, end = _value(text, gap.end() if gap else at, key, len(head) if key else len(lead[1]))
    return f"{head}{key}: {value}" if key else head + value, end


def _key(text: str, at: int) -> tuple[str, int]:
    if (quoted := _QUOTED.match(text, at)) and (colon := _COLON.match(text, quoted.end())):
        return _with_plain_quotes(quoted[0]), colon.end()
    if quoted and _NO_VALUE.match(text, quoted.end()):
        return "", at
    if found := _KEY.match(text, at) or _TIGHT_KEY.match(text, at):
        return _as_text(found[1].strip()), found.end()
    return "", at


def _value(text: str, at: int, key: str, indent: int) -> tuple[str, int]:
    end = text.find("\n", at) + 1 or len(text)
    prose = key.casefold() in _PROSE_KEYS
    typed = (_PROSE_COMMENT if prose else _COMMENT).split(text[at:end].rstrip(), 1)[0].rstrip()
    if _LEFT_TO_YAML.match(typed):
        if typed[0] in "|>":
            block = re.compile(rf"(?>(?: {{{indent + 1}}}.*+| *+)(?:\n|\Z))*+").match(text, end)
            end = block.end() if block else end
        return text[at:end], end
    if quoted := _QUOTED.match(text, at):
        rest = _NO_VALUE.match(text, quoted.end())
        if rest and not re.search(rf"\n(?! {{{indent + 1}}}| *\n)", quoted[0]):
            return _with_plain_quotes(quoted[0]) + "\n", rest.end()
    if typed.startswith('"') and typed.count('"') == 1:
        raise Unusable("A quote mark is opened here and never closed.", _line(text, at))
    if typed.startswith(("[", "{")):
        flow, after = _repair_flow(text, at)
        if rest := _NO_VALUE.match(text, after):
            return flow + "\n", rest.end()
        if not key or after > end or not prose:
            raise Unusable(
                "Something follows the closing bracket. Move it inside, "
                'or put the whole value in "quote marks".',
                _line(text, after),
            )
    return _as_text(typed) + "\n", end


def _repair_flow(text: str, start: int) -> tuple[str, int]:
    """What stands between a bracket and its partner, as in JSON, and where it ends."""
    repaired: list[str] = []
    opened: list[int] = []
    for token in _FLOW_TOKEN.finditer(text, start):
        part, kind = token[0], token.lastgroup
        if kind == "open":
            opened.append(token.start())
            if len(opened) > limits.NESTING:
                limits.check_nesting(len(opened), _line(text, token.start()))
        elif kind == "close" and text[opened.pop()] + part not in ("[]", "{}"):
            cause = f"This “{part}” does not match the bracket that was opened before it."
            raise Unusable(cause, _line(text, token.start()))
        elif kind == "comment":
            part = "\n" * part.count("\n")
        elif kind == "quoted":
            part = _with_plain_quotes(part)
        elif _DECIMALS.match(text, token.start()) and text[opened[-1]] == "{":
            # The comma of `{Fortune: 2,5}` starts no new key.
            repaired[-2:], part = [], _quote(f"{repaired[-2]},{part}")
        elif kind == "plain" and not _LEFT_TO_YAML.match(part):
            part = _quote(part) if "," in part or "?" in part else _as_text(part)
        repaired.append(part)
        if not opened:
            return "".join(repaired), token.end()
        if len(repaired) > 4 * limits.VALUES:
            limits.check_count(len(repaired), "values")
    cause = f"The “{text[opened[-1]]}” here is never closed. Add its closing bracket."
    raise Unusable(cause, _line(text, opened[-1]))


def _with_plain_quotes(quoted: str) -> str:
    if quoted[0] not in "\"'" or quoted[0] != quoted[-1]:
        return _quote(quoted[1:-1])
    if quoted[0] == '"' and _SURROGATE.search(quoted):
        # JSON writes an emoji as two halves, which YAML does not take.
        return re.sub(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\.", _join_surrogates, quoted)
    return quoted


def _join_surrogates(escape: re.Match[str]) -> str:
    if not re.fullmatch(r"(?:\\u[0-9a-fA-F]{4}){2}", escape[0]):
        return escape[0]
    return str(json.loads(f'"{escape[0]}"'))


def _as_text(typed: str) -> str:
    return _quote(typed) if _NEEDS_QUOTES.search(typed) else typed


def _line(text: str, at: int) -> int:
    return text.count("\n", 0, at) + 1
