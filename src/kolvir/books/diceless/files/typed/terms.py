"""The words of a sheet, with their abbreviations and misspellings."""

import re
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA

from kolvir.base.words import fold
from kolvir.books.diceless.rules.powers import POWERS, known_power


def _meanings(**table: str) -> dict[str, str]:
    return {fold(word): meaning for meaning, words in table.items() for word in words.split(",")}


_SPELLINGS = {
    "attribute": _meanings(
        psyche="psyche, psy, psi, psych, psyc, pysche, psyke, phyche",
        strength="strength, str, stre, stren, strn",
        endurance="endurance, end, endu, endur",
        warfare="warfare, war, warf, wf, wfr",
    ),
    "level": _meanings(
        Amber="amber, amberite, real, unranked",
        Chaos="chaos, chaosite, chaosian, partial",
        Human="human, shadow, mortal",
    ),
    "power": _meanings(**{power: power for power in POWERS})
    | _meanings(Pattern="pattern imprint, pattern initiate", Trump="trump artistry, trump art")
    | _meanings(Logrus="logrus mastery", Sorcery="sorc", Conjuration="conjuring, conj")
    | _meanings(ShapeShifting="shifting", PowerWords="words of power, pw, pwr words"),
}
_SECTIONS = _meanings(
    attributes="attributes, attribute, stats, statistics, ranks, abilities, numbers",
    powers="powers, power, magic",
    items="items, item, artifacts, artefacts, artifact, artefact, creatures, creature, equipment, "
    "gear, possessions, toys, extras, other stuff, other, weapons, companions",
    shadows="shadows, shadow",
    allies="allies, ally, friends, enemies",
    contributions="contributions, contribution, contribs",
    qualities="qualities, quality",
    wishes="wish list, wishes, advancement list, future plans, planned purchases, "
    "future purchases, saving for, saving up for, to buy, wants",
    changes="changes, advancement, advancements, experience, xp, advancement log, changelog",
    story="story, background, backstory, biography, bio, history, description, notes, appearance, "
    "personality, quiz, trump image, goals, secrets, family, early life, skills, spells, languages",
)
_KINDS = {
    "contributions": "diary|journal|log|portraits|drawings|contribution|quotes|poetry|artwork",
    "items": "sword|blade|dagger|knife|rapier|sab(?:re|er)|spear|ring|armou?r|horse|steed|staff|"
    "cloak|deck|bow|amulet|axe|hound|hawk|item|artifact|artefact|creature",
    "shadows": "shadow|primal plane",
    "allies": "ally|friend|devotee|mentor|patron",
    "powers": "pattern|logrus|trump|sorcery|magic|power words|compelling|shifting|abyss",
}
_KIND = {kind: re.compile(rf"(?i)\b(?:{words})s?\b") for kind, words in _KINDS.items()}
_ADJECTIVE = re.compile("(?i)and|the|my|his|her|personal|player|character|starting|current|final")
WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")
FILLER = re.compile(
    r"(?i)i(?:['’](?:m|ve|ll))?|s?he|you|an?|at|in|on|of|for|to|my|his|her|is|has|have|am|with|"
    r"and|also|rank(?:ed)?|level|place|auction|points?|pts?|costs?|bid|spent|put|took|take|bought|"
    r"buy|sold|sell|down|yes|attribute|back|total|tied|will|that|which|leaves|leaving|left|me|so|"
    r"gain(?:s|ed)?|gives|giving|gets?|got|kept|keep|stays|course|they"
)
DETAIL = re.compile(
    r"(?i)(?:(?:apparent|real|true) )?(?:age|height|ht|weight|wt|born|birthday|year|sex|gender|"
    r"hair|eyes|colou?rs|symbol|father|mother|parents?|siblings|children|home|house|titles?|alias|"
    r"concept|quote|motto|campaign|game|gm|version|chapter|page|session|phone|tel|e-?mail)"
    r"\b\.? ?(?:[:=\t]|[-–] |\(?\d)"
)
LABEL = re.compile(
    r"(?i)\(?(?:(?P<player>player(?:['’]s)?(?: name)?|played by)"
    r"|(?P<own>(?:character|char|pc)(?:['’]s)?(?: name)?)|(?:full )?name)"
    r"(?: *(?::|=|\t|[-–—]+ ) *|(?:(?<=name)|(?<=by)) +(?=(?-i:[A-Z])))"
)
QUALITY = re.compile(
    r"(?i)\b(?:vitality|stamina|(?:double|engine|exalted) speed|mobility|damage|extra hard|speaks?|"
    r"resistan\w+|invulnerab\w+|combat (?:training|reflexes|mastery)|able to|tongues|danger sens\w+"
    r"|psychic (?:sensitivity|neutral)|extraordinary|(?:self|rapid).healing|regenerat\w+|mou?ld|"
    r"alternate (?:named )?forms?|shadow (?:trail|path|seek)|confers?|racks?|barriers?|guarded|"
    r"restricted access|control of)\b"
)
MULTIPLE = re.compile(r"(?<![^\W\d])[x×] ?([2-9])\b(?! ?=)|\b([2-9])[x×](?!\w)")
_SETS = {r"(?i)\bhorde\b": 3, r"(?i)\bnamed (?:and|&) numbered\b(?! (?:forms|alt|spells))": 2}


@lru_cache(maxsize=4096)
def term_spelt(word: str, kind: str) -> str:
    """The `attribute`, `level` or `power` that a word spells, with a slip or two forgiven."""
    spellings, folded = _SPELLINGS[kind], fold(word)
    if kind == "level" and len(word) == 1:
        return {"A": "Amber", "C": "Chaos", "H": "Human"}.get(word, "")
    if folded in spellings or len(folded) < 5:
        return spellings.get(folded, "")
    for known, meaning in spellings.items():
        slips = 2 if len(known) >= 8 else 1 if len(known) >= 6 or kind == "level" else 0
        if known[0] == folded[0] and OSA.distance(folded, known) <= slips:
            return meaning
    return ""


def named_in(text: str, kind: str = "attribute") -> list[str]:
    """Each attribute, or each term of another kind, that a word of the text spells."""
    return [name for word in WORD.findall(text) if (name := term_spelt(word, kind))]


def power_named(words: str) -> str | None:
    basic, advanced = re.subn(r"(?i)\badv(?:anced?)?\b", "", words)
    basic = re.sub(r"(?i)\b(?:basic|the)\b", "", basic)
    name = known_power(basic) or term_spelt(basic, "power")
    return known_power(f"Advanced {name}" if advanced else name)


def powers_in(text: str) -> set[str]:
    words = WORD.findall(text)
    return set(filter(None, map(known_power, (*words, *map(" ".join, pairwise(words))))))


def names_term(text: str) -> bool:
    """Whether a text names an attribute, a power, Stuff or a total."""
    other = re.search(r"(?i)stuff|\b[gb]s\b|total|power words|shape.?shift", text)
    return bool(other or named_in(text) or named_in(text, "power"))


def multiple_in(text: str) -> int:
    """How many times over a set of things pays for its qualities."""
    if found := MULTIPLE.search(text):
        return int(found[1] or found[2])
    return next((times for words, times in _SETS.items() if re.search(words, text)), 1)


def section_named(text: str, loosely: bool = False) -> str:
    """The part of a sheet that a heading opens. `loosely` is for what is surely a heading."""
    words = WORD.findall(text)
    said = [_SECTIONS.get(fold(word), "") for word in words if not _ADJECTIVE.fullmatch(word)]
    if loosely and re.search(r"(?i)\b(?:wish|future|planned|later|already|included)", text):
        return "wishes"
    first = next(filter(None, said), "") if loosely or all(said) else ""
    return _SECTIONS.get(fold("".join(words)), first)


def kind_of(name: str) -> str:
    """The list that a thing belongs on, going by its name alone."""
    return next((kind for kind, words in _KIND.items() if words.search(name)), "")


def is_named_for_kind(name: str) -> bool:
    """Whether a name says its kind, as `Magic ring` does and `Horse riding` does not."""
    words = WORD.findall(re.split(r"[(,:]| (?:of|in|at|named|called) ", name)[0]) or [""]
    return bool(kind_of(words[-1]) or (kind_of(words[0]) and words[1][0].isupper()))
