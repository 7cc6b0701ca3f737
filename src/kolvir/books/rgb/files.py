"""A character to and from the keys of a sheet file, or the cells of a row in a cast list."""

import re
from collections.abc import Iterator, Mapping

from kolvir.base.errors import Unusable
from kolvir.base.words import counted, listed, match
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.items import Item, is_bonus, respelt
from kolvir.books.rgb.rules.powers import Power, Spell, Word
from kolvir.books.rgb.rules.wounds import Kind, Track, Wounds, usual_kind
from kolvir.books.rgb.sheet import CODE_LIMIT, Character
from kolvir.core.faults import blaming
from kolvir.core.values import LINE_LIMIT
from kolvir.reading.node import Node, as_entries

_ATTRIBUTE = "|".join(Attribute)
_BONUS_AFTER_NAME = re.compile(
    rf"(.+?)[ ,(–—-]+((?:(?:{_ATTRIBUTE}) *[+−-] *\d|[+−] *\d)[^()]*)\)?", re.IGNORECASE
)
_ROUNDS = re.compile(r"(\d{1,2})(?:\.0)?(?: *rounds?|(?= *(?:[,.:]|$)))[,.:]? *(.*)", re.I | re.S)
_WOUND = re.compile(r"(\d+) *([^\W\d]+)(?: wounds?)?|([^\W\d]+)[: ]*(\d+)")


def read(name: str, fields: Mapping[str, Node]) -> Character:
    if missing := [attribute.title() for attribute in Attribute if attribute not in fields]:
        line = min((node.line for node in fields.values() if node.line), default=None)
        cause = f"{name} has no {listed(missing, 'or')}. Give each attribute a card, like Green 4."
        raise Unusable(cause, line)
    given = {key: node for key, node in fields.items() if key == "badge" or not _is_nothing(node)}

    def node(key: str) -> Node:
        return given.get(key, Node(""))

    badge = node("badge").text("The badge code")
    if len(badge) > CODE_LIMIT:
        raise node("badge").error(f"A badge code has at most {CODE_LIMIT} letters or digits.")
    cards = {attribute: _card(name, attribute, fields) for attribute in Attribute}
    usual = usual_kind(cards.values())
    return Character(
        name=name,
        kind=Kind(node("kind").word("kind", Kind)) if "kind" in given else usual,
        psyche=cards[Attribute.PSYCHE],
        strength=cards[Attribute.STRENGTH],
        endurance=cards[Attribute.ENDURANCE],
        warfare=cards[Attribute.WARFARE],
        skills=_names(node("skills"), "Skills"),
        powers=tuple(Power(power.word("power", Power)) for power in node("powers").items("Powers")),
        items=tuple(_items(node("items"))),
        trumps=_names(node("trumps"), "Trumps"),
        spells=tuple(_spell(*entry) for entry in node("spells").entries("Spells")),
        words=tuple(_word(*entry) for entry in node("words").entries("Words")),
        wounds=_wounds(node("wounds")),
        badge=badge,
    )


def write(sheet: Character) -> dict[str, object]:
    spells = [
        (spell.name, ", ".join(filter(None, (counted(spell.rounds, "round"), spell.does))))
        for spell in sheet.spells
    ]
    keys: dict[str, object] = {
        "kind": sheet.kind.value,
        **{attribute.value: str(card) for attribute, card in sheet.cards.items()},
        "skills": list(sheet.skills),
        "powers": [power.value for power in sheet.powers],
        "items": as_entries([(item.name, item.effect) for item in sheet.items]),
        "trumps": list(sheet.trumps),
        "spells": as_entries(spells),
        "words": as_entries([(word.name, word.does) for word in sheet.words]),
        "wounds": sheet.wounds.model_dump() if sheet.wounds.worst else {},
        "badge": sheet.badge,
    }
    return {key: value for key, value in keys.items() if value}


def _is_nothing(node: Node) -> bool:
    """A dash or `none` in a cell."""
    return isinstance(node.value, str) and node.value.strip(" -–—").lower() in ("", "none", "n/a")


def _card(name: str, attribute: Attribute, fields: Mapping[str, Node]) -> Card:
    what = f"{name}'s {attribute.title()}"
    with blaming(fields[attribute], what):
        return Card.parse(fields[attribute].text(what))


def _names(node: Node, what: str) -> tuple[str, ...]:
    names = tuple(item.text(what) for item in node.items(what))
    if any(len(name) > LINE_LIMIT for name in names):
        raise node.error(f"{what}: keep each to {LINE_LIMIT} letters, with commas between them.")
    return tuple(filter(None, names))


def _items(node: Node) -> Iterator[Item]:
    for name, value in _item_entries(node):
        effect = ", ".join(part.text(name) for part in value.items(f"The bonus of {name}"))
        with blaming(value, name):
            yield Item(name=name, effect="" if _is_nothing(Node(effect)) else respelt(effect))


def _item_entries(node: Node) -> Iterator[tuple[str, Node]]:
    if isinstance(node.value, str):
        yield from _in_one_cell(node)
    elif isinstance(node.value, dict):
        yield from node.value.items()
    else:
        for listing in node.items("Items"):
            if isinstance(listing.value, str):
                name, effect = _name_and_bonus(listing.text("Items"))
                yield name, Node(effect, listing.line)
            else:
                yield from _item_entries(listing)


def _in_one_cell(node: Node) -> list[tuple[str, Node]]:
    """`Axe: Warfare +2, Strength +1; Mail (Endurance +1 band), Horse`."""
    items: list[tuple[str, list[Node]]] = []
    for part in node.items("Items"):
        text = part.text("Items")
        if items and is_bonus(text):
            items[-1][1].append(part)
        else:
            name, effect = _name_and_bonus(text)
            items.append((name, [Node(effect, node.line)]))
    return [(name, Node(bonuses, node.line)) for name, bonuses in items]


def _name_and_bonus(text: str) -> tuple[str, str]:
    if ":" in text:
        name, _, effect = text.partition(":")
        return name.strip(), effect.strip()
    run_on = _BONUS_AFTER_NAME.fullmatch(text) if len(text) <= 2 * LINE_LIMIT else None
    return (run_on[1], run_on[2]) if run_on else (text, "")


def _spell(name: str, node: Node) -> Spell:
    typed = _ROUNDS.fullmatch(node.text(name))
    if not typed:
        raise node.error(f"Say how long {name} takes, like “{name}: 3 rounds, what it does”.")
    with blaming(node, name):
        return Spell(name=name, rounds=int(typed[1]), effect=typed[2])


def _word(name: str, node: Node) -> Word:
    with blaming(node, name):
        return Word(name=name, effect=node.text(name))


def _wounds(node: Node) -> Wounds:
    if isinstance(node.value, dict):
        counts = node.fields("wounds", Track)
    else:
        counts = dict(
            _wound(part) for part in node.items("Wounds") if part.value not in ("0", "0.0")
        )
    numbers = {str(track): count.integer("Wounds") for track, count in counts.items()}
    with blaming(node, "Wounds"):
        return Wounds(**numbers)


def _wound(node: Node) -> tuple[str, Node]:
    typed = _WOUND.fullmatch(node.text("Wounds"))
    track = match(typed[2] or typed[3], Track) if typed else None
    if not typed or not track:
        raise node.error("Give wounds by their track, like “physical: 1; mental: 0”.")
    return track, Node(typed[1] or typed[4], node.line)
