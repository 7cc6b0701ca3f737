"""Opening and closing scenes, and who comes and goes."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.cast import Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.values import Line, Name, Pick, Rare
from kolvir.core.views import View
from kolvir.features.talk import scenes
from kolvir.features.talk.scenes import SCENES, TALK_SETTINGS, Scene, TalkSettings


def _open_scenes(view: View) -> dict[str, str]:
    return {key: scene.title for key, scene in scenes.scenes_of(view.facts, "scene").items()}


WhichScene = Annotated[str, Pick(_open_scenes)]
_PUBLIC = Field(
    False, title="The whole table hears it", description="It is shown on the projector too."
)


class OpenScene(Command, verb="open-scene"):
    """Only those who are there hear what is said. They leave the scenes that they were in."""

    label = "Open a scene"
    reveals = True

    title: Name = Field("A scene", title="Title")
    place: Line = Field("", title="Where")
    who: tuple[Who, ...] = Field(title="Who is there", min_length=1)
    public: bool = _PUBLIC
    unseen: Annotated[tuple[Who, ...], Rare()] = Field(default=(), title="Hiding there")

    def decide(self, draft: Draft) -> None:
        everyone = dict.fromkeys([*self.who, *self.unseen])
        arrivals = (scenes.in_person(draft, who, who in self.unseen) for who in everyone)
        scene = Scene(title=self.title, place=self.place, public=self.public)
        scenes.enter(draft, draft.new_id("scene"), scene, arrivals)
        draft.headline = f"A scene opens: “{self.title}”, with {listed(map(draft.name, everyone))}."


class _OnScene(Command):
    listed = False
    reveals = True

    scene: WhichScene = Field(title="Scene")


class BringIn(_OnScene, verb="bring-in"):
    """They hear what is said from now on. It can also disguise one who is there already."""

    label = "Bring someone in"

    who: tuple[Who, ...] = Field(title="Who", min_length=1)
    unseen: bool = Field(False, title="Nobody sees them")
    alias: Line = Field(
        "", title="Under another name", description="The others see that name’s face too."
    )

    def decide(self, draft: Draft) -> None:
        scene, names = draft.truth.need(SCENES, self.scene), listed(map(draft.name, self.who))
        arrivals = (scenes.in_person(draft, who, self.unseen, self.alias) for who in self.who)
        scenes.enter(draft, self.scene, scene, arrivals)
        guise = ", unseen" if self.unseen else f", as {self.alias}" if self.alias else ""
        draft.headline = f"In “{scene.title}”{guise}: {names}."


class SendOut(_OnScene, verb="send-out"):
    label = "Send someone out"

    who: tuple[Who, ...] = Field(title="Who", min_length=1)

    def decide(self, draft: Draft) -> None:
        scene, names = draft.truth.need(SCENES, self.scene), listed(map(draft.name, self.who))
        if not all(map(scene.presence, self.who)):
            raise Impossible(f"No longer in “{scene.title}”: {names}.")
        scenes.leave(draft, *self.who)
        draft.headline = f"Out of “{scene.title}”: {names}."


class CloseScene(_OnScene, verb="close-scene"):
    label = "End the scene"

    def decide(self, draft: Draft) -> None:
        draft.headline = f"“{draft.truth.need(SCENES, self.scene).title}” is over."
        scenes.save(draft, self.scene, None)


def _talks(view: View) -> dict[str, str]:
    talks = scenes.scenes_of(view.facts, "talk").items()
    return {key: f"{t.title}: {listed(one.name for one in t.present)}" for key, t in talks}


class EndTalk(Command, verb="end-talk"):
    label = "End the private talk"
    listed = False
    talk = True
    reveals = True

    scene: Annotated[str, Pick(_talks)] = Field(title="Which")

    def decide(self, draft: Draft) -> None:
        draft.headline = f"You end “{draft.truth.need(SCENES, self.scene).title}”."
        scenes.save(draft, self.scene, None)


class LeaveScene(Command, verb="leave-scene"):
    """Only the GM can bring you back in."""

    label = "Leave the scene"
    by = By.CHARACTER
    paperwork = True
    reveals = True

    scene: Annotated[
        str, Pick(lambda view: {k: s.title for k, s in scenes.joined(view, "scene").items()})
    ] = Field(title="Scene")

    def decide(self, draft: Draft) -> None:
        title = draft.truth.need(SCENES, self.scene).title
        scenes.leave(draft, draft.actor)
        draft.headline = f"{draft.name(draft.actor)} leaves “{title}”."


class SetTalkRules(Command, verb="set-talk-rules"):
    """Every player can see this rule."""

    label = "Save the rule for private talk"
    listed = False

    only_in_person: bool = Field(
        False,
        title="Whispers and private talks need everyone in one scene",
        description="Those who are apart must then write a letter, or call by Trump.",
    )

    def decide(self, draft: Draft) -> None:
        draft.publish(TALK_SETTINGS, TalkSettings(only_in_person=self.only_in_person))
        who = "those in one scene" if self.only_in_person else "any characters"
        draft.headline = f"Private talk is open to {who}."


COMMANDS = (OpenScene, BringIn, SendOut, CloseScene, EndTalk, LeaveScene, SetTalkRules)
