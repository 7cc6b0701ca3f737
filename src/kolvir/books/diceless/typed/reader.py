"""Goes down the lines, minding the heading that each stands under."""

import re
from dataclasses import replace

from kolvir.books.diceless.typed import story
from kolvir.books.diceless.typed.asides import without_asides
from kolvir.books.diceless.typed.attributes import AttributeClaim
from kolvir.books.diceless.typed.claims import (
    Claim,
    Lack,
    Purchase,
    Stuff,
    Total,
    term_claim,
    thing_claim,
    whole_claim,
)
from kolvir.books.diceless.typed.figures import figures_in, has_digit, without
from kolvir.books.diceless.typed.markup import LONGEST, Line, plain_lines
from kolvir.books.diceless.typed.names import find_names, without_leading_name
from kolvir.books.diceless.typed.phrases import phrases
from kolvir.books.diceless.typed.tables import untabled
from kolvir.books.diceless.typed.tally import Entry, Tally
from kolvir.books.diceless.typed.terms import is_detail, names_attribute, section_named
from kolvir.core.sheets import Typed
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.errors import Unusable

_LISTS = ("powers", "items", "shadows", "allies", "contributions")
_LABEL = re.compile(r"([^:\t]{1,40})[:\t]\s*(.*)")
_IN_BRACKETS = re.compile(r"^\[([^\[\]\d][^\[\]]*)\]$")
_NOTHING = re.compile(r"(?i)(?:none|nil|n/a|nothing)(?: yet)?\.?")
_WRAPPED = 45
"""A sentence this long that just stops is taken to go on in the next line."""


def read_typed(text: str) -> Typed | None:
    """None if the text gives neither an attribute nor Stuff."""
    reader = _Reader(untabled(plain_lines(text)))
    tally = reader.read()
    return tally.typed() if len(tally.attributes) + bool(tally.stuff) > reader.misfits else None


class _Reader:
    def __init__(self, lines: list[Line]) -> None:
        self.tally = Tally()
        self.lines = without_asides(lines, self.tally)
        self.section: str | None = None
        self.subtotal: Entry | None = None
        """From a heading such as `Items (6)`: a purchase, unless others follow."""
        self.above: Entry | None = None
        """The purchase that an indented line would be part of."""
        self.powers: dict[str, int | None] = {}
        self.paused = False
        """Whether a blank line has come since the list began, so that it may have ended."""
        self.runs_on = False
        self.conflicts = 0
        self.misfits = 0
        """Attributes with a value that is not of this game."""
        self.unread: list[Line] = []
        self.dashes = sum(bool(re.search(r"(?:^| )[-–] \S", line.typed[:40])) for line in lines)

    def read(self) -> Tally:
        named = find_names(self.lines, self.tally)
        for line in without_leading_name(self.lines, self.tally):
            if line.text and line.number not in named:
                self._read(line)
                continue
            if line.typed.strip() and not line.text and line.number not in self.tally.understood:
                self.tally.say(line.number, "Layout")
            self.runs_on = False
            self.paused = self.above is not None
        self._open(None)
        story.list_unread(self.unread, self.tally)
        return self.tally

    def _read(self, line: Line) -> None:
        text = line.text.strip()
        if len(text) > LONGEST:
            return self._keep(line)
        if story.is_courtesy(text):
            return self.tally.say(line.number, "Not part of the sheet")
        if not self.runs_on and self._read_heading(line):
            return None
        label = _LABEL.fullmatch(text)
        if label and is_detail(label[1]):
            return self._keep(line, understood=True)
        section = section_named(label[1]) if label else None
        if label and section == "story":
            self._open(section)
            return self._keep(line)
        if label and section and section != "stuff":
            outer = self.section if self.section != "story" else None
            self._open(section)
            self._read_claims(line, _IN_BRACKETS.sub(r"\1", label[2]), labelled=True)
            return self._open(outer)
        return self._read_claims(line, text)

    def _read_heading(self, line: Line) -> bool:
        figures = figures_in(line.text)
        name = without(line.text, figures).strip(" \t:-–")
        section = section_named(name) if len(figures) <= 1 else None
        if section is None or (section == "stuff" and figures):
            return False
        self._open(section)
        if figures and section in _LISTS and figures[0].whole and 0 < figures[0].value < 1000:
            purchase = Purchase(section, name, int(figures[0].value))
            self.subtotal = Entry(section, purchase, line.number, line.depth)
        elif section == "story":
            self._keep(line, understood=True)
        else:
            self.tally.say(line.number, "Heading")
        return True

    def _open(self, section: str | None) -> None:
        if self.subtotal:
            self.tally.entries.append(self.subtotal)
        self.section, self.subtotal, self.above, self.paused = section, None, None, False

    def _read_claims(self, line: Line, text: str, labelled: bool = False) -> None:
        if _NOTHING.fullmatch(text):
            return self.tally.say(line.number, "None")
        if re.fullmatch(r"\d{1,4}(?: points| pts)?", text) and self._follows_rule(line):
            return self._take(Total("total", int(text.split()[0])), line)
        sentence = story.is_sentence(text) and not labelled
        prose = sentence or self.runs_on or self.section == "story"
        if sentence and not (story.hints_at_points(text) or names_attribute(text)):
            return self._keep(line)
        found = [(phrase, self._claim(phrase, line, prose)) for phrase in phrases(text)]
        claims = [claim for _, claim in found if claim]
        if not claims or (prose and not any(map(_has_figure, claims))):
            self.misfits += bool(re.match(r"(?i)(psyche|strength|endurance|warfare): \w+ \d", text))
            return self._keep(line)
        self.runs_on = False
        for phrase, claim in found:
            if claim is None:
                self.tally.warn(line.number, f"“{phrase}” was not understood.")
                self.tally.notes.append((line.number, phrase))
                continue
            self._take(claim, line)
            if _has_remark(phrase, claim):
                self.tally.notes.append((line.number, phrase))
        return None

    def _follows_rule(self, line: Line) -> bool:
        return line.number > 1 and self.lines[line.number - 2].ruled

    def _claim(self, phrase: str, line: Line, prose: bool) -> Claim | None:
        claim = term_claim(phrase)
        named_thing = isinstance(claim, Purchase) and self.section in _LISTS[1:]
        if claim and not (named_thing and not whole_claim(phrase)):
            return None if prose and claim.doubt and not _has_figure(claim) else claim
        thing = thing_claim(phrase)
        if self.runs_on or self.section == "story":
            return None
        if thing and prose:
            is_name = self.section in _LISTS or len(thing.name.split()) < 7
            return thing if thing.marked and thing.cost and is_name else None
        if thing or prose or has_digit(phrase) or len(phrase) > LINE_LIMIT:
            return thing
        heads_parts = self._heads_parts(line)
        listed = self.section in _LISTS and not self._is_indented(line) and not line.stressed
        if (listed or heads_parts) and not names_attribute(phrase) and phrase.strip(" :"):
            return Purchase(None, phrase.strip(" :"), None)
        return None

    def _heads_parts(self, line: Line) -> bool:
        """Whether costs are listed under this name, as a thing's qualities are."""
        below = self.lines[line.number] if line.number < len(self.lines) else None
        if not below or below.depth < line.depth + 2 or len(below.text) > LONGEST:
            return False
        return self.section in _LISTS and bool(thing_claim(below.text))

    def _is_indented(self, line: Line) -> bool:
        return self.above is not None and line.depth >= self.above.depth + 2

    def _take(self, claim: Claim, line: Line) -> None:
        if claim.doubt:
            self.tally.warn(line.number, claim.doubt)
        if isinstance(claim, Purchase):
            return self._take_purchase(claim, line)
        if isinstance(claim, Lack):
            return self.tally.say(line.number, f"No {claim.name}")
        self._open(self.section if self.section == "attributes" else None)
        if isinstance(claim, AttributeClaim):
            return self._take_attribute(claim, line)
        if isinstance(claim, Stuff):
            return self._take_stuff(claim, line)
        return self._take_total(claim, line)

    def _take_attribute(self, claim: AttributeClaim, line: Line) -> None:
        first, at = self.tally.attributes.setdefault(claim.name, (claim, line.number))
        if first.attribute != claim.attribute:
            self.conflicts += 1
            if self.conflicts > 1:
                raise Unusable(
                    f"{claim.name.title()} is given again, after line {at}, so this seems to hold "
                    "more than one character. Give each a file or a paste of their own.",
                    line.number,
                )
            message = f"“{claim}” is not counted, since line {at} has “{first}”. Keep one."
            return self.tally.warn(line.number, message)
        dashed = re.search(r"(?:^|\D)[-–] ?(10|25)\b", line.typed)
        alone = self.dashes < 2 and not claim.attribute.rank
        if dashed and alone and claim.attribute.points == int(dashed[1]):
            message = f"This is taken as “{claim}”. If the dash is a minus, write the level's name."
            self.tally.warn(line.number, message)
        return self.tally.say(line.number, str(claim))

    def _take_stuff(self, claim: Stuff, line: Line) -> None:
        """A form may have both `Good Stuff: 0` and `Bad Stuff: 3`."""
        first, at = self.tally.stuff or (Stuff(0), 0)
        if first.points and claim.points not in (0, first.points):
            message = f"“{claim}” is not counted, since line {at} has “{first}”. Keep one."
            return self.tally.warn(line.number, message)
        if not first.points:
            self.tally.stuff = (claim, line.number)
        return self.tally.say(line.number, str(claim) if claim.points or not at else "None")

    def _take_total(self, claim: Total, line: Line) -> None:
        budget = claim.points if claim.kind == "budget" else claim.out_of
        if claim.kind == "total":
            self.tally.total = (claim, line.number)
        if claim.kind != "budget":
            self.tally.say(line.number, f"The typed {claim.kind}: {claim.points}")
        if budget is not None:
            self.tally.set_budget(budget, line.number)

    def _take_purchase(self, claim: Purchase, line: Line) -> None:
        entry = Entry(self._kind(claim), claim, line.number, line.depth)
        if entry.kind == "powers" and claim.cost:
            entry.purchase = replace(claim, cost=abs(claim.cost))
        if self.above and self._is_indented(line) and claim.cost is not None and not claim.priced:
            return self.above.parts.append(entry)
        if claim.priced and self._repeats(claim):
            return self._keep(line, understood=True)
        if not (claim.marked or claim.kind or self.section in _LISTS):
            message = f"“{claim.name}” is taken as an item that costs {claim.cost}. Is it one?"
            self.tally.warn(line.number, message)
        if self.subtotal and self.subtotal.kind == entry.kind:
            self.tally.say(self.subtotal.line, "Heading")
            self.subtotal = None
        if claim.priced:
            self.powers[claim.name] = claim.cost
            if self.section != "powers":
                self._open(None)
        self.tally.entries.append(entry)
        self.above = entry
        return None

    def _kind(self, claim: Purchase) -> str:
        if claim.priced:
            return "powers"
        if claim.kind in _LISTS[2:] and (self.paused or self.section == "powers"):
            return claim.kind
        if claim.kind == "contributions" and (claim.cost or 0) < 0:
            return claim.kind
        if self.section in _LISTS:
            return "items" if claim.kind == "items" and self.section == "powers" else self.section
        return claim.kind or "items"

    def _repeats(self, claim: Purchase) -> bool:
        """A power is often named again, to head a paragraph about it."""
        return claim.name in self.powers and claim.cost in (None, self.powers[claim.name])

    def _keep(self, line: Line, understood: bool = False) -> None:
        """Nothing is dropped: what is not counted goes into the notes."""
        text = line.text.strip()
        self.tally.notes.append((line.number, text))
        described = self.section == "story" or (self._is_indented(line) and not has_digit(text))
        if understood or (described and not story.hints_at_points(text)):
            self.tally.say(line.number, "Kept in the notes")
        else:
            self.unread.append(line)
        wrapped = len(text) >= _WRAPPED and story.is_sentence(text)
        self.runs_on = wrapped and bool(re.search(r"[\w,]$", text))


def _has_remark(phrase: str, claim: Claim) -> bool:
    if isinstance(claim, Purchase) and not claim.priced:
        return bool(claim.remark)
    return whole_claim(phrase) is None


def _has_figure(claim: Claim) -> bool:
    return not isinstance(claim, Lack) and not (isinstance(claim, Purchase) and claim.cost is None)
