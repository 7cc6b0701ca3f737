"""The demo: a masked ball in Castle Amber, a few minutes before it goes wrong."""

from collections.abc import Callable, Iterator

from kolvir.books.rgb.play.challenges import Accept, Challenge
from kolvir.books.rgb.play.gm_commands import Announce, RecordWounds
from kolvir.books.rgb.play.shelves import FIGHTS
from kolvir.books.rgb.play.timed_powers import Conjure, SendToShadow
from kolvir.books.rgb.rules.cards import Attribute, Card
from kolvir.books.rgb.rules.items import Item
from kolvir.books.rgb.rules.powers import Power
from kolvir.books.rgb.rules.wounds import Kind
from kolvir.books.rgb.settings import Settings
from kolvir.books.rgb.sheet import Character
from kolvir.core.screens import Demo, Step
from kolvir.core.views import View
from kolvir.features.queue.commands import CallGm
from kolvir.features.talk.scene_commands import OpenScene
from kolvir.features.talk.speech import Say


def _guest(name: str, cards: str, **rest: object) -> Character:
    """The cards are in the usual order: Psyche, Strength, Endurance, Warfare."""
    hand = dict(zip(Attribute, map(Card.parse, cards.split(", ")), strict=True))
    return Character.model_validate({"name": name, **hand, **rest})


PLAYERS = (
    _guest(
        "Isaude",
        "Green 6, Blue 4, Green 2, Green 8",
        skills=["Fencing"],
        powers=[Power.PATTERN, Power.POWER_WORDS],
        trumps=["Tancred", "Maelis"],
    ),
    _guest(
        "Tancred",
        "Blue Joker, Red King, Red 4, Green 3",
        skills=["Wrestling"],
        powers=[Power.PATTERN],
        items=[Item(name="Boar spear", effect="Warfare +2")],
    ),
    _guest(
        "Maelis",
        "Red King, Blue Joker, Blue 7, Blue 6",
        skills=["Court intrigue"],
        powers=[Power.ADVANCED_TRUMP, Power.SORCERY, Power.CONJURATION],
        trumps=["everyone"],
    ),
    _guest(
        "Orsolo",
        "Green 3, Black 8, Blue Joker, Blue 9",
        kind=Kind.CHAOSITE,
        skills=["Poisons"],
        powers=[Power.SHAPE_SHIFTING],
        items=[Item(name="Smoke hound", effect="Strength +1 band")],
    ),
)
NPCS = (
    _guest("Marshal Hask", "Blue 3, Green 7, Red King, Red King", powers=[Power.PATTERN]),
    _guest("Perrin the Envoy", "Blue 5, Blue 2, Blue 1, Blue Joker", powers=[Power.PATTERN]),
    _guest("Wick the Cellarer", "White 3, White 6, White 4, White 2", kind=Kind.HUMAN),
)
HIDDEN = (
    _guest(
        "The Uninvited",
        "Red 7, Green 1, Green 9, Green 5",
        kind=Kind.CHAOSITE,
        powers=[Power.SHAPE_SHIFTING, Power.SORCERY],
    ),
)


def _opening(look: Callable[[], View]) -> Iterator[Step]:
    named = look().named
    guests = tuple(named(guest.name) for guest in PLAYERS)
    yield Step(OpenScene(title="The masque", place="the great hall", who=guests, public=True))
    yield Step(Say(words="A boar's head, Tancred? I asked you to come disguised."), named("Isaude"))
    yield Step(Say(words="Say that again in the courtyard."), named("Tancred"))
    yield Step(Announce(text="The Regent's masque has begun. Masks come off at midnight."))
    yield Step(SendToShadow(party=(named("Perrin the Envoy"),), to="Begma"))
    yield Step(RecordWounds(who=named("Marshal Hask")))
    yield Step(Challenge(who=named("Wick the Cellarer")), named("Orsolo"))
    (fight,) = look().facts.all(FIGHTS)
    yield Step(Accept(fight=fight), named("Wick the Cellarer"))
    yield Step(Challenge(who=named("Tancred"), wait=True), named("Isaude"))
    yield Step(CallGm(about="I want to poison the wine", where="The gallery"), named("Orsolo"))
    yield Step(Conjure(thing="a silver mask", effect="Psyche +1"), named("Maelis"))


DEMO = Demo(
    title="The Regent's Masque",
    players=PLAYERS,
    npcs=NPCS,
    hidden=HIDDEN,
    settings=Settings(play="phones"),
    opening=_opening,
    guide=(
        "Maelis wants to conjure a mask. Accept the draft, and her timer starts on your desk.",
        "Open Orsolo's seat. He has felled the cellarer: choose what becomes of him. Then type "
        "“Tancred”, whom Isaude has challenged, and tap Help them fight.",
        "In Tancred's seat, accept. In Isaude's, show your card. The contest resolves with no "
        "GM, and each phone says only what the cards would have shown.",
        "Back at the desk, the loser is under Healing. Open Latest contests and reverse it.",
        "Orsolo is in the queue: tap On my way. Then type “Hask” at the desk, as you would a "
        "badge, and give him a wound. With real cards, the Calculator settles arguments.",
        "In Isaude's seat, open Trumps and tap Maelis. Answer in Maelis's seat, and the two can "
        "talk with nobody else hearing.",
    ),
)
