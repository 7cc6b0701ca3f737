"""Text within Discord's limits, and users' text that stays text."""

import re

import discord

LONGEST = 2000
"""Of a message's own text."""

# A bare address is left whole, so that it still leads where it says.
_MARKUP = re.compile(r"(https?://[\w./?=&%#+:-]+)|[\\*_~`|\[\]<>#]|(?<!\S)-(?= )")
_STYLES = "*_~`"
_EMOJI = re.compile(r"<a?(:\w+:)\d+>")
_EVERYONE = re.compile(r"@(?=everyone|here)")


def escaped(text: str, keep: str = "") -> str:
    """So that Discord shows it as it was typed: no formatting, mention or disguised link."""
    marked = _MARKUP.sub(lambda m: m[0] if m[1] or m[0] in keep else f"\\{m[0]}", text)
    return _EVERYONE.sub("@\u200b", marked)


def emphasised(text: str) -> str:
    """Escaped, but for bold, italics, strikes and code, as on the web."""
    return escaped(text, keep=_STYLES)


def typed_in(message: discord.Message) -> str:
    """A message's text, with names in place of Discord's codes for people and emoji."""
    return _EMOJI.sub(r"\1", message.clean_content).replace("@\u200b", "@").strip()


def length(text: str) -> int:
    """In UTF-16 units, which is the most that Discord could count."""
    return len(text.encode("utf-16-le", errors="replace")) // 2


def clipped(text: str, limit: int = LONGEST) -> str:
    if length(text) <= limit:
        return text
    return _start(text, limit - 1) + "…"


def pieces(text: str, limit: int = LONGEST) -> list[str]:
    """Cut at line ends or spaces where it can be, and never inside an escape."""
    found = []
    while length(text := text.strip()) > limit:
        most = _start(text, limit)
        cut = next((at for mark in "\n " if (at := most.rfind(mark)) > len(most) // 2), len(most))
        cut -= (cut - len(most[:cut].rstrip("\\"))) % 2
        found.append(text[:cut].rstrip())
        text = text[cut:]
    return [*found, text] if text else found


def _start(text: str, limit: int) -> str:
    units = text.encode("utf-16-le", errors="replace")[: 2 * limit]
    return units.decode("utf-16-le", errors="ignore")
