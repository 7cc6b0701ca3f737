"""Tables, wrapped lines, and labels whose value is on the next line, rewritten as phrases."""

import re
from dataclasses import replace
from itertools import chain, repeat

from kolvir.base.words import fold
from kolvir.books.diceless.files.typed.attributes import other_words
from kolvir.books.diceless.files.typed.markup import LONGEST, PlainLine
from kolvir.books.diceless.files.typed.numbers import has_digit
from kolvir.books.diceless.files.typed.phrase_meanings import leading_term, whole_term
from kolvir.books.diceless.files.typed.terms import named_in, section_named, term_spelt
from kolvir.books.diceless.sheet import ATTRIBUTES
from kolvir.reading.node import number

_INITIAL = re.compile(r"(?<![^ \t,;/])([PSEW])(?=[ \t:=]*(?:[-+−]?\d|[ACH]\b|Amber|Chaos|Human))")
_COLUMN = re.compile(
    r"(?P<total>total(?:points)?|current|final|now)|(?P<points>points?|pts|cost|paid|\w*spent)"
    r"|(?P<bid>bid|auction)|(?P<rank>rank(?:ing)?|place)"
    r"|(?P<added>adv\w*|xp|added|extra|bonus|secret\w*|(?:buy|bought)(?:up)?)"
)
_WRAPPED = re.compile(r"(?:\S+ +){7,}\S*[^\W\d_],?")


def flatten_layout(lines: list[PlainLine]) -> list[PlainLine]:
    """The lines as phrases. One that heads a table or is joined to another loses its text."""
    # P, S, E and W are the attributes only where all four are labels.
    names = {name[0].upper(): f"{name.title()} " for name in ATTRIBUTES}
    if {letter for line in lines for letter in _INITIAL.findall(line.text)} == names.keys():
        lines = [replace(n, text=_INITIAL.sub(lambda at: names[at[1]], n.text)) for n in lines]
    columns: list[str] = []
    above = 0
    for at in range(len(lines)):
        _turn_upright(lines, at)
        line, cells = lines[at], _cells(lines[at].text)
        words = line.text[:LONGEST].split()  # A PDF leaves one space between cells.
        is_row = columns and 2 < len(words) <= len(columns) and all(map(number, words[1:]))
        is_header = len(words) < 7 and sum(bool(_column(word)) for word in words) > 1
        cells = words if len(cells) == 1 and (is_row or (is_header and not columns)) else cells
        if header := _columns(cells):
            columns, line = header, replace(line, text=cells[0] if section_named(cells[0]) else "")
        elif columns and (len(cells) >= len(columns) or "\t" in line.text or cells is words):
            blank_corner = [""] if len(cells) == len(columns) + 1 and "\t" not in line.text else []
            labelled = map(_labelled, cells, chain(blank_corner, columns, repeat("")))
            line = replace(line, text="\t".join(labelled).strip())
        elif not line.typed.strip():
            columns = []
        if line.text and above < at and _continues(lines[above].text, line, lines[at - 1]):
            lines[above] = replace(lines[above], text=f"{lines[above].text} {line.text}")
            line = replace(line, text="", aside="Read with the line above")
        lines[at], above = line, at if line.text else above
    return lines


def _cells(text: str) -> list[str]:
    cells = re.split("\t" if "\t" in text else "  +", text) if len(text) <= LONGEST else [text]
    return [cell.strip(" :") for cell in cells]


def _column(heading: str) -> str:
    found = _COLUMN.fullmatch(fold(heading))
    return (found and found.lastgroup) or ""


def _columns(cells: list[str]) -> list[str]:
    """For a row of headings, what each column holds: `points`, `rank`, `other` or unknown."""
    if len(cells) < 2 or any(has_digit(c) or len(c) > 20 or named_in(c) for c in cells):
        return []
    kinds = list(map(_column, cells))
    best = next((kind for kind in ("total", "points", "bid", "rank") if kind in kinds), "")
    rest = "other" if best in ("total", "points") else ""
    said = {best: "points", "rank": "rank", "added": rest if best == "total" else ""}
    return [said.get(kind, rest) for kind in kinds] if best else []


def _labelled(cell: str, column: str) -> str:
    if number(cell) is None or not column:
        return cell if re.search(r"\w", cell) else ""
    return {"rank": f"rank {cell}", "other": ""}.get(column, f"{cell} points")


def _turn_upright(lines: list[PlainLine], header: int) -> None:
    """Where attributes head columns, rewrites the rows below as `Psyche 25; Strength 10`."""
    text = lines[header].text[:LONGEST]
    names = _cells(text) if "\t" in text else text.split()
    if not 2 < len(names) < 9 or has_digit(text) or len(named_in(text)) < 3:
        return
    names, rows = names[not term_spelt(names[0], "attribute") :], {}
    for at, line in enumerate(lines[header + 1 : header + 6], header + 1):
        cells = cells if len(cells := _cells(line.text)) >= len(names) else line.text.split()
        column = _column(cells[0]) if len(cells) > len(names) else ""
        if len(cells) == len(names) + bool(column) and not other_words(cells[bool(column)]):
            rows[at] = [_labelled(cell, column) for cell in cells[-len(names) :]]
        elif line.text or (rows and not line.typed.strip()):
            break
    joined = "; ".join(map(" ".join, zip(names, *rows.values(), strict=True)))
    for at in (header, *rows) if rows else ():
        lines[at] = replace(lines[at], text=joined if at == min(rows) else "")


def _continues(start: str, line: PlainLine, previous: PlainLine) -> bool:
    """Whether a line goes on from `start`: a wrapped sentence, or `25 points` under `Psyche`."""
    if not start or len(start) > 10 * LONGEST:
        return False
    if _WRAPPED.fullmatch(previous.typed.strip()[-LONGEST:]):
        runs_on = line.typed.strip()[0].islower() and not whole_term(line.text[:LONGEST])
        return runs_on or bool(re.search(r" (?:the|an?|of|to|in|and|with|her|his)$", start))
    if len(start) > 80 or len(line.text) > LONGEST:
        return False
    if term_spelt(start, "attribute") and not named_in(line.text[:12]):
        return bool(leading_term(f"{start} {line.text}")[0])
    if len(line.text) > 30 or (other_words(line.text) and fold(start) != "stuff"):
        return False
    said, joined = whole_term(start), whole_term(f"{start} {line.text}")
    if said and said[0].attribute:
        return len(joined) == 1 and joined != said and has_digit(start)
    is_cost = re.fullmatch(r"(?i)\W*(?:cost\W*\d+\D*|\d\d? ?(?:points?|pts?)\W*)", line.text)
    return not has_digit(start) and bool(joined or is_cost)
