"""Gifts, and what they cost."""

from typing import Literal

from pydantic import Field

from kolvir.books.nobles.rules.attributes import ASPECT, FORTUNE, TOP_LEVEL, Attribute
from kolvir.core.sheets import Cost
from kolvir.core.values import Name, Value

Activation = Literal["permanent", "voluntary", "impractical", "hard"]
Reach = Literal["limitless", "shadow-bounded", "local", "targeted", "self-bounded"]
Flexibility = Literal["flexible", "adaptable", "limited", "trick"]
Powers = Literal["one power", "several powers", "all powers"]
Form = Literal["talent", "artefact", "creature", "follower", "shadow", "power source"]

ACTIVATION = {"permanent": +1, "voluntary": -1, "impractical": -2, "hard": -3}
REACH = {"limitless": +1, "shadow-bounded": 0, "local": -1, "targeted": -2, "self-bounded": -3}
FLEXIBILITY = {"flexible": +1, "adaptable": -1, "limited": -2, "trick": -3}
MODIFIERS = ACTIVATION | REACH | FLEXIBILITY
RARITY = +1
MULTIPLIER = {"one power": 1, "several powers": 2, "all powers": 3}
LEAST_COST = 1
POINTS_TO_ACTIVATE = {"impractical": 1, "hard": 2}

MEANING = {
    "permanent": "always on, or wakes by itself",
    "voluntary": "easily called on",
    "impractical": "each use takes 1 Feat Point",
    "hard": "each use takes 2 Feat Points",
    "limitless": "distance does not matter",
    "shadow-bounded": "up to a whole Shadow",
    "local": "the surroundings",
    "targeted": "one person at a time",
    "self-bounded": "its user alone",
    "flexible": "all that its level can do",
    "adaptable": "a good range of uses",
    "limited": "a handful of tricks",
    "trick": "one trick only",
}


class Gift(Value):
    name: Name = Field(title="Gift")
    attribute: Attribute = Field(default=ASPECT, title="Works like")
    level: int = Field(default=0, ge=0, le=99, title="At level")
    penetration: int = Field(default=0, ge=0, le=99, title="Penetration")
    resistance: int = Field(default=0, ge=0, le=99, title="Resistance")
    speed: int = Field(default=0, ge=0, le=99, title="Speed")
    activation: Activation | None = Field(
        default=None, title="Activation", description="Permanent +1, down to hard −3."
    )
    reach: Reach = Field(
        default="shadow-bounded",
        title="Reach",
        description="Limitless +1, down to self-bounded −3.",
    )
    flexibility: Flexibility | None = Field(
        default=None, title="Flexibility", description="Flexible +1, down to a trick −3."
    )
    rare: bool = Field(default=False, title="Rare", description="+1.")
    powers: Powers = Field(default="one power", title="Affects")
    form: Form = Field(default="talent", title="It is a")
    trivial: bool = Field(default=False, title="Trivial", description="Free, if the GM agrees.")
    adjustment: int = Field(
        default=0, ge=-99, le=99, title="GM's adjustment", description="For numbers, as in an army."
    )
    price: int | None = Field(
        default=None,
        ge=0,
        le=999,
        title="GM's price",
        description="In place of the calculated price.",
    )

    @property
    def on_a_power(self) -> bool:
        return self.attribute not in (ASPECT, FORTUNE)

    @property
    def fights_by_itself(self) -> bool:
        """Like Corwin's Swordplay: always ready, more than a trick, and reaching other people."""
        ready = self.attribute == ASPECT and self.activation == "permanent"
        return ready and self.reach != "self-bounded" and self.flexibility != "trick"

    @property
    def points_to_activate(self) -> int:
        return POINTS_TO_ACTIVATE.get(self.activation or "", 0)

    @property
    def cost(self) -> int:
        return int(sum(step.cost for step in self.price_steps()))

    def price_steps(self) -> list[Cost]:
        if self.price is not None:
            return [Cost("The GM's price", self.price)]
        if self.trivial:
            return [Cost("Trivial", 0)]
        steps = [Cost(f"{self.attribute} {self.level}", self.level)]
        steps += [Cost(f"{name.title()} {levels}", levels) for name, levels in self._extras()]
        for word in (self.activation, self.reach, self.flexibility):
            if word:
                steps.append(Cost(f"{word.capitalize()}: {MEANING[word]}", MODIFIERS[word]))
        if self.rare:
            steps.append(Cost("Rare", RARITY))
        if self.adjustment:
            steps.append(Cost("The GM's adjustment", self.adjustment))
        total = sum(step.cost for step in steps)
        if total < LEAST_COST:
            steps.append(Cost(f"Raised to the minimum of {LEAST_COST}", LEAST_COST - total))
            total = LEAST_COST
        times = MULTIPLIER[self.powers]
        if times > 1 and self.on_a_power:
            steps.append(Cost(f"Affects {self.powers}: {total} × {times}", total * (times - 1)))
        return steps

    def doubts(self) -> list[str]:
        """What its owner may not have meant."""
        if self.price is not None or self.trivial:
            return [f"{self.name} has a price that needs the GM's leave."]
        doubts = []
        if self.activation is None:
            doubts.append(f"{self.name} names no activation, so none is priced.")
        if self.flexibility is None:
            doubts.append(f"{self.name} names no flexibility, so none is priced.")
        if self.adjustment:
            doubts.append(f"{self.name} has an adjustment that needs the GM's leave.")
        if self.level > TOP_LEVEL:
            doubts.append(f"{self.name} is past level 9. Is some of that Penetration?")
        if self.powers != "one power" and not self.on_a_power:
            doubts.append(f"{self.name} is not based on a Pillar or Way, so it is not multiplied.")
        return doubts

    def terms(self) -> str:
        """As a sheet file gives it: `Aspect 6, permanent, local, limited`."""
        terms = [
            f"{self.attribute} {self.level}",
            *(f"{name} {levels}" for name, levels in self._extras()),
            self.activation,
            self.reach,
            self.flexibility,
            "rare" if self.rare else None,
            self.powers if self.powers != "one power" else None,
            self.form if self.form != "talent" else None,
            "trivial" if self.trivial else None,
            f"adjustment {self.adjustment:+}" if self.adjustment else None,
            f"price {self.price}" if self.price is not None else None,
        ]
        return ", ".join(filter(None, terms))

    def _extras(self) -> list[tuple[str, int]]:
        extras = [
            ("penetration", self.penetration),
            ("resistance", self.resistance),
            ("speed", self.speed),
        ]
        return [(name, levels) for name, levels in extras if levels]
