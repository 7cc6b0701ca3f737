"""Tables, and labels whose value is on the next line, rewritten as phrases."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kolvir.books.diceless.sheet import ATTRIBUTES
from kolvir.books.diceless.typed.claims import whole_claim
from kolvir.books.diceless.typed.figures import has_digit
from kolvir.books.diceless.typed.markup import LONGEST, Line
from kolvir.books.diceless.typed.terms import attribute_named, names_attribute, section_named
from kolvir.reading.node import number
from kolvir.reading.words import fold

_INITIAL = re.compile(r"(?<![^ \t,;/])([PSEW])(?=[ \t:=]*(?:[-+−]?\d|[ACH]\b|Amber|Chaos|Human))")
_NUMBER_COLUMNS = {"points": "points", "pts": "points", "cost": "points", "bid": "points"}
_NUMBER_COLUMNS |= {"pointsspent": "points", "rank": "rank", "ranking": "rank", "place": "rank"}
_OTHER_COLUMNS = ("", "attribute", "stat", "name", "what", "trait", "level", "value", "notes")


def untabled(lines: Sequence[Line]) -> list[Line]:
    """A line that only heads others comes back without text."""
    lines = _turned_upright(_initials_spelt_out(lines))
    rewritten: list[Line] = []
    columns: list[str] = []
    for line in lines:
        cells = _cells(line.text)
        if _is_header(cells):
            columns = [_NUMBER_COLUMNS.get(fold(cell), "") for cell in cells]
            section = next((cell for cell in cells if section_named(cell)), "")
            line = replace(line, text=section if fold(section) != "notes" else "")
        elif columns and len(cells) == len(columns):
            line = replace(line, text="\t".join(map(_labelled, cells, columns)))
        elif not line.typed.strip():
            columns = []
        rewritten.append(line)
    return _with_values_joined(rewritten)


def _initials_spelt_out(lines: Sequence[Line]) -> Sequence[Line]:
    """P, S, E and W are the attributes only where all four are labels."""
    names = {name[0].upper(): name.title() for name in ATTRIBUTES}
    if {letter for line in lines for letter in _INITIAL.findall(line.text)} != names.keys():
        return lines
    return [
        replace(line, text=_INITIAL.sub(lambda letter: f"{names[letter[1]]} ", line.text))
        for line in lines
    ]


def _cells(text: str) -> list[str]:
    if len(text) > LONGEST:
        return [text]
    return [cell.strip(" :") for cell in re.split("\t" if "\t" in text else "  +", text)]


def _is_header(cells: Sequence[str]) -> bool:
    if len(cells) < 2 or not any(fold(cell) in _NUMBER_COLUMNS for cell in cells):
        return False
    known = (*_NUMBER_COLUMNS, *_OTHER_COLUMNS)
    return all(fold(cell) in known or section_named(cell) for cell in cells)


def _labelled(cell: str, column: str) -> str:
    if not re.search(r"\w", cell):
        return ""
    if number(cell) is None or not column:
        return cell
    return f"rank {cell}" if column == "rank" else f"{cell} points"


def _turned_upright(lines: Sequence[Line]) -> list[Line]:
    """Attributes side by side, with their values in the rows below, go onto the first row."""
    turned = list(lines)
    for at, line in enumerate(lines):
        names = _cells(line.text) if "\t" in line.text else line.text[:LONGEST].split()
        if has_digit(line.text) or len(names) > 8:
            continue
        names = names[1:] if names and not attribute_named(names[0]) else names
        if sum(bool(attribute_named(name)) for name in names) < 3:
            continue
        rows = _rows_below(lines, at, len(names))
        if rows:
            columns = zip(names, *rows.values(), strict=True)
            for place in (at, *rows):
                turned[place] = replace(lines[place], text="")
            first = min(rows)
            turned[first] = replace(lines[first], text="; ".join(map(" ".join, columns)))
    return turned


def _rows_below(lines: Sequence[Line], header: int, width: int) -> dict[int, list[str]]:
    rows: dict[int, list[str]] = {}
    for at in range(header + 1, min(header + 6, len(lines))):
        if not lines[at].text and lines[at].typed.strip():
            continue
        cells = _cells(lines[at].text)
        cells = cells if len(cells) >= width else lines[at].text.split()
        column = _NUMBER_COLUMNS.get(fold(cells[0]), "") if len(cells) == width + 1 else ""
        if len(cells) - bool(column or cells[:1] == [""]) != width:
            break
        values = [_labelled(cell, column) for cell in cells[-width:]]
        if not whole_claim(f"Psyche {values[0] or 0}"):
            break
        rows[at] = values
    return rows


def _with_values_joined(lines: list[Line]) -> list[Line]:
    """`Psyche` on one line, and `25 points` and `rank 3` on the next, as a web page pastes."""
    label: int | None = None
    for at, line in enumerate(lines):
        if not line.text:
            continue
        if label is not None and len(line.text) < 30:
            joined = f"{lines[label].text} {line.text.strip()}"
            is_value = whole_claim(f"Psyche {line.text}") and not names_attribute(line.text)
            is_stuff = fold(lines[label].text) == "stuff" and not whole_claim(line.text)
            if (is_value or is_stuff) and whole_claim(joined):
                lines[label], lines[at] = replace(lines[label], text=joined), replace(line, text="")
                continue
        is_label = len(line.text) < 30 and not has_digit(line.text)
        label = at if is_label else None
    return lines
