"""Writing an evening's recap, and publishing it."""

from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.pages import Markdown
from kolvir.core.stamps import Stamped, stamp
from kolvir.core.values import Line, Pick, Words
from kolvir.core.views import EVERYONE, View
from kolvir.features.journal.shelves import (
    ASIDES,
    EVENINGS,
    RECAPS,
    SAVED_RECAPS,
    Aside,
    Recap,
    SavedRecap,
    WhichEvening,
    asides_of,
    heading,
)
from kolvir.features.pages.folders.secret_parts import uncommented
from kolvir.features.pages.prose import plain_text


def saved_stamp(view: View, evening: str) -> str:
    saved = view.facts.one(SAVED_RECAPS, evening)
    return stamp(saved.title, saved.text)


def to_publish(view: View, evening: str) -> SavedRecap:
    """What she has saved, less her comments."""
    saved = view.facts.one(SAVED_RECAPS, evening)
    asides = {who: words for who, text in saved.asides.items() if (words := uncommented(text))}
    return saved.but(text=uncommented(saved.text), asides=asides)


def is_unpublished(view: View, evening: str) -> bool:
    """For the GM: whether she has saved something that the table has yet to read."""
    saved, recap = to_publish(view, evening), view.facts.get(RECAPS, evening)
    is_new = recap != Recap(title=saved.title, text=saved.text)
    return bool(saved.text) and (is_new or saved.asides != asides_of(view, evening))


class _OnRecap(Command):
    listed = False

    evening: WhichEvening = Field(title="Evening")

    @classmethod
    def offered(cls, view: View) -> bool:
        return bool(view.facts.all(EVENINGS))


class SaveRecap(_OnRecap, Stamped, verb="save-recap"):
    """Nobody else sees it until you publish it."""

    label = "Save the recap"
    talk = True
    moved_on = (
        "This recap was saved elsewhere while you wrote. "
        "Reload the page: you get that version, with your own words beside it."
    )

    title: Line = Field("", title="Title")
    text: Markdown = Field(title="The recap", min_length=1)

    def stamp_in(self, view: View) -> str:
        return saved_stamp(view, self.evening)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        saved = draft.truth.one(SAVED_RECAPS, self.evening)
        draft.put(SAVED_RECAPS, saved.but(title=self.title, text=self.text), self.evening)
        draft.headline = f"The recap of evening {self.evening} is saved."


class SaveAside(_OnRecap, verb="save-aside"):
    """They get it when you publish the recap. Empty words take it away."""

    label = "Save their part of the recap"
    talk = True

    who: Annotated[str, Pick(View.players)] = Field(title="For")
    text: Words = Field("", title="Their paragraph")

    def decide(self, draft: Draft) -> None:
        saved = draft.truth.one(SAVED_RECAPS, self.evening)
        asides = {k: text for k, text in (saved.asides | {self.who: self.text}).items() if text}
        draft.put(SAVED_RECAPS, saved.but(asides=asides), self.evening)
        name = draft.name(self.who)
        draft.headline = f"{name}’s own part of the recap of evening {self.evening} is saved."


def whole_stamp(view: View, evening: str) -> str:
    return stamp(view.facts.stored(SAVED_RECAPS.name, evening))


class PublishRecap(_OnRecap, Stamped, verb="publish-recap"):
    """Publishes it as it was last saved."""

    label = "Publish the recap"
    moved_on = "The recap has been changed since you read it. Read it once more."

    def stamp_in(self, view: View) -> str:
        return whole_stamp(view, self.evening)

    def decide(self, draft: Draft) -> None:
        self.need_unchanged(draft.view)
        key, saved = self.evening, to_publish(draft.view, self.evening)
        if not is_unpublished(draft.view, key):
            raise Impossible("That is published already." if saved.text else "Save a recap first.")
        was, recap = draft.truth.get(RECAPS, key), Recap(title=saved.title, text=saved.text)
        draft.publish(RECAPS, recap, key)
        if was is None:
            draft.tell(EVERYONE, f"{heading(draft.view, key)}\n\n{plain_text(recap.text)}")
        elif was != recap:
            draft.tell(EVERYONE, f"The recap of evening {key} is corrected, under Evenings.")
        readers = self._publish_asides(draft, saved.asides)
        own = f", with a word for {listed(map(draft.name, readers))}" if readers else ""
        draft.headline = (
            f"The recap of evening {key} is {'corrected' if was else 'published'}{own}."
        )

    def _publish_asides(self, draft: Draft, asides: dict[str, str]) -> list[str]:
        before = asides_of(draft.view, self.evening)
        changed = [who for who in sorted(before | asides) if before.get(who) != asides.get(who)]
        for who in changed:
            aside = None
            if who in asides:
                aside = Aside(evening=self.evening, who=who, text=asides[who])
                words = plain_text(aside.text)
                draft.tell(who, f"Of evening {self.evening}, for you alone: {words}")
            draft.confide(ASIDES, aside, f"{self.evening}/{who}", to=[who])
        return [who for who in changed if who in asides]
