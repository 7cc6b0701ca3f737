"""The eight powers, power against power, and starter lists of spells and Power Words."""

import re
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Literal, get_args

from pydantic import Field, model_validator

from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.core.values import Line, Name, Value

_ADDS = re.compile(
    rf"(?:\+(?P<before>\d+) (?:to )?)?(?P<attribute>{'|'.join(Attribute)})(?: *\+ *(?P<after>\d+))?"
    r"(?:[,.:] *(?P<rest>.*))?",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_TRAIT = "(?:mental|wounding|healing)"
_TRAITS = re.compile(
    rf"(?P<traits>{_TRAIT}(?:(?:, *| and | +){_TRAIT})*)(?:[,.:] *(?P<rest>.*))?",
    re.IGNORECASE | re.DOTALL | re.ASCII,
)
_KNITTED_FLESH = "One physical wound closes."

Guard = Literal["Pattern", "Trump"]
"""Held in mind, these turn aside an attack in Psyche."""
GUARDS: tuple[Guard, ...] = get_args(Guard)


class Power(StrEnum):
    PATTERN = "Pattern"
    LOGRUS = "Logrus"
    ADVANCED_TRUMP = "Advanced Trump"
    TRUMP = "Trump"
    SHAPE_SHIFTING = "Shape-Shifting"
    SORCERY = "Sorcery"
    CONJURATION = "Conjuration"
    POWER_WORDS = "Power Words"


POWER_CARDS = {
    Power.PATTERN: Card(band=Band.RED, rating="King"),
    Power.LOGRUS: Card(band=Band.RED, rating="5"),
    Power.ADVANCED_TRUMP: Card(band=Band.RED, rating="3"),
    Power.TRUMP: Card(band=Band.RED, rating="1"),
    Power.SHAPE_SHIFTING: Card(band=Band.GREEN, rating="5"),
    Power.SORCERY: Card(band=Band.GREEN, rating="3"),
    Power.CONJURATION: Card(band=Band.BLUE, rating="8"),
    Power.POWER_WORDS: Card(band=Band.BLUE, rating="Joker"),
}

USES = {
    Power.PATTERN: "Call it to mind before a fight, and lesser powers cannot attack your mind. "
    "Walk in Shadow, by way of the Shadow box.",
    Power.LOGRUS: "Meant for the GMs' own characters. A GM says what it does.",
    Power.ADVANCED_TRUMP: "All that Trump does, with no card in hand. With full concentration: "
    "spy on or jam those whose Trumps you have, or hold a gate open.",
    Power.TRUMP: "Draw Trumps. Know a caller whose Trump you have. Held in mind, it makes a "
    "Psyche attacker turn to Endurance or give up.",
    Power.SHAPE_SHIFTING: "One more physical hit point. Take any form, with no bonus. "
    "Auto-Shift saves you, and takes you out of play for a time.",
    Power.SORCERY: "Cast your spells, each in so many rounds. Anyone near with Blue Psyche or "
    "better feels it.",
    Power.CONJURATION: "Ask a GM for an item or a creature, and sit until it is made. "
    "It never leaves that Shadow.",
    Power.POWER_WORDS: "Play one word with your card. Each word works once on each opponent.",
}


@dataclass(frozen=True)
class Clash:
    winner: int | None
    """0 for the first power, 1 for the second, or None when Psyche must decide."""
    why: str


def clash(first: Power, second: Power) -> Clash:
    """Power against power: the better card, with no swap and no sum of ten."""
    if first is second:
        return Clash(None, f"{first} meets {second}, so it becomes a contest of Psyche.")
    high, low = sorted((first, second), key=_strength_of_card, reverse=True)
    why = f"{high} ({POWER_CARDS[high]}) overcomes {low} ({POWER_CARDS[low]})."
    return Clash(0 if high is first else 1, why)


def _strength_of_card(power: Power) -> tuple[int, int]:
    return POWER_CARDS[power].band.height, POWER_CARDS[power].number


class Spell(Value):
    name: Name = Field(title="Spell")
    rounds: int = Field(default=2, ge=1, le=99, title="Rounds to cast")
    effect: Line = Field(default="", title="What it does")
    mental: bool = Field(default=False, title="It works on the mind")
    result: Literal["wounding", "healing"] | None = Field(default=None, title="Wounding or healing")

    @model_validator(mode="before")
    @classmethod
    def _traits_written_as_an_effect(cls, fields: Any) -> Any:
        """So that “mental, wounding” counts wherever it is typed."""
        if not isinstance(fields, dict):
            return fields
        if fields.get("effect") == _KNITTED_FLESH:
            # Campaigns and files hold this starter spell with no result.
            return {"result": "healing"} | fields
        typed = _TRAITS.fullmatch(str(fields.get("effect", "")).strip())
        if not typed:
            return fields
        traits = typed["traits"].lower()
        results = [result for result in ("wounding", "healing") if result in traits]
        if len(results) > 1:
            raise ValueError("A spell is wounding or healing, and not both.")
        return fields | {
            "effect": typed["rest"] or "",
            "mental": fields.get("mental") or "mental" in traits,
            "result": results[0] if results else fields.get("result"),
        }

    @property
    def wounds(self) -> int:
        """How many it deals. A negative number heals."""
        return {"wounding": 1, "healing": -1, None: 0}[self.result]

    @property
    def does(self) -> str:
        traits = ", ".join(filter(None, ("mental" if self.mental else "", self.result)))
        return ". ".join(filter(None, (traits.capitalize(), self.effect)))


class Word(Value):
    name: Name = Field(title="Power Word")
    attribute: Attribute | None = Field(default=None, title="Adds 1 to")
    effect: Line = Field(default="", title="Anything else it does")

    @model_validator(mode="before")
    @classmethod
    def _bonus_written_as_an_effect(cls, fields: Any) -> Any:
        """So that “Warfare +1” adds to Warfare wherever it is typed."""
        if not isinstance(fields, dict) or fields.get("attribute"):
            return fields
        adds = _ADDS.fullmatch(str(fields.get("effect", "")).strip())
        if not adds:
            return fields
        if {adds["before"], adds["after"]} - {None, "1"}:
            raise ValueError("A Power Word adds 1 to a rating, and never more.")
        return fields | {"attribute": adds["attribute"].lower(), "effect": adds["rest"] or ""}

    @property
    def does(self) -> str:
        bonus = f"{self.attribute.title()} +1" if self.attribute else ""
        return ", ".join(filter(None, (bonus, self.effect)))

    def __str__(self) -> str:
        return f"{self.name} ({self.does.removesuffix('.')})" if self.does else self.name


STARTER_SPELLS = (
    Spell(name="Witchlight", rounds=1, effect="Lights a room, or puts out every flame in it."),
    Spell(name="Sealed Door", rounds=2, effect="One door opens only to Red Strength."),
    Spell(name="Borrowed Face", rounds=3, effect="You pass for another until someone touches you."),
    Spell(name="Leaden Limbs", rounds=3, effect="One person cannot run for five minutes."),
    Spell(name="Waking Dream", rounds=3, effect="One person sees what you describe.", mental=True),
    Spell(name="Cold Fire", rounds=4, effect="One person takes a wound.", result="wounding"),
    Spell(name="Far Step", rounds=4, effect="You vanish, and appear elsewhere in this Shadow."),
    Spell(name="Knitted Flesh", rounds=5, effect=_KNITTED_FLESH, result="healing"),
)

STARTER_WORDS = (
    Word(name="Ashkel", attribute=Attribute.PSYCHE),
    Word(name="Ommerin", attribute=Attribute.PSYCHE),
    Word(name="Brakka", attribute=Attribute.STRENGTH),
    Word(name="Torvath", attribute=Attribute.STRENGTH),
    Word(name="Hesper", attribute=Attribute.ENDURANCE),
    Word(name="Dunmarr", attribute=Attribute.ENDURANCE),
    Word(name="Skerrin", attribute=Attribute.WARFARE),
    Word(name="Vaylo", attribute=Attribute.WARFARE),
    Word(name="Lumeth", effect="A flash of light that everyone in the room sees."),
    Word(name="Karrow", effect="A clap of thunder that is heard in the next room."),
)
