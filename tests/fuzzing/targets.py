"""Each reader, its samples, and what must hold of whatever it reads."""

from collections.abc import Callable
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from kolvir.base.errors import Unusable
from kolvir.core.catalogue import names, rulebook
from kolvir.features.pages.folders.reading import read_folder
from kolvir.mail import incoming
from kolvir.mail.reply_text import FIRST_LINE, LAST_LINE, read_reply
from kolvir.reading.folders import File
from kolvir.reading.pictures import WHOLE_SIDE, reencoded
from kolvir.sheets.load import Hints, load, load_bytes
from kolvir.sheets.save import SUFFIXES, cast_file
from tests.fuzzing.mutations import spoiled, spoiled_bytes
from tests.picture_files import opened
from tests.picturing.test_reading import FILES as PICTURES
from tests.reading.workbooks import unzipped, zipped

SHEETS = Path(__file__).parent.parent / "sheets"
LETTER = f"{FIRST_LINE}\n\nFiona whispers to you: The king is dead.\n\n{LAST_LINE}\n"
_NOTE = """---
type: npc
tags: [elder, "#secret/plot"]
father: "[[Oberon|the king]]"
image: ![[map.png|300]]
aliases:
  - Carl Corey
---
# Corwin
Rules [[places/Avalon#Ruins|a Shadow]], and ==hates== [Eric](Eric%20I.md). %% He lies. %% ^b1
device:: a silver rose
> [!secret]- Hidden
> He walked it. <!-- twice -->
![A map](map.png)
## GM
```dataview
LIST
```
"""
_WORD = """<w:tbl><w:tr>
<w:tc><w:tcPr><w:gridSpan w:val="2"/></w:tcPr><w:p><w:r><w:t>Horse</w:t></w:r></w:p></w:tc>
<w:tc><w:tcPr><w:vMerge w:val="restart"/></w:tcPr><w:p><w:r><w:t>3</w:t></w:r></w:p></w:tc>
</w:tr></w:tbl>
<w:p><w:pPr><w:ind w:left="720" w:firstLine="0"/></w:pPr><w:r><w:t>Fast [2]</w:t></w:r></w:p>
<w:p><w:pPr><w:numPr><w:ilvl w:val="0"/><w:numId w:val="1"/></w:numPr></w:pPr>
<w:r><w:rPr><w:strike/></w:rPr><w:t>Ally</w:t><w:tab/><w:t>1</w:t><w:br/></w:r></w:p>"""
_REPLY = """From: =?utf-8?q?Ann=C3=A9?= <ann@example.org>
Subject: Re: news [kolvir-0123456789abcdef-1x0a0a]
Message-ID: <1@example.org>
In-Reply-To: <kolvir-0123456789abcdef-1x0a0a@example.org>
Content-Type: text/{kind}; charset="utf-8"; format=flowed; delsp=yes
Content-Disposition: inline; filename*=utf-8''a.txt

Say: I ride north.{br}
-- {br}
Ann{br}

On Fri, 15 Jan 2027 at 08:00, gm@example.org wrote:{br}
{quoted}
"""


class Target(NamedTuple):
    read: Callable
    """Takes a file's name, its content and a `Random`, and may raise only `Unusable`."""
    samples: list[tuple[str, bytes]]
    spoil: Callable = spoiled


def read_sheets(name, content, random, book=None):
    cast = load_bytes(content, name, book)
    if lines := cast[0].lines:
        answers = dict(_answer(line, random) for line in random.choices(lines, k=3))
        cast += load_bytes(content, name, cast[0].book.name, Hints(answers=answers))
    for loaded in random.sample(cast, min(len(cast), 3)):
        for problem in loaded.check().problems:
            problem.message.encode()
        _is_stored_whole(loaded.sheet)
        suffix = random.choice(SUFFIXES)
        saved = cast_file(loaded.book, [loaded.sheet], suffix, [loaded.profile])
        try:
            (again,) = load_bytes(saved, f"saved{suffix}")
        except Unusable as error:
            raise AssertionError(f"What was saved is refused: {error}") from None
        assert again.sheet == loaded.sheet, f"It reads back otherwise from {suffix}."


def read_note(name, content, random):
    files = {f"vault/{name}": content, "vault/map.png": b"", "vault/Oberon.md": b"The king."}
    found = [File(path, len(one), partial(bytes, one)) for path, one in files.items()]
    _is_stored_whole(read_folder(found, lambda name, content: "0" * 32))


def read_mail(name, content, random):
    mail = incoming.parse(content)
    for ask in (incoming.answered, incoming.is_bounce, incoming.why_bounced, incoming.is_automatic):
        ask(mail)
    incoming.key_of(mail, content)
    read_reply(mail, LETTER, ["The king is dead."]).words.encode()


def read_picture(name, content, random):
    for stored in reencoded(content):
        assert max(opened(stored).convert("RGB").size) <= WHOLE_SIDE


def _answer(line, random):
    """What its player might say that a typed line means."""
    return line.key, random.choice([key for some in line.choices() for key in some])


def _is_stored_whole(value):
    assert type(value).model_validate_json(value.model_dump_json()) == value


def _files(*patterns):
    found = sorted(file for pattern in patterns for file in SHEETS.glob(pattern))
    return [(file.name, file.read_bytes()) for file in found]


def _sheets_of(book):
    """Its samples as files of every kind, and as text that is pasted."""
    sheets = [loaded.sheet for file in sorted(SHEETS.glob(f"{book}/*.*")) for loaded in load(file)]
    sheets += rulebook(book).demo().players
    files = _files(f"{book}/*.*")
    for suffix in (".yaml", ".json", ".csv", ".tsv", ".xlsx"):
        files.append((f"cast{suffix}", cast_file(rulebook(book), sheets[-2:], suffix)))
    pasted = [("pasted", content) for name, content in files if not name.endswith(".xlsx")]
    return Target(partial(read_sheets, book=book), files + pasted)


def _word_files():
    """The sample less its styles, which take most of a second to read, and with more in it."""
    parts = unzipped((SHEETS / "documents" / "sheet.docx").read_bytes())
    del parts["word/styles.xml"], parts["word/stylesWithEffects.xml"]
    richer = parts["word/document.xml"].replace(b"<w:sectPr", _WORD.encode() + b"<w:sectPr")
    return [("sheet.docx", zipped(parts | more)) for more in ({}, {"word/document.xml": richer})]


def _replies():
    quoted = "".join(f"> {line}\n" for line in LETTER.splitlines())
    plain = _REPLY.format(kind="plain", br="", quoted=quoted)
    page = _REPLY.format(kind="html", br="<br>", quoted=f"<blockquote>{LETTER}</blockquote>")
    return [("plain.eml", plain.encode()), ("page.eml", page.encode()), *_files("*/*.eml")]


@cache
def targets():
    pictures = [(kind, make()) for kind, make in PICTURES.items()]
    return {
        "typed": Target(partial(read_sheets, book="diceless"), _files("*/*.txt")),
        **{book: _sheets_of(book) for book in names()},
        "word": Target(read_sheets, _word_files()),
        "pdf": Target(read_sheets, _files("*/*.pdf")),
        "rtf": Target(read_sheets, _files("*/*.rtf")),
        "e-mail": Target(read_sheets, _files("*/*.eml")),
        "web-page": Target(read_sheets, _files("*/*.html", "posted/html.txt")),
        "note": Target(read_note, [("Corwin.md", _NOTE.encode()), *_files("documents/*.md")]),
        "markdown": Target(read_sheets, _files("documents/*.md")),
        "reply": Target(read_mail, _replies()),
        "picture": Target(read_picture, pictures, spoiled_bytes),
    }
