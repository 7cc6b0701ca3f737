"""What is wrong with a character, or with a cast as a whole."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kolvir.base.words import counted, listed, plain
from kolvir.books.rgb.rules.cards import FACES, Attribute
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.rules.wounds import Kind, Track, usual_kind, wounds_in_words
from kolvir.books.rgb.sheet import Character
from kolvir.core.sheets import Problem

WORDS_ON_A_LIST = 10


def check(sheet: Character) -> Iterator[Problem]:
    if bare := [attribute for attribute, card in sheet.cards.items() if card.rating is None]:
        names = listed(attribute.title() for attribute in bare)
        message = f"There is no rating yet in {names}. Deal the ratings before play."
        yield Problem("warning", message, (bare[0],))
    usual = usual_kind(sheet.cards.values())
    if sheet.kind is Kind.AMBERITE and usual is not Kind.AMBERITE:
        message = (
            f"{sheet.name} has an Amberite's hit points, and no card of Blue or better. "
            f"Should the kind be {usual}?"
        )
        yield Problem("warning", message, ("kind",))
    for track in Track:
        wounds, most = sheet.wounds.on(track), sheet.hit_points(track)
        has = f"{sheet.name} has {wounds_in_words(wounds, track)} and {counted(most, 'hit point')}"
        if wounds > most:
            yield Problem("error", f"{has}. Wounds stop at the hit points.", ("wounds", track))
        elif wounds == most:
            yield Problem("warning", f"{has}, and so starts out of action.", ("wounds", track))
    if Power.LOGRUS in sheet.powers:
        yield Problem("warning", "The rules keep Logrus from the players.", ("powers",))
    if sheet.spells and not sheet.has(Power.SORCERY):
        yield Problem("error", "Spells need Sorcery among the powers.", ("spells",))
    if sheet.words and not sheet.has(Power.POWER_WORDS):
        yield Problem("error", "Words need Power Words among the powers.", ("words",))
    if len(sheet.words) > WORDS_ON_A_LIST:
        message = f"The rules give {WORDS_ON_A_LIST} Power Words, not {len(sheet.words)}."
        yield Problem("warning", message, ("words",))
    yield from _repeats("skills", sheet.skills)
    yield from _repeats("powers", sheet.powers)
    yield from _repeats("items", (item.name for item in sheet.items))
    yield from _repeats("spells", (spell.name for spell in sheet.spells))
    yield from _repeats("words", (word.name for word in sheet.words))


def needs_granting(before: Character, after: Character) -> Iterator[str]:
    """There are no points to spend, so whatever counts in play is the GM's to give."""
    for attribute, card in after.cards.items():
        if card != before.card(attribute):
            yield f"This replaces the {attribute.title()} card in their hand with {card}."
    if after.kind is not before.kind:
        yield f"This changes their hit points to those of the kind {after.kind}."
    if after.wounds != before.wounds:
        yield "This changes their wounds."
    had = _abilities(before)
    if gained := [name for key, name in _abilities(after).items() if key not in had]:
        yield f"This gives them {listed(gained)}, which only you can grant."


def _abilities(sheet: Character) -> dict[object, str]:
    """What a character can use in play, each with its name."""
    plain_ones = (*sheet.skills, *sheet.powers, *sheet.items, *sheet.words)
    return {
        **{ability: str(ability) for ability in plain_ones},
        **{spell: spell.name for spell in sheet.spells},
        **{("Trump", name): f"the Trump of {name}" for name in sheet.trumps},
    }


def check_cast(sheets: Sequence[Character]) -> Iterator[Problem]:
    yield from check_faces(sheets)
    yield from _shared_codes(sheets)


def check_faces(sheets: Sequence[Character]) -> Iterator[Problem]:
    for attribute in Attribute:
        ratings = [(sheet.name, sheet.card(attribute).rating) for sheet in sheets]
        for face, (band, _) in FACES.items():
            holders = [name for name, rating in ratings if rating == face]
            card = f"{band.title()} {face} of {attribute.title()}"
            if len(holders) > 1:
                message = f"{listed(holders)} each hold the {card}. Only one character may."
                yield Problem("error", message, (attribute,))
            elif not holders:
                yield Problem("warning", f"Nobody holds the {card}.", (attribute,))


def _shared_codes(sheets: Sequence[Character]) -> Iterator[Problem]:
    wearers = defaultdict(list)
    for sheet in sheets:
        wearers[plain(sheet.code)].append(sheet)
    for sharing in wearers.values():
        if len(sharing) > 1:
            names = listed(sheet.name for sheet in sharing)
            message = f"{names} share the badge code {sharing[0].code}. Give one another."
            yield Problem("warning", message, ("badge",))


def _repeats(key: str, names: Iterable[str]) -> Iterator[Problem]:
    for name, times in Counter(names).items():
        if times > 1:
            yield Problem("warning", f"{name} is listed {times} times.", (key,))
