"""Whom a player's words can go to. The web's box, Discord and e-mail all offer these."""

from collections.abc import Iterator
from dataclasses import dataclass

from kolvir.base.words import listed
from kolvir.core.prompts import Choice
from kolvir.core.rulebook import AnyBook
from kolvir.core.views import View
from kolvir.features.post.commands import SendOrders
from kolvir.features.talk.commands import NoteToGm
from kolvir.features.talk.scenes import SeenScene, joined
from kolvir.features.talk.speech import Say, Whisper, guises_towards
from kolvir.table.prompts import prompts_for


@dataclass(frozen=True)
class Addressee:
    verb: str
    label: str
    key: str = ""
    """The scene that is spoken in, or the character who is whispered to."""
    scene: SeenScene | None = None
    name: str = ""
    """Of the one who is whispered to, as the speaker knows it."""
    guise: str = ""
    """The name in which that whisper is heard, if not the speaker's own."""


SEALED_ORDERS = Addressee(SendOrders.verb(), "The GM alone: sealed orders")
NOTE_TO_GM = Addressee(NoteToGm.verb(), "The GM alone: a note")


def aloud(view: View, book: AnyBook) -> list[Addressee]:
    """Calls, scenes, the whole table and private talks. The first is the usual one."""
    scenes, found = joined(view, "scene", "talk", "call"), []
    for one in _choices(view, book, Say.verb(), "scene"):
        scene, label = scenes.get(one.value), one.label
        # Names come first, since a phone shows only the start.
        if scene:
            who = "The whole table" if scene.public else listed(scene.others) or "Nobody else"
            label = f"{who} · {scene.title}"
        found.append(Addressee(Say.verb(), label, one.value, scene))
    return found


def in_a_whisper(view: View, book: AnyBook) -> list[Addressee]:
    names = {one.value: one.label for one in _choices(view, book, Whisper.verb(), "to")}
    guises, verb, found = guises_towards(view, list(names)), Whisper.verb(), []
    for who, name in names.items():
        guise = guises.get(who, "")
        label = f"{name}, in a whisper" + (f" as {guise}" if guise else "")
        found.append(Addressee(verb, label, who, name=name, guise=guise))
    return found


def takes_orders(view: View, book: AnyBook) -> bool:
    """Whether a turn by post is running, and has not closed its orders."""
    return bool(prompts_for(book, view, [SendOrders.verb()]))


def _choices(view: View, book: AnyBook, verb: str, field: str) -> Iterator[Choice]:
    for prompt in prompts_for(book, view, [verb]):
        for spec in prompt.open_fields():
            if spec.name == field:
                yield from prompt.choices_for(spec, view) or ()
