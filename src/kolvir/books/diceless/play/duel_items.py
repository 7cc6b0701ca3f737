"""The fighters' items as factors: the GM counts one with a tap, or a player asks her to."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.diceless.play.condition import BORROWED
from kolvir.books.diceless.play.disclosures import save_duel
from kolvir.books.diceless.play.shelves import BOUTS, DUELS, Duel, duel_of
from kolvir.books.diceless.play.sides import taking_part
from kolvir.books.diceless.rules.item_advice import Advice, advise, useful_qualities
from kolvir.books.diceless.sheet import SHEETS, Item
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.values import LINE_LIMIT, Name, Pick
from kolvir.core.views import View


def _items(view: View, who: str) -> dict[str, Item]:
    sheet = view.facts.get(SHEETS, who)
    return {item.name: item for item in (sheet.items if sheet else ())}


def _factor(view: View, who: str, item: str) -> str:
    return f"{item} ({view.name(who)})"[:LINE_LIMIT].strip()


def _advice(view: View, duel: Duel, who: str, name: str) -> Advice:
    item = _items(view, who).get(name)
    if item is None:
        return Advice(False, "Not worth counting: it is not on the true sheet.")
    foes = taking_part(view, duel, 1 - duel.side_of(who))
    return advise(item, (one for foe in foes for one in _items(view, foe).values()), duel.arena)


def _count(draft: Draft, key: str, who: str, item: str, counts: bool) -> None:
    duel, words = draft.truth.need(DUELS, key), _factor(draft.view, who, item)
    index = duel.side_of(who)
    side = duel.sides[index]
    factors = [one for one in side.factors if one != words]
    if counts:
        factors.append(words)
    save_duel(draft, key, duel.with_side(index, side.but(factors=tuple(factors))))
    draft.reason(_advice(draft.view, duel, who, item).words)
    draft.headline = f"{item} is {'a' if counts else 'no'} factor for {draft.name(side.who)}."


def _fight_of(draft: Draft, who: str) -> str:
    if found := duel_of(draft.truth, who):
        return found[0]
    raise Impossible(f"{draft.name(who)} is no longer in a fight.")


class CountItem(Command, verb="count-item"):
    """It is a factor for its owner's side, until you take it back. Nobody is told."""

    label = "Count an item"
    listed = False

    who: Who = Field(title="Whose")
    item: Name = Field(title="Item")
    counts: bool = Field(default=True, title="It counts")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(DUELS))

    def decide(self, draft: Draft) -> None:
        _count(draft, _fight_of(draft, self.who), self.who, self.item, self.counts)


def _to_hand(view: View) -> dict[str, str]:
    """Someone in a borrowed body has left their things with their own."""
    in_person = view.facts.get(BOUTS) and not view.facts.get(BORROWED)
    return {name: name for name in _items(view, view.me)} if in_person else {}


class UseItem(Command, verb="use-item"):
    """Only the GM learns of it, and she does not say how much it helps."""

    label = "Use an item"
    by = By.CHARACTER
    drafted = True
    listed = False

    item: Annotated[str, Pick(_to_hand)] = Field(title="Item")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(_to_hand(view))

    def summary(self, view: View) -> str:
        return f"Uses {self.item}"

    def decide(self, draft: Draft) -> None:
        who, key = draft.actor, _fight_of(draft, draft.actor)
        duel = draft.truth.need(DUELS, key)
        counted = _factor(draft.view, who, self.item) in duel.sides[duel.side_of(who)].factors
        advised = counted or _advice(draft.view, duel, who, self.item).is_step
        _count(draft, key, who, self.item, draft.call_flag("step", "Count it as a factor", advised))
        draft.tell(who, f"You use {self.item}.")


def _count_item(view: View) -> Iterator[Prompt]:
    for duel in view.facts.all(DUELS).values():
        for side in duel.sides:
            for who in side.members:
                for item in _items(view, who):
                    counted = _factor(view, who, item) in side.factors
                    yield Prompt(
                        CountItem,
                        f"Stop counting {item}" if counted else f"Count {item} as a factor",
                        _advice(view, duel, who, item).words,
                        settled={"who": who, "item": item, "counts": not counted},
                    )


def _use_item(view: View) -> Iterator[Prompt]:
    """Made from their own sheet alone, and the same whether or not the GM has counted it."""
    arena = view.facts.need(BOUTS).arena
    sent = {one.item for one in view.waiting if isinstance(one, UseItem)}
    for name, item in _items(view, view.me).items():
        helps = listed(one.name for one in useful_qualities(item, arena))
        words = f"{helps} may help here." if helps else "The GM will say what it can do here."
        if name not in sent:
            yield Prompt(UseItem, f"Use {name}", words, settled={"item": name})


PROMPTS: Mapping[type[Command], Prompter] = {CountItem: _count_item, UseItem: _use_item}
