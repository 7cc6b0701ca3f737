"""The GM reveals a page or a passage, true or false, into the story."""

from collections.abc import Iterable
from typing import Annotated

from pydantic import Field

from kolvir.core.beliefs import OnPage, announcement, learn
from kolvir.core.commands import Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Impossible
from kolvir.core.known_pages import key_titled
from kolvir.core.links import unlinked
from kolvir.core.pages import LOOKS, Markdown, readers, save_page, show_page, true_page
from kolvir.core.values import WORDS_LIMIT, Line, Rare, Words
from kolvir.core.views import EVERYONE
from kolvir.features.pages.folders.secret_parts import uncommented
from kolvir.features.pages.prose import pictures_within, plain_text
from kolvir.features.pages.writing import Audience, WhichPage, audience_names

_OPENING = 600
_UNTRUE = "It is not so."
_PAGE = Field(title="Page")
_TO = Field(title="To whom", min_length=1)


def distinct(to: Iterable[str]) -> list[str]:
    """Each audience once. Everyone takes the place of all the others."""
    return [EVERYONE] if EVERYONE in to else list(dict.fromkeys(to))


def characters_among(draft: Draft, audiences: list[str]) -> list[str]:
    """Only a character has beliefs, so everyone stands for each player's character."""
    return sorted(draft.view.players()) if EVERYONE in audiences else audiences


def _shortened(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[:limit].rsplit(maxsplit=1)[0] + "…"


def _text_for(draft: Draft, who: str, text: str) -> str:
    """A link whose words are its title hides nothing, and may open later."""
    known = draft.seen_by(who)
    return unlinked(text, lambda link: link.title == link.label or key_titled(known, link.title))


class RevealPage(Command, verb="reveal-page"):
    """They get the page, without your secret text, and it comes into their story."""

    label = "Reveal the page"
    listed = False
    reveals = True

    page: WhichPage = _PAGE
    to: tuple[Audience, ...] = _TO

    def decide(self, draft: Draft) -> None:
        page, to = true_page(draft, self.page), distinct(self.to)
        show_page(draft, self.page, to)
        limit = WORDS_LIMIT if page.kind == "handout" else _OPENING
        lines = [page.title, page.titles, _shortened(plain_text(page.text), limit)]
        picture = draft.truth.one(LOOKS, self.page).picture or next(iter(page.pictures), "")
        for audience in to:
            draft.tell(audience, "\n".join(filter(None, lines)), picture, page.title)
        draft.headline = f"The page “{page.title}” is revealed to {audience_names(draft, to)}."


class HidePage(Command, verb="hide-page"):
    """It leaves their pages without a word. Their story stays as it was told."""

    label = "Hide the page again"
    listed = False
    reveals = True

    page: WhichPage = _PAGE
    who: tuple[Audience, ...] = Field((EVERYONE,), title="From whom", min_length=1)

    def decide(self, draft: Draft) -> None:
        page, had = true_page(draft, self.page), readers(draft, self.page)
        had = characters_among(draft, had)
        left = [] if EVERYONE in self.who else [who for who in had if who not in self.who]
        save_page(draft, self.page, page, left)
        draft.headline = f"The page “{page.title}” is now known to {audience_names(draft, left)}."


class TellPassage(Command, verb="tell-passage"):
    """It goes on their copy of the page, and into what they know. A false one reads the same."""

    label = "Tell the passage"
    listed = False
    reveals = True

    page: WhichPage = _PAGE
    text: Markdown = Field(title="The passage", min_length=1, max_length=WORDS_LIMIT)
    to: tuple[Audience, ...] = _TO
    false: bool = Field(False, title="It is false")
    truth: Annotated[Words, Rare()] = Field(
        "", title="What is really so", description="For you alone."
    )
    source: Annotated[Line, Rare()] = Field("", title="They hear it from")

    def decide(self, draft: Draft) -> None:
        page, to = true_page(draft, self.page), distinct(self.to)
        marked_up = uncommented(self.text)
        pictures = pictures_within(marked_up)
        text = plain_text(marked_up) or ("A picture." if pictures else "")
        if not text:
            raise Impossible("There are no words in that passage.")
        truth = self.truth or (_UNTRUE if self.false else None)
        for who in characters_among(draft, to):
            passage = OnPage(
                page=self.page,
                kind=page.kind,
                marked_up=_text_for(draft, who, marked_up),
                pictures=pictures,
            )
            learn(draft, who, page.title, text, source=self.source, truth=truth, passage=passage)
        words = announcement(page.title, text, self.source)
        for audience in to:
            draft.tell(audience, words, next(iter(pictures), ""), page.title)
        what = "A false passage" if truth else "A passage"
        names = audience_names(draft, to)
        draft.headline = f"{what} of “{page.title}” is told to {names}: {_shortened(text, 100)}"
