"""A sheet file's titles, parents, colours and description, onto its character's page."""

from typing import Annotated, Literal

from kolvir.core.cast import CAST
from kolvir.core.drafts import Draft
from kolvir.core.facts import Shelf
from kolvir.core.known_pages import page_in
from kolvir.core.pages import LOOKS, PAGES, Page, audiences_with, readers, true_page
from kolvir.core.values import WORDS_LIMIT, Unasked
from kolvir.core.views import View
from kolvir.features.pages.parents import as_line, names_in
from kolvir.features.pages.writing import GM_TEXTS, Written, write
from kolvir.sheets.profiles import Profile

Profiles = Annotated[tuple[Profile, ...], Unasked()]
"""What a file says for the page, beside each of its sheets."""
Readers = Literal["gm", "titles", "all"]
READERS: dict[Readers, str] = {
    "gm": "Only me, for now",
    "titles": "Players read the titles and parents",
    "all": "Players read the description too",
}
PROFILES = Shelf("profile-as-loaded", Profile)
"""What last landed from a file. The same again leaves alone what the GM has changed since."""


def offer_profile(draft: Draft, who: str, profile: Profile) -> None:
    """From a player's sheet. The GM reads it in the draft, and says who else may."""
    if parts := profile.labelled():
        draft.reason(*(f"For their page. {label}: {words}" for label, words in parts))
        shown = draft.call("page-readers", "Who may read their page?", "gm", READERS)
        load_profile(draft, who, profile, shown)


def load_profile(draft: Draft, who: str, profile: Profile, shown: Readers) -> None:
    """Colours and a device go on the card. What readers may not have goes into her own text."""
    if not profile.labelled():
        return
    profile = profile.but(parents=as_line(names_in(profile.parents)))
    last = draft.truth.one(PROFILES, who) if draft.truth.get(PAGES, who) else Profile()
    has_readers = bool(readers(draft, who))
    held = page = Written.of(true_page(draft, who), draft.truth, who)
    own, landed = held.gm_text, {}
    for part in ("titles", "parents", "colours", "device"):
        words, standing = getattr(profile, part), getattr(held, part)
        is_private = shown == "gm" and has_readers and part in ("titles", "parents")
        if not words or words == getattr(last, part):
            continue
        if words != standing and (is_private or standing not in ("", getattr(last, part))):
            own = _with(own, f"{part.capitalize()}, in their sheet’s file: {words}")
        else:
            page, landed[part] = page.but(**{part: words}), words
    text = held.text
    if words := profile.description:
        is_new = words != last.description
        if shown == "all" and (is_new or words in own):
            own, text = _with(own, "", last.description), _with(text, words, last.description)
        elif is_new and words not in text:
            own = _with(own, words, last.description)
        landed["description"] = words
    if profile.secrets not in ("", last.secrets):
        own, landed["secrets"] = _with(own, profile.secrets, last.secrets), profile.secrets
    page, last = page.but(text=text, gm_text=own), last.but(**landed)
    to = None
    if shown != "gm" and not has_readers:
        # What she has written ahead on a hidden page is not revealed by a spreadsheet.
        is_from_file = page.text in ("", profile.description if shown == "all" else "")
        if is_from_file and (page.titles, page.parents) == (last.titles, last.parents):
            to = tuple(audiences_with(draft, CAST, who))
        else:
            draft.reason(f"The page “{page.title}” stays hidden, since you have written on it.")
    if page != held or to:
        write(draft, who, page, to)
    draft.put(PROFILES, last, who)


def _with(text: str, words: str, earlier: str = "") -> str:
    """The text with these words in place of the earlier ones, or else at its end."""
    padded = f"\n\n{text}\n\n"
    if earlier and f"\n\n{earlier}\n\n" in padded:
        return padded.replace(
            f"\n\n{earlier}\n\n", f"\n\n{words}\n\n" if words else "\n\n", 1
        ).strip()
    return text if f"\n\n{words}\n\n" in padded else f"{text}\n\n{words}".strip()


def profile_of(view: View, who: str) -> Profile:
    """For a spreadsheet of the cast. A text too long for a sheet file stays out of it."""
    page, look = page_in(view, who) or Page(title=""), view.facts.one(LOOKS, who)
    texts = {"description": page.text, "secrets": view.facts.one(GM_TEXTS, who).text}
    return Profile().but(
        titles=page.titles,
        parents=as_line(page.parents),
        colours=look.colours,
        device=look.device,
        **{part: text for part, text in texts.items() if len(text) <= WORDS_LIMIT},
    )
