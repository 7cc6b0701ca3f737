"""The sheet that the clauses make, with its warnings, questions and line-by-line reading."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from kolvir.base.words import counted, listed
from kolvir.books.diceless import check
from kolvir.books.diceless.files.entries import HOLDINGS
from kolvir.books.diceless.files.typed.item_parts import qualities_under
from kolvir.books.diceless.files.typed.meanings import LISTS, STORY, Clause, Meaning
from kolvir.books.diceless.files.typed.phrase_meanings import leading_term
from kolvir.books.diceless.files.typed.reader import WISH
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, Character
from kolvir.core.sheets import Audit, Problem, TypedLine, TypedSheet
from kolvir.core.values import LINE_LIMIT, WORDS_LIMIT
from kolvir.reading.node import Node

FAR_OVER = 20
"""Nobody takes this much Bad Stuff without saying so."""
_ONCE = ("name", "player", "stuff", *ATTRIBUTES)
_warning = partial(Problem, "warning")


def deciding_clause(clauses: Sequence[Clause], kind: str) -> Clause | None:
    """The last clause of a kind, preferring one that a person answered, then one that is not 0."""
    found = [clause for clause in reversed(clauses) if clause.meaning.kind == kind]
    return max(found, key=lambda each: (each.answered, each.meaning.points != 0), default=None)


def sheet_from(clauses: Sequence[Clause], settings: Settings) -> Character:
    fields: dict[str, Any] = {"name": "Unnamed", **{kind: [] for kind in LISTS}}
    for said in (clause.meaning for kind in _ONCE if (clause := deciding_clause(clauses, kind))):
        fields[said.kind] = said.points if said.kind == "stuff" else said.attribute or said.name
    for clause in clauses:
        said = clause.meaning
        if said.budget is not None:  # The usual number is left to the campaign, which may change.
            fields["budget"] = None if said.budget == settings.budget else said.budget
        if said.kind in LISTS:
            size = said.points and abs(said.points)
            cost = (said.points or 0) if said.kind in HOLDINGS else size
            field = "returns" if said.kind == "contributions" else "cost"
            built = qualities_under(clause, settings)
            fields[said.kind].append({"name": said.name or said.label, field: cost, **built})
    return Character.model_validate(fields)


def build_sheet(
    clauses: Sequence[Clause], settings: Settings, answers: Mapping[str, str]
) -> TypedSheet:
    once = {kind: clause for kind in _ONCE if (clause := deciding_clause(clauses, kind))}
    for clause in clauses:
        if once.get(clause.meaning.kind, clause) is not clause and clause.meaning.points != 0:
            clause.take(replace(STORY, name="Replaced by another line"))
    asks_name = "name" not in once or once["name"].question
    name_key = f"name-{clauses[0].key}" if asks_name else ""
    name, notes = " ".join(answers.get(name_key, "").split())[:LINE_LIMIT], _notes(clauses)
    # Before the sheet is made, since it may add questions and take an answer.
    sums = list(_check_sums(clauses, settings, answers))
    sheet = sheet_from(clauses, settings)
    sheet = sheet.but(name=name.rstrip() or sheet.name, notes=notes[:WORDS_LIMIT].rstrip())
    named = {c.meaning.name.lower(): c.line.number for c in clauses if c.meaning.kind == "unread"}
    unread = {key: line for key, line in named.items() if key not in once}
    problems = [*_questions(clauses, bool(name)), *sums]
    if not name and "name" not in once:
        problems.insert(0, _warning("No name was found. What is it?", question=True))
    if missing := listed(key.title() for key in ATTRIBUTES if key not in (*once, *unread)):
        problems.append(_warning(f"Nothing was read for {missing}, which counts as Amber level."))
    if len(notes) > WORDS_LIMIT:
        problems.append(_warning(f"The story is cut off at {WORDS_LIMIT:,} letters. Keep a copy."))
    places = {key: Node("", clause.line.number) for key, clause in once.items()}
    held = {c.meaning.name: Node("", c.line.number) for c in clauses if c.meaning.kind == "powers"}
    where = Node({**places, "powers": Node(held, next((n.line for n in held.values()), 1))})
    has_name, lines = bool(name or "name" in once), list(_lines(clauses))
    return TypedSheet(
        sheet, lines, problems, where, name_key, has_name, unread, partial(_mark_unread, unread)
    )


def _notes(clauses: Sequence[Clause]) -> str:
    """The sheet's notes: every line with words that were not counted, kept whole."""
    wordy = (c for c in clauses if c.meaning.kind != "nothing" and (c.remark or c.parts))
    kept = {*wordy, *(c for c in clauses if c.meaning.kind in ("story", "part", "unread"))}
    lines = {c.line.number: c.line.text or c.text for c in clauses if c in kept}
    return "".join(("\n" if at - 1 in lines else "\n\n") + lines[at] for at in lines).strip()


def _questions(clauses: Sequence[Clause], named: bool) -> Iterator[Problem]:
    unanswered = [c for c in clauses if not (c.answered or (named and c.meaning.kind == "name"))]
    for clause in (clause for clause in unanswered if clause.question):
        typed = clause.text if len(clause.text) <= 100 else f"{clause.text[:80]}…"
        message = f"“{typed}”: {clause.question} For now it is read as “{clause.meaning}”."
        yield _warning(message, line=clause.line.number, question=True)
    for meaning, fate in ((STORY, "taken as story"), (WISH, "not counted")):
        if lines := {c.line.number for c in unanswered if c.meaning == meaning and not c.question}:
            message = f"Kept in the notes, and {fate}: {counted(len(lines), 'line')} from here on."
            yield _warning(message, line=min(lines))


def _check_sums(
    clauses: Sequence[Clause], settings: Settings, answers: Mapping[str, str]
) -> Iterator[Problem]:
    """Warns if the sheet does not add up, and asks about each sure line that may be why."""
    sheet, total = sheet_from(clauses, settings), deciding_clause(clauses, "total")
    spent, luck = int(check.audit(sheet, settings).spent or 0), sheet.stuff or 0
    typed = (total.meaning.points or 0) if total else check.budget(sheet, settings)
    # A typed total may leave the Stuff out.
    gaps = {spent + luck - typed, spent - typed} if total else {spent + luck - typed}
    is_bare = sheet.stuff is None
    if not spent or 0 in gaps or (is_bare and not total and spent - typed < FAR_OVER / 4):
        return
    if total:
        also = f", or {spent + luck} with its Stuff" if luck else ""
        said = f"The typed total is {typed}, but the sheet adds up to {spent}{also}."
        yield _warning(said, line=total.line.number)
    elif (budget := deciding_clause(clauses, "budget")) and not budget.answered:
        budget.options.append(Meaning("budget", points=spent + luck, budget=spent + luck))
        budget.question = "The sheet does not add up. How many points has it to spend?"
        return budget.answer(answers)
    elif is_bare and spent - typed >= FAR_OVER:
        yield _warning(f"If it is built on more points, add a line such as “Budget: {spent}”.")
    free = [
        c for c in clauses if c.name and not (c.question or c.answered or leading_term(c.text)[0])
    ]
    cost = {clause: clause.meaning.cost(settings) or -(clause.points or 0) for clause in free}
    for c in [c for c in free if cost[c] in gaps] or [c for c in free if min(cost[c], *gaps) > 0]:
        c.options.append(STORY if cost[c] > 0 else Meaning("items", c.name, c.points))
        c.question = "The sheet does not add up. Was this bought with points?"


def _mark_unread(unread: Mapping[str, int], audit: Audit) -> Audit:
    """The check, with each attribute that was not understood shown so, and not as Amber."""
    details: dict[str, Any] = dict(audit.details)
    details["attributes"] |= {name: {"points": None, "rank": None} for name in unread}
    labels = {f"{name.title()}: Amber": f"{name.title()}: not understood" for name in unread}
    lines = [replace(line, item=labels.get(line.item, line.item)) for line in audit.lines]
    return replace(audit, lines=lines, details=details)


def _lines(clauses: Sequence[Clause]) -> Iterator[TypedLine]:
    shared = {clause.line.number for clause in clauses if "+" in clause.key}
    whose = {part: f"Part of {clause.name}" for clause in clauses for part in clause.parts}
    for clause in clauses:
        meaning, number = clause.meaning, clause.line.number
        typed = clause.text if number in shared else clause.line.typed.rstrip()
        shown = (number, typed, whose.get(clause, str(meaning)), clause.key)
        answer = meaning.key if clause.answered else ""
        yield TypedLine(*shown, partial(_choices, clause), clause.question, answer)


def _choices(clause: Clause) -> tuple[dict[str, str], dict[str, str]]:
    """A clause's likely meanings in full, and then every other by its kind alone."""
    likely = {each.key: str(each) for each in clause.options if each.kind != "unread"}
    others = {o.key: str(o) if o.kind == "stuff" else o.label for o in clause.choices()}
    return dict(sorted(likely.items())), {k: said for k, said in others.items() if k not in likely}
