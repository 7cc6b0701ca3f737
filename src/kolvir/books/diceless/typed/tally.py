"""What has been read so far, and the sheet that it makes."""

from collections import defaultdict
from dataclasses import dataclass, field

from kolvir.books.diceless import costs
from kolvir.books.diceless.settings import Settings
from kolvir.books.diceless.sheet import ATTRIBUTES, Character, Contribution, Holding, Power
from kolvir.books.diceless.typed.attributes import AttributeClaim
from kolvir.books.diceless.typed.claims import Purchase, Stuff, Total
from kolvir.core.sheets import Problem, Typed
from kolvir.core.values import WORDS_LIMIT
from kolvir.reading.node import Node
from kolvir.reading.words import counted, listed

NAMELESS = "Unnamed"
_KINDS = {"powers": "Power", "items": "Item", "shadows": "Shadow", "allies": "Ally"}


@dataclass
class Entry:
    """A purchase on its list, with the lines indented under it."""

    kind: str
    purchase: Purchase
    line: int
    depth: int
    parts: list["Entry"] = field(default_factory=list)


@dataclass
class Tally:
    name: str = ""
    player: str = ""
    attributes: dict[str, tuple[AttributeClaim, int]] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    stuff: tuple[Stuff, int] | None = None
    total: tuple[Total, int] | None = None
    budget: int | None = None
    notes: list[tuple[int, str]] = field(default_factory=list)
    understood: defaultdict[int, list[str]] = field(default_factory=lambda: defaultdict(list))
    problems: list[Problem] = field(default_factory=list)

    def say(self, line: int, meaning: str) -> None:
        self.understood[line].append(meaning)

    def warn(self, line: int | None, message: str) -> None:
        self.problems.append(Problem("warning", message, line=line))

    def set_budget(self, points: int, line: int) -> None:
        """The usual number is left to the campaign, which may change it."""
        self.budget = None if points == Settings().budget else points
        self.say(line, f"{points} points to spend")

    def typed(self) -> Typed:
        entries = [each for entry in self.entries for each in self._counted(entry)]
        sheet = self._sheet(entries)
        if not self.name:
            self.warn(1, "No name was found. Add a line such as “Name: Ann”.")
        if missing := [name.title() for name in ATTRIBUTES if name not in self.attributes]:
            self.warn(None, f"Nothing was read for {listed(missing)}, which counts as Amber level.")
        self._compare_total(sheet)
        understood = {line: "; ".join(meanings) for line, meanings in self.understood.items()}
        problems = sorted(self.problems, key=lambda problem: problem.line or 0)
        return Typed(sheet, understood, problems, self._places(entries))

    def _counted(self, entry: Entry) -> list[Entry]:
        """A thing's qualities are listed under it, and must not be paid for twice."""
        name, cost = entry.purchase.name, entry.purchase.cost
        parts = sum(part.purchase.cost or 0 for part in entry.parts)
        if entry.parts and cost is not None and parts > cost:
            self.warn(
                entry.line,
                f"The lines under “{name}” come to more than its {cost}, so each is counted too.",
            )
            return [each for e in (entry, *entry.parts) for each in self._described(e)]
        if entry.parts and cost is not None and parts < cost:
            self.warn(
                entry.line,
                f"“{name}” is counted at {cost}. The lines under it, which come to {parts}, "
                "are taken as parts of it.",
            )
        for part in entry.parts:
            self.say(part.line, f"Part of {name}")
            self.notes.append((part.line, f"{name}: {part.purchase.name} ({part.purchase.cost})"))
        if entry.parts and cost is None:
            entry.purchase = Purchase(entry.kind, name, parts)
        return self._described(entry)

    def _described(self, entry: Entry) -> list[Entry]:
        name, cost = entry.purchase.name, entry.purchase.cost
        if entry.kind == "contributions":
            back = "" if cost is None else f", {counted(abs(cost), 'point')} back"
            self.say(entry.line, f"Contribution: {name}{back}")
            return [entry]
        price = "at the campaign's price" if entry.purchase.priced else "no cost"
        price = price if cost is None else counted(cost, "point")
        self.say(entry.line, f"{_KINDS[entry.kind]}: {name}, {price}")
        if cost is None and entry.kind != "powers":
            self.warn(entry.line, f"“{name}” has no cost, so it is counted as free.")
        if cost is not None and cost < 0:
            self.warn(entry.line, f"“{name}” is taken to give {counted(-cost, 'point')} back.")
        return [entry]

    def _sheet(self, entries: list[Entry]) -> Character:
        def bought(kind: str) -> list[tuple[str, int | None]]:
            return [(e.purchase.name, e.purchase.cost) for e in entries if e.kind == kind]

        return Character.model_validate(
            {
                "name": self.name or NAMELESS,
                "player": self.player,
                "notes": self._story(),
                **{name: claim.attribute for name, (claim, _) in self.attributes.items()},
                "powers": [Power(name=name, cost=cost) for name, cost in bought("powers")],
                **{
                    kind: [Holding(name=name, cost=cost or 0) for name, cost in bought(kind)]
                    for kind in ("items", "shadows", "allies")
                },
                "contributions": [
                    Contribution(name=name, returns=cost and abs(cost))
                    for name, cost in bought("contributions")
                ],
                "stuff": self.stuff[0].points if self.stuff else None,
                "budget": self.budget,
            }
        )

    def _story(self) -> str:
        story, last = "", 0
        for line, text in sorted(self.notes, key=lambda note: note[0]):
            story += ("\n" if line <= last + 1 else "\n\n") + text
            last = line
            if len(story.lstrip()) > WORDS_LIMIT:
                self.warn(
                    line,
                    f"A sheet's notes hold {WORDS_LIMIT:,} letters, so the story is cut off here. "
                    "Keep the original.",
                )
                break
        return story.strip()[:WORDS_LIMIT]

    def _compare_total(self, sheet: Character) -> None:
        """Some players count their Stuff into the total, and some do not."""
        audit = costs.audit(sheet, Settings())
        if self.total is None or audit.spent is None:
            return
        total, line = self.total
        with_stuff = audit.spent + (sheet.stuff or 0)
        if total.points not in (audit.spent, with_stuff):
            also = f", or {with_stuff} with its Stuff" if sheet.stuff else ""
            self.warn(
                line,
                f"The typed total is {total.points}, but the sheet adds up to {audit.spent}{also}.",
            )

    def _places(self, entries: list[Entry]) -> Node:
        places = {name: Node("", line) for name, (_, line) in self.attributes.items()}
        for kind in {entry.kind for entry in entries}:
            named = {e.purchase.name: Node("", e.line) for e in entries if e.kind == kind}
            places[kind] = Node(named, next(iter(named.values())).line)
        if self.stuff:
            places["stuff"] = Node("", self.stuff[1])
        return Node(places)
