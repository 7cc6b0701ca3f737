"""The words of a sheet, with their abbreviations and misspellings."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from kolvir.books.diceless.powers import POWERS, known_power
from kolvir.books.diceless.sheet import Level
from kolvir.reading.words import fold

WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


def _meanings(table: Mapping[str, str]) -> dict[str, str]:
    return {fold(word): meaning for meaning, words in table.items() for word in words.split(",")}


_ATTRIBUTES = _meanings(
    {
        "psyche": "psyche, psy, psi, psych, psyc, pysche, psyke, phyche",
        "strength": "strength, str, stre, stren, strn",
        "endurance": "endurance, end, endu, endur",
        "warfare": "warfare, war, warf, wf, wfr",
    }
)
_LEVELS = _meanings(
    {
        Level.AMBER: "amber, amberite, real, unranked",
        Level.CHAOS: "chaos, chaosite, partial",
        Level.HUMAN: "human, shadow, mortal",
    }
)
_POWERS = _meanings(
    {power: power for power in POWERS}
    | {
        "Pattern": "pattern, pattern imprint, pattern initiate",
        "Logrus": "logrus, logrus mastery, logrus master",
        "Trump": "trump, trump artistry, trump art",
        "Shape Shifting": "shape shifting, shifting",
        "Sorcery": "sorcery, sorcerer, sorceress, sorc",
        "Conjuration": "conjuration, conjuring, conjurer, conj",
        "Power Words": "power words, words of power, pw, pwr words",
    }
)
_SECTIONS = _meanings(
    {
        "attributes": "attributes, stats, statistics, ranks, abilities, the numbers, numbers",
        "stuff": "stuff, luck",
        "powers": "powers, power, magic, powers and abilities",
        "items": "items, item, artifacts, artefacts, artifact, artefact, creatures, creature, "
        "equipment, gear, possessions, items and creatures, artifacts and creatures, "
        "artefacts and creatures, creatures and artifacts, toys, extras, other stuff, other",
        "shadows": "shadows, shadow, personal shadows",
        "allies": "allies, ally, friends, allies and friends",
        "contributions": "contributions, contribution, player contributions, contribs",
        "wishes": "wish list, wishes, advancement wish list, advancement list, future plans, "
        "planned purchases, future purchases, saving for, saving up for, to buy, wants",
        "story": "story, background, backstory, biography, bio, history, description, notes, "
        "appearance, personality, quiz, character quiz, trump image, trump description, goals, "
        "secrets, family, early life, character history",
    }
)
_KINDS = {
    "contributions": "diary|journal|log|portraits|contribution|quotes|poetry|stories|artwork",
    "items": "sword|blade|dagger|ring|armou?r|horse|steed|staff|cloak|deck|bow|amulet|axe|hound",
    "shadows": "shadow",
    "allies": "ally|friend|devotee|mentor|patron",
    "powers": "pattern|logrus|trump|sorcery|magic|compelling|shifting|abyss",
}
_KIND_WORDS = {kind: re.compile(rf"\b(?:{words})\b", re.I) for kind, words in _KINDS.items()}
_DETAILS = frozenset(
    fold(word)
    for word in re.split(
        ", ",
        "age, apparent age, real age, height, weight, born, birthday, year, sex, gender, pronouns, "
        "hair, eyes, build, colours, symbol, emblem, father, mother, parent, parents, siblings, "
        "children, home, house, title, titles, alias, concept, quote, motto, campaign, game, gm, "
        "version, chapter, page, session, phone, tel, email",
    )
)
_FILLER = frozenset(
    re.split(
        " ",
        "i i'm i've he she they a an at in on of for to my his her is has have am with and also "
        "rank ranked level place point points pt pts cost costs bid spent put took take bought "
        "buy sold sell down yes attribute back total tied i'll will that which leaves leaving left "
        "me so gain gains gained gives giving get gets got kept keep stays",
    )
)


def attribute_named(word: str) -> str | None:
    return _meant(fold(word), "attribute")


def names_attribute(text: str) -> bool:
    return any(attribute_named(word) for word in WORD.findall(text))


def powers_in(text: str) -> set[str]:
    words = WORD.findall(text)
    pairs = map(" ".join, pairwise(words))
    return {power for each in (*words, *pairs) if (power := known_power(each))}


def level_named(word: str) -> Level | None:
    letter = {"A": Level.AMBER, "C": Level.CHAOS, "H": Level.HUMAN}.get(word)
    meant = _meant(fold(word), "level")
    return letter or (Level(meant) if meant else None)


def power_named(words: str) -> str | None:
    basic, advanced = re.subn(r"(?i)\badv(?:anced?)?\b", "", words)
    basic = re.sub(r"(?i)\b(?:basic|the)\b", "", basic)
    power = known_power(basic) or _meant(fold(basic), "power")
    return known_power(f"Advanced {power}") if power and advanced else power


def section_named(words: str) -> str | None:
    return _SECTIONS.get(fold(words.replace("&", "and").replace("/", " and ")))


def kind_of(name: str) -> str | None:
    """The list that a thing belongs on, going by its name alone."""
    return next((kind for kind, words in _KIND_WORDS.items() if words.search(name)), None)


def is_detail(label: str) -> bool:
    """Whether it is a label such as Age, whose number is no cost."""
    return fold(label) in _DETAILS


def is_filler(word: str) -> bool:
    return word.casefold().replace("’", "'") in _FILLER


@lru_cache(maxsize=4096)
def _meant(word: str, kind: str) -> str | None:
    """One slip is forgiven in a middling word, and two in a long one."""
    meanings = {"attribute": _ATTRIBUTES, "level": _LEVELS, "power": _POWERS}[kind]
    if word in meanings:
        return meanings[word]
    for known, meaning in meanings.items():
        slips = 2 if len(known) >= 8 else 1 if len(known) >= 6 or kind == "level" else 0
        if len(word) > 4 and known[0] == word[0] and OSA.distance(word, known) <= slips:
            return meaning
    return None
