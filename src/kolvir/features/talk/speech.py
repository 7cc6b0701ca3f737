"""Saying, acting and whispering, which arrive at once, and the private talks that players hold."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from kolvir.base.words import capitalised, listed
from kolvir.core.acting import cannot_act
from kolvir.core.cast import CAST, UNSEEN, Who
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.names import name_key
from kolvir.core.rulings import Speech
from kolvir.core.values import Line, Pick, Prose
from kolvir.core.views import EVERYONE, View
from kolvir.features.talk import scenes
from kolvir.features.talk.scenes import SCENES, TALK_SETTINGS, Presence, Scene, SeenScene
from kolvir.features.talk.start_limit import count_start, why_wait

LONGEST_LINE = 4000
GM_NAME = "The GM"
MOST_TALKS = 12
TABLE = "table"
"""In place of a scene: the whole table."""
CHOSEN = "chosen"
"""In place of a scene: only those whom the GM names. With none named, it is refused."""

Spoken = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_LINE), Prose()
]


def destinations(view: View) -> dict[str, str]:
    """Where a character can speak. The first is where they do unless they choose."""
    # One who listens in on a call has no voice in it.
    near = scenes.joined(view, "call", "scene").items()
    first = {key: _label(one) for key, one in near if not (one.kind == "call" and one.unseen)}
    talks = {key: _label(one) for key, one in scenes.joined(view, "talk").items()}
    return {**first, TABLE: "The whole table", **talks}


def _label(scene: SeenScene) -> str:
    return scene.title if scene.kind == "scene" else f"{scene.title} with {listed(scene.others)}"


def within_reach(view: View) -> dict[str, str]:
    """Whom a character can address in private. Those in their scene come first."""
    present = scenes.company(view)
    if view.facts.one(TALK_SETTINGS).only_in_person and not view.by_gm:
        return present
    return present | {who: name for who, name in view.cast().items() if who != view.me}


def why_apart(view: View, scene: str) -> str | None:
    """Why a private talk is closed to its speaker for now."""
    talk = scenes.joined(view, "talk").get(scene)
    apart = set(talk.others if talk else ()) - set(within_reach(view).values())
    if apart and view.facts.one(TALK_SETTINGS).only_in_person and not view.by_gm:
        return f"Private talk needs everyone in one scene. Not here: {listed(sorted(apart))}."
    return None


Hearer = Annotated[str, Pick(within_reach)]


def hearers(draft: Draft, addressed: Iterable[str]) -> list[Presence]:
    """Who truly hears. Words for someone in the scene reach whoever wears that name there."""
    own = draft.view.of(draft.actor)
    names, here = scenes.company(own), scenes.scene_with(draft.truth, draft.actor)
    present = [one for one in (here[1].present if here else ()) if not one.unseen]
    found = []
    for who in dict.fromkeys(addressed):
        if who in names:
            wearing = (one for one in present if name_key(one.name) == name_key(names[who]))
            found += [one for one in wearing if one.who != draft.actor]
        else:
            found.append(Presence(who=who, name=draft.name_for(draft.actor, who)))
    return list({one.who: one for one in found if draft.truth.get(CAST, one.who)}.values())


def known_as(draft: Draft, audience: str, who: str) -> str:
    """The name that someone goes by in the scene that they share, or else their known one."""
    here = scenes.scene_with(draft.truth, who)
    if here and audience != who and (here[1].public or here[1].presence(audience)):
        return _voice(here[1].presence(who))
    return draft.name_for(audience, who)


def guise_towards(view: View, who: str) -> str:
    """The name, if not their own, in which a character knows that their whisper is heard."""
    return guises_towards(view, [who]).get(who, "")


def guises_towards(view: View, hearers: Sequence[str]) -> dict[str, str]:
    """`guise_towards` each of many, leaving out those who hear the character's own name."""
    guises: dict[str, str] = {}
    for scene in scenes.joined(view, "scene").values():
        name = UNSEEN if scene.unseen else scene.me
        if name != view.name(view.me):
            company = scenes.company(view)
            guises = {who: name for who in hearers if scene.public or who in company} | guises
    return guises


def _voice(presence: Presence | None) -> str:
    return presence.name if presence and not presence.unseen else UNSEEN


def speak(draft: Draft, to: Iterable[str], version: Callable[[str], Speech]) -> None:
    """Gives each audience its version. Those who hear the same share one event."""
    groups: dict[Speech, list[str]] = {}
    for audience in dict.fromkeys(to):
        groups.setdefault(version(audience), []).append(audience)
    for speech, audiences in groups.items():
        draft.say(speech.but(to=tuple(audiences), speaker=capitalised(speech.speaker)))


def audiences(scene: Scene | None) -> list[str]:
    """Those who hear what is said in a scene, or with None at the whole table."""
    return [one.who for one in scene.present] if scene and not scene.public else [EVERYONE]


def say_in(draft: Draft, key: str, said: Speech) -> None:
    scene = draft.truth.get(SCENES, key)
    if scene is None or not scene.presence(said.by):
        raise Impossible("You are no longer there, so nobody heard that.")
    heard = said.but(speaker=_voice(scene.presence(said.by)), scene=key, context=scene.title)
    speak(draft, audiences(scene), lambda _: heard)


class Talk(Command):
    by = By.CHARACTER
    paperwork = True
    talk = True
    listed = False

    def need_voice(self, draft: Draft) -> None:
        """Judged by what they know of themself, so that it tells them nothing."""
        why = cannot_act(draft.book, draft.view.of(draft.actor), draft.actor)
        if why and not draft.by_gm:
            raise Impossible(f"You are {why}. You can still speak out of character.")


class Say(Talk, verb="say"):
    """Those who are there hear it at once."""

    label = "Say"

    words: Spoken = Field(title="Your words")
    manner: Literal["say", "act", "ooc"] = Field(
        default="say", title="How", description="Say it, act it, or say it out of character."
    )
    scene: Annotated[str, Pick(destinations)] = Field(default="", title="Who hears")

    def as_sent(self, view: View) -> Command:
        return self.but(scene=self.scene or next(iter(destinations(view))))

    def refusal(self, view: View) -> str | None:
        return why_apart(view, self.scene)

    def decide(self, draft: Draft) -> None:
        if self.manner != "ooc":
            self.need_voice(draft)
        said = Speech(to=(), words=self.words, by=draft.actor, manner=self.manner)
        if self.scene == TABLE:
            speak(draft, [EVERYONE], lambda _: said.but(speaker=draft.name_for(EVERYONE, said.by)))
        else:
            say_in(draft, self.scene, said)


def _anywhere(view: View) -> dict[str, str]:
    def label(scene: Scene) -> str:
        names = listed(one.name for one in scene.present)
        return scene.title if scene.kind == "scene" else f"{scene.title}: {names}"

    running = {key: label(scene) for key, scene in view.facts.all(SCENES).items()}
    return {TABLE: "The whole table", **running, CHOSEN: "Only those ticked"}


Anywhere = Annotated[str, Pick(_anywhere)]


def scene_addressed(draft: Draft, key: str, to: Sequence[str]) -> Scene | None:
    """The scene that the GM addresses, if any. Naming people overrules it."""
    if key == CHOSEN and not to:
        raise Impossible("Choose who hears it.")
    return None if to or key in ("", TABLE) else draft.truth.need(SCENES, key)


class SpeakAs(Command, verb="speak-as"):
    """As any character, as a passer-by or as yourself, whether or not they are in the scene."""

    label = "Speak"
    listed = False
    talk = True
    reveals = True

    words: Spoken = Field(title="The words")
    who: Who = Field("", title="As")
    name: Line = Field("", title="Or as someone not in the cast", description="“A guard”.")
    manner: Literal["say", "act", "ooc"] = Field("say", title="How")
    scene: Anywhere = Field(title="Who hears")
    to: tuple[Who, ...] = Field((), title="Only to")

    def decide(self, draft: Draft) -> None:
        scene = scene_addressed(draft, self.scene, self.to)
        presence = scene and scene.presence(self.who)
        said = Speech(to=(), words=self.words, by=self.who, manner=self.manner)
        if scene:
            said = said.but(scene=self.scene, context=scene.title)
        elif self.to:
            said = said.but(manner="whisper" if self.manner == "say" else self.manner)

        def speaker(audience: str) -> str:
            if not self.who:
                return self.name if self.name and self.manner != "ooc" else GM_NAME
            if presence:
                return _voice(presence)
            if self.to:
                return known_as(draft, audience, self.who)
            return draft.name_for(audience, self.who)

        def version(audience: str) -> Speech:
            context = draft.name(audience) if said.manner == "whisper" else "In private"
            return said.but(speaker=speaker(audience), context=context if self.to else said.context)

        speak(draft, self.to or audiences(scene), version)


class Whisper(Talk, verb="whisper"):
    """Only they hear it, and the GM."""

    label = "Whisper"

    words: Spoken = Field(title="Your words")
    to: tuple[Hearer, ...] = Field(title="To whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        self.need_voice(draft)
        me, them = draft.actor, [one.who for one in hearers(draft, self.to)]
        present = scenes.company(draft.view.of(me))
        meant = draft.view.of(me).cast() | present
        said = Speech(to=(), words=self.words, by=me, manner="whisper")
        # Their own copy says whether the guise held.
        guise = min(guise_towards(draft.view.of(me), who) for who in self.to)

        def version(audience: str) -> Speech:
            known = {*draft.seen_by(audience).all(CAST), *present}
            to = (who if audience == me or who in known else "" for who in dict.fromkeys(self.to))
            names = [meant.get(who, UNSEEN) for who in to]
            speaker = guise if guise and audience == me else known_as(draft, audience, me)
            return said.but(speaker=speaker, context=listed(sorted(names)))

        speak(draft, [me, *them], version)


class StartTalk(Talk, verb="start-talk"):
    """Only those in it hear it, and the GM. It goes on beside the scene."""

    label = "Start a private talk"
    listed = True
    reveals = True

    who: tuple[Hearer, ...] = Field(title="With whom", min_length=1)
    title: Line = Field("", title="About", description="They see this too. It may be left empty.")

    def refusal(self, view: View) -> str | None:
        if len(scenes.joined(view, "talk")) >= MOST_TALKS:
            return f"You are in {MOST_TALKS} private talks. Leave one first."
        return why_wait(view, "talk")

    def decide(self, draft: Draft) -> None:
        self.need_voice(draft)
        count_start(draft, "talk")
        me, them = draft.actor, hearers(draft, self.who)
        # They are shown this name, so it must not depend on who is near without their knowing.
        is_near = not scenes.company(draft.view.of(me)).keys().isdisjoint(self.who)
        here = scenes.scene_with(draft.truth, me)
        name = _voice(here[1].presence(me)) if here and is_near else draft.name_for(EVERYONE, me)
        talk = Scene(title=self.title or "A private talk", kind="talk")
        scenes.enter(draft, draft.new_id("talk"), talk, [Presence(who=me, name=name), *them])
        with_whom = listed(draft.name(one.who) for one in them)
        draft.headline = f"{draft.name(me)} starts a private talk with {with_whom}."


class LeaveTalk(Talk, verb="leave-talk"):
    label = "Leave the private talk"
    reveals = True

    scene: Annotated[
        str, Pick(lambda view: {k: _label(s) for k, s in scenes.joined(view, "talk").items()})
    ] = Field(title="Which")

    def decide(self, draft: Draft) -> None:
        rest = draft.truth.need(SCENES, self.scene).without(draft.actor)
        scenes.save(draft, self.scene, rest if len(rest.present) > 1 else None)
        draft.headline = f"{draft.name(draft.actor)} leaves “{rest.title}”."


COMMANDS = (Say, SpeakAs, Whisper, StartTalk, LeaveTalk)
