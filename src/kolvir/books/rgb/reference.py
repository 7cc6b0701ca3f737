"""The open rules, as things to read."""

from collections.abc import Iterator

from kolvir.base.words import counted, listed
from kolvir.books.rgb.describe import power_words_table, powers_table, spells_table
from kolvir.books.rgb.rules.cards import LEVELS, SUITS, Attribute, Band
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.rules.wounds import FATES, HEALING_MINUTES, HIT_POINTS, Track
from kolvir.books.rgb.settings import Settings
from kolvir.core.blocks import Block, Grid, Points

CONTEST = (
    "Say aloud which attribute is at stake, so that the room knows. Psyche deals mental wounds, "
    "the others physical.",
    "Apply your modifiers and say your band: Red is best, then Green, Blue, Black and White. The "
    "higher band wins, and deals a wound for each band of difference. Ratings stay hidden.",
    "In the same band, show your cards. The higher rating, with modifiers, wins and deals 1 "
    "wound. Then swap the two cards, if they are printed in the same band. So Green 8 beats "
    "Green 5, and its owner walks away with the 5.",
    "If the ratings are equal or add up to 10, keep those cards and compare Endurance, with "
    "wounds and items only. Its winner deals 1 wound, and Endurance cards swap as usual.",
    "In Endurance, a sum of 10 goes to the higher card, and equal cards are a stand-off.",
    "The victor may deal fewer wounds, and chooses what a last wound does.",
)
FACE_CARDS = (
    "An unwounded Red King beats any one opponent. Wounded, or against a group, it is Red 10.",
    "A Blue Joker is Blue 0. In its own band it loses to anyone unwounded.",
    "Neither is ever swapped.",
)
MODIFIERS = (
    ("1 wound", "Rating −5, but not below 0. Count physical or mental, whichever are more."),
    ("2 or more wounds", "One band down instead, but not below White."),
    ("A skill", "One band up, or +5 at Red."),
    ("Items", "As on their cards, and they add up. A band is +5 at Red."),
    ("A Power Word", "+1. Each word works once on each opponent."),
    ("Helpers", "The best card leads. Each helper of a lower band: +1. The first of the same "
     "band: one band up, or +5 at Red. Each further one: +5. Only the leader swaps "
     "cards or is wounded."),
)  # fmt: skip
FIGHTING = (
    "Out of arm's reach, a fight starts in Psyche if one wants that and the other has no missile "
    "weapon. Otherwise it starts in Warfare.",
    "If you switch attribute, your opponent first gets a free shot at you: the usual wounds from "
    "a higher band, or else 1 wound.",
    "A fight that has turned to Strength stays there.",
    "Items can be taken from the helpless. Give their cards to a GM at once: nobody else can use "
    "them, though they can be hidden or, with difficulty, destroyed.",
)
SHADOW = (
    "You hold the Trumps that your sheet lists or, if it lists none, those of the family. To call "
    "someone, find their player, out of character.",
    "To walk in Shadow, see a GM and wait in the corner called the Shadow box until she calls "
    "you out. Talk only to your own party. The way back takes as long.",
)


def one_page_rules() -> Iterator[Block]:
    """What every player needs, short enough for one page."""
    yield Points(CONTEST, "A contest")
    yield Points(FACE_CARDS, "Kings and Jokers")
    yield Grid(("Modifier", "Effect"), MODIFIERS, "Modifiers, in this order")
    yield Points(FIGHTING, "Fights")
    yield Points(SHADOW, "Trumps and Shadow")
    points = listed(f"{kind} {number}" for kind, number in HIT_POINTS.items())
    last = [f"A last {track} wound leaves you {listed(FATES[track], 'or')}." for track in Track]
    waking = "The unconscious wake when a wound heals. A death needs a GM."
    yield Points(
        [f"Hit points, physical and mental alike: {points}.", *last, waking],
        "Wounds and hit points",
    )
    yield Grid(
        ("Band", "Level", "A wound heals in"),
        [(band.title(), LEVELS[band], f"{HEALING_MINUTES[band]} minutes") for band in Band],
        "Bands and healing",
        "Healing goes by your Endurance band, for physical and mental wounds at once.",
    )
    yield powers_table(
        tuple(Power),
        "Power against power: the better card wins, and nothing is swapped. The same power on "
        "both sides is a contest of Psyche.",
    )


def reference(settings: Settings) -> Iterator[Block]:
    yield from one_page_rules()
    yield Grid(
        ("Attacker", *(band.title() for band in Band)),
        [
            (attacker.title(), *(_wounds_dealt(attacker, other) for other in Band))
            for attacker in Band
        ],
        "Wounds dealt across bands",
    )
    yield Grid(("Attribute", "Suit"), [(a.title(), " ".join(SUITS[a])) for a in Attribute], "Suits")
    if settings.spells:
        yield spells_table(settings.spells)
    if settings.words:
        yield power_words_table(settings.words)
    times = (
        ("The Shadow box, each way", settings.shadow_minutes),
        ("Conjuring", settings.conjuring_minutes),
        ("Drawing a Trump", settings.drawing_minutes),
    )
    yield Grid(("Task", "Takes"), [(t, counted(m, "minute")) for t, m in times], "Usual times")


def _wounds_dealt(attacker: Band, defender: Band) -> str:
    gap = attacker.height - defender.height
    return str(gap) if gap > 0 else "By rating" if gap == 0 else "Loses"
