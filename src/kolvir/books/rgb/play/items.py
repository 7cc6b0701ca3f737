"""Items changing hands. Nobody but its owner can ever use one."""

from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import listed
from kolvir.books.rgb.play.presence import why_apart
from kolvir.books.rgb.play.queries import belongings_of, is_at_hand, why_busy
from kolvir.books.rgb.play.shelves import BELONGINGS, Custody
from kolvir.core.cast import Other
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Pick
from kolvir.core.views import View

CUSTODIES: dict[Custody, str] = {
    "carried": "With its owner",
    "handed in": "Handed in",
    "hidden": "Hidden",
    "destroyed": "Destroyed",
}


def move_item(draft: Draft, key: str, custody: Custody, note: str) -> None:
    """The owner learns that it is gone or back, and never what became of it."""
    thing = draft.truth.need(BELONGINGS, key)
    draft.put(BELONGINGS, thing.but(custody=custody, note=note), key)
    known = draft.seen_by(thing.owner).get(BELONGINGS, key)
    carried = custody == "carried"
    if known and carried != (known.custody == "carried"):
        seen = known.but(custody="carried" if carried else "handed in")
        draft.show(thing.owner, BELONGINGS, seen, key)
        name = known.item.name
        draft.tell(
            thing.owner, f"You have {name} back." if carried else f"{name} is taken from you."
        )


def _items(view: View) -> dict[str, str]:
    things = view.facts.all(BELONGINGS).items()
    labels = {key: f"{view.name(thing.owner)}: {thing.item.name}" for key, thing in things}
    return dict(sorted(labels.items(), key=lambda pair: pair[1]))


class TakeItems(Command, verb="take-items"):
    """From someone unconscious or helpless. The cards go to a GM: you cannot use them."""

    label = "Take someone's items"
    by = By.CHARACTER
    drafted = True
    reveals = True

    who: Other = Field(title="From")
    intent: Literal["keep them from their owner", "hide them", "destroy them"] = Field(
        default="keep them from their owner", title="You mean to"
    )
    how: Line = Field(default="", title="Where, or how")

    def summary(self, view: View) -> str:
        return f"Take {view.name(self.who)}'s items, and {self.intent}. {self.how}".strip()

    def refusal(self, view: View) -> str | None:
        return why_busy(view, self.who)

    def decide(self, draft: Draft) -> None:
        taker, name = draft.actor, draft.name(self.who)
        helpless, apart = draft.cannot_act(self.who), why_apart(draft.view, taker, self.who)
        draft.reason(f"{name} is {helpless or 'able to resist'}.")
        if apart:
            draft.warn(apart)
        advised_to_take = bool(helpless and not apart)
        if not draft.call_flag("helpless", f"{name} is helpless and at hand", advised_to_take):
            draft.tell(taker, "They are not at your mercy, so you take nothing.")
            draft.headline = f"{draft.name(taker)} takes nothing from {name}."
            return
        if self.intent == "destroy them":
            draft.cue(
                "Destroying an item is a hard feat. Mark it destroyed only if they manage it."
            )
        advised: Custody = "hidden" if self.intent == "hide them" else "handed in"
        taken = []
        for key, thing in belongings_of(draft.truth, self.who).items():
            if is_at_hand(draft.truth, thing):
                custody = draft.call(key, thing.item.name, advised, CUSTODIES)
                if custody != "carried":
                    move_item(
                        draft, key, custody, f"Taken by {draft.name(taker)}. {self.how}".strip()
                    )
                    taken.append(thing.item.name)
        haul = listed(taken) or "nothing"
        draft.tell(taker, f"You take {haul}." + (" Give any cards to a GM." if taken else ""))
        draft.headline = f"{draft.name(taker)} takes {haul} from {name}."


class MoveItem(Stamped, verb="move-item"):
    """An item card is handed in, hidden, destroyed or given back."""

    label = "Hand in or return an item"

    item: Annotated[str, Pick(_items)] = Field(title="Item")
    custody: Custody = Field(default="handed in", title="It is now")
    note: Line = Field(default="", title="Where, or by whom")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(BELONGINGS))

    def stamp_in(self, view: View) -> str:
        return stamp(view.facts.need(BELONGINGS, self.item).custody)

    def decide(self, draft: Draft) -> None:
        thing = draft.truth.need(BELONGINGS, self.item)
        self.need_unchanged(
            draft.view, f"The whereabouts of {thing.item.name} changed. Look again."
        )
        kept_note = "" if self.custody == "carried" else thing.note
        move_item(draft, self.item, self.custody, self.note or kept_note)
        state = CUSTODIES[self.custody].lower()
        whose = f"{draft.name(thing.owner)}'s {thing.item.name}"
        draft.headline = f"{whose} is {state}. {self.note}".strip()
