"""One note as a page: its kind, its properties, and who may read which of its words."""

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath

from kolvir.base.words import fold
from kolvir.core.links import unlinked
from kolvir.core.names import name_key
from kolvir.core.pages import PageKind
from kolvir.core.values import LINE_LIMIT
from kolvir.features.pages.folders.markup import PICTURES, Rewriter, without_marks
from kolvir.features.pages.folders.secret_parts import OWN_HEADING, is_mark, split_secrets
from kolvir.features.pages.parents import as_line, names_in
from kolvir.features.pages.writing import Written
from kolvir.reading.node import yes_or_no
from kolvir.reading.properties import Property

LINES = ("titles", "parents", "true_parents", "colours", "device")

_KIND_WORDS: dict[PageKind, str] = {
    "person": "person people character npc pc cast family elder royal amberite villain personae",
    "shadow": "shadow place location world realm city cities region geography setting",
    "thing": "thing item artifact artefact object treasure",
    "faction": "faction house organisation organization group guild order cabal",
    "plot": "plot quest adventure session arc scheme mystery mysteries storyline",
    "handout": "handout letter prop clue",
}
_KINDS = {w + s: kind for kind, all in _KIND_WORDS.items() for w in all.split() for s in ("", "s")}
_FIELD_WORDS = {
    "titles": ("title", "titles", "epithet"),
    "parents": ("parents", "parent", "father", "mother"),
    "true_parents": ("true parents", "real parents", "true father", "true mother"),
    "colours": ("colours", "colour"),
    "device": ("device", "symbol", "emblem", "sigil"),
    "picture": ("image", "portrait", "picture", "img", "cover", "banner"),
}
_FIELDS = {fold(word): field for field, words in _FIELD_WORDS.items() for word in words}
_OF_KIND = ("type", "kind", "category", "notetype")
_TAGS = ("tags", "tag")
_TAG_LINE = re.compile(r"^(?>#[^\W\d][\w/-]*+[ ,]*+)++$", re.MULTILINE)
_INLINE_FIELD = re.compile(r"^[-*> ]*+([^\W\d][\w -]{0,40})\**:: *+(.*)\n?", re.MULTILINE)
_FIRST_HEADING = re.compile(r"^(?:#{1,6} (.*)|(.+)\n={3,} *$)", re.MULTILINE)
_PICTURE = re.compile(r"!\[([^\[\]\n]*)\]\(picture:(\w+)\)")


def seal(lines: Mapping[str, str], shared: str, body: str) -> str:
    """Marks a note that Kolvir wrote. While it is unchanged, nothing in it need be guessed at."""
    digest = hashlib.sha256(json.dumps([*map(lines.get, LINES), body]).encode())
    return f"{digest.hexdigest()[:12]}-{len(shared)}"


@dataclass(frozen=True)
class Note:
    path: str
    properties: Sequence[Property]
    body: str

    @property
    def name(self) -> str:
        given = self.values("kolvirtitle")
        return " ".join((given[0] if given else PurePosixPath(self.path).stem).split())

    @property
    def is_secret(self) -> bool:
        """All of it is the GM's, by its folder, a tag or a ticked property."""
        flags = (one.key for one in self.properties if any(map(yes_or_no, one.values)))
        opening = _TAG_LINE.match(self.body.lstrip())
        tags = _tags_in([*self.values(*_TAGS), opening[0] if opening else ""])
        said = self.values("visibility", "audience", "access")
        return any(map(is_mark, [*PurePosixPath(self.path).parent.parts, *flags, *tags, *said]))

    @property
    def kind(self) -> PageKind:
        tags = _tags_in([*self.values(*_TAGS), *_TAG_LINE.findall(self.body)])
        folders = reversed(PurePosixPath(self.path).parent.parts)
        for hint in (*self.values(*_OF_KIND), *tags, *folders):
            for word in reversed(re.findall(r"[^\W\d_]+", hint.casefold())):
                if word in _KINDS:
                    return _KINDS[word]
        return "person" if self.values("parents", "father", "mother") else "thing"

    def values(self, *keys: str) -> list[str]:
        return [value for one in self.properties if fold(one.key) in keys for value in one.values]

    def written(self, title: str, rewriter: Rewriter) -> Written:
        if sealed := self._sealed():
            shared, own = (rewriter.links(part, is_ours=True) for part in sealed)
            others = [one for one in self.properties if fold(one.key) not in map(fold, LINES)]
            fields, kept = self._fields(others, rewriter)
            fields |= self._lines()
            text, parts = shared, [own, *kept]
        else:
            shared, parts = split_secrets(self._without_title())
            inline = [Property(m[1], [m[2]], m[0].strip()) for m in _INLINE_FIELD.finditer(shared)]
            tags = _TAG_LINE.findall(shared)
            shared = _TAG_LINE.sub("", _INLINE_FIELD.sub("", shared))
            if self.is_secret:
                shared, parts = "", [shared, *parts]
            fields, kept = self._fields([*self.properties, *inline], rewriter)
            text, *parts = (_tidied(rewriter.links(without_marks(p))) for p in (shared, *parts))
            parts += [*kept, *tags]
        first = _PICTURE.search(text)
        if first and not sealed:
            fields.setdefault("picture", first[2])
        # The page draws its picture above its text.
        if first and first[2] == fields.get("picture") and (not sealed or not first.start()):
            rest = text[: first.start()] + first[1] + text[first.end() :]
            text = rest if sealed else _tidied(rest)
        own = "\n\n".join(filter(None, (part.strip() for part in parts)))
        return Written(title=title, kind=self.kind, text=text.strip(), gm_text=own, **fields)

    def _sealed(self) -> tuple[str, str] | None:
        body, given = self.body.strip(), "".join(self.values("kolvirseal"))
        length = re.fullmatch(r"\w+-([0-9]{1,9})", given)
        shared = body[: int(length[1])] if length else ""
        if seal(self._lines(), shared, body) != given or self.is_secret:
            return None
        return shared, body[len(shared) :].lstrip().removeprefix(OWN_HEADING)

    def _lines(self) -> dict[str, str]:
        return {name: "".join(self.values(fold(name))) for name in LINES}

    def _without_title(self) -> str:
        """The page draws its own title and subtitle, so a first heading of either would repeat."""
        found = _FIRST_HEADING.search(self.body)
        if found is None:
            return self.body
        before, after = self.body[: found.start()], self.body[found.end() :]
        titles = [self.name, *self.values("title")]
        if split_secrets(f"{found[0]}\n\nwords")[1]:
            # It marks what follows as the GM's, unless it names the note: "The Secret Stair".
            titles = [self.name] if found[0].startswith("# ") and not before.strip() else []
        repeats = _letters(unlinked(found[1] or found[2])) in filter(None, map(_letters, titles))
        return before + after if repeats else self.body

    def _fields(
        self, properties: Iterable[Property], rewriter: Rewriter
    ) -> tuple[dict[str, str], list[str]]:
        """What the page has a place for, and the other properties as a list for the GM."""
        fields: dict[str, str] = {}
        kept, kind, is_secret = [], self.kind, self.is_secret
        for one in properties:
            key = fold(one.key)
            name = _FIELDS.get(key, "")
            is_said = key in _OF_KIND and one.values == [kind]
            is_name = key == "title" and [*map(name_key, one.values)] == [name_key(self.name)]
            if key.startswith("kolvir") or is_said or is_name or (one.key and not one.values):
                continue
            # Elsewhere, a note's `parent` is the one above it in an outline.
            fits = name and not is_secret and (key != "parent" or kind == "person")
            if fits and (value := _field(name, fields.get(name, ""), one.values, rewriter)):
                fields[name] = value
            else:
                said = f"{one.key}: {', '.join(one.values)}" if one.key else one.typed
                kept.append("- " + rewriter.links(said).replace("\n", "\n  "))
        return fields, ["\n".join(kept)]


def _field(name: str, earlier: str, values: Sequence[str], rewriter: Rewriter) -> str:
    """A field with a property's values added, or nothing if they do not fit there."""
    if name == "picture":
        address = values[0].strip("![] ").partition("|")[0]
        is_file = address.lower().endswith(PICTURES) and "://" not in address
        found = _PICTURE.search(rewriter.links(f"![[{address}]]" if is_file else values[0]))
        return found[2] if found and not earlier else ""
    if any(split_secrets(value)[1] for value in values if re.search(r"%%|<!--|[(\[]", value)):
        return ""
    linked = [rewriter.links(value) for value in values]
    if name.endswith("parents"):
        line = as_line(names_in("\n".join([earlier, *linked])))
    else:
        line = ", ".join(filter(None, [earlier, *map(unlinked, linked)])).replace("\n", " ")
    return line if len(line) <= LINE_LIMIT else ""


def _letters(title: str) -> str:
    return "".join(filter(str.isalnum, name_key(title)))


def _tags_in(values: Iterable[str]) -> Iterator[str]:
    return (tag for value in values for tag in re.findall(r"[\w/-]+", value))


def _tidied(text: str) -> str:
    return re.sub(r"\n(?:[ \t]*+\n){2,}", "\n\n", text).strip()
