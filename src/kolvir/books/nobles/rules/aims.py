"""What an action is for, and what a player's words suggest of it."""

from typing import Literal

from kolvir.books.nobles.rules.effect_search import mentions

Aim = Literal[
    "get something done",
    "harm someone",
    "outdo someone",
    "work on a mind",
    "spy or search",
    "hide",
    "set a trap",
    "set a ward",
    "keep watch",
]
PLAIN: Aim = "get something done"
CLASHES: tuple[Aim, ...] = ("harm someone", "outdo someone")
"""Those that the target answers with a level of their own."""
HOSTILE: tuple[Aim, ...] = ("harm someone", "work on a mind")
"""Those whose target is always unwilling."""
AT_SOMEONE: tuple[Aim, ...] = ("harm someone", "outdo someone", "work on a mind")

ASKED_AS: dict[Aim, str] = {
    "harm someone": "attack, kill, stab, stabbing, strike, hit, shoot, wound, slay, strangle, "
    "punch, blast, burn, poison, harm, hurt, ambush, murder",
    "outdo someone": "outdo, outrun, outwit, race, racing, compete, wrestle",
    "work on a mind": "charm, enthral, bewitch, beguile, seduce, dominate, hypnotise, hypnotize, "
    "compel, curse, terrify, force contact, read mind, control mind",
    "spy or search": "spy, spies, scry, eavesdrop, search, look for, track",
    "hide": "hide, hiding, conceal",
    "set a trap": "set trap, lay trap, setting trap",
    "set a ward": "ward",
    "keep watch": "keep watch, stand watch, stand guard, post sentries",
}
"""The words from which an action is taken to have each aim."""

_AT_A_TARGET: dict[Aim, str] = {
    PLAIN: "do something that concerns {}",
    "harm someone": "harm {}",
    "outdo someone": "outdo {}",
    "work on a mind": "work on {}’s mind",
    "spy or search": "spy on or find {}",
}

# Further words to look for with `mentions`.
KINDLY = "heal, help, guide, lead, carry, protect, shield, rescue, teach, escort, greet, call"
BREAKING = "break, cut, cutting, sever, destroy, smash, hack, tear, burn, ruin"
PRONOUNS = "him, her, them, his, their"
SCRYING = "scry, scries, divination"


def in_words(aim: Aim, target: str) -> str:
    """To follow “trying to”, with the target's name if there is one."""
    if not target:
        return aim
    return _AT_A_TARGET.get(aim, f"{aim} ({{}})").format(target)


def aim_in(words: str) -> Aim:
    best = max(ASKED_AS, key=lambda aim: mentions(words, ASKED_AS[aim]))
    return best if mentions(words, ASKED_AS[best]) else PLAIN
