"""What a fighter sends in a duel."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from kolvir.base.words import capitalised
from kolvir.books.diceless.play.appearances import seen_as
from kolvir.books.diceless.play.condition import (
    BORROWED,
    PREPARED,
    body_of,
    sheet_of,
    why_not_fight,
)
from kolvir.books.diceless.play.disclosures import save_duel
from kolvir.books.diceless.play.exchange import proceed
from kolvir.books.diceless.play.move_inputs import POWER_WORD
from kolvir.books.diceless.play.shelves import BOUTS, Bout, Declaration, Duel, duel_of
from kolvir.books.diceless.rules.measure import Arena
from kolvir.books.diceless.rules.moves.aims import Aim
from kolvir.books.diceless.rules.moves.clash import MOVES
from kolvir.books.diceless.rules.moves.feigns import Feign
from kolvir.books.diceless.rules.moves.rows import Question
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Line, Name, Pick, Unasked, Words
from kolvir.core.views import View


def leading(view: View) -> Bout | None:
    """The duel in which this character is one of the two who choose the moves."""
    bout = view.facts.get(BOUTS)
    return bout if bout and bout.leader == view.me else None


def usable_powers(view: View) -> Mapping[str, str]:
    """Labels by name. Power Words are always to hand, and any other must be made ready."""
    body = view.facts.get(BORROWED)
    names = [] if body else [power.name for power in view.facts.one(PREPARED, view.me).powers]
    if "Power Words" in (body.powers if body else sheet_of(view, view.me).known_powers):
        names.insert(0, POWER_WORD)
    return {name: capitalised(name) for name in names}


def _moves(view: View) -> Mapping[str, str]:
    bout = leading(view)
    return {name: name.capitalize() for name in bout.moves} if bout else {}


def _turns(view: View) -> Mapping[str, str]:
    bout = leading(view)
    return {bout.turn: "This one"} if bout else {}


def _duel_led(draft: Draft, turn: str = "") -> tuple[str, Duel, int]:
    body = body_of(draft.truth, draft.actor)
    found = duel_of(draft.truth, body)
    if not found or not found[1].is_led_by(body):
        raise Impossible(f"{draft.name(draft.actor)} is not fighting a duel now.")
    key, duel = found
    if turn not in ("", duel.turn):
        raise Impossible("That exchange is over.")
    return key, duel, duel.side_of(body)


Turn = Annotated[str, Pick(_turns)]


class Declare(Command, verb="declare"):
    """Say what you do, with a move if you like. Your rival does not see it."""

    label = "Declare"
    by = By.CHARACTER
    reveals = True
    listed = False

    words: Words = Field(default="", title="What do you do?")
    move: Annotated[str, Pick(_moves)] = Field(default="", title="Move")
    aim: Aim | None = Field(default=None, title="If the attack gets through, try to")
    feign: Feign = Field(default=Feign.NONE, title="Pretend to be")
    power: Annotated[str, Pick(usable_powers)] = Field(default="", title="Use a power")
    turn: Turn = Field(default="", title="Exchange")

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = leading(view)
        if bout is None or why_not_fight(view, view.me) or (bout.order and bout.rival_ready):
            return False
        return not any(isinstance(sent, Declare) for sent in view.waiting)

    def as_sent(self, view: View) -> Command:
        return self.but(turn=self.turn or next(iter(_turns(view)), ""))

    def refusal(self, view: View) -> str | None:
        bout = leading(view)
        if bout and not (self.words or self.move):
            return "Say what you do, or choose a move."
        if bout and bout.arena is Arena.STRENGTH and self.feign is Feign.GRAND:
            return "Nobody can fake Strength. You can only pretend to be weaker."
        return None

    def summary(self, view: View) -> str:
        return capitalised(declared_words(self.order()))

    def decide(self, draft: Draft) -> None:
        key, duel, index = _duel_led(draft, self.turn)
        side, foe = duel.sides[index], duel.sides[1 - index]
        draft.headline = f"{draft.name(side.who)} declares: {declared_words(self.order())}"
        # A new declaration makes any question about the old one moot.
        side = side.undeclared(side.last).but(order=self.order())
        duel = duel.with_side(index, side).with_side(1 - index, foe.but(asked="", bites=None))
        draft.tell(draft.actor, f"You declare: {declared_words(self.order())}")
        proceed(draft, key, duel)

    def order(self) -> Declaration:
        return Declaration(**self.model_dump(exclude={"turn"}))


class Answer(Command, verb="answer"):
    """It may be real and it may be a ruse. Only you can decide."""

    label = "Answer"
    by = By.CHARACTER
    reveals = True
    listed = False

    bites: bool = Field(default=False, title="Take it as real")
    turn: Turn = Field(default="", title="Exchange")
    asked: Annotated[Line, Unasked()] = ""
    """The question that its sender saw."""

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = leading(view)
        return bool(bout and bout.asked) and not any(isinstance(s, Answer) for s in view.waiting)

    def as_sent(self, view: View) -> Command:
        bout = leading(view)
        return (
            self.but(turn=self.turn or bout.turn, asked=self.asked or bout.asked) if bout else self
        )

    def summary(self, view: View) -> str:
        bout = leading(view)
        return self._words(bout.asked) if bout and bout.asked else self.label

    def decide(self, draft: Draft) -> None:
        key, duel, index = _duel_led(draft, self.turn)
        side = duel.sides[index]
        if not side.asked:
            raise Impossible(f"{draft.name(side.who)} has nothing to answer.")
        if self.asked not in ("", side.asked):
            raise Impossible(f"{draft.name(side.who)} faces a different move now.")
        choice = self._words(side.asked).lower()
        draft.headline = f"{draft.name(side.who)} chooses to {choice}."
        draft.tell(draft.actor, f"You choose to {choice}.")
        proceed(draft, key, duel.with_side(index, side.but(asked="", bites=self.bites)))

    def _words(self, asked: str) -> str:
        return Question[asked].bite if self.bites else Question[asked].refuse


class Imagine(Command, verb="imagine"):
    """Minds fight in an imagined place. The defender chooses it, and then each takes a form."""

    label = "Choose the setting or a form"
    by = By.CHARACTER
    listed = False

    words: Name = Field(title="Describe it")
    part: Annotated[Literal["setting", "form"] | None, Unasked()] = None
    """What its sender was asked for."""

    @classmethod
    def offered(cls, view: View) -> bool:
        bout = leading(view)
        vision = bout.to_imagine if bout else None
        return vision is not None and vision.by == view.me

    def decide(self, draft: Draft) -> None:
        key, duel, _ = _duel_led(draft)
        vision = next((v for v in duel.visions if v.by == draft.actor and not v.words), None)
        if vision is None:
            raise Impossible(f"{draft.name(draft.actor)} has no setting or form to choose now.")
        if self.part not in (None, vision.part):
            raise Impossible(f"The {self.part} has been chosen already.")
        visions = tuple(v.but(words=self.words) if v is vision else v for v in duel.visions)
        save_duel(draft, key, duel.but(visions=visions))
        draft.headline = f"{vision.title(draft.name(vision.of))}: {self.words}"
        for side in duel.sides:
            title = vision.title(seen_as(draft, side.who, vision.of))
            draft.tell(side.who, f"{title}: {self.words}")


def declared_words(order: Declaration) -> str:
    aimless = any(move.name == order.move and not move.aimed for move in MOVES[Arena.PSYCHE])
    parts = [
        order.move,
        f"to {order.aim}" if order.aim and not aimless else "",
        order.power and f"using {order.power}",
        "" if order.feign is Feign.NONE else f"pretending to be {order.feign.words}",
    ]
    chosen = ", ".join(filter(None, parts))
    said = f"“{order.words}”" if order.words else ""
    return " ".join(filter(None, [f"{chosen}." if chosen else "", said]))
