"""From the card in a hand to the card as played: wounds, skill, items, a word, then the group."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from kolvir.base.words import counted, listed, with_sign
from kolvir.books.rgb.rules.cards import Attribute, Band, Card
from kolvir.books.rgb.rules.items import Item, read_bonuses
from kolvir.books.rgb.rules.powers import Guard
from kolvir.books.rgb.sheet import Character

ONE_WOUND = -5
BEYOND_RED = 5
"""What a band is worth to a card that is Red already."""
POWER_WORD = 1
LOWER_HELPER = 1
FURTHER_HELPER = 5


@dataclass(frozen=True)
class Fighter:
    """All that one person brings to a contest."""

    name: str
    cards: Mapping[Attribute, Card]
    wounds: int = 0
    """On the worse track."""
    items: Sequence[Item] = ()
    skill: str = ""
    word: str = ""
    """A Power Word that counts in this contest."""
    who: str = ""
    mind: Guard | None = None
    """The power that they hold in mind."""

    @classmethod
    def of(cls, sheet: Character, skill: str = "", mind: Guard | None = None) -> "Fighter":
        return cls(sheet.name, sheet.cards, sheet.wounds.worst, sheet.items, skill, mind=mind)


@dataclass(frozen=True)
class PlayedCard:
    """A card as modified so far, with how it got there."""

    fighter: Fighter
    card: Card
    band: Band
    rating: int
    steps: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.band.title()} {self.rating}"

    @property
    def is_unwounded_king(self) -> bool:
        return self.card.rating == "King" and not self.fighter.wounds

    @property
    def is_joker(self) -> bool:
        return self.card.rating == "Joker"

    def add(self, points: int, cause: str) -> "PlayedCard":
        changed = replace(self, rating=max(0, self.rating + points))
        return changed.noting(f"{cause}: {with_sign(points)}")

    def lift(self, cause: str) -> "PlayedCard":
        """One band up."""
        if self.band is Band.RED:
            return self.add(BEYOND_RED, f"{cause}, already at Red")
        return replace(self, band=self.band.moved(1)).noting(f"{cause}: one band up")

    def drop(self, cause: str) -> "PlayedCard":
        """One band down."""
        change = "no band is lower" if self.band is Band.WHITE else "one band down"
        return replace(self, band=self.band.moved(-1)).noting(f"{cause}: {change}")

    def noting(self, change: str) -> "PlayedCard":
        return replace(self, steps=(*self.steps, f"{change}, making {self}."))


def play(fighter: Fighter, attribute: Attribute) -> PlayedCard:
    """One person's card, with their own modifiers in the rules' order."""
    name, card = fighter.name, fighter.cards[attribute]
    counts = f", which counts as {card.number}" if card.is_face or not card.rating else ""
    holds = f"{name} holds {card} in {attribute.title()}{counts}."
    played = PlayedCard(fighter, card, card.band, card.number, (holds,))
    wounded = f"{name} has {counted(fighter.wounds, 'wound')}"
    if fighter.wounds == 1:
        played = played.add(ONE_WOUND, wounded)
    elif fighter.wounds > 1:
        played = played.drop(wounded)
    if fighter.skill:
        played = played.lift(f"{name} uses {fighter.skill}")
    played = _with_items(played, attribute)
    if fighter.word:
        played = played.add(POWER_WORD, f"{name} speaks {fighter.word}")
    return played


def play_together(
    side: Sequence[Fighter], attribute: Attribute, *, against_one: bool
) -> PlayedCard:
    """The main character's card, with what the helpers add."""

    def rank(played: PlayedCard) -> tuple[bool, int, int, bool]:
        sure_to_win = against_one and played.is_unwounded_king
        return sure_to_win, played.band.height, played.rating, not played.is_joker

    main, *helpers = sorted((play(one, attribute) for one in side), key=rank, reverse=True)
    if not helpers:
        return main
    band, lifted = main.band, False
    shown = [step for one in (main, *helpers) for step in one.steps]
    main = replace(main, steps=(*shown, f"{main.fighter.name} leads, with {main}."))
    for helper in helpers:
        helps = f"{helper.fighter.name} helps"
        if helper.band is not band:
            main = main.add(LOWER_HELPER, f"{helps} from a lower band")
        elif lifted:
            main = main.add(FURTHER_HELPER, f"{helps} as one more of the same band")
        else:
            main, lifted = main.lift(f"{helps} from the same band"), True
    return main


def _with_items(played: PlayedCard, attribute: Attribute) -> PlayedCard:
    """They are added up first, so that the order in which they are listed changes nothing."""
    fighter = played.fighter
    for in_bands in (True, False):
        sizes = [
            (item.name, bonus.size)
            for item in fighter.items
            for bonus in read_bonuses(item.effect)
            if bonus.attribute is attribute and bonus.bands == in_bands
        ]
        if not sizes:
            continue
        cause = f"{fighter.name} has {listed(dict(sizes))}"
        total = sum(size for _, size in sizes)
        if not in_bands:
            return played.add(total, cause)
        for _ in range(abs(total)):
            played = played.lift(cause) if total > 0 else played.drop(cause)
    return played
