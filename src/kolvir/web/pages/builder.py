"""The builder, with its running total."""

from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from kolvir.base.errors import NotFound, Refused
from kolvir.core.cast import CAST
from kolvir.core.facts import Impossible
from kolvir.core.forms import Fields, read_form, to_form_fields
from kolvir.core.sheets import Audit, Sheet
from kolvir.features.cast.additions import AddCharacter
from kolvir.features.cast.load_sheets import match_with
from kolvir.features.cast.merge import merge_sheet
from kolvir.features.cast.sheet_edits import EditSheet, SubmitSheet
from kolvir.features.cast.sheet_updates import sheet_or_blank
from kolvir.web.inputs import inputs
from kolvir.web.page import PLAYING, Context, Page
from kolvir.web.ui import Query, posted_fields
from kolvir.web.viewer import Viewer


def sheet_owner(viewer: Viewer, query: Query) -> str:
    """Whose sheet this is. For the GM, nobody's means a new character."""
    who = query.get("who", "") if viewer.view.is_gm else viewer.view.me
    if who and viewer.view.facts.get(CAST, who) is None:
        raise NotFound
    return who


def saving_verb(viewer: Viewer, who: str) -> str:
    if not viewer.view.is_gm:
        return SubmitSheet.verb()
    return EditSheet.verb() if who else AddCharacter.verb()


def _starting_sheet(viewer: Viewer, query: Query, who: str) -> Sheet | None:
    book, view = viewer.book, viewer.view
    if "loaded" in query:
        try:
            loaded: Sheet = book.sheet.model_validate_json(query["loaded"])
        except ValidationError:
            raise NotFound from None
        return match_with(book, view, who, loaded).updated if who and view.is_gm else loaded
    current = view.facts.get(book.sheet_shelf, who)
    commands = [*viewer.sent.values(), *(one.command for one in viewer.returned.values())]
    sent = [command for command in commands if isinstance(command, SubmitSheet)]
    return sent[-1].onto(current) if sent and view.me else current


def _with_later_rulings(viewer: Viewer, who: str, typed: Fields, seen: str) -> tuple[Fields, str]:
    """What is typed, with whatever was ruled on the sheet since, and the sheet that it is from."""
    model = viewer.book.sheet
    current = sheet_or_blank(viewer.book, viewer.view, who) if who else None
    now = current.model_dump_json() if current else ""
    if not (typed and seen and current) or seen == now:
        return typed, now
    with suppress(ValidationError, Refused, Impossible):
        sheet, clash = merge_sheet(
            model.model_validate_json(seen), read_form(model, typed, tick_boxes=True), current
        )
        # A clash is left for the draft, where the GM is warned of it.
        if not clash:
            return to_form_fields(model, dict(sheet)), now
    return typed, seen


def _builder(viewer: Viewer, query: Query) -> Context:
    book, who = viewer.book, sheet_owner(viewer, query)
    given = {k.removeprefix("sheet."): v for k, v in posted_fields(query).items() if "sheet." in k}
    fields, seen = _with_later_rulings(
        viewer, who, given, query.get("seen") or query.get("_began", "")
    )
    if not fields:
        start = _starting_sheet(viewer, query, who)
        fields = to_form_fields(
            book.sheet, dict(start or {"name": viewer.view.name(who) if who else ""})
        )
    audit: Audit | None = None
    error = ""
    try:
        # The total runs from the first keystroke, before the character has a name.
        name = "".join(fields.get("name", ())).strip() or "Unnamed"
        sheet = read_form(book.sheet, {**fields, "name": [name]}, tick_boxes=True)
        sheet = book.as_read(viewer.view, who, sheet) if who else sheet
        audit = book.check(sheet, viewer.view.facts.one(book.settings_shelf))
        if viewer.view.me:
            in_play = book.check_in_play(sheet, viewer.view)
            audit = replace(audit, problems=[*audit.problems, *in_play])
    except Refused as refused:
        error = str(refused)
    drawn = inputs(book.sheet, {f"sheet.{k}": v for k, v in fields.items()}, viewer.view, "sheet.")
    return {
        "who": who,
        "verb": saving_verb(viewer, who),
        # The story goes last, so that the numbers are not pushed off a phone's first screen.
        "inputs": sorted(drawn, key=lambda one: one.spec.name == "notes"),
        "seen": seen,
        "audit": audit,
        "unreadable": error,
        "page_title": f"{viewer.view.name(who)}’s sheet" if who else "A new character",
    }


BUILDER = Page("builder", "Build a character", "cast/builder.html", _builder, PLAYING, passing=True)
PAGES = (BUILDER,)
