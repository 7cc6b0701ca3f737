"""The GM writes a page, and a player keeps notes on one."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

from pydantic import Field

from kolvir.base.words import listed
from kolvir.core.cast import CAST
from kolvir.core.commands import By, Command
from kolvir.core.drafts import Draft
from kolvir.core.facts import Facts, Impossible, Shelf
from kolvir.core.known_pages import (
    NOTES,
    Note,
    as_written,
    key_titled,
    one_as_written,
    page_in,
    pages_among,
)
from kolvir.core.names import INVISIBLE, name_key
from kolvir.core.pages import (
    LOOKS,
    PAGES,
    Look,
    Markdown,
    Page,
    PageKind,
    has_owner,
    readers,
    retitled,
    save_page,
    true_page,
)
from kolvir.core.pictures import Picture
from kolvir.core.values import Line, Name, Pick, Rare, Unasked, Value
from kolvir.core.views import EVERYONE, View
from kolvir.features.cast.looks import save_look
from kolvir.features.pages.folders.secret_parts import without_comments
from kolvir.features.pages.merge import merge_text
from kolvir.features.pages.parents import as_line, names_in
from kolvir.features.pages.prose import pictures_within

_CLASH = "Someone else changed the same lines meanwhile. Both versions are kept."


class GmText(Value):
    """The part of a page that only the GM reads."""

    text: str = ""
    pictures: tuple[Picture, ...] = ()
    parents: tuple[str, ...] = ()
    """The true ones, where they are not those on the page."""


GM_TEXTS = Shelf("gm-text", GmText)


class _Titles(Mapping[str, str]):
    """By key. Most forms only check one page, which needs no list of them all."""

    def __init__(self, view: View) -> None:
        self._view = view

    def __getitem__(self, key: str) -> str:
        return pages_among(self._view.facts, [key])[key].title

    def __iter__(self) -> Iterator[str]:
        return iter(as_written(self._view.facts))

    def __len__(self) -> int:
        return len(as_written(self._view.facts))

    def __bool__(self) -> bool:
        # Each character has a page.
        return bool(self._view.cast() or len(self))


WhichPage = Annotated[str, Pick(_Titles)]
Audience = Annotated[str, Pick(lambda view: {EVERYONE: "Everyone", **view.cast()})]


class Written(Value):
    """All of a page that its editor holds."""

    title: str = ""
    kind: PageKind = "thing"
    titles: str = ""
    parents: str = ""
    true_parents: str = ""
    text: str = ""
    gm_text: str = ""
    picture: Picture = ""
    colours: str = ""
    device: str = ""

    @classmethod
    def of(cls, page: Page, truth: Facts, key: str) -> "Written":
        own = truth.one(GM_TEXTS, key)
        shared = page.model_dump(include={"title", "kind", "titles", "text"})
        shared |= {"parents": as_line(page.parents), "true_parents": as_line(own.parents)}
        return cls(**shared, gm_text=own.text, **dict(truth.one(LOOKS, key)))


def write(draft: Draft, key: str, written: Written, to: tuple[str, ...] | None = None) -> None:
    """Saves a page. `to` is all who have it from now on, if that changes."""
    page = retitled(draft.truth.get(PAGES, key) or Page(title=written.title), written.title)
    page = page.but(kind=written.kind, titles=written.titles, parents=names_in(written.parents))
    save_page(draft, key, page.but(text=written.text, pictures=pictures_within(written.text)), to)
    own = GmText(
        text=written.gm_text,
        pictures=pictures_within(written.gm_text),
        parents=names_in(written.true_parents),
    )
    draft.put(GM_TEXTS, None if own == GmText() else own, key)
    save_look(draft, key, Look(**written.model_dump(include=set(Look.model_fields))))


def audience_names(draft: Draft, audiences: list[str]) -> str:
    return "everyone" if EVERYONE in audiences else listed(map(draft.name, audiences)) or "nobody"


def _titled(truth: Facts, title: str) -> str:
    """The key of the page that has that title now, if any."""
    if not name_key(title):
        raise Impossible(INVISIBLE)
    key = key_titled(truth, title)
    page = one_as_written(truth, key)
    return key if page and name_key(page.title) == name_key(title) else ""


def _taken(title: str) -> Impossible:
    return Impossible(f"There is a page called “{title}” already. One of them needs another title.")


class WritePage(Command, verb="write-page"):
    """Writes the page of that title, new or old. What is left out stays as it is."""

    label = "Save the page"
    listed = False
    reveals = True

    title: Name = Field(title="Title")
    kind: PageKind | None = Field(None, title="Kind")
    titles: Line | None = Field(None, title="Subtitle", description="Such as “Warden of Arden”.")
    parents: Line | None = Field(
        None, title="Parents", description="As its readers are told: “Oberon and Faiella”."
    )
    true_parents: Line | None = Field(
        None, title="True parents", description="For you alone, if they differ."
    )
    text: Markdown | None = Field(
        None,
        title="What players can read",
        description="[[Title]] links to a page. # Heading, **bold**, *italics* and - lists work.",
    )
    gm_text: Markdown | None = Field(
        None, title="For you alone", description="You can reveal it later, a paragraph at a time."
    )
    picture: Picture | None = Field(None, title="Picture")
    known_to: tuple[Audience, ...] | None = Field(
        None,
        title="Known to",
        description="With nobody ticked, it stays hidden. For only some, leave Everyone unticked.",
    )
    colours: Annotated[Line | None, Rare()] = Field(None, title="The card’s colours")
    device: Annotated[Line | None, Rare()] = Field(None, title="The card’s device")
    another_picture: Annotated[Picture, Rare()] = Field(
        "",
        title="Another picture",
        description="It is added at the end of “For you alone”. Cut and paste it to move it.",
    )
    page: Annotated[Line, Unasked()] = ""
    """The key of the page that is edited, so that its title can change."""
    seen: Annotated[Written | None, Unasked()] = None
    """The page as its editor first showed it. What others have changed since then is kept."""

    def leads_to(self) -> tuple[str, dict[str, str]]:
        return "page", {"title": self.title}

    def summary(self, view: View) -> str:
        return f"The page “{self.title}”"

    def decide(self, draft: Draft) -> None:
        key, page = self._found(draft)
        held = Written.of(page, draft.truth, key) if page else Written()
        written = self._onto(draft, held) if page else self._sent(self.seen or held)
        if page and has_owner(draft.truth, key):
            written = written.but(title=held.title, kind=held.kind)
        # Obsidian hides comments, so one who comes from it types her secrets in them.
        text, comments = without_comments(written.text)
        added = [*comments, self.another_picture and f"![](picture:{self.another_picture})"]
        own = "\n\n".join(filter(None, [written.gm_text, *added]))
        written = written.but(text=text.strip(), gm_text=own)
        done = "edited" if draft.truth.get(PAGES, key) else "written"
        write(draft, key, written, self._readers(draft, key))
        known = audience_names(draft, readers(draft, key))
        draft.headline = f"The page “{written.title}” is {done}, and known to {known}."

    def _found(self, draft: Draft) -> tuple[str, Page | None]:
        """Its key, and the page as it stands. One that was deleted meanwhile is written anew."""
        truth = draft.truth
        namesake = _titled(truth, self.title)
        key = self.page if one_as_written(truth, self.page) else namesake
        if self.seen and key != self.page:
            # A new page's secrets must not land on an old one that others read.
            is_taken = bool(truth.get(PAGES, key))
        else:
            is_renamed = self.title != (self.seen or one_as_written(truth, key) or self).title
            is_taken = is_renamed and namesake not in ("", key)
        if is_taken:
            raise _taken(self.title)
        return (key, true_page(draft, key)) if key else (draft.new_id("page"), None)

    def _readers(self, draft: Draft, key: str) -> tuple[str, ...] | None:
        """The editor asks this only of an unwritten page, which may have been written since."""
        to, now = self.known_to, readers(draft, key)
        if to is None or not (self.seen and draft.truth.get(PAGES, key)):
            return to
        had, ticked = audience_names(draft, now), audience_names(draft, sorted(to))
        if had == ticked:
            return to
        draft.warn(f"It was written or revealed meanwhile, and is known to {had}.")
        return to if draft.call_flag("readers", f"Make it known to {ticked}?", False) else None

    def _sent(self, seen: Written) -> Written:
        fields = self.model_dump(include=set(Written.model_fields))
        # A form sends an emptied box as nothing.
        emptied = fields.keys() - {"kind"} if self.seen else set()
        return seen.but(**{k: v or "" for k, v in fields.items() if v is not None or k in emptied})

    def _onto(self, draft: Draft, held: Written) -> Written:
        seen = self.seen or held
        changes = {k: value for k, value in self._sent(seen) if value != getattr(seen, k)}
        for name, sent in changes.items():
            was, now = getattr(seen, name), getattr(held, name)
            if name in ("text", "gm_text"):
                changes[name], clash = merge_text(was, sent, now)
                if clash:
                    draft.warn(_CLASH)
            elif now not in (was, sent, ""):
                theirs = "another picture" if name == "picture" else f"“{now}”"
                draft.warn(f"Someone else saved {theirs} meanwhile, which yours would replace.")
        return held.but(**changes)


class RestorePage(Command, verb="restore-page"):
    """The present version stays among the earlier ones. A deleted page comes back hidden."""

    label = "Restore this version"
    listed = False
    reveals = True

    page: Name = Field(title="Page")
    version: Written = Field(title="The version")

    def leads_to(self) -> tuple[str, dict[str, str]]:
        return "page", {"key": self.page}

    def decide(self, draft: Draft) -> None:
        version = self.version
        # A character may come to have this key as their id.
        if not re.fullmatch("[0-9a-f]{12}", self.page):
            raise Impossible("There has never been such a page.")
        if has_owner(draft.truth, self.page):
            version = version.but(title=true_page(draft, self.page).title)
        elif _titled(draft.truth, version.title) not in ("", self.page):
            raise _taken(version.title)
        write(draft, self.page, version)
        draft.headline = f"An earlier version of the page “{version.title}” is restored."


class DeletePage(Command, verb="delete-page"):
    """Its readers lose it too, and keep the passages that they were told. It can be restored."""

    label = "Delete the page"
    listed = False
    reveals = True

    page: WhichPage = Field(title="Page")

    def leads_to(self) -> tuple[str, dict[str, str]]:
        return "pages", {}

    def decide(self, draft: Draft) -> None:
        draft.headline = f"The page “{true_page(draft, self.page).title}” is deleted."
        save_page(draft, self.page, None, ())
        draft.put(GM_TEXTS, None, self.page)
        if not draft.truth.get(CAST, self.page):
            save_look(draft, self.page, Look())


class KeepNote(Command, verb="keep-note"):
    """No other player sees your notes. The GM does only if she looks at your seat."""

    label = "Save my notes"
    by = By.CHARACTER
    listed = False
    paperwork = True
    talk = True
    private = True

    page: WhichPage = Field(title="Page")
    text: Markdown = Field("", title="Your notes")
    was: Annotated[Note | None, Unasked()] = None
    """The note as its box first showed it. What another device has changed since then is kept."""

    def decide(self, draft: Draft) -> None:
        view = draft.view.of(draft.actor)
        page, held = page_in(view, self.page), view.facts.get(NOTES, self.page)
        if page is None:
            raise Impossible(f"{draft.name(draft.actor)} has no such page.")
        now = held.text if held else ""
        text, _ = merge_text(self.was.text if self.was else now, self.text, now)
        note = Note(title=page.title, kind=page.kind, text=text)
        draft.show(draft.actor, NOTES, note if text else None, self.page)
        draft.headline = f"{draft.name(draft.actor)} keeps a private note."
