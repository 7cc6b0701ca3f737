"""The commands, shelves, prompts and screens of secrets, and beliefs in search."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.beliefs import BELIEFS, HELD, SECRETS, Belief, beliefs_in, held_in
from kolvir.core.cast import CAST
from kolvir.core.commands import Command
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter
from kolvir.core.screens import Screen
from kolvir.core.search import Hit, SearchTerms
from kolvir.core.search_index import indexed
from kolvir.core.views import View
from kolvir.features.secrets import commands, screens


class SecretsFeature(Feature):
    name = "secrets"

    def commands(self) -> Sequence[type[Command]]:
        return commands.COMMANDS

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [BELIEFS, HELD, SECRETS]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {commands.ChangeSecret: _changes}

    def screens(self) -> Sequence[Screen]:
        return screens.SCREENS

    def search(self, view: View, terms: SearchTerms) -> Mapping[str, Iterable[Hit]]:
        return {"Secrets": _secrets(view, terms), "Beliefs": _beliefs(view, terms)}


def _changes(view: View) -> Iterator[Prompt]:
    for key, secret in commands.secrets_in(view).items():
        words, now = f"The truth about “{secret.topic}”", {"truth": secret.truth}
        yield Prompt(commands.ChangeSecret, words=words, settled={"secret": key}, suggested=now)


@indexed(SECRETS)
def _secrets(view: View) -> Iterator[Hit]:
    for key, secret in commands.secrets_in(view).items():
        yield Hit(secret.topic, secret.truth, "secret", {"secret": key})


@indexed(BELIEFS, HELD, CAST)
def _beliefs(view: View) -> Iterator[Hit]:
    for key, belief in beliefs_in(view.facts).items():
        yield Hit(belief.topic, _sourced(belief), "known", {"at": key}, f"belief-{key}")
    for key, held in held_in(view.facts).items():
        verb = "knows" if held.truth is None else "is wrong about"
        title = f"{view.name(held.who)} {verb} “{held.belief.topic}”"
        yield Hit(
            title, _sourced(held.belief), "beliefs", {"who": held.who, "at": key}, f"belief-{key}"
        )


def _sourced(belief: Belief) -> str:
    return f"{belief.text} (from {belief.source})" if belief.source else belief.text
