"""Obsidian's links, embeds and marks, rewritten as a page has them."""

import posixpath
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from urllib.parse import unquote

from kolvir.core.links import LINK, Link
from kolvir.core.names import name_key
from kolvir.features.pages.folders.secret_parts import CODE

NOTES = (".md", ".markdown")
PICTURES = (".jpg", ".jpeg", ".png", ".webp", ".gif", ".avif", ".tif", ".tiff", ".bmp", ".heic")
_MEDIA = (".svg", ".mp3", ".wav", ".m4a", ".ogg", ".mp4", ".webm", ".mov")
_DOCUMENTS = (".pdf", ".canvas", ".base", ".excalidraw", ".docx", ".xlsx", ".txt")
_ATTACHED = (*PICTURES, *_MEDIA, *_DOCUMENTS)
_ADDRESSED = re.compile(
    rf"{CODE}|(?P<wiki>{LINK.pattern})"
    r"|(?P<bang>!?)\[(?P<label>(?>[^\[\]\n]|\[[^\[\]\n]*+\])*+)\]"
    r"\((?P<address><[^<>\n]*+>[^()\n]*+|(?>[^()\n]|\([^()\n]*+\))*+)\)"
    r"""|<img\b[^<>]*?\bsrc=["'](?P<source>[^"'<>]*+)["'][^<>]*+>"""
    r"|^ {0,3}\[[^\[\]^\n]++\]: *+(?P<defined>\S++)$",
    re.MULTILINE,
)
_MARKED = re.compile(
    rf"{CODE}|==(?P<lit>[^\s=](?:[^=\n]*[^\s=])?)==|(?P<block>(?:^| )\^[A-Za-z0-9-]++ *+$)"
    r"|^(?P<quote>(?> *+>)++ *+)\[!(?P<kind>[^\]|\n]*+)[^\]\n]*+\][+-]? *+(?P<title>.*)",
    re.MULTILINE,
)
_OUTSIDE = re.compile(r"https?://|mailto:", re.IGNORECASE)
_SIZE = re.compile(r"\d+(?:x\d+)?|left|right|cent(?:er|re)|cover.*")


class Paths:
    """Finds the file that a link means, as Obsidian does."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._named: dict[str, list[str]] = {}
        for path in sorted(paths, key=lambda path: path.count("/")):
            self._named.setdefault(posixpath.basename(path).casefold(), []).append(path)

    def find(self, target: str, note: str) -> str:
        """Beside the note, or else by the end of its path, or else by its name alone."""
        for suffix in ("", *NOTES):
            wanted = (target + suffix).replace("\\", "/").casefold()
            named = self._named.get(posixpath.basename(wanted), [])
            beside = posixpath.normpath(posixpath.join(posixpath.dirname(note).casefold(), wanted))
            exact = [path for path in named if path.casefold() == beside]
            ending = [p for p in named if f"/{p.casefold()}".endswith(f"/{wanted.lstrip('./')}")]
            if found := exact or ending or named:
                return found[0]
        return ""


@dataclass(frozen=True)
class Rewriter:
    """For one note. No name of a folder or of an attachment is left in its text."""

    note: str
    paths: Paths
    titles: Mapping[str, str]
    """Of the notes, by path."""
    picture: Callable[[str, str], str]
    """The id for a link's target in a note, or "" if it cannot be had."""

    def links(self, text: str, is_ours: bool = False) -> str:
        """In text that Kolvir wrote, only what leads to one of the files is rewritten."""

        def rewritten(found: re.Match[str]) -> str:
            if found["wiki"]:
                return self._wiki(found[0], is_ours)
            address = found["address"] or found["source"] or found["defined"] or ""
            if address.rstrip().endswith(("'", '"')):
                address = re.sub(r"""\s["'].+""", "", address)
            address = address.strip().strip("<>")
            # A link's words may be a picture.
            label = self.links(found["label"] or "", is_ours)
            typed = found[0].replace(found["label"] or "", label, 1)
            if not address or _OUTSIDE.match(address):
                return f"![]({address})" if found["source"] else typed
            target = unquote(address).partition("#")[0]
            is_embed = bool(found["bang"] or found["source"])
            if is_ours and is_embed and self.paths.find(target, self.note):
                return f"![{label}](picture:{self.picture(target, self.note)})"
            if is_ours:
                return typed
            if found["defined"]:
                return "" if "/" in address else found[0]
            if is_embed or target.lower().endswith(_ATTACHED):
                return self._attached(target, label, is_embed)
            return label if ":" in target or not target else self._link(target, label, "|")

        return _ADDRESSED.sub(rewritten, text)

    def _wiki(self, typed: str, is_ours: bool) -> str:
        inner = typed.removeprefix("!")[2:-2]
        whole, bar, label = (part.strip() for part in _at_bar(inner))
        target = whole.partition("#")[0].strip()
        title = self.titles.get(self.paths.find(target, self.note))
        if is_ours and title in (None, target):
            return typed
        if title is None and target.lower().endswith(_ATTACHED):
            return self._attached(target, label, typed.startswith("!"))
        if not target:
            return label or ("" if "^" in whole else whole.lstrip("#"))
        if title and name_key(title) == name_key(target) and (is_ours or "#" not in whole):
            return typed if is_ours else typed.removeprefix("!")
        return self._link(target, label, bar or "|")

    def _link(self, target: str, label: str, bar: str) -> str:
        path = self.paths.find(target, self.note)
        name = re.sub(r"(?i)\.(?:md|markdown)$", "", re.split(r"[/\\]", target)[-1])
        label = name if label in ("", target, re.sub(r"\.md$", "", target)) else label
        title = self.titles.get(path, name)
        link = f"[[{title}]]" if label == title else f"[[{title}{bar}{label}]]"
        found = LINK.fullmatch(link)
        return link if found and Link.of(found).title == title else label

    def _attached(self, target: str, label: str, is_embed: bool) -> str:
        if is_embed and self.paths.find(target, self.note) in self.titles:
            return self._link(target, label, "|")
        name = posixpath.basename(target)
        words = (part.strip(" \\") for part in label.split("|"))
        names = (target, name, posixpath.splitext(name)[0])
        label = " ".join(
            w for w in words if w not in names and not (is_embed and _SIZE.fullmatch(w))
        )
        picture = self.picture(target, self.note)
        return f"![{label}](picture:{picture})" if picture else label


def _at_bar(inner: str) -> tuple[str, str, str]:
    before, bar, after = inner.partition("|")
    return (before[:-1], "\\|", after) if bar and before.endswith("\\") else (before, bar, after)


def without_marks(text: str) -> str:
    """Highlights and callouts' titles are made bold, and the ids of blocks are dropped."""

    def rewritten(found: re.Match[str]) -> str:
        if found["quote"]:
            title = (found["title"] or found["kind"].capitalize()).strip("* ")
            return f"{found['quote']}**{title}**" if title else found["quote"]
        return f"**{found['lit']}**" if found["lit"] else "" if found["block"] else found[0]

    return _MARKED.sub(rewritten, text)
