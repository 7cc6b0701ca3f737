"""Whose sheet it is: from a label, a title, or a sentence of the letter."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from kolvir.books.diceless.typed.attributes import AttributeClaim
from kolvir.books.diceless.typed.claims import term_claim, thing_claim, whole_claim
from kolvir.books.diceless.typed.markup import LONGEST, Line
from kolvir.books.diceless.typed.phrases import phrases
from kolvir.books.diceless.typed.story import hints_at_points, is_courtesy, is_sentence
from kolvir.books.diceless.typed.tally import Tally
from kolvir.books.diceless.typed.terms import attribute_named, names_attribute, section_named
from kolvir.core.values import LINE_LIMIT

_PARTED = r" *(?::|=|\t|[-–—] ) *"
_NAME = re.compile(
    r"(?:(?:character|char|pc|full)(?:'s)? name|name|character|pc)"
    rf"(?:{_PARTED}|(?<=name) +(?=(?-i:[A-Z])))(.+)",
    re.IGNORECASE,
)
_PLAYER = re.compile(rf"(?:player(?:'s)?(?: name)?{_PARTED}|\(?played by:? +)([^()]+)\)?", re.I)
_SECOND_LABEL = re.compile(r"(?:[,;\t] *| +)(?=\(?(?:player *:|played by))", re.IGNORECASE)
_TITLES = (
    re.compile(r"(?:amber )?(?:character )?sheet(?: for | of | *[:–—-] *)(.+)", re.IGNORECASE),
    re.compile(r"(.+?)(?:['’]s| *[:–—-])? (?:character sheet|sheet|stats)", re.IGNORECASE),
)
_INTRODUCED = re.compile(
    r"(?i:my (?:new )?(?:character|pc)(?:'s name is| is called| is named| is|[,:])"
    r"|(?:name is|is called|is named|sheet for|here is|here['’]s)) "
    r"((?!I\b)[^\W\da-z_][\w'’-]*(?: (?:of |the |de |von )*[^\W\da-z_][\w'’-]*)*)"
)
_BUDGET = re.compile(
    r"(.+?)[ ,:–—-]+[(\[]?(?:an? |built on )?(\d{2,3})[ -]?(?:points?|pts?)\.?"
    r"(?: (?:character|pc|npc|build|version))?[)\]]?",
    re.IGNORECASE,
)
_LEADING = re.compile(r"([^\W\da-z_][^\d:]{0,40}?)(?::| [-–—]) +(.+)")


def find_names(lines: Sequence[Line], tally: Tally) -> set[int]:
    """Puts the names in the tally, and returns the lines that need no more reading."""
    short = [line for line in lines if 0 < len(line.text) <= LONGEST]
    done = {line.number for line in short if _read_labels(line, tally)}
    if tally.name:
        return done
    opening = [
        line
        for line in takewhile(lambda line: not _starts_figures(line), short)
        if line.number not in done and not is_courtesy(line.text)
    ]
    titles = [line for line in opening if _could_be_title(line)]
    plain = [line for line in titles if _in_title(line.text)] + [t for t in titles if t.stressed]
    if not plain:
        for line in opening:
            if found := _INTRODUCED.search(line.text):
                _name(found[1].removesuffix("'s"), line, tally)
                if hints_at_points(line.text):
                    return done
                tally.notes.append((line.number, line.text))
                return done | {line.number}
    for line in (plain or titles)[:1]:
        _name(_in_title(line.text) or line.text, line, tally)
        done.add(line.number)
    return done


def without_leading_name(lines: list[Line], tally: Tally) -> list[Line]:
    """For a sheet with no other name, that starts `Marek: Psyche 10, Strength 5`."""
    first = next((line for line in lines if 0 < len(line.text) <= LONGEST), None)
    found = _LEADING.fullmatch(first.text) if first and not tally.name else None
    if not first or not found or section_named(found[1]) or names_attribute(found[1]):
        return lines
    if not isinstance(term_claim(next(iter(phrases(found[2])), "")), AttributeClaim):
        return lines
    _name(found[1], first, tally)
    return [replace(line, text=found[2]) if line is first else line for line in lines]


def _read_labels(line: Line, tally: Tally) -> bool:
    read = False
    for part in _SECOND_LABEL.split(line.text, 1):
        if (name := _NAME.fullmatch(part)) and not tally.name and not whole_claim(part):
            _name(name[1], line, tally)
            read = True
        elif (player := _PLAYER.fullmatch(part)) and not tally.player:
            tally.player = _trimmed(player[1])
            tally.say(line.number, f"Played by {tally.player}")
            read = read or part == line.text
    return read


def _name(typed: str, line: Line, tally: Tally) -> None:
    typed = _SECOND_LABEL.split(typed, 1)[0]
    budget = _BUDGET.fullmatch(typed)
    tally.name = _trimmed(budget[1] if budget else typed)
    tally.say(line.number, f"Name: {tally.name}")
    if budget:
        tally.set_budget(int(budget[2]), line.number)


def _starts_figures(line: Line) -> bool:
    return not is_sentence(line.text) and any(map(term_claim, phrases(line.text)))


def _in_title(text: str) -> str:
    """From `Character sheet for Jory`."""
    found = next(filter(None, (title.fullmatch(text.rstrip(":")) for title in _TITLES)), None)
    return found[1] if found else ""


def _could_be_title(line: Line) -> bool:
    text = _SECOND_LABEL.split(line.text, 1)[0]
    if section_named(text) or attribute_named(text) or _INTRODUCED.match(text):
        return False
    if line.stressed or (_in_title(text) and not is_sentence(text)):
        return True
    thing = None if _BUDGET.fullmatch(text) else thing_claim(text)
    is_figure = bool(re.search(r":\s*\S", text) or (thing and thing.cost and thing.marked))
    return not (is_figure or is_sentence(text) or text.endswith((",", "!", "?")))


def _trimmed(name: str) -> str:
    name = name.strip(" \t:,").replace("\t", " ")
    if len(name) > 2 and name[0] in '"“' and name[-1] in '"”':
        name = name[1:-1]
    return name[:LINE_LIMIT].strip()
