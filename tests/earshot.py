"""Speech in the two worlds. It has no draft and no entry in the log, so it is judged here."""

from kolvir.core.cast import UNSEEN
from kolvir.core.views import EVERYONE, TRUTH
from kolvir.features.talk.lines import Overhear
from kolvir.features.talk.scenes import SCENES, company
from kolvir.features.talk.speech import TABLE, SpeakAs
from tests.listing import Leak

_NO_LINE = 2**30


def events_since(world, mark):
    """The GM's, which name their audiences."""
    return world.table.stories.after(TRUTH, world.table.state, mark.event, _NO_LINE)


def same_line(worlds, command, who):
    """For the twin: a command that names a line, with the number that the line has there."""
    if "line" not in type(command).model_fields or not command.talk:
        return command

    def what(event):
        return event.kind, event.at, event.manner, event.scene, event.speaker, event.words

    first, second = (world.table.story(who or TRUTH, None) for world in worlds)
    meant = [what(event) for event in first if event.number == command.line]
    return command.but(line=next((e.number for e in second if what(e) in meant), _NO_LINE))


def footing(world, command, who):
    """Where the speaker of a command truly is, under what name, and whom they see there.

    Only a difference in this may bring one line to other ears, or under another name. Those who
    are there unseen are left out, since they must change nothing for anyone else.
    """
    if isinstance(command, SpeakAs):
        who = command.who
    elif isinstance(command, Overhear):
        who = next((event.by for event in world.table.stories.line(TRUTH, command.line)), "")
    return {
        key: {one for one in scene.present if one.who == who or not one.unseen}
        for key, scene in world.truth.all(SCENES).items()
        if scene.presence(who)
    }


def assert_in_earshot(world, mark, command, who, doing):
    """What has just been said reached nobody who was not there or meant, and no mask slipped."""
    for event in events_since(world, mark):
        if event.kind != "said":
            continue
        scene = world.truth.get(SCENES, event.scene)
        if event.is_corrected:
            taken_back = (e for e in events_since(world, mark) if e.kind == "retracted")
            may_hear = {audience for one in taken_back for audience in one.to}
        elif event.manner == "overheard":
            may_hear = set(command.who)
        elif isinstance(command, SpeakAs) and command.to:
            may_hear = set(command.to)
        elif event.manner == "whisper":
            may_hear = {who, *_addressed(world, who, command.to)}
        elif event.manner == "note":
            may_hear = {who}
        elif scene:
            may_hear = {EVERYONE} if scene.public else {one.who for one in scene.present}
            _assert_masked(event, scene.presence(event.by), doing)
        else:
            may_hear = {EVERYONE} if getattr(command, "scene", "") in ("", TABLE) else set()
        if strangers := set(event.to) - may_hear:
            raise Leak(f"After {doing}, {strangers} heard from out of earshot: {event.quoted}")


def _addressed(world, who, to):
    """A name in the speaker's scene means whoever wears it."""
    names = company(world.view(who))
    meant = {names[one].casefold() for one in to if one in names}
    scenes = (s for s in world.truth.all(SCENES).values() if s.kind == "scene" and s.presence(who))
    seen = (one for scene in scenes for one in scene.present if not one.unseen)
    return {*(set(to) - names.keys()), *(one.who for one in seen if one.name.casefold() in meant)}


def _assert_masked(event, presence, doing):
    if presence:
        worn = UNSEEN if presence.unseen else presence.name
        if event.speaker.casefold() != worn.casefold():
            raise Leak(f"After {doing}, {worn} was heard as {event.speaker}")
