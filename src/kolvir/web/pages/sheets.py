"""The builder, with its running total."""

from dataclasses import replace

from pydantic import ValidationError

from kolvir.core.cast import CAST
from kolvir.core.sheets import Audit
from kolvir.table.common.carrying import carry
from kolvir.table.common.cast import AddCharacter, EditSheet, SubmitSheet
from kolvir.table.errors import Refused
from kolvir.web.forms import Fields, read, spell
from kolvir.web.inputs import inputs
from kolvir.web.kit import Query, fields_of
from kolvir.web.look import Look, NotHere
from kolvir.web.page import PLAYING, Context, Page


def owner(look: Look, query: Query) -> str:
    """Whose sheet this is. For the GM, nobody's means a new character."""
    who = query.get("who", "") if look.view.is_gm else look.view.me
    if who and look.view.facts.get(CAST, who) is None:
        raise NotHere
    return who


def saving_verb(look: Look, who: str) -> str:
    if not look.view.is_gm:
        return SubmitSheet.verb()
    return EditSheet.verb() if who else AddCharacter.verb()


def _starting_values(look: Look, query: Query, who: str) -> dict[str, object]:
    if "loaded" in query:
        try:
            return dict(look.book.sheet.model_validate_json(query["loaded"]))
        except ValidationError:
            raise NotHere from None
    sent = [command.sheet for command in look.sent.values() if isinstance(command, SubmitSheet)]
    sheet = sent[-1] if sent and look.view.me else look.view.facts.get(look.book.sheet_shelf, who)
    return dict(sheet) if sheet else {"name": look.view.name(who) if who else ""}


def _caught_up(look: Look, who: str, typed: Fields, began: str) -> tuple[Fields, str]:
    """What is typed, with whatever was ruled on the sheet since, and the sheet that it is from."""
    model, current = look.book.sheet, look.view.facts.get(look.book.sheet_shelf, who)
    now = current.model_dump_json() if current else ""
    if not (typed and began and current) or began == now:
        return typed, now
    try:
        sheets = (model.model_validate_json(began), current, read(model, typed))
        carried, _ = carry(*(sheet.model_dump(mode="json") for sheet in sheets))
        return spell(model, dict(model.model_validate(carried))), now
    except (ValidationError, Refused):
        return typed, began


def _builder(look: Look, query: Query) -> Context:
    book, who = look.book, owner(look, query)
    given = {k.removeprefix("sheet."): v for k, v in fields_of(query).items() if "sheet." in k}
    typed, began = _caught_up(look, who, given, query.get("_began", ""))
    fields = typed or spell(book.sheet, _starting_values(look, query, who))
    audit: Audit | None = None
    trouble = ""
    try:
        # The total runs from the first keystroke, before the character has a name.
        sheet = read(book.sheet, {**fields, "name": ["Unnamed"]})
        audit = book.check(sheet, look.view.facts.one(book.settings_shelf))
        if look.view.me:
            in_play = book.check_in_play(sheet, look.view)
            audit = replace(audit, problems=[*audit.problems, *in_play])
    except Refused as refused:
        trouble = str(refused)
    drawn = inputs(book.sheet, {f"sheet.{k}": v for k, v in fields.items()}, look.view, "sheet.")
    return {
        "who": who,
        "verb": saving_verb(look, who),
        # The story goes last, so that the numbers are not pushed off a phone's first screen.
        "inputs": sorted(drawn, key=lambda one: one.slot.name == "notes"),
        "began": began,
        "audit": audit,
        "trouble": trouble,
        "heading": f"{look.view.name(who)}’s sheet" if who else "A new character",
    }


BUILDER = Page("builder", "Build a character", "builder.html", _builder, PLAYING, passing=True)
PAGES = (BUILDER,)
