"""Cuts a sheet's lines into clauses, and gives each the meanings that its section allows."""

import re
from collections.abc import Sequence
from dataclasses import replace

from kolvir.books.diceless.files.typed import confidence, terms
from kolvir.books.diceless.files.typed.attributes import values_in
from kolvir.books.diceless.files.typed.characters import attributes_on, labelled_name
from kolvir.books.diceless.files.typed.markup import LONGEST, PlainLine
from kolvir.books.diceless.files.typed.meanings import LISTS, NOTHING, PART, STORY, Clause, Meaning
from kolvir.books.diceless.files.typed.numbers import has_digit, numbers_in, without_numbers
from kolvir.books.diceless.files.typed.phrase_meanings import (
    NamedCost,
    costs_in,
    leading_term,
    named_cost,
    whole_term,
)
from kolvir.books.diceless.files.typed.phrases import phrases
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, Attribute, Level

Reading = tuple[list[Meaning], str]
"""The possible meanings, and the question if there is one."""

HEADING, WISH = Meaning("nothing", "Heading"), Meaning("story", "Not counted, kept in the notes")
_KEPT = Meaning("story", "Kept in the notes")
_ASIDES = ("story", "other", "changes", "qualities")
_WHICH = "Which does this mean?"
_NONE = re.compile(r"(?i)(?:.*: *)?(?:none|no|nil|n/a|nothing)(?: yet)?\.?")
_OPENS = re.compile(r":$|\b(?:already|included)\b.* above\W*$")
_OTHER_GAME = re.compile(r"(?i)(?:psyche|warfare): (?:white|red|green|blue|black)\b")


def read_clauses(lines: Sequence[PlainLine], settings: Settings) -> list[Clause]:
    """The clauses of a sheet, or none if the lines are not a diceless sheet."""
    reader = _Reader(lines, settings)
    for line in lines:
        reader.read(line)
    numbers = any(clause.meaning.kind in (*ATTRIBUTES, "stuff") for clause in reader.clauses)
    return reader.clauses if numbers and not any(_OTHER_GAME.match(n.text) for n in lines) else []


class _Reader:
    def __init__(self, lines: Sequence[PlainLine], settings: Settings) -> None:
        self.settings, self.where = settings, confidence.Position()
        self.clauses: list[Clause] = []
        self.heading: Clause | None = None
        """The latest, until its first entry. `Items (6)` is a purchase unless others follow."""
        self.given: dict[str, Clause] = {}
        """The attributes and known powers so far."""
        self.few_dashes = sum(bool(re.search(r"\w ?[-–] ?\w", n.text[:40])) for n in lines) < 3
        firsts = {name: line.number for line in reversed(lines) for name in attributes_on(line)}
        self.attribute_lines = range(min(firsts.values(), default=0), max([0, *firsts.values()]))

    def read(self, line: PlainLine) -> None:
        self.where.among_attributes = line.number in self.attribute_lines
        if not line.typed.strip():
            self.where.paused |= not self.heading or self.clauses[-1] is not self.heading
        elif not line.text:
            self._add(line, line.typed.strip(), [Meaning("nothing", line.aside or "Layout")])
        elif len(line.text) > LONGEST:
            cost = re.search(r"(?:\S{1,20} ){1,2}\(?\d+ ?(?:points?|pts?)\b", line.text[:20_000])
            options = [STORY, self._purchase(named_cost(cost[0]))] if cost else [STORY]
            self._add(line, line.text, options, "Was anything here bought?" if cost else "")
        elif not self._read_heading(line):
            self._read_phrases(line)

    def _add(
        self, line: PlainLine, text: str, options: list[Meaning], question: str = ""
    ) -> Clause:
        before = self.clauses[-1].key if self.clauses and self.clauses[-1].line is line else ""
        key, found = f"{before}+" if before else str(line.number), named_cost(text[:LONGEST])
        clause = Clause(line, key, text, self.where.section, options, question, *found[:2])
        self.clauses.append(clause)
        return clause

    def _open_section(self, section: str, under: PlainLine | None = None) -> None:
        self.where.section, self.where.paused, self.where.under = section, False, under
        self.heading = None

    def _read_heading(self, line: PlainLine) -> bool:
        text, numbers, within = line.text, numbers_in(line.text), self.where.section
        section = terms.section_named(without_numbers(text)) if len(numbers) < 3 else ""
        marked = _OPENS.search(text) or (line.stressed and self.given)
        if (
            not section
            and marked
            and not (leading_term(text)[0] or terms.term_spelt(text, "attribute"))
        ):
            names_entry = within in (*LISTS, "story") and (line.stressed or not self.where.paused)
            section = terms.section_named(text, loosely=True) or ("" if names_entry else "other")
            if numbers and section != "changes" and named_cost(text).style != "inside":
                return False
        is_one = numbers and re.search(r"(?i)\b(?:shadow|ally|item|art.fact|creature)\b", text)
        if not section or is_one or whole_term(text) or terms.LABEL.match(text):
            return False
        self._open_section(section)
        said = WISH if section == "wishes" else _KEPT if section in _ASIDES else HEADING
        self.heading = clause = self._add(line, text, [said])
        if section in LISTS and clause.points and len(numbers) == 1:
            clause.take(Meaning(section, clause.name, clause.points), "Is this a cost of its own?")
        elif section == "changes" and clause.points:
            more = self.settings.budget + clause.points
            clause.options.append(Meaning("budget", points=more, budget=more))
            clause.question = "Does this add to the points to spend?"
        return True

    def _read_phrases(self, line: PlainLine) -> None:
        text, outer = line.text, self.where.section
        label, rest = (*re.split(r"[:\t]\s*", text, maxsplit=1), "")[:2]
        is_labelled = terms.WORD.search(without_numbers(rest)) and not whole_term(text)
        is_labelled = is_labelled and not label[:1].isdigit()  # As `6 Ally: Court Devotee`.
        label = re.sub(" (?:bought|taken)$", "", label)
        section = terms.section_named(label) if is_labelled else ""
        if section:
            self._open_section(section)
        if section in (*LISTS, "attributes", "qualities"):
            text = re.sub(r"^\[([^\[\]\d][^\[\]]*)\]$", r"\1", rest)
        said = phrases(text)
        has_cost = any(
            leading_term(each)[0] or named_cost(each).style in ("points", "brackets")
            for each in said
        )
        for phrase in said if has_cost or not confidence.is_sentence(text) else [text]:
            self._update_position(self._add(line, phrase, *self._meanings(phrase, line)))
        if section not in ("", "attributes", "qualities"):
            self._open_section(outer if outer in LISTS else "")

    def _update_position(self, clause: Clause) -> None:
        """Notes what a clause shows about those that come after it."""
        meaning, found, section = clause.meaning, named_cost(clause.text), self.where.section
        said, remark = leading_term(clause.text)
        clause.remark = bool(remark if said else found.remark)
        self.where.last_bought = meaning.kind if meaning.kind in LISTS else self.where.last_bought
        if self.heading and meaning.kind in LISTS and meaning.cost(self.settings):
            self.heading.options, self.heading.question, self.heading = [HEADING], "", None
        if meaning.attribute or meaning.kind == "unread":
            self.given[meaning.name.lower() or meaning.kind] = clause
            self._open_section(
                section if section == "attributes" else "after attributes", clause.line
            )
        elif meaning.kind == "stuff" or (meaning.kind == "total" and section not in LISTS):
            self._open_section("")
        elif meaning.kind == "powers" and said:
            self.given[meaning.name], self.where.powers[meaning.name] = clause, found.style
            self._open_section(section if section in ("powers", "other") else "", clause.line)

    def _meanings(self, text: str, line: PlainLine) -> Reading:
        found, (said, remark), section = named_cost(text), leading_term(text), self.where.section
        if section == "wishes" and not self.where.paused:
            return [WISH], ""
        is_thing = self.given and found.style == "points"
        if not (is_thing or whole_term(text)) and (name := labelled_name(text)):
            return [name], ""
        if terms.DETAIL.match(text) and found.style != "points":
            return [_KEPT], ""
        if attribute := self._attribute(text, line):
            return attribute
        if said and said[0].kind == "powers":
            return self._power(said[0], remark, line)
        if found.cost and re.search(r"(?i)(?:good|bad) ?stuff|^stuff", text):
            either = [Meaning("stuff", points=found.cost * sign) for sign in (1, -1)]
            dashed = re.search(r"(?i)stuff ?[-–] ?\d", text) and not re.search("(?i)good|bad", text)
            if not said or (dashed and self.few_dashes):
                return list(dict.fromkeys([*(said or [STORY]), *either])), _WHICH
        if said or _NONE.fullmatch(text) or not found.name:
            return list(said) or [NOTHING if found.name else STORY], ""
        is_quality = terms.QUALITY.search(text) or terms.multiple_in(text) > 1
        is_bare = found.cost is None and len(text.split()) < 5 and not terms.kind_of(text)
        if (is_quality and is_bare) or (section == "qualities" and not self.where.paused):
            return [PART], ""
        level = confidence.of_named_cost(found, text, line, self.where)
        return self._as_reading(self._purchase(found), level)

    def _as_reading(self, purchase: Meaning, level: int) -> Reading:
        story = _KEPT if self.where.section in ("story", "attributes") else STORY
        if level == confidence.NO:
            return [story], ""
        options = [story, purchase] if level == confidence.UNLIKELY else [purchase, story]
        return options, "" if level == confidence.SURE else "Was this bought with points?"

    def _purchase(self, found: NamedCost) -> Meaning:
        kind, section = terms.kind_of(found.name), self.where.section
        stands = self.where.paused or section == "powers"
        if kind == "powers" and found.cost is None and section not in LISTS[1:]:
            return Meaning(kind, min(terms.powers_in(found.name), default=found.name))
        if section in LISTS and not (kind == "contributions" and (found.cost or 0) < 0):
            kind = kind if stands and (kind or self.where.paused) else section
        return Meaning(kind or "items", found.name, found.cost)

    def _power(self, power: Meaning, remark: str, line: PlainLine) -> Reading:
        costs = [abs(int(cost.value)) for cost in costs_in(remark) if cost.mark]
        if re.match(r"(?i)\W*free\b", remark):
            costs.append(0)
        power = replace(power, points=costs[0]) if power.points is None and costs else power
        if first := self.given.get(power.name):  # It often heads a paragraph about itself.
            same = power.points in (None, first.meaning.cost(self.settings))
            return self._as_reading(power, confidence.NO if same else confidence.UNLIKELY)
        price = self.settings.prices.of(power.name)
        return self._as_reading(power, confidence.of_power(power, price, remark, line, self.where))

    def _attribute(self, text: str, line: PlainLine) -> Reading | None:
        (said, remark), named = leading_term(text), terms.named_in(text)
        options = [each for each in said if each.attribute]
        if not (options or named):
            return None
        name, listed = options[0].kind if options else named[0], self.where.section in LISTS
        first, values = self.given.get(name), [Meaning(name, attribute=v) for v in values_in(text)]
        if not options:
            word = re.match(r"\W*(\w+)\.?(\s*[^\s\w]|\s+\d|$|)", text)
            leads = (
                word and terms.term_spelt(word[1], "attribute") and (word[2] or len(word[1]) > 4)
            )
            is_other = listed or confidence.is_sentence(text) or terms.kind_of(text)
            if not first and (leads or (values and not is_other)):
                levels = [Meaning(name, attribute=Attribute(level=level)) for level in Level]
                unread = [] if values and leads else [Meaning("unread", name.title())]
                return [*unread, *(values or levels), STORY], f"What is {name.title()}?"
            return ([_KEPT], "") if first and len(set(named)) > 1 and not listed else None
        if has_digit(remark) or re.search(r"(?i)\b(?:now|to) (?:amber|chaos|human)", remark):
            sure = len({v.cost(self.settings) for v in (options[0], *values)}) == len(values) == 1
            options = values if sure else list(dict.fromkeys([*options, *values]))
        if self.few_dashes and (dashed := re.search(r"[-–] ?(10|25)\W*$", text)):
            options = list(dict.fromkeys([*options, *whole_term(f"{name} -{dashed[1]}")]))
        if first and first.meaning.attribute:
            if listed or self.where.section == "qualities" or line.depth > first.line.depth + 2:
                return [PART], ""
            again = f"Line {first.line.number} has “{first.meaning}”. Does this replace it?"
            return ([_KEPT], "") if first.meaning in options else ([STORY, *options], again)
        if first:  # It was named before, with no value.
            first.options, first.question = [_KEPT], ""
        if len(options) > 1 and re.search(r"\+.*=", text):  # A sum that does not add up.
            options.insert(0, Meaning("unread", name.title()))
        return options, _WHICH if len(options) > 1 or terms.powers_in(remark) else ""
