"""Setting a portrait, colours and a device."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from kolvir.core.cast import CAST, Anyone
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.pages import LOOKS, PAGES, Look, spread_look, true_page
from kolvir.core.pictures import Picture
from kolvir.core.prompts import Prompt
from kolvir.core.values import Line, Suggest, Unasked
from kolvir.core.views import EVERYONE, View
from kolvir.features.cast.arms import DEVICES, device_in
from kolvir.features.cast.merge import merge
from kolvir.features.talk.faces import face_key, show_faces
from kolvir.features.talk.scenes import SEEN_SCENES, scenes_of
from kolvir.features.trumps.decks import DECKS


def save_look(draft: Draft, key: str, look: Look) -> None:
    """For a character or any other page.

    It also reaches strangers who are with someone of that name, or who hold their card.
    One who met them earlier keeps the face that they saw.
    """
    is_changed = look != draft.truth.one(LOOKS, key)
    draft.put(LOOKS, None if look == Look() else look, key)
    spread_look(draft, key)
    if is_changed:
        for audience, name in _onlookers(draft, key):
            show_faces(draft, audience, [name])


def _onlookers(draft: Draft, key: str) -> Iterator[tuple[str, str]]:
    """Each audience that sees the name now, with the name as they have it."""
    truth = draft.truth
    if not (truth.get(CAST, key) or truth.get(PAGES, key)):
        return
    wanted = face_key(true_page(draft, key).title)
    for place, scene in scenes_of(truth, "scene").items():
        for name in (one.name for one in scene.present if face_key(one.name) == wanted):
            for audience in [EVERYONE, *(one.who for one in scene.present)]:
                if (
                    seen := draft.seen_by(audience).get(SEEN_SCENES, place)
                ) and name in seen.others:
                    yield audience, name
    for holder in truth.all(DECKS):
        for card in draft.seen_by(holder).one(DECKS, holder).given:
            if card.subject == key and face_key(card.name) == wanted:
                yield holder, card.name


class _Restyle(Command):
    listed = False
    reveals = True

    picture: Picture = Field("", title="Portrait")
    colours: Line = Field("", title="Colours", description="“Black and silver”.")
    device: Annotated[Line, Suggest(tuple(DEVICES))] = Field(
        "", title="Device", description="“A silver rose”."
    )
    seen: Annotated[Look | None, Unasked()] = None
    """The look that this is a change to. What its sender left alone stays as it now is."""

    def _save(self, draft: Draft, who: str) -> None:
        now, sent = draft.truth.one(LOOKS, who), self.model_dump(include={*Look.model_fields})
        merged, _ = merge((self.seen or now).model_dump(), sent, now.model_dump())
        save_look(draft, who, Look(**merged))
        if self.device and not device_in(self.device)[0]:
            draft.reason(f"Kolvir has no drawing for “{self.device}”, so it picks another.")
        draft.headline = f"{draft.name(who)}’s card is changed."


class SetLook(_Restyle, verb="set-look"):
    """All who know of the character see it."""

    label = "Save the card"

    who: Anyone = Field(title="Character")

    def decide(self, draft: Draft) -> None:
        self._save(draft, self.who)


class SubmitLook(_Restyle, verb="submit-look"):
    """The others see it once the GM has approved it."""

    label = "Send the card to the GM"
    by = By.CHARACTER
    drafted = True
    paperwork = True

    def as_sent(self, view: View) -> Command:
        return self.but(seen=self.seen or view.facts.one(LOOKS, view.me))

    def summary(self, view: View) -> str:
        parts = ", ".join(filter(None, [self.picture and "a portrait", self.colours, self.device]))
        return f"A new Trump card: {parts or 'plain'}"

    def decide(self, draft: Draft) -> None:
        self._save(draft, draft.actor)
        draft.tell(draft.actor, "The GM has approved your card.")


def look_prompts(view: View) -> Iterator[Prompt]:
    for who, member in view.facts.all(CAST).items():
        look, words = view.facts.one(LOOKS, who), f"{member.name}’s Trump card"
        yield Prompt(SetLook, words=words, settled={"who": who, "seen": look}, suggested=dict(look))


def own_look_prompts(view: View) -> Iterator[Prompt]:
    look = view.facts.one(LOOKS, view.me)
    yield Prompt(SubmitLook, settled={"seen": look}, suggested=dict(look))
