"""Ways to spoil a file that keep enough of its form for a reader to get far into it."""

import ast
import io
import re
from functools import cache
from pathlib import Path

import pypdf
from pypdf.generic import DecodedStreamObject

import kolvir
from tests.reading.workbooks import unzipped, zipped

NUMBERS = [
    *("0", "-0", "-1", "+3", "1.5", "2,5", "1/0", "½", "²", "①", "٣", "１２", "Ⅳ", "1e999", "nan"),
    *("inf", "1_0", "007", "1st", "0th", "1,000", "65536", "2147483648", "9" * 20, "9" * 400),
    "9" * 5000,
]
MARKS = [
    *" \t\n\r\f:;,.=-+*/\\|#>~_'\"()[]{}<&%@!?^$`\x00\x1b\x1c\x85\xa0",
    *"“”’–—−×•İıßſKǅﬁ😀\u0301\u200b\u2028\u202e\ufeff\ufffd\uffff",
    *("\n\n", "\n  ", "\n- ", ": ", " - ", "---\n", "**", "~~", "[[", "]]", "%%", "<!--", "=?"),
    *("\\ud800", "\\u0000", "&#xd800;", "&#0;", "\\u-10240?", "\\'ff", "=00", "_x0000_"),
]
_TOKEN = re.compile(r"\d+|[^\W\d]+|\s+|.", re.DOTALL)
_READERS = ("reading", "sheets", "books/*/files*", "features/pages/folders", "mail")


@cache
def known_words():
    """Those in the readers' own strings and patterns, which random letters would never spell."""
    places = [place for one in _READERS for place in Path(kolvir.__file__).parent.glob(one)]
    files = [file for place in places for file in (place, *place.rglob("*.py")) if file.is_file()]
    nodes = (node for file in files for node in ast.walk(ast.parse(file.read_bytes())))
    strings = (str(node.value) for node in nodes if isinstance(node, ast.Constant))
    short = (re.sub(r"\\\w", " ", one) for one in strings if one.count(" ") < 3 or "|" in one)
    return sorted({word for one in short for word in re.findall(r"[A-Za-z][\w-]+", one)})


def spoiled(content, other, random):
    """`other` is a file of the same kind, from which pieces may be taken."""
    is_packed = content.startswith((b"PK", b"%PDF"))
    if random.random() < (0.25 if is_packed else 0.03):
        return spoiled_bytes(content, other, random)
    if content.startswith(b"PK"):
        return _spoiled_zip(content, random)
    if content.startswith(b"%PDF"):
        return _spoiled_pdf(content, random)
    return _spoiled_text(content, other, random)


def spoiled_bytes(content, other, random):
    for _ in range(random.randint(1, 3)):
        # Headers, and a zip's or a PDF's list of parts, are at the ends.
        near = random.randrange(min(len(content), 200) + 1)
        at = random.choice([near, len(content) - near, random.randrange(len(content) + 1)])
        new = random.choice([random.randbytes(1), b"\0", b"\0\0", b"\xff\xff", other[at : at + 16]])
        content = content[:at] + new + content[at + len(new) :] * (random.random() > 0.05)
    return content


def _spoiled_zip(content, random):
    parts = unzipped(content)
    main = [name for name in parts if re.search(r"document.xml$|sheet1|Strings|content.xml", name)]
    name = random.choice(main if random.random() < 0.8 else [*parts])
    xml = parts.pop(name)
    return zipped(parts | {name: _spoiled_markup(xml, random)} if random.random() > 0.03 else parts)


def _spoiled_markup(xml, random):
    """Mostly a text or an attribute's value, so that it is still well formed."""
    for _ in range(random.randint(1, 3)):
        pattern = random.choice([rb"(?<=>)[^<>]+(?=</)", rb'(?<==")[^"<>]{1,20}(?=")', rb"<[^<]+"])
        if found := list(re.finditer(pattern, xml)):
            one = random.choice(found)
            new = _spoiled_text(one[0], random.choice(found)[0], random)
            xml = xml[: one.start()] + new + xml[one.end() :]
    return xml


def _spoiled_pdf(content, random):
    """The drawing of a page, or the table that says which letter each glyph is."""
    writer, file = pypdf.PdfWriter(io.BytesIO(content)), io.BytesIO()
    page = random.choice(writer.pages)
    fonts = (font.get_object() for font in page["/Resources"]["/Font"].values())
    tables = [(font, "/ToUnicode") for font in fonts if "/ToUnicode" in font]
    holder, key = random.choice([(page, "/Contents"), *tables])
    stream, data = DecodedStreamObject(), holder[key].get_data()
    stream.set_data(_spoiled_text(data, data, random))
    writer._replace_object(holder.raw_get(key), stream)
    writer.write(file)
    return file.getvalue()


def _spoiled_text(content, other, random):
    text, other = (one.decode(errors="surrogateescape") for one in (content, other))
    for _ in range(random.choice([1, 1, 1, 2, 3, 10])):
        change = _changed_lines if random.random() < 0.3 else _changed_tokens
        text = change(text, other, random)
    return text.encode(errors="surrogateescape")


def _changed_lines(text, other, random):
    lines = text.split("\n")
    at = random.randrange(len(lines))
    borrowed = random.choice(other.split("\n"))
    lines[at : at + 1] = random.choice(
        [[], [lines[at]] * 2, [lines[at], borrowed], [f"  {lines[at]}"], [lines[at] + borrowed]]
    )
    return "\n".join(lines)


def _changed_tokens(text, other, random):
    tokens = _TOKEN.findall(text) or [""]
    numbers = [at for at, token in enumerate(tokens) if token.isdigit()]
    if numbers and random.random() < 0.3:
        tokens[random.choice(numbers)] = random.choice(NUMBERS)
        return "".join(tokens)
    at, word = random.randrange(len(tokens)), random.choice(known_words())
    pools = [MARKS, MARKS, NUMBERS, [word, f" {word} ", word.title()], _TOKEN.findall(other), [""]]
    new = random.choice(random.choice(pools) or [""])
    if random.random() < 0.01:
        # A long run shows a pattern that backtracks, and nesting that has no limit.
        run = random.choice([new, "".join(tokens[at : at + random.randint(1, 4)])]) or " "
        new = run * (random.choice([1_500, 30_000]) // len(run) + 1)
    tokens[at : at + random.choice([0, 0, 1, 1, 2, 5])] = [new]
    return "".join(tokens)
