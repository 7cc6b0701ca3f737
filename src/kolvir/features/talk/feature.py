"""What talk brings to a table."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.feature import Feature
from kolvir.core.prompts import Prompt, Prompter, choices
from kolvir.core.views import View
from kolvir.features.talk import commands, lines, scene_commands, scenes, speech, start_limit
from kolvir.features.talk.disguises import caution_if_named
from kolvir.features.talk.partings import caution_if_hearing


class TalkFeature(Feature):
    name = "talk"

    def commands(self) -> Sequence[type[Command]]:
        return [*speech.COMMANDS, *commands.COMMANDS, *scene_commands.COMMANDS, *lines.COMMANDS]

    def shelves(self) -> Sequence[Shelf[Any]]:
        return [scenes.SCENES, scenes.SEEN_SCENES, scenes.TALK_SETTINGS, start_limit.RECENT_STARTS]

    def prompts(self) -> Mapping[type[Command], Prompter]:
        return {
            speech.Say: _say,
            scene_commands.OpenScene: _open_scene,
            scene_commands.SendOut: _send_out,
            scene_commands.SetTalkRules: _talk_rules,
        }

    def follow_up(self, draft: Draft, before: View) -> None:
        caution_if_hearing(draft, before.facts)
        caution_if_named(draft, before.facts)


def _say(view: View) -> Iterator[Prompt]:
    manners = choices({"say": "Say", "act": "Act", "ooc": "Out of character"})
    places = speech.destinations(view).items()
    open_ones = choices({key: label for key, label in places if not speech.why_apart(view, key)})
    offered = {"manner": manners, "scene": open_ones}
    yield Prompt(speech.Say, choices=offered, suggested={"scene": open_ones[0].value})


def _open_scene(view: View) -> Iterator[Prompt]:
    yield Prompt(scene_commands.OpenScene, suggested={"who": tuple(view.players())})


def _send_out(view: View) -> Iterator[Prompt]:
    for key, scene in scenes.scenes_of(view.facts, "scene").items():
        there = choices({who: name for who, name in view.cast().items() if scene.presence(who)})
        yield Prompt(
            scene_commands.SendOut,
            words=scene.title,
            settled={"scene": key},
            choices={"who": there},
        )


def _talk_rules(view: View) -> Iterator[Prompt]:
    yield Prompt(scene_commands.SetTalkRules, suggested=dict(view.facts.one(scenes.TALK_SETTINGS)))
