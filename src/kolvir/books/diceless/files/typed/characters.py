"""How many characters a text holds, and what each is called."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from kolvir.books.diceless.files.typed.markup import LONGEST, PlainLine
from kolvir.books.diceless.files.typed.meanings import LISTS, STORY, Clause, Meaning
from kolvir.books.diceless.files.typed.phrase_meanings import leading_term
from kolvir.books.diceless.files.typed.phrases import phrases
from kolvir.books.diceless.files.typed.terms import (
    DETAIL,
    LABEL,
    WORD,
    kind_of,
    named_in,
    section_named,
)
from kolvir.core.values import LINE_LIMIT

_MAIL = re.compile(
    r"(?i)(?:from|to|cc|date|sent|subject|re|rule ?book|system|lines|status|posts|joined) *:.*"
    r"|(?:x-|return-|reply-|in-reply-|message-|content-|mime-)\S+:.*|from \S+@.*|posted by .*"
    r"|on .{5,100} wrote:|sent from my .*|see you\b.{0,30}|(?:hi|hello|hey|dear)\b[^\d,!.]{0,30}\W?"
    r"|(?:thanks|thank you|cheers|regards|best|best wishes|yours|love)(?:[,!.] ?[^\d]{0,20})?"
)
_ORIGINAL = re.compile(r"(?i) *-{2,} ?original message ?-{2,}|-- $")
_FORM = (
    "amber|diceless|a?d?rpg|new|my|revised|updated|final|first|second|third|player|n?pc|sheet|"
    "char(?:acter)?|stats|draft|version|submission|proposal|record|write-?up|take|two|results"
)
_TITLE_WORDS = re.compile(
    rf"(?i)^(?:(?:{_FORM})\b ?)+(?:$|for |of )|(?:['’]s)?(?: (?:{_FORM}))*? (?:sheet|stats)$"
)
_BUDGET = re.compile(r"(?i)(?:an? |built on )?\b([5-9]\d|\d\d\d)[ -]?(?:points?|pts?)\b[^()\[\],]*")
_BUILT = re.compile(r"(?i)built on \d|\d[ -](?:point|pt) (?:character|pc|build|campaign|game)")
_OPENING = 200
_PROPER = r"(?!I\b)[^\W\da-z_][\w'’-]*"
_NAME = rf"{_PROPER}(?:\.? (?:(?:of|the|de|du|la|von|van|ap) )*(?:d['’]|\W)?{_PROPER}[\"”]?){{0,4}}"
_INTRODUCED = re.compile(
    r"(?i:\b(?:character|pc|guy|girl|his|her)(?:['’]s name is| name is| is called| is named| is|,)"
    rf"|sheet for|here is|here['’]s|meet) ({_NAME})"
)
_EPITHET = re.compile(r"(?i)(?:the |an? )?(?:\w+ )?(?:son|daughter|child|prince|princess) of ")
_CLEAR = re.compile(r"(?i)(?!the |\w+s of )\S+(?: \S+)?(?:(?: of| the| de| von| van|,) .*)?")


def split_characters(lines: list[PlainLine]) -> Iterator[list[PlainLine]]:
    """The lines of each character. The next starts at a name above attributes that repeat."""
    lines = _without_mail(lines)
    given = [(at, name) for at, line in enumerate(lines) for name in attributes_on(line)]
    start, last, seen = 0, 0, set[str]()
    for place, (at, name) in enumerate(given):
        again = name in seen and len({name for _, name in given[place : place + 4]} & seen) > 1
        if again and (top := _next_sheet_start(lines, last, at)):
            yield lines[start:top]
            start, seen = top, set()
        seen, last = seen | {name}, at
    yield lines[start:]


def attributes_on(line: PlainLine) -> list[str]:
    said = phrases(line.text) if len(line.text) <= LONGEST and named_in(line.text) else ()
    return [found[0].kind for found, _ in map(leading_term, said) if found and found[0].attribute]


def _next_sheet_start(lines: Sequence[PlainLine], last: int, first: int) -> int | None:
    """Where the next sheet starts, between one's last attribute and the next's first."""
    between = [at for at in range(first, last, -1) if 0 < len(lines[at].text) <= LONGEST]
    if labelled := [at for at in between if LABEL.match(lines[at].text)]:
        return min(at for at in labelled if at >= labelled[0] - 2)
    apart = (at for at in between if not lines[at - 1].text or lines[at].stressed or at == first)
    top = next((at for at in apart if _title(phrases(lines[at].text)[0])), None)
    return top if top and not kind_of(lines[top].text) and lines[first].depth < 3 else None


def _without_mail(lines: list[PlainLine]) -> list[PlainLine]:
    """Sets aside an e-mail's headers, greetings, signature and quoted text."""
    end = next((at for at, line in enumerate(lines) if _ORIGINAL.match(line.typed)), len(lines))
    own = {line.number: line for line in lines[:end] if not line.typed.startswith(">")}
    given = (name for line in own.values() for name in attributes_on(line))
    is_reply = len(own) < len(lines) and len(set(given)) > 2
    for at, line in enumerate(lines):
        if line.text and ((is_reply and line.number not in own) or _MAIL.fullmatch(line.text)):
            lines[at] = replace(line, text="", aside="Mail, and no part of the sheet")
    return lines


def _title(text: str) -> str:
    """The name in what may be a title, without words such as `Character sheet for`."""
    if (
        DETAIL.match(text)
        or _EPITHET.match(text)
        or len(text) > LINE_LIMIT
        or leading_term(text)[0]
    ):
        return ""
    pieces = re.split(r" [-–—]+ |—|: |\t|[(\[].*", _BUDGET.sub("", text))
    name = next(filter(None, (_TITLE_WORDS.sub("", each.strip(" :,-")) for each in pieces)), "")
    is_name = not re.match(rf"{re.escape(name)}: \S", text) and re.fullmatch(
        rf"{_NAME}(?:, [^\d]{{1,40}}\w)?", name
    )
    return name if is_name and not section_named(name, loosely=len(name.split()) < 3) else ""


def labelled_name(text: str) -> Meaning | None:
    """The name or the player in text such as `Name: Ann` or `Played by Sam`."""
    if not (label := LABEL.match(text)):
        return None
    value, budget = text[label.end() :].replace("\t", " "), _BUDGET.search(text)
    name = re.sub(r" ?[(\[]\W*[)\]]|^([^(]*)\)$", r"\1", _BUDGET.sub("", value)).strip(" ,:-–")
    name = re.sub(r'^["“]([^"“]*)["”]$', r"\1", name)[:LINE_LIMIT].strip()
    kind, points = "player" if label["player"] else "name", int(budget[1]) if budget else None
    return Meaning(kind, name, budget=points) if WORD.search(name) else None


def find_name(clauses: Sequence[Clause]) -> None:
    """Marks the clause with the name. Without one label or one clear title, it is a question."""
    opening = list(takewhile(lambda clause: not clause.meaning.attribute, clauses[:_OPENING]))
    free = [c for c in opening if c.section not in LISTS and c.meaning.kind in ("story", "items")]
    for clause in clauses:
        says = clause in free or (clause.meaning.kind == "story" and _BUILT.search(clause.text))
        if says and not clause.meaning.budget and (budget := _BUDGET.search(clause.text[:LONGEST])):
            clause.take(Meaning("budget", points=int(budget[1]), budget=int(budget[1])))
            clause.remark = True
    labelled = [clause for clause in clauses if clause.meaning.kind == "name"]
    for clause in labelled:
        clause.options.insert(0, STORY)
    found = [(c, c.options[1].name) for c in labelled if c in opening or c.section not in LISTS]
    found.sort(key=lambda each: each[0].text.lower().startswith("name"))
    told = [(c, said[1].removesuffix("'s")) for c in free if (said := _INTRODUCED.search(c.text))]
    titles = [(c, name) for c in free if c.section != "story" and (name := _title(c.text))]
    titles.sort(key=lambda each: not _CLEAR.fullmatch(each[1]))
    for clause, name in (found := found or [*told, *titles])[:1]:
        sure = all(other == name or c not in opening for c, other in found)
        if clause not in labelled:
            parted = re.search(r"(?: [-–—]+|:) ([A-Z].*)", clause.text.partition(name)[2])
            sure = sure and bool(_CLEAR.fullmatch(name)) and not (parted and _title(parted[1]))
            clause.remark = name != clause.text
        stated = next((each.budget for each in clause.options if each.budget), None)
        clause.take(Meaning("name", name, budget=stated), "" if sure else "Is this the name?")
