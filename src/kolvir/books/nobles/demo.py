"""The demo: Caine spies on Fiona, and Jasra lays an ambush for Merlin."""

from collections.abc import Callable, Iterator

from kolvir.books.nobles.files import sheet_file
from kolvir.books.nobles.play.attempts import Attempt, Judge
from kolvir.books.nobles.play.character import whereabouts
from kolvir.books.nobles.play.deed import GmNumbers
from kolvir.books.nobles.play.projects import StartProject
from kolvir.books.nobles.play.surroundings import SetEffect, SetScene
from kolvir.books.nobles.sheet import Noble
from kolvir.core.screens import Demo, Step
from kolvir.core.views import View
from kolvir.features.talk.scene_commands import OpenScene
from kolvir.features.talk.speech import Say
from kolvir.reading.node import Node

_PLAYERS: dict[str, dict[str, object]] = {
    "Caine": {
        "aspect": 2,
        "fortune": 3,
        "pillars": "Pattern 2",
        "ways": "Trump 1",
        "gifts": {"Trump spying": "Trump 6, penetration 1, voluntary, limitless, trick, rare"},
        "codes": "Snake",
    },
    "Fiona": {
        "aspect": 1,
        "fortune": 2,
        "pillars": "Pattern 4",
        "ways": "Sorcery 2, Glamour 2",
        "feat points": "Sorcery 4, Glamour 2",
        "codes": "Snake",
    },
    "Jasra": {
        "prince": "no",
        "aspect": 1,
        "fortune": 1,
        "pillars": "Broken Pattern 2",
        "ways": "Sorcery 4",
        "gifts": {"Poisoned bite": "Aspect 5, penetration 4, voluntary, targeted, trick, rare"},
        "limitations": {"Broken Pattern of the first circle": "1 Broken Pattern"},
    },
    "Merlin": {
        "budget": 65,
        "aspect": 1,
        "fortune": 5,
        "pillars": "Pattern 2, Logrus 4",
        "ways": "Trump 4, Conjuration 4, Sorcery 2",
        "feat points": "Pattern 2, Logrus 4, Trump 1, Conjuration 4, Sorcery 4",
        "gifts": {
            "Shape-shifting": "Aspect 6, impractical, self-bounded, limited",
            "Frakir's fighting": "Aspect 3, voluntary, targeted, limited, creature",
        },
        "foci": {
            "Frakir": "logrus-given, levels Fortune 2, feat points Fortune 3, yields Fortune",
        },
        "codes": "Hero",
    },
}
_ERIC: dict[str, object] = {
    "budget": 55,
    "aspect": 2,
    "fortune": 3,
    "pillars": "Pattern 4",
    "gifts": {
        "Swordplay": "Aspect 6, permanent, local, limited",
        "Storms of the Jewel": "Pattern 6, penetration 11, hard, limited, rare, artefact",
    },
    "foci": {"The Jewel of Judgement": "Storms of the Jewel, yields Pattern"},
    "codes": "Amber's Defenders",
}
_FIRE_ANGEL: dict[str, object] = {
    "creature": "yes",
    "aspect": 2,
    "gifts": {"Claws": "Aspect 5, penetration 3, permanent, targeted, limited"},
}

_GUIDE = (
    "Fiona has hidden herself away with a book, and Caine is trying her Trump. Read the draft "
    "below: it shows you why he fails. Accept it, then open Caine's seat. He is not told why.",
    "In Jasra's seat, ambush Merlin: write what she does, choose “Harm someone”, pick Merlin, "
    "try “As hard as I can” and send it. In your draft, Merlin's Fortune swallows all five of "
    "her levels. Accept it, and end the fight.",
    "Under “Rule on an action”, pick Merlin and look up “draw a trump”. The Difficulty "
    "and the time fill in, with what Feat Points would do.",
    "Under Projects, choose “Work on it” for Merlin's search, and accept. It goes on his sheet.",
    "In Merlin's seat, open Trumps and tap Eric. Answer for Eric here, and offer his hand: "
    "Merlin can step through to the castle.",
)


def demo() -> Demo:
    return Demo(
        title="A boring book",
        players=[_sheet(name, keys) for name, keys in _PLAYERS.items()],
        npcs=[_sheet("Eric", _ERIC)],
        hidden=[_sheet("The Fire Angel", _FIRE_ANGEL)],
        opening=_opening,
        guide=_GUIDE,
    )


def _sheet(name: str, keys: dict[str, object]) -> Noble:
    return sheet_file.read(name, {key: Node.of(value) for key, value in keys.items()})


def _opening(look: Callable[[], View]) -> Iterator[Step]:
    caine, fiona, merlin, eric = map(look().named, ("Caine", "Fiona", "Merlin", "Eric"))
    abroad = tuple(who for who in look().cast() if who != eric)
    yield Step(SetScene(name="Shadow Earth", who=abroad))
    yield Step(SetScene(name="Castle Amber", who=(eric,)))
    jasra = look().named("Jasra")
    there = (caine, jasra, merlin)
    yield Step(OpenScene(title="Last orders", place="a bar by the docks", who=there, public=True))
    yield Step(Say(words="Has either of you seen Fiona? She has stopped answering."), caine)
    yield Step(Say(words="Not I. Merlin, will you walk me home?"), jasra)
    earth = whereabouts(look().facts, caine)
    yield Step(SetEffect(name="Agents", kind="watch", strength=4, owner=eric, place=earth))
    yield Step(
        Judge(
            who=fiona,
            words="Reading a novel in a hall of mirrors",
            aim="hide",
            spend=4,
            terms=GmNumbers(difficulty=0),
        )
    )
    yield Step(StartProject(who=merlin, name="A Shadow for Ghostwheel", cost=12))
    yield Step(
        Attempt(
            words="I take Fiona's Trump and spy on her.",
            aim="spy or search",
            using="Trump spying",
            target=fiona,
            effort="a little",
        ),
        actor=caine,
    )
