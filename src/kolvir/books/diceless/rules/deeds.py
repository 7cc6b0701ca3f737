"""What each power can do outside a fight, and which power or deed some words name."""

import re
from dataclasses import dataclass

from kolvir.books.diceless.rules.wounds import Harm, Wound
from kolvir.books.diceless.settings import Settings


@dataclass(frozen=True)
class Deed:
    key: str
    """Its field in the settings of time and of tiring."""
    label: str
    power: str
    begins: str
    """What its doer is told first."""
    phrase: str
    """A pattern for the words in which players ask for it."""
    danger: str = ""
    """What becomes of someone who collapses before it is done, besides failing. Ours."""
    wound: Wound | None = None
    quickens: bool = True
    """Whether the advanced power does it sooner."""

    def minutes(self, settings: Settings, powers: set[str]) -> int:
        usual: int = getattr(settings.deed_minutes, self.key)
        advanced = self.quickens and f"Advanced {self.power}" in powers
        return round(usual * settings.advanced_time / 100) if advanced else usual

    def tiring(self, settings: Settings) -> int:
        """In minutes on the exertion clock."""
        minutes: int = getattr(settings.deed_tiring, self.key)
        return minutes


_SOME = r"(?:[\w’']+ ){0,3}?"
_BEASTS = "(?:bat|bear|beast|bird|cat|demon|dog|dragon|eagle|fish|hawk|horse|rat|raven|snake|wolf)"
_CALL = r"(?:summon|call|invok|rais|bring)\w* (?:up )?(?:the )?(?:sign of the )?"

SHIFT = Deed(
    "shift_shadow",
    "Shift Shadow",
    "Pattern",
    "You begin to shift Shadow.",
    r"shift\w* (?:through )?shadows?|shadow[- ]?(?:walk|shift)\w*|walk\w* (?:in|through) shadow",
)
HELLRIDE = Deed(
    "hellride",
    "Hellride",
    "Pattern",
    "You set out on a hellride.",
    r"hell[- ]?(?:rid(?:e|es|ing)|rode)",
    "is thrown, and takes a wound",
    Wound(),
)
WALK = Deed(
    "walk_pattern",
    "Walk the Pattern",
    "Pattern",
    "You set foot on the Pattern.",
    rf"(?:walk\w*|(?:step\w*|sets? foot) (?:on|onto|upon)) the {_SOME}pattern",
    "is in mortal danger",
    quickens=False,
)
CALL_PATTERN = Deed(
    "call_pattern",
    "Call up the Pattern",
    "Advanced Pattern",
    "You walk the Pattern in your mind.",
    rf"{_CALL}pattern|walk\w* the pattern in \w+ (?:mind|head)",
)
SUMMON = Deed(
    "summon_logrus",
    "Summon the Logrus",
    "Logrus",
    "You summon the Logrus.",
    rf"{_CALL}logrus",
    "takes a wound to the mind",
    Wound(mind=True),
)
LOGRUS_TRAVEL = Deed(
    "logrus_travel",
    "Travel by the Logrus",
    "Logrus",
    "You reach through Shadow with the Logrus.",
    r"travel\w* (?:by|with|through) (?:the )?logrus",
    "takes a wound to the mind",
    Wound(mind=True),
)
CHANGE_SHAPE = Deed(
    "change_shape",
    "Change shape",
    "Shape Shifting",
    "You begin to change.",
    r"(?:chang|shift)\w* (?:my |his |her |their )?(?:shape|form)|shape[- ]?(?:shift|chang)"
    r"(?:e|es|s|ing)?|(?:take|assume)s? the (?:shape|form)"
    # One can also turn into a street.
    r"|(?<=\bI )(?:transform|turn myself|change myself|change)(?= into an? )"
    rf"|(?<=\bI )turn(?= into an? {_SOME}{_BEASTS}\b)",
    "takes a serious wound",
    Wound(harm=Harm.SERIOUS),
)
CONJURE = Deed("conjure", "Conjure", "Conjuration", "You begin to conjure.", r"conjur(?:es?|ing)")
DRAW = Deed(
    "draw_trump",
    "Draw a Trump",
    "Trump",
    "You take up your brushes.",
    # Anyone can draw a card from their deck.
    r"(?:draw|paint|sketch|creat)\w* an? (?:new )?trump(?! (?:of \w+ )?(?:from|out)\b)",
)
HANG = Deed(
    "hang_spell", "Hang a spell", "Sorcery", "You work at a spell.", rf"hang\w* {_SOME}spells?"
)
CAST = Deed("cast_spell", "Cast a spell", "Sorcery", "", rf"cast\w* {_SOME}spells?")
CAST_UNHUNG = Deed(
    "cast_unhung", "Cast a spell that is not hung", "Sorcery", "You work at a spell.", CAST.phrase
)
POWER_WORD = Deed("power_word", "Speak a Power Word", "Power Words", "", r"power[- ]?words?")

QUICK = (CAST, POWER_WORD)
"""The deeds that a fight leaves time for."""

DEEDS = (
    SHIFT,
    HELLRIDE,
    WALK,
    CALL_PATTERN,
    SUMMON,
    LOGRUS_TRAVEL,
    CHANGE_SHAPE,
    CONJURE,
    DRAW,
    HANG,
    CAST,
    CAST_UNHUNG,
    POWER_WORD,
)

# A pattern is often only a pattern, and using a Trump takes no power.
_NAMES = {
    "Pattern": r"(?-i:Pattern)|(?:us(?:e|es|ing)|with) (?:the |my )?pattern(?! (?:of|on|in)\b)",
    "Logrus": "logrus",
    "Trump": "trump artistry",
    "Sorcery": r"sorcery|(?:us(?:e|es|ing)|with|by) (?:magic|a spell)",
    "Conjuration": "conjuration",
    **{f"Advanced {p}": f"advanced {p}" for p in ("Pattern", "Logrus", "Trump", "Shape Shifting")},
}


def find(phrase: str, words: str) -> re.Match[str] | None:
    """The first place where a pattern matches whole words, in any case."""
    return re.search(rf"(?<!\w)(?:{phrase})(?!\w)", words, re.IGNORECASE)


def deed_in(words: str) -> tuple[Deed, str] | None:
    """The deed that the words name first, with the words that follow it."""
    found = [(match, deed) for deed in DEEDS if (match := find(deed.phrase, words))]
    if not found:
        return None
    match, deed = min(found, key=lambda pair: (pair[0].start(), -pair[0].end()))
    return deed, words[match.end() :]


def powers_in(words: str) -> set[str]:
    """The powers that the words name, or whose deeds they do."""
    named = {power for power, phrase in _NAMES.items() if find(phrase, words)}
    return named | {deed.power for deed in DEEDS if find(deed.phrase, words)}
